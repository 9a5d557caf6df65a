/* After J. Vrbik, "Simulating a Chain Sliding off a Desktop", The Mathematica Journal 13 (2011).
 *
 * The table's edge is the origin, and its top is x < 0. Equal particles 0 to n, joined by massless
 * rods, start at rest along it with particle 0 at the edge. The state is the position and velocity
 * of each particle that hangs, one after another, so that a step need touch no others; those on
 * the table follow from the link that is bent over the edge. links.h has the equations. */
#include "systems/chain/chain.h"

#include "systems/chain/links.h"

enum { CHAIN_LIMIT = 10000, TABLE_PARTS = 3, PARTICLE_SIZE = sizeof(Particle) / sizeof(double) };

static const double DEFAULT_STEP_FACTOR = 0.025;

/* After the particles. */
enum { HELD_HANGING, HELD_LOSS, HELD_DEPARTED, HELD_COUNT };

typedef struct Chain {
    Model model;
    ChainParams params;
    size_t particle_count;
    double time_unit; /* the root of length over gravity */
    SignalInfo signals[4];
    Vec2 top[5], legs[2][2];
} Chain;

static const Chain *chain_of(const Model *model) { return (const Chain *)model; }
static const Particle *particles_of(const double *y) { return (const Particle *)y; }
static const double *held_of(const Chain *chain, const double *y) { return y + chain->model.size; }

static ChainPhase phase_of(const Chain *chain, const double *y) {
    const size_t hanging = (size_t)held_of(chain, y)[HELD_HANGING];
    return (ChainPhase){hanging, chain->particle_count - hanging, chain->params.gravity};
}

/* Meaningless once nothing slides. */
static Edge edge_in(ChainPhase phase, const double *y) {
    return edge_of(&particles_of(y)[phase.hanging - 1]);
}

static void chain_derivative(const Model *model, double *scratch, double t, const double *y,
                             double *dydt) {
    (void)t;
    links_rates(phase_of(chain_of(model), y), particles_of(y), scratch, (Particle *)dydt);
}

static size_t chain_active_size(const Model *model, const double *y) {
    return PARTICLE_SIZE * phase_of(chain_of(model), y).hanging;
}

static Energy chain_energy(const Model *model, double *scratch, double t, const double *y) {
    (void)scratch, (void)t;
    const Chain *chain = chain_of(model);
    const ChainPhase phase = phase_of(chain, y);
    const Particle *particles = particles_of(y);
    const double speed = edge_in(phase, y).speed, mass = chain->params.mass;
    double squares = (double)phase.sliding * speed * speed, heights = 0;
    for (size_t i = 0; i < phase.hanging; i++) {
        squares += vec_dot(particles[i].velocity, particles[i].velocity);
        heights += particles[i].position.y;
    }
    return (Energy){mass * squares / 2, mass * phase.gravity * heights,
                    0 - held_of(chain, y)[HELD_LOSS]};
}

/* Steps start short after each departure, where the bent link's direction is singular, and are
 * shorter for a long chain, whose fastest wave goes as the root of its tension. */
static double chain_next_step(const Model *model, double *scratch, double t, const double *y) {
    (void)t;
    const Chain *chain = chain_of(model);
    const ChainPhase phase = phase_of(chain, y);
    const double factor = chain->params.step_factor, unit = factor * chain->time_unit;
    if (phase.sliding > 0) {
        const double share = edge_in(phase, y).length / chain->params.length;
        return unit * sqrt((share + factor * factor) / (double)phase.hanging);
    }
    const double *tensions = links_tensions(phase, particles_of(y), scratch);
    double largest = 0;
    for (size_t j = 0; j < phase_links(phase); j++)
        if (fabs(tensions[j]) > largest) largest = fabs(tensions[j]);
    return unit / sqrt(chain->params.count + 4 * largest / phase.gravity);
}

static void chain_guards(const Model *model, double *scratch, double t, const double *y,
                         double *out) {
    (void)scratch, (void)t;
    const Chain *chain = chain_of(model);
    const ChainPhase phase = phase_of(chain, y);
    out[0] = phase.sliding > 0 ? edge_in(phase, y).length / chain->params.length - 1 : -1;
}

