/* Mappings whose keys the user chooses, and references to those keys. */
#pragma once

#include "schema/node.h"
#include "schema/schema.h"

enum { NAMED_LIMIT = 2048, NAME_LENGTH_LIMIT = 64 /* bytes */ };

/* The mapping that a FIELD_NAMED stands for: an absent one is its default or empty, and the items
 * of a list gain their names. What no form explains comes back as it is. */
const Node *field_as_named(Builder *builder, const Field *field, const Node *node, Location where);

/* Whether the key obeys the field's rule; if not, reports why. */
bool key_check(const Field *field, Text name, Diag *diag);
/* Reports that `mapping`, which messages call `group`, lacks the name. Returns false. */
bool refuse_name(const char *group, const Node *mapping, Text name, Diag *diag);

/* Fills in every Reference, at any depth of a bound struct, that is to one of its own groups. */
bool references_resolve(const Schema *schema, void *bound, Diag *diag);
