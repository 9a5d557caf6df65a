/* Between YAML and trees. */
#pragma once

#include "schema/node.h"

enum {
    YAML_DEPTH_LIMIT = 32,
    YAML_KEY_LIMIT = 2048,      /* in one mapping */
    YAML_ANCHOR_LIMIT = 1000,   /* in one file */
    YAML_TEXT_LIMIT = 65536,    /* bytes in one value */
    YAML_WEIGHT_LIMIT = 1000000 /* values, counting each alias in full, and long text as several */
};

/* The tree of UTF-8 text whose lines end in \n; blank if there is nothing in it. Merges are made.
 * NULL after a syntax error or at a limit; lesser faults are reported and worked around. The text
 * must outlive the tree. */
const Node *yaml_read(Builder *builder, Text text);

/* Adds a mapping as a document that reads back to the same tree. */
void yaml_write(const Node *mapping, Buffer *out);
/* Adds any node, on one line. */
void yaml_write_inline(const Node *node, Buffer *out);
