/* A 64-bit hash, for cache keys and for telling whether something has changed. It is the same on
 * every machine, because batches store it. It does not resist forgery. */
#pragma once

#include "base/common.h"

#include <string.h>

typedef uint64_t Hash; /* start from 0, and pass each result to the next call */

#define HASH_MULTIPLIER UINT64_C(0x9E3779B97F4A7C15) /* 2^64 over the golden ratio */

/* Each step can be undone, so a change to any one number always changes the result. */
static inline Hash hash_number(Hash hash, uint64_t number) {
    uint64_t x = ((hash ^ number) + 1) * HASH_MULTIPLIER;
    x = (x ^ x >> 32) * HASH_MULTIPLIER;
    return x ^ x >> 29;
}

/* A quicker step for an inner loop, for a word that is itself a hash. */
static inline Hash hash_combine(Hash hash, Hash word) {
    return hash * HASH_MULTIPLIER + (word | 1);
}

static inline Hash hash_real(Hash hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash_number(hash, bits);
}

/* Up to eight bytes as a little-endian number. */
static inline uint64_t load_little_endian(const void *bytes, size_t length) {
    uint64_t word = 0;
    memcpy(&word, bytes, length);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* The length is hashed too, so "ab" then "c" differs from "a" then "bc". */
static inline Hash hash_bytes(Hash hash, const void *bytes, size_t length) {
    const char *next = bytes;
    size_t left = length;
    for (; left >= 8; left -= 8, next += 8) hash = hash_number(hash, load_little_endian(next, 8));
    if (left) hash = hash_number(hash, load_little_endian(next, left));
    return hash_number(hash, length);
}

static inline Hash hash_text(Hash hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

/* For a variable whose type has no padding. */
#define HASH_VALUE(hash, value) hash_bytes(hash, &(value), sizeof(value))
