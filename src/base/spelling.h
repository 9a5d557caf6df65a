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
/* For the names in a formula, where a near name is mostly another quantity: vx2 is not x2, nor
 * theta3 theta1. It offers only a name that differs in letter case or underscores, or, among longer
 * names with the same digits, by a slip of the keys. */
void suggestion_offer_name(Suggestion *suggestion, const char *name);

/* Equal but for the case of ASCII letters, in any locale. */
bool same_word(const char *a, const char *b);
