/* Eigenvalues and eigenvectors of a real square matrix of order n, stored by rows. */
#pragma once

#include "base/common.h"

#include <complex.h>

/* `scratch` holds n (n + 2) numbers. False if the iteration does not settle. */
bool find_eigenvalues(size_t n, const double *matrix, double complex *scratch, double complex *out);
/* For a simple eigenvalue: n real parts, then n imaginary. `scratch` holds 4 n^2 numbers. */
bool find_eigenvector(size_t n, const double *matrix, double complex value, double *scratch,
                      double *out);
