#include "systems/bead/shapes.h"

#include "base/format.h"
#include "base/maths.h"
#include "systems/bead/shape.h"

#include <string.h>

static const double SMALLEST = 1e-9, LARGEST = 1e9; /* metres */
static const double STEEPEST_CYCLOID = 1e4;

enum { WIRE_POINT_LIMIT = 1000 };

#define EXTENT .dimension = DIM_LENGTH, .bounds = BETWEEN(1e-9, 1e9)

/* Flaws */

static const struct {
    const char *cause, *fix;
} FLAWS[] = {
    [FLAW_UNDEFINED] = {"is undefined", "keep u to where both formulas have a value"},
    [FLAW_UNBOUNDED] = {"runs off toward infinity", "end the wire short of there"},
    [FLAW_STILL] = {"stays at one point", "make x or y change with u all the way"},
    [FLAW_GAP] = {"has a gap", "make its two sides meet, or end the wire there"},
    [FLAW_CORNER] = {"has a corner", "round it off, or end the wire there"},
    [FLAW_CUSP] = {"turns back in a cusp", "round it off, or end the wire there"},
    [FLAW_INTRICATE] = {"passes the limit of 20000 measured pieces",
                        "use a shorter or smoother wire"},
};
_Static_assert(ARC_PANEL_LIMIT == 20000, "the message names the limit");

double zero_if_tiny(double value, double scale) { return fabs(value) < 1e-6 * scale ? 0 : value; }

bool report_flaw(Flaw flaw, const Wire *wire, const char *place, Location where, Diag *diag) {
    if (flaw.kind == FLAW_NO_MEMORY) return diag_no_memory(diag);
    if (flaw.kind == FLAW_UNDEFINED || flaw.kind == FLAW_UNBOUNDED)
        diag_error(diag, where, "the wire %s%s", FLAWS[flaw.kind].cause, place);
    else
        diag_error(diag, where, "the wire %s%s, at [%.4g, %.4g]", FLAWS[flaw.kind].cause, place,
                   zero_if_tiny(flaw.position.x, wire->arc.size),
                   zero_if_tiny(flaw.position.y, wire->arc.size));
    return diag_hint(diag, "%s", FLAWS[flaw.kind].fix);
}

bool measure_wire(WireCurve curve, Arena *arena, Wire *out, Flaw *flaw) {
    if (!arc_measure(curve, arena, &out->arc, flaw)) return false;
    out->length = out->arc.starts[out->arc.count];
    out->size = out->arc.size;
    return true;
}

static bool measure_plain(WireCurve curve, const Origin *origin, Arena *arena, Wire *out,
                          Diag *diag) {
    Flaw flaw;
    return measure_wire(curve, arena, out, &flaw) ||
           report_flaw(flaw, out, "", origin->where, diag);
}

/* Circle */

typedef struct Circle {
    Origin origin;
    double radius;
} Circle;

static const Field circle_fields[] = {
    {FIELD("radius", FIELD_REAL, Circle, radius), .fallback = "1", EXTENT,
     .help = "From the origin to the wire."},
};

static bool build_circle(const void *params, Arena *arena, Wire *out, Diag *diag) {
    (void)arena, (void)diag;
    const double radius = ((const Circle *)params)->radius;
    *out = (Wire){
        .length = 2 * PI * radius, .size = 2 * M_SQRT2 * radius, .closed = true, .radius = radius};
    return true;
}

static const WireShape circle_shape = {
    {"circle", "A circle about the origin, running counter-clockwise from its lowest point.",
     FIELDS(Circle, circle_fields)},
    build_circle};

/* Ellipse */

typedef struct Ellipse {
    Origin origin;
    double width, height;
} Ellipse;

static const Field ellipse_fields[] = {
    {FIELD("width", FIELD_REAL, Ellipse, width), .fallback = "3", EXTENT,
     .help = "The whole of its horizontal axis."},
    {FIELD("height", FIELD_REAL, Ellipse, height), .fallback = "2", EXTENT,
     .help = "The whole of its vertical axis."},
};

