/* The state at t = 0: the sketch fitted to its lengths, and the velocities to that. */
#include "base/hash.h"
#include "systems/mechanism/assemble.h"
#include "systems/mechanism/build.h"
#include "systems/mechanism/contacts.h"
#include "systems/mechanism/dynamics.h"
#include "systems/mechanism/faults.h"
#include "systems/mechanism/rows.h"

#include <string.h>

static const double WORTH_A_NOTE = 1e-6;    /* of the size, or of a typical speed */
static const double UNSTATED_WEIGHT = 1e-5; /* of a velocity that is left out, against one given */

enum { NAMES_IN_A_LOOP = 8, VELOCITY_PASSES = 8 };

typedef struct Starter {
    MechanismBuilder *builder;
    Solver solver;
    double *state;
    double *weights, *goal, *kept; /* for each coordinate */
} Starter;

/* Positions */

static bool check_idle_rows(Starter *starter) {
    const Mechanism *mechanism = starter->solver.mechanism;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const MechanismRow *row = &mechanism->rows[i];
        if (row->law != LAW_IDLE) continue;
        row_evaluate(&starter->solver, i);
        const double spare = starter->solver.values[i].value;
        if ((row->member->kind == MEMBER_STRING ? -spare : fabs(spare)) <=
            LOOSEST_FIT * mechanism->size)
            continue;
        char name[ROW_NAME_SIZE];
        diag_error(starter->builder->diag, origin_of(row->member->spec, "length"),
                   "%s is %g m long, but its fixed points are %.9g m apart", row_name(row, name),
                   row->target, row->target - spare);
        return diag_hint(starter->builder->diag, "remove \"length\", or move a point");
    }
    return true;
}

static void warn_of_reversed_walls(const Starter *starter) {
    const Solver *solver = &starter->solver;
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = mechanism->first_member[MEMBER_WALL]; i < mechanism->first_member[MEMBER_MOTOR];
         i++) {
        const Member *wall = &mechanism->members[i];
        size_t behind = 0, facing = 0;
        for (size_t k = wall->row; k < mechanism->row_count && mechanism->rows[k].member == wall;
             k++) {
            if (mechanism->rows[k].law != LAW_PUSHES) continue;
            behind +=
                solver->modes[k] == MODE_BEHIND && solver->values[k].beyond < -mechanism->size / 2;
            facing += solver->modes[k] != MODE_BEHIND;
        }
        if (facing || !behind) continue;
        diag_warning(
            starter->builder->diag, wall->where,
            "every point starts on the solid side of wall \"%s\", and will pass through it",
            wall->name);
        diag_hint(starter->builder->diag, "a wall is solid on its right, so a floor runs from left "
                                          "to right: reverse it");
    }
}

/* At the best fit, the rows that still miss are pulled straight and share the shortfall. */
static bool report_loop(const Starter *starter) {
    const Solver *solver = &starter->solver;
    const Mechanism *mechanism = solver->mechanism;
    double worst = 0, squares = 0;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        if (solver->modes[i] != MODE_CLOSED) continue;
        worst = fmax(worst, fabs(solver->values[i].value));
        squares += solver->values[i].value * solver->values[i].value;
    }
    Buffer names = {0};
    Location where = NOWHERE;
    const MechanismRow *last = NULL;
    size_t count = 0;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const MechanismRow *row = &mechanism->rows[i];
        if (solver->modes[i] != MODE_CLOSED || fabs(solver->values[i].value) < 0.02 * worst)
            continue;
        if (last && !row->point && row->member == last->member) continue;
        last = row;
        char name[ROW_NAME_SIZE];
        if (count < NAMES_IN_A_LOOP)
            buffer_printf(&names, "%s%s", count ? ", " : "", row_name(row, name));
        if (count++ == NAMES_IN_A_LOOP) buffer_add(&names, " and more");
        if (!where.source && !row->point && origin_has(row->member->spec, "length"))
            where = origin_of(row->member->spec, "length");
    }
    if (!where.source)
        where = last && last->point ? last->point->where : mechanism->spec->origin.where;
    Diag *diag = starter->builder->diag;
    diag_error(diag, where, "the loop of %s cannot close: it misses by %.3g m", buffer_text(&names),
               squares / worst);
    diag_hint(diag, "change a length or move a fixed point by that much; if the lengths are right, "
                    "sketch the points nearer to where they belong");
    if (names.failed) diag_no_memory(diag);
    buffer_free(&names);
    return false;
}

