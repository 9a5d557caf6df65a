#include "systems/acrobot/keys.h"

#define AUTO .fallback = "auto", .words = WORDS("auto")

static const Field link_fields[] = {
    {FIELD("length", FIELD_REAL, AcrobotLink, length), .fallback = "1", .dimension = DIM_LENGTH,
     .bounds = BETWEEN(1e-9, 1e9), .help = "From end to end."},
    {FIELD("mass", FIELD_REAL, AcrobotLink, mass), .fallback = "1", .dimension = DIM_MASS,
     .bounds = BETWEEN(1e-12, 1e12), .help = "Of the whole link."},
    {FIELD("center", FIELD_REAL, AcrobotLink, centre), .fallback = "0.5", .words = WORDS("middle"),
     .dimension = DIM_LENGTH, .bounds = BETWEEN(0, 1e9),
     .help = "From the near end to the centre of mass. `middle` is half the length."},
    {FIELD("inertia", FIELD_REAL, AcrobotLink, inertia), .fallback = "1", .words = WORDS("rod"),
     .dimension = DIM_INERTIA, .bounds = BETWEEN(0, 1e30),
     .help = "Moment of inertia about the centre of mass. `rod` is a uniform rod's."},
    {FIELD("angle", FIELD_REAL, AcrobotLink, angle), .fallback = "0", .dimension = DIM_ANGLE,
     .help = "At the start, counter-clockwise: link 1 from straight down, link 2 from link 1."},
    {FIELD("velocity", FIELD_REAL, AcrobotLink, velocity), .fallback = "0",
     .dimension = DIM_ANGULAR_VELOCITY, .help = "The rate of that angle at the start."},
    {FIELD("damping", FIELD_REAL, AcrobotLink, damping), .fallback = "0",
     .dimension = DIM_JOINT_DAMPING, .bounds = NON_NEGATIVE,
     .help = "Resisting torque at the near joint, per unit of its rate."},
    {FIELD("count", FIELD_INTEGER, AcrobotLink, count), .fallback = "1", .bounds = BETWEEN(1, 2),
     .help = "2 makes both links from this item."},
};

static void check_link(const void *bound, Diag *diag) {
    const AcrobotLink *link = bound;
    if (link->centre > link->length && !origin_has(&link->origin, "center")) {
        diag_warning(diag, origin_of(&link->origin, "length"),
                     "the link is shorter than the default %g m to its centre of mass",
                     link->centre);
        diag_hint(diag, "for a uniform rod, add \"center: middle\" and \"inertia: rod\"");
    }
}

static const Schema link_schema = {"acrobot link", "A rigid link.",
                                   FIELDS(AcrobotLink, link_fields), .repeat = "count",
                                   .check = check_link};
const Field acrobot_link_item = {.type = FIELD_MAPPING, .schema = &link_schema};

static const Field step_fields[] = {
    {FIELD("until", FIELD_REAL, ScheduleStep, until), .fallback = "end", .words = WORDS("end"),
     .dimension = DIM_TIME, .bounds = POSITIVE,
     .help = "The torque gives way to the next at this time; after the last there is none."},
    {FIELD("torque", FIELD_REAL, ScheduleStep, torque), .required = true, .dimension = DIM_TORQUE,
     .help = "On link 2, counter-clockwise."},
};
static const Schema step_schema = {"step", "A stretch of constant torque.",
                                   FIELDS(ScheduleStep, step_fields)};
static const Field step_item = {.type = FIELD_MAPPING, .schema = &step_schema};

#define LIMIT_FIELD                                                                                \
    FIELD("limit", FIELD_REAL, ControlSpec, limit), .dimension = DIM_TORQUE, .bounds = POSITIVE
#define NO_LIMIT                                                                                   \
    .fallback = "none", .words = WORDS("none"), .help = "The motor's largest torque, either way."
#define TUNING(key, member)                                                                        \
    FIELD(key, FIELD_REAL, ControlSpec, member), .bounds = BETWEEN(1e-30, 1e30)

