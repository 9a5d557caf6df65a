/* The scene in a PNG or an MP4. No search would guess a CRC, so input that starts with the type of
 * a text chunk, or with "uuid", is first wrapped as a valid chunk or box. After "uuix" it is the
 * box of an MP4's index of chunks. */
#include "support.h"

#include "job/request.h"
#include "output/recipe.h"
#include "output/video/reuse.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

enum { TYPE_SIZE = 4, BOX_PREFIX = 28 };

#define ADD_LITERAL(file, literal) buffer_append(file, literal, sizeof(literal) - 1)

static void add32(Buffer *file, uint64_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) buffer_append(file, &(uint8_t){value >> shift}, 1);
}

static void wrap(const uint8_t *data, size_t size, Buffer *file) {
    if (size >= TYPE_SIZE && !memcmp(data + 2, "Xt", 2)) {
        ADD_LITERAL(file, "\x89PNG\r\n\x1A\n");
        add32(file, size - TYPE_SIZE);
        buffer_append(file, data, size);
        add32(file, crc32_z(0, data, size));
    } else if (size >= TYPE_SIZE && !memcmp(data, "uui", 3)) {
        ADD_LITERAL(file, "\0\0\0\bftyp");
        add32(file, BOX_PREFIX + size - TYPE_SIZE);
        ADD_LITERAL(file, "uuidmarey\xC4\x4E\x1B\x9A\x57\x30\xE8\x82\xD6\x0F");
        buffer_add(file, data[3] == 'x' ? "\x72" : "\x71");
        add32(file, crc32_z(0, data + TYPE_SIZE, size - TYPE_SIZE));
        buffer_append(file, data + TYPE_SIZE, size - TYPE_SIZE);
    } else {
        buffer_append(file, data, size);
    }
}

static void check_text(const Buffer *text, Diag *diag) {
    const Request request = {.outputs = (const char *[]){"a.png"},
                             .output_count = 1,
                             .excerpt = excerpt_read(buffer_text(text), NOWHERE)};
    request_check(&request, diag);
    Arena arena = {0};
    const RecipeSound *sound = NULL;
    REQUIRE(recipe_sound_read(buffer_text(text), "a.mp4", &arena, &sound));
    REQUIRE(!sound || (sound->count && isfinite(sound->starts[sound->count - 1])));
    arena_free(&arena);
    Document *document = document_parse("a.png", buffer_text(text), text->length, diag);
    REQUIRE(document || !diag_ok(diag));
    document_free(document);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer file = {0}, text = {0};
    wrap(data, size, &file);
    const int descriptor = memfd_create("picture", 0);
    REQUIRE(write(descriptor, buffer_text(&file), file.length) == (ssize_t)file.length);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);

    Diag diag = {0};
    const bool found = recipe_read(path, &text, &diag);
    if (found) check_text(&text, &diag);
    settle(found, &diag);
    REQUIRE(libav_load(&diag));
    OldVideo *old = old_video_open(path);
    PacketList packets = old_video_find(old, 0);
    packet_list_free(&packets);
    old_video_find_sound(old, 1);
    old_video_close(old);
    close(descriptor);
    buffer_free(&file);
    buffer_free(&text);
    return 0;
}
