#include "expr/quantity.h"

#include "base/format.h"
#include "base/geometry.h"
#include "base/spelling.h"
#include "expr/token.h"

#include <stdlib.h>
#include <string.h>

typedef struct Kind {
    const char *unit, *noun, *choices;
} Kind;

static const Kind KINDS[] = {
    [DIM_NONE] = {"", "a plain number", ""},
    [DIM_LENGTH] = {"m", "a length", "m, cm, mm, um or km"},
    [DIM_TIME] = {"s", "a time", "s, ms, us, min or h"},
    [DIM_MASS] = {"kg", "a mass", "kg, g or mg"},
    [DIM_ANGLE] = {"rad", "an angle", "deg, rad or turn"},
    [DIM_ANGULAR_VELOCITY] = {"rad/s", "an angular velocity", "deg/s, rad/s or rpm"},
    [DIM_SPEED] = {"m/s", "a speed", "m/s, cm/s, mm/s or km/h"},
    [DIM_ACCELERATION] = {"m/s²", "an acceleration", "m/s^2 or cm/s^2"},
    [DIM_FORCE] = {"N", "a force", "N, mN or kN"},
    [DIM_TORQUE] = {"N m", "a torque", "N m, N cm or mN m"},
    [DIM_ENERGY] = {"J", "an energy", "J, mJ or kJ"},
    [DIM_RATE] = {"1/s", "a rate", "/s, Hz or kHz"},
    [DIM_INERTIA] = {"kg m²", "a moment of inertia", "kg m^2, kg cm^2 or g cm^2"},
    [DIM_STIFFNESS] = {"N/m", "a stiffness", "N/m, N/cm, N/mm or kN/m"},
    [DIM_DRAG] = {"N s/m", "a drag coefficient", "N s/m, kg/s or g/s"},
    [DIM_JOINT_DAMPING] = {"N m s", "a joint's damping", "N m s or mN m s"},
    [DIM_MOMENTUM] = {"kg m/s", "a momentum", "kg m/s or N s"},
    [DIM_ANGULAR_MOMENTUM] = {"kg m²/s", "an angular momentum", "kg m^2/s or J s"},
    [DIM_POWER] = {"W", "a power", "W, mW or kW"},
    [DIM_PIXELS] = {"px", "a size in pixels", "px"},
    [DIM_ANY] = {"", "a number", "an SI unit, such as m, s or J, or deg"},
};

/* SI = written * 10^shift / divisor * factor. A space in a spelling stands for any sign of a
 * product, or none. */
typedef struct Unit {
    const char *spelling;
    Dimension dimension;
    int shift;
    double divisor, factor;
} Unit;

#define METRIC(spelling, dimension, shift)                                                         \
    { spelling, dimension, shift, 1, 1 }

