#define LANE_WIDTH 2
#define LANE_KERNELS pendulum_kernels_2
#include "systems/pendulum/kernel.h"
