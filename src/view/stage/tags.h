/* Short texts on the stage, each beside its point, kept inside the cell and off one another. */
#pragma once

#include "view/context.h"

/* Enough for every label that a scene may have, beside the boxes that they avoid. */
enum { AVOIDED_LIMIT = 96, TAG_LIMIT = 448 };

typedef struct Tag {
    const TextBlock *block;
    Box box;
    Colour colour;
    bool bare;
} Tag;

typedef struct Tags {
    Box area;
    Tag items[TAG_LIMIT];
    size_t count, avoided;
} Tags;

/* Makes the tags that follow keep off a box. */
void tags_avoid(Tags *tags, Box box);
/* What becomes of a tag whose place is taken. */
typedef enum TagRule {
    TAG_OPTIONAL, /* moves a little, or is left out */
    TAG_NEEDED,   /* moves as far as it must */
    TAG_FIXED,    /* stays */
    TAG_INSIDE    /* stays, on the face of a body, and needs no backing */
} TagRule;

/* Just beyond `gap` from `at`, in the direction of the unit vector `toward`; or centred on it. */
typedef struct TagPlace {
    Vec2 at, toward;
    double gap;
    TagRule rule;
} TagPlace;

/* A tag whose colour has no opacity is not seen, but keeps its place. */
void tags_add(Tags *tags, const ViewContext *ctx, const char *text, double size, TagPlace place,
              Colour colour);
void tags_draw(const Tags *tags, const ViewContext *ctx, DrawList *list);
