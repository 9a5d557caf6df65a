/* What a mechanism looks like. */
#pragma once

#include "model/model.h"

/* The hook of ModelClass. */
void mechanism_pose(const Model *model, double *scratch, double t, const double *y,
                    PoseDetail detail, Pose *out);
