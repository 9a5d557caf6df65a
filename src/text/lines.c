/* Breaks a text into balanced lines, and shrinks it until it fits. */
#include "text/glyph_buffer.h"

#include <string.h>

#define LINE_PITCH 1.25     /* ems between baselines, unless ink needs more */
#define LINE_CLEARANCE 0.16 /* ems between the ink of two lines */
#define MATHS_CLEARANCE 0.4 /* the same, beside a fraction or other tall maths */
#define TALLEST_LETTER 1.0
#define DEEPEST_LETTER 0.36
#define CAP_HEIGHT 0.73
#define MATHS_BREAK_GAIN 1.2 /* maths is broken only if that makes the text this much larger */

enum { LINE_LIMIT = 64, BISECTIONS = 20 };

typedef enum Break { BREAK_NEVER, BREAK_IN_MATHS, BREAK_BETWEEN_WORDS, BREAK_ALWAYS } Break;

/* A glyph, a space or a chunk of maths. */
typedef struct LineItem {
    Piece piece;
    double gap; /* space after it, which is dropped at the end of a line */
    Break before;
    uint8_t level;
} LineItem;

typedef struct LineItems {
    LineItem *items;
    size_t count, capacity;
} LineItems;

typedef struct TextLine {
    size_t end;
    double width, height, depth;
} TextLine;

/* One way to break the text. */
typedef struct Breaking {
    double measure; /* no line is longer, unless one word is */
    Break weakest;  /* that may be taken */
    size_t lines;
    double width, ascent, descent, last_baseline;
    double size;
} Breaking;

static void add_item(GlyphBuffer *glyph_buffer, LineItems *list, LineItem item) {
    if (RESERVE(list->items, list->capacity, list->count + 1))
        list->items[list->count++] = item;
    else
        glyph_buffer->failed = true;
}

/* The words of a text with a placeholder for each span of maths, and that maths set. */
typedef struct TextParts {
    Buffer words;
    Chunk **maths;
    size_t count, used;
} TextParts;

static void add_words(Buffer *words, const char *text, size_t length) {
    const size_t from = words->length;
    buffer_append(words, text, length);
    if (words->failed || !length) return;
    for (char *at = words->data + from; (at = strstr(at, PLACEHOLDER)); at++)
        at[2]++; /* the user's own becomes U+FFFD */
}

static void read_spans(GlyphBuffer *glyph_buffer, const char *text, TextParts *parts) {
    Diag diag = {0};
    parts->maths = ARENA_NEW(&glyph_buffer->arena, Chunk *, strlen(text) / 3);
    for (size_t at = 0; parts->maths && text[at];) {
        const MarkupSpan span = span_at(text, at);
        const Term *maths = NULL;
        if (span.kind == SPAN_WORDS) {
            add_words(&parts->words, text + span.from, span.to - span.from);
        } else if ((maths = maths_parse(&glyph_buffer->arena, (Text){.text = text}, span,
                                        glyph_buffer->setup, &diag))) {
            parts->maths[parts->count++] =
                glyph_buffer_maths(glyph_buffer, maths, span.kind == SPAN_DISPLAY);
            buffer_add(&parts->words, PLACEHOLDER);
        } else {
            add_words(&parts->words, text + at, span.next - at);
        }
        at = span.next;
    }
    glyph_buffer->failed |= !parts->maths || parts->words.failed || diag.out_of_memory;
    diag_free(&diag);
}

