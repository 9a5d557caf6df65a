/* The commands that choose alphabets, fonts and colours, or set words. */
#include "text/maths/commands.h"

#include "text/fonts.h"

#include <glib.h>

enum { BOLD_LETTERS = 16, KEEP_ALPHABET = 15, FONT_PLAIN = FONT_STYLES };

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

static Term *read_raised(MathsParser *parser, TexToken token, const TexCommand *command) {
    Term *term = new_term(parser, TERM_ADJUSTED);
    term->amount = parse_length(parser, token);
    term->body = read_words(parser, token, command);
    return term;
}

static Term *read_function(MathsParser *parser, TexToken token, const TexCommand *command) {
    (void)command;
    Term *term =
        new_group(parser, read_font(parser, token, &(TexCommand){.variant = ALPHABET_ROMAN}));
    term->role = ROLE_OPERATOR;
    return term;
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

/* clang-format off */
const TexCommand letter_commands[] = {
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

    PLAIN("operatorname", read_function), PLAIN("raisebox", read_raised),
    PLAIN("char", read_character_code), PLAIN("texttt", read_typewriter), PLAIN("verb", read_verbatim),
    {0},
};
/* clang-format on */
