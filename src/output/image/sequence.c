/* The frames gather in the sink's one unnamed file and are parted only at the finish, so a render
 * that is killed leaves none behind. */
#include "output/image/sequence.h"

#include "base/format.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "output/image/png_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Pattern {
    int stem; /* bytes before the number */
    int digits;
    const char *extension;
} Pattern;

static bool parse_pattern(const char *path, Pattern *pattern) {
    const char *mark = strrchr(path_name(path), '%');
    if (!mark) return false;
    const bool padded = mark[1] == '0' && mark[2] >= '1' && mark[2] <= '9';
    const char *letter = mark + (padded ? 3 : 1);
    if (*letter != 'd' || !same_word(letter + 1, ".png")) return false;
    *pattern = (Pattern){(int)(mark - path), padded ? mark[2] - '0' : 1, letter + 1};
    return true;
}

bool is_sequence(const char *path) { return parse_pattern(path, &(Pattern){0}); }

bool sequence_name(const char *pattern, size_t frame, char out[PATH_MAX]) {
    Pattern parts;
    return parse_pattern(pattern, &parts) &&
           format_text(out, PATH_MAX, "%.*s%0*zu%s", parts.stem, pattern, parts.digits, frame,
                       parts.extension) < PATH_MAX;
}

bool sequence_holds(const char *pattern, const char *path) {
    Pattern parts;
    char followed[PATH_MAX], frame[PATH_MAX];
    if (!parse_pattern(pattern, &parts) || path_follow(path, followed)) return false;
    const size_t stem = (size_t)(pattern + parts.stem - path_name(pattern));
    const char *name = path_name(followed);
    return strlen(name) > stem && sequence_name(pattern, strtoul(name + stem, NULL, 10), frame) &&
           same_file(frame, path);
}

typedef struct SequenceFrame {
    off_t end; /* in the sink's file */
    OutFile *file;
} SequenceFrame;

typedef struct SequenceSink {
    Sink sink;
    PngWriter *writer;
    SequenceFrame *frames;
    size_t count, capacity;
} SequenceSink;

static void sequence_check(const OutputFormat *format, const OutputOptions *options, Diag *diag) {
    (void)format;
    if (options->frames <= SEQUENCE_LIMIT) return;
    diag_error(diag, NOWHERE, "the clip would be %" PRId64 " files, and the limit is %d",
               options->frames, SEQUENCE_LIMIT);
    diag_hint(diag, "lower the fps, or render a part with --from and --to");
}

static bool sequence_open(Sink *sink, Diag *diag) {
    SequenceSink *sequence = (SequenceSink *)sink;
    sequence->writer = png_writer_create(&sink->options, sink->file);
    return sequence->writer || diag_no_memory(diag);
}

static bool sequence_frame(Sink *sink, const Canvas *canvas, Diag *diag) {
    SequenceSink *sequence = (SequenceSink *)sink;
    if (!RESERVE(sequence->frames, sequence->capacity, sequence->count + 1))
        return diag_no_memory(diag);
    if (!png_writer_add(sequence->writer, canvas, diag)) return false;
    const off_t end = lseek(outfile_descriptor(sink->file), 0, SEEK_CUR);
    if (end < 0) outfile_fail(sink->file, errno);
    sequence->frames[sequence->count++] = (SequenceFrame){end, NULL};
    return outfile_ok(sink->file, diag);
}

static bool park_frame(SequenceSink *sequence, size_t index, Diag *diag) {
    OutFile *all = sequence->sink.file;
    SequenceFrame *frame = &sequence->frames[index];
    const off_t start = index ? frame[-1].end : 0;
    const size_t length = (size_t)(frame->end - start);
    char name[PATH_MAX], *bytes = NEW(char, length);
    if (!bytes) return diag_no_memory(diag);
    if (!sequence_name(sequence->sink.path, index, name)) outfile_fail(all, ENAMETOOLONG);
    const ssize_t got = pread(outfile_descriptor(all), bytes, length, start);
    if (got != (ssize_t)length) outfile_fail(all, got < 0 ? errno : EIO);
    if (outfile_ok(all, diag)) frame->file = outfile_park(name, bytes, length, diag);
    mem_free(bytes);
    /* From the last frame back, so that the disk never holds the clip twice. */
    if (frame->file && ftruncate(outfile_descriptor(all), start)) outfile_fail(all, errno);
    return frame->file && outfile_ok(all, diag);
}

static bool sequence_finish(Sink *sink, Diag *diag) {
    SequenceSink *sequence = (SequenceSink *)sink;
    for (size_t i = sequence->count; i--;)
        if (!park_frame(sequence, i, diag)) return false;
    return true;
}

static bool sequence_commit(Sink *sink, Diag *diag) {
    SequenceSink *sequence = (SequenceSink *)sink;
    for (size_t i = 0; i < sequence->count; i++)
        if (!outfile_commit(sequence->frames[i].file, diag)) return false;
    char next[PATH_MAX];
    if (sequence_name(sink->path, sequence->count, next) && !access(next, F_OK)) {
        diag_warning(diag, NOWHERE, "\"%s\" is left from a longer sequence", next);
        diag_hint(diag, "delete it and those after it, or a player may run on into them");
    }
    return true;
}

static void sequence_close(Sink *sink) {
    SequenceSink *sequence = (SequenceSink *)sink;
    for (size_t i = 0; i < sequence->count; i++) outfile_destroy(sequence->frames[i].file);
    mem_free(sequence->frames);
    png_writer_destroy(sequence->writer);
}

const SinkClass sequence_sink = {sizeof(SequenceSink),      .check = sequence_check,
                                 .open = sequence_open,     .picture = sequence_frame,
                                 .finish = sequence_finish, .commit = sequence_commit,
                                 .close = sequence_close};
