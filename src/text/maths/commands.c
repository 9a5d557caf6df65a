/* The commands that build structures, and the search for any command. */
#include "text/maths/commands.h"

#include <glib.h>
#include <math.h>

static Term *wrap_argument(MathsParser *parser, TexToken token, TermKind kind, unsigned variant) {
    Term *term = new_term(parser, kind);
    term->variant = variant;
    term->body = parse_argument(parser, token);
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
#define SIZE(name, factor) {name, read_style, 0, factor}
#define BIG(name, ems) {name, read_big, ROLE_ORDINARY, ems}, {name "l", read_big, ROLE_OPEN, ems}, \
    {name "r", read_big, ROLE_CLOSE, ems}, {name "m", read_big, ROLE_RELATION, ems}
#define HANGS (ADJUST_HANGS_LEFT | ADJUST_HANGS_RIGHT)
#define FLAT (ADJUST_NO_HEIGHT | ADJUST_NO_DEPTH)

const TexCommand structure_commands[] = {
    PLAIN("frac", read_fraction), PLAIN("genfrac", read_general_fraction), PLAIN("sqrt", read_root),
    PLAIN("left", read_fenced), PLAIN("begin", read_environment), PLAIN("not", read_negation),
    PLAIN("dots", read_dots), PLAIN("kern", read_space), PLAIN("rule", read_rule),
    PLAIN("mathchoice", read_choice),
    WITH("overset", read_stack, true), WITH("underset", read_stack, false),
    BIG("big", 1.2), BIG("Big", 1.8), BIG("bigg", 2.4), BIG("Bigg", 3),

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
    {0},
};
/* clang-format on */

static const TexCommand *const tables[] = {structure_commands, letter_commands};

static const TexCommand *find_command(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const TexCommand *command = tables[i]; command->name; command++)
            if (*command->name == *name && !strncmp(command->name, name, length) &&
                !command->name[length])
                return command;
    return NULL;
}

void maths_visit_commands(CommandVisitor *visit, void *context) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const TexCommand *command = tables[i]; command->name; command++)
            visit(context, command->name, strlen(command->name));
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
