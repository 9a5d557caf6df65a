/* A curve measured, so that it can be read by distance along it.
 *
 * Motion in the curve's own parameter is singular wherever that parameter stalls or races, as at a
 * cycloid's cusp. Motion in arc length never is. Only the map from length to parameter is
 * approximated: positions and directions come from the curve itself. */
#pragma once

#include "systems/bead/curve.h"

typedef struct WirePoint {
    Vec2 position, tangent;
    double curvature; /* positive where it turns left */
} WirePoint;

enum { ARC_DEGREE = 8, ARC_PANEL_LIMIT = 20000 };

/* The parameter over one stretch: Newton's polynomial in the share of the stretch's length. */
typedef struct Panel {
    double nodes[ARC_DEGREE], terms[ARC_DEGREE + 1];
} Panel;

typedef struct ArcTable {
    WireCurve curve;
    double size;  /* the diagonal of a box around it */
    double stall; /* the parameter's speed below which a direction is not to be trusted */
    size_t count;
    const Panel *panels;
    const double *starts; /* count + 1 distances; the last is the length */
} ArcTable;

typedef enum FlawKind {
    FLAW_NO_MEMORY,
    FLAW_UNDEFINED,
    FLAW_UNBOUNDED,
    FLAW_STILL,
    FLAW_GAP,
    FLAW_CORNER,
    FLAW_CUSP,
    FLAW_INTRICATE
} FlawKind;

typedef struct Flaw {
    FlawKind kind;
    double u;
    Vec2 position;
} Flaw;

/* False, with the first flaw, unless the curve is unbroken and smooth between its ends. */
bool arc_measure(WireCurve curve, Arena *arena, ArcTable *out, Flaw *flaw);
WirePoint arc_at(const ArcTable *arc, double distance);

/* Whether the second direction continues the first without a corner. */
bool runs_on(Vec2 before, Vec2 after);
