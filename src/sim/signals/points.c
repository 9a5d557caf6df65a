/* The scene's own points, which follow a model's in its figure and its pose. */
#include "sim/signals/inputs.h"

#include <string.h>

enum { AXES = 3, ORDERS = 3 };

struct ScenePoint {
    PointInfo info;
    /* Its place, velocity and acceleration. NULL for the z of a point in the plane, and for a rate
     * of too high an order. */
    const Probe *probes[ORDERS][AXES];
};

static bool compile_point(Sim *sim, Text name, const PointSpec *spec, ScenePoint *point,
                          Diag *diag) {
    point->info = (PointInfo){spec->show ? POINT_BOB : POINT_HIDDEN, 0, name.text, 0};
    for (size_t order = 0; order < ORDERS; order++)
        for (size_t axis = 0; axis < spec->at.count; axis++) {
            const Text text = {
                arena_printf(&sim->arena, "%s.%c%.*s", name.text, "xyz"[axis], (int)order, "''"),
                name.where};
            if (!text.text) return diag_no_memory(diag);
            Diag unheard = {0}; /* a point may be placed by an acceleration */
            point->probes[order][axis] = probe_compile(sim, text, order ? &unheard : diag);
            const bool short_of_memory = unheard.out_of_memory;
            diag_free(&unheard);
            if (short_of_memory) return diag_no_memory(diag);
            if (!point->probes[0][axis]) return false;
        }
    return true;
}

static bool moves(const ScenePoint *point) {
    for (size_t axis = 0; axis < AXES; axis++)
        if (point->probes[0][axis] && !probe_info(point->probes[0][axis])->steady) return true;
    return false;
}

static bool check_names(const Sim *sim, const Model *model, Diag *diag) {
    for (size_t i = 0; i < model->figure.point_count; i++) {
        const char *name = model->figure.points[i].name;
        const Symbol *symbol = name ? symbols_find(sim->runs->spec.symbols, name) : NULL;
        if (symbol && symbol->kind == SYMBOL_POINT)
            return symbols_check_unused(sim->runs->spec.symbols, name, "a point of the system",
                                        diag);
    }
    return true;
}

bool run_build_figure(Sim *sim, Run *run) {
    const Figure *own = run->figure = &run->model->figure;
    if (!sim->point_count) return true;
    Figure *figure = ARENA_NEW(&sim->arena, Figure, 1);
    if (!figure) return false;
    *figure = *own;
    figure->point_count += sim->point_count;
    for (size_t i = 0; i < sim->point_count && !run->model->built_in; i++)
        if (moves(&sim->points[i])) figure->tip = own->point_count + i;
    run->figure = figure;

    const Figure *before = run == sim->runs ? NULL : &run[-1].model->figure;
    if (before && before->point_count == own->point_count &&
        (!own->point_count || before->points == own->points)) {
        figure->points = run[-1].figure->points;
        return true;
    }
    PointInfo *points = ARENA_NEW(&sim->arena, PointInfo, figure->point_count);
    for (size_t i = 0; points && i < figure->point_count; i++)
        points[i] = i < own->point_count ? own->points[i] : sim->points[i - own->point_count].info;
    return (figure->points = points) != NULL;
}

bool sim_add_points(Sim *sim, Diag *diag) {
    const Definitions *definitions = sim->runs->spec.definitions;
    const NamedList list = definitions ? definitions->points : (NamedList){0};
    ScenePoint *points = ARENA_NEW(&sim->arena, ScenePoint, list.count);
    if (!points) return diag_no_memory(diag);
    for (size_t i = 0; i < list.count; i++)
        if (!compile_point(sim, list.names[i], LIST_ITEM(list, PointSpec, i), &points[i], diag))
            return false;
    sim->points = points;
    sim->point_count = list.count;
    if (list.count && !check_names(sim, sim->runs->model, diag)) return false;
    for (size_t i = 0; i < sim->run_count; i++)
        if (!run_build_figure(sim, &sim->runs[i])) return diag_no_memory(diag);
    return true;
}

static Vec2 read_point(Sim *sim, size_t run, double t, const ScenePoint *point, size_t order) {
    const bool solid = point->probes[0][2] != NULL;
    double values[AXES] = {NAN, NAN, NAN};
    for (size_t axis = 0; axis < AXES; axis++)
        if (point->probes[order][axis])
            values[axis] = probe_read_held(sim, point->probes[order][axis], run, t);
    const Vec2 at = solid ? project_point(sim->runs->spec.definitions->projection,
                                          (Vec3){values[0], values[1], values[2]})
                          : (Vec2){values[0], values[1]};
    return isfinite(at.x) && isfinite(at.y) ? at : (Vec2){NAN, NAN};
}

void pose_scene_points(Sim *sim, size_t run, double t, PoseDetail detail, Pose *pose) {
    size_t at = sim->runs[run].model->figure.point_count;
    for (size_t i = 0; i < sim->point_count; i++, at++) {
        pose->points[at] = read_point(sim, run, t, &sim->points[i], 0);
        if (detail < POSE_MOTION) continue;
        pose->velocities[at] = read_point(sim, run, t, &sim->points[i], 1);
        pose->accelerations[at] = read_point(sim, run, t, &sim->points[i], 2);
        pose->constraints[at] = (Vec2){0, 0};
    }
}
