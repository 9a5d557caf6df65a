#include "view/survey/survey.h"

#include "view/stage/review.h"
#include "view/survey/stage_survey.h"

#include <string.h>

typedef struct Moments {
    double weight, sum, squares;
} Moments;

typedef struct Survey {
    ViewContext *ctx;
    Observers observers;
    StageSurvey *stage;
    Moments colour_by;
} Survey;

static void span_include(Span *span, double value) {
    if (!isfinite(value)) return;
    if (value < span->low) span->low = value;
    if (value > span->high) span->high = value;
    span->fractional = span->fractional || value != floor(value);
}

static void note_colours(Survey *survey, double weight) {
    ViewContext *ctx = survey->ctx;
    const Lamps *lamps = survey->observers.lamps;
    const double t = sim_time(ctx->sim);
    for (size_t i = 0; i < lamps->lamp_count; i++) {
        const Lamp *lamp = &lamps->lamps[i];
        if (!lamp_is_mapped(lamp) || !ctx->runs.ok[lamp->run] || t < lamp->spec->from ||
            t > lamp->spec->to)
            continue;
        const double value = lamp_signal(lamp, ctx->sim);
        if (!isfinite(value)) continue;
        span_include(&ctx->survey.scales.colour_by, value);
        survey->colour_by.weight += weight;
        survey->colour_by.sum += weight * value;
        survey->colour_by.squares += weight * value * value;
    }
}

static void note_tick(Survey *survey, double weight) {
    ViewContext *ctx = survey->ctx;
    stage_survey_look(survey->stage, weight);
    note_colours(survey, weight);
    const Readouts *readouts = survey->observers.readouts;
    for (size_t i = 0; i < readouts->count; i++)
        if (!readouts->items[i].is_clock)
            span_include(&ctx->survey.scales.readouts[i],
                         readout_value(&readouts->items[i], ctx->sim));
    if (survey->observers.plots)
        plots_survey(survey->observers.plots, ctx->runs.ok, &ctx->survey.scales.plots);
}

static void start_over(Survey *survey) {
    stage_survey_clear(survey->stage);
    survey->colour_by = (Moments){0};
    scales_clear(&survey->ctx->survey.scales);
    sim_rewind(survey->ctx->sim);
}

static bool walk(Survey *survey, const ProgressCallback *on_progress) {
    ViewContext *ctx = survey->ctx;
    const bool every_step = ctx->scene->run_count <= ENSEMBLE_RUNS;
    const double stride = survey->observers.plots ? ENSEMBLE_STRIDE : 4 * ENSEMBLE_STRIDE;
    const size_t period = samples_per_report(ctx);
    start_over(survey);
    note_tick(survey, 0);
    size_t until_report = period;
    for (double last = 0; last < ctx->survey.duration;) {
        const double t =
            fmin(every_step ? sim_next_tick(ctx->sim) : next_sample_time(ctx, false, stride, last),
                 ctx->survey.duration);
        if (!sim_travel(ctx->sim, t, ctx->survey.duration, on_progress)) return false;
        note_tick(survey, t - last);
        last = t;
        if (--until_report) continue;
        until_report = period;
        if (!report_progress(on_progress, t / ctx->survey.duration)) return false;
    }
    return true;
}

/* A spike must not squeeze the rest of a signal into one end of its colour map. */
static void trim_colours(Moments moments, Span *span) {
    if (!(moments.weight > 0)) return;
    const double mean = moments.sum / moments.weight;
    const double spread = 2.5 * sqrt(fmax(moments.squares / moments.weight - mean * mean, 0));
    span->low = fmax(span->low, mean - spread);
    span->high = fmin(span->high, mean + spread);
}

static size_t mark_failures(ViewContext *ctx) {
    size_t failures = 0;
    for (size_t run = 0; run < ctx->scene->run_count; run++) {
        ctx->runs.ok[run] = !sim_failure(ctx->sim, run);
        failures += !ctx->runs.ok[run];
    }
    return failures;
}

static bool look(Survey *survey, const ProgressCallback *on_progress, Diag *diag) {
    ViewContext *ctx = survey->ctx;
    if (!walk(survey, on_progress)) return false;
    const size_t failures = mark_failures(ctx);
    if (failures == ctx->scene->run_count) return sim_report_failure(ctx->sim, 0, diag);
    if (failures && !walk(survey, on_progress))
        return false; /* again, without those that blew up */
    stage_survey_conclude(survey->stage);
    trim_colours(survey->colour_by, &ctx->survey.scales.colour_by);
    review_survey(ctx, survey->observers.marks, diag);
    return true;
}

bool survey_run(ViewContext *ctx, Observers observers, const ProgressCallback *on_progress,
                Diag *diag) {
    sim_rewind(ctx->sim);
    if (!measure_shown_runs(ctx, diag)) return false;
    memset(ctx->runs.ok, true, ctx->scene->run_count * sizeof *ctx->runs.ok);
    Survey survey = {ctx, observers,
                     .stage = stage_survey_create(ctx, observers.marks, observers.lamps)};
    const bool ok = survey.stage ? look(&survey, on_progress, diag) : diag_no_memory(diag);
    stage_survey_destroy(survey.stage);
    return ok;
}
