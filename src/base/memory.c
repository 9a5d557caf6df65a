#include "base/memory.h"

#include "base/format.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, FIRST_BLOCK = 512, LARGEST_BLOCK = 1 << 16 };

/* Under ASan each piece of an arena is a block of its own, so that overruns are caught. */
#ifdef __SANITIZE_ADDRESS__
#define SANITIZED true
#elif defined(__has_feature)
#define SANITIZED __has_feature(address_sanitizer)
#else
#define SANITIZED false
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, size;
    size_t total; /* the sizes of this block and those after it */
    max_align_t data[];
} ArenaBlock;

/* count * size rounded up to a multiple of `unit`, and never 0; 0 means too large. */
static size_t padded_size(size_t count, size_t size, size_t unit) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2) return 0;
    return (max_size(bytes, 1) + unit - 1) / unit * unit;
}

void *mem_alloc(size_t count, size_t size) {
    const size_t bytes = padded_size(count, size, 1);
    return bytes ? calloc(1, bytes) : NULL;
}

void *mem_aligned(size_t count, size_t size) {
    const size_t bytes = padded_size(count, size, CACHE_LINE);
    void *block = bytes ? aligned_alloc(CACHE_LINE, bytes) : NULL;
    return block ? memset(block, 0, bytes) : NULL;
}

char *mem_string(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = mem_alloc(size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void mem_free(void *block) { free(block); }

bool mem_reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) return true;
    const size_t count = max_size(max_size(needed, 8), *capacity + *capacity / 2);
    const size_t bytes = padded_size(count, size, 1);
    if (!bytes) return false;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, bytes);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = count;
    return true;
}

size_t arena_size(const Arena *arena) { return arena->head ? arena->head->total : 0; }

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    const size_t bytes = padded_size(count, size, SANITIZED ? 1 : _Alignof(max_align_t));
    if (!bytes) return NULL;
    ArenaBlock *block = arena->head;
    if (!block || block->size - block->used < bytes) {
        const size_t usual = block ? min_size(2 * block->size, LARGEST_BLOCK) : FIRST_BLOCK;
        const size_t room = SANITIZED ? bytes : max_size(bytes, usual);
        block = mem_alloc(1, sizeof *block + room);
        if (!block) return NULL;
        block->size = room;
        block->total = room + arena_size(arena);
        block->next = arena->head;
        arena->head = block;
    }
    block->used += bytes;
    return (char *)block->data + block->used - bytes;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    const size_t size = format_list(NULL, 0, format, arguments) + 1;
    char *text = arena_alloc(arena, size, 1);
    if (text) format_list(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->head) {
        ArenaBlock *block = arena->head;
        arena->head = block->next;
        mem_free(block);
    }
}
