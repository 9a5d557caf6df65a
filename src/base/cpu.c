#include "base/cpu.h"

#include "base/system.h"

#include <time.h>

unsigned cpu_detect(void) {
    unsigned flags = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) flags |= CPU_AVX2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        flags |= CPU_AVX512;
#endif
    return flags;
}

size_t cpu_count(void) { return system_core_count(); }

double cpu_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
