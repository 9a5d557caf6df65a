/* Units as users write them: "cm", "N·m", "metres per second", "m^3/kg/s^2". */
#pragma once

#include "base/diag.h"
#include "expr/units.h"

typedef struct WrittenUnit {
    const char *spelling; /* static; empty unless the table of units has the whole of it */
    Dimension dimension;
    Units units;
    int shift; /* SI = written * 10^shift / divisor * factor */
    double divisor, factor;
    size_t length; /* in bytes of the text; 0 for no unit */
    bool named;    /* each of its words is also one of the scene's names */
    bool doubtful; /* it is not in the table, and divides by a word that is such a name */
} WrittenUnit;

typedef struct UnitContext {
    bool (*is_name)(void *context, const char *word);
    void *context;
    bool in_quantity;
} UnitContext;

/* The longest unit that starts the text; false if none does. */
bool unit_read(const char *text, const UnitContext *context, WrittenUnit *out);
/* The number in SI. A prefix moves the decimal point, in `digits` if the number was written so and
 * they are not NULL, so that there is one rounding and not two. */
double unit_apply(const WrittenUnit *unit, double number, const char *digits);
/* Gives the fix for `word`, which is no unit of that dimension. Returns false. */
bool unit_hint(const char *word, Dimension dimension, Diag *diag);
