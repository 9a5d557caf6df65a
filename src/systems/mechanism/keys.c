#include "systems/mechanism/keys.h"

#include "systems/bead/shapes.h"

#define AUTO .fallback = "auto", .words = WORDS("auto")
#define NONE .fallback = "none", .words = WORDS("none")
#define EXTENT .dimension = DIM_LENGTH, .bounds = BETWEEN(1e-9, 1e9)
#define MASS .dimension = DIM_MASS, .bounds = BETWEEN(0, 1e12)
#define FRICTION .fallback = "0", .bounds = BETWEEN(0, 100)
#define TWO .bounds = BETWEEN(2, 2)
#define POINTS WORDS("points", "rods.", "springs.")
#define TURNING WORDS("rods", "bodies", "wheels") /* in the order of MemberKind */

static const Field formula_item = {.type = FIELD_FORMULA};
static const Field point_name_item = {.type = FIELD_REFERENCE, .groups = POINTS};
static const Field place_item = {.type = FIELD_POINT, .dimension = DIM_LENGTH};

/* Points */

static const Field point_fields[] = {
    {FIELD("at", FIELD_POINT, MechanismPointSpec, at), AUTO, .dimension = DIM_LENGTH,
     .help = "Where it is sketched. Only a point with a `path` can leave this out."},
    {FIELD("mass", FIELD_REAL, MechanismPointSpec, mass), .fallback = "0", MASS,
     .help = "Of a particle at this point."},
    {FIELD("velocity", FIELD_POINT, MechanismPointSpec, velocity), AUTO, .dimension = DIM_SPEED,
     .help = "At the start. `auto` is the least that fits the velocities that are given."},
    {FIELD("fixed", FIELD_BOOL, MechanismPointSpec, fixed), .fallback = "false",
     .help = "Whether it is pinned to the ground."},
    {FIELD("path", FIELD_LIST, MechanismPointSpec, path), NONE, .item = &formula_item, TWO,
     .help = "Drives it: x and y, as formulas in t."},
    {FIELD("slides_on", FIELD_VARIANT, MechanismPointSpec, slides_on), NONE,
     .groups = WORDS("rods", "bodies"), .kinds = &wire_kinds,
     .help = "The name of a rod or a body, between whose first two points it slides, or a fixed "
             "wire. It stops dead at either end."},

    {FIELD("dry_friction", FIELD_REAL, MechanismPointSpec, dry_friction), FRICTION,
     .help = "The coefficient of friction on what it `slides_on`, static and sliding alike."},
    {FIELD("drag", FIELD_REAL, MechanismPointSpec, drag), .fallback = "0", .dimension = DIM_DRAG,
     .bounds = NON_NEGATIVE, .help = "The force against its motion, for each unit of speed."},
    {FIELD("force", FIELD_LIST, MechanismPointSpec, force), NONE, .item = &formula_item, TWO,
     .help = "A force on it: x and y, in newtons, as formulas of any signals."},
    {FIELD("radius", FIELD_REAL, MechanismPointSpec, radius), .fallback = "0",
     .dimension = DIM_LENGTH, .bounds = BETWEEN(0, 1e9),
     .help = "Makes it collide with other points that have a radius, and keeps it this far from "
             "walls."},
    {FIELD("shape", FIELD_CHOICE, MechanismPointSpec, shape), .fallback = "auto",
     .choices = WORDS("auto", "ball", "block"),
     .help = "How it is drawn. `auto` is a block for a joint that slides, and otherwise a ball."},
};

static void refuse_beside(const MechanismPointSpec *point, bool given, const char *key,
                          Diag *diag) {
    if (!given) return;
    const char *cause = point->fixed ? "fixed" : "path";
    diag_error(diag, origin_of(&point->origin, key), "\"%s\" cannot move a point that has \"%s\"",
               key, cause);
    diag_hint(diag, "remove \"%s\" or \"%s\"", key, cause);
}

