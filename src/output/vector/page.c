#include "output/vector/page.h"

#include "output/vector/light.h"
#include "text/face.h"

#include <string.h>

enum { GLYPH_RUN = 128, GLYPH_TEXT = 32 /* the most bytes that one glyph stands for */ };

static void add_box(cairo_t *cairo, Box box) {
    cairo_rectangle(cairo, box.x0, box.y0, box_width(box), box_height(box));
}

/* Cairo's coordinates are fixed-point and wrap round, so of a circle far larger than the view, as
 * a magnified inset has, only the part that can be seen is given to it. */
static void draw_circle(cairo_t *cairo, Box view, const DrawItem *item) {
    const DrawCircle *circle = &item->circle;
    const Vec2 centre = circle->centre, toward = vec_sub(box_centre(view), centre);
    const double reach = hypot(box_width(view), box_height(view)) + circle->width;
    const double outside = vec_length(toward) - circle->radius;
    if (outside > reach || (outside < -reach && item->kind == DRAW_RING)) return;
    if (outside < -reach) {
        add_box(cairo, view);
    } else if (circle->radius < 8 * reach) {
        cairo_arc(cairo, centre.x, centre.y, circle->radius, 0, 2 * PI);
        cairo_close_path(cairo);
    } else {
        const double angle = atan2(toward.y, toward.x), span = 2 * reach / circle->radius;
        cairo_arc(cairo, centre.x, centre.y, circle->radius, angle - span, angle + span);
        if (item->kind == DRAW_DISC)
            cairo_arc_negative(cairo, centre.x, centre.y, circle->radius - 3 * reach, angle + span,
                               angle - span);
    }
    cairo_set_line_width(cairo, circle->width);
    (item->kind == DRAW_RING ? cairo_stroke : cairo_fill)(cairo);
}

static void draw_shape(cairo_t *cairo, Box view, const DrawList *list, const DrawItem *item) {
    page_set_colour(cairo, item->colour);
    switch (item->kind) {
    case DRAW_CAPSULE:
    case DRAW_POLYLINE: page_draw_line(cairo, view, list, item); break;
    case DRAW_DISC:
    case DRAW_RING: draw_circle(cairo, view, item); break;
    case DRAW_BOX:
        add_box(cairo, box_intersect(item->box.box, view));
        cairo_fill(cairo);
        break;
    case DRAW_POLYGON:
        page_draw_polygon(cairo, view, polygon_corners(list, &item->polygon), item->polygon.count);
        break;
    case DRAW_IMAGE: page_draw_image(cairo, item); break;
    default: break;
    }
}

