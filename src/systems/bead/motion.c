#include "systems/bead/motion.h"

#include <string.h>

/* The stops stand this share of the length beyond the ends, so that a bead that starts at an end
 * has not yet reached one. */
static const double CLEARANCE = 1e-10;
/* A bead that could coast only this share of the wire's size higher has not hit the end: it has
 * turned there, as at the far cusp of a cycloid. */
static const double GRAZE = 1e-6;

static bool is_exact(const Slider *slider) { return slider->constraint == CONSTRAINT_EXACT; }
static size_t work_index(const Slider *slider) { return slider->model.size - 1; }
static size_t held_index(const Slider *slider, size_t held) { return slider->model.size + held; }

static Foot foot_of(const Slider *slider, const double *y) {
    if (!is_exact(slider))
        return wire_foot(&slider->wire, (Vec2){y[PLANE_X], y[PLANE_Y]},
                         y[held_index(slider, HELD_DISTANCE)]);
    const double distance = y[EXACT_PLACE] * slider->pitch;
    const WirePoint on = wire_at(&slider->wire, distance);
    return (Foot){on, distance, 0, on.curvature};
}

/* Every scheme has the same forces; the exact one has no offset for the correction to act on. */
Motion slider_motion(const Slider *slider, const double *y) {
    Motion now = {.foot = foot_of(slider, y), .stopped = y[held_index(slider, HELD_STOPPED)] != 0};
    if (is_exact(slider)) {
        now.position = now.foot.on.position;
        now.velocity = vec_scale(now.foot.on.tangent, y[EXACT_RATE] * slider->pitch);
    } else {
        now.position = (Vec2){y[PLANE_X], y[PLANE_Y]};
        now.velocity = (Vec2){y[PLANE_VX], y[PLANE_VY]};
    }
    const Vec2 left = vec_left(now.foot.on.tangent);
    const double turning = now.foot.bending * vec_dot(now.velocity, now.velocity);
    now.normal = slider->mass * (turning + slider->gravity * left.y) -
                 slider->gain * now.foot.offset - slider->damping * vec_dot(now.velocity, left);
    if (now.stopped) return now;
    const Vec2 force = vec_step(vec_scale(left, now.normal), now.velocity, -slider->friction);
    now.acceleration = vec_step((Vec2){0, -slider->gravity}, force, 1 / slider->mass);
    return now;
}

void slider_place(const Slider *slider, double distance, double speed, double *y) {
    y[held_index(slider, HELD_DISTANCE)] = distance;
    if (is_exact(slider)) {
        y[EXACT_PLACE] = distance / slider->pitch;
        y[EXACT_RATE] = speed / slider->pitch;
        return;
    }
    const WirePoint on = wire_at(&slider->wire, distance);
    y[PLANE_X] = on.position.x;
    y[PLANE_Y] = on.position.y;
    y[PLANE_VX] = speed * on.tangent.x;
    y[PLANE_VY] = speed * on.tangent.y;
}

void slider_derivative(const Model *model, double *scratch, double t, const double *y,
                       double *dydt) {
    (void)scratch, (void)t;
    const Slider *slider = (const Slider *)model;
    if (y[held_index(slider, HELD_STOPPED)] != 0) {
        memset(dydt, 0, model->size * sizeof *dydt);
    } else if (is_exact(slider)) {
        const double speed = y[EXACT_RATE] * slider->pitch, drag = slider->friction * speed;
        const double slope = foot_of(slider, y).on.tangent.y;
        dydt[EXACT_PLACE] = y[EXACT_RATE];
        dydt[EXACT_RATE] = (-slider->gravity * slope - drag / slider->mass) / slider->pitch;
        dydt[EXACT_WORK] = -drag * speed;
    } else {
        const Motion now = slider_motion(slider, y);
        dydt[PLANE_X] = now.velocity.x;
        dydt[PLANE_Y] = now.velocity.y;
        dydt[PLANE_VX] = now.acceleration.x;
        dydt[PLANE_VY] = now.acceleration.y;
        dydt[PLANE_WORK] = -slider->friction * vec_dot(now.velocity, now.velocity);
    }
}