static CurvePoint ellipse_at(const void *shape, double u) {
    const Ellipse *ellipse = shape;
    const double a = ellipse->width / 2, b = ellipse->height / 2;
    const SinCos angle = maths_sincos(u);
    const Vec2 position = {a * angle.sin, -b * angle.cos};
    return (CurvePoint){position, {a * angle.cos, b * angle.sin}, vec_scale(position, -1)};
}

static bool build_ellipse(const void *params, Arena *arena, Wire *out, Diag *diag) {
    const Ellipse *ellipse = params;
    out->closed = true;
    const WireCurve curve = {ellipse_at, ellipse, 0, 2 * PI, NULL, 8};
    return measure_plain(curve, &ellipse->origin, arena, out, diag);
}

static const WireShape ellipse_shape = {
    {"ellipse", "An ellipse about the origin, running counter-clockwise from its lowest point.",
     FIELDS(Ellipse, ellipse_fields)},
    build_ellipse};

/* Line */

typedef struct LineWire {
    Origin origin;
    Vec2 from, to;
} LineWire;

static const Field line_fields[] = {
    {FIELD("from", FIELD_POINT, LineWire, from), .fallback = "[0, 0]", .dimension = DIM_LENGTH,
     .help = "Its start."},
    {FIELD("to", FIELD_POINT, LineWire, to), .fallback = "[2, -1]", .dimension = DIM_LENGTH,
     .help = "Its end."},
};

static CurvePoint line_at(const void *shape, double u) {
    const LineWire *line = shape;
    return (CurvePoint){
        vec_step(vec_scale(line->from, 1 - u), line->to, u), vec_sub(line->to, line->from), {0, 0}};
}

static bool check_apart(const Origin *origin, Vec2 from, Vec2 to, Diag *diag) {
    if (from.x != to.x || from.y != to.y) return true;
    diag_error(diag, origin_of(origin, "to"), "the wire starts and ends at [%g, %g]", to.x, to.y);
    return diag_hint(diag, "make \"to\" differ from \"from\"");
}

static bool build_line(const void *params, Arena *arena, Wire *out, Diag *diag) {
    const LineWire *line = params;
    return check_apart(&line->origin, line->from, line->to, diag) &&
           measure_plain((WireCurve){line_at, line, 0, 1, NULL, 1}, &line->origin, arena, out,
                         diag);
}

static const WireShape line_shape = {{"line", "A straight wire.", FIELDS(LineWire, line_fields)},
                                     build_line};

/* Cycloid */

typedef struct Cycloid {
    Origin origin;
    Vec2 from, to;
    double radius;
} Cycloid;

static const Field cycloid_fields[] = {
    {FIELD("from", FIELD_POINT, Cycloid, from), .fallback = "[0, 0]", .dimension = DIM_LENGTH,
     .help = "The cusp that it starts from."},
    {FIELD("to", FIELD_POINT, Cycloid, to), AUTO, .dimension = DIM_LENGTH,
     .help = "Its end, no higher than its start. `auto` is the next cusp on the right."},
    {FIELD("radius", FIELD_REAL, Cycloid, radius), AUTO, EXTENT,
     .help = "Of the rolling circle. `auto` is what reaches `to`, or without that 1 m."},
};

typedef struct Rolling {
    Vec2 cusp;
    double across, down; /* the radius, and `across` with the sign of the direction */
} Rolling;

/* In half angles, since 1 - cos u loses its digits at the cusp. */
static CurvePoint rolling_at(const void *shape, double u) {
    const Rolling *c = shape;
    const SinCos half = maths_sincos(u / 2);
    const double sine = 2 * half.sin * half.cos, versine = 2 * half.sin * half.sin;
    return (CurvePoint){{c->cusp.x + c->across * (u - sine), c->cusp.y - c->down * versine},
                        {c->across * versine, -c->down * sine},
                        {c->across * sine, -c->down * (1 - versine)}};
}

