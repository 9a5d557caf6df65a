#include "systems/mechanism/mechanism.h"

#include "systems/mechanism/build.h"
#include "systems/mechanism/contacts.h"
#include "systems/mechanism/drag.h"
#include "systems/mechanism/dynamics.h"
#include "systems/mechanism/figure.h"
#include "systems/mechanism/signals.h"
#include "systems/mechanism/step.h"

#include <string.h>

enum { REDUNDANT_NAMES_SHOWN = 6 };

/* Creation */

static void lay_out_state(Mechanism *mechanism) {
    StateLayout *layout = &mechanism->layout;
    size_t next = 2 * mechanism->free;
    layout->work = next++;
    layout->time = next++;
    layout->power = next++;
    layout->force_scale = next++;
    layout->least_pivot = next++;
    layout->halvings = next++;
    layout->accelerations = next;
    layout->supports = layout->accelerations + mechanism->coordinates;
    layout->forces = layout->supports + mechanism->coordinates;
    layout->modes = layout->forces + mechanism->row_count;
    layout->feet = layout->modes + mechanism->row_count;
    layout->quarters = layout->feet + mechanism->foot_count;
    layout->size = layout->quarters + mechanism->first_member[MEMBER_STRING];
}

static bool make_lists(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    size_t *guarded = ALLOCATE(builder, size_t, mechanism->row_count);
    size_t *driven = ALLOCATE(builder, size_t, mechanism->spec->points.count);
    size_t *loaded = ALLOCATE(builder, size_t, mechanism->spec->points.count);
    if (!guarded || !driven || !loaded) return false;
    mechanism->guarded.items = guarded, mechanism->driven.items = driven,
    mechanism->loaded.items = loaded;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const MechanismRow *row = &mechanism->rows[i];
        if (row->law == LAW_PUSHES || row->law == LAW_RUBS) guarded[mechanism->guarded.count++] = i;
        if (row->kind == ROW_ACROSS && row->point->spec)
            mechanism->points[row->point - mechanism->points].supported = true;
    }
    for (size_t i = 0; i < mechanism->spec->points.count; i++) {
        MechanismPoint *point = &mechanism->points[i];
        point->supported |= point->role != ROLE_FREE;
        if (point->role == ROLE_DRIVEN) driven[mechanism->driven.count++] = i;
        if (point->drag > 0 || point->spec->force.count) loaded[mechanism->loaded.count++] = i;
    }
    return true;
}

static bool weigh(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    double *drawn = ALLOCATE(builder, double, mechanism->coordinates);
    double *weight = ALLOCATE(builder, double, mechanism->coordinates);
    if (!drawn || !weight) return false;
    for (size_t i = 0; i < mechanism->point_count; i++)
        drawn[mechanism->points[i].slot + 1] = -mechanism->spec->gravity; /* for now, free fall */
    add_mass_product(mechanism, drawn, 1, weight);
    for (size_t i = 0; i < mechanism->point_count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        drawn[point->slot] = point->drawn.x, drawn[point->slot + 1] = point->drawn.y;
    }
    for (size_t i = 0; i < mechanism->mass_count; i++)
        if (mechanism->masses[i].row < mechanism->free)
            mechanism->heaviest = fmax(mechanism->heaviest, mechanism->masses[i].value);
    if (mechanism->heaviest == 0) mechanism->heaviest = 1;
    mechanism->drawn = drawn, mechanism->weight = weight;
    return true;
}

/* The matrix is largest with every row closed. Each ball can touch only a few others at once, but
 * which is not known, so each of those rows is given the matrix's whole width. */
static bool size_matrix(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    mechanism->matrix_rows = mechanism->free + mechanism->row_count;
    double *memory = NEW(double, mechanism->layout.size + solver_size(mechanism));
    if (!memory) return diag_no_memory(builder->diag);
    Solver solver;
    solver_start(&solver, mechanism, memory + mechanism->layout.size, 0, memory);
    for (size_t i = 0; i < mechanism->row_count; i++)
        solver.modes[i] = mechanism->rows[i].partner ? MODE_OPEN : MODE_CLOSED;
    solver_arrange(&solver);
    mem_free(memory);
    if (solver.entry_count > MECHANISM_ENTRY_LIMIT) {
        diag_error(builder->diag, mechanism->spec->origin.where,
                   "the mechanism's equations have %zu entries, and the limit is %d",
                   solver.entry_count, MECHANISM_ENTRY_LIMIT);
        return diag_hint(builder->diag, "use fewer parts, or fewer that meet at one free point");
    }
    const size_t wide_rows = mechanism->ball_count > 1 ? 6 * mechanism->ball_count : 0;
    mechanism->matrix_entries = min_size(
        solver.entry_count + wide_rows * (solver.matrix.size + wide_rows), MECHANISM_ENTRY_LIMIT);
    return true;
}

