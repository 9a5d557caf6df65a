/* Numbers as users write them: arithmetic, then one unit for the whole ("1/240 s", "35 cm"). */
#pragma once

#include "expr/symbols.h"

typedef struct Quantity {
    double value;     /* SI, radians; always finite */
    double written;   /* the number before its unit was applied */
    const char *unit; /* a static spelling of the unit written; empty for none */
    Units units;
    bool named;            /* it names a parameter; `written` is then `value`, and `unit` empty */
    const Symbol *varying; /* a parameter that it names and that differs between runs, or NULL */
} Quantity;

/* False, with the cause and the fix in `diag`, unless the whole text is such a quantity. */
bool quantity_parse(Text text, Dimension dimension, Quantity *out, Diag *diag);
/* The same, where it may name parameters: "l/2", "theta0 + 1deg". `symbols` may be NULL. */
bool quantity_evaluate(Text text, Dimension dimension, const Symbols *symbols, Quantity *out,
                       Diag *diag);

/* False, with an error, if a table's cell looks at all like a date or a range: 1/2/26, 10-20. */
bool quantity_check_cell(Text text, Diag *diag);
