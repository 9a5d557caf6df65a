/* The lines that points leave: fading ones, sampled at a fixed stride, and whole paths. */
#pragma once

#include "base/state_copy.h"
#include "view/stage/linkage.h"
#include "view/stage/tracer.h"

enum { RECORDED_POINT_LIMIT = 10000000 }; /* of all the trails; and of each history of poses */

typedef struct Trail {
    const TrailSpec *spec;
    size_t run, point;
    Colour colour;
    /* If it fades. A contact sheet has one for each instant, which stops growing there. */
    double length, stride, until;
    Vec2 *ring; /* sample k is at k % size, and shows the time k * stride */
    size_t size;
    int64_t next;
    /* If it is whole. */
    PathTracer path;
} Trail;

typedef struct Trails { /* zeroed is empty */
    Arena arena;
    Trail *items;
    size_t count, capacity;
    float *opacities;  /* working memory, for the longest that fades */
    double tolerance;  /* m, of whole paths */
    double next_trace; /* when whole paths are next extended */
    bool any_whole, too_long;
} Trails;

/* Reports what is wrong with the scene's trails. */
void trails_check(const ViewContext *ctx, Diag *diag);
/* `untils` are the instants of a contact sheet; for any other picture, one infinite time. */
bool trails_add(Trails *trails, const ViewContext *ctx, const double *untils, size_t until_count,
                Diag *diag);
void trails_free(Trails *trails);

void trails_rewind(Trails *trails);
void trails_copy_state(Trails *trails, StateCopy *copy);
/* Prepares to move to a time, passing over the samples that will have faded by then. */
void trails_aim(Trails *trails, double t);
double trails_next(const Trails *trails);
/* Takes the samples that are due by `t`. False if memory is short, or they are `too_long`. */
bool trails_record(Trails *trails, Sim *sim, double t);

/* As it stands at the time `now`, which the picture's pose shows. */
void trail_draw(const Trails *trails, const Trail *trail, const RunPicture *picture, double now);