static const Unit UNITS[] = {
    METRIC("%", DIM_NONE, -2),
    METRIC("m", DIM_LENGTH, 0),
    METRIC("km", DIM_LENGTH, 3),
    METRIC("cm", DIM_LENGTH, -2),
    METRIC("mm", DIM_LENGTH, -3),
    METRIC("um", DIM_LENGTH, -6),
    METRIC("nm", DIM_LENGTH, -9),
    METRIC("s", DIM_TIME, 0),
    METRIC("sec", DIM_TIME, 0),
    METRIC("ms", DIM_TIME, -3),
    METRIC("us", DIM_TIME, -6),
    METRIC("ns", DIM_TIME, -9),
    {"min", DIM_TIME, 0, 1, 60},
    {"h", DIM_TIME, 0, 1, 3600},
    METRIC("kg", DIM_MASS, 0),
    METRIC("g", DIM_MASS, -3),
    METRIC("mg", DIM_MASS, -6),
    METRIC("rad", DIM_ANGLE, 0),
    METRIC("mrad", DIM_ANGLE, -3),
    METRIC("urad", DIM_ANGLE, -6),
    METRIC("nrad", DIM_ANGLE, -9),
    {"deg", DIM_ANGLE, 0, 180, PI},
    {"turn", DIM_ANGLE, 0, 1, 2 * PI},
    METRIC("rad/s", DIM_ANGULAR_VELOCITY, 0),
    {"deg/s", DIM_ANGULAR_VELOCITY, 0, 180, PI},
    {"turn/s", DIM_ANGULAR_VELOCITY, 0, 1, 2 * PI},
    {"rpm", DIM_ANGULAR_VELOCITY, 0, 30, PI},
    METRIC("m/s", DIM_SPEED, 0),
    METRIC("cm/s", DIM_SPEED, -2),
    METRIC("mm/s", DIM_SPEED, -3),
    {"km/h", DIM_SPEED, 3, 3600, 1},
    METRIC("m/s2", DIM_ACCELERATION, 0),
    METRIC("cm/s2", DIM_ACCELERATION, -2),
    METRIC("N/kg", DIM_ACCELERATION, 0),
    METRIC("N", DIM_FORCE, 0),
    METRIC("kN", DIM_FORCE, 3),
    METRIC("mN", DIM_FORCE, -3),
    METRIC("N m", DIM_TORQUE, 0),
    METRIC("N cm", DIM_TORQUE, -2),
    METRIC("N mm", DIM_TORQUE, -3),
    METRIC("mN m", DIM_TORQUE, -3),
    METRIC("kN m", DIM_TORQUE, 3),
    METRIC("J", DIM_ENERGY, 0),
    METRIC("kJ", DIM_ENERGY, 3),
    METRIC("mJ", DIM_ENERGY, -3),
    METRIC("uJ", DIM_ENERGY, -6),
    METRIC("/s", DIM_RATE, 0),
    METRIC("1/s", DIM_RATE, 0),
    METRIC("s-1", DIM_RATE, 0),
    METRIC("Hz", DIM_RATE, 0),
    METRIC("kHz", DIM_RATE, 3),
    METRIC("kg m2", DIM_INERTIA, 0),
    METRIC("kg cm2", DIM_INERTIA, -4),
    METRIC("g cm2", DIM_INERTIA, -7),
    METRIC("N/m", DIM_STIFFNESS, 0),
    METRIC("N/cm", DIM_STIFFNESS, 2),
    METRIC("N/mm", DIM_STIFFNESS, 3),
    METRIC("kN/m", DIM_STIFFNESS, 3),
    METRIC("N s/m", DIM_DRAG, 0),
    METRIC("kg/s", DIM_DRAG, 0),
    METRIC("g/s", DIM_DRAG, -3),
    METRIC("N m s", DIM_JOINT_DAMPING, 0),
    METRIC("N m s/rad", DIM_JOINT_DAMPING, 0),
    METRIC("mN m s", DIM_JOINT_DAMPING, -3),
    METRIC("kg m/s", DIM_MOMENTUM, 0),
    METRIC("kg m2/s", DIM_ANGULAR_MOMENTUM, 0),
    METRIC("W", DIM_POWER, 0),
    METRIC("px", DIM_PIXELS, 0),
};

static const Unit NO_UNIT = METRIC("", DIM_NONE, 0);

const char *dimension_unit(Dimension dimension) { return KINDS[dimension].unit; }

enum { SPELLING_SIZE = 24 };

/* Typeset and spelt-out forms, to those of the table. */
static const char *const SYNONYMS[][2] = {
    {"µ", "u"},         {"μ", "u"},        {"°", "deg"},       {"º", "deg"},      {"²", "2"},
    {"⁻¹", "-1"},       {"^", ""},         {"·", " "},         {"⋅", " "},        {"*", " "},
    {"degrees", "deg"}, {"degree", "deg"}, {"radians", "rad"}, {"radian", "rad"}, {"turns", "turn"},
    {"seconds", "s"},   {"second", "s"},   {"minutes", "min"}, {"minute", "min"},
};

/* What stands for the start of `*text`, which is moved past it. */
static const char *take_piece(const char **text, char single[2]) {
    const size_t spaces = space_length(*text);
    *text += spaces;
    if (spaces) return " ";
    for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++) {
        const size_t length = strlen(SYNONYMS[i][0]);
        if (strncmp(*text, SYNONYMS[i][0], length) != 0) continue;
        *text += length;
        return SYNONYMS[i][1];
    }
    single[0] = *(*text)++;
    return single;
}

/* Leaves single spaces, and those only between factors. What is too long for a unit is cut. */
static void normalise(const char *text, char out[SPELLING_SIZE]) {
    size_t length = 0;
    bool gap = false;
    while (*text && length + 8 < SPELLING_SIZE) {
        char single[2] = "";
        const char *piece = take_piece(&text, single);
        if (*piece == ' ') {
            gap = true;
            continue;
        }
        if (gap && length && *piece != '/' && out[length - 1] != '/') out[length++] = ' ';
        gap = false;
        while (*piece) out[length++] = *piece++;
    }
    out[length] = '\0';
}

static bool spells(const char *word, const char *spelling) {
    for (; *spelling; spelling++) {
        if (*word == *spelling)
            word++;
        else if (*spelling != ' ')
            return false;
    }
    return !*word;
}

static const Unit *find_unit(const char *word) {
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (spells(word, UNITS[i].spelling)) return &UNITS[i];
    /* Case tells milli from mega, so it is free only where there is no prefix. */
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (!UNITS[i].shift && same_word(word, UNITS[i].spelling)) return &UNITS[i];
    return NULL;
}

