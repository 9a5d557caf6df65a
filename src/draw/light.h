/* Light, as `view` gives it and `raster` sums it. */
#pragma once

#include "base/colour.h"
#include "base/geometry.h"

/* From metres with y up to design pixels (a shorter side of 1080) with y down. */
typedef struct Transform {
    Vec2 origin;  /* where (0, 0) lands */
    double scale; /* design pixels in a metre */
} Transform;

static inline Vec2 transform_point(Transform t, Vec2 p) {
    return (Vec2){t.origin.x + t.scale * p.x, t.origin.y - t.scale * p.y};
}

/* Adds seconds * exp(-r^2 / 2 sigma^2) to E. A halo is more samples, with a wider sigma. */
typedef struct LightSample {
    Vec2 at;  /* metres */
    double t; /* when it was given off */
    float seconds;
    float sigma; /* design pixels */
    Colour
        colour; /* read only by a coloured exposure; its opacity is a weight on `seconds` there */
} LightSample;

/* One exposure in a frame. */
typedef struct ExposureSetup {
    Transform transform;
    Box area;      /* design pixels; light outside it is lost */
    double reach;  /* a sample lights a square this many sigma each way */
    double fade;   /* seconds in which light dims by a factor of e; 0 if it never does */
    bool coloured; /* keeps each sample's colour; otherwise E alone, coloured when drawn */
    double grain;  /* from 0 to 1 */
} ExposureSetup;

typedef enum ExposureTone {
    TONE_GLOW, /* each channel is min(1, below + colour * luminosity * E) */
    TONE_INK,  /* the colour, at opacity 1 - exp(-luminosity * E) */
    TONE_FILM  /* takes colours in linear light; keeps their hue, and burns to white */
} ExposureTone;
