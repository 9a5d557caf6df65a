#include "job/names.h"

#include "output/file/path.h"
#include "output/output.h"

#include <glib.h>
#include <string.h>

enum { SLUG_LIMIT = 60, UTF8_LONGEST = 6 }; /* bytes */

/* The dot that starts it, or the end of the path. */
static const char *extension_of(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

void name_add_stem(const char *path, Buffer *out) {
    const char *name = path_name(path);
    buffer_append(out, name, (size_t)(extension_of(path) - name));
}

/* A letter's accents and vowel signs go with it. */
static bool belongs_in_name(gunichar character, bool in_word) {
    return g_unichar_isalnum(character) || (in_word && g_unichar_ismark(character));
}

void name_add_slug(const char *text, Buffer *out) {
    size_t written = 0;
    bool in_word = false;
    for (; *text; text = g_utf8_find_next_char(text, NULL)) {
        const gunichar character = g_utf8_get_char_validated(text, -1);
        const bool gap = written && !in_word;
        in_word = g_unichar_validate(character) && belongs_in_name(character, in_word);
        if (!in_word) continue;
        char bytes[UTF8_LONGEST];
        const size_t length = (size_t)g_unichar_to_utf8(g_unichar_tolower(character), bytes);
        written += gap + length;
        if (written > SLUG_LIMIT) return;
        if (gap) buffer_add(out, "-");
        buffer_append(out, bytes, length);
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
