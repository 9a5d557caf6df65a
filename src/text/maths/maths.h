/* TeX's maths as a tree of terms. Lengths are in ems. */
#pragma once

#include "base/memory.h"
#include "text/markup.h"
#include "text/setup.h"

enum {
    MATHS_DEPTH_LIMIT = 40,   /* of terms within terms */
    EXPANSION_LIMIT = 100000, /* tokens that the macros of one formula may produce */
    MATHS_LENGTH_LIMIT = 100  /* ems, of a space or a rule */
};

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

/* Each kind names the members of Term that it uses. */
typedef enum TermKind {
    TERM_SYMBOL,   /* the character `code`, in `letters` */
    TERM_LARGE,    /* `code`: a sum or an integral */
    TERM_WORDS,    /* `text`, in the text font with the FontFlags `variant` */
    TERM_GROUP,    /* the list `body` */
    TERM_FRACTION, /* `body` over `other`; `amount` is the bar's thickness, or NaN for the font's */
    TERM_ROOT,     /* of `body`; `other` may be its index */
    TERM_ACCENT,   /* `code` over or under `body`, as the AccentFlags `variant` say */
    TERM_ARROW,    /* `code`, stretched between `body` above and `other` below */
    TERM_DELIMITER, /* `code`, `amount` tall; a code of 0 draws nothing */
    TERM_FENCED,    /* the list `body`, of delimiters that grow and the groups between them */
    TERM_ENCLOSED,  /* `body`, in the Enclosure `variant`; a box has a `fill` and a `border` */
    TERM_ADJUSTED,  /* `body`, raised by `amount` and changed by the AdjustFlags `variant` */
    TERM_RULE,      /* a solid box, `amount` wide and `height` tall */
    TERM_CHOICE,    /* of the list `body`, the one of four that suits the MathsStyle */
    TERM_TABLE,     /* `table` */
    /* These take no scripts, and no part in the spacing of their neighbours. */
    TERM_SPACE, /* `amount` */
    TERM_STYLE, /* the rest of its list is in the MathsStyle `variant` */
    TERM_SIZE   /* the rest of its list is `amount` times the normal size */
} TermKind;

typedef enum MathsStyle { STYLE_DISPLAY, STYLE_TEXT, STYLE_SCRIPT, STYLE_SCRIPT_SCRIPT } MathsStyle;

typedef enum Alphabet {
    ALPHABET_MATHS, /* italic, but for digits and Greek capitals */
    ALPHABET_ROMAN,
    ALPHABET_ITALIC,
    ALPHABET_SCRIPT,
    ALPHABET_FRAKTUR,
    ALPHABET_BLACKBOARD,
    ALPHABET_SANS,
    ALPHABET_SANS_ITALIC,
    ALPHABET_MONO
} Alphabet;

typedef struct Letters {
    Alphabet alphabet;
    bool bold;
} Letters;

typedef enum AccentFlag { ACCENT_WIDE = 1, ACCENT_UNDER = 2 } AccentFlag;

typedef enum Enclosure {
    ENCLOSE_OVERLINE,
    ENCLOSE_UNDERLINE,
    ENCLOSE_BOX,
    ENCLOSE_FILL,
    ENCLOSE_CIRCLE,
    ENCLOSE_ANNUITY, /* a line above and to the right */
    ENCLOSE_PHASOR,  /* an angle sign that runs under it */
    ENCLOSE_STRIKE,
    ENCLOSE_CANCEL,
    ENCLOSE_BACK_CANCEL,
    ENCLOSE_CROSS
} Enclosure;

typedef enum AdjustFlag {
    ADJUST_HIDDEN = 1,
    ADJUST_NO_HEIGHT = 2,
    ADJUST_NO_DEPTH = 4,
    ADJUST_HANGS_LEFT = 8,   /* takes no width; with the next too, it is centred on its place */
    ADJUST_HANGS_RIGHT = 16, /* takes no width */
    ADJUST_CENTRED = 32      /* on the height of a minus sign */
} AdjustFlag;

/* Where a term's scripts go. */
typedef enum Limits { LIMITS_BESIDE, LIMITS_STACKED_IN_DISPLAY, LIMITS_STACKED } Limits;

typedef struct Term {
    TermKind kind;
    AtomClass role;
    Limits limits;
    uint32_t code;
    Letters letters;
    unsigned variant;
    bool joins; /* a group that only changes font or colour, whose terms join the list around it */
    Colour colour, fill, border; /* transparent unless chosen */
    double amount, height;
    const char *text;
    const struct MathsTable *table;
    struct Term *body, *other;
    struct Term *sub, *sup;
    struct Term *next;
} Term;

typedef struct MathsRow {
    Term *cells;    /* a list of groups; none in a row that is only a rule at the foot */
    double gap;     /* added below it */
    unsigned rules; /* above it */
    bool dashed;
    struct MathsRow *next;
} MathsRow;

/* How an environment sets its rows. */
typedef struct TableShape {
    const char *columns; /* l, c or r for each, repeated as needed, with | and : for rules */
    MathsStyle style;
    double gaps[2]; /* before columns of an even and of an odd index */
    double stretch; /* of the least height of a row */
    double leading; /* between rows */
} TableShape;

typedef struct MathsTable {
    TableShape shape;
    MathsRow *rows;
    size_t column_count;
} MathsTable;

/* The span as a group. NULL on a fault, which is reported, or if memory is short. */
Term *maths_parse(Arena *arena, Text text, MarkupSpan span, const TextSetup *setup, Diag *diag);

static inline bool term_is_spacing(const Term *term) { return term->kind >= TERM_SPACE; }
/* The next term that is not spacing, or NULL. */
const Term *term_following(const Term *term);
/* The role that a term plays after one in role `before`: a sign is not a binary operator. */
AtomClass term_role(const Term *term, AtomClass before);

/* The character of Unicode's mathematical alphabets, or `code` itself if they lack it. */
uint32_t styled_character(uint32_t code, Letters letters);
/* Whether the character is drawn in italics. */
bool character_leans(uint32_t code, Letters letters);

/* Calls `visit` with the name of every built-in command, without its backslash. */
typedef void CommandVisitor(void *context, const char *name, size_t length);
void maths_visit_commands(CommandVisitor *visit, void *context);
bool maths_has_command(const char *name, size_t length);
