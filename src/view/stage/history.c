#include "view/stage/history.h"

enum { BLUR_PHASES = 24, FLASH_LIMIT = 10000, TRAIL_SAMPLES = 4000, POINT_LIMIT = 10000000 };

void history_check(const ViewContext *ctx, Diag *diag) {
    Selector unused;
    for (size_t i = 0; i < ctx->spec->trails.count; i++)
        select_point(ctx, LIST_ITEM(ctx->spec->trails, TrailSpec, i)->point, true, &unused, diag);
}

static bool too_much(Location where, const char *what, Diag *diag) {
    diag_error(diag, where, "%s would hold more points than the limit of %d", what, POINT_LIMIT);
    return diag_hint(diag, "ask for fewer of them, or show fewer runs");
}

static bool load_recorded(PoseHistory *recorded, History *history, const ViewContext *ctx,
                          Location where, const char *what, Diag *diag) {
    size_t points = 0; /* a pose's own size counts as 16 */
    for (size_t i = 0; i < ctx->shown_count; i++)
        points += shown_figure(ctx, &ctx->shown_runs[i])->point_count + 16;
    if (points * recorded->count > POINT_LIMIT) return too_much(where, what, diag);
    recorded->poses = ARENA_NEW(&history->arena, Pose, recorded->count * ctx->shown_count);
    if (!recorded->poses) return diag_no_memory(diag);
    for (size_t i = 0; i < recorded->count * ctx->shown_count; i++)
        if (!pose_allocate(&recorded->poses[i],
                           shown_figure(ctx, &ctx->shown_runs[i % ctx->shown_count]),
                           recorded->detail, &history->arena))
            return diag_no_memory(diag);
    return true;
}

static bool load_strobe(History *history, const ViewContext *ctx, Diag *diag) {
    const StrobeSpec *spec = &ctx->spec->strobe;
    const double flashes =
        floor((fmin(spec->to, ctx->duration) - spec->from) / spec->every + 1e-9) + 1;
    if (flashes > FLASH_LIMIT) {
        diag_error(diag, origin_of(&spec->origin, "every"),
                   "the strobe would flash %.0f times; the limit is %d", flashes, FLASH_LIMIT);
        return diag_hint(diag, "flash less often, or set its \"from\" and \"to\"");
    }
    history->strobe = (PoseHistory){.count = (size_t)fmax(flashes, 0),
                                    .first = spec->from,
                                    .interval = spec->every,
                                    .detail = POSE_FORCES};
    return load_recorded(&history->strobe, history, ctx, spec->origin.where, "the strobe's images",
                         diag);
}

static bool load_trails(History *history, const ViewContext *ctx, const ShownRun *shown,
                        size_t *points, Diag *diag) {
    size_t number = 0;
    for (size_t i = 0; i < ctx->spec->trails.count; i++) {
        const TrailSpec *spec = LIST_ITEM(ctx->spec->trails, TrailSpec, i);
        const double length = fmin(spec->length, 1e9);
        const double kept = fmin(length, ctx->duration);
        const double stride = clamp(1.0 / 240, kept / TRAIL_SAMPLES, kept / 100);
        const Selector selector = selector_parse(spec->point.text);
        FOR_EACH_POINT(point, selector, shown_figure(ctx, shown)) {
            Trail trail = {shown->run, point,        length,
                           stride,     spec->colour, .size = (size_t)(kept / stride) + 3};
            if (!colour_is_set(trail.colour))
                trail.colour = ctx->shown_count > 1 ? ctx->colours[shown->run]
                                                    : theme_series(&ctx->theme, number++);
            if ((*points += trail.size) > POINT_LIMIT)
                return too_much(spec->origin.where, "the trails", diag);
            trail.ring = ARENA_NEW(&history->arena, Vec2, trail.size);
            if (!trail.ring ||
                !RESERVE(history->trails, history->trail_capacity, history->trail_count + 1))
                return diag_no_memory(diag);
            history->trails[history->trail_count++] = trail;
        }
    }
    return true;
}

bool history_arrange(History *history, const ViewContext *ctx, size_t sheet, double sheet_end,
                     Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    history_free(history);
    if (spec->strobe_switch == SWITCH_ON && !load_strobe(history, ctx, diag)) return false;
    if (sheet) {
        const double interval = sheet > 1 ? sheet_end / (double)(sheet - 1) : 0;
        history->sheet = (PoseHistory){.count = sheet,
                                       .first = sheet > 1 ? 0 : sheet_end,
                                       .interval = interval,
                                       .detail = POSE_MOTION};
        return load_recorded(&history->sheet, history, ctx, origin_of(&spec->still.origin, "sheet"),
                             "the contact sheet", diag);
    }
    if (spec->video.blur > 0) {
        history->blur = (PoseHistory){.count = BLUR_PHASES, .detail = POSE_FORCES};
        if (!load_recorded(&history->blur, history, ctx, origin_of(&spec->video.origin, "blur"),
                           "motion blur", diag))
            return false;
    }
    size_t points = 0;
    for (size_t i = 0; i < ctx->shown_count; i++)
        if (!load_trails(history, ctx, &ctx->shown_runs[i], &points, diag)) return false;
    history->line = ARENA_NEW(&history->arena, Vec2, TRAIL_SAMPLES + 8);
    history->opacities = ARENA_NEW(&history->arena, float, TRAIL_SAMPLES + 8);
    return (history->line && history->opacities) || diag_no_memory(diag);
}

