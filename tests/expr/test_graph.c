/* The graph, its simplifier and its tapes, against plain evaluation. */
#include "base/cpu.h"
#include "expr/tape.h"
#include "support/check.h"

#include <math.h>

enum { VARIABLES = 4 };

/* Two coordinates, a rate and a parameter. */
static void add_variables(Graph *graph, Expr out[VARIABLES]) {
    static const char *const NAMES[] = {"a", "b", "a", "k"};
    for (size_t i = 0; i < VARIABLES; i++)
        out[i] = graph_variable(
            graph, (GraphVariable){.name = NAMES[i], .slot = i, .order = i == 2, .steady = i == 3});
}

static double evaluate(const Graph *graph, Expr expr, const double *inputs) {
    double *values = NEW(double, expr + 1);
    for (Expr e = 1; e <= expr; e++) {
        const ExprNode *node = &graph->nodes[e];
        const double x[] = {values[node->operands[0]], values[node->operands[1]],
                            values[node->operands[2]]};
        values[e] = node->op == OP_CONSTANT   ? node->constant
                    : node->op == OP_VARIABLE ? inputs[node->variable]
                                              : op_apply(node->op, x);
    }
    const double value = values[expr];
    mem_free(values);
    return value;
}

static void assert_same(double got, double want) {
    if (isnan(want))
        assert_true(isnan(got));
    else
        assert_memory_equal(&got, &want, sizeof got);
}

static void every_operation_gives_the_same_bits_on_every_tape(void **state) {
    (void)state;
    static const double SPECIAL[] = {0, -0.0, 1, -2.5, 0.3, INFINITY, -INFINITY, NAN};
    const unsigned cpus[] = {0, cpu_detect() & CPU_AVX2, cpu_detect()};
    Graph graph = {0};
    Arena arena = {0};
    Expr x[VARIABLES];
    add_variables(&graph, x);
    for (Op op = OP_NEGATE; op <= OP_CLAMP; op++) {
        const Expr result = graph_apply(&graph, op, x);
        Tape tape;
        assert_true(
            tape_compile(&graph, (TapeSpec){.outputs = &result, .output_count = 1}, &arena, &tape));
        for (size_t n = 0; n < 16 * COUNT_OF(cpus); n++) {
            _Alignas(64) double in[3][TAPE_BLOCK], registers[2][TAPE_BLOCK], out[TAPE_BLOCK];
            for (size_t i = 0; i < TAPE_BLOCK; i++)
                for (size_t k = 0; k < 3; k++)
                    in[k][i] = SPECIAL[(n % 16 * TAPE_BLOCK + i) >> 3 * k & 7];
            tape_run_block(&tape, cpus[n / 16],
                           &(TapeArrays){(double *)registers, out, {(double *)in}});
            for (size_t i = 0; i < TAPE_BLOCK; i++) {
                double operands[] = {in[0][i], in[1][i], in[2][i]}, alone = 0;
                tape_run(&tape, &(TapeArrays){(double *)registers, &alone, {operands}});
                assert_same(alone, op_apply(op, operands));
                assert_same(out[i], alone);
            }
        }
    }
    arena_free(&arena);
    graph_free(&graph);
}

static Expr random_formula(Graph *graph, const Expr *x, int depth, uint64_t *seed) {
    const uint64_t pick = random_bits(seed) % 12;
    if (!depth) {
        if (pick < 6) return graph_apply(graph, pick % 2 ? OP_SIN : OP_COS, &x[pick / 3]);
        return pick < 10 ? x[pick - 6] : graph_constant(graph, pick == 10 ? 0.5 : -3);
    }
    const Expr a = random_formula(graph, x, depth - 1, seed);
    const Expr b = random_formula(graph, x, depth - 1, seed);
    if (pick == 0) return graph_apply(graph, OP_POWER, (Expr[]){a, graph_constant(graph, 2)});
    if (pick == 1)
        return graph_apply(graph, OP_DIVIDE, (Expr[]){a, graph_apply(graph, OP_COSH, &b)});
    if (pick == 2) return graph_apply(graph, OP_DIVIDE, (Expr[]){a, x[3]});
    return graph_apply(graph,
                       pick < 7    ? OP_MULTIPLY
                       : pick < 10 ? OP_ADD
                                   : OP_SUBTRACT,
                       (Expr[]){a, b});
}

