/* The acrobot's keys, as bound. */
#pragma once

#include "schema/schema.h"

typedef struct AcrobotLink {
    Origin origin;
    double length, mass;
    double centre;  /* from the near end; unset for the middle */
    double inertia; /* about the centre; unset for a uniform rod's */
    double angle, velocity, damping;
    int32_t count;
} AcrobotLink;

typedef enum AcrobotEquations { EQUATIONS_FULL, EQUATIONS_SHORT } AcrobotEquations;

typedef struct AcrobotParams {
    Origin origin;
    double gravity;
    List links; /* two of AcrobotLink */
    AcrobotEquations equations;
    Variant control; /* every kind fills a ControlSpec */
    double goal;
} AcrobotParams;

typedef enum ControlKind {
    CONTROL_NONE,
    CONTROL_SCHEDULE,
    CONTROL_FORMULA,
    CONTROL_LQR,
    CONTROL_SWING_UP,
    CONTROL_KIND_COUNT
} ControlKind;

typedef struct ScheduleStep {
    Origin origin;
    double until, torque;
} ScheduleStep;

/* Each kind binds its own members, and leaves the rest zero. */
typedef struct ControlSpec {
    Origin origin;
    double limit;
    List steps;                                /* schedule: ScheduleStep */
    Text torque;                               /* formula */
    double angle_cost, rate_cost, torque_cost; /* lqr and swing-up */
    double kd, kp, kv, catch_cost;             /* swing-up */
} ControlSpec;

extern const Field acrobot_link_item;
extern const Schema control_schemas[CONTROL_KIND_COUNT];
extern const Kinds control_kinds;

static inline ControlKind control_kind(Variant control) {
    return control.schema ? (ControlKind)(control.schema - control_schemas) : CONTROL_NONE;
}
