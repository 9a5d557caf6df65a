/* Forward differentiation to second order. */
#include "expr/code.h"

#include "base/maths.h"

#include <string.h>

static Jet flat(double value) { return (Jet){value, 0, 0}; }
static bool is_flat(Jet a) { return a.first == 0 && a.second == 0; }

/* A zero factor wins over an infinite one: sqrt(0) and u^1 have derivatives. */
static double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

/* f(a), given f and its two derivatives there. */
static Jet chain(Jet a, double f, double slope, double bend) {
    if (is_flat(a)) return flat(f);
    return (Jet){f, slope * a.first, bend * a.first * a.first + slope * a.second};
}

/* `value`, changing as a + k b does. */
static Jet combine(double value, Jet a, double k, Jet b) {
    return (Jet){value, a.first + times(k, b.first), a.second + times(k, b.second)};
}

static Jet product(Jet a, Jet b) {
    return (Jet){a.value * b.value, a.first * b.value + a.value * b.first,
                 a.second * b.value + 2 * a.first * b.first + a.value * b.second};
}

static Jet quotient(Jet a, Jet b) {
    const double f = a.value / b.value, first = (a.first - f * b.first) / b.value;
    return (Jet){f, first, (a.second - 2 * first * b.first - f * b.second) / b.value};
}

static double raised(double x, double y) { return op_apply(OP_POWER, (double[]){x, y}); }

static Jet power(Jet a, Jet b, double f) {
    const double x = a.value, n = b.value;
    if (is_flat(b))
        return chain(a, f, times(n, raised(x, n - 1)), times(n * (n - 1), raised(x, n - 2)));
    return chain(product(b, chain(a, maths_log(x), 1 / x, -1 / (x * x))), f, f, f);
}

static Jet length(Jet a, Jet b, double f) {
    const Jet square = combine(f * f, product(a, a), 1, product(b, b));
    return chain(square, f, 0.5 / f, -0.25 / (f * f * f));
}

static Jet angle(Jet y, Jet x, double f) {
    const Vec2 r = {x.value, y.value}, v = {x.first, y.first}, a = {x.second, y.second};
    const double square = vec_dot(r, r), first = vec_cross(r, v) / square;
    return (Jet){f, first, (vec_cross(r, a) - 2 * first * vec_dot(r, v)) / square};
}

static Jet apply_unary(Op op, Jet a, double f) {
    const double x = a.value;
    switch (op) {
    case OP_NEGATE: return chain(a, f, -1, 0);
    case OP_ABS: return chain(a, f, x < 0 ? -1 : 1, 0);
    case OP_FOLD: return chain(a, f, 1, 0);
    case OP_DEGREES: return chain(a, f, 180 / PI, 0);
    case OP_RADIANS: return chain(a, f, PI / 180, 0);
    case OP_SQRT: return chain(a, f, 0.5 / f, -0.25 / (f * x));
    case OP_EXP: return chain(a, f, f, f);
    case OP_LOG: return chain(a, f, 1 / x, -1 / (x * x));
    case OP_LOG10: return chain(a, f, M_LOG10E / x, -M_LOG10E / (x * x));
    case OP_SIN: return chain(a, f, maths_sincos(x).cos, -f);
    case OP_COS: return chain(a, f, -maths_sincos(x).sin, -f);
    case OP_TAN: return chain(a, f, 1 + f * f, 2 * f * (1 + f * f));
    case OP_ASIN:
    case OP_ACOS: {
        const double slope = (op == OP_ASIN ? 1 : -1) / sqrt(1 - x * x);
        return chain(a, f, slope, x * slope * slope * slope);
    }
    case OP_ATAN: return angle(a, flat(1), f);
    case OP_SINH: return chain(a, f, maths_cosh(x), f);
    case OP_COSH: return chain(a, f, maths_sinh(x), f);
    case OP_TANH: return chain(a, f, 1 - f * f, -2 * f * (1 - f * f));
    default: return flat(f);
    }
}

static Jet apply(Op op, const Jet *x) {
    double values[3] = {0};
    for (size_t i = 0; i < op_operands(op); i++) values[i] = x[i].value;
    const double f = op_apply(op, values);
    if (isnan(f)) return (Jet){NAN, NAN, NAN};
    switch (op) {
    case OP_ADD: return combine(f, x[0], 1, x[1]);
    case OP_SUBTRACT: return combine(f, x[0], -1, x[1]);
    case OP_MULTIPLY: return product(x[0], x[1]);
    case OP_DIVIDE: return quotient(x[0], x[1]);
    case OP_POWER: return power(x[0], x[1], f);
    case OP_MOD: return combine(f, x[0], -floor(x[0].value / x[1].value), x[1]);
    case OP_MIN:
    case OP_MAX: return f == x[0].value ? x[0] : x[1];
    case OP_HYPOT: return length(x[0], x[1], f);
    case OP_ATAN2: return angle(x[0], x[1], f);
    case OP_IF: return x[0].value != 0 ? x[1] : x[2];
    case OP_CLAMP: return f == x[0].value ? x[0] : f == x[1].value ? x[1] : x[2];
    default: return apply_unary(op, x[0], f);
    }
}

Jet formula_jet(const Formula *formula, const double *values, size_t variable) {
    Jet stack[STACK_LIMIT];
    memset(stack, 0, formula->room * sizeof *stack);
    size_t height = 0;
    for (size_t i = 0; i < formula->count; i++) {
        const Instruction *step = &formula->code[i];
        height -= op_operands(step->op);
        if (step->op == OP_CONSTANT)
            stack[height] = flat(step->constant);
        else if (step->op == OP_VARIABLE)
            stack[height] = (Jet){values[step->variable], step->variable == variable, 0};
        else
            stack[height] = apply(step->op, &stack[height]);
        height++;
    }
    return isfinite(stack[0].value) ? stack[0] : (Jet){NAN, NAN, NAN};
}
