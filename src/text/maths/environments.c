/* Rows and columns: matrices, arrays, cases and aligned equations. */
#include "text/maths/parser.h"

#include "base/format.h"
#include "base/spelling.h"

#include <glib.h>

typedef enum EnvironmentArgument { TAKES_NOTHING, TAKES_COLUMNS, TAKES_COUNT } EnvironmentArgument;

typedef struct Environment {
    const char *name; /* a star may follow it */
    TableShape shape;
    uint32_t opener, closer;
    EnvironmentArgument argument;
} Environment;

/* clang-format off */
#define MATRIX {"c", STYLE_TEXT, {1, 1}, 1, 0}
#define SMALL {"c", STYLE_SCRIPT, {0.28, 0.28}, 0.5, 0.15}
#define CASES(style) {"l", style, {1, 1}, 1.2, 0}
#define ALIGNED(gap) {"rl", STYLE_DISPLAY, {gap, 0}, 1, 0.3}
#define GATHERED {"c", STYLE_DISPLAY, {1, 1}, 1, 0.3}

static const Environment environments[] = {
    {"aligned", ALIGNED(1), .opener = 0}, {"gathered", GATHERED, .opener = 0},
    {"align", ALIGNED(2), .opener = 0}, {"flalign", ALIGNED(2), .opener = 0},
    {"split", ALIGNED(1), .opener = 0}, {"gather", GATHERED, .opener = 0},
    {"equation", GATHERED, .opener = 0}, {"displaymath", GATHERED, .opener = 0},
    {"multline", GATHERED, .opener = 0},
    {"alignat", ALIGNED(0), .argument = TAKES_COUNT},
    {"alignedat", ALIGNED(0), .argument = TAKES_COUNT},
    {"eqnarray", {"rcl", STYLE_DISPLAY, {0.28, 0.28}, 1, 0.3}, .opener = 0},
    {"matrix", MATRIX, .opener = 0}, {"pmatrix", MATRIX, '(', .closer = ')'},
    {"bmatrix", MATRIX, '[', .closer = ']'}, {"Bmatrix", MATRIX, '{', .closer = '}'},
    {"vmatrix", MATRIX, '|', .closer = '|'}, {"Vmatrix", MATRIX, 0x2016, .closer = 0x2016},
    {"smallmatrix", SMALL, .opener = 0}, {"psmallmatrix", SMALL, '(', .closer = ')'},
    {"bsmallmatrix", SMALL, '[', .closer = ']'},
    {"subarray", SMALL, .argument = TAKES_COLUMNS}, {"array", MATRIX, .argument = TAKES_COLUMNS},
    {"darray", {"c", STYLE_DISPLAY, {1, 1}, 1, 0}, .argument = TAKES_COLUMNS},
    {"cases", CASES(STYLE_TEXT), .opener = '{'}, {"dcases", CASES(STYLE_DISPLAY), .opener = '{'},
    {"rcases", CASES(STYLE_TEXT), .closer = '}'}, {"drcases", CASES(STYLE_DISPLAY), .closer = '}'},
};
/* clang-format on */

static void parse_rules(TokenStream *stream, MathsRow *row) {
    for (;; row->rules++) {
        const bool dashed = stream_accept(stream, "\\hdashline");
        if (!dashed && !stream_accept(stream, "\\hline")) return;
        row->dashed |= dashed;
    }
}

/* A cell's font and colour end with it. */
static Term *parse_cell(MathsParser *parser) {
    const MathsScope outer = parser->scope;
    Term *cell = parse_list(parser);
    parser->scope = outer;
    return cell;
}

