/* From a system's formulas to its tapes. Whatever depends only on the parameters is taken out, to
 * be worked out once for each run. */
#include "systems/formula/derivation.h"

#include <string.h>

/* The outputs of all the tapes, end to end. */
typedef struct TapeOutputs {
    Expr *all;
    size_t *firsts; /* of each tape, and then the end */
    size_t tape_count;
} TapeOutputs;

static size_t output_count(const Derivation *d, size_t tape) {
    const Model *model = &d->program->model;
    switch (tape) {
    case TAPE_ENERGY: return RECORD_STATE;
    case TAPE_RECORD: return RECORD_STATE + 2 * model->size;
    case TAPE_SIGNALS: return model->signal_count;
    case TAPE_GUARDS: return model->guard_count;
    case TAPE_MOMENTA:
    case TAPE_CORRECTION: return model->freedom;
    case TAPE_CANONICAL: return model->freedom ? model->size : 0;
    default: return model->size;
    }
}

static void list_derivative(Derivation *d, Expr *out) {
    for (const StateVariable *v = d->variables; v < d->variables + d->count; v++) {
        out[v->slot] = v->order == 2 ? v->symbols[1]
                       : v->order    ? v->highest
                                     : graph_constant(d->graph, 0);
        if (v->order == 2) out[v->rate_slot] = v->highest;
    }
    if (d->program->work_slot != NO_INDEX) out[d->program->work_slot] = d->power;
}

static void list_energies(Derivation *d, Expr work, Expr *out) {
    const Expr zero = graph_constant(d->graph, 0);
    out[RECORD_KINETIC] = d->kinetic ? d->kinetic : zero;
    out[RECORD_POTENTIAL] = d->kinetic ? d->potential : zero;
    out[RECORD_WORK] = work ? graph_add(d->graph, work, d->work_offset) : zero;
}

static void list_outputs(Derivation *d, Expr work, size_t tape, Expr *out) {
    const size_t size = d->program->model.size, n = d->program->model.freedom;
    switch (tape) {
    case TAPE_DERIVATIVE: list_derivative(d, out); break;
    case TAPE_ENERGY: list_energies(d, work, out); break;
    case TAPE_RECORD:
        list_energies(d, work, out);
        list_derivative(d, out + RECORD_STATE + size);
        break;
    case TAPE_SIGNALS:
        for (const StateVariable *v = d->variables; v < d->variables + d->count; v++)
            for (unsigned order = 0; order <= v->order; order++)
                *out++ = order && order == v->order ? v->highest : v->symbols[order];
        break;
    case TAPE_GUARDS: memcpy(out, d->guards, d->spec->events.count * sizeof *out); break;
    case TAPE_MOMENTA: memcpy(out, d->momenta, n * sizeof *out); break;
    case TAPE_CORRECTION: memcpy(out, d->corrections, n * sizeof *out); break;
    case TAPE_CANONICAL:
        if (n) list_derivative(d, out);
        memcpy(out + n, d->momentum_rates, n * sizeof *out);
        break;
    default:
        for (size_t i = 0; i < d->count; i++) {
            const Expr *set = d->sets + 2 * ((tape - TAPE_FIRST_EVENT) * d->count + i);
            out[d->variables[i].slot] = set[0];
            if (set[1]) out[d->variables[i].rate_slot] = set[1];
        }
    }
}

/* Where the sines of a and b are needed anyway, those of a + b and a - b cost only products. */
static Expr split_angle(void *context, Graph *graph, Expr expr, const Expr *operands) {
    const bool *is_angle = context;
    const ExprNode node = graph->nodes[expr], angle = graph->nodes[node.operands[0]];
    if (!op_operands(node.op)) return expr;
    if ((node.op != OP_SIN && node.op != OP_COS) || op_precedence(angle.op) != BINDS_SUM ||
        !is_angle[angle.operands[0]] || !is_angle[angle.operands[1]])
        return graph_apply(graph, node.op, operands);
    const Expr a = angle.operands[0], b = angle.operands[1];
    const bool sine = node.op == OP_SIN;
    const Expr own = graph_apply(graph, node.op, &a),
               other = graph_apply(graph, sine ? OP_COS : OP_SIN, &a);
    const Expr first = graph_multiply(graph, own, graph_apply(graph, OP_COS, &b));
    const Expr second = graph_multiply(graph, other, graph_apply(graph, OP_SIN, &b));
    return graph_simplify(graph, sine == (angle.op == OP_ADD) ? OP_ADD : OP_SUBTRACT,
                          (Expr[]){first, second});
}

