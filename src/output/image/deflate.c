/* libdeflate is twice as fast as zlib, but writes only whole streams. A piece this short comes out
 * as a single block, whose first bit marks it as the last. Clearing that bit and adding an empty
 * stored block, which ends on a whole byte, opens the stream again. */
#include "output/image/deflate.h"

#include "base/memory.h"

#include <libdeflate.h>
#include <string.h>

enum {
    PIECE = 32768,
    PACKED_ROOM = 2 * PIECE,
    FASTEST_LEVEL = 1,
    LAST_BLOCK = 1, /* masks of a block's first byte */
    BLOCK_TYPE = 6,
    TOP_THREE_BITS = 0xE0
};

/* An empty stored block is three zero bits, padding to a whole byte, and these. */
static const uint8_t empty_length[] = {0x00, 0x00, 0xFF, 0xFF};
static const uint8_t end_of_stream[] = {0x03, 0x00};

struct Deflater {
    struct libdeflate_compressor *compressor;
    struct libdeflate_decompressor *decompressor;
    uint8_t packed[PACKED_ROOM + sizeof empty_length + sizeof end_of_stream], unpacked[PIECE];
};

Deflater *deflater_create(void) {
    Deflater *deflater = NEW(Deflater, 1);
    if (!deflater) return NULL;
    deflater->compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    deflater->decompressor = libdeflate_alloc_decompressor();
    if (deflater->compressor && deflater->decompressor) return deflater;
    deflater_destroy(deflater);
    return NULL;
}

void deflater_destroy(Deflater *deflater) {
    if (!deflater) return;
    libdeflate_free_compressor(deflater->compressor);
    libdeflate_free_decompressor(deflater->decompressor);
    mem_free(deflater);
}

/* Whether the zeros that pad the block's last byte can serve as the empty block's three bits. The
 * library does not say where a block ends, so this tries the stream that assumes so. */
static bool has_spare_bits(Deflater *deflater, size_t size, size_t length) {
    uint8_t *end = deflater->packed + size;
    if (end[-1] & TOP_THREE_BITS) return false;
    memcpy(end, empty_length, sizeof empty_length);
    memcpy(end + sizeof empty_length, end_of_stream, sizeof end_of_stream);
    return libdeflate_deflate_decompress(deflater->decompressor, deflater->packed,
                                         size + sizeof empty_length + sizeof end_of_stream,
                                         deflater->unpacked, length, NULL) == LIBDEFLATE_SUCCESS;
}

void deflater_add(Deflater *deflater, const uint8_t *bytes, size_t length, Buffer *out) {
    uint8_t *packed = deflater->packed;
    for (size_t piece = PIECE; length;) {
        piece = min_size(piece, length);
        const size_t size =
            libdeflate_deflate_compress(deflater->compressor, bytes, piece, packed, PACKED_ROOM);
        if (!(packed[0] & LAST_BLOCK)) { /* it made several blocks */
            piece /= 2;
            continue;
        }
        packed[0] ^= LAST_BLOCK;
        buffer_append(out, packed, size);
        if (packed[0] & BLOCK_TYPE) { /* a stored block ends on a whole byte already */
            if (!has_spare_bits(deflater, size, piece)) buffer_append(out, "", 1);
            buffer_append(out, empty_length, sizeof empty_length);
        }
        bytes += piece;
        length -= piece;
    }
}
