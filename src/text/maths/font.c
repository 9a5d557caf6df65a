#include "text/maths/font.h"

#include "text/faces.h"

#define DEFAULT_FAMILIES                                                                           \
    "Latin Modern Math,STIX Two Math,DejaVu Math TeX Gyre,Libertinus Math,Cambria Math,math"

enum { VARIANT_LIMIT = 16, PART_LIMIT = 8, REPEAT_LIMIT = 200, PRIME = 0x2032 };

/* clang-format off */
#define C(name) [HB_OT_MATH_CONSTANT_##name]
static const double tex_constants[MATHS_CONSTANT_COUNT] = {
    C(SCRIPT_PERCENT_SCALE_DOWN) = 0.7, C(SCRIPT_SCRIPT_PERCENT_SCALE_DOWN) = 0.5,
    C(DISPLAY_OPERATOR_MIN_HEIGHT) = 1.3, C(AXIS_HEIGHT) = 0.29, C(ACCENT_BASE_HEIGHT) = 0.55,
    C(SUBSCRIPT_SHIFT_DOWN) = 0.2, C(SUBSCRIPT_TOP_MAX) = 0.4, C(SUBSCRIPT_BASELINE_DROP_MIN) = 0.05,
    C(SUPERSCRIPT_SHIFT_UP) = 0.4, C(SUPERSCRIPT_SHIFT_UP_CRAMPED) = 0.33,
    C(SUPERSCRIPT_BOTTOM_MIN) = 0.12, C(SUPERSCRIPT_BASELINE_DROP_MAX) = 0.25,
    C(SUB_SUPERSCRIPT_GAP_MIN) = 0.16, C(SUPERSCRIPT_BOTTOM_MAX_WITH_SUBSCRIPT) = 0.4,
    C(SPACE_AFTER_SCRIPT) = 0.05, C(UPPER_LIMIT_GAP_MIN) = 0.11, C(UPPER_LIMIT_BASELINE_RISE_MIN) = 0.2,
    C(LOWER_LIMIT_GAP_MIN) = 0.17, C(LOWER_LIMIT_BASELINE_DROP_MIN) = 0.6,
    C(STACK_TOP_SHIFT_UP) = 0.48, C(STACK_TOP_DISPLAY_STYLE_SHIFT_UP) = 0.7,
    C(STACK_BOTTOM_SHIFT_DOWN) = 0.35, C(STACK_BOTTOM_DISPLAY_STYLE_SHIFT_DOWN) = 0.69,
    C(STACK_GAP_MIN) = 0.15, C(STACK_DISPLAY_STYLE_GAP_MIN) = 0.3,
    C(FRACTION_NUMERATOR_SHIFT_UP) = 0.44, C(FRACTION_NUMERATOR_DISPLAY_STYLE_SHIFT_UP) = 0.7,
    C(FRACTION_DENOMINATOR_SHIFT_DOWN) = 0.35, C(FRACTION_DENOMINATOR_DISPLAY_STYLE_SHIFT_DOWN) = 0.69,
    C(FRACTION_NUMERATOR_GAP_MIN) = 0.07, C(FRACTION_NUM_DISPLAY_STYLE_GAP_MIN) = 0.15,
    C(FRACTION_RULE_THICKNESS) = 0.065, C(FRACTION_DENOMINATOR_GAP_MIN) = 0.07,
    C(FRACTION_DENOM_DISPLAY_STYLE_GAP_MIN) = 0.15, C(OVERBAR_VERTICAL_GAP) = 0.12,
    C(RADICAL_VERTICAL_GAP) = 0.08, C(RADICAL_DISPLAY_STYLE_VERTICAL_GAP) = 0.15,
    C(RADICAL_RULE_THICKNESS) = 0.065, C(RADICAL_KERN_BEFORE_DEGREE) = 0.28,
    C(RADICAL_KERN_AFTER_DEGREE) = -0.45, C(RADICAL_DEGREE_BOTTOM_RAISE_PERCENT) = 0.6};
/* clang-format on */

static bool is_percentage(int constant) {
    return constant == HB_OT_MATH_CONSTANT_SCRIPT_PERCENT_SCALE_DOWN ||
           constant == HB_OT_MATH_CONSTANT_SCRIPT_SCRIPT_PERCENT_SCALE_DOWN ||
           constant == HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT;
}

