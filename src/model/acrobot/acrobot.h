/* Two rigid links that hang from a free pivot, with a motor at the elbow. */
#pragma once

#include "model/acrobot/keys.h"
#include "model/model.h"

extern const ModelClass acrobot_class;
