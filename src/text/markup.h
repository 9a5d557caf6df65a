/* Where a text's maths opens and closes, and the characters that mean something to this layer. */
#pragma once

#include "base/buffer.h"

#define MINUS "\u2212"
/* Takes no room. It keeps a closing dollar from the digit that follows. */
#define WORD_JOINER "\u2060"

typedef enum SpanKind { SPAN_WORDS, SPAN_MATHS, SPAN_DISPLAY } SpanKind;

/* Offsets into the text. Words are literal, and a dollar or a backslash among them starts a span.
 */
typedef struct MarkupSpan {
    SpanKind kind;
    size_t from, to; /* the content, without dollars */
    size_t next;     /* where the following span starts */
} MarkupSpan;

/* The span that starts at `at`, which is before the end. */
MarkupSpan span_at(const char *text, size_t at);

/* Within maths, where the next live value opens: braces that end in a precision, as in {x:.2f}.
 * `end` if there is none. */
size_t next_live_value(const char *text, size_t at, size_t end);

/* The bytes in the UTF-8 character that starts here, never running past the end. */
size_t character_length(const char *text);

/* A mark that goes on the Latin or Greek letter before it. */
static inline bool is_combining_accent(uint32_t code) {
    return (code >= 0x300 && code <= 0x36F) || (code >= 0x20D0 && code <= 0x20EF);
}

/* A character as a superscript or a subscript; NULL if Unicode has none. */
const char *raised_form(const char *character, size_t length);
const char *lowered_form(const char *character, size_t length);
/* What a superscript or subscript character stands for, and which it is; NULL if it is neither. */
const char *plain_form(const char *character, size_t length, bool *raised);
/* The plain digit for a superscript one at the start of the text, or else 0. */
char raised_digit(const char *text);
