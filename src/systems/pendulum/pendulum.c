/* The pendulum as a model: its keys, signals and pose. The equations are in dynamics.h. */
#include "base/maths.h"
#include "systems/pendulum/dynamics.h"

#include <string.h>

enum { PERIODS_SHOWN = 10 };

static const SignalInfo families[] = {
    {SIGNAL("theta", "Angle", "\\theta", DIM_ANGLE), .rate = "omega"},
    {SIGNAL("omega", "Angular velocity", "\\omega", DIM_ANGULAR_VELOCITY)},
    {SIGNAL("x", "Horizontal position", "x", DIM_LENGTH)},
    {SIGNAL("y", "Height", "y", DIM_LENGTH)},
    {SIGNAL("tension", "Tension", "T", DIM_FORCE)},
};

/* The scratch is a record, then the solver's own. */
static Rods scratch_rods(const Model *model, double *scratch, const double *angles) {
    const size_t n = link_count(model);
    return rods_at(n, model->lanes.constants, angles, scratch + RECORD_SINES(n),
                   scratch + RECORD_SIZE(n));
}

static void derivative(const Model *model, double *scratch, double t, const double *y,
                       double *dydt) {
    const Rods rods = scratch_rods(model, scratch, y);
    (void)t;
    rods_derivative(&rods, ((const Pendulum *)model)->damped, y, dydt);
}

static Energy energy(const Model *model, double *scratch, double t, const double *y) {
    (void)t;
    const Rods rods = scratch_rods(model, scratch, y);
    rods_energy(&rods, y, scratch);
    return (Energy){scratch[RECORD_KINETIC], scratch[RECORD_POTENTIAL], scratch[RECORD_WORK]};
}

/* Makes the scratch a record, but for its energies. */
static void find_forces(const Model *model, double *scratch, double t, const double *y) {
    memcpy(scratch + RECORD_STATE, y, model->size * sizeof *y);
    derivative(model, scratch, t, y, scratch + RECORD_STATE + model->size);
}

static void record_signals(const Model *model, const double *record, double *out) {
    rods_signals(link_count(model), 1, model->lanes.constants, record, out);
}

static void signals(const Model *model, double *scratch, double t, const double *y, double *out) {
    find_forces(model, scratch, t, y);
    record_signals(model, scratch, out);
}

static void pose_motion(const Model *model, const double *record, Pose *out) {
    const size_t n = link_count(model);
    const double *angles = record + RECORD_STATE, *rates = angles + n,
                 *turning = rates + model->size;
    const double *sines = record + RECORD_SINES(n), *cosines = sines + n;
    out->velocities[0] = out->accelerations[0] = (Vec2){0, 0};
    for (size_t i = 0; i < n; i++) {
        const Vec2 rod =
            vec_scale((Vec2){sines[i], -cosines[i]}, ROD(model->lanes.constants, i, ROD_LENGTH));
        out->velocities[i + 1] = vec_step(out->velocities[i], vec_left(rod), rates[i]);
        out->accelerations[i + 1] = vec_step(
            vec_step(out->accelerations[i], vec_left(rod), turning[i]), rod, -rates[i] * rates[i]);
        out->angles[i] = (Angle){out->points[i], 0, fold_angle(angles[i]),
                                 ((const Pendulum *)model)->angle_symbols[i]};
    }
    pose_infer_constraints(out, &model->figure);
}

static void record_pose(const Model *model, const double *record, PoseDetail detail, Pose *out) {
    const size_t n = link_count(model);
    const double *sines = record + RECORD_SINES(n), *cosines = sines + n;
    Vec2 bob = out->points[0] = (Vec2){0, 0};
    for (size_t i = 0; i < n; i++) {
        bob = vec_step(bob, (Vec2){sines[i], -cosines[i]},
                       ROD(model->lanes.constants, i, ROD_LENGTH));
        out->points[i + 1] = bob;
        if (detail >= POSE_FORCES) out->tensions[i] = cosines[n + i];
    }
    if (detail >= POSE_MOTION) pose_motion(model, record, out);
}

