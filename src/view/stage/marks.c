#include "view/stage/marks.h"

#include "base/format.h"
#include "base/maths.h"
#include "view/stage/linkage.h"
#include "view/stage/strokes.h"

/* Beyond this many points, only the tip's arrow is labelled, and no angle is drawn. */
enum { FEW_POINTS = 8 };

static bool init_arrow(Arrow *arrow, const ArrowSpec *spec, ViewContext *ctx, Diag *diag) {
    static const char *const symbols[] = {"$v$", "$a$", "$mg$", "$F$"};
    static const size_t series[] = {2, 3, 5, 4}; /* not the blue and orange of links and lamp */
    *arrow = (Arrow){.spec = spec,
                     .colour = colour_is_set(spec->colour)
                                   ? spec->colour
                                   : theme_series(&ctx->theme, series[spec->kind])};
    const Text label =
        spec->label.text ? spec->label : (Text){symbols[spec->kind], spec->origin.where};
    const bool found = select_point(ctx, spec->point, true, &arrow->points, diag);
    return compile_text(ctx, &arrow->label, label, diag) && found;
}

bool marks_init(Marks *marks, ViewContext *ctx, Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    *marks = (Marks){.arrow_count = min_size(spec->arrows.count, ARROW_LIMIT),
                     .label_count = spec->labels.count};
    marks->labels = ARENA_NEW(&ctx->arena, Label, marks->label_count);
    if (!marks->labels) return diag_no_memory(diag);
    bool ok = true;
    for (size_t i = 0; i < marks->arrow_count; i++)
        ok &= init_arrow(&marks->arrows[i], LIST_ITEM(spec->arrows, ArrowSpec, i), ctx, diag);
    for (size_t i = 0; i < marks->label_count; i++) {
        Label *label = &marks->labels[i];
        label->spec = LIST_ITEM(spec->labels, LabelSpec, i);
        ok &= select_point(ctx, label->spec->point, false, &label->point, diag);
        ok &= compile_text(ctx, &label->text, label->spec->text, diag);
    }
    if (!ctx->grid && ctx->shown_count > FAN_RUNS && (marks->arrow_count || spec->angles))
        diag_warning(diag, origin_of(&spec->origin, marks->arrow_count ? "arrows" : "angles"),
                     "arrows and angles have no effect when more than %d runs share a stage",
                     FAN_RUNS);
    return ok;
}

Vec2 arrow_vector(const Arrow *arrow, const Figure *figure, const Pose *pose, size_t point) {
    const double mass = figure->points[point].mass;
    const Vec2 gravity = {0, -figure->gravity};
    if (arrow->points.kind == SELECT_ALL && mass == 0) return (Vec2){0, 0};
    switch (arrow->spec->kind) {
    case ARROW_VELOCITY: return pose->velocities[point];
    case ARROW_ACCELERATION: return pose->accelerations[point];
    case ARROW_WEIGHT: return vec_scale(gravity, mass);
    case ARROW_CONSTRAINT: break;
    }
    return vec_scale(vec_sub(pose->accelerations[point], gravity), mass);
}

typedef struct Marking {
    ViewContext *ctx;
    const Cell *cell;
    const ShownRun *shown;
    const Figure *figure;
    const Pose *pose;
    Tags *tags;
    DrawList *list;
} Marking;

static double label_size(const ViewContext *ctx, const Cell *cell) {
    const double size = ctx->theme.sizes.label;
    return fmax(size * cell->detail, fmin(size, 24));
}

/* Symbols would bury a linkage this small. */
static bool is_tiny(const Marking *m) {
    return (double)m->figure->link_count * m->shown->link_length * m->cell->transform.scale < 90;
}

/* The cosine of the angle from a direction on the screen to the nearest of a point's links. */
static double alignment(const Marking *m, size_t point, Vec2 along) {
    double nearest = -1;
    for (size_t i = 0; i < m->figure->link_count; i++) {
        const LinkInfo link = m->figure->links[i];
        if (link.from != point && link.to != point) continue;
        const Vec2 way =
            vec_sub(m->pose->points[link.from + link.to - point], m->pose->points[point]);
        nearest = fmax(nearest, (way.x * along.x - way.y * along.y) / vec_length(way));
    }
    return nearest;
}

