/* A mechanical system. It knows no YAML and no pixels: it gives derivatives, signals and a pose.
 *
 * A state is an array of doubles, and so a plain copyable value: `size` continuous numbers, which
 * integrators advance, then `held` discrete ones (a phase, a controller's mode, a held torque),
 * which only the hooks change. Where a system has coordinates and rates, they come first, in that
 * order. */
#pragma once

#include "base/memory.h"
#include "model/integrator.h"
#include "model/lanes.h"
#include "model/pose.h"

typedef struct ModelClass ModelClass;

/* A signal, or with `count` a family of them: theta1, theta2 and so on. */
typedef struct SignalInfo {
    const char *name;
    const char *title;  /* "Angle" */
    const char *symbol; /* maths, without the dollars or the number: "\\theta" */
    Dimension dimension;
    size_t count; /* 0 for a lone signal */
} SignalInfo;

typedef struct Energy {
    double kinetic, potential;
    double work; /* done on the system so far by motors, friction and impacts */
} Energy;

/* The first member of each system's own struct. Constant once created. */
typedef struct Model {
    const ModelClass *class;
    size_t size, held;
    size_t angles;  /* the first this many numbers are angles, which `separation` folds */
    size_t phase;   /* the first this many are what `separation` compares; `dt: auto` takes half */
    size_t freedom; /* coordinates, if it has canonical variables */
    /* If it has none: why not, and any cure, for the refusal of a symplectic method. */
    const char *why_not_canonical;
    size_t scratch;      /* doubles of working room that the functions below are given */
    const double *start; /* the state at t = 0 */
    double energy_scale; /* g times the sum of each mass by its farthest distance from the origin */
    bool keeps_energy; /* false where drift comes from the equations, so a smaller dt is no cure */
    Figure figure;
    /* Its own signals. Their values lie in this order, each family's together. */
    const SignalInfo *signals;
    size_t signal_count;
    LaneModel lanes; /* optional */
} Model;

/* Functions allocate nothing and keep no state: `scratch` holds nothing between calls. */
struct ModelClass {
    Schema schema; /* its name and keys; they fill the `params` given to create */

    /* NULL on failure, with the reason in diag. The model lives in the arena, and may point into
     * `params`. `dt` is the fixed step, or NaN while that is unknown or steps are adaptive; once
     * `dt: auto` is found the model is created again. */
    const Model *(*create)(const void *params, double dt, Arena *arena, Diag *diag);
    void (*derivative)(const Model *model, double *scratch, double t, const double *y,
                       double *dydt);
    Energy (*energy)(const Model *model, double *scratch, const double *y);
    void (*signals)(const Model *model, double *scratch, double t, const double *y, double *out);
    void (*pose)(const Model *model, double *scratch, double t, const double *y, PoseDetail detail,
                 Pose *out);

    /* All that follows is optional. */

    /* As `create`, but may share what is costly with a model of this class in the same arena. */
    const Model *(*create_like)(const Model *earlier, const void *params, double dt, Arena *arena,
                                Diag *diag);

    /* Sets what is held through the step that starts at t. `dt` is that step's length. */
    void (*before_step)(const Model *model, double *scratch, double t, double dt, double *y);
    /* Corrects the state that a step ended in, as a projection does. */
    void (*after_step)(const Model *model, double *scratch, double t, double *y);
    /* The next step's length. A system that has this defaults to `dt: adaptive`. */
    double (*next_step)(const Model *model, double *scratch, double t, const double *y);
    /* How many leading continuous numbers can change before the next event; the rest are skipped.
     */
    size_t (*active_size)(const Model *model, const double *y);
    /* A step is cut short where `guard` rises from below zero to zero, and `on_event` runs there.
     * It returns NULL, or why the run cannot go on. */
    double (*guard)(const Model *model, double *scratch, double t, const double *y);
    const char *(*on_event)(const Model *model, double *scratch, double t, double *y);
    /* When the run should end, once this state tells; until then NaN. A system that has this
     * defaults to `duration: auto`. */
    double (*end_time)(const Model *model, double t, const double *y);

    /* Canonical variables: `z` is `y` with momenta in place of rates. */
    void (*to_canonical)(const Model *model, double *scratch, const double *y, double *z);
    void (*from_canonical)(const Model *model, double *scratch, const double *z, double *y);
    void (*canonical_derivative)(const Model *model, double *scratch, double t, const double *z,
                                 double *dzdt);

    /* With lanes: as `signals` and `pose`, from one run's knot. */
    void (*record_signals)(const Model *model, const double *record, double *out);
    void (*record_pose)(const Model *model, const double *record, PoseDetail detail, Pose *out);

    /* Adds lines of PATH=VALUE that start the system from rest, posed as in `y` but with `point`
     * as near `target` as it can be. False if that point cannot be dragged. */
    bool (*drag)(const Model *model, double *scratch, const double *y, size_t point, Vec2 target,
                 Buffer *settings);
    /* Adds lines of facts for `marey check`, such as the periods of the normal modes. */
    void (*describe)(const Model *model, Buffer *out);
    /* Warns of what a whole run came to, from its last state: a swing-up that never caught. */
    void (*review)(const Model *model, double t, const double *y, Diag *diag);
};

static inline const ModelClass *model_class(Variant system) {
    return (const ModelClass *)system.schema;
}
