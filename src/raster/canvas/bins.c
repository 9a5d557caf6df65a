#include "raster/canvas/bins.h"

#include "base/memory.h"
#include "raster/canvas/reach.h"

typedef struct Filler {
    Bins *bins;
    const TileSet *damage;
    uint32_t item;
    bool failed;
} Filler;

static bool add_page(Bins *bins, Bin *bin) {
    if (bins_are_full(bins) || !RESERVE(bins->pages, bins->page_capacity, bins->page_count + 1))
        return false;
    const uint32_t page = (uint32_t)bins->page_count++;
    bins->pages[page].count = bins->pages[page].next = 0;
    if (bin->last)
        bins->pages[bin->last].next = page;
    else
        bin->first = page;
    bin->last = page;
    return true;
}

static void add_marks(void *context, size_t part, int32_t row, Extent columns) {
    Filler *filler = context;
    if (filler->failed) return;
    Bins *bins = filler->bins;
    const size_t first = grid_index(filler->damage->grid, columns.first, row);
    for (size_t i = first; i < first + extent_size(columns); i++) {
        if (!filler->damage->members[i]) continue;
        Bin *bin = &bins->bins[i];
        if ((!bin->last || bins->pages[bin->last].count == PAGE_MARKS) && !add_page(bins, bin)) {
            filler->failed = true;
            return;
        }
        MarkPage *page = &bins->pages[bin->last];
        page->marks[page->count++] = (BinEntry){filler->item, (uint32_t)part};
    }
}

bool bins_fill(Bins *bins, const FrameSnapshot *snapshot, const TileSet *damage) {
    Filler filler = {.bins = bins, .damage = damage};
    const Reach reach = {.visit = add_marks, .context = &filler, .wanted = damage};
    bins->page_count = 1;
    for (; filler.item < snapshot->list.count && !filler.failed; filler.item++)
        reach_item(&reach, snapshot, filler.item);
    return !filler.failed;
}
