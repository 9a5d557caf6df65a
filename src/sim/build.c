/* Putting a sim together. */
#include "sim/engines/simd.h"
#include "sim/engines/stepper.h"
#include "sim/internal.h"

#include <stdlib.h>
#include <string.h>

/* A run has blown up once its error in energy is this many times the energies in play. Where the
 * equations themselves make energy, far more is allowed. */
#define RUNAWAY 100.0
#define RUNAWAY_BY_DESIGN 1e6

enum { FAULTY_RUN_LIMIT = 20 }; /* the rest of a sweep would take long to say nothing new */

static bool check_method(const Model *model, const IntegratorSpec *spec, Diag *diag) {
    const ModelClass *class = model->class;
    const char *why = class->refuses ? class->refuses(model, spec->method) : NULL;
    if (!why) return true;
    diag_error(diag, origin_of(&spec->origin, "method"), "this %s cannot use \"%s\": %s",
               class->schema.name, method_name(spec->method), why);
    for (int i = METHOD_RK4; i >= METHOD_EULER; i--)
        if (!class->refuses(model, (Method)i))
            return diag_hint(diag, "use another method, such as %s", method_name((Method)i));
    return false;
}

static bool check_integrator(const Run *run, Diag *diag) {
    const IntegratorSpec *spec = run->spec.integrator;
    const ModelClass *class = run->model->class;
    const char *name = class->schema.name;
    const Location at_dt = origin_of(&spec->origin, "dt");
    if (is_played_back(run->model)) return true; /* the integrator is for the runs beside it */
    if (!check_method(run->model, spec, diag)) return false;
    if (spec->rule == STEP_ADAPTIVE && !class->next_step) {
        diag_error(diag, at_dt, "the %s cannot choose its own steps", name);
        return diag_hint(diag, "give a step such as 0.5ms, or \"dt: auto\" to have one found");
    }
    if (spec->rule == STEP_AUTO && class->next_step) {
        diag_error(diag, at_dt, "no single step suits the whole of the %s's motion", name);
        return diag_hint(diag, "use \"dt: adaptive\", or give a step such as 0.5ms");
    }
    if (method_is_implicit(spec->method) && !is_set(run->dt)) {
        diag_error(diag, at_dt, "\"%s\" is symplectic only with a fixed step",
                   method_name(spec->method));
        return diag_hint(diag, "give a step such as \"dt: 0.5ms\"");
    }
    return true;
}

bool run_build_model(Run *run, double dt, const Model *earlier, Arena *arena, Diag *diag) {
    const ModelClass *class = model_class(run->spec.system);
    const ModelSetup setup = {run->spec.system.params, run->spec.symbols, run->spec.integrator, dt,
                              earlier && earlier->class == class ? earlier : NULL};
    const Model *model = class->create(&setup, arena, diag);
    if (!model) return false;
    run->model = model;
    /* Until its step is found, a run with `dt: auto` can at least be read at its start. */
    const bool needs_step = run->spec.integrator->rule == STEP_AUTO || is_played_back(model);
    run->dt = !is_set(dt) && needs_step ? DEFAULT_DT : dt;
    return check_integrator(run, diag);
}

double given_step(const SimRun *spec) {
    if (spec->integrator->rule != STEP_FIXED) return NAN;
    if (is_set(spec->integrator->dt)) return spec->integrator->dt;
    return model_class(spec->system)->next_step ? NAN : DEFAULT_DT;
}

static bool check_bulk(const Sim *sim, const Run *run, size_t numbers, Diag *diag) {
    const Location where = ((const Origin *)run->spec.system.params)->where;
    if (numbers > SIM_STATE_LIMIT)
        diag_error(diag, where, "the states of these runs hold more than the limit of %d numbers",
                   SIM_STATE_LIMIT);
    else if (arena_size(&sim->arena) > (size_t)SIM_MODEL_MEGABYTES << 20)
        diag_error(diag, where, "the systems of these runs take more than the limit of %d MB",
                   SIM_MODEL_MEGABYTES);
    else
        return true;
    return diag_hint(diag, "use fewer runs or a simpler system, or split the runs into clips");
}

