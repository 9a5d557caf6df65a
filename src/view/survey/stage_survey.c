#include "view/survey/stage_survey.h"

#include "view/survey/framing.h"
#include "view/survey/histogram.h"

/* Links are at full colour for the strongest tenth of the time. */
static const double FORCE_SHARE = 0.9;
/* A sign much weaker than the other must not look as strong, and rounding noise must not show. */
static const double WEAK_SIGN = 1.0 / 20, NOISE = 1e-6;
/* Arrows and torques are scaled by the value that they stay under for this share of the time. The
 * largest counts too, unless it is a spike of more than SPIKE times that. */
static const double USUAL_SHARE = 0.95, SPIKE = 3;
/* Pixels: a usual long arrow, and the room for the label beyond its tip. */
static const double LONG_ARROW = 150, ARROW_LABEL = 50;
/* Parts and shapes cost more than points, so they are looked at only this often. */
static const double PART_STRIDE = 1.0 / 60, FEWEST_PART_LOOKS = 200, MOST_PART_LOOKS = 4000;

typedef struct CellSurvey {
    Box bounds;
    Histogram tension, compression;
} CellSurvey;

/* Each side of reach[bin] is the farthest that way of the points whose arrow has a part that way
 * of that bin's size. The arrows' scale is not known until the end. */
typedef struct ArrowSurvey {
    Histogram lengths;
    Box reach[HISTOGRAM_BINS];
} ArrowSurvey;

struct StageSurvey {
    ViewContext *ctx;
    const Marks *marks;
    const Lamps *lamps;
    PoseDetail detail;
    bool whole_figure;              /* it is drawn, so the camera takes in all of it */
    bool reactions;                 /* they are drawn */
    size_t cell_count, arrow_count; /* the last arrow is the reactions' */
    CellSurvey *cells;
    ArrowSurvey *arrows;
    Histogram torques;
    double last_part_look;
};

/* One look at one run. */
typedef struct RunLook {
    ShownRun *shown;
    CellSurvey *cell;
    const Pose *pose;
    Vec2 eye; /* the followed point */
    double weight;
    double part_weight; /* negative unless the parts are due, and the pose has the shapes */
} RunLook;

StageSurvey *stage_survey_create(ViewContext *ctx, const Marks *marks, const Lamps *lamps) {
    StageSurvey *survey = NEW(StageSurvey, 1);
    if (!survey) return NULL;
    const bool whole_figure = ctx->shows_linkage || ctx->spec->strobe_switch == SWITCH_ON;
    const bool arrows = marks->arrow_count && ctx->shows_linkage;
    *survey = (StageSurvey){ctx,
                            marks,
                            lamps,
                            .detail = !whole_figure || ctx->runs.fan ? POSE_POINTS
                                      : arrows                       ? POSE_MOTION
                                                                     : POSE_FORCES,
                            .whole_figure = whole_figure,
                            .reactions = ctx->shows_linkage &&
                                         (ctx->runs.grid || ctx->runs.shown_count == 1) &&
                                         marks_show_reactions(marks, ctx),
                            .cell_count = ctx->survey.own_scales ? ctx->runs.shown_count : 1,
                            .arrow_count = marks->arrow_count + 1};
    survey->cells = NEW(CellSurvey, survey->cell_count);
    survey->arrows = NEW(ArrowSurvey, survey->arrow_count);
    if (survey->cells && survey->arrows) return survey;
    stage_survey_destroy(survey);
    return NULL;
}

void stage_survey_destroy(StageSurvey *survey) {
    if (!survey) return;
    mem_free(survey->cells);
    mem_free(survey->arrows);
    mem_free(survey);
}

void stage_survey_clear(StageSurvey *survey) {
    for (size_t i = 0; i < survey->cell_count; i++)
        survey->cells[i] = (CellSurvey){.bounds = BOX_EMPTY};
    for (size_t i = 0; i < survey->arrow_count; i++) {
        survey->arrows[i].lengths = (Histogram){0};
        for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++) survey->arrows[i].reach[bin] = BOX_EMPTY;
    }
    survey->torques = (Histogram){0};
    survey->last_part_look = 0;
}

static void note_bounds(const RunLook *look, Box box) {
    const Vec2 eye = look->eye;
    look->cell->bounds = box_union(
        look->cell->bounds, (Box){box.x0 - eye.x, box.y0 - eye.y, box.x1 - eye.x, box.y1 - eye.y});
}

