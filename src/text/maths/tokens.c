#include "text/maths/tokens.h"

#include <glib.h>

enum { ARGUMENT_LIMIT = 9 };

typedef struct TexDefinition {
    TexToken name;
    const char *body;
    size_t arguments;
    bool has_option; /* the first argument is in square brackets, and may be left out */
    TexTokens option;
    bool final; /* the body is one built-in command */
    struct TexDefinition *next;
} TexDefinition;

static void stop(TokenStream *stream) {
    stream->failed = true;
    stream->count = 0;
}

static void out_of_memory(TokenStream *stream) {
    diag_no_memory(stream->diag);
    stop(stream);
}

void stream_fault(TokenStream *stream, TexToken at, const char *fix, const char *format, ...) {
    if (stream->failed) return;
    Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    diag_error(stream->diag, text_location(stream->text, at.offset), "%s", buffer_text(&cause));
    diag_hint(stream->diag, "%s", fix);
    if (cause.failed) diag_no_memory(stream->diag);
    buffer_free(&cause);
    stop(stream);
}

void *stream_alloc(TokenStream *stream, size_t count, size_t size) {
    void *block = arena_alloc(stream->arena, count, size);
    if (!block) out_of_memory(stream);
    return block;
}

const char *stream_keep(TokenStream *stream, Buffer *buffer) {
    const char *text =
        buffer->failed ? NULL : arena_string(stream->arena, buffer_text(buffer), buffer->length);
    buffer_free(buffer);
    if (!text) out_of_memory(stream);
    return text ? text : "";
}

static bool is_space(char c) { return c && (unsigned char)c <= ' '; }

/* A percent sign is a comment only in a formula of several lines, and not after a number. */
static const char *skip_comment(const char *at, const char *start, const char *end) {
    if (*at != '%' || (at > start && g_ascii_isdigit(at[-1]))) return at;
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    return line_end ? line_end : at;
}

/* Reads the token at `*at`, and moves past it and past the spaces that it absorbs. */
static TexToken lex(const char **at, const char *end) {
    const char *start = *at, *next = start + 1;
    const bool word = *start == '\\' && next < end && g_ascii_isalpha(*next);
    if (word)
        while (next < end && g_ascii_isalpha(*next)) next++;
    else if (*start == '\\' && next < end)
        next += character_length(next);
    else
        next = start + character_length(start);
    if (next > end) next = end;
    TexToken token = {.text = start, .length = (uint32_t)(next - start)};
    if (is_space(*start)) token.text = " ";
    if (*start == '\\' && token.length == 2 && is_space(start[1])) token.text = "\\ ";
    while ((word || is_space(*start)) && next < end && is_space(*next)) next++;
    *at = next;
    return token;
}

static void push(TokenStream *stream, TexToken token) {
    if (stream->failed) return;
    if (RESERVE(stream->pending, stream->capacity, stream->count + 1))
        stream->pending[stream->count++] = token;
    else
        out_of_memory(stream);
}

/* Tokens are pushed in reading order, and then turned round. */
static void reverse_from(TokenStream *stream, size_t first) {
    for (size_t last = stream->count; first + 1 < last; first++, last--) {
        const TexToken held = stream->pending[first];
        stream->pending[first] = stream->pending[last - 1];
        stream->pending[last - 1] = held;
    }
}

void stream_open(TokenStream *stream, size_t from, size_t to) {
    const char *text = stream->text.text, *end = text + to;
    stream->end = (uint32_t)to;
    for (const char *at = text + from; at < end;) {
        at = skip_comment(at, text + from, end);
        const uint32_t offset = (uint32_t)(at - text);
        TexToken token = lex(&at, end);
        token.offset = offset;
        push(stream, token);
    }
    reverse_from(stream, 0);
}

void stream_close(TokenStream *stream) { mem_free(stream->pending); }

static void push_produced(TokenStream *stream, TexToken at, TexToken token) {
    if (++stream->produced <= EXPANSION_LIMIT)
        push(stream, token);
    else
        stream_fault(stream, at, "check that no macro uses itself",
                     "macros expand to more than the limit of %d tokens", EXPANSION_LIMIT);
}

void stream_insert(TokenStream *stream, TexToken at, const char *text, const TexTokens *arguments) {
    const size_t first = stream->count;
    for (const char *end = text + strlen(text); text < end && !stream->failed;) {
        if (arguments && text[0] == '#' && text[1] >= '1' && text[1] <= '9') {
            const TexTokens argument = arguments[text[1] - '1'];
            for (size_t i = 0; i < argument.count; i++)
                push_produced(stream, at, argument.items[i]);
            stream->produced++;
            text += 2;
            continue;
        }
        if (arguments && text[0] == '#' && text[1] == '#') text++;
        TexToken token = lex(&text, end);
        token.offset = at.offset;
        push_produced(stream, at, token);
    }
    reverse_from(stream, first);
}

