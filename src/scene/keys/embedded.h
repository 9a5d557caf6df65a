/* The files that a recipe holds, as bound. */
#pragma once

#include "schema/schema.h"

/* One with neither content nor seconds was too large to be held. */
typedef struct EmbeddedSpec {
    Origin origin;
    List content; /* Text: pieces of one Base64 text */
    double seconds;
} EmbeddedSpec;

extern const Field embedded_item;
