/* The pass that reads signals into CSV. */
#pragma once

#include "job/plan.h"

#define CSV_ROW_LIMIT 1e9

/* Refuses a spacing that would give too many rows. */
void rows_check(const Plan *plan, Diag *diag);
/* Reports the faults of --columns, without simulating. */
bool rows_check_columns(Clip *clip, const Request *request, Diag *diag);
/* Opens, feeds and finishes the targets. */
bool rows_write(Clip *clip, Plan *plan, Targets targets, const Progress *progress, Diag *diag);