Energy slider_energy(const Model *model, double *scratch, double t, const double *y) {
    (void)scratch, (void)t;
    const Slider *slider = (const Slider *)model;
    const bool exact = is_exact(slider);
    const Vec2 velocity =
        exact ? (Vec2){y[EXACT_RATE] * slider->pitch, 0} : (Vec2){y[PLANE_VX], y[PLANE_VY]};
    const double height = exact ? foot_of(slider, y).on.position.y : y[PLANE_Y];
    return (Energy){slider->mass * vec_dot(velocity, velocity) / 2,
                    slider->mass * slider->gravity * height, y[work_index(slider)]};
}

void slider_after_step(const Model *model, double *scratch, double t, double *y) {
    (void)scratch, (void)t;
    const Slider *slider = (const Slider *)model;
    if (is_exact(slider) || y[held_index(slider, HELD_STOPPED)] != 0) return;
    const Foot foot = foot_of(slider, y);
    y[held_index(slider, HELD_DISTANCE)] = foot.distance;
    if (slider->constraint != CONSTRAINT_PROJECTION) return;
    const double speed = vec_dot((Vec2){y[PLANE_VX], y[PLANE_VY]}, foot.on.tangent);
    slider_place(slider, foot.distance, speed, y);
}

void slider_overshoot(const Model *model, double *scratch, double t, const double *y, double *out) {
    (void)scratch, (void)t;
    const Slider *slider = (const Slider *)model;
    const double distance =
        is_exact(slider) ? y[EXACT_PLACE] * slider->pitch : foot_of(slider, y).distance;
    const double share = distance / slider->wire.length;
    out[0] = fmax(-share, share - 1) - CLEARANCE;
}

EventResult slider_hit_end(const Model *model, double *scratch, double t, size_t guard, double *y,
                           ModelFault *fault) {
    (void)guard, (void)fault;
    const Slider *slider = (const Slider *)model;
    const Energy before = slider_energy(model, scratch, t, y);
    const bool far = foot_of(slider, y).distance > slider->wire.length / 2;
    const double end = far ? slider->wire.length : 0;
    slider_place(slider, end, 0, y);
    y[work_index(slider)] +=
        slider_energy(model, scratch, t, y).potential - before.potential - before.kinetic;

    const double rise = wire_at(&slider->wire, end).tangent.y * (far ? 1 : -1);
    const bool pulled_back = slider->gravity * rise > 0;
    const bool grazed =
        before.kinetic < GRAZE * slider->mass * fabs(slider->gravity) * slider->wire.size;
    y[held_index(slider, HELD_STOPPED)] = !pulled_back || (slider->ends == ENDS_HOLD && !grazed);
    return EVENT_CONTINUE;
}

static double inertia(const Slider *slider) { return slider->mass * slider->pitch * slider->pitch; }

void slider_to_canonical(const Model *model, double *scratch, double t, const double *y,
                         double *z) {
    (void)scratch, (void)t;
    memmove(z, y, (EXACT_COUNT + HELD_COUNT) * sizeof *z);
    z[EXACT_RATE] *= inertia((const Slider *)model);
}

void slider_from_canonical(const Model *model, double *scratch, double t, const double *z,
                           double *y) {
    (void)scratch, (void)t;
    memmove(y, z, (EXACT_COUNT + HELD_COUNT) * sizeof *y);
    y[EXACT_RATE] /= inertia((const Slider *)model);
}

void slider_canonical_derivative(const Model *model, double *scratch, double t, const double *z,
                                 double *dzdt) {
    double y[EXACT_COUNT + HELD_COUNT];
    slider_from_canonical(model, scratch, t, z, y);
    slider_derivative(model, scratch, t, y, dzdt);
    dzdt[EXACT_RATE] *= inertia((const Slider *)model);
}
