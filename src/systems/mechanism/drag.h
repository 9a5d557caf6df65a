/* Posing a mechanism by pulling on one of its points. */
#pragma once

#include "model/model.h"

/* The hook of ModelClass. */
bool mechanism_drag(const Model *model, double *scratch, const double *y, size_t point, Vec2 target,
                    Buffer *settings);
