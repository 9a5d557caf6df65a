/* A scene's text, with its live values bound to signals. */
#pragma once

#include "scene/scene.h"
#include "sim/probe.h"
#include "text/template.h"
#include "text/text.h"

typedef struct ViewContext ViewContext;

typedef struct LiveText {
    Template template;    /* no parts if the text is absent */
    const Probe **probes; /* for each part; NULL where it has no value, or has {label} */
    const Scene *scene;
    Sim *sim;
    const char *longest_label; /* NULL unless it uses {label} */
} LiveText;

/* Reports faults in its maths and its formulas. */
bool live_text_init(LiveText *live, ViewContext *ctx, Text text, Diag *diag);

static inline bool live_text_present(const LiveText *live) { return live->template.count > 0; }

/* For text that belongs to the whole scene. It reads the first run, and the scene's own label. */
#define NO_RUN NO_INDEX

/* What {label} stands for; "" if there is none. */
const char *label_of_run(const Scene *scene, size_t run);

/* Replaces `out` with the text at the sim's clock, reading `run` where that has the signals. With
 * no sim, writes wide stand-ins for the values that change, to reserve room by. Returns the text.
 */
const char *live_text_write(const LiveText *live, Sim *sim, size_t run, Buffer *out);

/* The run that a formula in text reads: the one it names, else `run`, else the first that has it.
 */
size_t text_run(const Sim *sim, const Probe *probe, size_t run);
