/* Single values, from their text to the C type of their field. */
#pragma once

#include "schema/node.h"
#include "schema/schema.h"

/* The parameters that numbers may name. Zeroed has none. */
typedef struct NumberScope {
    const Symbols *symbols;
    bool shared; /* by a clip's runs, so no number may name a parameter that varies among them */
    size_t named, varied; /* how many numbers have named any parameter, and one that varies */
} NumberScope;

/* Reads a scalar that is not blank, into a field that is not compound. Messages call it `name`.
 * On failure `out` is as it was. */
bool value_read(const Field *field, const char *name, const Node *node, NumberScope *scope,
                void *out, Diag *diag);

/* quantity_evaluate that reports nothing but a lack of memory. */
bool quantity_try(Text text, Dimension dimension, const Symbols *symbols, Quantity *out,
                  Builder *builder);

/* Adds the number, rounded to so many digits, as a person would type it: 1e-9 and not 1e-09. */
void number_describe(double number, int digits, Buffer *out);
bool bounds_hold(Bounds bounds, double value);
/* Adds "greater than 0" or "from 1 to 8"; nothing if there are no bounds. */
void bounds_describe(Bounds bounds, const char *unit, Buffer *out);

/* Both return false. */
bool refuse_blank(const char *name, const Node *node, Diag *diag);
/* The node is none of the words. */
bool refuse_word(const char *name, const Node *node, const char *const *words, Diag *diag);
