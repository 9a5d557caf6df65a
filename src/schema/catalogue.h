/* Every schema that can be reached from a field, once each, in the order of a scene. */
#pragma once

#include "schema/schema.h"

enum { CATALOGUE_LIMIT = 192 };

typedef struct CatalogueEntry {
    const Schema *schema;
    const Field *field; /* the mapping or variant that has it */
    char path[80];      /* "system.links.N"; empty for the root */
    const char *kind;   /* the nearest kind at or above it, or NULL */
} CatalogueEntry;

typedef struct Catalogue {
    CatalogueEntry listings[CATALOGUE_LIMIT];
    size_t count;
} Catalogue;

/* `other` is the root of a second kind of file, or NULL. False if they do not fit. */
bool catalogue_fill(Catalogue *catalogue, const Field *root, const Field *other);
const CatalogueEntry *catalogue_find(const Catalogue *catalogue, const Schema *schema);
