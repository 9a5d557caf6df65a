/* A Gaussian is a profile across times a profile down, so a sample costs one multiplication and one
 * addition a pixel. Each tile takes its samples in order and keeps its own books, which makes its
 * sums the same whoever adds them and whatever else is being drawn. */
#include "raster/film.h"

#include "base/maths.h"
#include "base/memory.h"
#include "raster/film_tiles.h"
#include "raster/fingerprint.h"

#include <stdatomic.h>

#define LEAST_SIGMA 0.6  /* output pixels; narrower light would fall between the pixels */
#define EPOCH 16.0       /* fades; within one, newer light is weighted up and the old left alone */
#define FORGOTTEN 1e-30F /* faded light below this is dropped, before it turns denormal */
#define INVISIBLE 1e-6   /* luminosity times E; a fifteenth of a 16-bit code */

enum {
    CARRY_EVERY = 2048,       /* samples; a float sums this many to a few parts in 100,000 */
    STRIPE = 4,               /* rows of tiles that go to one thread together */
    THREADED_PIXELS = 1 << 22 /* less work than this does not repay waking a thread */
};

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
    film->profiles =
        mem_aligned(pool_size(pool) * extent_size(film->grid.columns), TILE * sizeof(float));
    if (film->tiles && film->stamps && film->profiles) return film;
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
    mem_free(film->profiles);
    mem_free(film);
}

/* A sample in output pixels. */
typedef struct Spot {
    Vec2 centre;
    double sigma;
    Extent xs, ys;
    double epoch;
    float gains[MOST_PLANES];
    uint64_t stamp;
} Spot;

/* False if it lights nothing. */
static inline bool place_spot(const Film *film, const LightSample *sample, Spot *spot) {
    const double sigma = sample->sigma * film->scale;
    const Vec2 at = vec_scale(transform_point(film->spec.transform, sample->at), film->scale);
    spot->centre = at;
    spot->sigma = sigma > LEAST_SIGMA ? sigma : LEAST_SIGMA;
    const double reach = film->spec.reach * spot->sigma;
    spot->ys = pixels_between(at.y - reach, at.y + reach, film->ys);
    if (extent_is_empty(spot->ys)) return false;
    spot->xs = pixels_between(at.x - reach, at.x + reach, film->xs);
    return !extent_is_empty(spot->xs) && sigma > 0 && isfinite(at.x + at.y + sigma);
}

/* False if it carries no light. */
static bool weigh_spot(const Film *film, const LightSample *sample, Spot *spot) {
    double gain = sample->seconds;
    const double narrowing = sample->sigma * film->scale / LEAST_SIGMA;
    if (narrowing < 1) gain *= narrowing * narrowing;
    spot->epoch = 0;
    if (film->spec.fade > 0) {
        const double fades = sample->t / film->spec.fade;
        spot->epoch = floor(fades / EPOCH) * EPOCH;
        gain *= maths_exp(fades - spot->epoch);
    }
    const Colour colour = sample->colour;
    const float energy = (float)(film->spec.coloured ? gain * colour.a : gain);
    const float shape[] = {energy, sample->sigma};
    spot->gains[0] = energy;
    spot->stamp = FINGERPRINT(FINGERPRINT(FINGERPRINT(film->seed, sample->at), shape), spot->epoch);
    if (film->spec.coloured) {
        if (isnan(colour.r + colour.g + colour.b)) return false;
        spot->gains[1 + RED] = energy * (float)clamp(colour.r, 0, 1);
        spot->gains[1 + GREEN] = energy * (float)clamp(colour.g, 0, 1);
        spot->gains[1 + BLUE] = energy * (float)clamp(colour.b, 0, 1);
        spot->stamp = FINGERPRINT(spot->stamp, colour);
    }
    return energy > 0 && isfinite(energy);
}

static void dim(float *values, size_t count, float factor) {
    const float least = factor > 0 ? FORGOTTEN / factor : INFINITY;
    for (size_t i = 0; values && i < count; i++)
        values[i] = (values[i] > least ? values[i] : 0) * factor;
}

/* Brings a tile up to a spot's epoch, and returns what weighs the spot in the tile's. */
static float share_epoch(const Film *film, FilmTile *tile, double epoch) {
    const float factor = (float)maths_exp(-fabs(epoch - tile->epoch));
    if (epoch < tile->epoch) return factor;
    dim(tile->recent, film->planes * TILE_PIXELS, factor);
    dim(tile->settled, film->planes * TILE_PIXELS, factor);
    tile->bound *= factor;
    tile->epoch = epoch;
    return 1;
}

