/* Field tables, written out for people and for editors. Check `out->failed` afterwards. */
#pragma once

#include "base/buffer.h"
#include "schema/schema.h"

/* A JSON Schema, draft 2020-12. A mapping that has the key `inherits` may lack required keys. */
void describe_json(const Field *root, const char *title, const char *inherits, Buffer *out);
/* A section of Markdown for each mapping. */
void describe_markdown(const Field *root, Buffer *out);
