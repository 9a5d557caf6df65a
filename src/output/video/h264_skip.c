/* Clause and table numbers are those of ITU-T H.264. */
#include "output/video/h264_skip.h"

#include <string.h>

enum {
    NAL_SLICE = 1,
    NAL_SEQUENCE = 7,
    NAL_PICTURE = 8,
    NAL_REFERENCE = 2 << 5,
    PROFILE_HIGH = 100,
    ORDER_AS_CODED = 2,
    SLICE_ALL_P = 5,
    HIGHEST_QP = 51,
    LAST_CABAC_TABLE = 2
};

typedef struct BitReader {
    const uint8_t *bytes;
    size_t length, at; /* in bytes; in bits */
} BitReader;

/* Ones beyond the end, so that every number ends. */
static unsigned read_bits(BitReader *reader, unsigned count) {
    unsigned value = 0;
    for (; count; count--, reader->at++) {
        const unsigned byte = reader->at / 8 < reader->length ? reader->bytes[reader->at / 8] : 255;
        value = value << 1 | (byte >> (7 - reader->at % 8) & 1);
    }
    return value;
}

/* Exp-Golomb (9.1). */
static unsigned read_number(BitReader *reader) {
    unsigned zeros = 0;
    while (zeros < 16 && !read_bits(reader, 1)) zeros++;
    return (1U << zeros) - 1 + read_bits(reader, zeros);
}

/* The fields read here come too early in a unit for an escape byte. */
static BitReader find_unit(const uint8_t *bytes, size_t length, unsigned type) {
    for (size_t i = 0; i + 4 < length; i++)
        if (!memcmp(bytes + i, "\0\0\1", 3) && (bytes[i + 3] & 31U) == type)
            return (BitReader){bytes + i + 4, length - i - 4, 0};
    return (BitReader){0};
}

/* 7.3.2.1.1 */
static bool read_sequence(BitReader reader, H264Stream *stream) {
    if (read_bits(&reader, 8) != PROFILE_HIGH) return false;
    read_bits(&reader, 16);                           /* constraints and level */
    for (int i = 0; i < 4; i++) read_number(&reader); /* its id, chroma format and depths */
    if (read_bits(&reader, 2)) return false;          /* lossless, or scaling lists */
    stream->number_bits = read_number(&reader) + 4;
    if (stream->number_bits > 16 || read_number(&reader) != ORDER_AS_CODED) return false;
    read_number(&reader);
    read_bits(&reader, 1);
    stream->blocks = read_number(&reader) + 1;
    stream->blocks *= read_number(&reader) + 1;
    return read_bits(&reader, 1); /* progressive */
}

/* 7.3.2.2 */
static bool read_picture(BitReader reader, H264Stream *stream) {
    stream->parameter_set = read_number(&reader);
    read_number(&reader);
    stream->cabac = read_bits(&reader, 1);
    read_bits(&reader, 1);
    if (read_number(&reader)) return false; /* slice groups */
    read_number(&reader);
    read_number(&reader);
    if (read_bits(&reader, 3) >> 2) return false; /* weighted prediction */
    const int code = (int)read_number(&reader);
    stream->initial_qp = 26 + (code % 2 ? (code + 1) / 2 : -code / 2);
    read_number(&reader);
    read_number(&reader);
    stream->deblocking_control = read_bits(&reader, 1);
    read_bits(&reader, 1);
    return !read_bits(&reader, 1) && stream->initial_qp <= HIGHEST_QP; /* no redundant pictures */
}

H264Stream h264_stream(const uint8_t *headers, size_t length) {
    H264Stream stream = {0};
    stream.can_skip = read_sequence(find_unit(headers, length, NAL_SEQUENCE), &stream) &&
                      read_picture(find_unit(headers, length, NAL_PICTURE), &stream);
    return stream;
}

typedef struct BitWriter {
    Buffer *out;
    unsigned byte, filled, zeros; /* `zeros` counts whole bytes just written */
} BitWriter;

