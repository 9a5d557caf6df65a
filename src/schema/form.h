/* The forms in which a field may be written, and the one full form that each stands for. */
#pragma once

#include "schema/value.h"

enum { LIST_LIMIT = 100000 }; /* items, in a list whose field sets no bound of its own */

/* The list form of a FIELD_PALETTE. */
extern const Field palette_list_field;

/* NULL if there is none. */
const Field *schema_field(const Schema *schema, const char *key);
/* The index of the word that `text` is, or NO_INDEX. Yes, no, on and off pass for true and false.
 */
size_t words_find(const char *const *words, const char *text);
/* The index of the field's keyword that the node is, or NO_INDEX. */
size_t field_word(const Field *field, const Node *node);
/* The kind that a variant's mapping names, or else its default; NULL if neither is known. */
const Schema *field_kind(const Field *field, const Node *mapping);
/* Whether the node is the name that a VariantOrName may take in place of a kind. */
bool field_takes_name(const Field *field, const Node *node);
/* The schema of a mapping or of a variant. */
const Schema *field_schema(const Field *field, const Node *mapping);

/* Whether the field is written with brackets, and so reads `[` or `{` in an override as YAML. */
bool field_is_compound(const Field *field);
/* Whether it takes a number, if not only that. */
bool field_is_numeric(const Field *field);

/* Whether a list or a mapping with no default of its own means the same when written with nothing
 * in it, or with `default_count` empty items, as when it is left out. */
bool field_defaults_to_empty(const Field *field);
/* The field's default, which it must have, as if it stood at `where`. */
const Node *field_default(Builder *builder, const Field *field, Location where);

/* These take a node in any form, or NULL for an absent one, and fill in what the form leaves out.
 * What no form explains comes back as it is. */

/* Of a mapping or a variant: a shorthand or a lone kind gains its key, and a keyword is empty. */
const Node *field_as_mapping(Builder *builder, const Field *field, const Node *node,
                             Location where);
/* Of a list: a lone item gains brackets, and repeated items are written out. Without a `scope`, one
 * whose count names a parameter stays as it is. */
const Node *field_as_list(Builder *builder, const Field *field, const Node *node, Location where,
                          NumberScope *scope);

/* Adds "a, b or c". */
void words_list(const char *const *words, Buffer *out);
