/* What the shapes of wire share. */
#pragma once

#include "systems/bead/shapes.h"

#define SAME_PLACE 1e-9 /* of the wire's size */
#define AUTO .fallback = "auto", .words = WORDS("auto")

enum { PLACE_SIZE = 96 };

typedef struct WireShape {
    Schema schema;
    bool (*build)(const void *params, Arena *arena, Wire *out, Diag *diag);
} WireShape;

typedef enum ClosingRule { CLOSING_GIVEN, CLOSING_AUTO } ClosingRule;

/* For messages: 0 in place of a value that is only rounding. */
double zero_if_tiny(double value, double scale);
/* Records the flaw as an error. `place` is a phrase, such as " at u = 2". Returns false. */
bool report_flaw(Flaw flaw, const Wire *wire, const char *place, Location where, Diag *diag);
/* Finds the curve's length and size. False, with the flaw, if a bead could not slide along it. */
bool measure_wire(WireCurve curve, Arena *arena, Wire *out, Flaw *flaw);

extern const WireShape wire_formula_shape;
/* Whether the parameters that the wire's formulas name have the same values among these. */
bool wire_constants_match(const Wire *wire, const Symbols *symbols);
