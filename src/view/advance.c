/* Moves a view's clock, stopping at every tick for the lamps and plots, and wherever the history
 * records. Going back starts from a checkpoint, or else from 0. */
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

/* Lamps must see every step of every run. Stopping at each one's end would cost the square of the
 * runs; with staggered steps, it is enough to move by the shortest. */
static double next_tick(const Move *move, double last) {
    const ViewContext *ctx = &move->view->ctx;
    if (move->view->lamps.beam_count)
        return sim_is_staggered(ctx->sim) ? sim_next_tick(ctx->sim) : sim_next_step(ctx->sim);
    if (move->plotted && ctx->scene->run_count <= ENSEMBLE_RUNS) return sim_next_tick(ctx->sim);
    return next_sample_time(ctx, false, (move->plotted ? 1 : 8) * ENSEMBLE_STRIDE, last);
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
    if (sim_is_staggered(view->ctx.sim))
        lamps_finish_steps(&view->lamps, &view->ctx, t, move->light->trial);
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

static bool finish(const Move *move, double t) {
    return run_to(move, t) &&
           (lamps_flush(&move->view->lamps, move->light) || diag_no_memory(move->diag));
}

/* Leaves the view showing the moment, which is not before the clock. */
static bool reach(const Move *move, const Moment *moment) {
    View *view = move->view;
    history_aim(&view->history, moment);
    for (double t; (t = history_next(&view->history)) <= moment->t * (1 + SLACK);) {
        if (!run_to(move, fmin(t, moment->t))) return false;
        if (!history_record(&view->history, &view->ctx, t))
            return history_report(&view->history, &view->ctx, move->diag);
    }
    return finish(move, moment->t);
}

/* ---- Checkpoints ---- */

static void copy_state(const Move *move, StateCopy *copy) {
    View *view = move->view;
    sim_copy_state(view->ctx.sim, copy);
    lamps_copy_state(&view->lamps, copy);
    history_copy_state(&view->history, copy);
    if (move->plotted) plots_copy_state(view->plots, copy);
    move->light->copy_state(move->light->context, copy);
    COPY_VALUE(copy, view->tick);
}

static bool save_checkpoint(const Move *move, double t) {
    Checkpoints *checkpoints = &move->view->checkpoints;
    Buffer bytes = {0};
    StateCopy copy = {&bytes, .limit = (size_t)CHECKPOINT_MEGABYTES << 19};
    copy_state(move, &copy);
    if (!copy.failed) return checkpoints_add(checkpoints, t, bytes) || diag_no_memory(move->diag);
    const bool out_of_memory = bytes.failed;
    buffer_free(&bytes);
    if (out_of_memory) return diag_no_memory(move->diag);
    checkpoints->too_large = true;
    diag_note(move->diag, "a checkpoint would take over %d MB, so going back in time replays more",
              CHECKPOINT_MEGABYTES / 2);
    return true;
}

/* Goes on from `now` through the checkpoints that are due before the target, saving each. None may
 * lie after `latest`, where the target's shutter opens. */
static bool pass_checkpoints(const Move *move, double now, double latest) {
    Checkpoints *checkpoints = &move->view->checkpoints;
    if (!checkpoints_plan(checkpoints, move->view->ctx.spec, move->view->ctx.survey.duration))
        return diag_no_memory(move->diag);
    for (double from = now, due;
         (due = checkpoints_due(checkpoints, from, move->target)) < INFINITY;
         from = nextafter(due, INFINITY)) {
        const double t = fmax(fmin(due, latest), now);
        const Checkpoint *kept = checkpoints_find(checkpoints, t);
        if (kept && kept->t == t) continue;
        if (!reach(move, &(Moment){.t = t}) || !save_checkpoint(move, t)) return false;
    }
    return true;
}

/* Puts the clock at the best place to go on from, and gives its time in `now`. That starts as the
 * clock's own time, or as NaN if the view cannot go on from where it is. */
static bool choose_start(const Move *move, double latest, double *now) {
    View *view = move->view;
    Checkpoint *checkpoint =
        move->light->copy_state ? checkpoints_find(&view->checkpoints, latest) : NULL;
    /* Restoring repaints every lit tile, which costs more than a short run forward. */
    if (!checkpoint || checkpoint->t <= *now + view->checkpoints.spacing) {
        if (is_set(*now)) return true;
        *now = 0;
        return start_again(move);
    }
    StateCopy copy = {&checkpoint->bytes, .restoring = true};
    copy_state(move, &copy);
    *now = checkpoint->t;
    return !copy.failed || diag_no_memory(move->diag);
}

/* ---- The view's clock ---- */

void view_rewind(View *view) {
    view->clock = CLOCK_LOST;
    checkpoints_clear(&view->checkpoints);
}

void view_allow_seeking(View *view) { view->checkpoints.seeking = true; }

bool view_advance(View *view, const Moment *moment, const LightSink *light,
                  const ProgressCallback *on_progress, Diag *diag) {
    const Move move = {view, light, on_progress, diag, moment->t, view->plots && !view->sheet};
    const double opening = moment->t - moment->shutter + SLACK * moment->shutter;
    const bool whole = view->clock == CLOCK_WHOLE;
    const bool unmoved =
        whole && moment->t == view->moment.t && moment->shutter == view->moment.shutter;
    double now = whole && opening >= view->moment.t ? view->moment.t : NAN;
    view->moment = *moment;
    if (unmoved) return true;
    view->clock = CLOCK_LOST;
    /* A still is one move, and has no use for checkpoints. */
    const bool saving = light->copy_state && (whole || view->checkpoints.seeking);
    if (!choose_start(&move, opening, &now) || (saving && !pass_checkpoints(&move, now, opening)) ||
        !reach(&move, moment))
        return false;
    view->clock = CLOCK_WHOLE;
    return true;
}

bool view_expose(View *view, double t, const LightSink *light, const ProgressCallback *on_progress,
                 Diag *diag) {
    const Move move = {view, light, on_progress, diag, t, false};
    const bool onward = view->clock == CLOCK_LIGHT_ONLY && t >= sim_time(view->ctx.sim);
    view->clock = CLOCK_LOST;
    if ((!onward && !start_again(&move)) || !finish(&move, t)) return false;
    view->clock = CLOCK_LIGHT_ONLY;
    return true;
}