static void check_point(const void *bound, Diag *diag) {
    const MechanismPointSpec *point = bound;
    if (!is_set(point->at.x) && !point->path.count) {
        diag_error(diag, point->origin.where, "this point has no place");
        diag_hint(diag, "give it \"at: [x, y]\", or a \"path\"");
    }
    if (point->dry_friction > 0 && !point_slides(point)) {
        diag_error(diag, origin_of(&point->origin, "dry_friction"),
                   "a point's \"dry_friction\" acts only on what it \"slides_on\"");
        diag_hint(diag, "for friction against a wall, give the wall \"dry_friction\"");
    }
    if (!point->fixed && !point->path.count) return;
    refuse_beside(point, point->fixed && point->path.count, "path", diag);
    refuse_beside(point, is_set(point->velocity.x), "velocity", diag);
    refuse_beside(point, point->slides_on.variant.schema, "slides_on", diag);
    refuse_beside(point, point->force.count, "force", diag);
    refuse_beside(point, point->fixed && point->drag > 0, "drag", diag);
}

static const Schema point_schema = {
    "joint", "A point of a mechanism: a hinge, a particle or a support.",
    FIELDS(MechanismPointSpec, point_fields), .shorthand = "at", .check = check_point};

/* Rods and springs */

#define STRAND_FIELDS                                                                              \
    {FIELD("ends", FIELD_LIST, StrandSpec, ends), .required = true, .item = &point_name_item, TWO, \
     .help = "The names of the two points that it joins."},                                        \
        {FIELD("mass", FIELD_REAL, StrandSpec, mass), .fallback = "0", MASS,                       \
         .help = "Spread evenly along it."},                                                       \
        {FIELD("pieces", FIELD_INTEGER, StrandSpec, pieces), .fallback = "1",                      \
         .bounds = BETWEEN(1, MECHANISM_PIECE_LIMIT),                                              \
         .help = "Cuts it into equal pieces, hinged together. The joints are NAME.1, NAME.2 and "  \
                 "so on."},                                                                        \
    {                                                                                              \
        FIELD("curve", FIELD_LIST, StrandSpec, curve), NONE,                                       \
            .item = &formula_item, TWO,                                                            \
            .help =                                                                                \
                "Where its pieces start: x and y, as formulas in u, from 0 at its first end to 1." \
    }

static const Field rod_fields[] = {
    STRAND_FIELDS,
    {FIELD("length", FIELD_REAL, StrandSpec, length), AUTO, EXTENT,
     .help = "Of the whole. `auto` is as sketched."},
};

static const Field spring_fields[] = {
    STRAND_FIELDS,
    {FIELD("length", FIELD_REAL, StrandSpec, length), AUTO, .dimension = DIM_LENGTH,
     .bounds = BETWEEN(0, 1e9), .help = "At rest. `auto` is as sketched."},
    {FIELD("stiffness", FIELD_REAL, StrandSpec, stiffness), .required = true,
     .dimension = DIM_STIFFNESS, .bounds = NON_NEGATIVE, .help = "Of the whole."},
    {FIELD("damping", FIELD_REAL, StrandSpec, damping), .fallback = "0", .dimension = DIM_DRAG,
     .bounds = NON_NEGATIVE,
     .help = "The tension for each unit of the rate at which it stretches."},
};

static void check_strand(const void *bound, Diag *diag) {
    const StrandSpec *strand = bound;
    if (strand->curve.count && strand->pieces == 1) {
        diag_error(diag, origin_of(&strand->origin, "curve"),
                   "one piece cannot follow a \"curve\"");
        diag_hint(diag, "add \"pieces: 50\"");
    }
    if (strand->pieces > 1 && strand->mass == 0) {
        diag_error(diag, origin_of(&strand->origin, "pieces"),
                   "the joints between these pieces have no mass, so nothing decides their motion");
        diag_hint(diag, "give it a \"mass\"; a cord without mass belongs in \"strings\"");
    }
}

static const Schema rod_schema = {"rod", "A rigid bar, or in `pieces` a chain or a rope.",
                                  FIELDS(StrandSpec, rod_fields), .shorthand = "ends",
                                  .check = check_strand};
static const Schema spring_schema = {"spring", "A spring, or in `pieces` an elastic cord.",
                                     FIELDS(StrandSpec, spring_fields), .check = check_strand};

/* Bodies and wheels */

