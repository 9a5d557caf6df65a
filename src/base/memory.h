/* All of our own allocation goes through here. Any of it may fail, and then returns NULL. */
#pragma once

#include "base/common.h"

/* Zeroed. A count of 0 gives a valid block. */
void *mem_alloc(size_t count, size_t size);
/* Zeroed, and aligned to 64 bytes. */
void *mem_aligned(size_t count, size_t size);
char *mem_string(const char *text);
void mem_free(void *block);

/* Makes room for `needed` items in the array whose pointer is at `items`. New room is not zeroed.
 * On failure the array is as it was. */
bool mem_reserve(void *items, size_t *capacity, size_t needed, size_t size);

/* NOLINTBEGIN(bugprone-sizeof-expression): arrays of pointers are meant */
#define NEW(Type, count) ((Type *)mem_alloc(count, sizeof(Type)))
#define RESERVE(items, capacity, needed) mem_reserve(&(items), &(capacity), needed, sizeof *(items))
/* NOLINTEND(bugprone-sizeof-expression) */

/* Many small blocks with one lifetime. A zeroed Arena is empty. */
typedef struct Arena {
    struct ArenaBlock *head;
} Arena;

/* Zeroed, and aligned for any scalar. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
/* A terminated copy of `length` bytes. */
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* The bytes that it has taken from the heap. */
size_t arena_size(const Arena *arena);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
