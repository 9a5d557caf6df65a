/* The scene's `integrator` mapping. */
#pragma once

#include "ode/method.h"
#include "schema/schema.h"

typedef enum StepRule {
    STEP_FIXED,   /* dt; where that is unset, the system's default */
    STEP_AUTO,    /* one fixed step, found by step doubling */
    STEP_ADAPTIVE /* the system chooses each step */
} StepRule;

typedef struct IntegratorSpec {
    Origin origin;
    Method method;
    StepRule rule;
    double dt;
    double tolerance, window; /* of STEP_AUTO */
    bool warn;                /* of a drift in energy */
} IntegratorSpec;

#define DEFAULT_DT 0.0005 /* of a system that does not choose its own steps */

extern const Schema integrator_schema;

/* The scene's word for it. */
const char *method_name(Method method);
