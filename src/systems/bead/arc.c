#include "systems/bead/arc.h"

#include "base/maths.h"

#include <float.h>
#include <string.h>

/* Lengths are shares of the curve's size. */
static const double FIT_ERROR = 1e-12;
static const double WORST_NOISE = 1e-7;
static const double WIDEST_GAP = 1e-6;
static const double FARTHEST = 1e3;
static const double SHARPEST_CORNER = 1e-3; /* radians */
static const double STALL = 1e-8;           /* of the parameter's usual speed */

enum { INTERVALS = 2 * ARC_DEGREE, SIZING_SAMPLES = 16 };

typedef struct ArcBuilder {
    ArcTable *arc;
    Flaw *flaw;
    Vec2 centre;
    double resolution; /* the parameter's rounding error */
    Panel *panels;
    double *starts;
    size_t panel_capacity, start_capacity;
} ArcBuilder;

/* What a stretch's derivatives add up to. If its ends disagree, something lies hidden in it. */
typedef struct Stretch {
    double u[INTERVALS + 1], distance[INTERVALS + 1];
    Vec2 shift;
    double turn;
} Stretch;

static bool is_finite(Vec2 v) { return isfinite(v.x) && isfinite(v.y); }
static double turn_between(Vec2 a, Vec2 b) { return maths_atan2(vec_cross(a, b), vec_dot(a, b)); }

bool runs_on(Vec2 before, Vec2 after) {
    return fabs(turn_between(before, after)) < SHARPEST_CORNER;
}

static bool has_direction(const ArcTable *arc, CurvePoint point) {
    return is_finite(point.first) && is_finite(point.second) &&
           vec_length(point.first) > arc->stall;
}

/* Where the parameter stalls or races, the direction is taken from just beside. A cusp counts as
 * straight: its curvature is infinite, but the force on a bead that falls from it starts at 0. */
static WirePoint frame_at(const ArcTable *arc, double u) {
    const WireCurve *curve = &arc->curve;
    const CurvePoint here = curve->at(curve->shape, u);
    CurvePoint beside = here;
    double nudge = copysign(curve->to - curve->from, (curve->from + curve->to) / 2 - u) * 1e-15;
    for (int tries = 0; tries < 13 && !has_direction(arc, beside); tries++) {
        beside = curve->at(curve->shape, u + nudge);
        nudge *= 10;
    }
    const double speed = vec_length(beside.first);
    const Vec2 tangent = vec_scale(beside.first, 1 / speed);
    const bool stalled = vec_length(here.first) <= arc->stall;
    return (WirePoint){here.position, tangent,
                       stalled ? 0 : vec_cross(tangent, beside.second) / (speed * speed)};
}

static double panel_value(const Panel *panel, double share) {
    double u = panel->terms[ARC_DEGREE];
    for (size_t i = ARC_DEGREE; i-- > 0;) u = panel->terms[i] + (share - panel->nodes[i]) * u;
    return u;
}

WirePoint arc_at(const ArcTable *arc, double distance) {
    if (distance >= arc->starts[arc->count]) return frame_at(arc, arc->curve.to);
    const size_t i = interval_of(arc->starts, arc->count, distance);
    const double share = (distance - arc->starts[i]) / (arc->starts[i + 1] - arc->starts[i]);
    const double u = panel_value(&arc->panels[i], share);
    return frame_at(arc, clamp(u, arc->curve.from, arc->curve.to));
}

static bool found(ArcBuilder *survey, FlawKind kind, double u) {
    const WireCurve *curve = &survey->arc->curve;
    *survey->flaw = (Flaw){kind, u, curve->at(curve->shape, u).position};
    return false;
}

/* Four-point Gauss quadrature between Chebyshev nodes. It never reads an end, which may be
 * singular. */
