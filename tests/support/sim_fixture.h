/* A scene with its simulation ready to read. Each function fails the test on any error. */
#pragma once

#include "job/clip.h"
#include "sim/probe.h"
#include "support/scenes.h"

typedef struct SimFixture {
    Scene *scene;
    Sim *sim;
    double duration;
} SimFixture;

/* Takes over the scene: trial_start(scene_named("rope", NULL)). */
SimFixture trial_start(Scene *scene);
void trial_end(SimFixture *trial);

/* Valid until the trial ends. For loops; `trial_value` compiles its formula each time. */
const Probe *trial_probe(SimFixture *trial, const char *formula);
/* Moves the clock to t, backward too, and reads a formula of the run's signals. */
double trial_value(SimFixture *trial, size_t run, double t, const char *formula);
/* The largest value from the start to `until`, at every step. NaN if it is ever undefined. */
double trial_peak(SimFixture *trial, size_t run, double until, const char *formula);
/* The first time that the formula is true, to within 1 ns, or infinity if no step up to `until`
 * finds it so. Leaves the clock there. */
double trial_when(SimFixture *trial, size_t run, double until, const char *formula);

/* Loads a scene and builds its models, for the sake of the messages. */
void trial_check(const char *yaml, const char *const *sets, Diag *diag);
/* That gives an error, or that gives none, and some message holds `part`. */
void trial_refused(const char *yaml, const char *const *sets, const char *part);
void trial_warned(const char *yaml, const char *const *sets, const char *part);
/* Runs to the end. Some message of the review holds `part`; with NULL, there is no message. */
void trial_reviewed(SimFixture *trial, const char *part);

/* Fills a value for each of the usual columns; NaN where the run lacks the signal. */
void sim_read_row(Sim *sim, size_t run, double *row);

/* Moves the clock, backward too. */
void trial_seek(SimFixture *trial, double t);
/* As trial_value, at the clock. */
double trial_read(SimFixture *trial, size_t run, const char *formula);
/* Goes on from the clock to the first step at which the formula is true, and returns its time, or
 * infinity if none is by the end. Events end steps, so this finds them exactly. */
double trial_until(SimFixture *trial, size_t run, const char *formula);
