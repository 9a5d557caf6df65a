/* A heatmap's life, its two axes and its grid. */
#include "view/heatmap/internal.h"

#include <string.h>

#define STEP_LIMIT 1e14 /* of all the cells together */

static bool sweep_side(const Heatmap *heatmap, const HeatmapAxisSpec *spec, size_t count,
                       Arena *arena, RunAxis *out, Diag *diag) {
    const RangeSpec range = {spec->origin, spec->from, spec->to, (int32_t)count,
                             spec->scale == AXIS_LOG ? RANGE_LOG : RANGE_LINEAR};
    return scene_range_axis(heatmap->ctx->scene, spec->path, &range, arena, out, diag);
}

static bool in_degrees(Text end) { return strstr(end.text, "deg") || strstr(end.text, "°"); }

/* Adds the unit to a name, and keeps the result. NULL if memory is short. */
static const char *make_title(Arena *arena, const char *name, Units units, bool degrees) {
    Buffer title = {0};
    buffer_add(&title, name);
    quantity_add_unit(units, degrees, &title);
    const char *kept = title.failed ? NULL : arena_string(arena, title.data, title.length);
    buffer_free(&title);
    return kept;
}

static bool read_side(Heatmap *heatmap, const HeatmapAxisSpec *spec, HeatmapSide *side,
                      Diag *diag) {
    ViewContext *ctx = heatmap->ctx;
    RunAxis ends;
    if (!sweep_side(heatmap, spec, 2, &ctx->arena, &ends, diag)) return false;
    const bool degrees = in_degrees(spec->from) || in_degrees(spec->to);
    *side = (HeatmapSide){spec, ends.values[0], ends.values[1], ends.dimension,
                          .units = degrees                       ? UNITS_DEGREES
                                   : ends.dimension == DIM_ANGLE ? UNITS_RADIANS
                                                                 : UNITS_PLAIN};
    if (side->from == side->to) {
        diag_error(diag, spec->to.where, "the axis ends where it starts");
        return diag_hint(diag, "make \"to\" differ from \"from\"");
    }
    if (spec->scale == AXIS_LOG && side->from < 0) {
        diag_error(diag, spec->from.where, "a log axis cannot show values below zero");
        return diag_hint(diag, "vary a parameter above zero, and negate it where it is used");
    }
    side->title = spec->title.text
                      ? spec->title.text
                      : make_title(&ctx->arena, ends.name, units_of(ends.dimension), degrees);
    return side->title ? text_check(ctx->typesetter, spec->title, diag) : diag_no_memory(diag);
}

static bool read_value(Heatmap *heatmap, Diag *diag) {
    ViewContext *ctx = heatmap->ctx;
    const HeatmapSpec *spec = heatmap->spec;
    PlotQuantity *value = &heatmap->value;
    if (!quantity_compile(ctx->sim, ctx->typesetter, &ctx->arena, spec->value, value, diag) ||
        !cells_check(value->probe, spec->value.where, diag))
        return false;
    const MeasureSpec *measure = probe_measure(value->probe);
    heatmap->is_first = measure && measure_kind(measure) == MEASURE_FIRST;
    heatmap->title = spec->bar.title.text
                         ? spec->bar.title.text
                         : make_title(&ctx->arena, value->symbol, value->units, false);
    return heatmap->title ? text_check(ctx->typesetter, spec->bar.title, diag)
                          : diag_no_memory(diag);
}

static void fill_palette(Heatmap *heatmap) {
    const Theme *theme = &heatmap->ctx->theme;
    const HeatmapSpec *spec = heatmap->spec;
    for (size_t i = 0; i < SHADE_STEPS; i++)
        heatmap->palette[i] = theme_whole_map(theme, spec->map, (double)i / (SHADE_STEPS - 1));
    heatmap->palette[SHADE_UNMET] =
        colour_is_set(spec->unmet_colour) ? spec->unmet_colour : theme->grid;
    heatmap->palette[SHADE_FAILED] =
        colour_is_set(spec->failed_colour) ? spec->failed_colour : theme->secondary;
}

