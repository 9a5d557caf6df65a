#include "scene/packing.h"

#include "base/hash.h"

#include <libdeflate.h>
#include <string.h>

enum { PIECE_BYTES = 3000, QUICK_ABOVE = 1 << 20 /* bytes */, GZIP_TRAILER = 4 };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static const Node *encode_piece(Builder *builder, const unsigned char *bytes, size_t length) {
    char *text = builder_alloc(builder, (length + 2) / 3 * 4 + 1, 1);
    for (size_t i = 0, at = 0; text && i < length; i += 3) {
        const size_t count = min_size(length - i, 3);
        uint32_t group = 0;
        for (size_t k = 0; k < count; k++) group |= (uint32_t)bytes[i + k] << (16 - 8 * k);
        for (size_t k = 0; k < 4; k++)
            text[at++] = (char)(k <= count ? alphabet[group >> (18 - 6 * k) & 63] : '=');
    }
    return node_scalar(builder, text, NOWHERE);
}

const Node *pack_bytes(Builder *builder, const char *bytes, size_t length) {
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(length > QUICK_ABOVE ? 1 : 6);
    const size_t room = compressor ? libdeflate_gzip_compress_bound(compressor, length) : 0;
    unsigned char *packed = compressor ? mem_alloc(room, 1) : NULL;
    Node *list = NULL;
    if (packed) {
        const size_t size = libdeflate_gzip_compress(compressor, bytes, length, packed, room);
        list = node_collection(builder, NODE_LIST, (size + PIECE_BYTES - 1) / PIECE_BYTES, NOWHERE);
        for (size_t i = 0; list && i < list->count; i++)
            list->items[i] = encode_piece(builder, packed + i * PIECE_BYTES,
                                          min_size(size - i * PIECE_BYTES, PIECE_BYTES));
    } else {
        diag_no_memory(builder->diag);
        builder->exhausted = true;
    }
    mem_free(packed);
    if (compressor) libdeflate_free_compressor(compressor);
    return builder->exhausted ? NULL : list;
}

UnpackResult unpack_begin(List pieces, Buffer *packed, size_t *length) {
    uint32_t bits = 0, held = 0;
    for (size_t i = 0; i < pieces.count; i++) {
        for (const char *at = LIST_ITEM(pieces, Text, i)->text; *at && *at != '='; at++) {
            const char *digit = strchr(alphabet, *at);
            if (!digit) return UNPACK_DAMAGED;
            bits = (bits << 6 | (uint32_t)(digit - alphabet)) & 0xFFFF;
            held += 6;
            if (held < 8) continue;
            held -= 8;
            buffer_append(packed, &(unsigned char){(unsigned char)(bits >> held)}, 1);
        }
    }
    if (packed->failed) return UNPACK_NO_MEMORY;
    if (packed->length < GZIP_TRAILER) return UNPACK_DAMAGED;
    *length =
        (size_t)load_little_endian(packed->data + packed->length - GZIP_TRAILER, GZIP_TRAILER);
    return UNPACK_DONE;
}

UnpackResult unpack_finish(const Buffer *packed, char *bytes, size_t length) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor) return UNPACK_NO_MEMORY;
    const enum libdeflate_result result =
        libdeflate_gzip_decompress(decompressor, packed->data, packed->length, bytes, length, NULL);
    libdeflate_free_decompressor(decompressor);
    return result == LIBDEFLATE_SUCCESS ? UNPACK_DONE : UNPACK_DAMAGED;
}
