/* TeX's tokens, with macros expanded. After the first fault, which is reported, the stream is
 * `failed` and at its end. */
#pragma once

#include "text/maths/maths.h"

#include <string.h>

/* A command with its backslash, or one character. Any white space is " ". */
typedef struct TexToken {
    const char *text; /* not terminated; "" at the end */
    uint32_t length;
    uint32_t offset; /* in the user's text: of the token, or of the macro that produced it */
    bool final;      /* means the built-in command, even if a macro has its name */
} TexToken;

typedef struct TexTokens {
    TexToken *items;
    size_t count;
} TexTokens;

typedef struct TokenStream {
    Arena *arena;
    Text text;
    const TextSetup *setup;
    Diag *diag;
    TexToken *pending; /* the next is the last */
    size_t count, capacity;
    struct TexDefinition *definitions; /* made within this formula */
    size_t produced;                   /* tokens, by macros */
    uint32_t end;
    bool failed;
} TokenStream;

/* Set the first four members, then open it on the text from `from` to `to`. */
void stream_open(TokenStream *stream, size_t from, size_t to);
void stream_close(TokenStream *stream);

/* Reports an error at the token, unless one has been. */
void stream_fault(TokenStream *stream, TexToken at, const char *fix, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Zeroed, or NULL once the stream has failed for want of memory. */
void *stream_alloc(TokenStream *stream, size_t count, size_t size);
/* Moves a buffer's text to the arena; "" on failure. */
const char *stream_keep(TokenStream *stream, Buffer *buffer);

static inline bool token_is(TexToken token, const char *text) {
    return token.text[0] == text[0] && !strncmp(token.text, text, token.length) &&
           !text[token.length];
}
static inline bool token_is_command(TexToken token) {
    return token.length > 1 && *token.text == '\\';
}
/* For "%.*s". */
#define TOKEN_TEXT(token) (int)(token).length, (token).text

/* The next token that is not a macro. */
TexToken stream_peek(TokenStream *stream);
TexToken stream_next(TokenStream *stream);
/* As stream_peek, after passing any spaces. */
TexToken stream_peek_solid(TokenStream *stream);
/* Takes the next solid token if it is this one. */
bool stream_accept(TokenStream *stream, const char *text);

/* These read without expanding: one token or what stands in braces, which `owner` needs; and what
 * stands in square brackets, if they come next. */
TexTokens stream_argument(TokenStream *stream, TexToken owner);
bool stream_option(TokenStream *stream, TexTokens *out);
/* The tokens as text that reads back the same; "" on failure. */
const char *tokens_text(TokenStream *stream, TexTokens tokens);

/* Puts the tokens of `text` next, with #1 to #9 replaced by `arguments` unless that is NULL. The
 * text must last as long as the arena. */
void stream_insert(TokenStream *stream, TexToken at, const char *text, const TexTokens *arguments);

/* Reads what follows \def, \newcommand, \let or \DeclareMathOperator. */
void stream_define(TokenStream *stream, TexToken command);
/* The text of a macro without arguments, or NULL. */
const char *stream_macro_text(TokenStream *stream, const char *name);

/* In macros.c. A name may end in a star. */
const char *builtin_macro(const char *name, size_t length);
void visit_builtin_macros(CommandVisitor *visit, void *context);
