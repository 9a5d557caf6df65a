/* Divides the frame among text, plots and stages. */
#include "view/state.h"

#include <string.h>

static const double SIDE = 96, NARROW_SIDE = 64, TOP = 54, GUTTER = 24, SMALLEST_TYPE = 24,
                    APART = 30;
static const double WIDE = 1.2; /* from this ratio on, even one plot stands beside the stage */

static bool has_stage(const View *view) {
    const ViewContext *ctx = &view->ctx;
    return ctx->shown_count &&
           (ctx->shows_linkage || view->lamps.lamp_count || ctx->spec->trails.count);
}

/* Returns what is left between the header and the captions. */
static Box place_text(View *view, Box page) {
    ViewContext *ctx = &view->ctx;
    if (!ctx->shows_text) return page;
    ReadoutRoom readouts = {0};
    if (!view->sheet) {
        const bool titled = live_text_present(&view->titles.main.title) ||
                            live_text_present(&view->titles.main.subtitle);
        const Vec2 right = {page.x1, titles_baseline(ctx, page)};
        readouts =
            readouts_arrange(&view->readouts, ctx, right, box_width(page) * (titled ? 0.48 : 1));
    }
    const double header = fmax(titles_arrange(&view->titles, ctx, page, readouts), readouts.bottom);
    const double footer = view->sheet ? page.y1 : captions_arrange(&view->captions, ctx, page);
    Box rest = {page.x0, header > page.y0 ? header + APART : page.y0, page.x1,
                footer < page.y1 ? footer - APART : page.y1};
    rest.y1 = fmax(rest.y1, rest.y0 + 200);
    return rest;
}

/* Type shrinks when it would leave the picture too little. */
static Box arrange_text(View *view, Box page) {
    Sizes *sizes = &view->ctx.theme.sizes;
    *sizes = view->ctx.spec->style.sizes;
    Box rest = place_text(view, page);
    for (int round = 0; round < 4 && box_height(rest) < 0.62 * box_height(page); round++) {
        double *const type[] = {&sizes->title, &sizes->subtitle, &sizes->caption, &sizes->readout};
        for (size_t i = 0; i < COUNT_OF(type); i++)
            *type[i] = fmax(0.88 * *type[i], fmin(*type[i], SMALLEST_TYPE));
        rest = place_text(view, page);
    }
    return rest;
}

/* Takes the plots' room out of `rest`. */
static Box take_plots(const View *view, Box *rest) {
    const size_t count = view->ctx.spec->plots.count;
    const double width = box_width(view->frame), ratio = width / box_height(view->frame);
    Box plots = *rest;
    if (!has_stage(view)) {
        rest->y0 = rest->y1 - 48; /* for the legend */
        plots.y1 = rest->y0;
    } else if (ratio >= WIDE || (ratio > 0.9 && count > 2)) {
        const double share = count > 3 || ratio < WIDE ? 0.47 : ratio < 1.5 ? 0.55 : 0.6;
        rest->x1 = share * width;
        plots.x0 = rest->x1 + APART;
    } else {
        static const double shares[][PLOT_LIMIT] = {{0.3, 0.46, 0.56, 0.5},
                                                    {0.38, 0.38, 0.5, 0.56}};
        plots.y0 =
            plots.y1 - box_height(*rest) * shares[ratio > 0.8][min_size(count, PLOT_LIMIT) - 1];
        rest->y1 = plots.y0 - APART;
    }
    return plots;
}

static Box take_inset(Box *stage) {
    const double width = box_width(*stage), height = box_height(*stage);
    if (width >= height) {
        const double side = fmin(fmin(0.36 * width, 0.7 * height), 480),
                     top = box_centre(*stage).y - side / 2;
        stage->x1 -= side + APART;
        return (Box){stage->x1 + APART, top, stage->x1 + APART + side, top + side};
    }
    const double side = fmin(0.32 * height, 420), left = box_centre(*stage).x - side / 2;
    stage->y1 -= side + APART;
    return (Box){left, stage->y1 + APART, left + side, stage->y1 + APART + side};
}

static double cell_detail(Box area) {
    return clamp(sqrt(sqrt(box_width(area) * box_height(area)) / 760), 0.35, 1);
}

/* Pixels to keep clear around the motion. */
static double clearance(const ViewContext *ctx, const Cell *cell) {
    const double bob = ctx->shows_linkage ? ctx->theme.sizes.bob / 2 + 4 : 10;
    const double marks = ctx->scales.torque > 0 ? 50 : ctx->spec->labels.count ? 56 : 0;
    return cell->detail * (fmax(bob, marks) + 14);
}

