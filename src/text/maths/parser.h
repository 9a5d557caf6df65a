/* Shared by the files that read maths. None of these functions returns NULL: after a fault they
 * give a spare term, the stream ends, and maths_parse discards the tree. */
#pragma once

#include "text/maths/symbols.h"
#include "text/maths/tokens.h"

/* What commands such as \rm and \color set until the end of their group. */
typedef struct MathsScope {
    Letters letters;
    bool bold_symbols; /* within \boldsymbol, which outlasts a change of alphabet */
    Colour colour;
    bool words;    /* within \text */
    unsigned font; /* of words: FontFlags */
} MathsScope;

typedef struct MathsParser {
    TokenStream stream;
    MathsScope scope;
    size_t depth;
    bool aligns; /* & starts a new column, and is not a character */
    Term spare;
} MathsParser;

/* parse.c */
Term *new_term(MathsParser *parser, TermKind kind);
Term *new_group(MathsParser *parser, Term *body);
/* Terms up to whatever ends a cell, as a group. */
Term *parse_list(MathsParser *parser);
/* A group in braces, or one term. */
Term *parse_argument(MathsParser *parser, TexToken owner);
/* Tokens that were read without expanding, as a group. */
Term *parse_tokens(MathsParser *parser, TexToken owner, TexTokens tokens);
/* The symbol that `token` names, with its arguments. */
Term *parse_symbol(MathsParser *parser, TexToken token, MathsSymbol symbol);
/* Reports the token that ends a list where none should end. */
void reject_ending(MathsParser *parser);

/* commands.c. NULL for a command that adds no term. */
Term *parse_command(MathsParser *parser, TexToken token);
/* Puts a term between delimiters that grow; a code of 0 is none. */
Term *new_fenced(MathsParser *parser, uint32_t opener, Term *body, uint32_t closer);

/* unknown.c */
void reject_command(TokenStream *stream, TexToken token);

/* environments.c */
Term *parse_environment(MathsParser *parser, TexToken begin);
/* A list, or a table if it has rows or columns although no environment began. */
Term *parse_block(MathsParser *parser);

/* values.c */
double parse_length(MathsParser *parser, TexToken owner);
double length_of(MathsParser *parser, TexToken owner, TexTokens tokens);
Colour parse_colour(MathsParser *parser, TexToken owner);
/* 0 for a full stop, which draws nothing. */
uint32_t parse_delimiter(MathsParser *parser, TexToken owner);

/* packages.c. Each reads its arguments, and puts what they mean next in the stream. */
void insert_quantity(MathsParser *parser, TexToken command);
void insert_derivative(MathsParser *parser, TexToken command);
void insert_differential(MathsParser *parser, TexToken command);
void insert_with_bars(MathsParser *parser, TexToken command);
