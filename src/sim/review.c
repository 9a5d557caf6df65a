/* What a sim has to say about its runs. */
#include "base/format.h"
#include "base/maths.h"
#include "sim/engines/stepper.h"
#include "sim/internal.h"

#include <string.h>

/* Errors in energy, as shares of the energies in play: the one that draws a warning, and the one
 * that a suggested step aims for. The gap allows for an error that has already saturated. */
#define ERROR_TO_WARN 1e-3
#define ERROR_TO_AIM_FOR 2e-5

enum { DESCRIPTIONS_SHOWN = 8, RUN_NAME_SIZE = 32 };

const char cause_not_finite[] = "the state is no longer finite";
const char cause_runaway[] = "the energy has run away";
const char cause_too_large[] = "the state has grown beyond 1e60";
const char cause_no_convergence[] = "the implicit solve does not converge";

static const char *name_run(const Sim *sim, size_t run, char name[RUN_NAME_SIZE]) {
    if (sim->run_count == 1) return "the run";
    format_text(name, RUN_NAME_SIZE, "run %zu", run + 1);
    return name;
}

/* The nearest of 1, 2 and 5 times a power of ten that is no larger. */
static double tidy_step(double step) {
    const double decade = maths_pow(10, floor(maths_log10(step) + 1e-9));
    const double lead = step / decade + 1e-9;
    return decade * (lead >= 5 ? 5 : lead >= 2 ? 2 : 1);
}

static bool is_numerical(const char *cause) {
    return cause == cause_not_finite || cause == cause_runaway || cause == cause_too_large ||
           cause == cause_no_convergence;
}

/* What the model says of a failure, if anything. It may be built in `spare`. */
static const ModelFault *explain(const Sim *sim, const Run *run, ModelFault *spare) {
    if (!is_numerical(run->failure.cause)) return run->failure.fault;
    const Stepper stepper = {.model = run->model,
                             .method = run->spec.integrator->method,
                             .scratch = sim->scratches,
                             .t = run->failure.t,
                             .y = run->frozen,
                             .active = active_size(run->model, run->frozen)};
    const double h = is_set(run->dt) ? run->dt : DEFAULT_DT;
    return stepper_explain(&stepper, h, sim->spares[0], spare) ? spare : NULL;
}

/* What to add to the advice of a smaller step. */
static const char *other_cure(const Run *run) {
    if (run->spec.integrator->method != METHOD_RK4) return ", or \"method: rk4\"";
    if (run->model->class->is_defined)
        return "; if it fails at about the same time, the solution itself ends there, so stop it "
               "with an event";
    if (run->model->figure.torque_count)
        return "; if it fails at about the same time, the torque itself runs away, so give it a "
               "\"limit\"";
    return "";
}

static void hint_at_failure(const Run *run, const ModelFault *fault, Diag *diag) {
    if (fault && fault->fix[0]) diag_hint(diag, "%s", fault->fix);
    if (fault || !is_numerical(run->failure.cause)) return;
    const char *other = other_cure(run);
    if (is_set(run->dt))
        diag_hint(diag, "try a step well below %g s, such as \"dt: %g\"%s", run->dt,
                  tidy_step(run->dt / 10), other);
    else
        diag_hint(diag, "try a small fixed step, such as \"dt: 0.0001\"%s", other);
}

bool sim_report_failure(const Sim *sim, size_t run, Diag *diag) {
    const Run *own = &sim->runs[run];
    char name[RUN_NAME_SIZE];
    ModelFault spare;
    const ModelFault *fault = explain(sim, own, &spare);
    const char *who = name_run(sim, run, name),
               *when = own->failure.fault ? "at" : "in the step from";
    const char *cause = fault ? fault->cause : own->failure.cause;
    if (fault && fault->where.source)
        diag_error(diag, fault->where, "%s failed %s t = %g s: %s", who, when, own->failure.t,
                   cause);
    else
        diag_failure(diag, "%s failed %s t = %g s: %s", who, when, own->failure.t, cause);
    hint_at_failure(own, fault, diag);
    return false;
}

static double worst_error(const Run *run) {
    return run->has_failed || !run->model->has_energy ? 0 : run->engine->class->worst_error(run);
}

double sim_run_drift(const Sim *sim, size_t run) {
    const Run *own = &sim->runs[run];
    return own->has_failed || !own->model->has_energy ? NAN : worst_error(own) / own->drift_scale;
}

double sim_largest_drift(Sim *sim) {
    double largest = NAN;
    for (size_t i = 0; i < sim->run_count; i++)
        if (sim->runs[i].model->has_energy) largest = fmax(largest, fmax(sim_run_drift(sim, i), 0));
    return largest;
}

/* The error that a smaller step would cure, as a share of the energies in play. */
static double step_error(const Run *run) {
    const bool judged = run->model->keeps_energy && run->spec.integrator->warn;
    return judged && run->typical_energy > 0 ? worst_error(run) / run->typical_energy : 0;
}

