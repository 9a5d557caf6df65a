#include "text/fonts.h"

#include "base/spelling.h"
#include "text/faces.h"
#include "text/font_map.h"
#include "text/markup.h"

#include <string.h>

#define FALLBACK_FAMILIES "Inter,sans-serif"
#define LEFT_TO_RIGHT_MARK "\u200E"
#define ACCENT_GAP 0.07 /* ems between a letter and its accent */
#define FIGURES "0123456789" MINUS

enum { RUN_BUDGET = 1 << 20, FIGURE_MINUS = 10, FIGURE_COUNT = 11 };
enum { COMBINES_ABOVE = 230 }; /* one of Unicode's combining classes */

/* What a glyph of a cached run stands for. */
typedef enum GlyphSlot { SLOT_FIXED, SLOT_DIGIT, SLOT_RAISED_DIGIT, SLOT_RAISED_MINUS } GlyphSlot;

typedef struct Cached {
    Shaped glyph;
    GlyphSlot slot;
} Cached;

typedef struct CachedRun {
    size_t count;
    Cached glyphs[];
} CachedRun;

struct Fonts {
    PangoContext *context; /* made when first needed: a scene may have no text */
    const char *language;  /* NULL to tell from each paragraph */
    char *families;
    Face *faces;
    Cache runs;
    Shaped figures[FONT_STYLES][FIGURE_COUNT];
    bool has_figures[FONT_STYLES];
    Buffer skeleton, digits;
    Cached *shaped;
    size_t shaped_count, shaped_capacity;
};

static PangoContext *context_of(Fonts *fonts) {
    if (!fonts->context) fonts->context = font_context_new();
    return fonts->context;
}

bool fonts_have(Fonts *fonts, Text family, Diag *diag) {
    return font_is_installed(context_of(fonts), family, diag);
}

/* Fontconfig knows the forms of Chinese by region, and not by script. */
static const char *known_language(const char *tag) {
    if (!tag || g_ascii_strncasecmp(tag, "zh-han", 6) != 0)
        return tag && same_word(tag, "zh") ? "zh-cn" : tag;
    return g_ascii_tolower(tag[6]) == 't' ? "zh-tw" : "zh-cn";
}

Fonts *fonts_create(const TextSetup *setup, Diag *diag) {
    Fonts *fonts = NEW(Fonts, 1);
    Buffer families = {0};
    if (fonts && setup->font.text && fonts_have(fonts, setup->font, diag))
        buffer_printf(&families, "%s,", setup->font.text);
    buffer_add(&families, FALLBACK_FAMILIES);
    if (!fonts || families.failed) {
        buffer_free(&families);
        fonts_destroy(fonts);
        diag_no_memory(diag);
        return NULL;
    }
    fonts->families = families.data;
    fonts->language = known_language(setup->language.text);
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    if (!fonts) return;
    cache_free(&fonts->runs);
    faces_free(fonts->faces);
    if (fonts->context) g_object_unref(fonts->context);
    buffer_free(&fonts->skeleton);
    buffer_free(&fonts->digits);
    mem_free(fonts->shaped);
    mem_free(fonts->families);
    mem_free(fonts);
}

void fonts_next_frame(Fonts *fonts) { cache_next_frame(&fonts->runs, RUN_BUDGET); }

static PangoFontDescription *describe_font(const char *families, unsigned style) {
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family(description, families);
    pango_font_description_set_absolute_size(description, FACE_EM * PANGO_SCALE);
    pango_font_description_set_style(description,
                                     style & FONT_ITALIC ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_weight(description, style & FONT_BOLD     ? PANGO_WEIGHT_BOLD
                                                   : style & FONT_STRONG ? PANGO_WEIGHT_SEMIBOLD
                                                                         : PANGO_WEIGHT_NORMAL);
    return description;
}

bool fonts_load(Fonts *fonts, const char *families, Face **out) {
    PangoFontDescription *description = describe_font(families, 0);
    pango_context_set_language(context_of(fonts), pango_language_from_string("en"));
    PangoFont *font = pango_context_load_font(fonts->context, description);
    pango_font_description_free(description);
    *out = font ? faces_find(&fonts->faces, font) : NULL;
    if (font) g_object_unref(font);
    return *out || !font;
}

/* Chinese, Japanese and Korean draw the same characters differently. Left to itself, Pango would
 * choose among them by the host's locale. */
static const char *language_of(const char *text) {
    const char *language = "en";
    for (; *text; text = g_utf8_next_char(text)) {
        const GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(text));
        if (script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA) return "ja";
        if (script == G_UNICODE_SCRIPT_HANGUL) return "ko";
        if (script == G_UNICODE_SCRIPT_HAN) language = "zh-cn";
    }
    return language;
}