static EventResult chain_on_event(const Model *model, double *scratch, double t, size_t guard,
                                  double *y, ModelFault *fault) {
    (void)guard;
    const Chain *chain = chain_of(model);
    const double before = chain_energy(model, scratch, t, y).kinetic;
    if (!links_depart(phase_of(chain, y), chain->params.impact.damping, (Particle *)y, scratch)) {
        fault_set(fault, NOWHERE, "the impulse at the table's edge has no solution");
        return EVENT_FAIL;
    }
    double *held = y + model->size;
    held[HELD_HANGING]++;
    held[HELD_LOSS] += before - chain_energy(model, scratch, t, y).kinetic;
    held[HELD_DEPARTED] = t;
    return EVENT_CONTINUE;
}

static const char *chain_refuses(const Model *model, Method method) {
    (void)model;
    return method_is_implicit(method) ? "its impacts leave nothing symplectic to keep" : NULL;
}

/* It leaves at about 1.4 times the root of g times its whole length, so this lets it fall clear
 * by about a fifth of that length. */
static double chain_end_time(const Model *model, double t, const double *y) {
    (void)t;
    const Chain *chain = chain_of(model);
    if (phase_of(chain, y).sliding > 0) return NAN;
    return held_of(chain, y)[HELD_DEPARTED] + 0.15 * sqrt(chain->params.count) * chain->time_unit;
}

static Vec2 position_of(const Chain *chain, ChainPhase phase, Edge edge, const double *y,
                        size_t i) {
    if (i < phase.hanging) return particles_of(y)[i].position;
    return (Vec2){edge.length - chain->params.length * (double)(i + 1 - phase.hanging), 0};
}

/* Turns the hanging links' tensions into newtons, and adds those on the table, where each link
 * pulls what lies behind it. */
static void fill_tensions(const Chain *chain, ChainPhase phase, const double *hanging,
                          double *out) {
    const size_t links = phase_links(phase), count = chain->particle_count - 1;
    for (size_t j = 0; j < links; j++) out[j] = chain->params.mass * hanging[j];
    for (size_t j = links; j < count; j++)
        out[j] = out[links - 1] * (double)(count - j) / (double)phase.sliding;
}

static void chain_signals(const Model *model, double *scratch, double t, const double *y,
                          double *out) {
    (void)t;
    const Chain *chain = chain_of(model);
    const ChainPhase phase = phase_of(chain, y);
    const Edge edge = edge_in(phase, y);
    const size_t count = chain->particle_count;
    for (size_t i = 0; i < count; i++) {
        const Vec2 position = position_of(chain, phase, edge, y, i);
        out[i] = position.x;
        out[count + i] = position.y;
    }
    fill_tensions(chain, phase, links_tensions(phase, particles_of(y), scratch), out + 2 * count);
    out[3 * count - 1] = (double)phase.hanging;
}

static void fill_motion(const Chain *chain, ChainPhase phase, double *scratch, const double *y,
                        Pose *out) {
    Particle *rates = (Particle *)(scratch + LINKS_SCRATCH * chain->particle_count);
    const double *tensions = links_rates(phase, particles_of(y), scratch, rates);
    fill_tensions(chain, phase, tensions, out->tensions);
    for (size_t i = 0; i < phase.hanging; i++) {
        out->velocities[i] = rates[i].position;
        out->accelerations[i] = rates[i].velocity;
    }
    const double speed = edge_in(phase, y).speed;
    for (size_t i = phase.hanging; i < chain->particle_count; i++) {
        out->velocities[i] = (Vec2){speed, 0};
        out->accelerations[i] = (Vec2){tensions[phase.hanging - 1] / (double)phase.sliding, 0};
    }
    pose_infer_constraints(out, &chain->model.figure);
}

