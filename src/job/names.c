#include "job/names.h"

#include "output/output.h"
#include "output/path.h"

#include <string.h>

enum { SLUG_LIMIT = 60 }; /* bytes */

/* The dot that starts it, or the end of the path. */
static const char *extension_of(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

void name_add_stem(const char *path, Buffer *out) {
    const char *name = path_name(path);
    buffer_append(out, name, (size_t)(extension_of(path) - name));
}

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

/* Beyond ASCII, all but the blocks of controls, spaces and punctuation: U+0080 to U+00BF and U+2000
 * to U+206F. They hold the marks that hide or reorder text. */
static bool belongs_in_name(const char *character) {
    const unsigned char first = (unsigned char)character[0], second = (unsigned char)character[1];
    if (first < 0x80)
        return (first >= '0' && first <= '9') || ((first | 0x20) >= 'a' && (first | 0x20) <= 'z');
    return first != 0xC2 && !(first == 0xE2 && (second == 0x80 || second == 0x81));
}

void name_add_slug(const char *text, Buffer *out) {
    size_t written = 0;
    bool gap = false;
    for (size_t length; *text; text += length) {
        for (length = 1; is_continuation(text[length]);) length++;
        if (!belongs_in_name(text)) {
            gap = written > 0;
            continue;
        }
        written += gap + length;
        if (written > SLUG_LIMIT) return;
        if (gap) buffer_add(out, "-");
        gap = false;
        const char lowered = (char)(*text | 0x20); /* digits have that bit already */
        buffer_append(out, length == 1 ? &lowered : text, length);
    }
}

const char *name_segment(Arena *arena, const char *path, size_t number, size_t count,
                         const char *name) {
    const OutputFormat *format = output_format(path, NULL);
    const bool numbered = format && format->numbered; /* the frame's number must stay last */
    const char *rest = numbered ? strrchr(path, '%') : extension_of(path);
    const bool parted = rest == path_name(path) || (numbered && strchr("-_", rest[-1]));
    int digits = 2;
    for (size_t more = count / 100; more; more /= 10) digits++;
    Buffer slug = {0};
    name_add_slug(name, &slug);
    const char *result = arena_printf(arena, "%.*s%s%0*zu%s%s%s%s", (int)(rest - path), path,
                                      parted ? "" : "-", digits, number, slug.length ? "-" : "",
                                      buffer_text(&slug), numbered ? "-" : "", rest);
    if (slug.failed) result = NULL;
    buffer_free(&slug);
    return result;
}
