#include "model/pose.h"

#include <string.h>

enum { POSE_ARRAYS = 10 };

/* Where one of a pose's pointers lies in the struct, and the size of its array. */
typedef struct PoseArray {
    size_t member, bytes;
} PoseArray;

typedef struct PoseLayout {
    PoseArray arrays[POSE_ARRAYS];
} PoseLayout;

#define ARRAY(member, Type, count)                                                                 \
    { offsetof(Pose, member), (count) * sizeof(Type) }

static PoseLayout layout_of(const Figure *figure, PoseDetail detail) {
    const size_t forces = detail >= POSE_FORCES, motion = detail >= POSE_MOTION;
    return (PoseLayout){{
        ARRAY(points, Vec2, figure->point_count),
        ARRAY(rotations, double, figure->part_count),
        ARRAY(vertices, Vec2, figure->vertex_count),
        ARRAY(tensions, double, figure->part_count *forces),
        ARRAY(reactions, Reaction, figure->reaction_count * forces),
        ARRAY(torques, Torque, figure->torque_count * forces),
        ARRAY(velocities, Vec2, figure->point_count * motion),
        ARRAY(accelerations, Vec2, figure->point_count * motion),
        ARRAY(constraints, Vec2, figure->point_count * motion),
        ARRAY(angles, Angle, figure->angle_count * motion),
    }};
}

static void *array_of(const Pose *pose, PoseArray array) {
    void *items;
    memcpy((void *)&items, (const char *)pose + array.member, sizeof items);
    return items;
}

PartPath part_path(const FigurePart *part, const Pose *pose, Vec2 ends[2]) {
    if (part->path) return (PartPath){part->path, part->path_count};
    if (!part->path_count) {
        ends[0] = pose->points[part->from];
        ends[1] = pose->points[part_is_centred(part) ? part->from : part->to];
        return (PartPath){ends, 2};
    }
    PartPath path = {pose->vertices + part->first_vertex, 0};
    while (path.count < part->path_count && !isinf(path.points[path.count].x)) path.count++;
    return path;
}

Vec2 part_size(const FigurePart *part, const Pose *pose) {
    if (part->resizes) return pose->vertices[part->first_vertex];
    return part->radius > 0 ? (Vec2){part->radius, part->radius} : part->size;
}

double part_taut_length(const FigurePart *part, const Pose *pose) {
    double length = 0;
    for (size_t i = 0; i <= part->via_count; i++)
        length += vec_length(
            vec_sub(pose->points[part_point(part, i + 1)], pose->points[part_point(part, i)]));
    return length;
}

void figure_widen(Figure *most, const Figure *figure) {
    most->point_count = max_size(most->point_count, figure->point_count);
    most->part_count = max_size(most->part_count, figure->part_count);
    most->vertex_count = max_size(most->vertex_count, figure->vertex_count);
    most->reaction_count = max_size(most->reaction_count, figure->reaction_count);
    most->torque_count = max_size(most->torque_count, figure->torque_count);
    most->angle_count = max_size(most->angle_count, figure->angle_count);
}

size_t pose_bytes(const Figure *figure, PoseDetail detail) {
    const PoseLayout layout = layout_of(figure, detail);
    size_t bytes = 0;
    for (size_t i = 0; i < POSE_ARRAYS; i++) bytes += layout.arrays[i].bytes;
    return bytes;
}

bool pose_allocate(Pose *pose, const Figure *figure, PoseDetail detail, Arena *arena) {
    const PoseLayout layout = layout_of(figure, detail);
    char *block = arena_alloc(arena, pose_bytes(figure, detail), 1);
    if (!block) return false;
    *pose = (Pose){.bent_link = NO_INDEX};
    for (size_t i = 0; i < POSE_ARRAYS; i++) {
        memcpy((char *)pose + layout.arrays[i].member, (const void *)&block, sizeof block);
        block += layout.arrays[i].bytes;
    }
    return true;
}

void pose_copy(Pose *to, const Pose *from, const Figure *figure, PoseDetail detail) {
    const PoseLayout layout = layout_of(figure, detail);
    to->bent_link = from->bent_link;
    to->bend = from->bend;
    for (size_t i = 0; i < POSE_ARRAYS; i++) {
        const PoseArray array = layout.arrays[i];
        if (array.bytes && array_of(from, array))
            memcpy(array_of(to, array), array_of(from, array), array.bytes);
    }
}

void pose_infer_constraints(Pose *pose, const Figure *figure) {
    const Vec2 gravity = {0, -figure->gravity};
    for (size_t i = 0; i < figure->point_count; i++)
        pose->constraints[i] =
            vec_scale(vec_sub(pose->accelerations[i], gravity), figure->points[i].mass);
}
