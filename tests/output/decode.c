#include "output/decode.h"

#include "base/format.h"
#include "support/check.h"

#include <libavutil/pixdesc.h>
#include <limits.h>

static void send_packet(Decoded *decoded, AVCodecContext *context, const AVPacket *packet) {
    assert_int_equal(avcodec_send_packet(context, packet), 0);
    for (;;) {
        AVFrame *frame = av_frame_alloc();
        assert_non_null(frame);
        const int error = avcodec_receive_frame(context, frame);
        if (error) {
            av_frame_free(&frame);
            assert_true(error == AVERROR(EAGAIN) || error == AVERROR_EOF);
            return;
        }
        assert_true(decoded->count < DECODED_LIMIT && !frame->decode_error_flags);
        decoded->frames[decoded->count++] = frame;
    }
}

static AVCodecContext *open_decoder(const AVStream *stream, const char *name) {
    const AVCodec *codec = name ? avcodec_find_decoder_by_name(name)
                                : avcodec_find_decoder(stream->codecpar->codec_id);
    AVCodecContext *context = avcodec_alloc_context3(codec);
    assert_non_null(context);
    assert_true(avcodec_parameters_to_context(context, stream->codecpar) >= 0);
    context->err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK | AV_EF_BITSTREAM | AV_EF_BUFFER;
    assert_int_equal(avcodec_open2(context, codec, NULL), 0);
    return context;
}

Decoded decode(const char *path, const char *decoder) {
    Decoded decoded = {0};
    char url[PATH_MAX];
    format_text(url, sizeof url, "file:%s", path);
    const int level = av_log_get_level(); /* the sinks must be quiet without this */
    av_log_set_level(AV_LOG_ERROR);
    assert_int_equal(avformat_open_input(&decoded.file, url, NULL, NULL), 0);
    assert_true(avformat_find_stream_info(decoded.file, NULL) >= 0);
    decoded.stream = decoded.file->streams[0];
    AVCodecContext *context = open_decoder(decoded.stream, decoder);
    AVPacket *packet = av_packet_alloc();
    assert_non_null(packet);
    for (size_t count = 0; av_read_frame(decoded.file, packet) >= 0; av_packet_unref(packet)) {
        if (packet->stream_index) continue;
        assert_true(count < DECODED_LIMIT);
        decoded.sizes[count] = packet->size;
        decoded.keys[count++] = packet->flags & AV_PKT_FLAG_KEY;
        decoded.seconds = fmax(decoded.seconds, (double)(packet->pts + packet->duration) *
                                                    av_q2d(decoded.stream->time_base));
        send_packet(&decoded, context, packet);
    }
    send_packet(&decoded, context, NULL);
    av_packet_free(&packet);
    avcodec_free_context(&context);
    av_log_set_level(level);
    return decoded;
}

void decoded_free(Decoded *decoded) {
    for (size_t i = 0; i < decoded->count; i++) av_frame_free(&decoded->frames[i]);
    avformat_close_input(&decoded->file);
}

double frame_time(const Decoded *decoded, size_t frame) {
    return (double)decoded->frames[frame]->pts * av_q2d(decoded->stream->time_base);
}

int frame_sample(const AVFrame *frame, int component, int x, int y) {
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(frame->format);
    if (component == 1 || component == 2) {
        x >>= layout->log2_chroma_w;
        y >>= layout->log2_chroma_h;
    }
    uint16_t value;
    av_read_image_line(&value, (const uint8_t **)frame->data, frame->linesize, layout, x, y,
                       component, 1, 0);
    return value;
}