static void choose_style(Fonts *fonts, const char *text, unsigned style) {
    PangoFontDescription *description = describe_font(fonts->families, style);
    pango_context_set_font_description(context_of(fonts), description);
    pango_font_description_free(description);
    const char *evident = language_of(text);
    PangoLanguage *language =
        pango_language_from_string(fonts->language ? fonts->language : evident);
    if (strcmp(evident, "en") != 0 && !pango_language_matches(language, "zh;ja;ko"))
        language = pango_language_from_string(evident);
    pango_context_set_language(fonts->context, language);
}

static double to_ems(int units) { return (double)units / (FACE_EM * PANGO_SCALE); }

static Shaped describe_glyph(const Face *face, const PangoGlyphInfo *info, gunichar character) {
    const PangoGlyphGeometry place = info->geometry;
    Shaped glyph = {.index = info->glyph,
                    .offset = {to_ems(place.x_offset), to_ems(place.y_offset)},
                    .advance = to_ems(place.width),
                    .size = 1,
                    .ink = BOX_EMPTY,
                    .space = character == ' ',
                    .placeholder = character == g_utf8_get_char(PLACEHOLDER)};
    if (glyph.placeholder || info->glyph == PANGO_GLYPH_EMPTY) return glyph;
    const bool missing = info->glyph & PANGO_GLYPH_UNKNOWN_FLAG;
    if (missing && g_unichar_isspace(character)) return glyph;
    if (missing) glyph.missing = character, glyph.index = 0;
    if (!face) return glyph;
    PangoRectangle ink, cell;
    pango_font_get_glyph_extents(face->font, glyph.index, &ink, &cell);
    if (missing) glyph.advance = to_ems(cell.width);
    if (!ink.width || !ink.height) return glyph;
    const Vec2 corner = vec_add(glyph.offset, (Vec2){to_ems(ink.x), to_ems(ink.y)});
    glyph.face = face;
    glyph.ink =
        (Box){corner.x, corner.y, corner.x + to_ems(ink.width), corner.y + to_ems(ink.height)};
    return glyph;
}

static GlyphSlot slot_of(gunichar character) {
    if (character == '0') return SLOT_DIGIT;
    if (character == g_utf8_get_char("⁰")) return SLOT_RAISED_DIGIT;
    return character == g_utf8_get_char("⁻") ? SLOT_RAISED_MINUS : SLOT_FIXED;
}

/* Inter would turn "->" into an arrow, and without its variants l, I and / look alike in maths. */
static void choose_features(PangoItem *item, const Face *face, unsigned style, bool tabular) {
    const char *features = tabular                 ? "tnum"
                           : !face || !face->inter ? NULL
                           : style & FONT_ITALIC   ? "calt=0,cv05,cv08"
                                                   : "calt=0";
    if (!features) return;
    item->analysis.extra_attrs =
        g_slist_prepend(item->analysis.extra_attrs, pango_attr_font_features_new(features));
}

typedef struct Paragraph {
    const char *text;
    int length;
    unsigned style;
    bool tabular;
    bool *opens; /* for each byte */
} Paragraph;

/* A text font may not know where an accent goes on a Greek letter, and leave it in the letter. */
static void lift_accent(Shaped *accent, const Shaped *letter) {
    const double lift = accent->ink.y1 - letter->ink.y0 + ACCENT_GAP;
    if (!accent->face || !letter->face || lift < ACCENT_GAP * 0.7) return;
    const Box ink = accent->ink;
    const Vec2 by = {box_centre(letter->ink).x - letter->advance - box_centre(ink).x, -lift};
    accent->offset = vec_add(accent->offset, by);
    accent->ink = (Box){ink.x0 + by.x, ink.y0 + by.y, ink.x1 + by.x, ink.y1 + by.y};
    accent->advance = 0;
}

/* Where the characters of the i-th glyph in reading order end, within the item. */
static int cluster_end(const PangoItem *item, const PangoGlyphString *string, int i) {
    const int count = string->num_glyphs;
    if (i + 1 == count) return item->length;
    return string->log_clusters[item->analysis.level % 2 ? count - 2 - i : i + 1];
}

