/* The names of numbered PNGs. A pattern ends in %d.png or %0Nd.png, with N from 1 to 9; no other
 * percent sign means anything, so "100%done.png" is one picture. Frames count from 0. */
#pragma once

#include "output/file/path.h"

enum { SEQUENCE_LIMIT = 100000 }; /* frames */

bool is_sequence(const char *path);
/* False if the name is too long. */
bool sequence_name(const char *pattern, size_t frame, char out[PATH_MAX]);
/* Whether some frame would be the file at `path`. */
bool sequence_holds(const char *pattern, const char *path);