void history_free(History *history) {
    arena_free(&history->arena);
    mem_free(history->trails);
    *history = (History){0};
}

/* The strobe's and the sheet's poses need no copy: each is only ever written with one value, and
 * a checkpoint counts only those that were written before it. The blur's are taken for each frame.
 */
void history_copy_state(History *history, StateCopy *copy) {
    COPY_VALUE(copy, history->strobe.taken);
    COPY_VALUE(copy, history->sheet.taken);
    for (size_t i = 0; i < history->trail_count; i++) {
        Trail *trail = &history->trails[i];
        COPY_VALUE(copy, trail->next);
        COPY_ITEMS(copy, trail->ring, trail->size);
    }
}

void history_rewind(History *history) {
    history->strobe.taken = history->sheet.taken = 0;
    for (size_t i = 0; i < history->trail_count; i++) history->trails[i].next = 0;
}

static int64_t oldest_sample(const Trail *trail, double t) {
    return (int64_t)ceil(fmax(t - trail->length, 0) / trail->stride);
}

void history_aim(History *history, const Moment *moment) {
    PoseHistory *blur = &history->blur;
    blur->taken = blur->count;
    blur->interval = blur->count ? moment->shutter / (double)blur->count : 0;
    if (blur->interval > 0) {
        blur->first = moment->t - blur->interval * (double)(blur->count - 1);
        blur->taken = 0;
    }
    for (size_t i = 0; i < history->trail_count; i++) {
        Trail *trail = &history->trails[i];
        const int64_t oldest = oldest_sample(trail, moment->t);
        if (trail->next < oldest) trail->next = oldest;
    }
}

static double pose_history_next(const PoseHistory *recorded) {
    return recorded->taken < recorded->count ? pose_history_time(recorded, recorded->taken)
                                             : INFINITY;
}

static double trail_next(const Trail *trail) { return (double)trail->next * trail->stride; }

double history_next(const History *history) {
    double next = fmin(pose_history_next(&history->strobe),
                       fmin(pose_history_next(&history->blur), pose_history_next(&history->sheet)));
    for (size_t i = 0; i < history->trail_count; i++)
        next = fmin(next, trail_next(&history->trails[i]));
    return next;
}

static void record_recorded(PoseHistory *recorded, const ViewContext *ctx, double t) {
    for (; pose_history_next(recorded) <= t; recorded->taken++) {
        for (size_t i = 0; i < ctx->shown_count; i++) {
            const ShownRun *shown = &ctx->shown_runs[i];
            pose_copy(&recorded->poses[recorded->taken * ctx->shown_count + i],
                      sim_pose(ctx->sim, shown->run, recorded->detail), shown_figure(ctx, shown),
                      recorded->detail);
        }
    }
}

void history_record(History *history, const ViewContext *ctx, double t) {
    record_recorded(&history->strobe, ctx, t);
    record_recorded(&history->blur, ctx, t);
    record_recorded(&history->sheet, ctx, t);
    for (size_t i = 0; i < history->trail_count; i++) {
        Trail *trail = &history->trails[i];
        for (; trail_next(trail) <= t; trail->next++)
            trail->ring[(size_t)trail->next % trail->size] =
                sim_pose(ctx->sim, trail->run, POSE_POINTS)->points[trail->point];
    }
}

void history_draw_trails(const History *history, const ViewContext *ctx, const Cell *cell,
                         DrawList *list) {
    const double now = sim_time(ctx->sim);
    const double width =
        cell->shown_count > FAN_RUNS ? 2 : fmax(ctx->theme.sizes.curve * cell->detail, 3);
    for (size_t i = 0; i < history->trail_count; i++) {
        const Trail *trail = &history->trails[i];
        if (trail->run < cell->shown_runs[0].run ||
            trail->run > cell->shown_runs[cell->shown_count - 1].run)
            continue;
        size_t count = 0;
        for (int64_t k = oldest_sample(trail, now); k < trail->next; k++) {
            history->line[count] =
                transform_point(cell->transform, trail->ring[(size_t)k % trail->size]);
            history->opacities[count++] =
                (float)clamp(1 - (now - (double)k * trail->stride) / trail->length, 0, 1);
        }
        history->line[count] = transform_point(
            cell->transform, sim_pose(ctx->sim, trail->run, POSE_POINTS)->points[trail->point]);
        history->opacities[count++] = 1;
        draw_trail(list, history->line, history->opacities, count,
                   (Stroke){.width = width, .colour = trail->colour});
    }
}
