#include "view/stage/tags.h"

static const double PADDING = 5;

static Box moved(Box box, Vec2 by) {
    return (Box){box.x0 + by.x, box.y0 + by.y, box.x1 + by.x, box.y1 + by.y};
}

static Box kept_inside(Box box, Box area) {
    return moved(box, (Vec2){fmax(area.x0 - box.x0, fmin(area.x1 - box.x1, 0)),
                             fmax(area.y0 - box.y0, fmin(area.y1 - box.y1, 0))});
}

static bool overlap(Box a, Box b) {
    const Box both = box_intersect(a, b);
    return box_width(both) > 0.01 && box_height(both) > 0.01;
}

static bool is_free(const Tags *tags, Box box) {
    for (size_t i = 0; i < tags->count; i++)
        if (overlap(box, tags->items[i].box)) return false;
    return true;
}

/* The nearest free place that touches a side of something already there. Failing that, a tag that
 * is needed stays where it is, and any other gets an empty box. */
static Box find_place(const Tags *tags, Box wanted, TagRule rule) {
    if (rule >= TAG_FIXED || is_free(tags, wanted)) return wanted;
    Box best = rule == TAG_NEEDED ? wanted : BOX_EMPTY;
    double least = rule == TAG_NEEDED ? INFINITY : 2 * (box_width(wanted) + box_height(wanted));
    for (size_t i = 0; i < tags->count; i++) {
        const Box other = tags->items[i].box;
        const Vec2 moves[] = {{other.x0 - wanted.x1, 0},
                              {other.x1 - wanted.x0, 0},
                              {0, other.y0 - wanted.y1},
                              {0, other.y1 - wanted.y0}};
        for (size_t k = 0; k < COUNT_OF(moves); k++) {
            const Box place = kept_inside(moved(wanted, moves[k]), tags->area);
            if (vec_length(moves[k]) >= least || !is_free(tags, place)) continue;
            least = vec_length(moves[k]);
            best = place;
        }
    }
    return best;
}

static bool is_avoided(const Tags *tags, Vec2 point) {
    for (size_t i = 0; i < tags->count; i++)
        if (!tags->items[i].block && box_contains(tags->items[i].box, point)) return true;
    return false;
}

void tags_avoid(Tags *tags, Box box) {
    if (tags->count < TAG_LIMIT && tags->avoided++ < AVOIDED_LIMIT)
        tags->items[tags->count++] = (Tag){.box = box};
}

void tags_add(Tags *tags, const ViewContext *ctx, const char *text, double size, TagPlace place,
              Colour colour) {
    const Vec2 at = place.at, toward = place.toward;
    const double gap = place.gap;
    if (tags->count == TAG_LIMIT || !ctx->shows_text || !*text) return;
    if (!box_contains(box_grow(tags->area, 60), at)) return;
    if (place.rule == TAG_OPTIONAL && box_height(tags->area) < 2 * size) return;
    /* Moved off a body, it would seem to name something else. */
    if (place.rule == TAG_OPTIONAL && is_avoided(tags, vec_step(at, toward, gap))) return;
    const TextStyle style = {.size = size,
                             .align = ALIGN_CENTRE,
                             .max_lines = 3,
                             .max_width = fmin(box_width(tags->area) - 2 * PADDING, 20 * size),
                             .max_height = box_height(tags->area) / 2};
    const TextBlock *block = text_set(ctx->typesetter, text, style);
    const Vec2 half = {block->width / 2 + PADDING, (block->ascent + block->descent) / 2 + PADDING};
    /* The box slides round its point as `toward` turns, touching it with a side or a corner. */
    const Vec2 middle = {at.x + toward.x * gap + half.x * clamp(1.5 * toward.x, -1, 1),
                         at.y + toward.y * gap + half.y * clamp(1.5 * toward.y, -1, 1)};
    const Box box = find_place(
        tags, kept_inside(moved((Box){-half.x, -half.y, half.x, half.y}, middle), tags->area),
        place.rule);
    if (!box_is_empty(box))
        tags->items[tags->count++] = (Tag){block, box, colour, place.rule == TAG_INSIDE};
}

/* A backing with round corners, as one stroke so that it is covered evenly. */
static void draw_backing(DrawList *list, Box box, Colour colour) {
    const double radius = fmin(box_width(box), box_height(box)) / 2;
    const Box core = box_grow(box, -0.8 * radius);
    const Vec2 path[] = {{core.x0, core.y0},
                         {core.x1, core.y0},
                         {core.x1, core.y1},
                         {core.x0, core.y1},
                         {core.x0, core.y0}};
    draw_polyline(list, path, COUNT_OF(path), (Stroke){.width = 1.7 * radius, .colour = colour});
}

void tags_draw(const Tags *tags, const ViewContext *ctx, DrawList *list) {
    for (size_t i = 0; i < tags->count; i++) {
        const Tag *tag = &tags->items[i];
        if (!tag->block || !(tag->colour.a > 0)) continue;
        const DrawBlend blend = draw_set_blend(list, BLEND_ERASE);
        if (!tag->bare) draw_backing(list, tag->box, (Colour){.a = 0.72F * tag->colour.a});
        draw_set_blend(list, blend);
        text_draw(ctx->typesetter, list, tag->block,
                  (Vec2){box_centre(tag->box).x, tag->box.y0 + PADDING + tag->block->ascent},
                  tag->colour);
    }
}
