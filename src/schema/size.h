/* Sizes of pictures, as people name them. */
#pragma once

#include "base/geometry.h"

/* "1920x1080", "720p" or "4K". The sides are whole numbers, which may be far beyond a Size. */
bool pixels_parse(const char *text, Vec2 *sides);
/* "A1", "A4 portrait", "letter" or "60x40 cm": width and height in millimetres. A named paper lies
 * landscape unless it says otherwise. */
bool paper_parse(const char *text, Vec2 *sides);
