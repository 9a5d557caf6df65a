#include "schema/size.h"

#include "base/format.h"
#include "base/spelling.h"

#include <string.h>

typedef struct NamedSize {
    const char *name;
    Vec2 sides;
} NamedSize;

static const NamedSize screens[] = {{"360p", {640, 360}},    {"480p", {854, 480}},
                                    {"720p", {1280, 720}},   {"1080p", {1920, 1080}},
                                    {"1440p", {2560, 1440}}, {"2160p", {3840, 2160}},
                                    {"4K", {3840, 2160}},    {"8K", {7680, 4320}}};

static const NamedSize papers[] = {{"A0", {1189, 841}},       {"A1", {841, 594}},
                                   {"A2", {594, 420}},        {"A3", {420, 297}},
                                   {"A4", {297, 210}},        {"A5", {210, 148}},
                                   {"A6", {148, 105}},        {"letter", {279.4, 215.9}},
                                   {"legal", {355.6, 215.9}}, {"tabloid", {431.8, 279.4}}};

static bool find_size(const NamedSize *sizes, size_t count, const char *name, Vec2 *sides) {
    for (size_t i = 0; i < count; i++) {
        if (!same_word(sizes[i].name, name)) continue;
        *sides = sizes[i].sides;
        return true;
    }
    return false;
}

static const char *skip_spaces(const char *text) { return text + strspn(text, " "); }

/* strtod alone would take 0x480 for one number. */
static bool read_side(const char **text, double *side) {
    char digits[EXACT_SIZE];
    const char *start = skip_spaces(*text);
    const size_t length = strspn(start, "0123456789.");
    if (!length || length >= sizeof digits) return false;
    format_text(digits, sizeof digits, "%.*s", (int)length, start);
    char *end;
    *side = parse_double(digits, &end);
    *text = skip_spaces(start + length);
    return !*end;
}

/* What follows "W x H", or NULL. */
static const char *read_sides(const char *text, Vec2 *sides) {
    if (!read_side(&text, &sides->x)) return NULL;
    if (*text && strchr("xX*", *text))
        text++;
    else if (strncmp(text, "×", strlen("×")) == 0)
        text += strlen("×");
    else
        return NULL;
    return read_side(&text, &sides->y) ? text : NULL;
}

bool pixels_parse(const char *text, Vec2 *sides) {
    if (find_size(screens, COUNT_OF(screens), text, sides)) return true;
    const char *unit = read_sides(text, sides);
    return unit && (!*unit || same_word(unit, "px") || same_word(unit, "pixels")) &&
           sides->x == floor(sides->x) && sides->y == floor(sides->y);
}

static bool measured_paper(const char *unit, Vec2 *sides) {
    static const struct {
        const char *name;
        double millimetres;
    } units[] = {{"mm", 1},    {"cm", 10},     {"m", 1000},
                 {"in", 25.4}, {"inch", 25.4}, {"inches", 25.4}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (!same_word(units[i].name, unit)) continue;
        *sides = vec_scale(*sides, units[i].millimetres);
        return sides->x > 0 && sides->y > 0;
    }
    return false;
}

bool paper_parse(const char *text, Vec2 *sides) {
    const char *unit = read_sides(text, sides);
    if (unit) return measured_paper(unit, sides);
    char name[16];
    const size_t length = strcspn(text, " ");
    if (length >= sizeof name) return false;
    format_text(name, sizeof name, "%.*s", (int)length, text);
    if (!find_size(papers, COUNT_OF(papers), name, sides)) return false;
    const char *way = skip_spaces(text + length);
    if (!same_word(way, "portrait")) return !*way || same_word(way, "landscape");
    *sides = (Vec2){sides->y, sides->x};
    return true;
}
