/* A bead on a wire. */
#pragma once

#include "model/model.h"

extern const ModelClass bead_class;
