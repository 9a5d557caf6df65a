#include "systems/acrobot/control.h"

#include "base/maths.h"
#include "base/spelling.h"

/* A time within this many steps of a step is that step. */
static const double STEP_SLACK = 1e-9;

static double schedule_torque(List steps, double t, double dt) {
    size_t low = 0, high = steps.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (t >= LIST_ITEM(steps, ScheduleStep, middle)->until - STEP_SLACK * dt)
            low = middle + 1;
        else
            high = middle;
    }
    return low < steps.count ? LIST_ITEM(steps, ScheduleStep, low)->torque : 0;
}

static void check_schedule_against(List steps, double dt, Diag *diag) {
    for (size_t i = 1; i < steps.count; i++) {
        const ScheduleStep *step = LIST_ITEM(steps, ScheduleStep, i), *before = step - 1;
        if (ceil(step->until / dt - STEP_SLACK) == ceil(before->until / dt - STEP_SLACK)) {
            diag_warning(diag, step->origin.where,
                         "this torque never acts: no step of %g s starts while it lasts", dt);
            diag_hint(diag, "make \"integrator.dt\" no more than %g s",
                      step->until - before->until);
            return;
        }
    }
}

/* What a formula may name: body_signals' values, then those that every system has. */
static const char *const variables[] = {
    "theta1",   "theta2", "omega1", "omega2",  "x1",        "x2",     "y1",   "y2",   "tension1",
    "tension2", "torque", "t",      "kinetic", "potential", "energy", "work", "drift"};

static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    (void)context;
    if (use->subscript) {
        diag_error(diag, use->where, "a torque cannot depend on another run");
        diag_hint(diag, "write \"%s\" without the number in brackets", use->name);
        return NAME_REFUSED;
    }
    size_t slot = 0;
    while (slot < COUNT_OF(variables) && !same_word(use->name, variables[slot])) slot++;
    if (use->symbol || slot == COUNT_OF(variables)) return NAME_DEFAULT;
    if (use->order > (slot < OMEGA1)) {
        diag_error(diag, use->where, "a torque cannot depend on this rate of \"%s\"", use->name);
        diag_hint(diag, "the rates that it may name are omega1 and omega2");
        return NAME_REFUSED;
    }
    out->slot = use->order ? slot + OMEGA1 : slot;
    return NAME_BOUND;
}

static void report_unknown(void *context, const NameUse *use, Suggestion *nearest, Diag *diag) {
    (void)context;
    for (size_t i = 0; i < COUNT_OF(variables); i++) suggestion_offer_name(nearest, variables[i]);
    diag_error(diag, use->where, "the acrobot has no signal \"%s\"", use->name);
    if (nearest->best)
        diag_hint(diag, "did you mean \"%s\"?", nearest->best);
    else
        diag_hint(diag, "use t, torque, kinetic, potential, energy, work or drift, or theta, "
                        "omega, x, y or tension with a link's number");
}

static double formula_torque(const Control *control, double t, const double *y) {
    const Body *body = control->body;
    double values[COUNT_OF(variables)], *common = values + BODY_VALUE_COUNT;
    body_signals(body, y, values);
    const Terms terms = body_terms(body, y);
    const double energy = terms.kinetic + terms.potential, start = control->start_energy;
    const double scale = body->u + body->v > 0 ? body->u + body->v : start > 0 ? start : 1;
    common[0] = t;
    common[1] = terms.kinetic;
    common[2] = terms.potential;
    common[3] = energy;
    common[4] = y[ACROBOT_WORK];
    common[5] = (energy - start - y[ACROBOT_WORK]) / scale;
    return formula_value(control->formula, values);
}

static bool init_formula(Control *control, const Symbols *symbols, const double *start,
                         Arena *arena, Diag *diag) {
    const Terms terms = body_terms(control->body, start);
    control->start_energy = terms.kinetic + terms.potential;
    const NameResolver names = {
        .symbols = symbols, .resolve = resolve, .report_unknown = report_unknown};
    control->formula = formula_parse(arena, control->spec->torque, &names, diag);
    return control->formula != NULL;
}

