#include "base/colour.h"

#include "base/geometry.h"

static double to_linear(double code) {
    return code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
}

static float to_code(double light) {
    light = clamp(light, 0, 1);
    return (float)(light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

Colour colour_to_linear(Colour colour) {
    return (Colour){(float)to_linear(colour.r), (float)to_linear(colour.g),
                    (float)to_linear(colour.b), colour.a};
}

/* The matrices are those that define Oklab (Ottosson, 2020). */
Oklab colour_to_oklab(Colour colour) {
    const double r = to_linear(colour.r), g = to_linear(colour.g), b = to_linear(colour.b);
    const double l = cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
    const double m = cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
    const double s = cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
    return (Oklab){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                   1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                   0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s, colour.a};
}

static double cube(double x) { return x * x * x; }

Colour colour_from_oklab(Oklab lab) {
    const double l = cube(lab.lightness + 0.3963377774 * lab.a + 0.2158037573 * lab.b);
    const double m = cube(lab.lightness - 0.1055613458 * lab.a - 0.0638541728 * lab.b);
    const double s = cube(lab.lightness - 0.0894841775 * lab.a - 1.2914855480 * lab.b);
    return (Colour){to_code(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                    to_code(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                    to_code(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s),
                    (float)lab.opacity};
}

Colour colour_blend(Colour from, Colour to, double share) {
    if (share <= 0 || share >= 1) return share <= 0 ? from : to;
    const Oklab p = colour_to_oklab(from), q = colour_to_oklab(to);
    return colour_from_oklab((Oklab){p.lightness + share * (q.lightness - p.lightness),
                                     p.a + share * (q.a - p.a), p.b + share * (q.b - p.b),
                                     p.opacity + share * (q.opacity - p.opacity)});
}
