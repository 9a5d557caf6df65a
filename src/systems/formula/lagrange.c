/* Lagrange's equations. With L(q, v, t), momenta p = dL/dv and generalised forces Q,
 *
 *     M a = Q + dL/dq - (dp/dq) v - dp/dt,   where M = dp/dv.
 *
 * The energy function h = v.p - L changes at the rate Q.v - dL/dt, whose integral is the work. */
#include "systems/formula/derivation.h"

#include <string.h>

enum { MIXED_DEGREE = -1, HIGHEST_DEGREE = 64 };

static int node_degree(const Graph *graph, const ExprNode *node, const int *degrees) {
    const int a = degrees[node->operands[0]], b = degrees[node->operands[1]];
    if (node->op == OP_VARIABLE) return graph->variables[node->variable].order > 0;
    if (!a && !b && !degrees[node->operands[2]]) return 0;
    if (a < 0 || b < 0 || a + b > HIGHEST_DEGREE) return MIXED_DEGREE;
    switch (node->op) {
    case OP_NEGATE: return a;
    case OP_ADD:
    case OP_SUBTRACT: return a == b ? a : MIXED_DEGREE;
    case OP_MULTIPLY: return a + b;
    case OP_DIVIDE: return b ? MIXED_DEGREE : a;
    case OP_POWER: return graph_number(graph, node->operands[1]) == 2 ? 2 * a : MIXED_DEGREE;
    default: return MIXED_DEGREE;
    }
}

/* Whether each formula is plainly homogeneous of that degree in the rates. */
static bool has_degree(Derivation *d, const Expr *formulas, size_t count, int degree) {
    const Graph *graph = d->graph;
    int *degrees = TEMPORARY(d, int, graph->count);
    for (size_t e = 1; degrees && e < graph->count; e++)
        degrees[e] = node_degree(graph, &graph->nodes[e], degrees);
    for (size_t i = 0; degrees && i < count; i++)
        if (degrees[formulas[i]] != degree) return false;
    return true;
}

static Text kinetic_text(const Derivation *d) {
    return d->spec->lagrangian.text ? d->spec->lagrangian : d->spec->kinetic;
}

static Expr read_energy(Derivation *d, Text text) {
    if (!text.text) return graph_constant(d->graph, 0);
    const Expr energy = scope_formula(&d->scope, text, d->diag);
    return energy && check_rates(d, energy, text.where) ? energy : NO_EXPR;
}

/* A hypot of three or more values holds another as its first operand. */
static Expr square_of(Graph *graph, Expr root) {
    Expr sum = graph_constant(graph, 0);
    for (; graph->nodes[root].op == OP_HYPOT; root = graph->nodes[root].operands[0]) {
        const Expr side = graph->nodes[root].operands[1];
        sum = graph_add(graph, sum, graph_multiply(graph, side, side));
    }
    const ExprNode last = graph->nodes[root];
    return graph_add(graph, sum,
                     last.op == OP_SQRT ? last.operands[0] : graph_multiply(graph, root, root));
}

/* The square of a speed or a distance has derivatives at zero, where the root itself has none. */
static Expr cancel_root(void *context, Graph *graph, Expr expr, const Expr *x) {
    const Op op = graph->nodes[expr].op;
    const Op inner = graph->nodes[x[0]].op;
    const double half = op == OP_POWER ? graph_number(graph, x[1]) / 2 : NAN;
    (void)context;
    if (half != floor(half) || (inner != OP_SQRT && inner != OP_HYPOT))
        return op_operands(op) ? graph_apply(graph, op, x) : expr;
    return graph_simplify(graph, OP_POWER,
                          (Expr[]){square_of(graph, x[0]), graph_constant(graph, half)});
}

static void simplify_energy(Graph *graph, Expr *energy) {
    graph_collect(graph, energy, 1, SUM_TO_COMPUTE);
    const Expr collected = *energy;
    graph_rewrite(graph, energy, 1, cancel_root, NULL);
    if (*energy != collected) graph_collect(graph, energy, 1, SUM_TO_COMPUTE);
}

