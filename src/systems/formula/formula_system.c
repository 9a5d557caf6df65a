/* The model's hooks, each of which runs a tape or two. */
#include "systems/formula/formula_system.h"

#include "systems/formula/program.h"

#include <float.h>
#include <string.h>

_Static_assert((int)LANE_BLOCK == (int)TAPE_BLOCK, "a block of lanes is a tape's block");

enum { NEWTON_LIMIT = 200, EVENT_CHAIN_LIMIT = 1000 };

static const FormulaProgram *program_of(const Model *model) {
    return ((const FormulaModel *)model)->program;
}

/* What follows the registers. */
static double *spare_of(const Model *model, double *scratch) {
    return scratch + program_of(model)->register_count;
}

static void derivative(const Model *model, double *scratch, double t, const double *y,
                       double *dydt) {
    run_tape(model, TAPE_DERIVATIVE, scratch, t, y, dydt);
}

static Energy energy(const Model *model, double *scratch, double t, const double *y) {
    double out[RECORD_STATE];
    run_tape(model, TAPE_ENERGY, scratch, t, y, out);
    return (Energy){out[RECORD_KINETIC], out[RECORD_POTENTIAL], out[RECORD_WORK]};
}

static void signals(const Model *model, double *scratch, double t, const double *y, double *out) {
    run_tape(model, TAPE_SIGNALS, scratch, t, y, out);
}

/* A condition that has no value is false. */
static void guards(const Model *model, double *scratch, double t, const double *y, double *out) {
    run_tape(model, TAPE_GUARDS, scratch, t, y, out);
    for (size_t i = 0; i < model->guard_count; i++)
        if (isnan(out[i])) out[i] = -1;
}

/* The energy that an event gives or takes counts as work. */
static bool apply_event(const Model *model, double *scratch, double t, size_t event, double *y,
                        ModelFault *fault) {
    const FormulaProgram *program = program_of(model);
    double *before = spare_of(model, scratch);
    memcpy(before, y, model->size * sizeof *y);
    run_tape(model, TAPE_FIRST_EVENT + event, scratch, t, before, y);
    for (size_t i = 0; i < model->size; i++) {
        if (isfinite(y[i])) continue;
        fault_set(fault, model->guard_places[event], "this event gives %s no finite value",
                  i == program->work_slot ? "the work" : program->names[i]);
        return fault_hint(fault, "check its formula for a division by zero or a negative root");
    }
    if (!model->has_energy) return true;
    const Energy a = energy(model, scratch, t, before), b = energy(model, scratch, t, y);
    y[program->work_slot] +=
        (b.kinetic - a.kinetic) + (b.potential - a.potential) - (b.work - a.work);
    return true;
}

/* An event may turn the conditions of others true, and those then fire too, the first first. */
static EventResult on_event(const Model *model, double *scratch, double t, size_t guard, double *y,
                            ModelFault *fault) {
    const size_t count = model->guard_count;
    double *before = spare_of(model, scratch) + model->size, *after = before + count;
    bool waiting[FORMULA_EVENT_LIMIT] = {false};
    EventResult result = EVENT_CONTINUE;
    guards(model, scratch, t, y, before);
    for (size_t fired = 0; guard < count; fired++) {
        if (fired == EVENT_CHAIN_LIMIT) {
            fault_set(fault, model->guard_places[guard], "events set each other off without end");
            fault_hint(fault, "make each event leave the others' conditions as they are");
            return EVENT_FAIL;
        }
        if (!apply_event(model, scratch, t, guard, y, fault)) return EVENT_FAIL;
        if (LIST_ITEM(program_of(model)->spec->events, EventSpec, guard)->stop) result = EVENT_STOP;
        waiting[guard] = false;
        guards(model, scratch, t, y, after);
        for (size_t i = 0; i < count; i++) {
            waiting[i] |= before[i] < 0 && after[i] >= 0;
            before[i] = after[i];
        }
        for (guard = 0; guard < count && !waiting[guard];) guard++;
    }
    return result;
}

static void to_canonical(const Model *model, double *scratch, double t, const double *y,
                         double *z) {
    memcpy(z, y, model->size * sizeof *z);
    run_tape(model, TAPE_MOMENTA, scratch, t, y, z + model->freedom);
}