static bool outline_model(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    if (!mechanism->free) {
        diag_error(builder->diag, origin_of(&mechanism->spec->origin, "points"),
                   "every point is fixed or has a path, so there is nothing to simulate");
        return diag_hint(builder->diag, "free a point; or for a drawing alone, use \"system: "
                                        "none\" with \"points\" and \"shapes\"");
    }
    lay_out_state(mechanism);
    if (!make_lists(builder) || !weigh(builder) || !size_matrix(builder)) return false;
    const size_t size = mechanism->layout.work + 1;
    mechanism->model = (Model){
        .class = &mechanism_class,
        .size = size,
        .held = mechanism->layout.size - size,
        .scratch = solver_size(mechanism),
        .phase = 2 * mechanism->free,
        .coordinates = mechanism->free,
        .has_energy = true,
        .keeps_energy = true,
        .guard_count = mechanism->guarded.count,
    };
    return true;
}

static const Model *create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    MechanismBuilder builder = {
        .symbols = setup->symbols, .arena = arena, .diag = diag, .quiet = setup->earlier};
    Mechanism *mechanism = builder.mechanism = ALLOCATE(&builder, Mechanism, 1);
    if (!mechanism) return NULL;
    mechanism->spec = setup->params;
    mechanism->finding_dt = !is_set(setup->dt);
    mechanism->dt = mechanism->finding_dt ? DEFAULT_DT : setup->dt;
    if (!read_sketch(&builder) || !build_masses(&builder) || !build_rows(&builder) ||
        !order_coordinates(&builder) || !outline_model(&builder) || !build_signals(&builder) ||
        !build_start(&builder) || !build_figure(&builder))
        return NULL;
    /* The work of its forces across its size. */
    mechanism->model.energy_scale =
        mechanism->model.start[mechanism->layout.force_scale] * mechanism->size / 2;
    return &mechanism->model;
}

/* Hooks */

static const double *observe(Solver *solver, const Model *model, double *scratch, double t,
                             const double *y) {
    solver_start(solver, (const Mechanism *)model, scratch, t, y);
    solver_recall(solver);
    return solver_observe(solver);
}

static void derivative(const Model *model, double *scratch, double t, const double *y,
                       double *dydt) {
    Solver solver;
    held_slope((const Mechanism *)model, observe(&solver, model, scratch, t, y), dydt);
}

static Energy energy(const Model *model, double *scratch, double t, const double *y) {
    Solver solver;
    solver_start(&solver, (const Mechanism *)model, scratch, t, y);
    return solver_energy(&solver);
}

static void signals(const Model *model, double *scratch, double t, const double *y, double *out) {
    Solver solver;
    const double *found = observe(&solver, model, scratch, t, y);
    for (size_t i = 0; i < model->signal_count; i++)
        out[i] = signal_value(&solver, found, solver.mechanism->sources[i]) + 0.0; /* never -0 */
}

static const char *refuses(const Model *model, Method method) {
    (void)model;
    return method_is_implicit(method)
               ? "its coordinates are tied by constraints, so it has no canonical variables"
               : NULL;
}

static void guards(const Model *model, double *scratch, double t, const double *y, double *out) {
    Solver solver;
    solver_start(&solver, (const Mechanism *)model, scratch, t, y);
    solver_recall(&solver);
    find_guards(&solver, out);
}

static EventResult on_event(const Model *model, double *scratch, double t, size_t guard, double *y,
                            ModelFault *fault) {
    Solver solver;
    solver_start(&solver, (const Mechanism *)model, scratch, t, y);
    solver_recall(&solver);
    if (guard_value(&solver, guard) < 0) return EVENT_CONTINUE; /* settled with an earlier guard */
    if (!resolve_contacts(&solver, fault)) return EVENT_FAIL;
    solver_store(&solver, y);
    return EVENT_CONTINUE;
}

static void describe(const Model *model, Buffer *out) {
    const Mechanism *mechanism = (const Mechanism *)model;
    const AssemblyReport *report = &mechanism->report;
    buffer_printf(out, "degrees of freedom: %zu", report->freedom);
    if (report->driven) buffer_printf(out, "; motors drive %zu", report->driven);
    if (report->held)
        buffer_printf(out, "; at the start, strings and contacts hold %zu", report->held);
    const IndexList redundant = report->redundant;
    buffer_printf(out, "\nredundant constraints: %zu", redundant.count);
    for (size_t i = 0; i < min_size(redundant.count, REDUNDANT_NAMES_SHOWN); i++) {
        char name[ROW_NAME_SIZE];
        buffer_printf(out, "%s%s", i ? ", " : "; the others imply ",
                      row_name(&mechanism->rows[redundant.items[i]], name));
    }
    buffer_add(out, redundant.count > REDUNDANT_NAMES_SHOWN ? " and more\n" : "\n");
    if (report->moved_point)
        buffer_printf(out, "sketch: moved by up to %.3g m, at \"%s\"\n", report->moved,
                      report->moved_point->name);
    else
        buffer_add(out, "sketch: fits as drawn\n");
}

const ModelClass mechanism_class = {
    .schema = {"mechanism", "Any planar mechanism, built from named parts.",
               FIELDS(MechanismSpec, mechanism_fields)},
    .create = create,
    .derivative = derivative,
    .energy = energy,
    .signals = signals,
    .pose = mechanism_pose,
    .refuses = refuses,
    .step = mechanism_step,
    .guards = guards,
    .on_event = on_event,
    .drag = mechanism_drag,
    .describe = describe,
};
