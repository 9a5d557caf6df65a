/* Fingerprints that tell when something has changed. They do not stand up to forgery. */
#pragma once

#include "base/common.h"

typedef uint64_t Digest; /* start from 0 */

/* Each call marks where its bytes end, so "ab", "c" differs from "a", "bc". */
Digest digest_bytes(Digest digest, const void *bytes, size_t length);
Digest digest_text(Digest digest, const char *text);
Digest digest_number(Digest digest, uint64_t number);
Digest digest_real(Digest digest, double number);

/* What a file holds. */
typedef struct Contents {
    uint64_t size;
    Digest digest;
} Contents;

/* False if it is not a plain file that can be read. */
bool digest_file(const char *path, Contents *out);
