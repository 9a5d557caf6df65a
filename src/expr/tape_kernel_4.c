#ifdef __x86_64__
#define LANE_WIDTH 4
#define TAPE_KERNEL tape_kernel_4
#include "expr/tape_kernel.h"
#endif
