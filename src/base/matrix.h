/* Small dense square matrices of order n, stored by rows. */
#pragma once

#include "base/common.h"

/* Solves a x = b by elimination with partial pivoting, leaving x in `b` and spoiling `a`. False
 * if the matrix is singular or the solution is not finite. */
bool matrix_solve(size_t n, double *a, double *b);
/* `product` may be neither of the factors. */
void matrix_multiply(size_t n, const double *a, const double *b, double *product);
