/* What the files that draw the kinds of part share. All lengths are in design pixels. */
#pragma once

#include "view/stage/linkage.h"

typedef struct LinkageSizes {
    double link, bob; /* a rod's width, and the heaviest bob's radius */
    double pivot;     /* radius */
    double rim;       /* of background, around rods and bobs */
    double line;      /* the width of outlines, strings and curves */
    double unit;      /* scales supports, hatching and coils; 1 on a large stage */
    bool dense;       /* too many bobs to tell apart: only the tip's is drawn */
} LinkageSizes;

typedef struct PartPainter {
    RunPicture picture;
    const Figure *figure;
    LinkageSizes sizes;
    bool ghost;
    bool plain; /* one of a fan: every part is a line of one width */
} PartPainter;

/* The part in hand, and how it is coloured. */
typedef struct PaintedPart {
    const FigurePart *part;
    size_t index;
    Colour colour;
} PaintedPart;

Vec2 fitted_pixel(const PartPainter *p, size_t point);

static inline Vec2 pixel_of(const PartPainter *p, size_t point) {
    if (p->picture.shown->fittings) return fitted_pixel(p, point);
    return transform_point(p->picture.cell->transform, p->picture.pose->points[point]);
}

/* Solid, or dashed if the part is. */
static inline Stroke part_stroke(const PaintedPart *it, double width) {
    const bool dashed = it->part->dashed;
    return (Stroke){width, it->colour, dashed ? 6 + 2 * width : 0, dashed ? 8 + 2 * width : 0};
}

/* links.c. A rod's `extra` widens it on each side, for its rim. */
void paint_rod(const PartPainter *p, const PaintedPart *it, double extra);
void paint_spring(const PartPainter *p, const PaintedPart *it);
void paint_string(const PartPainter *p, const PaintedPart *it);

/* bodies.c */
void paint_plate(const PartPainter *p, const PaintedPart *it);
void paint_round_body(const PartPainter *p, const PaintedPart *it);
void paint_block(const PartPainter *p, const PaintedPart *it);
/* The radius of a round body, or half the width and height of a block. */
Vec2 body_half_size(const PartPainter *p, const FigurePart *part);

/* scenery.c */
void paint_path(const PartPainter *p, const PaintedPart *it);
void paint_support(const PartPainter *p, const PaintedPart *it);
void paint_picture(const PartPainter *p, const PaintedPart *it, const DrawImage *image);

/* linkage.c */
PartPainter painter_of(const RunPicture *picture);
double painter_clearance(const PartPainter *p, size_t point, Vec2 along);
/* These paint the background. */
void clear_slot(DrawList *list, Vec2 from, Vec2 to, double width);
void clear_disc(DrawList *list, Vec2 centre, double radius);
