/* Text with live values: "now it is {energy:.2f}". Braces within maths are the maths' own. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"

typedef struct NumberFormat {
    char style;    /* 'f', 'e', 'g', 'd' or '%'; 0 if none was written */
    int precision; /* -1 if none was written */
    bool plus;     /* shows the sign of positive numbers */
} NumberFormat;

/* Some text, ready for text_set, then a value unless `formula` is absent. */
typedef struct TemplatePart {
    const char *literal;
    Text formula;
    NumberFormat format;
} TemplatePart;

typedef struct Template {
    const TemplatePart *parts;
    size_t count;
} Template;

bool template_parse(Arena *arena, Text text, Template *out, Diag *diag);
/* Reads what would follow the colon: ".2f". */
bool number_format_parse(Text text, NumberFormat *out, Diag *diag);

/* Adds a number, ready for text_set whatever stands beside it: a true minus, never a negative zero,
 * powers of ten as such, and a dash for an undefined value. */
void number_write(Buffer *out, double value, NumberFormat format);
