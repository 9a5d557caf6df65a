/* From a graph to a tape: which steps, in what order, and in which registers. */
#include "expr/tape.h"

#include <math.h>
#include <string.h>

typedef struct NodePlan {
    uint32_t uses; /* by steps yet to come; a value that must stay has one too many */
    uint32_t place;
    Expr partner;    /* of a sine, the cosine of the same angle, and the reverse */
    Expr first_wave; /* of an angle, the first sine or cosine of it */
    bool steady, placed;
    bool fused; /* a product that is worked out by the sum that uses it */
} NodePlan;

typedef struct TapeBuilder {
    const Graph *graph;
    NodePlan *plans;
    TapeStep *steps;
    double *constants;
    uint32_t *spare; /* registers that are free again */
    size_t step_count, constant_count, spare_count, size;
    bool quick_sines;
} TapeBuilder;

/* A small whole power becomes the products by which op_apply finds it. */
static Expr expand_power(void *context, Graph *graph, Expr expr, const Expr *operands) {
    const Op op = graph->nodes[expr].op;
    const double n = op == OP_POWER ? graph_number(graph, operands[1]) : NAN;
    (void)context;
    if (!op_operands(op)) return expr;
    if (n != floor(n) || n == 0 || fabs(n) > SMALL_POWER) return graph_apply(graph, op, operands);
    Expr result = NO_EXPR, x = operands[0];
    for (unsigned bits = (unsigned)fabs(n); bits; bits >>= 1) {
        if (bits & 1) result = result ? graph_apply(graph, OP_MULTIPLY, (Expr[]){result, x}) : x;
        if (bits > 1) x = graph_apply(graph, OP_MULTIPLY, (Expr[]){x, x});
    }
    return n > 0 ? result
                 : graph_apply(graph, OP_DIVIDE, (Expr[]){graph_constant(graph, 1), result});
}

static void plan_node(TapeBuilder *b, Expr e) {
    const ExprNode *node = &b->graph->nodes[e];
    NodePlan *plan = &b->plans[e];
    plan->steady = node->op != OP_VARIABLE || b->graph->variables[node->variable].steady;
    for (size_t i = 0; i < op_operands(node->op); i++)
        plan->steady &= b->plans[node->operands[i]].steady;
    for (size_t i = 0; i < op_operands(node->op); i++) {
        NodePlan *operand = &b->plans[node->operands[i]];
        operand->uses += operand->steady && !plan->steady ? 2 : 1; /* kept from run to run */
    }
    if (node->op != OP_SIN && node->op != OP_COS) return;
    NodePlan *angle = &b->plans[node->operands[0]];
    if (!angle->first_wave) {
        angle->first_wave = e;
        return;
    }
    plan->partner = angle->first_wave;
    b->plans[angle->first_wave].partner = e;
    angle->uses--;
}

static void plan_fusion(TapeBuilder *b, Expr e) {
    const ExprNode *node = &b->graph->nodes[e];
    for (size_t i = 2; (node->op == OP_ADD || node->op == OP_SUBTRACT) && i-- > 0;) {
        NodePlan *operand = &b->plans[node->operands[i]];
        if (b->graph->nodes[node->operands[i]].op != OP_MULTIPLY || operand->uses != 1) continue;
        operand->fused = true;
        return;
    }
}

static uint32_t take_register(TapeBuilder *b) {
    return b->spare_count ? b->spare[--b->spare_count] : (uint32_t)b->size++;
}

static uint32_t place_node(TapeBuilder *b, Expr e) {
    b->plans[e].placed = true;
    return b->plans[e].place = take_register(b);
}

static uint32_t read_node(TapeBuilder *b, Expr e) {
    NodePlan *plan = &b->plans[e];
    if (e && !--plan->uses) b->spare[b->spare_count++] = plan->place;
    return plan->place;
}

static void emit_waves(TapeBuilder *b, Expr e) {
    const ExprNode *node = &b->graph->nodes[e];
    const Expr partner = b->plans[e].partner;
    const uint32_t angle = read_node(b, node->operands[0]), own = place_node(b, e);
    const uint32_t other = partner ? place_node(b, partner) : take_register(b);
    if (!partner) b->spare[b->spare_count++] = other;
    const bool sine = node->op == OP_SIN;
    b->steps[b->step_count++] = (TapeStep){b->quick_sines ? TAPE_QUICK_SINCOS : TAPE_SINCOS,
                                           sine ? own : other, angle, sine ? other : own, 0};
}

