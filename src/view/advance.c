/* Moves a view's clock, stopping at every tick for the lamps and plots, and wherever the history
 * records. Going back starts again from 0: a checkpoint would have to hold every film. */
#include "view/state.h"
#include "view/survey/survey.h"

/* Rounding must not keep a strobe's last flash, or a sheet's last instant, out of the picture. */
static const double SLACK = 1e-9;

typedef struct Move {
    View *view;
    const LightSink *light;
    const Watch *watch;
    Diag *diag;
    double target;
    bool plotted;
} Move;

static double next_tick(const Move *move, double last) {
    const Cast *cast = &move->view->cast;
    const bool every_step =
        move->view->lamps.beam_count || (move->plotted && cast->scene->run_count <= ENSEMBLE);
    return cast_next_tick(cast, every_step, move->plotted ? ENSEMBLE_STRIDE : 8 * ENSEMBLE_STRIDE,
                          last);
}

static bool start_again(const Move *move) {
    View *view = move->view;
    sim_rewind(view->cast.sim);
    move->light->clear(move->light->context);
    lamps_rewind(&view->lamps, &view->cast);
    history_rewind(&view->history);
    if (move->plotted) plots_rewind(view->plots);
    const bool ok = !move->plotted || plots_sample(view->plots);
    view->tick = next_tick(move, 0);
    view->until_report = 1;
    return ok || diag_no_memory(move->diag);
}

static bool travel(const Move *move, double t, bool at_step) {
    View *view = move->view;
    const Shining shining = {move->light, move->watch, t / move->target, at_step};
    return sim_travel(view->cast.sim, t, move->target, move->watch) &&
           (lamps_shine(&view->lamps, &view->cast, &shining) ||
            (view->lamps.failed && diag_no_memory(move->diag)));
}

static bool run_to(const Move *move, double t) {
    View *view = move->view;
    const Cast *cast = &view->cast;
    while (view->tick <= t) {
        if (!travel(move, view->tick, true)) return false;
        if (move->plotted && !plots_sample(view->plots)) return diag_no_memory(move->diag);
        view->tick = next_tick(move, view->tick);
        if (--view->until_report) continue;
        view->until_report = cast_ticks_per_report(cast);
        if (!watch_report(move->watch, sim_time(cast->sim) / move->target)) return false;
    }
    return travel(move, t, false);
}

static bool finish(const Move *move) {
    return run_to(move, move->target) &&
           (lamps_flush(&move->view->lamps, move->light) || diag_no_memory(move->diag));
}

void view_rewind(View *view) { view->clock = CLOCK_LOST; }

bool view_advance(View *view, const Moment *moment, const LightSink *light, const Watch *watch,
                  Diag *diag) {
    const Move move = {view, light, watch, diag, moment->t, view->plots && !view->sheet};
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
        history_record(&view->history, &view->cast, t);
    }
    if (!finish(&move)) return false;
    view->clock = CLOCK_WHOLE;
    return true;
}

bool view_expose(View *view, double t, const LightSink *light, const Watch *watch, Diag *diag) {
    const Move move = {view, light, watch, diag, t, false};
    const bool onward = view->clock == CLOCK_LIGHT_ONLY && t >= sim_time(view->cast.sim);
    view->clock = CLOCK_LOST;
    if ((!onward && !start_again(&move)) || !finish(&move)) return false;
    view->clock = CLOCK_LIGHT_ONLY;
    return true;
}
