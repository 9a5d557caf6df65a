/* The size and hash of a file, which tell a batch whether it has changed. */
#pragma once

#include "base/hash.h"
#include "output/file/file.h"

/* What a file holds. */
typedef struct FileContents {
    uint64_t size;
    Hash hash;
} FileContents;

/* False if it is not a plain file that can be read. What is read goes to `copy`, unless that is
 * NULL. */
bool hash_file(const char *path, OutFile *copy, FileContents *out);