/* Newton's method from rest. One step is exact where the momenta are linear in the rates. Otherwise
 * a step that leaves the Lagrangian's domain, as by passing the speed of light, is halved. */
static void from_canonical(const Model *model, double *scratch, double t, const double *z,
                           double *y) {
    const FormulaModel *formula = (const FormulaModel *)model;
    const size_t n = model->freedom;
    double *step = spare_of(model, scratch), *last = step + n, *rates = y + n;
    const TapeArrays arrays = {scratch, step, {y, formula->constants, &t, z + n}};
    memcpy(y, z, model->size * sizeof *y);
    for (size_t i = 0; i < n; i++) rates[i] = last[i] = 0;
    for (int trial = 0; trial < NEWTON_LIMIT; trial++) {
        tape_run(&formula->program->tapes[TAPE_CORRECTION], &arrays);
        double change = 0, size = 0;
        for (size_t i = 0; i < n; i++) change += fabs(step[i]), size += fabs(rates[i]);
        for (size_t i = 0; i < n; i++) {
            if (isfinite(change)) last[i] = rates[i];
            rates[i] = isfinite(change) ? rates[i] + step[i] : (rates[i] + last[i]) / 2;
        }
        if (!trial && !isfinite(change)) break;
        if (formula->program->quadratic || change <= sqrt(DBL_EPSILON) / 1000 * size) return;
    }
    for (size_t i = 0; i < n; i++) rates[i] = NAN;
}

static void canonical_derivative(const Model *model, double *scratch, double t, const double *z,
                                 double *dzdt) {
    double *y = spare_of(model, scratch) + model->size;
    from_canonical(model, scratch, t, z, y);
    run_tape(model, TAPE_CANONICAL, scratch, t, y, dzdt);
}

static void run_block(const LaneBlock *block, TapeName tape, const double *t, const double *y,
                      double *out) {
    const FormulaProgram *program = block->equations;
    tape_run_block(&program->tapes[tape], block->cpu,
                   &(TapeArrays){block->scratch, out, {y, block->constants, t}});
}

static void block_derivative(const LaneBlock *block, const double *t, const double *y,
                             double *dydt) {
    run_block(block, TAPE_DERIVATIVE, t, y, dydt);
}

static void block_complete(const LaneBlock *block, const double *t, double *record) {
    run_block(block, TAPE_RECORD, t, record + (size_t)RECORD_STATE * LANE_BLOCK, record);
}

static void block_signals(const LaneBlock *block, const double *t, const double *record,
                          double *out) {
    run_block(block, TAPE_SIGNALS, t, record + (size_t)RECORD_STATE * LANE_BLOCK, out);
}

static const LaneClass formula_lanes = {
    .derivative = block_derivative, .complete = block_complete, .signals = block_signals};

/* The kinetic energy that a drive would give in a tenth of a second, at an arbitrary phase. */
static double find_drive_energy(const Model *model, double *scratch, Energy start) {
    double *y = spare_of(model, scratch), *later = y + model->size;
    derivative(model, scratch, 0, model->start, y);
    derivative(model, scratch, 0.37, model->start, later);
    for (size_t i = 0; i < model->size; i++) y[i] = model->start[i] + 0.1 * (later[i] - y[i]);
    const double gain = fabs(energy(model, scratch, 0, y).kinetic - start.kinetic);
    return isfinite(gain) ? gain : 0;
}

/* The largest of the energy at the start, a drive's, and what a short fall could release: a level
 * pendulum starts with none. A unit of length may be far too long a fall, so it counts for less. */
static double find_energy_scale(const Model *model, double *scratch, Energy start) {
    static const double SHIFTS[] = {-0.7, 0.7}; /* not round, so as to miss poles */
    double gain = program_of(model)->autonomous ? 0 : find_drive_energy(model, scratch, start);
    double *y = spare_of(model, scratch);
    memcpy(y, model->start, model->size * sizeof *y);
    for (size_t i = 0; i < model->coordinates; i++) {
        for (size_t k = 0; k < COUNT_OF(SHIFTS); k++) {
            y[i] = model->start[i] + SHIFTS[k];
            const double drop = start.potential - energy(model, scratch, 0, y).potential;
            if (isfinite(drop)) gain = fmax(gain, model->is_angle[i] ? drop : drop / 100);
        }
        y[i] = model->start[i];
    }
    return fmax(fabs(start.kinetic) + fabs(start.potential), gain);
}

