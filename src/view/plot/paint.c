/* Draws a plot: its grid and ticks, then its lines, curves or bars. */
#include "view/plot/plot.h"

#define GRID_WIDTH 2
#define DOT_SIZE 1.8 /* the radius of the dot at a curve's end, in full curve widths */
#define DOT_RIM 2    /* design pixels */
#define TICK_FADE 20 /* design pixels over which a scrolling tick comes and goes */
#define FAINT_PATHS 0.3
#define FADED_END 0.5 /* the share of a portrait's window over which it fades out */

static void draw_level(DrawList *list, Box frame, double y, Colour colour) {
    draw_box(list, (Box){frame.x0, y - GRID_WIDTH / 2.0, frame.x1, y + GRID_WIDTH / 2.0}, colour);
}

static void draw_upright(DrawList *list, Box frame, double x, Colour colour) {
    draw_box(list, (Box){x - GRID_WIDTH / 2.0, frame.y0, x + GRID_WIDTH / 2.0, frame.y1}, colour);
}

static Colour zero_colour(const Theme *theme) {
    return colour_mix(theme->grid, theme->secondary, 0.4);
}

static bool spans_zero(const Axis *axis) { return axis->low < 0 && axis->high > 0; }

static void draw_vertical_axis(Plots *plots, const Plot *plot, DrawList *list) {
    const Axis *axis = &plot->y_axis;
    double ticks[TICK_LIMIT];
    const size_t count = axis_ticks(axis, axis->low, axis->high, ticks);
    for (size_t i = 0; i < count; i++) {
        const double y = round(axis_position(axis, ticks[i]));
        const TextBlock *block = plot_tick_text(plots, plot, axis, ticks[i]);
        const Vec2 at = {plot->frame.x0 - 0.45 * plot->tick_size - block->width,
                         round(y + 0.36 * block->size)};
        draw_level(list, plot->frame, y,
                   ticks[i] == 0 ? zero_colour(plots->theme) : plots->theme->grid);
        text_draw(plots->typesetter, list, block, at, plots->theme->secondary);
    }
}

static double tick_baseline(const Plot *plot) {
    return round(plot->frame.y1 + 1.25 * plot->tick_size);
}

static void draw_horizontal_axis(Plots *plots, const Plot *plot, double shift, DrawList *list) {
    const Axis *axis = &plot->x_axis;
    const Box frame = plot->frame;
    const double moved = shift / axis->scale;
    double ticks[TICK_LIMIT];
    const size_t count = axis_ticks(axis, axis->low + moved, axis->high + moved, ticks);
    for (size_t i = 0; i < count; i++) {
        const double rest = axis_position(axis, ticks[i]), x = round(rest) - shift;
        /* Those at the edges as the clip opens, and as it ends, are there in full. */
        const double leaving = (x - frame.x0 + fmax(0, TICK_FADE - (rest - frame.x0))) / TICK_FADE;
        const double to_end = axis_position(axis, plots->duration) - rest;
        const double entering =
            rest <= frame.x1 + 0.5 ? 1 : (frame.x1 - x + fmax(0, TICK_FADE - to_end)) / TICK_FADE;
        const double opacity = plot->scrolls ? clamp(fmin(leaving, entering), 0, 1) : 1;
        const bool zero = ticks[i] == 0 && spans_zero(axis);
        draw_upright(list, frame, x,
                     colour_fade(zero ? zero_colour(plots->theme) : plots->theme->grid, opacity));
        if (!plot->x_ticks) continue;
        const TextBlock *block = plot_tick_text(plots, plot, axis, ticks[i]);
        text_draw(plots->typesetter, list, block, (Vec2){x - block->width / 2, tick_baseline(plot)},
                  colour_fade(plots->theme->secondary, opacity));
    }
}

static void draw_titles(Plots *plots, const Plot *plot, DrawList *list) {
    text_draw(plots->typesetter, list, plot_title_text(plots, plot),
              (Vec2){plot->frame.x0, plot->title_baseline}, plots->theme->text);
    if (plot->x_titled)
        text_draw(plots->typesetter, list, plot_x_title_text(plots, plot),
                  (Vec2){box_centre(plot->frame).x, plot->x_title_baseline},
                  plots->theme->secondary);
}

