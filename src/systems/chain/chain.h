/* A chain that slides off a frictionless table. */
#pragma once

#include "model/model.h"

typedef struct ImpactSpec {
    Origin origin;
    double damping; /* unset for an inelastic impact */
} ImpactSpec;

typedef struct ChainParams {
    Origin origin;
    int32_t count; /* links */
    double length, mass, gravity;
    ImpactSpec impact;
    double step_factor;
} ChainParams;

extern const ModelClass chain_class;
