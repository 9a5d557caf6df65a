/* The runs that `compare` describes, each as a tree of its own. */
#pragma once

#include "scene/compare/sweep.h"
#include "scene/scene.h"

typedef struct Comparison {
    const CompareSpec *spec;
    SweepAxis *axes;
    size_t axis_count;
    size_t points;          /* of the sweep; 1 without one */
    size_t count;           /* of runs; 0 if nothing is compared */
    Change *changes;        /* room for those of any one run */
    struct RunPaths *paths; /* for each item of `runs` */
} Comparison;

/* Runs that are to share a clip may vary less than those that are `split`. */
bool comparison_read(Builder *builder, const CompareSpec *spec, bool split, Comparison *out);

/* The tree of one run, or NULL. Fills all of `run` that is not bound from that tree. */
const Node *comparison_run(Builder *builder, const Comparison *comparison, const Node *tree,
                           size_t index, RunSpec *run);

/* The Settings of changes that were made. Check builder->exhausted. */
List settings_of(Builder *builder, const Change *changes, size_t count);