static bool refuse_balance(const Control *control, Diag *diag) {
    diag_error(diag, control->spec->origin.where,
               "no torque at the elbow can balance this acrobot");
    if (control->body->u + control->body->v == 0)
        return diag_hint(diag, "the motor can turn the whole only with the help of gravity");
    return diag_hint(diag, "it topples as one body, which the motor has no hold on, or the costs "
                           "are extreme; change a link's \"center\" or \"inertia\"");
}

static void check_balance_against(const Control *control, double dt, Diag *diag) {
    if (!is_set(dt) || lqr_is_stable(&control->lqr, control->body, dt)) return;
    double stable = dt / 2;
    for (int i = 0; i < 40 && !lqr_is_stable(&control->lqr, control->body, stable); i++)
        stable /= 2;
    diag_warning(diag, control->spec->origin.where,
                 "a torque held for steps of %g s is too late to keep the balance", dt);
    diag_hint(diag, "make \"integrator.dt\" %.1g s or less", stable / 2);
}

/* A cost of 1 in SI makes a light acrobot's controller quicker than any usual step. The step is
 * doubled here, so that the loop is not left on the edge of ringing. */
static void ease_regulator(Control *control, double dt) {
    Lqr eased = control->lqr;
    for (int i = 0; i < 30; i++) {
        if (lqr_is_stable(&eased, control->body, 2 * dt)) {
            control->lqr = eased;
            return;
        }
        LqrCosts costs = eased.costs;
        costs.torque *= 10;
        if (!lqr_design(control->body, costs, &eased)) return;
    }
}

static bool init_regulator(Control *control, double dt, Diag *diag) {
    const ControlSpec *spec = control->spec;
    const bool automatic = !is_set(spec->torque_cost);
    const LqrCosts costs = {spec->angle_cost, spec->rate_cost, automatic ? 1 : spec->torque_cost};
    if (!lqr_design(control->body, costs, &control->lqr)) return refuse_balance(control, diag);
    if (automatic && is_set(dt)) ease_regulator(control, dt);
    check_balance_against(control, dt, diag);
    return true;
}

static bool init_swing_up(Control *control, double dt, Diag *diag) {
    const Body *body = control->body;
    if (body->u + body->v == 0) return refuse_balance(control, diag);
    const SwingUp swing = control->swing = swing_up_design(body, control->spec);
    control->limit = swing.limit;
    if (swing.kd <= swing.least_kd) {
        diag_error(diag, origin_of(&control->spec->origin, "kd"),
                   "with so small a \"kd\" the torque can be infinite");
        return diag_hint(diag, "make it more than %.4g", swing.least_kd);
    }
    if (!lqr_design(body, swing.costs, &control->lqr)) return refuse_balance(control, diag);
    check_balance_against(control, dt, diag);
    return true;
}

bool control_init(Control *control, Variant variant, const Body *body, const double *start,
                  const ModelSetup *setup, Arena *arena, Diag *diag) {
    const double dt = setup->dt;
    *control = (Control){.kind = control_kind(variant), .body = body, .limit = INFINITY};
    if (control->kind == CONTROL_NONE) return true;
    control->spec = variant.params;
    if (is_set(control->spec->limit)) control->limit = control->spec->limit;
    switch (control->kind) {
    case CONTROL_FORMULA: return init_formula(control, setup->symbols, start, arena, diag);
    case CONTROL_LQR: return init_regulator(control, dt, diag);
    case CONTROL_SWING_UP: return init_swing_up(control, dt, diag);
    default: check_schedule_against(control->spec->steps, dt, diag); return true;
    }
}

