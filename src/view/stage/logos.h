/* Images that stand in the corners of the frame. Those in one corner stand in a row. */
#pragma once

#include "view/context.h"

/* The width and height of a corner's row; 0 if it has none. */
Vec2 logo_room(const ViewContext *ctx, FrameCorner corner);
/* In the corners of `page`. */
void logos_draw(const ViewContext *ctx, Box page, DrawList *list);
