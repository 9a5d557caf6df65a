/* A run with no state. Its steps only say when it is worth looking at. */
#include "sim/engines/engine.h"

typedef struct PlaybackEngine {
    Engine engine;
    const Run *run;
    StepSpan step;
} PlaybackEngine;

static double slack_of(StepSpan step) { return step_slack(step.to, step.to - step.from); }

/* The end of the step that begins at t. */
static double step_end(const Run *run, double t) {
    const Model *model = run->model;
    const double sample =
        model->class->next_sample ? model->class->next_sample(model, t) : INFINITY;
    if (isfinite(sample)) return sample;
    return (floor((t + step_slack(t, run->dt)) / run->dt) + 1) * run->dt;
}

static void playback_rewind(Engine *engine, double *scratch) {
    (void)scratch;
    ((PlaybackEngine *)engine)->step = (StepSpan){0, 0};
}

static void playback_seek(Engine *engine, double t, double *scratch) {
    PlaybackEngine *playback = (PlaybackEngine *)engine;
    (void)scratch;
    while (t > playback->step.to + slack_of(playback->step))
        playback->step = (StepSpan){playback->step.to, step_end(playback->run, playback->step.to)};
}

static double playback_next_step(Engine *engine, double t, double *scratch) {
    const PlaybackEngine *playback = (const PlaybackEngine *)engine;
    const StepSpan step = playback->step;
    (void)scratch;
    if (t < step.to - slack_of(step)) return step.to;
    double end = step_end(playback->run, step.to);
    while (end <= step.to + slack_of(step)) end = step_end(playback->run, end);
    return end;
}

static void playback_copy_state(Engine *engine, StateCopy *copy) {
    COPY_VALUE(copy, ((PlaybackEngine *)engine)->step);
}

static StepSpan playback_span(const Run *run) {
    return ((const PlaybackEngine *)run->engine)->step;
}

static const double *playback_state(const Run *run, double t, double *scratch, double *spare) {
    (void)run, (void)t, (void)scratch;
    return spare;
}

static const EngineClass playback_class = {.rewind = playback_rewind,
                                           .seek = playback_seek,
                                           .next_step = playback_next_step,
                                           .copy_state = playback_copy_state,
                                           .span = playback_span,
                                           .state = playback_state};

Engine *playback_create(Run *run, Arena *arena) {
    PlaybackEngine *playback = ARENA_NEW(arena, PlaybackEngine, 1);
    if (!playback) return NULL;
    *playback = (PlaybackEngine){{&playback_class, run->model->scratch, 1 / run->dt}, run, {0, 0}};
    return run->engine = &playback->engine;
}
