/* From a graph to a tape: which steps, and in which registers. */
#include "expr/tape.h"

#include <math.h>
#include <string.h>

typedef struct NodePlan {
    uint32_t uses; /* by steps yet to come */
    TapePlace place;
    Expr partner;    /* of a sine, the cosine of the same angle, and the reverse */
    Expr first_wave; /* of an angle, the first sine or cosine of it */
    bool done;
    bool fused; /* a product that is worked out by the one step that uses it */
} NodePlan;

typedef struct TapeBuilder {
    const Graph *graph;
    TapeSpec spec;
    NodePlan *plans;
    TapeStep *steps;
    Location *places;
    TapePlace *spare; /* registers that are free again */
    size_t step_count, spare_count, register_count;
} TapeBuilder;

static TapePlace place_in(size_t array, size_t index) {
    return (TapePlace){(uint32_t)array & 0xFF, (uint32_t)index & 0xFFFFFF};
}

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
    for (size_t i = 0; i < op_operands(node->op); i++) b->plans[node->operands[i]].uses++;
    if (node->op == OP_VARIABLE) {
        const GraphVariable *variable = &b->graph->variables[node->variable];
        plan->place = place_in(TAPE_INPUTS + variable->bank, variable->slot);
        plan->done = true;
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

/* A tape that must find a fault keeps each operation apart. */
static void plan_fusion(TapeBuilder *b, Expr e) {
    const ExprNode *node = &b->graph->nodes[e];
    const bool takes_products =
        node->op == OP_NEGATE || (node->op >= OP_ADD && node->op <= OP_MULTIPLY);
    if (!takes_products || b->plans[e].fused || b->spec.keep_places) return;
    for (size_t i = 0; i < op_operands(node->op); i++) {
        NodePlan *operand = &b->plans[node->operands[i]];
        if (b->graph->nodes[node->operands[i]].op == OP_MULTIPLY && operand->uses == 1)
            operand->fused = true;
    }
}

static TapePlace take_register(TapeBuilder *b) {
    return b->spare_count ? b->spare[--b->spare_count]
                          : place_in(TAPE_REGISTERS, b->register_count++);
}

static TapePlace write_node(TapeBuilder *b, Expr e) {
    NodePlan *plan = &b->plans[e];
    plan->done = true;
    if (plan->place.array == TAPE_REGISTERS) plan->place = take_register(b);
    return plan->place;
}

static TapePlace read_node(TapeBuilder *b, Expr e) {
    NodePlan *plan = &b->plans[e];
    if (e && !--plan->uses && plan->place.array == TAPE_REGISTERS)
        b->spare[b->spare_count++] = plan->place;
    return plan->place;
}

static TapeStep wave_step(TapeBuilder *b, Expr e) {
    const ExprNode *node = &b->graph->nodes[e];
    const Expr partner = b->plans[e].partner;
    const TapePlace angle = read_node(b, node->operands[0]), own = write_node(b, e);
    const TapePlace other = partner ? write_node(b, partner) : take_register(b);
    if (!partner) b->spare[b->spare_count++] = other;
    const bool sine = node->op == OP_SIN;
    return (TapeStep){.code = b->spec.quick_sines ? TAPE_QUICK_SINCOS : TAPE_SINCOS,
                      .out = sine ? own : other,
                      .a = angle,
                      .b = sine ? other : own};
}

/* `first` and `second` tell which operands are fused products. */
static TapeCode fused_code(Op op, bool first, bool second) {
    const bool both = first && second;
    switch (op) {
    case OP_NEGATE: return TAPE_NEGATED_PRODUCT;
    case OP_ADD: return both ? TAPE_PRODUCTS_PLUS : TAPE_PRODUCT_PLUS;
    case OP_MULTIPLY: return both ? TAPE_PRODUCTS_TIMES : TAPE_PRODUCT_TIMES;
    default: return both ? TAPE_PRODUCTS_MINUS : first ? TAPE_PRODUCT_MINUS : TAPE_MINUS_PRODUCT;
    }
}

static TapeStep step_for(TapeBuilder *b, Expr e) {
    const ExprNode *node = &b->graph->nodes[e];
    if (node->op == OP_SIN || node->op == OP_COS) return wave_step(b, e);
    TapeStep step = {.code = node->op, .constant = graph_number(b->graph, e)};
    Expr x[4] = {node->operands[0], node->operands[1], node->operands[2]};
    const bool first = b->plans[x[0]].fused, second = b->plans[x[1]].fused;
    if (first || second) {
        const Expr other = x[first];
        const Expr *factors = b->graph->nodes[x[!first]].operands;
        step.code = fused_code(node->op, first, second);
        x[0] = factors[0], x[1] = factors[1], x[2] = other;
        if (first && second) memcpy(x + 2, b->graph->nodes[other].operands, 2 * sizeof *x);
    }
    step.a = read_node(b, x[0]);
    step.b = read_node(b, x[1]);
    step.c = read_node(b, x[2]);
    step.d = read_node(b, x[3]);
    step.out = write_node(b, e);
    return step;
}

static void add_step(TapeBuilder *b, TapeStep step, Expr e) {
    b->places[b->step_count] = b->graph->nodes[e].where;
    b->steps[b->step_count++] = step;
}

static void write_steps(TapeBuilder *b, const bool *needed) {
    const Expr *outputs = b->spec.outputs;
    for (size_t i = b->spec.output_count; i-- > 0;) {
        if (!outputs[i]) continue;
        b->plans[outputs[i]].place = place_in(TAPE_OUTPUTS, i);
        b->plans[outputs[i]].uses++;
    }
    for (Expr e = 1; e < b->graph->count; e++)
        if (needed[e]) plan_node(b, e);
    for (size_t e = b->graph->count; e-- > 1;)
        if (needed[e]) plan_fusion(b, (Expr)e);
    for (Expr e = 1; e < b->graph->count; e++)
        if (needed[e] && !b->plans[e].done && !b->plans[e].fused) add_step(b, step_for(b, e), e);
    for (size_t i = 0; i < b->spec.output_count; i++) {
        const TapePlace from = b->plans[outputs[i]].place, to = place_in(TAPE_OUTPUTS, i);
        const uint32_t code = b->spec.only_finite ? (uint32_t)TAPE_FINITE : (uint32_t)OP_VARIABLE;
        if (outputs[i] && (b->spec.only_finite || from.array != to.array || from.index != to.index))
            add_step(b, (TapeStep){.code = code, .out = to, .a = from}, outputs[i]);
    }
}

static bool keep(const TapeBuilder *b, Arena *arena, Tape *out) {
    TapeStep *steps = ARENA_NEW(arena, TapeStep, b->step_count);
    Location *places = b->spec.keep_places ? ARENA_NEW(arena, Location, b->step_count) : NULL;
    if (!steps || (b->spec.keep_places && !places)) return false;
    memcpy(steps, b->steps, b->step_count * sizeof *steps);
    if (places) memcpy(places, b->places, b->step_count * sizeof *places);
    *out = (Tape){steps, b->step_count, b->register_count, b->spec.output_count, places};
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
                     .spec = spec,
                     .plans = NEW(NodePlan, graph->count + 1),
                     .steps = NEW(TapeStep, graph->count + spec.output_count),
                     .places = NEW(Location, graph->count + spec.output_count),
                     .spare = NEW(TapePlace, graph->count + 1)};
    if (needed && b.plans && b.steps && b.places && b.spare && !graph_failed(graph)) {
        write_steps(&b, needed);
        graph->out_of_memory = !keep(&b, arena, out);
    } else if (!graph->too_large) {
        graph->out_of_memory = true;
    }
    mem_free(outputs);
    mem_free(needed);
    mem_free(b.plans);
    mem_free(b.steps);
    mem_free(b.places);
    mem_free(b.spare);
    return !graph_failed(graph);
}