static bool shape_item(Fonts *fonts, const Paragraph *paragraph, PangoItem *item) {
    Face *face = item->analysis.font ? faces_find(&fonts->faces, item->analysis.font) : NULL;
    if (item->analysis.font && !face) return false;
    choose_features(item, face, paragraph->style, paragraph->tabular);
    PangoGlyphString *string = pango_glyph_string_new();
    pango_shape_with_flags(paragraph->text + item->offset, item->length, paragraph->text,
                           paragraph->length, &item->analysis, string, PANGO_SHAPE_NONE);
    const int count = string->num_glyphs;
    bool ok = RESERVE(fonts->shaped, fonts->shaped_capacity, fonts->shaped_count + (size_t)count);
    for (int i = 0, last = -1; ok && i < count; i++) {
        const int place = item->analysis.level % 2 ? count - 1 - i : i;
        const int offset = item->offset + string->log_clusters[place];
        const bool leads = offset != last;
        const gunichar character = g_utf8_get_char(paragraph->text + offset);
        Shaped glyph = describe_glyph(face, &string->glyphs[place], character);
        glyph.level = item->analysis.level;
        glyph.opens = leads && paragraph->opens[offset];
        glyph.placeholder = glyph.placeholder && leads;
        if (fonts->shaped_count && is_combining_accent(character) &&
            g_unichar_combining_class(character) == COMBINES_ABOVE)
            lift_accent(&glyph, &fonts->shaped[fonts->shaped_count - 1].glyph);
        fonts->shaped[fonts->shaped_count++] =
            (Cached){glyph, leads ? slot_of(character) : SLOT_FIXED};
        if (glyph.face && !glyph.missing && leads) {
            const int end = item->offset + cluster_end(item, string, i);
            ok = face_name_glyph(face, glyph.index, paragraph->text + offset,
                                 (size_t)(end - offset));
        }
        last = offset;
    }
    pango_glyph_string_free(string);
    return ok;
}

/* Maths breaks from its neighbours as a word would, so a letter takes its placeholder's place. A
 * slash holds together, for the sake of units. */
static bool *find_breaks(const char *text, size_t length, Arena *arena) {
    char *words = arena_string(arena, text, length);
    bool *opens = ARENA_NEW(arena, bool, length + 1);
    PangoLogAttr *marks = ARENA_NEW(arena, PangoLogAttr, length + 1);
    if (!words || !opens || !marks) return NULL;
    for (char *at = words; (at = strstr(at, PLACEHOLDER));)
        for (const char *letter = "ẋ"; *letter; letter++) *at++ = *letter;
    pango_get_log_attrs(words, (int)length, -1, pango_language_from_string("en"), marks,
                        (int)length + 1);
    for (const char *at = words; *at; at = g_utf8_next_char(at), marks++)
        opens[at - words] = at > words && marks->is_line_break && at[-1] != '/';
    return opens;
}

static bool reads_leftward(gunichar character) {
    const GUnicodeScript script = g_unichar_get_script(character);
    return script == G_UNICODE_SCRIPT_HEBREW || script == G_UNICODE_SCRIPT_ARABIC ||
           script == G_UNICODE_SCRIPT_SYRIAC || script == G_UNICODE_SCRIPT_THAANA ||
           script == G_UNICODE_SCRIPT_NKO;
}

/* That of the first letter. */
static PangoDirection base_direction(const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalpha(g_utf8_get_char(text)))
            return reads_leftward(g_utf8_get_char(text)) ? PANGO_DIRECTION_RTL
                                                         : PANGO_DIRECTION_LTR;
    return PANGO_DIRECTION_LTR;
}

/* Fills fonts->shaped. */
static bool shape_paragraph(Fonts *fonts, const char *text, unsigned style, bool tabular,
                            Arena *arena) {
    const size_t length = strlen(text);
    const Paragraph paragraph = {text, (int)length, style, tabular,
                                 find_breaks(text, length, arena)};
    if (!paragraph.opens) return false;
    choose_style(fonts, text, style);
    PangoAttrList *attributes = pango_attr_list_new();
    GList *items = pango_itemize_with_base_dir(fonts->context, base_direction(text), text, 0,
                                               paragraph.length, attributes, NULL);
    bool ok = true;
    fonts->shaped_count = 0;
    for (GList *link = items; link; link = link->next) {
        ok = ok && shape_item(fonts, &paragraph, link->data);
        pango_item_free(link->data);
    }
    g_list_free(items);
    pango_attr_list_unref(attributes);
    return ok;
}

/* Centres each digit in the widest one's width, for fonts that have no tabular digits. */
static bool load_figures(Fonts *fonts, unsigned style, Arena *arena) {
    if (!shape_paragraph(fonts, FIGURES, style, true, arena)) return false;
    Shaped *figures = fonts->figures[style];
    double widest = 0;
    for (size_t i = 0; i < min_size(fonts->shaped_count, FIGURE_COUNT); i++) {
        figures[i] = fonts->shaped[i].glyph;
        if (i != FIGURE_MINUS) widest = fmax(widest, figures[i].advance);
    }
    for (size_t i = 0; i < FIGURE_MINUS; i++) {
        figures[i].offset.x += (widest - figures[i].advance) / 2;
        figures[i].advance = widest;
        figures[i].ink = figures[0].ink; /* so that nothing shifts as a number changes */
    }
    return fonts->has_figures[style] = true;
}

