/* A pendulum of any number of links: point masses on massless rods, hung from the origin. */
#pragma once

#include "model/model.h"

enum { PENDULUM_LINK_LIMIT = 10000 };

typedef struct PendulumLink {
    Origin origin;
    double length, mass, angle, velocity, damping;
    Vec2 position; /* of its bob; if set, it decides the length and the angle */
    int32_t count;
} PendulumLink;

typedef struct PendulumMode {
    Origin origin;
    int32_t number; /* from 1, the slowest */
    double amplitude;
} PendulumMode;

typedef struct PendulumParams {
    Origin origin;
    double gravity;
    List links, modes; /* PendulumLink, PendulumMode */
} PendulumParams;

extern const ModelClass pendulum_class;
