/* The keys of `wire`, for each shape, and the wires that they make. */
#pragma once

#include "schema/schema.h"
#include "systems/bead/wire.h"

extern const Kinds wire_kinds;

/* False, with the place of the flaw in diag, if a bead could not slide along all of it. */
bool wire_build(Variant shape, const Symbols *symbols, Arena *arena, Wire *out, Diag *diag);
/* Whether `wire`, which was built from `built`, is also what `shape` and these symbols give. */
bool wire_serves(const Wire *wire, Variant built, Variant shape, const Symbols *symbols);
