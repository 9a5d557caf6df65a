/* Maths as a tree: a subset of TeX's, which needs no TeX. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"
#include "text/markup.h"

enum { MATHS_DEPTH_LIMIT = 40 };

/* What decides the space on either side of a term. */
typedef enum AtomClass {
    ROLE_ORDINARY,
    ROLE_OPERATOR,
    ROLE_BINARY,
    ROLE_RELATION,
    ROLE_OPEN,
    ROLE_CLOSE,
    ROLE_PUNCTUATION,
    ROLE_INNER,
    ROLE_COUNT
} AtomClass;

typedef enum TermKind {
    TERM_UPRIGHT,  /* `text` */
    TERM_LETTER,   /* `text`, italic unless the font says otherwise */
    TERM_WORDS,    /* `text`, as written outside maths */
    TERM_LARGE,    /* `text`: a sum or an integral */
    TERM_SPACE,    /* `amount` ems */
    TERM_GROUP,    /* the list `body` */
    TERM_FONT,     /* `body` in the MathsFont `variant` */
    TERM_ACCENT,   /* `body` under the Accent `variant`; `text` is the combining character */
    TERM_FRACTION, /* `body` over `other`, in the FractionSize `variant` */
    TERM_ROOT,     /* of `body`; `other` may be its index */
    TERM_FENCED,   /* `body` between the delimiters `text` and `closer`, which may be empty */
    TERM_BIG,      /* the delimiter `text`, `amount` ems tall */
    TERM_STYLE     /* the rest of its list is displayed if `variant`, and otherwise inline */
} TermKind;

typedef enum MathsFont { MATHS_ROMAN, MATHS_ITALIC, MATHS_BOLD, MATHS_BOLD_ITALIC } MathsFont;
typedef enum FractionSize { FRACTION_AUTO, FRACTION_DISPLAY, FRACTION_SMALL } FractionSize;
typedef enum Accent {
    ACCENT_DOT,
    ACCENT_DOUBLE_DOT,
    ACCENT_TRIPLE_DOT,
    ACCENT_HAT,
    ACCENT_TILDE,
    ACCENT_BAR,
    ACCENT_ARROW,
    ACCENT_OVERLINE,
    ACCENT_UNDERLINE
} Accent;

/* Where an operator's scripts go when maths is displayed. */
typedef enum Limits { LIMITS_BESIDE, LIMITS_STACKED, LIMITS_ALWAYS_STACKED } Limits;

typedef struct Term {
    TermKind kind;
    AtomClass role;
    const char *text;
    int variant; /* an operator's is its Limits */
    double amount;
    const char *closer;
    struct Term *body, *other;
    struct Term *sub, *sup;
    size_t primes;
    struct Term *next;
} Term;

/* A command, and the term that it starts as. */
typedef struct TexCommand {
    const char *name;
    TermKind kind;
    AtomClass role;
    const char *text;
    int variant;
    double amount;
} TexCommand;

extern const TexCommand maths_commands[];
extern const size_t maths_command_count;

/* The span as a group. NULL on a fault, which is reported, or if memory is short. */
Term *maths_parse(Arena *arena, Text text, MarkupSpan span, Diag *diag);

/* The role that a term plays after one in role `before`: a sign is not a binary operator. */
AtomClass term_role(const Term *term, AtomClass before);
