/* Elementary functions that give the same bits on every CPU, which libm's do not. Whatever feeds
 * the motion uses these; of libm it may use only what IEEE 754 makes exact (sqrt, fabs, floor,
 * fmod and their like). */
#pragma once

#include "base/geometry.h"

typedef struct SinCos {
    double sin, cos;
} SinCos;

SinCos maths_sincos(double x);
double maths_tan(double x);
double maths_asin(double x);
double maths_acos(double x);
double maths_atan2(double y, double x);
double maths_sinh(double x);
double maths_cosh(double x);
double maths_tanh(double x);
double maths_exp(double x);
double maths_log(double x);
double maths_log10(double x);
double maths_pow(double x, double y);

/* The same direction, within -pi to pi. */
static inline double fold_angle(double angle) {
    return fabs(angle) <= PI ? angle : remainder(angle, 2 * PI);
}
