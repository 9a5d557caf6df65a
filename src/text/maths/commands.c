/* The commands that read arguments or change the scope. */
#include "text/maths/parser.h"

#include "text/fonts.h"

#include <glib.h>

typedef struct TexCommand TexCommand;
/* NULL if it adds no term. */
typedef Term *CommandReader(MathsParser *parser, TexToken token, const TexCommand *command);

struct TexCommand {
    const char *name;
    CommandReader *read;
    unsigned variant;
    double amount;
};

enum { BOLD_LETTERS = 16, KEEP_ALPHABET = 15, FONT_PLAIN = FONT_STYLES };

static Term *wrap_argument(MathsParser *parser, TexToken token, TermKind kind, unsigned variant) {
    Term *term = new_term(parser, kind);
    term->variant = variant;
    term->body = parse_argument(parser, token);
    return term;
}

/* The argument, after which the scope is `outer` again. */
static Term *scoped_argument(MathsParser *parser, TexToken token, MathsScope outer) {
    Term *group = parse_argument(parser, token);
    group->joins = outer.words == parser->scope.words;
    parser->scope = outer;
    return group;
}

/* A variant is an Alphabet or KEEP_ALPHABET, with or without BOLD_LETTERS. */
static Term *read_font_switch(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)token;
    MathsScope *scope = &parser->scope;
    const unsigned alphabet = command->variant % BOLD_LETTERS;
    const bool bold = command->variant >= BOLD_LETTERS;
    if (alphabet == KEEP_ALPHABET)
        scope->bold_symbols = true;
    else
        scope->letters = (Letters){(Alphabet)alphabet, bold};
    if (scope->words)
        scope->font = (bold ? FONT_BOLD : 0) | (alphabet == ALPHABET_ITALIC ? FONT_ITALIC : 0);
    return NULL;
}

static Term *read_font(MathsParser *parser, TexToken token, const TexCommand *command) {
    const MathsScope outer = parser->scope;
    parser->scope.words = false;
    read_font_switch(parser, token, command);
    return scoped_argument(parser, token, outer);
}

/* A variant is the FontFlags to turn on, plus FONT_PLAIN times those to turn off. */
static Term *read_words(MathsParser *parser, TexToken token, const TexCommand *command) {
    const MathsScope outer = parser->scope;
    parser->scope.words = true;
    parser->scope.letters = (Letters){0};
    parser->scope.font =
        (outer.font | command->variant % FONT_PLAIN) & ~(command->variant / FONT_PLAIN);
    if (token_is(token, "\\emph")) parser->scope.font = outer.font ^ FONT_ITALIC;
    return scoped_argument(parser, token, outer);
}

/* Sets characters as they were typed, in the maths font's typewriter letters. */
static Term *typewritten(MathsParser *parser, const char *text) {
    Term *group = new_group(parser, NULL), **tail = &group->body;
    for (; *text && !parser->stream.failed; text += character_length(text), tail = &(*tail)->next) {
        const gunichar code = g_utf8_get_char_validated(text, -1);
        Term *term = *tail = new_term(parser, *text == ' ' ? TERM_SPACE : TERM_SYMBOL);
        term->code = g_unichar_validate(code) ? code : '?';
        term->letters.alphabet = ALPHABET_MONO;
        term->amount = 0.525;
    }
    return group;
}

static Term *read_typewriter(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    TokenStream *stream = &parser->stream;
    const TexTokens tokens = stream_argument(stream, token);
    for (size_t i = 0; i < tokens.count; i++) { /* \_ and the like lose their backslash */
        TexToken *item = &tokens.items[i];
        if (token_is_command(*item) && !g_ascii_isalpha(item->text[1]))
            item->text++, item->length--;
    }
    return typewritten(parser, tokens_text(stream, tokens));
}

