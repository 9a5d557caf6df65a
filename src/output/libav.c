#include "output/libav.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BLOCK = 1 << 16 };

/* A class may name a member that shifts the level of its messages. A format context has none for
 * that purpose, so it lends one that only avformat_find_stream_info reads, which we never call. */
void libav_silence(AVFormatContext *context, AVClass *storage) {
    *storage = *context->av_class;
    storage->log_level_offset_offset = offsetof(AVFormatContext, max_ts_probe);
    context->max_ts_probe = QUIET_LOG_OFFSET;
    context->av_class = storage;
}

static int read_block(void *opaque, uint8_t *bytes, int length) {
    ReadCursor *cursor = opaque;
    const ssize_t got = pread(cursor->descriptor, bytes, (size_t)length, cursor->at);
    if (got < 0) cursor->error = errno;
    if (got <= 0) return got ? AVERROR(cursor->error) : AVERROR_EOF;
    cursor->at += got;
    return (int)got;
}

static int64_t seek_reading(void *opaque, int64_t offset, int whence) {
    ReadCursor *cursor = opaque;
    struct stat status;
    if (whence & AVSEEK_SIZE)
        return fstat(cursor->descriptor, &status) ? AVERROR(errno) : status.st_size;
    if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0) return AVERROR(EINVAL);
    return cursor->at = offset;
}

AVIOContext *libav_open_reading(ReadCursor *cursor) {
    uint8_t *block = libav.av_malloc(READ_BLOCK);
    AVIOContext *io = block ? libav.avio_alloc_context(block, READ_BLOCK, 0, cursor, read_block,
                                                       NULL, seek_reading)
                            : NULL;
    if (!io) libav.av_free(block);
    return io;
}

void libav_close_io(AVIOContext *io) {
    if (io) libav.av_freep((void *)&io->buffer);
    libav.avio_context_free(&io);
}

static int refuse_to_open(AVFormatContext *context, AVIOContext **io, const char *url, int flags,
                          AVDictionary **options) {
    (void)context, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

int demuxer_open(Demuxer *demuxer, int descriptor, const char *container, AVDictionary **options) {
    const AVInputFormat *format = libav.av_find_input_format(container);
    if (!format) return AVERROR_DEMUXER_NOT_FOUND;
    demuxer->cursor = (ReadCursor){.descriptor = descriptor};
    demuxer->io = libav_open_reading(&demuxer->cursor);
    AVFormatContext *context = demuxer->context = libav.avformat_alloc_context();
    if (!demuxer->io || !context) return AVERROR(ENOMEM);
    libav_silence(context, &demuxer->quiet_class);
    context->pb = demuxer->io;
    context->io_open = refuse_to_open;
    context->flags |= AVFMT_FLAG_CUSTOM_IO;
    const int error = libav.avformat_open_input(&demuxer->context, "", format, options);
    return error < 0 ? error : 0;
}

void demuxer_close(Demuxer *demuxer) {
    libav.avformat_close_input(&demuxer->context);
    libav_close_io(demuxer->io);
    demuxer->io = NULL;
}