static void draw_lines(const Plots *plots, const Plot *plot, double shift, DrawList *list) {
    const Box frame = plot->frame, near = box_grow(frame, 1);
    for (const ReferenceLine *line = plot->lines; line < plot->lines + plot->spec->lines.count;
         line++) {
        const double x = round(line_position(plot, line, line->reached)) - shift;
        const double y = round(axis_position(&plot->y_axis, line->spec->y));
        const Stroke stroke = line_stroke(plots, line);
        if (y >= near.y0 && y <= near.y1)
            draw_polyline(list, (Vec2[]){{frame.x0, y}, {frame.x1, y}}, 2, stroke);
        if (x >= near.x0 && x <= near.x1)
            draw_polyline(list, (Vec2[]){{x, frame.y1}, {x, frame.y0}}, 2, stroke);
    }
}

static TracePoint point_at(const Trace *trace, const Trace *tail, size_t index) {
    const size_t own = trace->count - trace->first;
    return index < own ? trace->points[trace->first + index] : tail->points[index - own];
}

/* The window's old end fades away, or is cut where the curve cannot fade. */
static void draw_recent(Plots *plots, const Trace *trace, size_t count, Stroke stroke,
                        DrawList *list) {
    const double window = trace->spec.window, start = sim_time(plots->sim) - window;
    const bool fades = stroke.gap == 0;
    if (!RESERVE(plots->opacities, plots->opacity_capacity, count)) {
        list->failed = true;
        return;
    }
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        const TracePoint point = point_at(trace, &plots->tail, i);
        plots->points[i] = point.at;
        plots->opacities[i] = (float)clamp((point.t - start) / (FADED_END * window), 0, 1);
        if (point.t < start) first = fades ? i : i + 1;
    }
    if (fades)
        draw_trail(list, plots->points + first, plots->opacities + first, count - first, stroke);
    else
        draw_polyline(list, plots->points + first, count - first, stroke);
}

/* Draws a trace and then plots->tail, which was branched from it. */
static void draw_trace(Plots *plots, const Plot *plot, const Trace *trace, Stroke stroke,
                       DrawList *list) {
    trace_finish(&plots->tail);
    const size_t count = trace->count - trace->first + plots->tail.count;
    if (plots->tail.failed || !RESERVE(plots->points, plots->point_capacity, count + 1)) {
        list->failed = true;
        return;
    }
    if (!count) return;
    if (is_set(trace->spec.window) && !plot->scrolls) {
        draw_recent(plots, trace, count, stroke, list);
        return;
    }
    const Vec2 shift = {plot_shift(plot, sim_time(plots->sim)), 0};
    Vec2 *points = plots->points;
    for (size_t i = 0; i < count; i++)
        points[i + 1] = vec_sub(point_at(trace, &plots->tail, i).at, shift);
    /* Out of sight, a lead stands for the part that has scrolled away, so dashes keep their places.
     */
    const bool leads = stroke.gap > 0 && trace->distance > 0;
    if (leads)
        points[0] =
            (Vec2){points[1].x - fmod(trace->distance, stroke.dash + stroke.gap), points[1].y};
    draw_polyline(list, points + !leads, count + leads, stroke);
}

/* In curve widths. Samples are the larger the fewer they are. */
static double dot_size(const Plot *plot, const Curve *curve) {
    if (plot->section.probe) return 1.4;
    return clamp(22 / sqrt((double)curve->dot_count), 1.4, 3);
}

