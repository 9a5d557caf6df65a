/* Posing the pendulum by pulling on a bob. */
#include "base/format.h"
#include "base/maths.h"
#include "systems/pendulum/internal.h"

/* How far a rod must point away from a target at `distance` for its end to be `gap` from it. */
static double opening(double length, double distance, double gap) {
    const double cosine =
        (length * length + distance * distance - gap * gap) / (2 * length * distance);
    return maths_acos(clamp(cosine, -1, 1));
}

/* From the pivot down, turns each rod as little as will leave the target within the reach of those
 * that follow it. `scratch` holds a number for each of the `count` rods. */
static void reach(const double *constants, size_t count, Vec2 target, double *scratch,
                  double *angles) {
    double *longest = scratch, rest = 0; /* among the rods that follow, and all of them together */
    for (size_t i = count; i-- > 0;) {
        longest[i] = i + 1 < count ? fmax(longest[i + 1], ROD(constants, i + 1, ROD_LENGTH)) : 0;
        rest += ROD(constants, i, ROD_LENGTH);
    }
    for (size_t i = 0; i < count; i++) {
        const double length = ROD(constants, i, ROD_LENGTH), distance = vec_length(target);
        rest = i + 1 < count ? rest - length : 0;
        if (distance > 0) {
            const double bearing = maths_atan2(target.x, -target.y);
            const double off = fold_angle(angles[i] - bearing);
            const double least = opening(length, distance, fmax(2 * longest[i] - rest, 0));
            const double allowed = clamp(fabs(off), least, opening(length, distance, rest));
            angles[i] = bearing + copysign(allowed, off);
        }
        const SinCos angle = maths_sincos(angles[i]);
        target = vec_step(target, (Vec2){angle.sin, -angle.cos}, -length);
    }
}

/* Undoes the keys that would move the start away from the angles given. A key that is present is
 * undone even if it is harmless now, as it is after an earlier drag. */
static void clear_other_starts(const Model *model, Buffer *settings) {
    const PendulumParams *params = ((const Pendulum *)model)->params;
    bool moving = false;
    for (size_t i = 0; i < params->links.count; i++) {
        const PendulumLink *link = LIST_ITEM(params->links, PendulumLink, i);
        moving |= link->velocity != 0 || origin_has(&link->origin, "velocity");
        if (!is_set(link->position.x) && !origin_has(&link->origin, "position")) continue;
        char length[EXACT_SIZE];
        buffer_printf(settings, "system.links.%zu.position=none\nsystem.links.%zu.length=%s\n",
                      i + 1, i + 1,
                      format_exact(length, ROD(model->lanes.constants, i, ROD_LENGTH)));
    }
    if (moving) buffer_add(settings, "system.links.all.velocity=0\n");
    if (params->modes.count || origin_has(&params->origin, "modes"))
        buffer_add(settings, "system.modes=none\n");
}

bool pendulum_drag(const Model *model, double *scratch, const double *y, size_t point, Vec2 target,
                   Buffer *settings) {
    const size_t n = link_count(model);
    if (point < 1 || point > n) return false;
    double *angles = scratch;
    for (size_t i = 0; i < n; i++) angles[i] = y[i];
    reach(model->lanes.constants, point, target, scratch + n, angles);
    clear_other_starts(model, settings);
    for (size_t i = 0; i < n; i++) /* adding 0 keeps a minus sign off zero */
        buffer_printf(settings, "system.links.%zu.angle=%gdeg\n", i + 1,
                      round(fold_angle(angles[i]) * 180e3 / PI) / 1e3 + 0.0);
    return true;
}
