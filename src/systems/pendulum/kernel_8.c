#ifdef __x86_64__
#define LANE_WIDTH 8
#define LANE_KERNELS pendulum_kernels_8
#include "systems/pendulum/kernel.h"
#endif