static void pose(const Model *model, double *scratch, double t, const double *y, PoseDetail detail,
                 Pose *out) {
    const size_t n = link_count(model);
    if (detail == POSE_POINTS)
        lane_sincos(n, y, scratch + RECORD_SINES(n), scratch + RECORD_SINES(n) + n);
    else
        find_forces(model, scratch, t, y);
    record_pose(model, scratch, detail, out);
}

/* p_i is rod i's length times the momentum, across that rod, of all that hangs from it. */
static void to_canonical(const Model *model, double *scratch, double t, const double *y,
                         double *z) {
    (void)t;
    const size_t n = link_count(model);
    const Rods rods = scratch_rods(model, scratch, y);
    double *vx = rods.ratios, *vy = rods.shears;
    Vec2 velocity = {0, 0}, momentum = {0, 0};
    for (size_t i = 0; i < n; i++) {
        velocity = vec_step(velocity, (Vec2){rods.cosines[i], rods.sines[i]},
                            ROD(rods.constants, i, ROD_LENGTH) * y[n + i]);
        vx[i] = velocity.x, vy[i] = velocity.y;
    }
    for (size_t i = n; i-- > 0;) {
        momentum = vec_step(momentum, (Vec2){vx[i], vy[i]}, ROD(rods.constants, i, ROD_MASS));
        z[i] = y[i];
        z[n + i] = ROD(rods.constants, i, ROD_LENGTH) *
                   vec_dot(momentum, (Vec2){rods.cosines[i], rods.sines[i]});
    }
    z[2 * n] = y[2 * n];
}

/* The rates are those that impulsive torques p would give from rest, so the solver for forces finds
 * them too. It leaves the impulsive tensions. */
static Rods find_rates(const Model *model, double *scratch, const double *z, double *rates) {
    const Rods rods = scratch_rods(model, scratch, z);
    for (size_t i = 0; i < rods.n; i++) {
        rods.shears[i] = z[rods.n + i] * ROD(rods.constants, i, ROD_PER_LENGTH);
        rods.tensions[i] = rates[i] = 0;
    }
    rods_respond(&rods, true, rates);
    return rods;
}

static void from_canonical(const Model *model, double *scratch, double t, const double *z,
                           double *y) {
    (void)t;
    const size_t n = link_count(model);
    find_rates(model, scratch, z, y + n);
    memcpy(y, z, n * sizeof *y);
    y[2 * n] = z[2 * n];
}

static void canonical_derivative(const Model *model, double *scratch, double t, const double *z,
                                 double *dzdt) {
    const size_t n = link_count(model);
    const Rods rods = find_rates(model, scratch, z, dzdt);
    (void)t;
    dzdt[2 * n] = rods_damp(&rods, dzdt);
    double weight = 0;
    for (size_t i = n; i-- > 0;) {
        weight += GRAVITY(rods.constants) * ROD(rods.constants, i, ROD_MASS);
        dzdt[n + i] = ROD(rods.constants, i, ROD_LENGTH) *
                      (dzdt[i] * rods.tensions[i] - weight * rods.sines[i] + rods.shears[i]);
    }
}

static void describe(const Model *model, Buffer *out) {
    const size_t n = link_count(model), shown = min_size(n, PERIODS_SHOWN);
    const double *constants = model->lanes.constants;
    if (GRAVITY(constants) == 0) return;
    buffer_add(out, "periods of the normal modes:");
    for (size_t mode = 0; mode < shown; mode++)
        buffer_printf(out, "%s %.7g s", mode ? "," : "",
                      2 * PI /
                          sqrt(GRAVITY(constants) * pendulum_mode_stiffness(n, constants, mode)));
    if (shown < n) buffer_printf(out, " and %zu shorter", n - shown);
    buffer_add(out, "\n");
}

