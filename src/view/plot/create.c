/* From a scene's plots to their curves: which runs each series shows, and how each is stroked. */
#include "view/plot/plot.h"

#include "base/spelling.h"

#include <string.h>

#define CROWD_WIDTH 2
#define CONFUSABLE_SERIES 3 /* the fourth colour is near the others to colour-blind eyes */

static bool run_has(const Probe *probe, size_t run) { return !probe || probe_applies(probe, run); }

/* The one run that a series is about, or NO_INDEX if it is about every run. */
static size_t sole_run(const Plot *plot, const PlotQuantity *y) {
    const size_t run = probe_named_run(y->probe);
    const bool x_varies = !plot->timed && probe_named_run(plot->x.probe) == NO_INDEX;
    return x_varies ? NO_INDEX : run;
}

static bool shows_run(const Plot *plot, const PlotQuantity *y, size_t run) {
    const size_t sole = sole_run(plot, y);
    if (sole != NO_INDEX && run != sole) return false;
    return run_has(y->probe, run) && run_has(plot->x.probe, run) &&
           run_has(plot->section.probe, run);
}

/* Adds a curve for each run, or for `room` of them spread evenly from the first to the last. */
static bool add_curves(Plots *plots, Plot *plot, size_t series, size_t room, Diag *diag) {
    const PlotQuantity *y = &plot->series[series];
    const size_t runs = plots->scene->run_count;
    size_t total = 0;
    for (size_t run = 0; run < runs; run++) total += shows_run(plot, y, run);
    if (!total) {
        diag_error(diag, LIST_ITEM(plot->spec->series, SeriesSpec, series)->value.where,
                   "no one run has all the signals that this curve needs");
        return diag_hint(diag, "name each signal's run, as in energy[2]");
    }
    const size_t wanted = min_size(total, room);
    plot->crowded |= total > CROWDED_CURVES;
    for (size_t run = 0, seen = 0, taken = 0; taken < wanted; run++) {
        if (!shows_run(plot, y, run)) continue;
        if (seen++ * (wanted - 1) < taken * (total - 1)) continue;
        plot->curves[plot->curve_count++] =
            (Curve){.y = y, .series = series, .run = run, .extent = BOX_EMPTY};
        taken++;
    }
    return true;
}

static void set_dashes(Stroke *stroke, size_t pattern) {
    static const Vec2 patterns[] = {{0, 0}, {2.5, 2.75}, {0.01, 2.25}, {6, 3}, {1, 4}, {10, 5}};
    const Vec2 chosen = patterns[pattern % COUNT_OF(patterns)];
    stroke->dash = chosen.x * stroke->width;
    stroke->gap = chosen.y * stroke->width;
}

static bool takes_run_colour(const Plots *plots, const Plot *plot, const Curve *curve) {
    const SeriesSpec *series = LIST_ITEM(plot->spec->series, SeriesSpec, curve->series);
    return plots->scene->run_count > 1 && !colour_is_set(series->colour);
}

/* Colour tells runs apart where there are several, and dashes then tell their series apart. */
static void choose_stroke(const Plots *plots, const Plot *plot, Curve *curve) {
    const SeriesSpec *series = LIST_ITEM(plot->spec->series, SeriesSpec, curve->series);
    const bool alone = plot->spec->series.count == 1;
    const size_t place = alone ? (size_t)(plot - plots->items) : curve->series;
    Stroke stroke = {.width = plots->theme->sizes.curve, .colour = series->colour};
    size_t pattern = 0;
    if (takes_run_colour(plots, plot, curve)) {
        stroke.colour = plots->colours[curve->run];
        for (const Curve *other = plot->curves; other < curve; other++)
            pattern += other->run == curve->run && takes_run_colour(plots, plot, other);
    } else if (!colour_is_set(series->colour)) {
        stroke.colour = theme_series(plots->theme, place);
        const size_t lap = place / plots->theme->series_count;
        if (!alone) pattern = lap ? lap + 1 : place == CONFUSABLE_SERIES;
    }
    if (plot->crowded) {
        stroke.width = fmin(stroke.width, CROWD_WIDTH);
        stroke.colour =
            colour_fade(stroke.colour, plot->curve_count > 2 * CROWDED_CURVES ? 0.5 : 0.75);
    }
    set_dashes(&stroke, series->dashed ? max_size(pattern, 1) : pattern);
    curve->stroke = stroke;
}

static size_t find_theory_variable(void *context, const char *name, size_t subscript,
                                   Location where, Diag *diag) {
    const Plot *plot = context;
    const char *own = plot->timed ? "t" : plot->x.signal ? plot->spec->x.text : "x";
    if (!subscript && (same_word(name, own) || (!plot->timed && same_word(name, "x")))) return 0;
    diag_error(diag, where, "a theory curve is drawn in advance, so it can use only \"%s\"", own);
    diag_hint(diag, "for a formula of signals, add {value: ..., dashed: true} to \"y\"");
    return NO_INDEX;
}