static TexToken peek_raw(const TokenStream *stream) {
    return stream->count ? stream->pending[stream->count - 1]
                         : (TexToken){"", 0, stream->end, false};
}

static TexToken next_raw(TokenStream *stream) {
    const TexToken token = peek_raw(stream);
    stream->count -= stream->count > 0;
    return token;
}

static TexToken peek_raw_solid(TokenStream *stream) {
    while (token_is(peek_raw(stream), " ")) stream->count--;
    return peek_raw(stream);
}

/* Takes the next `count` tokens, and drops `closers` more. */
static TexTokens take(TokenStream *stream, size_t count, size_t closers) {
    TexToken *items = stream_alloc(stream, count, sizeof *items);
    if (!items) return (TexTokens){0};
    for (size_t i = 0; i < count; i++) items[i] = next_raw(stream);
    stream->count -= closers;
    return (TexTokens){items, count};
}

/* The opener is next. Braces hide a closer. */
static TexTokens take_enclosed(TokenStream *stream, const char *closer) {
    const TexToken opener = next_raw(stream);
    long depth = 0;
    for (size_t count = 0; count < stream->count && depth >= 0; count++) {
        const TexToken token = stream->pending[stream->count - 1 - count];
        if (!depth && token_is(token, closer)) return take(stream, count, 1);
        depth += token_is(token, "{") - token_is(token, "}");
    }
    stream_fault(stream, opener, *closer == '}' ? "add a } before the closing $" : "add a ]",
                 "this %.*s is never closed", TOKEN_TEXT(opener));
    return (TexTokens){0};
}

TexTokens stream_argument(TokenStream *stream, TexToken owner) {
    const TexToken token = peek_raw_solid(stream);
    if (token_is(token, "{")) return take_enclosed(stream, "}");
    if (token.length && !token_is(token, "}")) return take(stream, 1, 0);
    stream_fault(stream, owner, "put it in braces, as in x^{2}, \\dot{x} or \\frac{a}{b}",
                 "%.*s lacks something to act on", TOKEN_TEXT(owner));
    return (TexTokens){0};
}

bool stream_option(TokenStream *stream, TexTokens *out) {
    const bool present = token_is(peek_raw_solid(stream), "[");
    *out = present ? take_enclosed(stream, "]") : (TexTokens){0};
    return present;
}

const char *tokens_text(TokenStream *stream, TexTokens tokens) {
    Buffer text = {0};
    for (const TexToken *token = tokens.items; token && token < tokens.items + tokens.count;
         token++) {
        buffer_append(&text, token->text, token->length);
        if (token_is_command(*token) && g_ascii_isalpha(token->text[1])) buffer_add(&text, " ");
    }
    return stream_keep(stream, &text);
}

/* A macro takes as many arguments as its text mentions. */
static TexDefinition definition_of(const char *body) {
    TexDefinition definition = {.body = body};
    for (const char *at = body; at && *at && at[1]; at++) {
        if (*at == '#' && at[1] >= '1' && at[1] <= '9')
            definition.arguments = max_size(definition.arguments, (size_t)(at[1] - '0'));
        at += *at == '#' || *at == '\\';
    }
    return definition;
}

static TexDefinition *own_definition(const TokenStream *stream, TexToken token) {
    for (TexDefinition *own = stream->definitions; own; own = own->next)
        if (own->name.length == token.length && !memcmp(own->name.text, token.text, token.length))
            return own;
    return NULL;
}

/* The formula's own macros come before the scene's, and those before the built-in ones. */
static TexDefinition find_definition(const TokenStream *stream, TexToken token) {
    const TexDefinition *own = own_definition(stream, token);
    if (own) return *own;
    const char *name = token.text + 1;
    const size_t length = token.length - 1;
    for (size_t i = 0; i < stream->setup->macro_count; i++) {
        const TextMacro *macro = &stream->setup->macros[i];
        if (!strncmp(macro->name.text, name, length) && !macro->name.text[length])
            return definition_of(macro->body.text);
    }
    return definition_of(builtin_macro(name, length));
}

const char *stream_macro_text(TokenStream *stream, const char *name) {
    return find_definition(stream, (TexToken){.text = name, .length = (uint32_t)strlen(name)}).body;
}

/* The built-in macro that the next token and a star after it make, or NULL. */
static const char *starred_macro(const TokenStream *stream, TexToken token) {
    char name[32];
    if (stream->count < 2 || !token_is(stream->pending[stream->count - 2], "*") ||
        token.length > sizeof name)
        return NULL;
    memcpy(name, token.text + 1, token.length - 1);
    name[token.length - 1] = '*';
    return builtin_macro(name, token.length);
}

