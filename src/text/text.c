#include "text/text.h"

#include "text/faces.h"
#include "text/glyph_buffer.h"

#include <string.h>

enum { BLOCK_BUDGET = 1 << 19, MASK_BUDGET = 1 << 22, MISSING_SHOWN = 4 };

#define FARTHEST_GLYPH 1e7 /* output pixels; nothing beyond can be seen */

struct Typesetter {
    GlyphBuffer glyph_buffer;
    Cache blocks, masks;
    Buffer key;
    bool failed;
};

typedef struct SetText {
    TextBlock block;
    size_t count;
    PlacedGlyph marks[];
} SetText;

static const SetText nothing;

Typesetter *typesetter_create(Text family, Diag *diag) {
    Typesetter *typesetter = NEW(Typesetter, 1);
    if (!typesetter) {
        diag_no_memory(diag);
        return NULL;
    }
    typesetter->glyph_buffer.fonts = fonts_create(family, diag);
    if (typesetter->glyph_buffer.fonts) return typesetter;
    typesetter_destroy(typesetter);
    return NULL;
}

void typesetter_destroy(Typesetter *typesetter) {
    if (!typesetter) return;
    cache_free(&typesetter->blocks);
    cache_free(&typesetter->masks);
    buffer_free(&typesetter->key);
    mem_free(typesetter->glyph_buffer.marks);
    fonts_destroy(typesetter->glyph_buffer.fonts);
    mem_free(typesetter);
}

bool typesetter_next_frame(Typesetter *typesetter) {
    cache_next_frame(&typesetter->blocks, BLOCK_BUDGET);
    cache_next_frame(&typesetter->masks, MASK_BUDGET);
    fonts_next_frame(typesetter->glyph_buffer.fonts);
    const bool sound = !typesetter->failed;
    typesetter->failed = false;
    return sound;
}

static SetText *add_block(Typesetter *typesetter, const char *text, TextStyle style) {
    GlyphBuffer *glyph_buffer = &typesetter->glyph_buffer;
    size_t first;
    glyph_buffer->failed = false;
    const TextBlock block = glyph_buffer_set(glyph_buffer, text, style, &first);
    if (glyph_buffer->failed) return NULL;
    const size_t count = glyph_buffer->count - first;
    SetText *set = cache_add(&typesetter->blocks, typesetter->key.data, typesetter->key.length,
                             sizeof *set + count * sizeof(PlacedGlyph));
    if (!set) return NULL;
    *set = (SetText){block, count};
    if (count) memcpy(set->marks, glyph_buffer->marks + first, count * sizeof(PlacedGlyph));
    return set;
}

static const SetText *find_block(Typesetter *typesetter, const char *text, TextStyle style) {
    const double settings[] = {style.size,      style.strong,     style.align,
                               style.max_width, style.max_height, (double)style.max_lines};
    Buffer *key = &typesetter->key;
    buffer_clear(key);
    buffer_append(key, settings, sizeof settings);
    buffer_add(key, text);
    const SetText *set = NULL;
    if (!key->failed) set = cache_find(&typesetter->blocks, key->data, key->length);
    if (!key->failed && !set) set = add_block(typesetter, text, style);
    typesetter->failed |= !set;
    return set ? set : &nothing;
}

const TextBlock *text_set(Typesetter *typesetter, const char *text, TextStyle style) {
    return &find_block(typesetter, text, style)->block;
}

static bool check_maths(Text text, Diag *diag) {
    Arena arena = {0};
    bool sound = true;
    for (size_t at = 0; text.text[at];) {
        const MarkupSpan span = span_at(text.text, at);
        if (span.kind != SPAN_WORDS && !maths_parse(&arena, text, span, diag)) sound = false;
        at = span.next;
    }
    arena_free(&arena);
    return sound;
}

static void warn_of_missing(const SetText *set, Text text, Diag *diag) {
    size_t shown = 0;
    for (size_t i = 0; i < set->count && shown < MISSING_SHOWN; i++) {
        if (!set->marks[i].missing) continue;
        char character[8] = {0};
        g_unichar_to_utf8(set->marks[i].missing, character);
        const char *found = strstr(text.text, character);
        diag_warning(diag, text_location(text, found ? (size_t)(found - text.text) : 0),
                     "no installed font has \"%s\" (U+%04X)", character, set->marks[i].missing);
        diag_hint(diag, "install a font that covers it, such as one of the Noto family");
        shown++;
    }
}

uint64_t typesetter_fingerprint(Typesetter *typesetter) {
    find_block(typesetter, "a0$x$", (TextStyle){.size = 1});
    find_block(typesetter, "a0", (TextStyle){.size = 1, .strong = true});
    return fonts_fingerprint(typesetter->glyph_buffer.fonts);
}

bool text_check_markup(Typesetter *typesetter, Text text, Diag *diag) {
    (void)typesetter;
    if (!text.text) return true;
    if (strlen(text.text) > TEXT_LIMIT) {
        diag_error(diag, text.where, "the text is longer than the limit of %d bytes", TEXT_LIMIT);
        return diag_hint(diag, "shorten it, or spread it over several captions");
    }
    return check_maths(text, diag);
}

bool text_check(Typesetter *typesetter, Text text, Diag *diag) {
    if (!text.text) return true;
    if (!text_check_markup(typesetter, text, diag)) return false;
    const SetText *set = find_block(typesetter, text.text, (TextStyle){.size = 1});
    if (set == &nothing) return diag_no_memory(diag);
    warn_of_missing(set, text, diag);
    return true;
}

static void draw_mark(Typesetter *typesetter, DrawList *list, const PlacedGlyph *mark, Vec2 at,
                      Colour colour) {
    const Vec2 place = vec_scale(vec_add(at, mark->at), list->scale);
    Glyph glyph = {.face = mark->face,
                   .index = mark->index,
                   .x = (float)place.x,
                   .y = (float)place.y,
                   .size = (float)(mark->size * list->scale)};
    if (!mark->face || !(fabs(place.x) + fabs(place.y) < FARTHEST_GLYPH)) return;
    if (!(glyph.size > 0.01f)) return;
    if (typesetter->masks.fresh > (size_t)GLYPH_MEGABYTES << 20)
        list->failed = list->crowded = true;
    else if (list->vector || glyph_find_mask(&typesetter->masks, &glyph))
        draw_glyph(list, &glyph, colour);
    else
        typesetter->failed = true;
}

/* Returns how many marks the stroke has. */
static size_t draw_stroke(DrawList *list, const PlacedGlyph *marks, size_t left, Vec2 at,
                          Colour colour) {
    Vec2 points[STROKE_POINT_LIMIT];
    size_t count = 0;
    do {
        points[count] = vec_add(at, marks[count].at);
        count++;
    } while (count < min_size(left, STROKE_POINT_LIMIT) && marks[count].kind == MARK_STROKE_MORE);
    draw_polyline(list, points, count, (Stroke){.width = marks->size, .colour = colour});
    return count;
}

void text_draw(Typesetter *typesetter, DrawList *list, const TextBlock *block, Vec2 at,
               Colour colour) {
    const SetText *set = (const SetText *)block;
    if (!(colour.a > 0)) return;
    for (size_t i = 0; i < set->count;) {
        if (set->marks[i].kind == MARK_GLYPH)
            draw_mark(typesetter, list, &set->marks[i++], at, colour);
        else
            i += draw_stroke(list, &set->marks[i], set->count - i, at, colour);
    }
}
