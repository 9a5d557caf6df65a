#include "systems/mechanism/drag.h"

#include "base/format.h"
#include "systems/mechanism/assemble.h"

static const double OTHERS_WEIGHT = 1e-5; /* of the other points' motion, against the target */

/* A length that was taken from the sketch must not follow the new one. */
static void keep_lengths(const Mechanism *mechanism, Buffer *settings) {
    static const char *const GROUPS[MEMBER_KIND_COUNT] = {
        [MEMBER_ROD] = "rods", [MEMBER_SPRING] = "springs", [MEMBER_STRING] = "strings"};
    for (size_t i = 0; i < mechanism->member_count; i++) {
        const Member *member = &mechanism->members[i];
        const bool stays_as_drawn = member->kind == MEMBER_ROD && member->point_count == 2;
        char length[EXACT_SIZE];
        if (GROUPS[member->kind] && !stays_as_drawn)
            buffer_printf(settings, "system.%s.%s.length=%s\n", GROUPS[member->kind], member->name,
                          format_exact(length, member->length));
    }
}

bool mechanism_drag(const Model *model, double *scratch, const double *y, size_t point, Vec2 target,
                    Buffer *settings) {
    const Mechanism *mechanism = (const Mechanism *)model;
    const size_t n = mechanism->free, named = mechanism->spec->points.count;
    if (point >= named || mechanism->points[point].role != ROLE_FREE) return false;
    Solver solver;
    solver_start(&solver, mechanism, scratch, 0, y);
    solver_recall(&solver);
    double *goal = solver.states, *weights = goal + n, *kept = weights + n;
    for (size_t i = 0; i < n; i++) goal[i] = NAN, weights[i] = OTHERS_WEIGHT;
    const size_t slot = mechanism->points[point].slot;
    goal[slot] = target.x, goal[slot + 1] = target.y;
    weights[slot] = weights[slot + 1] = 1;
    begin_assembly(&solver);
    if (!fit_together(&solver)) return false;
    approach(&solver, goal, weights, kept);

    keep_lengths(mechanism, settings);
    for (size_t i = 0; i < named; i++) {
        const MechanismPoint *moved = &mechanism->points[i];
        if (moved->role != ROLE_FREE) continue;
        char x_text[EXACT_SIZE], y_text[EXACT_SIZE];
        buffer_printf(settings, "system.points.%s.at=[%s, %s]\n", moved->name,
                      format_exact(x_text, solver.q[moved->slot]),
                      format_exact(y_text, solver.q[moved->slot + 1]));
        if (origin_has(&moved->spec->origin, "velocity"))
            buffer_printf(settings, "system.points.%s.velocity=auto\n", moved->name);
    }
    return true;
}
