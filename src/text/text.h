/* Text with maths between dollars, set through Pango, in design pixels. Metrics are unhinted, so a
 * layout is the same at every output size. */
#pragma once

#include "draw/list.h"
#include "text/setup.h"

typedef struct Typesetter Typesetter; /* for one thread at a time; two share nothing */

/* An absent family means Inter, or else the system's sans. A family that is not installed is a
 * warning. NULL on failure. */
Typesetter *typesetter_create(Text family, Diag *diag);
/* The same with every choice. It copies the setup and its macros, but not their strings. */
Typesetter *typesetter_create_with(const TextSetup *setup, Diag *diag);
void typesetter_destroy(Typesetter *typesetter);
/* Call between frames. Forgets what has not been used lately, so blocks and masks last only until
 * then. Returns false if memory has run out since the last call. */
bool typesetter_next_frame(Typesetter *typesetter);
/* A hash of the font files that plain words, numbers, maths and the texts checked so far resolve
 * to. It follows their contents, so it is the same on any machine with the same fonts. */
uint64_t typesetter_fingerprint(Typesetter *typesetter);
/* The same, of only the fonts that its texts have needed so far; it loads none. */
uint64_t typesetter_used_fingerprint(const Typesetter *typesetter);

enum { TEXT_LIMIT = 10000 };    /* bytes that text_check accepts */
enum { GLYPH_MEGABYTES = 512 }; /* of the masks in one frame; more leave its list `crowded` */

typedef enum TextAlign { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } TextAlign;

typedef struct TextStyle {
    double size;
    bool strong; /* semibold */
    TextAlign align;
    /* With a width, text wraps into at most `max_lines` (0 means 1), and shrinks until it fits both
     * that and `max_height`, if set. Nothing is ever cut off. */
    double max_width, max_height;
    size_t max_lines;
} TextStyle;

typedef struct TextBlock {
    double width;
    double ascent;  /* of the ink or the capitals, whichever is higher, above the first baseline */
    double descent; /* likewise, below the first baseline, all lines included */
    double size;    /* after shrinking */
    size_t lines;
    double last_baseline; /* below the first */
} TextBlock;

/* Reports faulty maths as errors; and as warnings, TeX that is outside maths and glyphs that no
 * font has. */
bool text_check(Typesetter *typesetter, Text text, Diag *diag);
/* The same, but for what needs a font. */
bool text_check_markup(Typesetter *typesetter, Text text, Diag *diag);

/* Cached, so call it every frame. Digits have one width. Faulty maths is set as plain text. Never
 * NULL: short of memory, it gives an empty block and typesetter_next_frame tells. */
const TextBlock *text_set(Typesetter *typesetter, const char *text, TextStyle style);

/* `at` is on the first baseline: its left end, middle or right end, as the style aligns. */
void text_draw(Typesetter *typesetter, DrawList *list, const TextBlock *block, Vec2 at,
               Colour colour);

/* Adds the text as plain Unicode, its maths included (θ₁), for subtitles and chapter names. */
void text_to_plain(const char *text, Buffer *out);
void text_to_plain_with(const TextSetup *setup, const char *text, Buffer *out);
/* Adds text so that it will be set exactly as it is. */
void text_escape(const char *plain, Buffer *out);
