#include "view/survey/survey.h"

#include "view/survey/histogram.h"

#include <string.h>

/* Links are at full colour for the strongest tenth of the time. */
static const double FORCE_SHARE = 0.9;
/* A sign much weaker than the other must not look as strong, and rounding noise must not show. */
static const double WEAK_SIGN = 1.0 / 20, NOISE = 1e-6;
/* Pixels: a long arrow, the longest, and the room for the label beyond its tip. */
static const double LONG_ARROW = 150, LONGEST_ARROW = 300, ARROW_LABEL = 50;

typedef struct StageSurvey {
    Box bounds;
    Histogram tension, compression;
} StageSurvey;

/* Each side of reach[bin] is the farthest that way of the points whose arrow has a part that way
 * of that bin's size. The arrows' scale is not known until the end. */
typedef struct ArrowSurvey {
    Histogram lengths;
    Box reach[HISTOGRAM_BINS];
} ArrowSurvey;

typedef struct Moments {
    double weight, sum, squares;
} Moments;

typedef struct Survey {
    ViewContext *ctx;
    Observers observers;
    PoseDetail detail;
    size_t stage_count, arrow_count; /* the last arrow is the guides' reaction */
    StageSurvey *stages;
    ArrowSurvey *arrows;
    Moments colour_by;
} Survey;

static void span_include(Span *span, double value) {
    if (!isfinite(value)) return;
    if (value < span->low) span->low = value;
    if (value > span->high) span->high = value;
    span->fractional = span->fractional || value != floor(value);
}

static void note_force(StageSurvey *stage, double tension, double weight) {
    histogram_add(tension > 0 ? &stage->tension : &stage->compression, fabs(tension), weight);
}

static void note_arrow(ArrowSurvey *arrow, Vec2 at, Vec2 vector, double weight) {
    histogram_add(&arrow->lengths, vec_length(vector), weight);
    Box *across = &arrow->reach[histogram_bin(fabs(vector.x))],
        *up = &arrow->reach[histogram_bin(fabs(vector.y))];
    if (vector.x >= 0) across->x1 = fmax(across->x1, at.x);
    if (vector.x <= 0) across->x0 = fmin(across->x0, at.x);
    if (vector.y >= 0) up->y1 = fmax(up->y1, at.y);
    if (vector.y <= 0) up->y0 = fmin(up->y0, at.y);
}

static void note_vectors(Survey *survey, const Figure *figure, const Pose *pose, Vec2 eye,
                         double weight) {
    const Marks *marks = survey->observers.marks;
    for (size_t i = 0; i < marks->arrow_count; i++)
        FOR_EACH_POINT(point, marks->arrows[i].points, figure)
    note_arrow(&survey->arrows[i], vec_sub(pose->points[point], eye),
               arrow_vector(&marks->arrows[i], figure, pose, point), weight);
    for (size_t i = 0; i < figure->reaction_count; i++)
        note_arrow(&survey->arrows[marks->arrow_count],
                   vec_sub(pose->points[pose->reactions[i].point], eye), pose->reactions[i].force,
                   weight);
}

static void note_shown(Survey *survey, size_t index, double weight, Vec2 *eye) {
    ViewContext *ctx = survey->ctx;
    const ShownRun *shown = &ctx->shown_runs[index];
    const Figure *figure = shown_figure(ctx, shown);
    const Pose *pose = sim_pose(ctx->sim, shown->run, survey->detail);
    StageSurvey *stage = &survey->stages[ctx->own_scales ? index : 0];
    if (ctx->follows && (ctx->grid || !index)) {
        const size_t point = selector_next(ctx->followed, figure, 0);
        *eye = pose->points[point == NO_INDEX ? figure->tip : point];
    }
    for (size_t i = 0; i < figure->point_count; i++)
        stage->bounds = box_include(stage->bounds, vec_sub(pose->points[i], *eye));
    if (survey->detail == POSE_POINTS) return;
    for (size_t i = 0; i < figure->link_count; i++) note_force(stage, pose->tensions[i], weight);
    for (size_t i = 0; i < figure->reaction_count; i++)
        note_force(stage, pose->reactions[i].tension, weight);
    for (size_t i = 0; i < figure->torque_count; i++)
        ctx->scales.torque = fmax(ctx->scales.torque, fabs(pose->torques[i].value));
    note_vectors(survey, figure, pose, *eye, weight);
}

static void note_colours(Survey *survey, double weight) {
    ViewContext *ctx = survey->ctx;
    const Lamps *lamps = survey->observers.lamps;
    const double t = sim_time(ctx->sim);
    for (size_t i = 0; i < lamps->lamp_count; i++) {
        const Lamp *lamp = &lamps->lamps[i];
        if (!lamp_is_mapped(lamp) || !ctx->ok[lamp->run] || t < lamp->spec->from ||
            t > lamp->spec->to)
            continue;
        const double value = lamp_signal(lamp, ctx->sim);
        if (!isfinite(value)) continue;
        span_include(&ctx->scales.colour_by, value);
        survey->colour_by.weight += weight;
        survey->colour_by.sum += weight * value;
        survey->colour_by.squares += weight * value * value;
    }
}

