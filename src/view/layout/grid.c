#include "view/layout/grid.h"

#include "text/markup.h"
#include "view/layout/camera.h"
#include "view/layout/room.h"
#include "view/overlay/readouts.h"

#include <string.h>

static const double GUTTER = 24;
static const double TURNING_GAIN = 1.15; /* by which cells must grow for rows and columns to swap */
static const double HEADINGS_WORTH = 2;  /* times smaller that cells may be for having headings */

/* One way to lay the cells out. */
typedef struct GridPlan {
    size_t columns, rows;
    const RunAxis *across,
        *down; /* whose values head the columns and rows; or NULL, and each cell has a label */
    TextStyle label, row_label;
    bool in_parts; /* a label has a line for each part between commas */
    Vec2 corner;   /* of the first cell, label included */
    Vec2 cell;     /* the size of each, without its label */
    double gutter, label_height;
    double smallest, score;
} GridPlan;

static bool is_table(const ViewContext *ctx, bool sheet) {
    const Scene *scene = ctx->scene;
    return !sheet && scene->axes.count == 2 && ctx->runs.shown_count == scene->run_count &&
           LIST_ITEM(scene->axes, RunAxis, 0)->count > 1 &&
           LIST_ITEM(scene->axes, RunAxis, 1)->count > 1;
}

static size_t chosen_columns(const ViewContext *ctx, size_t count, bool sheet) {
    return sheet ? 0 : min_size((size_t)ctx->spec->compare.columns, count);
}

Vec2 grid_estimate(const ViewContext *ctx, size_t count, bool sheet, Vec2 area, Vec2 motion) {
    const size_t chosen = chosen_columns(ctx, count, sheet);
    const bool table = is_table(ctx, sheet);
    const double label = ctx->shows_text ? 1.4 * ctx->theme.sizes.label : 0;
    if (table) area = vec_sub(area, (Vec2){4 * label, label});
    double best = 0;
    for (size_t columns = chosen ? chosen : 1; columns <= (chosen ? chosen : count); columns++) {
        const size_t rows = (count + columns - 1) / columns;
        const double width = area.x / (double)columns,
                     height = area.y / (double)rows - (table ? 0 : label);
        /* A narrow cell counts for less, since its label must fit too. */
        best = fmax(best, fmin(width / motion.x, height / motion.y) *
                              (label > 0 ? fmin(width / (5 * label), 1) : 1));
    }
    return vec_scale(motion, best);
}

static const char *write_parts(ViewContext *ctx, const char *label, bool in_parts) {
    buffer_clear(&ctx->words);
    for (size_t at = 0; label[at];) {
        const MarkupSpan span = span_at(label, at);
        for (; at < span.next; at++) {
            const bool ends =
                in_parts && span.kind == SPAN_WORDS && label[at] == ',' && label[at + 1] == ' ';
            buffer_append(&ctx->words, ends ? "\n" : label + at, 1);
            at += ends;
        }
    }
    return buffer_text(&ctx->words);
}

/* In the working buffer. */
static const char *cell_name(ViewContext *ctx, const Cell *cell, bool in_parts) {
    if (cell->kind != CELL_INSTANT)
        return write_parts(ctx, ctx->scene->runs[cell->shown_runs->run].label, in_parts);
    buffer_clear(&ctx->words);
    buffer_add(&ctx->words, "$t$ = ");
    write_quantity(&ctx->words, cell->instant, "s");
    return buffer_text(&ctx->words);
}

static double natural_width(const ViewContext *ctx, const char *text) {
    return text_set(ctx->typesetter, text, (TextStyle){.size = ctx->theme.sizes.label})->width;
}

static const char *widest_heading(const ViewContext *ctx, const RunAxis *axis) {
    const char *widest = axis->labels[0];
    for (size_t i = 1; i < axis->count; i++)
        if (natural_width(ctx, axis->labels[i]) > natural_width(ctx, widest))
            widest = axis->labels[i];
    return widest;
}

/* Labels shrink to the smallest legible size, then wrap, and only then shrink further. All take the
 * size and the room that `widest` needs. Returns that room. */
static Vec2 fit_labels(const ViewContext *ctx, TextStyle *style, const char *widest, Vec2 room) {
    const double usual = ctx->theme.sizes.label;
    *style = (TextStyle){
        clamp(usual * room.x / fmax(natural_width(ctx, widest), 1), least_type(usual), usual),
        false,
        ALIGN_CENTRE,
        room.x,
        room.y,
        3};
    const TextBlock *block = text_set(ctx->typesetter, widest, *style);
    style->size = block->size;
    style->max_height =
        fmax(block->last_baseline + 1.4 * block->size, block->ascent + block->descent);
    return ctx->shows_text ? (Vec2){block->width, style->max_height} : (Vec2){0, 0};
}

