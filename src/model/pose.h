/* What a system looks like, in metres with y up. This is all that `view` knows of any system.
 * A Figure lists the points and the parts that join them; a Pose says where they are at one
 * instant. A point whose place is NaN is not drawn, nor are the parts that it carries. */
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

typedef enum PointKind {
    POINT_PIVOT,  /* fixed */
    POINT_BOB,    /* a point mass */
    POINT_JOINT,  /* a massless hinge or end of a rigid link, drawn solid */
    POINT_CENTRE, /* a rigid link's centre of mass */
    POINT_PIN,    /* a hinge of a mechanism, drawn hollow */
    POINT_HIDDEN, /* can be named and can carry parts, but is not drawn */
} PointKind;

typedef struct PointInfo {
    PointKind kind;
    size_t number;    /* i, where the signals xi and yi are this point's; otherwise 0 */
    const char *name; /* "pivot", "elbow", "bead"; or NULL */
    double mass;
} PointInfo;

/* `from`, `to` and `via` are indices of the figure's points. */
typedef enum PartKind {
    PART_ROD,     /* between `from` and `to` */
    PART_SPRING,  /* a coil between `from` and `to`, of rest `length` (0 if unknown) */
    PART_STRING,  /* from `from`, through `via`, to `to`; sags if that is less than its `length` */
    PART_PLATE,   /* a rigid body that holds `from`, `to` and `via` */
    PART_WHEEL,   /* spoked, about `from`, with a `radius` and a rotation */
    PART_PULLEY,  /* at `from`; a string through that point is drawn round it */
    PART_BALL,    /* a solid of a true `radius` about `from` */
    PART_CIRCLE,  /* an outline of a `radius` about `from` */
    PART_BLOCK,   /* about `from`, with a `size` (0 for a token one) and a rotation */
    PART_SUPPORT, /* a hatched bracket that holds `from`; it turns away from the other parts */
    PART_ARROW,   /* from `from` to `to` */
    PART_IMAGE,   /* one of the scene's pictures, about `from`, with a `size` */
    /* The rest follow their path, or if they have none run from `from` to `to`. */
    PART_WALL,  /* hatched on its right, where it is solid */
    PART_GUIDE, /* a wire or rail that something slides on */
    PART_LINE,  /* a thin line or curve: a goal, a table's edge, a graph */
} PartKind;

/* Members that a kind does not use are left zero. */
typedef struct FigurePart {
    PartKind kind;
    const char *name; /* or NULL */
    size_t from, to;
    const size_t *via;
    size_t via_count;
    /* A fixed path has `path_count` vertices at `path`. One that moves has no `path`: its vertices
     * are the pose's, from `first_vertex` on, and may stop short at a PATH_END. A NaN is a gap. */
    const Vec2 *path;
    size_t path_count, first_vertex;
    double length, radius;
    Vec2 size;
    /* Scenery that bobs rest on is drawn this far away, in units of the largest bob's radius. */
    Vec2 standoff;
    bool resizes;  /* its `size`, or as x its `radius`, is the pose's vertex `first_vertex` */
    bool loaded;   /* the pose gives its tension, which colours it */
    bool dashed;   /* for a part that is drawn as a line */
    bool piece;    /* a rod that is one of many in a rope, and is drawn thinner */
    bool slotted;  /* a rod or plate that something slides on, from `from` to `to` */
    bool fades;    /* a line that fades to nothing over its second half */
    bool unframed; /* may run out of the picture: the camera need not take it in */
} FigurePart;

#define PATH_END ((Vec2){INFINITY, INFINITY})

/* Whether it is the same at every instant. */
static inline bool part_is_fixed(const FigurePart *part) { return part->path != NULL; }

/* What never changes. */
typedef struct Figure {
    const PointInfo *points;
    const FigurePart *parts;
    size_t point_count, part_count;
    size_t vertex_count; /* of all the paths that move */
    size_t reaction_count, torque_count, angle_count;
    size_t load_count; /* the last this many reactions are forces that the scene applies */
    size_t tip;        /* the point that carries the lamp unless the scene says otherwise */
    double gravity;    /* m/s^2, downward */
    /* What the key calls the coloured force, if not tension and compression: "normal force". */
    const char *force_name;
} Figure;

