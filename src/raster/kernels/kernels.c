#include "raster/kernels/kernels.h"

#include "base/cpu.h"

const Kernels *kernels_for(unsigned cpu) {
#ifdef __x86_64__
    if (cpu & CPU_AVX512) return &kernels_avx512;
    if (cpu & CPU_AVX2) return &kernels_avx2;
#else
    (void)cpu;
#endif
    return &kernels_portable;
}
