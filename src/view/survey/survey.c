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
    Gauge tension, compression;
} StageSurvey;

/* Each side of reach[bin] is the farthest that way of the points whose arrow has a part that way
 * of that bin's size. The arrows' scale is not known until the end. */
typedef struct ArrowSurvey {
    Gauge lengths;
    Box reach[GAUGE_BINS];
} ArrowSurvey;

typedef struct Moments {
    double weight, sum, squares;
} Moments;

typedef struct Survey {
    Cast *cast;
    Watchers watchers;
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
    gauge_add(tension > 0 ? &stage->tension : &stage->compression, fabs(tension), weight);
}

static void note_arrow(ArrowSurvey *arrow, Vec2 at, Vec2 vector, double weight) {
    gauge_add(&arrow->lengths, vec_length(vector), weight);
    Box *across = &arrow->reach[gauge_bin(fabs(vector.x))],
        *up = &arrow->reach[gauge_bin(fabs(vector.y))];
    if (vector.x >= 0) across->x1 = fmax(across->x1, at.x);
    if (vector.x <= 0) across->x0 = fmin(across->x0, at.x);
    if (vector.y >= 0) up->y1 = fmax(up->y1, at.y);
    if (vector.y <= 0) up->y0 = fmin(up->y0, at.y);
}

static void note_vectors(Survey *survey, const Figure *figure, const Pose *pose, Vec2 eye,
                         double weight) {
    const Marks *marks = survey->watchers.marks;
    for (size_t i = 0; i < marks->arrow_count; i++)
        FOR_EACH_POINT(point, marks->arrows[i].points, figure)
    note_arrow(&survey->arrows[i], vec_sub(pose->points[point], eye),
               arrow_vector(&marks->arrows[i], figure, pose, point), weight);
    for (size_t i = 0; i < figure->reaction_count; i++)
        note_arrow(&survey->arrows[marks->arrow_count],
                   vec_sub(pose->points[pose->reactions[i].point], eye), pose->reactions[i].force,
                   weight);
}

static void note_actor(Survey *survey, size_t index, double weight, Vec2 *eye) {
    Cast *cast = survey->cast;
    const Actor *actor = &cast->actors[index];
    const Figure *figure = actor_figure(cast, actor);
    const Pose *pose = sim_pose(cast->sim, actor->run, survey->detail);
    StageSurvey *stage = &survey->stages[cast->own_scales ? index : 0];
    if (cast->follows && (cast->grid || !index)) {
        const size_t point = selector_next(cast->followed, figure, 0);
        *eye = pose->points[point == NO_INDEX ? figure->tip : point];
    }
    for (size_t i = 0; i < figure->point_count; i++)
        stage->bounds = box_include(stage->bounds, vec_sub(pose->points[i], *eye));
    if (survey->detail == POSE_POINTS) return;
    for (size_t i = 0; i < figure->link_count; i++) note_force(stage, pose->tensions[i], weight);
    for (size_t i = 0; i < figure->reaction_count; i++)
        note_force(stage, pose->reactions[i].tension, weight);
    for (size_t i = 0; i < figure->torque_count; i++)
        cast->scales.torque = fmax(cast->scales.torque, fabs(pose->torques[i].value));
    note_vectors(survey, figure, pose, *eye, weight);
}

static void note_colours(Survey *survey, double weight) {
    Cast *cast = survey->cast;
    const Lamps *lamps = survey->watchers.lamps;
    const double t = sim_time(cast->sim);
    for (size_t i = 0; i < lamps->lamp_count; i++) {
        const Lamp *lamp = &lamps->lamps[i];
        if (!lamp_is_mapped(lamp) || !cast->sound[lamp->run] || t < lamp->spec->from ||
            t > lamp->spec->to)
            continue;
        const double value = lamp_signal(lamp, cast->sim);
        if (!isfinite(value)) continue;
        span_include(&cast->scales.colour_by, value);
        survey->colour_by.weight += weight;
        survey->colour_by.sum += weight * value;
        survey->colour_by.squares += weight * value * value;
    }
}

static void note_tick(Survey *survey, double weight) {
    Cast *cast = survey->cast;
    Vec2 eye = {0, 0};
    for (size_t i = 0; i < cast->actor_count; i++)
        if (cast->sound[cast->actors[i].run]) note_actor(survey, i, weight, &eye);
    note_colours(survey, weight);
    const Readouts *readouts = survey->watchers.readouts;
    for (size_t i = 0; i < readouts->count; i++)
        if (!readouts->items[i].is_clock)
            span_include(&cast->scales.readouts[i], readout_value(&readouts->items[i], cast->sim));
    if (survey->watchers.plots)
        plots_survey(survey->watchers.plots, cast->sound, &cast->scales.plots);
}

static void start_over(Survey *survey) {
    for (size_t i = 0; i < survey->stage_count; i++)
        survey->stages[i] = (StageSurvey){.bounds = BOX_EMPTY};
    for (size_t i = 0; i < survey->arrow_count; i++) {
        survey->arrows[i].lengths = (Gauge){0};
        for (size_t bin = 0; bin < GAUGE_BINS; bin++) survey->arrows[i].reach[bin] = BOX_EMPTY;
    }
    survey->colour_by = (Moments){0};
    scales_clear(&survey->cast->scales);
    sim_rewind(survey->cast->sim);
}

