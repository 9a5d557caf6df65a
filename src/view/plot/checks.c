/* What a plot's keys come to once its formulas are known. A key that can do nothing says so. */
#include "schema/node.h"
#include "view/plot/plot.h"

#include <string.h>

static void warn_idle(const Plot *plot, const char *key, const char *why, const char *fix,
                      Diag *diag) {
    diag_warning(diag, origin_of(&plot->spec->origin, key), "\"%s\" has no effect: %s", key, why);
    diag_hint(diag, "%s", fix);
}

static bool is_angle(const PlotQuantity *quantity) { return quantity->dimension == DIM_ANGLE; }
static bool is_angular(const PlotQuantity *quantity) { return units_angular(quantity->units); }

static bool may_be_angle(const PlotQuantity *quantity) { return !units_known(quantity->units); }

static bool any_quantity(const Plot *plot, bool (*test)(const PlotQuantity *)) {
    for (size_t i = 0; i < plot->spec->series.count; i++)
        if (test(&plot->series[i])) return true;
    return test(&plot->x);
}

static void take_as_angle(PlotQuantity *quantity) {
    quantity->units = units_of(DIM_ANGLE);
    quantity->dimension = DIM_ANGLE;
}

/* `degrees` or `wrap` on a plot with no known angle tells us that one of its formulas is one. */
static void assume_angles(Plot *plot) {
    const PlotSpec *spec = plot->spec;
    const bool missing = (spec->degrees && !any_quantity(plot, is_angular)) ||
                         (spec->wrap == WRAP_ALWAYS && !any_quantity(plot, is_angle));
    if (!missing) return;
    if (!plot->timed && !plot->across && may_be_angle(&plot->x)) {
        take_as_angle(&plot->x);
        return;
    }
    for (size_t i = 0; i < spec->series.count; i++)
        if (may_be_angle(&plot->series[i])) take_as_angle(&plot->series[i]);
    if (!any_quantity(plot, is_angle) && may_be_angle(&plot->x)) take_as_angle(&plot->x);
}

static bool folds(const Plot *plot, const PlotQuantity *quantity) {
    if (!is_angle(quantity) || plot->spec->wrap == WRAP_NEVER) return false;
    return plot->spec->wrap == WRAP_ALWAYS ||
           (!plot->timed && !plot_joins_runs(plot) && quantity->lone_name && !quantity->steady);
}

static bool is_swept_in_degrees(const Plot *plot) {
    const RunAxis *along = plot->along;
    return along && along->path && !origin_has(&plot->spec->origin, "degrees") &&
           strstr(along->labels[along->count - 1], "°");
}

void plot_choose_angles(Plot *plot, Diag *diag) {
    const PlotSpec *spec = plot->spec;
    assume_angles(plot);
    size_t angular = 0;
    bool mixed = false;
    for (size_t i = 0; i < spec->series.count; i++) {
        angular += is_angular(&plot->series[i]);
        mixed |= !is_angular(&plot->series[i]) && !may_be_angle(&plot->series[i]);
    }
    plot->x.degrees = (spec->degrees || is_swept_in_degrees(plot)) && is_angular(&plot->x);
    plot->wraps = plot->x.folds = folds(plot, &plot->x);
    for (PlotQuantity *y = plot->series; y < plot->series + spec->series.count; y++) {
        y->degrees = spec->degrees && angular && !mixed;
        if (y->degrees && !is_angular(y)) take_as_angle(y);
        y->folds = folds(plot, y);
        plot->wraps |= y->folds;
    }
    if (spec->degrees && angular && mixed)
        warn_idle(plot, "degrees", "the vertical axis also shows what is not an angle",
                  "give the angles a plot of their own, or write deg(...) around each", diag);
    else if (spec->degrees && !angular && !plot->x.degrees)
        warn_idle(plot, "degrees", "neither axis is an angle or its rate", "leave it out", diag);
    if (spec->wrap == WRAP_ALWAYS && !plot->wraps)
        warn_idle(plot, "wrap", "neither axis is an angle", "leave it out", diag);
}

static void warn_of_joined_keys(const Plot *plot, Diag *diag) {
    const PlotSpec *spec = plot->spec;
    if (is_set(spec->window) || spec->from > 0)
        warn_idle(plot, spec->from > 0 ? "from" : "window",
                  "a plot across runs shows one value for each run",
                  "add a \"section\", or give a measure its own \"from\"", diag);
}

