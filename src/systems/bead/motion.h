/* How the bead moves: along the wire itself, or freely in the plane with a force to keep it on. */
#pragma once

#include "model/model.h"
#include "systems/bead/wire.h"

typedef enum Constraint {
    CONSTRAINT_EXACT,
    CONSTRAINT_NONE,
    CONSTRAINT_SPRING,
    CONSTRAINT_BAUMGARTE,
    CONSTRAINT_PROJECTION
} Constraint;

typedef enum WireEnds { ENDS_HOLD, ENDS_RELEASE } WireEnds;

/* The continuous numbers of each kind of state. */
enum { EXACT_PLACE, EXACT_RATE, EXACT_WORK, EXACT_COUNT };
enum { PLANE_X, PLANE_Y, PLANE_VX, PLANE_VY, PLANE_WORK, PLANE_COUNT };
/* The held ones that follow: whether an end has stopped it, and where on the wire it last was. */
enum { HELD_STOPPED, HELD_DISTANCE, HELD_COUNT };

typedef struct Slider {
    Model model;
    Wire wire;
    Constraint constraint;
    WireEnds ends;
    double mass, gravity, friction;
    double gain, damping; /* of the correction */
    /* Metres for a unit of EXACT_PLACE. On a closed wire one lap is 2 pi, so that it folds. */
    double pitch;
} Slider;

typedef struct Motion {
    Vec2 position, velocity, acceleration;
    Foot foot;
    double normal; /* the wire's force, to its left */
    bool stopped;
} Motion;

Motion slider_motion(const Slider *slider, const double *y);
/* Puts it on the wire, moving along it. Leaves the work done as it was. */
void slider_place(const Slider *slider, double distance, double speed, double *y);

/* The hooks of ModelClass. */
void slider_derivative(const Model *model, double *scratch, double t, const double *y,
                       double *dydt);
Energy slider_energy(const Model *model, double *scratch, double t, const double *y);
void slider_after_step(const Model *model, double *scratch, double t, double *y);
void slider_overshoot(const Model *model, double *scratch, double t, const double *y, double *out);
EventResult slider_hit_end(const Model *model, double *scratch, double t, size_t guard, double *y,
                           ModelFault *fault);
void slider_to_canonical(const Model *model, double *scratch, double t, const double *y, double *z);
void slider_from_canonical(const Model *model, double *scratch, double t, const double *z,
                           double *y);
void slider_canonical_derivative(const Model *model, double *scratch, double t, const double *z,
                                 double *dzdt);
