/* Lists of terms, their characters, words and scripts. */
#include "text/maths/parser.h"

#include <glib.h>
#include <math.h>

enum { PRIME = 0x2032, REPLACEMENT_CHARACTER = 0xFFFD };

Term *new_term(MathsParser *parser, TermKind kind) {
    Term *term = stream_alloc(&parser->stream, 1, sizeof *term);
    if (!term) term = &parser->spare;
    *term = (Term){.kind = kind, .letters = parser->scope.letters, .colour = parser->scope.colour};
    term->letters.bold |= parser->scope.bold_symbols;
    return term;
}

Term *new_group(MathsParser *parser, Term *body) {
    Term *group = new_term(parser, TERM_GROUP);
    group->body = body;
    return group;
}

static uint32_t token_character(TexToken token) {
    const gunichar code = g_utf8_get_char_validated(token.text, token.length);
    return g_unichar_validate(code) ? code : REPLACEMENT_CHARACTER;
}

static Term *with_accent(MathsParser *parser, Term *body, uint32_t mark) {
    enum { BELOW = 220, ATTACHED_BELOW = 202 }; /* Unicode's combining classes */
    const int class = g_unichar_combining_class(mark);
    Term *accent = new_term(parser, TERM_ACCENT);
    accent->code = mark;
    accent->variant = class == BELOW || class == ATTACHED_BELOW ? ACCENT_UNDER : 0;
    accent->body = body;
    return accent;
}

/* A letter that holds an accent, as ẋ does, is set as \dot x. */
static Term *character_term(MathsParser *parser, uint32_t code) {
    gunichar base, mark;
    if (g_unichar_decompose(code, &base, &mark) && base < 0x80 && g_ascii_isalpha(base) && mark)
        return with_accent(parser, character_term(parser, base), mark);
    const MathsSymbol symbol = symbol_typed(code);
    Term *term = new_term(parser, symbol.kind);
    term->code = symbol.code;
    term->role = symbol.role;
    term->limits = symbol.limits;
    return term;
}

static Term *parse_character(MathsParser *parser, TexToken token) {
    if (token_is(token, "~")) {
        stream_insert(&parser->stream, token, "\\ ", NULL);
        return NULL;
    }
    Term *term = character_term(parser, token_is(token, "'") ? PRIME : token_character(token));
    for (size_t marks = 0;
         marks < 4 && is_combining_accent(token_character(stream_peek(&parser->stream))); marks++)
        term = with_accent(parser, term, token_character(stream_next(&parser->stream)));
    return term;
}

static bool ends_list(const MathsParser *parser, TexToken token) {
    static const char *const enders[] = {"}", "\\\\", "\\end", "\\right", "\\middle", "\\)"};
    for (size_t i = 0; i < COUNT_OF(enders); i++)
        if (token_is(token, enders[i])) return true;
    return !token.length || (!parser->scope.words &&
                             (token_is(token, "$") || (parser->aligns && token_is(token, "&"))));
}

/* TeX's spellings of dashes and quotes. */
static void replace_ligatures(const char *text, Buffer *out) {
    static const char *const ligatures[][2] = {{"---", "—"}, {"--", "–"}, {"``", "“"},
                                               {"''", "”"},  {"`", "‘"},  {"~", " "}};
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(ligatures) && !g_str_has_prefix(text, ligatures[i][0])) i++;
        if (i < COUNT_OF(ligatures))
            buffer_add(out, ligatures[i][1]);
        else
            buffer_append(out, text, 1);
        text += i < COUNT_OF(ligatures) ? strlen(ligatures[i][0]) : 1;
    }
}

/* A run of words from `first`, or that character alone. */
static Term *parse_words(MathsParser *parser, TexToken first, bool alone) {
    Buffer typed = {0}, words = {0};
    buffer_append(&typed, first.text, first.length);
    for (TexToken token; !alone && (token = stream_peek(&parser->stream)).length &&
                         !token_is_command(token) && !strchr("{}$", *token.text);)
        buffer_append(&typed, token.text, stream_next(&parser->stream).length);
    replace_ligatures(buffer_text(&typed), &words);
    words.failed |= typed.failed;
    buffer_free(&typed);
    Term *term = new_term(parser, TERM_WORDS);
    term->text = stream_keep(&parser->stream, &words);
    term->variant = parser->scope.font;
    return term;
}