static Term *read_verbatim(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    TokenStream *stream = &parser->stream;
    const TexToken fence = stream_next(stream);
    Buffer text = {0};
    while (stream->count && *stream->pending[stream->count - 1].text != *fence.text) {
        const TexToken next = stream->pending[--stream->count];
        buffer_append(&text, next.text, next.length);
    }
    if (!stream_next(stream).length)
        stream_fault(stream, token, "write, say, \\verb|x^2|", "\\verb is never closed");
    return typewritten(parser, stream_keep(stream, &text));
}

static Term *read_colour(MathsParser *parser, TexToken token, const TexCommand *command) {
    const MathsScope outer = parser->scope;
    parser->scope.colour = parse_colour(parser, token);
    return command->variant ? scoped_argument(parser, token, outer) : NULL;
}

static Term *read_colour_box(MathsParser *parser, TexToken token, const TexCommand *command) {
    Term *term = new_term(parser, TERM_ENCLOSED);
    term->variant = command->variant;
    if (command->variant == ENCLOSE_BOX) term->border = parse_colour(parser, token);
    term->fill = parse_colour(parser, token);
    term->body = read_words(parser, token, &(TexCommand){0});
    return term;
}

static Term *read_enclosed(MathsParser *parser, TexToken token, const TexCommand *command) {
    if (!token_is(token, "\\boxed"))
        return wrap_argument(parser, token, TERM_ENCLOSED, command->variant);
    const TexTokens body = stream_argument(&parser->stream, token);
    stream_insert(&parser->stream, token, "{\\displaystyle#1}", &body);
    return wrap_argument(parser, token, TERM_ENCLOSED, command->variant);
}

static Term *read_adjusted(MathsParser *parser, TexToken token, const TexCommand *command) {
    unsigned flags = command->variant;
    TexTokens side;
    if (token_is(token, "\\smash") && stream_option(&parser->stream, &side) && side.count == 1)
        flags = *side.items->text == 't' ? ADJUST_NO_HEIGHT : ADJUST_NO_DEPTH;
    return wrap_argument(parser, token, TERM_ADJUSTED, flags);
}

static Term *read_raised(MathsParser *parser, TexToken token, const TexCommand *command) {
    Term *term = new_term(parser, TERM_ADJUSTED);
    term->amount = parse_length(parser, token);
    term->body = read_words(parser, token, command);
    return term;
}

static Term *read_rule(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    Term *raised = new_term(parser, TERM_ADJUSTED), *rule = new_term(parser, TERM_RULE);
    TexTokens lift;
    if (stream_option(&parser->stream, &lift)) raised->amount = length_of(parser, token, lift);
    rule->amount = parse_length(parser, token);
    rule->height = parse_length(parser, token);
    raised->body = rule;
    return raised;
}

static Term *read_space(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    Term *term = new_term(parser, TERM_SPACE);
    term->amount = parse_length(parser, token);
    return term;
}

static Term *read_style(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)token;
    Term *term = new_term(parser, command->amount > 0 ? TERM_SIZE : TERM_STYLE);
    term->variant = command->variant;
    term->amount = command->amount;
    return term;
}

static Term *read_class(MathsParser *parser, TexToken token, const TexCommand *command) {
    Term *term = wrap_argument(parser, token, TERM_GROUP, 0);
    term->role = (AtomClass)command->variant;
    if (term->role == ROLE_OPERATOR) term->limits = LIMITS_STACKED_IN_DISPLAY;
    return term;
}

static Term *read_function(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    Term *term =
        new_group(parser, read_font(parser, token, &(TexCommand){.variant = ALPHABET_ROMAN}));
    term->role = ROLE_OPERATOR;
    return term;
}

static Term *read_fraction(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    Term *term = wrap_argument(parser, token, TERM_FRACTION, 0);
    term->other = parse_argument(parser, token);
    term->amount = NAN;
    return term;
}

