/* Reads a file back through libavformat and libavcodec, which must find no fault in it. */
#pragma once

#include "base/common.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

enum { DECODED_LIMIT = 512 };

typedef struct Decoded {
    AVFormatContext *file;
    AVStream *stream;
    AVFrame *frames[DECODED_LIMIT]; /* in the order shown */
    size_t count;
    /* In the order coded. */
    int sizes[DECODED_LIMIT];
    bool keys[DECODED_LIMIT];
    double seconds; /* to the end of the last packet */
} Decoded;

/* `decoder` names one, or is NULL for the usual. */
Decoded decode(const char *path, const char *decoder);
void decoded_free(Decoded *decoded);

double frame_time(const Decoded *decoded, size_t frame);
/* A component in the frame's own depth, at a place in full-size pixels. */
int frame_sample(const AVFrame *frame, int component, int x, int y);