/* Draws what its trace holds, and finds its tip. */
static void draw_curve(Plots *plots, const Plot *plot, Curve *curve, DrawList *list) {
    CurveState progress = curve->progress;
    Stroke stroke = curve->stroke;
    Trace *tail = curve->trace && !curve->dense ? &plots->tail : NULL;
    if (tail) trace_branch(curve->trace, tail);
    curve->live = false;
    if (curve->dotted) {
        stroke = (Stroke){.width = dot_size(plot, curve) * stroke.width, .colour = stroke.colour};
        curve->live = plot->section.probe && !is_set(plot->spec->window) && !plot->crowded;
    } else if (sim_time(plots->sim) >= plot->spec->from) {
        const PlotSample sample = curve_read(plots, plot, curve);
        curve_advance(plot, curve, &progress, tail, sample);
        curve->live = !isnan(plot_place(plot, curve, sample.value).x);
    }
    if (tail) draw_trace(plots, plot, curve->trace, stroke, list);
    curve->tip = progress.end;
}

static void draw_fit(Plots *plots, const Plot *plot, const Curve *curve, double shift,
                     DrawList *list) {
    if (isnan(curve_slope(plots, plot, curve))) return;
    const Fit *fit = &curve->progress.fit;
    const double slope = fit->covariance / fit->spread;
    Stroke stroke = fit_stroke(plots);
    double left = fit->left, right = fit->right;
    if (plot->across) { /* it runs on past its points, in their colour, to show where they leave it
                         */
        left = plot->frame.x0;
        right = plot->frame.x1;
        stroke.colour = curve->stroke.colour;
    }
    const Vec2 ends[] = {{left - shift, fit->mean.y + slope * (left - fit->mean.x)},
                         {right - shift, fit->mean.y + slope * (right - fit->mean.x)}};
    draw_polyline(list, ends, COUNT_OF(ends), stroke);
}

/* The tips of very many curves are small and translucent, so that a blob shows its density. */
static void draw_tip(const Plots *plots, const Plot *plot, const Curve *curve, DrawList *list) {
    if (!curve->live || !box_contains(box_grow(plot->frame, 1), curve->tip)) return;
    const double count = (double)plot->curve_count;
    const double share = plot->crowded ? clamp(1.1 * pow(count, -0.17), 0.2, 0.65) : 1;
    const double radius = DOT_SIZE * plots->theme->sizes.curve * share;
    Colour colour = curve->stroke.colour;
    if (plot->crowded)
        colour.a = (float)clamp(60 / sqrt(count), 0.25, 1);
    else
        draw_disc(list, curve->tip, radius + DOT_RIM, list->background);
    /* In a portrait the dot must stand out from the curve that it has drawn. */
    draw_disc(list, curve->tip, radius, !plot->timed && count == 1 ? plots->theme->text : colour);
}

/* The first run lies on top, as on the stage. */
static Curve *curve_in_layer(const Plots *plots, const Plot *plot, size_t layer) {
    const bool by_run = plots->scene->run_count > 1 && !plot->crowded;
    return &plot->curves[by_run ? plot->curve_count - 1 - layer : layer];
}

/* In a portrait, dense paths stay faint behind the dots that show where the runs are now. */
static double density_opacity(const Plot *plot) {
    return plot->timed || plot->curves->dotted ? 1 : FAINT_PATHS;
}

/* Whether it has dots that are wider than a curve. */
static bool has_marks(const Plot *plot) {
    for (size_t i = 0; i < plot->curve_count && !plot->section.probe; i++)
        if (plot->curves[i].dotted || plot->across) return true;
    return false;
}

static void draw_layers(Plots *plots, const Plot *plot, bool dotted, double shift, DrawList *list) {
    for (size_t layer = 0; layer < plot->curve_count; layer++) {
        Curve *curve = curve_in_layer(plots, plot, layer);
        if (curve->dotted != dotted) continue;
        if (plot_joins_runs(plot))
            across_draw(plots, plot, curve, list);
        else
            draw_curve(plots, plot, curve, list);
        curve->tip.x -= shift;
    }
}