static const Field schedule_fields[] = {
    {FIELD("steps", FIELD_LIST, ControlSpec, steps), .required = true, .item = &step_item,
     .bounds = BETWEEN(1, 100000), .help = "The torques, in order of time."},
    {LIMIT_FIELD, NO_LIMIT},
};

static void check_schedule(const void *bound, Diag *diag) {
    const List steps = ((const ControlSpec *)bound)->steps;
    for (size_t i = 1; i < steps.count; i++) {
        const ScheduleStep *step = LIST_ITEM(steps, ScheduleStep, i), *before = step - 1;
        if (!is_set(before->until)) {
            diag_error(diag, before->origin.where, "only the last step may last to the end");
            diag_hint(diag, "give this one an \"until\"");
        } else if (step->until <= before->until) {
            diag_error(diag, origin_of(&step->origin, "until"),
                       "this step ends no later than the one before it");
            diag_hint(diag, "\"until\" is a time, not a length: make it later than %g s",
                      before->until);
        }
    }
}

static const Field formula_fields[] = {
    {FIELD("torque", FIELD_FORMULA, ControlSpec, torque), .required = true,
     .help = "A formula of the acrobot's signals, in which `torque` is the last step's."},
    {LIMIT_FIELD, NO_LIMIT},
};

static const Field lqr_fields[] = {
    {LIMIT_FIELD, NO_LIMIT},
    {TUNING("angle_cost", angle_cost), .fallback = "1",
     .help = "The weight of each squared angle from upright."},
    {TUNING("rate_cost", rate_cost), .fallback = "1", .help = "The weight of each squared rate."},
    {TUNING("torque_cost", torque_cost), AUTO,
     .help = "The weight of the squared torque. `auto` is 1, or more if the step is too long "
             "for so quick a controller."},
};

static const Field swing_up_fields[] = {
    {LIMIT_FIELD, AUTO,
     .help = "The motor's largest torque, either way. Each `auto` here suits the links, and is "
             "given for the default ones: 10 N m."},
    {TUNING("kd", kd), AUTO, .help = "The weight of the elbow's squared rate in the swing: 32."},
    {TUNING("kp", kp), AUTO, .help = "The weight of the elbow's squared angle in the swing: 40."},
    {TUNING("kv", kv), AUTO, .help = "Damps the elbow in the swing: 25."},
    {TUNING("catch_cost", catch_cost), AUTO,
     .help = "Balance starts when the regulator's cost to go is below this, and is given up at "
             "four times as much: 20."},
    {TUNING("angle_cost", angle_cost), AUTO,
     .help = "The weight of each squared angle in the balance: 1."},
    {TUNING("rate_cost", rate_cost), AUTO,
     .help = "The weight of each squared rate in the balance: 1."},
    {TUNING("torque_cost", torque_cost), AUTO,
     .help = "The weight of the squared torque in the balance: 1."},
};

const Schema control_schemas[CONTROL_KIND_COUNT] = {
    [CONTROL_NONE] = {"none", "The elbow turns freely.", .size = sizeof(ControlSpec)},
    [CONTROL_SCHEDULE] = {"schedule", "Torques at set times.", FIELDS(ControlSpec, schedule_fields),
                          .check = check_schedule},
    [CONTROL_FORMULA] = {"formula", "Torque from a formula.", FIELDS(ControlSpec, formula_fields)},
    [CONTROL_LQR] = {"lqr", "Balances upright with a linear-quadratic regulator.",
                     FIELDS(ControlSpec, lqr_fields)},
    [CONTROL_SWING_UP] = {"swing-up", "Swings up by shaping the energy, then balances.",
                          FIELDS(ControlSpec, swing_up_fields)},
};

static const Schema *const control_list[] = {
    &control_schemas[CONTROL_NONE], &control_schemas[CONTROL_SCHEDULE],
    &control_schemas[CONTROL_FORMULA], &control_schemas[CONTROL_LQR],
    &control_schemas[CONTROL_SWING_UP]};
const Kinds control_kinds = {"type", control_list, COUNT_OF(control_list)};
