#ifdef __x86_64__
#define LANE_WIDTH 4
#define BLOCK_KERNEL block_kernel_4
#include "sim/engines/block.h"
#endif
