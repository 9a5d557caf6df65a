/* What a user wrote, as a tree with locations. Nodes never change once built, so trees share them:
 * an alias is the node that it names, and an override copies only the nodes along its path. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"

typedef enum NodeKind { NODE_SCALAR, NODE_LIST, NODE_MAPPING } NodeKind;

typedef struct Node Node;

typedef struct Entry {
    const Node *key, *value; /* a key is a scalar */
} Entry;

struct Node {
    NodeKind kind;
    bool quoted;     /* so an empty scalar was meant */
    bool n_escape;   /* a scalar in double quotes that holds a \n */
    bool glued;      /* an item that follows a digit and a comma directly, as the 5 of [0,5] */
    bool spaced;     /* one that follows a comma and a space */
    bool bracketed;  /* a list or a mapping written in [ ] or { } */
    bool overridden; /* the value of a --set, or of a table's cell */
    bool doubled;    /* a scalar in single quotes, in which '' became ' */
    bool faulty;     /* its fault has been reported */
    Location where;  /* of a scalar's first character, past any quote */
    size_t count;    /* of items or entries */
    union {
        const char *text;
        const Node **items;
        Entry *entries;
    };
    const char *comment; /* in the source: a # that follows on the line, with no space after it */
};

enum { BUILDER_MEGABYTES = 512 };

/* Where trees and bound values are made. Any function that takes one and returns NULL has reported
 * why. */
typedef struct Builder {
    Arena *arena;
    Diag *diag;
    size_t spent;   /* bytes */
    bool exhausted; /* memory or its limit has run out, and nothing more will be made */
} Builder;

void *builder_alloc(Builder *builder, size_t count, size_t size);
char *builder_string(Builder *builder, const char *text, size_t length);
/* A copy of the buffer's text, which is then freed. */
char *builder_take(Builder *builder, Buffer *buffer);

/* Keeps the pointer; NULL text gives NULL. */
Node *node_scalar(Builder *builder, const char *text, Location where);
/* A list or a mapping, with its items or entries left for the caller to fill. */
Node *node_collection(Builder *builder, NodeKind kind, size_t count, Location where);
/* The mapping with `key` set to `value`, in its old place or else last. A NULL value gives NULL. */
const Node *node_with(Builder *builder, const Node *mapping, Text key, const Node *value);
/* The same, in place of the entry `old`, or last if that is NULL. */
const Node *node_replace(Builder *builder, const Node *mapping, const Entry *old, Text key,
                         const Node *value);
const Node *node_without(Builder *builder, const Node *mapping, const char *key);

/* The node; or for a scalar inside a word processor's curly quotes, one without them. */
const Node *node_unquoted(Builder *builder, const Node *node);

static inline bool node_is(const Node *node, NodeKind kind) { return node && node->kind == kind; }
static inline Text node_text(const Node *scalar) { return (Text){scalar->text, scalar->where}; }
/* Nothing was written, as after "color:". */
static inline bool node_is_blank(const Node *node) {
    return node_is(node, NODE_SCALAR) && !node->text[0] && !node->quoted;
}
/* "a list", for messages. */
const char *node_kind_name(const Node *node);

/* Equal but for letter case, and for "colour" and "centre". */
bool same_key(const char *a, const char *b);
/* NULL unless `mapping` is one, and has the key. */
const Entry *node_entry(const Node *mapping, const char *key);
const Node *node_get(const Node *mapping, const char *key);
/* For a key that the user chose, whose letter case counts. */
const Entry *node_entry_exact(const Node *mapping, const char *key);
