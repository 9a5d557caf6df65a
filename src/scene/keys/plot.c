#include "scene/keys/plot.h"

#include "base/spelling.h"
#include "scene/keys/story.h"

#define AUTO .fallback = "auto", .words = WORDS("auto")

static const Field series_fields[] = {
    {FIELD("value", FIELD_FORMULA, SeriesSpec, value), .required = true,
     .help = "A signal or a formula of signals. A bare name means every run, and `energy[2]` "
             "means run 2."},
    {FIELD("label", FIELD_TEXT, SeriesSpec, label), AUTO,
     .help = "`auto` is the signal's symbol, shown where there is more than one curve."},
    {FIELD("color", FIELD_COLOUR, SeriesSpec, colour), AUTO,
     .help = "`auto` is the run's colour in a comparison, and otherwise the theme's next."},
    {FIELD("dashed", FIELD_BOOL, SeriesSpec, dashed), .fallback = "false",
     .help = "Draws the curve dashed."},
    {FIELD("dots", FIELD_BOOL, SeriesSpec, dots), AUTO,
     .word_offset = offsetof(SeriesSpec, dot_choice),
     .help =
         "Draws its samples unjoined: a table's rows, a simulation's steps, or the runs. `auto` "
         "does so for a table that is compared with a simulation."},
};

static void check_series(const void *bound, Diag *diag) {
    const SeriesSpec *series = bound;
    if (!series->dots || !series->dashed) return;
    diag_warning(diag, origin_of(&series->origin, "dashed"), "\"dashed\" has no effect on dots");
    diag_hint(diag, "leave out one of the two");
}

static const Schema series_schema = {"series", "One quantity in a plot.",
                                     FIELDS(SeriesSpec, series_fields), .shorthand = "value",
                                     .check = check_series};
static const Field series_item = {.type = FIELD_MAPPING, .schema = &series_schema};

static const Field theory_fields[] = {
    {FIELD("value", FIELD_FORMULA, TheorySpec, value), .required = true,
     .help = "A formula of constants and of the horizontal axis: `t`, the name that `x` gives, "
             "or `x`."},
    {FIELD("label", FIELD_TEXT, TheorySpec, label), .help = "Written beside the curve."},
    {FIELD("color", FIELD_COLOUR, TheorySpec, colour), AUTO, .help = "`auto` is the text's."},
};
static const Schema theory_schema = {"theory", "A dashed curve, drawn whole from the start.",
                                     FIELDS(TheorySpec, theory_fields), .shorthand = "value"};
static const Field theory_item = {.type = FIELD_MAPPING, .schema = &theory_schema};

static const Field line_fields[] = {
    {FIELD("y", FIELD_REAL, LineSpec, y), .dimension = DIM_ANY,
     .help = "A level line at this value."},
    {FIELD("x", FIELD_REAL, LineSpec, x), .dimension = DIM_ANY,
     .help = "An upright line at this value or time."},
    {FIELD("when", FIELD_FORMULA, LineSpec, when),
     .help = "An upright line that appears when this first holds, such as `fallen >= 10`."},
    {FIELD("label", FIELD_TEXT, LineSpec, label), .help = "Written beside the line."},
    {FIELD("color", FIELD_COLOUR, LineSpec, colour), AUTO,
     .help = "`auto` is the secondary text's."},
};

static void check_line(const void *bound, Diag *diag) {
    const LineSpec *line = bound;
    if (is_set(line->x) + is_set(line->y) + (line->when.text != NULL) == 1) return;
    diag_error(diag, line->origin.where, "a line needs exactly one of \"y\", \"x\" and \"when\"");
    diag_hint(diag, "write {y: 0}, {x: 2 s} or {when: 'theta1 > pi'}");
}

static const Schema line_schema = {"line", "A reference line across a plot.",
                                   FIELDS(LineSpec, line_fields), .shorthand = "y",
                                   .check = check_line};
static const Field line_item = {.type = FIELD_MAPPING, .schema = &line_schema};

static const Field fit_fields[] = {
    {FIELD("from", FIELD_REAL, FitSpec, from), .fallback = "start", .words = WORDS("start"),
     .dimension = DIM_ANY,
     .help = "The fitted stretch starts: a time, or across runs a value of `x`."},
    {FIELD("to", FIELD_REAL, FitSpec, to), .fallback = "end", .words = WORDS("end"),
     .dimension = DIM_ANY, .help = "The fitted stretch ends."},
    {FIELD("label", FIELD_TEXT, FitSpec, label), AUTO,
     .help = "Stands before the slope. `auto` is λ for an exponential, and otherwise \"slope\"."},
};

static void check_fit(const void *bound, Diag *diag) {
    const FitSpec *fit = bound;
    if (!(fit->to <= fit->from)) return;
    diag_error(diag, origin_of(&fit->origin, "to"), "the fit ends before it starts");
    diag_hint(diag, "make \"to\" greater than %g", fit->from);
}

static const Schema fit_schema = {"fit", "A straight line fitted by least squares.",
                                  FIELDS(FitSpec, fit_fields), .check = check_fit};