static void divide(GridPlan *plan, Box area) {
    const Vec2 share = {box_width(area) / (double)plan->columns,
                        box_height(area) / (double)plan->rows};
    plan->gutter = fmin(GUTTER, fmin(share.x, share.y) / 6);
    plan->corner = (Vec2){area.x0, area.y0};
    plan->cell = (Vec2){share.x + plan->gutter / (double)plan->columns - plan->gutter,
                        share.y + plan->gutter / (double)plan->rows - plan->gutter};
}

static Box cell_area(const GridPlan *plan, size_t row, size_t column) {
    const double label = plan->across ? 0 : plan->label_height;
    const double x = plan->corner.x + (double)column * (plan->cell.x + plan->gutter);
    const double y = plan->corner.y + (double)row * (plan->cell.y + label + plan->gutter) + label;
    return (Box){x, y, x + plan->cell.x, y + plan->cell.y};
}

/* The best plan draws the system largest, with legible labels and few empty cells. */
static void score(const ViewContext *ctx, GridPlan *plan, Cell cell, size_t count) {
    cell.area = cell_area(plan, 0, 0);
    camera_fit(ctx, &cell, &ctx->spec->camera);
    const double legible =
        ctx->shows_text ? fmin(plan->smallest / least_type(ctx->theme.sizes.label), 1) : 1;
    const double filled = (double)count / (double)(plan->rows * plan->columns);
    plan->score = cell.transform.scale * pow(legible, 4) * (1 + filled) / 2;
}

static GridPlan plan_with_labels(ViewContext *ctx, const Cell *widest, size_t count, size_t columns,
                                 Box area) {
    GridPlan plan = {.columns = columns, .rows = (count + columns - 1) / columns};
    divide(&plan, area);
    const double usual = ctx->theme.sizes.label;
    plan.in_parts =
        usual * plan.cell.x < least_type(usual) * natural_width(ctx, cell_name(ctx, widest, false));
    plan.label_height = fit_labels(ctx, &plan.label, cell_name(ctx, widest, plan.in_parts),
                                   (Vec2){plan.cell.x, 0.45 * plan.cell.y})
                            .y;
    plan.cell.y -= plan.label_height;
    plan.smallest = plan.label.size;
    score(ctx, &plan, *widest, count);
    return plan;
}

static GridPlan plan_with_headings(ViewContext *ctx, const Cell *cell, size_t across, Box area) {
    GridPlan plan = {.across = LIST_ITEM(ctx->scene->axes, RunAxis, across),
                     .down = LIST_ITEM(ctx->scene->axes, RunAxis, 1 - across)};
    plan.columns = plan.across->count;
    plan.rows = plan.down->count;
    const Vec2 side =
        fit_labels(ctx, &plan.row_label, widest_heading(ctx, plan.down),
                   (Vec2){0.2 * box_width(area), 0.7 * box_height(area) / (double)plan.rows});
    plan.row_label.align = ALIGN_RIGHT;
    plan.row_label.max_width = side.x + 1;
    area.x0 += side.x > 0 ? side.x + GUTTER : 0;
    divide(&plan, area);
    plan.label_height = fit_labels(ctx, &plan.label, widest_heading(ctx, plan.across),
                                   (Vec2){plan.cell.x, 0.2 * box_height(area)})
                            .y;
    area.y0 += plan.label_height;
    divide(&plan, area);
    plan.smallest = fmin(plan.label.size, plan.row_label.size);
    score(ctx, &plan, *cell, plan.rows * plan.columns);
    return plan;
}

/* The first axis of a sweep of two gives the rows, unless the cells gain much by its giving the
 * columns. */
static GridPlan choose_plan(ViewContext *ctx, const Cell *cells, size_t count, Box area) {
    const bool sheet = cells->kind == CELL_INSTANT;
    const size_t chosen = chosen_columns(ctx, count, sheet);
    const Cell *widest = cells;
    double most = 0;
    for (const Cell *cell = cells; cell < cells + count; cell++) {
        const double width = natural_width(ctx, cell_name(ctx, cell, false));
        if (width > most) widest = cell, most = width;
    }
    GridPlan best = plan_with_labels(ctx, widest, count, chosen ? chosen : 1, area);
    for (size_t columns = 2; !chosen && columns <= count; columns++) {
        const GridPlan plan = plan_with_labels(ctx, widest, count, columns, area);
        if (plan.score > best.score) best = plan;
    }
    if (!is_table(ctx, sheet)) return best;
    const GridPlan usual = plan_with_headings(ctx, cells, 1, area),
                   turned = plan_with_headings(ctx, cells, 0, area);
    if (chosen) return usual.columns == chosen ? usual : turned.columns == chosen ? turned : best;
    const GridPlan *table = turned.score > TURNING_GAIN * usual.score ? &turned : &usual;
    return HEADINGS_WORTH * table->score >= best.score ? *table : best;
}

