#include "view/stage/history.h"

#include <string.h>

enum { BLUR_PHASES = 24, FLASH_LIMIT = 10000 };

void history_check(const ViewContext *ctx, Diag *diag) { trails_check(ctx, diag); }

static bool too_much(Location where, const char *what, Diag *diag) {
    diag_error(diag, where, "%s would hold more points than the limit of %d", what,
               RECORDED_POINT_LIMIT);
    return diag_hint(diag, "ask for fewer of them, or show fewer runs");
}

static bool allocate_poses(PoseHistory *recorded, History *history, const ViewContext *ctx,
                           Location where, const char *what, Diag *diag) {
    size_t points = 0; /* a pose's own size counts as 16 */
    for (size_t i = 0; i < ctx->runs.shown_count; i++) {
        const Figure *figure = ctx->runs.shown[i].figure;
        points += max_size(figure->point_count, figure->part_count) + figure->vertex_count + 16;
    }
    if (points * recorded->count > RECORDED_POINT_LIMIT) return too_much(where, what, diag);
    recorded->poses = ARENA_NEW(&history->arena, Pose, recorded->count * ctx->runs.shown_count);
    if (!recorded->poses) return diag_no_memory(diag);
    for (size_t i = 0; i < recorded->count * ctx->runs.shown_count; i++)
        if (!pose_allocate(&recorded->poses[i], ctx->runs.shown[i % ctx->runs.shown_count].figure,
                           recorded->detail, &history->arena))
            return diag_no_memory(diag);
    return true;
}

static bool arrange_strobe(History *history, const ViewContext *ctx, Diag *diag) {
    const StrobeSpec *spec = &ctx->spec->strobe;
    const double flashes =
        floor((fmin(spec->to, ctx->survey.duration) - spec->from) / spec->every + 1e-9) + 1;
    if (flashes > FLASH_LIMIT) {
        diag_error(diag, origin_of(&spec->origin, "every"),
                   "the strobe would flash %.0f times; the limit is %d", flashes, FLASH_LIMIT);
        return diag_hint(diag, "flash less often, or set its \"from\" and \"to\"");
    }
    history->strobe = (PoseHistory){.count = (size_t)fmax(flashes, 0),
                                    .first = spec->from,
                                    .interval = spec->every,
                                    .detail = POSE_FORCES};
    return allocate_poses(&history->strobe, history, ctx, spec->origin.where, "the strobe's images",
                          diag);
}

static bool arrange_sheet(History *history, const ViewContext *ctx, size_t count, double end,
                          Diag *diag) {
    history->sheet = (PoseHistory){.count = count,
                                   .first = count > 1 ? 0 : end,
                                   .interval = count > 1 ? end / (double)(count - 1) : 0,
                                   .detail = POSE_MOTION};
    history->sheet_texts = ARENA_NEW(&history->arena, const char *, count * ctx->text_count);
    double *instants = ARENA_NEW(&history->arena, double, count);
    if (!history->sheet_texts || !instants) return diag_no_memory(diag);
    for (size_t i = 0; i < count; i++) instants[i] = pose_history_time(&history->sheet, i);
    return allocate_poses(&history->sheet, history, ctx,
                          origin_of(&ctx->spec->still.origin, "sheet"), "the contact sheet",
                          diag) &&
           (trails_add(&history->trails, ctx, instants, count, diag) ||
            history_report(history, ctx, diag));
}

bool history_arrange(History *history, const ViewContext *ctx, size_t sheet, double sheet_end,
                     Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    history_free(history);
    if (spec->strobe_switch == SWITCH_ON && !arrange_strobe(history, ctx, diag)) return false;
    if (sheet) return arrange_sheet(history, ctx, sheet, sheet_end, diag);
    if (spec->video.blur > 0) {
        history->blur = (PoseHistory){.count = BLUR_PHASES, .detail = POSE_FORCES};
        if (!allocate_poses(&history->blur, history, ctx, origin_of(&spec->video.origin, "blur"),
                            "motion blur", diag))
            return false;
    }
    return trails_add(&history->trails, ctx, &(const double){INFINITY}, 1, diag) ||
           history_report(history, ctx, diag);
}

bool history_report(const History *history, const ViewContext *ctx, Diag *diag) {
    return history->trails.too_long
               ? too_much(origin_of(&ctx->spec->origin, "trails"), "the trails", diag)
               : diag_no_memory(diag);
}

void history_free(History *history) {
    arena_free(&history->arena);
    trails_free(&history->trails);
    *history = (History){0};
}

/* The strobe's and the sheet's poses need no copy: each is only ever written with one value, and a
 * checkpoint counts only those written before it. The blur's are taken afresh for each frame. */
void history_copy_state(History *history, StateCopy *copy) {
    COPY_VALUE(copy, history->strobe.taken);
    COPY_VALUE(copy, history->sheet.taken);
    trails_copy_state(&history->trails, copy);
}

void history_rewind(History *history) {
    history->strobe.taken = history->sheet.taken = 0;
    trails_rewind(&history->trails);
}

void history_aim(History *history, const Moment *moment) {
    PoseHistory *blur = &history->blur;
    blur->taken = blur->count;
    blur->interval = blur->count ? moment->shutter / (double)blur->count : 0;
    if (blur->interval > 0) {
        blur->first = moment->t - blur->interval * (double)(blur->count - 1);
        blur->taken = 0;
    }
    trails_aim(&history->trails, moment->t);
}

static double next_pose_time(const PoseHistory *recorded) {
    return recorded->taken < recorded->count ? pose_history_time(recorded, recorded->taken)
                                             : INFINITY;
}

double history_next(const History *history) {
    return fmin(fmin(next_pose_time(&history->strobe), next_pose_time(&history->blur)),
                fmin(next_pose_time(&history->sheet), trails_next(&history->trails)));
}

static void record_poses(PoseHistory *recorded, ViewContext *ctx, double t) {
    for (; next_pose_time(recorded) <= t; recorded->taken++) {
        for (size_t i = 0; i < ctx->runs.shown_count; i++) {
            const ShownRun *shown = &ctx->runs.shown[i];
            pose_copy(&recorded->poses[recorded->taken * ctx->runs.shown_count + i],
                      shown_pose(ctx, shown, recorded->detail), shown->figure, recorded->detail);
        }
    }
}

/* For the sheet's instants from `first` on that have been reached. */
static bool record_texts(History *history, ViewContext *ctx, size_t first) {
    for (size_t i = first * ctx->text_count; i < history->sheet.taken * ctx->text_count; i++) {
        if (history->sheet_texts[i]) continue;
        const StageText *text = &ctx->texts[i % ctx->text_count];
        const char *words = live_text_write(&text->live, ctx->sim, text->run, &ctx->words);
        history->sheet_texts[i] = arena_string(&history->arena, words, strlen(words));
        if (!history->sheet_texts[i]) return false;
    }
    return true;
}

bool history_record(History *history, ViewContext *ctx, double t) {
    const size_t instants = history->sheet.taken;
    record_poses(&history->strobe, ctx, t);
    record_poses(&history->blur, ctx, t);
    record_poses(&history->sheet, ctx, t);
    return record_texts(history, ctx, instants) && trails_record(&history->trails, ctx->sim, t);
}