static void note_jumps(Derivation *d, const Expr *energies, size_t count) {
    bool *needed = graph_reach(d->graph, energies, count);
    for (size_t e = 1; needed && e < d->graph->count && !d->program->may_jump; e++) {
        const Op op = d->graph->nodes[e].op;
        d->program->may_jump = needed[e] && (op_is_stepped(op) || op == OP_MOD || op == OP_FOLD);
        d->program->jump_place = d->graph->nodes[e].where;
    }
    mem_free(needed);
}

/* A variable moves if its rate is in the Lagrangian. */
static bool find_coordinates(Derivation *d, Expr lagrangian) {
    bool *needed = graph_reach(d->graph, &lagrangian, 1), ok = true;
    for (StateVariable *v = d->variables; needed && v < d->variables + d->count; v++) {
        if (needed[v->symbols[1]]) {
            v->order = 2;
            d->moving[d->moving_count++] = v;
        } else if (!v->set_by_event || v->rate_start != NO_INDEX) {
            diag_error(d->diag, v->where,
                       "the mass matrix is singular: \"%s\" does not hold %s', so nothing says how "
                       "\"%s\" moves",
                       d->spec->lagrangian.text ? "lagrangian" : "kinetic", v->name, v->name);
            ok = diag_hint(d->diag,
                           "give it a kinetic energy, such as m/2*%s'^2, or if it is a "
                           "constant move it to \"parameters\"",
                           v->name);
        }
    }
    mem_free(needed);
    if (!ok || d->moving_count || graph_failed(d->graph)) return ok;
    diag_error(d->diag, kinetic_text(d).where, "this holds no rate of any coordinate");
    return diag_hint(d->diag, "write a rate with a prime, as in m/2*x'^2");
}

static bool read_forces(Derivation *d, Expr *forces) {
    bool ok = true;
    for (size_t i = 0; i < d->moving_count; i++) forces[i] = graph_constant(d->graph, 0);
    for (size_t k = 0; k < d->spec->forces.count; k++) {
        const Text key = d->spec->forces.names[k];
        unsigned order;
        const StateVariable *variable = variable_named(d, key, &order);
        size_t i = 0;
        while (i < d->moving_count && d->moving[i] != variable) i++;
        if (variable && (order || i == d->moving_count)) {
            diag_error(d->diag, key.where, "a force cannot act on \"%s\"", key.text);
            diag_hint(d->diag, "name a coordinate whose rate is in the kinetic energy");
        }
        if (order || i == d->moving_count)
            ok = false;
        else
            ok &= (forces[i] = read_energy(d, *LIST_ITEM(d->spec->forces, Text, k))) != NO_EXPR;
    }
    substitute_known(d, forces, d->moving_count);
    return ok;
}

/* The sum of each value times its coordinate's rate of that order. */
static Expr dot_rates(Derivation *d, const Expr *values, unsigned order) {
    Expr sum = graph_constant(d->graph, 0);
    for (size_t i = 0; i < d->moving_count; i++)
        sum = graph_add(d->graph, sum,
                        graph_multiply(d->graph, values[i], d->moving[i]->symbols[order]));
    return sum;
}

/* The energies. A Lagrangian's potential is what is left of it at rest, and its energy is h. */
static void find_energies(Derivation *d, const Expr parts[2], bool natural) {
    Graph *graph = d->graph;
    const Expr twice = dot_rates(d, d->momenta, 1);
    d->kinetic = parts[0];
    d->potential = parts[1];
    d->work_offset = graph_constant(graph, 0);
    if (d->spec->lagrangian.text) {
        Expr *rest = TEMPORARY(d, Expr, graph->variable_count), at_rest = parts[0];
        if (!rest) return;
        for (size_t i = 0; i < d->moving_count; i++)
            rest[graph->nodes[d->moving[i]->symbols[1]].variable] = d->work_offset;
        graph_substitute(graph, &at_rest, 1, rest);
        d->potential = graph_negate(graph, at_rest);
        d->kinetic = graph_add(graph, graph_subtract(graph, twice, parts[0]), at_rest);
        graph_collect(graph, &d->kinetic, 1, SUM_TO_COMPUTE);
    } else if (!natural) { /* T + V is not h, and the difference counts as work */
        d->work_offset = graph_subtract(graph, graph_add(graph, parts[0], parts[0]), twice);
        graph_collect(graph, &d->work_offset, 1, SUM_TO_COMPUTE);
    }
}