/* What the larger sum rounds away stays behind in the smaller, so nothing is lost. */
static bool carry(const Film *film, FilmTile *tile) {
    const size_t count = film->planes * TILE_PIXELS;
    if (!tile->settled) tile->settled = mem_aligned(count, sizeof(float));
    if (!tile->settled) return false;
    float *restrict settled = tile->settled, *restrict recent = tile->recent;
    for (size_t i = 0; i < count; i++) {
        const float sum = settled[i] + recent[i];
        recent[i] -= sum - settled[i];
        settled[i] = sum;
    }
    tile->pending = 0;
    return true;
}

static bool expose_row(Film *film, const Spot *spot, int32_t row, const float *across,
                       const float *down) {
    const Extent columns = tiles_holding(spot->xs), rows = pixels_within(spot->ys, row);
    const size_t first = grid_index(film->grid, columns.first, row);
    for (size_t i = first; i < first + extent_size(columns); i++, across += TILE) {
        FilmTile *tile = &film->tiles[i];
        if (!tile->recent) {
            tile->recent = mem_aligned(film->planes * TILE_PIXELS, sizeof(float));
            tile->epoch = spot->epoch;
            if (!tile->recent) return false;
        }
        if (tile->pending == CARRY_EVERY && !carry(film, tile)) return false;
        const float weight = tile->epoch == spot->epoch ? 1 : share_epoch(film, tile, spot->epoch);
        for (size_t p = 0; p < film->planes; p++)
            film->kernels->expose(tile->recent + p * TILE_PIXELS, across, down,
                                  weight * spot->gains[p], rows);
        tile->pending++;
        tile->bound += weight * spot->gains[0];
        film->stamps[i] = fingerprint_word(film->stamps[i], spot->stamp) | 1;
    }
    return true;
}

static void find_profile(const Film *film, float *out, Extent tiles, double centre, Extent pixels,
                         float falloff) {
    const int32_t edge = tiles.first * TILE;
    film->kernels->profile(out, extent_size(tiles), edge + 0.5 - centre, falloff,
                           (Extent){pixels.first - edge, pixels.end - edge});
}

typedef struct Batch {
    Film *film;
    const LightSample *samples;
    size_t count;
    uint32_t tasks; /* stripes are dealt among these in turn */
    atomic_bool failed;
} Batch;

static bool expose_sample(const Batch *batch, const LightSample *sample, size_t task,
                          float *across) {
    Film *film = batch->film;
    Spot spot;
    if (!place_spot(film, sample, &spot)) return true;
    const Extent rows = tiles_holding(spot.ys);
    const float falloff = (float)(0.5 / (spot.sigma * spot.sigma));
    bool started = false;
    for (int32_t row = rows.first; row < rows.end; row++) {
        if (batch->tasks > 1 && (uint32_t)row / STRIPE % batch->tasks != task) continue;
        if (!started) {
            if (!weigh_spot(film, sample, &spot)) return true;
            find_profile(film, across, tiles_holding(spot.xs), spot.centre.x, spot.xs, falloff);
            started = true;
        }
        _Alignas(64) float down[TILE];
        find_profile(film, down, (Extent){row, row + 1}, spot.centre.y, spot.ys, falloff);
        if (!expose_row(film, &spot, row, across, down)) return false;
    }
    return true;
}

static void expose_stripes(void *context, size_t task, size_t worker) {
    Batch *batch = context;
    float *across = batch->film->profiles + worker * extent_size(batch->film->grid.columns) * TILE;
    for (size_t i = 0; i < batch->count; i++) {
        if (expose_sample(batch, &batch->samples[i], task, across)) continue;
        batch->failed = true;
        return;
    }
}

static bool worth_threads(const Film *film, const LightSample *samples, size_t count) {
    size_t pixels = 0;
    for (size_t i = 0; i < count && pixels < THREADED_PIXELS; i++) {
        Spot spot;
        if (place_spot(film, &samples[i], &spot))
            pixels += (extent_size(spot.xs) + TILE) * (extent_size(spot.ys) + TILE);
    }
    return pixels >= THREADED_PIXELS;
}

bool film_expose(Film *film, const LightSample *samples, size_t count) {
    Batch batch = {.film = film, .samples = samples, .count = count, .tasks = 1};
    if (film->pool && worth_threads(film, samples, count))
        batch.tasks = (uint32_t)pool_size(film->pool);
    pool_run(film->pool, batch.tasks, expose_stripes, &batch);
    return !batch.failed;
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
