/* A palette fitted to the colours that a clip uses. */
#pragma once

#include "base/common.h"

enum { PALETTE_COLOURS = 255 }; /* a GIF keeps one more index for "as before" */

typedef struct Palette Palette;

/* NULL if memory is short. */
Palette *palette_create(void);
void palette_destroy(Palette *palette);

/* Takes note of RGB pixels. */
void palette_count(Palette *palette, const uint8_t *rgb, size_t count);
/* Chooses the colours, once. One that covers large areas is kept exactly. */
void palette_fit(Palette *palette);
/* PALETTE_COLOURS of them, as 0xRRGGBB. */
const uint32_t *palette_colours(const Palette *palette);
/* The nearest colour for each pixel. There is no dither: it would crawl, and swell the file. */
void palette_map(Palette *palette, const uint8_t *rgb, uint8_t *indices, size_t count);
