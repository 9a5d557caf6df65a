/* The shortest digits that read back as a double, quickly: a table may hold millions. */
#pragma once

#include "base/format.h"

/* Writes a finite value much as %g would, and returns the length. */
size_t decimal_write(char out[EXACT_SIZE], double value);
