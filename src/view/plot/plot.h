/* What the files of the plots share. */
#pragma once

#include "expr/formula.h"
#include "view/plot/axis.h"
#include "view/plot/density.h"
#include "view/plot/plots.h"
#include "view/plot/quantity.h"
#include "view/plot/trace.h"

enum {
    CROWDED_CURVES = 8,  /* more runs than this are drawn thinner, and translucent */
    TRACED_CURVES = 48,  /* a series with more is drawn as density */
    TRACED_DOTS = 4000,  /* so are a plot's dots, if there are more */
    ENSEMBLE_RATE = 120, /* ticks a second, where there are too many runs to tick at every step */
    END_LABEL_LIMIT = 6,
    GROUP_LABEL_LIMIT = 12, /* beyond this the key names only the first and the last group */
    FIT_LIMIT = 8,
    THEORY_RUN_LIMIT = 12, /* runs for which one theory's formula is drawn */
    THEORY_MEASURE_LIMIT = 8,
    ENVELOPE_BINS = 64
};

#define JUMP_SHARE 0.75 /* a folding formula that moves this share of its range has wrapped */

typedef struct PlotSample {
    Vec2 value; /* SI, not folded; NaN if undefined */
    double t;
} PlotSample;

/* Where a curve runs against time, coarsely, so that labels can keep off it. */
typedef struct Envelope {
    double width; /* seconds in a bin; doubles as needed */
    double low[ENVELOPE_BINS], high[ENVELOPE_BINS];
} Envelope;

/* Running sums for least squares, each sample weighted by its step. */
typedef struct Fit {
    double weight;
    Vec2 mean;
    double spread, covariance;
    double left, right; /* of the samples taken */
} Fit;

/* What a curve remembers from one tick to the next. */
typedef struct CurveState {
    PlotSample last;
    double level, level_low, level_high; /* of a section's formula */
    Vec2 end;                            /* the last place on the plot that it reached */
    Fit fit;
} CurveState;

/* One series of one run; or, where the plot joins runs, of one group of them. */
typedef struct Curve {
    const PlotQuantity *y;
    size_t series, run;
    size_t group; /* across runs; otherwise the run */
    bool dotted;  /* it is a section, or its series has `dots` */
    Stroke stroke;
    const char *label; /* for its end or the key, or NULL */
    /* From the survey. */
    Box extent;
    Vec2 travel; /* the sum of all its moves along each axis */
    size_t dot_count;
    /* What it has drawn is in the plot's density, in its trace, or nowhere. */
    bool dense;
    Trace *trace;
    CurveState progress;
    /* As last drawn. */
    Vec2 tip;
    bool live; /* its tip is its value at the clock */
} Curve;

/* A label that stands still, or moves with its line. */
typedef struct Note {
    const char *text; /* NULL for none */
    Vec2 at;          /* the left end of its baseline; for an upright line, x is from the line */
    bool keyed;       /* it found no clear place, and stands in the key instead */
} Note;

typedef struct ReferenceLine {
    const LineSpec *spec;
    const Probe *condition;
    size_t run;
    double surveyed, reached; /* when the condition first held; NaN until it does */
    Note note;
} ReferenceLine;

/* A theory's formula with one run's constants. Its values are x, and then the measures. */
typedef struct TheoryFormula {
    const TheorySpec *spec;
    size_t run;
    const Formula *formula;
    size_t measure_count;
    const char *measure_names[THEORY_MEASURE_LIMIT];
    const Probe *measures[THEORY_MEASURE_LIMIT];
    double measured[THEORY_MEASURE_LIMIT];
} TheoryFormula;

typedef struct Theory {
    const TheoryFormula *formula;
    Trace trace;
    double cursor; /* design pixels: how far it has been traced */
    Vec2 last;
    Note note;
} Theory;

/* An entry in the rows above a plot: a sample of line, then a name or a fitted slope. */
typedef struct KeyEntry {
    const char *text;
    const Curve *fitted; /* the curve whose slope follows the text, or NULL */
    Stroke stroke;
    Colour colour;
    bool dot; /* the sample is a section's dot */
    Vec2 at;
    double width; /* of its text, at most */
} KeyEntry;