/* How the momenta change while the rates are held. */
static void find_drifts(Derivation *d, Expr *out) {
    Graph *graph = d->graph;
    Expr *seeds = TEMPORARY(d, Expr, graph->variable_count);
    if (!seeds) return;
    const Expr one = graph_constant(graph, 1);
    seeds[graph->nodes[d->time].variable] = one;
    for (size_t i = 0; i < d->moving_count; i++)
        seeds[graph->nodes[d->moving[i]->symbols[0]].variable] = d->moving[i]->symbols[1];
    graph_derive(graph, d->momenta, d->moving_count, seeds, out, NULL);
}

/* `matrix` is M, and then the right-hand side. */
static void solve(Derivation *d, Expr *matrix) {
    Graph *graph = d->graph;
    const size_t n = d->moving_count;
    Expr *sides = matrix + n * n;
    for (size_t i = 0; i < n; i++)
        write_equation(d, d->moving[i], dot_rates(d, matrix + i * n, 2), sides[i]);
    graph_collect(graph, matrix, n * n + n, SUM_TO_COMPUTE);
    d->program->quadratic = has_degree(d, matrix, n * n, 0);
    solve_symbolically(d, matrix, ELIMINATE_SYMMETRIC, sides);
    for (size_t i = 0; i < n; i++) {
        const GraphVariable wanted = {.name = "p", .slot = i, .bank = BANK_MOMENTA};
        d->moving[i]->highest = sides[i];
        d->corrections[i] = graph_subtract(graph, graph_variable(graph, wanted), d->momenta[i]);
    }
    solve_symbolically(d, matrix, ELIMINATE_SYMMETRIC, d->corrections);
}

bool derive_from_energies(Derivation *d) {
    Graph *graph = d->graph;
    const Expr first = read_energy(d, kinetic_text(d));
    Expr parts[] = {first, read_energy(d, d->spec->potential)};
    if (!parts[0] || !parts[1] || !find_coordinates(d, graph_subtract(graph, parts[0], parts[1])))
        return false;
    const size_t n = d->moving_count;
    note_jumps(d, parts, COUNT_OF(parts));
    for (size_t i = 0; i < COUNT_OF(parts); i++) simplify_energy(graph, &parts[i]);
    const bool natural = has_degree(d, &parts[0], 1, 2) && has_degree(d, &parts[1], 1, 0);
    const Expr lagrangian = graph_subtract(graph, parts[0], parts[1]);
    for (size_t i = 0; i < n; i++)
        graph_partials(graph, &lagrangian, 1, d->moving[i]->symbols[1], &d->momenta[i]);
    find_energies(d, parts, natural);

    Expr forces[VARIABLE_LIMIT], drifts[VARIABLE_LIMIT] = {0}, by_time;
    Expr *matrix = TEMPORARY(d, Expr, n * n + n);
    if (!graph_check(graph, kinetic_text(d).where, d->diag) || !read_forces(d, forces))
        return false;
    find_drifts(d, drifts);
    for (size_t i = 0; i < n; i++) {
        Expr slope;
        graph_partials(graph, d->momenta, i + 1, d->moving[i]->symbols[1], matrix + i * n);
        for (size_t j = 0; j < i; j++) matrix[j * n + i] = matrix[i * n + j];
        graph_partials(graph, &lagrangian, 1, d->moving[i]->symbols[0], &slope);
        d->momentum_rates[i] = graph_add(graph, slope, forces[i]);
        matrix[n * n + i] = graph_subtract(graph, d->momentum_rates[i], drifts[i]);
    }
    graph_partials(graph, &lagrangian, 1, d->time, &by_time);
    d->power = graph_subtract(graph, dot_rates(d, forces, 1), by_time);
    solve(d, matrix);
    for (size_t i = 0; i < n; i++) d->program->pivot_places[i] = kinetic_text(d).where;
    return true;
}
