/* What this machine offers. Callers pass the flags on, so that a test can mask them. */
#pragma once

#include "base/common.h"

typedef enum CpuFlag { CPU_AVX2 = 1 << 0, CPU_AVX512 = 1 << 1 } CpuFlag;

unsigned cpu_detect(void);
/* The cores that this process may use. */
size_t cpu_count(void);
/* Seconds on a steady clock. */
double cpu_clock(void);
