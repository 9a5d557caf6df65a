/* Plain text to glyphs, through Pango. Lengths are in ems, with y down from the baseline. */
#pragma once

#include "base/diag.h"
#include "base/geometry.h"
#include "base/memory.h"
#include "text/face.h"
#include "text/setup.h"

typedef struct Fonts Fonts;

typedef enum FontFlag { FONT_ITALIC = 1, FONT_STRONG = 2, FONT_BOLD = 4, FONT_STYLES = 8 } FontFlag;

/* Stands in a text for something that the caller sets itself. */
#define PLACEHOLDER "\uFFFC"

/* A first superscript's size and lift. */
#define SCRIPT_SIZE 0.72
#define SCRIPT_RISE 0.38

typedef struct Shaped {
    const Face *face; /* NULL if there is nothing to draw */
    uint32_t index;
    uint32_t missing; /* the character, if no font has it */
    Vec2 offset;
    double advance, size;
    Box ink;       /* from the pen; empty for a space */
    uint8_t level; /* of embedding: odd runs right to left */
    bool opens;    /* a line may start here */
    bool space, placeholder;
} Shaped;

/* In reading order, which is not the order on the page where the level is above 0. */
typedef struct GlyphRun {
    Shaped *glyphs;
    size_t count;
} GlyphRun;

Fonts *fonts_create(const TextSetup *setup, Diag *diag);
void fonts_destroy(Fonts *fonts);
void fonts_next_frame(Fonts *fonts);
/* Warns if the family is not installed. */
bool fonts_have(Fonts *fonts, Text family, Diag *diag);
/* The first installed of a list of families, or some other font, or NULL. False if memory is short.
 */
bool fonts_load(Fonts *fonts, const char *families, Face **out);
/* Of the fonts met so far. */
uint64_t fonts_fingerprint(const Fonts *fonts);

/* One paragraph, in a style made of FontFlags. Digits all get one width, so texts that differ only
 * in them are shaped once. False if memory is short. */
bool fonts_shape(Fonts *fonts, const char *text, unsigned style, Arena *arena, GlyphRun *out);
