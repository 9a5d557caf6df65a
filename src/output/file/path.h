/* Where a file's name leads. */
#pragma once

#include "base/common.h"

#include <limits.h>
#include <sys/types.h>

/* "-", which stands for stdin or stdout. */
static inline bool is_standard_stream(const char *path) { return path[0] == '-' && !path[1]; }

/* What follows the last slash. */
const char *path_name(const char *path);
/* What comes before it: "." if there is none. */
void path_folder(const char *path, char out[PATH_MAX]);
/* Follows the last part of a path while it is a symbolic link, even to a file that is not there.
 * Returns 0 or an errno. */
int path_follow(const char *path, char out[PATH_MAX]);

typedef struct FileId {
    dev_t device;
    ino_t inode;
} FileId;

static inline bool file_id_equal(FileId a, FileId b) {
    return a.device == b.device && a.inode == b.inode;
}

/* The file that a path leads to, or would once its folders were made. False if there is none. */
bool file_identify(const char *path, FileId *id);
/* Whether two paths lead to one file, which need not exist yet. */
bool same_file(const char *a, const char *b);