/* \genfrac{opener}{closer}{bar}{style}{top}{bottom}; any of the first four may be empty. */
static Term *read_general_fraction(MathsParser *parser, TexToken token, const TexCommand *command) {
    TokenStream *stream = &parser->stream;
    uint32_t delimiters[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        const TexTokens delimiter = stream_argument(stream, token);
        stream_insert(stream, token, "#1", &delimiter);
        if (delimiter.count) delimiters[i] = parse_delimiter(parser, token);
    }
    const TexTokens bar = stream_argument(stream, token), style = stream_argument(stream, token);
    Term *fraction = read_fraction(parser, token, command);
    if (bar.count) fraction->amount = length_of(parser, token, bar);
    Term *term = new_fenced(parser, delimiters[0], fraction, delimiters[1]);
    if (!style.count || !strchr("0123", *style.items->text)) return term;
    Term *first = new_term(parser, TERM_STYLE);
    first->variant = (unsigned)(*style.items->text - '0');
    first->next = term;
    return new_group(parser, first);
}

static Term *read_root(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    TexTokens option;
    Term *index =
        stream_option(&parser->stream, &option) ? parse_tokens(parser, token, option) : NULL;
    Term *term = wrap_argument(parser, token, TERM_ROOT, 0);
    term->other = index;
    return term;
}

/* \overset and \underset keep the spacing of the sign that they annotate. */
static Term *read_stack(MathsParser *parser, TexToken token, const TexCommand *command) {
    Term *note = parse_argument(parser, token),
         *stack = wrap_argument(parser, token, TERM_GROUP, 0);
    *(command->variant ? &stack->sup : &stack->sub) = note;
    stack->limits = LIMITS_STACKED;
    Term *term = new_group(parser, stack);
    const Term *base = parser->stream.failed ? NULL : stack->body->body;
    if (base && (base->role == ROLE_BINARY || base->role == ROLE_RELATION || !base->next))
        term->role = base->role;
    return term;
}

static Term *read_choice(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    Term *term = new_term(parser, TERM_CHOICE), **tail = &term->body;
    for (int style = STYLE_DISPLAY; style <= STYLE_SCRIPT_SCRIPT; style++, tail = &(*tail)->next)
        *tail = parse_argument(parser, token);
    return term;
}

static Term *new_delimiter(MathsParser *parser, uint32_t code) {
    Term *term = new_term(parser, TERM_DELIMITER);
    term->code = code;
    return term;
}

static Term *read_big(MathsParser *parser, TexToken token, const TexCommand *command) {
    Term *term = new_delimiter(parser, parse_delimiter(parser, token));
    term->role = (AtomClass)command->variant;
    term->amount = command->amount;
    return term;
}

Term *new_fenced(MathsParser *parser, uint32_t opener, Term *body, uint32_t closer) {
    Term *term = new_term(parser, TERM_FENCED), *first = new_delimiter(parser, opener);
    term->role = ROLE_INNER;
    term->body = first;
    first->next = body;
    body->next = new_delimiter(parser, closer);
    return term;
}

static Term *read_fenced(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    TokenStream *stream = &parser->stream;
    const MathsScope outer = parser->scope;
    Term *term = new_term(parser, TERM_FENCED),
         *last = new_delimiter(parser, parse_delimiter(parser, token));
    term->role = ROLE_INNER;
    term->body = last;
    for (bool open = true; open;) {
        Term *group = parse_block(parser);
        const TexToken next = stream_next(stream);
        open = token_is(next, "\\middle");
        if (!open && !token_is(next, "\\right"))
            stream_fault(stream, token,
                         "add one in the same group and cell; \\right. draws no bracket",
                         "\\left has no \\right");
        parser->scope = outer;
        last->next = group;
        last = group->next = new_delimiter(parser, parse_delimiter(parser, next));
    }
    return term;
}

