#include "view/stage/trails.h"

enum { FEWEST_SAMPLES = 4000, MOST_SAMPLES = 100000, MOST_HALVINGS = 12 };
static const double USUAL_STRIDE = 1.0 / 240, JAGGED_STRIDE = 1.0 / 50;
static const double LONGEST_WAIT = 1.0 / 120; /* between extensions of a whole path */

static bool is_whole(const TrailSpec *spec) { return !is_set(spec->length); }

void trails_check(const ViewContext *ctx, Diag *diag) {
    Selector unused;
    for (size_t i = 0; i < ctx->spec->trails.count; i++)
        select_point(ctx, LIST_ITEM(ctx->spec->trails, TrailSpec, i)->point, true, &unused, diag);
}

static bool list_trails(Trails *trails, const ViewContext *ctx, const ShownRun *shown,
                        const double *untils, size_t until_count) {
    size_t number = 0;
    for (size_t i = 0; i < ctx->spec->trails.count; i++) {
        const TrailSpec *spec = LIST_ITEM(ctx->spec->trails, TrailSpec, i);
        const Selector selector = selector_parse(spec->point.text);
        FOR_EACH_POINT(point, selector, shown_figure(ctx, shown)) {
            Trail trail = {spec, shown->run, point, .colour = spec->colour};
            if (!colour_is_set(trail.colour))
                trail.colour = ctx->runs.shown_count > 1 ? ctx->runs.colours[shown->run]
                                                         : theme_series(&ctx->theme, number++);
            const size_t copies = is_whole(spec) ? 1 : until_count;
            trails->any_whole |= is_whole(spec);
            trails->too_long = trails->count + copies > RECORDED_POINT_LIMIT / 100;
            if (trails->too_long ||
                !RESERVE(trails->items, trails->capacity, trails->count + copies))
                return false;
            for (size_t k = 0; k < copies; k++) {
                trail.until = is_whole(spec) ? INFINITY : untils[k];
                trails->items[trails->count++] = trail;
            }
        }
    }
    return true;
}

/* Each has as many samples as the limit allows them all, within bounds. */
static bool add_rings(Trails *trails, double duration, Diag *diag) {
    const double most =
        clamp(0.9 * RECORDED_POINT_LIMIT / (double)trails->count, FEWEST_SAMPLES, MOST_SAMPLES);
    size_t points = 0, longest = 0;
    for (Trail *trail = trails->items; trail < trails->items + trails->count; trail++) {
        if (is_whole(trail->spec)) continue;
        trail->length = fmin(trail->spec->length, 1e9);
        const double kept = fmin(trail->length, duration);
        trail->stride = clamp(USUAL_STRIDE, kept / most, kept / 100);
        trail->size = (size_t)(kept / trail->stride) + 3;
        longest = max_size(longest, trail->size);
        trails->too_long = (points += trail->size) > RECORDED_POINT_LIMIT;
        if (trails->too_long) return false;
        if (trail->stride > JAGGED_STRIDE) {
            diag_warning(diag, origin_of(&trail->spec->origin, "length"),
                         "a trail this long has a vertex only every %.2g s, and may look jagged",
                         trail->stride);
            diag_hint(diag, "\"length: all\" keeps the whole path exactly, without fading");
        }
        trail->ring = ARENA_NEW(&trails->arena, Vec2, trail->size);
        if (!trail->ring) return false;
    }
    trails->opacities = ARENA_NEW(&trails->arena, float, longest + 2);
    return trails->opacities;
}

bool trails_add(Trails *trails, const ViewContext *ctx, const double *untils, size_t until_count,
                Diag *diag) {
    for (size_t i = 0; i < ctx->runs.shown_count; i++)
        if (!list_trails(trails, ctx, &ctx->runs.shown[i], untils, until_count)) return false;
    return !trails->count || add_rings(trails, ctx->survey.duration, diag);
}

void trails_free(Trails *trails) {
    for (size_t i = 0; i < trails->count; i++) mem_free(trails->items[i].path.vertices);
    mem_free(trails->items);
    arena_free(&trails->arena);
    *trails = (Trails){0};
}

void trails_rewind(Trails *trails) {
    trails->next_trace = 0;
    for (Trail *trail = trails->items; trail < trails->items + trails->count; trail++) {
        trail->next = 0;
        trail->path.count = 0;
        trail->path.segment = (TracerSegment){0};
    }
}

/* A whole path's vertices need no copy: each is only ever written with one value. */
void trails_copy_state(Trails *trails, StateCopy *copy) {
    COPY_VALUE(copy, trails->next_trace);
    for (size_t i = 0; i < trails->count; i++) {
        Trail *trail = &trails->items[i];
        COPY_VALUE(copy, trail->next);
        if (trail->ring) COPY_ITEMS(copy, trail->ring, trail->size);
        COPY_VALUE(copy, trail->path.count);
        COPY_VALUE(copy, trail->path.segment);
    }
}

static int64_t oldest_sample(const Trail *trail, double t) {
    return (int64_t)ceil(fmax(t - trail->length, 0) / trail->stride);
}

void trails_aim(Trails *trails, double t) {
    for (size_t i = 0; i < trails->count; i++) {
        Trail *trail = &trails->items[i];
        const int64_t oldest = trail->ring ? oldest_sample(trail, fmin(t, trail->until)) : 0;
        if (trail->next < oldest) trail->next = oldest;
    }
}

