/* A mechanism, as it is built from a scene.
 *
 * Its coordinates q are the x and y of each point, and for each wheel the distance that its rim has
 * turned. The free ones come first; those of fixed and driven points follow. In these coordinates
 * the mass matrix M is constant. Whatever ties them together is a row: a function c(q, t) whose
 * gradient is a row of the Jacobian J, and whose force is its multiplier. Then
 *
 *     M q'' = applied forces + J^T forces,    with c = 0 for each row that holds. */
#pragma once

#include "expr/formula.h"
#include "model/model.h"
#include "systems/bead/wire.h"
#include "systems/mechanism/keys.h"

/* What a signal measures. */
typedef enum Measurand {
    MEASURAND_COORDINATE,
    MEASURAND_SPEED,
    MEASURAND_SUPPORT,
    MEASURAND_ANGLE,
    MEASURAND_LENGTH,
    MEASURAND_TENSION,
    MEASURAND_TORQUE,
    MEASURAND_POWER,
    MEASURAND_CENTRE_X,
    MEASURAND_CENTRE_Y,
    MEASURAND_MOMENTUM_X,
    MEASURAND_MOMENTUM_Y,
    MEASURAND_ANGULAR_MOMENTUM,
    MEASURAND_TIME,
    MEASURAND_KINETIC,
    MEASURAND_POTENTIAL,
    MEASURAND_ENERGY,
    MEASURAND_WORK
} Measurand;

typedef struct SignalSource {
    Measurand measurand;
    unsigned order; /* of the derivative in time */
    size_t index;   /* of the coordinate, or of the member */
} SignalSource;

enum { LOAD_INPUT_LIMIT = 256 };

/* A force or a torque, as a formula of signals. */
typedef struct LoadFormula {
    const Formula *formula; /* NULL if there is none */
    const SignalSource *inputs;
    size_t input_count;
} LoadFormula;

typedef struct Member Member;
typedef struct Track Track;
typedef struct PartSource PartSource;

typedef enum PointRole { ROLE_FREE, ROLE_FIXED, ROLE_DRIVEN } PointRole;

typedef struct MechanismPoint {
    const char *name;
    Location where;
    const MechanismPointSpec *spec; /* NULL for a joint between pieces */
    PointRole role;
    size_t slot; /* the index of its x among the coordinates; its y is the next */
    Vec2 drawn;
    double mass, drag;
    double radius;       /* against walls: its own, or its wheel's */
    const Member *wheel; /* that turns about it, or NULL */
    const Track *guide;  /* the wire that it slides on, or NULL */
    bool supported;      /* it is named, and the ground, a guide or a wall can push on it */
    const Formula *path[2];
    LoadFormula force[2];
} MechanismPoint;

/* A fixed curve that points slide, roll or land on. */
struct Track {
    const Wire *wire; /* NULL if it is straight */
    Vec2 from, tangent;
    double length;
    const Vec2 *outline;
    size_t outline_count;
    const Vec2 *samples; /* of a wire: TRACK_SAMPLES, evenly spaced from end to end */
};

enum { TRACK_SAMPLES = 129 };

typedef enum MemberKind {
    MEMBER_ROD,
    MEMBER_BODY,
    MEMBER_WHEEL,
    MEMBER_SPRING,
    MEMBER_STRING,
    MEMBER_WALL,
    MEMBER_MOTOR,
    MEMBER_KIND_COUNT
} MemberKind;

/* Any named part but a point. What its kind does not use is zero. */
struct Member {
    MemberKind kind;
    const char *name;
    Location where;
    const Origin *spec;   /* the first member of its kind's spec */
    const size_t *points; /* in order; for a rod or a spring, with the joints of its pieces */
    size_t point_count;
    size_t first_joint; /* the point after the first piece */
    size_t row;         /* its first */
    double length;      /* of the whole; a body's between its first two points; a wheel's radius */
    double stiffness, damping;     /* of each piece of a spring */
    Vec2 centre;                   /* of a body, along and to the left, as shares of its length */
    size_t slot;                   /* of a wheel's coordinate */
    const Track *track;            /* of a wall */
    const char *angle_symbol;      /* TeX */
    bool slotted;                  /* something slides on it */
    const Member *turns, *against; /* of a motor; no `against` is the ground */
    double speed;
    const Formula *angle;
    LoadFormula torque;
};

/* What a row measures, in metres. */
typedef enum RowKind {
    ROW_LENGTH, /* of the path through its points */
    ROW_RIVET,  /* how far a body's point is from its `place`, in x or in y */
    ROW_ACROSS, /* how far its first point is to the left of a track, or of the other two's line */
    ROW_ALONG,  /* how far along that; for a wheel, how far its rim has slipped */
    ROW_TURN    /* a motor's lag behind its target, times `length` */
} RowKind;

typedef enum RowLaw {
    LAW_IDLE,   /* between fixed points, so it does nothing */
    LAW_HOLDS,  /* c = 0 */
    LAW_PUSHES, /* c >= 0 and force >= 0, and one of them is 0: a string, a stop, a contact */
    LAW_RUBS,   /* Coulomb friction: c does not change until the force reaches its limit */
    LAW_IMPOSED /* a formula gives the force */
} RowLaw;