static void aim(const ViewContext *ctx, Cell *cell) {
    cell->detail = cell_detail(cell->area);
    camera_aim(cell, &ctx->spec->camera, ctx->follows, clearance(ctx, cell));
}

/* Labels wrap rather than shrink, and all take the room that the longest needs. */
static void size_labels(ViewContext *ctx, Cell *cell, double width, double height) {
    const RunSpec *runs = ctx->scene->runs;
    const double usual = ctx->theme.sizes.label, least = fmin(SMALLEST_TYPE, usual);
    size_t run = ctx->shown_runs->run;
    for (size_t i = 1; i < ctx->shown_count; i++)
        if (strlen(runs[ctx->shown_runs[i].run].label) > strlen(runs[run].label))
            run = ctx->shown_runs[i].run;
    const char *longest = cell->kind == CELL_STAGE ? runs[run].label : "$t$ = 88.8 s";
    const double natural = text_set(ctx->typesetter, longest, (TextStyle){.size = usual})->width;
    const double size = usual * width / fmax(natural, 1);
    cell->label_in_parts = size < least;
    if (cell->kind == CELL_STAGE) longest = cell_label(ctx, cell, run);
    cell->label = (TextStyle){.size = clamp(size, least, usual),
                              .max_width = width,
                              .max_height = height / 3,
                              .max_lines = 2};
    const TextBlock *block = text_set(ctx->typesetter, longest, cell->label);
    cell->label.size = block->size;
    cell->label.max_height = ctx->shows_text ? block->last_baseline + 1.4 * block->size : 0;
}

static void place_cell(ViewContext *ctx, Cell *cell, Box stage, size_t index, size_t count,
                       size_t columns) {
    const size_t rows = (count + columns - 1) / columns, row = index / columns;
    const double gutter = fmin(
        GUTTER, fmin(box_width(stage) / (double)columns, box_height(stage) / (double)rows) / 6);
    const double across = (box_width(stage) + gutter) / (double)columns,
                 down = (box_height(stage) + gutter) / (double)rows;
    const double x = stage.x0 + across * (double)(index % columns),
                 y = stage.y0 + down * (double)row;
    size_labels(ctx, cell, across - gutter, down - gutter);
    const double label = cell->label.max_height;
    cell->label_at = (Vec2){x, y + 0.95 * cell->label.size};
    cell->area = (Box){x, y + label, x + across - gutter, y + down - gutter};
    aim(ctx, cell);
}

/* The number of columns that draws the system largest, with legible labels and few empty cells. */
static size_t best_columns(ViewContext *ctx, Cell cell, Box stage, size_t count) {
    size_t best = 1;
    double best_score = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        place_cell(ctx, &cell, stage, 0, count, columns);
        const size_t empty = (columns - count % columns) % columns;
        const double legible = fmin(cell.label.size / SMALLEST_TYPE, 1);
        const double score = cell.transform.scale * legible * legible *
                             (1 - 0.5 * (double)empty / (double)(count + empty));
        if (score <= best_score) continue;
        best = columns;
        best_score = score;
    }
    return best;
}

/* Draws the rows together where cells are taller than their motion, so that labels stay near it. */
static Box tightened(ViewContext *ctx, Cell cell, Box stage, size_t count, size_t columns) {
    const CameraSpec *camera = &ctx->spec->camera;
    if (ctx->own_scales || ctx->follows || is_set(camera->width) || is_set(camera->height) ||
        is_set(camera->centre.x))
        return stage;
    place_cell(ctx, &cell, stage, 0, count, columns);
    const size_t rows = (count + columns - 1) / columns;
    const double spare =
        (double)rows *
        fmax(box_height(cell.area) - camera_height(&cell, clearance(ctx, &cell)) - GUTTER, 0);
    return (Box){stage.x0, stage.y0 + spare / 2, stage.x1, stage.y1 - spare / 2};
}

static void place_grid(View *view, Box stage, size_t count) {
    ViewContext *ctx = &view->ctx;
    const size_t chosen = view->sheet ? 0 : (size_t)ctx->spec->compare.columns;
    const size_t columns =
        chosen ? min_size(chosen, count) : best_columns(ctx, view->cells[0], stage, count);
    stage = tightened(ctx, view->cells[0], stage, count, columns);
    for (size_t i = 0; i < count; i++) place_cell(ctx, &view->cells[i], stage, i, count, columns);
}

