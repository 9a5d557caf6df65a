/* What a format implements. A new one is a SinkClass and a row in output.c. */
#pragma once

#include "output/file/file.h"
#include "output/output.h"

/* The first member of every sink's own struct, which starts zeroed. */
struct Sink {
    const OutputFormat *format;
    OutputOptions options;
    char *path;
    bool closed;
    OutFile *file;
    int64_t reused_frames;
};

/* Members that do not concern a format are NULL. */
typedef struct SinkClass {
    size_t size; /* of the sink's struct */
    void (*check)(const OutputFormat *format, const OutputOptions *options, Diag *diag);
    bool (*open)(Sink *sink, Diag *diag);
    bool (*preview)(Sink *sink, const Canvas *canvas, Diag *diag);
    bool (*picture)(Sink *sink, const Canvas *canvas, Diag *diag); /* a frame or a strip */
    bool (*row)(Sink *sink, const double *values, Diag *diag);
    bool (*finish)(Sink *sink, Diag *diag);
    bool (*commit)(Sink *sink, Diag *diag); /* in place of committing `file` */
    /* Called once: after the finish, unless there is a `commit`, or else on destruction. */
    void (*close)(Sink *sink);
} SinkClass;

extern const SinkClass mp4_sink, webm_sink, mov_sink, gif_sink, png_sink, sequence_sink, pdf_sink,
    svg_sink, csv_sink, srt_sink, vtt_sink;

/* Writes the buffer to the sink's file and empties it. */
bool sink_write(Sink *sink, Buffer *bytes, Diag *diag);

static inline size_t tile_count(int32_t pixels) { return ((size_t)pixels + TILE - 1) / TILE; }
static inline double rate_value(Rate rate) { return (double)rate.frames / rate.seconds; }