static void random_formulas_keep_their_values(void **state) {
    (void)state;
    uint64_t seed = 11;
    for (int trial = 0; trial < 400; trial++) {
        Graph graph = {0};
        Arena arena = {0};
        Expr x[VARIABLES], forms[4];
        add_variables(&graph, x);
        forms[0] = forms[1] = forms[2] = random_formula(&graph, x, 2 + trial % 3, &seed);
        forms[3] = x[1];
        graph_collect(&graph, &forms[1], 1, SUM_TO_READ);
        graph_collect(&graph, &forms[2], 1, SUM_TO_COMPUTE);
        Tape tape;
        assert_true(
            tape_compile(&graph, (TapeSpec){.outputs = forms, .output_count = 4}, &arena, &tape));
        double inputs[VARIABLES], out[4],
            *registers = ARENA_NEW(&arena, double, tape.register_count);
        for (size_t i = 0; i < VARIABLES; i++) inputs[i] = random_between(&seed, 0.5, 1.5);
        tape_run(&tape, &(TapeArrays){registers, out, {inputs}});
        for (size_t i = 0; i < 4; i++) assert_same(out[i], evaluate(&graph, forms[i], inputs));
        for (size_t i = 1; i < 3; i++) assert_close(out[i], out[0], 1e-10 * (1 + fabs(out[0])));
        arena_free(&arena);
        graph_free(&graph);
    }
}

static void the_cosine_of_a_sum_or_a_difference_is_found(void **state) {
    (void)state;
    Graph graph = {0};
    Expr x[VARIABLES];
    add_variables(&graph, x);
    const Expr sum = graph_add(&graph, x[0], x[1]);
    const struct {
        Expr first, second;
        Op sign;
        const char *text;
    } cases[] = {{x[0], x[1], OP_ADD, "k*cos(a - b)"},
                 {x[0], x[1], OP_SUBTRACT, "k*cos(a + b)"},
                 {x[0], sum, OP_ADD, "k*cos(b)"},
                 {sum, sum, OP_ADD, "k"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Expr terms[2];
        for (size_t k = 0; k < 2; k++) {
            const Expr first = graph_apply(&graph, k ? OP_SIN : OP_COS, &cases[i].first);
            const Expr second = graph_apply(&graph, k ? OP_SIN : OP_COS, &cases[i].second);
            terms[k] = graph_multiply(&graph, graph_multiply(&graph, x[3], first), second);
        }
        Expr formula = graph_apply(&graph, cases[i].sign, terms);
        graph_collect(&graph, &formula, 1, SUM_TO_READ);
        Buffer text = {0};
        assert_true(graph_write(&graph, formula, NOTATION_PLAIN, 100, &text));
        assert_string_equal(buffer_text(&text), cases[i].text);
        buffer_free(&text);
    }
    graph_free(&graph);
}

/* The tenth derivative of exp(k a) sin a is the imaginary part of (k + i)^10 exp((k + i) a). */
static void derivatives_go_to_any_order(void **state) {
    (void)state;
    Graph graph = {0};
    Expr x[VARIABLES];
    add_variables(&graph, x);
    const Expr exponent = graph_multiply(&graph, x[3], x[0]), wave = graph_apply(&graph, OP_SIN, x);
    Expr formula = graph_multiply(&graph, graph_apply(&graph, OP_EXP, &exponent), wave);
    for (int order = 0; order < 10; order++) graph_partials(&graph, &formula, 1, x[0], &formula);
    assert_close(evaluate(&graph, formula, (double[]){0.3, 0, 0, 1}), 32 * exp(0.3) * cos(0.3),
                 1e-12);
    assert_in_range(graph.count, 1, 500);
    graph_free(&graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_gives_the_same_bits_on_every_tape),
        cmocka_unit_test(random_formulas_keep_their_values),
        cmocka_unit_test(the_cosine_of_a_sum_or_a_difference_is_found),
        cmocka_unit_test(derivatives_go_to_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