static const Field plot_fields[] = {
    {FIELD("y", FIELD_LIST, PlotSpec, series), .item = &series_item, .required = true,
     .bounds = BETWEEN(1, PLOT_SERIES_LIMIT), .help = "What is plotted: one series, or several."},
    {FIELD("x", FIELD_FORMULA, PlotSpec, x), .fallback = "t",
     .help = "The horizontal axis. A signal makes a phase portrait, and a parameter or a measure "
             "a plot across runs."},
    NAME_FIELD(PlotSpec),
    {FIELD("type", FIELD_CHOICE, PlotSpec, type), .fallback = "curves",
     .choices = WORDS("curves", "bars"), .help = "`bars` shows only the present values."},
    {FIELD("title", FIELD_TEXT, PlotSpec, y_axis.title), AUTO,
     .help = "`auto` is made from the signals."},
    {FIELD("unit", FIELD_TEXT, PlotSpec, unit), .fallback = "auto", .words = WORDS("auto", "none"),
     .word_offset = offsetof(PlotSpec, unit_choice),
     .help = "Shown after the title; it converts nothing. `auto` is the signals' unit, unless the "
             "title ends in a bracket."},
    {FIELD("scale", FIELD_CHOICE, PlotSpec, y_axis.scale), .fallback = "linear",
     .choices = WORDS("linear", "log"), .help = "A log axis leaves out what is not above zero."},
    {FIELD("min", FIELD_REAL, PlotSpec, y_axis.min), AUTO, .dimension = DIM_ANY,
     .help = "The foot of the vertical axis. `auto` suits the whole run."},
    {FIELD("max", FIELD_REAL, PlotSpec, y_axis.max), AUTO, .dimension = DIM_ANY,
     .help = "The top of the vertical axis."},
    {FIELD("x_title", FIELD_TEXT, PlotSpec, x_axis.title), AUTO,
     .help = "Written under the horizontal axis. `auto` is its symbol and unit."},
    {FIELD("x_scale", FIELD_CHOICE, PlotSpec, x_axis.scale), .fallback = "linear",
     .choices = WORDS("linear", "log"), .help = "As `scale`, for the horizontal axis."},
    {FIELD("x_min", FIELD_REAL, PlotSpec, x_axis.min), AUTO, .dimension = DIM_ANY,
     .help = "The left end of the horizontal axis."},
    {FIELD("x_max", FIELD_REAL, PlotSpec, x_axis.max), AUTO, .dimension = DIM_ANY,
     .help = "The right end of the horizontal axis."},
    {FIELD("degrees", FIELD_BOOL, PlotSpec, degrees), .fallback = "false",
     .help = "Marks axes of angle and angular velocity in degrees."},
    {FIELD("wrap", FIELD_CHOICE, PlotSpec, wrap), .fallback = "auto",
     .choices = WORDS("auto", "true", "false"),
     .help = "Folds angles into one turn. `auto` does so except against time."},
    {FIELD("window", FIELD_REAL, PlotSpec, window), .fallback = "all", .words = WORDS("all"),
     .dimension = DIM_TIME, .bounds = BETWEEN(1e-3, 1e9),
     .help = "Shows only the last so many seconds. A time axis then scrolls."},
    {FIELD("from", FIELD_REAL, PlotSpec, from), .fallback = "0", .dimension = DIM_TIME,
     .bounds = NON_NEGATIVE,
     .help = "Leaves out the motion before this time, such as a transient."},
    {FIELD("field", FIELD_BOOL, PlotSpec, field), .fallback = "false",
     .help = "Draws the flow of a system with two state variables, which are `x` and `y`."},
    {FIELD("section", FIELD_FORMULA, PlotSpec, section),
     .help = "Makes a Poincaré section: a dot each time this passes zero, or an angle passes a "
             "whole turn."},
    {FIELD("crossing", FIELD_CHOICE, PlotSpec, crossing), .fallback = "rising",
     .choices = WORDS("rising", "falling", "both"), .help = "Which passes of `section` count."},
    {FIELD("lines", FIELD_LIST, PlotSpec, lines), .item = &line_item,
     .bounds = BETWEEN(0, PLOT_LINE_LIMIT), .help = "Reference lines."},
    {FIELD("theory", FIELD_LIST, PlotSpec, theory), .item = &theory_item,
     .bounds = BETWEEN(0, PLOT_LINE_LIMIT), .help = "Dashed curves from formulas."},
    {FIELD("fit", FIELD_MAPPING, PlotSpec, fit), .schema = &fit_schema, .fallback = "false",
     .words = WORDS("false"), .word_offset = offsetof(PlotSpec, fit_switch),
     .help = "Fits a line to each curve over a stretch of time or of runs, and shows its slope."},
};

bool plot_is_timed(const PlotSpec *plot) { return !plot->x.text || same_word(plot->x.text, "t"); }

