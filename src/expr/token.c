#include "expr/token.h"

#include "base/format.h"
#include "base/spelling.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct Sign {
    const char *spelling;
    Op op;
} Sign;

/* A sign comes before any shorter one that it starts with. */
static const Sign SIGNS[] = {
    {"**", OP_POWER},   {"<=", OP_LESS_EQUAL}, {">=", OP_GREATER_EQUAL},
    {"==", OP_EQUAL},   {"!=", OP_UNEQUAL},    {"&&", OP_AND},
    {"||", OP_OR},      {"+", OP_ADD},         {"÷", OP_DIVIDE},
    {"⋅", OP_MULTIPLY}, {"∙", OP_MULTIPLY},    {"∗", OP_MULTIPLY},
    {"*", OP_MULTIPLY}, {"×", OP_MULTIPLY},    {"·", OP_MULTIPLY},
    {"/", OP_DIVIDE},   {"^", OP_POWER},       {"<", OP_LESS},
    {">", OP_GREATER},  {"≤", OP_LESS_EQUAL},  {"≥", OP_GREATER_EQUAL},
    {"≠", OP_UNEQUAL},  {"!", OP_NOT},
};
static const Sign WORDS[] = {{"and", OP_AND}, {"or", OP_OR}, {"not", OP_NOT}};

/* The length of the one that starts the text, and in `index` its place in the list. */
static size_t match_any(const char *text, const char *const *list, size_t count, size_t *index) {
    for (size_t i = 0; i < count; i++) {
        if (*text != *list[i] || !starts_with(text, list[i])) continue;
        if (index) *index = i;
        return strlen(list[i]);
    }
    return 0;
}

