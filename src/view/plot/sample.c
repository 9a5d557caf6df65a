/* What the plots do at each tick: of the survey, and of the clip. */
#include "view/context.h"
#include "view/plot/plot.h"

#define TURN (2 * PI)
#define FARTHEST 1e5 /* design pixels from the frame; a point beyond is brought in to here */

static const CurveState fresh = {.last = {{NAN, NAN}, 0},
                                 .level = NAN,
                                 .level_low = INFINITY,
                                 .level_high = -INFINITY,
                                 .end = {NAN, NAN}};

void plot_ranges_clear(PlotRanges *ranges) {
    for (size_t i = 0; i < PLOT_LIMIT; i++) ranges->boxes[i] = BOX_EMPTY;
}

void plot_ranges_merge(PlotRanges *ranges, const PlotRanges *other) {
    for (size_t i = 0; i < PLOT_LIMIT; i++)
        ranges->boxes[i] = box_union(ranges->boxes[i], other->boxes[i]);
}

PlotSample curve_read(const Plots *plots, const Plot *plot, const Curve *curve) {
    const double t = sim_time(plots->sim);
    return (PlotSample){{plot->timed ? t : probe_value(plots->sim, plot->x.probe, curve->run),
                         probe_value(plots->sim, curve->y->probe, curve->run)},
                        t};
}

/* An axis with given ends shows the turn that is centred between them. */
static double turn_middle(const AxisSpec *axis) {
    const double middle = (axis->min + axis->max) / 2;
    return is_set(middle) ? middle : is_set(axis->min) && axis->min >= 0 ? axis->min + PI : 0;
}

/* What folding takes from each coordinate: whole turns. */
static Vec2 turns_in(const Plot *plot, const Curve *curve, Vec2 value) {
    Vec2 turns = {0, 0};
    if (plot->x.folds) turns.x = TURN * rint((value.x - turn_middle(&plot->spec->x_axis)) / TURN);
    if (curve->y->folds) turns.y = TURN * rint((value.y - turn_middle(&plot->spec->y_axis)) / TURN);
    return turns;
}

Vec2 plot_place_unfolded(const Plot *plot, Vec2 value) {
    const double x = axis_position(&plot->x_axis, value.x);
    const double y = axis_position(&plot->y_axis, value.y);
    if (isnan(x) || isnan(y)) return (Vec2){NAN, NAN};
    return (Vec2){plot->scrolls ? x : clamp(x, -FARTHEST, FARTHEST), clamp(y, -FARTHEST, FARTHEST)};
}

Vec2 plot_place(const Plot *plot, const Curve *curve, Vec2 value) {
    return plot_place_unfolded(plot, vec_sub(value, turns_in(plot, curve, value)));
}

static PlotSample between(PlotSample from, PlotSample to, double share) {
    return (PlotSample){vec_step(from.value, vec_sub(to.value, from.value), share),
                        from.t + share * (to.t - from.t)};
}

static void add_point(Trace *trace, Vec2 at, double t) {
    if (!trace) return;
    if (isnan(at.x))
        trace_lift(trace);
    else
        trace_add(trace, (TracePoint){at, t});
}

static double edge_share(double from, double to, double turns_from, double turns_to,
                         const AxisSpec *axis) {
    return ((turns_from + turns_to) / 2 + turn_middle(axis) - from) / (to - from);
}

/* Runs the curve off one edge of the turn, and back on at the other. */
static void cross_edge(const Plot *plot, Trace *trace, PlotSample from, PlotSample to, Vec2 before,
                       Vec2 after) {
    const double share =
        before.x != after.x
            ? edge_share(from.value.x, to.value.x, before.x, after.x, &plot->spec->x_axis)
            : edge_share(from.value.y, to.value.y, before.y, after.y, &plot->spec->y_axis);
    const bool one_turn = vec_length(vec_sub(after, before)) < 1.2 * TURN;
    const PlotSample edge = between(from, to, share);
    if (one_turn) add_point(trace, plot_place_unfolded(plot, vec_sub(edge.value, before)), edge.t);
    trace_lift(trace);
    if (one_turn) add_point(trace, plot_place_unfolded(plot, vec_sub(edge.value, after)), edge.t);
}

static bool has_jumped(const Plot *plot, const Curve *curve, Vec2 from, Vec2 to) {
    return (plot->x.jumps && fabs(to.x - from.x) > JUMP_SHARE * box_width(curve->extent)) ||
           (curve->y->jumps && fabs(to.y - from.y) > JUMP_SHARE * box_height(curve->extent));
}

