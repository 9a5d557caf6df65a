#include "model/definitions.h"

static const Field coordinate = {.type = FIELD_FORMULA};

static const Field point_fields[] = {
    {FIELD("at", FIELD_LIST, PointSpec, at), .item = &coordinate, .required = true,
     .bounds = BETWEEN(2, 3),
     .help = "Formulas for x and y, with y up; or for x, y and z, with z up."},
    {FIELD("show", FIELD_BOOL, PointSpec, show), .fallback = "true",
     .help = "Whether it is drawn. A hidden point can still carry a lamp, a trail or a shape."},
};

static const Schema point_schema = {"point", "A place that follows the signals, drawn as a bob.",
                                    FIELDS(PointSpec, point_fields), .shorthand = "at"};
const Field point_item = {.type = FIELD_MAPPING, .schema = &point_schema};

static const Field measure_fields[] = {
    {FIELD("max", FIELD_FORMULA, MeasureSpec, formulas[MEASURE_MAX]),
     .help = "The largest value of this formula."},
    {FIELD("min", FIELD_FORMULA, MeasureSpec, formulas[MEASURE_MIN]),
     .help = "The smallest value of this formula."},
    {FIELD("mean", FIELD_FORMULA, MeasureSpec, formulas[MEASURE_MEAN]),
     .help = "The average of this formula over time."},
    {FIELD("rms", FIELD_FORMULA, MeasureSpec, formulas[MEASURE_RMS]),
     .help = "The root of the average of this formula's square."},
    {FIELD("final", FIELD_FORMULA, MeasureSpec, formulas[MEASURE_FINAL]),
     .help = "The value of this formula at the end."},
    {FIELD("first", FIELD_FORMULA, MeasureSpec, formulas[MEASURE_FIRST]),
     .help = "The first time at which this condition is true."},
    {FIELD("count", FIELD_FORMULA, MeasureSpec, formulas[MEASURE_COUNT]),
     .help = "How many times this condition turns true."},
    {FIELD("period", FIELD_FORMULA, MeasureSpec, formulas[MEASURE_PERIOD]),
     .help = "The average time that this formula takes to swing there and back."},
    {FIELD("lyapunov", FIELD_BOOL, MeasureSpec, lyapunov), .fallback = "false",
     .help = "The largest Lyapunov exponent. The word `lyapunov` alone stands for this."},
    {FIELD("from", FIELD_FORMULA, MeasureSpec, from),
     .help = "The time at which measuring starts, by default 0. It may name parameters."},
    {FIELD("to", FIELD_FORMULA, MeasureSpec, to),
     .help = "The time at which measuring ends, by default the duration. It may name parameters."},
};

MeasureKind measure_kind(const MeasureSpec *spec) {
    MeasureKind kind = MEASURE_MAX;
    while (kind < MEASURE_LYAPUNOV && !spec->formulas[kind].text) kind++;
    return kind;
}

static void check_measure(const void *bound, Diag *diag) {
    const MeasureSpec *spec = bound;
    const MeasureKind kind = measure_kind(spec);
    if (kind == MEASURE_LYAPUNOV && !spec->lyapunov && spec->origin.node) {
        diag_error(diag, spec->origin.where, "this measure does not say what to measure");
        diag_hint(diag, "give one of max, min, mean, rms, final, first, count or period, as in "
                        "{max: theta1}; or write lyapunov");
    }
    for (MeasureKind other = kind + 1; other <= MEASURE_LYAPUNOV; other++) {
        if (other == MEASURE_LYAPUNOV ? !spec->lyapunov : !spec->formulas[other].text) continue;
        diag_error(diag, origin_of(&spec->origin, measure_fields[other].key),
                   "a measure cannot be both \"%s\" and \"%s\"", measure_fields[kind].key,
                   measure_fields[other].key);
        diag_hint(diag, "make it two measures, each with its own name");
    }
}

static const Schema measure_schema = {"measure", "One number for each run.",
                                      FIELDS(MeasureSpec, measure_fields), .check = check_measure};
const Field measure_item = {
    .type = FIELD_MAPPING, .schema = &measure_schema, .words = WORDS("lyapunov")};