size_t letter_length(const char *text) {
    static const char *const OTHERS[] = {"µ", "ϑ", "ϕ", "ϖ", "ϱ", "ϵ", "ħ", "ℏ", "ℓ"};
    const unsigned char first = (unsigned char)text[0], next = first ? (unsigned char)text[1] : 0;
    if ((first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z') || first == '_') return 1;
    if (first < 0x80) return 0;
    const unsigned code =
        (first & 0xE0) == 0xC0 && (next & 0xC0) == 0x80 ? (first & 0x1FU) << 6 | (next & 0x3FU) : 0;
    const bool greek = (code >= 0x391 && code <= 0x3A9) || (code >= 0x3B1 && code <= 0x3C9);
    const bool accented = code >= 0xC0 && code <= 0xFF && code != 0xD7 && code != 0xF7;
    return greek || accented ? 2 : match_any(text, OTHERS, COUNT_OF(OTHERS), NULL);
}

/* Letters and digits, lowered ones too. */
static size_t run_length(const char *text) {
    static const char *const LOWERED[] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
    size_t length = 0;
    for (;;) {
        const char *next = text + length;
        const size_t step = is_digit(*next)       ? 1
                            : letter_length(next) ? letter_length(next)
                                                  : match_any(next, LOWERED, 10, NULL);
        if (!step) return length;
        length += step;
    }
}

size_t word_length(const char *text) { return letter_length(text) ? run_length(text) : 0; }

size_t name_length(const char *text) {
    size_t length = word_length(text);
    while (length && text[length] == '.' && run_length(text + length + 1))
        length += 1 + run_length(text + length + 1);
    return length;
}

size_t dash_length(const char *text) {
    static const char *const DASHES[] = {"-", "−", "–", "—", "‐", "‑", "‒", "―", "﹣", "－"};
    return match_any(text, DASHES, COUNT_OF(DASHES), NULL);
}

size_t raised_length(const char *text, int *value) {
    static const char *const DIGITS[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const size_t sign = starts_with(text, "⁻") ? strlen("⁻") : 0;
    size_t length = sign, digit = 0, step;
    *value = 0;
    while (*value < 1000 && (step = match_any(text + length, DIGITS, COUNT_OF(DIGITS), &digit))) {
        *value = 10 * *value + (int)digit;
        length += step;
    }
    if (sign) *value = -*value;
    return length > sign ? length : 0;
}

unsigned name_strip_rate(char *name) {
    static const char *const ENDINGS[] = {"_dot", "_ddot"};
    const size_t length = strlen(name);
    for (unsigned i = 0; i < COUNT_OF(ENDINGS); i++) {
        const size_t ending = strlen(ENDINGS[i]);
        if (length <= ending || strcmp(name + length - ending, ENDINGS[i]) != 0) continue;
        name[length - ending] = '\0';
        return i + 1;
    }
    return 0;
}

bool name_is_pi(const char *name) { return same_word(name, "pi") || !strcmp(name, "π"); }

bool name_is_not_finite(const char *name) {
    name += *name == '.';
    return same_word(name, "nan") || same_word(name, "inf") || same_word(name, "infinity");
}

size_t space_length(const char *text) {
    /* Typeset numbers carry a no-break, thin or narrow space before their unit. */
    static const char *const WIDE[] = {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009",
                                       "\u200A", "\u200B", "\u202F", "\u3000"};
    size_t length = 0, before;
    do {
        before = length;
        length += strspn(text + length, " \t\r\n");
        if (text[length] & 0x80) length += match_any(text + length, WIDE, COUNT_OF(WIDE), NULL);
    } while (length != before);
    return length;
}

static void keep_word(Text text, size_t length, Token *token) {
    token->end = token->start + length;
    length = min_size(length, NAME_LIMIT);
    memcpy(token->word, text.text + token->start, length);
    token->word[length] = '\0';
}

static bool has_nonzero_mantissa(const char *number) {
    const char first = number[strspn(number, "0.")];
    return is_digit(first);
}

static bool read_number(Text text, Token *token, Diag *diag) {
    const char *start = text.text + token->start;
    if (start[0] == '0' && (start[1] == 'x' || start[1] == 'X')) {
        diag_error(diag, text_location(text, token->start), "hexadecimal numbers are not accepted");
        return diag_hint(diag, "write it in decimal, as in 16 or 1.6e1");
    }
    char *end;
    token->kind = TOKEN_NUMBER;
    token->number = parse_double(start, &end);
    keep_word(text, (size_t)(end - start), token);
    if (isinf(token->number)) {
        diag_error(diag, text_location(text, token->start), "%s is too large a number",
                   token->word);
        return diag_hint(diag, "numbers reach about 1e308; check the exponent");
    }
    if (token->number < DBL_MIN && has_nonzero_mantissa(start)) {
        diag_error(diag, text_location(text, token->start), "%s is too small a number",
                   token->word);
        return diag_hint(diag,
                         "numbers reach down to about 1e-307; check the exponent, or write 0");
    }
    return true;
}

static bool read_name(Text text, Token *token, Diag *diag) {
    const char *start = text.text + token->start;
    const size_t dot = *start == '.', length = dot + name_length(start + dot);
    token->kind = TOKEN_NAME;
    keep_word(text, length, token);
    if (length > NAME_LIMIT) {
        diag_error(diag, text_location(text, token->start),
                   "this name is longer than the limit of %d bytes", NAME_LIMIT);
        return diag_hint(diag, "check for a missing operator");
    }
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (!same_word(token->word, WORDS[i].spelling)) continue;
        token->kind = TOKEN_OPERATOR;
        token->op = WORDS[i].op;
    }
    return true;
}

/* Sets the token's kind, and returns its length. */
static size_t read_sign(const char *start, Token *token) {
    /* A word processor turns an apostrophe into a closing quote. */
    static const char *const PRIMES[] = {"'", "′", "’", "″", "”"};
    size_t length = dash_length(start), index = 0;
    int raised;
    token->kind = TOKEN_OPERATOR;
    token->op = OP_SUBTRACT;
    if (length) return length;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        token->op = SIGNS[i].op;
        if (*start == *SIGNS[i].spelling && starts_with(start, SIGNS[i].spelling))
            return strlen(SIGNS[i].spelling);
    }
    token->kind = TOKEN_OTHER;
    if ((length = match_any(start, PRIMES, COUNT_OF(PRIMES), &index))) {
        token->kind = TOKEN_PRIME;
        token->number = index < 3 ? 1 : 2;
    } else if ((length = raised_length(start, &raised))) {
        token->kind = TOKEN_RAISED;
        token->number = raised;
    } else {
        do length++;
        while (((unsigned char)start[length] & 0xC0) == 0x80);
    }
    return length;
}

unsigned name_split(const char *text, char stem[NAME_LIMIT + 1]) {
    size_t length = name_length(text);
    format_text(stem, NAME_LIMIT + 1, "%.*s", (int)length, text);
    unsigned order = name_strip_rate(stem);
    for (Token token; text[length]; order += (unsigned)token.number) {
        length += read_sign(text + length, &token);
        if (token.kind != TOKEN_PRIME) return format_text(stem, NAME_LIMIT + 1, "%s", text), 0;
    }
    return order;
}

bool token_read(Text text, size_t offset, Token *out, Diag *diag) {
    offset += space_length(text.text + offset);
    *out = (Token){.kind = TOKEN_END, .start = offset, .end = offset};
    const char *start = text.text + offset;
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1])))
        return read_number(text, out, diag);
    /* YAML's .nan and .inf are read as names, to be refused as such. */
    if (letter_length(start + (start[0] == '.'))) return read_name(text, out, diag);
    if (start[0]) keep_word(text, read_sign(start, out), out);
    return true;
}
