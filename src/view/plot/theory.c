/* Theory curves: formulas of the horizontal axis and of constants, drawn in advance. A formula
 * whose constants differ between the plot's runs has a curve for each set of them. */
#include "view/plot/plot.h"

#include "base/spelling.h"

#include <string.h>

#define PITCH 0.5 /* design pixels between a curve's samples */

enum { COMPARED_PLACES = 7 };

typedef struct TheoryNames {
    Plots *plots;
    const char *variable;
    TheoryFormula *formula;
} TheoryNames;

static NameAnswer bind_measure(TheoryNames *names, const NameUse *use, NameBinding *out,
                               Diag *diag) {
    TheoryFormula *formula = names->formula;
    size_t i = 0;
    while (i < formula->measure_count && formula->measure_names[i] != use->symbol->name.text) i++;
    if (i == THEORY_MEASURE_LIMIT) {
        diag_error(diag, use->where, "a theory curve names more measures than the limit of %d",
                   THEORY_MEASURE_LIMIT);
        diag_hint(diag, "plot it as a series, with {value: ..., dashed: true}");
        return NAME_REFUSED;
    }
    if (i == formula->measure_count) {
        formula->measure_names[i] = use->symbol->name.text;
        formula->measures[i] =
            probe_compile(names->plots->sim, (Text){use->name, use->where}, diag);
        if (!formula->measures[formula->measure_count++]) return NAME_REFUSED;
    }
    out->slot = 1 + i;
    return NAME_BOUND;
}

/* Whether the name, with its primes, is all that `text` says. */
static bool is_written_as(const NameUse *use, const char *text) {
    const size_t length = strlen(use->name);
    if (strncmp(text, use->name, length) != 0) return false;
    const char *rest = text + length;
    return !strcmp(rest, use->order == 0   ? ""
                         : use->order == 1 ? "'"
                                           : "''") ||
           (use->order && !strcmp(rest, use->order == 1 ? "_dot" : "_ddot"));
}

static void report_signal(void *context, const NameUse *use, Suggestion *nearest, Diag *diag) {
    const TheoryNames *names = context;
    diag_error(diag, use->where,
               "a theory curve is drawn in advance, so it can use only \"%s\" and constants",
               names->variable);
    if (nearest && nearest->best)
        diag_hint(diag, "did you mean \"%s\"?", nearest->best);
    else
        diag_hint(diag, "for a formula of signals, add {value: ..., dashed: true} to \"y\"");
}

static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    TheoryNames *names = context;
    const bool parameter = use->symbol && use->symbol->kind == SYMBOL_PARAMETER;
    const bool is_x = !parameter && !same_word(names->variable, "t") && is_written_as(use, "x");
    if (use->subscript) {
        report_signal(context, use, NULL, diag);
        return NAME_REFUSED;
    }
    if (is_x || is_written_as(use, names->variable)) {
        out->slot = 0;
        out->steady = false;
        return NAME_BOUND;
    }
    if (use->symbol && use->symbol->kind == SYMBOL_MEASURE)
        return bind_measure(names, use, out, diag);
    return parameter ? NAME_EXPAND : NAME_DEFAULT;
}

static bool compile_for_run(Plots *plots, const Plot *plot, const TheorySpec *spec, size_t run,
                            TheoryFormula *out, Diag *diag) {
    const char *variable = plot->timed ? "t" : plot->x.lone_name ? plot->spec->x.text : "x";
    TheoryNames names = {plots, variable, out};
    const NameResolver resolver = {plots->scene->runs[run].symbols, resolve, report_signal,
                                   .context = &names};
    *out = (TheoryFormula){.spec = spec, .run = run};
    out->formula = formula_parse(&plots->arena, spec->value, &resolver, diag);
    return out->formula != NULL;
}

/* The runs whose constants may differ: one of each group, or those of the first series. */
static size_t count_candidates(const Plot *plot) {
    if (plot->across) return plot->group_count;
    size_t count = 0;
    while (count < plot->curve_count && !plot->curves[count].series) count++;
    return count;
}

