/* What a scene chooses about all of its text. */
#pragma once

#include "base/colour.h"
#include "base/diag.h"

/* A TeX command that stands for `body`, in which #1 to #9 are its arguments. */
typedef struct TextMacro {
    Text name; /* without the backslash */
    Text body;
} TextMacro;

/* A name that \color takes, besides those of CSS. */
typedef struct TextColour {
    char name[16];
    Colour colour;
} TextColour;

enum { TEXT_COLOUR_LIMIT = 32 };

typedef struct TextSetup { /* zeroed is the default */
    Text font, maths_font; /* families */
    Text language;         /* a BCP 47 tag, such as zh-TW */
    const TextMacro *macros;
    size_t macro_count;
    TextColour colours[TEXT_COLOUR_LIMIT];
    size_t colour_count;
} TextSetup;
