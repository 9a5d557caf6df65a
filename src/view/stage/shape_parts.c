/* Adds the scene's shapes to a run's figure and poses. After the system's own points and parts come
 * two points and a part for each shape. After its vertices come each shape's size or moving curve,
 * and last the arrows' vectors. */
#include "view/stage/curve.h"
#include "view/stage/points.h"
#include "view/stage/shapes.h"

#include <string.h>

typedef struct ShapeReader {
    StageShapes *shapes;
    Sim *sim;
    size_t run;
} ShapeReader;

static bool is_given(ShapeNumber number) { return number.probe || is_set(number.constant); }

static double read_number(const ShapeReader *r, ShapeNumber number) {
    return number.probe ? probe_value(r->sim, number.probe, r->run) : number.constant;
}

static Vec2 read_place(const ShapeReader *r, const ShapePlace *place) {
    if (!place->coordinates[0]) return (Vec2){NAN, NAN};
    const Vec2 plane = {probe_value(r->sim, place->coordinates[0], r->run),
                        probe_value(r->sim, place->coordinates[1], r->run)};
    const Vec2 at = place->coordinates[2]
                        ? project_point(r->shapes->projection,
                                        (Vec3){plane.x, plane.y,
                                               probe_value(r->sim, place->coordinates[2], r->run)})
                        : plane;
    return isfinite(at.x + at.y) ? at : (Vec2){NAN, NAN};
}

static Vec2 read_size(const ShapeReader *r, const StageShape *shape) {
    const bool image = shape->kind == SHAPE_IMAGE;
    const double width = is_given(shape->size[0]) ? read_number(r, shape->size[0]) : 1;
    const double height = is_given(shape->size[1]) ? read_number(r, shape->size[1])
                          : image ? width * shape->image.height / shape->image.width
                                  : width;
    return width >= 0 && height >= 0 ? (Vec2){width, height} : (Vec2){NAN, NAN};
}

static size_t read_curve(const ShapeReader *r, StageShape *shape, Vec2 *out, size_t capacity) {
    const CurveSource curve = {r->sim,
                               r->run,
                               shape->places[0].coordinates,
                               r->shapes->projection,
                               read_number(r, shape->from),
                               read_number(r, shape->to)};
    return curve_sample(&curve, out, capacity, &shape->faults);
}

static bool fix_curve(const ShapeReader *r, StageShape *shape, const FigurePart *earlier,
                      FigurePart *part, Arena *arena) {
    Vec2 *sampled = NULL;
    size_t capacity = 0;
    if (!RESERVE(sampled, capacity, STEADY_CURVE_VERTICES)) return false;
    part->path_count = read_curve(r, shape, sampled, STEADY_CURVE_VERTICES);
    const size_t bytes = part->path_count * sizeof(Vec2);
    if (earlier && earlier->path_count == part->path_count &&
        !memcmp(earlier->path, sampled, bytes)) {
        part->path = earlier->path;
    } else {
        Vec2 *kept = ARENA_NEW(arena, Vec2, part->path_count);
        part->path = kept ? memcpy(kept, sampled, bytes) : NULL;
    }
    mem_free(sampled);
    return part->path != NULL;
}

static PartKind part_kind(const StageShape *shape) {
    static const PartKind kinds[] = {
        [SHAPE_ROD] = PART_ROD,     [SHAPE_SPRING] = PART_SPRING, [SHAPE_LINE] = PART_LINE,
        [SHAPE_ARROW] = PART_ARROW, [SHAPE_WALL] = PART_WALL,     [SHAPE_CIRCLE] = PART_CIRCLE,
        [SHAPE_BLOCK] = PART_BLOCK, [SHAPE_CURVE] = PART_LINE,    [SHAPE_IMAGE] = PART_IMAGE};
    return shape->kind == SHAPE_CIRCLE && is_given(shape->angle) ? PART_WHEEL : kinds[shape->kind];
}

/* A named point that this run lacks gives way to the shape's own, which then has no place. */
static size_t point_of(const ShapePlace *place, const Figure *system, size_t own) {
    const size_t named =
        place->name ? selector_next(selector_parse(place->name), system, 0) : NO_INDEX;
    return named == NO_INDEX ? own : named;
}

