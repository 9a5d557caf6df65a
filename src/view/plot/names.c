/* Titles, symbols and units, from the signals that a plot shows. */
#include "view/plot/plot.h"

#include "base/format.h"
#include "base/spelling.h"

#include <string.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

enum { NAME_SIZE = 32, BRACKET_LIMIT = 12 };

/* A formula on its way to being maths: theta1 - 2*theta2 becomes \theta_1 - 2\theta_2. */
typedef struct Spelling {
    Sim *sim;
    const char *at;
    Buffer maths;
    const char *closers[BRACKET_LIMIT];
    size_t depth;
    Dimension dimension; /* that its signals share */
    const char *title;   /* of the last signal */
    size_t signals;
    bool linear, jumps, unknown;
} Spelling;

static void write_symbol(const SignalInfo *signal, size_t number, Buffer *out) {
    buffer_add(out, signal->symbol);
    if (number) buffer_printf(out, "_{%zu}", number);
}

static bool among(const char *name, const char *const *names) {
    for (; *names; names++)
        if (same_word(name, *names)) return true;
    return false;
}

/* Moves past an opening bracket, if one comes next, and writes `opener` for it. */
static bool open_bracket(Spelling *s, const char *opener, const char *closer) {
    const char *next = s->at + strspn(s->at, " ");
    if (*next != '(') return false;
    s->at = next + 1;
    buffer_add(&s->maths, opener);
    if (s->depth < BRACKET_LIMIT)
        s->closers[s->depth++] = closer;
    else
        s->unknown = true;
    return true;
}

static void spell_function(Spelling *s, const char *name) {
    s->jumps |= among(name, WORDS("fold", "wrap", "atan2", "atan", "mod"));
    s->linear &= among(name, WORDS("abs", "min", "max", "hypot", "fold", "wrap"));
    if (same_word(name, "abs") && open_bracket(s, "\\lvert ", "\\rvert ")) return;
    if (same_word(name, "sqrt") && open_bracket(s, "\\sqrt{", "}")) return;
    buffer_printf(&s->maths, "\\operatorname{%s}", name);
}

static void spell_signal(Spelling *s, const char *name, size_t run_length) {
    Diag quiet = {0};
    const Probe *probe = probe_compile(s->sim, (Text){.text = name}, &quiet);
    size_t number = 0;
    const SignalInfo *signal = probe ? probe_signal(probe, &number) : NULL;
    s->maths.failed |= quiet.out_of_memory;
    diag_free(&quiet);
    s->unknown |= !signal;
    if (!signal) return;
    s->linear &= !s->signals || s->dimension == signal->dimension;
    s->signals++;
    s->title = signal->title;
    s->dimension = signal->dimension;
    buffer_add(&s->maths, "{");
    write_symbol(signal, number, &s->maths);
    buffer_printf(&s->maths, "%.*s}", (int)run_length, s->at);
    s->at += run_length;
}

static void spell_name(Spelling *s) {
    char name[NAME_SIZE];
    const size_t length = strspn(s->at, NAME_CHARACTERS);
    s->unknown |= format_text(name, sizeof name, "%.*s", (int)length, s->at) >= sizeof name;
    s->at += length;
    if (s->at[strspn(s->at, " ")] == '(')
        spell_function(s, name);
    else if (same_word(name, "pi") || same_word(name, "e"))
        buffer_add(&s->maths, name[1] ? "\\pi " : "e");
    else
        spell_signal(s, name, *s->at == '[' ? strspn(s->at, "[]" DIGITS) : 0);
}

static void spell_number(Spelling *s) {
    char *end;
    parse_double(s->at, &end);
    const int length = end > s->at ? (int)(end - s->at) : 1;
    buffer_printf(&s->maths, "\\text{%.*s}", length, s->at);
    s->at += length;
}

static void spell_sign(Spelling *s) {
    const char sign = *s->at++, next = s->at[strspn(s->at, " ")];
    s->linear &= strchr("+-(), ", sign) != NULL;
    s->unknown |= !strchr("+-(), */^<>", sign) || (sign == '*' && next == '*') ||
                  (sign == '^' && next != '(' && !strchr(DIGITS, next));
    if (sign == '*') {
        buffer_add(&s->maths, strchr(DIGITS ".-", next) ? "\\cdot " : "\\,");
    } else if (sign == ')' && s->depth) {
        buffer_add(&s->maths, s->closers[--s->depth]);
    } else if (sign == '(') {
        s->at--;
        open_bracket(s, "(", ")");
    } else if (sign != ' ' && !(sign == '^' && open_bracket(s, "^{", "}"))) {
        buffer_append(&s->maths, &sign, 1);
    }
}

