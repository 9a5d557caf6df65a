#include "job/batch/digest.h"

#include <endian.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { BLOCK_SIZE = 1 << 16 };

/* Each step can be undone, so a change to any one word always changes the result. */
Digest digest_number(Digest digest, uint64_t number) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint64_t x = ((digest ^ number) + 1) * golden_ratio;
    x = (x ^ x >> 32) * golden_ratio;
    return x ^ x >> 29;
}

Digest digest_real(Digest digest, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return digest_number(digest, bits);
}

Digest digest_bytes(Digest digest, const void *bytes, size_t length) {
    for (size_t at = 0; at < length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (length - at >= sizeof word)
            memcpy(&word, (const char *)bytes + at, sizeof word);
        else
            memcpy(&word, (const char *)bytes + at, length - at);
        digest = digest_number(digest, le64toh(word));
    }
    return digest_number(digest, length);
}

Digest digest_text(Digest digest, const char *text) {
    return digest_bytes(digest, text, strlen(text));
}

bool digest_file(const char *path, Contents *out) {
    *out = (Contents){0};
    struct stat status;
    FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    char block[BLOCK_SIZE];
    for (size_t length; (length = fread(block, 1, sizeof block, file));) {
        out->digest = digest_bytes(out->digest, block, length);
        out->size += length;
    }
    const bool ok = !ferror(file);
    fclose(file);
    return ok;
}