static void place_inset(View *view, Box area) {
    const InsetSpec *spec = &view->ctx.spec->inset;
    Cell *inset = &view->cells[view->cell_count - 1];
    *inset = view->cells[0];
    inset->kind = CELL_INSET;
    inset->area = area;
    inset->transform.scale *= spec->zoom;
    if (is_set(spec->centre.x)) cell_centre_on(inset, spec->centre);
}

static bool has_inset(const View *view) {
    return view->ctx.spec->inset_switch == SWITCH_ON && !view->ctx.grid && !view->sheet;
}

static void place_cells(View *view, Box stage) {
    const bool inset = has_inset(view);
    const Box inset_area = inset ? take_inset(&stage) : BOX_EMPTY;
    if (view->sheet || view->ctx.grid) {
        place_grid(view, stage, view->cell_count);
    } else {
        view->cells[0].area = stage;
        aim(&view->ctx, view->cells);
    }
    if (inset) place_inset(view, inset_area);
}

static bool make_cells(View *view) {
    const ViewContext *ctx = &view->ctx;
    const size_t count = !has_stage(view)  ? 0
                         : view->sheet     ? view->sheet
                         : ctx->grid       ? ctx->shown_count
                         : has_inset(view) ? 2
                                           : 1;
    mem_free(view->cells);
    view->cells = NEW(Cell, count);
    view->cell_count = view->cells ? count : 0;
    for (size_t i = 0; i < view->cell_count; i++) {
        Cell *cell = &view->cells[i];
        *cell = (Cell){CELL_STAGE, .shown_runs = ctx->shown_runs, .shown_count = ctx->shown_count,
                       .scales = &ctx->scales.stage, .instant = INFINITY};
        if (view->sheet) {
            cell->kind = CELL_INSTANT;
            cell->instant = pose_history_time(&view->history.sheet, i);
        } else if (ctx->grid) {
            cell->shown_runs += i;
            cell->shown_count = 1;
            if (ctx->own_scales) cell->scales = &ctx->own_scales[i];
        }
    }
    return view->cells != NULL;
}

/* The legend depends a little on the camera, and the camera on the room that the legend leaves, so
 * the legend's room grows until it is enough. */
static void arrange_stage(View *view, Box rest) {
    ViewContext *ctx = &view->ctx;
    const CameraSpec *camera = &ctx->spec->camera;
    const Box page = rest;
    for (int attempt = 0; attempt < 4; attempt++) {
        if (view->cell_count) place_cells(view, rest);
        const double top = legend_arrange(&view->legend, ctx, view_observers(view),
                                          view->cell_count ? view->cells : NULL, page);
        const double floor = fmax(top - 12, page.y0 + 0.4 * box_height(page));
        if (!view->legend.count || floor >= rest.y1) break;
        rest.y1 = floor;
    }
    const bool bare =
        !view->legend.count && page.y0 == TOP && page.y1 == view->frame.y1 - TOP && !view->plots;
    if (bare && view->cell_count && (is_set(camera->width) || is_set(camera->height)))
        place_cells(view, view->frame);
}

bool view_lay_out(View *view, const PageSetup *page, Diag *diag) {
    ViewContext *ctx = &view->ctx;
    const Size frame = page->shape;
    const size_t sheet = page->sheet;
    view->page = *page;
    const double scale = view_pixel_scale(frame);
    view->frame = (Box){0, 0, frame.width / scale, frame.height / scale};
    view->sheet = sheet;
    view->clock = CLOCK_LOST;
    if (!history_arrange(&view->history, ctx, sheet, page->sheet_end, diag)) return false;
    if (!make_cells(view)) return diag_no_memory(diag);

    const double side = view->frame.x1 < 1300 ? NARROW_SIDE : SIDE;
    const Box usual = {side, TOP, view->frame.x1 - side, view->frame.y1 - TOP};
    const Box inner = is_set(page->margin) ? box_grow(view->frame, -page->margin) : usual;
    Box rest = arrange_text(view, box_grow(inner, -page->bleed));
    if (view->plots && !sheet &&
        !plots_arrange(view->plots, &ctx->scales.plots, ctx->duration, take_plots(view, &rest),
                       diag))
        return false;
    arrange_stage(view, rest);
    const bool lit = lamps_arrange(&view->lamps, ctx, view->cells, view->cell_count);
    return (lit && !view->legend.failed && !ctx->words.failed) || diag_no_memory(diag);
}