static bool same_box(Box a, Box b) {
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static bool same_type(const DrawItem *a, const DrawItem *b) {
    return b->kind == DRAW_GLYPH && a->glyph.face == b->glyph.face &&
           a->glyph.size == b->glyph.size && same_box(a->clip, b->clip) &&
           a->colour.r == b->colour.r && a->colour.g == b->colour.g && a->colour.b == b->colour.b &&
           a->colour.a == b->colour.a;
}

/* Shows a run of glyphs together, so that a reader can select it as words. Returns its length. */
static size_t draw_glyphs(cairo_t *cairo, Box view, const DrawItem *items, size_t most) {
    cairo_glyph_t glyphs[GLYPH_RUN];
    cairo_text_cluster_t clusters[GLYPH_RUN];
    char text[GLYPH_RUN * GLYPH_TEXT];
    size_t length = 0;
    const Box near = box_grow(view, 8 * items->glyph.size);
    size_t taken = 0;
    int count = 0;
    for (; taken < min_size(most, GLYPH_RUN) && same_type(items, &items[taken]); taken++) {
        const Glyph *glyph = &items[taken].glyph;
        if (!glyph->face || !box_contains(near, (Vec2){glyph->x, glyph->y})) continue;
        const char *own = face_glyph_text(glyph->face, glyph->index);
        if (strlen(own) >= GLYPH_TEXT) own = "";
        const size_t bytes = strlen(own);
        memcpy(text + length, own, bytes + 1);
        length += bytes;
        clusters[count] = (cairo_text_cluster_t){(int)bytes, 1};
        glyphs[count++] = (cairo_glyph_t){glyph->index, glyph->x, glyph->y};
    }
    if (count) {
        page_set_colour(cairo, items->colour);
        cairo_set_font_face(cairo, face_cairo(items->glyph.face));
        cairo_set_font_size(cairo, items->glyph.size);
        cairo_show_text_glyphs(cairo, text, (int)length, glyphs, count, clusters, count, 0);
    }
    return max_size(taken, 1);
}

static bool ramp_goes_on(const DrawItem *a, const DrawItem *b) {
    const Box from = a->box.box, to = b->box.box;
    return b->kind == DRAW_RAMP && same_box(a->clip, b->clip) && fabs(from.x1 - to.x0) < 1e-3 &&
           from.y0 == to.y0 && from.y1 == to.y1;
}

static void add_stop(cairo_pattern_t *pattern, Box whole, double x, Colour colour) {
    cairo_pattern_add_color_stop_rgba(pattern, (x - whole.x0) / box_width(whole), colour.r,
                                      colour.g, colour.b, colour.a);
}

/* Ramps that meet are one gradient, or a reader would show seams. Returns how many there were. */
static size_t draw_ramps(cairo_t *cairo, Box view, const DrawItem *items, size_t most) {
    size_t count = 1;
    while (count < most && ramp_goes_on(&items[count - 1], &items[count])) count++;
    const Box whole = box_union(items->box.box, items[count - 1].box.box);
    cairo_pattern_t *pattern = cairo_pattern_create_linear(whole.x0, 0, whole.x1, 0);
    for (const DrawItem *item = items; item < items + count; item++) {
        add_stop(pattern, whole, item->box.box.x0, item->colour);
        add_stop(pattern, whole, item->box.box.x1, item->box.right);
    }
    cairo_set_source(cairo, pattern);
    cairo_pattern_destroy(pattern);
    add_box(cairo, box_intersect(whole, view));
    cairo_fill(cairo);
    return count;
}

size_t page_skip_phases(const DrawItem *items, size_t most) {
    size_t last = 0;
    for (size_t i = 0; i < most && items[i].kind != DRAW_PHASES_END; i++)
        if (items[i].kind == DRAW_PHASE) last = i;
    return last + 1;
}

static void prepare(cairo_t *cairo, const Page *page) {
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_tolerance(cairo, 0.01);
    if (page->list->background.a <= 0) return;
    page_set_colour(cairo, page->list->background);
    cairo_paint(cairo);
}

/* Returns the number of items dealt with. */
static size_t draw_clipped(cairo_t *cairo, const Page *page, size_t index) {
    const DrawItem *item = &page->list->items[index];
    const Box view = box_intersect(item->clip, page_box(page));
    if (box_is_empty(box_intersect(item->bounds, view))) return 1;
    if (item->blend == BLEND_ERASE) return 1; /* neither PDF nor SVG can take paint away */
    size_t taken = 1;
    cairo_save(cairo);
    const Box near = box_grow(item->bounds, 1);
    const bool alone = item->kind != DRAW_GLYPH && item->kind != DRAW_RAMP;
    if (!same_box(view, page_box(page)) && !(alone && same_box(near, box_intersect(near, view)))) {
        add_box(cairo, view);
        cairo_clip(cairo);
    }
    if (item->kind == DRAW_GLYPH)
        taken = draw_glyphs(cairo, view, item, page->list->count - index);
    else if (item->kind == DRAW_RAMP)
        taken = draw_ramps(cairo, view, item, page->list->count - index);
    else
        draw_shape(cairo, view, page->list, item);
    cairo_restore(cairo);
    return taken;
}

void page_draw(cairo_t *cairo, const Page *page, const PageLight *light) {
    prepare(cairo, page);
    for (size_t i = 0; i < page->list->count;) {
        const DrawItem *item = &page->list->items[i];
        const size_t rest = page->list->count - i, lit = light_stretch(item, rest);
        if (lit) light_draw(cairo, light, i);
        i += lit                        ? lit
             : item->kind == DRAW_PHASE ? page_skip_phases(item, rest)
                                        : draw_clipped(cairo, page, i);
    }
}
