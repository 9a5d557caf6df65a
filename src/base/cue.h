#pragma once

/* A stretch of a clip with plain text attached: a chapter or a subtitle. */
typedef struct Cue {
    double from, to; /* seconds of the clip */
    const char *text;
} Cue;
