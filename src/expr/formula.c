#include "expr/formula.h"

#include "expr/scope.h"
#include "expr/tape.h"

#include <math.h>
#include <string.h>

_Static_assert((int)FORMULA_BLOCK == (int)TAPE_BLOCK, "a formula's block is its tape's");

struct Formula {
    Tape value, jet; /* the second only if derivatives were asked for */
    Tape gap;        /* empty, unless it is an inequality */
    FormulaInfo info;
};

static bool keep_tex(Arena *arena, const Graph *written, Expr expr, FormulaInfo *info) {
    Buffer tex = {0};
    graph_write(written, expr, NOTATION_TEX, SIZE_MAX, &tex);
    /* A lone name needs no braces around it. */
    const size_t braces = info->lone_name && tex.length >= 2;
    if (!tex.failed)
        info->tex = arena_string(arena, buffer_text(&tex) + braces, tex.length - 2 * braces);
    buffer_free(&tex);
    return info->tex != NULL;
}

static void note_variables(Graph *graph, Expr value, FormulaInfo *info) {
    bool *needed = graph_reach(graph, &value, 1);
    size_t changing = 0;
    for (size_t i = 0; needed && i < graph->variable_count; i++) {
        const GraphVariable *variable = &graph->variables[i];
        if (needed[variable->expr] && !variable->steady)
            info->sole_slot = changing++ ? NO_INDEX : variable->slot;
    }
    info->steady = !changing;
    mem_free(needed);
}

static bool compile_jet(Scope *scope, Expr value, Arena *arena, Tape *out) {
    Graph *graph = &scope->graph;
    const Expr by = scope_variable(scope, scope->names.differentiate_by, 0);
    Expr *seeds = NEW(Expr, graph->variable_count), jet[3] = {value};
    if (!seeds) return false;
    const Expr one = graph_constant(graph, 1);
    if (by) seeds[graph->nodes[by].variable] = one;
    graph_derive(graph, jet, 1, seeds, &jet[1], &jet[2]);
    mem_free(seeds);
    return tape_compile(graph, (TapeSpec){.outputs = jet, .output_count = 3}, arena, out);
}

static bool compile_gap(Graph *graph, Expr value, Arena *arena, Tape *out) {
    const ExprNode node = graph->nodes[value];
    if (node.op < OP_LESS || node.op > OP_GREATER_EQUAL) return true;
    const Expr gap = graph_subtract(graph, node.operands[0], node.operands[1]);
    return tape_compile(graph, (TapeSpec){.outputs = &gap, .output_count = 1}, arena, out);
}

static bool compile(Scope *scope, const Operand *operand, Arena *arena, Formula *formula) {
    Graph *graph = &scope->graph;
    const Expr value = operand_expr(graph, operand);
    note_variables(graph, value, &formula->info);
    const bool may_be_infinite = !value || !op_is_test(graph->nodes[value].op);
    const TapeSpec spec = {.outputs = &value, .output_count = 1, .only_finite = may_be_infinite};
    return tape_compile(graph, spec, arena, &formula->value) &&
           compile_gap(graph, value, arena, &formula->gap) &&
           (!scope->names.differentiate_by || compile_jet(scope, value, arena, &formula->jet));
}

static bool build(Scope *scope, Graph *written, Text text, Arena *arena, Formula *formula,
                  Diag *diag) {
    Parsed parsed;
    if (!scope_parse(scope, text, written, &parsed, diag)) return false;
    const Operand *value = &parsed.value;
    formula->info = (FormulaInfo){.units = value->units,
                                  .name_count = parsed.name_count,
                                  .lone_name = parsed.name_count == 1 && written->count == 2,
                                  .sole_slot = NO_INDEX,
                                  .jumps = value->jumps};
    if (!keep_tex(arena, written, value->written, &formula->info) ||
        !compile(scope, value, arena, formula))
        return graph_check(&scope->graph, text.where, diag) && diag_no_memory(diag);
    if (max_size(max_size(formula->value.register_count, formula->gap.register_count),
                 formula->jet.register_count) <= FORMULA_REGISTER_LIMIT)
        return true;
    diag_error(diag, text.where,
               "with its signals written out, this passes the limit of %d values held at once",
               FORMULA_REGISTER_LIMIT);
    return diag_hint(diag, "use fewer rates, or simpler signals");
}

const Formula *formula_parse(Arena *arena, Text text, const NameResolver *names, Diag *diag) {
    Formula *formula = ARENA_NEW(arena, Formula, 1);
    if (!formula) return diag_no_memory(diag), NULL;
    Scope scope = {.names = names ? *names : (NameResolver){0}};
    Graph written = {0};
    const bool ok = build(&scope, &written, text, arena, formula, diag);
    graph_free(&written);
    scope_free(&scope);
    return ok ? formula : NULL;
}

const FormulaInfo *formula_info(const Formula *formula) { return &formula->info; }

static double run_tape(const Tape *tape, const double *values) {
    double registers[FORMULA_REGISTER_LIMIT], value = NAN;
    tape_run(tape, &(TapeArrays){registers, &value, {values}});
    return value;
}

double formula_value(const Formula *formula, const double *values) {
    return run_tape(&formula->value, values);
}

double formula_gap(const Formula *formula, const double *values) {
    return run_tape(&formula->gap, values);
}

Jet formula_derivatives(const Formula *formula, const double *values) {
    double registers[FORMULA_REGISTER_LIMIT], jet[3] = {NAN};
    tape_run(&formula->jet, &(TapeArrays){registers, jet, {values}});
    return isfinite(jet[0]) ? (Jet){jet[0], jet[1], jet[2]} : (Jet){NAN, NAN, NAN};
}

size_t formula_scratch(const Formula *formula) { return formula->value.register_count; }

void formula_block(const Formula *formula, unsigned cpu, const double *values, double *scratch,
                   double *out) {
    tape_run_block(&formula->value, cpu, &(TapeArrays){scratch, out, {values}});
}
