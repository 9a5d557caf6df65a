#include "expr/code.h"

#include "base/maths.h"

#include <string.h>

enum { SMALL_POWER = 32 };

/* Whole powers by multiplication: several times faster, and 10^-3 is then 0.001. */
static double power(double x, double y) {
    if (isnan(x) || isnan(y)) return NAN;
    if (fabs(y) > SMALL_POWER || y != floor(y)) return maths_pow(x, y);
    double result = 1;
    for (unsigned n = (unsigned)fabs(y); n; n >>= 1) {
        if (n & 1) result *= x;
        x *= x;
    }
    return y < 0 ? 1 / result : result;
}

/* With the sign of the divisor. */
static double modulo(double x, double y) {
    const double rest = fmod(x, y);
    return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

/* An undefined operand must not turn into a definite answer. */
static double if_defined(const double *x, double result) {
    return isunordered(x[0], x[1]) ? NAN : result;
}

static bool is_true(double x) { return x < 0 || x > 0; }

double op_apply(Op op, const double *x) {
    switch (op) {
    case OP_CONSTANT:
    case OP_VARIABLE: break;
    case OP_NEGATE: return -x[0];
    case OP_NOT: return isnan(x[0]) ? NAN : (double)(x[0] == 0);
    case OP_ABS: return fabs(x[0]);
    case OP_SIGN: return is_true(x[0]) ? copysign(1, x[0]) : fabs(x[0]);
    case OP_FLOOR: return floor(x[0]);
    case OP_CEIL: return ceil(x[0]);
    case OP_ROUND: return round(x[0]);
    case OP_FOLD: return fold_angle(x[0]);
    case OP_DEGREES: return x[0] / PI * 180;
    case OP_RADIANS: return x[0] / 180 * PI;
    case OP_SQRT: return sqrt(x[0]);
    case OP_EXP: return maths_exp(x[0]);
    case OP_LOG: return maths_log(x[0]);
    case OP_LOG10: return maths_log10(x[0]);
    case OP_SIN: return maths_sincos(x[0]).sin;
    case OP_COS: return maths_sincos(x[0]).cos;
    case OP_TAN: return maths_tan(x[0]);
    case OP_ASIN: return maths_asin(x[0]);
    case OP_ACOS: return maths_acos(x[0]);
    case OP_ATAN: return maths_atan2(x[0], 1);
    case OP_SINH: return maths_sinh(x[0]);
    case OP_COSH: return maths_cosh(x[0]);
    case OP_TANH: return maths_tanh(x[0]);
    case OP_ADD: return x[0] + x[1];
    case OP_SUBTRACT: return x[0] - x[1];
    case OP_MULTIPLY: return x[0] * x[1];
    case OP_DIVIDE: return x[0] / x[1];
    case OP_POWER: return power(x[0], x[1]);
    case OP_MOD: return modulo(x[0], x[1]);
    case OP_MIN: return if_defined(x, x[0] <= x[1] ? x[0] : x[1]);
    case OP_MAX: return if_defined(x, x[0] >= x[1] ? x[0] : x[1]);
    case OP_HYPOT: return vec_length((Vec2){x[0], x[1]});
    case OP_ATAN2: return maths_atan2(x[0], x[1]);
    case OP_LESS: return if_defined(x, x[0] < x[1]);
    case OP_LESS_EQUAL: return if_defined(x, x[0] <= x[1]);
    case OP_GREATER: return if_defined(x, x[0] > x[1]);
    case OP_GREATER_EQUAL: return if_defined(x, x[0] >= x[1]);
    case OP_EQUAL: return if_defined(x, x[0] == x[1]);
    case OP_UNEQUAL: return if_defined(x, x[0] != x[1]);
    case OP_AND: return x[0] == 0 || x[1] == 0 ? 0 : if_defined(x, 1);
    case OP_OR: return is_true(x[0]) || is_true(x[1]) ? 1 : if_defined(x, 0);
    case OP_IF: return isnan(x[0]) ? NAN : x[0] != 0 ? x[1] : x[2];
    case OP_CLAMP: return x[1] <= x[2] ? clamp(x[0], x[1], x[2]) : NAN;
    }
    return NAN;
}

double formula_value(const Formula *formula, const double *values) {
    double stack[STACK_LIMIT];
    memset(stack, 0, formula->room * sizeof *stack);
    size_t height = 0;
    for (size_t i = 0; i < formula->count; i++) {
        const Instruction *step = &formula->code[i];
        height -= op_operands(step->op);
        stack[height] = step->op == OP_CONSTANT   ? step->constant
                        : step->op == OP_VARIABLE ? values[step->variable]
                                                  : op_apply(step->op, &stack[height]);
        height++;
    }
    return isfinite(stack[0]) ? stack[0] : NAN;
}

size_t formula_bare_variable(const Formula *formula) {
    const bool bare = formula->count == 1 && formula->code[0].op == OP_VARIABLE;
    return bare ? formula->code[0].variable : NO_INDEX;
}
