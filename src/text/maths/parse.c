#include "text/maths/maths.h"

#include "base/spelling.h"

#include <string.h>

#define DELIMITERS "()[]{}|‖⟨⟩⌊⌋⌈⌉"

/* What a list is waiting for. */
typedef enum Ending { END_OF_MATHS, END_BRACE, END_BRACKET, END_RIGHT } Ending;

typedef struct MathsParser {
    Arena *arena;
    Text text;
    size_t at, end, depth;
    Diag *diag;
} MathsParser;

static Term *parse_list(MathsParser *parser, Ending ending, size_t opened);
static Term *parse_term(MathsParser *parser, bool alone);

static Location place(const MathsParser *parser, size_t offset) {
    return text_location(parser->text, offset);
}

static Term *fault(MathsParser *parser, size_t offset, const char *cause, const char *fix) {
    diag_error(parser->diag, place(parser, offset), "%s", cause);
    diag_hint(parser->diag, "%s", fix);
    return NULL;
}

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static char here(const MathsParser *parser) {
    if (parser->at >= parser->end) return '\0';
    return parser->text.text[parser->at];
}

/* The next character that is not a space. */
static char peek(MathsParser *parser) {
    while (here(parser) && (unsigned char)here(parser) <= ' ') parser->at++;
    return here(parser);
}

static bool accept_command(MathsParser *parser, const char *command) {
    const size_t length = strlen(command);
    if (!peek(parser)) return false;
    const char *text = parser->text.text + parser->at;
    if (strncmp(text, command, length) != 0 || is_letter(text[length])) return false;
    parser->at += length;
    return true;
}

static Term *new_term(MathsParser *parser, TermKind kind, AtomClass role, const char *text) {
    Term *term = text ? ARENA_NEW(parser->arena, Term, 1) : NULL;
    if (term)
        *term = (Term){.kind = kind, .role = role, .text = text};
    else
        diag_no_memory(parser->diag);
    return term;
}

static Term *term_for(MathsParser *parser, const TexCommand *command) {
    Term *term = new_term(parser, command->kind, command->role, command->text);
    if (term) term->variant = command->variant, term->amount = command->amount;
    return term;
}

/* NULL if memory is short. */
static const char *take(MathsParser *parser, size_t length) {
    parser->at += length;
    return arena_string(parser->arena, parser->text.text + parser->at - length, length);
}

/* What follows a command or a script mark, which was written from `from` to `to`. */
static Term *parse_argument(MathsParser *parser, size_t from, size_t to) {
    const char next = peek(parser);
    if (next && !strchr("}^_", next)) return parse_term(parser, true);
    const char *owner = parser->text.text + from;
    diag_error(parser->diag, place(parser, from), "%.*s lacks something to act on",
               (int)(to - from), owner);
    diag_hint(parser->diag, "put it in braces, as in x^{2}, \\dot{x} or \\frac{a}{b}");
    return NULL;
}

static Term *parse_words(MathsParser *parser, Term *term, size_t from) {
    if (peek(parser) != '{')
        return fault(parser, from, "the words must be in braces", "write, say, \\text{at rest}");
    const size_t opened = parser->at++;
    char *words = arena_alloc(parser->arena, parser->end - opened, 1);
    if (!words) return new_term(parser, TERM_WORDS, ROLE_ORDINARY, NULL);
    term->text = words;
    for (size_t depth = 1; here(parser); parser->at++) {
        const char c = here(parser), next = parser->text.text[parser->at + 1];
        if (c == '\\' && strchr("{}$%&#_ ,", next)) {
            *words++ = next == ',' ? ' ' : next;
            parser->at++;
        } else if (c == '\\') {
            return fault(parser, parser->at, "a command cannot stand among words",
                         "close the braces before it");
        } else if (c == '{') {
            depth++;
        } else if (c != '}') {
            *words++ = c == '~' ? ' ' : c;
        } else if (!--depth) {
            parser->at++;
            return term;
        }
    }
    return fault(parser, opened, "this { is never closed", "add a } before the closing $");
}

/* "" for a full stop, which draws nothing. NULL on a fault. */
static const char *parse_delimiter(MathsParser *parser, size_t from) {
    const char c = peek(parser);
    if (c && strchr(".<>", c)) {
        parser->at++;
        return c == '.' ? "" : c == '<' ? "⟨" : "⟩";
    }
    if (c && !strchr("{}^_", c)) {
        const Term *term = parse_term(parser, true);
        if (!term) return NULL;
        const bool single = term->text[0] && !term->text[character_length(term->text)];
        if (term->kind == TERM_UPRIGHT && single && strstr(DELIMITERS, term->text))
            return term->text;
    }
    fault(parser, from, "a bracket must follow this",
          "use one of ( ) [ ] \\{ \\} | \\| \\langle \\rangle, or a full stop for none");
    return NULL;
}