/* A sign or a power of ten would be torn from its number in right-to-left text. */
static bool starts_signed_number(const char *text) {
    const size_t sign = g_str_has_prefix(text, MINUS) ? strlen(MINUS) : *text == '+';
    const size_t digits = strspn(text + sign, "0123456789.");
    return digits && (sign || g_str_has_prefix(text + digits, "×"));
}

/* The cache's key: the style, then valid UTF-8 with every digit 0. The digits go in a list. */
static void write_skeleton(Fonts *fonts, const char *text, unsigned style) {
    Buffer *out = &fonts->skeleton;
    buffer_clear(out);
    buffer_clear(&fonts->digits);
    buffer_append(out, &(char){(char)('A' + style)}, 1);
    bool leftward = false, in_number = false;
    while (*text) {
        const gunichar character = g_utf8_get_char_validated(text, -1);
        const bool valid = g_unichar_validate(character);
        const size_t length = valid ? (size_t)(g_utf8_next_char(text) - text) : 1;
        const bool digit = g_ascii_isdigit(*text);
        const char raised = length > 1 ? raised_digit(text) : '\0';
        leftward = leftward || (length > 1 && reads_leftward(character));
        if (leftward && !in_number && starts_signed_number(text))
            buffer_add(out, LEFT_TO_RIGHT_MARK);
        in_number = digit || *text == '.';
        if (digit || raised) buffer_append(&fonts->digits, digit ? text : &raised, 1);
        const char *stand_in =
            !valid                                                                       ? "\uFFFD"
            : digit                                                                      ? "0"
            : raised                                                                     ? "⁰"
            : g_unichar_iscntrl(character) || character == 0x2028 || character == 0x2029 ? " "
                                                                                         : NULL;
        buffer_append(out, stand_in ? stand_in : text, stand_in ? strlen(stand_in) : length);
        text += length;
    }
}

static const CachedRun *find_run(Fonts *fonts, unsigned style, Arena *arena) {
    const Buffer *key = &fonts->skeleton;
    CachedRun *run = cache_find(&fonts->runs, key->data, key->length);
    if (run || !shape_paragraph(fonts, key->data + 1, style, false, arena)) return run;
    const size_t bytes = fonts->shaped_count * sizeof *run->glyphs;
    run = cache_add(&fonts->runs, key->data, key->length, sizeof *run + bytes);
    if (!run) return NULL;
    run->count = fonts->shaped_count;
    if (bytes) memcpy(run->glyphs, fonts->shaped, bytes);
    return run;
}

/* Raised figures are made as maths makes them: many fonts have only some, and those too small. */
static Shaped fill_slot(const Cached *cached, Shaped figure) {
    figure.level = cached->glyph.level;
    figure.opens = cached->glyph.opens;
    if (cached->slot == SLOT_DIGIT) return figure;
    const double k = SCRIPT_SIZE;
    const Box ink = figure.ink;
    figure.size = k;
    figure.advance *= k;
    figure.offset = (Vec2){k * figure.offset.x, -SCRIPT_RISE};
    figure.ink = (Box){k * ink.x0, k * ink.y0 - SCRIPT_RISE, k * ink.x1, k * ink.y1 - SCRIPT_RISE};
    return figure;
}

uint64_t fonts_fingerprint(const Fonts *fonts) { return faces_fingerprint(fonts->faces); }

bool fonts_shape(Fonts *fonts, const char *text, unsigned style, Arena *arena, GlyphRun *out) {
    *out = (GlyphRun){0};
    write_skeleton(fonts, text, style);
    if (fonts->skeleton.failed || fonts->digits.failed) return false;
    const CachedRun *run = find_run(fonts, style, arena);
    Shaped *glyphs = run ? ARENA_NEW(arena, Shaped, run->count) : NULL;
    if (!glyphs) return false;
    const char *digit = buffer_text(&fonts->digits);
    for (size_t i = 0; i < run->count; i++) {
        const Cached *cached = &run->glyphs[i];
        glyphs[i] = cached->glyph;
        if (cached->slot == SLOT_FIXED) continue;
        if (!fonts->has_figures[style] && !load_figures(fonts, style, arena)) return false;
        if (cached->slot == SLOT_RAISED_MINUS)
            glyphs[i] = fill_slot(cached, fonts->figures[style][FIGURE_MINUS]);
        else if (*digit)
            glyphs[i] = fill_slot(cached, fonts->figures[style][*digit++ - '0']);
    }
    *out = (GlyphRun){glyphs, run->count};
    return true;
}