/* Unicode has a character for most relations that can be struck through. */
static Term *read_negation(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    enum { LONG_SOLIDUS_OVERLAY = 0x338 };
    Term *term = wrap_argument(parser, token, TERM_ENCLOSED, ENCLOSE_CANCEL);
    Term *sign = parser->stream.failed ? NULL : term->body->body;
    gunichar negated;
    if (!sign || sign->next || sign->kind != TERM_SYMBOL) return term;
    term->role = sign->role;
    if (!g_unichar_compose(sign->code, LONG_SOLIDUS_OVERLAY, &negated)) return term;
    sign->code = negated;
    return sign;
}

/* Dots are centred between operators, and low between commas. */
static Term *read_dots(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    TokenStream *stream = &parser->stream;
    const TexToken next = parser->scope.words ? token : stream_peek_solid(stream);
    MathsSymbol symbol = {0};
    if (token_is_command(next))
        symbol_named(next.text + 1, next.length - 1, &symbol);
    else if (next.length == 1)
        symbol = symbol_typed((unsigned char)*next.text);
    const bool centred =
        symbol.role == ROLE_BINARY || symbol.role == ROLE_RELATION || symbol.kind == TERM_LARGE;
    stream_insert(stream, token, centred ? "\\cdots" : "\\ldots", NULL);
    return NULL;
}

/* \char"41 and \char65 */
static Term *read_character_code(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    TokenStream *stream = &parser->stream;
    const int base = stream_accept(stream, "\"") ? 16 : stream_accept(stream, "'") ? 8 : 10;
    Term *term = new_term(parser, TERM_SYMBOL);
    for (int digit; term->code < 0x110000 &&
                    (digit = g_ascii_xdigit_value(*stream_peek(stream).text)) >= 0 && digit < base;
         stream_next(stream))
        term->code = term->code * (uint32_t)base + (uint32_t)digit;
    term->letters.alphabet = ALPHABET_ROMAN;
    if (term->code <= ' ' || !g_unichar_validate(term->code))
        stream_fault(stream, token, "type the character itself",
                     "\\char lacks a character's number");
    return term;
}

typedef enum Rewriting {
    REWRITE_DEFINITION,
    REWRITE_QUANTITY,
    REWRITE_DERIVATIVE,
    REWRITE_DIFFERENTIAL,
    REWRITE_BARS,
    REWRITE_BY_MODE,
    REWRITE_TO_NOTHING
} Rewriting;

/* The commands that only change what the stream holds next. */
static Term *read_rewritten(MathsParser *parser, TexToken token, const TexCommand *command) {
    TokenStream *stream = &parser->stream;
    switch ((Rewriting)command->variant) {
    case REWRITE_DEFINITION: stream_define(stream, token); break;
    case REWRITE_QUANTITY: insert_quantity(parser, token); break;
    case REWRITE_DERIVATIVE: insert_derivative(parser, token); break;
    case REWRITE_DIFFERENTIAL: insert_differential(parser, token); break;
    case REWRITE_BARS: insert_with_bars(parser, token); break;
    case REWRITE_TO_NOTHING: stream_argument(stream, token); break;
    case REWRITE_BY_MODE: {
        TexTokens choices[2];
        for (size_t i = 0; i < 2; i++) choices[i] = stream_argument(stream, token);
        stream_insert(stream, token, parser->scope.words ? "#1" : "#2", choices);
    }
    }
    return NULL;
}

static Term *read_environment(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    return parse_environment(parser, token);
}

/* clang-format off */
#define PLAIN(name, read) {name, read, 0, 0}
#define WITH(name, read, variant) {name, read, variant, 0}
#define SIZE(name, factor) {name, read_style, 0, factor}
#define BIG(name, ems) {name, read_big, ROLE_ORDINARY, ems}, {name "l", read_big, ROLE_OPEN, ems}, \
    {name "r", read_big, ROLE_CLOSE, ems}, {name "m", read_big, ROLE_RELATION, ems}
#define HANGS (ADJUST_HANGS_LEFT | ADJUST_HANGS_RIGHT)
#define FLAT (ADJUST_NO_HEIGHT | ADJUST_NO_DEPTH)