/* Draws the cells together where they are larger than their motion, so that labels stay near it. */
static void tighten(const ViewContext *ctx, GridPlan *plan, Cell cell) {
    const CameraSpec *camera = &ctx->spec->camera;
    if (ctx->survey.own_scales || ctx->follows || is_set(camera->width) || is_set(camera->height) ||
        is_set(camera->centre.x))
        return;
    cell.area = cell_area(plan, 0, 0);
    camera_fit(ctx, &cell, camera);
    const Vec2 extent = camera_extent(ctx, &cell);
    Vec2 spare = {0, fmax(plan->cell.y - extent.y - GUTTER / 2, 0)};
    if (plan->across) {
        double heading = 0;
        for (size_t i = 0; i < plan->columns; i++)
            heading = fmax(heading,
                           text_set(ctx->typesetter, plan->across->labels[i], plan->label)->width);
        spare.x = fmax(plan->cell.x - fmax(1.3 * extent.x, heading + 2 * GUTTER), 0);
        spare.y = fmin(spare.y, fmax(plan->cell.y - plan->row_label.max_height, 0));
    }
    plan->cell = vec_sub(plan->cell, spare);
    plan->corner = vec_add(plan->corner, (Vec2){(double)plan->columns * spare.x / 2,
                                                (double)plan->rows * spare.y / 2});
}

static void add_label(Grid *grid, GridLabel label) {
    label.text = arena_string(&grid->arena, label.text, strlen(label.text));
    grid->failed |= !label.text;
    if (label.text) grid->labels[grid->label_count++] = label;
}

/* Its last line stands just above the area. */
static void add_label_above(Grid *grid, const ViewContext *ctx, GridLabel label, Box area) {
    const TextBlock *block = text_set(ctx->typesetter, label.text, label.style);
    const double below = fmax(block->descent, block->last_baseline + 0.35 * block->size);
    label.at = (Vec2){box_centre(area).x,
                      fmax(area.y0 - below, area.y0 - label.style.max_height + block->ascent)};
    add_label(grid, label);
}

static void add_headings(Grid *grid, const ViewContext *ctx, const GridPlan *plan) {
    const Colour colour = ctx->theme.text;
    for (size_t i = 0; i < plan->columns; i++)
        add_label_above(grid, ctx,
                        (GridLabel){plan->across->labels[i], plan->label, .colour = colour},
                        cell_area(plan, 0, i));
    for (size_t i = 0; i < plan->rows; i++) {
        const Box area = cell_area(plan, i, 0);
        const TextBlock *block = text_set(ctx->typesetter, plan->down->labels[i], plan->row_label);
        const Vec2 at = {area.x0 - GUTTER,
                         box_centre(area).y + (block->ascent - block->descent) / 2};
        add_label(grid, (GridLabel){plan->down->labels[i], plan->row_label, at, colour});
    }
}

void grid_arrange(Grid *grid, ViewContext *ctx, Cell *cells, size_t count, Box area) {
    grid_free(grid);
    GridPlan plan = choose_plan(ctx, cells, count, area);
    tighten(ctx, &plan, cells[0]);
    grid->labels = ARENA_NEW(&grid->arena, GridLabel, count);
    grid->failed = !grid->labels;
    grid->smallest = plan.smallest;
    const bool named = ctx->shows_text && grid->labels;
    for (size_t i = 0; i < count; i++) {
        Cell *cell = &cells[i];
        cell->area = plan.across ? cell_area(&plan, i / plan.down->stride % plan.rows,
                                             i / plan.across->stride % plan.columns)
                                 : cell_area(&plan, i / plan.columns, i % plan.columns);
        camera_fit(ctx, cell, &ctx->spec->camera);
        if (!named || plan.across) continue;
        const Colour colour = cell->kind == CELL_INSTANT ? ctx->theme.secondary
                              : ctx->runs.mapped         ? ctx->theme.text
                                                         : ctx->runs.colours[cell->shown_runs->run];
        add_label_above(
            grid, ctx,
            (GridLabel){cell_name(ctx, cell, plan.in_parts), plan.label, .colour = colour},
            cell->area);
    }
    if (named && plan.across) add_headings(grid, ctx, &plan);
}

void grid_draw(const Grid *grid, const ViewContext *ctx, DrawList *list) {
    for (size_t i = 0; i < grid->label_count; i++) {
        const GridLabel *label = &grid->labels[i];
        write_text(ctx, list, label->text, label->style, label->at, label->colour);
    }
}

void grid_free(Grid *grid) {
    arena_free(&grid->arena);
    *grid = (Grid){0};
}
