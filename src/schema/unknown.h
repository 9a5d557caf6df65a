/* What to tell a user about a key, or a kind, that does not exist. All return false. */
#pragma once

#include "schema/node.h"
#include "schema/schema.h"

/* `field` is the mapping or the variant that lacks the key, and `schema` its schema. */
bool refuse_key(const Field *field, const Schema *schema, Text key, Diag *diag);
/* The same for an entry of a mapping, whose look may show that YAML misread it. */
bool refuse_entry(const Field *field, const Schema *schema, Entry entry, Diag *diag);
/* The variant's mapping names no kind that exists. */
bool refuse_kind(const Field *field, const char *name, const Node *mapping, Diag *diag);
/* The mapping lacks a required field. Silent where an unknown key, reported, was meant for it. */
bool refuse_absence(const Schema *schema, const Field *field, const Node *mapping, Diag *diag);
/* The key was written before, at `first`. */
bool refuse_repeat(Text key, Location first, Diag *diag);
