#ifdef __x86_64__
#define LANE_WIDTH 8
#define TAPE_KERNEL tape_kernel_8
#include "expr/tape_kernel.h"
#endif