static const TexCommand commands[] = {
    PLAIN("frac", read_fraction), PLAIN("genfrac", read_general_fraction), PLAIN("sqrt", read_root),
    PLAIN("left", read_fenced), PLAIN("begin", read_environment), PLAIN("not", read_negation),
    PLAIN("dots", read_dots), PLAIN("kern", read_space), PLAIN("rule", read_rule),
    PLAIN("raisebox", read_raised), PLAIN("mathchoice", read_choice),
    PLAIN("char", read_character_code), PLAIN("texttt", read_typewriter), PLAIN("verb", read_verbatim),
    PLAIN("operatorname", read_function),
    WITH("overset", read_stack, true), WITH("underset", read_stack, false),
    BIG("big", 1.2), BIG("Big", 1.8), BIG("bigg", 2.4), BIG("Bigg", 3),

    WITH("mathnormal", read_font, ALPHABET_MATHS), WITH("mathrm", read_font, ALPHABET_ROMAN),
    WITH("mathit", read_font, ALPHABET_ITALIC), WITH("mathcal", read_font, ALPHABET_SCRIPT),
    WITH("mathfrak", read_font, ALPHABET_FRAKTUR), WITH("mathbb", read_font, ALPHABET_BLACKBOARD),
    WITH("mathsf", read_font, ALPHABET_SANS), WITH("mathsfit", read_font, ALPHABET_SANS_ITALIC),
    WITH("mathtt", read_font, ALPHABET_MONO), WITH("mathbf", read_font, ALPHABET_ROMAN + BOLD_LETTERS),
    WITH("boldsymbol", read_font, KEEP_ALPHABET + BOLD_LETTERS),
    WITH("rm", read_font_switch, ALPHABET_ROMAN), WITH("it", read_font_switch, ALPHABET_ITALIC),
    WITH("cal", read_font_switch, ALPHABET_SCRIPT), WITH("sf", read_font_switch, ALPHABET_SANS),
    WITH("tt", read_font_switch, ALPHABET_MONO),
    WITH("bf", read_font_switch, ALPHABET_ROMAN + BOLD_LETTERS),
    PLAIN("text", read_words), PLAIN("emph", read_words), WITH("textit", read_words, FONT_ITALIC),
    WITH("textbf", read_words, FONT_BOLD), WITH("textup", read_words, FONT_PLAIN * FONT_ITALIC),
    WITH("textmd", read_words, FONT_PLAIN * FONT_BOLD),
    WITH("textnormal", read_words, FONT_PLAIN * (FONT_ITALIC | FONT_BOLD)),

    WITH("color", read_colour, false), WITH("textcolor", read_colour, true),
    WITH("colorbox", read_colour_box, ENCLOSE_FILL), WITH("fcolorbox", read_colour_box, ENCLOSE_BOX),

    WITH("overline", read_enclosed, ENCLOSE_OVERLINE), WITH("underline", read_enclosed, ENCLOSE_UNDERLINE),
    WITH("boxed", read_enclosed, ENCLOSE_BOX), WITH("textcircled", read_enclosed, ENCLOSE_CIRCLE),
    WITH("angl", read_enclosed, ENCLOSE_ANNUITY), WITH("phase", read_enclosed, ENCLOSE_PHASOR),
    WITH("sout", read_enclosed, ENCLOSE_STRIKE), WITH("cancel", read_enclosed, ENCLOSE_CANCEL),
    WITH("bcancel", read_enclosed, ENCLOSE_BACK_CANCEL), WITH("xcancel", read_enclosed, ENCLOSE_CROSS),

    WITH("phantom", read_adjusted, ADJUST_HIDDEN), WITH("hphantom", read_adjusted, ADJUST_HIDDEN | FLAT),
    WITH("vphantom", read_adjusted, ADJUST_HIDDEN | HANGS), WITH("smash", read_adjusted, FLAT),
    WITH("mathllap", read_adjusted, ADJUST_HANGS_LEFT), WITH("mathrlap", read_adjusted, ADJUST_HANGS_RIGHT),
    WITH("mathclap", read_adjusted, HANGS), WITH("vcenter", read_adjusted, ADJUST_CENTRED),

    WITH("mathord", read_class, ROLE_ORDINARY), WITH("mathop", read_class, ROLE_OPERATOR),
    WITH("mathbin", read_class, ROLE_BINARY), WITH("mathrel", read_class, ROLE_RELATION),
    WITH("mathopen", read_class, ROLE_OPEN), WITH("mathclose", read_class, ROLE_CLOSE),
    WITH("mathpunct", read_class, ROLE_PUNCTUATION), WITH("mathinner", read_class, ROLE_INNER),

    WITH("displaystyle", read_style, STYLE_DISPLAY), WITH("textstyle", read_style, STYLE_TEXT),
    WITH("scriptstyle", read_style, STYLE_SCRIPT), WITH("scriptscriptstyle", read_style, STYLE_SCRIPT_SCRIPT),
    SIZE("tiny", 0.5), SIZE("sixptsize", 0.6), SIZE("scriptsize", 0.7), SIZE("footnotesize", 0.8),
    SIZE("small", 0.9), SIZE("normalsize", 1), SIZE("large", 1.2), SIZE("Large", 1.44),
    SIZE("LARGE", 1.728), SIZE("huge", 2.074), SIZE("Huge", 2.488),

    WITH("def", read_rewritten, REWRITE_DEFINITION), WITH("let", read_rewritten, REWRITE_DEFINITION),
    WITH("newcommand", read_rewritten, REWRITE_DEFINITION),
    WITH("providecommand", read_rewritten, REWRITE_DEFINITION),
    WITH("DeclareMathOperator", read_rewritten, REWRITE_DEFINITION),
    WITH("SI", read_rewritten, REWRITE_QUANTITY), WITH("qty", read_rewritten, REWRITE_QUANTITY),
    WITH("si", read_rewritten, REWRITE_QUANTITY), WITH("num", read_rewritten, REWRITE_QUANTITY),
    WITH("ang", read_rewritten, REWRITE_QUANTITY), WITH("dv", read_rewritten, REWRITE_DERIVATIVE),
    WITH("pdv", read_rewritten, REWRITE_DERIVATIVE), WITH("dd", read_rewritten, REWRITE_DIFFERENTIAL),
    WITH("Set", read_rewritten, REWRITE_BARS), WITH("set", read_rewritten, REWRITE_BARS),
    WITH("Braket", read_rewritten, REWRITE_BARS),
    WITH("TextOrMath", read_rewritten, REWRITE_BY_MODE), WITH("label", read_rewritten, REWRITE_TO_NOTHING),
};
/* clang-format on */

static const TexCommand *find_command(const char *name, size_t length) {
    for (const TexCommand *command = commands; command < commands + COUNT_OF(commands); command++)
        if (*command->name == *name && !strncmp(command->name, name, length) &&
            !command->name[length])
            return command;
    return NULL;
}

void maths_visit_commands(CommandVisitor *visit, void *context) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        visit(context, commands[i].name, strlen(commands[i].name));
    visit_symbols(visit, context);
    visit_builtin_macros(visit, context);
}

bool maths_has_command(const char *name, size_t length) {
    MathsSymbol symbol;
    return find_command(name, length) || symbol_named(name, length, &symbol) ||
           builtin_macro(name, length);
}

Term *parse_command(MathsParser *parser, TexToken token) {
    const TexCommand *command = find_command(token.text + 1, token.length - 1);
    MathsSymbol symbol;
    if (command) return command->read(parser, token, command);
    if (symbol_named(token.text + 1, token.length - 1, &symbol))
        return parse_symbol(parser, token, symbol);
    reject_command(&parser->stream, token);
    return NULL;
}
