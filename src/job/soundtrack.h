/* Which recordings a video gets.
 *
 * A recipe holds only the lengths of recordings. An MP4's recipe also has a line that says where
 * they lay, so a render from it can take them from that MP4's own sound, as long as none has moved.
 */
#pragma once

#include "job/span.h"

/* Sets the sounds of a video of these frames, and warns of any that cannot be had. If there are
 * some, adds the line for its recipe. */
void soundtrack_choose(const Movie *movie, const RecipeSound *recorded, FrameRange frames,
                       Arena *arena, OutputOptions *options, Buffer *recipe_line, Diag *diag);
