/* A system's formulas, derived and compiled. Parameters are among the tapes' inputs, so runs that
 * differ only in their parameters and their start share one program.
 *
 * The state is: the coordinates of second order, the variables of first order, the coordinates'
 * rates, the variables that only events change, and then the work, if any can be done. */
#pragma once

#include "expr/tape.h"
#include "model/model.h"
#include "systems/formula/keys.h"

/* The tapes' inputs. The constants are the parameters, then what depends on them alone. */
enum { BANK_STATE, BANK_CONSTANTS, BANK_TIME, BANK_MOMENTA };

typedef enum TapeName {
    TAPE_DERIVATIVE, /* of the state */
    TAPE_ENERGY,     /* kinetic, potential, work */
    TAPE_RECORD,     /* both of those, in their places in a record */
    TAPE_SIGNALS,
    TAPE_GUARDS,
    TAPE_MOMENTA,
    TAPE_CORRECTION, /* Newton's step from the state's rates to those that have given momenta */
    TAPE_CANONICAL,  /* the derivative of the state with momenta in place of rates */
    TAPE_FIRST_EVENT /* for each event, the state after it */
} TapeName;

typedef struct ProgramParameter {
    const char *name;
    size_t symbol; /* its index in Symbols.items; NO_INDEX for a path */
    Location where;
} ProgramParameter;

typedef struct FormulaProgram {
    const FormulaSystemSpec *spec;
    const Symbols *symbols;
    Model model; /* all but what is a run's own */

    const char **names;        /* of each number of the state but the work: "x", "x'" */
    const size_t *start_slots; /* in the state, of each item of `start` */
    size_t work_slot;          /* or NO_INDEX */
    const ProgramParameter *parameters;
    size_t parameter_count, constant_count;

    Tape constants; /* fills those after the parameters */
    const Tape *tapes;
    size_t register_count; /* the most that any tape needs */
    /* From the state and the parameters alone: the pivots of the mass matrix, its diagonal, the
     * derivative, and any energies. */
    Tape diagnosis;
    size_t pivot_count;
    const char **pivot_names; /* of the variable that each pivot is for */
    Location *pivot_places;

    bool quadratic;  /* the momenta are linear in the rates */
    bool autonomous; /* the derivative does not depend on time */
    bool may_jump;   /* an energy holds a test or a rounding, at `jump_place` */
    Location jump_place;
    const char *equations; /* lines of text */
} FormulaProgram;

typedef struct FormulaModel {
    Model model;
    const FormulaProgram *program;
    const double *constants;
} FormulaModel;

/* NULL on failure. The program lives in the arena. */
const FormulaProgram *program_build(const FormulaSystemSpec *spec, const Symbols *symbols,
                                    Arena *arena, Diag *diag);

/* The registers are the start of `scratch`. */
static inline void run_tape(const Model *model, size_t tape, double *scratch, double t,
                            const double *y, double *out) {
    const FormulaModel *formula = (const FormulaModel *)model;
    tape_run(&formula->program->tapes[tape],
             &(TapeArrays){scratch, out, {y, formula->constants, &t}});
}

/* The hooks of the same names. */
bool formula_is_defined(const Model *model, double *scratch, double t, const double *y,
                        ModelFault *fault);
void formula_review(const Model *model, double t, const double *y, Diag *diag);
void formula_describe(const Model *model, Buffer *out);
/* Reports a start from which the system cannot move. */
bool formula_check_start(const Model *model, double *scratch, Diag *diag);
