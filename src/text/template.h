/* Text with live values: "now it is {energy:.2f}". Within maths, braces are live only if
 * they end in a precision. */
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
    bool in_maths;
} TemplatePart;

typedef struct Template {
    const TemplatePart *parts;
    size_t count;
} Template;

bool template_parse(Arena *arena, Text text, Template *out, Diag *diag);
/* Adds the text with the formulas in its maths blanked out, character for character, so that the
 * rest can be checked. */
void template_blank_values(const char *text, Buffer *out);
/* Reads what would follow the colon: ".2f". */
bool number_format_parse(Text text, NumberFormat *out, Diag *diag);

/* Adds a number, ready for text_set whatever stands beside it: a true minus, never a negative zero,
 * powers of ten as such, and a dash for an undefined value. */
void number_write(Buffer *out, double value, NumberFormat format);
/* Adds a part's value, to follow its literal. */
void template_write_value(Buffer *out, const TemplatePart *part, double value);