static void note_force(CellSurvey *cell, double tension, double weight) {
    if (isfinite(tension))
        histogram_add(tension > 0 ? &cell->tension : &cell->compression, fabs(tension), weight);
}

static void note_arrow(ArrowSurvey *arrow, const RunLook *look, size_t point, Vec2 vector,
                       double weight) {
    Vec2 at = vec_sub(look->pose->points[point], look->eye);
    const size_t body = look->shown->fittings ? look->shown->fittings[point].body : NO_INDEX;
    if (body != NO_INDEX && look->part_weight >= 0) { /* it starts at the body's edge */
        const FigurePart *part = &look->shown->figure->parts[body];
        const Vec2 size = part_size(part, look->pose), way = vec_unit(vector);
        const double share = part->kind == PART_BLOCK ? 0.5 : part->kind == PART_BALL;
        at = vec_step(at, (Vec2){way.x * size.x, way.y * size.y}, share);
    }
    if (!isfinite(vector.x + vector.y + at.x + at.y)) return;
    histogram_add(&arrow->lengths, vec_length(vector), weight);
    if (vector.x == 0 && vector.y == 0) return;
    Box *across = &arrow->reach[histogram_bin(fabs(vector.x))],
        *up = &arrow->reach[histogram_bin(fabs(vector.y))];
    if (vector.x >= 0) across->x1 = fmax(across->x1, at.x);
    if (vector.x <= 0) across->x0 = fmin(across->x0, at.x);
    if (vector.y >= 0) up->y1 = fmax(up->y1, at.y);
    if (vector.y <= 0) up->y0 = fmin(up->y0, at.y);
}

static void note_arrows(StageSurvey *survey, const RunLook *look) {
    const Marks *marks = survey->marks;
    for (size_t i = 0; i < marks->arrow_count; i++) {
        const double weight =
            marks->arrows[i].spec->vector.count ? look->part_weight : look->weight;
        if (weight < 0) continue;
        FOR_EACH_POINT(point, marks->arrows[i].points, shown_figure(survey->ctx, look->shown)) {
            note_arrow(&survey->arrows[i], look, point,
                       arrow_vector(marks, i, survey->ctx, look->shown, look->pose, point), weight);
        }
    }
}

static void note_forces(StageSurvey *survey, const RunLook *look, const Figure *figure) {
    const Pose *pose = look->pose;
    for (size_t i = 0; i < figure->part_count; i++)
        if (figure->parts[i].loaded) note_force(look->cell, pose->tensions[i], look->weight);
    for (size_t i = 0; i < figure->reaction_count && survey->reactions; i++) {
        const Reaction *reaction = &pose->reactions[i];
        note_force(look->cell, reaction->tension, look->weight);
        note_arrow(&survey->arrows[survey->marks->arrow_count], look, reaction->point,
                   reaction->force, look->weight);
        survey->ctx->survey.scales.support_reactions |=
            isnan(reaction->tension) && !reaction_is_load(figure, i);
    }
    for (size_t i = 0; i < figure->torque_count; i++)
        histogram_add(&survey->torques, fabs(pose->torques[i].value), look->weight);
}

/* How long springs get, and which way links pull on their supports. */
static void note_link(ShownRun *shown, size_t index, const Pose *pose) {
    const FigurePart *part = &shown->figure->parts[index];
    if (part->kind == PART_SPRING)
        shown->longest[index] = fmax(shown->longest[index], part_taut_length(part, pose));
    for (size_t i = 0; i < part->via_count + 2 && shown->fittings; i++) {
        const size_t point = part_point(part, i);
        PointFittings *own = &shown->fittings[point];
        for (size_t k = i ? i - 1 : 1; own->supported && k <= i + 1 && k < part->via_count + 2;
             k += 2) {
            const Vec2 way =
                vec_unit(vec_sub(pose->points[part_point(part, k)], pose->points[point]));
            if (isnan(way.x)) continue;
            own->pull = vec_add(own->pull, way);
            own->pull_weight++;
        }
    }
}

static void note_parts(StageSurvey *survey, const RunLook *look) {
    ViewContext *ctx = survey->ctx;
    const Figure *figure = look->shown->figure;
    for (size_t i = 0; i < figure->part_count; i++) {
        const FigurePart *part = &figure->parts[i];
        StageShape *shape = shape_of_part(&ctx->shapes, figure, i);
        if (!shape && part->kind == PART_ROD && !look->shown->fittings)
            continue; /* its ends are noted */
        if (part_is_link(part)) note_link(look->shown, i, look->pose);
        if (shape && part->loaded && survey->detail >= POSE_FORCES)
            note_force(look->cell, look->pose->tensions[i], look->part_weight);
        if (part->unframed || part_is_scenery(ctx, figure, i)) continue;
        const Box bounds = part_bounds(part, look->pose, look->pose->rotations[i]);
        if (shape) shape->seen |= !box_is_empty(bounds);
        note_bounds(look, bounds);
    }
}

