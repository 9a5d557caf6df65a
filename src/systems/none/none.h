/* A system that has only the clock, for scenes of text, points and shapes. */
#pragma once

#include "model/model.h"

extern const ModelClass none_class;
