#include "cli/play/screen.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <string.h>

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
static int32_t most(int32_t a, int32_t b) { return a > b ? a : b; }

bool screen_resize(Screen *screen, Size size) {
    screen_free(screen);
    screen->canvas = canvas_create((Window){0, 0, size.width, size.height}, NULL, cpu_detect());
    screen->strip = mem_alloc((size_t)size.width * TILE, RGBA);
    return screen->canvas && screen->strip && layer_reset(&screen->under, size) &&
           layer_reset(&screen->over, size);
}

void screen_free(Screen *screen) {
    if (screen->canvas) canvas_destroy(screen->canvas);
    layer_free(&screen->under);
    layer_free(&screen->over);
    mem_free(screen->strip);
    *screen = (Screen){0};
}

/* The frame's tile at (x, y) need not line up with the window's tiles. */
static void copy_tile(Screen *screen, const Layer *frame, int32_t x, int32_t y) {
    Layer *under = &screen->under;
    const Window at = screen->frame;
    const int32_t left = most(at.x + x, 0), top = most(at.y + y, 0);
    const int32_t right = least(at.x + least(x + TILE, at.width), under->size.width);
    const int32_t bottom = least(at.y + least(y + TILE, at.height), under->size.height);
    for (int32_t row = top; row < bottom && left < right; row++) {
        memcpy(layer_pixel(under, left, row), layer_pixel(frame, left - at.x, row - at.y),
               (size_t)(right - left) * RGBA);
        bool *marks = under->changed + row / TILE * tiles_across(under->size.width);
        marks[left / TILE] = marks[(right - 1) / TILE] = true;
    }
}

void screen_take_frame(Screen *screen, Layer *frame) {
    const Size size = frame->size, space = screen->under.size;
    if (!size_equal(size, (Size){screen->frame.width, screen->frame.height})) {
        screen->frame = (Window){(space.width - size.width) / 2, (space.height - size.height) / 2,
                                 size.width, size.height};
        memset(layer_pixel(&screen->under, 0, 0), 0,
               (size_t)space.height * screen->under.picture.strides[0]);
        layer_mark_all(&screen->under);
        layer_mark_all(frame);
    }
    if (screen->stretched) layer_mark_all(frame);
    screen->stretched = false;
    bool *mark = frame->changed;
    for (int32_t y = 0; y < size.height; y += TILE)
        for (int32_t x = 0; x < size.width; x += TILE, mark++) {
            if (*mark) copy_tile(screen, frame, x, y);
            *mark = false;
        }
}

void screen_stretch(Screen *screen, const Layer *frame, Box area, FrameStretch stretch,
                    Colour background) {
    const double scale = view_pixel_scale(frame->size);
    const Window at = screen->frame;
    const Box pixels =
        box_intersect((Box){area.x0 * scale, area.y0 * scale, area.x1 * scale, area.y1 * scale},
                      (Box){0, 0, at.width - 1, at.height - 1});
    const uint8_t blank[RGBA] = {(uint8_t)(255 * background.r + 0.5F),
                                 (uint8_t)(255 * background.g + 0.5F),
                                 (uint8_t)(255 * background.b + 0.5F), 255};
    const Size size = screen->under.size;
    for (int32_t y = most((int32_t)pixels.y0, -at.y); y < pixels.y1 && at.y + y < size.height; y++)
        for (int32_t x = most((int32_t)pixels.x0, -at.x); x < pixels.x1 && at.x + x < size.width;
             x++) {
            const Vec2 from = vec_scale(vec_step((Vec2){x + 0.5, y + 0.5}, stretch.shift, -scale),
                                        1 / stretch.scale);
            memcpy(layer_pixel(&screen->under, at.x + x, at.y + y),
                   box_contains(pixels, from) ? layer_pixel(frame, (int32_t)from.x, (int32_t)from.y)
                                              : blank,
                   RGBA);
        }
    layer_mark_all(&screen->under);
    screen->stretched = true;
}

bool screen_paint_overlay(Screen *screen, const DrawList *list) {
    if (!canvas_paint(screen->canvas, list, NULL, 0)) return false;
    layer_update(&screen->over, screen->canvas);
    return true;
}

static void blend_row(const uint8_t *under, const uint8_t *over, size_t bytes, uint8_t *out) {
    for (size_t i = 0; i < bytes; i += RGBA) {
        const unsigned alpha = over[i + 3];
        memcpy(out + i, under + i, RGBA);
        for (size_t c = i; alpha && c < i + 3; c++)
            out[c] = (uint8_t)((over[c] * alpha + under[c] * (255 - alpha) + 127) / 255);
        out[i + 3] = 255;
    }
}

static void show_area(const Screen *screen, Display *display, Window area) {
    const size_t stride = (size_t)area.width * RGBA;
    for (int32_t row = 0; row < area.height; row++)
        blend_row(layer_pixel(&screen->under, area.x, area.y + row),
                  layer_pixel(&screen->over, area.x, area.y + row), stride,
                  screen->strip + (size_t)row * stride);
    display_put(display, area, screen->strip, stride);
}

void screen_show(Screen *screen, Display *display) {
    const Size size = screen->under.size;
    const int32_t across = tiles_across(size.width);
    for (int32_t y = 0; y < size.height; y += TILE) {
        bool *under = screen->under.changed + y / TILE * across;
        bool *over = screen->over.changed + y / TILE * across;
        for (int32_t end = 0; end < across; end++) {
            const int32_t x = end * TILE;
            for (; end < across && (under[end] || over[end]); end++) under[end] = over[end] = false;
            const int32_t width = least(end * TILE, size.width) - x;
            if (width)
                show_area(screen, display, (Window){x, y, width, least(TILE, size.height - y)});
        }
    }
}
