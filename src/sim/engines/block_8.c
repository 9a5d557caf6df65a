#ifdef __x86_64__
#define LANE_WIDTH 8
#define BLOCK_KERNEL block_kernel_8
#include "sim/engines/block.h"
#endif