/* False if the next token is no macro. */
static bool expand(TokenStream *stream) {
    const TexToken token = peek_raw(stream);
    if (!token_is_command(token) || token.final) return false;
    const char *starred = starred_macro(stream, token);
    const TexDefinition macro = starred ? definition_of(starred) : find_definition(stream, token);
    if (!macro.body) {
        stream->pending[stream->count - 1].final = true; /* so that it is looked up only once */
        return false;
    }
    stream->count -= starred ? 2 : 1;
    TexTokens arguments[ARGUMENT_LIMIT] = {0};
    if (macro.has_option && !stream_option(stream, arguments)) arguments[0] = macro.option;
    for (size_t i = macro.has_option; i < macro.arguments; i++)
        arguments[i] = stream_argument(stream, token);
    stream_insert(stream, token, macro.body, arguments);
    if (macro.final && stream->count) stream->pending[stream->count - 1].final = true;
    return true;
}

TexToken stream_peek(TokenStream *stream) {
    while (expand(stream)) continue;
    return peek_raw(stream);
}

TexToken stream_next(TokenStream *stream) {
    stream_peek(stream);
    return next_raw(stream);
}

TexToken stream_peek_solid(TokenStream *stream) {
    while (token_is(stream_peek(stream), " ")) stream->count--;
    return peek_raw(stream);
}

bool stream_accept(TokenStream *stream, const char *text) {
    const bool found = token_is(stream_peek_solid(stream), text);
    stream->count -= found;
    return found;
}

/* \def\name#1#2{...} */
static TexDefinition read_def(TokenStream *stream, TexToken command) {
    TexDefinition macro = {0};
    while (token_is(peek_raw_solid(stream), "#") && macro.arguments < ARGUMENT_LIMIT) {
        next_raw(stream);
        if (*next_raw(stream).text != (char)('1' + macro.arguments++)) break;
    }
    if (!token_is(peek_raw_solid(stream), "{"))
        stream_fault(stream, command, "write, say, \\def\\pair#1#2{(#1, #2)}",
                     "only #1, #2 and so on may stand between a macro's name and its text");
    macro.body = tokens_text(stream, stream_argument(stream, command));
    return macro;
}

/* \newcommand{\name}[count][default]{...} */
static TexDefinition read_newcommand(TokenStream *stream, TexToken command) {
    TexDefinition macro = {0};
    TexTokens count;
    if (stream_option(stream, &count)) {
        if (count.count == 1 && g_ascii_isdigit(*count.items->text))
            macro.arguments = (size_t)(*count.items->text - '0');
        else
            stream_fault(stream, command, "write, say, \\newcommand{\\pair}[2]{(#1, #2)}",
                         "a macro takes from 0 to 9 arguments");
        macro.has_option = stream_option(stream, &macro.option);
    }
    macro.body = tokens_text(stream, stream_argument(stream, command));
    return macro;
}

/* \let\name\other keeps what the other means now. */
static TexDefinition read_let(TokenStream *stream, TexToken command) {
    if (token_is(peek_raw_solid(stream), "=")) next_raw(stream);
    const TexTokens other = stream_argument(stream, command);
    TexDefinition macro = {0};
    if (other.count == 1 && token_is_command(*other.items))
        macro = find_definition(stream, *other.items);
    return macro.body ? macro : (TexDefinition){.body = tokens_text(stream, other), .final = true};
}

static TexDefinition read_operator(TokenStream *stream, TexToken command, bool starred) {
    Buffer body = {0};
    buffer_printf(&body, "\\operatorname%s{%s}", starred ? "*" : "",
                  tokens_text(stream, stream_argument(stream, command)));
    return (TexDefinition){.body = stream_keep(stream, &body)};
}

void stream_define(TokenStream *stream, TexToken command) {
    const bool starred = token_is(peek_raw_solid(stream), "*");
    stream->count -= starred;
    const TexTokens name = stream_argument(stream, command);
    if (name.count != 1 || !token_is_command(*name.items)) {
        stream_fault(stream, command, "a name is a backslash and letters, such as \\force",
                     "%.*s lacks the name of a command", TOKEN_TEXT(command));
        return;
    }
    const TexToken token = *name.items;
    TexDefinition macro = token_is(command, "\\def")   ? read_def(stream, command)
                          : token_is(command, "\\let") ? read_let(stream, command)
                          : token_is(command, "\\DeclareMathOperator")
                              ? read_operator(stream, command, starred)
                              : read_newcommand(stream, command);
    if (token_is(command, "\\providecommand") &&
        (find_definition(stream, token).body ||
         maths_has_command(token.text + 1, token.length - 1)))
        return;
    TexDefinition *kept = own_definition(stream, token);
    const bool fresh = !kept;
    if (fresh && !(kept = stream_alloc(stream, 1, sizeof *kept))) return;
    macro.name = token;
    macro.next = fresh ? stream->definitions : kept->next;
    *kept = macro;
    if (fresh) stream->definitions = kept;
}