/* Reads the rest of a row, whose first cell has been. Returns whether another row follows. */
static bool parse_row(MathsParser *parser, MathsTable *table, MathsRow *row) {
    TokenStream *stream = &parser->stream;
    size_t count = 1;
    for (Term *cell = row->cells; stream_accept(stream, "&"); cell = cell->next, count++) {
        Term *next = parse_cell(parser);
        cell->next = next;
    }
    table->column_count = max_size(table->column_count, count);
    const TexToken end = stream_peek(stream);
    if (!stream_accept(stream, "\\\\")) return false;
    TexTokens gap;
    if (token_is(stream_peek(stream), "*")) stream_next(stream);
    if (token_is(stream_peek(stream), "[") && stream_option(stream, &gap))
        row->gap = length_of(parser, end, gap);
    return true;
}

/* `first` is the first cell, if that has been read. */
static MathsTable *parse_rows(MathsParser *parser, Term *first) {
    TokenStream *stream = &parser->stream;
    MathsTable *table = stream_alloc(stream, 1, sizeof *table);
    for (MathsRow **tail = table ? &table->rows : NULL; tail; tail = &(*tail)->next, first = NULL) {
        MathsRow *row = stream_alloc(stream, 1, sizeof *row);
        if (!row) break;
        if (!first) parse_rules(stream, row);
        row->cells = first ? first : parse_cell(parser);
        const bool more = parse_row(parser, table, row);
        /* A \\ after the last row starts no other. */
        if (!more && table->rows && !row->cells->body && !row->cells->next) row->cells = NULL;
        *tail = row;
        if (!more) break;
    }
    return stream->failed ? NULL : table;
}

/* In aligned equations, a sign that opens a right-hand side is spaced as if the left were there. */
static void join_sides(MathsParser *parser, const MathsTable *table) {
    for (const MathsRow *row = table->rows; row; row = row->next) {
        size_t column = 0;
        for (Term *cell = row->cells; cell; cell = cell->next) {
            if (column++ % 2 == 0) continue;
            Term *nothing = new_group(parser, NULL);
            nothing->next = cell->body;
            cell->body = nothing;
        }
    }
}

static Term *table_term(MathsParser *parser, MathsTable *table, TableShape shape) {
    Term *term = new_term(parser, TERM_TABLE);
    if (!table) return term;
    if (shape.gaps[1] == 0) join_sides(parser, table);
    table->shape = shape;
    term->table = table;
    return term;
}

/* Within single quotes YAML keeps both backslashes of \\theta. */
static void check_doubled_backslash(TokenStream *stream, TexToken token) {
    if (!token_is(token, "\\\\")) return;
    size_t length = 0;
    while (g_ascii_isalpha(token.text[2 + length])) length++;
    if (length > 1 && maths_has_command(token.text + 2, length))
        stream_fault(stream, token,
                     "within single quotes, write each backslash once; for a new row, put a space "
                     "after \\\\",
                     "\\\\%.*s would start a new row", (int)length, token.text + 2);
}

Term *parse_block(MathsParser *parser) {
    Term *first = parse_list(parser);
    const TexToken next = stream_peek(&parser->stream);
    if (!token_is(next, "\\\\") && !token_is(next, "&")) return first;
    check_doubled_backslash(&parser->stream, next);
    MathsTable *table = parse_rows(parser, first);
    const TableShape shape = environments[table && table->column_count > 1 ? 0 : 1].shape;
    return new_group(parser, table_term(parser, table, shape));
}

static const Environment *find_environment(TokenStream *stream, TexToken begin, const char *name) {
    const size_t length = strcspn(name, "*");
    Suggestion suggestion = {.word = name};
    for (const Environment *known = environments; known < environments + COUNT_OF(environments);
         known++) {
        if (!strncmp(known->name, name, length) && !known->name[length] &&
            (!name[length] || !name[length + 1]))
            return known;
        suggestion_offer(&suggestion, known->name);
    }
    char fix[96] = "use aligned, gathered, cases, array or a matrix such as pmatrix";
    if (suggestion.best) format_text(fix, sizeof fix, "did you mean %s?", suggestion.best);
    stream_fault(stream, begin, fix, "unknown environment \"%s\"", name);
    return environments;
}

