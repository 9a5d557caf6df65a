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
    FIELD_NODE,    /* const Node *: a mapping from paths, left for its user to read */
    FIELD_NAMED,   /* NamedList of `item`: a mapping whose keys the user chooses */
    FIELD_REFERENCE, /* Reference: the name of an item in one of `groups` */
    FIELD_PLACE,     /* PlaceSpec: a point's name, or a list of two or three formulas */
    FIELD_VARYING,   /* Varying: a number, or a formula */
    FIELD_PALETTE,   /* PaletteSpec: one of `choices`, perhaps reversed, or a list of colours */
    FIELD_FILE       /* FileSpec: a file's name, and its content */
} FieldType;

static inline bool is_set(double value) { return !isnan(value); }
static inline bool colour_is_set(Colour colour) { return !isnan(colour.r); }

typedef struct List {
    const void *items;
    size_t count;
} List;

#define LIST_ITEM(list, Type, index) (&((const Type *)(list).items)[index])

/* The items of a mapping such as `points`, in the order written. LIST_ITEM reads them too. */
typedef struct NamedList {
    const void *items;
    size_t count;
    const Text *names;
} NamedList;

/* The index of the item with exactly this name, or NO_INDEX. */
size_t named_find(NamedList list, const char *name);

/* What the keys of a FIELD_NAMED may be. */
typedef enum NameRule {
    NAMES_PLAIN,  /* a letter of any alphabet or _, then those and digits */
    NAMES_PRIMED, /* the same, and then any primes: theta' */
    NAMES_ANY     /* any text; its user checks it */
} NameRule;

typedef struct Reference {
    Text name;
    size_t group; /* the index into the field's `groups` */
    size_t index; /* of the item in that group */
    size_t part;  /* the 3 of cord.3, which its user checks; NO_INDEX for a plain name */
} Reference;

/* Unset, it has neither a name nor coordinates. */
typedef struct PlaceSpec {
    Text name;           /* of a point, which its user looks up */
    Text coordinates[3]; /* formulas */
    size_t count;        /* of coordinates: 2 or 3, or 0 beside a name */
} PlaceSpec;

typedef struct Varying {
    Text text;
    /* If the text is a constant, its value, checked against the field's dimension and bounds.
     * Otherwise NaN, and its user compiles the text. */
    double value;
} Varying;

typedef struct PaletteSpec {
    int choice; /* the index into `choices`, unless there are colours */
    bool reversed;
    List colours; /* Colour: two or more, or none */
} PaletteSpec;

typedef enum FileKind { FILE_TABLE, FILE_IMAGE, FILE_SOUND } FileKind;

typedef struct Samples Samples; /* schema/samples.h */

/* The content lasts as long as the scene. */
typedef struct FileSpec {
    Text name;         /* as written; for a file inside a recipe, without its folders */
    const char *path;  /* as it was opened; NULL for a file inside a recipe */
    const char *bytes; /* terminated; NULL for a sound */
    size_t length;
    double seconds;         /* the length of a sound */
    const Samples *samples; /* of a table */
} FileSpec;

typedef struct Variant {
    const Schema *schema; /* NULL when unset */
    const void *params;   /* the struct of that schema */
} Variant;

/* What a FIELD_VARIANT that has `groups` binds to: a lone word that is no kind is a reference. */
typedef struct VariantOrName {
    Variant variant;
    Reference reference;
} VariantOrName;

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
    bool listed; /* FIELD_NAMED: may be a list, in which [A, B] is named AB */
    Dimension dimension;
    Bounds bounds; /* of a number, of each side of a size, or of the length of a list */
    const char *const *choices;
    const char *const *words; /* keywords that may stand for a value: auto, false, none */
    size_t word_offset;   /* if not 0, of an enum that gets 0 for a value or 1 + the word's index */
    const Schema *schema; /* FIELD_MAPPING */
    const Kinds *kinds;   /* FIELD_VARIANT */
    /* FIELD_LIST and FIELD_NAMED. Unless a list's items are points, a lone one needs no brackets.
     */
    const struct Field *item;
    size_t default_count; /* FIELD_LIST: when absent, this many items of defaults */
    const char *paper;    /* FIELD_SIZE: takes paper too, at the dots an inch of this sibling key */
    /* FIELD_REFERENCE: keys of FIELD_NAMED fields of the nearest struct around it that has the
     * first. A key with a dot after it, "rods.", takes a name and a number: cord.3. */
    const char *const *groups;
    NameRule names;   /* FIELD_NAMED */
    FileKind file;    /* FIELD_FILE */
    const char *help; /* whole sentences, for the reference */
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