static bool build_models(Sim *sim, const SimRun *specs, Diag *diag) {
    size_t numbers = 0, faulty = 0;
    for (size_t i = 0; i < sim->run_count && faulty < FAULTY_RUN_LIMIT; i++) {
        Run *run = &sim->runs[i];
        *run = (Run){.spec = specs[i], .index = i, .saturation_time = INFINITY};
        faulty += !run_build_model(run, given_step(&specs[i]), i ? run[-1].model : NULL,
                                   &sim->arena, diag);
        numbers += run->model ? state_size(run->model) : 0;
        if (diag->out_of_memory || !check_bulk(sim, run, numbers, diag)) return false;
    }
    return !faulty;
}

static bool same_variables(const Model *a, const Model *b) {
    return a->class == b->class && a->phase && a->phase == b->phase &&
           a->coordinates == b->coordinates && !a->is_angle == !b->is_angle &&
           (!a->is_angle || !memcmp(a->is_angle, b->is_angle, a->coordinates * sizeof(bool)));
}

static void link_references(Sim *sim) {
    for (size_t i = 0; i < sim->run_count; i++) {
        Run *run = &sim->runs[i];
        const size_t other = run->spec.reference;
        if (other >= sim->run_count || other == i ||
            !same_variables(run->model, sim->runs[other].model))
            run->spec.reference = NO_INDEX;
        else
            run->start_separation =
                phase_distance(run->model, run->model->start, sim->runs[other].model->start);
    }
}

static bool allocate_poses(Sim *sim) {
    Figure most = {0};
    for (size_t i = 0; i < sim->run_count; i++) figure_widen(&most, sim->runs[i].figure);
    return pose_allocate(&sim->pose.pose, &most, POSE_MOTION, &sim->arena) &&
           pose_allocate(&sim->glimpse.pose, &most, POSE_POINTS, &sim->arena);
}

void workspace_widen(Workspace *sizes, const Model *model) {
    sizes->record = max_size(sizes->record, max_size(state_size(model), record_size(model)));
    sizes->values = max_size(sizes->values, signal_value_count(model) + ENERGY_PARTS);
    sizes->scratch = max_size(sizes->scratch, stepper_scratch(model));
}

bool sim_reserve(Sim *sim, Workspace sizes) {
    const Workspace had = sim->sizes;
    if (sizes.record <= had.record && sizes.values <= had.values && sizes.scratch <= had.scratch)
        return true;
    const size_t record = max_size(sizes.record, had.record),
                 values = max_size(sizes.values, had.values);
    const size_t scratch =
        (max_size(sizes.scratch, had.scratch) + 15) / 16 * 16; /* whole cache lines */
    const size_t scratches = pool_size(sim->pool) * scratch, records = 2 + 2 * STENCIL + 1;
    double *block = mem_aligned(
        scratches + records * record + (STENCIL + READING_COUNT + 2) * values, sizeof(double));
    if (!block) return false;
    mem_free(sim->scratches);
    sim->sizes = (Workspace){record, values, scratch};
    sim->scratches = block;
    block += scratches;
    sim->spares[0] = block, sim->spares[1] = block + record, sim->stencils = block + 2 * record;
    sim->samples = block + records * record;
    block = sim->samples + STENCIL * values;
    for (size_t i = 0; i < READING_COUNT + 2; i++, block += values)
        *(i < 2 ? &sim->rates[i] : &sim->readings[i - 2]) =
            (Reading){.run = NO_INDEX, .values = block};
    return true;
}

static int by_simd(const void *left, const void *right) {
    const Run *a = *(Run *const *)left, *b = *(Run *const *)right;
    const int order = simd_compare(a, b);
    return order ? order : (a > b) - (a < b);
}

static bool add_engine(Sim *sim, Engine *engine) {
    if (!engine) return false;
    sim->engines[sim->engine_count++] = engine;
    sim->effort += engine->effort;
    return true;
}

static bool add_simd_engines(Sim *sim, Run **runs, size_t count) {
    qsort(runs, count, sizeof(Run *), by_simd);
    for (size_t first = 0, end = 0, taken = 0; first < count; first += taken) {
        while (end < count && !simd_compare(runs[first], runs[end])) end++;
        if (!add_engine(
                sim, simd_create(runs + first, end - first, sim->cpu, &sim->engine_arena, &taken)))
            return false;
    }
    return true;
}

