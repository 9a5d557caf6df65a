/* Shares an area among the plots, and fits each one's frame and text into its share. */
#include "view/plot/plot.h"

#define GUTTER_ACROSS 36
#define GUTTER_DOWN 26
#define TIME_ASPECT 1.7 /* the best shape for a frame against time */
#define PORTRAIT_ASPECT 1.2
#define TALLEST_SHARE 0.7 /* of a cell's width, that its frame may be tall */
#define TEXT_HEIGHT 170   /* allowed above and below a frame */
#define ROOMY_HEIGHT 300  /* a cell lower than this saves what room it can */
#define DENSE_TRAVEL 7    /* frame widths that a curve may cover before it is drawn thinner */

enum { PASSES = 3 }; /* ticks depend on the frame, and the frame on the ticks */

typedef struct Margins {
    double left, right, top, bottom;
} Margins;

static Vec2 cell_size(Box area, size_t count, size_t columns) {
    const size_t rows = (count + columns - 1) / columns;
    const double width = (box_width(area) + GUTTER_ACROSS) / (double)columns - GUTTER_ACROSS;
    const double height = (box_height(area) + GUTTER_DOWN) / (double)rows - GUTTER_DOWN;
    return (Vec2){fmax(width, 1), fmax(fmin(height, TALLEST_SHARE * width + TEXT_HEIGHT), 1)};
}

static void share_area(Plots *plots, Box area, size_t columns) {
    const size_t rows = (plots->count + columns - 1) / columns;
    const Vec2 size = cell_size(area, plots->count, columns);
    const double top =
        box_centre(area).y - ((double)rows * (size.y + GUTTER_DOWN) - GUTTER_DOWN) / 2;
    const Sizes *sizes = &plots->theme->sizes;
    /* Type shrinks to the smallest legible in a tight cell, and further only in a tiny one. */
    const double room = fmin(size.x / 15, size.y / 8);
    const double floor_size = fmin(SMALLEST_TEXT, fmin(size.x / 8, size.y / 5.5));
    const double tick = fmin(sizes->tick, fmax(room, floor_size));
    for (size_t i = 0; i < plots->count; i++) {
        Plot *plot = &plots->items[i];
        const size_t row = i / columns;
        const double x = area.x0 + (double)(i % columns) * (size.x + GUTTER_ACROSS);
        const double y = top + (double)row * (size.y + GUTTER_DOWN);
        plot->cell = (Box){x, y, i + 1 == plots->count ? area.x1 : x + size.x, y + size.y};
        plot->frame = plot->cell;
        plot->tick_size = tick;
        plot->title_size = fmin(sizes->plot_title, 1.08 * fmax(room, floor_size));
    }
}

static bool same_column(const Plot *a, const Plot *b) {
    return a->cell.x0 == b->cell.x0 && fabs(a->cell.x1 - b->cell.x1) < 1;
}

static bool has_plain_time(const Plot *plot) {
    const AxisSpec *x = &plot->spec->x_axis;
    return plot->timed && plot->spec->type == PLOT_CURVES && x->scale == AXIS_LINEAR &&
           !x->title.text;
}

static bool same_or_unset(double a, double b) { return a == b || (!is_set(a) && !is_set(b)); }

static bool shares_time(const Plot *a, const Plot *b) {
    const PlotSpec *p = a->spec, *q = b->spec;
    return has_plain_time(a) && has_plain_time(b) && same_column(a, b) && p->from == q->from &&
           same_or_unset(p->window, q->window) && same_or_unset(p->x_axis.min, q->x_axis.min) &&
           same_or_unset(p->x_axis.max, q->x_axis.max);
}

/* A plot above another with the same time axis leaves the title to that one, and the ticks too if
 * room is short. */
static void share_time_axes(Plots *plots, size_t columns) {
    for (size_t i = 0; i < plots->count; i++) {
        Plot *plot = &plots->items[i];
        const bool shared = i + columns < plots->count && shares_time(plot, plot + columns);
        plot->x_titled = !shared && plot->spec->type == PLOT_CURVES && *plot->x_title;
        plot->x_ticks = !shared || box_height(plot->cell) >= ROOMY_HEIGHT;
    }
}

static double measure_top(Plots *plots, Plot *plot) {
    plot->title_width = fmax(plot->cell.x1 - plot->frame.x0, 1);
    const TextBlock *title = plot_title_text(plots, plot);
    plot->title_baseline = ceil(plot->cell.y0 + fmax(title->ascent, 0.8 * plot->title_size));
    const double baseline = plot_place_key(plots, plot, title);
    const double foot =
        fmax(baseline + 0.3 * plot->title_size, plot->title_baseline + title->descent);
    return foot + 0.4 * plot->tick_size - plot->cell.y0;
}

