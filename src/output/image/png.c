#include "output/image/png_writer.h"

typedef struct PngSink {
    Sink sink;
    PngWriter *writer;
} PngSink;

static bool still_open(Sink *sink, Diag *diag) {
    PngSink *still = (PngSink *)sink;
    still->writer = png_writer_create(&sink->options, sink->file);
    return still->writer || diag_no_memory(diag);
}

static bool still_strip(Sink *sink, const Canvas *canvas, Diag *diag) {
    return png_writer_add(((PngSink *)sink)->writer, canvas, diag);
}

static bool still_finish(Sink *sink, Diag *diag) {
    return png_writer_done(((PngSink *)sink)->writer) ||
           diag_failure(diag, "\"%s\" lacks its last rows", sink->path);
}

static void still_close(Sink *sink) { png_writer_destroy(((PngSink *)sink)->writer); }

const SinkClass png_sink = {sizeof(PngSink), .open = still_open, .picture = still_strip,
                            .finish = still_finish, .close = still_close};
