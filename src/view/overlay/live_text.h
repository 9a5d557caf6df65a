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
    const char *longest_label; /* NULL unless it uses {label} */
} LiveText;

/* Reports faults in its maths and its formulas. */
bool live_text_init(LiveText *live, ViewContext *ctx, Text text, Diag *diag);
bool live_text_compile(LiveText *live, Text text, Sim *sim, Typesetter *typesetter, Arena *arena,
                       Diag *diag);

static inline bool live_text_present(const LiveText *live) { return live->template.count > 0; }

/* Replaces `out` with the text at the sim's clock, reading `run` where that has the signals. With
 * no sim, writes wide stand-ins for the values, to reserve room by. Returns the text. */
const char *live_text_write(const LiveText *live, Sim *sim, size_t run, Buffer *out);

/* The run that a formula in text reads: the one it names, else `run`, else the first that has it.
 */
size_t text_run(const Sim *sim, const Probe *probe, size_t run);
