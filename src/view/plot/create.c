/* From a scene's plots to their curves: which runs each series shows, and how each is stroked. */
#include "view/plot/plot.h"

#define CONFUSABLE_SERIES 3 /* the fourth colour is near the others to colour-blind eyes */
#define WINDOW_BUDGET 4e6   /* points that one series may keep within its window */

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

static const SeriesSpec *series_at(const Plot *plot, size_t index) {
    return LIST_ITEM(plot->spec->series, SeriesSpec, index);
}

/* Of a series with this many curves. The others are drawn as density, which cannot forget, so with
 * a window they show only where they have got to. */
static size_t count_traced(const Plot *plot, size_t curves) {
    if (plot_joins_runs(plot) || plot->spec->type == PLOT_BARS) return 0;
    if (curves <= TRACED_CURVES) return curves;
    if (!is_set(plot->spec->window)) return 0;
    const double points = 32 + plot->spec->window * ENSEMBLE_RATE;
    return (size_t)clamp(WINDOW_BUDGET / points, TRACED_CURVES, (double)curves);
}

static bool give_traces(Plots *plots, Plot *plot, Curve *curves, size_t count, Diag *diag) {
    const size_t traced = count_traced(plot, count);
    Trace *traces = ARENA_NEW(&plots->arena, Trace, traced);
    if (!traces) return diag_no_memory(diag);
    for (size_t i = 0; i < traced; i++)
        curves[i * (count - 1) / max_size(traced - 1, 1)].trace = &traces[i];
    if (!traced || traced == count) return true;
    diag_warning(diag, origin_of(&plot->spec->origin, "window"),
                 "only %zu of the %zu runs can keep a tail this long; the rest are only a dot",
                 traced, count);
    diag_hint(diag, "shorten \"window\", or leave it out to draw every run's whole path");
    return true;
}

static bool is_sampled(const Plots *plots, size_t run) {
    return sim_model(plots->sim, run)->class->next_sample != NULL;
}

static bool has_simulated_run(const Plots *plots) {
    for (size_t run = 0; run < plots->scene->run_count; run++)
        if (!is_sampled(plots, run)) return true;
    return false;
}

/* A curve for each run, or for each group where the plot joins runs. */
static bool add_curves(Plots *plots, Plot *plot, size_t series, Diag *diag) {
    const PlotQuantity *y = &plot->series[series];
    const bool joins = plot_joins_runs(plot);
    const SeriesSpec *spec = series_at(plot, series);
    const bool dots_tables = spec->dot_choice == DOTS_AUTO && !spec->dashed && !joins &&
                             plot->spec->type == PLOT_CURVES && has_simulated_run(plots);
    const size_t first = plot->curve_count;
    for (size_t i = 0; i < (joins ? plot->group_count : plots->scene->run_count); i++) {
        size_t run = joins ? across_run(plot, i, 0) : i;
        for (size_t k = 1; joins && k < across_run_count(plot) && !shows_run(plot, y, run); k++)
            run = across_run(plot, i, k);
        if (!shows_run(plot, y, run)) continue;
        plot->curves[plot->curve_count++] = (Curve){
            .y = y,
            .series = series,
            .run = run,
            .group = plot->across ? across_group_of(plot, run) : run,
            .dotted = plot->section.probe || spec->dots || (dots_tables && is_sampled(plots, run)),
            .extent = BOX_EMPTY};
    }
    const size_t count = plot->curve_count - first;
    if (!count) {
        diag_error(diag, spec->value.where, "no one run has all the signals that this curve needs");
        return diag_hint(diag, "name each signal's run, as in energy[2]");
    }
    plot->crowded |= count > CROWDED_CURVES;
    return give_traces(plots, plot, plot->curves + first, count, diag);
}

static void set_dashes(Stroke *stroke, size_t pattern) {
    static const Vec2 patterns[] = {{0, 0}, {2.5, 2.75}, {0.01, 2.25}, {6, 3}, {1, 4}, {10, 5}};
    const Vec2 chosen = patterns[pattern % COUNT_OF(patterns)];
    stroke->dash = chosen.x * stroke->width;
    stroke->gap = chosen.y * stroke->width;
}

/* Colour tells runs or groups apart where there are several, and dashes then tell their series
 * apart. `rank` counts the lines of the same run or group so far. */
