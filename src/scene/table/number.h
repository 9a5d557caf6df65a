/* The cells of a table of numbers. Decimals get strtod's bits, several times sooner. */
#pragma once

#include "expr/quantity.h"

/* Reads a number such as -1.5e-3, and returns where it ends; NULL if the text does not start with
 * one. With `commas`, a comma marks decimals as a point does. */
const char *number_scan(const char *text, bool commas, double *out);

/* Whether a whole cell is such a number, with either mark. */
bool cell_is_number(const char *text, double *out);
/* Whether it is a unit, as "cm"; or a number and a unit, as "35 cm". Gives the size of the unit. */
bool cell_is_unit(const char *unit, Quantity *out);
bool cell_is_quantity(const char *text, double *number, Quantity *unit);
/* Whether a cell stands for a missing number: blank, NaN, NA and their like. */
bool cell_is_gap(const char *text);