static bool compile_line(Plots *plots, ReferenceLine *line, const LineSpec *spec, Diag *diag) {
    *line = (ReferenceLine){
        .spec = spec, .surveyed = NAN, .reached = NAN, .note.text = spec->label.text};
    const bool ok = text_check(plots->typesetter, spec->label, diag);
    if (!spec->when.text) return ok;
    if (!(line->condition = probe_compile(plots->sim, spec->when, diag))) return false;
    line->run = probe_named_run(line->condition);
    for (size_t run = 0; line->run == NO_INDEX && run < plots->scene->run_count; run++)
        if (probe_applies(line->condition, run)) line->run = run;
    if (line->run != NO_INDEX) return ok;
    diag_error(diag, spec->when.where, "no one run has all the signals in this condition");
    return diag_hint(diag, "name each signal's run, as in energy[2]");
}

static bool compile_overlays(Plots *plots, Plot *plot, Diag *diag) {
    const PlotSpec *spec = plot->spec;
    bool ok = true;
    for (size_t i = 0; i < spec->lines.count; i++)
        ok &= compile_line(plots, &plot->lines[i], LIST_ITEM(spec->lines, LineSpec, i), diag);
    for (size_t i = 0; i < spec->theory.count; i++) {
        Theory *theory = &plot->theories[i];
        theory->spec = LIST_ITEM(spec->theory, TheorySpec, i);
        theory->note.text = theory->spec->label.text;
        if (theory->spec->value.text)
            theory->formula = formula_compile(&plots->arena, theory->spec->value,
                                              &(FormulaNames){find_theory_variable, plot}, diag);
        ok &= theory->formula != NULL;
        ok &= text_check(plots->typesetter, theory->spec->label, diag);
    }
    return ok;
}

static bool compile_measures(Plots *plots, Plot *plot, Diag *diag) {
    const PlotSpec *spec = plot->spec;
    bool ok = measure_compile(plots, spec->x.text ? spec->x : (Text){.text = "t"}, &plot->x, diag);
    if (spec->section.text) ok &= measure_compile(plots, spec->section, &plot->section, diag);
    for (size_t i = 0; i < spec->series.count; i++) {
        const SeriesSpec *series = LIST_ITEM(spec->series, SeriesSpec, i);
        ok &= series->value.text && measure_compile(plots, series->value, &plot->series[i], diag);
        ok &= text_check(plots->typesetter, series->label, diag);
    }
    const Text texts[] = {spec->y_axis.title, spec->x_axis.title, spec->unit, spec->fit.label};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ok &= text_check(plots->typesetter, texts[i], diag);
    return ok;
}

static bool build_plot(Plots *plots, Plot *plot, const PlotSpec *spec, Diag *diag) {
    plot->spec = spec;
    plot->timed = plot_is_timed(spec);
    plot->scrolls = plot->timed && is_set(spec->window);
    plot->wraps = spec->wrap == WRAP_ALWAYS || (spec->wrap == WRAP_AUTO && !plot->timed);
    bool ok = compile_measures(plots, plot, diag);
    ok &= compile_overlays(plots, plot, diag);
    const size_t series = spec->series.count;
    if (!ok || !series) return false;
    const size_t room = min_size(plots->scene->run_count, CURVE_LIMIT / series);
    if (!(plot->curves = NEW(Curve, room * series))) return diag_no_memory(diag);
    for (size_t i = 0; i < series; i++) ok &= add_curves(plots, plot, i, room, diag);
    for (size_t i = 0; i < plot->curve_count; i++) choose_stroke(plots, plot, &plot->curves[i]);
    if (spec->fit_switch == SWITCH_ON && plot->curve_count > FIT_LIMIT) {
        diag_warning(diag, spec->fit.origin.where, "only the first %d curves are fitted",
                     FIT_LIMIT);
        diag_hint(diag, "plot the runs that matter by number, as in separation[2]");
    }
    return ok && plot_name(plots, plot, diag);
}

Plots *plots_create(const Scene *scene, Sim *sim, const Theme *theme, const Colour *colours,
                    Typesetter *typesetter, Diag *diag) {
    Plots *plots = NEW(Plots, 1);
    if (!plots) {
        diag_no_memory(diag);
        return NULL;
    }
    plots->scene = scene;
    plots->sim = sim;
    plots->theme = theme;
    plots->colours = colours;
    plots->typesetter = typesetter;
    plots->count = min_size(scene->spec.plots.count, PLOT_LIMIT);
    bool ok = true;
    for (size_t i = 0; i < plots->count; i++)
        ok &= build_plot(plots, &plots->items[i], LIST_ITEM(scene->spec.plots, PlotSpec, i), diag);
    if (ok) return plots;
    plots_destroy(plots);
    return NULL;
}

void plots_destroy(Plots *plots) {
    if (!plots) return;
    for (Plot *plot = plots->items; plot < plots->items + plots->count; plot++) {
        for (size_t i = 0; i < plot->curve_count; i++) trace_free(&plot->curves[i].trace);
        for (size_t i = 0; i < PLOT_LINE_LIMIT; i++) trace_free(&plot->theories[i].trace);
        mem_free(plot->curves);
    }
    trace_free(&plots->tail);
    buffer_free(&plots->text);
    mem_free(plots->points);
    mem_free(plots->opacities);
    arena_free(&plots->arena);
    mem_free(plots);
}

bool plots_show_run(const Plots *plots, size_t run) {
    for (const Plot *plot = plots->items; plot < plots->items + plots->count; plot++)
        for (size_t i = 0; i < plot->curve_count; i++)
            if (plot->curves[i].run == run) return true;
    return false;
}
