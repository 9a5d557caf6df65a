#pragma once

#include "base/common.h"

/* sRGB codes over 255, and opacity; not premultiplied. */
typedef struct Colour {
    float r, g, b, a;
} Colour;

/* An initialiser: COLOUR_HEX(0xFF8F39). */
#define COLOUR_HEX(rgb)                                                                            \
    { (float)((rgb) >> 16) / 255, (float)((rgb) >> 8 & 255) / 255, (float)((rgb)&255) / 255, 1 }

static inline Colour colour_mix(Colour from, Colour to, double share) {
    const float k = (float)share;
    return (Colour){from.r + k * (to.r - from.r), from.g + k * (to.g - from.g),
                    from.b + k * (to.b - from.b), from.a + k * (to.a - from.a)};
}

static inline Colour colour_fade(Colour colour, double opacity) {
    colour.a *= (float)opacity;
    return colour;
}

/* The same colour as amounts of light, which add as lamps do, in place of sRGB codes. */
Colour colour_to_linear(Colour colour);

/* A colour in Oklab, a space in which equal distances look about equally different. */
typedef struct Oklab {
    double lightness; /* from 0 to 1 */
    double a, b, opacity;
} Oklab;

Oklab colour_to_oklab(Colour colour);
/* Clips what sRGB cannot show. */
Colour colour_from_oklab(Oklab lab);
/* As colour_mix, but along a straight line in Oklab, so that the middle is not muddy. */
Colour colour_blend(Colour from, Colour to, double share);