void curve_advance(const Plot *plot, const Curve *curve, CurveState *progress, Trace *trace,
                   PlotSample sample) {
    const PlotSample last = progress->last;
    const Vec2 turns = turns_in(plot, curve, sample.value);
    if (plot->wraps && trace) {
        const Vec2 before = turns_in(plot, curve, last.value);
        if (before.x != turns.x || before.y != turns.y)
            cross_edge(plot, trace, last, sample, before, turns);
    }
    if (trace && has_jumped(plot, curve, last.value, sample.value)) trace_lift(trace);
    const Vec2 at = plot_place_unfolded(plot, vec_sub(sample.value, turns));
    add_point(trace, at, sample.t);
    if (!isnan(at.x)) progress->end = at;
    progress->last = sample;
}

/* The share of the last step at which the section's formula passed its level, or NaN. */
static double crossing_share(const Plot *plot, const CurveState *progress, double to) {
    double from = progress->level;
    const bool rising = to > from;
    if (plot->spec->crossing == (rising ? CROSSING_FALLING : CROSSING_RISING)) return NAN;
    if (plot->section.lone_name && plot->section.dimension == DIM_ANGLE) {
        const double turns = TURN * rint(to / TURN);
        from -= turns, to -= turns;
    }
    const double range = progress->level_high - progress->level_low;
    if (plot->section.jumps && fabs(to - from) > fmax(PI, JUMP_SHARE * range)) return NAN;
    const bool passed = rising ? from <= 0 && to > 0 : from >= 0 && to < 0;
    return passed ? from / (from - to) : NAN;
}

/* Takes a section's tick, and gives the state at any crossing since the last; otherwise NaN. */
static PlotSample find_crossing(const Plots *plots, const Plot *plot, Curve *curve,
                                PlotSample sample) {
    CurveState *progress = &curve->progress;
    const double level = probe_value(plots->sim, plot->section.probe, curve->run);
    if (level < progress->level_low) progress->level_low = level;
    if (level > progress->level_high) progress->level_high = level;
    const double share = crossing_share(plot, progress, level);
    PlotSample crossing = between(progress->last, sample, share);
    /* A coordinate that folded in this very step has no values in between. */
    const Vec2 move = vec_sub(sample.value, progress->last.value);
    if (!isnan(share) && plot->x.jumps && fabs(move.x) > PI) crossing.value.x = sample.value.x;
    if (!isnan(share) && curve->y->jumps && fabs(move.y) > PI) crossing.value.y = sample.value.y;
    progress->last = sample;
    progress->level = level;
    return crossing;
}

static void envelope_clear(Envelope *envelope, size_t from) {
    for (size_t i = from; i < ENVELOPE_BINS; i++)
        envelope->low[i] = INFINITY, envelope->high[i] = -INFINITY;
}

static void envelope_include(Envelope *envelope, double t, double y) {
    while (t >= envelope->width * ENVELOPE_BINS) {
        for (size_t i = 0; i < ENVELOPE_BINS / 2; i++) {
            envelope->low[i] = fmin(envelope->low[2 * i], envelope->low[2 * i + 1]);
            envelope->high[i] = fmax(envelope->high[2 * i], envelope->high[2 * i + 1]);
        }
        envelope_clear(envelope, ENVELOPE_BINS / 2);
        envelope->width *= 2;
    }
    const size_t bin = (size_t)(t / envelope->width);
    if (y < envelope->low[bin]) envelope->low[bin] = y;
    if (y > envelope->high[bin]) envelope->high[bin] = y;
}

static bool has_begun(const Plots *plots, const Plot *plot) {
    return sim_time(plots->sim) >= plot->spec->from;
}

static bool has_place(const AxisSpec *axis, double value) {
    return isfinite(value) && (axis->scale != AXIS_LOG || value > 0);
}

/* Takes a dotted curve's tick, and gives its new dot; one with a time of NaN if there is none. */
static PlotSample find_dot(const Plots *plots, const Plot *plot, Curve *curve, PlotSample sample) {
    if (plot->section.probe) return find_crossing(plots, plot, curve, sample);
    curve->progress.last = sample;
    /* The clock stops at every run's steps, but only this run's own are its samples. */
    const bool own = sim_is_sample(plots->sim, curve->run);
    return own || plots->scene->run_count > ENSEMBLE_RUNS ? sample : (PlotSample){{NAN, NAN}, NAN};
}

/* False if the value has no place on the plot. */
static bool survey_value(const Plot *plot, Curve *curve, Vec2 *value) {
    const PlotSpec *spec = plot->spec;
    *value = vec_sub(*value, turns_in(plot, curve, *value));
    if (!has_place(&spec->x_axis, value->x) || !has_place(&spec->y_axis, value->y)) return false;
    if (value->x < spec->x_axis.min || value->x > spec->x_axis.max) return false;
    curve->extent = box_include(curve->extent, *value);
    return true;
}

