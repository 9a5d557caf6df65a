#include "text/template.h"

#include "base/format.h"
#include "text/markup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PRECISION_LIMIT = 17, NUMBER_SIZE = 64 };

#define LARGEST_FIXED 1e15 /* beyond this a fixed format would print noise */

bool number_format_parse(Text text, NumberFormat *out, Diag *diag) {
    const char *at = text.text;
    *out = (NumberFormat){.precision = -1, .plus = *at == '+'};
    at += out->plus;
    const size_t digits = *at == '.' ? strspn(at + 1, "0123456789") : 0;
    if (digits) {
        const long precision = strtol(at + 1, NULL, 10);
        if (precision > PRECISION_LIMIT) {
            diag_error(diag, text.where, "a number has at most %d digits", PRECISION_LIMIT);
            return diag_hint(diag, "ask for fewer, as in .3f");
        }
        out->precision = (int)precision;
        at += 1 + digits;
    }
    if (*at && strchr("fegd%", *at)) out->style = *at++;
    if (!*at && at != text.text && !(out->style == 'd' && digits)) return true;
    diag_error(diag, text.where, "unknown number format \"%s\"", text.text);
    return diag_hint(diag, "write, say, .2f, +.1e, .3g, d or .0%%");
}

/* Keeps a closing dollar closed when a digit follows. */
static void guard_maths(Buffer *out) {
    if (out->length && out->data[out->length - 1] == '$') buffer_add(out, WORD_JOINER);
}

static void write_power(Buffer *out, long exponent) {
    char digits[NUMBER_SIZE];
    format_text(digits, sizeof digits, "%ld", labs(exponent));
    buffer_add(out, exponent < 0 ? "×10⁻" : "×10");
    for (const char *digit = digits; *digit; digit++) buffer_add(out, raised_form(digit, 1));
}

/* Keeps trailing zeros, so that a changing number keeps its width. glibc's %#g drops them when
 * rounding reaches the next power of ten. */
static void write_significant(char digits[NUMBER_SIZE], double size, int count) {
    format_text(digits, NUMBER_SIZE, "%.*e", count - 1, size);
    const int power = (int)strtol(strchr(digits, 'e') + 1, NULL, 10);
    if (power >= -4 && power < count)
        format_text(digits, NUMBER_SIZE, "%.*f", count - 1 - power, size);
}

static void write_digits(char digits[NUMBER_SIZE], double size, NumberFormat format) {
    const bool general = !format.style || format.style == 'g';
    const int usual = general ? 3 : format.style == 'f' || format.style == 'e' ? 2 : 0;
    const int precision = format.precision < 0 ? usual : format.precision;
    if (general)
        write_significant(digits, size, precision ? precision : 1);
    else if (format.style == 'e' || size >= LARGEST_FIXED)
        format_text(digits, NUMBER_SIZE, "%.*e", precision, size);
    else
        format_text(digits, NUMBER_SIZE, "%.*f", precision, size);
}

void number_write(Buffer *out, double value, NumberFormat format) {
    guard_maths(out);
    if (format.style == '%') value *= 100;
    if (!isfinite(value)) {
        buffer_add(out, isnan(value) ? "–" : value > 0 ? "∞" : MINUS "∞");
        return;
    }
    char digits[NUMBER_SIZE];
    write_digits(digits, fabs(value), format);
    const size_t length = strcspn(digits, "e");
    const bool zero = strspn(digits, "0.") == length;
    if (value < 0 && !zero)
        buffer_add(out, MINUS);
    else if (format.plus)
        buffer_add(out, "+");
    buffer_append(out, digits, length);
    if (digits[length] && !zero) write_power(out, strtol(digits + length + 1, NULL, 10));
    if (format.style == '%') buffer_add(out, "%");
}

/* In maths the number is a group. The \relax keeps a formula with spaces inside its dollars from
 * looking like prices. */
void template_write_value(Buffer *out, const TemplatePart *part, double value) {
    if (part->in_maths) buffer_add(out, "{\\relax ");
    number_write(out, value, part->format);
    if (part->in_maths) buffer_add(out, "}");
}