static double wanted_torque(const Control *control, double t, double dt, double *y) {
    switch (control->kind) {
    case CONTROL_SCHEDULE: return schedule_torque(control->spec->steps, t, dt);
    case CONTROL_FORMULA: return formula_torque(control, t, y);
    case CONTROL_LQR: return lqr_torque(&control->lqr, y);
    case CONTROL_SWING_UP:
        return swing_up_torque(&control->swing, &control->lqr, control->body, t, y);
    default: return 0;
    }
}

static void note_fault(double t, double *y) {
    if (y[HELD_FLAG] == 0) y[HELD_SINCE] = t;
    y[HELD_FLAG] = 1;
}

void control_choose(const Control *control, double t, double dt, double *y) {
    double torque = clamp(wanted_torque(control, t, dt, y), -control->limit, control->limit);
    if (control->kind == CONTROL_FORMULA && !isfinite(torque)) {
        note_fault(t, y);
        torque = 0;
    }
    if (control->kind == CONTROL_LQR && fabs(fold_angle(y[THETA1])) < PI / 2) note_fault(t, y);
    y[HELD_TORQUE] = torque;
}

void control_describe(const Control *control, Buffer *out) {
    if (control->kind != CONTROL_LQR && control->kind != CONTROL_SWING_UP) return;
    const double *gain = control->lqr.gain;
    const LqrCosts costs = control->lqr.costs;
    buffer_printf(out, "balance gain: %.7g, %.7g, %.7g, %.7g\n", gain[0], gain[1], gain[2],
                  gain[3]);
    buffer_printf(out, "balance costs: angle_cost %.4g, rate_cost %.4g, torque_cost %.4g\n",
                  costs.angle, costs.rate, costs.torque);
    const SwingUp *swing = &control->swing;
    if (control->kind == CONTROL_SWING_UP)
        buffer_printf(out, "swing-up: kd %.4g, kp %.4g, kv %.4g, catch_cost %.4g, limit %.4g N m\n",
                      swing->kd, swing->kp, swing->kv, swing->catch_cost, swing->limit);
}

static void review_swing_up(const Control *control, double t, const double *y, Diag *diag) {
    const Location where = control->spec->origin.where;
    const Body *body = control->body;
    if (y[HELD_FLAG] != 0) return;
    if (y[HELD_TRIES] > 0) {
        diag_warning(diag, where, "the swing-up caught the balance at %.4g s, but lost it again",
                     y[HELD_SINCE]);
        diag_hint(diag, "try a smaller \"integrator.dt\", or a longer \"duration\"");
        return;
    }
    diag_warning(diag, where, "the swing-up never caught the balance in %g s", t);
    if (body->short_form)
        diag_hint(diag, "it steers by the energy, which only \"equations: full\" keeps");
    else if (body->links[0].damping > 0)
        diag_hint(diag, "friction at the pivot keeps it from the top; try less \"damping\" there, "
                        "or a longer \"duration\"");
    else
        diag_hint(diag, "try a longer \"duration\", a higher \"limit\" or a smaller "
                        "\"integrator.dt\"; \"marey check\" shows the constants in use");
}

void control_review(const Control *control, double t, const double *y, Diag *diag) {
    if (control->kind == CONTROL_SWING_UP) review_swing_up(control, t, y, diag);
    if (control->kind == CONTROL_LQR && y[HELD_FLAG] != 0) {
        diag_warning(diag, control->spec->origin.where,
                     "the balance was lost: link 1 hung below the pivot at %g s", y[HELD_SINCE]);
        diag_hint(diag, "\"lqr\" holds it only from near the top, where link 1's angle is 180deg; "
                        "from further away, use \"type: swing-up\"");
    }
    if (control->kind == CONTROL_FORMULA && y[HELD_FLAG] != 0) {
        diag_warning(diag, control->spec->torque.where,
                     "the torque was undefined, first at %g s, and the motor then gave none",
                     y[HELD_SINCE]);
        diag_hint(diag, "guard the formula with if(condition, a, b)");
    }
}
