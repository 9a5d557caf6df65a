#include "scene/keys/embedded.h"

static const Field piece_item = {.type = FIELD_TEXT};
static const Field embedded_fields[] = {
    {FIELD("content", FIELD_LIST, EmbeddedSpec, content), .item = &piece_item,
     .help = "A table or an image, compressed as gzip and written in Base64, in pieces."},
    {FIELD("seconds", FIELD_REAL, EmbeddedSpec, seconds), .dimension = DIM_TIME,
     .bounds = BETWEEN(0, 1e9), .help = "The length of a sound."},
};
static const Schema embedded_schema = {"file", "A file inside the scene that a render carries.",
                                       FIELDS(EmbeddedSpec, embedded_fields)};
const Field embedded_item = {.type = FIELD_MAPPING, .schema = &embedded_schema};
