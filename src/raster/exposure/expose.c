/* A Gaussian is a profile across times a profile down, so a sample costs one multiplication and one
 * addition a pixel. Samples are taken in groups, so that a tile stays in registers while it gains
 * all of a group's light. Each tile takes its samples in order and keeps its own counts, which
 * makes its sums the same however they are grouped, whoever adds them and whatever else is drawn.
 */
#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "raster/exposure/tiles.h"

#include <stdatomic.h>

#define LEAST_SIGMA 0.6  /* output pixels; narrower light would fall between the pixels */
#define FORGOTTEN 1e-30F /* faded light below this is dropped, before it turns denormal */

enum {
    WORD = 64,
    GROUP_WORDS = 4,
    GROUP_SIZE = GROUP_WORDS * WORD,
    WIDEST_SPOTS = 8,         /* a group has room for this many that span the whole exposure */
    CARRY_EVERY = 2048,       /* samples; a float sums this many to a few parts in 100,000 */
    STRIPE = 8,               /* rows of tiles that go to one thread together */
    THREADED_PIXELS = 1 << 22 /* less work than this does not repay waking a thread */
};

/* A sample in output pixels. */
typedef struct LightSpot {
    Vec2 centre;
    double sigma;
    Extent xs, ys;
    double epoch;
    float gains[MOST_PLANES];
    uint64_t stamp;
    const float *across, *down; /* its profiles, from the edges of these tiles */
    int32_t column, row;
} LightSpot;

/* Some of a group's spots, a bit each. */
typedef struct SpotSet {
    uint64_t words[GROUP_WORDS];
} SpotSet;

/* A spot touches a tile if it is in the sets of both the tile's row and its column. */
typedef struct Group {
    LightSpot spots[GROUP_SIZE];
    size_t count;
    TileGrid grid;           /* all that the spots touch */
    SpotSet *columns, *rows; /* for those of the exposure */
    float *profiles;
    size_t used, room;
} Group;

void group_destroy(Group *group) {
    if (!group) return;
    mem_free(group->profiles);
    mem_free(group->columns);
    mem_free(group->rows);
    mem_free(group);
}

static Group *group_create(TileGrid grid) {
    Group *group = NEW(Group, 1);
    if (!group) return NULL;
    const size_t columns = extent_size(grid.columns), rows = extent_size(grid.rows);
    group->room = WIDEST_SPOTS * (columns + rows) * TILE;
    group->profiles = mem_aligned(group->room, sizeof(float));
    group->columns = NEW(SpotSet, columns);
    group->rows = NEW(SpotSet, rows);
    if (group->profiles && group->columns && group->rows) return group;
    group_destroy(group);
    return NULL;
}

/* False if it lights nothing. */
static inline bool place_spot(const ExposureBuffer *exposure, const LightSample *sample,
                              LightSpot *spot) {
    const double sigma = sample->sigma * exposure->scale;
    const Vec2 at =
        vec_scale(transform_point(exposure->spec.transform, sample->at), exposure->scale);
    spot->centre = at;
    spot->sigma = sigma > LEAST_SIGMA ? sigma : LEAST_SIGMA;
    const double reach = exposure->spec.reach * spot->sigma;
    spot->ys = pixels_between(at.y - reach, at.y + reach, exposure->ys);
    if (extent_is_empty(spot->ys)) return false;
    spot->xs = pixels_between(at.x - reach, at.x + reach, exposure->xs);
    return !extent_is_empty(spot->xs) && sigma > 0 && isfinite(at.x + at.y + sigma);
}

/* False if it carries no light. */
static bool weigh_spot(const ExposureBuffer *exposure, const LightSample *sample, LightSpot *spot) {
    double gain = sample->seconds;
    const double narrowing = sample->sigma * exposure->scale / LEAST_SIGMA;
    if (narrowing < 1) gain *= narrowing * narrowing;
    spot->epoch = 0;
    if (exposure->spec.fade > 0) {
        const double fades = sample->t / exposure->spec.fade;
        spot->epoch = floor(fades / EPOCH) * EPOCH;
        gain *= maths_exp(fades - spot->epoch);
    }
    const Colour colour = sample->colour;
    const float energy = (float)(exposure->spec.coloured ? gain * colour.a : gain);
    const float shape[] = {energy, sample->sigma};
    spot->gains[0] = energy;
    spot->stamp =
        HASH_VALUE(HASH_VALUE(HASH_VALUE(exposure->seed, sample->at), shape), spot->epoch);
    if (exposure->spec.coloured) {
        if (isnan(colour.r + colour.g + colour.b)) return false;
        spot->gains[1 + RED] = energy * (float)clamp(colour.r, 0, 1);
        spot->gains[1 + GREEN] = energy * (float)clamp(colour.g, 0, 1);
        spot->gains[1 + BLUE] = energy * (float)clamp(colour.b, 0, 1);
        spot->stamp = HASH_VALUE(spot->stamp, colour);
    }
    return energy > 0 && isfinite(energy);
}

