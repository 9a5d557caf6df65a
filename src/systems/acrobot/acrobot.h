/* Two rigid links that hang from a free pivot, with a motor at the elbow. */
#pragma once

#include "model/model.h"
#include "systems/acrobot/keys.h"

extern const ModelClass acrobot_class;
