/* The scene that a PNG or an MP4 carries.
 *
 * In a PNG it is a text chunk. In an MP4 it is a top-level `uuid` box after the video: our
 * identifier, the text's CRC-32, and the text. */
#pragma once

#include "output/file/file.h"

#define RECIPE_KEYWORD "marey:scene"

enum { RECIPE_LIMIT = 16 << 20 }; /* bytes; a longer one is left out, with a warning */

/* Adds the recipe's text to `out`, reading none of the picture. False, with an error, if the file
 * has none or is damaged. */
bool recipe_read(const char *path, Buffer *out, Diag *diag);

/* Writes the MP4 box. */
void recipe_write_box(OutFile *file, const char *recipe);
