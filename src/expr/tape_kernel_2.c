#define LANE_WIDTH 2
#define TAPE_KERNEL tape_kernel_2
#include "expr/tape_kernel.h"