/* A heatmap makes a model for each pixel, so the usual ones are not printed. */
static const char *angle_symbol(size_t link, Arena *arena) {
    static const char *const usual[] = {"\\theta_{1}", "\\theta_{2}", "\\theta_{3}"};
    return link < COUNT_OF(usual) ? usual[link] : arena_printf(arena, "\\theta_{%zu}", link + 1);
}

static bool build_figure(Pendulum *pendulum, Arena *arena) {
    const size_t n = link_count(&pendulum->model);
    const double *constants = pendulum->model.lanes.constants;
    PointInfo *points = ARENA_NEW(arena, PointInfo, n + 1);
    FigurePart *rods = ARENA_NEW(arena, FigurePart, n);
    const char **symbols = ARENA_NEW(arena, const char *, n);
    if (!points || !rods || !symbols) return false;
    points[0] = (PointInfo){POINT_PIVOT, 0, "pivot", 0};
    for (size_t i = 0; i < n; i++) {
        points[i + 1] = (PointInfo){POINT_BOB, i + 1, NULL, ROD(constants, i, ROD_MASS)};
        rods[i] = (FigurePart){.kind = PART_ROD, .from = i, .to = i + 1, .loaded = true};
        symbols[i] = n == 1 ? "\\theta" : angle_symbol(i, arena);
        if (!symbols[i]) return false;
    }
    pendulum->angle_symbols = symbols;
    pendulum->model.figure = (Figure){.points = points,
                                      .parts = rods,
                                      .part_count = n,
                                      .point_count = n + 1,
                                      .angle_count = n,
                                      .tip = n,
                                      .gravity = GRAVITY(constants)};
    return true;
}

static const Model *create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    const PendulumParams *params = setup->params;
    const size_t n = params->links.count, constant_count = CONSTANT_COUNT(n);
    Pendulum *pendulum = ARENA_NEW(arena, Pendulum, 1);
    double *constants = ARENA_NEW(arena, double, constant_count + STATE_SIZE(n));
    bool *is_angle = ARENA_NEW(arena, bool, n);
    if (!pendulum || !constants || !is_angle) return diag_no_memory(diag), NULL;
    if (!pendulum_start(params, constants, constants + constant_count, diag)) return NULL;

    double reach = 0, moment = 0;
    for (size_t i = 0; i < n; i++) {
        is_angle[i] = true;
        reach += ROD(constants, i, ROD_LENGTH);
        moment += ROD(constants, i, ROD_MASS) * reach;
        pendulum->damped |= ROD(constants, i, ROD_DAMPING) > 0;
    }
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        pendulum->signals[i] = families[i];
        pendulum->signals[i].count = n;
    }
    pendulum->params = params;
    pendulum->model = (Model){
        .class = &pendulum_class,
        .size = STATE_SIZE(n),
        .coordinates = n,
        .is_angle = is_angle,
        .phase = 2 * n,
        .freedom = n,
        .scratch = RECORD_SIZE(n) + SOLVE_SCRATCH(n),
        .start = constants + constant_count,
        .energy_scale = params->gravity * moment,
        .built_in = true,
        .has_energy = true,
        .keeps_energy = true,
        .signals = pendulum->signals,
        .signal_count = COUNT_OF(families),
        .state_values = 2 * n,
        .lanes = pendulum_lanes(n, pendulum->damped, constants),
    };
    if (!build_figure(pendulum, arena)) return diag_no_memory(diag), NULL;
    return &pendulum->model;
}

#define NONE .fallback = "none", .words = WORDS("none")