static void choose_stroke(const Plots *plots, const Plot *plot, Curve *curve, uint8_t *rank) {
    const SeriesSpec *series = series_at(plot, curve->series);
    const bool alone = plot->spec->series.count == 1;
    const size_t place = alone ? (size_t)(plot - plots->items) : curve->series;
    Stroke stroke = {.width = plots->theme->sizes.curve, .colour = series->colour};
    size_t pattern = 0;
    if (plot->group_count > 1 && !colour_is_set(series->colour)) {
        stroke.colour = plot->across ? across_group_colour(plots, plot, curve->group)
                                     : plots->colours[curve->run];
        if (!curve->dotted) pattern = (*rank)++;
    } else if (!colour_is_set(series->colour)) {
        stroke.colour = theme_series(plots->theme, place);
        const size_t lap = place / plots->theme->series_count;
        if (!alone) pattern = lap ? lap + 1 : place == CONFUSABLE_SERIES;
    }
    if (plot->crowded) {
        const bool very = plot->curve_count > 2 * CROWDED_CURVES;
        stroke.width *= curve->dotted ? 0.8 : very ? 0.6 : 0.75;
        if (!curve->dotted && curve->trace)
            stroke.colour = colour_fade(stroke.colour,
                                        clamp(3.5 / sqrt((double)plot->curve_count), 0.08, 0.85));
    }
    set_dashes(&stroke, series->dashed ? max_size(pattern, 1) : pattern);
    curve->stroke = stroke;
}

static bool make_curves(Plots *plots, Plot *plot, Diag *diag) {
    const size_t series = plot->spec->series.count, runs = plots->scene->run_count;
    plot->group_count = runs;
    if (plot->across) across_find_groups(plots, plot, diag);
    plot->curves = NEW(Curve, series * (plot_joins_runs(plot) ? plot->group_count : runs));
    uint8_t *ranks = ARENA_NEW(&plots->arena, uint8_t, plot->group_count);
    if (!plot->curves || !ranks) return diag_no_memory(diag);
    bool ok = true;
    for (size_t i = 0; i < series; i++) ok &= add_curves(plots, plot, i, diag);
    for (Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++)
        choose_stroke(plots, plot, curve, &ranks[curve->group]);
    plot->envelope_count = plot->timed ? min_size(plot->curve_count, TRACED_CURVES) : 0;
    plot->envelopes = ARENA_NEW(&plots->arena, Envelope, plot->envelope_count);
    return plot->envelopes ? ok : diag_no_memory(diag);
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

static bool compile(Plots *plots, Text formula, PlotQuantity *out, Diag *diag) {
    return quantity_compile(plots->sim, plots->typesetter, &plots->arena, formula, out, diag);
}

static bool compile_quantities(Plots *plots, Plot *plot, Diag *diag) {
    const PlotSpec *spec = plot->spec;
    bool ok = compile(plots, spec->x.text ? spec->x : (Text){.text = "t"}, &plot->x, diag);
    if (spec->section.text) ok &= compile(plots, spec->section, &plot->section, diag);
    for (size_t i = 0; i < spec->series.count; i++) {
        const SeriesSpec *series = series_at(plot, i);
        ok &= series->value.text && compile(plots, series->value, &plot->series[i], diag);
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
    bool ok = compile_quantities(plots, plot, diag) && spec->series.count;
    plot->across = ok && plot->x.steady && probe_named_run(plot->x.probe) == NO_INDEX;
    ok = ok && make_curves(plots, plot, diag);
    for (size_t i = 0; i < spec->lines.count; i++)
        ok &= compile_line(plots, &plot->lines[i], LIST_ITEM(spec->lines, LineSpec, i), diag);
    ok &= theories_compile(plots, plot, diag);
    if (!ok) return false;
    plot_choose_angles(plot, diag);
    return plot_check_keys(plots, plot, diag) && plot_name(plots, plot, diag);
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
    if (scene->spec.still.sheet && !style_hides(&scene->spec.style, HIDE_PLOTS)) {
        diag_warning(diag, origin_of(&scene->spec.origin, "plots"),
                     "a contact sheet leaves out the plots");
        diag_hint(diag, "for a still with them, set still.sheet=0");
    }
    if (ok) return plots;
    plots_destroy(plots);
    return NULL;
}

void plots_destroy(Plots *plots) {
    if (!plots) return;
    for (Plot *plot = plots->items; plot < plots->items + plots->count; plot++) {
        for (size_t i = 0; i < plot->curve_count; i++)
            if (plot->curves[i].trace) trace_free(plot->curves[i].trace);
        for (size_t i = 0; i < plot->theory_count; i++) trace_free(&plot->theories[i].trace);
        density_free(&plot->density);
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
        for (size_t i = 0; i < plot->curve_count && !plot->across; i++)
            if (plot->curves[i].run == run) return true;
    return false;
}
