/* The start that a drag would give: its settings, and its outline through the camera of the frame
 * that was grabbed. Nothing is simulated, so it keeps up with the pointer in any scene. */
#pragma once

#include "cli/work.h"

/* A rod, or with both ends at one place, a bob. In the frame's design pixels. */
typedef struct PreviewStroke {
    Vec2 from, to;
    double width;
} PreviewStroke;

typedef struct DragPreview { /* zeroed is empty */
    Buffer settings;         /* lines of PATH=VALUE */
    PreviewStroke *strokes;
    size_t count, capacity;
} DragPreview;

/* Poses an empty preview with a point from view_pick at the pixel. False if it cannot be done. */
bool drag_preview_pose(DragPreview *preview, const Work *work, size_t point, Vec2 pixel);
void drag_preview_free(DragPreview *preview);

/* Cuts the next line from lines of settings, and moves past it. NULL at the end, or if memory is
 * short; then the rest is not empty. */
const char *settings_next(const char **rest, Arena *arena);
/* Adds them as a line of --set flags for a POSIX shell. */
void settings_add_flags(const char *settings, Buffer *out);
