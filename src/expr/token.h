/* The words, numbers and signs of a formula. Private to expr. */
#pragma once

#include "expr/code.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_OPERATOR,
    TOKEN_OTHER /* any other single character */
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

/* The bytes of white space at the start of `text`. */
size_t space_length(const char *text);
