/* Short texts on the stage, each beside its point, kept inside the cell and off one another. */
#pragma once

#include "view/context.h"

enum { TAG_LIMIT = 96 };

typedef struct Tag {
    const TextBlock *block;
    Box box;
    Colour colour;
} Tag;

typedef struct Tags {
    Box area;
    Tag items[TAG_LIMIT];
    size_t count;
} Tags;

/* Makes the tags that follow keep off a box. */
void tags_avoid(Tags *tags, Box box);
/* Places text just beyond `gap` from `at`, in the direction of the unit vector `toward`. Where
 * there is no room left, it is left out. */
void tags_add(Tags *tags, const ViewContext *ctx, const char *text, double size, Vec2 at,
              Vec2 toward, double gap, Colour colour);
void tags_draw(const Tags *tags, const ViewContext *ctx, DrawList *list);
