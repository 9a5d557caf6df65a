#include "systems/chain/links.h"

#include "systems/chain/impact.h"

Edge edge_of(const Particle *last) {
    const double length = vec_length(last->position), speed = vec_length(last->velocity);
    if (length > 0) {
        const Vec2 direction = vec_scale(last->position, 1 / length);
        return (Edge){direction, length, vec_dot(direction, last->velocity)};
    }
    /* Just after a departure, the link points where the particle is going. */
    return (Edge){speed > 0 ? vec_scale(last->velocity, 1 / speed) : (Vec2){0, -1}, 0, speed};
}

/* A tridiagonal system, an entry for each link. Arrays of their own let the loops vectorise. */
typedef struct LinkEquations {
    double *dx, *dy;
    double *cosine; /* with the next link */
    double *value;  /* the right side, and then the solution */
    double *factor; /* what elimination leaves above the diagonal */
} LinkEquations;

static LinkEquations rows_in(double *scratch, size_t count) {
    return (LinkEquations){scratch, scratch + count, scratch + 2 * count, scratch + 3 * count,
                           scratch + 4 * count};
}

static Vec2 direction(const LinkEquations *rows, size_t j) {
    return (Vec2){rows->dx[j], rows->dy[j]};
}

static void measure_straight(size_t count, const Particle *restrict particles, double *restrict dx,
                             double *restrict dy, double *restrict turning) {
    for (size_t j = 0; j < count; j++) {
        const Vec2 span = vec_sub(particles[j].position, particles[j + 1].position);
        const Vec2 relative = vec_sub(particles[j].velocity, particles[j + 1].velocity);
        const double inverse = 1 / vec_length(span);
        const Vec2 unit = vec_scale(span, inverse);
        const double across = vec_cross(unit, relative);
        dx[j] = unit.x;
        dy[j] = unit.y;
        turning[j] = across * across * inverse;
    }
}

static void measure_bends(const LinkEquations *rows, size_t count) {
    for (size_t j = 0; j + 1 < count; j++)
        rows->cosine[j] = vec_dot(direction(rows, j), direction(rows, j + 1));
    rows->cosine[count - 1] = 0;
}

/* Eliminates the first `count` rows, whose diagonals are 2, so that x_j = value_j + factor_j x_j+1.
 * The pivots come as ratios of leading minors: their recurrence has no division to wait for. */
static void eliminate(const LinkEquations *rows, size_t count) {
    const double *restrict cosine = rows->cosine;
    double *restrict value = rows->value, *restrict factor = rows->factor;
    double older = 0, minor = 1, coupling = 0, carried = 0;
    for (size_t j = 0; j < count; j++) {
        const double next = 2 * minor - coupling * coupling * older, inverse = minor / next;
        carried = value[j] * inverse + coupling * inverse * carried;
        coupling = cosine[j];
        value[j] = carried;
        factor[j] = coupling * inverse;
        older = minor;
        minor = next;
        if (minor > 0x1p500) { /* each is up to twice the last */
            older *= 0x1p-500;
            minor *= 0x1p-500;
        }
    }
}

/* Finishes the solution, given the last link's. */
static void substitute(const LinkEquations *rows, size_t last, double solution) {
    rows->value[last] = solution;
    for (size_t j = last; j-- > 0;)
        rows->value[j] = solution = rows->value[j] + rows->factor[j] * solution;
}

/* After elimination, the link before the last adds `load - stiffening * x` to the last's row. */
typedef struct Neighbour {
    double load, stiffening;
} Neighbour;

static Neighbour neighbour_of(const LinkEquations *rows, size_t last) {
    if (last == 0) return (Neighbour){0, 0};
    const double cosine = rows->cosine[last - 1];
    return (Neighbour){cosine * rows->value[last - 1], cosine * rows->factor[last - 1]};
}

static LinkEquations solve_tensions(ChainPhase phase, const Particle *particles, double *scratch) {
    const LinkEquations rows = rows_in(scratch, phase.hanging);
    const size_t last = phase_links(phase) - 1;
    measure_straight(phase.hanging - 1, particles, rows.dx, rows.dy, rows.value);
    double diagonal = 2;
    if (phase.sliding > 0) {
        const Edge edge = edge_of(&particles[last]);
        const double across = vec_cross(edge.direction, particles[last].velocity);
        rows.dx[last] = edge.direction.x;
        rows.dy[last] = edge.direction.y;
        rows.value[last] = (edge.length > 0 ? across * across / edge.length : 0) -
                           phase.gravity * edge.direction.y;
        diagonal = 1 + 1 / (double)phase.sliding;
    }
    measure_bends(&rows, last + 1);
    eliminate(&rows, last);
    const Neighbour neighbour = neighbour_of(&rows, last);
    substitute(&rows, last,
               (rows.value[last] + neighbour.load) / (diagonal - neighbour.stiffening));
    return rows;
}

const double *links_tensions(ChainPhase phase, const Particle *particles, double *scratch) {
    return solve_tensions(phase, particles, scratch).value;
}

const double *links_rates(ChainPhase phase, const Particle *particles, double *scratch,
                          Particle *rates) {
    const LinkEquations rows = solve_tensions(phase, particles, scratch);
    const size_t links = phase_links(phase);
    const Vec2 weight = {0, -phase.gravity};
    Vec2 ahead = weight;
    for (size_t j = 0; j < links; j++) {
        const Vec2 pull = vec_scale(direction(&rows, j), rows.value[j]);
        rates[j] = (Particle){particles[j].velocity, vec_sub(ahead, pull)};
        ahead = vec_add(weight, pull);
    }
    if (links < phase.hanging) rates[links] = (Particle){particles[links].velocity, ahead};
    return rows.value;
}

/* The impulses obey the tensions' rows, with each link's rate of stretch on the right. That is
 * only the integrator's error in all but the last link, and so the impulse removes it. */
bool links_depart(ChainPhase phase, double damping, Particle *particles, double *scratch) {
    const size_t last = phase.hanging - 1;
    const LinkEquations rows = rows_in(scratch, phase.hanging);
    const double speed = edge_of(&particles[last]).speed;
    particles[last + 1] = (Particle){{0, 0}, {0, 0}};
    measure_straight(last + 1, particles, rows.dx, rows.dy, rows.value);
    for (size_t j = 0; j <= last; j++)
        rows.value[j] =
            vec_dot(direction(&rows, j), vec_sub(particles[j].velocity, particles[j + 1].velocity));
    measure_bends(&rows, last + 1);
    eliminate(&rows, last);

    const Neighbour neighbour = neighbour_of(&rows, last);
    const Departure departure = {speed, direction(&rows, last), rows.value[last] + neighbour.load,
                                 1 - neighbour.stiffening, (double)(phase.sliding - 1)};
    const Impact impact =
        isnan(damping) ? impact_inelastic(&departure) : impact_damped(&departure, damping);
    substitute(&rows, last, impact.impulse);

    Vec2 ahead = {0, 0};
    for (size_t j = 0; j <= last; j++) {
        const Vec2 pull = vec_scale(direction(&rows, j), rows.value[j]);
        particles[j].velocity = vec_add(particles[j].velocity, vec_sub(ahead, pull));
        ahead = pull;
    }
    particles[last + 1].velocity = impact.velocity;
    return isfinite(impact.impulse);
}