static const GlyphMetrics *metrics_of(MathsFont *maths, uint32_t index) {
    GlyphMetrics *slot = &maths->slots[index % GLYPH_SLOTS];
    if (slot->index == index + 1) return slot;
    hb_glyph_extents_t ink = {0};
    hb_font_get_glyph_extents(maths->font, index, &ink);
    const double unit = maths->unit, left = ink.x_bearing * unit, top = -ink.y_bearing * unit;
    *slot = (GlyphMetrics){index + 1,
                           hb_font_get_glyph_h_advance(maths->font, index) * unit,
                           hb_ot_math_get_glyph_italics_correction(maths->font, index) * unit,
                           hb_ot_math_get_glyph_top_accent_attachment(maths->font, index) * unit,
                           {left, top, left + ink.width * unit, top - ink.height * unit}};
    return slot;
}

/* 0 if the font lacks it. */
static uint32_t glyph_for(const MathsFont *maths, uint32_t code) {
    hb_codepoint_t index;
    return maths->font && hb_font_get_nominal_glyph(maths->font, code, &index) ? index : 0;
}

/* The geometric mean of the ratios of small and of capital letters. */
static bool match_size(MathsFont *maths, Fonts *fonts) {
    Arena arena = {0};
    GlyphRun run;
    const bool shaped = fonts_shape(fonts, "xH", 0, &arena, &run);
    if (shaped && run.count == 2) {
        const double ratio =
            run.glyphs[0].ink.y0 / metrics_of(maths, glyph_for(maths, 'x'))->ink.y0 *
            run.glyphs[1].ink.y0 / metrics_of(maths, glyph_for(maths, 'H'))->ink.y0;
        if (ratio > 0 && isfinite(ratio)) maths->scale = clamp(sqrt(ratio), 0.8, 1.25);
    }
    arena_free(&arena);
    return shaped;
}

static void read_tables(MathsFont *maths) {
    hb_face_t *file = face_file(maths->face);
    maths->font = hb_font_create(file);
    maths->unit = 1.0 / hb_face_get_upem(file);
    for (int i = 0; i < MATHS_CONSTANT_COUNT; i++)
        maths->constants[i] = hb_ot_math_get_constant(maths->font, (hb_ot_math_constant_t)i) *
                              (is_percentage(i) ? 0.01 : maths->unit);
    maths->script_lookups = hb_set_create();
    hb_ot_layout_collect_lookups(file, HB_OT_TAG_GSUB, NULL, NULL,
                                 (hb_tag_t[]){HB_TAG('s', 's', 't', 'y'), HB_TAG_NONE},
                                 maths->script_lookups);
}

static bool has_maths(const Face *face) { return face && hb_ot_math_has_data(face_file(face)); }

MathsFont *maths_font_open(Fonts *fonts, Text family, Diag *diag) {
    Face *face = NULL;
    if (family.text && fonts_have(fonts, family, diag)) {
        if (!fonts_load(fonts, family.text, &face)) return NULL;
        if (!has_maths(face)) {
            diag_warning(diag, family.where, "\"%s\" is not a maths font, so the default is used",
                         family.text);
            diag_hint(diag,
                      "choose one that has an OpenType MATH table, such as Latin Modern Math");
        }
    }
    if (!has_maths(face) && !fonts_load(fonts, DEFAULT_FAMILIES, &face)) return NULL;
    MathsFont *maths = NEW(MathsFont, 1);
    if (!maths) return NULL;
    maths->scale = 1;
    memcpy(maths->constants, tex_constants, sizeof tex_constants);
    if (!has_maths(face)) return maths;
    maths->face = face;
    read_tables(maths);
    if (match_size(maths, fonts)) return maths;
    maths_font_close(maths);
    return NULL;
}

void maths_font_close(MathsFont *font) {
    if (!font) return;
    if (font->font) hb_font_destroy(font->font);
    if (font->script_lookups) hb_set_destroy(font->script_lookups);
    mem_free(font);
}

