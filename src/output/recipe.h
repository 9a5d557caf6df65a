/* The scene that a PNG or an MP4 carries. */
#pragma once

#include "base/diag.h"

enum { RECIPE_LIMIT = 16 << 20 }; /* bytes; a longer one is left out, with a warning */

/* Adds the recipe's text to `out`, reading none of the picture. False, with an error, if the file
 * has none or is damaged. */
bool recipe_read(const char *path, Buffer *out, Diag *diag);
