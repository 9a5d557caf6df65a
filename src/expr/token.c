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
    {"**", OP_POWER},        {"<=", OP_LESS_EQUAL}, {">=", OP_GREATER_EQUAL},
    {"==", OP_EQUAL},        {"!=", OP_UNEQUAL},    {"&&", OP_AND},
    {"||", OP_OR},           {"+", OP_ADD},         {"-", OP_SUBTRACT},
    {"−", OP_SUBTRACT},      {"*", OP_MULTIPLY},    {"×", OP_MULTIPLY},
    {"·", OP_MULTIPLY},      {"/", OP_DIVIDE},      {"^", OP_POWER},
    {"<", OP_LESS},          {">", OP_GREATER},     {"≤", OP_LESS_EQUAL},
    {"≥", OP_GREATER_EQUAL}, {"≠", OP_UNEQUAL},     {"!", OP_NOT},
};
static const Sign WORDS[] = {{"and", OP_AND}, {"or", OP_OR}, {"not", OP_NOT}};

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

size_t space_length(const char *text) {
    /* Typeset numbers carry a no-break, thin or narrow space before their unit. */
    static const char *const WIDE[] = {"\u00A0", "\u2009", "\u202F"};
    size_t length = 0, before;
    do {
        before = length;
        length += strspn(text + length, " \t\r\n");
        for (size_t i = 0; i < COUNT_OF(WIDE); i++)
            if (starts_with(text + length, WIDE[i])) length += strlen(WIDE[i]);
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
    size_t length = 1;
    while (is_letter(start[length]) || is_digit(start[length])) length++;
    token->kind = TOKEN_NAME;
    keep_word(text, length, token);
    if (length > NAME_LIMIT) {
        diag_error(diag, text_location(text, token->start),
                   "this name is longer than the limit of %d characters", NAME_LIMIT);
        return diag_hint(diag, "check for a missing operator");
    }
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (!same_word(token->word, WORDS[i].spelling)) continue;
        token->kind = TOKEN_OPERATOR;
        token->op = WORDS[i].op;
    }
    return true;
}

static void read_sign(Text text, Token *token) {
    const char *start = text.text + token->start;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (!starts_with(start, SIGNS[i].spelling)) continue;
        token->kind = TOKEN_OPERATOR;
        token->op = SIGNS[i].op;
        keep_word(text, strlen(SIGNS[i].spelling), token);
        return;
    }
    size_t length = 1;
    while (((unsigned char)start[length] & 0xC0) == 0x80) length++;
    token->kind = starts_with(start, "π") ? TOKEN_NAME : TOKEN_OTHER;
    keep_word(text, length, token);
}

bool token_read(Text text, size_t offset, Token *out, Diag *diag) {
    offset += space_length(text.text + offset);
    *out = (Token){.kind = TOKEN_END, .start = offset, .end = offset};
    const char *start = text.text + offset;
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1])))
        return read_number(text, out, diag);
    /* YAML's .nan and .inf are read as names, to be refused as such. */
    if (is_letter(start[0]) || (start[0] == '.' && is_letter(start[1])))
        return read_name(text, out, diag);
    if (start[0]) read_sign(text, out);
    return true;
}