static void emit(TapeBuilder *b, Expr e) {
    const ExprNode *node = &b->graph->nodes[e];
    if (node->op == OP_SIN || node->op == OP_COS) {
        emit_waves(b, e);
        return;
    }
    TapeStep step = {.code = node->op};
    Expr x[3] = {node->operands[0], node->operands[1], node->operands[2]};
    if (b->plans[x[0]].fused || b->plans[x[1]].fused) {
        const bool first = b->plans[x[0]].fused;
        const Expr *factors = b->graph->nodes[x[!first]].operands;
        step.code = node->op == OP_ADD ? TAPE_PRODUCT_PLUS
                    : first            ? TAPE_PRODUCT_MINUS
                                       : TAPE_MINUS_PRODUCT;
        x[2] = x[first], x[0] = factors[0], x[1] = factors[1];
    }
    step.a = read_node(b, x[0]);
    step.b = read_node(b, x[1]);
    step.c = read_node(b, x[2]);
    step.out = place_node(b, e);
    if (node->op == OP_CONSTANT) {
        step.a = (uint32_t)b->constant_count;
        b->constants[b->constant_count++] = node->constant;
    }
    b->steps[b->step_count++] = step;
}

static void emit_all(TapeBuilder *b, const bool *needed, bool steady) {
    for (Expr e = 1; e < b->graph->count; e++) {
        const NodePlan *plan = &b->plans[e];
        if (needed[e] && plan->steady == steady && !plan->placed && !plan->fused) emit(b, e);
    }
}

static bool build(TapeBuilder *b, TapeSpec spec, const bool *needed, Arena *arena, Tape *out) {
    for (size_t i = 0; i < spec.input_count; i++)
        if (spec.inputs[i])
            b->plans[spec.inputs[i]] = (NodePlan){.uses = 1, .place = (uint32_t)i, .placed = true};
    for (size_t i = 0; i < spec.output_count; i++) b->plans[spec.outputs[i]].uses++;
    size_t constant_count = 0;
    for (Expr e = 1; e < b->graph->count; e++) {
        if (needed[e]) plan_node(b, e);
        constant_count += needed[e] && b->graph->nodes[e].op == OP_CONSTANT;
    }
    for (Expr e = 1; e < b->graph->count; e++)
        if (needed[e]) plan_fusion(b, e);
    if (!(b->constants = ARENA_NEW(arena, double, constant_count))) return false;
    emit_all(b, needed, true);
    const size_t setup_count = b->step_count;
    emit_all(b, needed, false);

    TapeStep *steps = ARENA_NEW(arena, TapeStep, b->step_count);
    uint32_t *outputs = ARENA_NEW(arena, uint32_t, spec.output_count);
    if (!steps || !outputs) return false;
    memcpy(steps, b->steps, b->step_count * sizeof *steps);
    for (size_t i = 0; i < spec.output_count; i++) outputs[i] = b->plans[spec.outputs[i]].place;
    /* A constant's index stands where a register's would, and must be as valid an offset. */
    *out = (Tape){steps,        setup_count, b->step_count,
                  b->constants, outputs,     max_size(b->size, constant_count)};
    return true;
}

bool tape_compile(Graph *graph, TapeSpec spec, Arena *arena, Tape *out) {
    Expr *outputs = NEW(Expr, spec.output_count);
    graph->out_of_memory |= !outputs;
    if (!outputs) return false;
    for (size_t i = 0; i < spec.output_count; i++) outputs[i] = spec.outputs[i];
    graph_rewrite(graph, outputs, spec.output_count, expand_power, NULL);
    spec.outputs = outputs;
    bool *needed = graph_reach(graph, outputs, spec.output_count);
    TapeBuilder b = {.graph = graph,
                     .plans = NEW(NodePlan, graph->count + 1),
                     .steps = NEW(TapeStep, graph->count),
                     .spare = NEW(uint32_t, graph->count + 1),
                     .size = spec.input_count,
                     .quick_sines = spec.quick_sines};
    if (!graph->out_of_memory && !graph->too_large)
        graph->out_of_memory =
            !needed || !b.plans || !b.steps || !b.spare || !build(&b, spec, needed, arena, out);
    mem_free(outputs);
    mem_free(needed);
    mem_free(b.plans);
    mem_free(b.steps);
    mem_free(b.spare);
    return !graph->out_of_memory && !graph->too_large;
}
