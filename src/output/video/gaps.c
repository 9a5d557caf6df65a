#include "output/video/gaps.h"

#include <string.h>

int gaps_open(Gaps *gaps, Muxer *muxer, Coding coding, const AVCodecContext *encoder) {
    *gaps =
        (Gaps){muxer, coding, .last = libav.av_packet_alloc(), .filler = libav.av_packet_alloc()};
    if (coding == CODING_H264) {
        gaps->h264 = h264_stream(encoder->extradata, (size_t)encoder->extradata_size);
        if (!bit_rate_open(&gaps->meter, (Rate){encoder->framerate.num, encoder->framerate.den}))
            return AVERROR(ENOMEM);
    }
    gaps->allowed = gaps->h264.can_skip || coding == CODING_PRORES || coding == CODING_GIF;
    return gaps->last && gaps->filler ? 0 : AVERROR(ENOMEM);
}

/* ProRes frames stand alone, so there a copy of the last will do. */
static int make_filler(Gaps *gaps, int64_t time) {
    if (gaps->coding != CODING_H264) return libav.av_packet_ref(gaps->filler, gaps->last);
    buffer_clear(&gaps->bytes);
    h264_skip_frame(&gaps->h264, (uint64_t)(time - gaps->key_time), &gaps->bytes);
    if (gaps->bytes.failed || libav.av_new_packet(gaps->filler, (int)gaps->bytes.length))
        return AVERROR(ENOMEM);
    memcpy(gaps->filler->data, gaps->bytes.data, gaps->bytes.length);
    return 0;
}

static int write_filler(Gaps *gaps, Diag *diag) {
    if (gaps->coding == CODING_H264) bit_rate_add(&gaps->meter, (uint32_t)gaps->filler->size);
    return muxer_write(gaps->muxer, gaps->filler, diag);
}

/* Writes the packet that waits, and all that shows from then until `end`. */
static int write_last(Gaps *gaps, int64_t end, Diag *diag) {
    AVPacket *last = gaps->last;
    if (!last->size) return 0;
    /* A GIF's frame simply lasts. Others need a duration too, or the final one is lost. */
    last->duration = gaps->coding == CODING_GIF ? end - last->pts : 1;
    if (last->flags & AV_PKT_FLAG_KEY) gaps->key_time = last->pts;
    int error = libav.av_packet_ref(gaps->filler, last);
    if (!error) error = write_filler(gaps, diag);
    for (int64_t time = last->pts + last->duration; gaps->allowed && time < end && !error; time++) {
        error = make_filler(gaps, time);
        gaps->filler->pts = gaps->filler->dts = time;
        gaps->filler->duration = 1;
        if (!error) error = write_filler(gaps, diag);
    }
    libav.av_packet_unref(last);
    return error;
}

int gaps_write(Gaps *gaps, AVPacket *packet, Diag *diag) {
    const int error = write_last(gaps, packet->pts, diag);
    libav.av_packet_move_ref(gaps->last, packet);
    return error;
}

int gaps_finish(Gaps *gaps, int64_t end, Diag *diag) { return write_last(gaps, end, diag); }

void gaps_close(Gaps *gaps) {
    libav.av_packet_free(&gaps->last);
    libav.av_packet_free(&gaps->filler);
    buffer_free(&gaps->bytes);
    bit_rate_close(&gaps->meter);
}