/* `code` is what a reader of a PDF will copy, or 0. */
static Piece place_glyph(GlyphBuffer *glyphs, uint32_t index, uint32_t code, double size) {
    MathsFont *maths = glyphs->maths;
    const GlyphMetrics *metrics = metrics_of(maths, index);
    char text[8];
    if (code && !face_name_glyph(maths->face, index, text, (size_t)g_unichar_to_utf8(code, text)))
        glyphs->failed = true;
    const Shaped glyph = {maths->face, index, .advance = metrics->advance, .size = 1,
                          .ink = metrics->ink};
    Piece piece = glyph_buffer_glyph(glyphs, &glyph, size);
    piece.italic = metrics->italic * size;
    piece.accent = metrics->accent * size;
    return piece;
}

/* Fonts have sturdier forms for the two levels of scripts. */
static uint32_t script_form(const MathsFont *maths, uint32_t index, MathsStyle style) {
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID;
         style >= STYLE_SCRIPT && hb_set_next(maths->script_lookups, &lookup);) {
        hb_codepoint_t forms[2];
        unsigned count = COUNT_OF(forms);
        if (hb_ot_layout_lookup_get_glyph_alternates(hb_font_get_face(maths->font), lookup, index,
                                                     0, &count, forms))
            return forms[style == STYLE_SCRIPT ? 0 : count - 1];
    }
    return index;
}

static Piece text_character(GlyphBuffer *glyphs, uint32_t code, unsigned font, double size) {
    char text[16] = {0};
    /* A mark is shaped on a space, or Pango would put a dotted circle under it. */
    const int start = g_unichar_ismark(code) ? g_unichar_to_utf8(0xA0, text) : 0;
    g_unichar_to_utf8(code, text + start);
    Piece piece = glyph_buffer_words(glyphs, text, font, size / glyphs->maths->scale);
    const bool inked = !box_is_empty(piece.ink);
    piece.italic = inked && font & FONT_ITALIC ? fmax(piece.ink.x1 - piece.width, 0) : 0;
    piece.accent = inked ? box_centre(piece.ink).x + (font & FONT_ITALIC ? 0.08 * size : 0) : 0;
    return piece;
}

/* From any font that has the character. Bold and italic letters come from the text font's own. */
static Piece borrowed_character(GlyphBuffer *glyphs, uint32_t code, Letters letters, double size) {
    const bool special =
        letters.alphabet >= ALPHABET_SCRIPT && letters.alphabet <= ALPHABET_BLACKBOARD;
    if (special) return text_character(glyphs, styled_character(code, letters), 0, size);
    return text_character(
        glyphs, code,
        (character_leans(code, letters) ? FONT_ITALIC : 0) | (letters.bold ? FONT_BOLD : 0), size);
}

Piece maths_character(GlyphBuffer *glyphs, uint32_t code, Letters letters, MathsStyle style,
                      double size) {
    MathsFont *maths = glyphs->maths;
    const uint32_t plain = glyph_for(maths, styled_character(code, letters));
    const uint32_t index = plain ? script_form(maths, plain, style) : 0;
    Piece piece = index ? place_glyph(glyphs, index, code, size)
                        : borrowed_character(glyphs, code, letters, size);
    if (index && code >= '0' && code <= '9') { /* so that nothing shifts as a live value changes */
        const uint32_t zero = glyph_for(maths, styled_character('0', letters));
        const Box ink = metrics_of(maths, script_form(maths, zero, style))->ink;
        piece.ink = (Box){ink.x0 * size, ink.y0 * size, ink.x1 * size, ink.y1 * size};
        piece.italic = 0;
    }
    if (code == PRIME && style >= STYLE_SCRIPT &&
        piece.ink.y1 < -0.25 * size) { /* raised already */
        const Piece raised = piece;
        piece.ink = BOX_EMPTY;
        piece_place(glyphs, &piece, raised, (Vec2){0, -raised.ink.y1 - 0.15 * size});
    }
    piece.character = true;
    return piece;
}

typedef struct Assembly {
    hb_ot_math_glyph_part_t parts[PART_LIMIT];
    unsigned count, repeats;
    double overlap; /* of neighbouring parts, in the font's units */
} Assembly;

static unsigned copies_of(const Assembly *assembly, unsigned part) {
    return assembly->parts[part].flags & HB_OT_MATH_GLYPH_PART_FLAG_EXTENDER ? assembly->repeats
                                                                             : 1;
}

