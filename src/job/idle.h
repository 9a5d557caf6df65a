/* Options and keys that none of a plan's outputs obeys. */
#pragma once

#include "job/plan.h"

/* An option gets a warning. A key may be meant for another render of the scene, so it gets a note,
 * and only if an output of its own kind was asked for. */
void report_idle_settings(const Plan *plan, Diag *diag);
