/* Formulas as one graph, in which equal subexpressions are a single node. A node's operands come
 * before it, so every pass is a loop over an array. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"
#include "expr/op.h"

enum { GRAPH_LIMIT = 500000 }; /* nodes */

/* A node's index. A function that fails gives NO_EXPR, and so does one that is handed it: build a
 * whole expression, then call graph_check once. */
typedef uint32_t Expr;
#define NO_EXPR ((Expr)0)

typedef struct ExprNode {
    Op op;
    Expr operands[3];
    union {
        double constant;
        size_t variable; /* an index into Graph.variables */
    };
    Location where; /* of the text that first gave rise to it */
} ExprNode;

typedef struct GraphVariable {
    const char *name, *tex; /* `tex` shows the order and subscript, and `name` does not */
    size_t subscript, slot;
    unsigned order; /* of the derivative with respect to time */
    bool steady;    /* constant in time */
    Expr expr;
    unsigned bank; /* which of a tape's arrays of inputs holds it */
} GraphVariable;

typedef struct Graph { /* zeroed is empty */
    ExprNode *nodes;
    size_t count, capacity;
    Expr *table; /* open hashing, by a node's content */
    size_t table_size;
    GraphVariable *variables;
    size_t variable_count, variable_capacity;
    Arena arena;    /* for the variables' strings */
    Location where; /* given to new nodes */
    /* Derivatives leave out the tests that keep them finite at the zero of a root or a power. */
    bool assume_smooth;
    bool out_of_memory, too_large;
} Graph;

void graph_free(Graph *graph);
static inline bool graph_failed(const Graph *graph) {
    return graph->out_of_memory || graph->too_large;
}
/* False, with the reason in diag, if any step so far has failed. */
bool graph_check(const Graph *graph, Location where, Diag *diag);

Expr graph_constant(Graph *graph, double value);
/* Always a new variable. Its strings are copied; `tex` may be NULL. */
Expr graph_variable(Graph *graph, GraphVariable variable);
/* The operation as written, except that one on constants is carried out. */
Expr graph_apply(Graph *graph, Op op, const Expr *operands);

/* Arithmetic that drops zeros and ones and moves signs outward. None of that changes a finite
 * result, except for the sign of a zero. */
Expr graph_negate(Graph *graph, Expr a);
Expr graph_add(Graph *graph, Expr a, Expr b);
Expr graph_subtract(Graph *graph, Expr a, Expr b);
Expr graph_multiply(Graph *graph, Expr a, Expr b);
Expr graph_divide(Graph *graph, Expr a, Expr b);
/* Any operation, by way of those where it is one of them. */
Expr graph_simplify(Graph *graph, Op op, const Expr *operands);

/* NaN unless it is a constant. */
double graph_number(const Graph *graph, Expr expr);

/* A flag for each node: whether one of the roots needs it. The caller frees it; NULL on failure. */
bool *graph_reach(Graph *graph, const Expr *roots, size_t count);

/* What stands in place of a node, given its operands' replacements. */
typedef Expr Rewrite(void *context, Graph *graph, Expr expr, const Expr *operands);
/* Replaces each root, working up from the leaves. */
void graph_rewrite(Graph *graph, Expr *roots, size_t count, Rewrite *rule, void *context);
/* Puts values[i] for variable i, wherever it is not NO_EXPR, and simplifies. */
void graph_substitute(Graph *graph, Expr *roots, size_t count, const Expr *values);

/* Derivatives by the chain rule, where variable i changes at the rate seeds[i], or not at all if
 * that is NO_EXPR. `seconds` may be NULL, and takes the seeds to be constant. Higher orders come by
 * repetition. At a kink or a jump it takes the branch that gives the value. */
void graph_derive(Graph *graph, const Expr *roots, size_t count, const Expr *seeds, Expr *firsts,
                  Expr *seconds);
/* By one variable, the others being held. */
void graph_partials(Graph *graph, const Expr *roots, size_t count, Expr variable, Expr *out);

typedef enum SumForm {
    SUM_TO_READ,   /* a sum of products */
    SUM_TO_COMPUTE /* nested, in few operations */
} SumForm;

/* Multiplies out the sums that hold rates or sines, cancels like terms, and applies the identities
 * for the cosine of a sum. Other sums stay whole, as r - l must for its precision. The roots are
 * left as they are if there would be too many terms, or, to compute, more operations than before.
 */
void graph_collect(Graph *graph, Expr *roots, size_t count, SumForm form);

typedef enum Notation { NOTATION_PLAIN /* reads back as a formula */, NOTATION_TEX } Notation;

/* False if it stopped short, because `out` had passed `limit` bytes. Constants get six digits. */
bool graph_write(const Graph *graph, Expr expr, Notation notation, size_t limit, Buffer *out);