void reject_ending(MathsParser *parser) {
    TokenStream *stream = &parser->stream;
    const TexToken token = stream_peek(stream);
    if (token_is(token, "}"))
        stream_fault(stream, token, "remove it, or write \\} to show it", "this } closes nothing");
    else if (token_is(token, "\\end"))
        stream_fault(stream, token, "add one, or remove this", "\\end has no \\begin");
    else if (token_is(token, "\\right") || token_is(token, "\\middle"))
        stream_fault(stream, token, "add one in the same group and cell; \\left. draws no bracket",
                     "%.*s has no \\left", TOKEN_TEXT(token));
    else
        stream_fault(stream, token, "remove it, or write \\$ for a plain dollar",
                     "%.*s cannot stand here", TOKEN_TEXT(token));
}

/* What stands between `opener`, which has been read, and `closer`. */
static Term *parse_enclosed(MathsParser *parser, TexToken opener, const char *closer, bool words) {
    TokenStream *stream = &parser->stream;
    const MathsScope outer = parser->scope;
    parser->scope.words = words;
    Term *group = parse_block(parser);
    parser->scope = outer;
    const TexToken next = stream_next(stream);
    if (!token_is(next, closer))
        stream_fault(stream, opener,
                     *closer == '}' ? "add a } before the closing $" : "close it within the words",
                     "this %.*s is never closed", TOKEN_TEXT(opener));
    return group;
}

/* NULL if it adds no term. */
static Term *parse_atom(MathsParser *parser, bool alone) {
    const TexToken token = stream_next(&parser->stream);
    if (parser->depth >= MATHS_DEPTH_LIMIT) {
        stream_fault(&parser->stream, token, "simplify it",
                     "maths is nested deeper than the limit of %d levels", MATHS_DEPTH_LIMIT);
        return NULL;
    }
    parser->depth++;
    const bool words = parser->scope.words;
    Term *term = token_is(token, "{")              ? parse_enclosed(parser, token, "}", words)
                 : token_is(token, "$")            ? parse_enclosed(parser, token, "$", false)
                 : words && token_is(token, "\\(") ? parse_enclosed(parser, token, "\\)", false)
                 : token_is_command(token)         ? parse_command(parser, token)
                 : words                           ? parse_words(parser, token, alone)
                                                   : parse_character(parser, token);
    parser->depth--;
    return term;
}

Term *parse_argument(MathsParser *parser, TexToken owner) {
    Term *term = NULL;
    while (!term) {
        const TexToken next = stream_peek_solid(&parser->stream);
        if (ends_list(parser, next) || token_is(next, "^") || token_is(next, "_")) {
            stream_fault(&parser->stream, owner,
                         "put it in braces, as in x^{2}, \\dot{x} or \\frac{a}{b}",
                         "%.*s lacks something to act on", TOKEN_TEXT(owner));
            return new_group(parser, NULL);
        }
        term = parse_atom(parser, true);
    }
    return term->kind == TERM_GROUP && term->role == ROLE_ORDINARY ? term : new_group(parser, term);
}

Term *parse_tokens(MathsParser *parser, TexToken owner, TexTokens tokens) {
    stream_insert(&parser->stream, owner, "{#1}", &tokens);
    return parse_argument(parser, owner);
}

/* Among words a symbol, or an accent with its letter, is a character of the text font. */
static Term *parse_symbol_in_words(MathsParser *parser, TexToken token, MathsSymbol symbol) {
    char character[8] = {0};
    g_unichar_to_utf8(symbol.code, character);
    Buffer text = {0};
    if (symbol.kind == TERM_ACCENT) {
        const char *letter = tokens_text(&parser->stream, stream_argument(&parser->stream, token));
        buffer_add(&text, letter + (*letter == '\\')); /* \i is an i here */
        if (*letter == '\\' && text.length) text.length--;
    }
    buffer_add(&text, character);
    Term *term = new_term(parser, TERM_WORDS);
    term->text = stream_keep(&parser->stream, &text);
    term->variant = parser->scope.font;
    return term;
}