static const MechanismPoint *moved_farthest(Solver *solver, double *distance) {
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->coordinates; i++)
        solver->spare[i] = solver->q[i] - mechanism->drawn[i];
    const MechanismPoint *point = point_with_largest(mechanism, solver->spare);
    *distance = point ? vec_length(vec_at(solver->spare, point->slot)) : 0;
    return point;
}

/* A joint that is sketched in line with its neighbours could bend either way, and so does neither.
 * A nudge tells that from lengths that cannot fit. */
static bool report_misfit(Starter *starter) {
    Solver *solver = &starter->solver;
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->free; i++)
        solver->q[i] += 0.02 * mechanism->size * ((double)(hash_number(0, i) % 1001) / 1000 - 0.5);
    double distance;
    const MechanismPoint *point = fit_together(solver) ? moved_farthest(solver, &distance) : NULL;
    if (!point) return report_loop(starter);
    diag_error(starter->builder->diag, point->where,
               "the sketch does not show which way \"%s\" should go to fit the lengths",
               point->name);
    return diag_hint(starter->builder->diag, "sketch it to one side, as at [%.3g, %.3g]",
                     solver->q[point->slot], solver->q[point->slot + 1]);
}

static bool fit_positions(Starter *starter) {
    Solver *solver = &starter->solver;
    Mechanism *mechanism = starter->builder->mechanism;
    AssemblyReport *report = &mechanism->report;
    begin_assembly(solver);
    if (!check_idle_rows(starter)) return false;
    warn_of_reversed_walls(starter);
    if (!fit_together(solver)) return report_misfit(starter);
    for (size_t i = 0; i < mechanism->free; i++) starter->weights[i] = 1;
    approach(solver, mechanism->drawn, starter->weights, starter->kept);
    const MechanismPoint *point = moved_farthest(solver, &report->moved);
    if (report->moved <= WORTH_A_NOTE * mechanism->size) return true;
    report->moved_point = point;
    if (!starter->builder->quiet)
        diag_note(starter->builder->diag,
                  "to fit its lengths, the sketch was moved by up to %.3g m, at \"%s\"",
                  report->moved, point->name);
    return true;
}

/* Motors and rolling count from here. Contacts are left open. */
static void close_lasting_rows(Starter *starter) {
    Solver *solver = &starter->solver;
    Mechanism *mechanism = starter->builder->mechanism;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        MechanismRow *row = &mechanism->rows[i];
        row_evaluate(solver, i);
        if (row->from_start) row->target = solver->values[i].value;
        if (solver->modes[i] == MODE_BEHIND) continue;
        solver->modes[i] = row->law == LAW_HOLDS     ? MODE_CLOSED
                           : row->law == LAW_IMPOSED ? MODE_IMPOSED
                                                     : MODE_OPEN;
    }
    /* Angles start between -180 and 180 degrees. */
    for (size_t i = 0; i < mechanism->first_member[MEMBER_STRING]; i++) {
        const Member *member = &mechanism->members[i];
        const Vec2 span = member_span(mechanism, member, solver->q);
        starter->state[mechanism->layout.quarters + i] = span.x < 0 ? -1 : 1;
    }
}

/* Velocities */

/* Those that are given change as little as they can, and the rest are the least that then fit.
 * Returns the largest speed at which a row is still broken. */
static double fit_velocities_to_rows(Starter *starter) {
    Solver *solver = &starter->solver;
    const Mechanism *mechanism = solver->mechanism;
    solver_arrange(solver);
    rows_evaluate(solver);
    solver_factor(solver, starter->weights);
    double worst = 0;
    for (int pass = 0; pass < VELOCITY_PASSES; pass++) {
        for (size_t i = 0; i < mechanism->coordinates; i++)
            solver->load[i] = is_set(starter->goal[i]) ? starter->goal[i] - solver->v[i] : 0;
        worst = 0;
        for (size_t i = 0; i < solver->active_count; i++) {
            const size_t index = solver->active[i];
            solver->targets[index] = -row_speed(solver, index);
            if (solver->modes[index] == MODE_CLOSED)
                worst = larger(worst, fabs(solver->targets[index]));
        }
        solver_solve(solver, solver->load, NULL);
        for (size_t i = 0; i < mechanism->free; i++) solver->v[i] += solver->change[i];
    }
    return worst;
}