static void write_bits(BitWriter *writer, unsigned value, unsigned count) {
    while (count--) {
        writer->byte = writer->byte << 1 | (value >> count & 1);
        if (++writer->filled < 8) continue;
        if (writer->zeros == 2 && writer->byte <= 3) { /* it would look like a start code */
            buffer_add(writer->out, "\3");
            writer->zeros = 0;
        }
        buffer_append(writer->out, &(uint8_t){(uint8_t)writer->byte}, 1);
        writer->zeros = writer->byte ? 0 : writer->zeros + 1;
        writer->byte = writer->filled = 0;
    }
}

static void write_number(BitWriter *writer, unsigned value) {
    unsigned zeros = 0;
    while ((value + 1) >> (zeros + 1)) zeros++;
    write_bits(writer, 0, zeros);
    write_bits(writer, value + 1, zeros + 1);
}

static void pad(BitWriter *writer, unsigned bit) {
    while (writer->filled) write_bits(writer, bit, 1);
}

/* 7.3.3. The quantiser changes no pixel of a skipped block. */
static void write_header(BitWriter *writer, const H264Stream *stream, uint64_t since_key) {
    write_bits(writer, NAL_REFERENCE | NAL_SLICE, 8);
    write_number(writer, 0); /* the first block */
    write_number(writer, SLICE_ALL_P);
    write_number(writer, stream->parameter_set);
    write_bits(writer, (unsigned)since_key, stream->number_bits); /* it wraps round */
    write_bits(writer, 1, 1); /* a count of references follows, less one */
    write_number(writer, 0);
    write_bits(writer, 0, 2); /* they are listed and marked as usual */
    if (stream->cabac) write_number(writer, LAST_CABAC_TABLE);
    const unsigned rise = (unsigned)(HIGHEST_QP - stream->initial_qp);
    write_number(writer, rise ? 2 * rise - 1 : 0);
    if (stream->deblocking_control) write_number(writer, 1); /* off */
}

static unsigned renormalise(BitWriter *writer, unsigned range) {
    if (range >= 256) return range;
    write_bits(writer, 0, 1);
    return 2 * range;
}

/* 9.3.4. With that table and quantiser, "skipped" starts as the likelier symbol, in state 44. So
 * the interval only ever shrinks from above, and the code is zeros until the slice ends. */
static void write_cabac_skips(BitWriter *writer, unsigned blocks) {
    static const uint8_t unlikely_range[][4] = {
        /* table 9-44, states 44 to 62 */
        {14, 18, 21, 24}, {14, 17, 20, 23}, {13, 16, 19, 22}, {12, 15, 18, 21}, {12, 14, 17, 20},
        {11, 14, 16, 19}, {11, 13, 15, 18}, {10, 12, 15, 17}, {10, 12, 14, 16}, {9, 11, 13, 15},
        {9, 11, 12, 14},  {8, 10, 12, 14},  {8, 9, 11, 13},   {7, 9, 11, 12},   {7, 9, 10, 12},
        {7, 8, 10, 11},   {6, 8, 9, 11},    {6, 7, 9, 10},    {6, 7, 8, 9}};
    pad(writer, 1);
    unsigned range = 510;
    for (unsigned block = 0; block < blocks; block++) {
        const size_t state = min_size(block, COUNT_OF(unlikely_range) - 1);
        range = renormalise(writer, range - unlikely_range[state][range >> 6 & 3]) - 2;
        if (block + 1 < blocks) range = renormalise(writer, range);
    }
    write_bits(writer, range | 1, 9); /* the end of the slice, whose last bit is the stop bit */
}

void h264_skip_frame(const H264Stream *stream, uint64_t since_key, Buffer *out) {
    BitWriter writer = {.out = out};
    buffer_append(out, "\0\0\0\1", 4);
    write_header(&writer, stream, since_key);
    if (stream->cabac) {
        write_cabac_skips(&writer, stream->blocks);
    } else {
        write_number(&writer, stream->blocks);
        write_bits(&writer, 1, 1); /* the stop bit */
    }
    pad(&writer, 0);
}