static void chain_pose(const Model *model, double *scratch, double t, const double *y,
                       PoseDetail detail, Pose *out) {
    (void)t;
    const Chain *chain = chain_of(model);
    const ChainPhase phase = phase_of(chain, y);
    const Edge edge = edge_in(phase, y);
    for (size_t i = 0; i < chain->particle_count; i++)
        out->points[i] = position_of(chain, phase, edge, y, i);
    if (phase.sliding > 0) {
        out->bent_link = phase.hanging - 1;
        out->bend = (Vec2){0, 0};
    }
    if (detail == POSE_FORCES)
        fill_tensions(chain, phase, links_tensions(phase, particles_of(y), scratch), out->tensions);
    if (detail == POSE_MOTION) fill_motion(chain, phase, scratch, y, out);
}

static void chain_describe(const Model *model, Buffer *out) {
    const Chain *chain = chain_of(model);
    const double particles = (double)chain->particle_count;
    buffer_printf(out, "chain: %.6g m and %.6g kg in all\n",
                  chain->params.count * chain->params.length, particles * chain->params.mass);
    buffer_printf(out, "first impact: at %.6g s\n", sqrt(2 * particles) * chain->time_unit);
}

/* The chain swings in under the table, so the top is thin and bevelled, and the legs stand back. */
static void build_table(Chain *chain, FigurePart parts[TABLE_PARTS]) {
    const double link = chain->params.length, whole = chain->params.count * link;
    const double back = -whole - fmax(link, 0.05 * whole), under = 0.015 * back;
    const Vec2 top[] = {{back, 0}, {0, 0}, {3 * under, under}, {back, under}, {back, 0}};
    for (size_t i = 0; i < COUNT_OF(top); i++) chain->top[i] = top[i];
    parts[0] = (FigurePart){.kind = PART_LINE,
                            .path = chain->top,
                            .path_count = COUNT_OF(top),
                            .standoff = {-1, -1},
                            .unframed = true};
    for (size_t i = 0; i < COUNT_OF(chain->legs); i++) {
        const double x = back * (i == 0 ? 0.3 : 0.9);
        chain->legs[i][0] = (Vec2){x, under};
        chain->legs[i][1] = (Vec2){x, back};
        parts[1 + i] = parts[0];
        parts[1 + i].path = chain->legs[i], parts[1 + i].path_count = 2, parts[1 + i].fades = true;
    }
}

static bool build_figure(Chain *chain, Arena *arena) {
    const size_t count = chain->particle_count;
    PointInfo *points = ARENA_NEW(arena, PointInfo, count);
    FigurePart *parts = ARENA_NEW(arena, FigurePart, count - 1 + TABLE_PARTS);
    if (!points || !parts) return false;
    for (size_t i = 0; i < count; i++)
        points[i] = (PointInfo){POINT_BOB, i + 1, NULL, chain->params.mass};
    points[count - 1].name = "tail";
    for (size_t j = 0; j + 1 < count; j++)
        parts[j] = (FigurePart){.kind = PART_ROD, .from = j, .to = j + 1, .loaded = true};
    build_table(chain, parts + count - 1);
    chain->model.figure = (Figure){.points = points,
                                   .parts = parts,
                                   .part_count = count - 1 + TABLE_PARTS,
                                   .point_count = count,
                                   .tip = 0,
                                   .gravity = chain->params.gravity};
    return true;
}

static void name_signals(Chain *chain) {
    const size_t count = chain->particle_count;
    chain->signals[0] =
        (SignalInfo){SIGNAL("x", "Horizontal position", "x", DIM_LENGTH), .count = count};
    chain->signals[1] = (SignalInfo){SIGNAL("y", "Height", "y", DIM_LENGTH), .count = count};
    chain->signals[2] =
        (SignalInfo){SIGNAL("tension", "Tension", "T", DIM_FORCE), .count = count - 1};
    chain->signals[3] = (SignalInfo){SIGNAL("fallen", "Particles off the table", "k", DIM_NONE)};
    chain->model.signals = chain->signals;
    chain->model.signal_count = COUNT_OF(chain->signals);
}

