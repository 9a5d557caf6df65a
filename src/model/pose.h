/* What a system looks like, in metres with y up. This is all that `view` knows of any system. */
#pragma once

#include "base/geometry.h"

typedef enum PointKind {
    POINT_PIVOT,  /* fixed */
    POINT_BOB,    /* a point mass */
    POINT_JOINT,  /* a massless hinge or end of a rigid link */
    POINT_CENTRE, /* a rigid link's centre of mass */
} PointKind;

typedef struct PointInfo {
    PointKind kind;
    size_t number;    /* i, where the signals xi and yi are this point's; otherwise 0 */
    const char *name; /* "pivot", "elbow", "bead"; or NULL */
    double mass;
} PointInfo;

typedef struct LinkInfo {
    size_t from, to; /* points */
} LinkInfo;

typedef enum GuideKind {
    GUIDE_WIRE,      /* what the system moves on; the camera takes in all of it */
    GUIDE_FURNITURE, /* a table; may run out of the picture */
    GUIDE_MARK       /* a goal line: dashed, and taken in by the camera */
} GuideKind;

typedef struct Guide {
    GuideKind kind;
    const Vec2 *points;
    size_t count;
} Guide;

/* The parts that never change. */
typedef struct Figure {
    const PointInfo *points;
    const LinkInfo *links;
    const Guide *guides;
    size_t point_count, link_count, guide_count;
    size_t reaction_count, torque_count, angle_count;
    size_t tip;     /* the point that carries the lamp unless the scene says otherwise */
    double gravity; /* m/s^2, downward */
} Figure;

/* A guide's force on a point; drawn as an arrow, coloured as a link with this tension would be. */
typedef struct Reaction {
    size_t point;
    Vec2 force;
    double tension;
} Reaction;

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
    POSE_POINTS, /* points, and the bend */
    POSE_FORCES, /* tensions, reactions, torques */
    POSE_MOTION  /* velocities, accelerations, angles */
} PoseDetail;

/* One instant. The caller provides the arrays, sized by the Figure. */
typedef struct Pose {
    Vec2 *points;
    size_t bent_link; /* the link that passes over `bend`; the caller presets NO_INDEX */
    Vec2 bend;
    double *tensions; /* N, for each link; negative in compression */
    Reaction *reactions;
    Torque *torques;
    Vec2 *velocities, *accelerations; /* for each point */
    Angle *angles;
} Pose;
