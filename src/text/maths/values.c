/* The arguments that are not maths: lengths, colours and delimiters. */
#include "text/maths/parser.h"

#include "base/format.h"
#include "base/spelling.h"

#include <math.h>
#include <pango/pango.h>

#define DELIMITERS "()[]{}|‖∣∥⟨⟩⌊⌋⌈⌉⟦⟧⟮⟯⎰⎱⦃⦄⌜⌝⌞⌟/\\↑↓↕⇑⇓⇕"

/* The tokens' text without its spaces. */
static char *solid_text(TokenStream *stream, TexTokens tokens, char *out, size_t size) {
    size_t length = 0;
    for (const char *at = tokens_text(stream, tokens); *at && length + 1 < size; at++)
        if (*at != ' ') out[length++] = *at;
    out[length] = '\0';
    return out;
}

/* Lengths on paper are taken against type of 10 points, as TeX's are. */
static double length_in_ems(MathsParser *parser, TexToken owner, const char *text) {
    static const struct {
        const char *name;
        double ems;
    } units[] = {{"em", 1},       {"ex", 0.431},  {"mu", 1.0 / 18}, {"pt", 0.1},
                 {"bp", 0.1004},  {"px", 0.1004}, {"pc", 1.2},      {"dd", 0.107},
                 {"mm", 0.28453}, {"cm", 2.8453}, {"in", 7.227},    {"cc", 1.284}};
    char *unit;
    const double number = parse_double(text, &unit);
    for (size_t i = 0; unit > text && i < COUNT_OF(units); i++) {
        if (strcmp(unit, units[i].name) != 0) continue;
        if (fabs(number * units[i].ems) <= MATHS_LENGTH_LIMIT) return number * units[i].ems;
        stream_fault(&parser->stream, owner, "an em is the size of the type",
                     "%s is longer than the limit of %d em", text, MATHS_LENGTH_LIMIT);
    }
    stream_fault(&parser->stream, owner, "write a number and a unit, such as 0.5em or 3pt",
                 "%.*s lacks a length", TOKEN_TEXT(owner));
    return 0;
}

double length_of(MathsParser *parser, TexToken owner, TexTokens tokens) {
    char text[64];
    return length_in_ems(parser, owner, solid_text(&parser->stream, tokens, text, sizeof text));
}

double parse_length(MathsParser *parser, TexToken owner) {
    TokenStream *stream = &parser->stream;
    if (token_is(stream_peek_solid(stream), "{"))
        return length_of(parser, owner, stream_argument(stream, owner));
    char text[64] = {0};
    for (size_t length = 0, letters = 0; letters < 2 && length + 1 < sizeof text; length++) {
        if (stream_peek_solid(stream).length != 1) break;
        text[length] = *stream_next(stream).text;
        letters += g_ascii_isalpha(text[length]);
    }
    return length_in_ems(parser, owner, text);
}

static bool hex_colour(const char *digits, Colour *out) {
    char text[16];
    PangoColor read;
    format_text(text, sizeof text, "#%s", digits);
    if ((strlen(digits) != 3 && strlen(digits) != 6) || !pango_color_parse(&read, text))
        return false;
    *out = (Colour){read.red / 65535.0f, read.green / 65535.0f, read.blue / 65535.0f, 1};
    return true;
}

static bool named_colour(const TextSetup *setup, const char *name, Colour *out) {
    for (size_t i = 0; i < setup->colour_count; i++) {
        *out = setup->colours[i].colour;
        if (same_word(name, setup->colours[i].name)) return true;
    }
    PangoColor read;
    if (*name == '#') return hex_colour(name + 1, out);
    if (!pango_color_parse(&read, name)) return strlen(name) == 6 && hex_colour(name, out);
    *out = (Colour){read.red / 65535.0f, read.green / 65535.0f, read.blue / 65535.0f, 1};
    return true;
}

/* "red!30!blue" is 30% red and the rest blue; a colour left out is white. */
static bool mixed_colour(const TextSetup *setup, char *text, Colour *out) {
    char *share = strchr(text, '!'), *rest;
    if (!share) return named_colour(setup, text, out);
    *share++ = '\0';
    const double percent = parse_double(share, &rest);
    Colour first, second = {1, 1, 1, 1};
    if (rest == share || !(percent >= 0 && percent <= 100) || !named_colour(setup, text, &first) ||
        (*rest && (*rest != '!' || !named_colour(setup, rest + 1, &second))))
        return false;
    *out = colour_mix(second, first, percent / 100);
    return true;
}

static bool modelled_colour(const char *model, char *text, Colour *out) {
    if (!strcmp(model, "HTML")) return hex_colour(text, out);
    const bool grey = !strcmp(model, "gray");
    if (!grey && !same_word(model, "rgb")) return false;
    float parts[3];
    for (size_t i = 0; i < (grey ? 1 : 3); i++) {
        if (i && *text++ != ',') return false;
        const char *start = text;
        const double part = parse_double(start, &text) / (*model == 'R' ? 255 : 1);
        if (text == start || !(part >= 0 && part <= 1)) return false;
        parts[i] = (float)part;
    }
    *out = (Colour){parts[0], parts[grey ? 0 : 1], parts[grey ? 0 : 2], 1};
    return !*text;
}

Colour parse_colour(MathsParser *parser, TexToken owner) {
    TokenStream *stream = &parser->stream;
    TexTokens option;
    const bool modelled = stream_option(stream, &option);
    const TexTokens argument = stream_argument(stream, owner);
    char model[16], text[64];
    solid_text(stream, option, model, sizeof model);
    solid_text(stream, argument, text, sizeof text);
    Colour colour;
    if (modelled ? modelled_colour(model, text, &colour)
                 : mixed_colour(stream->setup, text, &colour))
        return colour;
    stream_fault(
        stream, argument.count ? *argument.items : owner,
        "write a name such as red, a code such as #E69F00, or one of the theme's: series1, "
        "series2 and so on, text, secondary, tension or compression",
        "unknown colour \"%s\"", tokens_text(stream, argument));
    return (Colour){0};
}

uint32_t parse_delimiter(MathsParser *parser, TexToken owner) {
    TokenStream *stream = &parser->stream;
    const bool braced = stream_accept(stream, "{");
    stream_peek_solid(stream);
    const TexToken token = stream_next(stream);
    MathsSymbol symbol = {0};
    if (token_is_command(token))
        symbol_named(token.text + 1, token.length - 1, &symbol);
    else if (token.length && !strchr("{}\\", *token.text))
        symbol.code = g_utf8_get_char_validated(token.text, token.length);
    if (symbol.code == '<' || symbol.code == '>')
        symbol.code = symbol.code == '<' ? 0x27E8 : 0x27E9;
    const bool closed = !braced || stream_accept(stream, "}");
    if (closed && token_is(token, ".")) return 0;
    if (closed && symbol.code && symbol.kind == TERM_SYMBOL && g_unichar_validate(symbol.code) &&
        g_utf8_strchr(DELIMITERS, -1, symbol.code))
        return symbol.code;
    stream_fault(stream, owner,
                 "use one of ( ) [ ] \\{ \\} | \\| \\langle \\rangle, or a full stop for none",
                 "a bracket must follow this");
    return 0;
}
