#define TAPE_KERNEL tape_kernel_1
#include "expr/tape_kernel.h"

#include "base/cpu.h"

static TapeKernel *choose_kernel(size_t width, unsigned cpu) {
    if (width == 1) return tape_kernel_1;
#ifdef __x86_64__
    if (cpu & CPU_AVX512) return tape_kernel_8;
    if (cpu & CPU_AVX2) return tape_kernel_4;
#endif
    (void)cpu;
    return tape_kernel_2;
}

void tape_setup(const Tape *tape, size_t width, unsigned cpu, double *registers) {
    choose_kernel(width, cpu)(tape, 0, tape->setup_count, width, registers);
}

void tape_run(const Tape *tape, size_t width, unsigned cpu, double *registers) {
    choose_kernel(width, cpu)(tape, tape->setup_count, tape->count, width, registers);
}

void tape_run_whole(const Tape *tape, size_t width, unsigned cpu, double *registers) {
    choose_kernel(width, cpu)(tape, 0, tape->count, width, registers);
}