typedef enum RowMode {
    MODE_OPEN,
    MODE_BEHIND, /* open, and on the solid side of a wall, which lets it through */
    MODE_CLOSED,
    MODE_SLIDES_FORWARD,
    MODE_SLIDES_BACK,
    MODE_IMPOSED
} RowMode;

/* Its value is sign * (measure - target). */
typedef struct MechanismRow {
    RowKind kind;
    RowLaw law;
    size_t *columns; /* the coordinates that it depends on; a point's are side by side */
    size_t count;
    size_t first;           /* of its gradient, in the array of all gradients */
    size_t lowest, highest; /* of its free columns */
    double sign, target;
    double length;      /* of the bar that is slid on; a motor's lever */
    Vec2 place;         /* ROW_RIVET: as a body's `centre` */
    unsigned axis;      /* ROW_RIVET: 0 for x, 1 for y */
    const Track *track; /* NULL where the track is a bar */
    size_t foot;        /* on a wire: the index of the distance along it that is remembered */
    bool spins;         /* its last column is a wheel's */
    bool from_start;    /* its target is whatever it measures at the start */
    bool is_link;       /* a length between two free points */
    bool on_wall;
    size_t normal;                 /* LAW_RUBS: the row whose force presses the surfaces together */
    double coefficient;            /* of friction, or of restitution */
    double compliance;             /* among rows that could carry one load, the stiffer take more */
    const Member *member;          /* that it belongs to or acts on; or NULL */
    const MechanismPoint *point;   /* that it guides or stops; or NULL */
    const MechanismPoint *partner; /* the other of two balls that can collide; or NULL */
} MechanismRow;

typedef struct MassEntry {
    size_t row, column; /* row >= column; entries at one place add up */
    double value;
} MassEntry;

/* Where things lie in a state. It starts with the free coordinates and their rates. The numbers
 * after `work` are held: they are what was found at the end of the last step. */
typedef struct StateLayout {
    size_t work;
    size_t time, power, force_scale, least_pivot, halvings;
    size_t accelerations, supports; /* for each coordinate */
    size_t forces, modes;           /* for each row */
    size_t feet;
    size_t quarters; /* for each member: its angle, to the nearest quarter turn */
    size_t size;
} StateLayout;

typedef struct IndexList {
    const size_t *items;
    size_t count;
} IndexList;

/* For `marey check`. */
typedef struct AssemblyReport {
    size_t freedom, driven, held;      /* degrees of freedom; those that motors and contacts take */
    size_t closed_rows;                /* strings and contacts, at the start */
    IndexList redundant;               /* rows */
    double moved;                      /* the farthest that a point went from the sketch */
    const MechanismPoint *moved_point; /* NULL if that is negligible */
} AssemblyReport;

typedef struct Mechanism {
    Model model;
    const MechanismSpec *spec;
    MechanismPoint *points; /* the scene's, then the joints between pieces */
    Member *members;        /* by kind */
    MechanismRow *rows;
    MassEntry *masses;
    size_t point_count, member_count, row_count, mass_count;
    size_t first_member[MEMBER_KIND_COUNT + 1];
    size_t free, coordinates; /* how many */
    size_t gradient_size, foot_count, ball_count;
    const size_t *row_order;            /* by `highest`: the order of elimination */
    IndexList guarded;                  /* rows that push or rub */
    IndexList driven, loaded;           /* points with a path; points with a force or drag */
    const double *drawn, *weight;       /* for each coordinate */
    size_t matrix_rows, matrix_entries; /* the most that a solve can need */
    double size;                        /* the sketch's diagonal */
    double total_mass, heaviest;        /* the largest entry of M, or 1 if there is no mass */
    double dt;
    bool finding_dt; /* for `dt: auto`, which must see the error of whole steps */
    StateLayout layout;
    const SignalSource *sources;    /* for each signal */
    const PartSource *part_sources; /* for each part of the figure */
    AssemblyReport report;
} Mechanism;

static inline Vec2 vec_at(const double *coordinates, size_t slot) {
    return (Vec2){coordinates[slot], coordinates[slot + 1]};
}

static inline void vec_accumulate(double *coordinates, size_t slot, Vec2 change) {
    coordinates[slot] += change.x;
    coordinates[slot + 1] += change.y;
}

static inline size_t slot_of(const Mechanism *mechanism, const Member *member, size_t point) {
    return mechanism->points[member->points[point]].slot;
}

/* Which of its points a member's angle is measured to, from its first. */
static inline size_t far_end(const Member *member) {
    return member->kind == MEMBER_BODY ? 1 : member->point_count - 1;
}

/* From its first point to its far end, in positions, velocities or accelerations. */
static inline Vec2 member_span(const Mechanism *mechanism, const Member *member, const double *x) {
    return vec_sub(vec_at(x, slot_of(mechanism, member, far_end(member))),
                   vec_at(x, slot_of(mechanism, member, 0)));
}

/* The point of a bar, given as shares of its length along it and to its left. */
static inline Vec2 place_on_bar(Vec2 from, Vec2 to, Vec2 shares) {
    const Vec2 bar = vec_sub(to, from);
    return vec_step(vec_step(from, bar, shares.x), vec_left(bar), shares.y);
}

/* "rod" */
const char *member_kind_name(MemberKind kind);

enum { ROW_NAME_SIZE = 192 };
/* For messages: rod "AB", the guide of "P". Returns `out`. */
const char *row_name(const MechanismRow *row, char out[ROW_NAME_SIZE]);
