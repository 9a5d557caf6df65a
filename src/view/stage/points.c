#include "view/stage/points.h"

#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

Selector selector_parse(const char *text) {
    if (same_word(text, "tip")) return (Selector){.kind = SELECT_TIP};
    if (same_word(text, "all")) return (Selector){.kind = SELECT_ALL};
    const size_t number = text[strspn(text, "0123456789")] ? 0 : strtoul(text, NULL, 10);
    return (Selector){number ? SELECT_NUMBER : SELECT_NAME, number, text};
}

static size_t find_name(const Figure *figure, const char *name) {
    size_t alike = NO_INDEX, count = 0;
    for (size_t i = 0; i < figure->point_count; i++) {
        const char *own = figure->points[i].name;
        if (!own || !same_word(own, name)) continue;
        if (!strcmp(own, name)) return i;
        alike = i;
        count++;
    }
    return count == 1 ? alike : NO_INDEX;
}

static bool is_selected(Selector selector, const PointInfo *point) {
    if (selector.kind == SELECT_NUMBER) return point->number == selector.number;
    return point->kind != POINT_PIVOT && (point->kind != POINT_HIDDEN || point->mass > 0);
}

size_t selector_next(Selector selector, const Figure *figure, size_t start) {
    if (selector.kind == SELECT_TIP || selector.kind == SELECT_NAME) {
        const size_t point =
            selector.kind == SELECT_TIP ? figure->tip : find_name(figure, selector.name);
        return start <= point && point < figure->point_count ? point : NO_INDEX;
    }
    for (size_t i = start; i < figure->point_count; i++)
        if (is_selected(selector, &figure->points[i])) return i;
    return NO_INDEX;
}

bool selector_reject(Text text, const Figure *figure, Diag *diag) {
    if (!figure->point_count) {
        diag_error(diag, text.where, "the scene has no points, so it has no \"%s\"", text.text);
        return diag_hint(diag, "name one under \"points\", as in points: {bob: [x, y]}");
    }
    enum { MOST_NAMES = 20 };
    Buffer names = {0};
    size_t highest = 0, named = 0;
    for (size_t i = 0; i < figure->point_count; i++) {
        const PointInfo *point = &figure->points[i];
        highest = max_size(highest, point->number);
        if (point->name && !same_word(point->name, "tip") && named++ < MOST_NAMES)
            buffer_printf(&names, ", %s", point->name);
    }
    if (named > MOST_NAMES) buffer_printf(&names, " and %zu more", named - MOST_NAMES);
    if (highest) buffer_printf(&names, ", or a number from 1 to %zu", highest);
    diag_error(diag, text.where, "the system has no point \"%s\"", text.text);
    diag_hint(diag, "write tip%s", buffer_text(&names));
    buffer_free(&names);
    return false;
}
