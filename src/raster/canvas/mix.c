#include "raster/canvas/mix.h"

#include "base/memory.h"
#include "raster/canvas/tiles.h"

#include <string.h>

enum { MIX_TASK_TILES = 128 };

typedef struct CanvasMix {
    Canvas *out;
    const Canvas *from, *to;
    float share;
} CanvasMix;

/* Colours are premultiplied, so every plane mixes alike. NULL stands for the background. */
static void mix_tile(const CanvasMix *mix, Tile *out, const Tile *from, const Tile *to) {
    if (!from) from = &mix->from->background;
    if (!to) to = &mix->to->background;
    const float share = mix->share;
    for (size_t c = 0; c < (mix->from->opaque ? ALPHA : CHANNELS); c++) {
        float plane[TILE_PIXELS]; /* since `out` may be `from`, which would stop it vectorising */
        for (size_t i = 0; i < TILE_PIXELS; i++)
            plane[i] = from->planes[c][i] + share * (to->planes[c][i] - from->planes[c][i]);
        memcpy(out->planes[c], plane, sizeof plane);
    }
}

static void mix_some(void *context, size_t task, size_t worker) {
    (void)worker;
    const CanvasMix *mix = context;
    const size_t end = min_size(grid_size(mix->out->damage.grid), (task + 1) * MIX_TASK_TILES);
    for (size_t i = task * MIX_TASK_TILES; i < end; i++)
        if (mix->out->tiles[i])
            mix_tile(mix, mix->out->tiles[i], mix->from->tiles[i], mix->to->tiles[i]);
}

/* Gives `out` a tile wherever either canvas has one, and marks the tiles that may change. */
static bool prepare_tiles(const CanvasMix *mix, bool new_background) {
    Canvas *out = mix->out;
    out->version++;
    out->changed_count = 0;
    for (size_t i = 0; i < grid_size(out->damage.grid); i++) {
        const bool needed = mix->from->tiles[i] || mix->to->tiles[i];
        if (!needed && !out->tiles[i] && !new_background) continue;
        out->versions[i] = out->version;
        out->changed[out->changed_count++] = (uint32_t)i;
        if (!needed) {
            mem_free(out->tiles[i]);
            out->tiles[i] = NULL;
        } else if (!out->tiles[i]) {
            out->tiles[i] = mem_aligned(1, sizeof(Tile));
            if (!out->tiles[i]) return false;
            *out->tiles[i] = out->background; /* what it showed, in case `out` is `from` */
        }
    }
    return true;
}

bool canvas_mix(Canvas *out, const Canvas *from, const Canvas *to, double share) {
    CanvasMix mix = {out, from, to, (float)share};
    Tile background = {0};
    mix_tile(&mix, &background, NULL, NULL);
    bool new_background = !out->version;
    for (size_t c = 0; c < CHANNELS; c++)
        new_background |= background.planes[c][0] != out->background.planes[c][0];
    if (!prepare_tiles(&mix, new_background)) return false;
    pool_run(out->pool, (grid_size(out->damage.grid) + MIX_TASK_TILES - 1) / MIX_TASK_TILES,
             mix_some, &mix);
    out->background = background;
    out->opaque = from->opaque;
    return true;
}

void canvas_follow(Canvas *canvas, uint64_t version) {
    canvas->version = (version > canvas->version ? version : canvas->version) + 1;
    for (size_t i = 0; i < grid_size(canvas->damage.grid); i++)
        canvas->versions[i] = canvas->version;
}
