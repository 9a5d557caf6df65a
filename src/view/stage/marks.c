#include "view/stage/marks.h"

#include "base/format.h"
#include "base/maths.h"
#include "view/stage/strokes.h"

static const double SHORTEST_REACTION = 6; /* pixels; anything less is a blot on its pin */

static Dimension vector_dimension(const ShapePlace *vector) {
    for (size_t i = 0; i < 3; i++) {
        const Units units =
            vector->coordinates[i] ? probe_info(vector->coordinates[i])->units : (Units){0};
        if (units.certainty == UNITS_CERTAIN) return units_dimension(units);
    }
    return DIM_ANY;
}

static void init_arrow(Arrow *arrow, size_t index, ViewContext *ctx, Diag *diag) {
    static const char *const symbols[] = {"$v$", "$a$", "$mg$", "$F$"};
    static const Dimension dimensions[] = {DIM_SPEED, DIM_ACCELERATION, DIM_FORCE, DIM_FORCE};
    static const size_t series[] = {2, 3, 5, 4}; /* not the blue and orange of links and lamp */
    const ArrowSpec *spec = LIST_ITEM(ctx->spec->arrows, ArrowSpec, index);
    const bool given = spec->vector.count;
    *arrow = (Arrow){.spec = spec,
                     .colour = spec->colour,
                     .dimension = given ? vector_dimension(&ctx->shapes.vectors[index])
                                        : dimensions[spec->kind]};
    if (!colour_is_set(spec->colour))
        arrow->colour =
            theme_series(&ctx->theme, series[given ? index % COUNT_OF(series) : spec->kind]);
    const Text point =
        spec->point.text ? spec->point : (Text){given ? "tip" : "all", spec->origin.where};
    select_point(ctx, point, true, &arrow->points, diag);
    const ShownRun *shown =
        run_with_point(ctx, ctx->runs.shown, ctx->runs.shown_count, arrow->points);
    const Text label = spec->label.text
                           ? spec->label
                           : (Text){given ? "" : symbols[spec->kind], spec->origin.where};
    arrow->label = stage_text_add(ctx, label, shown ? shown->run : 0, diag);
}

static void init_label(Label *label, const LabelSpec *spec, ViewContext *ctx, Diag *diag) {
    const ShownRun *shown = ctx->runs.shown;
    label->spec = spec;
    if (!is_set(spec->at.x) && select_point(ctx, spec->point, false, &label->point, diag))
        shown = run_with_point(ctx, ctx->runs.shown, ctx->runs.shown_count, label->point);
    label->text = stage_text_add(ctx, spec->text, shown ? shown->run : 0, diag);
}

bool marks_init(Marks *marks, ViewContext *ctx, Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    const size_t faults = diag->errors + diag->failures;
    *marks = (Marks){.arrow_count = min_size(spec->arrows.count, ARROW_LIMIT),
                     .label_count = spec->labels.count};
    marks->labels = ARENA_NEW(&ctx->arena, Label, marks->label_count);
    if (!marks->labels) return diag_no_memory(diag);
    for (size_t i = 0; i < marks->arrow_count; i++) init_arrow(&marks->arrows[i], i, ctx, diag);
    for (size_t i = 0; i < marks->label_count; i++)
        init_label(&marks->labels[i], LIST_ITEM(spec->labels, LabelSpec, i), ctx, diag);
    return diag->errors + diag->failures == faults;
}

Vec2 arrow_vector(const Marks *marks, size_t index, const ViewContext *ctx, const ShownRun *shown,
                  const Pose *pose, size_t point) {
    const Arrow *arrow = &marks->arrows[index];
    const PointInfo *info = &shown->figure->points[point];
    const bool massless = info->mass == 0 && info->kind != POINT_BOB && shown->heaviest > 0;
    if (arrow->points.kind == SELECT_ALL && massless) return (Vec2){0, 0};
    if (arrow->spec->vector.count) return shapes_vector(&ctx->shapes, shown->figure, pose, index);
    switch (arrow->spec->kind) {
    case ARROW_VELOCITY: return pose->velocities[point];
    case ARROW_ACCELERATION: return pose->accelerations[point];
    case ARROW_WEIGHT: return (Vec2){0, -shown->figure->gravity * info->mass};
    case ARROW_CONSTRAINT: break;
    }
    return pose->constraints[point];
}