typedef struct Plot {
    const PlotSpec *spec;
    bool timed, scrolls, wraps, crowded;
    bool across;          /* x is one number for each run */
    const RunAxis *along; /* the comparison's axis along which that varies, or NULL */
    size_t group_count;   /* across runs; otherwise the number of runs */
    PlotQuantity x, section, series[PLOT_SERIES_LIMIT];
    const char *labels[PLOT_SERIES_LIMIT];
    const char *title, *x_title, *slope_label, *slope_unit;
    Dimension dimension; /* that all the series share, or DIM_ANY */
    Curve *curves;
    size_t curve_count;
    ReferenceLine lines[PLOT_LINE_LIMIT];
    TheoryFormula *formulas;
    Theory *theories; /* of those formulas that differ */
    size_t formula_count, theory_count;
    bool theories_sampled; /* some runs have no formula of their own */
    Envelope *envelopes;   /* against time; many curves share each */
    size_t envelope_count;
    Density density;
    double dot_radius, line_width; /* in the density */
    /* From the layout. */
    Box cell, frame;
    Axis x_axis, y_axis;
    double title_size, tick_size, key_size;
    double title_baseline, title_width, x_title_baseline;
    bool x_ticks, x_titled; /* plots in a stack may share the lowest's */
    double label_width;     /* for labels at the curves' ends; 0 if there are none */
    KeyEntry key[PLOT_SERIES_LIMIT + GROUP_LABEL_LIMIT + 2 * PLOT_LINE_LIMIT + FIT_LIMIT];
    size_t key_count;
} Plot;

struct Plots {
    const Scene *scene;
    Sim *sim;
    const Theme *theme;
    const Colour *colours;
    Typesetter *typesetter;
    const Visibility *visibility; /* may be NULL */
    Arena arena;
    Plot items[PLOT_LIMIT];
    size_t count;
    double duration;
    bool failed; /* for want of memory, in rewinding */
    /* Scratch. */
    Buffer text;
    Trace tail;
    Vec2 *points;
    float *opacities;
    size_t point_capacity, opacity_capacity;
};

/* checks.c */

/* Settles which quantities are shown in degrees, and which are folded into one turn. */
void plot_choose_angles(Plot *plot, Diag *diag);
bool plot_check_keys(Plots *plots, const Plot *plot, Diag *diag);
/* Once the plot is laid out: warns of what it will not show. */
void plot_review(const Plots *plots, const Plot *plot, Box range, Diag *diag);

/* titles.c */

/* Makes the titles and labels, once the plot has its curves. */
bool plot_name(Plots *plots, Plot *plot, Diag *diag);

/* across.c */

/* Whether a curve joins the runs of a group. With a section, each run has its own dots instead. */
static inline bool plot_joins_runs(const Plot *plot) {
    return plot->across && !plot->section.probe;
}
static inline size_t across_run_count(const Plot *plot) {
    return plot->along ? plot->along->count : 1;
}
void across_find_groups(const Plots *plots, Plot *plot, Diag *diag);
size_t across_group_of(const Plot *plot, size_t run);
/* `place` is below across_run_count. */
size_t across_run(const Plot *plot, size_t group, size_t place);
/* NULL if memory is short. */
const char *across_group_label(Plots *plots, const Plot *plot, size_t group);
Colour across_group_colour(const Plots *plots, const Plot *plot, size_t group);
Vec2 across_read(const Plots *plots, const Plot *plot, const Curve *curve, size_t run);
/* Draws the curve as at the clock, and fits its line. */
void across_draw(Plots *plots, const Plot *plot, Curve *curve, DrawList *list);

/* field.c */

bool field_check(Plots *plots, const Plot *plot, Diag *diag);
void field_draw(Plots *plots, const Plot *plot, DrawList *list);

/* theory.c */

bool theories_compile(Plots *plots, Plot *plot, Diag *diag);
/* After the survey: keeps the formulas that differ somewhere in the range. */
void theories_choose(Plots *plots, Plot *plot, Box range, Diag *diag);
double theory_value(const TheoryFormula *formula, double x);
void theories_rewind(Plot *plot);
/* Traces them as far as they can be seen at time t. */
void theories_trace(Plot *plot, double t);

/* sample.c */

