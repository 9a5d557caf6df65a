/* Finding the step for `dt: auto`. */
#pragma once

#include "model/model.h"

/* Runs RK4 through the spec's window, sizing each step by how far it lands from two of half its
 * length, and gives the smallest, rounded down to two digits. NaN on failure, or with nothing in
 * diag if cancelled. */
double step_by_doubling(const Model *model, const IntegratorSpec *spec,
                        const ProgressCallback *on_progress, Diag *diag);
