#define TAPE_KERNEL tape_kernel_1
#include "expr/tape_kernel.h"

#include "base/cpu.h"

void tape_run_listed(const Tape *tape, double *const *list) {
    tape_kernel_1(tape->steps, tape->count, list);
}

void tape_run_block_listed(const Tape *tape, unsigned cpu, double *const *list) {
    TapeKernel *kernel = tape_kernel_2;
#ifdef __x86_64__
    if (cpu & CPU_AVX2) kernel = tape_kernel_4;
    if (cpu & CPU_AVX512) kernel = tape_kernel_8;
#endif
    (void)cpu;
    kernel(tape->steps, tape->count, list);
}

static size_t operand_count(const TapeStep *step) {
    return step->code == OP_VARIABLE || step->code > OP_CLAMP ? 1 : op_operands((Op)step->code);
}

/* Runs one step, and notes for its result the step that first went wrong on the way to it. */
static void run_and_blame(const Tape *tape, size_t index, double *const *list, double *blames) {
    const TapeStep *step = &tape->steps[index];
    const TapePlace places[] = {step->a, step->b, step->c};
    double blame = (double)index;
    const bool chooses = step->code == OP_IF && !isnan(*row_at(list, step->a));
    for (size_t i = operand_count(step); i-- > 0;) {
        if (chooses && i != (*row_at(list, step->a) != 0 ? 1 : 2)) continue;
        if (places[i].array < TAPE_INPUTS && !isfinite(*row_at(list, places[i])))
            blame = blames[places[i].array * tape->register_count + places[i].index];
    }
    tape_kernel_1(step, 1, list);
    blames[step->out.array * tape->register_count + step->out.index] = blame;
    if (step->code >= TAPE_SINCOS)
        blames[step->b.array * tape->register_count + step->b.index] = blame;
}

bool tape_find_fault(const Tape *tape, const TapeArrays *arrays, double *scratch, TapeFault *out) {
    double *const list[TAPE_ARRAYS] = TAPE_LIST(arrays);
    for (size_t i = 0; i < tape->count; i++) run_and_blame(tape, i, list, scratch);
    size_t output = 0;
    while (output < tape->output_count && isfinite(arrays->outputs[output])) output++;
    if (output == tape->output_count) return false;

    /* Its operands' registers may have been reused, so the steps before it run again. */
    const size_t index = (size_t)scratch[tape->register_count + output];
    const TapeStep *step = &tape->steps[index];
    const TapePlace places[] = {step->a, step->b, step->c};
    tape_kernel_1(tape->steps, index, list);
    *out = (TapeFault){tape->places[index], step->code > OP_CLAMP ? OP_SIN : (Op)step->code, {0}};
    for (size_t i = 0; i < operand_count(step); i++) out->operands[i] = *row_at(list, places[i]);
    tape_kernel_1(step, tape->count - index, list);
    return true;
}
