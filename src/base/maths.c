#include "base/maths.h"

#include <sleef.h>

SinCos maths_sincos(double x) {
    const Sleef_double_2 both = Sleef_cinz_sincosd1_u35purec(x);
    return (SinCos){both.x, both.y};
}

double maths_tan(double x) { return Sleef_cinz_tand1_u10purec(x); }
double maths_asin(double x) { return Sleef_cinz_asind1_u10purec(x); }
double maths_acos(double x) { return Sleef_cinz_acosd1_u10purec(x); }
double maths_atan2(double y, double x) { return Sleef_cinz_atan2d1_u10purec(y, x); }
double maths_sinh(double x) { return Sleef_cinz_sinhd1_u10purec(x); }
double maths_cosh(double x) { return Sleef_cinz_coshd1_u10purec(x); }
double maths_tanh(double x) { return Sleef_cinz_tanhd1_u10purec(x); }
double maths_exp(double x) { return Sleef_cinz_expd1_u10purec(x); }
double maths_log(double x) { return Sleef_cinz_logd1_u10purec(x); }
double maths_log10(double x) { return Sleef_cinz_log10d1_u10purec(x); }
double maths_pow(double x, double y) { return Sleef_cinz_powd1_u10purec(x, y); }
