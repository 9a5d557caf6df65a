#ifdef __x86_64__
#define LANE_WIDTH 4
#define LANE_KERNELS pendulum_kernels_4
#include "systems/pendulum/kernel.h"
#endif
