/* From the scene's keys to the pendulum's constants and its first state. */
#include "base/maths.h"
#include "systems/pendulum/internal.h"

/* Replaces the link's length and angle by those that take it from `top` to its position. */
static bool reach_position(PendulumLink *link, size_t index, Vec2 top, Diag *diag) {
    const Vec2 rod = vec_sub(link->position, top);
    const double length = vec_length(rod);
    if (!(length > 1e-12 * vec_length(top) && length >= 1e-30 && length <= 1e30)) {
        diag_error(diag, origin_of(&link->origin, "position"), "this position makes link %zu %s",
                   index + 1, length > 1e30 ? "longer than 1e30 m" : "too short to have an angle");
        return diag_hint(diag,
                         "the link hangs from [%g, %g]; positions are measured from the pivot",
                         top.x, top.y);
    }
    const double angle = maths_atan2(rod.x, -rod.y);
    const bool other_length = link->length != 1 && fabs(link->length - length) > 1e-6 * length;
    if (other_length || (link->angle != 0 && fabs(fold_angle(link->angle - angle)) > 1e-6)) {
        const char *key = other_length ? "length" : "angle";
        diag_warning(diag, origin_of(&link->origin, key),
                     "\"%s\" has no effect on a link that has a \"position\"", key);
        diag_hint(diag, "remove one of them: the position makes link %zu %g m long, at %gdeg",
                  index + 1, length, angle * 180 / PI);
    }
    link->length = length;
    link->angle = angle;
    return true;
}

static bool place_links(const PendulumParams *params, double *constants, double *y, Diag *diag) {
    const size_t n = params->links.count;
    Vec2 top = {0, 0};
    for (size_t i = 0; i < n; i++) {
        PendulumLink link = *LIST_ITEM(params->links, PendulumLink, i);
        if (is_set(link.position.x)) {
            if (!reach_position(&link, i, top, diag)) return false;
            top = link.position;
        } else {
            const SinCos angle = maths_sincos(link.angle);
            top = vec_step(top, (Vec2){angle.sin, -angle.cos}, link.length);
        }
        ROD(constants, i, ROD_LENGTH) = link.length;
        ROD(constants, i, ROD_PER_LENGTH) = 1 / link.length;
        ROD(constants, i, ROD_MASS) = link.mass;
        ROD(constants, i, ROD_PER_MASS) = 1 / link.mass;
        ROD(constants, i, ROD_DAMPING) = link.damping;
        y[i] = link.angle;
        y[n + i] = link.velocity;
    }
    return true;
}

static bool add_modes(const PendulumParams *params, const double *constants, double *y,
                      Diag *diag) {
    const size_t n = params->links.count;
    double *shape = NEW(double, 3 * n);
    if (!shape) return diag_no_memory(diag);
    bool ok = true;
    for (size_t m = 0; m < params->modes.count; m++) {
        const PendulumMode *mode = LIST_ITEM(params->modes, PendulumMode, m);
        if ((size_t)mode->number > n) {
            diag_error(diag, origin_of(&mode->origin, "number"),
                       "a pendulum of %zu link%s has no mode %d", n, n == 1 ? "" : "s",
                       mode->number);
            ok = diag_hint(diag, "there is one mode for each link, and mode 1 is the slowest");
            continue;
        }
        pendulum_mode_shape(n, constants, (size_t)mode->number - 1, shape + n, shape);
        for (size_t i = 0; i < n; i++) y[i] += mode->amplitude * shape[i];
    }
    mem_free(shape);
    return ok;
}

bool pendulum_start(const PendulumParams *params, double *constants, double *y, Diag *diag) {
    GRAVITY(constants) = params->gravity;
    return place_links(params, constants, y, diag) &&
           (!params->modes.count || add_modes(params, constants, y, diag));
}
