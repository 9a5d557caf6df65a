#include "view/stage/labels.h"

#include "view/stage/parts.h"

static Vec2 pixel_at(const RunPicture *p, Vec2 place) {
    return transform_point(p->cell->transform, place);
}

void labels_avoid_points(const Marking *m) {
    const RunPicture *p = &m->picture;
    const size_t count = shown_figure(m->ctx, p->shown)->point_count;
    for (size_t i = 0; i < count && count * p->cell->shown_count <= AVOIDED_LIMIT; i++) {
        const Vec2 at = point_pixel(p, i);
        const Vec2 half = {0.8 * point_clearance(p, i, (Vec2){1, 0}),
                           0.8 * point_clearance(p, i, (Vec2){0, 1})};
        if (half.x > 0)
            tags_avoid(m->tags, (Box){at.x - half.x, at.y - half.y, at.x + half.x, at.y + half.y});
    }
}

/* On the screen, away from a point's links and its support, so that its label lies on neither. */
static Vec2 clear_side(const RunPicture *p, size_t point) {
    const Figure *figure = p->shown->figure;
    Vec2 sum = {0.02, 0.02};
    for (size_t i = 0; i < figure->part_count; i++) {
        const size_t other = part_neighbour(&figure->parts[i], point);
        if (other == NO_INDEX) continue;
        const Vec2 away = vec_unit(vec_sub(p->pose->points[point], p->pose->points[other]));
        if (isnan(away.x)) continue;
        sum = vec_add(sum, away);
        if (figure->parts[i].from == point)
            sum = vec_step(sum, vec_left(away), -0.3); /* for a straight joint */
    }
    const Vec2 side = vec_unit((Vec2){sum.x, -sum.y});
    if (!p->shown->fittings || !p->shown->fittings[point].supported) return side;
    const Vec2 ground = support_direction(p->shown, point), pull = p->shown->fittings[point].pull;
    const Vec2 aside = ground.x != 0 ? (Vec2){0, -1} : (Vec2){pull.x > 0 ? -1 : 1, 0};
    return vec_unit(vec_step(aside, ground, -0.3));
}

void label_add(const Marking *m, const Label *label, const Moment *moment) {
    const RunPicture *p = &m->picture;
    const LabelSpec *spec = label->spec;
    const double opacity = moment_opacity(moment, spec->from, spec->to);
    if (opacity == 0) return;
    TagPlace place = {pixel_at(p, spec->at), .rule = TAG_FIXED};
    if (!label_is_fixed(label)) {
        const size_t point = selector_next(label->point, shown_figure(m->ctx, p->shown), 0);
        const Vec2 side = clear_side(p, point);
        place = (TagPlace){point_pixel(p, point), side, point_clearance(p, point, side) + 6,
                           TAG_NEEDED};
    }
    const Colour colour = colour_is_set(spec->colour) ? spec->colour : m->ctx->theme.text;
    tags_add(m->tags, m->ctx, marking_text(m, label->text), marking_text_size(m), place,
             colour_fade(colour, opacity * visibility_of(m->ctx->visibility, spec->name)));
}

/* Beyond the last vertex that is on the stage. */
static TagPlace curve_place(const RunPicture *p, PartPath path) {
    for (size_t i = path.count; i-- > 1;) {
        const Vec2 at = pixel_at(p, path.points[i]),
                   way = vec_sub(at, pixel_at(p, path.points[i - 1]));
        if (box_contains(p->cell->area, at) && !isnan(way.x))
            return (TagPlace){at, vec_unit(way), 6, TAG_NEEDED};
    }
    return (TagPlace){.at = {NAN, NAN}};
}

/* Inside it if the text fits, and otherwise above it; a picture's goes below. */
static TagPlace body_place(const Marking *m, const FigurePart *part, const char *text) {
    const RunPicture *p = &m->picture;
    const PartPainter painter = painter_of(p);
    const Vec2 centre = point_pixel(p, part->from), half = body_half_size(&painter, part);
    if (part->kind == PART_IMAGE)
        return (TagPlace){vec_add(centre, (Vec2){0, half.y / 2}), {0, 1}, 2, TAG_NEEDED};
    if (part->kind != PART_BLOCK) {
        const Vec2 side = {sqrt(0.5), -sqrt(0.5)};
        return (TagPlace){vec_step(centre, side, half.x), side, 4, TAG_NEEDED};
    }
    const TextBlock *block =
        text_set(m->ctx->typesetter, text, (TextStyle){.size = marking_text_size(m)});
    if (block->width < 2 * half.x - 8 && block->size < 2 * half.y)
        return (TagPlace){centre, .rule = TAG_INSIDE};
    return (TagPlace){centre, {0, -1}, half.y + 4, TAG_NEEDED};
}

/* A label keeps to one side of its line as that turns: the left as seen from the first end, which
 * is above a line drawn rightward. */
static TagPlace shape_place(const Marking *m, const FigurePart *part, const char *text) {
    const RunPicture *p = &m->picture;
    if (part_is_centred(part)) return body_place(m, part, text);
    Vec2 ends[2];
    const PartPath path = part_path(part, p->pose, ends);
    if (part->path_count) return curve_place(p, path);
    const Vec2 from = pixel_at(p, path.points[0]), to = pixel_at(p, path.points[1]);
    const Vec2 along = vec_unit(vec_sub(to, from));
    const bool at_end = part->kind == PART_ARROW || (part->kind == PART_LINE && part->dashed);
    if (at_end && point_clearance(p, part->to, along) == 0)
        return (TagPlace){to, along, 2, TAG_NEEDED};
    const bool wall =
        part->kind == PART_WALL; /* its label keeps out of the way, beyond the hatching */
    const double gap = p->cell->detail * (part->kind == PART_SPRING ? 27 : wall ? 20 : 8);
    return (TagPlace){vec_scale(vec_add(from, to), 0.5), vec_scale(vec_left(along), wall ? 1 : -1),
                      gap, TAG_NEEDED};
}

void labels_add_shapes(const Marking *m) {
    const ViewContext *ctx = m->ctx;
    const Figure *figure = m->picture.shown->figure;
    for (size_t i = figure->part_count - ctx->shapes.count; i < figure->part_count; i++) {
        const StageShape *shape = shape_of_part(&ctx->shapes, figure, i);
        const Cell *cell = m->picture.cell;
        if (shape->label == NO_INDEX ||
            m->picture.shown != shape_run(ctx, shape, cell->shown_runs, cell->shown_count))
            continue;
        const char *text = marking_text(m, shape->label);
        const Colour colour =
            colour_is_set(shape->spec->colour) ? shape->spec->colour : ctx->theme.text;
        tags_add(m->tags, ctx, text, marking_text_size(m), shape_place(m, &figure->parts[i], text),
                 colour_fade(colour, visibility_of(ctx->visibility, shape->spec->name)));
    }
}
