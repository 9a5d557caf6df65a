/* Quantities as LaTeX's siunitx writes them, derivatives as its physics package does, and braket's
 * bars. */
#include "text/maths/parser.h"

#include "base/format.h"

#include <glib.h>

/* Each is " name=TeX". */
static const char PREFIXES[] =
    " yocto=y zepto=z atto=a femto=f pico=p nano=n micro=μ milli=m centi=c deci=d deca=da deka=da"
    " hecto=h kilo=k mega=M giga=G tera=T peta=P exa=E zetta=Z yotta=Y ";
static const char UNITS[] =
    " metre=m meter=m second=s gram=g kilogram=kg ampere=A kelvin=K mole=mol candela=cd radian=rad"
    " steradian=sr hertz=Hz newton=N pascal=Pa joule=J watt=W coulomb=C volt=V farad=F ohm=Ω"
    " siemens=S weber=Wb tesla=T henry=H lumen=lm lux=lx becquerel=Bq gray=Gy sievert=Sv katal=kat"
    " degreeCelsius=°C celsius=°C degree=° arcminute={}' arcsecond={}'' minute=min hour=h day=d"
    " litre=L liter=L tonne=t hectare=ha bar=bar bel=B decibel=dB neper=Np electronvolt=eV"
    " dalton=Da angstrom=Å astronomicalunit=au percent=\\% m=m km=km cm=cm mm=mm um=μm nm=nm s=s"
    " ms=ms us=μs ns=ns g=g kg=kg mg=mg N=N kN=kN mN=mN J=J kJ=kJ mJ=mJ W=W kW=kW Hz=Hz kHz=kHz"
    " MHz=MHz Pa=Pa kPa=kPa MPa=MPa GPa=GPa K=K A=A V=V eV=eV mol=mol ";

static bool add_named(const char *list, TexToken token, Buffer *out) {
    char entry[32];
    const size_t length =
        format_text(entry, sizeof entry, " %.*s=", (int)token.length - 1, token.text + 1);
    const char *found =
        token_is_command(token) && length < sizeof entry ? strstr(list, entry) : NULL;
    if (found) buffer_append(out, found + length, strcspn(found + length, " "));
    return found;
}

static void add_token(Buffer *out, TexToken token) {
    buffer_append(out, token.text, token.length);
    if (token_is_command(token)) buffer_add(out, " ");
}

/* 1.5e-3 is 1.5 × 10⁻³, and 2 +- 1 is 2 ± 1. */
static void write_number(TexTokens number, Buffer *out) {
    bool exponent = false;
    for (size_t i = 0; i < number.count; i++) {
        const TexToken token = number.items[i];
        if (!exponent && (token_is(token, "e") || token_is(token, "E"))) {
            buffer_add(out, i && !token_is(number.items[i - 1], "-") ? "\\times10^{" : "10^{");
            exponent = true;
        } else if (token_is(token, "+") && i + 1 < number.count &&
                   token_is(number.items[i + 1], "-")) {
            buffer_add(out, "\\pm ");
            i++;
        } else if (token_is(token, ",") || token_is(token, "x")) {
            buffer_add(out, *token.text == ',' ? "{,}" : "\\times ");
        } else if (!exponent || !token_is(token, "+")) {
            add_token(out, token);
        }
    }
    if (exponent) buffer_add(out, "}");
}

/* What stands in braces from `*at`, or the one token there. Moves past it. */
static const char *take_power(TokenStream *stream, TexTokens unit, size_t *at) {
    const size_t from = *at;
    for (int depth = 0; *at < unit.count && (depth > 0 || *at == from); ++*at)
        depth += token_is(unit.items[*at], "{") - token_is(unit.items[*at], "}");
    return tokens_text(stream, (TexTokens){unit.items + from, *at - from});
}

static const char *power_word(TokenStream *stream, TexTokens unit, size_t *at,
                              const char *const words[3]) {
    size_t word = 0;
    while (word < 3 && (*at == unit.count || !token_is(unit.items[*at], words[word]))) word++;
    if (word == 3) return NULL;
    ++*at;
    return word == 0 ? "2" : word == 1 ? "3" : take_power(stream, unit, at);
}

/* A unit is either spelt out, as \metre\per\second\squared, or literal, as kg.m/s^2. */
static void write_unit(TokenStream *stream, TexTokens unit, Buffer *out) {
    static const char *const before[] = {"\\square", "\\cubic", "\\raiseto"};
    static const char *const after[] = {"\\squared", "\\cubed", "\\tothe"};
    bool inverse = false, follows_unit = false;
    const char *power = NULL, *word;
    for (size_t at = 0; at < unit.count;) {
        if ((word = power_word(stream, unit, &at, before))) {
            power = word;
            continue;
        }
        const TexToken token = unit.items[at++];
        inverse |= token_is(token, "\\per");
        if (token_is(token, "\\per")) continue;
        const size_t start = out->length;
        if (follows_unit) buffer_add(out, "\\,");
        follows_unit = add_named(UNITS, token, out);
        if (follows_unit) {
            if ((word = power_word(stream, unit, &at, after))) power = word;
            if (power || inverse)
                buffer_printf(out, "^{%s%s}", inverse ? "-" : "", power ? power : "1");
            power = NULL, inverse = false;
        } else if (!add_named(PREFIXES, token, out)) {
            out->length = start; /* a literal part takes no space before it */
            const bool decimal = at < unit.count && g_ascii_isdigit(*unit.items[at].text);
            if ((token_is(token, ".") && !decimal) || token_is(token, "~") || token_is(token, " "))
                buffer_add(out, "\\,");
            else
                add_token(out, token);
        }
    }
    if (inverse || power)
        stream_fault(stream, *unit.items, "write it before a unit, as in \\metre\\per\\second",
                     "a \\per or a power in this unit has nothing to act on");
}

