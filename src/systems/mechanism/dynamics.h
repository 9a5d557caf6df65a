/* Forces, accelerations and energy while the modes of the rows stay as they are. */
#pragma once

#include "systems/mechanism/solver.h"

/* Redundant rows that disagree by less than this share of a typical value agree. */
#define LEAST_CONFLICT 1e-8

/* Moves the coordinates the least way to where every closed row holds, and evaluates the rows.
 * Returns how far that was, or NaN if there is no such place nearby. */
double project_positions(Solver *solver);
/* The same for the velocities. The rows must have been evaluated. */
void project_velocities(Solver *solver);

/* Finds the `change` to `base`, and the rows' `forces`, that satisfy the closed rows and Coulomb's
 * law in the sliding ones, under a `load`. If `impulsive`, these are velocities and impulses, and
 * `preloads` add to what presses the surfaces together; otherwise they are accelerations and
 * forces. False if friction allows no solution. */
bool balance(Solver *solver, bool impulsive);

/* After `balance`: shares the forces among redundant rows. If those rows contradict each other by
 * more than `tolerance`, adds the huge forces that slightly elastic ones would feel, which show the
 * contact that must give way. Returns the size of that conflict, or 0. */
double distribute_forces(Solver *solver, double tolerance);

/* Fills `applied` and its `power`, and the `base` and `load` for `balance`. */
void apply_forces(Solver *solver);
/* After `apply_forces`: fills `force_scale`, a force that is typical now. */
void measure_force_scale(Solver *solver);
/* Fills `a` and `power`, given evaluated rows. False if friction allows no solution. */
bool accelerate(Solver *solver);
/* After `accelerate`: fills the `forces` and `supports` that are shown and guarded. */
void finish_forces(Solver *solver);

/* The limit on the force of a LAW_RUBS row. */
double friction_limit(const Solver *solver, size_t index, bool impulsive);
/* An acceleration that is typical now. */
double acceleration_scale(const Solver *solver);

/* The tension in one piece of a spring. */
double spring_tension(const Solver *solver, const Member *spring, size_t piece);
Energy solver_energy(const Solver *solver);
