#include "expr/op.h"

#include "base/maths.h"
#include "base/spelling.h"

const Function op_functions[] = {
    {"abs", OP_ABS},     {"sign", OP_SIGN},   {"floor", OP_FLOOR}, {"ceil", OP_CEIL},
    {"round", OP_ROUND}, {"fold", OP_FOLD},   {"wrap", OP_FOLD},   {"deg", OP_DEGREES},
    {"rad", OP_RADIANS}, {"sqrt", OP_SQRT},   {"exp", OP_EXP},     {"log", OP_LOG},
    {"ln", OP_LOG},      {"log10", OP_LOG10}, {"sin", OP_SIN},     {"cos", OP_COS},
    {"tan", OP_TAN},     {"asin", OP_ASIN},   {"acos", OP_ACOS},   {"atan", OP_ATAN},
    {"sinh", OP_SINH},   {"cosh", OP_COSH},   {"tanh", OP_TANH},   {"pow", OP_POWER},
    {"mod", OP_MOD},     {"min", OP_MIN},     {"max", OP_MAX},     {"hypot", OP_HYPOT},
    {"atan2", OP_ATAN2}, {"if", OP_IF},       {"clamp", OP_CLAMP},
};
const size_t op_function_count = COUNT_OF(op_functions);

const Function *function_find(const char *name) {
    for (size_t i = 0; i < op_function_count; i++)
        if (same_word(name, op_functions[i].name)) return &op_functions[i];
    return NULL;
}

Precedence op_precedence(Op op) {
    switch (op) {
    case OP_OR: return BINDS_OR;
    case OP_AND: return BINDS_AND;
    case OP_ADD:
    case OP_SUBTRACT: return BINDS_SUM;
    case OP_MULTIPLY:
    case OP_DIVIDE: return BINDS_PRODUCT;
    case OP_POWER: return BINDS_POWER;
    default: return op >= OP_LESS && op <= OP_UNEQUAL ? BINDS_COMPARISON : BINDS_NOTHING;
    }
}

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

const char *op_fault(Op op, const double *x) {
    if ((op == OP_DIVIDE || op == OP_MOD) && x[1] == 0) return "divides by zero";
    if (op == OP_POWER && x[0] == 0) return "divides by zero";
    if (isnan(op_apply(op, x)) || x[0] == 0) return "has no real value";
    return "gives too large a number";
}

/* The 2 of l/2 is taken for a pure number, but not the 9.81 of 9.81*y. */
static bool may_hide_units(Units factor, double value, Units other) {
    const bool simple = 2 * value == floor(2 * value) || 1 / value == floor(1 / value);
    return factor.certainty == UNITS_NUMBER && !simple && units_known(other) &&
           !units_angular(other);
}

Units op_units(Op op, const Units *x, const double *constants) {
    const Units number = {.certainty = UNITS_NUMBER}, pure = {.certainty = UNITS_LIKELY};
    switch (op) {
    case OP_NEGATE:
    case OP_ABS:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: return x[0];
    case OP_FOLD: return x[0].certainty == UNITS_NUMBER ? number : units_of(DIM_ANGLE);
    case OP_DEGREES: return x[0].certainty == UNITS_NUMBER ? number : units_of(DIM_NONE);
    case OP_RADIANS:
    case OP_ASIN:
    case OP_ACOS:
    case OP_ATAN:
    case OP_ATAN2: return (Units){.angle = 1, .certainty = UNITS_LIKELY};
    case OP_SQRT: return units_power(x[0], 0.5);
    case OP_POWER: return units_power(x[0], constants[1]);
    case OP_MULTIPLY:
    case OP_DIVIDE:
        if (may_hide_units(x[0], constants[0], x[1]) || may_hide_units(x[1], constants[1], x[0]))
            return (Units){0};
        return op == OP_MULTIPLY ? units_product(x[0], x[1]) : units_quotient(x[0], x[1]);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MOD:
    case OP_MIN:
    case OP_MAX:
    case OP_HYPOT: return units_common(x[0], x[1]);
    case OP_IF: return units_common(x[1], x[2]);
    case OP_CLAMP: return units_common(x[0], units_common(x[1], x[2]));
    default: return x[0].certainty == UNITS_NUMBER && !isnan(constants[0]) ? number : pure;
    }
}