static void note_tick(Survey *survey, double weight) {
    ViewContext *ctx = survey->ctx;
    Vec2 eye = {0, 0};
    for (size_t i = 0; i < ctx->shown_count; i++)
        if (ctx->ok[ctx->shown_runs[i].run]) note_shown(survey, i, weight, &eye);
    note_colours(survey, weight);
    const Readouts *readouts = survey->observers.readouts;
    for (size_t i = 0; i < readouts->count; i++)
        if (!readouts->items[i].is_clock)
            span_include(&ctx->scales.readouts[i], readout_value(&readouts->items[i], ctx->sim));
    if (survey->observers.plots) plots_survey(survey->observers.plots, ctx->ok, &ctx->scales.plots);
}

static void start_over(Survey *survey) {
    for (size_t i = 0; i < survey->stage_count; i++)
        survey->stages[i] = (StageSurvey){.bounds = BOX_EMPTY};
    for (size_t i = 0; i < survey->arrow_count; i++) {
        survey->arrows[i].lengths = (Histogram){0};
        for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++) survey->arrows[i].reach[bin] = BOX_EMPTY;
    }
    survey->colour_by = (Moments){0};
    scales_clear(&survey->ctx->scales);
    sim_rewind(survey->ctx->sim);
}

static bool walk(Survey *survey, const ProgressCallback *on_progress) {
    ViewContext *ctx = survey->ctx;
    const bool every_step = ctx->scene->run_count <= ENSEMBLE_RUNS;
    const double stride = survey->observers.plots ? ENSEMBLE_STRIDE : 4 * ENSEMBLE_STRIDE;
    const size_t period = samples_per_report(ctx);
    start_over(survey);
    note_tick(survey, 0);
    size_t until_report = period;
    for (double last = 0; last < ctx->duration;) {
        const double t = fmin(next_sample_time(ctx, every_step, stride, last), ctx->duration);
        if (!sim_travel(ctx->sim, t, ctx->duration, on_progress)) return false;
        note_tick(survey, t - last);
        last = t;
        if (--until_report) continue;
        until_report = period;
        if (!report_progress(on_progress, t / ctx->duration)) return false;
    }
    return true;
}

static double force_scale(const Histogram *own, const Histogram *other, double chosen) {
    if (is_set(chosen)) return chosen;
    if (own->largest <= NOISE * other->largest) return 0;
    return round_number(fmax(histogram_percentile(own, FORCE_SHARE),
                             WEAK_SIGN * histogram_percentile(other, FORCE_SHARE)));
}

static Box guide_bounds(const Figure *figure) {
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < figure->guide_count; i++)
        for (size_t k = 0; k < figure->guides[i].count && figure->guides[i].kind != GUIDE_FURNITURE;
             k++)
            bounds = box_include(bounds, figure->guides[i].points[k]);
    return bounds;
}

/* A still camera takes in the guides and the labels at fixed places; one that follows, a part. */
static void add_fixtures(const Survey *survey, const ShownRun *shown, Box *bounds) {
    const ViewContext *ctx = survey->ctx;
    Box fixed = guide_bounds(shown_figure(ctx, shown));
    if (ctx->follows) {
        const double half = fmax(box_width(fixed), box_height(fixed)) / 4;
        fixed = box_is_empty(fixed) ? fixed : (Box){-half, -half, half, half};
    } else {
        for (size_t i = 0; i < ctx->spec->labels.count; i++)
            fixed = box_include(fixed, LIST_ITEM(ctx->spec->labels, LabelSpec, i)->at);
    }
    *bounds = box_union(*bounds, fixed);
}

static void settle_arrows(const Survey *survey, double *scales) {
    const Marks *marks = survey->observers.marks;
    double force = 0;
    for (size_t i = 0; i < survey->arrow_count; i++) {
        const Histogram *lengths = &survey->arrows[i].lengths;
        const double scale = 100 * fmax(histogram_percentile(lengths, 0.95) / LONG_ARROW,
                                        lengths->largest / LONGEST_ARROW);
        const bool reaction = i == marks->arrow_count;
        scales[reaction ? REACTION_ARROW : i] = scale;
        if (reaction || arrow_is_force(&marks->arrows[i])) force = fmax(force, scale);
    }
    scales[REACTION_ARROW] = force;
    for (size_t i = 0; i < marks->arrow_count; i++) {
        const Arrow *arrow = &marks->arrows[i];
        if (arrow_is_force(arrow)) scales[i] = force;
        if (is_set(arrow->spec->scale)) scales[i] = arrow->spec->scale;
    }
}