Term *parse_symbol(MathsParser *parser, TexToken token, MathsSymbol symbol) {
    TokenStream *stream = &parser->stream;
    if (parser->scope.words &&
        (symbol.kind == TERM_SYMBOL || (symbol.kind == TERM_ACCENT && token.length == 2)))
        return parse_symbol_in_words(parser, token, symbol);
    Term *term = new_term(parser, symbol.kind);
    term->code = symbol.code;
    term->role = symbol.role;
    term->limits = symbol.limits;
    term->variant = symbol.variant;
    for (size_t i = token.length; symbol.kind == TERM_GROUP && --i;) { /* a function's name */
        Term *letter = character_term(parser, (uint32_t)token.text[i]);
        letter->letters.alphabet = ALPHABET_ROMAN;
        letter->next = term->body;
        term->body = letter;
    }
    TexTokens below;
    if (symbol.kind == TERM_ARROW && stream_option(stream, &below))
        term->other = parse_tokens(parser, token, below);
    if (symbol.kind == TERM_ARROW || symbol.kind == TERM_ACCENT)
        term->body = parse_argument(parser, token);
    return term;
}

/* Turns a run of characters such as ⁻¹² into a script. False if none is next. */
static bool insert_small_forms(TokenStream *stream) {
    const TexToken first = stream_peek(stream);
    bool raised, same;
    if (!plain_form(first.text, first.length, &raised)) return false;
    Buffer script = {0};
    buffer_add(&script, raised ? "^{" : "_{");
    for (;;) {
        const TexToken token = stream_peek(stream);
        const char *plain = plain_form(token.text, token.length, &same);
        if (!plain || same != raised) break;
        buffer_add(&script, plain);
        stream_next(stream);
    }
    buffer_add(&script, "}");
    stream_insert(stream, first, stream_keep(stream, &script), NULL);
    return true;
}

static bool is_prime(TexToken token) { return token_is(token, "'") || token_is(token, "′"); }

static bool script_follows(MathsParser *parser) {
    if (parser->scope.words) return false;
    stream_peek_solid(&parser->stream);
    insert_small_forms(&parser->stream);
    const TexToken token = stream_peek(&parser->stream);
    return token_is(token, "^") || token_is(token, "_") || is_prime(token) ||
           token_is(token, "\\limits") || token_is(token, "\\nolimits");
}

/* Primes begin the superscript. */
static void parse_scripts(MathsParser *parser, Term *term) {
    Term *primes = NULL;
    while (script_follows(parser)) {
        const TexToken token = stream_next(&parser->stream);
        const bool raised = token_is(token, "^");
        Term **script = raised ? &term->sup : &term->sub;
        if (token_is_command(token)) {
            term->limits = token_is(token, "\\limits") ? LIMITS_STACKED : LIMITS_BESIDE;
        } else if (is_prime(token)) {
            Term *prime = character_term(parser, PRIME);
            prime->next = primes;
            primes = prime;
        } else if (*script) {
            stream_fault(&parser->stream, token, "group them with braces, as in x_{i_1} or {x^2}^3",
                         "a second %s", raised ? "superscript" : "subscript");
        } else {
            *script = parse_argument(parser, token);
        }
    }
    if (!primes || parser->stream.failed) return;
    Term *last = primes;
    while (last->next) last = last->next;
    last->next = term->sup;
    term->sup = new_group(parser, primes);
}

/* The terms of a group that only changes their font or colour, so that \mathbf{a + b} is spaced and
 * broken as a + b is. A script belongs to the whole group, unless that is one bare term. */
static Term *opened(Term *term, bool scripted) {
    if (!term->joins || !term->body) return term;
    for (const Term *part = term->body; part; part = part->next)
        if (part->kind == TERM_STYLE || part->kind == TERM_SIZE) return term;
    const Term *first = term->body;
    const bool bare = !first->next && !first->sub && !first->sup && !term_is_spacing(first);
    return !scripted || bare ? term->body : term;
}

