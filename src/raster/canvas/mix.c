#include "raster/canvas/mix.h"

#include "base/memory.h"
#include "raster/canvas/tiles.h"

/* Colours are premultiplied, so every plane mixes alike. */
static void mix_tile(Tile *out, const Tile *from, const Tile *to, float share, size_t planes) {
    for (size_t c = 0; c < planes; c++)
        for (size_t i = 0; i < TILE_PIXELS; i++)
            out->planes[c][i] =
                from->planes[c][i] + share * (to->planes[c][i] - from->planes[c][i]);
}

bool canvas_mix(Canvas *out, const Canvas *from, const Canvas *to, double share) {
    const size_t planes = from->opaque ? ALPHA : CHANNELS;
    for (size_t i = 0; i < grid_size(out->damage.grid); i++) {
        const Tile *a = from->tiles[i], *b = to->tiles[i];
        if (!a && !b) {
            mem_free(out->tiles[i]);
            out->tiles[i] = NULL;
            continue;
        }
        if (!out->tiles[i]) out->tiles[i] = mem_aligned(1, sizeof(Tile));
        if (!out->tiles[i]) return false;
        mix_tile(out->tiles[i], a ? a : &from->background, b ? b : &to->background, (float)share,
                 planes);
    }
    mix_tile(&out->background, &from->background, &to->background, (float)share, planes);
    out->opaque = from->opaque;
    canvas_follow(out, out->version);
    return true;
}

void canvas_follow(Canvas *canvas, uint64_t version) {
    canvas->version = (version > canvas->version ? version : canvas->version) + 1;
    for (size_t i = 0; i < grid_size(canvas->damage.grid); i++)
        canvas->versions[i] = canvas->version;
}
