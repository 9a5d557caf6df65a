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

size_t selector_next(Selector selector, const Figure *figure, size_t start) {
    if (selector.kind == SELECT_TIP) return start <= figure->tip ? figure->tip : NO_INDEX;
    for (size_t i = start; i < figure->point_count; i++) {
        const PointInfo *point = &figure->points[i];
        if (selector.kind == SELECT_ALL      ? point->kind != POINT_PIVOT
            : selector.kind == SELECT_NUMBER ? point->number == selector.number
                                             : point->name && same_word(point->name, selector.name))
            return i;
    }
    return NO_INDEX;
}

bool selector_reject(Text text, const Figure *figure, Diag *diag) {
    Buffer names = {0};
    size_t highest = 0;
    for (size_t i = 0; i < figure->point_count; i++) {
        const PointInfo *point = &figure->points[i];
        highest = max_size(highest, point->number);
        if (point->name && !same_word(point->name, "tip"))
            buffer_printf(&names, ", %s", point->name);
    }
    if (highest) buffer_printf(&names, ", or a number from 1 to %zu", highest);
    diag_error(diag, text.where, "the system has no point \"%s\"", text.text);
    diag_hint(diag, "write tip%s", buffer_text(&names));
    buffer_free(&names);
    return false;
}