void template_blank_values(const char *text, Buffer *out) {
    size_t copied = 0;
    for (size_t at = 0; text[at];) {
        const MarkupSpan span = span_at(text, at);
        for (at = span.from;
             span.kind != SPAN_WORDS && (at = next_live_value(text, at, span.to)) < span.to;) {
            buffer_append(out, text + copied, ++at - copied);
            buffer_add(out, "\\/"); /* which sets nothing, and is maths wherever it stands */
            at += character_length(text + at);
            for (at += character_length(text + at); text[at] != '}';
                 at += character_length(text + at))
                buffer_add(out, "0");
            copied = at;
        }
        at = span.next;
    }
    buffer_add(out, text + copied);
}

typedef struct TemplateReader {
    Arena *arena;
    Text text;
    Buffer literal;
    TemplatePart *parts;
    size_t count;
    Diag *diag;
    bool in_maths;
} TemplateReader;

static Text slice(TemplateReader *reader, size_t from, size_t to) {
    return (Text){arena_string(reader->arena, reader->text.text + from, to - from),
                  text_location(reader->text, from)};
}

static bool end_part(TemplateReader *reader, Text formula, NumberFormat format) {
    if (formula.text && !reader->in_maths) guard_maths(&reader->literal);
    const char *literal =
        arena_string(reader->arena, buffer_text(&reader->literal), reader->literal.length);
    if (!literal || reader->literal.failed) return diag_no_memory(reader->diag);
    reader->parts[reader->count++] = (TemplatePart){literal, formula, format, reader->in_maths};
    buffer_clear(&reader->literal);
    return true;
}

/* Reads the value that opens at `*at`, and moves past it. */
static bool read_value(TemplateReader *reader, size_t *at) {
    const char *text = reader->text.text;
    const size_t from = *at + 1, to = from + strcspn(text + from, "{}$");
    const size_t colon = from + strcspn(text + from, ":{}$");
    if (text[to] != '}' || from + strspn(text + from, " ") == colon) {
        diag_error(reader->diag, text_location(reader->text, *at),
                   text[to] != '}' ? "this { is never closed" : "these braces hold no value");
        return diag_hint(reader->diag, "write a live value as {energy:.2f}, and a brace as {{");
    }
    NumberFormat format = {.precision = -1};
    const Text formula = slice(reader, from, colon);
    const Text spec = slice(reader, min_size(colon + 1, to), to);
    if (!formula.text || !spec.text) return diag_no_memory(reader->diag);
    if (colon < to && !number_format_parse(spec, &format, reader->diag)) return false;
    *at = to + 1;
    return end_part(reader, formula, format);
}

static bool read_words(TemplateReader *reader, MarkupSpan span) {
    const char *text = reader->text.text;
    for (size_t at = span.from; at < span.to;) {
        const char c = text[at];
        const bool doubled = (c == '{' || c == '}') && text[at + 1] == c;
        if (c == '{' && !doubled) {
            if (!read_value(reader, &at)) return false;
            continue;
        }
        if (c == '$') buffer_add(&reader->literal, "\\");
        buffer_append(&reader->literal, &c, 1);
        at += doubled ? 2 : 1;
    }
    return true;
}

/* From `at`, which is before the span's dollars. */
static bool read_maths(TemplateReader *reader, size_t at, MarkupSpan span) {
    const char *text = reader->text.text;
    reader->in_maths = true;
    for (size_t value = span.from; (value = next_live_value(text, value, span.to)) < span.to;
         at = value) {
        buffer_append(&reader->literal, text + at, value - at);
        if (!read_value(reader, &value)) return false;
    }
    buffer_append(&reader->literal, text + at, span.next - at);
    reader->in_maths = false;
    return true;
}

bool template_parse(Arena *arena, Text text, Template *out, Diag *diag) {
    *out = (Template){0};
    if (!text.text) return true;
    size_t braces = 0;
    for (const char *at = text.text; *at; at++) braces += *at == '{';
    TemplateReader reader = {arena, text, {0},  ARENA_NEW(arena, TemplatePart, braces + 1),
                             0,     diag, false};
    if (!reader.parts) return diag_no_memory(diag);
    bool ok = true;
    for (size_t at = 0; ok && text.text[at];) {
        const MarkupSpan span = span_at(text.text, at);
        ok = span.kind == SPAN_WORDS ? read_words(&reader, span) : read_maths(&reader, at, span);
        at = span.next;
    }
    if (ok && (reader.literal.length || reader.literal.failed || !reader.count))
        ok = end_part(&reader, (Text){0}, (NumberFormat){.precision = -1});
    buffer_free(&reader.literal);
    if (ok) *out = (Template){reader.parts, reader.count};
    return ok;
}
