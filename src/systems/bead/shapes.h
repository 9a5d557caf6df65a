/* The keys of `wire`, for each shape, and the wires that they make. */
#pragma once

#include "schema/schema.h"
#include "systems/bead/wire.h"

extern const Kinds wire_kinds;

/* False, with the place of the flaw in diag, if a bead could not slide along all of it. */
bool wire_create(Variant shape, Arena *arena, Wire *out, Diag *diag);