static const Field body_fields[] = {
    {FIELD("points", FIELD_LIST, BodySpec, points), .required = true, .item = &point_name_item,
     .bounds = BETWEEN(2, MECHANISM_THROUGH_LIMIT),
     .help = "The names of the points that it holds, in the shape that they are sketched in."},
    {FIELD("length", FIELD_REAL, BodySpec, length), AUTO, EXTENT,
     .help =
         "Between its first two points; the whole shape is scaled to fit. `auto` is as sketched."},
    {FIELD("mass", FIELD_REAL, BodySpec, mass), .fallback = "0", MASS, .help = "Of the whole."},
    {FIELD("center", FIELD_POINT, BodySpec, centre), AUTO, .dimension = DIM_LENGTH,
     .help = "Its centre of mass: how far from the first point towards the second, then how far to "
             "the left. `auto` is that of a uniform plate."},
    {FIELD("inertia", FIELD_REAL, BodySpec, inertia), AUTO, .dimension = DIM_INERTIA,
     .bounds = NON_NEGATIVE,
     .help = "About its centre of mass. `auto` is that of a uniform plate."},
};

static void check_body(const void *bound, Diag *diag) {
    const BodySpec *body = bound;
    if (!is_set(body->centre.x) || body->mass > 0) return;
    diag_warning(diag, origin_of(&body->origin, "center"),
                 "\"center\" has no effect on a body without mass");
    diag_hint(diag, "give it a \"mass\"");
}

static const Schema body_schema = {"body", "A rigid plate.", FIELDS(BodySpec, body_fields),
                                   .shorthand = "points", .check = check_body};

static const Field wheel_fields[] = {
    {FIELD("center", FIELD_REFERENCE, WheelSpec, centre), .required = true, .groups = POINTS,
     .help = "The name of the point that it turns about."},
    {FIELD("radius", FIELD_REAL, WheelSpec, radius), .required = true, EXTENT,
     .help = "Of its rim."},
    {FIELD("mass", FIELD_REAL, WheelSpec, mass), .fallback = "1", MASS, .help = "Of the whole."},
    {FIELD("inertia", FIELD_REAL, WheelSpec, inertia), .fallback = "disc",
     .words = WORDS("disc", "hoop", "sphere"), .word_offset = offsetof(WheelSpec, form),
     .dimension = DIM_INERTIA, .bounds = NON_NEGATIVE,
     .help = "About its centre, or the solid whose inertia it has."},
    {FIELD("rolls_on", FIELD_REFERENCE, WheelSpec, rolls_on), NONE, .groups = WORDS("walls"),
     .help = "The name of a straight wall that it can neither leave nor slip on. It stops dead at "
             "either end."},
};

static const Schema wheel_schema = {"wheel", "A wheel. On other walls it lands, slips and grips.",
                                    FIELDS(WheelSpec, wheel_fields)};

/* Strings and walls */

static const Field string_fields[] = {
    {FIELD("through", FIELD_LIST, StringSpec, through), .required = true, .item = &point_name_item,
     .bounds = BETWEEN(2, MECHANISM_THROUGH_LIMIT),
     .help = "The names of its two ends, and between them of any points that serve as pulleys."},
    {FIELD("length", FIELD_REAL, StringSpec, length), AUTO, EXTENT,
     .help = "Of the whole. `auto` is as sketched, so that it starts taut."},
    {FIELD("restitution", FIELD_REAL, StringSpec, restitution), .fallback = "0",
     .bounds = BETWEEN(0, 1), .help = "The share of the speed that rebounds when it snaps taut."},
};

static const Schema string_schema = {"string", "A light string, which pulls but cannot push.",
                                     FIELDS(StringSpec, string_fields), .shorthand = "through"};

static const Field wall_fields[] = {
    {FIELD("ends", FIELD_LIST, WallSpec, ends), NONE, .item = &place_item, TWO,
     .help = "Of a straight wall. A floor runs from left to right."},
    {FIELD("wire", FIELD_VARIANT, WallSpec, wire), NONE, .kinds = &wire_kinds,
     .help = "The curve of a wall that is not straight."},
    {FIELD("restitution", FIELD_REAL, WallSpec, restitution), .fallback = "0",
     .bounds = BETWEEN(0, 1), .help = "The share of the speed of approach that rebounds."},
    {FIELD("dry_friction", FIELD_REAL, WallSpec, dry_friction), FRICTION,
     .help = "The coefficient of friction, static and sliding alike."},
};