static void add_paragraph(GlyphBuffer *glyph_buffer, const char *words, TextParts *parts,
                          LineItems *list) {
    GlyphRun run;
    if (!fonts_shape(glyph_buffer->fonts, words, glyph_buffer->strong ? FONT_STRONG : 0,
                     &glyph_buffer->arena, &run))
        glyph_buffer->failed = true;
    add_item(glyph_buffer, list, (LineItem){piece_begin(glyph_buffer), 0, BREAK_ALWAYS, 0});
    for (size_t i = 0; i < run.count; i++) {
        const Shaped *glyph = &run.glyphs[i];
        Break before = glyph->opens ? BREAK_BETWEEN_WORDS : BREAK_NEVER;
        if (glyph->space) {
            add_item(glyph_buffer, list,
                     (LineItem){piece_begin(glyph_buffer), glyph->advance, before, glyph->level});
        } else if (!glyph->placeholder) {
            add_item(
                glyph_buffer, list,
                (LineItem){glyph_buffer_glyph(glyph_buffer, glyph, 1), 0, before, glyph->level});
        } else if (parts->used < parts->count) {
            const uint8_t rightward = glyph->level + glyph->level % 2;
            for (Chunk *chunk = parts->maths[parts->used++]; chunk; chunk = chunk->next) {
                add_item(glyph_buffer, list,
                         (LineItem){chunk->piece, chunk->gap, before, rightward});
                before = BREAK_IN_MATHS;
            }
        }
    }
}

/* Newlines at the end, which YAML's block text leaves, make no lines. */
static void make_items(GlyphBuffer *glyph_buffer, const char *text, LineItems *list) {
    TextParts parts = {0};
    read_spans(glyph_buffer, text, &parts);
    for (char *words = parts.words.data; !glyph_buffer->failed && words && *words;) {
        if (!words[strspn(words, "\r\n")]) break;
        char *end = strchr(words, '\n');
        if (end) *end++ = '\0';
        add_paragraph(glyph_buffer, words, &parts, list);
        words = end;
    }
    buffer_free(&parts.words);
}

/* As many words as fit, and at least one. */
static TextLine fill_line(const LineItems *list, size_t from, const Breaking *breaking) {
    TextLine line = {from, 0, 0, 0}, trial = {from, 0, CAP_HEIGHT, 0};
    double pen = 0;
    for (size_t i = from;; i++) {
        const Break before = i == list->count ? BREAK_ALWAYS : list->items[i].before;
        if (i > from && before >= breaking->weakest) {
            if (trial.width > breaking->measure && line.end > from) return line;
            line = trial;
            line.end = i;
            if (before == BREAK_ALWAYS) return line;
        }
        const LineItem *item = &list->items[i];
        pen += item->piece.width;
        if (item->piece.width > 0) trial.width = pen;
        pen += item->gap;
        if (-item->piece.ink.y0 > trial.height) trial.height = -item->piece.ink.y0;
        if (item->piece.ink.y1 > trial.depth) trial.depth = item->piece.ink.y1;
    }
}

static double line_pitch(double depth_above, TextLine line) {
    const bool tall = depth_above > DEEPEST_LETTER || line.height > TALLEST_LETTER;
    return fmax(LINE_PITCH, depth_above + (tall ? MATHS_CLEARANCE : LINE_CLEARANCE) + line.height);
}

static Breaking break_at(const LineItems *list, double measure, Break weakest, TextStyle style) {
    Breaking b = {.measure = measure, .weakest = weakest, .size = style.size};
    double depth = 0;
    for (size_t from = 0; from < list->count; b.lines++) {
        const TextLine line = fill_line(list, from, &b);
        if (b.lines)
            b.last_baseline += line_pitch(depth, line);
        else
            b.ascent = line.height;
        b.width = fmax(b.width, line.width);
        depth = line.depth;
        from = line.end;
    }
    b.descent = b.last_baseline + depth;
    if (style.max_width > 0) b.size = fmin(b.size, style.max_width / b.width);
    if (style.max_height > 0) b.size = fmin(b.size, style.max_height / (b.ascent + b.descent));
    return b;
}

