/* Each output pixel is the mean of the image over the pixel's footprint. A smooth image's footprint
 * is at least one of its own pixels wide, which is linear interpolation. */
#include "raster/canvas/image.h"

/* Along one axis, in the image's pixels. */
typedef struct Footprint {
    double from, to;
    Extent pixels;
} Footprint;

static void find_footprints(Footprint out[TILE], double start, double step, int32_t size,
                            bool smooth) {
    const double half = (smooth ? greater(step, 1) : step) / 2;
    for (int32_t i = 0; i < TILE; i++) {
        const double middle = (start + i + 0.5) * step;
        const double from = clamp(middle - half, 0, size), to = clamp(middle + half, 0, size);
        out[i] = (Footprint){from, to, {(int32_t)from, to > from ? (int32_t)ceil(to) : 0}};
    }
}

static float weight_of(const Footprint *footprint, int32_t pixel) {
    return (float)((lesser(footprint->to, pixel + 1) - greater(footprint->from, pixel)) /
                   (footprint->to - footprint->from));
}

static const uint8_t *pixel_at(const DrawImage *image, int32_t x, int32_t y) {
    return image->rgba + ((size_t)y * (size_t)image->width + (size_t)x) * CHANNELS;
}

/* Adds a share of one of the image's pixels to pixel i of a premultiplied tile. */
static void add_pixel(Tile *tile, int32_t i, const uint8_t *pixel, float weight) {
    const float alpha = weight * ((float)pixel[ALPHA] / 255);
    for (size_t c = 0; c < ALPHA; c++)
        tile->planes[c][i] += alpha * ((float)pixel[c] * (1.0F / 255));
    tile->planes[ALPHA][i] += alpha;
}

static void resample(Tile *out, const PlacedImage *placed, Vec2 start) {
    const DrawImage *image = &placed->source;
    Footprint across[TILE], down[TILE];
    find_footprints(across, start.x, image->width / box_width(placed->box), image->width,
                    image->smooth);
    find_footprints(down, start.y, image->height / box_height(placed->box), image->height,
                    image->smooth);
    for (int32_t y = 0; y < TILE; y++) {
        for (int32_t row = down[y].pixels.first; row < down[y].pixels.end; row++) {
            const float weight = weight_of(&down[y], row);
            for (int32_t x = 0; x < TILE; x++)
                for (int32_t column = across[x].pixels.first; column < across[x].pixels.end;
                     column++)
                    add_pixel(out, y * TILE + x, pixel_at(image, column, row),
                              weight * weight_of(&across[x], column));
        }
    }
}

static void copy_pixels(Tile *out, const DrawImage *image, int32_t left, int32_t top) {
    const Extent columns = extent_intersect((Extent){-left, image->width - left}, WHOLE_TILE);
    const Extent rows = extent_intersect((Extent){-top, image->height - top}, WHOLE_TILE);
    for (int32_t y = rows.first; y < rows.end; y++)
        for (int32_t x = columns.first; x < columns.end; x++)
            add_pixel(out, y * TILE + x, pixel_at(image, left + x, top + y), 1);
}

void paint_image(Tile *restrict tile, const Cover *restrict cover, const PlacedImage *image,
                 float opacity, bool opaque) {
    const Box box = image->box;
    const Vec2 start = {cover->corner.x - box.x0, cover->corner.y - box.y0};
    Tile own = {0};
    if (box_width(box) == image->source.width && box_height(box) == image->source.height &&
        start.x == floor(start.x) && start.y == floor(start.y))
        copy_pixels(&own, &image->source, (int32_t)start.x, (int32_t)start.y);
    else
        resample(&own, image, start);
    for (size_t c = 0; c < (opaque ? ALPHA : CHANNELS); c++) {
        for (size_t i = 0; i < TILE_PIXELS; i++) {
            const float share = cover->shares[i] * opacity;
            tile->planes[c][i] =
                tile->planes[c][i] * (1 - share * own.planes[ALPHA][i]) + share * own.planes[c][i];
        }
    }
}
