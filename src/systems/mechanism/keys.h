/* The keys of `system: mechanism`. */
#pragma once

#include "schema/schema.h"

enum {
    MECHANISM_POINT_LIMIT = 10000, /* with the joints between pieces */
    MECHANISM_GROUP_LIMIT = 2048,  /* named parts of each kind */
    MECHANISM_PIECE_LIMIT = 5000,
    MECHANISM_THROUGH_LIMIT = 100, /* points of a body or a string */
    MECHANISM_CONTACT_LIMIT =
        20000,                    /* pairs that could touch: of points, or of a point and a wall */
    MECHANISM_ROW_LIMIT = 100000, /* constraints, apart from those contacts */
    MECHANISM_ENTRY_LIMIT = 2000000 /* of the factored matrix */
};

typedef enum PointShape { POINT_SHAPE_AUTO, POINT_SHAPE_BALL, POINT_SHAPE_BLOCK } PointShape;

/* The groups of a Reference to a point. */
typedef enum PointGroup { GROUP_POINTS, GROUP_ROD_JOINTS, GROUP_SPRING_JOINTS } PointGroup;

typedef struct MechanismPointSpec {
    Origin origin;
    Vec2 at, velocity;
    double mass, dry_friction, drag, radius;
    bool fixed;
    List path, force;        /* Text: x and y */
    VariantOrName slides_on; /* a wire, or a rod or a body */
    PointShape shape;
} MechanismPointSpec;

static inline bool point_slides(const MechanismPointSpec *point) {
    return point->slides_on.variant.schema || point->slides_on.reference.name.text;
}

/* A rod or a spring. */
typedef struct StrandSpec {
    Origin origin;
    List ends; /* Reference */
    double length, mass;
    int32_t pieces;
    List curve; /* Text: x and y */
    double stiffness, damping;
} StrandSpec;

typedef struct BodySpec {
    Origin origin;
    List points; /* Reference */
    double length, mass, inertia;
    Vec2 centre;
} BodySpec;

typedef enum WheelForm { WHEEL_GIVEN, WHEEL_DISC, WHEEL_HOOP, WHEEL_SPHERE } WheelForm;

typedef struct WheelSpec {
    Origin origin;
    Reference centre, rolls_on;
    double radius, mass, inertia;
    WheelForm form;
} WheelSpec;

typedef struct StringSpec {
    Origin origin;
    List through; /* Reference */
    double length, restitution;
} StringSpec;

typedef struct WallSpec {
    Origin origin;
    List ends; /* Vec2 */
    Variant wire;
    double restitution, dry_friction;
} WallSpec;

typedef struct MotorSpec {
    Origin origin;
    Reference turns, against;
    double speed;
    Text angle, torque;
} MotorSpec;

typedef struct MechanismSpec {
    Origin origin;
    double gravity, restitution;
    NamedList points, rods, bodies, wheels, springs, strings, walls, motors;
} MechanismSpec;

enum { MECHANISM_FIELD_COUNT = 10 };
extern const Field mechanism_fields[MECHANISM_FIELD_COUNT];
