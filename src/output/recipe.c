#include "output/recipe.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    PART_LIMIT = 1 << 20, /* chunks or boxes walked */
    BOX_HEAD = 8,
    BOX_PREFIX = BOX_HEAD + 16 + 4,
    CHUNK_HEAD = 8,
    CHUNK_CRC = 4,
    CHUNK_SLACK = 1024 /* a text chunk's fields before the text */
};

static const uint8_t png_signature[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
/* The last byte is raised by the BoxKind. */
static const uint8_t box_identifier[16] = {0x6D, 0x61, 0x72, 0x65, 0x79, 0xC4, 0x4E, 0x1B,
                                           0x9A, 0x57, 0x30, 0xE8, 0x82, 0xD6, 0x0F, 0x71};

typedef enum RecipeSearch { FOUND, ABSENT, DAMAGED, TOO_LONG, FOREIGN, NO_MEMORY } RecipeSearch;

typedef struct RecipeReader {
    int descriptor;
    uint64_t size;
} RecipeReader;

static uint32_t load32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void store32(uint8_t *bytes, uint64_t value) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void store_identifier(uint8_t *bytes, BoxKind kind) {
    memcpy(bytes, box_identifier, sizeof box_identifier);
    bytes[sizeof box_identifier - 1] += (uint8_t)kind;
}

void mp4_write_box(OutFile *file, BoxKind kind, const void *bytes, size_t length) {
    uint8_t prefix[BOX_PREFIX] = {[4] = 'u', 'u', 'i', 'd'};
    store32(prefix, BOX_PREFIX + length);
    store_identifier(prefix + BOX_HEAD, kind);
    store32(prefix + BOX_PREFIX - 4, crc32_z(0, bytes, length));
    outfile_write(file, prefix, sizeof prefix);
    outfile_write(file, bytes, length);
}

static bool read_at(const RecipeReader *reader, uint64_t at, void *bytes, size_t length) {
    return pread(reader->descriptor, bytes, length, (off_t)at) == (ssize_t)length;
}

/* Appends bytes of the file that must have this CRC. */
static RecipeSearch read_checked(const RecipeReader *reader, uint64_t at, uint64_t length,
                                 uint32_t crc, Buffer *out) {
    uint8_t block[4096];
    uLong sum = 0;
    for (const uint64_t end = at + length; at < end; at += sizeof block) {
        const size_t part = min_size(sizeof block, end - at);
        if (!read_at(reader, at, block, part)) return DAMAGED;
        sum = crc32_z(sum, block, part);
        buffer_append(out, block, part);
    }
    return out->failed ? NO_MEMORY : sum == crc ? FOUND : DAMAGED;
}

static RecipeSearch inflate_text(const char *bytes, size_t length, Buffer *out) {
    z_stream stream = {.next_in = (uint8_t *)bytes, .avail_in = (unsigned)length};
    if (inflateInit(&stream) != Z_OK) return NO_MEMORY;
    int status = Z_OK;
    while (status == Z_OK && stream.total_out <= RECIPE_LIMIT) {
        uint8_t block[4096];
        stream.next_out = block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_append(out, block, sizeof block - stream.avail_out);
    }
    inflateEnd(&stream);
    if (stream.total_out > RECIPE_LIMIT) return TOO_LONG;
    return status == Z_STREAM_END ? FOUND : status == Z_MEM_ERROR ? NO_MEMORY : DAMAGED;
}

/* `chunk` is terminated, and starts with its type and our keyword. We write plain iTXt, but a
 * program that recompresses the picture may keep the text in any of PNG's forms. */
static RecipeSearch unpack_chunk(const Buffer *chunk, Buffer *out) {
    const char *type = buffer_text(chunk), *end = type + chunk->length;
    const char *at = type + 4 + sizeof RECIPE_KEYWORD;
    bool packed = *type == 'z';
    if (packed) at++;
    if (*type == 'i') {
        packed = *at;
        at += min_size(2, (size_t)(end - at));
        for (int field = 0; field < 2 && at <= end; field++) at += strlen(at) + 1;
    }
    if (at > end) return DAMAGED;
    if (packed) return inflate_text(at, (size_t)(end - at), out);
    buffer_append(out, at, (size_t)(end - at));
    return FOUND;
}

static bool is_our_chunk(const RecipeReader *reader, uint64_t at, const uint8_t head[CHUNK_HEAD]) {
    char keyword[sizeof RECIPE_KEYWORD];
    const uint8_t *type = head + 4;
    return (!memcmp(type, "iTXt", 4) || !memcmp(type, "zTXt", 4) || !memcmp(type, "tEXt", 4)) &&
           load32(head) >= sizeof keyword &&
           read_at(reader, at + CHUNK_HEAD, keyword, sizeof keyword) &&
           !memcmp(keyword, RECIPE_KEYWORD, sizeof keyword);
}

static RecipeSearch read_chunk(const RecipeReader *reader, uint64_t at, uint64_t length,
                               Buffer *out) {
    uint8_t crc[CHUNK_CRC];
    if (!read_at(reader, at + CHUNK_HEAD + length, crc, sizeof crc)) return DAMAGED;
    if (length > RECIPE_LIMIT + CHUNK_SLACK) return TOO_LONG;
    Buffer chunk = {0};
    RecipeSearch result = read_checked(reader, at + 4, length + 4, load32(crc), &chunk);
    if (result == FOUND) result = unpack_chunk(&chunk, out);
    buffer_free(&chunk);
    return result;
}

static RecipeSearch search_png(const RecipeReader *reader, Buffer *out) {
    uint64_t at = sizeof png_signature;
    uint8_t head[CHUNK_HEAD];
    for (int parts = 0; parts < PART_LIMIT && read_at(reader, at, head, sizeof head); parts++) {
        if (!memcmp(head + 4, "IEND", 4)) return ABSENT;
        if (is_our_chunk(reader, at, head)) return read_chunk(reader, at, load32(head), out);
        at += CHUNK_HEAD + (uint64_t)load32(head) + CHUNK_CRC;
    }
    return DAMAGED;
}

static RecipeSearch search_mp4(const RecipeReader *reader, BoxKind kind, Buffer *out) {
    uint8_t identifier[sizeof box_identifier];
    store_identifier(identifier, kind);
    uint64_t at = 0;
    for (int parts = 0; parts < PART_LIMIT && at < reader->size; parts++) {
        uint8_t head[BOX_PREFIX] = {0};
        if (!read_at(reader, at, head, min_size(sizeof head, reader->size - at))) return DAMAGED;
        uint64_t size = load32(head);
        if (size == 0) size = reader->size - at;
        if (size == 1) size = (uint64_t)load32(head + 8) << 32 | load32(head + 12);
        if (size < BOX_HEAD || size > reader->size - at) return DAMAGED;
        if (size >= BOX_PREFIX && !memcmp(head + 4, "uuid", 4) &&
            !memcmp(head + BOX_HEAD, identifier, sizeof identifier)) {
            if (size - BOX_PREFIX > RECIPE_LIMIT) return TOO_LONG;
            return read_checked(reader, at + BOX_PREFIX, size - BOX_PREFIX,
                                load32(head + BOX_PREFIX - 4), out);
        }
        at += size;
    }
    return at == reader->size ? ABSENT : DAMAGED;
}

bool mp4_read_box(int descriptor, BoxKind kind, Buffer *out) {
    struct stat status;
    return !fstat(descriptor, &status) &&
           search_mp4(&(RecipeReader){descriptor, (uint64_t)status.st_size}, kind, out) == FOUND;
}

static RecipeSearch search(int descriptor, Buffer *text) {
    struct stat status;
    if (fstat(descriptor, &status) || !S_ISREG(status.st_mode)) return FOREIGN;
    const RecipeReader reader = {descriptor, (uint64_t)status.st_size};
    uint8_t start[sizeof png_signature];
    if (!read_at(&reader, 0, start, sizeof start)) return FOREIGN;
    RecipeSearch result = FOREIGN;
    if (!memcmp(start, png_signature, sizeof start)) result = search_png(&reader, text);
    if (!memcmp(start + 4, "ftyp", 4)) result = search_mp4(&reader, BOX_RECIPE, text);
    if (result != FOUND) return result;
    if (text->failed) return NO_MEMORY;
    if (text->length > RECIPE_LIMIT) return TOO_LONG;
    return strlen(buffer_text(text)) == text->length ? FOUND : DAMAGED;
}

static bool report(RecipeSearch result, const char *path, Diag *diag) {
    switch (result) {
    case FOUND: return true;
    case NO_MEMORY: return diag_no_memory(diag);
    case ABSENT:
        diag_error(diag, NOWHERE, "\"%s\" carries no scene", path);
        return diag_hint(diag, "it was made with \"recipe: false\", or saved by another program; "
                               "use the scene's own file");
    case DAMAGED: diag_error(diag, NOWHERE, "\"%s\" is damaged or cut short", path); break;
    case FOREIGN: diag_error(diag, NOWHERE, "\"%s\" is not a PNG or an MP4", path); break;
    case TOO_LONG:
        diag_error(diag, NOWHERE, "the scene in \"%s\" is over the limit of %d MiB", path,
                   RECIPE_LIMIT >> 20);
        break;
    }
    return diag_hint(diag, "use the scene's own file, or another copy of this one");
}

bool recipe_read(const char *path, Buffer *out, Diag *diag) {
    /* Not blocking, in case it is a pipe. */
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        char cause[CAUSE_SIZE];
        diag_error(diag, NOWHERE, "cannot read \"%s\": %s", path, system_error_text(errno, cause));
        return diag_hint(diag, "check the name, and the file's permissions");
    }
    Buffer text = {0};
    RecipeSearch result = search(descriptor, &text);
    close(descriptor);
    if (result == FOUND) buffer_add(out, buffer_text(&text));
    if (out->failed) result = NO_MEMORY;
    buffer_free(&text);
    return report(result, path, diag);
}
