/* "Did you mean ...?" */
#pragma once

#include "base/common.h"

/* Offer every known name; `best` is then the nearest to `word`, or NULL if none is near. */
typedef struct Suggestion {
    const char *word;
    const char *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

/* Equal but for the case of ASCII letters, in any locale. */
bool same_word(const char *a, const char *b);