static void write_angle(TexTokens angle, Buffer *out) {
    static const char *const marks[] = {"°", "{}'", "{}''"};
    for (size_t from = 0, part = 0; from < angle.count; part++) {
        size_t to = from;
        while (to < angle.count && (part == 2 || !token_is(angle.items[to], ";"))) to++;
        write_number((TexTokens){angle.items + from, to - from}, out);
        if (to > from) buffer_add(out, marks[part]);
        from = to + 1;
    }
}

/* The physics package's \qty(...) is a pair of brackets that grow. */
static bool insert_brackets(TokenStream *stream, TexToken command) {
    const TexToken opener = stream_peek_solid(stream);
    if (!token_is(opener, "(")) return false;
    int depth = 0;
    for (size_t i = stream->count; i--;) {
        TexToken *token = &stream->pending[i];
        depth += token_is(*token, "(") - token_is(*token, ")");
        if (depth) continue;
        *token = (TexToken){"}", 1, token->offset, false};
        stream_next(stream);
        break;
    }
    stream_insert(stream, command, "\\pqty{", NULL);
    return true;
}

void insert_quantity(MathsParser *parser, TexToken command) {
    TokenStream *stream = &parser->stream;
    if (token_is(command, "\\qty") && insert_brackets(stream, command)) return;
    TexTokens options;
    if (stream_option(stream, &options))
        stream_fault(stream, command,
                     "leave them out; a unit may be written as it should look: m/s^2",
                     "%.*s takes no options here", TOKEN_TEXT(command));
    const bool angle = token_is(command, "\\ang"), number = !token_is(command, "\\si");
    Buffer out = {0};
    buffer_add(&out, "{\\mathrm{");
    if (number) (angle ? write_angle : write_number)(stream_argument(stream, command), &out);
    if (!angle && !token_is(command, "\\num")) {
        const TexTokens unit = stream_argument(stream, command);
        const bool degrees = unit.count && token_is(*unit.items, "\\degree");
        if (number && !degrees) buffer_add(&out, "\\,");
        write_unit(stream, unit, &out);
    }
    buffer_add(&out, "}}");
    stream_insert(stream, command, stream_keep(stream, &out), NULL);
}

static bool optional_argument(TokenStream *stream, TexToken command, TexTokens *out) {
    const bool present = stream->count && token_is(stream->pending[stream->count - 1], "{");
    if (present) *out = stream_argument(stream, command);
    return present;
}

/* \dv{x}, \dv{f}{x}, \dv[n]{f}{x} and \pdv{f}{x}{y}; with a star, on one line. */
void insert_derivative(MathsParser *parser, TexToken command) {
    TokenStream *stream = &parser->stream;
    const bool partial = token_is(command, "\\pdv"), flat = stream_accept(stream, "*");
    const char *d = partial ? "\\partial " : "\\mathrm{d}";
    TexTokens parts[4] = {0}; /* the order, the function, and one or two variables */
    const bool ordered = stream_option(stream, &parts[0]);
    parts[2] = stream_argument(stream, command);
    const TexTokens first = parts[2];
    if (optional_argument(stream, command, &parts[2])) parts[1] = first;
    const bool mixed = partial && !ordered && optional_argument(stream, command, &parts[3]);
    const char *order = mixed ? "^2" : ordered ? "^{#1}" : "";
    Buffer out = {0};
    buffer_printf(&out, "%s{%s%s#2}%s{%s{#3}%s}", flat ? "" : "\\frac", d, order, flat ? "/" : "",
                  d, mixed ? "\\,\\partial#4" : order);
    stream_insert(stream, command, stream_keep(stream, &out), parts);
}

/* \dd x, \dd{x} and \dd[3]{x}. A thin space parts it from a factor before it. */
void insert_differential(MathsParser *parser, TexToken command) {
    TexTokens order;
    const bool ordered = stream_option(&parser->stream, &order);
    stream_insert(&parser->stream, command,
                  ordered ? "\\mathop{}\\!\\mathrm{d}^{#1}" : "\\mathop{}\\!\\mathrm{d}", &order);
}

/* \set{x | x > 0}; and \Set and \Braket, whose bars grow with their brackets. */
void insert_with_bars(MathsParser *parser, TexToken command) {
    TokenStream *stream = &parser->stream;
    const TexTokens body = stream_argument(stream, command);
    const bool angled = token_is(command, "\\Braket"), grows = !token_is(command, "\\set");
    const char *bar = angled ? "\\,\\middle|\\," : grows ? "\\;\\middle|\\;" : "\\mid ";
    Buffer out = {0};
    buffer_add(&out, angled ? "\\left\\langle " : grows ? "\\left\\{\\:" : "\\{\\,");
    int depth = 0;
    for (size_t i = 0; i < body.count; i++) {
        depth += token_is(body.items[i], "{") - token_is(body.items[i], "}");
        if (!bar || depth || !token_is(body.items[i], "|")) {
            add_token(&out, body.items[i]);
            continue;
        }
        buffer_add(&out, bar);
        if (!angled) bar = NULL; /* a set has one */
    }
    buffer_add(&out, angled ? "\\right\\rangle" : grows ? "\\:\\right\\}" : "\\,\\}");
    stream_insert(stream, command, stream_keep(stream, &out), NULL);
}