static double measure_bottom(Plots *plots, Plot *plot) {
    const double size = plot->tick_size;
    if (!plot->x_ticks) return 0.4 * size;
    if (!plot->x_titled) return (plot->spec->type == PLOT_BARS ? 2 : 1.5) * size;
    const TextBlock *title = plot_x_title_text(plots, plot);
    const double depth = fmax(title->descent, 0.25 * size);
    plot->x_title_baseline = floor(plot->cell.y1 - depth);
    return 1.55 * size + title->ascent + depth;
}

static Margins measure_sides(Plots *plots, Plot *plot) {
    const Axis *x = &plot->x_axis, *y = &plot->y_axis;
    const double size = plot->tick_size;
    Margins margins = {.right = 0.4 * size};
    double ticks[TICK_LIMIT];
    for (size_t i = axis_ticks(y, y->low, y->high, ticks); i--;)
        margins.left = fmax(margins.left, plot_tick_text(plots, plot, y, ticks[i])->width);
    margins.left += 0.5 * size;
    if (plot->label_width > 0) margins.right = END_LABEL_GAP + plot->label_width + LABEL_PATCH;
    if (plot->spec->type == PLOT_BARS) return margins;
    const double end = plot->scrolls ? fmax(plots->duration, x->high) : x->high;
    const size_t count = axis_ticks(x, x->low + (end - x->high), end, ticks);
    for (size_t i = 0; i < count; i++) {
        const double half = plot_tick_text(plots, plot, x, ticks[i])->width / 2;
        const double at = axis_position(x, ticks[i]);
        margins.left = fmax(margins.left, half - (plot->scrolls ? 0 : at - plot->frame.x0));
        margins.right = fmax(margins.right, half - (plot->scrolls ? 0 : plot->frame.x1 - at));
    }
    return margins;
}

static void place_axes(Plot *plot) {
    axis_place(&plot->x_axis, plot->frame.x0, plot->frame.x1);
    axis_place(&plot->y_axis, plot->frame.y1, plot->frame.y0);
}

/* Frames in a column line up, and lie on whole pixels so that grid lines are sharp. */
static void fit_frames(Plots *plots, const PlotRanges *ranges) {
    Margins sides[PLOT_LIMIT];
    for (size_t i = 0; i < plots->count; i++) {
        Plot *plot = &plots->items[i];
        plot_choose_axes(plots, plot, ranges->boxes[i],
                         (Vec2){box_width(plot->frame), box_height(plot->frame)});
        place_axes(plot);
        sides[i] = measure_sides(plots, plot);
    }
    for (size_t i = 0; i < plots->count; i++) {
        Plot *plot = &plots->items[i];
        Margins margins = sides[i];
        for (size_t j = 0; j < plots->count; j++) {
            const Plot *other = &plots->items[j];
            if (other->cell.x0 == plot->cell.x0) margins.left = fmax(margins.left, sides[j].left);
            if (shares_time(plot, other)) margins.right = fmax(margins.right, sides[j].right);
        }
        Box *frame = &plot->frame;
        frame->x0 = ceil(plot->cell.x0 + margins.left);
        frame->x1 = fmax(floor(plot->cell.x1 - margins.right), frame->x0 + 1);
        frame->y0 = ceil(plot->cell.y0 + measure_top(plots, plot));
        frame->y1 = fmax(floor(plot->cell.y1 - measure_bottom(plots, plot)), frame->y0 + 1);
        place_axes(plot);
    }
}

/* Moves the boundaries between the rows so that their frames are equally tall. */
static void even_out(Plots *plots, size_t columns) {
    const size_t rows = (plots->count + columns - 1) / columns;
    double heights[PLOT_LIMIT], mean = 0, moved = 0;
    for (size_t row = 0; row < rows; row++) {
        heights[row] = INFINITY;
        for (size_t i = row * columns; i < min_size((row + 1) * columns, plots->count); i++)
            heights[row] = fmin(heights[row], box_height(plots->items[i].frame));
        mean += heights[row] / (double)rows;
    }
    for (size_t row = 0; row < rows; row++) {
        const double growth = mean - heights[row];
        for (size_t i = row * columns; i < min_size((row + 1) * columns, plots->count); i++) {
            Plot *plot = &plots->items[i];
            plot->cell.y0 += moved, plot->frame.y0 += moved;
            plot->cell.y1 += moved + growth, plot->frame.y1 += moved + growth;
        }
        moved += growth;
    }
}

/* A curve that goes to and fro many times is drawn thinner, or it would fill its plot. */
static void choose_widths(const Plots *plots, Plot *plot) {
    const double shown = fmin(1, plot->spec->window / plots->duration);
    double length = 0;
    for (const Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++)
        length += shown * curve_length(plot, curve);
    const double full = plots->theme->sizes.curve, frame = box_width(plot->frame);
    const bool fills = 0.75 * full * length > 0.7 * frame * box_height(plot->frame);
    const double share = fills ? 0.5 : length > DENSE_TRAVEL * frame ? 0.75 : 1;
    for (size_t i = 0; i < plot->curve_count && !plot->crowded; i++)
        plot->curves[i].stroke.width = full * (plot->curves[i].dotted ? 1 : share);
}

