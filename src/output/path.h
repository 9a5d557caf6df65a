/* Where a file's name leads. */
#pragma once

#include "base/common.h"

#include <limits.h>

/* What follows the last slash. */
const char *path_name(const char *path);
/* What comes before it: "." if there is none. */
void path_folder(const char *path, char out[PATH_MAX]);
/* Follows the last part of a path while it is a symbolic link, even to a file that is not there.
 * Returns 0 or an errno. */
int path_follow(const char *path, char out[PATH_MAX]);
/* Whether two paths lead to one file, which need not exist yet. */
bool same_file(const char *a, const char *b);