static void draw_curves(Plots *plots, Plot *plot, double shift, DrawList *list) {
    const double width = plots->theme->sizes.curve;
    Box clip = box_grow(plot->frame, (has_marks(plot) ? 1.5 : 0.75) * width);
    if (shift > 0) clip.x0 = plot->frame.x0;
    draw_clip(list, clip);
    if (plot->spec->field) field_draw(plots, plot, list);
    density_draw(&plot->density, density_opacity(plot), list);
    draw_layers(plots, plot, false, shift, list);
    for (size_t i = 0; i < plot->theory_count; i++) {
        const Theory *theory = &plot->theories[i];
        trace_branch(&theory->trace, &plots->tail);
        draw_trace(plots, plot, &theory->trace, theory_stroke(plots, theory), list);
    }
    draw_layers(plots, plot, true, shift, list);
    for (size_t i = 0; i < plot->key_count; i++)
        if (plot->key[i].fitted) draw_fit(plots, plot, plot->key[i].fitted, shift, list);
    draw_unclip(list);
    for (size_t layer = 0; layer < plot->curve_count; layer++)
        draw_tip(plots, plot, curve_in_layer(plots, plot, layer), list);
}

static void draw_bar(Plots *plots, const Plot *plot, const Curve *curve, double left, double right,
                     DrawList *list) {
    const Box frame = plot->frame;
    const double y = plot_place(plot, curve, (Vec2){0, curve_read(plots, plot, curve).value.y}).y;
    if (isnan(y)) return;
    const double zero = plot->y_axis.log ? frame.y1 : round(axis_position(&plot->y_axis, 0));
    const double foot = clamp(zero, frame.y0, frame.y1), head = clamp(y, frame.y0, frame.y1);
    Colour colour = curve->stroke.colour;
    if (plot->crowded) colour.a = 1;
    /* A bar of nothing still shows as a line. */
    draw_box(list, (Box){left, fmin(foot, head) - 1.5, right, fmax(foot, head) + 1.5}, colour);
}

/* A group for each series, with a bar for each of its runs. */
static void draw_bars(Plots *plots, const Plot *plot, DrawList *list) {
    const double pitch = box_width(plot->frame) / (double)plot->spec->series.count;
    for (size_t first = 0, end = 0; first < plot->curve_count; first = end) {
        const size_t series = plot->curves[first].series;
        while (end < plot->curve_count && plot->curves[end].series == series) end++;
        const double bars = (double)(end - first), width = fmin(0.7 * pitch / bars, 96);
        const double middle = plot->frame.x0 + ((double)series + 0.5) * pitch;
        for (size_t i = first; i < end; i++) {
            const double left = middle + ((double)(i - first) - bars / 2) * width;
            if (width < 4) /* too thin to have gaps */
                draw_bar(plots, plot, &plot->curves[i], left, left + width, list);
            else
                draw_bar(plots, plot, &plot->curves[i], round(left + 0.04 * width),
                         round(left + 0.96 * width), list);
        }
        if (plot->spec->series.count == 1) continue;
        text_draw(plots->typesetter, list,
                  plot_small_text(plots, plot, plot->labels[series], ALIGN_CENTRE, 0.92 * pitch),
                  (Vec2){middle, tick_baseline(plot)}, plots->theme->secondary);
    }
}

static void draw_plot(Plots *plots, Plot *plot, DrawList *list) {
    const double shift = plot_shift(plot, sim_time(plots->sim));
    const bool bars = plot->spec->type == PLOT_BARS;
    if (!bars) draw_horizontal_axis(plots, plot, shift, list);
    draw_vertical_axis(plots, plot, list);
    draw_titles(plots, plot, list);
    if (bars) draw_bars(plots, plot, list);
    draw_lines(plots, plot, shift, list);
    if (!bars) draw_curves(plots, plot, shift, list);
    plot_draw_key(plots, plot, list);
    plot_draw_labels(plots, plot, list);
}

void plots_set_visibility(Plots *plots, const Visibility *visibility) {
    plots->visibility = visibility;
}

void plots_draw(Plots *plots, DrawList *list) {
    for (Plot *plot = plots->items; plot < plots->items + plots->count; plot++) {
        const double opacity = visibility_of(plots->visibility, plot->spec->name);
        if (opacity <= 0) continue;
        const double before = draw_set_opacity(list, opacity);
        draw_plot(plots, plot, list);
        draw_set_opacity(list, before);
    }
    list->failed |= plots->text.failed;
}
