#include "text/markup.h"

#include "text/text.h"

#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

/* The next dollar that is not escaped, or else the end. With `nested`, one within braces is passed
 * over, as in \text{for $x > 0$}. */
static size_t next_dollar(const char *text, size_t at, bool nested) {
    for (int depth = 0; text[at] && (text[at] != '$' || depth > 0); at++) {
        if (nested) depth += (text[at] == '{') - (text[at] == '}');
        if (text[at] == '\\' && text[at + 1] && strchr(nested ? "${}\\" : "$", text[at + 1])) at++;
    }
    return at;
}

/* Dollars with a space inside them may be prices: "$5 or $ 10", "5 $ or 10 $". They hold maths if
 * there is TeX between them, or else if no number is beside the first and no word between them. */
static bool looks_like_maths(const char *text, size_t from, size_t to) {
    size_t before = from - 1, letters = 0, longest = 0;
    while (before && is_blank(text[before - 1])) before--;
    const bool priced = is_digit(text[from]) || (before && is_digit(text[before - 1]));
    for (size_t at = from; at < to; at++) {
        if (strchr(priced ? "\\^_" : "\\^_=<>{", text[at])) return true;
        letters = (text[at] | 0x20) >= 'a' && (text[at] | 0x20) <= 'z' ? letters + 1 : 0;
        longest = max_size(longest, letters);
    }
    const size_t first = from + strspn(text + from, " \t\r\n"),
                 after = to + 1 + strspn(text + to + 1, " ");
    return first < to && !priced && longest < 3 &&
           !(is_digit(text[first]) && is_digit(text[after]));
}

/* Only the very next dollar can close, so in "$5, or $x$" the first is a price. */
static bool dollars_at(const char *text, size_t at, MarkupSpan *span) {
    const size_t fence = text[at + 1] == '$' ? 2 : 1, from = at + fence;
    if (!text[from] || text[from] == '$') return false;
    size_t to = next_dollar(text, from, true);
    if (!text[to]) to = next_dollar(text, from, false);
    if (!text[to] || (fence == 2 && text[to + 1] != '$')) return false;
    const bool spaced = is_blank(text[from]) || is_blank(text[to - 1]);
    if (fence == 1 && spaced && !looks_like_maths(text, from, to)) return false;
    if (is_digit(text[to + fence]) && (spaced || !memchr(text + from, '\\', to - from)))
        return false;
    *span = (MarkupSpan){fence == 2 ? SPAN_DISPLAY : SPAN_MATHS, from, to, to + fence};
    return true;
}

/* Past the \end{...} that matches the \begin at `at`, or else 0. */
static size_t environment_end(const char *text, size_t at) {
    int depth = 0;
    for (const char *c = text + at; (c = strchr(c, '\\')); c++) {
        depth += !strncmp(c, "\\begin{", 7) - !strncmp(c, "\\end{", 5);
        if (!depth) return (c = strchr(c, '}')) ? (size_t)(c + 1 - text) : 0;
    }
    return 0;
}

/* \(...\), \[...\], or an environment. */
static bool latex_at(const char *text, size_t at, MarkupSpan *span) {
    if (!strncmp(text + at, "\\begin{", 7)) {
        const size_t end = environment_end(text, at);
        if (end) *span = (MarkupSpan){SPAN_DISPLAY, at, end, end};
        return end;
    }
    const bool display = text[at + 1] == '[';
    const char *closer =
        display || text[at + 1] == '(' ? strstr(text + at, display ? "\\]" : "\\)") : NULL;
    if (!closer) return false;
    const size_t to = (size_t)(closer - text);
    *span = (MarkupSpan){display ? SPAN_DISPLAY : SPAN_MATHS, at + 2, to, to + 2};
    return true;
}

MarkupSpan span_at(const char *text, size_t at) {
    MarkupSpan span = {SPAN_WORDS, at, at + 1, at + 1};
    if (text[at] == '$') {
        dollars_at(text, at, &span);
        return span;
    }
    if (text[at] == '\\' && text[at + 1] == '$')
        return (MarkupSpan){SPAN_WORDS, at + 1, at + 2, at + 2};
    if (text[at] == '\\' && latex_at(text, at, &span)) return span;
    const size_t to = at + 1 + strcspn(text + at + 1, "$\\");
    return (MarkupSpan){SPAN_WORDS, at, to, to};
}

size_t next_live_value(const char *text, size_t at, size_t end) {
    for (; at < end; at++) {
        if (text[at] == '\\')
            at++;
        else if (text[at] == '{') {
            const char *colon = text + at + 1 + strcspn(text + at + 1, ":{}\\$");
            if (*colon != ':' || colon == text + at + 1) continue;
            const char *format = colon + 1 + (colon[1] == '+');
            if (*format != '.' || !is_digit(format[1])) continue;
            format += 1 + strspn(format + 1, "0123456789");
            format += *format && *format != '}';
            if (*format == '}' && format < text + end) return at;
        }
    }
    return end;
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
        if (*plain == '\\') buffer_add(out, WORD_JOINER); /* so that it opens no maths */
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

const char *plain_form(const char *character, size_t length, bool *raised) {
    for (size_t i = 0; length > 1 && forms[i].lowered; i++) {
        *raised = strlen(forms[i].raised) == length && !memcmp(forms[i].raised, character, length);
        if (*raised ||
            (strlen(forms[i].lowered) == length && !memcmp(forms[i].lowered, character, length)))
            return forms[i].plain;
    }
    return NULL;
}

char raised_digit(const char *text) {
    for (size_t i = 0; i < 10; i++)
        if (!strncmp(text, forms[i].raised, strlen(forms[i].raised))) return forms[i].plain[0];
    return '\0';
}