static bool assign_engines(Sim *sim) {
    Arena *arena = &sim->engine_arena;
    Run **in_lanes = ARENA_NEW(arena, Run *, sim->run_count);
    sim->engines = ARENA_NEW(arena, Engine *, sim->run_count);
    if (!in_lanes || !sim->engines) return false;
    size_t count = 0;
    sim->in_step = sim->fixed_steps = true;
    for (size_t i = 0; i < sim->run_count; i++) {
        Run *run = &sim->runs[i];
        sim->in_step &= run->dt == sim->runs->dt;
        sim->fixed_steps &=
            is_set(run->dt) && !run->model->guard_count && !is_played_back(run->model);
        sim->adaptive = sim->adaptive || !is_set(run->dt);
        if (!(run->frozen = ARENA_NEW(arena, double, state_size(run->model)))) return false;
        if (can_use_lanes(run))
            in_lanes[count++] = run;
        else if (!add_engine(sim, is_played_back(run->model) ? playback_create(run, arena)
                                                             : scalar_create(run, arena)))
            return false;
    }
    return add_simd_engines(sim, in_lanes, count);
}

void run_set_energy_scales(Sim *sim, Run *run) {
    const Model *model = run->model;
    const Energy start = model->has_energy
                             ? model->class->energy(model, sim->scratches, 0, model->start)
                             : (Energy){0};
    const double scale =
        model->energy_scale > 0 ? model->energy_scale : fabs(start.kinetic) + fabs(start.potential);
    const bool has_scale = model->has_energy && scale > 0;
    run->start_energy = balance_of(start).energy;
    run->drift_scale = has_scale ? scale : 1;
    run->typical_energy = has_scale ? fmax(scale, fabs(run->start_energy)) : 0;
    run->error_limit = !has_scale            ? NUMBER_LIMIT
                       : model->keeps_energy ? run->typical_energy * RUNAWAY
                                             : run->typical_energy * RUNAWAY_BY_DESIGN;
}

bool sim_build_engines(Sim *sim, Diag *diag) {
    arena_free(&sim->engine_arena);
    sim->engine_count = 0;
    sim->effort = 0;
    Workspace sizes = {0};
    if (!assign_engines(sim)) return diag_no_memory(diag);
    for (size_t i = 0; i < sim->run_count; i++) {
        workspace_widen(&sizes, sim->runs[i].model);
        sizes.scratch = max_size(sizes.scratch, sim->runs[i].engine->scratch);
    }
    if (!sim_reserve(sim, sizes)) return diag_no_memory(diag);
    for (size_t i = 0; i < sim->run_count; i++) run_set_energy_scales(sim, &sim->runs[i]);
    sim_rewind(sim);
    return true;
}

static bool build(Sim *sim, const SimRun *runs, Diag *diag) {
    if (!(sim->runs = ARENA_NEW(&sim->arena, Run, sim->run_count))) return diag_no_memory(diag);
    if (!build_models(sim, runs, diag)) return false;
    link_references(sim);
    if (!sim_list_signals(sim, diag)) return false;
    const bool measures_ok = sim_compile_measures(sim, diag);
    if (!sim_list_columns(sim, diag) || !measures_ok || !sim_add_points(sim, diag)) return false;
    return check_bulk(sim, sim->runs, 0, diag) && (allocate_poses(sim) || diag_no_memory(diag)) &&
           sim_build_engines(sim, diag);
}

Sim *sim_create(const SimRun *runs, size_t count, Pool *pool, unsigned cpu, Diag *diag) {
    Sim *sim = NEW(Sim, 1);
    if (!sim) return diag_no_memory(diag), NULL;
    sim->whole = sim;
    sim->run_count = count;
    sim->pool = pool;
    sim->cpu = cpu;
    if (build(sim, runs, diag)) return sim;
    sim_destroy(sim);
    return NULL;
}

void sim_destroy(Sim *sim) {
    if (!sim) return;
    arena_free(&sim->engine_arena);
    arena_free(&sim->arena);
    mem_free(sim->scratches);
    mem_free(sim->inputs);
    mem_free(sim);
}
