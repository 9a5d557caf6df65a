/* A curve's points in design pixels, thinned as they arrive, so that their number is bounded by the
 * plot's area and not by the length of the run. What is kept depends on the samples alone. */
#pragma once

#include "base/geometry.h"
#include "base/state_copy.h"

enum { WINDOW_POINT_LIMIT = 40000 }; /* of one trace */

typedef enum TraceKind {
    TRACE_TIMED, /* x never falls: each pixel's column keeps its ends and its extremes */
    TRACE_FREE,  /* once long, it keeps only what passes where it has not yet been */
    TRACE_DOTS   /* one dot to a spot */
} TraceKind;

typedef struct TracePoint {
    Vec2 at; /* NaN lifts the pen */
    double t;
} TracePoint;

typedef struct TraceSpec {
    TraceKind kind;
    Box frame;     /* what lies far outside is not kept, unless it scrolls in */
    double window; /* seconds to remember, or NaN for all */
    bool coarse;   /* one of many thin curves */
} TraceSpec;

/* The samples of one column, by their order of arrival. */
typedef struct TraceColumn {
    double index;
    TracePoint first, least, most, last;
    unsigned lifts;
    bool open;
} TraceColumn;

/* The straight stretch being extended: every sample since `anchor` lies near any line from it that
 * runs between the directions `left` and `right`. */
typedef struct Sleeve {
    TracePoint anchor, last;
    Vec2 left, right;
    double reach;
    bool down, narrowed;
} Sleeve;

typedef struct Trace { /* zeroed is empty */
    TraceSpec spec;
    TracePoint *points;
    size_t first, count, capacity; /* those before `first` have left the window */
    double distance;               /* along the pen's path since it came down, at `first` */
    TracePoint tip;                /* the last that was kept */
    TraceColumn column;
    Sleeve sleeve;
    bool lifted;
    uint8_t *visited; /* a bit for each cell of the frame */
    bool failed;
} Trace;

void trace_start(Trace *trace, TraceSpec spec);
void trace_free(Trace *trace);
void trace_copy_state(Trace *trace, StateCopy *copy);

void trace_add(Trace *trace, TracePoint point);
void trace_lift(Trace *trace);
/* Drops what is older than the window that ends at t. */
void trace_forget(Trace *trace, double t);

/* Makes `tail` carry on from `trace`, which stays as it is. Add to it, finish it, and its points
 * follow those of the trace. */
void trace_branch(const Trace *trace, Trace *tail);
void trace_finish(Trace *tail);

/* Narrows the shares `from` and `to` of a segment to its part within a box. False if none is. */
bool clip_segment(Vec2 a, Vec2 b, Box box, double *from, double *to);