static bool check_fit_time(const Plots *plots, const FitSpec *fit, const char *key, double value,
                           Diag *diag) {
    if (!is_set(value)) return true;
    const Text text = node_text(node_get(fit->origin.node, key));
    if (!quantity_evaluate(text, DIM_TIME, plots->scene->runs->symbols, &(Quantity){0}, diag))
        return false;
    if (value >= 0) return true;
    diag_error(diag, text.where, "the fit lies before the motion starts");
    return diag_hint(diag, "give a time of 0 or more");
}

/* The ends of a fit are times, unless the plot goes across runs. */
static bool check_fit(const Plots *plots, const Plot *plot, Diag *diag) {
    const FitSpec *fit = &plot->spec->fit;
    if (plot->spec->fit_switch == SWITCH_OFF) return true;
    if (plot->curve_count > FIT_LIMIT) {
        diag_warning(diag, fit->origin.where, "only the first %d curves are fitted", FIT_LIMIT);
        diag_hint(diag, "plot the runs that matter by number, as in separation[2]");
    }
    return plot->across || (check_fit_time(plots, fit, "from", fit->from, diag) &&
                            check_fit_time(plots, fit, "to", fit->to, diag));
}

bool plot_check_keys(Plots *plots, const Plot *plot, Diag *diag) {
    for (const Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++) {
        const SeriesSpec *series = LIST_ITEM(plot->spec->series, SeriesSpec, curve->series);
        if (!series->dashed || curve->trace || curve->dotted || plot_joins_runs(plot) ||
            plot->spec->type == PLOT_BARS || is_set(plot->spec->window))
            continue;
        diag_warning(diag, origin_of(&series->origin, "dashed"),
                     "\"dashed\" has no effect: more than %d curves are drawn as density",
                     TRACED_CURVES);
        diag_hint(diag, "tell the series apart with \"color\"");
        break;
    }
    if (plot_joins_runs(plot)) warn_of_joined_keys(plot, diag);
    return check_fit(plots, plot, diag) && (!plot->spec->field || field_check(plots, plot, diag));
}

static void warn_of_emptiness(const Plot *plot, Diag *diag) {
    const PlotSpec *spec = plot->spec;
    diag_warning(diag, spec->origin.where, "the plot stays empty for the whole run");
    if (spec->section.text)
        diag_hint(diag, "check that \"section\" passes zero, or lengthen \"duration\"");
    else if (spec->y_axis.scale == AXIS_LOG || spec->x_axis.scale == AXIS_LOG)
        diag_hint(diag, "a log axis shows only values above zero; try abs(...)");
    else
        diag_hint(diag, "check that its formulas are defined, and within \"x_min\" and \"x_max\"");
}

static bool is_beyond(const Axis *axis, double value) {
    const double slack = 1e-9 * (axis->high - axis->low);
    return value < axis->low - slack || value > axis->high + slack;
}

static void review_lines(const Plots *plots, const Plot *plot, Diag *diag) {
    for (const ReferenceLine *line = plot->lines; line < plot->lines + plot->spec->lines.count;
         line++) {
        const bool off = is_beyond(&plot->y_axis, line->spec->y) ||
                         (plot->scrolls ? line->spec->x > plots->duration
                                        : is_beyond(&plot->x_axis, line->spec->x));
        if (!off && !(line->condition && isnan(line->surveyed))) continue;
        diag_warning(diag, line->spec->origin.where, "this line is never drawn: %s",
                     off ? "it lies beyond the end of its axis" : "its condition never holds");
        diag_hint(diag, off ? "widen the axis, or leave the line out"
                            : "lengthen \"duration\", or leave the line out");
    }
}

/* A curve keeps about a point for every few pixels that it goes. */
static bool outgrows_window(const Plots *plots, const Plot *plot, const Curve *curve) {
    const double points = curve->dotted ? (double)curve->dot_count : curve_length(plot, curve) / 8;
    return (curve->dotted || !plot->timed) &&
           points * plot->spec->window / plots->duration > WINDOW_POINT_LIMIT;
}

void plot_review(const Plots *plots, const Plot *plot, Box range, Diag *diag) {
    const PlotSpec *spec = plot->spec;
    if (box_is_empty(range)) warn_of_emptiness(plot, diag);
    review_lines(plots, plot, diag);
    if (spec->fit_switch == SWITCH_ON && !plot->across && spec->fit.from >= plots->duration)
        warn_idle(plot, "fit", "it starts after the end", "make its \"from\" earlier", diag);
    for (size_t i = 0; i < plot->curve_count; i++) {
        if (!outgrows_window(plots, plot, &plot->curves[i])) continue;
        diag_warning(diag, origin_of(&spec->origin, "window"),
                     "a curve keeps only its last %d points, which is less than this window",
                     WINDOW_POINT_LIMIT);
        diag_hint(diag, "shorten \"window\", or leave it out");
        break;
    }
}
