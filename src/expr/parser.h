/* The state of one parse, shared by the parser's own files. */
#pragma once

#include "expr/parse.h"
#include "expr/token.h"

typedef struct FormulaParser {
    Text text;
    size_t end; /* of the text, less a closing quotation mark */
    const ParseRules *rules;
    Diag *diag;
    Token token; /* the next one */
    size_t depth, name_count;
    const char *fault; /* why a constant was first not finite */
    size_t fault_offset;
} FormulaParser;

/* An operand on its way to being combined. Its unit waits while the arithmetic before it may still
 * grow, because a unit applies to the whole of 1/240 s or 30 + 5 cm. */
typedef struct Part {
    Operand value;
    WrittenUnit unit; /* not yet applied, if it has a length */
    size_t unit_offset;
    size_t start;       /* in bytes of the text */
    const char *digits; /* if it is one number, with any sign */
    bool unit_written;  /* a unit stands in its own text */
    size_t bare_term;   /* 1 + the place of a term of this sum that is a number without a unit */
} Part;

static inline Location parser_place(const FormulaParser *p, size_t offset) {
    return text_location(p->text, offset);
}
static inline Location parser_here(const FormulaParser *p) {
    return parser_place(p, p->token.start);
}
static inline bool parser_at(const FormulaParser *p, char c) {
    return p->token.kind == TOKEN_OTHER && p->token.word[0] == c;
}
static inline bool parser_in_quantity(const FormulaParser *p) { return p->rules->quantity; }
static inline bool parser_knows(const FormulaParser *p, const char *name) {
    return p->rules->is_name(p->rules->context, name);
}

/* combine.c: the meaning of what was read. */

/* A node of the written form that shows this text. */
Expr part_label(FormulaParser *p, const char *name, const char *tex);
/* Applies the unit that is waiting, if there is one. */
bool part_settle(FormulaParser *p, Part *part);
/* Leaves the result in parts[0]. `offset` is the place of the operator. */
bool part_combine(FormulaParser *p, Op op, Part *parts, size_t offset);

/* mistakes.c: each reports an error with its fix, and returns false. */

bool parser_at_decimal_comma(const FormulaParser *p);
/* False if the sign at hand, which looks like an operator, is a decimal point or a range's dash. */
bool check_operator(FormulaParser *p);
/* For a token that follows a complete value and cannot continue it. */
bool refuse_leftover(FormulaParser *p);
bool refuse_function(FormulaParser *p, const Token *name);
bool refuse_named_unit(FormulaParser *p, const WrittenUnit *unit);
/* Only a warning, for the m of 1/2 m*v^2 where the scene has no m. */
void warn_of_half_unit(FormulaParser *p);
