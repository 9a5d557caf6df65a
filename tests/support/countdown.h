/* Refuses one allocation, arena ones included. For a test program that is linked with --wrap for
 * each of these functions, and that includes this once. */
#pragma once

#include "base/memory.h"

static size_t countdown; /* to the allocation that fails; 0 for none */

static bool granted(void) { return !countdown || --countdown; }

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_arena_alloc(Arena *arena, size_t count, size_t size);
void *__real_mem_alloc(size_t count, size_t size);
bool __real_mem_reserve(void *items, size_t *capacity, size_t needed, size_t size);

void *__wrap_arena_alloc(Arena *arena, size_t count, size_t size) {
    return granted() ? __real_arena_alloc(arena, count, size) : NULL;
}

void *__wrap_mem_alloc(size_t count, size_t size) {
    return granted() ? __real_mem_alloc(count, size) : NULL;
}

bool __wrap_mem_reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    return needed <= *capacity || (granted() && __real_mem_reserve(items, capacity, needed, size));
}
/* NOLINTEND(bugprone-reserved-identifier) */
