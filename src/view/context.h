/* What every part of the view works from: the scene, its sim, and the runs that are shown. */
#pragma once

#include "view/overlay/live_text.h"
#include "view/stage/points.h"
#include "view/survey/scales.h"

enum {
    CROWD = 12,       /* more runs than this on one stage are drawn as a fan */
    ENSEMBLE = 64,    /* more runs than this are watched in strides, not at every step */
    CELL_LIMIT = 144, /* of a grid */
};

/* A run that is drawn. */
typedef struct Actor {
    size_t run;
    double heaviest;    /* kg */
    double link_length; /* m, the mean; infinite without links */
} Actor;

typedef struct Cast {
    const Scene *scene;
    const SceneSpec *spec;
    Sim *sim;
    Typesetter *typesetter;
    Theme theme;
    Arena arena;  /* for all that lasts as long as the view */
    Buffer words; /* working room for text */

    Actor *actors;
    size_t actor_count;
    Colour *colours; /* for each run */
    bool *sound;     /* for each run: false once the survey has seen it blow up */
    bool mapped;     /* the runs take their colours from a map */
    bool grid;
    bool shows_linkage, shows_text;
    bool follows;
    Selector followed;

    /* From the survey. */
    double duration;
    bool same_guides; /* every actor has the first one's */
    Scales scales;
    StageScales *own_scales; /* for each actor, in a grid with separate scales; otherwise NULL */
} Cast;

bool cast_init(Cast *cast, const Scene *scene, Sim *sim, Typesetter *typesetter, Diag *diag);
void cast_free(Cast *cast);
/* Measures the actors, with the sim prepared and at its start. */
void cast_measure(Cast *cast);

/* Parses a point's name, and reports it if no shown run has it. */
bool cast_select(const Cast *cast, Text name, bool allow_all, Selector *out, Diag *diag);

static inline const Figure *actor_figure(const Cast *cast, const Actor *actor) {
    return &sim_model(cast->sim, actor->run)->figure;
}

static inline bool cast_compile(Cast *cast, LiveText *live, Text text, Diag *diag) {
    return live_text_compile(live, text, cast->sim, cast->typesetter, &cast->arena, diag);
}

/* Sets text and draws it, with `at` on its baseline. */
const TextBlock *cast_write(const Cast *cast, DrawList *list, const char *text, TextStyle style,
                            Vec2 at, Colour colour);

/* The time after the clock at which whatever watches the runs should next look. */
double cast_next_tick(const Cast *cast, bool every_step, double stride, double last);
/* How many ticks are worth one report of progress. */
size_t cast_ticks_per_report(const Cast *cast);
