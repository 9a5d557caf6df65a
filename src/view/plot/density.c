#include "view/plot/density.h"

#include "base/hash.h"
#include "base/memory.h"
#include "view/plot/trace.h"

#define BORDER 2 /* design pixels beyond the frame, so that a dot on its edge is whole */

static size_t cell_count(const Density *density) {
    return (size_t)density->width * (size_t)density->height;
}

bool density_start(Density *density, Box frame, double weight) {
    density_free(density);
    const Box box = box_grow(frame, BORDER);
    Density fresh = {
        .box = box, .width = (int32_t)box_width(box), .height = (int32_t)box_height(box)};
    const double crowding = weight / (double)cell_count(&fresh);
    fresh.faintest = fmax(0.8 / sqrt(1 + 3 * crowding), 0.1);
    fresh.full = 6 + 25 * crowding;
    fresh.id = hash_real(HASH_VALUE(0, box), weight);
    fresh.cells = NEW(DensityCell, cell_count(&fresh));
    fresh.rgba = NEW(uint8_t, 4 * cell_count(&fresh));
    *density = fresh;
    if (fresh.cells && fresh.rgba) return true;
    density_free(density);
    return false;
}

void density_free(Density *density) {
    mem_free(density->cells);
    mem_free(density->rgba);
    *density = (Density){0};
}

void density_copy_state(Density *density, StateCopy *copy) {
    if (!density->cells) return;
    COPY_ITEMS(copy, density->cells, cell_count(density));
    COPY_VALUE(copy, density->id);
    if (!copy->restoring) return;
    memset(density->rgba, 0, 4 * cell_count(density));
    density->coloured_id = 0;
}

static void add_weight(Density *density, int32_t x, int32_t y, double share, Colour colour) {
    if (x < 0 || y < 0 || x >= density->width || y >= density->height || !(share > 0)) return;
    const size_t i = (size_t)y * (size_t)density->width + (size_t)x;
    const float weight = (float)share * colour.a;
    DensityCell *cell = &density->cells[i];
    cell->weight += weight;
    cell->r += weight * colour.r;
    cell->g += weight * colour.g;
    cell->b += weight * colour.b;
    density->rgba[4 * i + 3] = 0;
}

/* Counted from the middle of the first cell. */
static Vec2 in_cells(const Density *density, Vec2 at) {
    return (Vec2){at.x - density->box.x0 - 0.5, at.y - density->box.y0 - 0.5};
}

static void note_change(Density *density, Vec2 at, Colour colour) {
    density->id = HASH_VALUE(HASH_VALUE(density->id, at), colour);
}

void density_add_dot(Density *density, Vec2 at, double radius, Colour colour) {
    if (!density->cells || !box_contains(density->box, at)) return;
    note_change(density, at, colour);
    const Vec2 p = in_cells(density, at);
    const double reach = radius + 0.5;
    for (int32_t y = (int32_t)ceil(p.y - reach); y <= p.y + reach; y++)
        for (int32_t x = (int32_t)ceil(p.x - reach); x <= p.x + reach; x++)
            add_weight(density, x, y, fmin(reach - vec_length(vec_sub((Vec2){x, y}, p)), 1),
                       colour);
}

/* Shares a weight among the four cells around a place. */
static void spread_weight(Density *density, Vec2 at, double weight, Colour colour) {
    const Vec2 corner = {floor(at.x), floor(at.y)};
    const int32_t x = (int32_t)corner.x, y = (int32_t)corner.y;
    const double right = at.x - corner.x, down = at.y - corner.y;
    add_weight(density, x, y, weight * (1 - right) * (1 - down), colour);
    add_weight(density, x + 1, y, weight * right * (1 - down), colour);
    add_weight(density, x, y + 1, weight * (1 - right) * down, colour);
    add_weight(density, x + 1, y + 1, weight * right * down, colour);
}

/* The line is cut into patches of at most a cell each way. */
void density_add_line(Density *density, Vec2 from, Vec2 to, double width, Colour colour) {
    double first = 0, last = 1;
    if (!density->cells || !clip_segment(from, to, density->box, &first, &last)) return;
    const Vec2 d = vec_sub(to, from), start = vec_step(in_cells(density, from), d, first);
    const double length = vec_length(d) * (last - first);
    if (!(length > 0)) return;
    note_change(density, to, colour);
    const size_t steps = (size_t)ceil(length), strands = (size_t)ceil(width);
    const Vec2 along = vec_scale(d, (last - first) / (double)steps);
    const Vec2 across = vec_scale(vec_left(d), width / (double)strands / vec_length(d));
    const double weight = length * width / (double)(steps * strands);
    for (size_t k = 0; k < strands; k++) {
        const Vec2 origin = vec_step(start, across, (double)k - (double)(strands - 1) / 2);
        for (size_t i = 0; i < steps; i++)
            spread_weight(density, vec_step(origin, along, (double)i + 0.5), weight, colour);
    }
}

static uint8_t to_byte(double share) { return (uint8_t)lround(255 * clamp(share, 0, 1)); }

/* Opacity rises with the logarithm of the weight, so a lone dot shows beside a dense band. */
static void colour_changes(Density *density) {
    const double rise = (1 - density->faintest) / log(density->full);
    for (size_t i = 0; i < cell_count(density); i++) {
        uint8_t *pixel = density->rgba + 4 * i;
        const DensityCell *cell = &density->cells[i];
        if (pixel[3] || !(cell->weight > 0)) continue;
        pixel[0] = to_byte(cell->r / cell->weight);
        pixel[1] = to_byte(cell->g / cell->weight);
        pixel[2] = to_byte(cell->b / cell->weight);
        pixel[3] = to_byte(cell->weight < 1 ? density->faintest * cell->weight
                                            : density->faintest + rise * logf(cell->weight));
    }
    density->coloured_id = density->id;
}

void density_draw(Density *density, double opacity, DrawList *list) {
    if (!density->cells) return;
    if (density->coloured_id != density->id) colour_changes(density);
    const DrawImage image = {density->id, density->width, density->height, density->rgba, true};
    draw_image(list, &image, density->box, opacity);
}