static double next_sample(const Trail *trail) {
    const double t = (double)trail->next * trail->stride;
    return trail->ring && t <= trail->until ? t : INFINITY;
}

double trails_next(const Trails *trails) {
    double next = trails->any_whole ? trails->next_trace : INFINITY;
    for (size_t i = 0; i < trails->count; i++) next = fmin(next, next_sample(&trails->items[i]));
    return next;
}

static TimedPoint point_at(const Trail *trail, Sim *sim, double t) {
    return (TimedPoint){sim_point_at(sim, trail->run, trail->point, t), t};
}

/* Adds the path up to a time within the run's step, halving wherever a chord strays from it. */
static bool trace_to(Trail *trail, Sim *sim, double t, double tolerance) {
    const StepSpan step = sim_step_span(sim, trail->run);
    TimedPoint ends[MOST_HALVINGS + 1] = {point_at(trail, sim, fmin(t, step.to))};
    for (size_t waiting = 1; waiting;) {
        const TimedPoint from = trail->path.segment.last, to = ends[waiting - 1];
        const double halfway = (fmax(from.t, step.from) + to.t) / 2;
        const bool may_halve = trail->path.count && waiting <= MOST_HALVINGS &&
                               to.t - halfway > (step.to - step.from) / (2 << MOST_HALVINGS);
        const TimedPoint middle = may_halve ? point_at(trail, sim, halfway) : to;
        if (may_halve &&
            vec_length(vec_step(middle.at, vec_add(from.at, to.at), -0.5)) > tolerance / 3)
            ends[waiting++] = middle;
        else if (!tracer_add(&trail->path, ends[--waiting], tolerance))
            return false;
    }
    return true;
}

/* Whole paths stop at the end of every step, where an event may have put a corner. */
static bool extend_paths(Trails *trails, Sim *sim, double t) {
    const double apart = 1e-8 * t; /* times nearer than this are one */
    size_t vertices = 0;
    for (Trail *trail = trails->items; trail < trails->items + trails->count; trail++) {
        if (!is_whole(trail->spec)) continue;
        const bool due = !trail->path.count || t - trail->path.segment.last.t > apart;
        if (due && !trace_to(trail, sim, t, trails->tolerance)) return false;
        vertices += trail->path.count;
    }
    const double latest = (floor((t + apart) / LONGEST_WAIT) + 1) * LONGEST_WAIT;
    trails->next_trace = fmax(fmin(sim_next_step(sim), latest), t + apart / 4);
    trails->too_long = vertices > RECORDED_POINT_LIMIT;
    return !trails->too_long;
}

bool trails_record(Trails *trails, Sim *sim, double t) {
    for (size_t i = 0; i < trails->count; i++) {
        Trail *trail = &trails->items[i];
        for (; next_sample(trail) <= t; trail->next++)
            trail->ring[(size_t)trail->next % trail->size] =
                sim_pose(sim, trail->run, POSE_POINTS)->points[trail->point];
    }
    return !trails->any_whole || trails->next_trace > t || extend_paths(trails, sim, t);
}

static double trail_width(const Trail *trail, const RunPicture *picture) {
    if (is_set(trail->spec->width)) return trail->spec->width;
    const double usual = picture->ctx->theme.sizes.curve;
    const double crowding = sqrt(FAN_RUNS / (double)picture->cell->shown_count);
    const double width = fmax(usual * picture->cell->detail, fmin(usual, 3));
    return fmax(width * fmin(crowding, 1), usual / 2);
}

static void draw_whole(const Trail *trail, const RunPicture *picture, double now, Stroke stroke) {
    const PathTracer *path = &trail->path;
    const Transform transform = picture->cell->transform;
    Vec2 *line = scratch_points(picture->scratch, path->count + 2, picture->list);
    if (!line) return;
    size_t count = 0;
    for (; count < path->count && path->vertices[count].t <= now; count++)
        line[count] = transform_point(transform, path->vertices[count].at);
    if (count && path->segment.last.t <= now)
        line[count++] = transform_point(transform, path->segment.last.at);
    line[count++] = transform_point(transform, picture->pose->points[trail->point]);
    draw_polyline(picture->list, line, count, stroke);
    picture->list->for_plotter = true;
}

static void draw_fading(const Trail *trail, const RunPicture *picture, double now, Stroke stroke,
                        float *opacities) {
    const Transform transform = picture->cell->transform;
    Vec2 *line = scratch_points(picture->scratch, trail->size + 2, picture->list);
    if (!line) return;
    size_t count = 0;
    for (int64_t k = oldest_sample(trail, now); k < trail->next; k++) {
        line[count] = transform_point(transform, trail->ring[(size_t)k % trail->size]);
        opacities[count++] =
            (float)clamp(1 - (now - (double)k * trail->stride) / trail->length, 0, 1);
    }
    line[count] = transform_point(transform, picture->pose->points[trail->point]);
    opacities[count++] = 1;
    draw_trail(picture->list, line, opacities, count, stroke);
}

void trail_draw(const Trails *trails, const Trail *trail, const RunPicture *picture, double now) {
    const Stroke stroke = {
        .width = trail_width(trail, picture),
        .colour =
            colour_fade(trail->colour, visibility_of(picture->ctx->visibility, trail->spec->name))};
    if (is_whole(trail->spec))
        draw_whole(trail, picture, now, stroke);
    else if (trail->until == picture->cell->instant)
        draw_fading(trail, picture, now, stroke, trails->opacities);
}
