/* What bind.c and bind_items.c share. */
#pragma once

#include "schema/bind.h"

/* A value on its way into a struct. */
typedef struct BindTarget {
    const Field *field;
    const char *name; /* for messages; an item goes by its list's */
    Location where;   /* of the mapping around it */
    char *parent;
} BindTarget;

/* `node` is NULL for a value that is absent. */
BindResult bind_value(Binder *binder, BindTarget target, const Node *node);
BindResult bind_list(Binder *binder, BindTarget target, const Node *node);
BindResult bind_named(Binder *binder, BindTarget target, const Node *node);

/* Reports that the node is not `wanted`: "a list". Returns false. */
bool refuse_shape(BindTarget target, const Node *node, const char *wanted, Diag *diag);

static inline void *slot_of(BindTarget target) { return target.parent + target.field->offset; }
static inline BindResult worse(BindResult a, BindResult b) { return a > b ? a : b; }
static inline BindResult outcome_of(bool clean) { return clean ? BOUND_CLEAN : BOUND_BROKEN; }