/* The force of a guide or a support on a point, drawn as an arrow. A guide's is coloured as a rod
 * with this `tension` would be; a support's has no sign, so its `tension` is NaN. */
typedef struct Reaction {
    size_t point;
    Vec2 force;
    double tension;
} Reaction;

/* A motor's, drawn as an arc about a point. */
typedef struct Torque {
    size_t point;
    double value; /* N m, counter-clockwise */
} Torque;

/* One of the system's angles. Directions run counter-clockwise from straight down. */
typedef struct Angle {
    Vec2 vertex;
    double from, sweep;
    const char *symbol; /* maths, without the dollars; owned by the model */
} Angle;

/* How much of a pose is wanted; each level includes those before it. */
typedef enum PoseDetail {
    POSE_POINTS, /* points, rotations, vertices and the bend */
    POSE_FORCES, /* tensions, reactions, torques */
    POSE_MOTION  /* velocities, accelerations, constraints, angles */
} PoseDetail;

/* One instant. Its arrays come from pose_allocate, and a model fills them. */
typedef struct Pose {
    Vec2 *points;
    double *rotations; /* for each part; read for wheels and blocks; counter-clockwise, 0 upright */
    Vec2 *vertices;    /* of the paths that move */
    size_t bent_link;  /* the rod that passes over the corner `bend`; the caller presets NO_INDEX */
    Vec2 bend;
    double *tensions; /* N, for each part; read for the loaded ones; negative in compression */
    Reaction *reactions;
    Torque *torques;
    Vec2 *velocities, *accelerations; /* for each point */
    Vec2 *constraints;                /* N, for each point: all the force on it but its weight */
    Angle *angles;
} Pose;

/* Whether it joins points, as a rod, spring, string or plate does. */
static inline bool part_is_link(const FigurePart *part) { return part->kind <= PART_PLATE; }

/* Whether it stands on the one point `from`. */
static inline bool part_is_centred(const FigurePart *part) {
    return part->kind >= PART_WHEEL && part->kind <= PART_IMAGE && part->kind != PART_ARROW;
}

/* Its points in order: `from`, the `via_count` between, and `to`. */
static inline size_t part_point(const FigurePart *part, size_t i) {
    return i == 0 ? part->from : i <= part->via_count ? part->via[i - 1] : part->to;
}

/* The point next to one of a link's ends; NO_INDEX if it is no link, or does not end there. */
static inline size_t part_neighbour(const FigurePart *part, size_t end) {
    if (!part_is_link(part)) return NO_INDEX;
    return part->from == end ? part_point(part, 1)
           : part->to == end ? part_point(part, part->via_count)
                             : NO_INDEX;
}

typedef struct PartPath {
    const Vec2 *points;
    size_t count;
} PartPath;

/* Its path, or if it has none its two ends, which are put in `ends`. */
PartPath part_path(const FigurePart *part, const Pose *pose, Vec2 ends[2]);
/* A block's or a picture's size; as x, the radius of anything else. */
Vec2 part_size(const FigurePart *part, const Pose *pose);
/* The length of the straight lines through its points. */
double part_taut_length(const FigurePart *part, const Pose *pose);

/* Raises the counts of `most` to those of `figure`, so that one pose can serve several figures. */
void figure_widen(Figure *most, const Figure *figure);

/* The bytes of a pose's arrays at this detail. */
size_t pose_bytes(const Figure *figure, PoseDetail detail);
/* Gives a pose zeroed arrays, in one block that starts at `points`. False without memory. */
bool pose_allocate(Pose *pose, const Figure *figure, PoseDetail detail, Arena *arena);
/* Both poses must have room for the figure at this detail. */
void pose_copy(Pose *to, const Pose *from, const Figure *figure, PoseDetail detail);

/* For a model of point masses under gravity: fills the constraints from the accelerations. */
void pose_infer_constraints(Pose *pose, const Figure *figure);