static void look_at_run(StageSurvey *survey, RunLook *look) {
    ViewContext *ctx = survey->ctx;
    const Figure *figure = shown_figure(ctx, look->shown);
    const bool parts = look->part_weight >= 0;
    look->pose = parts ? shown_pose(ctx, look->shown, survey->detail)
                       : sim_pose(ctx->sim, look->shown->run, survey->detail);
    if (!survey->whole_figure) {
        note_bounds(look, marked_bounds(ctx, look->shown, look->pose));
        return;
    }
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < figure->point_count; i++)
        bounds = box_include(bounds, look->pose->points[i]);
    note_bounds(look, bounds);
    if (parts) note_parts(survey, look);
    if (survey->detail >= POSE_FORCES) note_forces(survey, look, figure);
    if (survey->detail >= POSE_MOTION) note_arrows(survey, look);
}

static Vec2 eye_of(const ViewContext *ctx, const ShownRun *runs, size_t count) {
    size_t point;
    const ShownRun *followed =
        ctx->follows ? follow_point(ctx, runs, count, ctx->followed, &point) : NULL;
    return followed ? sim_pose(ctx->sim, followed->run, POSE_POINTS)->points[point] : (Vec2){0, 0};
}

/* Lamps are listed run by run. Starts at lamp `next`, and returns the first of a later run. */
static size_t note_lamps(const Lamps *lamps, size_t next, const RunLook *look, double t) {
    for (; next < lamps->lamp_count && lamps->lamps[next].run <= look->shown->run; next++) {
        const Lamp *lamp = &lamps->lamps[next];
        const bool shut = t < lamp->spec->from || t - look->weight > lamp->spec->to;
        if (lamp->run == look->shown->run && !shut)
            note_bounds(look, box_include(BOX_EMPTY, look->pose->points[lamp->point]));
    }
    return next;
}

void stage_survey_look(StageSurvey *survey, double weight) {
    ViewContext *ctx = survey->ctx;
    const double t = sim_time(ctx->sim), waited = t - survey->last_part_look;
    const double stride = clamp(PART_STRIDE, ctx->survey.duration / MOST_PART_LOOKS,
                                ctx->survey.duration / FEWEST_PART_LOOKS);
    const bool due = t == 0 || waited >= stride || t >= ctx->survey.duration;
    if (due) survey->last_part_look = t;
    RunLook look = {.weight = weight, .part_weight = due && survey->whole_figure ? waited : -1};
    size_t lamp = 0;
    for (size_t i = 0; i < ctx->runs.shown_count; i++) {
        look.shown = &ctx->runs.shown[i];
        look.cell = &survey->cells[ctx->survey.own_scales ? i : 0];
        if (ctx->runs.grid || !i)
            look.eye = eye_of(ctx, look.shown, ctx->runs.grid ? 1 : ctx->runs.shown_count);
        if (!ctx->runs.ok[look.shown->run]) continue;
        look_at_run(survey, &look);
        if (!survey->whole_figure) lamp = note_lamps(survey->lamps, lamp, &look, t);
    }
}

/* A force this small is what rounding leaves of the weights, or of the forces that would carry the
 * masses across the stage in the whole duration. */
static double force_noise(const ViewContext *ctx, Box bounds) {
    if (!ctx->runs.shown_count) return 0;
    const Figure *figure = ctx->runs.shown->figure;
    const double crossing = box_longer_side(bounds) / (ctx->survey.duration * ctx->survey.duration);
    return NOISE * ctx->runs.shown->heaviest *
           fmax(fabs(figure->gravity), isfinite(crossing) ? crossing : 0);
}

static double force_scale(const Histogram *own, const Histogram *other, double chosen,
                          double noise) {
    if (is_set(chosen)) return chosen;
    const double usual = histogram_percentile(other, FORCE_SHARE);
    if (own->largest <= fmax(NOISE * usual, noise)) return 0;
    return round_number(
        fmax(fmax(histogram_percentile(own, FORCE_SHARE), WEAK_SIGN * usual), noise));
}

