/* Where a text's maths opens and closes, and the characters that mean something to this layer. */
#pragma once

#include "base/buffer.h"

#define MINUS "\u2212"
/* Takes no room. It keeps a closing dollar from the digit that follows. */
#define WORD_JOINER "\u2060"

typedef enum SpanKind { SPAN_WORDS, SPAN_MATHS, SPAN_DISPLAY } SpanKind;

/* Offsets into the text. Words are literal, and a dollar among them is a span of its own. */
typedef struct MarkupSpan {
    SpanKind kind;
    size_t from, to; /* the content, without dollars */
    size_t next;     /* where the following span starts */
} MarkupSpan;

/* The span that starts at `at`, which is before the end. */
MarkupSpan span_at(const char *text, size_t at);

/* The bytes in the UTF-8 character that starts here, never running past the end. */
size_t character_length(const char *text);

/* A character as a superscript or a subscript; NULL if Unicode has none. */
const char *raised_form(const char *character, size_t length);
const char *lowered_form(const char *character, size_t length);
/* The plain digit for a superscript one at the start of the text, or else 0. */
char raised_digit(const char *text);
