#define LANE_WIDTH 1
#define LANE_KERNELS pendulum_kernels_1
#include "systems/pendulum/kernel.h"
