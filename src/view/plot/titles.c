/* Titles, symbols and units, from the signals that a plot shows. */
#include "view/plot/plot.h"

#include <string.h>

static const char *keep(Plots *plots, Buffer *text) {
    const char *kept =
        text->failed ? NULL : arena_string(&plots->arena, buffer_text(text), text->length);
    buffer_free(text);
    return kept;
}

static void add_unit(Buffer *text, const PlotQuantity *quantity) {
    if (quantity->signal && !quantity->degrees && quantity->dimension != DIM_ANY) {
        const char *unit = dimension_unit(quantity->dimension);
        if (*unit) buffer_printf(text, " (%s)", unit);
    } else {
        quantity_add_unit(quantity->units, quantity->degrees, text);
    }
}

static const char *dimension_title(Dimension dimension) {
    switch (dimension) {
    case DIM_LENGTH: return "Position";
    case DIM_ANGLE: return "Angle";
    case DIM_ANGULAR_VELOCITY: return "Angular velocity";
    case DIM_SPEED: return "Velocity";
    case DIM_FORCE: return "Force";
    case DIM_ENERGY: return "Energy";
    default: return NULL;
    }
}

/* What the series have in common. */
typedef struct Likeness {
    bool symbol, title, units, certain;
} Likeness;

static Likeness compare_series(Plot *plot) {
    const PlotQuantity *first = plot->series;
    Likeness same = {true, true, true, true};
    plot->dimension = first->dimension;
    for (const PlotQuantity *y = first; y < first + plot->spec->series.count; y++) {
        same.symbol &= !strcmp(y->symbol, first->symbol);
        same.title &= first->signal && y->signal && !strcmp(y->signal->title, first->signal->title);
        same.units &= y->dimension == first->dimension && units_match(y->units, first->units) &&
                      units_known(y->units) == units_known(first->units);
        same.certain &= y->units.certainty == UNITS_CERTAIN || y->degrees;
        if (y->dimension != first->dimension) plot->dimension = DIM_ANY;
    }
    return same;
}

static void write_subject(const Plot *plot, Likeness same, Buffer *out) {
    const PlotQuantity *first = plot->series;
    const Text label = LIST_ITEM(plot->spec->series, SeriesSpec, 0)->label;
    const size_t count = plot->spec->series.count;
    if (count == 1 && label.text) {
        buffer_add(out, label.text);
    } else if (same.title && first->signal) {
        buffer_add(out, first->signal->title);
        /* "Angle" alone would not say which. */
        const char *general =
            plot->dimension == DIM_ENERGY ? NULL : dimension_title(plot->dimension);
        if (same.symbol &&
            (first->signal->count || (general && !strcmp(general, first->signal->title))))
            buffer_printf(out, " %s", first->symbol);
    } else if (same.symbol && first->subject) {
        buffer_printf(out, "%s %s", first->subject, first->symbol);
    } else if (!same.symbol && same.certain && dimension_title(plot->dimension)) {
        buffer_add(out, dimension_title(plot->dimension));
    } else {
        for (size_t i = 0; i < (same.symbol ? 1 : count); i++)
            buffer_printf(out, "%s%s", i ? ", " : "", first[i].symbol);
    }
}

static const char *make_title(Plots *plots, const Plot *plot, Likeness same) {
    const PlotSpec *spec = plot->spec;
    const char *given = spec->y_axis.title.text;
    Buffer title = {0};
    if (given)
        buffer_add(&title, given);
    else
        write_subject(plot, same, &title);
    if (given && !*given) return keep(plots, &title);
    if (spec->unit.text && *spec->unit.text)
        buffer_printf(&title, " (%s)", spec->unit.text);
    else if (spec->unit_choice == UNIT_AUTO && same.units &&
             !(given && strchr(")]", given[strlen(given) - 1])))
        add_unit(&title, plot->series);
    if (!given && spec->section.text) buffer_printf(&title, " at %s = 0", plot->section.symbol);
    return keep(plots, &title);
}

static const char *make_x_title(Plots *plots, const Plot *plot) {
    if (plot->spec->x_axis.title.text) return plot->spec->x_axis.title.text;
    Buffer title = {0};
    const RunAxis *along = plot->along;
    const bool swept = along && along->path && !strcmp(along->path, plot->spec->x.text);
    buffer_add(&title,
               swept && strncmp(along->path, "system.", 7) == 0 ? along->name : plot->x.symbol);
    add_unit(&title, &plot->x);
    return keep(plots, &title);
}

static const char *make_label(Plots *plots, const Plot *plot, size_t index, Likeness same) {
    const Text given = LIST_ITEM(plot->spec->series, SeriesSpec, index)->label;
    const PlotQuantity *y = &plot->series[index];
    const size_t run = probe_named_run(y->probe);
    const char *run_label = run == NO_INDEX ? NULL : plots->scene->runs[run].label;
    if (given.text) return given.text;
    if (same.symbol && run_label) return run_label;
    Buffer label = {0};
    buffer_add(&label, y->symbol);
    if (!same.units) add_unit(&label, y);
    return keep(plots, &label);
}

/* A curve's end is labelled where one name tells it from the rest. */
static void label_curves(const Plots *plots, Plot *plot) {
    const size_t series = plot->spec->series.count;
    if (plot->curve_count < 2 || plot->curve_count > END_LABEL_LIMIT) return;
    for (Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++) {
        if (series == plot->curve_count) curve->label = plot->labels[curve->series];
        if (series == 1) curve->label = plots->scene->runs[curve->run].label;
    }
}

/* Each group is named once, by its first curve. */
static bool label_groups(Plots *plots, Plot *plot) {
    const size_t last = plot->group_count - 1;
    size_t next = 0;
    for (Curve *curve = plot->curves; last && curve < plot->curves + plot->curve_count; curve++) {
        if (curve->group < next) continue;
        next =
            plot->group_count > GROUP_LABEL_LIMIT && curve->group < last ? last : curve->group + 1;
        if (!(curve->label = across_group_label(plots, plot, curve->group))) return false;
    }
    return true;
}

/* On a log axis against a linear one, the slope is an exponent's rate. */
static void name_slope(Plots *plots, Plot *plot) {
    const PlotSpec *spec = plot->spec;
    const bool y_log = spec->y_axis.scale == AXIS_LOG, x_log = spec->x_axis.scale == AXIS_LOG;
    plot->slope_label = spec->fit.label.text               ? spec->fit.label.text
                        : y_log && !x_log && !plot->across ? "$\\lambda$"
                                                           : "slope";
    const char *over = y_log || plot->dimension == DIM_ANY ? "" : dimension_unit(plot->dimension);
    const bool known = plot->timed && !x_log && (y_log || plot->dimension != DIM_ANY);
    const bool rate = strstr(over, "/s") && !strstr(over, "²");
    plot->slope_unit = !known  ? ""
                       : *over ? arena_printf(&plots->arena, " %s%s", over, rate ? "²" : "/s")
                               : " s⁻¹";
}

bool plot_name(Plots *plots, Plot *plot, Diag *diag) {
    const Likeness same = compare_series(plot);
    for (size_t i = 0; i < plot->spec->series.count; i++)
        if (!(plot->labels[i] = make_label(plots, plot, i, same))) return diag_no_memory(diag);
    plot->title = make_title(plots, plot, same);
    plot->x_title = make_x_title(plots, plot);
    if (!plot->across)
        label_curves(plots, plot);
    else if (!label_groups(plots, plot))
        return diag_no_memory(diag);
    name_slope(plots, plot);
    return (plot->title && plot->x_title && plot->slope_unit) || diag_no_memory(diag);
}
