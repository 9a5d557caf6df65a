/* What every system provides. A model knows no YAML and no pixels: it gives derivatives, signals
 * and a pose.
 *
 * A state is an array of doubles: `size` continuous numbers, which the integrator advances, then
 * `held` discrete ones (a controller's mode, a count of bounces), which only the hooks change.
 *
 * A model without a `derivative` is played back. It has no state, and its signals and its pose are
 * functions of the time alone. */
#pragma once

#include "expr/symbols.h"
#include "model/fault.h"
#include "model/integrator.h"
#include "model/lanes.h"
#include "model/pose.h"
#include "model/signal.h"

typedef struct ModelClass ModelClass;

typedef struct Energy {
    double kinetic, potential;
    /* Done on the system so far: by motors, friction, impacts, and terms that depend on time. For
     * an exact motion, kinetic + potential - work is constant. */
    double work;
} Energy;

/* The first member of each system's own struct. Constant once created. */
typedef struct Model {
    const ModelClass *class;
    size_t size, held;
    const double *start; /* the state at t = 0 */
    size_t scratch;      /* doubles of working memory that the class's functions are given */

    /* The first `phase` numbers of the state are the motion itself, which `separation` and
     * `lyapunov` compare; any after them are sums, such as the work. */
    size_t phase;
    size_t coordinates;   /* the first this many are those whose error `dt: auto` bounds */
    const bool *is_angle; /* for each of the coordinates; NULL if none is */
    /* If not 0, the implicit methods step this many coordinates and their momenta, through the
     * canonical hooks. If 0, they step the state as it is. */
    size_t freedom;

    bool has_energy;     /* without it there is no `energy`, `work` or `drift` */
    bool keeps_energy;   /* false where the equations themselves drift, so no smaller dt helps */
    double energy_scale; /* a typical energy, for `drift`; 0 to use the energy at the start */

    size_t guard_count;
    /* Where the user wrote each guard, or NULL. With these, a guard whose events come ever faster
     * fails the run there; without them, the model must bring such events to rest itself. */
    const Location *guard_places;

    /* One of the four systems of the first release. Its signals may be written in capitals, and its
     * `tip` stays its own when the scene adds points. */
    bool built_in;
    Figure figure;
    /* Its own signals. Their values lie in this order, each family's together. */
    const SignalInfo *signals;
    size_t signal_count;
    size_t state_values; /* so many of the first values are the first numbers of the state */
    LaneModel lanes;     /* optional */
} Model;

/* What a model is made from. All that it points to outlives the model. */
typedef struct ModelSetup {
    const void *params;     /* the struct that the class's schema fills */
    const Symbols *symbols; /* the run's parameters and signals; NULL if there are none */
    const IntegratorSpec *integrator;
    /* The fixed step, or NaN while that is unknown or steps are adaptive. Once `dt: auto` has found
     * a step, the model is created again. */
    double dt;
    /* NULL, or another run's model of this class, with which to share what is costly to build.
     * Several threads may be given the same one. */
    const Model *earlier;
} ModelSetup;

typedef enum EventResult {
    EVENT_CONTINUE,
    EVENT_STOP, /* the state holds from here on */
    EVENT_FAIL  /* the fault says why */
} EventResult;

/* Only `create` allocates. The rest keep no state: `scratch` holds nothing between calls. */
struct ModelClass {
    Schema schema; /* its name and keys */

    /* NULL on failure, with the reason in diag. The model lives in the arena. */
    const Model *(*create)(const ModelSetup *setup, Arena *arena, Diag *diag);

    /* All that follows is optional. */

    void (*derivative)(const Model *model, double *scratch, double t, const double *y,
                       double *dydt);
    /* Called only if the model `has_energy`. */
    Energy (*energy)(const Model *model, double *scratch, double t, const double *y);
    void (*signals)(const Model *model, double *scratch, double t, const double *y, double *out);
    /* The first or second rates of all the signals. Without this they are found by differences
     * along the motion, to about eight digits. */
    void (*signal_rates)(const Model *model, double *scratch, double t, const double *y, int order,
                         double *out);
    void (*pose)(const Model *model, double *scratch, double t, const double *y, PoseDetail detail,
                 Pose *out);

    /* Steps. */

    /* Why the model cannot use a method, as a clause; NULL if it can. */
    const char *(*refuses)(const Model *model, Method method);
    /* Sets what is held through the step that starts at t. `dt` is that step's length. */
    void (*before_step)(const Model *model, double *scratch, double t, double dt, double *y);
    /* Takes a step of *h in place of the integrator, and fills the whole of `to`. It is also called
     * with shorter steps, to locate an event. If it fails, *h and `to` are as far as it got. */
    bool (*step)(const Model *model, double *scratch, Method method, double t, double *h,
                 const double *from, double *to, ModelFault *fault);
    /* Corrects the state that a step ended in, as a projection does. */
    void (*after_step)(const Model *model, double *scratch, double t, double *y);
    /* The next step's length. A system that has this defaults to `dt: adaptive`. */
    double (*next_step)(const Model *model, double *scratch, double t, const double *y);
    /* How many leading continuous numbers can change before the next event. */
    size_t (*active_size)(const Model *model, const double *y);
    /* After a step has failed, this is asked of each of its stages in turn. False, with a fault, if
     * the equations have no value there: a root of a negative number, a singular matrix. */
    bool (*is_defined)(const Model *model, double *scratch, double t, const double *y,
                       ModelFault *fault);

    /* Events. */

    /* Fills `guard_count` values. A step ends early where one rises from below zero to zero.
     *
     * A guard that begins a step at exactly zero, or that has just fired, must first go below zero,
     * however briefly. To have zero itself count as below, as `y < 0` does, give -DBL_MIN for it.
     */
    void (*guards)(const Model *model, double *scratch, double t, const double *y, double *out);
    /* Runs for each guard that has fired, in their order, and changes the state. */
    EventResult (*on_event)(const Model *model, double *scratch, double t, size_t guard, double *y,
                            ModelFault *fault);
    /* When the run should end, once this state tells; until then NaN. A system that has this
     * defaults to `duration: auto`. */
    double (*end_time)(const Model *model, double t, const double *y);

    /* Playback: the time of the first sample later than t, or infinity. Steps end at the samples,
     * and at a few times between. Without this they end at the multiples of dt. */
    double (*next_sample)(const Model *model, double t);

    /* Canonical variables: `z` is `y` with momenta in place of rates. */
    void (*to_canonical)(const Model *model, double *scratch, double t, const double *y, double *z);
    void (*from_canonical)(const Model *model, double *scratch, double t, const double *z,
                           double *y);
    void (*canonical_derivative)(const Model *model, double *scratch, double t, const double *z,
                                 double *dzdt);

    /* Quicker forms of `signals` and `pose`, from one run's record (lanes.h). Both or neither. */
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

static inline size_t state_size(const Model *model) { return model->size + model->held; }

static inline size_t record_size(const Model *model) {
    return RECORD_STATE + 2 * model->size + model->lanes.record_extra;
}

static inline bool is_played_back(const Model *model) { return !model->class->derivative; }

/* How many values its signals have. */
static inline size_t signal_value_count(const Model *model) {
    size_t count = 0;
    for (size_t i = 0; i < model->signal_count; i++) count += max_size(model->signals[i].count, 1);
    return count;
}