bool theories_compile(Plots *plots, Plot *plot, Diag *diag) {
    const List specs = plot->spec->theory;
    const size_t candidates = max_size(count_candidates(plot), 1);
    const size_t taken = min_size(candidates, THEORY_RUN_LIMIT);
    plot->formulas = ARENA_NEW(&plots->arena, TheoryFormula, specs.count * taken);
    plot->theories = ARENA_NEW(&plots->arena, Theory, specs.count * taken);
    if (!plot->formulas || !plot->theories) return diag_no_memory(diag);
    plot->theories_sampled = taken < candidates;
    bool ok = true;
    for (size_t i = 0; i < specs.count; i++) {
        const TheorySpec *spec = LIST_ITEM(specs, TheorySpec, i);
        bool compiled = spec->value.text;
        for (size_t k = 0; compiled && k < taken; k++) {
            const size_t index = k * (candidates - 1) / max_size(taken - 1, 1);
            const size_t run = !plot->curve_count ? 0
                               : plot->across     ? across_run(plot, index, 0)
                                                  : plot->curves[index].run;
            compiled = compile_for_run(plots, plot, spec, run,
                                       &plot->formulas[plot->formula_count++], diag);
        }
        ok &= text_check(plots->typesetter, spec->label, diag) && compiled;
    }
    return ok;
}

double theory_value(const TheoryFormula *formula, double x) {
    double values[1 + THEORY_MEASURE_LIMIT] = {x};
    memcpy(values + 1, formula->measured, sizeof formula->measured);
    return formula_value(formula->formula, values);
}

static bool draws_the_same(const TheoryFormula *a, const TheoryFormula *b, Box range) {
    for (int i = 0; i < COMPARED_PLACES; i++) {
        const double x = range.x0 + (i + 0.618) / COMPARED_PLACES * box_width(range);
        const double p = theory_value(a, x), q = theory_value(b, x);
        if (p != q && !(isnan(p) && isnan(q))) return false;
    }
    return true;
}

void theories_choose(Plots *plots, Plot *plot, Box range, Diag *diag) {
    for (size_t i = 0; i < plot->theory_count; i++) trace_free(&plot->theories[i].trace);
    plot->theory_count = 0;
    for (TheoryFormula *formula = plot->formulas; formula < plot->formulas + plot->formula_count;
         formula++) {
        for (size_t i = 0; i < formula->measure_count; i++)
            formula->measured[i] = probe_value(plots->sim, formula->measures[i], formula->run);
        bool first = true, repeated = false;
        for (const Theory *other = plot->theories; other < plot->theories + plot->theory_count;
             other++) {
            if (other->formula->spec != formula->spec) continue;
            first = false;
            repeated |= draws_the_same(formula, other->formula, range);
        }
        if (repeated) continue;
        plot->theories[plot->theory_count++] =
            (Theory){formula, .note.text = first ? formula->spec->label.text : NULL};
        if (first || !plot->theories_sampled) continue;
        diag_warning(diag, formula->spec->value.where,
                     "this theory differs from run to run, and is drawn for only %d of them",
                     THEORY_RUN_LIMIT);
        diag_hint(diag, "for all of them, add {value: ..., dashed: true} to \"y\"");
    }
}

static void trace_theory(const Plot *plot, Theory *theory, double from, double to) {
    if (theory->cursor < from) {
        theory->cursor = from;
        trace_lift(&theory->trace);
    }
    while (theory->cursor <= to) {
        const double x = axis_value(&plot->x_axis, theory->cursor);
        const Vec2 at = plot_place_unfolded(plot, (Vec2){x, theory_value(theory->formula, x)});
        /* Leaping the whole plot in half a pixel, it has passed a pole or been folded. */
        if (isnan(at.x) || fabs(at.y - theory->last.y) > JUMP_SHARE * box_height(plot->frame))
            trace_lift(&theory->trace);
        if (!isnan(at.x)) trace_add(&theory->trace, (TracePoint){at, x});
        theory->last = at;
        theory->cursor += PITCH;
    }
}

void theories_trace(Plot *plot, double t) {
    /* A frame may fall a step after this tick, so a scrolling curve runs well ahead. */
    const double shift = plot_shift(plot, t);
    const double ahead = plot->scrolls ? box_width(plot->frame) / 2 : 0;
    for (Theory *theory = plot->theories; theory < plot->theories + plot->theory_count; theory++) {
        trace_theory(plot, theory, plot->frame.x0 + shift, plot->frame.x1 + shift + ahead);
        trace_forget(&theory->trace, t);
    }
}

void theories_rewind(Plot *plot) {
    for (Theory *theory = plot->theories; theory < plot->theories + plot->theory_count; theory++) {
        theory->cursor = -INFINITY;
        theory->last = (Vec2){NAN, NAN};
        trace_start(&theory->trace, (TraceSpec){TRACE_TIMED, plot->frame,
                                                plot->scrolls ? plot->spec->window : NAN, false});
    }
    if (box_width(plot->frame) > 0) theories_trace(plot, 0);
}
