/* Paths into the structs that a tree was bound to. */
#pragma once

#include "schema/path.h"

/* A bound value, and the field that describes it. */
typedef struct BoundValue {
    const Field *field;
    const void *slot;
} BoundValue;

/* The number that a path such as "links.2.mass" names inside the value; NaN if it is unset or a
 * keyword. False if the path does not lead to a number. */
bool bound_number(BoundValue value, const char *path, const Symbols *symbols, double *number,
                  Dimension *dimension);

/* The way from a bound value to one real number inside it. */
typedef struct BoundRoute {
    struct BoundStep {
        const Field *field;
        size_t offset; /* of the next step's value, among this one's members or items */
    } steps[PATH_DEPTH_LIMIT];
    size_t count;
    const Field *end;
} BoundRoute;

/* False unless the steps of the path from `first` on lead to exactly one real number that is set.
 */
bool route_find(BoundValue value, const Path *path, size_t first, BoundRoute *out);
/* Sets that number in the value at `slot`, copying each list and variant on the way, and then runs
 * their checks. False if the number is out of bounds, or a check or an allocation fails; binding a
 * tree that holds the number then tells why. */
bool route_set(const BoundRoute *route, void *slot, double number, Arena *arena);
