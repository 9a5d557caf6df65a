/* Where the pieces of a rod or a spring start. */
#include "base/maths.h"
#include "systems/mechanism/build.h"

static const double WIDEST_MISS = 0.02; /* of a curve's length, between its end and the strand's */

enum { SAMPLES_IN_A_PIECE = 8, BISECTIONS = 60 };

static double polyline_length(const Vec2 *points, size_t count) {
    double length = 0;
    for (size_t i = 1; i < count; i++) length += vec_length(vec_sub(points[i], points[i - 1]));
    return length;
}

/* Samples the `curve`, shifted where need be to meet the ends. */
static bool trace_curve(MechanismBuilder *builder, const Member *strand, Vec2 from, Vec2 to,
                        Vec2 *samples, size_t count) {
    const StrandSpec *spec = (const StrandSpec *)strand->spec;
    const Formula *x = compile_in(builder, *LIST_ITEM(spec->curve, Text, 0), "u");
    const Formula *y = compile_in(builder, *LIST_ITEM(spec->curve, Text, 1), "u");
    if (!x || !y) return false;
    const Location where = origin_of(strand->spec, "curve");
    for (size_t i = 0; i < count; i++) {
        const double u = (double)i / (double)(count - 1);
        samples[i] = (Vec2){formula_value(x, &u), formula_value(y, &u)};
        if (vec_length(samples[i]) < 1e12) continue;
        diag_error(builder->diag, where, "the curve has no finite value at u = %g", u);
        return diag_hint(builder->diag, "it must have one from u = 0 to 1");
    }
    const Vec2 first = samples[0], last = samples[count - 1];
    const Vec2 first_miss = vec_sub(from, first), last_miss = vec_sub(to, last);
    if (fmax(vec_length(first_miss), vec_length(last_miss)) >
        WIDEST_MISS * polyline_length(samples, count)) {
        diag_warning(
            builder->diag, where,
            "the curve runs from [%.4g, %.4g] to [%.4g, %.4g], and was shifted to meet the "
            "ends of \"%s\"",
            first.x, first.y, last.x, last.y, strand->name);
        diag_hint(builder->diag, "make it run from [%.4g, %.4g] to [%.4g, %.4g]", from.x, from.y,
                  to.x, to.y);
    }
    for (size_t i = 0; i < count; i++) {
        const double u = (double)i / (double)(count - 1);
        samples[i] = vec_step(vec_step(samples[i], first_miss, 1 - u), last_miss, u);
    }
    return true;
}

/* The slopes of a hanging chain's pieces rise in equal steps. This lays one out from the origin,
 * with `slope` in the middle and `spread` more at the far end, and returns where it ends. */
static Vec2 hang(Vec2 *joints, size_t pieces, double piece, double slope, double spread) {
    joints[0] = (Vec2){0, 0};
    for (size_t i = 0; i < pieces; i++) {
        const Vec2 along = {1, slope + spread * ((double)(2 * i + 1) / (double)pieces - 1)};
        joints[i + 1] = vec_step(joints[i], along, piece / vec_length(along));
    }
    return joints[pieces];
}

/* With this spread, finds the slope that gives the rise, and returns the reach across. */
static double hang_to_height(Vec2 *joints, size_t pieces, double piece, double rise,
                             double spread) {
    double low = -PI / 2, high = PI / 2, reach = 0;
    for (int i = 0; i < BISECTIONS; i++) {
        const double angle = (low + high) / 2;
        const Vec2 end = hang(joints, pieces, piece, (1 + spread) * maths_tan(angle), spread);
        *(end.y < rise ? &low : &high) = angle;
        reach = end.x;
    }
    return reach;
}

/* A chain that is longer than its span hangs at rest: a catenary. */
static void trace_catenary(Vec2 from, Vec2 to, double length, Vec2 *joints, size_t pieces) {
    const Vec2 span = vec_sub(to, from);
    double low = 0, high = PI / 2 - 1e-3;
    for (int i = 0; i < BISECTIONS; i++) {
        const double angle = (low + high) / 2;
        const double reach =
            hang_to_height(joints, pieces, length / (double)pieces, span.y, maths_tan(angle));
        *(reach > fabs(span.x) ? &low : &high) = angle;
    }
    for (size_t i = 0; i <= pieces; i++)
        joints[i] = vec_add(from, (Vec2){span.x < 0 ? -joints[i].x : joints[i].x, joints[i].y});
}

/* Puts the joints at equal distances along a polyline. */
static void space_evenly(const Vec2 *samples, size_t count, MechanismPoint *joints, size_t pieces) {
    const double piece = polyline_length(samples, count) / (double)pieces;
    double behind = 0;
    for (size_t i = 1, placed = 0; i < count; i++) {
        const Vec2 span = vec_sub(samples[i], samples[i - 1]);
        const double length = vec_length(span);
        for (; placed + 1 < pieces && piece * (double)(placed + 1) <= behind + length; placed++) {
            const double along = piece * (double)(placed + 1) - behind;
            joints[placed].drawn = vec_step(samples[i - 1], span, length > 0 ? along / length : 0);
        }
        behind += length;
    }
}

static bool place_joints(MechanismBuilder *builder, const Member *strand, Vec2 from, Vec2 to) {
    const StrandSpec *spec = (const StrandSpec *)strand->spec;
    const size_t pieces = strand->point_count - 1;
    const bool is_rod = strand->kind == MEMBER_ROD, resamples = is_rod && spec->curve.count;
    const size_t count = (resamples ? SAMPLES_IN_A_PIECE : 1) * pieces + 1;
    Vec2 *samples = NEW(Vec2, count);
    if (!samples) return diag_no_memory(builder->diag);
    const Vec2 span = vec_sub(to, from);
    bool ok = true;
    if (spec->curve.count)
        ok = trace_curve(builder, strand, from, to, samples, count);
    else if (is_rod && spec->length > vec_length(span) * (1 + 1e-12))
        trace_catenary(from, to, spec->length, samples, pieces);
    else
        for (size_t i = 0; i < count; i++)
            samples[i] = vec_step(from, span, (double)i / (double)pieces);
    MechanismPoint *joints = &builder->mechanism->points[strand->first_joint];
    if (ok && resamples) space_evenly(samples, count, joints, pieces);
    for (size_t i = 1; ok && !resamples && i < pieces; i++) joints[i - 1].drawn = samples[i];
    mem_free(samples);
    return ok;
}

bool lay_strand(MechanismBuilder *builder, Member *strand) {
    const StrandSpec *spec = (const StrandSpec *)strand->spec;
    const MechanismPoint *points = builder->mechanism->points;
    const size_t pieces = strand->point_count - 1;
    const Vec2 from = points[strand->points[0]].drawn, to = points[strand->points[pieces]].drawn;
    if (pieces > 1 && !place_joints(builder, strand, from, to)) return false;
    strand->length = is_set(spec->length) ? spec->length : 0;
    for (size_t i = 0; i < pieces && !is_set(spec->length); i++)
        strand->length += vec_length(
            vec_sub(points[strand->points[i + 1]].drawn, points[strand->points[i]].drawn));
    if (strand->kind == MEMBER_SPRING) {
        strand->stiffness = spec->stiffness * (double)pieces;
        strand->damping = spec->damping * (double)pieces;
    }
    return true;
}
