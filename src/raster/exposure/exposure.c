#include "raster/exposure/exposure.h"

#include "base/maths.h"
#include "base/memory.h"
#include "raster/exposure/tiles.h"
#include "raster/fingerprint.h"

#define INVISIBLE 1e-6 /* luminosity times E; a fifteenth of a 16-bit code */

Film *film_create(const FilmSpec *spec, double scale, Window window, Pool *pool, unsigned cpu) {
    Film *film = NEW(Film, 1);
    if (!film) return NULL;
    const TileGrid whole = grid_of_window(window);
    const Box area = spec->area;
    *film = (Film){.spec = *spec,
                   .scale = scale,
                   .window = window,
                   .xs = pixels_between(area.x0 * scale, area.x1 * scale, pixels_of(whole.columns)),
                   .ys = pixels_between(area.y0 * scale, area.y1 * scale, pixels_of(whole.rows)),
                   .planes = spec->coloured ? MOST_PLANES : 1,
                   .pool = pool,
                   .kernels = kernels_for(cpu)};
    if (!extent_is_empty(film->xs) && !extent_is_empty(film->ys))
        film->grid = (TileGrid){tiles_holding(film->xs), tiles_holding(film->ys)};
    if (!(spec->fade > 0 && isfinite(spec->fade))) film->spec.fade = 0;
    const double rest[] = {scale, spec->reach, film->spec.fade, spec->coloured};
    film->seed = FINGERPRINT(FINGERPRINT(FINGERPRINT(0, spec->transform), area), rest);
    film->tiles = NEW(FilmTile, grid_size(film->grid));
    film->stamps = NEW(uint64_t, grid_size(film->grid));
    film->groups = NEW(struct Group *, pool_size(pool));
    film->group_count = film->groups ? pool_size(pool) : 0;
    if (film->tiles && film->stamps && film->groups) return film;
    film->grid = (TileGrid){0};
    film_destroy(film);
    return NULL;
}

void film_clear(Film *film) {
    for (size_t i = 0; i < grid_size(film->grid); i++) {
        if (!film->tiles[i].recent) continue;
        mem_free(film->tiles[i].recent);
        mem_free(film->tiles[i].settled);
        film->tiles[i] = (FilmTile){0};
        film->stamps[i] = 0;
    }
}

void film_destroy(Film *film) {
    if (!film) return;
    film_clear(film);
    mem_free(film->tiles);
    mem_free(film->stamps);
    for (size_t i = 0; i < film->group_count; i++) group_destroy(film->groups[i]);
    mem_free(film->groups);
    mem_free(film);
}

const float *film_planes(const Film *film, size_t tile, float scratch[MOST_PLANES * TILE_PIXELS]) {
    const float *recent = film->tiles[tile].recent, *settled = film->tiles[tile].settled;
    if (!settled) return recent;
    for (size_t i = 0; i < film->planes * TILE_PIXELS; i++) scratch[i] = settled[i] + recent[i];
    return scratch;
}

double film_gain(const Film *film, size_t tile, double t) {
    if (!(film->spec.fade > 0)) return 1;
    const double exponent = film->tiles[tile].epoch - t / film->spec.fade;
    return exponent > -200 ? maths_exp(fmin(exponent, EPOCH)) : 0;
}

/* Light that has faded from sight stops changing, so a long clip costs no more than a short. */
static void fade_stamps(const Film *film, size_t first, size_t count, double luminosity, double t,
                        uint64_t *stamps) {
    double epoch = NAN, gain = 0;
    for (size_t i = 0; i < count; i++) {
        if (!stamps[i]) continue;
        const FilmTile *tile = &film->tiles[first + i];
        if (tile->epoch != epoch) gain = film_gain(film, first + i, t);
        epoch = tile->epoch;
        const bool seen = luminosity * gain * tile->bound >= INVISIBLE;
        stamps[i] = seen ? FINGERPRINT(stamps[i], gain) | 1 : 0;
    }
}

void film_stamps(const Film *film, TileGrid grid, double luminosity, double t, uint64_t *stamps) {
    const size_t count = extent_size(grid.columns);
    for (int32_t row = grid.rows.first; row < grid.rows.end; row++, stamps += count) {
        const size_t first = grid_index(film->grid, grid.columns.first, row);
        memcpy(stamps, film->stamps + first, count * sizeof *stamps);
        if (film->spec.fade > 0) fade_stamps(film, first, count, luminosity, t, stamps);
    }
}
