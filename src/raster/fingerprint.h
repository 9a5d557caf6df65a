/* 64-bit digests, by which items and tiles of light are known from one frame to the next. */
#pragma once

#include "base/common.h"

#include <string.h>

static inline uint64_t fingerprint_word(uint64_t print, uint64_t word) {
    print = (print ^ word) * 0x9E3779B97F4A7C15U;
    return print ^ print >> 29;
}

/* Quicker, for a word that is itself a fingerprint. The same one can be taken in 2^64 times before
 * the result comes round again. */
static inline uint64_t fingerprint_repeat(uint64_t print, uint64_t word) {
    return print * 0x9E3779B97F4A7C15U + (word | 1);
}

/* `size` is a multiple of 8, and the bytes hold no padding. */
static inline uint64_t fingerprint_bytes(uint64_t print, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        print = fingerprint_word(print, word);
    }
    return print;
}

#define FINGERPRINT(print, value) fingerprint_bytes(print, &(value), sizeof(value))