/* The narrowest breaking into no more than so many lines, which is also the most even. */
static Breaking balance(const LineItems *list, Breaking best, size_t lines, TextStyle style) {
    double low = 0;
    for (int i = 0; i < BISECTIONS && best.width - low > 0.05; i++) {
        const double measure = (low + best.width) / 2;
        const Breaking trial = break_at(list, measure, best.weakest, style);
        if (trial.lines <= lines) best = trial;
        if (trial.lines > lines || trial.width > measure) low = measure;
    }
    return best;
}

/* The fewest lines that need no shrinking, or else those that need least. */
static Breaking fit(const LineItems *list, Break weakest, TextStyle style) {
    Breaking best = break_at(list, INFINITY, weakest, style), narrower = best;
    const size_t limit = style.max_width > 0 ? min_size(style.max_lines, LINE_LIMIT) : 0;
    for (size_t lines = best.lines + 1; lines <= limit && best.size < style.size; lines++) {
        narrower = balance(list, narrower, lines, style);
        if (narrower.size > best.size) best = narrower;
    }
    return best;
}

static void copy_piece(GlyphBuffer *glyph_buffer, Piece piece, Vec2 at, double size) {
    for (size_t i = piece.from; i < piece.to; i++) {
        PlacedGlyph mark = glyph_buffer->marks[i];
        mark.at = vec_scale(vec_add(mark.at, at), size);
        mark.size *= size;
        mark.height *= size;
        glyph_buffer->marks[glyph_buffer->count++] = mark;
    }
}

/* Adds the marks again in their final places. */
static void place_lines(GlyphBuffer *glyph_buffer, const LineItems *list, const Breaking *breaking,
                        TextAlign align) {
    size_t *order = ARENA_NEW(&glyph_buffer->arena, size_t, list->count);
    uint8_t *levels = ARENA_NEW(&glyph_buffer->arena, uint8_t, list->count);
    if (!order || !levels ||
        !RESERVE(glyph_buffer->marks, glyph_buffer->capacity, 2 * glyph_buffer->count)) {
        glyph_buffer->failed = true;
        return;
    }
    for (size_t i = 0; i < list->count; i++) order[i] = i, levels[i] = list->items[i].level;
    const double share = align == ALIGN_LEFT ? 0 : align == ALIGN_CENTRE ? 0.5 : 1;
    double y = 0, depth = 0;
    for (size_t from = 0; from < list->count;) {
        const TextLine line = fill_line(list, from, breaking);
        size_t end = line.end;
        while (end > from && list->items[end - 1].piece.width == 0 && list->items[end - 1].gap > 0)
            end--;
        if (from) y += line_pitch(depth, line);
        order_visually(order + from, end - from, levels);
        double x = -share * line.width;
        for (size_t i = from; i < end; i++) {
            const LineItem *item = &list->items[order[i]];
            copy_piece(glyph_buffer, item->piece, (Vec2){x, y}, breaking->size);
            x += item->piece.width + (order[i] + 1 < end ? item->gap : 0);
        }
        depth = line.depth;
        from = line.end;
    }
}

TextBlock glyph_buffer_set(GlyphBuffer *glyph_buffer, const char *text, TextStyle style,
                           size_t *first) {
    LineItems list = {0};
    glyph_buffer->count = 0;
    glyph_buffer->strong = style.strong;
    glyph_buffer->overfull = glyph_buffer->wants_maths_font = false;
    make_items(glyph_buffer, text, &list);
    Breaking b = fit(&list, BREAK_BETWEEN_WORDS, style);
    if (b.size * MATHS_BREAK_GAIN < style.size) {
        const Breaking broken = fit(&list, BREAK_IN_MATHS, style);
        if (broken.size > b.size * MATHS_BREAK_GAIN) b = broken;
    }
    *first = glyph_buffer->count;
    place_lines(glyph_buffer, &list, &b, style.align);
    mem_free(list.items);
    arena_free(&glyph_buffer->arena);
    const double k = b.size;
    return (TextBlock){k * b.width, k * b.ascent, k * b.descent, k, b.lines, k * b.last_baseline};
}