bool marks_show_reactions(const Marks *marks, const ViewContext *ctx) {
    for (size_t i = 0; i < marks->arrow_count; i++) /* such an arrow would be the same again */
        if (!marks->arrows[i].spec->vector.count && marks->arrows[i].spec->kind == ARROW_CONSTRAINT)
            return false;
    return ctx->spec->forces.reactions;
}

const char *marking_text(const Marking *m, size_t text) {
    ViewContext *ctx = m->ctx;
    if (m->texts) return m->texts[text];
    const size_t run = ctx->runs.grid ? m->picture.shown->run : ctx->texts[text].run;
    return live_text_write(&ctx->texts[text].live, ctx->sim, run, &ctx->words);
}

double marking_text_size(const Marking *m) {
    const double size = m->ctx->theme.sizes.label;
    return fmax(size * m->picture.cell->detail, fmin(size, 24));
}

bool linkage_is_tiny(const Cell *cell, const ShownRun *shown) {
    const double scale = cell->transform.scale;
    return shown->rod_count && (double)shown->rod_count * shown->link_length * scale < 90 &&
           box_longer_side(cell->scales->bounds[0]) * scale < 180;
}

/* The cosine of the angle from a direction on the screen to the nearest of a point's links. */
static double alignment(const RunPicture *p, size_t point, Vec2 along) {
    double nearest = -1;
    for (size_t i = 0; i < p->shown->figure->part_count; i++) {
        const size_t other = part_neighbour(&p->shown->figure->parts[i], point);
        if (other == NO_INDEX) continue;
        const Vec2 way = vec_unit(vec_sub(p->pose->points[other], p->pose->points[point]));
        nearest = fmax(nearest, way.x * along.x - way.y * along.y);
    }
    return nearest;
}

typedef struct VectorMark {
    size_t point;
    Vec2 vector;
    double scale; /* the value of an arrow 100 pixels long */
    bool chosen;  /* by the scene, so that the arrow is never cut short */
    Colour colour;
    const char *label;
} VectorMark;

/* An arrow starts at its point's rim, so that all its length shows. */
static void mark_vector(const Marking *m, VectorMark mark) {
    const RunPicture *p = &m->picture;
    const double size = vec_length(mark.vector), whole = 100 * size / mark.scale;
    const bool cut_short = !mark.chosen && whole > 1.01 * LONGEST_ARROW;
    const double length = p->cell->reach * (cut_short ? LONGEST_ARROW : whole);
    if (!(mark.scale > 0 && length > 1 && isfinite(size))) return;
    const Vec2 along = {mark.vector.x / size, -mark.vector.y / size};
    const Vec2 from =
        vec_step(point_pixel(p, mark.point), along, point_clearance(p, mark.point, along) + 3);
    const Vec2 to = vec_step(from, along, length);
    if (p->shown->true_sizes &&
        m->ctx->runs.shown_count > 1) /* it may cross a ball of its own colour */
        draw_arrow_rim(p->list, from, to, p->cell->detail, mark.colour.a);
    draw_straight_arrow(p->list, from, to,
                        (ArrowStyle){p->cell->detail, mark.colour, .cut_short = cut_short});
    const double opacity = clamp(length / 2 - 3, 0, 1);
    if (!*mark.label || opacity == 0 || linkage_is_tiny(p->cell, p->shown)) return;
    /* Where the arrow runs along a link, its label steps aside. */
    const double aside = clamp(8 * (alignment(p, mark.point, along) - 0.8), 0, 1) * PI / 2;
    const TagPlace place = {to, vec_turn(along, aside), 2 + 10 * aside, TAG_OPTIONAL};
    tags_add(m->tags, m->ctx, mark.label, marking_text_size(m), place,
             colour_fade(mark.colour, opacity));
}

static void mark_arrow(const Marking *m, size_t index) {
    const RunPicture *p = &m->picture;
    const Arrow *arrow = &m->marks->arrows[index];
    const Figure *figure = shown_figure(m->ctx, p->shown);
    const bool first = p->shown == run_with_point(m->ctx, p->cell->shown_runs, p->cell->shown_count,
                                                  arrow->points);
    const char *label = first ? marking_text(m, arrow->label) : "";
    const Colour colour =
        colour_fade(arrow->colour, visibility_of(m->ctx->visibility, arrow->spec->name));
    FOR_EACH_POINT(point, arrow->points, figure) {
        const bool labelled = figure->point_count <= FEW_POINTS ||
                              arrow->points.kind != SELECT_ALL || point == figure->tip;
        mark_vector(m, (VectorMark){point,
                                    arrow_vector(m->marks, index, m->ctx, p->shown, p->pose, point),
                                    m->ctx->survey.scales.arrows[index], is_set(arrow->spec->scale),
                                    colour, labelled ? label : ""});
    }
}

