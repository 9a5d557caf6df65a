#include "expr/written_unit.h"

#include "base/format.h"
#include "base/geometry.h"
#include "base/spelling.h"
#include "expr/formula.h"
#include "expr/token.h"

#include <stdlib.h>

/* A space in a spelling stands for any sign of a product, or none. */
typedef struct UnitRow {
    const char *spelling;
    Dimension dimension;
    int shift;
    double divisor, factor;
} UnitRow;

#define METRIC(spelling, dimension, shift)                                                         \
    { spelling, dimension, shift, 1, 1 }

static const UnitRow UNITS[] = {
    METRIC("%", DIM_NONE, -2),
    METRIC("m", DIM_LENGTH, 0),
    METRIC("km", DIM_LENGTH, 3),
    METRIC("cm", DIM_LENGTH, -2),
    METRIC("mm", DIM_LENGTH, -3),
    METRIC("um", DIM_LENGTH, -6),
    METRIC("nm", DIM_LENGTH, -9),
    METRIC("s", DIM_TIME, 0),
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
    METRIC("fps", DIM_RATE, 0),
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
    METRIC("N s", DIM_MOMENTUM, 0),
    METRIC("J s", DIM_ANGULAR_MOMENTUM, 0),
    METRIC("kg m2/s", DIM_ANGULAR_MOMENTUM, 0),
    METRIC("W", DIM_POWER, 0),
    METRIC("mW", DIM_POWER, -3),
    METRIC("kW", DIM_POWER, 3),
    METRIC("px", DIM_PIXELS, 0),
};

/* Spelt-out forms, which may also take a plural s and any letter case. */
static const char *const PREFIXES[][2] = {{"", ""},       {"kilo", "k"},  {"centi", "c"},
                                          {"milli", "m"}, {"micro", "u"}, {"nano", "n"}};
static const char *const NAMES[][2] = {
    {"metre", "m"},    {"meter", "m"},  {"second", "s"},  {"sec", "s"},      {"msec", "ms"},
    {"minute", "min"}, {"min", "min"},  {"hour", "h"},    {"hr", "h"},       {"gram", "g"},
    {"gramme", "g"},   {"kilo", "kg"},  {"kg", "kg"},     {"radian", "rad"}, {"rad", "rad"},
    {"degree", "deg"}, {"deg", "deg"},  {"turn", "turn"}, {"rev", "turn"},   {"revolution", "turn"},
    {"newton", "N"},   {"joule", "J"},  {"watt", "W"},    {"hertz", "Hz"},   {"pixel", "px"},
    {"percent", "%"},  {"kph", "km/h"},
};
/* Signs that are a unit's whole word. */
static const char *const MARKS[][2] = {{"°", "deg"}, {"º", "deg"}, {"˚", "deg"}, {"%", "%"}};

enum { SPELLING_SIZE = 64, WORD_SIZE = 24, FACTOR_LIMIT = 6 };

static bool spells(const char *word, const char *spelling) {
    for (; *spelling; spelling++) {
        if (*word == *spelling)
            word++;
        else if (*spelling != ' ')
            return false;
    }
    return !*word;
}

static const UnitRow *find_row(const char *word) {
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (spells(word, UNITS[i].spelling)) return &UNITS[i];
    /* Case tells milli from mega, so it is free only where there is no prefix. */
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (!UNITS[i].shift && same_word(word, UNITS[i].spelling)) return &UNITS[i];
    return NULL;
}

static void abbreviate(char word[WORD_SIZE]) {
    for (size_t p = 0; p < COUNT_OF(PREFIXES); p++) {
        char start[WORD_SIZE], stem[WORD_SIZE];
        const size_t skipped = strlen(PREFIXES[p][0]), length = strlen(word);
        if (length < skipped + 2) continue;
        memcpy(start, word, skipped);
        start[skipped] = '\0';
        if (!same_word(start, PREFIXES[p][0])) continue;
        memcpy(stem, word + skipped, length - skipped + 1);
        if (word[length - 1] == 's' || word[length - 1] == 'S') stem[length - skipped - 1] = '\0';
        for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
            if (!same_word(stem, NAMES[i][0])) continue;
            format_text(word, WORD_SIZE, "%s%s", PREFIXES[p][1], NAMES[i][1]);
            return;
        }
    }
}

/* One word of a unit, with its power. */
typedef struct UnitFactor {
    char word[WORD_SIZE];
    int power;
    bool named; /* as written, the word is one of the scene's names */
    size_t length;
} UnitFactor;

/* Reads ^2, **-1, ², or " squared". */
static size_t read_power(const char *text, int *power) {
    const size_t raised = raised_length(text, power), spaces = space_length(text);
    if (raised) return raised;
    *power = 2;
    if (spaces && word_length(text + spaces) == 7 && starts_with(text + spaces, "squared"))
        return spaces + 7;
    *power = 1;
    const size_t sign = *text == '^' ? 1 : starts_with(text, "**") ? 2 : 0;
    const size_t minus = dash_length(text + sign);
    const char *digit = text + sign + minus;
    if (!sign || !is_digit(*digit) || is_digit(digit[1]) || digit[1] == '.') return 0;
    *power = (minus ? -1 : 1) * (*digit - '0');
    return sign + minus + 1;
}