static Term *parse_fenced(MathsParser *parser, Term *term, size_t from) {
    if (!(term->text = parse_delimiter(parser, from))) return NULL;
    if (!(term->body = parse_list(parser, END_RIGHT, from))) return NULL;
    term->closer = parse_delimiter(parser, parser->at - strlen("\\right"));
    return term->closer ? term : NULL;
}

static Term *parse_arguments(MathsParser *parser, Term *term, size_t from) {
    const size_t to = parser->at;
    switch (term->kind) {
    case TERM_WORDS: return parse_words(parser, term, from);
    case TERM_FENCED: return parse_fenced(parser, term, from);
    case TERM_BIG: return (term->text = parse_delimiter(parser, from)) ? term : NULL;
    case TERM_ROOT:
        if (peek(parser) == '[' && !(term->other = parse_list(parser, END_BRACKET, parser->at++)))
            return NULL;
        break;
    case TERM_FONT:
    case TERM_ACCENT:
    case TERM_FRACTION: break;
    default: return term;
    }
    if (!(term->body = parse_argument(parser, from, to))) return NULL;
    if (term->kind == TERM_FRACTION && !(term->other = parse_argument(parser, from, to)))
        return NULL;
    return term;
}

static Term *reject_command(MathsParser *parser, const char *name, size_t from) {
    if (!strcmp(name, "right"))
        return fault(parser, from, "\\right has no \\left", "add one, or remove this");
    if (!strcmp(name, "\\") || !strcmp(name, "begin"))
        return fault(parser, from, "maths has no rows or environments",
                     "write each line as maths of its own; and within single quotes, write each "
                     "backslash once");
    Suggestion suggestion = {.word = name};
    const char *prefix = NULL;
    for (size_t i = 0; i < maths_command_count; i++) {
        const char *known = maths_commands[i].name;
        if (!is_letter(known[0])) continue;
        suggestion_offer(&suggestion, known);
        if (strlen(known) + 1 == strlen(name) && !strncmp(name, known, strlen(known)))
            prefix = known;
    }
    diag_error(parser->diag, place(parser, from), "unknown maths command \\%s", name);
    if (prefix && name[strlen(prefix)] != prefix[strlen(prefix) - 1])
        diag_hint(parser->diag, "did you mean \\%s %s?", prefix, name + strlen(prefix));
    else if (suggestion.best)
        diag_hint(parser->diag, "did you mean \\%s?", suggestion.best);
    else
        diag_hint(parser->diag, "docs/text.md lists the commands; write \\$ for a plain dollar");
    return NULL;
}

static Term *parse_command(MathsParser *parser) {
    const size_t from = parser->at++;
    const char *start = parser->text.text + parser->at;
    size_t length = 0;
    while (is_letter(start[length])) length++;
    const char *name = take(parser, length ? length : character_length(start));
    if (!name) return new_term(parser, TERM_UPRIGHT, ROLE_ORDINARY, NULL);
    for (size_t i = 0; i < maths_command_count; i++) {
        if (maths_commands[i].name[0] != name[0] || strcmp(maths_commands[i].name, name) != 0)
            continue;
        Term *term = term_for(parser, &maths_commands[i]);
        return term ? parse_arguments(parser, term, from) : NULL;
    }
    return reject_command(parser, name, from);
}

/* A character typed as itself acts as its command does. */
static Term *parse_unicode(MathsParser *parser) {
    const char *text = take(parser, character_length(parser->text.text + parser->at));
    for (size_t i = 0; text && i < maths_command_count; i++)
        if (maths_commands[i].kind != TERM_ACCENT && !strcmp(maths_commands[i].text, text))
            return term_for(parser, &maths_commands[i]);
    const bool minus = text && !strcmp(text, MINUS);
    return new_term(parser, TERM_UPRIGHT, minus ? ROLE_BINARY : ROLE_ORDINARY, text);
}

static AtomClass role_of_character(char c) {
    return strchr("+-*", c)    ? ROLE_BINARY
           : strchr("=<>:", c) ? ROLE_RELATION
           : strchr("([", c)   ? ROLE_OPEN
           : strchr(")]!?", c) ? ROLE_CLOSE
           : strchr(",;", c)   ? ROLE_PUNCTUATION
                               : ROLE_ORDINARY;
}

