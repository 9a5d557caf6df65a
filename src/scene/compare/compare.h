/* The runs that `compare` describes, each as a tree of its own. */
#pragma once

#include "scene/compare/sweep.h"
#include "scene/scene.h"

typedef struct Comparison {
    OverrideContext context;
    const CompareSpec *spec;
    SweepAxis *axes;
    size_t axis_count;
    size_t points; /* of the sweep; 1 without one */
    /* `spec` may hold only some of the listed runs: those from `first_listed` on. */
    size_t listed, first_listed;
    size_t count;    /* of runs; 0 if nothing is compared */
    Change *changes; /* those of the last run made: the sweep's first */
    size_t change_count;
    struct RunPaths *paths; /* for each item of spec->runs */
} Comparison;

/* Runs that are to share a clip may vary less than those that are `split`. */
bool comparison_read(const OverrideContext *context, const CompareSpec *spec, bool split,
                     Comparison *out);
/* Marks the parameters that it changes. False if there are none. */
bool comparison_mark_parameters(const Comparison *comparison);

/* The tree of one run, or NULL. Fills all of `run` that is not bound from that tree. */
const Node *comparison_run(Comparison *comparison, const Node *tree, size_t index, RunSpec *run);

/* The RunAxis of the listed runs and of each swept path, to be filled by comparison_note_run. */
List comparison_axes(const Comparison *comparison);
/* Records in `axes` the values of the run just made. */
void comparison_note_run(const Comparison *comparison, List axes, size_t index);

/* An axis with room for its labels and values, which run_axis_note fills. `path` may be NULL. */
RunAxis run_axis_create(Builder *builder, const Path *path, size_t count, size_t stride);
void run_axis_note(Builder *builder, RunAxis *axis, size_t index, const Change *change);

/* The Settings of changes that were made. Check builder->exhausted. */
List settings_of(Builder *builder, const Change *changes, size_t count);
