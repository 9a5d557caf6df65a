/* The commands that stand for one character, or for the name of a function. */
#pragma once

#include "text/maths/maths.h"

typedef struct MathsSymbol {
    uint32_t code; /* 0 for a function, which is written as its name */
    TermKind kind;
    AtomClass role;
    Limits limits;
    unsigned variant;
} MathsSymbol;

/* `name` lacks the backslash. */
bool symbol_named(const char *name, size_t length, MathsSymbol *out);
/* A character typed as itself acts as its command does. */
MathsSymbol symbol_typed(uint32_t code);
void visit_symbols(CommandVisitor *visit, void *context);