static FigurePart part_of(const StageShape *shape, const Figure *system, size_t own_point) {
    const size_t from = point_of(&shape->places[0], system, own_point);
    const bool moving_curve = shape->kind == SHAPE_CURVE && !shape->steady;
    return (FigurePart){
        .kind = part_kind(shape),
        .name = shape->spec->name.text,
        .from = from,
        .to = shape->spec->ends.count ? point_of(&shape->places[1], system, own_point + 1) : from,
        .path_count = moving_curve ? MOVING_CURVE_VERTICES : 0,
        .resizes = is_given(shape->size[0]) || shape->kind == SHAPE_IMAGE,
        .loaded = is_given(shape->tension) && !colour_is_set(shape->spec->colour),
        .dashed = shape->spec->dashed};
}

const Figure *shapes_extend_figure(StageShapes *shapes, Sim *sim, size_t run, const Figure *earlier,
                                   Arena *arena) {
    const ShapeReader reader = {shapes, sim, run};
    const Figure *system = sim_figure(sim, run);
    if (!shapes->count && !shapes->vector_count) return system;
    Figure *figure = ARENA_NEW(arena, Figure, 1);
    PointInfo *points = ARENA_NEW(arena, PointInfo, system->point_count + 2 * shapes->count);
    FigurePart *parts = ARENA_NEW(arena, FigurePart, system->part_count + shapes->count);
    if (!figure || !points || !parts) return NULL;
    *figure = *system;
    figure->points = points;
    figure->parts = parts;
    for (size_t i = 0; i < system->point_count; i++) points[i] = system->points[i];
    for (size_t i = 0; i < system->part_count; i++) parts[i] = system->parts[i];
    for (size_t i = 0; i < shapes->count; i++) {
        StageShape *shape = &shapes->items[i];
        FigurePart *part = &parts[figure->part_count++];
        *part = part_of(shape, system, figure->point_count);
        part->first_vertex = figure->vertex_count;
        figure->vertex_count += part->path_count + part->resizes;
        for (size_t end = 0; end < 2; end++) { /* a rod that turns about a fixed end has a pivot */
            const bool pivot = shape->kind == SHAPE_ROD && shape->places[end].steady &&
                               !shape->places[1 - end].steady;
            points[figure->point_count++].kind = pivot ? POINT_PIVOT : POINT_HIDDEN;
        }
        const FigurePart *twin =
            earlier ? &earlier->parts[earlier->part_count - shapes->count + i] : NULL;
        if (shape->kind == SHAPE_CURVE && shape->steady &&
            !fix_curve(&reader, shape, twin, part, arena))
            return NULL;
    }
    figure->vertex_count += shapes->vector_count;
    return figure;
}

void shapes_extend_pose(StageShapes *shapes, Sim *sim, size_t run, const Figure *figure,
                        PoseDetail detail, Pose *pose) {
    const ShapeReader reader = {shapes, sim, run};
    Vec2 *points = pose->points + figure->point_count - 2 * shapes->count;
    for (size_t i = 0; i < shapes->count; i++) {
        StageShape *shape = &shapes->items[i];
        const size_t index = figure->part_count - shapes->count + i;
        const FigurePart *part = &figure->parts[index];
        Vec2 *vertices = pose->vertices + part->first_vertex;
        for (size_t end = 0; end < 2; end++)
            *points++ = shape->kind == SHAPE_CURVE ? (Vec2){NAN, NAN}
                                                   : read_place(&reader, &shape->places[end]);
        pose->rotations[index] = is_given(shape->angle) ? read_number(&reader, shape->angle) : 0;
        if (part->resizes) vertices[0] = read_size(&reader, shape);
        if (part->loaded && detail >= POSE_FORCES)
            pose->tensions[index] = read_number(&reader, shape->tension);
        if (part->path || !part->path_count) continue;
        const size_t count = read_curve(&reader, shape, vertices, part->path_count);
        if (count < part->path_count) vertices[count] = PATH_END;
    }
    Vec2 *vectors = pose->vertices + figure->vertex_count - shapes->vector_count;
    for (size_t i = 0; i < shapes->vector_count && detail >= POSE_MOTION; i++)
        vectors[i] = read_place(&reader, &shapes->vectors[i]);
}
