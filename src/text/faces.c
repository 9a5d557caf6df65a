#include "text/faces.h"

#include "base/hash.h"
#include "base/memory.h"

#include <hb-ot.h>
#include <string.h>

enum { PHASES = 4 }; /* positions within a pixel, each way */

cairo_font_face_t *face_cairo(const Face *face) {
    return cairo_scaled_font_get_font_face(face->scaled);
}

/* Where the glyph's text is, or would go. */
static size_t find_text(const Face *face, uint32_t index) {
    size_t low = 0, high = face->text_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (face->texts[middle].index < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *face_glyph_text(const Face *face, uint32_t index) {
    const size_t at = find_text(face, index);
    return at < face->text_count && face->texts[at].index == index ? face->texts[at].text : "";
}

bool face_name_glyph(Face *face, uint32_t index, const char *text, size_t length) {
    const size_t at = find_text(face, index);
    if (at < face->text_count && face->texts[at].index == index) return true;
    if (!length || length >= sizeof face->texts->text) return true;
    if (!RESERVE(face->texts, face->text_capacity, face->text_count + 1)) return false;
    GlyphText *entry = &face->texts[at];
    memmove(entry + 1, entry, (face->text_count++ - at) * sizeof *entry);
    *entry = (GlyphText){.index = index};
    memcpy(entry->text, text, length);
    return true;
}

/* A font's "head" table holds its version, its date and a checksum of its whole file. */
uint64_t faces_fingerprint(const Face *faces) {
    Hash sum = 0;
    for (const Face *face = faces; face; face = face->next) {
        hb_blob_t *head = hb_face_reference_table(face_file(face), HB_TAG('h', 'e', 'a', 'd'));
        unsigned length;
        const char *bytes = hb_blob_get_data(head, &length);
        sum += hash_bytes(face->identity, bytes, length);
        hb_blob_destroy(head);
    }
    return sum;
}

Face *faces_find(Face **faces, PangoFont *font) {
    for (Face *face = *faces; face; face = face->next)
        if (face->font == font) return face;
    cairo_scaled_font_t *scaled = pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font));
    Face *face = scaled ? NEW(Face, 1) : NULL;
    if (!face) return NULL;
    PangoFontDescription *description = pango_font_describe(font);
    const char *family = pango_font_description_get_family(description);
    char *name = pango_font_description_to_string(description);
    *face = (Face){*faces, g_object_ref(font), scaled, hash_text(0, name),
                   .inter = family && g_str_has_prefix(family, "Inter") &&
                            !g_ascii_islower(family[strlen("Inter")])};
    face->coloured =
        hb_ot_color_has_png(face_file(face)) || hb_ot_color_has_layers(face_file(face));
    g_free(name);
    pango_font_description_free(description);
    return *faces = face;
}

void faces_free(Face *faces) {
    while (faces) {
        Face *next = faces->next;
        g_object_unref(faces->font);
        mem_free(faces->texts);
        mem_free(faces);
        faces = next;
    }
}

typedef struct MaskKey { /* has no padding, as it is hashed */
    uint64_t face;
    uint32_t index;
    float size;
    int32_t phase_x, phase_y;
} MaskKey;

typedef struct CachedMask {
    Mask mask;
    int32_t left, top; /* from the pixel that holds the glyph's origin */
    uint8_t pixels[];
} CachedMask;

static cairo_t *context_on(cairo_surface_t *surface) {
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

/* The outline at FACE_EM. Filling it, unlike showing the glyph, honours a fraction of a pixel in
 * every version of Cairo. */
static cairo_path_t *trace_glyph(const Face *face, uint32_t index, Box *bounds) {
    /* Not an empty surface: Cairo drops glyphs that lie far from what it can paint. */
    cairo_t *cairo = context_on(cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1));
    cairo_set_scaled_font(cairo, face->scaled);
    cairo_glyph_path(cairo, &(cairo_glyph_t){index, 0, 0}, 1);
    cairo_path_extents(cairo, &bounds->x0, &bounds->y0, &bounds->x1, &bounds->y1);
    cairo_path_t *path = cairo_copy_path(cairo);
    cairo_destroy(cairo);
    return path;
}

static bool fill_mask(CachedMask *cached, const cairo_path_t *path, Vec2 origin, double scale) {
    const Mask *mask = &cached->mask;
    cairo_t *cairo = context_on(cairo_image_surface_create_for_data(
        cached->pixels, CAIRO_FORMAT_A8, mask->width, mask->height, mask->stride));
    cairo_translate(cairo, origin.x - cached->left, origin.y - cached->top);
    cairo_scale(cairo, scale, scale);
    cairo_append_path(cairo, path);
    cairo_fill(cairo);
    const bool filled = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    return filled;
}

static const CachedMask *add_mask(Cache *masks, const Face *face, const MaskKey *key) {
    Box ink;
    cairo_path_t *path = trace_glyph(face, key->index, &ink);
    const double scale = (double)key->size / FACE_EM;
    const Vec2 origin = {(double)key->phase_x / PHASES, (double)key->phase_y / PHASES};
    const int32_t left = (int32_t)floor(origin.x + ink.x0 * scale);
    const int32_t top = (int32_t)floor(origin.y + ink.y0 * scale);
    const int32_t width = (int32_t)floor(origin.x + ink.x1 * scale) + 1 - left;
    const int32_t height = (int32_t)floor(origin.y + ink.y1 * scale) + 1 - top;
    const int32_t stride = cairo_format_stride_for_width(CAIRO_FORMAT_A8, width);
    CachedMask *cached =
        cache_add(masks, key, sizeof *key, sizeof *cached + (size_t)stride * (size_t)height);
    if (cached) {
        cached->mask = (Mask){HASH_VALUE(0, *key), width, height, stride, cached->pixels};
        cached->left = left;
        cached->top = top;
        if (!fill_mask(cached, path, origin, scale)) cached = NULL;
    }
    cairo_path_destroy(path);
    return cached;
}