/* Plain TeX's fractions, written between their parts. */
typedef struct InfixFraction {
    const char *name;
    uint32_t opener, closer;
    double bar;
} InfixFraction;

static const InfixFraction *find_infix(TexToken token) {
    static const InfixFraction infixes[] = {{"\\over", 0, 0, NAN},    {"\\atop", 0, 0, 0},
                                            {"\\above", 0, 0, NAN},   {"\\choose", '(', ')', 0},
                                            {"\\brace", '{', '}', 0}, {"\\brack", '[', ']', 0}};
    for (size_t i = 0; i < COUNT_OF(infixes); i++)
        if (token_is(token, infixes[i].name)) return &infixes[i];
    return NULL;
}

static TexToken peek_term(MathsParser *parser) {
    return parser->scope.words ? stream_peek(&parser->stream) : stream_peek_solid(&parser->stream);
}

/* Stops at an infix too. */
static Term *parse_terms(MathsParser *parser) {
    Term *group = new_group(parser, NULL), **tail = &group->body;
    for (TexToken token; !ends_list(parser, token = peek_term(parser)) && !find_infix(token);) {
        Term *term = script_follows(parser) ? new_group(parser, NULL) : parse_atom(parser, false);
        if (!term || parser->stream.failed) continue;
        const bool scripted = !term_is_spacing(term) && script_follows(parser);
        *tail = opened(term, scripted);
        if (scripted) parse_scripts(parser, *tail);
        while (*tail && !parser->stream.failed) tail = &(*tail)->next;
    }
    return group;
}

Term *parse_list(MathsParser *parser) {
    Term *numerator = parse_terms(parser);
    const TexToken token = peek_term(parser);
    const InfixFraction *infix = find_infix(token);
    if (!infix) return numerator;
    stream_next(&parser->stream);
    Term *fraction = new_term(parser, TERM_FRACTION);
    fraction->amount = token_is(token, "\\above") ? parse_length(parser, token) : infix->bar;
    fraction->body = numerator;
    fraction->other = parse_terms(parser);
    if (find_infix(peek_term(parser)))
        stream_fault(&parser->stream, peek_term(parser),
                     "put braces round each, as in {a \\over b}", "a second fraction in one group");
    return new_group(parser, infix->opener
                                 ? new_fenced(parser, infix->opener, fraction, infix->closer)
                                 : fraction);
}

/* Outside an environment, & aligns only in a formula that has rows, or where it comes before =. */
static bool has_alignment(const TokenStream *stream) {
    for (size_t i = 0; i < stream->count; i++)
        if (token_is(stream->pending[i], "\\\\") ||
            (i && token_is(stream->pending[i], "&") && token_is(stream->pending[i - 1], "=")))
            return true;
    return false;
}

Term *maths_parse(Arena *arena, Text text, MarkupSpan span, const TextSetup *setup, Diag *diag) {
    MathsParser parser = {.stream = {.arena = arena, .text = text, .setup = setup, .diag = diag}};
    stream_open(&parser.stream, span.from, span.to);
    parser.aligns = has_alignment(&parser.stream);
    Term *group = parse_block(&parser);
    if (stream_peek(&parser.stream).length) reject_ending(&parser);
    stream_close(&parser.stream);
    return parser.stream.failed ? NULL : group;
}

const Term *term_following(const Term *term) {
    do term = term->next;
    while (term && term_is_spacing(term));
    return term;
}

AtomClass term_role(const Term *term, AtomClass before) {
    if (term->role != ROLE_BINARY) return term->role;
    const Term *next = term_following(term);
    const bool after_value =
        before == ROLE_ORDINARY || before == ROLE_CLOSE || before == ROLE_INNER;
    const bool before_value = next && next->role != ROLE_RELATION && next->role != ROLE_CLOSE &&
                              next->role != ROLE_PUNCTUATION;
    return after_value && before_value ? ROLE_BINARY : ROLE_ORDINARY;
}