/* A taut string passes a starting velocity on to its other end, and does not snap. */
static bool close_straining_strings(Solver *solver) {
    const Mechanism *mechanism = solver->mechanism;
    bool any = false;
    for (size_t i = mechanism->first_member[MEMBER_STRING];
         i < mechanism->first_member[MEMBER_WALL]; i++) {
        const size_t index = mechanism->members[i].row;
        if (solver->modes[index] != MODE_OPEN || mechanism->rows[index].law != LAW_PUSHES) continue;
        if (solver->values[index].value > GAP_OF_TOUCH * mechanism->size) continue;
        if (row_speed(solver, index) >= -GAP_OF_TOUCH * speed_scale(solver)) continue;
        solver->modes[index] = MODE_CLOSED;
        any = true;
    }
    return any;
}

static bool fit_velocities(Starter *starter) {
    Solver *solver = &starter->solver;
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->coordinates; i++) {
        starter->goal[i] = NAN;
        starter->weights[i] = UNSTATED_WEIGHT;
    }
    for (size_t i = 0; i < mechanism->spec->points.count; i++) {
        const MechanismPoint *point = &mechanism->points[i];
        if (!is_set(point->spec->velocity.x)) continue;
        solver->v[point->slot] = starter->goal[point->slot] = point->spec->velocity.x;
        solver->v[point->slot + 1] = starter->goal[point->slot + 1] = point->spec->velocity.y;
        starter->weights[point->slot] = starter->weights[point->slot + 1] = 1;
    }
    double broken = fit_velocities_to_rows(starter);
    while (close_straining_strings(solver)) broken = fit_velocities_to_rows(starter);
    if (broken <= 1e-3 * speed_scale(solver)) return true;
    char drive[ROW_NAME_SIZE] = "the mechanism";
    Location where = mechanism->spec->origin.where;
    name_drive(solver, drive, &where);
    diag_error(starter->builder->diag, where,
               "%s cannot start: the rest of the mechanism holds it still", drive);
    return diag_hint(starter->builder->diag,
                     "free a point, remove a rod or another motor, or sketch "
                     "it away from a dead centre");
}

static void note_velocities(Starter *starter) {
    Solver *solver = &starter->solver;
    const Mechanism *mechanism = solver->mechanism;
    for (size_t i = 0; i < mechanism->coordinates; i++)
        solver->spare[i] = is_set(starter->goal[i]) ? solver->v[i] - starter->goal[i] : 0;
    const MechanismPoint *point = point_with_largest(mechanism, solver->spare);
    if (!point || starter->builder->quiet) return;
    if (vec_length(vec_at(solver->spare, point->slot)) <= WORTH_A_NOTE * speed_scale(solver))
        return;
    diag_note(starter->builder->diag,
              "to fit the mechanism, the starting velocity of \"%s\" became [%.4g, %.4g]",
              point->name, solver->v[point->slot], solver->v[point->slot + 1]);
}

/* Checks */

/* A closed row that asks for an acceleration that the others forbid, or NULL. */
static const MechanismRow *find_disagreement(Solver *solver) {
    rows_evaluate(solver);
    project_velocities(solver);
    if (!accelerate(solver)) return NULL;
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        const double miss = solver->targets[index] - row_dot(solver, index, solver->change);
        if (solver->modes[index] == MODE_CLOSED && fabs(miss) > 1e-3 * acceleration_scale(solver))
            return &solver->mechanism->rows[index];
    }
    return NULL;
}

/* At a dead centre, a motion can fit the rows to first order and still be impossible. This tries
 * the starting velocity, and then adds the direction in which the mechanism is accelerating. Among
 * several strings or contacts, one would simply open. */
