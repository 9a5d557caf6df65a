#include "expr/units.h"

#include <math.h>
#include <stdlib.h>

typedef struct DimensionInfo {
    const char *unit, *noun;
    int8_t length, mass, time, angle;
} DimensionInfo;

static const DimensionInfo DIMENSIONS[] = {
    [DIM_NONE] = {"", "a plain number", 0, 0, 0, 0},
    [DIM_LENGTH] = {"m", "a length", 1, 0, 0, 0},
    [DIM_TIME] = {"s", "a time", 0, 0, 1, 0},
    [DIM_MASS] = {"kg", "a mass", 0, 1, 0, 0},
    [DIM_ANGLE] = {"rad", "an angle", 0, 0, 0, 1},
    [DIM_ANGULAR_VELOCITY] = {"rad/s", "an angular velocity", 0, 0, -1, 1},
    [DIM_SPEED] = {"m/s", "a speed", 1, 0, -1, 0},
    [DIM_ACCELERATION] = {"m/s²", "an acceleration", 1, 0, -2, 0},
    [DIM_FORCE] = {"N", "a force", 1, 1, -2, 0},
    [DIM_TORQUE] = {"N m", "a torque", 2, 1, -2, -1},
    [DIM_ENERGY] = {"J", "an energy", 2, 1, -2, 0},
    [DIM_RATE] = {"1/s", "a rate", 0, 0, -1, 0},
    [DIM_INERTIA] = {"kg m²", "a moment of inertia", 2, 1, 0, 0},
    [DIM_STIFFNESS] = {"N/m", "a stiffness", 0, 1, -2, 0},
    [DIM_DRAG] = {"N s/m", "a drag coefficient", 0, 1, -1, 0},
    [DIM_JOINT_DAMPING] = {"N m s", "a joint's damping", 2, 1, -1, -1},
    [DIM_MOMENTUM] = {"kg m/s", "a momentum", 1, 1, -1, 0},
    [DIM_ANGULAR_MOMENTUM] = {"kg m²/s", "an angular momentum", 2, 1, -1, 0},
    [DIM_POWER] = {"W", "a power", 2, 1, -3, 0},
    [DIM_PIXELS] = {"px", "a size in pixels", 0, 0, 0, 0},
    [DIM_ANY] = {"", "a number", 0, 0, 0, 0},
};

const char *dimension_unit(Dimension dimension) { return DIMENSIONS[dimension].unit; }
const char *dimension_noun(Dimension dimension) { return DIMENSIONS[dimension].noun; }

Units units_of(Dimension dimension) {
    const DimensionInfo *d = &DIMENSIONS[dimension];
    return (Units){(int8_t)(d->length * UNITS_POWER),
                   (int8_t)(d->mass * UNITS_POWER),
                   (int8_t)(d->time * UNITS_POWER),
                   dimension == DIM_PIXELS ? UNITS_POWER : 0,
                   d->angle,
                   dimension == DIM_ANY ? UNITS_UNKNOWN : UNITS_CERTAIN};
}

bool units_match(Units a, Units b) {
    return a.length == b.length && a.mass == b.mass && a.time == b.time && a.pixels == b.pixels;
}

Dimension units_dimension(Units units) {
    for (Dimension d = DIM_NONE; d < DIM_ANY && units_known(units); d++)
        if (units_match(units, units_of(d)) && units.angle == DIMENSIONS[d].angle) return d;
    return DIM_ANY;
}

/* a^p b^q. It is unknown if an exponent cannot be held, or is a fraction that rests on a guess. */
static Units combine(Units a, double p, Units b, double q) {
    if (!a.certainty || !b.certainty) return (Units){0};
    if (a.certainty == UNITS_NUMBER && b.certainty == UNITS_NUMBER) return a;
    const bool certain = a.certainty == UNITS_CERTAIN && b.certainty == UNITS_CERTAIN;
    const double exact[] = {a.length * p + b.length * q, a.mass * p + b.mass * q,
                            a.time * p + b.time * q, a.pixels * p + b.pixels * q};
    int8_t e[COUNT_OF(exact)];
    for (size_t i = 0; i < COUNT_OF(exact); i++) {
        if (!(fabs(exact[i]) <= INT8_MAX && fabs(exact[i] - round(exact[i])) < 1e-9))
            return (Units){0};
        e[i] = (int8_t)round(exact[i]);
        if (!certain && e[i] % UNITS_POWER) return (Units){0};
    }
    Units result = {e[0], e[1], e[2], e[3], 0, certain ? UNITS_CERTAIN : UNITS_LIKELY};
    const double angle = a.angle * p + b.angle * q;
    if (angle == 1 && !result.length && !result.mass && result.time <= 0) result.angle = 1;
    if (angle == -1 && result.length == 2 * UNITS_POWER && result.mass == UNITS_POWER)
        result.angle = -1;
    return result;
}

Units units_product(Units a, Units b) { return combine(a, 1, b, 1); }
Units units_quotient(Units a, Units b) { return combine(a, 1, b, -1); }
Units units_power(Units a, double exponent) {
    return a.certainty == UNITS_NUMBER && isnan(exponent) ? (Units){0} : combine(a, exponent, a, 0);
}
Units units_rate(Units a, unsigned order) {
    return units_known(a) ? combine(a, 1, units_of(DIM_TIME), -(double)order) : (Units){0};
}

Units units_common(Units a, Units b) {
    if (!units_known(a) && !units_known(b)) return a.certainty < b.certainty ? a : b;
    if (!units_known(a) || !units_known(b)) return units_known(a) ? a : b;
    if (a.certainty != b.certainty) return a.certainty > b.certainty ? a : b;
    if (!units_match(a, b)) return (Units){0};
    return a.angle ? a : b;
}

/* Adds " m²" or " m^(1/2)"; the space only after another factor. */
static void write_factor(const char *unit, int sixths, size_t *count, Buffer *out) {
    static const char *const RAISED[] = {"", "", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (sixths <= 0) return;
    buffer_printf(out, "%s%s", (*count)++ ? " " : "", unit);
    const int common = sixths % 3 == 0 ? 3 : sixths % 2 == 0 ? 2 : 1;
    if (sixths % UNITS_POWER)
        buffer_printf(out, "^(%d/%d)", sixths / common, UNITS_POWER / common);
    else if (sixths / UNITS_POWER < (int)COUNT_OF(RAISED))
        buffer_add(out, RAISED[sixths / UNITS_POWER]);
    else
        buffer_printf(out, "^%d", sixths / UNITS_POWER);
}

void units_write(Units units, bool degrees, Buffer *out) {
    if (!units_known(units)) return;
    const Dimension dimension = units_dimension(units);
    if (dimension != DIM_ANY && units.angle != 1) {
        buffer_add(out, dimension_unit(dimension));
        return;
    }
    const char *const names[] = {degrees ? "°" : "rad", "kg", "m", "s", "px"};
    const int sixths[] = {units.angle == 1 ? UNITS_POWER : 0, units.mass, units.length, units.time,
                          units.pixels};
    size_t above = 0, below = 0, divisors = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_factor(names[i], sixths[i], &above, out);
        divisors += sixths[i] < 0;
    }
    if (!divisors) return;
    buffer_printf(out, "%s/%s", above ? "" : "1", divisors > 1 ? "(" : "");
    for (size_t i = 0; i < COUNT_OF(names); i++) write_factor(names[i], -sixths[i], &below, out);
    if (divisors > 1) buffer_add(out, ")");
}
