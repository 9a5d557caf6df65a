#define LANE_WIDTH 2
#define BLOCK_KERNEL block_kernel_2
#include "sim/engines/block.h"