static double largest_but_spikes(const Histogram *values) {
    return fmin(values->largest, SPIKE * histogram_percentile(values, USUAL_SHARE));
}

static Dimension group_of(const StageSurvey *survey, size_t arrow) {
    return arrow < survey->marks->arrow_count ? arrow_group(&survey->marks->arrows[arrow])
                                              : DIM_FORCE;
}

static void settle_arrows(const StageSurvey *survey, double noise) {
    const Marks *marks = survey->marks;
    double groups[DIM_ANY] = {0};
    for (size_t i = 0; i < survey->arrow_count; i++) {
        const Histogram *lengths = &survey->arrows[i].lengths;
        const Dimension group = group_of(survey, i);
        if (lengths->largest <= (group == DIM_FORCE ? noise : 0)) continue;
        if (i < marks->arrow_count) survey->ctx->figures.arrow_seen[i] = true;
        groups[group] =
            fmax(groups[group], 100 * fmax(histogram_percentile(lengths, USUAL_SHARE) / LONG_ARROW,
                                           largest_but_spikes(lengths) / LONGEST_ARROW));
    }
    double *scales = survey->ctx->survey.scales.arrows;
    scales[REACTION_ARROW] = groups[DIM_FORCE];
    for (size_t i = 0; i < marks->arrow_count; i++) {
        const double chosen = marks->arrows[i].spec->scale;
        scales[i] = is_set(chosen) ? chosen : groups[group_of(survey, i)];
    }
}

static void add_arrow_room(const StageSurvey *survey, StageScales *stage) {
    for (size_t i = 0; i < survey->arrow_count; i++) {
        const bool reaction = i + 1 == survey->arrow_count;
        const double scale = survey->ctx->survey.scales.arrows[reaction ? REACTION_ARROW : i];
        const double longest =
            reaction || !is_set(survey->marks->arrows[i].spec->scale) ? LONGEST_ARROW : INFINITY;
        for (size_t bin = 0; bin < HISTOGRAM_BINS && scale > 0; bin++) {
            const double pixels =
                fmin(100 * histogram_bin_top(bin) / scale, longest) + (reaction ? 0 : ARROW_LABEL);
            const size_t level = (size_t)clamp(floor(pixels / LEVEL_PIXELS), 1, BOUNDS_LEVELS - 1);
            Box reach = survey->arrows[i].reach[bin];
            if (survey->ctx->survey
                    .own_scales) /* the other runs' arrows stand outside this stage */
                reach = box_intersect(reach, stage->bounds[0]);
            stage->bounds[level] = box_union(stage->bounds[level], reach);
        }
    }
}

void stage_survey_conclude(StageSurvey *survey) {
    ViewContext *ctx = survey->ctx;
    const ForcesSpec *forces = &ctx->spec->forces;
    for (size_t i = 0; i < ctx->runs.shown_count; i++) {
        Box *bounds = &survey->cells[ctx->survey.own_scales ? i : 0].bounds;
        if (!i || ctx->survey.own_scales || !ctx->figures.same_scenery)
            *bounds = add_fixed_bounds(ctx, &ctx->runs.shown[i], *bounds);
    }
    for (size_t i = 0; i < ctx->runs.shown_count; i++)
        turn_supports_apart(ctx, &ctx->runs.shown[i],
                            survey->cells[ctx->survey.own_scales ? i : 0].bounds);
    const double noise = force_noise(ctx, survey->cells->bounds);
    settle_arrows(survey, noise);
    ctx->survey.scales.torque = largest_but_spikes(&survey->torques);
    for (size_t i = 0; i < survey->cell_count; i++) {
        const CellSurvey *seen = &survey->cells[i];
        Scales found;
        scales_clear(&found);
        found.stage.bounds[0] = seen->bounds;
        found.stage.tension =
            force_scale(&seen->tension, &seen->compression, forces->tension, noise);
        found.stage.compression =
            force_scale(&seen->compression, &seen->tension, forces->compression, noise);
        if (ctx->shows_linkage) add_arrow_room(survey, &found.stage);
        if (ctx->survey.own_scales) ctx->survey.own_scales[i] = found.stage;
        scales_merge(&ctx->survey.scales, &found);
    }
    for (size_t i = 0; i < ctx->runs.shown_count && ctx->survey.own_scales; i++)
        if (!ctx->runs.ok[ctx->runs.shown[i].run])
            ctx->survey.own_scales[i] = ctx->survey.scales.stage;
}
