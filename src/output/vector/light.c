/* The canvas paints the page with and without each stretch of light, so the result has the PNG's
 * very pixels. The image is the clearest layer that turns the one into the other, which leaves what
 * lies below as shapes. It is opaque where nothing lies below, and on a page so large that it is
 * cut into strips, since only opaque strips can overlap to hide their seams. */
#include "output/vector/light.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "raster/canvas/canvas.h"

#include <string.h>

enum { CANVAS_ROWS = 8 * TILE, PIXEL_BYTES = 4, STRIP_PIXELS = 9 << 20 };

typedef struct StripPainter {
    const Page *page;
    DrawList lit, unlit;
    Window window;
    bool opaque;
    uint32_t *pixels; /* Cairo's, for the window and one row more */
    Box changed;      /* by the light, in the window's pixels */
} StripPainter;

size_t light_stretch(const DrawItem *items, size_t most) {
    size_t count = 0;
    while (count < most && (items[count].kind == DRAW_EXPOSURE || items[count].blend == BLEND_ADD ||
                            items[count].blend == BLEND_SUBTRACT))
        count++;
    return count;
}

/* Premultiplied, as Cairo wants it. */
static uint32_t clearest_layer(const uint8_t *pixel, const uint8_t *below) {
    int alpha = 0;
    for (int c = 0; c < 3; c++) {
        const int change = pixel[c] - below[c];
        const int room = change > 0 ? 255 - below[c] : below[c];
        const int needed = change ? ((change > 0 ? change : -change) * 255 + room - 1) / room : 0;
        if (needed > alpha) alpha = needed;
    }
    uint32_t argb = (uint32_t)alpha;
    for (int c = 0; c < 3; c++) {
        const int own = pixel[c] - (below[c] * (255 - alpha) + 127) / 255;
        argb = argb << 8 | (uint32_t)clamp(own, 0, alpha);
    }
    return argb;
}

static void convert_rows(StripPainter *painter, Window rows, const uint8_t *lit,
                         const uint8_t *unlit) {
    const int32_t top = rows.y - painter->window.y;
    uint32_t *out = painter->pixels + (size_t)top * (size_t)rows.width;
    for (int32_t y = top; y < top + rows.height; y++) {
        for (int32_t x = 0; x < rows.width; x++, lit += PIXEL_BYTES, unlit += PIXEL_BYTES) {
            const bool changed = memcmp(lit, unlit, PIXEL_BYTES) != 0;
            if (changed) painter->changed = box_union(painter->changed, (Box){x, y, x + 1, y + 1});
            *out++ = painter->opaque   ? page_premultiply(lit)
                     : !changed        ? 0
                     : unlit[3] == 255 ? clearest_layer(lit, unlit)
                                       : page_premultiply(lit);
        }
    }
}

static bool paint_rows(Canvas *canvas, const Page *page, const DrawList *list, Window rows,
                       uint8_t *out) {
    canvas_move(canvas, rows);
    if (!canvas_paint(canvas, list, page->exposures, page->exposure_count)) return false;
    Picture picture = {PIXELS_RGBA8, .strides = {(size_t)rows.width * PIXEL_BYTES}, .dither = true};
    picture.planes[0] = out;
    canvas_export(canvas, &picture);
    return true;
}

static bool paint_strip(StripPainter *painter) {
    const Window whole = painter->window;
    Window rows = {whole.x, whole.y, whole.width, CANVAS_ROWS};
    const size_t bytes = (size_t)whole.width * CANVAS_ROWS * PIXEL_BYTES;
    Canvas *canvas = canvas_create(rows, painter->page->pool, cpu_detect());
    uint8_t *both = mem_alloc(2, bytes);
    bool ok = canvas && both;
    for (const int32_t end = whole.y + whole.height; ok && rows.y < end; rows.y += CANVAS_ROWS) {
        if (end - rows.y < CANVAS_ROWS) rows.height = end - rows.y;
        ok = paint_rows(canvas, painter->page, &painter->lit, rows, both) &&
             paint_rows(canvas, painter->page, &painter->unlit, rows, both + bytes);
        if (ok) convert_rows(painter, rows, both, both + bytes);
    }
    mem_free(both);
    canvas_destroy(canvas);
    return ok;
}

static size_t row_bytes(const LightStrip *strip) {
    return (size_t)strip->window.width * PIXEL_BYTES;
}

static bool spill(PageLight *light, LightStrip *strip, const uint32_t *pixels, size_t stride) {
    if (!light->file) light->file = tmpfile();
    strip->file = light->file;
    strip->offset = light->file ? ftell(light->file) : -1;
    strip->unreadable = &light->file_failed;
    bool ok = strip->offset >= 0;
    for (int32_t y = 0; ok && y < strip->window.height; y++, pixels += stride)
        ok = fwrite(pixels, row_bytes(strip), 1, light->file) == 1;
    light->file_failed |= !ok;
    return ok;
}

static bool keep(LightStrip *strip, const uint32_t *pixels, size_t stride) {
    strip->surface =
        cairo_image_surface_create(strip->format, strip->window.width, strip->window.height);
    uint8_t *row = cairo_image_surface_get_data(strip->surface);
    for (int32_t y = 0; row && y < strip->window.height; y++, pixels += stride) {
        memcpy(row, pixels, row_bytes(strip));
        row += cairo_image_surface_get_stride(strip->surface);
    }
    cairo_surface_mark_dirty(strip->surface);
    return row;
}

