#include "scene/table/number.h"

#include "base/format.h"
#include "schema/form.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 Unsigned128;

enum {
    EXACT_DIGITS = 19 /* fit 64 bits */,
    EXACT_POWER = 27 /* of five, likewise */,
    LONGEST_NUMBER = 400
};

static bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

/* whole * 10^exponent. The product or quotient is exact but for its last bit, which is set if
 * anything was lost, so the one rounding to a double is the right one. */
static double scale_exactly(uint64_t whole, int exponent) {
    uint64_t power = 1;
    for (uint64_t square = 5, rest = (uint64_t)abs(exponent); rest; rest >>= 1, square *= square)
        if (rest & 1) power *= square;
    if (exponent >= 0) return ldexp((double)((Unsigned128)whole * power), exponent);
    if (whole >> 53 == 0 && power >> 53 == 0)
        return (double)whole / ((double)power * (double)(UINT64_C(1) << -exponent));
    const int shift = 63 + __builtin_clzll(whole) - __builtin_clzll(power);
    const Unsigned128 scaled = (Unsigned128)whole << shift;
    const uint64_t quotient = (uint64_t)(scaled / power);
    return ldexp((double)(quotient | ((Unsigned128)quotient * power != scaled)), exponent - shift);
}

static double scan_slowly(const char *start, const char *end) {
    char copy[LONGEST_NUMBER + 1];
    size_t length = 0;
    for (; start < end; start++) copy[length++] = (char)(*start == ',' ? '.' : *start);
    copy[length] = '\0';
    return parse_double(copy, NULL);
}

const char *number_scan(const char *text, bool commas, double *out) {
    const bool typeset_minus = *text == "−"[0] && strncmp(text, "−", strlen("−")) == 0;
    const bool negative = typeset_minus || *text == '-';
    const char *const start = text + (typeset_minus ? strlen("−") : *text == '-' || *text == '+');
    const char *at = start;
    uint64_t whole = 0;
    int significant = 0, exponent = 0;
    bool marked = false;
    for (; at - start < LONGEST_NUMBER - 8; at++) {
        if (is_decimal_digit(*at)) {
            whole = whole * 10 + (uint64_t)(*at - '0');
            significant += significant || *at != '0';
            exponent -= marked;
        } else if (!marked && (*at == '.' || (commas && *at == ','))) {
            marked = true;
        } else {
            break;
        }
    }
    if (at - start == marked) return NULL;
    if ((*at == 'e' || *at == 'E') && is_decimal_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        const int sign = at[1] == '-' ? -1 : 1;
        int written = 0;
        at += 1 + !is_decimal_digit(at[1]);
        for (int count = 0; count < 5 && is_decimal_digit(*at); count++)
            written = written * 10 + *at++ - '0';
        exponent += sign * written;
    }
    const double size = !significant ? 0
                        : significant <= EXACT_DIGITS && abs(exponent) <= EXACT_POWER
                            ? scale_exactly(whole, exponent)
                            : scan_slowly(start, at);
    *out = negative ? -size : size;
    return at;
}

bool cell_is_number(const char *text, double *out) {
    const char *end = number_scan(text, true, out);
    return end && !*end;
}

bool cell_is_gap(const char *text) {
    return !text[strspn(text, "-:")] ||
           words_find(WORDS("nan", "-nan", "na", "n/a", "#n/a", "null", "none", "missing", "inf",
                            "-inf", "infinity", "-infinity", "?", "–", "—"),
                      text) != NO_INDEX;
}

bool cell_is_unit(const char *unit, Quantity *out) {
    char text[64];
    if (!*unit || strlen(unit) > 40 ||
        (strchr("0123456789+-*^.,(", *unit) && strcmp(unit, "1/s") != 0))
        return false;
    format_text(text, sizeof text, "1 %s", unit + (*unit == '1'));
    Diag quiet = {0};
    const bool read = quantity_parse((Text){text, NOWHERE}, DIM_ANY, out, &quiet) && *out->unit;
    diag_free(&quiet);
    return read;
}

bool cell_is_quantity(const char *text, double *number, Quantity *unit) {
    const char *end = number_scan(text, true, number);
    return end && cell_is_unit(end + strspn(end, " "), unit);
}
