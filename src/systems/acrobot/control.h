/* The motor at the elbow: one torque, chosen at the start of each step and held through it. */
#pragma once

#include "expr/formula.h"
#include "model/model.h"
#include "systems/acrobot/swing_up.h"

typedef struct Control {
    ControlKind kind;
    const ControlSpec *spec; /* NULL for CONTROL_NONE */
    const Body *body;
    double limit;
    double start_energy;
    const Formula *formula;
    Lqr lqr;
    SwingUp swing;
} Control;

/* `body` must outlive it. False on failure. */
bool control_init(Control *control, Variant variant, const Body *body, const double *start,
                  const ModelSetup *setup, Arena *arena, Diag *diag);
/* Sets the held part of `y` for the step from t. */
void control_choose(const Control *control, double t, double dt, double *y);
void control_describe(const Control *control, Buffer *out);
/* Warns if the last state shows that the control did not do what it is for. */
void control_review(const Control *control, double t, const double *y, Diag *diag);
