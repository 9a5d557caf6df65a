#include "draw/png.h"

#include "base/hash.h"

#include <png.h>

static bool reject(const png_image *png, Text name, Diag *diag) {
    diag_error(diag, name.where, "cannot read \"%s\" as a PNG: %s", name.text, png->message);
    return diag_hint(diag, "save the picture as a PNG");
}

static bool read_pixels(DrawImage *out, png_image *png, Text name, size_t *pixels, Arena *arena,
                        Diag *diag) {
    const size_t count = (size_t)png->width * png->height;
    if (png->width > IMAGE_SIDE_LIMIT || png->height > IMAGE_SIDE_LIMIT ||
        (*pixels += count) > IMAGE_MEGAPIXELS * (size_t)1000000) {
        diag_error(diag, name.where,
                   "\"%s\" is %ux%u; the limits are %d pixels a side, and %d million in all images",
                   name.text, png->width, png->height, IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXELS);
        return diag_hint(diag, "scale it down");
    }
    png->format = PNG_FORMAT_RGBA;
    png->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    uint8_t *rgba = arena_alloc(arena, count, 4);
    if (!rgba) return diag_no_memory(diag);
    if (!png_image_finish_read(png, NULL, rgba, 0, NULL)) return reject(png, name, diag);
    *out = (DrawImage){0, (int32_t)png->width, (int32_t)png->height, rgba, .smooth = true};
    return true;
}

bool image_decode(DrawImage *out, Text name, const char *bytes, size_t length, size_t *pixels,
                  Arena *arena, Diag *diag) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    const bool ok = png_image_begin_read_from_memory(&png, bytes, length)
                        ? read_pixels(out, &png, name, pixels, arena, diag)
                        : reject(&png, name, diag);
    png_image_free(&png);
    if (ok) out->id = hash_bytes(0, bytes, length);
    return ok;
}
