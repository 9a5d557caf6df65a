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
/* The formula's node; NO_EXPR, with the reason in diag, on failure. */
Expr scope_formula(Scope *scope, Text text, Diag *diag);
/* Likewise for one name. */
Expr scope_name(Scope *scope, NameUse use, Diag *diag);
/* The variable of a name that has been bound, or NO_EXPR. */
Expr scope_variable(const Scope *scope, const char *name, unsigned order);