static void dim(float *values, size_t count, float factor) {
    const float least = factor > 0 ? FORGOTTEN / factor : INFINITY;
    for (size_t i = 0; values && i < count; i++)
        values[i] = (values[i] > least ? values[i] : 0) * factor;
}

/* Brings a tile up to a spot's epoch, and returns what weighs the spot in the tile's. */
static float share_epoch(const ExposureBuffer *exposure, ExposureTile *tile, double epoch) {
    const float factor = (float)maths_exp(-fabs(epoch - tile->epoch));
    if (epoch < tile->epoch) return factor;
    dim(tile->recent, exposure->planes * TILE_PIXELS, factor);
    dim(tile->settled, exposure->planes * TILE_PIXELS, factor);
    tile->bound *= factor;
    tile->epoch = epoch;
    return 1;
}

/* What the larger sum rounds away stays behind in the smaller, so nothing is lost. */
static bool carry(const ExposureBuffer *exposure, ExposureTile *tile) {
    const size_t count = exposure->planes * TILE_PIXELS;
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

/* Adds some of these spots, which share an epoch, and no more than the tile can take before its
 * next carry. Returns how many. */
static size_t expose_run(ExposureBuffer *exposure, size_t index, const LightSpot *const *spots,
                         size_t count, int32_t column, int32_t row) {
    ExposureTile *tile = &exposure->tiles[index];
    const double epoch = spots[0]->epoch;
    const float weight = tile->epoch == epoch ? 1 : share_epoch(exposure, tile, epoch);
    count = min_size(count, CARRY_EVERY - tile->pending);
    GaussianSpot placed[GROUP_SIZE];
    uint64_t stamp = exposure->stamps[index];
    float bound = tile->bound;
    size_t taken = 0;
    do {
        const LightSpot *spot = spots[taken];
        GaussianSpot *own = &placed[taken];
        own->across = spot->across + (column - spot->column) * TILE;
        own->down = spot->down + (row - spot->row) * TILE;
        for (size_t p = 0; p < MOST_PLANES; p++) own->gains[p] = weight * spot->gains[p];
        bound += weight * spot->gains[0];
        stamp = hash_combine(stamp, spot->stamp);
    } while (++taken < count && spots[taken]->epoch == epoch);
    for (size_t p = 0; p < exposure->planes; p++)
        exposure->kernels->expose(tile->recent + p * TILE_PIXELS, placed, taken, p);
    tile->pending += (uint32_t)taken;
    tile->bound = bound;
    exposure->stamps[index] = stamp;
    return taken;
}

static bool expose_tile(ExposureBuffer *exposure, const Group *group, int32_t column, int32_t row) {
    const SpotSet *in_row = &group->rows[row - exposure->grid.rows.first];
    const SpotSet *in_column = &group->columns[column - exposure->grid.columns.first];
    const LightSpot *spots[GROUP_SIZE];
    size_t count = 0;
    for (size_t w = 0; w < GROUP_WORDS; w++)
        for (uint64_t bits = in_row->words[w] & in_column->words[w]; bits; bits &= bits - 1)
            spots[count++] = &group->spots[w * WORD + (size_t)__builtin_ctzll(bits)];
    if (!count) return true;

    const size_t index = grid_index(exposure->grid, column, row);
    ExposureTile *tile = &exposure->tiles[index];
    if (!tile->recent) {
        tile->recent = mem_aligned(exposure->planes * TILE_PIXELS, sizeof(float));
        tile->epoch = spots[0]->epoch;
        if (!tile->recent) return false;
    }
    for (size_t done = 0; done < count;) {
        if (tile->pending == CARRY_EVERY && !carry(exposure, tile)) return false;
        done += expose_run(exposure, index, spots + done, count - done, column, row);
    }
    return true;
}

/* Adds the group's light to the exposure, and empties it. */
static bool expose_group(ExposureBuffer *exposure, Group *group) {
    if (!group->count) return true;
    const TileGrid grid = group->grid;
    const SpotSet none = {0};
    bool ok = true;
    for (int32_t row = grid.rows.first; row < grid.rows.end; row++) {
        SpotSet *in_row = &group->rows[row - exposure->grid.rows.first];
        if (!memcmp(in_row, &none, sizeof none)) continue;
        for (int32_t column = grid.columns.first; ok && column < grid.columns.end; column++)
            ok = expose_tile(exposure, group, column, row);
        *in_row = none;
    }
    for (int32_t column = grid.columns.first; column < grid.columns.end; column++)
        group->columns[column - exposure->grid.columns.first] = none;
    group->count = group->used = 0;
    return ok;
}

static const float *add_profile(const ExposureBuffer *exposure, Group *group, double centre,
                                Extent pixels, float falloff) {
    const Extent tiles = tiles_holding(pixels);
    const int32_t edge = tiles.first * TILE;
    float *profile = group->profiles + group->used;
    exposure->kernels->profile(profile, extent_size(tiles), edge + 0.5 - centre, falloff,
                               (Extent){pixels.first - edge, pixels.end - edge});
    group->used += extent_size(tiles) * TILE;
    return profile;
}

typedef struct SampleBatch {
    ExposureBuffer *exposure;
    const LightSample *samples;
    size_t count;
    uint32_t tasks; /* stripes are dealt among these in turn */
    atomic_bool failed;
} SampleBatch;

static bool owns_row(const SampleBatch *batch, size_t task, int32_t row) {
    return batch->tasks == 1 || (uint32_t)row / STRIPE % batch->tasks == task;
}

/* Takes the sample into the group, which has room for it, if it lights one of the task's rows. */
static void add_spot(const SampleBatch *batch, size_t task, Group *group,
                     const LightSample *sample) {
    const ExposureBuffer *exposure = batch->exposure;
    LightSpot *spot = &group->spots[group->count];
    if (!place_spot(exposure, sample, spot)) return;
    const TileGrid grid = {tiles_holding(spot->xs), tiles_holding(spot->ys)};
    int32_t row = grid.rows.first;
    while (row < grid.rows.end && !owns_row(batch, task, row)) row++;
    if (row == grid.rows.end || !weigh_spot(exposure, sample, spot)) return;

    const float falloff = (float)(0.5 / (spot->sigma * spot->sigma));
    spot->across = add_profile(exposure, group, spot->centre.x, spot->xs, falloff);
    spot->down = add_profile(exposure, group, spot->centre.y, spot->ys, falloff);
    spot->column = grid.columns.first;
    spot->row = grid.rows.first;
    const size_t word = group->count / WORD;
    const uint64_t bit = (uint64_t)1 << group->count % WORD;
    for (; row < grid.rows.end; row++)
        if (owns_row(batch, task, row))
            group->rows[row - exposure->grid.rows.first].words[word] |= bit;
    for (int32_t column = grid.columns.first; column < grid.columns.end; column++)
        group->columns[column - exposure->grid.columns.first].words[word] |= bit;
    group->grid = group->count++ ? (TileGrid){extent_union(group->grid.columns, grid.columns),
                                              extent_union(group->grid.rows, grid.rows)}
                                 : grid;
}

static void expose_stripes(void *context, size_t task, size_t worker) {
    SampleBatch *batch = context;
    ExposureBuffer *exposure = batch->exposure;
    if (!exposure->groups[worker]) exposure->groups[worker] = group_create(exposure->grid);
    Group *group = exposure->groups[worker];
    bool ok = group != NULL;
    for (size_t i = 0; ok && i < batch->count; i++) {
        add_spot(batch, task, group, &batch->samples[i]);
        if (group->count == GROUP_SIZE || group->room - group->used < group->room / WIDEST_SPOTS)
            ok = expose_group(exposure, group);
    }
    if (!ok || !expose_group(exposure, group)) batch->failed = true;
}

static bool worth_threads(const ExposureBuffer *exposure, const LightSample *samples,
                          size_t count) {
    size_t pixels = 0;
    for (size_t i = 0; i < count && pixels < THREADED_PIXELS; i++) {
        LightSpot spot;
        if (place_spot(exposure, &samples[i], &spot))
            pixels += (extent_size(spot.xs) + TILE) * (extent_size(spot.ys) + TILE);
    }
    return pixels >= THREADED_PIXELS;
}

bool exposure_expose(ExposureBuffer *exposure, const LightSample *samples, size_t count) {
    if (!count || !grid_size(exposure->grid)) return true;
    SampleBatch batch = {.exposure = exposure, .samples = samples, .count = count, .tasks = 1};
    if (exposure->pool && worth_threads(exposure, samples, count))
        batch.tasks = (uint32_t)pool_size(exposure->pool);
    pool_run(exposure->pool, batch.tasks, expose_stripes, &batch);
    return !batch.failed;
}
