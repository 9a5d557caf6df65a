/* Pairs off equal items, keeping their order, and damages whatever is left over in either frame.
 * Any such pairing gives the right picture; a better one only saves work. */
#include "raster/canvas/damage.h"

#include "base/memory.h"
#include "raster/canvas/reach.h"

#define NO_ITEM UINT32_MAX

/* The earlier frame's items, chained by key in rising order. */
typedef struct Chains {
    const ItemNote *notes;
    uint32_t *heads, *next;
    size_t mask;
} Chains;

static bool build_chains(Chains *chains, const FrameSnapshot *before, size_t first,
                         KeyIndex *index) {
    const size_t count = before->list.count;
    size_t heads = 1;
    while (heads < 2 * (count - first)) heads *= 2;
    if (!RESERVE(index->slots, index->capacity, heads + count)) return false;
    *chains = (Chains){before->notes, index->slots, index->slots + heads, heads - 1};
    for (size_t i = 0; i < heads; i++) chains->heads[i] = NO_ITEM;
    for (size_t i = count; i-- > first;) {
        uint32_t *head = &chains->heads[before->notes[i].key & chains->mask];
        chains->next[i] = *head;
        *head = (uint32_t)i;
    }
    return true;
}

/* The first item at or after `first` with this key. `first` never falls between calls. */
static uint32_t find_item(const Chains *chains, uint64_t key, size_t first) {
    uint32_t *head = &chains->heads[key & chains->mask];
    while (*head < first) *head = chains->next[*head];
    uint32_t i = *head;
    while (i != NO_ITEM && chains->notes[i].key != key) i = chains->next[i];
    return i;
}

static void add_damage(void *damage, size_t part, int32_t row, Extent columns) {
    (void)part;
    tile_set_add(damage, row, columns);
}

/* How many items, of `size` bytes each, two arrays start with in common. */
static size_t common_start(const void *a, const void *b, size_t count, size_t size) {
    size_t same = 0;
    for (size_t step = 512; step; step /= 8) {
        while (count - same >= step &&
               !memcmp((const char *)a + same * size, (const char *)b + same * size, step * size))
            same += step;
    }
    return same;
}

static void compare_paths(const Reach *reach, const FrameSnapshot *before, size_t old_item,
                          const FrameSnapshot *after, size_t new_item) {
    const DrawList *old_list = &before->list, *new_list = &after->list;
    const DrawPath *was = &old_list->items[old_item].path, *is = &new_list->items[new_item].path;
    size_t same = common_start(path_points(old_list, was), path_points(new_list, is),
                               min_size(was->count, is->count), sizeof(Vec2));
    const double *opacities = path_opacities(new_list, is);
    if (opacities)
        same = common_start(path_opacities(old_list, was), opacities, same, sizeof(double));
    if (same == was->count && same == is->count) return;
    const size_t first = same ? same - 1 : 0;
    reach_segments(reach, before, old_item, first, was->count);
    reach_segments(reach, after, new_item, first, is->count);
}

static void compare_exposures(TileSet *damage, TileGrid grid, const uint64_t *was,
                              const uint64_t *is) {
    const size_t width = extent_size(grid.columns);
    for (int32_t row = grid.rows.first; row < grid.rows.end; row++, was += width, is += width) {
        if (!memcmp(was, is, width * sizeof *is)) continue;
        uint8_t *members = damage->members + grid_index(damage->grid, grid.columns.first, row);
        for (size_t i = 0; i < width; i++) members[i] |= was[i] != is[i];
    }
}

/* Damages what the key of a pair leaves open. */
static void compare_pair(const Reach *reach, const FrameSnapshot *before, size_t old_item,
                         const FrameSnapshot *after, size_t new_item) {
    const DrawKind kind = after->list.items[new_item].kind;
    const ItemNote *note = &after->notes[new_item];
    if (kind == DRAW_POLYLINE) compare_paths(reach, before, old_item, after, new_item);
    if (kind == DRAW_EXPOSURE && grid_size(note->grid))
        compare_exposures(reach->context, note->grid,
                          before->stamps + before->notes[old_item].first_stamp,
                          after->stamps + note->first_stamp);
}

bool damage_find(TileSet *damage, const FrameSnapshot *before, const FrameSnapshot *after,
                 KeyIndex *index) {
    const Reach reach = {.visit = add_damage, .context = damage};
    const size_t old_count = before->list.count;
    Chains chains = {0};
    size_t next = 0; /* the first item of `before` that has not been dealt with */
    for (size_t i = 0; i < after->list.count; i++) {
        const uint64_t key = after->notes[i].key;
        size_t partner = next;
        if (next == old_count || before->notes[next].key != key) {
            if (!chains.heads && !build_chains(&chains, before, next, index)) return false;
            partner = find_item(&chains, key, next);
        }
        if (partner == NO_ITEM) {
            reach_item(&reach, after, i);
            continue;
        }
        while (next < partner) reach_item(&reach, before, next++);
        compare_pair(&reach, before, next++, after, i);
    }
    while (next < old_count) reach_item(&reach, before, next++);
    return true;
}

void key_index_free(KeyIndex *index) {
    mem_free(index->slots);
    *index = (KeyIndex){0};
}
