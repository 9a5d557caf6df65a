/* The live numbers at the top right, and the badge that tells the speed. */
#pragma once

#include "view/context.h"
#include "view/timeline.h"

typedef struct Readout {
    const Probe *probe;
    size_t run;
    bool is_clock, tiny; /* `tiny` signals span many powers of ten */
    const char *label, *unit;
    NumberFormat chosen;
    /* As arranged. The label stands still, and the number ends at the right of the slot. */
    NumberFormat format;
    double size, width;
    Vec2 right; /* on the baseline */
} Readout;

typedef struct Readouts {
    Readout items[READOUT_LIMIT];
    size_t count;
    Vec2 badge; /* the right end of its baseline */
} Readouts;

bool readouts_init(Readouts *readouts, ViewContext *ctx, Diag *diag);

static inline double readout_value(const Readout *readout, Sim *sim) {
    return probe_value(sim, readout->probe, readout->run);
}

/* The room that they take. */
typedef struct ReadoutRoom {
    double first_width, rest_width; /* of the row on the title's baseline, and of those below */
    double bottom;
} ReadoutRoom;

/* The first stands at `right`; the others fill rows below it, up to `width` wide. */
ReadoutRoom readouts_arrange(Readouts *readouts, ViewContext *ctx, Vec2 right, double width,
                             bool badged);
/* Their smallest type, as arranged; 0 if there are none. */
double readouts_smallest(const Readouts *readouts);
void readouts_draw(const Readouts *readouts, ViewContext *ctx, const Moment *moment,
                   DrawList *list);

/* Adds the symbol of a probe that is one signal, or else its formula as maths. `probe` may be NULL.
 */
void write_symbol(Buffer *out, const Probe *probe, const char *formula);
/* Adds a number in the fewest digits that tell it, and its unit: "0.5 m". */
void write_quantity(Buffer *out, double value, const char *unit);
