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

/* The boxes that we add to an MP4, all in that form. */
typedef enum BoxKind { BOX_RECIPE, BOX_CHUNK_INDEX } BoxKind;

void mp4_write_box(OutFile *file, BoxKind kind, const void *bytes, size_t length);
/* Adds the box's contents to `out`. False if it is absent, damaged or over RECIPE_LIMIT. */
bool mp4_read_box(int descriptor, BoxKind kind, Buffer *out);
