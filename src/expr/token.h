/* The words, numbers and signs of a formula. Private to expr. */
#pragma once

#include "expr/op.h"
#include "expr/symbols.h"

#include <string.h>

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_OPERATOR,
    TOKEN_RAISED, /* a whole number in superscript, as in x² */
    TOKEN_PRIME,  /* `number` is 1, or 2 for a double prime */
    TOKEN_OTHER   /* any other single character */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    size_t start, end; /* bytes of the text */
    Op op;
    double number;
    char word[NAME_LIMIT + 1]; /* as written, cut short if need be */
} Token;

/* The first token at or after `offset`. Fails on a malformed number or an overlong name. */
bool token_read(Text text, size_t offset, Token *out, Diag *diag);

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* Each gives the bytes of such a thing at the start of `text`, or 0. */
size_t space_length(const char *text);
size_t letter_length(const char *text); /* one letter: Latin, Greek or an underscore */
size_t word_length(const char *text);   /* a letter, then letters and digits */
size_t name_length(const char *text);   /* a word, then any parts that follow dots: cord.3.x */
size_t dash_length(const char *text);   /* a hyphen, a minus or any dash */
size_t raised_length(const char *text, int *value); /* superscript digits, with any minus */

/* Takes _dot or _ddot off the end of a name, and returns the order of that rate, or 0. */
unsigned name_strip_rate(char *name);
bool name_is_pi(const char *name);
bool name_is_not_finite(const char *name);