PlotSample curve_read(const Plots *plots, const Plot *plot, const Curve *curve);
/* Carries a trace, which may be NULL, on to the sample, and `progress` with it. */
void curve_advance(const Plot *plot, const Curve *curve, CurveState *progress, Trace *trace,
                   PlotSample sample);
/* In design pixels, before any scrolling; NaN if it has no place. */
Vec2 plot_place(const Plot *plot, const Curve *curve, Vec2 value);
Vec2 plot_place_unfolded(const Plot *plot, Vec2 value);
void fit_add(Fit *fit, Vec2 at, double weight);

/* About how far the curve goes in the whole run, in design pixels. */
static inline double curve_length(const Plot *plot, const Curve *curve) {
    return hypot(plot->x_axis.log ? 0 : curve->travel.x * plot->x_axis.scale,
                 plot->y_axis.log ? 0 : curve->travel.y * plot->y_axis.scale);
}

/* ranges.c and notes.c */

/* Gives the plot its axes for a frame of that size, without placing them. */
void plot_choose_axes(Plots *plots, Plot *plot, Box range, Vec2 size);
/* False if it has moved a note to the key, so that the plot must be laid out again. */
bool plot_place_notes(Plots *plots, Plot *plot);

/* wording.c: each text of a plot, set the same way to be measured and to be drawn. */

/* Text in the size of the ticks; a width of 0 is any. */
const TextBlock *plot_small_text(Plots *plots, const Plot *plot, const char *text, TextAlign align,
                                 double width);
const TextBlock *plot_tick_text(Plots *plots, const Plot *plot, const Axis *axis, double tick);
const TextBlock *plot_title_text(Plots *plots, const Plot *plot);
const TextBlock *plot_x_title_text(Plots *plots, const Plot *plot);
const TextBlock *plot_end_text(Plots *plots, const Plot *plot, const char *label);
const TextBlock *plot_note_text(Plots *plots, const Plot *plot, const Note *note);
/* `slope` is read only for a fit. */
const TextBlock *plot_key_text(Plots *plots, const Plot *plot, const KeyEntry *entry, double slope);

/* The box of a block that is aligned left. */
static inline Box block_box(const TextBlock *block, Vec2 at) {
    return (Box){at.x, at.y - block->ascent, at.x + block->width, at.y + block->descent};
}

#define SMALLEST_TEXT 24 /* design pixels; text is smaller only if it cannot fit otherwise */
#define FADE_DISTANCE 8  /* design pixels over which a label gives way to another */
#define LABEL_PATCH 3    /* design pixels of background around a label */
#define END_LABEL_GAP 16 /* design pixels from a curve's end to its label */

/* How far a scrolling plot has moved to the left at time t. */
static inline double plot_shift(const Plot *plot, double t) {
    return plot->scrolls ? fmax(0, t - plot->spec->window) * plot->x_axis.scale : 0;
}

/* Where an upright line stands before any scrolling; NaN if it is level, or not yet due. */
double line_position(const Plot *plot, const ReferenceLine *line, double when);

/* key.c */

/* Chooses between labels at the curves' ends and entries in the key. */
void plot_list_key(Plots *plots, Plot *plot);
/* Sets the key beside the title if it fits there, and otherwise in rows below. Returns the last
 * baseline. */
double plot_place_key(Plots *plots, Plot *plot, const TextBlock *title);
void plot_draw_key(Plots *plots, const Plot *plot, DrawList *list);

Stroke line_stroke(const Plots *plots, const ReferenceLine *line);
Stroke theory_stroke(const Plots *plots, const Theory *theory);
Stroke fit_stroke(const Plots *plots);
/* Across runs, one entry gives both a group's name and its slope. */
static inline bool fits_name_groups(const Plot *plot) {
    return plot->across && plot->spec->fit_switch == SWITCH_ON && plot->spec->series.count == 1 &&
           plot->curve_count > 1 && plot->curve_count <= FIT_LIMIT;
}
/* NaN until enough of its stretch has passed. */
double curve_slope(const Plots *plots, const Plot *plot, const Curve *curve);

/* labels.c */

/* Call it after drawing the curves. */
void plot_draw_labels(Plots *plots, const Plot *plot, DrawList *list);
