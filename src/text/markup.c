#include "text/markup.h"

#include "text/text.h"

#include <string.h>

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

/* The next dollar that is not escaped, or else the end. */
static size_t next_dollar(const char *text, size_t at) {
    for (; text[at] && text[at] != '$'; at++)
        if (text[at] == '\\' && text[at + 1] == '$') at++;
    return at;
}

/* Only the very next dollar can close, so in "$5, or $x$" the first is a price. */
static bool maths_at(const char *text, size_t at, MarkupSpan *span) {
    const size_t fence = text[at + 1] == '$' ? 2 : 1, from = at + fence;
    if (!text[from] || text[from] == '$' || is_blank(text[from])) return false;
    const size_t to = next_dollar(text, from);
    if (!text[to] || is_blank(text[to - 1]) || (fence == 2 && text[to + 1] != '$')) return false;
    if (text[to + fence] >= '0' && text[to + fence] <= '9') return false;
    *span = (MarkupSpan){fence == 2 ? SPAN_DISPLAY : SPAN_MATHS, from, to, to + fence};
    return true;
}

MarkupSpan span_at(const char *text, size_t at) {
    MarkupSpan span = {SPAN_WORDS, at, at + 1, at + 1};
    if (text[at] == '$') {
        maths_at(text, at, &span);
        return span;
    }
    if (text[at] == '\\' && text[at + 1] == '$')
        return (MarkupSpan){SPAN_WORDS, at + 1, at + 2, at + 2};
    size_t to = at + strcspn(text + at, "$");
    if (text[to] && text[to - 1] == '\\') to--;
    return (MarkupSpan){SPAN_WORDS, at, to, to};
}

size_t character_length(const char *text) {
    size_t length = 1;
    while ((unsigned char)text[0] >= 0xC0 && length < 4 && (text[length] & 0xC0) == 0x80) length++;
    return length;
}

void text_escape(const char *plain, Buffer *out) {
    for (; *plain; plain++) {
        if (*plain == '$') buffer_add(out, "\\");
        buffer_append(out, plain, 1);
        if (*plain == '\\' && !plain[1]) buffer_add(out, WORD_JOINER); /* maths may follow */
    }
}

typedef struct Forms {
    const char *plain, *raised, *lowered;
} Forms;

static const Forms forms[] = {
    {"0", "⁰", "₀"},  {"1", "¹", "₁"},   {"2", "²", "₂"},  {"3", "³", "₃"}, {"4", "⁴", "₄"},
    {"5", "⁵", "₅"},  {"6", "⁶", "₆"},   {"7", "⁷", "₇"},  {"8", "⁸", "₈"}, {"9", "⁹", "₉"},
    {"+", "⁺", "₊"},  {MINUS, "⁻", "₋"}, {"=", "⁼", "₌"},  {"(", "⁽", "₍"}, {")", "⁾", "₎"},
    {"a", "ᵃ", "ₐ"},  {"e", "ᵉ", "ₑ"},   {"i", "ⁱ", "ᵢ"},  {"j", "ʲ", "ⱼ"}, {"k", "ᵏ", "ₖ"},
    {"m", "ᵐ", "ₘ"},  {"n", "ⁿ", "ₙ"},   {"t", "ᵗ", "ₜ"},  {"x", "ˣ", "ₓ"}, {"T", "ᵀ", NULL},
    {"∘", "°", NULL}, {"′", "′", NULL},  {"∗", "*", NULL},
};

static Forms forms_of(const char *character, size_t length) {
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (strlen(forms[i].plain) == length && !memcmp(forms[i].plain, character, length))
            return forms[i];
    return (Forms){0};
}

const char *raised_form(const char *character, size_t length) {
    return forms_of(character, length).raised;
}

const char *lowered_form(const char *character, size_t length) {
    return forms_of(character, length).lowered;
}

char raised_digit(const char *text) {
    for (size_t i = 0; i < 10; i++)
        if (!strncmp(text, forms[i].raised, strlen(forms[i].raised))) return forms[i].plain[0];
    return '\0';
}