/* Free flight has no farthest point, so distances count only while the chain is on the table. */
static double energy_scale(const ChainParams *params) {
    const size_t count = (size_t)params->count;
    double links = 0;
    for (size_t i = 0; i <= count; i++) links += (double)max_size(i, count - i);
    return params->gravity * params->mass * params->length * links;
}

static const Model *chain_create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    const ChainParams *params = setup->params;
    const size_t count = (size_t)params->count + 1, size = PARTICLE_SIZE * count;
    Chain *chain = ARENA_NEW(arena, Chain, 1);
    double *start = ARENA_NEW(arena, double, size + HELD_COUNT);
    if (!chain || !start) return diag_no_memory(diag), NULL;
    start[size + HELD_HANGING] = 1;
    *chain = (Chain){.model = {.class = &chain_class,
                               .size = size,
                               .held = HELD_COUNT,
                               .phase = size,
                               .coordinates = size / 2,
                               .guard_count = 1,
                               .scratch = (LINKS_SCRATCH + PARTICLE_SIZE) * count,
                               .start = start,
                               .energy_scale = energy_scale(params),
                               .built_in = true,
                               .has_energy = true,
                               .keeps_energy = true},
                     .params = *params,
                     .particle_count = count,
                     .time_unit = sqrt(params->length / params->gravity)};
    name_signals(chain);
    if (!build_figure(chain, arena)) return diag_no_memory(diag), NULL;
    if (is_set(setup->dt) && params->step_factor != DEFAULT_STEP_FACTOR)
        diag_warning(diag, origin_of(&params->origin, "step_factor"),
                     "\"step_factor\" has no effect with a fixed step");
    return &chain->model;
}

static const Field impact_fields[] = {
    {FIELD("damping", FIELD_REAL, ImpactSpec, damping), .fallback = "none", .words = WORDS("none"),
     .bounds = BETWEEN(0.01, 1e6),
     .help = "The link's damping, over the root of its stiffness times a particle's mass. "
             "`none` leaves the impact inelastic."},
};
static const Schema impact_schema = {"impact", "Makes the link a stiff, damped spring.",
                                     FIELDS(ImpactSpec, impact_fields)};

static const Field chain_fields[] = {
    {FIELD("count", FIELD_INTEGER, ChainParams, count), .fallback = "20",
     .bounds = BETWEEN(1, CHAIN_LIMIT), .help = "Links; there is one particle more."},
    {FIELD("length", FIELD_REAL, ChainParams, length), .fallback = "1", .dimension = DIM_LENGTH,
     .bounds = BETWEEN(1e-9, 1e9), .help = "Of each link."},
    {FIELD("mass", FIELD_REAL, ChainParams, mass), .fallback = "1", .dimension = DIM_MASS,
     .bounds = BETWEEN(1e-12, 1e12), .help = "Of each particle."},
    {FIELD("gravity", FIELD_REAL, ChainParams, gravity), .fallback = "9.80665",
     .dimension = DIM_ACCELERATION, .bounds = BETWEEN(1e-9, 1e9),
     .help = "Downward. Without it the chain would never leave."},
    {FIELD("impact", FIELD_MAPPING, ChainParams, impact), .schema = &impact_schema,
     .fallback = "inelastic", .words = WORDS("inelastic"),
     .help = "How a link takes the jerk as each particle leaves the table."},
    {FIELD("step_factor", FIELD_REAL, ChainParams, step_factor), .fallback = "0.025",
     .bounds = BETWEEN(0.001, 0.5),
     .help = "Adaptive steps are in proportion to this, and RK4's error to its fourth power."},
};

const ModelClass chain_class = {
    .schema = {"chain", "Equal particles on rigid links, sliding off a frictionless table.",
               FIELDS(ChainParams, chain_fields)},
    .create = chain_create,
    .derivative = chain_derivative,
    .energy = chain_energy,
    .signals = chain_signals,
    .pose = chain_pose,
    .next_step = chain_next_step,
    .active_size = chain_active_size,
    .refuses = chain_refuses,
    .guards = chain_guards,
    .on_event = chain_on_event,
    .end_time = chain_end_time,
    .describe = chain_describe,
};
