/* The room that things take on the stage, in metres. */
#pragma once

#include "view/context.h"

/* Of one part of a pose; empty if it has no place. */
Box part_bounds(const FigurePart *part, const Pose *pose, double rotation);

/* Of the points that leave a trail or carry a label: with the lamps, all that shows of a hidden
 * linkage. */
Box marked_bounds(const ViewContext *ctx, const ShownRun *shown, const Pose *pose);

/* Adds what stands still. A still camera takes in the scenery, and the fixed labels that are not
 * far from the rest. One that follows a point takes in only a share of the scenery's size. */
Box add_fixed_bounds(ViewContext *ctx, const ShownRun *shown, Box bounds);

/* Of two supports that stand close, one above the other, hangs the upper and stands the lower. */
void turn_supports_apart(ViewContext *ctx, ShownRun *shown, Box bounds);
