/* Shared by the files that place a tree of maths. They follow TeX's rules, with the measurements of
 * the OpenType MATH table. */
#pragma once

#include "text/maths/font.h"

enum { RADICAL = 0x221A };

typedef struct MathsSetter {
    GlyphBuffer *glyphs;
    MathsStyle style;
    bool cramped; /* under a bar or in a subscript, where superscripts are set lower */
    double scale; /* of \large and its kin */
} MathsSetter;

/* The size of the maths font in the setter's style, in ems of the text. */
double setter_size(MathsSetter setter);
/* One of the font's measurements, at that size. */
#define MEASURE(setter, name)                                                                      \
    ((setter).glyphs->maths->constants[HB_OT_MATH_CONSTANT_##name] * setter_size(setter))
/* The thickness of bars and boxes. */
double setter_rule(MathsSetter setter);

static inline MathsSetter cramped(MathsSetter setter) {
    setter.cramped = true;
    return setter;
}

static inline MathsSetter in_script(MathsSetter setter) {
    setter.style = setter.style < STYLE_SCRIPT ? STYLE_SCRIPT : STYLE_SCRIPT_SCRIPT;
    return setter;
}

/* A term with its scripts. Its italic correction is not part of its width. */
Piece set_term(MathsSetter setter, const Term *term);
/* The same with that correction added, or an empty piece for NULL. */
Piece set_box(MathsSetter setter, const Term *term);
/* Moves a piece up or down until its middle is at the height of a minus sign. */
Piece centre_on_axis(MathsSetter setter, Piece piece);

/* scripts.c */
Piece add_scripts(MathsSetter setter, Piece base, const Term *term);
/* Centres the terms above and below the base; either may be NULL. */
Piece add_limits(MathsSetter setter, Piece base, const Term *above, const Term *below);
Piece set_accent(MathsSetter setter, const Term *term);
Piece set_arrow(MathsSetter setter, const Term *term);

/* structures.c */
Piece set_fraction(MathsSetter setter, const Term *term);
Piece set_root(MathsSetter setter, const Term *term);
Piece set_delimiter(MathsSetter setter, uint32_t code, double height);
Piece set_fenced(MathsSetter setter, const Term *term);
Piece set_enclosed(MathsSetter setter, const Term *term);
Piece set_adjusted(MathsSetter setter, const Term *term);

/* table.c */
Piece set_table(MathsSetter setter, const MathsTable *table);