static const char *keep(Plots *plots, Buffer *text) {
    const char *kept =
        text->failed ? NULL : arena_string(&plots->arena, buffer_text(text), text->length);
    buffer_free(text);
    return kept;
}

static bool is_ok_maths(Plots *plots, Buffer *maths) {
    Diag quiet = {0};
    const bool ok = text_check(plots->typesetter, (Text){.text = buffer_text(maths)}, &quiet);
    maths->failed |= quiet.out_of_memory;
    diag_free(&quiet);
    return ok;
}

/* What cannot be written as maths stands as it was typed. */
static void describe_formula(Plots *plots, const char *formula, PlotQuantity *measure) {
    Spelling s = {.sim = plots->sim, .at = formula, .linear = true};
    buffer_add(&s.maths, "${");
    while (*s.at) {
        if (strchr(DIGITS ".", *s.at))
            spell_number(&s);
        else if (strchr(NAME_CHARACTERS, *s.at))
            spell_name(&s);
        else
            spell_sign(&s);
    }
    buffer_add(&s.maths, "}$");
    if (s.unknown || !is_ok_maths(plots, &s.maths)) {
        buffer_clear(&s.maths);
        text_escape(formula, &s.maths);
    }
    measure->symbol = keep(plots, &s.maths);
    measure->dimension = s.linear && s.signals ? s.dimension : DIM_ANY;
    measure->subject = s.linear && s.signals == 1 ? s.title : NULL;
    measure->jumps = s.jumps;
}

bool measure_compile(Plots *plots, Text formula, PlotQuantity *out, Diag *diag) {
    *out = (PlotQuantity){.probe = probe_compile(plots->sim, formula, diag)};
    if (!out->probe) return false;
    size_t number = 0;
    out->signal = probe_signal(out->probe, &number);
    if (out->signal) {
        Buffer symbol = {0};
        buffer_add(&symbol, "$");
        write_symbol(out->signal, number, &symbol);
        buffer_add(&symbol, "$");
        out->symbol = keep(plots, &symbol);
        out->dimension = out->signal->dimension;
    } else {
        describe_formula(plots, formula.text, out);
    }
    return out->symbol || diag_no_memory(diag);
}

static const char *unit_of(const Plot *plot, Dimension dimension) {
    if (plot->spec->degrees && dimension == DIM_ANGLE) return "°";
    if (plot->spec->degrees && dimension == DIM_ANGULAR_VELOCITY) return "°/s";
    return dimension == DIM_ANY ? "" : dimension_unit(dimension);
}

static void add_unit(Buffer *text, const char *unit) {
    if (*unit) buffer_printf(text, " (%s)", unit);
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
    bool symbol, title;
} Likeness;

static Likeness compare_series(Plot *plot) {
    const PlotQuantity *first = plot->series;
    Likeness same = {true, true};
    plot->dimension = first->dimension;
    for (const PlotQuantity *y = first; y < first + plot->spec->series.count; y++) {
        same.symbol &= !strcmp(y->symbol, first->symbol);
        same.title &= first->signal && y->signal && !strcmp(y->signal->title, first->signal->title);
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
        if (same.symbol && first->signal->count) buffer_printf(out, " %s", first->symbol);
    } else if (same.symbol && first->subject) {
        buffer_printf(out, "%s %s", first->subject, first->symbol);
    } else if (!same.symbol && dimension_title(plot->dimension)) {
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
    if (spec->unit.text)
        add_unit(&title, spec->unit.text);
    else if (spec->unit_choice != UNIT_NONE && !(given && strchr(")]", given[strlen(given) - 1])))
        add_unit(&title, unit_of(plot, plot->dimension));
    if (!given && spec->section.text) buffer_printf(&title, " at %s = 0", plot->section.symbol);
    return keep(plots, &title);
}

static const char *make_x_title(Plots *plots, const Plot *plot) {
    if (plot->spec->x_axis.title.text) return plot->spec->x_axis.title.text;
    Buffer title = {0};
    buffer_add(&title, plot->x.symbol);
    add_unit(&title, unit_of(plot, plot->x.dimension));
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
    if (plot->dimension == DIM_ANY) add_unit(&label, unit_of(plot, y->dimension));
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

/* On a log axis against a linear one, the slope is an exponent's rate. */
static void name_slope(Plots *plots, Plot *plot) {
    const PlotSpec *spec = plot->spec;
    const bool y_log = spec->y_axis.scale == AXIS_LOG, x_log = spec->x_axis.scale == AXIS_LOG;
    plot->slope_label = spec->fit.label.text ? spec->fit.label.text
                        : y_log && !x_log    ? "$\\lambda$"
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
    label_curves(plots, plot);
    name_slope(plots, plot);
    return (plot->title && plot->x_title && plot->slope_unit) || diag_no_memory(diag);
}
