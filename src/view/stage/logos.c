#include "view/stage/logos.h"

static const double USUAL_HEIGHT = 80, WIDEST = 400, BETWEEN_LOGOS = 24;

static bool stands_in(const StageShape *shape, FrameCorner corner) {
    return shape->kind == SHAPE_IMAGE && shape->spec->corner == corner &&
           shape_is_logo(shape->spec);
}

static Vec2 logo_size(const StageShape *shape) {
    const double ratio = (double)shape->image.width / shape->image.height;
    const double width = is_set(shape->size[0].constant) ? shape->size[0].constant
                                                         : fmin(USUAL_HEIGHT * ratio, WIDEST);
    return (Vec2){width, is_set(shape->size[1].constant) ? shape->size[1].constant : width / ratio};
}

Vec2 logo_room(const ViewContext *ctx, FrameCorner corner) {
    Vec2 room = {-BETWEEN_LOGOS, 0};
    for (size_t i = 0; i < ctx->shapes.count; i++) {
        if (!stands_in(&ctx->shapes.items[i], corner)) continue;
        const Vec2 size = logo_size(&ctx->shapes.items[i]);
        room = (Vec2){room.x + BETWEEN_LOGOS + size.x, fmax(room.y, size.y)};
    }
    return (Vec2){fmax(room.x, 0), room.y};
}

static void draw_row(const ViewContext *ctx, FrameCorner corner, Box page, DrawList *list) {
    const bool left = corner == CORNER_TOP_LEFT || corner == CORNER_BOTTOM_LEFT;
    const bool top = corner == CORNER_TOP_LEFT || corner == CORNER_TOP_RIGHT;
    const Vec2 room = logo_room(ctx, corner);
    const double middle = top ? page.y0 + room.y / 2 : page.y1 - room.y / 2;
    double x = left ? page.x0 : page.x1 - room.x;
    for (size_t i = 0; i < ctx->shapes.count; i++) {
        const StageShape *shape = &ctx->shapes.items[i];
        if (!stands_in(shape, corner)) continue;
        const Vec2 size = logo_size(shape);
        draw_image(list, &shape->image,
                   (Box){x, middle - size.y / 2, x + size.x, middle + size.y / 2},
                   visibility_of(ctx->visibility, shape->spec->name));
        x += size.x + BETWEEN_LOGOS;
    }
}

void logos_draw(const ViewContext *ctx, Box page, DrawList *list) {
    for (FrameCorner corner = CORNER_TOP_LEFT; corner <= CORNER_BOTTOM_RIGHT; corner++)
        draw_row(ctx, corner, page, list);
}