/* Repeats the extenders until the parts can reach the length, then overlaps them evenly to fit. */
static void plan_assembly(Assembly *assembly, double least_overlap, double length) {
    for (;; assembly->repeats++) {
        double sum = 0, most_overlap = INFINITY;
        unsigned pieces = 0;
        for (unsigned i = 0; i < assembly->count; i++) {
            const hb_ot_math_glyph_part_t *part = &assembly->parts[i];
            if (!copies_of(assembly, i)) continue;
            if (pieces || copies_of(assembly, i) > 1)
                most_overlap = fmin(most_overlap, part->start_connector_length);
            pieces += copies_of(assembly, i);
            sum += (double)copies_of(assembly, i) * part->full_advance;
        }
        const double joins = fmax(pieces - 1.0, 1);
        assembly->overlap = fmax(least_overlap, fmin((sum - length) / joins, most_overlap));
        if (sum - joins * least_overlap >= length || assembly->repeats == REPEAT_LIMIT) return;
    }
}

static Piece assemble(GlyphBuffer *glyphs, const Assembly *assembly, StretchAxis axis,
                      double size) {
    Piece piece = piece_begin(glyphs);
    double pen = 0;
    for (unsigned i = 0; i < assembly->count; i++) {
        for (unsigned copy = 0; copy < copies_of(assembly, i); copy++) {
            const Piece part = place_glyph(glyphs, assembly->parts[i].glyph, 0, size);
            piece_place(glyphs, &piece, part,
                        axis == STRETCH_UP ? (Vec2){0, -pen - part.ink.y1}
                                           : (Vec2){pen - part.ink.x0, 0});
            piece.width = fmax(piece.width, part.width);
            pen +=
                (assembly->parts[i].full_advance - assembly->overlap) * glyphs->maths->unit * size;
        }
    }
    return piece;
}

static Piece stretch_glyph(GlyphBuffer *glyphs, uint32_t code, StretchAxis axis, double length,
                           double size) {
    const MathsFont *maths = glyphs->maths;
    const hb_direction_t direction = axis == STRETCH_UP ? HB_DIRECTION_TTB : HB_DIRECTION_LTR;
    const uint32_t index = glyph_for(maths, code);
    const double wanted = length / (size * maths->unit);
    hb_ot_math_glyph_variant_t variants[VARIANT_LIMIT];
    unsigned count = VARIANT_LIMIT;
    hb_ot_math_get_glyph_variants(maths->font, index, direction, 0, &count, variants);
    for (unsigned i = 0; i < count; i++)
        if (variants[i].advance >= wanted)
            return place_glyph(glyphs, variants[i].glyph, code, size);
    Assembly assembly = {.count = PART_LIMIT};
    hb_ot_math_get_glyph_assembly(maths->font, index, direction, 0, &assembly.count, assembly.parts,
                                  NULL);
    if (!assembly.count)
        return place_glyph(glyphs, count ? variants[count - 1].glyph : index, code, size);
    plan_assembly(&assembly, hb_ot_math_get_min_connector_overlap(maths->font, direction), wanted);
    return assemble(glyphs, &assembly, axis, size);
}

static Piece stretch_any(GlyphBuffer *glyphs, uint32_t code, StretchAxis axis, double length,
                         double size) {
    return glyph_for(glyphs->maths, code) ? stretch_glyph(glyphs, code, axis, length, size)
                                          : text_character(glyphs, code, 0, size);
}

Piece maths_stretched(GlyphBuffer *glyphs, uint32_t code, StretchAxis axis, double length,
                      double size) {
    Piece piece = stretch_any(glyphs, code, axis, length, size);
    if (box_is_empty(piece.ink)) return piece;
    const double reached = axis == STRETCH_UP ? box_height(piece.ink) : box_width(piece.ink);
    glyphs->wants_maths_font |= !glyphs->maths->face && reached < 0.8 * length;
    if (axis == STRETCH_UP && reached > 0 &&
        reached < 0.8 * length) { /* the last resort is to enlarge it */
        glyphs->count = piece.from;
        return stretch_any(glyphs, code, axis, length, size * fmin(length / reached, 6));
    }
    if (axis == STRETCH_UP) return piece;
    Piece moved = {piece.from, piece.from, reached, BOX_EMPTY, .accent = reached / 2};
    piece_place(glyphs, &moved, piece, (Vec2){-piece.ink.x0, 0});
    return moved;
}