static bool check_dead_centre(Starter *starter) {
    Solver *solver = &starter->solver;
    const Mechanism *mechanism = solver->mechanism;
    if (!solver->pivots.dropped || mechanism->report.closed_rows > 1) return true;
    const MechanismRow *row = find_disagreement(solver);
    const double acceleration = largest_size(solver->a, mechanism->free);
    if (!row && acceleration > 1e-6 * acceleration_scale(solver)) {
        const double time = speed_scale(solver) / acceleration;
        for (size_t i = 0; i < mechanism->free; i++) solver->v[i] += solver->a[i] * time;
        row = find_disagreement(solver);
    }
    if (!row) return true;
    char name[ROW_NAME_SIZE];
    diag_error(starter->builder->diag, row->point ? row->point->where : row->member->where,
               "%s starts at a dead centre: parts in a straight line could fold either way, or "
               "would need an infinite force to hold a load",
               row_name(row, name));
    return diag_hint(starter->builder->diag,
                     "sketch a joint off that line; give a rope a \"length\" "
                     "greater than its span, or make it a spring");
}

static size_t count_freedom(Starter *starter) {
    Solver *solver = &starter->solver;
    const size_t n = solver->mechanism->free;
    for (size_t i = 0; i < n; i++) starter->weights[i] = 1;
    solver_arrange(solver);
    solver_factor(solver, starter->weights);
    return n - (solver->matrix.size - n - solver->pivots.dropped);
}

/* Counts with the rods and guides, then the motors too, then the contacts that start closed. */
static bool report_freedom(Starter *starter) {
    Solver *solver = &starter->solver;
    Mechanism *mechanism = starter->builder->mechanism;
    AssemblyReport *report = &mechanism->report;
    const double *modes = starter->state + mechanism->layout.modes;
    size_t counts[3];
    for (size_t stage = 3; stage-- > 0;) {
        for (size_t i = 0; i < mechanism->row_count; i++) {
            const MechanismRow *row = &mechanism->rows[i];
            const size_t needs = row->law == LAW_PUSHES ? 2 : row->kind == ROW_TURN ? 1 : 0;
            const bool counted = modes[i] == MODE_CLOSED && row->law != LAW_RUBS && needs <= stage;
            solver->modes[i] = counted ? MODE_CLOSED : MODE_OPEN;
            report->closed_rows += counted && needs == 2;
        }
        counts[stage] = count_freedom(starter);
    }
    report->freedom = counts[0];
    report->driven = counts[0] - min_size(counts[1], counts[0]);
    report->held = counts[1] - min_size(counts[2], counts[1]);
    size_t *redundant = ALLOCATE(starter->builder, size_t, solver->pivots.dropped);
    report->redundant.items = redundant;
    for (size_t i = 0; redundant && i < solver->active_count; i++)
        if (solver->matrix.inverses[solver->row_places[solver->active[i]]] == 0)
            redundant[report->redundant.count++] = solver->active[i];
    return redundant != NULL;
}

static bool start(Starter *starter) {
    Solver *solver = &starter->solver;
    Diag *diag = starter->builder->diag;
    if (!fit_positions(starter)) return false;
    close_lasting_rows(starter);
    if (!fit_velocities(starter)) return false;
    ModelFault fault = {.where = NOWHERE};
    if (!resolve_contacts(solver, &fault)) {
        diag_error(diag, fault.where, "%s", fault.cause);
        return *fault.fix ? diag_hint(diag, "%s", fault.fix) : false;
    }
    note_velocities(starter);
    solver->work = 0;
    solver_store(solver, starter->state);
    if (!report_freedom(starter)) return false;
    solver_recall(solver);
    solver_arrange(solver);
    solver_factor(solver, NULL);
    return check_dead_centre(starter);
}

bool build_start(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    const size_t n = mechanism->coordinates, scratch = mechanism->model.scratch;
    Starter starter = {.builder = builder,
                       .state = ALLOCATE(builder, double, mechanism->layout.size)};
    double *memory = NEW(double, scratch + 3 * n);
    bool ok = starter.state && memory;
    if (!ok) diag_no_memory(builder->diag);
    if (ok) {
        starter.weights = memory + scratch;
        starter.goal = starter.weights + n;
        starter.kept = starter.goal + n;
        memcpy(starter.state, mechanism->drawn, mechanism->free * sizeof(double));
        solver_start(&starter.solver, mechanism, memory, 0, starter.state);
        ok = start(&starter);
    }
    mechanism->model.start = starter.state;
    mem_free(memory);
    return ok;
}