/* An arrow starts at its point's rim, so that all its length shows. */
static void mark_vector(const Marking *m, size_t point, Vec2 vector, double scale, Colour colour,
                        const char *label) {
    const double size = vec_length(vector), length = 100 * m->cell->reach * size / scale;
    if (!(scale > 0 && length > 1)) return;
    const Vec2 along = {vector.x / size, -vector.y / size};
    const Vec2 from = vec_step(transform_point(m->cell->transform, m->pose->points[point]), along,
                               point_radius(m->ctx, m->cell, m->shown, point) + 3);
    const Vec2 to = vec_step(from, along, length);
    draw_arrow(m->list, from, to, m->cell->detail, colour, m->ctx->theme.background);
    if (!*label || is_tiny(m)) return;
    /* Where the arrow runs along a link, its label steps aside. */
    const double aside = clamp(8 * (alignment(m, point, along) - 0.8), 0, 1) * PI / 2;
    const Vec2 toward = vec_step(vec_scale(along, cos(aside)), vec_left(along), sin(aside));
    const double opacity = clamp(length / 2 - 3, 0, 1);
    tags_add(m->tags, m->ctx, label, label_size(m->ctx, m->cell), to, toward, 2 + 4 * aside,
             colour_fade(colour, opacity));
}

static void mark_arrows(const Marking *m, const Marks *marks) {
    ViewContext *ctx = m->ctx;
    bool has_constraint = false;
    for (size_t i = 0; i < marks->arrow_count; i++) {
        const Arrow *arrow = &marks->arrows[i];
        has_constraint |= arrow->spec->kind == ARROW_CONSTRAINT;
        const char *label =
            m->cell->kind == CELL_STAGE
                ? live_text_write(&arrow->label, ctx->sim, m->shown->run, &ctx->words)
                : "";
        FOR_EACH_POINT(point, arrow->points, m->figure) {
            const bool labelled = m->shown == m->cell->shown_runs &&
                                  (m->figure->point_count <= FEW_POINTS ||
                                   arrow->points.kind != SELECT_ALL || point == m->figure->tip);
            mark_vector(m, point, arrow_vector(arrow, m->figure, m->pose, point),
                        ctx->scales.arrows[i], arrow->colour, labelled ? label : "");
        }
    }
    for (size_t i = 0;
         i < m->figure->reaction_count && !has_constraint && m->cell->shown_count == 1; i++) {
        const Reaction *reaction = &m->pose->reactions[i];
        const Colour colour = force_colour(ctx, m->cell, reaction->tension);
        /* The ring shows the sign of a force too weak for an arrow. */
        draw_ring(m->list, transform_point(m->cell->transform, m->pose->points[reaction->point]),
                  point_radius(ctx, m->cell, m->shown, reaction->point) + 4.5, 4, colour);
        mark_vector(m, reaction->point, reaction->force, ctx->scales.arrows[REACTION_ARROW], colour,
                    "");
    }
}

static void mark_torques(const Marking *m) {
    for (size_t i = 0; i < m->figure->torque_count && m->ctx->scales.torque > 0; i++) {
        const Torque *torque = &m->pose->torques[i];
        const double sweep = TORQUE_SWEEP * torque->value / round_number(m->ctx->scales.torque);
        const Arc arc = {transform_point(m->cell->transform, m->pose->points[torque->point]),
                         42 * m->cell->detail, PI - sweep / 2, sweep};
        const Colour colour =
            m->cell->shown_count > 1 ? m->ctx->colours[m->shown->run] : torque_colour(m->ctx);
        draw_turning_arrow(m->list, arc, m->cell->detail, colour);
    }
}

