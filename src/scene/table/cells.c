#include "scene/table/cells.h"

#include "expr/quantity.h"
#include "scene/yaml/source.h"

#include <string.h>

static const char digits[] = "0123456789";

static void advance(CellReader *reader, size_t bytes) {
    for (; bytes; bytes--, reader->at++) {
        const bool broken = *reader->at == '\n';
        reader->where.line += broken;
        reader->where.column = broken ? 1 : reader->where.column + starts_utf8(*reader->at);
    }
}

/* The bytes of the space at `at`, be it a tab, a no-break space or one of no width; otherwise 0. */
static size_t space_at(const char *at, char delimiter) {
    static const char *const spaces[] = {
        " ", "\t", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
    for (size_t i = 0; (*at != delimiter || delimiter == ' ') && i < COUNT_OF(spaces); i++)
        if (strncmp(at, spaces[i], strlen(spaces[i])) == 0) return strlen(spaces[i]);
    return 0;
}

static void skip_spaces(CellReader *reader) {
    for (size_t bytes; (bytes = space_at(reader->at, reader->delimiter));) advance(reader, bytes);
}

static void trim_end(Buffer *text) {
    size_t end = 0;
    for (size_t i = 0; i < text->length;) {
        const size_t space = text->data[i] == '\n' ? 1 : space_at(text->data + i, '\0');
        i += max_size(space, 1);
        if (!space) end = i;
    }
    text->length = end;
    buffer_add(text, "");
}

static bool read_quoted(CellReader *reader, Buffer *text) {
    for (; *reader->at; advance(reader, 1)) {
        if (*reader->at == '"') {
            advance(reader, 1);
            if (*reader->at != '"') return true;
        }
        buffer_append(text, reader->at, 1);
    }
    return false;
}

/* Where quotes hold several lines and close in the middle of a cell, the second quote opens
 * another cell: the first was never closed. */
static bool is_stray_quote(const CellReader *reader, Location opened) {
    CellReader after = *reader;
    skip_spaces(&after);
    return reader->where.line != opened.line && *after.at && *after.at != '\n' &&
           *after.at != reader->delimiter && !(reader->delimiter == ' ' && after.at > reader->at);
}

/* Between spaces, a unit in brackets stays with the heading before it. */
static size_t unquoted_length(const CellReader *reader) {
    const char *at = reader->at;
    if (reader->delimiter != ' ') return strcspn(at, (char[]){reader->delimiter, '\n', '\0'});
    const size_t word = strcspn(at, " \t\n[("), open = word + strspn(at + word, " ");
    if (at[open] != '[' && at[open] != '(') return word;
    const size_t close = open + strcspn(at + open, "])\n");
    return close + strcspn(at + close, " \t\n");
}

CellEnd cell_read(CellReader *reader, Buffer *text, Location *where) {
    buffer_clear(text);
    skip_spaces(reader);
    /* ="007" is how text is kept from being taken for a number. */
    if (strncmp(reader->at, "=\"", 2) == 0) advance(reader, 1);
    const bool quoted = *reader->at == '"';
    if (quoted) {
        advance(reader, 1);
        skip_spaces(reader);
    }
    *where = reader->where;
    if (quoted && (!read_quoted(reader, text) || is_stray_quote(reader, *where)))
        return CELL_UNCLOSED;
    reader->spans_rows =
        reader->where.line != where->line && strchr(buffer_text(text), reader->delimiter);
    const size_t rest = unquoted_length(reader);
    buffer_append(text, reader->at, rest);
    advance(reader, rest);
    trim_end(text);
    if (reader->delimiter == ' ') {
        skip_spaces(reader);
        if (*reader->at && *reader->at != '\n') return CELL_NEXT;
    }
    const bool more = *reader->at == reader->delimiter;
    if (*reader->at) advance(reader, 1);
    return more ? CELL_NEXT : CELL_ROW_END;
}

bool refuse_unclosed(Location where, Diag *diag) {
    diag_error(diag, where, "the quote before this is never closed");
    return diag_hint(diag, "close it, and write any quote inside a cell twice");
}

/* #REF!, #DIV/0!, #NAME? and #N/A, or the row of #s in a column that is too narrow. */
static bool is_spreadsheet_error(const char *text) {
    const size_t hashes = strspn(text, "#"),
                 word = strspn(text + hashes, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    if (hashes > 2) return text[hashes] && strchr(",;\t|", text[hashes]);
    return hashes == 1 && word > 2 &&
           (strspn(text + 1 + word, "!?") || strncmp(text, "#N/A", 4) == 0);
}

bool cells_skip_comment_mark(CellReader *reader) {
    if (is_spreadsheet_error(reader->at)) return false;
    const size_t marks = strspn(reader->at, "#%");
    if (marks) advance(reader, marks + strspn(reader->at + marks, " "));
    return marks;
}

void cells_skip_line(CellReader *reader) {
    const size_t length = strcspn(reader->at, "\n");
    advance(reader, length + (reader->at[length] == '\n'));
}

char *heading_cut_unit(char *heading) {
    static const char *const brackets[][2] = {{"[", "]"}, {"(", ")"}, {"（", "）"}};
    const size_t length = strlen(heading);
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        const size_t size = strlen(brackets[i][0]);
        char *open = strstr(heading, brackets[i][0]);
        if (!open || open == heading || strcmp(heading + length - size, brackets[i][1]) != 0)
            continue;
        heading[length - size] = '\0';
        char *unit = open + size + strspn(open + size, " ");
        for (*open = '\0'; open > heading && open[-1] == ' ';) *--open = '\0';
        return unit;
    }
    return NULL;
}

static const char *skip_sign(const char *text) {
    return text + (strncmp(text, "−", strlen("−")) == 0 ? strlen("−") : strspn(text, "+-"));
}

const char *find_decimal_mark(const char *text) {
    text = skip_sign(text);
    text += strspn(text, digits);
    return (*text == ',' || *text == '.') && strspn(text + 1, digits) ? text : NULL;
}

static bool could_part_thousands(const char *text, const char *mark) {
    text = skip_sign(text);
    return mark > text && mark - text <= 3 && *text != '0' && strspn(mark + 1, digits) == 3 &&
           mark[4] != 'e' && mark[4] != 'E';
}

unsigned decimal_mark(const char *text) {
    const char *mark = find_decimal_mark(text);
    if (!mark || could_part_thousands(text, mark)) return 0;
    return *mark == '.' ? MARK_POINT : MARK_COMMA;
}

bool check_decimal_mark(Text number, unsigned marks, Diag *diag) {
    const char *mark = find_decimal_mark(number.text);
    if (!mark || !could_part_thousands(number.text, mark) ||
        (*mark == '.' ? !(marks & MARK_COMMA) : marks == MARK_COMMA))
        return true;
    diag_error(diag, number.where, "the \"%c\" in %.40s could mark decimals or thousands", *mark,
               number.text);
    return diag_hint(diag, "write thousands with no separator, or add a 0 to the decimals");
}

bool check_number_cell(Text cell, Diag *diag) {
    const char *text = cell.text;
    if (!quantity_check_cell(cell, diag)) return false;
    if (strspn(text, digits) && text[strspn(text, digits)] == ':') {
        diag_error(diag, cell.where, "%.40s looks like a time of day, but one number is needed",
                   text);
        return diag_hint(diag, "write the time in seconds");
    }
    if (*text == '#') {
        diag_error(diag, cell.where, "%.40s is a spreadsheet's error, not a number", text);
        return diag_hint(diag, "mend that cell's formula, and save the table again");
    }
    if (*text != '(' || strcmp(text + 1 + strspn(text + 1, "0123456789.,"), ")") != 0) return true;
    diag_error(diag, cell.where, "%.40s could be a spreadsheet's way to write a negative number",
               text);
    return diag_hint(diag, "write it without brackets, and with a minus sign if it has one");
}
