/* The lamps, and the samples of light that they give off along their paths. */
#pragma once

#include "base/state_copy.h"
#include "view/layout/cell.h"
#include "view/view.h"

enum {
    LAMP_MAP_STEPS = 256, /* of a colour map, worked out in advance */
    GLOW_LIMIT = 4        /* the halo, and the blooms of film */
};

typedef struct Lamp {
    size_t run, point;
    const ExposureSpec *spec;
    bool film; /* its colours are then in linear light */
    Colour colour;
    const Probe *probe; /* colours it, if not NULL */
    bool by_speed;
    const Colour *map; /* LAMP_MAP_STEPS + 1 colours, if a signal colours it */
} Lamp;

typedef struct ExposureLayer { /* an exposure, and how it is shown */
    ExposureSetup spec;
    const ExposureSpec *exposure; /* of its first lamp */
    size_t cell;
    ExposureTone tone;
    Colour colour;
    double luminosity;
    size_t group;         /* shares an `auto` luminosity; NO_INDEX if the scene gave one */
    bool metered;         /* has a say in it */
    LightSample *samples; /* waiting to be handed over */
    size_t count, capacity;
} ExposureLayer;

/* Light from several nodes, to be given off as one from their mean position. */
typedef struct MergedLight {
    Vec2 first, moment;
    double seconds;
} MergedLight;

/* One lamp's path over one exposure, as nodes of the trapezoid rule. */
typedef struct Beam {
    const Lamp *lamp;
    size_t layer;
    double closes; /* when the shutter does */
    Colour colour;
    /* The step being sampled, and the next of its nodes. */
    StepSpan step;
    Vec2 start, end;
    size_t nodes, next;
    double carried; /* seconds that the last step owes to this one's first node */
    MergedLight glows[GLOW_LIMIT];
    MergedLight core; /* for a trial only */
} Beam;

typedef struct Lamps {
    Lamp *lamps;
    size_t lamp_count, lamp_capacity;
    ExposureLayer *layers;
    size_t layer_count, layer_capacity;
    Beam *beams;
    size_t beam_count, beam_capacity;
    struct PendingSample *pending;
    size_t pending_count, pending_capacity;
    double shone;  /* the time up to which light has been given off */
    double pixels; /* that the samples have covered since the last report */
    bool failed;   /* for want of memory */
} Lamps;

bool lamps_init(Lamps *lamps, ViewContext *ctx, Diag *diag);
void lamps_free(Lamps *lamps);

static inline bool lamp_is_mapped(const Lamp *lamp) { return lamp->probe || lamp->by_speed; }
/* What colours a mapped lamp, at the clock. */
double lamp_signal(const Lamp *lamp, Sim *sim);
/* Design pixels from the lamp to the edge of its widest glow. */
double lamp_reach(const Lamp *lamp);
/* The values at the two ends of its colour map. */
Span lamp_span(const Lamp *lamp, const ViewContext *ctx);

/* Makes exposures for the cells. False if memory is short. */
bool lamps_arrange(Lamps *lamps, const ViewContext *ctx, const Cell *cells, size_t cell_count);

/* With the clock at 0. */
void lamps_rewind(Lamps *lamps, const ViewContext *ctx);

/* Before the clock moves to t: samples the rest of each step that it will leave behind. The next
 * lamps_emit gives that light off. */
void lamps_finish_steps(Lamps *lamps, const ViewContext *ctx, double t, bool trial);
void lamps_copy_state(Lamps *lamps, StateCopy *copy);

typedef struct Emission {
    const LightSink *sink;
    const ProgressCallback *on_progress; /* hears `share` whenever there has been much light */
    double share;
    bool at_step;
} Emission;

/* Gives off the light up to the clock. Call it at every step, and wherever else the clock stops;
 * which stops those are changes no sample. False if cancelled, or if it has `failed`. */
bool lamps_emit(Lamps *lamps, const ViewContext *ctx, const Emission *emission);
/* Hands over the samples that lamps_emit has kept back to fill a batch. */
bool lamps_flush(Lamps *lamps, const LightSink *sink);

void lamps_draw(const Lamps *lamps, size_t cell, double t, DrawList *list);