static Vec2 rolled(double angle) { return rolling_at(&(Rolling){{0, 0}, 1, 1}, angle).position; }

/* How far the circle turns before the curve lies in this direction from its cusp. */
static double angle_toward(Vec2 direction) {
    double low = 0, high = 2 * PI;
    for (int i = 0; i < 70; i++) {
        const double middle = (low + high) / 2;
        if (vec_cross(rolled(middle), direction) > 0)
            low = middle;
        else
            high = middle;
    }
    return high;
}

static bool check_reachable(const Cycloid *cycloid, Diag *diag) {
    const Origin *origin = &cycloid->origin;
    const Vec2 shift = vec_sub(cycloid->to, cycloid->from);
    if (is_set(cycloid->radius)) {
        diag_error(diag, origin_of(origin, "radius"), "\"to\" already fixes the cycloid's radius");
        return diag_hint(diag, "give one of them, and leave the other out or auto");
    }
    if (shift.y > 0) {
        diag_error(diag, origin_of(origin, "to"), "a cycloid cannot end above its cusp");
        return diag_hint(diag, "lower \"to\", or swap it with \"from\"");
    }
    if (fabs(shift.x) * STEEPEST_CYCLOID < -shift.y) {
        diag_error(diag, origin_of(origin, "to"), "a cycloid cannot end straight below its cusp");
        return diag_hint(diag, "move \"to\" to one side, or use shape: line");
    }
    return check_apart(origin, cycloid->from, cycloid->to, diag);
}

static bool build_cycloid(const void *params, Arena *arena, Wire *out, Diag *diag) {
    const Cycloid *cycloid = params;
    double radius = is_set(cycloid->radius) ? cycloid->radius : 1, angle = 2 * PI, side = 1;
    if (is_set(cycloid->to.x)) {
        if (!check_reachable(cycloid, diag)) return false;
        const Vec2 shift = vec_sub(cycloid->to, cycloid->from);
        side = shift.x;
        angle = angle_toward((Vec2){fabs(shift.x), shift.y});
        radius = vec_length(shift) / vec_length(rolled(angle));
    }
    Rolling *rolling = ARENA_NEW(arena, Rolling, 1);
    if (!rolling) return diag_no_memory(diag);
    *rolling = (Rolling){cycloid->from, copysign(radius, side), radius};
    const WireCurve curve = {rolling_at, rolling, 0, angle, NULL, 8};
    return measure_plain(curve, &cycloid->origin, arena, out, diag);
}

static const WireShape cycloid_shape = {
    {"cycloid", "The curve of quickest descent from a cusp, and of equal times to its bottom.",
     FIELDS(Cycloid, cycloid_fields)},
    build_cycloid};

/* Spline */

typedef struct Through {
    Origin origin;
    List points; /* Vec2 */
    bool closed;
    ClosingRule closing;
} Through;

static const Field point_item = {.type = FIELD_POINT, .dimension = DIM_LENGTH};
static const Field spline_fields[] = {
    {FIELD("points", FIELD_LIST, Through, points), .required = true, .item = &point_item,
     .bounds = BETWEEN(2, WIRE_POINT_LIMIT),
     .help = "The points that it passes through, in order."},
    {FIELD("closed", FIELD_BOOL, Through, closed), AUTO, .word_offset = offsetof(Through, closing),
     .help = "Whether it returns smoothly to its first point. With `auto` it does if the last "
             "point repeats the first."},
};

static bool check_distinct(const Vec2 *points, size_t count, double near, Location where,
                           Diag *diag) {
    bool distinct = true;
    for (size_t i = 1; i < count; i++) {
        if (vec_length(vec_sub(points[i], points[i - 1])) > near) continue;
        diag_error(diag, where, "point %zu of the wire repeats point %zu, at [%g, %g]", i + 1, i,
                   points[i].x, points[i].y);
        distinct = diag_hint(diag, "remove one of the two");
    }
    return distinct;
}

