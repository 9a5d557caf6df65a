/* Field tables, written out for people and for editors. Check `out->failed` afterwards. */
#pragma once

#include "base/buffer.h"
#include "schema/schema.h"

typedef struct FileGrammar {
    const char *title;
    const Field *root;
    const Field *other; /* optional: the root of a file that has the key `other_key` */
    const char *other_key;
    const char *inherits; /* a file that has this key may lack required ones */
} FileGrammar;

/* A JSON Schema, draft 2020-12. */
void describe_json(const FileGrammar *grammar, Buffer *out);
/* A section of Markdown for each mapping. */
void describe_markdown(const FileGrammar *grammar, Buffer *out);
