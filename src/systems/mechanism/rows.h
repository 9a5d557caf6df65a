/* The geometry of rows: each one's value, gradient and other derivatives, at a solver's instant. */
#pragma once

#include "systems/mechanism/solver.h"

void row_evaluate(Solver *solver, size_t index);

/* Evaluates the rows that are not open. Returns the farthest that a closed one is from holding. */
double rows_evaluate(Solver *solver);

/* The distance along a wire of the sample nearest to a point; 0 on a straight track. */
double track_nearest(const Track *track, Vec2 point);

/* The direction of the track of a ROW_ACROSS, which need not have been evaluated. */
Vec2 row_tangent(const Solver *solver, size_t index);

/* A motor's target: the angle turned since the start. */
Jet motor_target(const Member *motor, double t);