static bool integrate(ArcBuilder *survey, double from, double to, Stretch *out) {
    static const double PLACES[] = {0.06943184420297371, 0.33000947820757187, 0.66999052179242813,
                                    0.93056815579702629};
    static const double WEIGHTS[] = {0.17392742256872693, 0.32607257743127307, 0.32607257743127307,
                                     0.17392742256872693};
    const WireCurve *curve = &survey->arc->curve;
    *out = (Stretch){.u = {from}};
    for (size_t i = 1; i <= INTERVALS; i++) {
        const double share = (1 - maths_sincos(PI * (double)i / INTERVALS).cos) / 2;
        out->u[i] = i < INTERVALS ? from + (to - from) * share : to;
        out->distance[i] = out->distance[i - 1];
        const double width = out->u[i] - out->u[i - 1];
        for (size_t k = 0; k < COUNT_OF(PLACES); k++) {
            const double u = out->u[i - 1] + width * PLACES[k], du = width * WEIGHTS[k];
            const CurvePoint point = curve->at(curve->shape, u);
            if (!is_finite(point.position)) return found(survey, FLAW_UNDEFINED, u);
            if (vec_length(vec_sub(point.position, survey->centre)) > FARTHEST * survey->arc->size)
                return found(survey, FLAW_UNBOUNDED, u);
            const double speed = vec_length(point.first);
            out->distance[i] += speed * du;
            out->shift = vec_step(out->shift, point.first, du);
            if (speed > 0) out->turn += vec_cross(point.first, point.second) / (speed * speed) * du;
        }
    }
    return true;
}

/* Fits the even nodes, and is judged at the odd ones. */
static bool fit(const Stretch *stretch, double tolerance, Panel *out) {
    const double length = stretch->distance[INTERVALS];
    double shares[ARC_DEGREE + 1];
    for (size_t i = 0; i <= ARC_DEGREE; i++) {
        shares[i] = stretch->distance[2 * i] / length;
        out->terms[i] = stretch->u[2 * i];
    }
    memcpy(out->nodes, shares, sizeof out->nodes);
    for (size_t order = 1; order <= ARC_DEGREE; order++)
        for (size_t i = ARC_DEGREE; i >= order; i--)
            out->terms[i] = (out->terms[i] - out->terms[i - 1]) / (shares[i] - shares[i - order]);

    const double speed = length / (stretch->u[INTERVALS] - stretch->u[0]);
    for (size_t i = 1; i < INTERVALS; i += 2) {
        const double miss = panel_value(out, stretch->distance[i] / length) - stretch->u[i];
        if (!(fabs(miss) * speed <= tolerance)) return false;
    }
    return true;
}

static bool add_panel(ArcBuilder *survey, const Panel *panel, double length) {
    const size_t count = survey->arc->count;
    if (count == ARC_PANEL_LIMIT) return found(survey, FLAW_INTRICATE, panel->terms[0]);
    if (!RESERVE(survey->panels, survey->panel_capacity, count + 1) ||
        !RESERVE(survey->starts, survey->start_capacity, count + 2))
        return found(survey, FLAW_NO_MEMORY, panel->terms[0]);
    survey->starts[0] = 0;
    survey->starts[count + 1] = survey->starts[count] + length;
    survey->panels[count] = *panel;
    survey->arc->count++;
    return true;
}

/* A stretch too short to halve: whatever happens in it happens at a point. */
static bool add_speck(ArcBuilder *survey, double from, double to, WirePoint a, WirePoint b) {
    const ArcTable *arc = survey->arc;
    const double chord = vec_length(vec_sub(b.position, a.position));
    if (chord > WIDEST_GAP * arc->size) return found(survey, FLAW_GAP, from);
    const bool at_end = from == arc->curve.from || to == arc->curve.to;
    if (!at_end && !runs_on(a.tangent, b.tangent)) {
        const bool reverses = runs_on(a.tangent, vec_scale(b.tangent, -1));
        return found(survey, reverses ? FLAW_CUSP : FLAW_CORNER, (from + to) / 2);
    }
    return add_panel(survey, &(Panel){.terms = {from, to - from}}, chord);
}

