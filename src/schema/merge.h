/* Inheritance between trees. */
#pragma once

#include "schema/node.h"
#include "schema/schema.h"

/* `over` laid on `base`: mappings merge, and all else is replaced. `root` describes both. */
const Node *node_merge(Builder *builder, const Field *root, const Node *base, const Node *over);

/* A mapping of the schema `from`, less the keys at any depth that `to` lacks. Keys that neither
 * knows stay, to be reported. */
const Node *node_change_kind(Builder *builder, const Node *mapping, const Schema *from,
                             const Schema *to);