static bool read_factor(const char *text, const UnitContext *context, UnitFactor *out) {
    *out = (UnitFactor){.length = name_length(text)};
    if (out->length >= WORD_SIZE || (out->length && text[out->length] == '(')) return false;
    memcpy(out->word, text, out->length);
    if (out->length) out->named = context->is_name(context->context, out->word);
    if (starts_with(out->word, "µ") || starts_with(out->word, "μ")) {
        memmove(out->word + 1, out->word + 2, out->length - 1);
        out->word[0] = 'u';
    }
    for (size_t i = 0; !out->length && i < COUNT_OF(MARKS); i++) {
        if (!starts_with(text, MARKS[i][0])) continue;
        out->length = strlen(MARKS[i][0]);
        format_text(out->word, WORD_SIZE, "%s", MARKS[i][1]);
    }
    if (!out->length) return false;
    abbreviate(out->word);
    out->length += read_power(text + out->length, &out->power);
    if (!strcmp(out->word, "s") && !strcmp(text + out->length, "-1") && context->in_quantity) {
        out->length += 2;
        out->power = -1;
    }
    return true;
}

/* What stands between two factors: '/', '*', or ' ' for spaces alone; and its length. */
static size_t read_join(const char *text, char *join) {
    static const char *const TIMES[] = {"*", "·", "⋅"};
    const size_t before = space_length(text);
    size_t length = 0;
    text += before;
    *join = ' ';
    if (*text == '/' || starts_with(text, "per ")) *join = '/', length = *text == '/' ? 1 : 3;
    for (size_t i = 0; i < COUNT_OF(TIMES); i++)
        if (starts_with(text, TIMES[i])) *join = '*', length = strlen(TIMES[i]);
    return before + length + space_length(text + length);
}

static void multiply(WrittenUnit *unit, const UnitRow *row, int power) {
    unit->units = units_product(unit->units, units_power(units_of(row->dimension), power));
    unit->shift += row->shift * power;
    for (int i = 0; i < abs(power); i++) {
        unit->divisor *= power > 0 ? row->divisor : row->factor;
        unit->factor *= power > 0 ? row->factor : row->divisor;
    }
}

bool unit_read(const char *text, const UnitContext *context, WrittenUnit *out) {
    WrittenUnit product = {.spelling = "", .divisor = 1, .factor = 1, .units = units_of(DIM_NONE)};
    char spelling[SPELLING_SIZE] = "", join = ' ';
    size_t at = starts_with(text, "1/") ? 1 : 0, used = 0;
    bool composes = true, divided = false, all_named = true, spaced = false;
    int angle = 0;
    *out = (WrittenUnit){0};
    if (at || *text == '/' || starts_with(text, "per ")) at += read_join(text + at, &join);
    for (size_t i = 0; i < FACTOR_LIMIT && used + WORD_SIZE + 8 < SPELLING_SIZE; i++) {
        UnitFactor factor;
        if (!read_factor(text + at, context, &factor)) break;
        at += factor.length;
        used += format_text(spelling + used, SPELLING_SIZE - used, "%s%s",
                            join == '/' ? "/"
                            : i         ? " "
                                        : "",
                            factor.word);
        if (factor.power != 1)
            used += format_text(spelling + used, SPELLING_SIZE - used, "%d", factor.power);
        const UnitRow *whole = find_row(spelling), *row = find_row(factor.word);
        const int power = join == '/' ? -factor.power : factor.power;
        all_named &= factor.named;
        /* After an operator a name is a name, and kg/m s could be read in two ways. */
        composes &= row && !(factor.named && (join == '*' || (join == '/' && spaced))) &&
                    !(divided && join != '/');
        divided |= join == '/';
        if (composes) {
            multiply(&product, row, power);
            angle += units_of(row->dimension).angle * power;
            product.doubtful |= factor.named && join == '/';
        }
        if (whole) {
            *out = (WrittenUnit){whole->spelling,
                                 whole->dimension,
                                 units_of(whole->dimension),
                                 whole->shift,
                                 whole->divisor,
                                 whole->factor,
                                 at,
                                 all_named,
                                 false};
        } else if (composes && product.units.certainty) {
            *out = product;
            out->units =
                units_product(out->units, (Units){.angle = (int8_t)(angle - out->units.angle),
                                                  .certainty = UNITS_CERTAIN});
            out->dimension = units_dimension(out->units);
            out->length = at;
            out->named = all_named;
        }
        const size_t gap = read_join(text + at, &join);
        if (!gap) break;
        spaced = gap > 1;
        at += gap;
    }
    return out->length > 0;
}

double unit_apply(const WrittenUnit *unit, double number, const char *digits) {
    if (unit->shift && number != 0 && isfinite(number)) {
        char exact[EXACT_SIZE], shifted[FORMULA_LENGTH_LIMIT + EXACT_SIZE];
        if (!digits) digits = format_exact(exact, fabs(number));
        const size_t length = strspn(digits, "0123456789.");
        const bool has_exponent = digits[length] == 'e' || digits[length] == 'E';
        const long exponent = has_exponent ? strtol(digits + length + 1, NULL, 10) : 0;
        format_text(shifted, sizeof shifted, "%.*se%ld", (int)length, digits,
                    exponent + unit->shift);
        number = copysign(parse_double(shifted, NULL), number);
    }
    return number / unit->divisor * unit->factor;
}

bool unit_hint(const char *word, Dimension dimension, Diag *diag) {
    if (dimension == DIM_NONE) return diag_hint(diag, "write the number alone");
    if (dimension == DIM_ANY) return diag_hint(diag, "use an SI unit, such as m, s or J, or deg");
    Buffer list = {0};
    const char *respelt = NULL;
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].dimension != dimension) continue;
        buffer_printf(&list, "%s%s", list.length ? ", " : "", UNITS[i].spelling);
        if (same_word(word, UNITS[i].spelling)) respelt = UNITS[i].spelling;
    }
    /* A unit that is merely near in spelling would be another size. */
    if (list.failed)
        diag_no_memory(diag);
    else if (respelt)
        diag_hint(diag, "did you mean '%s'? Letter case matters in a unit with a prefix", respelt);
    else
        diag_hint(diag, "use one of %s", buffer_text(&list));
    buffer_free(&list);
    return false;
}