static void mark_angles(const Marking *m) {
    const Theme *theme = &m->ctx->theme;
    const double radius =
        fmin(84 * m->cell->detail, 0.5 * m->shown->link_length * m->cell->transform.scale);
    for (size_t i = 0; i < m->figure->angle_count && m->figure->point_count <= FEW_POINTS; i++) {
        const Angle *angle = &m->pose->angles[i];
        const Arc arc = {transform_point(m->cell->transform, angle->vertex), radius, angle->from,
                         fold_angle(angle->sweep)};
        const Vec2 zero[] = {vec_step(arc.centre, direction(arc.from), 24 * m->cell->detail),
                             vec_step(arc.centre, direction(arc.from), 1.4 * radius)};
        draw_polyline(m->list, zero, COUNT_OF(zero), (Stroke){2.5, theme->secondary, 5, 9});
        draw_arc(m->list, arc, (Stroke){.width = 3, .colour = theme->text});
        char label[64];
        format_text(label, sizeof label, "$%s$", angle->symbol);
        /* In a narrow angle the label would lie on the link, so it stands beyond the dashes. */
        const double aside = fabs(arc.sweep) < 0.6 ? -copysign(0.3, arc.sweep) : arc.sweep / 2;
        const Vec2 toward = direction(arc.from + aside);
        tags_add(m->tags, m->ctx, label, label_size(m->ctx, m->cell), arc.centre, toward,
                 radius + 4, theme->text);
    }
}

void marks_draw(const Marks *marks, ViewContext *ctx, const Cell *cell, const ShownRun *shown,
                const Pose *pose, Tags *tags, DrawList *list) {
    const Marking marking = {ctx, cell, shown, shown_figure(ctx, shown), pose, tags, list};
    for (size_t i = 0; i < marking.figure->point_count && marking.figure->point_count <= FEW_POINTS;
         i++) {
        const Vec2 at = transform_point(cell->transform, pose->points[i]);
        tags_avoid(tags,
                   box_grow(box_include(BOX_EMPTY, at), 0.8 * point_radius(ctx, cell, shown, i)));
    }
    if (ctx->spec->angles && shown == cell->shown_runs && !is_tiny(&marking)) mark_angles(&marking);
    mark_torques(&marking);
    mark_arrows(&marking, marks);
}

/* Away from a point's links, so that its label never lies on them. */
static Vec2 clear_side(const Figure *figure, const Pose *pose, size_t point) {
    Vec2 sum = {0.02, 0.02};
    for (size_t i = 0; i < figure->link_count; i++) {
        const LinkInfo link = figure->links[i];
        if (link.from != point && link.to != point) continue;
        const Vec2 away = vec_sub(pose->points[point], pose->points[link.from + link.to - point]);
        const Vec2 unit = vec_scale(away, 1 / vec_length(away));
        sum = vec_add(sum, unit);
        if (link.from == point)
            sum = vec_step(sum, vec_left(unit), -0.3); /* for a straight joint */
    }
    return vec_scale((Vec2){sum.x, -sum.y}, 1 / vec_length(sum));
}

void marks_add_labels(const Marks *marks, ViewContext *ctx, const Cell *cell, const Moment *moment,
                      Tags *tags) {
    const ShownRun *shown = cell->shown_runs;
    const Figure *figure = shown_figure(ctx, shown);
    for (size_t i = 0; i < marks->label_count; i++) {
        const Label *label = &marks->labels[i];
        const LabelSpec *spec = label->spec;
        const double opacity = moment_opacity(moment, spec->from, spec->to);
        const size_t point = selector_next(label->point, figure, 0);
        if (opacity == 0 || point == NO_INDEX) continue;
        Vec2 at = spec->at, toward = {0, 0};
        if (!is_set(at.x)) {
            const Pose *pose = sim_pose(ctx->sim, shown->run, POSE_POINTS);
            at = pose->points[point];
            toward = clear_side(figure, pose, point);
        }
        tags_add(
            tags, ctx, live_text_write(&label->text, ctx->sim, shown->run, &ctx->words),
            label_size(ctx, cell), transform_point(cell->transform, at), toward,
            point_radius(ctx, cell, shown, point) + 6,
            colour_fade(colour_is_set(spec->colour) ? spec->colour : ctx->theme.text, opacity));
    }
}