static const Field link_fields[] = {
    {FIELD("length", FIELD_REAL, PendulumLink, length), .fallback = "1", .dimension = DIM_LENGTH,
     .bounds = BETWEEN(1e-30, 1e30), .help = "The length of the rod."},
    {FIELD("mass", FIELD_REAL, PendulumLink, mass), .fallback = "1", .dimension = DIM_MASS,
     .bounds = BETWEEN(1e-30, 1e30), .help = "The mass of the bob at the rod's far end."},
    {FIELD("angle", FIELD_REAL, PendulumLink, angle), .fallback = "0", .dimension = DIM_ANGLE,
     .bounds = BETWEEN(-1e6, 1e6),
     .help = "The rod's angle at the start, counter-clockwise from straight down."},
    {FIELD("velocity", FIELD_REAL, PendulumLink, velocity), .fallback = "0",
     .dimension = DIM_ANGULAR_VELOCITY, .bounds = BETWEEN(-1e30, 1e30),
     .help = "The rod's angular velocity at the start."},
    {FIELD("position", FIELD_POINT, PendulumLink, position), NONE, .dimension = DIM_LENGTH,
     .help = "Where the bob starts, measured from the pivot with y up. It takes the place of "
             "`length` and `angle`."},
    {FIELD("damping", FIELD_REAL, PendulumLink, damping), .fallback = "0",
     .dimension = DIM_JOINT_DAMPING, .bounds = BETWEEN(0, 1e30),
     .help = "Friction in the joint that the rod hangs from: the torque for each rad/s at which "
             "the joint bends."},
    {FIELD("count", FIELD_INTEGER, PendulumLink, count), .fallback = "1",
     .bounds = BETWEEN(1, PENDULUM_LINK_LIMIT), .help = "Repeats this link."},
};

static const Schema link_schema = {"link", "A massless rod with a point mass at its far end.",
                                   FIELDS(PendulumLink, link_fields), .repeat = "count"};
static const Field link_item = {.type = FIELD_MAPPING, .schema = &link_schema};

static const Field mode_fields[] = {
    {FIELD("number", FIELD_INTEGER, PendulumMode, number), .fallback = "1",
     .bounds = BETWEEN(1, PENDULUM_LINK_LIMIT),
     .help = "Which mode: 1 is the slowest, and there is one for each link."},
    {FIELD("amplitude", FIELD_REAL, PendulumMode, amplitude), .fallback = "10deg",
     .dimension = DIM_ANGLE, .bounds = BETWEEN(-1e6, 1e6),
     .help = "The angle of the link that swings most. If it is positive, the first link starts to "
             "the right."},
};

static const Schema mode_schema = {"mode", "A normal mode of small swings about hanging rest.",
                                   FIELDS(PendulumMode, mode_fields), .shorthand = "number"};
static const Field mode_item = {.type = FIELD_MAPPING, .schema = &mode_schema};

static const Field pendulum_fields[] = {
    {FIELD("gravity", FIELD_REAL, PendulumParams, gravity), .fallback = "9.80665",
     .dimension = DIM_ACCELERATION, .bounds = BETWEEN(0, 1e30),
     .help = "The acceleration of free fall."},
    {FIELD("links", FIELD_LIST, PendulumParams, links), .item = &link_item, .default_count = 2,
     .bounds = BETWEEN(1, PENDULUM_LINK_LIMIT), .help = "The links, from the pivot down."},
    {FIELD("modes", FIELD_LIST, PendulumParams, modes), .item = &mode_item, NONE,
     .bounds = BETWEEN(0, 100),
     .help = "Normal modes to start in. Their angles are added to the links' own."},
};

const ModelClass pendulum_class = {
    .schema = {"pendulum", "Point masses on massless rods, hung from a fixed pivot.",
               FIELDS(PendulumParams, pendulum_fields)},
    .create = create,
    .derivative = derivative,
    .energy = energy,
    .signals = signals,
    .pose = pose,
    .to_canonical = to_canonical,
    .from_canonical = from_canonical,
    .canonical_derivative = canonical_derivative,
    .record_signals = record_signals,
    .record_pose = record_pose,
    .drag = pendulum_drag,
    .describe = describe,
};