static void mark_reactions(const Marking *m) {
    const RunPicture *p = &m->picture;
    for (size_t i = 0; i < p->shown->figure->reaction_count; i++) {
        const Reaction *reaction = &p->pose->reactions[i];
        const bool has_sign = is_set(reaction->tension);
        const Colour colour = has_sign ? force_colour(m->ctx, p->cell, reaction->tension)
                              : reaction_is_load(p->shown->figure, i)
                                  ? theme_series(&m->ctx->theme, 3)
                                  : reaction_colour(m->ctx);
        if (has_sign) /* the ring shows the sign of a force too weak for an arrow */
            draw_ring(p->list, point_pixel(p, reaction->point),
                      point_radius(m->ctx, p->cell, p->shown, reaction->point) + 4.5, 4, colour);
        const double pixels = 100 * p->cell->reach * vec_length(reaction->force) /
                              m->ctx->survey.scales.arrows[REACTION_ARROW];
        if (!(pixels > SHORTEST_REACTION)) continue;
        mark_vector(m,
                    (VectorMark){reaction->point, reaction->force,
                                 m->ctx->survey.scales.arrows[REACTION_ARROW], false, colour, ""});
    }
}

static void mark_torques(const Marking *m) {
    const RunPicture *p = &m->picture;
    for (size_t i = 0; i < p->shown->figure->torque_count && m->ctx->survey.scales.torque > 0;
         i++) {
        const Torque *torque = &p->pose->torques[i];
        const double most = 1.9 * PI;
        const double sweep = clamp(
            TORQUE_SWEEP * torque->value / round_number(m->ctx->survey.scales.torque), -most, most);
        const PointFittings *fittings = p->shown->fittings;
        const bool hangs = fittings && fittings[torque->point].supported &&
                           support_direction(p->shown, torque->point).y < 0;
        const Arc arc = {point_pixel(p, torque->point), 42 * p->cell->detail,
                         (hangs ? 0 : PI) - sweep / 2, sweep};
        const Colour colour =
            p->cell->shown_count > 1 ? m->ctx->runs.colours[p->shown->run] : torque_colour(m->ctx);
        draw_ring(p->list, arc.centre, arc.radius, 2, colour_fade(colour, 0.35)); /* the motor */
        draw_turning_arrow(p->list, arc, p->cell->detail, colour);
    }
}

static void mark_angles(const Marking *m) {
    const RunPicture *p = &m->picture;
    const Theme *theme = &m->ctx->theme;
    const double detail = p->cell->detail;
    const double radius = fmin(84 * detail, 0.5 * p->shown->link_length * p->cell->transform.scale);
    for (size_t i = 0; i < p->shown->figure->angle_count; i++) {
        const Angle *angle = &p->pose->angles[i];
        const Arc arc = {transform_point(p->cell->transform, angle->vertex), radius, angle->from,
                         fold_angle(angle->sweep)};
        const Vec2 zero[] = {vec_step(arc.centre, direction(arc.from), 24 * detail),
                             vec_step(arc.centre, direction(arc.from), 1.4 * radius)};
        draw_polyline(p->list, zero, COUNT_OF(zero), (Stroke){2.5, theme->secondary, 5, 9});
        draw_arc(p->list, arc, (Stroke){.width = 3, .colour = theme->text});
        char label[128];
        format_text(label, sizeof label, "$%s$", angle->symbol);
        /* In a narrow angle the label would lie on the link, so it stands beyond the dashes. */
        const double aside = fabs(arc.sweep) < 0.6 ? -copysign(0.3, arc.sweep) : arc.sweep / 2;
        const TagPlace place = {arc.centre, direction(arc.from + aside), radius + 4, TAG_OPTIONAL};
        tags_add(m->tags, m->ctx, label, marking_text_size(m), place, theme->text);
    }
}

void marks_draw(const Marking *m) {
    const RunPicture *p = &m->picture;
    if (m->ctx->spec->angles && p->shown == p->cell->shown_runs &&
        p->shown->figure->angle_count < FEW_POINTS && !linkage_is_tiny(p->cell, p->shown))
        mark_angles(m);
    mark_torques(m);
    for (size_t i = 0; i < m->marks->arrow_count; i++) mark_arrow(m, i);
    if (p->cell->shown_count == 1 && marks_show_reactions(m->marks, m->ctx)) mark_reactions(m);
}
