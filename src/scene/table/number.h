/* Plain decimal numbers, read several times faster than strtod does, to the same bits. */
#pragma once

#include "base/common.h"

/* Reads a number such as -1.5e-3, and returns where it ends; NULL if the text does not start with
 * one. With `commas`, a comma marks decimals as a point does. */
const char *number_scan(const char *text, bool commas, double *out);

/* Whether a whole cell is such a number, with either mark. */
bool cell_is_number(const char *text, double *out);
/* Whether a cell stands for a missing number: blank, NaN, NA and their like. */
bool cell_is_gap(const char *text);