static void survey_curve(const Plots *plots, Plot *plot, Curve *curve) {
    PlotSample sample = curve_read(plots, plot, curve);
    const Vec2 move = vec_sub(sample.value, curve->progress.last.value);
    if (curve->dotted)
        sample = find_dot(plots, plot, curve, sample);
    else
        curve->progress.last = sample;
    if (!survey_value(plot, curve, &sample.value)) return;
    curve->dot_count += curve->dotted;
    if (isfinite(move.x + move.y))
        curve->travel = vec_add(curve->travel, (Vec2){fabs(move.x), fabs(move.y)});
    const size_t envelope =
        (size_t)(curve - plot->curves) * plot->envelope_count / plot->curve_count;
    if (plot->timed) envelope_include(&plot->envelopes[envelope], sample.t, sample.value.y);
}

static void survey_group(const Plots *plots, const Plot *plot, Curve *curve, const bool *ok) {
    for (size_t i = 0; i < across_run_count(plot); i++) {
        const size_t run = across_run(plot, curve->group, i);
        Vec2 value = across_read(plots, plot, curve, run);
        if (ok[run]) survey_value(plot, curve, &value);
    }
}

static void restart_survey(Plot *plot) {
    for (Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++) {
        curve->extent = BOX_EMPTY;
        curve->travel = (Vec2){0, 0};
        curve->dot_count = 0;
        curve->progress = fresh;
    }
    for (size_t i = 0; i < plot->envelope_count; i++) {
        plot->envelopes[i].width = 0x1p-20;
        envelope_clear(&plot->envelopes[i], 0);
    }
    for (size_t i = 0; i < plot->spec->lines.count; i++) plot->lines[i].surveyed = NAN;
}

/* Sets `when` at the first tick at which the line's condition holds. */
static void watch_line(const Plots *plots, const ReferenceLine *line, double *when) {
    if (!line->condition || !isnan(*when)) return;
    if (fabs(probe_value(plots->sim, line->condition, line->run)) > 0) *when = sim_time(plots->sim);
}

static bool has_ok_curve(const Plot *plot, const bool *ok) {
    for (size_t i = 0; i < plot->curve_count; i++)
        if (ok[plot->curves[i].run]) return true;
    return false;
}

void plots_survey(Plots *plots, const bool *ok, PlotRanges *ranges) {
    const bool starting = sim_time(plots->sim) == 0;
    if (starting) plot_ranges_clear(ranges);
    for (size_t p = 0; p < plots->count; p++) {
        Plot *plot = &plots->items[p];
        if (starting) restart_survey(plot);
        /* Where every run will blow up, the axes go by how they start. */
        const bool takes_all = starting && !has_ok_curve(plot, ok);
        const bool joins = plot_joins_runs(plot);
        const size_t count = joins || has_begun(plots, plot) ? plot->curve_count : 0;
        for (Curve *curve = plot->curves; curve < plot->curves + count; curve++) {
            if (joins && (starting || !curve->y->steady))
                survey_group(plots, plot, curve, ok);
            else if (!joins && (ok[curve->run] || takes_all))
                survey_curve(plots, plot, curve);
            ranges->boxes[p] = box_union(ranges->boxes[p], curve->extent);
        }
        for (ReferenceLine *line = plot->lines; line < plot->lines + plot->spec->lines.count;
             line++)
            watch_line(plots, line, &line->surveyed);
    }
}

static void plot_rewind(Plots *plots, Plot *plot) {
    double weight = 0;
    bool dense = false;
    for (Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++) {
        const TraceKind kind = curve->dotted ? TRACE_DOTS : plot->timed ? TRACE_TIMED : TRACE_FREE;
        curve->progress = fresh;
        if (curve->trace)
            trace_start(curve->trace,
                        (TraceSpec){kind, plot->frame, plot->spec->window, plot->crowded});
        if (!curve->dense) continue;
        dense = true;
        weight += curve->dotted
                      ? (double)curve->dot_count * PI * plot->dot_radius * plot->dot_radius
                      : curve_length(plot, curve) * plot->line_width;
    }
    for (size_t i = 0; i < plot->spec->lines.count; i++) plot->lines[i].reached = NAN;
    theories_rewind(plot);
    if (dense && !density_start(&plot->density, plot->frame, weight)) plots->failed = true;
}

void plots_rewind(Plots *plots) {
    plots->failed = false;
    for (size_t i = 0; i < plots->count; i++) plot_rewind(plots, &plots->items[i]);
}