static bool hint_units(Dimension dimension, Diag *diag) {
    if (dimension == DIM_NONE) return diag_hint(diag, "write the number alone");
    return diag_hint(diag, "use %s", KINDS[dimension].choices);
}

/* Whether a further number follows, as in "1 m + 20 cm" or "1 min 30 s". */
static bool has_second_number(const char *word) {
    for (const char *c = word + 1; *c; c++)
        if (is_digit(*c) && (c[1] || *c != '2' || c[-1] == '/')) return true;
    return false;
}

static bool refuse_unit(Text unit, const char *word, Dimension dimension, Diag *diag) {
    if (*word == '_') {
        diag_error(diag, unit.where, "a number cannot hold an underscore");
        return diag_hint(diag, "write it without separators, as in 10000 or 1e4");
    }
    if (has_second_number(word)) {
        diag_error(diag, unit.where, "a number takes one unit, last, for the whole of it");
        return diag_hint(diag, "put the arithmetic first, as in 1 + 0.2 m or 1/240 s");
    }
    diag_error(diag, unit.where, "'%s' is not a known unit", unit.text);
    Suggestion suggestion = {.word = word};
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (UNITS[i].dimension == dimension || dimension == DIM_ANY)
            suggestion_offer(&suggestion, UNITS[i].spelling);
    if (suggestion.best) return diag_hint(diag, "did you mean '%s'?", suggestion.best);
    return hint_units(dimension, diag);
}

static const Unit *read_unit(Text text, Dimension dimension, Diag *diag) {
    if (!*text.text) return &NO_UNIT;
    char word[SPELLING_SIZE] = "";
    normalise(text.text, word);
    const Unit *unit = find_unit(word);
    if (!unit) {
        refuse_unit(text, word, dimension, diag);
    } else if (unit->dimension != dimension && dimension != DIM_ANY) {
        diag_error(diag, text.where, "'%s' is for %s, but this is %s", text.text,
                   KINDS[unit->dimension].noun, KINDS[dimension].noun);
        hint_units(dimension, diag);
        return NULL;
    }
    return unit;
}

/* Moves the decimal point in the digits, so that there is one rounding and not two. */
static double shift_decimal(const char *text, Arithmetic number, int shift) {
    char exact[EXACT_SIZE], shifted[FORMULA_LENGTH_LIMIT + EXACT_SIZE], *end;
    const char *digits = text + strspn(text, " +-");
    const bool literal = parse_double(digits, &end) == fabs(number.value) &&
                         end + space_length(end) == text + number.length;
    if (!literal) digits = format_exact(exact, fabs(number.value));
    const size_t length = strspn(digits, "0123456789.");
    const bool has_exponent = digits[length] == 'e' || digits[length] == 'E';
    const long exponent = has_exponent ? strtol(digits + length + 1, NULL, 10) : 0;
    format_text(shifted, sizeof shifted, "%.*se%ld", (int)length, digits, exponent + shift);
    return copysign(parse_double(shifted, NULL), number.value);
}

static bool refuse_bare_angle(Text text, Dimension dimension, Diag *diag) {
    const char *rate = dimension == DIM_ANGLE ? "" : "/s";
    diag_error(diag, text.where, "%s needs its unit", KINDS[dimension].noun);
    return diag_hint(diag, "write %sdeg%s or %srad%s", text.text, rate, text.text, rate);
}

bool quantity_parse(Text text, Dimension dimension, Quantity *out, Diag *diag) {
    Arithmetic number;
    if (!arithmetic_read(text, &number, diag)) return false;
    const Text rest = {text.text + number.length, text_location(text, number.length)};
    const Unit *unit = read_unit(rest, dimension, diag);
    if (!unit) return false;
    const bool angular = dimension == DIM_ANGLE || dimension == DIM_ANGULAR_VELOCITY;
    if (angular && unit == &NO_UNIT && number.value != 0 && !number.has_pi)
        return refuse_bare_angle(text, dimension, diag);
    double value = number.value;
    if (unit->shift && value != 0) value = shift_decimal(text.text, number, unit->shift);
    value = value / unit->divisor * unit->factor;
    if (!isfinite(value)) {
        diag_error(diag, text.where, "in SI units this is too large a number");
        return diag_hint(diag, "numbers reach about 1e308; check the exponent");
    }
    if (number.value != 0 && !(isnormal(number.value) && isnormal(value))) {
        diag_error(diag, text.where, "this comes to too small a number");
        return diag_hint(diag,
                         "numbers reach down to about 1e-307; check the exponent, or write 0");
    }
    *out = (Quantity){.value = value, .written = number.value, .unit = unit->spelling};
    return true;
}
