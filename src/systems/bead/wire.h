/* The wire, read by distance from its start. */
#pragma once

#include "expr/symbols.h"
#include "model/pose.h"
#include "systems/bead/arc.h"

typedef struct Wire {
    double length;
    double size; /* the diagonal of a box around it */
    bool closed;
    double radius; /* of a circle about the origin, which needs no `arc`; otherwise 0 */
    ArcTable arc;
    const Symbols *symbols;           /* that its formulas were read with */
    const struct WireConstant *named; /* a list of the parameters and paths that they name */
} Wire;

/* A closed wire repeats, and an open one goes straight on beyond its ends. */
WirePoint wire_at(const Wire *wire, double distance);

/* The foot of a perpendicular from some point to the wire. */
typedef struct Foot {
    WirePoint on;
    double distance; /* along the wire */
    double offset;   /* of the point, to the left */
    double bending;  /* the curvature of the wire's parallel through the point */
} Foot;

/* The foot nearest along the wire to `guess`, so that a crossing does not mislead it. */
Foot wire_foot(const Wire *wire, Vec2 point, double guess);

/* The distance at which `cost` is least, over the whole wire. */
double wire_minimise(const Wire *wire, double (*cost)(Vec2 position, Vec2 target), Vec2 target);

/* A guide whose path is within a millionth of the wire's size, or as near as some thousands of
 * points get. False if memory is short. */
bool wire_trace(const Wire *wire, Arena *arena, FigurePart *guide);
