/* A frame goes: snapshot, damage against the last, bins for the damaged tiles, paint. */
#include "raster/canvas/canvas.h"

#include "base/memory.h"
#include "raster/canvas/tiles.h"

enum {
    THREADED_PAGES = 1024, /* of marks; less work than this does not repay waking a thread */
    TASK_TILES = 64
};

/* Bayer's matrix: each further bit of x and y splits the thresholds four ways. */
static void find_thresholds(float thresholds[TILE_PIXELS]) {
    for (unsigned i = 0; i < TILE_PIXELS; i++) {
        const unsigned x = i % TILE, y = i / TILE;
        unsigned rank = 0;
        for (unsigned bit = 1; bit < TILE; bit *= 2)
            rank = rank * 4 + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
        thresholds[i] = ((float)rank + 0.5F) / TILE_PIXELS;
    }
}

Canvas *canvas_create(Window window, Pool *pool, unsigned cpu) {
    Canvas *canvas = mem_aligned(1, sizeof *canvas);
    if (!canvas) return NULL;
    const size_t count = grid_size(grid_of_window(window));
    canvas->pool = pool;
    canvas->kernels = kernels_for(cpu);
    canvas->tiles = NEW(Tile *, count);
    canvas->spares = NEW(Tile *, count);
    canvas->versions = NEW(uint64_t, count);
    canvas->changed = NEW(uint32_t, count);
    canvas->damage.members = NEW(uint8_t, count);
    canvas->bins.bins = NEW(Bin, count);
    if (!canvas->tiles || !canvas->spares || !canvas->versions || !canvas->changed ||
        !canvas->damage.members || !canvas->bins.bins) {
        canvas_destroy(canvas);
        return NULL;
    }
    canvas->capacity = count;
    find_thresholds(canvas->thresholds);
    canvas_move(canvas, window);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    for (size_t i = 0; i < canvas->capacity; i++) mem_free(canvas->tiles[i]);
    for (size_t i = 0; i < canvas->spare_count; i++) mem_free(canvas->spares[i]);
    snapshot_free(&canvas->shown);
    snapshot_free(&canvas->next);
    key_index_free(&canvas->index);
    mem_free(canvas->tiles);
    mem_free(canvas->spares);
    mem_free(canvas->versions);
    mem_free(canvas->changed);
    mem_free(canvas->damage.members);
    mem_free(canvas->bins.bins);
    mem_free(canvas->bins.pages);
    mem_free(canvas);
}

Window canvas_window(const Canvas *canvas) { return canvas->window; }
bool canvas_is_crowded(const Canvas *canvas) { return bins_are_full(&canvas->bins); }
uint64_t canvas_version(const Canvas *canvas) { return canvas->version; }
const uint64_t *canvas_tile_versions(const Canvas *canvas) { return canvas->versions; }

void canvas_move(Canvas *canvas, Window window) {
    canvas->window = window;
    canvas->damage.grid = grid_of_window(window);
    canvas->current = false;
}

static bool same_colour(Colour a, Colour b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

/* Fills `damage` and `changed`, and empties the bins of those tiles. */
static bool find_changes(Canvas *canvas) {
    const Colour background = canvas->next.list.background;
    const bool afresh = !canvas->current || !same_colour(background, canvas->shown.list.background);
    const size_t count = grid_size(canvas->damage.grid);
    uint8_t *members = canvas->damage.members;
    memset(members, afresh, count);
    if (afresh) {
        canvas->opaque = is_opaque(background);
        paint_background(&canvas->background, background, canvas->kernels);
    } else if (!damage_find(&canvas->damage, &canvas->shown, &canvas->next, &canvas->index)) {
        return false;
    }
    canvas->changed_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!members[i]) {
            const uint8_t *found = memchr(members + i, 1, count - i);
            if (!found) break;
            i = (size_t)(found - members);
        }
        canvas->changed[canvas->changed_count++] = (uint32_t)i;
        canvas->bins.bins[i] = (Bin){0};
    }
    return true;
}

/* Only tiles with something on them take memory. */
static bool assign_tiles(Canvas *canvas) {
    for (size_t k = 0; k < canvas->changed_count; k++) {
        const size_t i = canvas->changed[k];
        if (canvas->bins.bins[i].first || !canvas->tiles[i]) continue;
        canvas->spares[canvas->spare_count++] = canvas->tiles[i];
        canvas->tiles[i] = NULL;
    }
    for (size_t k = 0; k < canvas->changed_count; k++) {
        const size_t i = canvas->changed[k];
        if (!canvas->bins.bins[i].first || canvas->tiles[i]) continue;
        canvas->tiles[i] = canvas->spare_count ? canvas->spares[--canvas->spare_count]
                                               : mem_aligned(1, sizeof(Tile));
        if (!canvas->tiles[i]) return false;
    }
    return true;
}

typedef struct PaintWork {
    const Canvas *canvas;
    Painting painting;
} PaintWork;

static void paint_some(void *context, size_t task, size_t worker) {
    (void)worker;
    const PaintWork *work = context;
    const Canvas *canvas = work->canvas;
    const TileGrid grid = canvas->damage.grid;
    const uint32_t width = (uint32_t)extent_size(grid.columns);
    if (!width) return;
    const size_t end = min_size(canvas->changed_count, (task + 1) * TASK_TILES);
    for (size_t k = task * TASK_TILES; k < end; k++) {
        const uint32_t i = canvas->changed[k];
        canvas->versions[i] = canvas->version;
        if (k + 1 < end) tile_prefetch(canvas->tiles[canvas->changed[k + 1]]);
        if (canvas->tiles[i])
            paint_tile(canvas->tiles[i], &work->painting, grid.columns.first + (int32_t)(i % width),
                       grid.rows.first + (int32_t)(i / width));
    }
}

static bool paint_changes(Canvas *canvas, ExposureBuffer *const *exposures) {
    if (!canvas->changed_count) return true;
    if (!bins_fill(&canvas->bins, &canvas->next, &canvas->damage) || !assign_tiles(canvas))
        return false;
    canvas->version++;
    PaintWork work = {canvas, {&canvas->next, &canvas->bins, exposures, canvas->kernels}};
    pool_run(canvas->bins.page_count > THREADED_PAGES ? canvas->pool : NULL,
             (canvas->changed_count + TASK_TILES - 1) / TASK_TILES, paint_some, &work);
    return true;
}

bool canvas_paint(Canvas *canvas, const DrawList *list, ExposureBuffer *const *exposures,
                  size_t exposure_count) {
    canvas->current =
        !list->failed &&
        snapshot_take(&canvas->next, list, canvas->damage.grid, exposures, exposure_count) &&
        find_changes(canvas) && paint_changes(canvas, exposures);
    const FrameSnapshot older = canvas->shown;
    canvas->shown = canvas->next;
    canvas->next = older;
    return canvas->current;
}
