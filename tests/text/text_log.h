/* Every text of the frame that was drawn last. The linker puts this between the view and text_draw.
 */
#pragma once

#include "draw/item.h"

typedef struct DrawnText {
    char words[64]; /* its first characters, without spaces */
    Box ink;        /* design pixels */
    double size, opacity;
} DrawnText;

enum { DRAWN_TEXT_LIMIT = 1024 };

extern DrawnText drawn_texts[DRAWN_TEXT_LIMIT];
extern size_t drawn_text_count;

/* The first that starts with these characters, or NULL. */
const DrawnText *drawn_text(const char *start);
