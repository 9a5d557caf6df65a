#include "output/video/h264_units.h"

#include "base/buffer.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

enum { PREFIX = 4, NAL_TYPE_MASK = 31, NAL_SUPPLEMENT = 6 };

/* Just after the next 0 0 1, or `end`. */
static const uint8_t *next_unit(const uint8_t *at, const uint8_t *end) {
    for (const uint8_t *one = at + 2; one < end && (one = memchr(one, 1, (size_t)(end - one)));
         one++)
        if (!one[-1] && !one[-2]) return one + 1;
    return end;
}

int h264_tidy_packet(AVPacket *packet) {
    const uint8_t *end = packet->data + packet->size;
    Buffer tidy = {0};
    for (const uint8_t *unit = next_unit(packet->data, end), *next; unit < end; unit = next) {
        next = next_unit(unit, end);
        const uint8_t *stop = next < end ? next - 3 : end;
        while (stop > unit && !stop[-1]) stop--; /* no unit ends in a zero */
        if ((*unit & NAL_TYPE_MASK) == NAL_SUPPLEMENT) continue;
        buffer_append(&tidy, "\0\0\0\1", PREFIX);
        buffer_append(&tidy, unit, (size_t)(stop - unit));
    }
    AVPacket *copy = tidy.failed ? NULL : libav.av_packet_alloc();
    const int error = copy ? libav.av_new_packet(copy, (int)tidy.length) : AVERROR(ENOMEM);
    if (!error) {
        memcpy(copy->data, buffer_text(&tidy), tidy.length);
        copy->pts = packet->pts;
        copy->dts = packet->dts;
        copy->flags = packet->flags & AV_PKT_FLAG_KEY;
        libav.av_packet_unref(packet);
        libav.av_packet_move_ref(packet, copy);
    }
    libav.av_packet_free(&copy);
    buffer_free(&tidy);
    return error;
}

bool h264_restore_start_codes(uint8_t *bytes, size_t length) {
    while (length > PREFIX) {
        const size_t unit = PREFIX + (size_t)AV_RB32(bytes);
        if (unit > length) return false;
        AV_WB32(bytes, 1);
        bytes += unit;
        length -= unit;
    }
    return !length;
}
