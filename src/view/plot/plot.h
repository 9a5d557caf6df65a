/* What the files of the plots share. */
#pragma once

#include "expr/formula.h"
#include "sim/probe.h"
#include "view/plot/axis.h"
#include "view/plot/plots.h"
#include "view/plot/trace.h"

enum {
    CROWDED_CURVES = 8, /* more runs than this are drawn thin and translucent */
    CURVE_LIMIT = 48,   /* in one plot; the runs of an ensemble are sampled evenly */
    END_LABEL_LIMIT = 6,
    FIT_LIMIT = 4,
    ENVELOPE_BINS = 64
};

/* Something that an axis shows. */
typedef struct PlotQuantity {
    const Probe *probe;
    const SignalInfo *signal; /* if it is one bare name */
    const char *symbol;       /* ready for text_set */
    const char *subject;      /* the title of a formula's one signal, as in abs(drift), or NULL */
    Dimension dimension;      /* DIM_ANY if that cannot be told */
    bool jumps;               /* a formula that folds its result, as atan2 does */
} PlotQuantity;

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

/* One series of one run. */
typedef struct Curve {
    const PlotQuantity *y;
    size_t series, run;
    Stroke stroke;
    const char *label; /* for its end, or NULL */
    /* From the survey. */
    Box extent;
    Vec2 travel; /* the sum of all its moves along each axis */
    Envelope envelope;
    CurveState progress;
    Trace trace;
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

typedef struct Theory {
    const TheorySpec *spec;
    const Formula *formula;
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
    PlotQuantity x, section, series[PLOT_SERIES_LIMIT];
    const char *labels[PLOT_SERIES_LIMIT];
    const char *title, *x_title, *slope_label, *slope_unit;
    Dimension dimension; /* that all the series share, or DIM_ANY */
    Curve *curves;
    size_t curve_count;
    ReferenceLine lines[PLOT_LINE_LIMIT];
    Theory theories[PLOT_LINE_LIMIT];
    /* From the layout. */
    Box cell, frame;
    Axis x_axis, y_axis;
    double title_size, tick_size, key_size;
    double title_baseline, title_width, x_title_baseline;
    bool x_ticks, x_titled; /* plots in a stack may share the lowest's */
    double label_width;     /* for labels at the curves' ends; 0 if there are none */
    KeyEntry key[PLOT_SERIES_LIMIT + 2 * PLOT_LINE_LIMIT + FIT_LIMIT];
    size_t key_count;
} Plot;

struct Plots {
    const Scene *scene;
    Sim *sim;
    const Theme *theme;
    const Colour *colours;
    Typesetter *typesetter;
    Arena arena;
    Plot items[PLOT_LIMIT];
    size_t count;
    double duration;
    /* Working room. */
    Buffer text;
    Trace tail;
    Vec2 *points;
    float *opacities;
    size_t point_capacity, opacity_capacity;
};

/* names.c: these give false, with the reason in diag, on a fault. */

bool measure_compile(Plots *plots, Text formula, PlotQuantity *out, Diag *diag);
/* Makes the titles and labels, once the plot has its curves. */
bool plot_name(Plots *plots, Plot *plot, Diag *diag);

/* sample.c */

/* Whether the axis folds this measure into one turn. */
static inline bool plot_folds(const Plot *plot, const PlotQuantity *measure) {
    return plot->wraps && measure->signal && measure->dimension == DIM_ANGLE;
}

PlotSample curve_read(const Plots *plots, const Plot *plot, const Curve *curve);
/* Carries a trace on to the sample, and `progress` with it. */
void curve_advance(const Plot *plot, const Curve *curve, CurveState *progress, Trace *trace,
                   PlotSample sample);
/* In design pixels, before any scrolling; NaN if it has no place. */
Vec2 plot_place(const Plot *plot, const Curve *curve, Vec2 value);
/* Traces the theory curves as far as they can be seen at time t. */
void plot_trace_theories(Plot *plot, double t);
void plot_rewind(Plot *plot);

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
/* NaN until enough of its stretch has passed. */
double curve_slope(const Plots *plots, const Plot *plot, const Curve *curve);

/* labels.c */

/* `ends` holds where each curve now ends. */
void plot_draw_labels(Plots *plots, const Plot *plot, const Vec2 *ends, DrawList *list);