void plots_copy_state(Plots *plots, StateCopy *copy) {
    for (Plot *plot = plots->items; plot < plots->items + plots->count; plot++) {
        for (Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++) {
            COPY_VALUE(copy, curve->progress);
            if (curve->trace) trace_copy_state(curve->trace, copy);
        }
        for (size_t i = 0; i < plot->spec->lines.count; i++)
            COPY_VALUE(copy, plot->lines[i].reached);
        for (size_t i = 0; i < plot->theory_count; i++) {
            COPY_VALUE(copy, plot->theories[i].cursor);
            COPY_VALUE(copy, plot->theories[i].last);
            trace_copy_state(&plot->theories[i].trace, copy);
        }
        density_copy_state(&plot->density, copy);
    }
}

/* Fits in design pixels, where the line is straight whatever the axes' scales. */
void fit_add(Fit *fit, Vec2 at, double weight) {
    if (fit->weight == 0) fit->left = fit->right = at.x;
    const Vec2 away = vec_sub(at, fit->mean);
    fit->weight += weight;
    fit->mean = vec_step(fit->mean, away, weight / fit->weight);
    fit->spread += weight * away.x * (at.x - fit->mean.x);
    fit->covariance += weight * away.x * (at.y - fit->mean.y);
    fit->left = fmin(fit->left, at.x);
    fit->right = fmax(fit->right, at.x);
}

static void fit_sample(const Plot *plot, Curve *curve, PlotSample sample) {
    const FitSpec *spec = &plot->spec->fit;
    const double step = sample.t - curve->progress.last.t;
    /* Each stretch of the axis counts alike, however many steps fall in it. */
    const double weight = plot->timed && plot->x_axis.log ? step / sample.t : step;
    if (sample.t < spec->from || sample.t > spec->to || !(weight > 0)) return;
    const Vec2 at = plot_place(plot, curve, sample.value);
    if (!isnan(at.x)) fit_add(&curve->progress.fit, at, weight);
}

static void add_dot(Plot *plot, Curve *curve, PlotSample dot) {
    if (isnan(dot.t)) return;
    const Vec2 at = curve->progress.end = plot_place(plot, curve, dot.value);
    if (curve->dense)
        density_add_dot(&plot->density, at, plot->dot_radius, curve->stroke.colour);
    else if (curve->trace)
        add_point(curve->trace, at, dot.t);
}

static void add_dense_line(Plot *plot, Curve *curve, PlotSample sample) {
    const Vec2 last = curve->progress.last.value;
    const Vec2 before = turns_in(plot, curve, last), after = turns_in(plot, curve, sample.value);
    if (has_jumped(plot, curve, last, sample.value)) return;
    /* A line that crosses the edge of the turn runs off at one side and on at the other. */
    const size_t sides = before.x == after.x && before.y == after.y ? 1 : 2;
    for (size_t side = 0; side < sides; side++) {
        const Vec2 turns = side ? after : before;
        density_add_line(&plot->density, plot_place_unfolded(plot, vec_sub(last, turns)),
                         plot_place_unfolded(plot, vec_sub(sample.value, turns)), plot->line_width,
                         curve->stroke.colour);
    }
}

static void sample_curve(const Plots *plots, Plot *plot, Curve *curve) {
    const PlotSample sample = curve_read(plots, plot, curve);
    if (plot->spec->fit_switch == SWITCH_ON) fit_sample(plot, curve, sample);
    if (curve->dotted) {
        add_dot(plot, curve, find_dot(plots, plot, curve, sample));
    } else {
        if (curve->dense) add_dense_line(plot, curve, sample);
        curve_advance(plot, curve, &curve->progress, curve->trace, sample);
    }
    if (curve->trace) trace_forget(curve->trace, sample.t);
}

bool plots_sample(Plots *plots) {
    bool failed = plots->failed;
    for (Plot *plot = plots->items; plot < plots->items + plots->count; plot++) {
        if (plot->spec->type == PLOT_BARS || plot_joins_runs(plot)) continue;
        const size_t count = has_begun(plots, plot) ? plot->curve_count : 0;
        for (Curve *curve = plot->curves; curve < plot->curves + count; curve++) {
            sample_curve(plots, plot, curve);
            failed |= curve->trace && curve->trace->failed;
        }
        for (ReferenceLine *line = plot->lines; line < plot->lines + plot->spec->lines.count;
             line++)
            watch_line(plots, line, &line->reached);
        if (plot->scrolls) theories_trace(plot, sim_time(plots->sim));
        for (size_t i = 0; i < plot->theory_count; i++) failed |= plot->theories[i].trace.failed;
    }
    return !failed;
}