static Term *parse_character(MathsParser *parser, bool alone) {
    const char *text = parser->text.text + parser->at;
    if ((unsigned char)*text >= 0x80) return parse_unicode(parser);
    if (is_digit(*text) && !alone)
        return new_term(parser, TERM_UPRIGHT, ROLE_ORDINARY,
                        take(parser, strspn(text, "0123456789.")));
    const char *own = take(parser, 1);
    if (*text == '~') return term_for(parser, &(TexCommand){"", TERM_SPACE, 0, "", 0, 0.28});
    return new_term(parser, is_letter(*text) ? TERM_LETTER : TERM_UPRIGHT, role_of_character(*text),
                    *text == '-'    ? MINUS
                    : *text == '\'' ? "′"
                                    : own);
}

/* `alone` takes one digit of a number, as in x^23 or \frac12. */
static Term *parse_term(MathsParser *parser, bool alone) {
    if (parser->depth >= MATHS_DEPTH_LIMIT) {
        diag_error(parser->diag, place(parser, parser->at),
                   "maths is nested deeper than the limit of %d levels", MATHS_DEPTH_LIMIT);
        diag_hint(parser->diag, "simplify it");
        return NULL;
    }
    parser->depth++;
    const char c = peek(parser);
    Term *term = c == '{'    ? parse_list(parser, END_BRACE, parser->at++)
                 : c == '\\' ? parse_command(parser)
                             : parse_character(parser, alone);
    parser->depth--;
    return term;
}

static bool parse_scripts(MathsParser *parser, Term *term) {
    const bool limited = term->role == ROLE_OPERATOR && term->kind != TERM_WORDS;
    if (limited && accept_command(parser, "\\limits")) term->variant = LIMITS_ALWAYS_STACKED;
    if (limited && accept_command(parser, "\\nolimits")) term->variant = LIMITS_BESIDE;
    for (char c; (c = peek(parser)) && strchr("^_'", c);) {
        const size_t from = parser->at++;
        Term **script = c == '^' ? &term->sup : &term->sub;
        if (c == '\'') {
            term->primes++;
        } else if (*script) {
            return fault(parser, from, c == '^' ? "a second superscript" : "a second subscript",
                         "group them with braces, as in x_{i_1} or {x^2}^3");
        } else if (!(*script = parse_argument(parser, from, from + 1))) {
            return false;
        }
    }
    return true;
}

static bool accept_ending(MathsParser *parser, Ending ending) {
    const char c = peek(parser);
    if (ending == END_OF_MATHS) return !c;
    if (ending == END_RIGHT) return accept_command(parser, "\\right");
    if (c != (ending == END_BRACE ? '}' : ']')) return false;
    parser->at++;
    return true;
}

static Term *reject_ending(MathsParser *parser, Ending ending, size_t opened) {
    if (ending == END_RIGHT)
        return fault(parser, opened, "\\left has no \\right",
                     "add one; \\right. closes it with no bracket");
    if (ending == END_BRACKET)
        return fault(parser, opened, "this [ is never closed", "write, say, \\sqrt[3]{x}");
    if (ending == END_BRACE)
        return fault(parser, opened, "this { is never closed", "add a } before the closing $");
    return fault(parser, parser->at, "this } closes nothing", "remove it, or write \\} to show it");
}

static Term *parse_list(MathsParser *parser, Ending ending, size_t opened) {
    Term *group = new_term(parser, TERM_GROUP, ROLE_ORDINARY, "");
    if (!group) return NULL;
    for (Term **tail = &group->body; !accept_ending(parser, ending); tail = &(*tail)->next) {
        const char c = peek(parser);
        if (!c || c == '}') return reject_ending(parser, ending, opened);
        *tail = c == '^' || c == '_' ? new_term(parser, TERM_GROUP, ROLE_ORDINARY, "")
                                     : parse_term(parser, false);
        if (!*tail) return NULL;
        const bool bare = (*tail)->kind == TERM_SPACE || (*tail)->kind == TERM_STYLE;
        if (!bare && !parse_scripts(parser, *tail)) return NULL;
    }
    return group;
}

Term *maths_parse(Arena *arena, Text text, MarkupSpan span, Diag *diag) {
    MathsParser parser = {arena, text, span.from, span.to, 0, diag};
    return parse_list(&parser, END_OF_MATHS, span.from);
}

AtomClass term_role(const Term *term, AtomClass before) {
    if (term->role != ROLE_BINARY) return term->role;
    const Term *next = term->next;
    const bool after_value =
        before == ROLE_ORDINARY || before == ROLE_CLOSE || before == ROLE_INNER;
    const bool before_value = next && next->role != ROLE_RELATION && next->role != ROLE_CLOSE &&
                              next->role != ROLE_PUNCTUATION;
    return after_value && before_value ? ROLE_BINARY : ROLE_ORDINARY;
}