static bool survey_between(ArcBuilder *survey, double from, double to) {
    const ArcTable *arc = survey->arc;
    Stretch stretch;
    if (!integrate(survey, from, to, &stretch)) return false;
    const WirePoint a = frame_at(arc, from), b = frame_at(arc, to);
    if (!is_finite(b.position)) return found(survey, FLAW_UNDEFINED, to);
    const Vec2 chord = vec_sub(b.position, a.position);
    const double length = stretch.distance[INTERVALS], least = FIT_ERROR * arc->size;
    const bool narrow = to - from <= 4 * survey->resolution;
    if (length == 0 && !narrow && vec_length(chord) == 0) return found(survey, FLAW_STILL, from);
    if (narrow || (length < least && vec_length(chord) < least))
        return add_speck(survey, from, to, a, b);

    const double noise =
        survey->resolution * length / (to - from) + DBL_EPSILON * vec_length(a.position);
    const double tolerance = least + fmin(64 * noise, WORST_NOISE * arc->size);
    const bool adds_up =
        vec_length(vec_sub(chord, stretch.shift)) <= 100 * tolerance &&
        fabs(turn_between(a.tangent, b.tangent) - stretch.turn) <= SHARPEST_CORNER / 10;
    Panel panel;
    if (adds_up && fit(&stretch, tolerance, &panel)) return add_panel(survey, &panel, length);
    const double middle = (from + to) / 2;
    return survey_between(survey, from, middle) && survey_between(survey, middle, to);
}

static double evenly(const WireCurve *curve, size_t i, size_t count) {
    return i < count ? curve->from + (curve->to - curve->from) * (double)i / (double)count
                     : curve->to;
}

static bool find_size(ArcBuilder *survey) {
    ArcTable *arc = survey->arc;
    const WireCurve *curve = &arc->curve;
    const size_t count = curve->pieces * SIZING_SAMPLES;
    Box box = BOX_EMPTY;
    for (size_t i = 0; i <= count; i++) {
        const double u = evenly(curve, i, count);
        const Vec2 position = curve->at(curve->shape, u).position;
        if (!is_finite(position)) return found(survey, FLAW_UNDEFINED, u);
        if (!isfinite(vec_dot(position, position))) return found(survey, FLAW_UNBOUNDED, u);
        box = box_include(box, position);
    }
    survey->centre = box_centre(box);
    survey->resolution = DBL_EPSILON * fmax(fabs(curve->from), fabs(curve->to));
    arc->size = vec_length((Vec2){box_width(box), box_height(box)});
    arc->stall = STALL * arc->size / (curve->to - curve->from);
    return arc->size > 0 || found(survey, FLAW_STILL, curve->from);
}

static double knot(const WireCurve *curve, size_t i) {
    return curve->knots ? curve->knots[i] : evenly(curve, i, curve->pieces);
}

static bool keep(ArcBuilder *survey, Arena *arena) {
    ArcTable *arc = survey->arc;
    Panel *panels = ARENA_NEW(arena, Panel, arc->count);
    double *starts = ARENA_NEW(arena, double, arc->count + 1);
    if (!panels || !starts || !survey->panels) return found(survey, FLAW_NO_MEMORY, arc->curve.to);
    arc->panels = memcpy(panels, survey->panels, arc->count * sizeof *panels);
    arc->starts = memcpy(starts, survey->starts, (arc->count + 1) * sizeof *starts);
    return true;
}

bool arc_measure(WireCurve curve, Arena *arena, ArcTable *out, Flaw *flaw) {
    *out = (ArcTable){.curve = curve};
    ArcBuilder survey = {.arc = out, .flaw = flaw};
    bool ok = find_size(&survey);
    for (size_t i = 0; ok && i < curve.pieces; i++)
        ok = survey_between(&survey, knot(&curve, i), knot(&curve, i + 1));
    ok = ok && keep(&survey, arena);
    mem_free(survey.panels);
    mem_free(survey.starts);
    return ok;
}