/* A model that names no typical energy may have started with far less than it came to have. */
static void note_final_energy(Sim *sim, Run *run) {
    const Model *model = run->model;
    if (!model->has_energy || model->energy_scale > 0 || run->failure.cause) return;
    const Energy energy = model->class->energy(model, sim->scratches, run_time(run, sim->time),
                                               run_state(sim, run, sim->time, sim->spares[0]));
    run->typical_energy = fmax(run->typical_energy,
                               fabs(energy.kinetic) + fabs(energy.potential) + fabs(energy.work));
}

static void hint_at_step(const Run *run, Diag *diag) {
    const Method method = run->spec.integrator->method;
    if (!is_set(run->dt)) {
        diag_hint(diag, method == METHOD_RK4 ? "try a small fixed step, such as \"dt: 0.0001\""
                                             : "try \"method: rk4\"");
        return;
    }
    const double shrink = maths_pow(ERROR_TO_AIM_FOR / step_error(run), 1.0 / method_order(method));
    diag_hint(diag, "try \"dt: %g\"%s", tidy_step(run->dt * shrink),
              method_order(method) < 4 ? ", or \"method: rk4\"" : "");
}

/* One warning speaks for all the runs, by way of the worst. */
static void review_drift(const Sim *sim, Diag *diag) {
    size_t worst = 0, count = 0;
    for (size_t i = 0; i < sim->run_count; i++) {
        count += step_error(&sim->runs[i]) > ERROR_TO_WARN;
        if (step_error(&sim->runs[i]) > step_error(&sim->runs[worst])) worst = i;
    }
    if (!count) return;
    char which[96] = "";
    if (count > 1)
        format_text(which, sizeof which, " in run %zu, the worst of %zu", worst + 1, count);
    else if (sim->run_count > 1)
        format_text(which, sizeof which, " in run %zu", worst + 1);
    const Run *run = &sim->runs[worst];
    const Origin *integrator = &run->spec.integrator->origin;
    diag_warning(diag, origin_has(integrator, "dt") ? origin_of(integrator, "dt") : NOWHERE,
                 "the step is too large: the energy drift reaches %.2g%s",
                 sim_run_drift(sim, worst), which);
    hint_at_step(run, diag);
}

static void review_failures(const Sim *sim, Diag *diag) {
    size_t first = NO_INDEX, count = 0;
    for (size_t i = 0; i < sim->run_count; i++) {
        if (!sim->runs[i].failure.cause) continue;
        if (!count++ || sim->runs[i].failure.t < sim->runs[first].failure.t) first = i;
    }
    if (!count) return;
    char name[RUN_NAME_SIZE], others[64] = "";
    if (count > 1) format_text(others, sizeof others, ", the first of %zu", count);
    const Run *run = &sim->runs[first];
    ModelFault spare;
    const ModelFault *fault = explain(sim, run, &spare);
    diag_warning(diag, fault ? fault->where : NOWHERE, "%s failed at t = %g s%s: %s",
                 name_run(sim, first, name), run->failure.t, others,
                 fault ? fault->cause : run->failure.cause);
    hint_at_failure(run, fault, diag);
}

void sim_review(Sim *sim, Diag *diag) {
    review_failures(sim, diag);
    for (size_t i = 0; i < sim->run_count; i++) note_final_energy(sim, &sim->runs[i]);
    review_drift(sim, diag);
    for (size_t i = 0; sim->reads_lyapunov && i < sim->run_count; i++)
        if (!sim->runs[i].failure.cause) run_signal(sim, i, SIGNAL_LYAPUNOV, 0, sim->time);
    sim_warn_of_saturation(sim, diag);
    for (size_t i = 0; i < sim->run_count; i++) {
        const Model *model = sim->runs[i].model;
        if (model->class->review && !sim->runs[i].failure.cause)
            model->class->review(model, sim->time, sim_state(sim, i), diag);
    }
}

static void describe_run(const Sim *sim, size_t run, Buffer *out) {
    const Model *model = sim->runs[run].model;
    buffer_clear(out);
    if (model->class->describe) model->class->describe(model, out);
}

static void add_numbered(Buffer *out, size_t run, const char *lines) {
    while (*lines) {
        const size_t length = strcspn(lines, "\n");
        buffer_printf(out, "run %zu: %.*s\n", run + 1, (int)length, lines);
        lines += length + (lines[length] != 0);
    }
}

void sim_describe(const Sim *sim, Buffer *out) {
    Buffer first = {0}, facts = {0};
    describe_run(sim, 0, &first);
    bool alike = true;
    for (size_t i = 1; i < sim->run_count && alike; i++) {
        describe_run(sim, i, &facts);
        alike = !strcmp(buffer_text(&first), buffer_text(&facts));
    }
    if (alike) buffer_add(out, buffer_text(&first));
    for (size_t i = 0; !alike && i < min_size(sim->run_count, DESCRIPTIONS_SHOWN); i++) {
        describe_run(sim, i, &facts);
        add_numbered(out, i, buffer_text(&facts));
    }
    out->failed |= first.failed || facts.failed;
    buffer_free(&first);
    buffer_free(&facts);
}
