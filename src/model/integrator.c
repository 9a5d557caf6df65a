#include "model/integrator.h"

#define DEFAULT_TOLERANCE 1e-11
#define DEFAULT_WINDOW 60
#define SPELLED(number) #number
#define AS_TEXT(macro) SPELLED(macro)

static const char *const method_names[] = {"euler",    "rk2",    "rk3", "rk4",
                                           "midpoint", "gauss4", NULL};

const char *method_name(Method method) { return method_names[method]; }

static const Field integrator_fields[] = {
    {FIELD("method", FIELD_CHOICE, IntegratorSpec, method), .fallback = "rk4",
     .choices = method_names,
     .help = "`euler`, `rk2`, `rk3` and `rk4` are explicit Runge-Kutta methods. `midpoint` and "
             "`gauss4` are implicit and symplectic."},
    {FIELD("dt", FIELD_REAL, IntegratorSpec, dt), .dimension = DIM_TIME, .bounds = ABOVE(0, 1e4),
     .words = WORDS("auto", "adaptive"), .word_offset = offsetof(IntegratorSpec, rule),
     .help = "The time step. `auto` finds one by step doubling, and `adaptive` lets the system "
             "choose each step. The default is `adaptive` for the chain and 0.0005 s for the "
             "other systems."},
    {FIELD("tolerance", FIELD_REAL, IntegratorSpec, tolerance),
     .fallback = AS_TEXT(DEFAULT_TOLERANCE), .bounds = BETWEEN(1e-15, 1),
     .help = "For `dt: auto`, the error allowed in any coordinate in one step, in radians or "
             "metres."},
    {FIELD("window", FIELD_REAL, IntegratorSpec, window), .fallback = AS_TEXT(DEFAULT_WINDOW),
     .dimension = DIM_TIME, .bounds = ABOVE(0, 1e6),
     .help = "For `dt: auto`, how much of the motion is examined. It does not follow `duration`, "
             "so a longer clip starts with the same motion."},
    {FIELD("warn", FIELD_BOOL, IntegratorSpec, warn), .fallback = "true",
     .help = "Whether to warn that the step is too large. Turn it off where the drift in energy is "
             "what the clip is meant to show."},
};

static void warn_unused(const IntegratorSpec *spec, const char *key, Diag *diag) {
    diag_warning(diag, origin_of(&spec->origin, key), "\"%s\" has no effect without \"dt: auto\"",
                 key);
    diag_hint(diag, "add \"dt: auto\", or remove \"%s\"", key);
}

static void check_integrator(const void *bound, Diag *diag) {
    const IntegratorSpec *spec = bound;
    if (spec->rule == STEP_AUTO) return;
    if (spec->tolerance != DEFAULT_TOLERANCE) warn_unused(spec, "tolerance", diag);
    if (spec->window != DEFAULT_WINDOW) warn_unused(spec, "window", diag);
}

const Schema integrator_schema = {"integrator", "How the equations of motion are stepped.",
                                  FIELDS(IntegratorSpec, integrator_fields), .shorthand = "method",
                                  .check = check_integrator};
