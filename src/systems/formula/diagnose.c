/* Why a system's equations have no value at some state, or do not keep its energy. */
#include "systems/formula/program.h"

/* A pivot this small, as a share of its entry on the diagonal, is zero but for rounding. A run
 * that fails does so a little short of that, and is judged by the second share. */
#define SINGULAR 1e-12
#define NEARLY_SINGULAR 1e-5
#define NOTABLE_DRIFT 1e-3

/* Leaves the diagnosis's outputs after the registers. */
static bool find_fault(const Model *model, double *scratch, double t, const double *y,
                       TapeFault *out) {
    const FormulaModel *formula = (const FormulaModel *)model;
    const FormulaProgram *program = formula->program;
    double *outputs = scratch + program->register_count;
    const TapeArrays arrays = {scratch, outputs, {y, formula->constants, &t}};
    return tape_find_fault(&program->diagnosis, &arrays, outputs + program->diagnosis.output_count,
                           out);
}

static bool report_singular(const Model *model, size_t i, bool vanishes, ModelFault *fault) {
    const FormulaProgram *program = ((const FormulaModel *)model)->program;
    const char *name = program->pivot_names[i];
    if (!model->has_energy) {
        fault_set(fault, program->pivot_places[i],
                  "the equations cannot be solved for the highest rate of \"%s\"", name);
        return fault_hint(fault, "its coefficient comes to zero; write this equation solved for "
                                 "that rate, or keep away from this state");
    }
    fault_set(fault, program->pivot_places[i], "the mass matrix is singular: %s \"%s\" %s",
              vanishes ? "a change of" : "the motion of", name,
              vanishes ? "moves no mass here" : "can be undone by the other coordinates");
    return fault_hint(fault, "%s",
                      vanishes ? "check the masses; or keep away from where the coordinates break "
                                 "down, such as r = 0 or a pole, or choose others"
                               : "use one coordinate for each degree of freedom, and give each "
                                 "moving part a mass");
}

static bool report_operation(const TapeFault *found, ModelFault *fault) {
    const Function *function = op_functions;
    while (function < op_functions + op_function_count && function->op != found->op) function++;
    if (found->op != OP_POWER && op_operands(found->op) == 1 &&
        function < op_functions + op_function_count)
        fault_set(fault, found->where, "%s(%.3g) %s", function->name, found->operands[0],
                  op_fault(found->op, found->operands));
    else if (found->op == OP_POWER)
        fault_set(fault, found->where, "%.3g to the power of %.3g %s", found->operands[0],
                  found->operands[1], op_fault(found->op, found->operands));
    else
        fault_set(fault, found->where, "this formula or its derivative %s",
                  op_fault(found->op, found->operands));
    return fault_hint(fault, "keep the motion where the formula has a value, or end it before then "
                             "with an event that has \"stop: true\"");
}

/* `usual` is NULL, or the diagonal of the mass matrix at the start. */
static bool diagnose(const Model *model, double *scratch, double t, const double *y,
                     const double *usual, ModelFault *fault) {
    const FormulaProgram *program = ((const FormulaModel *)model)->program;
    const double *pivots = scratch + program->register_count,
                 *diagonal = pivots + program->pivot_count;
    const double share = usual ? NEARLY_SINGULAR : SINGULAR;
    TapeFault found;
    const bool undefined = find_fault(model, scratch, t, y, &found);
    for (size_t i = 0; i < program->pivot_count && isfinite(pivots[i]); i++) {
        const bool vanishes = fabs(diagonal[i]) <= (usual ? share * fabs(usual[i]) : 0);
        if (vanishes || fabs(pivots[i]) <= share * fabs(diagonal[i]))
            return report_singular(model, i, vanishes, fault);
    }
    return !undefined || report_operation(&found, fault);
}

bool formula_is_defined(const Model *model, double *scratch, double t, const double *y,
                        ModelFault *fault) {
    const FormulaProgram *program = ((const FormulaModel *)model)->program;
    double usual[VARIABLE_LIMIT];
    TapeFault unused;
    find_fault(model, scratch, 0, model->start, &unused);
    for (size_t i = 0; i < program->pivot_count; i++)
        usual[i] = scratch[program->register_count + program->pivot_count + i];
    return diagnose(model, scratch, t, y, usual, fault);
}

bool formula_check_start(const Model *model, double *scratch, Diag *diag) {
    const FormulaProgram *program = ((const FormulaModel *)model)->program;
    ModelFault fault;
    if (!diagnose(model, scratch, 0, model->start, NULL, &fault)) {
        diag_error(diag, fault.where, "at the start, t = 0, %s", fault.cause);
        return diag_hint(diag, "%s", fault.fix);
    }
    for (size_t i = 0; model->has_energy && i < program->pivot_count; i++) {
        if (scratch[program->register_count + i] > 0) continue;
        diag_warning(diag, program->pivot_places[i], "the mass that \"%s\" moves is negative",
                     program->pivot_names[i]);
        diag_hint(diag, "check the signs: a Lagrangian is the kinetic energy less the potential");
    }
    return true;
}

/* A test may just as well join two pieces smoothly, so only a drift shows that there was a jump. */
void formula_review(const Model *model, double t, const double *y, Diag *diag) {
    const FormulaProgram *program = ((const FormulaModel *)model)->program;
    if (!program->may_jump) return;
    double *scratch = NEW(double, model->scratch);
    if (!scratch) {
        diag_no_memory(diag);
        return;
    }
    const Energy first = model->class->energy(model, scratch, 0, model->start);
    const Energy last = model->class->energy(model, scratch, t, y);
    mem_free(scratch);
    const double error =
        last.kinetic + last.potential - last.work - first.kinetic - first.potential;
    if (!(fabs(error) > NOTABLE_DRIFT * model->energy_scale)) return;
    diag_warning(diag, program->jump_place,
                 "the energy has drifted, and may jump here: a jump exerts no force, at any step");
    diag_hint(diag, "smooth the jump, as with tanh, or make it an event");
}
