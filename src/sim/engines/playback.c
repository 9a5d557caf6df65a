/* A run with no state. Its steps only say when it is worth looking at. */
#include "sim/engines/engine.h"

/* The time between two samples is cut into steps, so that a curve through them is drawn as one. */
#define SHORTEST_PIECE (1.0 / 240)
#define MOST_PIECES 32.0

typedef struct PlaybackStep {
    StepSpan span;
    double sample,
        pieces; /* the first sample at or after its end, and the steps still to go to it */
} PlaybackStep;

typedef struct PlaybackEngine {
    Engine engine;
    const Run *run;
    PlaybackStep step;
} PlaybackEngine;

static double slack_of(StepSpan step) { return step_slack(step.to, step.to - step.from); }

static PlaybackStep step_after(const Run *run, PlaybackStep last) {
    const Model *model = run->model;
    const double t = last.span.to;
    if (!model->class->next_sample)
        return (PlaybackStep){{t, (round(t / run->dt) + 1) * run->dt}, 0, 0};
    if (last.pieces == 0) {
        last.sample = model->class->next_sample(model, t);
        if (!isfinite(last.sample)) last.sample = t + fmax(t / MOST_PIECES, 1);
        last.pieces = clamp(floor((last.sample - t) / SHORTEST_PIECE), 1, MOST_PIECES);
    }
    const double end = last.pieces > 1 ? t + (last.sample - t) / last.pieces : last.sample;
    return (PlaybackStep){{t, end}, last.sample, last.pieces - 1};
}

static void playback_rewind(Engine *engine, double *scratch) {
    (void)scratch;
    ((PlaybackEngine *)engine)->step = (PlaybackStep){0};
}

static void playback_seek(Engine *engine, double t, double *scratch) {
    PlaybackEngine *playback = (PlaybackEngine *)engine;
    (void)scratch;
    while (t > playback->step.span.to + slack_of(playback->step.span))
        playback->step = step_after(playback->run, playback->step);
}

static double playback_next_step(Engine *engine, double t, double *scratch) {
    const PlaybackEngine *playback = (const PlaybackEngine *)engine;
    const StepSpan now = playback->step.span;
    (void)scratch;
    if (t < now.to - slack_of(now)) return now.to;
    PlaybackStep next = step_after(playback->run, playback->step);
    while (next.span.to <= now.to + slack_of(now)) next = step_after(playback->run, next);
    return next.span.to;
}

static void playback_copy_state(Engine *engine, StateCopy *copy) {
    COPY_VALUE(copy, ((PlaybackEngine *)engine)->step);
}

static StepSpan playback_span(const Run *run) {
    return ((const PlaybackEngine *)run->engine)->step.span;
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
    const double effort = run->model->class->next_sample ? 1 / SHORTEST_PIECE : 1 / run->dt;
    *playback =
        (PlaybackEngine){.engine = {&playback_class, run->model->scratch, effort}, .run = run};
    return run->engine = &playback->engine;
}
