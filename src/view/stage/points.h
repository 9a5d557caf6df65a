/* The points that a scene names: `tip`, `all`, a number or a system's own word. */
#pragma once

#include "base/diag.h"
#include "model/pose.h"

typedef enum SelectorKind { SELECT_TIP, SELECT_ALL, SELECT_NUMBER, SELECT_NAME } SelectorKind;

typedef struct Selector {
    SelectorKind kind;
    size_t number;
    const char *name;
} Selector;

Selector selector_parse(const char *text);
/* The first selected point from `start` on, or NO_INDEX. `all` leaves out pivots, and points
 * that are neither drawn nor have a mass. A name may be in any case, unless that is ambiguous. */
size_t selector_next(Selector selector, const Figure *figure, size_t start);
/* Reports that the figure has no such point, and names those that it has. */
bool selector_reject(Text text, const Figure *figure, Diag *diag);

#define FOR_EACH_POINT(point, selector, figure)                                                    \
    for (size_t point = selector_next(selector, figure, 0); (point) != NO_INDEX;                   \
         (point) = selector_next(selector, figure, (point) + 1))
