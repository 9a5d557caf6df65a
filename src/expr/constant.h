/* What quantities, parameters and formulas share in resolving names. */
#pragma once

#include "expr/parse.h"
#include "expr/quantity.h"

/* Of parameters or signals that each name the next, and of their nesting all told. */
enum { CHAIN_LIMIT = 64, CHAIN_DEPTH_LIMIT = 160 };

/* The definitions that are being worked out, outermost first. */
typedef struct SymbolChain {
    const Symbol *links[CHAIN_LIMIT];
    size_t count;
} SymbolChain;

/* Adds a link. False, with an error, if that closes a cycle or passes a limit. */
bool chain_enter(SymbolChain *chain, const Symbol *symbol, Location where, size_t depth,
                 Diag *diag);

/* As symbols_find, but a path counts too, and is put in `path`. */
const Symbol *symbols_lookup(const Symbols *symbols, const char *name, Symbol *path);
/* What the name of a parameter or a path stands for. */
Operand symbol_operand(const Symbol *symbol);
/* Offers the names of the parameters, or of everything. */
void symbols_offer(const Symbols *symbols, bool parameters_only, Suggestion *suggestion);

/* False, with an error, if the text is surely a date or a range. If it is merely like one, and
 * `value` is not NaN, warns that it has that value. */
bool quantity_check_form(Text text, double value, Diag *diag);
