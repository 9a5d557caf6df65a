/* Reads formulas into one graph, in which each name has one meaning and each of the scene's signals
 * is expanded once. */
#pragma once

#include "expr/constant.h"

typedef struct ScopeEntry ScopeEntry;

typedef struct Scope { /* zeroed but for `names` */
    NameResolver names;
    Graph graph; /* has a variable for each name that the resolver has bound */
    ScopeEntry *entries;
    size_t entry_count, entry_capacity;
    SymbolChain chain;
    size_t subscript; /* of the signal that is being expanded */
    Graph *written;
} Scope;

void scope_free(Scope *scope);

/* If `written` is not NULL it gets the formula as written, at out->value.written. */
bool scope_parse(Scope *scope, Text text, Graph *written, Parsed *out, Diag *diag);
/* The derivative with respect to time, through every name that is not steady. */
Expr scope_rate(Scope *scope, Expr expr, Location where, Diag *diag);
/* The variable of a name that has been bound, or NO_EXPR. */
Expr scope_variable(const Scope *scope, const char *name, unsigned order);
