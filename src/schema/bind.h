/* From a tree to the structs that field tables describe. */
#pragma once

#include "schema/value.h"

typedef enum BindResult {
    BOUND_CLEAN,
    BOUND_MENDED, /* there were errors, and defaults stand in: the result passes every check */
    BOUND_BROKEN  /* there were errors, and the result must not be used */
} BindResult;

enum { BINDER_MEMORY = 16 };

typedef struct Binder { /* zeroed but for the builder */
    Builder *builder;
    NumberScope numbers;
    /* Optional: fills in the content of the file that `node` names, or reports why it cannot. */
    bool (*open_file)(void *context, Builder *builder, FileKind kind, const Node *node,
                      FileSpec *file);
    void *file_context;
    size_t references; /* bound so far */
    /* Lists bound lately, which runs that leave them alone then share. A list that names a
     * parameter or another item is not among them, since its node alone does not fix its value. */
    struct BoundList {
        const Field *field;
        const Node *node;
        List list;
    } lists[BINDER_MEMORY];
    size_t lists_bound;
} Binder;

/* Fills the member of `parent` that the field names, from `node`, or from the default if that is
 * NULL. `where` is the mapping around it. Every fault is reported, not only the first. */
BindResult bind_field(Binder *binder, const Field *field, const Node *node, Location where,
                      void *parent);

/* The same for one key of `mapping`, whose schema fills `parent`. */
BindResult bind_member(Binder *binder, const Schema *schema, const char *key, const Node *mapping,
                       void *parent);

/* The size of the C type that the field binds to. */
size_t field_size(const Field *field);
