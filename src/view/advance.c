/* Moves a view's clock, stopping at every tick for the lamps and plots, and wherever the history
 * records. Going back starts again from 0: a checkpoint would have to hold every exposure. */
#include "view/state.h"
#include "view/survey/survey.h"

/* Rounding must not keep a strobe's last flash, or a sheet's last instant, out of the picture. */
static const double SLACK = 1e-9;

typedef struct Move {
    View *view;
    const LightSink *light;
    const ProgressCallback *on_progress;
    Diag *diag;
    double target;
    bool plotted;
} Move;

static double next_tick(const Move *move, double last) {
    const ViewContext *ctx = &move->view->ctx;
    const bool every_step =
        move->view->lamps.beam_count || (move->plotted && ctx->scene->run_count <= ENSEMBLE_RUNS);
    return next_sample_time(ctx, every_step, move->plotted ? ENSEMBLE_STRIDE : 8 * ENSEMBLE_STRIDE,
                            last);
}

static bool start_again(const Move *move) {
    View *view = move->view;
    sim_rewind(view->ctx.sim);
    move->light->clear(move->light->context);
    lamps_rewind(&view->lamps, &view->ctx);
    history_rewind(&view->history);
    if (move->plotted) plots_rewind(view->plots);
    const bool ok = !move->plotted || plots_sample(view->plots);
    view->tick = next_tick(move, 0);
    view->until_report = 1;
    return ok || diag_no_memory(move->diag);
}

static bool travel(const Move *move, double t, bool at_step) {
    View *view = move->view;
    const Emission emission = {move->light, move->on_progress, t / move->target, at_step};
    return sim_travel(view->ctx.sim, t, move->target, move->on_progress) &&
           (lamps_emit(&view->lamps, &view->ctx, &emission) ||
            (view->lamps.failed && diag_no_memory(move->diag)));
}

static bool run_to(const Move *move, double t) {
    View *view = move->view;
    const ViewContext *ctx = &view->ctx;
    while (view->tick <= t) {
        if (!travel(move, view->tick, true)) return false;
        if (move->plotted && !plots_sample(view->plots)) return diag_no_memory(move->diag);
        view->tick = next_tick(move, view->tick);
        if (--view->until_report) continue;
        view->until_report = samples_per_report(ctx);
        if (!report_progress(move->on_progress, sim_time(ctx->sim) / move->target)) return false;
    }
    return travel(move, t, false);
}

static bool finish(const Move *move) {
    return run_to(move, move->target) &&
           (lamps_flush(&move->view->lamps, move->light) || diag_no_memory(move->diag));
}

void view_rewind(View *view) { view->clock = CLOCK_LOST; }

bool view_advance(View *view, const Moment *moment, const LightSink *light,
                  const ProgressCallback *on_progress, Diag *diag) {
    const Move move = {view, light, on_progress, diag, moment->t, view->plots && !view->sheet};
    const bool whole = view->clock == CLOCK_WHOLE;
    const bool unmoved =
        whole && moment->t == view->moment.t && moment->shutter == view->moment.shutter;
    const bool onward =
        whole && moment->t - moment->shutter + SLACK * moment->shutter >= view->moment.t;
    view->moment = *moment;
    if (unmoved) return true;
    view->clock = CLOCK_LOST;
    if (!onward && !start_again(&move)) return false;
    history_aim(&view->history, moment);
    for (double t; (t = history_next(&view->history)) <= moment->t * (1 + SLACK);) {
        if (!run_to(&move, fmin(t, moment->t))) return false;
        history_record(&view->history, &view->ctx, t);
    }
    if (!finish(&move)) return false;
    view->clock = CLOCK_WHOLE;
    return true;
}

bool view_expose(View *view, double t, const LightSink *light, const ProgressCallback *on_progress,
                 Diag *diag) {
    const Move move = {view, light, on_progress, diag, t, false};
    const bool onward = view->clock == CLOCK_LIGHT_ONLY && t >= sim_time(view->ctx.sim);
    view->clock = CLOCK_LOST;
    if ((!onward && !start_again(&move)) || !finish(&move)) return false;
    view->clock = CLOCK_LIGHT_ONLY;
    return true;
}