/* Stores the part that the light changed. */
static bool add_strip(PageLight *light, StripPainter *painter, size_t item, bool cut) {
    const Box box = painter->changed;
    if (box_is_empty(box)) return true;
    if (!RESERVE(light->strips, light->capacity, light->count + 1)) return false;
    const Window whole = painter->window;
    const size_t stride = (size_t)whole.width;
    LightStrip *strip = &light->strips[light->count++];
    *strip = (LightStrip){.item = item,
                          .window = {whole.x + (int32_t)box.x0, whole.y + (int32_t)box.y0,
                                     (int32_t)box_width(box), (int32_t)box_height(box)},
                          .format = painter->opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32};
    if (cut && painter->opaque && box.y1 == whole.height) { /* a row for the next strip to cover */
        uint32_t *beyond = painter->pixels + (size_t)whole.height * stride;
        memcpy(beyond, beyond - stride, stride * PIXEL_BYTES);
        strip->window.height++;
    }
    const uint32_t *corner = painter->pixels + (size_t)box.y0 * stride + (size_t)box.x0;
    return cut && light->may_spill ? spill(light, strip, corner, stride)
                                   : keep(strip, corner, stride);
}

static bool paint_stretch(PageLight *light, const Page *page, Window band, size_t first,
                          size_t count) {
    Box box = BOX_EMPTY;
    for (size_t i = first; i < first + count; i++)
        box = box_union(box, page->list->items[i].bounds);
    box = box_intersect(box_grow(box, 1), page_box(page));
    if (box_is_empty(box) || box_width(box) == 0) return true;
    const int32_t left = (int32_t)box.x0 / TILE * TILE, width = (int32_t)ceil(box.x1) - left;
    const Extent all = {(int32_t)box.y0 / TILE * TILE, (int32_t)ceil(box.y1)};
    const Extent rows = extent_intersect(all, (Extent){band.y, band.y + band.height});
    const int32_t most = (STRIP_PIXELS / width / TILE + 1) * TILE;
    const bool cut = all.end - all.first > most || band.height < page->size.height;

    StripPainter painter = {page, *page->list, *page->list, .opaque = first == 0 || cut};
    if (page->list->background.a < 1) { /* the light alone, over nothing */
        painter.opaque = false;
        painter.lit.background = painter.unlit.background = (Colour){0};
        painter.lit.items += first;
        painter.lit.count = count;
        painter.unlit.count = 0;
    } else {
        painter.lit.count = first + count;
        painter.unlit.count = first;
    }
    painter.pixels = NEW(uint32_t, (size_t)width * (min_size((size_t)most, extent_size(rows)) + 1));
    bool ok = painter.pixels;
    for (int32_t y = rows.first; ok && y < rows.end; y += most) {
        painter.window = (Window){left, y, width, rows.end - y < most ? rows.end - y : most};
        painter.changed = BOX_EMPTY;
        ok = paint_strip(&painter) && add_strip(light, &painter, first, cut);
    }
    mem_free(painter.pixels);
    return ok;
}

bool light_paint(PageLight *light, const Page *page, Window band) {
    for (size_t i = 0; i < page->list->count;) {
        const DrawItem *item = &page->list->items[i];
        const size_t rest = page->list->count - i, count = light_stretch(item, rest);
        if (count && !paint_stretch(light, page, band, i, count)) return false;
        i += item->kind == DRAW_PHASE ? page_skip_phases(item, rest) : max_size(count, 1);
    }
    return true;
}

static cairo_surface_t *read_strip(cairo_pattern_t *pattern, void *context, cairo_surface_t *target,
                                   const cairo_rectangle_int_t *extents) {
    (void)pattern, (void)target, (void)extents;
    const LightStrip *strip = context;
    cairo_surface_t *surface =
        cairo_image_surface_create(strip->format, strip->window.width, strip->window.height);
    uint8_t *row = cairo_image_surface_get_data(surface);
    bool ok = row && fseek(strip->file, strip->offset, SEEK_SET) == 0;
    for (int32_t y = 0; ok && y < strip->window.height; y++) {
        ok = fread(row, row_bytes(strip), 1, strip->file) == 1;
        row += cairo_image_surface_get_stride(surface);
    }
    *strip->unreadable |= !ok;
    cairo_surface_mark_dirty(surface);
    return surface;
}

static void release_strip(cairo_pattern_t *pattern, void *context, cairo_surface_t *surface) {
    (void)pattern, (void)context;
    cairo_surface_destroy(surface);
}

/* Cairo asks for a spilled strip's pixels only while it writes them. */
static cairo_pattern_t *strip_pattern(LightStrip *strip) {
    if (strip->surface) return cairo_pattern_create_for_surface(strip->surface);
    cairo_pattern_t *pattern = cairo_pattern_create_raster_source(
        strip,
        strip->format == CAIRO_FORMAT_RGB24 ? CAIRO_CONTENT_COLOR : CAIRO_CONTENT_COLOR_ALPHA,
        strip->window.width, strip->window.height);
    cairo_raster_source_pattern_set_acquire(pattern, read_strip, release_strip);
    return pattern;
}

void light_draw(cairo_t *cairo, const PageLight *light, size_t item) {
    for (size_t i = 0; i < light->count; i++) {
        LightStrip *strip = &light->strips[i];
        if (strip->item != item) continue;
        cairo_pattern_t *pattern = strip_pattern(strip);
        cairo_save(cairo);
        cairo_translate(cairo, strip->window.x, strip->window.y);
        cairo_set_source(cairo, pattern);
        cairo_paint(cairo);
        cairo_restore(cairo);
        cairo_pattern_destroy(pattern);
    }
}

void light_free(PageLight *light) {
    for (size_t i = 0; i < light->count; i++) cairo_surface_destroy(light->strips[i].surface);
    mem_free(light->strips);
    if (light->file) (void)fclose(light->file);
    *light = (PageLight){0};
}
