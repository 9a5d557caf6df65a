#include "raster/canvas/layer.h"

#include <string.h>

static float least(float a, float b) { return a < b ? a : b; }
static float greatest(float a, float b) { return a > b ? a : b; }

void layer_start(BlendLayer *layer, DrawBlend blend) {
    layer->blend = blend;
    if (blend == BLEND_OVER) return;
    memset(&layer->colours, 0, sizeof layer->colours);
    memset(layer->most, 0, sizeof layer->most);
}

/* An ink is summed as the light that it takes away. */
static Colour gathered_colour(const BlendLayer *layer, Colour c) {
    return layer->blend == BLEND_SUBTRACT ? (Colour){1 - c.r, 1 - c.g, 1 - c.b, c.a} : c;
}

void layer_add_cover(BlendLayer *layer, const Cover *cover, const DrawItem *item) {
    const double width = item->kind == DRAW_CAPSULE    ? item->capsule.width
                         : item->kind == DRAW_POLYLINE ? item->path.width
                                                       : 1;
    Colour colour = item->colour;
    const int32_t first = cover->rows.first * TILE, end = cover->rows.end * TILE;
    const float gain = (float)(1 / lesser(width, 1));
    for (int32_t i = first; i < end; i++)
        layer->most[i] = greatest(cover->shares[i] * gain, layer->most[i]);
    if (layer->blend == BLEND_MERGE) {
        cover->kernels->blend(&layer->colours, cover->shares, colour, cover->rows, false);
        return;
    }
    colour = gathered_colour(layer, colour);
    const float values[] = {colour.r * colour.a, colour.g * colour.a, colour.b * colour.a};
    for (size_t c = 0; c < ALPHA; c++)
        for (int32_t i = first; i < end; i++)
            layer->colours.planes[c][i] += cover->shares[i] * values[c];
}

void layer_add_segments(BlendLayer *layer, const Kernels *kernels, const SegmentShape *shapes,
                        const Colour *colours, size_t count) {
    for (size_t i = 0; i < count; i++)
        kernels->gather_segment(&layer->colours, layer->most, &shapes[i],
                                gathered_colour(layer, colours[i]), layer->blend != BLEND_MERGE);
}

static void lay_merged(const BlendLayer *restrict layer, Tile *restrict tile, bool opaque) {
    const float *alpha = layer->colours.planes[ALPHA];
    float kept[TILE_PIXELS];
    for (size_t i = 0; i < TILE_PIXELS; i++)
        kept[i] = least(layer->most[i], alpha[i]) / (alpha[i] + 1e-20F);
    for (size_t c = 0; c < (opaque ? ALPHA : CHANNELS); c++)
        for (size_t i = 0; i < TILE_PIXELS; i++)
            tile->planes[c][i] = tile->planes[c][i] * (1 - alpha[i] * kept[i]) +
                                 layer->colours.planes[c][i] * kept[i];
}

/* The sums are laid as the colour that they give on black, or for inks on white, at the least
 * opacity that can hold it. */
static void lay_summed(const BlendLayer *restrict layer, Tile *restrict tile, bool opaque) {
    const float inks = layer->blend == BLEND_SUBTRACT, sign = 1 - 2 * inks;
    float sums[ALPHA][TILE_PIXELS], most[TILE_PIXELS], alpha[TILE_PIXELS] = {0};
    for (size_t i = 0; i < TILE_PIXELS; i++) most[i] = least(layer->most[i], 1);
    for (size_t c = 0; c < ALPHA; c++) {
        for (size_t i = 0; i < TILE_PIXELS; i++) {
            sums[c][i] = least(layer->colours.planes[c][i], most[i]);
            alpha[i] = greatest(alpha[i], sums[c][i]);
        }
    }
    for (size_t c = 0; c < ALPHA; c++) {
        float *plane = tile->planes[c];
        for (size_t i = 0; i < TILE_PIXELS; i++)
            plane[i] = plane[i] * (1 - alpha[i]) + (inks * alpha[i] + sign * sums[c][i]);
    }
    if (opaque) return;
    for (size_t i = 0; i < TILE_PIXELS; i++)
        tile->planes[ALPHA][i] += alpha[i] * (1 - tile->planes[ALPHA][i]);
}

void layer_lay(const BlendLayer *layer, Tile *tile, bool opaque) {
    (layer->blend == BLEND_MERGE ? lay_merged : lay_summed)(layer, tile, opaque);
}
