#include "raster/exposure/exposure.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "raster/exposure/tiles.h"

#define INVISIBLE 1e-6 /* luminosity times E; a fifteenth of a 16-bit code */

ExposureBuffer *exposure_create(const ExposureSetup *spec, double scale, Window window, Pool *pool,
                                unsigned cpu) {
    ExposureBuffer *exposure = NEW(ExposureBuffer, 1);
    if (!exposure) return NULL;
    const TileGrid whole = grid_of_window(window);
    const Box area = spec->area;
    *exposure = (ExposureBuffer){
        .spec = *spec,
        .scale = scale,
        .window = window,
        .xs = pixels_between(area.x0 * scale, area.x1 * scale, pixels_of(whole.columns)),
        .ys = pixels_between(area.y0 * scale, area.y1 * scale, pixels_of(whole.rows)),
        .planes = spec->coloured ? MOST_PLANES : 1,
        .pool = pool,
        .kernels = kernels_for(cpu)};
    if (!extent_is_empty(exposure->xs) && !extent_is_empty(exposure->ys))
        exposure->grid = (TileGrid){tiles_holding(exposure->xs), tiles_holding(exposure->ys)};
    if (!(spec->fade > 0 && isfinite(spec->fade))) exposure->spec.fade = 0;
    const double rest[] = {scale, spec->reach, exposure->spec.fade, spec->coloured, spec->grain};
    exposure->seed = HASH_VALUE(HASH_VALUE(HASH_VALUE(0, spec->transform), area), rest);
    exposure->tiles = NEW(ExposureTile, grid_size(exposure->grid));
    exposure->stamps = NEW(uint64_t, grid_size(exposure->grid));
    exposure->groups = NEW(struct Group *, pool_size(pool));
    exposure->group_count = exposure->groups ? pool_size(pool) : 0;
    if (exposure->tiles && exposure->stamps && exposure->groups) return exposure;
    exposure->grid = (TileGrid){0};
    exposure_destroy(exposure);
    return NULL;
}

void exposure_clear(ExposureBuffer *exposure) {
    for (size_t i = 0; i < grid_size(exposure->grid); i++) {
        if (!exposure->tiles[i].recent) continue;
        mem_free(exposure->tiles[i].recent);
        mem_free(exposure->tiles[i].settled);
        exposure->tiles[i] = (ExposureTile){0};
        exposure->stamps[i] = 0;
    }
}

/* Planes that may be absent. */
static void copy_planes(const ExposureBuffer *exposure, float **planes, bool present,
                        StateCopy *copy) {
    if (!present || copy->failed) return;
    if (copy->restoring) *planes = mem_aligned(exposure->planes * TILE_PIXELS, sizeof(float));
    if (*planes)
        COPY_ITEMS(copy, *planes, exposure->planes * TILE_PIXELS);
    else
        copy->failed = true;
}

void exposure_copy_state(ExposureBuffer *exposure, StateCopy *copy) {
    if (copy->restoring) exposure_clear(exposure);
    for (size_t i = 0; i < grid_size(exposure->grid) && !copy->failed; i++) {
        ExposureTile *tile = &exposure->tiles[i];
        bool present[] = {tile->recent != NULL, tile->settled != NULL};
        COPY_VALUE(copy, present);
        if (!present[0]) continue;
        copy_planes(exposure, &tile->recent, true, copy);
        copy_planes(exposure, &tile->settled, present[1], copy);
        COPY_VALUE(copy, tile->epoch);
        COPY_VALUE(copy, tile->bound);
        COPY_VALUE(copy, tile->pending);
        COPY_VALUE(copy, exposure->stamps[i]);
    }
}

void exposure_destroy(ExposureBuffer *exposure) {
    if (!exposure) return;
    exposure_clear(exposure);
    mem_free(exposure->tiles);
    mem_free(exposure->stamps);
    for (size_t i = 0; i < exposure->group_count; i++) group_destroy(exposure->groups[i]);
    mem_free(exposure->groups);
    mem_free(exposure);
}

const float *exposure_planes(const ExposureBuffer *exposure, size_t tile,
                             float scratch[MOST_PLANES * TILE_PIXELS]) {
    const float *recent = exposure->tiles[tile].recent, *settled = exposure->tiles[tile].settled;
    if (!settled) return recent;
    for (size_t i = 0; i < exposure->planes * TILE_PIXELS; i++) scratch[i] = settled[i] + recent[i];
    return scratch;
}

double exposure_gain(const ExposureBuffer *exposure, size_t tile, double t) {
    if (!(exposure->spec.fade > 0)) return 1;
    const double exponent = exposure->tiles[tile].epoch - t / exposure->spec.fade;
    return exponent > -200 ? maths_exp(fmin(exponent, EPOCH)) : 0;
}

/* Light that has faded from sight stops changing, so a long clip costs no more than a short. */
static void fade_stamps(const ExposureBuffer *exposure, size_t first, size_t count,
                        double luminosity, double t, uint64_t *stamps) {
    double epoch = NAN, gain = 0;
    for (size_t i = 0; i < count; i++) {
        if (!stamps[i]) continue;
        const ExposureTile *tile = &exposure->tiles[first + i];
        if (tile->epoch != epoch) gain = exposure_gain(exposure, first + i, t);
        epoch = tile->epoch;
        const bool seen = luminosity * gain * tile->bound >= INVISIBLE;
        stamps[i] = seen ? HASH_VALUE(stamps[i], gain) | 1 : 0;
    }
}

void exposure_stamps(const ExposureBuffer *exposure, TileGrid grid, double luminosity, double t,
                     uint64_t *stamps) {
    const size_t count = extent_size(grid.columns);
    for (int32_t row = grid.rows.first; row < grid.rows.end; row++, stamps += count) {
        const size_t first = grid_index(exposure->grid, grid.columns.first, row);
        memcpy(stamps, exposure->stamps + first, count * sizeof *stamps);
        if (exposure->spec.fade > 0) fade_stamps(exposure, first, count, luminosity, t, stamps);
    }
}