static void check_limit(const Origin *origin, const AxisSpec *axis, const char *key, double limit,
                        Diag *diag) {
    if (axis->scale != AXIS_LOG || !(limit <= 0)) return;
    diag_error(diag, origin_of(origin, key), "a log axis cannot reach %g", limit);
    diag_hint(diag, "make \"%s\" greater than 0, or leave it out", key);
}

void check_axis_ends(const Origin *origin, const AxisSpec *axis, const char *min, const char *max,
                     Diag *diag) {
    check_limit(origin, axis, min, axis->min, diag);
    check_limit(origin, axis, max, axis->max, diag);
    if (!(axis->max <= axis->min)) return;
    diag_error(diag, origin_of(origin, max), "the axis ends before it starts");
    diag_hint(diag, "make \"%s\" greater than \"%s\"", max, min);
}

static void refuse(const PlotSpec *plot, bool given, const char *key, const char *what,
                   Diag *diag) {
    if (!given) return;
    diag_error(diag, origin_of(&plot->origin, key), "\"%s\" does not go with %s", key, what);
    diag_hint(diag, "remove it, or give it a plot of its own");
}

static void check_bars(const PlotSpec *plot, Diag *diag) {
    const AxisSpec *x = &plot->x_axis;
    refuse(plot, !plot_is_timed(plot), "x", "bars", diag);
    refuse(plot, x->scale == AXIS_LOG, "x_scale", "bars", diag);
    refuse(plot, is_set(x->min), "x_min", "bars", diag);
    refuse(plot, is_set(x->max), "x_max", "bars", diag);
    refuse(plot, x->title.text, "x_title", "bars", diag);
    refuse(plot, is_set(plot->window), "window", "bars", diag);
    refuse(plot, plot->section.text, "section", "bars", diag);
    refuse(plot, plot->theory.count, "theory", "bars", diag);
    refuse(plot, plot->from > 0, "from", "bars", diag);
    refuse(plot, plot->field, "field", "bars", diag);
    refuse(plot, plot->fit_switch == SWITCH_ON, "fit", "bars", diag);
}

/* Bars and sections have no line to dash or to leave out. */
static void check_strokes(const PlotSpec *plot, Diag *diag) {
    const bool bars = plot->type == PLOT_BARS;
    for (size_t i = 0; i < plot->series.count && (bars || plot->section.text); i++) {
        const SeriesSpec *series = LIST_ITEM(plot->series, SeriesSpec, i);
        const char *key = series->dashed ? "dashed" : series->dots && bars ? "dots" : NULL;
        if (!key) continue;
        diag_warning(diag, origin_of(&series->origin, key), "\"%s\" has no effect on %s", key,
                     bars ? "bars" : "a section");
        diag_hint(diag, "leave it out");
    }
    if (plot->crossing == CROSSING_RISING || plot->section.text) return;
    diag_warning(diag, origin_of(&plot->origin, "crossing"),
                 "\"crossing\" has no effect without \"section\"");
}

static void check_lines(const PlotSpec *plot, Diag *diag) {
    for (size_t i = 0; i < plot->lines.count; i++) {
        const LineSpec *line = LIST_ITEM(plot->lines, LineSpec, i);
        if (plot->type == PLOT_BARS && !is_set(line->y)) {
            diag_error(diag, line->origin.where, "bars can have only level lines");
            diag_hint(diag, "give the line a \"y\"");
        } else if (line->when.text && !plot_is_timed(plot)) {
            diag_error(diag, line->when.where, "\"when\" marks a time, and this axis is not time");
            diag_hint(diag, "remove the plot's \"x\", or give the line an \"x\"");
        } else if ((line->y <= 0 && plot->y_axis.scale == AXIS_LOG) ||
                   (line->x <= 0 && plot->x_axis.scale == AXIS_LOG)) {
            diag_error(diag, line->origin.where, "a log axis has no place for this line");
            diag_hint(diag, "put it above 0");
        }
    }
}

static void check_plot(const void *bound, Diag *diag) {
    const PlotSpec *plot = bound;
    check_axis_ends(&plot->origin, &plot->y_axis, "min", "max", diag);
    check_lines(plot, diag);
    check_strokes(plot, diag);
    if (plot->type == PLOT_BARS) {
        check_bars(plot, diag);
        return;
    }
    const AxisSpec *x = &plot->x_axis;
    const bool scrolls = is_set(plot->window) && plot_is_timed(plot);
    check_axis_ends(&plot->origin, x, "x_min", "x_max", diag);
    refuse(plot, scrolls && x->scale == AXIS_LOG, "x_scale", "a scrolling window", diag);
    refuse(plot, scrolls && is_set(x->min), "x_min", "a scrolling window", diag);
    refuse(plot, scrolls && is_set(x->max), "x_max", "a scrolling window", diag);
    refuse(plot, plot->section.text && plot->fit_switch == SWITCH_ON, "fit", "a section", diag);
}

static const Schema plot_schema = {"plot", "A graph beside the stage, drawn as the clip plays.",
                                   FIELDS(PlotSpec, plot_fields), .shorthand = "y",
                                   .check = check_plot};
const Field plot_item = {.type = FIELD_MAPPING, .schema = &plot_schema};