static bool walk(Survey *survey, const Watch *watch) {
    Cast *cast = survey->cast;
    const bool every_step = cast->scene->run_count <= ENSEMBLE;
    const double stride = survey->watchers.plots ? ENSEMBLE_STRIDE : 4 * ENSEMBLE_STRIDE;
    const size_t period = cast_ticks_per_report(cast);
    start_over(survey);
    note_tick(survey, 0);
    size_t until_report = period;
    for (double last = 0; last < cast->duration;) {
        const double t = fmin(cast_next_tick(cast, every_step, stride, last), cast->duration);
        if (!sim_travel(cast->sim, t, cast->duration, watch)) return false;
        note_tick(survey, t - last);
        last = t;
        if (--until_report) continue;
        until_report = period;
        if (!watch_report(watch, t / cast->duration)) return false;
    }
    return true;
}

static double force_scale(const Gauge *own, const Gauge *other, double chosen) {
    if (is_set(chosen)) return chosen;
    if (own->largest <= NOISE * other->largest) return 0;
    return round_number(
        fmax(gauge_percentile(own, FORCE_SHARE), WEAK_SIGN * gauge_percentile(other, FORCE_SHARE)));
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
static void add_fixtures(const Survey *survey, const Actor *actor, Box *bounds) {
    const Cast *cast = survey->cast;
    Box fixed = guide_bounds(actor_figure(cast, actor));
    if (cast->follows) {
        const double half = fmax(box_width(fixed), box_height(fixed)) / 4;
        fixed = box_is_empty(fixed) ? fixed : (Box){-half, -half, half, half};
    } else {
        for (size_t i = 0; i < cast->spec->labels.count; i++)
            fixed = box_include(fixed, LIST_ITEM(cast->spec->labels, LabelSpec, i)->at);
    }
    *bounds = box_union(*bounds, fixed);
}

static void settle_arrows(const Survey *survey, double *scales) {
    const Marks *marks = survey->watchers.marks;
    double force = 0;
    for (size_t i = 0; i < survey->arrow_count; i++) {
        const Gauge *lengths = &survey->arrows[i].lengths;
        const double scale = 100 * fmax(gauge_percentile(lengths, 0.95) / LONG_ARROW,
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
        const double scale = survey->cast->scales.arrows[reaction ? REACTION_ARROW : i];
        for (size_t bin = 0; bin < GAUGE_BINS && scale > 0; bin++) {
            const double pixels = 100 * gauge_bin_top(bin) / scale + (reaction ? 0 : ARROW_LABEL);
            const size_t level = (size_t)clamp(floor(pixels / LEVEL_PIXELS), 1, BOUNDS_LEVELS - 1);
            Box reach = survey->arrows[i].reach[bin];
            if (survey->cast->own_scales) { /* the other runs' arrows stand outside this stage */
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
    Cast *cast = survey->cast;
    const ForcesSpec *forces = &cast->spec->forces;
    for (size_t i = 0; i < cast->actor_count; i++)
        if (!i || cast->own_scales || !cast->same_guides)
            add_fixtures(survey, &cast->actors[i],
                         &survey->stages[cast->own_scales ? i : 0].bounds);
    settle_arrows(survey, cast->scales.arrows);
    trim_colours(survey->colour_by, &cast->scales.colour_by);
    for (size_t i = 0; i < survey->stage_count; i++) {
        const StageSurvey *seen = &survey->stages[i];
        Scales found;
        scales_clear(&found);
        found.stage.bounds[0] = seen->bounds;
        found.stage.tension = force_scale(&seen->tension, &seen->compression, forces->tension);
        found.stage.compression =
            force_scale(&seen->compression, &seen->tension, forces->compression);
        if (cast->shows_linkage) add_arrow_room(survey, &found.stage);
        if (cast->own_scales) cast->own_scales[i] = found.stage;
        scales_merge(&cast->scales, &found);
    }
    for (size_t i = 0; i < cast->actor_count && cast->own_scales; i++)
        if (!cast->sound[cast->actors[i].run]) cast->own_scales[i] = cast->scales.stage;
}

static size_t mark_failures(Cast *cast) {
    size_t failures = 0;
    for (size_t run = 0; run < cast->scene->run_count; run++) {
        cast->sound[run] = !sim_failure(cast->sim, run);
        failures += !cast->sound[run];
    }
    return failures;
}

static bool look(Survey *survey, const Watch *watch, Diag *diag) {
    Cast *cast = survey->cast;
    if (!walk(survey, watch)) return false;
    const size_t failures = mark_failures(cast);
    if (failures == cast->scene->run_count) return sim_report_failure(cast->sim, 0, diag);
    if (failures && !walk(survey, watch)) return false; /* again, without those that blew up */
    conclude(survey);
    return true;
}

static PoseDetail detail_needed(const Cast *cast, const Marks *marks) {
    if (!cast->shows_linkage || (!cast->grid && cast->actor_count > CROWD)) return POSE_POINTS;
    return marks->arrow_count ? POSE_MOTION : POSE_FORCES;
}

bool survey_run(Cast *cast, Watchers watchers, const Watch *watch, Diag *diag) {
    Survey survey = {.cast = cast,
                     .watchers = watchers,
                     .detail = detail_needed(cast, watchers.marks),
                     .stage_count = cast->own_scales ? cast->actor_count : 1,
                     .arrow_count = watchers.marks->arrow_count + 1};
    survey.stages = NEW(StageSurvey, survey.stage_count);
    survey.arrows = NEW(ArrowSurvey, survey.arrow_count);
    sim_rewind(cast->sim);
    cast_measure(cast);
    memset(cast->sound, true, cast->scene->run_count * sizeof *cast->sound);
    const bool ok =
        survey.stages && survey.arrows ? look(&survey, watch, diag) : diag_no_memory(diag);
    mem_free(survey.stages);
    mem_free(survey.arrows);
    return ok;
}
