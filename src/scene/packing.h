/* Bytes as text that YAML can hold: compressed as gzip, in Base64, and cut into pieces. */
#pragma once

#include "schema/node.h"
#include "schema/schema.h"

/* A list of the pieces. NULL on failure. */
const Node *pack_bytes(Builder *builder, const char *bytes, size_t length);

typedef enum UnpackResult { UNPACK_DONE, UNPACK_DAMAGED, UNPACK_NO_MEMORY } UnpackResult;

/* Joins the pieces, which are Text, and gives the length that they claim to unpack to. */
UnpackResult unpack_begin(List pieces, Buffer *packed, size_t *length);
UnpackResult unpack_finish(const Buffer *packed, char *bytes, size_t length);