static void split_angles(Derivation *d, const TapeOutputs *outputs) {
    Graph *graph = d->graph;
    bool *needed = graph_reach(graph, outputs->all, d->program->model.size);
    bool *is_angle = TEMPORARY(d, bool, graph->count);
    for (size_t e = 1; needed && is_angle && e < graph->count; e++) {
        const ExprNode *node = &graph->nodes[e];
        if (needed[e] && (node->op == OP_SIN || node->op == OP_COS))
            is_angle[node->operands[0]] = graph->nodes[node->operands[0]].op == OP_VARIABLE;
    }
    d->program->autonomous = needed && !needed[d->time];
    if (needed && is_angle)
        graph_rewrite(graph, outputs->all, outputs->firsts[outputs->tape_count], split_angle,
                      is_angle);
    mem_free(needed);
}

typedef struct Hoister {

    bool *steady;   /* for each node */
    Expr *names;    /* for each, the constant that stands for it */
    Expr *formulas; /* of the constants */
    size_t count;
} Hoister;

/* `image` is what the node has become so far. */
static Expr name_constant(Hoister *h, Graph *graph, Expr expr, Expr image) {
    if (!expr || !h->steady[expr] || graph->nodes[expr].op == OP_VARIABLE) return image;
    if (!h->names[expr]) {
        h->names[expr] = graph_variable(
            graph, (GraphVariable){.name = "c", .slot = h->count, .bank = BANK_CONSTANTS});
        h->formulas[h->count++] = expr;
    }
    return h->names[expr];
}

static Expr hoist(void *context, Graph *graph, Expr expr, const Expr *operands) {
    Hoister *h = context;
    const ExprNode node = graph->nodes[expr];
    h->steady[expr] = node.op != OP_VARIABLE || graph->variables[node.variable].steady;
    for (size_t i = 0; i < op_operands(node.op); i++)
        h->steady[expr] &= h->steady[node.operands[i]];
    if (h->steady[expr] || node.op == OP_VARIABLE) return expr;
    Expr x[3] = {0};
    for (size_t i = 0; i < op_operands(node.op); i++) {
        const bool exponent =
            node.op == OP_POWER && i == 1 && graph->nodes[operands[i]].op == OP_CONSTANT;
        x[i] = exponent ? operands[i] : name_constant(h, graph, node.operands[i], operands[i]);
    }
    return graph_apply(graph, node.op, x);
}

static bool compile(Derivation *d, const Expr *outputs, size_t count, bool keep_places, Tape *out) {
    const TapeSpec spec = {outputs, count, .quick_sines = true, .keep_places = keep_places};
    if (!tape_compile(d->graph, spec, d->arena, out)) return false;
    d->program->register_count = max_size(d->program->register_count, out->register_count);
    return true;
}

static bool compile_constants(Derivation *d, const TapeOutputs *outputs) {
    const size_t size = d->graph->count, first = d->program->parameter_count;
    Hoister h = {TEMPORARY(d, bool, size), TEMPORARY(d, Expr, size),
                 TEMPORARY(d, Expr, first + size), first};
    if (graph_failed(d->graph)) return false;
    graph_rewrite(d->graph, outputs->all, outputs->firsts[outputs->tape_count], hoist, &h);
    d->program->constant_count = h.count;
    return compile(d, h.formulas, h.count, false, &d->program->constants);
}

static bool compile_diagnosis(Derivation *d, Expr work) {
    const size_t n = d->moving_count, count = 2 * n + d->program->model.size + RECORD_STATE;
    Expr *outputs = TEMPORARY(d, Expr, count);
    if (!outputs) return false;
    memcpy(outputs, d->pivots, n * sizeof *outputs);
    memcpy(outputs + n, d->diagonal, n * sizeof *outputs);
    list_energies(d, work, outputs + 2 * n);
    list_derivative(d, outputs + 2 * n + RECORD_STATE);
    return compile(d, outputs, count, true, &d->program->diagnosis);
}

bool compile_tapes(Derivation *d) {
    const size_t count = TAPE_FIRST_EVENT + d->spec->events.count,
                 work_slot = d->program->work_slot;
    const Expr work =
        work_slot == NO_INDEX
            ? NO_EXPR
            : graph_variable(d->graph, (GraphVariable){.name = "work", .slot = work_slot});
    TapeOutputs outputs = {NULL, TEMPORARY(d, size_t, count + 1), count};
    if (!outputs.firsts) return false;
    for (size_t i = 0; i < count; i++)
        outputs.firsts[i + 1] = outputs.firsts[i] + output_count(d, i);
    Tape *tapes = ARENA_NEW(d->arena, Tape, count);
    outputs.all = TEMPORARY(d, Expr, outputs.firsts[count]);
    d->graph->out_of_memory |= !tapes;
    if (!tapes || !outputs.all) return false;
    for (size_t i = 0; i < count; i++) list_outputs(d, work, i, outputs.all + outputs.firsts[i]);
    split_angles(d, &outputs);
    bool ok = compile_diagnosis(d, work) && compile_constants(d, &outputs);
    for (size_t i = 0; ok && i < count; i++)
        ok = compile(d, outputs.all + outputs.firsts[i], output_count(d, i), false, &tapes[i]);
    d->program->tapes = tapes;
    return ok;
}