static bool read_parameters(const FormulaProgram *program, const ModelSetup *setup,
                            double *constants, Diag *diag) {
    for (size_t i = 0; i < program->parameter_count; i++) {
        const ProgramParameter *parameter = &program->parameters[i];
        constants[i] = parameter->symbol == NO_INDEX
                           ? symbols_value(setup->symbols, parameter->name)
                           : setup->symbols->items[parameter->symbol].value;
        if (is_set(constants[i])) continue;
        diag_error(diag, parameter->where, "\"%s\" has no value before the run starts",
                   parameter->name);
        return diag_hint(diag, "give it a number");
    }
    return true;
}

static bool read_start(const FormulaProgram *program, const ModelSetup *setup, double *start,
                       Diag *diag) {
    const NamedList list = ((const FormulaSystemSpec *)setup->params)->start;
    for (size_t i = 0; i < list.count; i++) {
        const Varying *item = LIST_ITEM(list, Varying, i);
        start[program->start_slots[i]] = item->value;
        if (is_set(item->value)) continue;
        diag_error(diag, item->text.where, "a first value must be a constant");
        return diag_hint(diag, "use numbers and the names under \"parameters\"");
    }
    return true;
}

static const FormulaProgram *shared_program(const ModelSetup *setup) {
    const FormulaProgram *program = setup->earlier ? program_of(setup->earlier) : NULL;
    return program && same_formulas(program->spec, setup->params) &&
                   same_definitions(program->symbols, setup->symbols)
               ? program
               : NULL;
}

static const Model *create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    const FormulaProgram *shared = shared_program(setup);
    const FormulaProgram *program =
        shared ? shared : program_build(setup->params, setup->symbols, arena, diag);
    if (!program) return NULL;
    FormulaModel *formula = ARENA_NEW(arena, FormulaModel, 1);
    double *start = ARENA_NEW(arena, double, program->model.size + program->constant_count);
    if (!formula || !start) return diag_no_memory(diag), NULL;
    double *constants = start + program->model.size;
    if (!read_parameters(program, setup, constants, diag) ||
        !read_start(program, setup, start, diag))
        return NULL;
    *formula = (FormulaModel){program->model, program, constants};
    Model *model = &formula->model;
    model->class = &formula_class;
    model->start = start;
    if (!model->guard_count)
        model->lanes = (LaneModel){&formula_lanes, program, constants, program->constant_count,
                                   .scratch = program->register_count};

    double *scratch = NEW(double, model->scratch);
    if (!scratch) return diag_no_memory(diag), NULL;
    tape_run(&program->constants,
             &(TapeArrays){scratch, constants, {[BANK_CONSTANTS] = constants}});
    if (model->has_energy) {
        const Energy first = energy(model, scratch, 0, start);
        if (program->work_slot != NO_INDEX)
            start[program->work_slot] = isfinite(first.work) ? 0 - first.work : 0;
        model->energy_scale = find_energy_scale(model, scratch, first);
    }
    /* Among many runs, one that cannot start fails alone, at its first step. */
    const bool ok = shared || formula_check_start(model, scratch, diag);
    mem_free(scratch);
    return ok ? model : NULL;
}

const ModelClass formula_class = {
    .schema = {"formula", "Any system, from its energies or its equations of motion.",
               FIELDS(FormulaSystemSpec, formula_fields), .check = formula_check_keys},
    .create = create,
    .derivative = derivative,
    .energy = energy,
    .signals = signals,
    .is_defined = formula_is_defined,
    .guards = guards,
    .on_event = on_event,
    .to_canonical = to_canonical,
    .from_canonical = from_canonical,
    .canonical_derivative = canonical_derivative,
    .review = formula_review,
    .describe = formula_describe,
};
