#include "job/batch/file_hash.h"

#include <stdio.h>
#include <sys/stat.h>

enum { BLOCK_SIZE = 1 << 16 };

bool hash_file(const char *path, OutFile *copy, FileContents *out) {
    *out = (FileContents){0};
    struct stat status;
    FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    char block[BLOCK_SIZE];
    for (size_t length; (length = fread(block, 1, sizeof block, file));) {
        out->hash = hash_bytes(out->hash, block, length);
        out->size += length;
        if (copy) outfile_write(copy, block, length);
    }
    const bool ok = !ferror(file);
    fclose(file);
    return ok;
}
