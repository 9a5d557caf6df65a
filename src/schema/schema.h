/* Field tables. A scene key is written once, as a Field; loading, checking, overrides, sweeps, the
 * JSON Schema and the reference all walk these rows. */
#pragma once

#include "base/colour.h"
#include "base/geometry.h"
#include "expr/quantity.h"

typedef struct Node Node;
typedef struct Schema Schema;

/* Each type binds to the C type beside it. A key that is absent and has no default, or that holds
 * one of its `words`, is left unset: NaN in reals, points and colours, and zero in all else. */
typedef enum FieldType {
    FIELD_REAL,    /* double */
    FIELD_INTEGER, /* int32_t */
    FIELD_BOOL,    /* bool */
    FIELD_CHOICE,  /* an enum: the index into `choices` */
    FIELD_TEXT,    /* Text */
    FIELD_FORMULA, /* Text, compiled by whoever knows the names */
    FIELD_COLOUR,  /* Colour */
    FIELD_POINT,   /* Vec2, written [x, y] */
    FIELD_SIZE,    /* Size, written 1920x1080 */
    FIELD_RATE,    /* Rate, written 60, 29.97 or 30000/1001 */
    FIELD_MAPPING, /* the struct of `schema`, in place; holds its defaults when absent or a word */
    FIELD_VARIANT, /* Variant: a mapping in which one key picks the schema */
    FIELD_LIST,    /* List of `item` */
    FIELD_NODE     /* const Node *, left for its user to read */
} FieldType;

static inline bool is_set(double value) { return !isnan(value); }
static inline bool colour_is_set(Colour colour) { return !isnan(colour.r); }

typedef struct List {
    const void *items;
    size_t count;
} List;

#define LIST_ITEM(list, Type, index) (&((const Type *)(list).items)[index])

typedef struct Variant {
    const Schema *schema; /* NULL when unset */
    const void *params;   /* the struct of that schema */
} Variant;

typedef struct Kinds {
    const char *key; /* "type", "shape"; a lone word in place of the mapping is this key's value */
    const Schema *const *schemas;
    size_t count;
} Kinds;

/* The first member of every struct that a Schema fills: the mapping it was bound from. */
typedef struct Origin {
    const Node *node; /* NULL if the mapping was absent, or the struct was filled in C */
    Location where;   /* of the mapping, or else of the nearest one around it */
} Origin;

/* Whether the user wrote the key. */
bool origin_has(const Origin *origin, const char *key);
/* Where the key's value stands, or else the mapping. */
Location origin_of(const Origin *origin, const char *key);

typedef struct Bounds {
    bool limited, above; /* `above` leaves out `low` itself */
    double low, high;
} Bounds;

#define BETWEEN(low, high)                                                                         \
    { true, false, low, high }
#define ABOVE(low, high)                                                                           \
    { true, true, low, high }
/* On the size of every number in a scene, so that the product of a few is still finite. */
#define NUMBER_LIMIT 1e60
#define POSITIVE ABOVE(0, INFINITY)
#define NON_NEGATIVE BETWEEN(0, INFINITY)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Field {
    const char *key;
    FieldType type;
    size_t offset;
    /* The default, as a user would write it but without quotes; for a variant, the kind's name. */
    const char *fallback;
    bool required;
    Dimension dimension;
    Bounds bounds; /* of a number, of each side of a size, or of the length of a list */
    const char *const *choices;
    const char *const *words; /* keywords that may stand for a value: auto, false, none */
    size_t word_offset;   /* if not 0, of an enum that gets 0 for a value or 1 + the word's index */
    const Schema *schema; /* FIELD_MAPPING */
    const Kinds *kinds;   /* FIELD_VARIANT */
    /* FIELD_LIST; unless items are points, a lone one needs no brackets. */
    const struct Field *item;
    size_t default_count; /* FIELD_LIST: when absent, this many items of defaults */
    const char *paper;    /* FIELD_SIZE: takes paper too, at the dots an inch of this sibling key */
    const char *help;     /* whole sentences, for the reference */
} Field;

struct Schema {
    const char *name; /* a variant's word for this kind; otherwise what messages call the mapping */
    const char *help;
    const Field *fields;
    size_t count;
    size_t size;           /* of the struct */
    const char *shorthand; /* if set, anything but a mapping in its place is this key's value */
    const char *repeat;    /* if set, the integer key that repeats an item of a list: "count" */
    /* Optional: faults that involve several keys. Called once each field has bound cleanly. */
    void (*check)(const void *bound, Diag *diag);
};

#define FIELDS(Type, table) .fields = (table), .count = COUNT_OF(table), .size = sizeof(Type)
/* Starts a row: {FIELD("mass", FIELD_REAL, Link, mass), .fallback = "1", ...} */
#define FIELD(name, kind, Type, member)                                                            \
    .key = (name), .type = (kind), .offset = offsetof(Type, member)