static void add_arrow_room(const Survey *survey, StageScales *stage) {
    for (size_t i = 0; i < survey->arrow_count; i++) {
        const bool reaction = i + 1 == survey->arrow_count;
        const double scale = survey->ctx->scales.arrows[reaction ? REACTION_ARROW : i];
        for (size_t bin = 0; bin < HISTOGRAM_BINS && scale > 0; bin++) {
            const double pixels =
                100 * histogram_bin_top(bin) / scale + (reaction ? 0 : ARROW_LABEL);
            const size_t level = (size_t)clamp(floor(pixels / LEVEL_PIXELS), 1, BOUNDS_LEVELS - 1);
            Box reach = survey->arrows[i].reach[bin];
            if (survey->ctx->own_scales) { /* the other runs' arrows stand outside this stage */
                const Box own = stage->bounds[0];
                reach = (Box){fmax(reach.x0, own.x0), fmax(reach.y0, own.y0),
                              fmin(reach.x1, own.x1), fmin(reach.y1, own.y1)};
            }
            stage->bounds[level] = box_union(stage->bounds[level], reach);
        }
    }
}

/* A spike must not squeeze the rest of a signal into one end of its colour map. */
static void trim_colours(Moments moments, Span *span) {
    if (!(moments.weight > 0)) return;
    const double mean = moments.sum / moments.weight;
    const double spread = 2.5 * sqrt(fmax(moments.squares / moments.weight - mean * mean, 0));
    span->low = fmax(span->low, mean - spread);
    span->high = fmin(span->high, mean + spread);
}

static void conclude(Survey *survey) {
    ViewContext *ctx = survey->ctx;
    const ForcesSpec *forces = &ctx->spec->forces;
    for (size_t i = 0; i < ctx->shown_count; i++)
        if (!i || ctx->own_scales || !ctx->same_guides)
            add_fixtures(survey, &ctx->shown_runs[i],
                         &survey->stages[ctx->own_scales ? i : 0].bounds);
    settle_arrows(survey, ctx->scales.arrows);
    trim_colours(survey->colour_by, &ctx->scales.colour_by);
    for (size_t i = 0; i < survey->stage_count; i++) {
        const StageSurvey *seen = &survey->stages[i];
        Scales found;
        scales_clear(&found);
        found.stage.bounds[0] = seen->bounds;
        found.stage.tension = force_scale(&seen->tension, &seen->compression, forces->tension);
        found.stage.compression =
            force_scale(&seen->compression, &seen->tension, forces->compression);
        if (ctx->shows_linkage) add_arrow_room(survey, &found.stage);
        if (ctx->own_scales) ctx->own_scales[i] = found.stage;
        scales_merge(&ctx->scales, &found);
    }
    for (size_t i = 0; i < ctx->shown_count && ctx->own_scales; i++)
        if (!ctx->ok[ctx->shown_runs[i].run]) ctx->own_scales[i] = ctx->scales.stage;
}

static size_t mark_failures(ViewContext *ctx) {
    size_t failures = 0;
    for (size_t run = 0; run < ctx->scene->run_count; run++) {
        ctx->ok[run] = !sim_failure(ctx->sim, run);
        failures += !ctx->ok[run];
    }
    return failures;
}

static bool look(Survey *survey, const ProgressCallback *on_progress, Diag *diag) {
    ViewContext *ctx = survey->ctx;
    if (!walk(survey, on_progress)) return false;
    const size_t failures = mark_failures(ctx);
    if (failures == ctx->scene->run_count) return sim_report_failure(ctx->sim, 0, diag);
    if (failures && !walk(survey, on_progress))
        return false; /* again, without those that blew up */
    conclude(survey);
    return true;
}

static PoseDetail detail_needed(const ViewContext *ctx, const Marks *marks) {
    if (!ctx->shows_linkage || (!ctx->grid && ctx->shown_count > FAN_RUNS)) return POSE_POINTS;
    return marks->arrow_count ? POSE_MOTION : POSE_FORCES;
}

bool survey_run(ViewContext *ctx, Observers observers, const ProgressCallback *on_progress,
                Diag *diag) {
    Survey survey = {.ctx = ctx,
                     .observers = observers,
                     .detail = detail_needed(ctx, observers.marks),
                     .stage_count = ctx->own_scales ? ctx->shown_count : 1,
                     .arrow_count = observers.marks->arrow_count + 1};
    survey.stages = NEW(StageSurvey, survey.stage_count);
    survey.arrows = NEW(ArrowSurvey, survey.arrow_count);
    sim_rewind(ctx->sim);
    measure_shown_runs(ctx);
    memset(ctx->ok, true, ctx->scene->run_count * sizeof *ctx->ok);
    const bool ok =
        survey.stages && survey.arrows ? look(&survey, on_progress, diag) : diag_no_memory(diag);
    mem_free(survey.stages);
    mem_free(survey.arrows);
    return ok;
}