static void warn_of_idle_keys(const ViewContext *ctx, Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    for (const char *const *key =
             WORDS("exposure", "camera", "forces", "arrows", "trails", "labels", "shapes", "angles",
                   "scale_bar", "inset", "strobe");
         *key; key++) {
        if (!origin_has(&spec->origin, *key) ||
            (!strcmp(*key, "exposure") && spec->exposure_switch == SWITCH_OFF))
            continue;
        diag_warning(diag, origin_of(&spec->origin, *key),
                     "\"%s\" has no effect, since the heatmap takes the stage's place", *key);
        diag_hint(diag, "leave it out");
    }
    if (spec->still.sheet) {
        diag_warning(diag, origin_of(&spec->still.origin, "sheet"),
                     "\"sheet\" has no effect on a heatmap");
        diag_hint(diag, "render a still for each time, with --at");
    }
    if (ctx->scene->run_count < 2) return;
    diag_warning(diag, spec->compare.origin.where, "the heatmap shows only the first of the runs");
    diag_hint(diag, "for a map of each, use marey batch --split");
}

static bool build(Heatmap *heatmap, Diag *diag) {
    const HeatmapSpec *spec = heatmap->spec;
    bool ok = read_side(heatmap, &spec->x, &heatmap->x, diag);
    ok &= read_side(heatmap, &spec->y, &heatmap->y, diag);
    if (!read_value(heatmap, diag) || !ok) return false;
    fill_palette(heatmap);
    warn_of_idle_keys(heatmap->ctx, diag);
    const Text paths[] = {spec->x.path, spec->y.path};
    heatmap->grid.variation =
        variation_create(heatmap->ctx->scene, paths, COUNT_OF(paths), &heatmap->ctx->arena, diag);
    return heatmap->grid.variation != NULL;
}

Heatmap *heatmap_create(ViewContext *ctx, Diag *diag) {
    Heatmap *heatmap = NEW(Heatmap, 1);
    if (!heatmap) {
        diag_no_memory(diag);
        return NULL;
    }
    heatmap->ctx = ctx;
    heatmap->spec = &ctx->spec->heatmap;
    if (build(heatmap, diag)) return heatmap;
    heatmap_destroy(heatmap);
    return NULL;
}

void heatmap_destroy(Heatmap *heatmap) {
    if (!heatmap) return;
    heatmap_forget_cells(heatmap);
    arena_free(&heatmap->grid_arena);
    mem_free(heatmap->shown.shades);
    mem_free(heatmap->rgba);
    mem_free(heatmap);
}

bool heatmap_use_grid(Heatmap *heatmap, size_t columns, size_t rows, Diag *diag) {
    HeatmapGrid *grid = &heatmap->grid;
    if (grid->x.count == columns && grid->y.count == rows) return true;
    const double steps =
        (double)(columns * rows) * heatmap->duration / sim_step(heatmap->ctx->sim, 0);
    if (steps > STEP_LIMIT) {
        diag_error(diag, heatmap->spec->origin.where,
                   "the heatmap could take %.2g steps, which is beyond the limit of %g", steps,
                   STEP_LIMIT);
        return diag_hint(diag, "use fewer cells, a shorter duration or a larger integrator.dt");
    }
    heatmap_forget_cells(heatmap);
    arena_free(&heatmap->grid_arena);
    if (sweep_side(heatmap, heatmap->x.spec, columns, &heatmap->grid_arena, &grid->x, diag) &&
        sweep_side(heatmap, heatmap->y.spec, rows, &heatmap->grid_arena, &grid->y, diag))
        return true;
    grid->x.count = grid->y.count = 0;
    return false;
}

const HeatmapGrid *heatmap_grid(Heatmap *heatmap, double scale, Diag *diag) {
    const Box pixels = heatmap_pixels(heatmap, scale);
    const int32_t columns = heatmap->spec->x.count, rows = heatmap->spec->y.count;
    const bool ok = heatmap_use_grid(heatmap, (size_t)(columns ? columns : box_width(pixels)),
                                     (size_t)(rows ? rows : box_height(pixels)), diag);
    return ok ? &heatmap->grid : NULL;
}

bool heatmap_vary(const void *grid, size_t cell, Arena *arena, SimRun *run, Diag *diag) {
    const HeatmapGrid *cells = grid;
    cell += cells->first;
    const double values[] = {cells->x.values[cell % cells->x.count],
                             cells->y.values[cell / cells->x.count]};
    RunSpec made;
    if (!variation_run(cells->variation, values, arena, &made, diag)) return false;
    run->system = made.system;
    run->integrator = made.integrator;
    run->symbols = made.symbols;
    return true;
}

void heatmap_set_source(Heatmap *heatmap, HeatmapSource source) {
    heatmap->source = source;
    heatmap->shown.count = 0;
}