/* The end of the group in braces that opens at `at`. */
static size_t group_end(TexTokens tokens, size_t at) {
    for (int depth = 0; at < tokens.count;) {
        depth += token_is(tokens.items[at], "{") - token_is(tokens.items[at], "}");
        at++;
        if (depth <= 0) break;
    }
    return at;
}

/* @{} changes only spacing, and is passed over. *{20}{c} is what some equation editors write for
 * any number of centred columns, and a short description repeats anyway. */
static const char *read_columns(TokenStream *stream, TexTokens tokens) {
    Buffer columns = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        const TexToken token = tokens.items[i];
        const size_t end = group_end(tokens, i + 1);
        if ((token_is(token, "@") && end == i + 3) ||
            (token_is(token, "*") && !i && group_end(tokens, end) == tokens.count))
            i = end - 1;
        else if (strchr("lcr|:", *token.text))
            buffer_append(&columns, token.text, 1);
        else if (!strchr(" {}", *token.text))
            stream_fault(stream, token, "write l, c or r for each, and | or : for a rule between",
                         "%.*s does not describe a column", TOKEN_TEXT(token));
    }
    if (!strpbrk(buffer_text(&columns), "lcr")) buffer_add(&columns, "c");
    const char *text = stream_keep(stream, &columns);
    return *text ? text : "c";
}

/* [t], [c] or [b]. A table is always centred. */
static void skip_position(TokenStream *stream) {
    const TexToken *next = stream->pending + stream->count;
    if (stream->count >= 3 && token_is(next[-1], "[") && strchr("tcb", *next[-2].text) &&
        token_is(next[-3], "]"))
        stream->count -= 3;
}

static TableShape read_shape(TokenStream *stream, TexToken begin, const Environment *environment,
                             const char *name) {
    TableShape shape = environment->shape;
    TexTokens option;
    if (!strstr(name, "matrix") && !strstr(name, "cases")) skip_position(stream);
    if (environment->argument == TAKES_COUNT) stream_argument(stream, begin);
    if (environment->argument == TAKES_COLUMNS)
        shape.columns = read_columns(stream, stream_argument(stream, begin));
    else if (strstr(name, "matrix*") && stream_option(stream, &option))
        shape.columns = read_columns(stream, option);
    const char *stretch = stream_macro_text(stream, "\\arraystretch");
    if (!stretch || shape.leading > 0) return shape;
    shape.stretch = parse_double(stretch, NULL);
    if (!(shape.stretch > 0 && shape.stretch <= MATHS_LENGTH_LIMIT))
        stream_fault(stream, begin, "write, say, \\def\\arraystretch{1.5}",
                     "\\arraystretch must be a number above 0 and up to %d", MATHS_LENGTH_LIMIT);
    return shape;
}

Term *parse_environment(MathsParser *parser, TexToken begin) {
    TokenStream *stream = &parser->stream;
    const char *name = tokens_text(stream, stream_argument(stream, begin));
    const Environment *environment = find_environment(stream, begin, name);
    const TableShape shape = read_shape(stream, begin, environment, name);
    const bool aligns = parser->aligns, words = parser->scope.words;
    parser->aligns = true, parser->scope.words = false;
    MathsTable *table = parse_rows(parser, NULL);
    const TexToken end = stream_peek(stream);
    if (end.length && !token_is(end, "\\end")) reject_ending(parser);
    parser->aligns = aligns, parser->scope.words = words;
    if (!stream_accept(stream, "\\end") ||
        strcmp(tokens_text(stream, stream_argument(stream, end)), name) != 0)
        stream_fault(stream, begin, "end it with the same name", "\\begin{%s} has no \\end{%s}",
                     name, name);
    Term *term = table_term(parser, table, shape);
    if (!environment->opener && !environment->closer) return term;
    return new_fenced(parser, environment->opener, term, environment->closer);
}
