/* Dates and ranges, which spreadsheets and people write, and which also read as arithmetic. */
#include "expr/constant.h"

#include "base/format.h"
#include "base/spelling.h"
#include "expr/token.h"

#include <math.h>
#include <stdlib.h>

typedef enum Likelihood { LOOKS_UNLIKE, LOOKS_POSSIBLE, LOOKS_LIKELY, LOOKS_CERTAIN } Likelihood;

typedef struct DateField {
    long value;
    size_t digits; /* 0 for the name of a month */
} DateField;

static size_t read_month(const char *text) {
    static const char *const MONTHS[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    char word[12], month[12];
    const size_t length = word_length(text);
    if (length < 3 || length >= sizeof word) return 0;
    format_text(word, length + 1, "%s", text);
    for (size_t i = 0; i < COUNT_OF(MONTHS); i++) {
        format_text(month, length + 1, "%s", MONTHS[i]);
        if (same_word(word, month)) return length;
    }
    return 0;
}

static bool is_year(DateField f) { return f.digits == 4 && f.value >= 1900 && f.value <= 2100; }

static bool is_day_and_month(DateField a, DateField b) {
    return a.digits <= 2 && b.digits <= 2 && a.value >= 1 && b.value >= 1 && a.value <= 31 &&
           b.value <= 31 && (a.value <= 12 || b.value <= 12);
}

static Likelihood looks_like_date(const char *text) {
    DateField f[3];
    size_t count = 0;
    bool month = false, padded = false, spaced = false;
    char separator = 0;
    while (count < COUNT_OF(f)) {
        const size_t digits = strspn(text, "0123456789"), letters = read_month(text);
        if (!digits && !letters) return LOOKS_UNLIKE;
        f[count++] = (DateField){digits ? strtol(text, NULL, 10) : 1, digits};
        month |= letters > 0;
        padded |= digits == 2 && *text == '0';
        text += digits + letters;
        const size_t gap = *text == ' ' || *text == ',' ? strspn(text, ", ") : strspn(text, "/.-");
        if (!gap || count == COUNT_OF(f) || (gap > 1 && *text != ',')) break;
        if (!is_digit(text[gap]) && !read_month(text + gap)) break;
        spaced |= *text == ' ' || *text == ',' || (separator && separator != *text);
        separator = *text;
        text += gap;
    }
    if (count < 2 || (*text && *text != ' ' && *text != 'T')) return LOOKS_UNLIKE;
    if (month) return f[0].digits || f[1].digits ? LOOKS_CERTAIN : LOOKS_UNLIKE;
    if (spaced) return LOOKS_UNLIKE;
    if (count == 2)
        return separator != '.' && padded ? LOOKS_LIKELY : LOOKS_UNLIKE; /* 01/02, 2026-02 */
    if ((is_year(f[0]) && is_day_and_month(f[1], f[2])) ||
        (is_year(f[2]) && is_day_and_month(f[0], f[1])))
        return LOOKS_CERTAIN;
    if (f[2].digits != 2 || !is_day_and_month(f[0], f[1])) return LOOKS_UNLIKE;
    return separator == '.' ? LOOKS_CERTAIN : LOOKS_LIKELY;
}

/* A number and the letters of any unit after it; returns their length. */
static size_t read_end(const char *text, double *value) {
    const size_t sign = *text == '-', digits = strspn(text + sign, "0123456789.");
    const char *dots = strstr(text, "..");
    char *end;
    if (!is_digit(text[sign]) && !(text[sign] == '.' && is_digit(text[sign + 1]))) return 0;
    *value = parse_double(text, &end);
    if (dots && dots < text + sign + digits) return (size_t)(dots - text);
    const char *unit = end + space_length(end);
    const size_t letters = starts_with(unit, "°") ? strlen("°") : word_length(unit);
    return (size_t)((letters && !starts_with(unit, "to ") ? unit + letters : end) - text);
}

static Likelihood looks_like_range(const char *text) {
    static const char *const WORDS[] = {"to ", "...", "..", "…", "~", "～"};
    double low = 0, high = 0;
    const size_t first = read_end(text, &low), spaces = space_length(text + first);
    text += first + spaces;
    const size_t dash = dash_length(text);
    size_t length = dash;
    for (size_t i = 0; !length && i < COUNT_OF(WORDS); i++)
        if (starts_with(text, WORDS[i])) length = strlen(WORDS[i]);
    if (!first || !length) return LOOKS_UNLIKE;
    text += length + space_length(text + length);
    const size_t second = read_end(text, &high);
    if (second == 1 && *text == '1' && text[-2] == 's') return LOOKS_UNLIKE; /* 2 s-1 */
    if (!second || (text[second] && !(text[second] == '/' && letter_length(text + second + 1))))
        return LOOKS_UNLIKE;
    if (!dash) return LOOKS_CERTAIN;
    if (!spaces && low < high) return LOOKS_LIKELY;
    return !spaces || low < high ? LOOKS_POSSIBLE : LOOKS_UNLIKE;
}

/* Reports the text, as an error from the likelihood `refused` up. */
static bool check(Text text, Likelihood refused, double value, Diag *diag) {
    const char *start = text.text ? text.text + space_length(text.text) : "";
    if (!start[strspn(start, "0123456789")]) return true;
    const Likelihood date = looks_like_date(start);
    const Likelihood likelihood = date ? date : looks_like_range(start);
    const char *what = date ? "a date" : "a range";
    if (likelihood >= refused)
        diag_error(diag, text.where, "'%s' looks like %s, but one number is needed", start, what);
    else if (likelihood == LOOKS_LIKELY && !isnan(value))
        diag_warning(diag, text.where, "'%s' looks like %s, but is read as arithmetic: %.6g", start,
                     what, value);
    else
        return true;
    diag_hint(diag, "%s; if arithmetic is meant, put it in brackets",
              date ? "if a spreadsheet made a date of a number, set that column to text and type "
                     "the number again"
                   : "write one value, or sweep it with {from: ..., to: ..., count: ...}");
    return likelihood < refused;
}

bool quantity_check_cell(Text text, Diag *diag) { return check(text, LOOKS_POSSIBLE, NAN, diag); }

bool quantity_check_form(Text text, double value, Diag *diag) {
    return check(text, LOOKS_CERTAIN, value, diag);
}