static bool build_spline(const void *params, Arena *arena, Wire *out, Diag *diag) {
    const Through *spec = params;
    const Location where = origin_of(&spec->origin, "points");
    const Vec2 *points = spec->points.items;
    size_t count = spec->points.count;
    double near = 0;
    for (size_t i = 1; i < count; i++)
        near = fmax(near, SAME_PLACE * vec_length(vec_sub(points[i], points[0])));
    if (!check_distinct(points, count, near, where, diag)) return false;

    const bool returns = vec_length(vec_sub(points[count - 1], points[0])) <= near;
    out->closed = spec->closing == CLOSING_AUTO ? returns : spec->closed;
    count -= out->closed && returns;
    if (out->closed && count < 3) {
        diag_error(diag, where, "a closed wire needs three different points");
        return diag_hint(diag, "add a point, off the line through these");
    }
    WireCurve curve;
    if (!spline_through(points, count, out->closed, arena, &curve)) return diag_no_memory(diag);
    Flaw flaw = {FLAW_CUSP, 0, points[0]};
    if (measure_wire(curve, arena, out, &flaw) &&
        (!out->closed || runs_on(arc_at(&out->arc, out->length).tangent, wire_at(out, 0).tangent)))
        return true;
    size_t nearest = interval_of(curve.knots, curve.pieces, flaw.u);
    nearest += 2 * flaw.u > curve.knots[nearest] + curve.knots[nearest + 1];
    char place[PLACE_SIZE];
    format_text(place, sizeof place, " near point %zu", nearest < count ? nearest + 1 : 1);
    return report_flaw(flaw, out, place, where, diag);
}

static const WireShape spline_shape = {{"spline",
                                        "A cubic spline through points, with continuous curvature.",
                                        FIELDS(Through, spline_fields)},
                                       build_spline};

static const Schema *const shapes[] = {&circle_shape.schema,       &ellipse_shape.schema,
                                       &line_shape.schema,         &cycloid_shape.schema,
                                       &wire_formula_shape.schema, &spline_shape.schema};
const Kinds wire_kinds = {"shape", shapes, COUNT_OF(shapes)};

static bool same_value(const Field *field, const void *a, const void *b) {
    const List *first = a, *second = b;
    switch (field->type) {
    case FIELD_REAL: return !memcmp(a, b, sizeof(double));
    case FIELD_POINT: return !memcmp(a, b, sizeof(Vec2));
    case FIELD_BOOL: return *(const bool *)a == *(const bool *)b;
    case FIELD_FORMULA: return !strcmp(((const Text *)a)->text, ((const Text *)b)->text);
    case FIELD_LIST:
        return first->count == second->count &&
               !memcmp(first->items, second->items, first->count * sizeof(Vec2));
    default: return false;
    }
}

bool wire_serves(const Wire *wire, Variant built, Variant shape, const Symbols *symbols) {
    if (built.schema != shape.schema) return false;
    const char *a = built.params, *b = shape.params;
    for (size_t i = 0; a != b && i < shape.schema->count; i++) {
        const Field *field = &shape.schema->fields[i];
        if (!same_value(field, a + field->offset, b + field->offset) ||
            (field->word_offset &&
             memcmp(a + field->word_offset, b + field->word_offset, sizeof(int)) != 0))
            return false;
    }
    return wire_constants_match(wire, symbols);
}

bool wire_build(Variant shape, const Symbols *symbols, Arena *arena, Wire *out, Diag *diag) {
    *out = (Wire){.symbols = symbols};
    if (!((const WireShape *)shape.schema)->build(shape.params, arena, out, diag)) return false;
    if (out->size >= SMALLEST && out->size <= 3 * LARGEST) return true;
    diag_error(diag, ((const Origin *)shape.params)->where, "the wire is %g m across", out->size);
    return diag_hint(diag, "the limits are %g m and %g m", SMALLEST, LARGEST);
}