/* Splits a coordinate into a pixel and the nearest phase within it. */
static int32_t split_phase(float coordinate, int32_t *phase) {
    const double steps = round((double)coordinate * PHASES), pixel = floor(steps / PHASES);
    *phase = (int32_t)(steps - pixel * PHASES);
    return (int32_t)pixel;
}

bool glyph_find_mask(Cache *masks, Glyph *glyph) {
    MaskKey key = {glyph->face->identity, glyph->index, glyph->size, 0, 0};
    const int32_t x = split_phase(glyph->x, &key.phase_x), y = split_phase(glyph->y, &key.phase_y);
    const CachedMask *cached = cache_find(masks, &key, sizeof key);
    if (!cached) cached = add_mask(masks, glyph->face, &key);
    if (!cached) return false;
    glyph->mask = &cached->mask;
    glyph->mask_x = x + cached->left;
    glyph->mask_y = y + cached->top;
    return true;
}

typedef struct CachedPicture {
    DrawImage image;
    Box box; /* from the glyph's origin, in pixels of the image */
    uint8_t pixels[];
} CachedPicture;

/* Cairo's pixels are premultiplied words. */
static void unpack_pixels(uint8_t *pixels, size_t count) {
    for (; count--; pixels += 4) {
        uint32_t word;
        memcpy(&word, pixels, sizeof word);
        const uint32_t alpha = word >> 24;
        for (int i = 0; i < 3; i++)
            pixels[i] = (uint8_t)(alpha ? (word >> (16 - 8 * i) & 255) * 255 / alpha : 0);
        pixels[3] = (uint8_t)alpha;
    }
}

/* The glyph is drawn at FACE_EM and then scaled, since Cairo reduces a font's own bitmaps poorly.
 */
static bool paint_picture(CachedPicture *cached, const Face *face, uint32_t index, Box ink,
                          double scale) {
    cairo_t *full = context_on(
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)box_width(ink), (int)box_height(ink)));
    cairo_set_scaled_font(full, face->scaled);
    cairo_show_glyphs(full, &(cairo_glyph_t){index, -ink.x0, -ink.y0}, 1);
    const DrawImage *image = &cached->image;
    cairo_t *cairo = context_on(cairo_image_surface_create_for_data(
        cached->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, 4 * image->width));
    cairo_translate(cairo, -cached->box.x0, -cached->box.y0);
    cairo_scale(cairo, scale, scale);
    cairo_set_source_surface(cairo, cairo_get_target(full), ink.x0, ink.y0);
    cairo_paint(cairo);
    const bool painted = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    cairo_destroy(full);
    unpack_pixels(cached->pixels, (size_t)image->width * (size_t)image->height);
    return painted;
}

static Box whole_pixels(Box box, double scale) {
    return (Box){floor(box.x0 * scale), floor(box.y0 * scale), floor(box.x1 * scale) + 1,
                 floor(box.y1 * scale) + 1};
}

static const CachedPicture *add_picture(Cache *masks, const Face *face, const MaskKey *key) {
    cairo_text_extents_t extents;
    cairo_scaled_font_glyph_extents(face->scaled, &(cairo_glyph_t){key->index, 0, 0}, 1, &extents);
    const Box ink =
        whole_pixels((Box){extents.x_bearing, extents.y_bearing, extents.x_bearing + extents.width,
                           extents.y_bearing + extents.height},
                     1);
    const double scale = (double)key->size / FACE_EM;
    const Box box = whole_pixels(ink, scale);
    const int32_t width = (int32_t)box_width(box), height = (int32_t)box_height(box);
    CachedPicture *cached =
        cache_add(masks, key, sizeof *key, sizeof *cached + 4 * (size_t)width * (size_t)height);
    if (!cached) return NULL;
    cached->image = (DrawImage){HASH_VALUE(0, *key), width, height, cached->pixels, true};
    cached->box = box;
    return paint_picture(cached, face, key->index, ink, scale) ? cached : NULL;
}

bool glyph_find_picture(Cache *masks, const Glyph *glyph, bool vector, DrawImage *image, Box *box) {
    const MaskKey key = {glyph->face->identity, glyph->index,
                         vector ? FACE_EM : fminf(glyph->size, FACE_EM), PHASES, 0};
    const CachedPicture *cached = cache_find(masks, &key, sizeof key);
    if (!cached) cached = add_picture(masks, glyph->face, &key);
    if (!cached) return false;
    const double scale = (double)glyph->size / key.size, x = roundf(glyph->x), y = roundf(glyph->y);
    *image = cached->image;
    *box = (Box){x + cached->box.x0 * scale, y + cached->box.y0 * scale, x + cached->box.x1 * scale,
                 y + cached->box.y1 * scale};
    return true;
}