static void check_wall(const void *bound, Diag *diag) {
    const WallSpec *wall = bound;
    if (!wall->ends.count == !wall->wire.schema) {
        diag_error(diag, wall->origin.where, "a wall needs either \"ends\" or a \"wire\"");
        diag_hint(diag, "give just one, as in \"ends: [[-2, 0], [2, 0]]\"");
    }
}

static const Schema wall_schema = {"wall", "A fixed surface that is solid on its right.",
                                   FIELDS(WallSpec, wall_fields), .shorthand = "ends",
                                   .check = check_wall};

/* Motors */

static const Field motor_fields[] = {
    {FIELD("turns", FIELD_REFERENCE, MotorSpec, turns), .required = true, .groups = TURNING,
     .help = "The name of a rod, a body or a wheel."},
    {FIELD("against", FIELD_REFERENCE, MotorSpec, against), NONE, .groups = TURNING,
     .help = "The rod, body or wheel that it is mounted on, if not the ground."},
    {FIELD("speed", FIELD_REAL, MotorSpec, speed), NONE, .dimension = DIM_ANGULAR_VELOCITY,
     .bounds = BETWEEN(-1e9, 1e9), .help = "Steady, and counter-clockwise."},
    {FIELD("angle", FIELD_FORMULA, MotorSpec, angle), NONE,
     .help = "Turned since the start, as a formula in t."},
    {FIELD("torque", FIELD_FORMULA, MotorSpec, torque), NONE,
     .help = "In N m, as a formula of any signals."},
};

static void check_motor(const void *bound, Diag *diag) {
    const MotorSpec *motor = bound;
    if (is_set(motor->speed) + !!motor->angle.text + !!motor->torque.text == 1) return;
    diag_error(diag, motor->origin.where,
               "a motor needs one of \"speed\", \"angle\" and \"torque\"");
    diag_hint(diag, "give just one, as in \"speed: 30rpm\"");
}

static const Schema motor_schema = {"motor", "Turns a part.", FIELDS(MotorSpec, motor_fields),
                                    .check = check_motor};

/* The system */

#define GROUP(key, member, item_schema)                                                            \
    FIELD(key, FIELD_NAMED, MechanismSpec, member), .item = &(const Field) {                       \
        .type = FIELD_MAPPING, .schema = &(item_schema)                                            \
    }
#define ANY_NUMBER .bounds = BETWEEN(0, MECHANISM_GROUP_LIMIT)

const Field mechanism_fields[MECHANISM_FIELD_COUNT] = {
    {FIELD("gravity", FIELD_REAL, MechanismSpec, gravity), .fallback = "9.80665",
     .dimension = DIM_ACCELERATION, .bounds = BETWEEN(0, 1e9), .help = "Downward."},
    {FIELD("restitution", FIELD_REAL, MechanismSpec, restitution), .fallback = "1",
     .bounds = BETWEEN(0, 1),
     .help = "The share of the speed of approach that rebounds when two points collide."},
    {GROUP("points", points, point_schema), .required = true,
     .bounds = BETWEEN(1, MECHANISM_GROUP_LIMIT),
     .help = "The joints, particles and supports, by name."},
    {GROUP("rods", rods, rod_schema), .listed = true, ANY_NUMBER,
     .help = "By name, or as a list of pairs, in which [A, B] is named AB."},
    {GROUP("bodies", bodies, body_schema), ANY_NUMBER, .help = "Rigid plates, by name."},
    {GROUP("wheels", wheels, wheel_schema), ANY_NUMBER, .help = "By name."},
    {GROUP("springs", springs, spring_schema), ANY_NUMBER, .help = "By name."},
    {GROUP("strings", strings, string_schema), ANY_NUMBER, .help = "By name."},
    {GROUP("walls", walls, wall_schema), ANY_NUMBER, .help = "By name."},
    {GROUP("motors", motors, motor_schema), ANY_NUMBER, .help = "By name."},
};
