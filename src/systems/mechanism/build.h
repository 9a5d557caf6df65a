/* From a scene's keys to a Mechanism. Each stage is false, with the reason in `diag`, if it fails.
 */
#pragma once

#include "systems/mechanism/parts.h"

typedef struct MechanismBuilder {
    Mechanism *mechanism;
    const Symbols *symbols;
    Arena *arena;
    Diag *diag;
    bool quiet; /* another run has already given the notes */
} MechanismBuilder;

/* sketch.c: the points and the members, as drawn. */
bool read_sketch(MechanismBuilder *builder);
/* strands.c: places the joints of a rod or a spring, whose ends are placed, and finds its length.
 */
bool lay_strand(MechanismBuilder *builder, Member *strand);
/* inertia.c: the mass matrix. */
bool build_masses(MechanismBuilder *builder);
/* equations.c: the rows. */
bool build_rows(MechanismBuilder *builder);
/* order.c: numbers the coordinates so that the matrix is thin. Until then, point i has the
 * coordinates 2 i and 2 i + 1, and the wheels follow the points, also two apart. */
bool order_coordinates(MechanismBuilder *builder);
/* names.c: lists the signals, and compiles the formulas that read them. */
bool build_signals(MechanismBuilder *builder);
/* start.c: the state at t = 0. */
bool build_start(MechanismBuilder *builder);
/* figure.c */
bool build_figure(MechanismBuilder *builder);

/* Zeroed, in the arena. */
static inline void *allocate(MechanismBuilder *builder, size_t count, size_t size) {
    void *block = arena_alloc(builder->arena, count, size);
    if (!block) diag_no_memory(builder->diag);
    return block;
}

#define ALLOCATE(builder, Type, count) ((Type *)allocate(builder, count, sizeof(Type)))

/* A formula in one variable, "t" or "u", by which it can be differentiated. NULL on failure. */
const Formula *compile_in(MechanismBuilder *builder, Text text, const char *variable);

/* A wire, with its outline. NULL on failure. */
const Track *build_wire_track(MechanismBuilder *builder, Variant shape);

/* The member that a reference to a rod, a body or a wheel names. */
static inline Member *member_named(const Mechanism *mechanism, Reference reference) {
    return &mechanism->members[mechanism->first_member[reference.group] + reference.index];
}

/* Where a body's point is drawn, as shares of the line from its first point to its second. */
Vec2 drawn_shares(const Mechanism *mechanism, const Member *body, size_t point);