static void fit_grid(Plots *plots, const PlotRanges *ranges, Box area, size_t columns) {
    share_area(plots, area, columns);
    share_time_axes(plots, columns);
    for (size_t i = 0; i < plots->count; i++) plot_list_key(plots, &plots->items[i]);
    for (int pass = 0; pass < PASSES; pass++) {
        if (pass) even_out(plots, columns);
        fit_frames(plots, ranges);
    }
}

double plots_smallest_type(Plots *plots) {
    double size = INFINITY;
    for (const Plot *plot = plots->items; plot < plots->items + plots->count; plot++) {
        size = fmin(size, plot->tick_size);
        if (*plot->title) size = fmin(size, plot_title_text(plots, plot)->size);
        if (plot->x_titled) size = fmin(size, plot_x_title_text(plots, plot)->size);
        for (size_t i = 0; i < plot->key_count; i++)
            size = fmin(size, plot_key_text(plots, plot, &plot->key[i], 1)->size);
    }
    return size;
}

/* The number whose worst frame is the largest and best shaped, among any that are legible. */
static size_t choose_columns(Plots *plots, const PlotRanges *ranges, Box area) {
    size_t best = 1;
    double best_score = 0;
    for (size_t columns = 1; columns <= plots->count && plots->count > 1; columns++) {
        fit_grid(plots, ranges, area, columns);
        double score = INFINITY;
        for (const Plot *plot = plots->items; plot < plots->items + plots->count; plot++)
            score = fmin(
                score, fmin(box_width(plot->frame) / (plot->timed ? TIME_ASPECT : PORTRAIT_ASPECT),
                            box_height(plot->frame)));
        if (plots_smallest_type(plots) < SMALLEST_TEXT) score /= 100;
        if (score > best_score) best = columns, best_score = score;
    }
    return best;
}

/* False if labels have moved to a key, which then needs room. */
static bool lay_out(Plots *plots, const PlotRanges *ranges, Box area, size_t columns) {
    fit_grid(plots, ranges, area, columns);
    bool settled = true;
    for (Plot *plot = plots->items; plot < plots->items + plots->count; plot++) {
        choose_widths(plots, plot);
        theories_rewind(plot);
        settled &= plot_place_notes(plots, plot);
    }
    return settled;
}

/* Many dots are smaller, and many lines thinner, so that their pattern shows. */
static void choose_density(const Plots *plots, Plot *plot) {
    size_t dots = 0;
    for (size_t i = 0; i < plot->curve_count; i++) dots += plot->curves[i].dot_count;
    const double size = clamp(0.6 * pow(TRACED_DOTS / fmax((double)dots, 1), 0.3), 0.2, 0.6);
    plot->dot_radius = fmax(size * plots->theme->sizes.curve, 0.5);
    plot->line_width = plots->theme->sizes.curve * (plot->curve_count > 500 ? 0.25 : 0.5);
    const bool sampled = plot->spec->type == PLOT_CURVES && !plot_joins_runs(plot);
    for (Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++)
        curve->dense =
            sampled && !is_set(plot->spec->window) &&
            (!curve->trace ||
             (curve->dotted && (plot->section.probe ? dots : curve->dot_count) > TRACED_DOTS));
}

bool plots_arrange(Plots *plots, const PlotRanges *ranges, double duration, Box area, Diag *diag) {
    if (!plots->count) return true;
    plots->duration = duration;
    for (size_t i = 0; i < plots->count; i++) {
        Plot *plot = &plots->items[i];
        for (size_t k = 0; k < PLOT_LINE_LIMIT; k++) plot->lines[k].note.keyed = false;
        theories_choose(plots, plot, ranges->boxes[i], diag);
        choose_density(plots, plot);
    }
    const size_t columns = choose_columns(plots, ranges, area);
    while (!lay_out(plots, ranges, area, columns)) continue;
    plots_rewind(plots);
    bool failed = plots->failed || plots->text.failed;
    for (size_t i = 0; i < plots->count; i++) {
        const Plot *plot = &plots->items[i];
        plot_review(plots, plot, ranges->boxes[i], diag);
        for (size_t k = 0; k < plot->theory_count; k++) failed |= plot->theories[k].trace.failed;
    }
    return !failed || diag_no_memory(diag);
}

RoomWanted plots_room_wanted(const Plots *plots, size_t index) {
    const Plot *plot = &plots->items[index];
    const PlotSpec *spec = plot->spec;
    const size_t names = (spec->series.count > 3 ? spec->series.count : 0) +
                         (plot->across ? min_size(plot->group_count, GROUP_LABEL_LIMIT) : 0) +
                         (spec->fit_switch == SWITCH_ON);
    const double key = 34 * ceil((double)names / 2);
    const Vec2 ideal = plot->across || spec->section.text ? (Vec2){900, 660}
                       : plot->timed                      ? (Vec2){800, 420}
                                                          : (Vec2){640, 560};
    return (RoomWanted){{360, (plot->timed ? 200 : 250) + key}, {ideal.x, ideal.y + key}};
}
