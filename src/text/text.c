#include "text/text.h"

#include "text/check.h"
#include "text/faces.h"
#include "text/font_map.h"
#include "text/maths/font.h"

#include <string.h>

enum { BLOCK_BUDGET = 1 << 19, MASK_BUDGET = 1 << 22, MISSING_SHOWN = 4 };

#define FARTHEST_GLYPH 1e7 /* output pixels; nothing beyond can be seen */

struct Typesetter {
    GlyphBuffer glyph_buffer;
    TextSetup setup;
    TextMacro *macros;
    Cache blocks, masks;
    Buffer key;
    bool failed;
};

typedef struct SetText {
    TextBlock block;
    bool overfull, wants_maths_font; /* as in GlyphBuffer */
    size_t count;
    PlacedGlyph marks[];
} SetText;

static const SetText nothing;

static bool open_typesetter(Typesetter *typesetter, const TextSetup *setup, Diag *diag) {
    typesetter->setup = *setup;
    typesetter->setup.macros = typesetter->macros = NEW(TextMacro, setup->macro_count);
    if (!typesetter->macros) return diag_no_memory(diag);
    for (size_t i = 0; i < setup->macro_count; i++) typesetter->macros[i] = setup->macros[i];
    GlyphBuffer *glyphs = &typesetter->glyph_buffer;
    glyphs->setup = &typesetter->setup;
    glyphs->fonts = fonts_create(setup, diag);
    if (!glyphs->fonts || !setup->maths_font.text) return glyphs->fonts != NULL;
    glyphs->maths = maths_font_open(glyphs->fonts, setup->maths_font, diag);
    return glyphs->maths || diag_no_memory(diag);
}

Typesetter *typesetter_create_with(const TextSetup *setup, Diag *diag) {
    Typesetter *typesetter = NEW(Typesetter, 1);
    if (typesetter ? open_typesetter(typesetter, setup, diag) : diag_no_memory(diag))
        return typesetter;
    typesetter_destroy(typesetter);
    return NULL;
}

Typesetter *typesetter_create(Text family, Diag *diag) {
    return typesetter_create_with(&(TextSetup){.font = family}, diag);
}

void typesetter_destroy(Typesetter *typesetter) {
    if (!typesetter) return;
    cache_free(&typesetter->blocks);
    cache_free(&typesetter->masks);
    buffer_free(&typesetter->key);
    mem_free(typesetter->glyph_buffer.marks);
    mem_free(typesetter->macros);
    maths_font_close(typesetter->glyph_buffer.maths);
    fonts_destroy(typesetter->glyph_buffer.fonts);
    mem_free(typesetter);
}

bool typesetter_next_frame(Typesetter *typesetter) {
    cache_next_frame(&typesetter->blocks, BLOCK_BUDGET);
    cache_next_frame(&typesetter->masks, MASK_BUDGET);
    fonts_next_frame(typesetter->glyph_buffer.fonts);
    const bool ok = !typesetter->failed;
    typesetter->failed = false;
    return ok;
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
    *set = (SetText){block, glyph_buffer->overfull, glyph_buffer->wants_maths_font, count};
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
    return typesetter_used_fingerprint(typesetter);
}

uint64_t typesetter_used_fingerprint(const Typesetter *typesetter) {
    return fonts_fingerprint(typesetter->glyph_buffer.fonts);
}

bool text_check_markup(Typesetter *typesetter, Text text, Diag *diag) {
    return !text.text || check_markup(&typesetter->setup, text, diag);
}

bool text_check(Typesetter *typesetter, Text text, Diag *diag) {
    if (!text.text) return true;
    if (!text_check_markup(typesetter, text, diag)) return false;
    const SetText *set = find_block(typesetter, text.text, (TextStyle){.size = 1});
    if (set == &nothing) return diag_no_memory(diag);
    if (set->overfull) {
        diag_error(diag, text.where, "the text has more glyphs than the limit of %d", MARK_LIMIT);
        return diag_hint(diag, "shorten it, or spread it over several lines of the board");
    }
    report_font_configuration(diag);
    warn_of_missing(set, text, diag);
    if (set->wants_maths_font) {
        diag_warning(diag, text.where,
                     "no maths font is installed, so brackets and arrows grow poorly");
        diag_hint(diag, "install Latin Modern Math, or DejaVu Math TeX Gyre");
    }
    return true;
}

/* An emoji keeps its own colours. */
static bool draw_picture(Typesetter *typesetter, DrawList *list, const Glyph *glyph,
                         double opacity) {
    DrawImage image;
    Box box;
    if (!glyph_find_picture(&typesetter->masks, glyph, list->vector, &image, &box)) return false;
    const double k = list->scale;
    draw_image(list, &image, (Box){box.x0 / k, box.y0 / k, box.x1 / k, box.y1 / k}, opacity);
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
    else if (mark->face->coloured)
        typesetter->failed |= !draw_picture(typesetter, list, &glyph, colour.a);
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
    for (const PlacedGlyph *mark = set->marks, *end = mark + set->count; mark < end; mark++) {
        const Colour own = mark->colour.a > 0 ? colour_fade(mark->colour, colour.a) : colour;
        const Vec2 corner = vec_add(at, mark->at);
        if (mark->kind == MARK_GLYPH)
            draw_mark(typesetter, list, mark, at, own);
        else if (mark->kind == MARK_RULE)
            draw_box(list,
                     (Box){corner.x, corner.y, corner.x + mark->size, corner.y + mark->height},
                     own);
        else
            mark += draw_stroke(list, mark, (size_t)(end - mark), at, own) - 1;
    }
}
