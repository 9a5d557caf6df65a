#include "scene/table/header.h"

#include "scene/table/number.h"

#include <string.h>

enum { SEARCHED_LINES = 200, LONGEST_NAME = 48 /* bytes, before a number is added */ };

static const char delimiters[] = "\t;,| ";

/* "x [cm]", "x (cm)" or "x/cm". The t of "x(t)" is cut too, but is no unit. */
static const char *cut_unit(char *heading) {
    const char *unit = heading_cut_unit(heading);
    if (unit) return strcmp(unit, "t") != 0 ? unit : NULL;
    char *slash = strchr(heading, '/');
    Quantity quantity;
    if (!slash || slash == heading || !cell_is_unit(slash + 1 + strspn(slash + 1, " "), &quantity))
        return NULL;
    unit = slash + 1 + strspn(slash + 1, " ");
    for (*slash = '\0'; slash > heading && slash[-1] == ' ';) *--slash = '\0';
    return unit;
}

static char *without_brackets(char *text) {
    const size_t length = strlen(text);
    if (length < 2 || !strchr("[(", *text) || !strchr("])", text[length - 1])) return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* What the cells of one line hold. */
typedef struct LineShape {
    CellReader start; /* past any comment mark */
    bool commented, has_clock;
    size_t width; /* up to the last cell that holds something */
    size_t numbers, texts, units;
    size_t broken; /* texts that start as numbers, as where the delimiter is the wrong one */
} LineShape;

static LineShape shape_of(CellReader reader, char delimiter, Buffer *cell) {
    reader.delimiter = delimiter;
    LineShape shape = {.commented = cells_skip_comment_mark(&reader)};
    shape.start = reader;
    CellEnd end = CELL_NEXT;
    for (size_t index = 0; end == CELL_NEXT && index <= COLUMN_LIMIT; index++) {
        Location where;
        double number;
        Quantity unit;
        end = cell_read(&reader, cell, &where);
        if (cell->length) shape.width = index + 1;
        if (cell_is_number(buffer_text(cell), &number) ||
            cell_is_quantity(buffer_text(cell), &number, &unit)) {
            shape.numbers++;
        } else if (!cell_is_gap(buffer_text(cell))) {
            shape.texts++;
            shape.broken += number_scan(cell->data, true, &number) != NULL;
            char *bare = without_brackets(cell->data);
            shape.units += bare != cell->data || cell_is_unit(bare, &unit);
            cut_unit(bare);
            shape.has_clock |= is_clock_name(bare);
        }
    }
    return shape;
}

static bool holds_numbers(const LineShape *line) { return line->numbers && !line->commented; }

typedef struct HeaderSearch {
    CellReader lines[SEARCHED_LINES];
    LineShape shapes[SEARCHED_LINES]; /* under `delimiter` */
    size_t count;
    char delimiter;
    Buffer cell;
} HeaderSearch;

/* The one that gives the most numbers, and the fewest pieces of them. Commas make two numbers and a
 * piece of "0,1;0,2". */
static void find_delimiter(HeaderSearch *search) {
    size_t best = 0, most = 0;
    search->delimiter = delimiters[0];
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        size_t score = 0, numbers = 0;
        for (size_t i = 0; i < search->count; i++) {
            const LineShape shape = shape_of(search->lines[i], *delimiter, &search->cell);
            if (!holds_numbers(&shape)) continue;
            numbers += shape.numbers;
            if (shape.numbers + 1 >= shape.texts)
                score += shape.numbers - min_size(2 * shape.broken, shape.numbers);
        }
        if (score > best || (!best && numbers > most))
            best = score, most = numbers, search->delimiter = *delimiter;
    }
    for (size_t i = 0; i < search->count; i++)
        search->shapes[i] = shape_of(search->lines[i], search->delimiter, &search->cell);
}

/* NumPy writes a header as it is given, so its delimiter need not be that of the numbers. */
static LineShape as_header(HeaderSearch *search, size_t line, size_t width) {
    const LineShape own = search->shapes[line];
    if (own.width == width && search->delimiter != ' ') return own;
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        const LineShape shape = shape_of(search->lines[line], *delimiter, &search->cell);
        if (shape.width == width && (own.commented || own.width == 1 || search->delimiter == ' '))
            return shape;
    }
    return own;
}

/* The lines that a table starts with. Those that it lacks are NO_INDEX. */
typedef struct TableStart {
    LineShape header;
    size_t header_line, units_line, first_row;
} TableStart;

static size_t next_row(const HeaderSearch *search, size_t from, size_t *units_line) {
    *units_line = NO_INDEX;
    for (size_t i = from; i < search->count; i++) {
        const LineShape *line = &search->shapes[i];
        if (holds_numbers(line)) return i;
        if (line->texts && line->units == line->texts && *units_line == NO_INDEX)
            *units_line = i;
        else if (line->texts && !line->commented)
            break;
    }
    return NO_INDEX;
}

/* A header is a line of text with numbers under it. Of several, one with a clock wins, then one
 * with the width of the numbers, then the first that is not a comment, or else the last comment. */
static TableStart find_start(HeaderSearch *search) {
    TableStart best = {.header_line = NO_INDEX, .units_line = NO_INDEX, .first_row = NO_INDEX};
    size_t most = 0, width = 0;
    for (size_t i = search->count; i--;) {
        const LineShape *line = &search->shapes[i];
        if (holds_numbers(line) && line->numbers > line->texts) best.first_row = i;
        if (holds_numbers(line) && line->numbers + 1 >= line->texts)
            width = max_size(width, line->width);
    }
    const size_t first_numbers = best.first_row;
    for (size_t i = 0; i < search->count; i++) {
        size_t units_line;
        const size_t row = search->shapes[i].texts && i != best.units_line
                               ? next_row(search, i + 1, &units_line)
                               : NO_INDEX;
        if (row == NO_INDEX) continue;
        const LineShape header = as_header(search, i, width);
        const bool fits = header.width == width;
        if (header.numbers ||
            (!header.has_clock && (i > first_numbers || (!fits && header.width < width))))
            continue;
        const size_t score = 1 + 4u * header.has_clock + 2u * fits + !header.commented;
        if (score > most || (score == most && header.commented && row == best.first_row))
            best = (TableStart){header, i, units_line, row}, most = score;
    }
    if (best.header_line == NO_INDEX) best.header.width = width;
    return best;
}

static bool is_name_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
           (unsigned char)c >= 0x80;
}

/* "Acceleration x" is Acceleration_x, and Tracker's "v_{x}" is v_x. */
static void make_name(const char *heading, size_t index, Buffer *out) {
    buffer_clear(out);
    bool gap = false;
    for (const char *at = heading;
         *at && (out->length < LONGEST_NAME || ((unsigned char)*at & 0xC0) == 0x80); at++) {
        const bool letter =
            is_name_letter(*at) &&
            (*at != '.' || (out->length && !gap && is_name_letter(at[1]) && at[1] != '.'));
        if (letter && gap && out->length) buffer_add(out, "_");
        if (letter && !out->length && *at >= '0' && *at <= '9') buffer_add(out, "_");
        if (letter) buffer_append(out, at, 1);
        gap = !letter;
    }
    if (!out->length) buffer_printf(out, "column%zu", index + 1);
}

static bool has_name(const SampleHeader *header, size_t end, const char *name) {
    for (size_t i = 0; i < end; i++)
        if (strcmp(header->columns[i].name, name) == 0) return true;
    return false;
}

/* Tracker heads each object's columns x and y, which become x1, y1, x2 and y2. A clock's first
 * column keeps its name. */
static bool number_repeats(SampleHeader *header, Arena *arena) {
    for (size_t i = 0; i < header->count; i++) {
        const char *name = header->columns[i].name;
        size_t repeats = 0, number = is_clock_name(name);
        for (size_t k = i; k < header->count; k++)
            repeats += strcmp(header->columns[k].name, name) == 0;
        for (size_t k = i + number; repeats > 1 && k < header->count; k++) {
            if (strcmp(header->columns[k].name, name) != 0) continue;
            const char *numbered;
            do numbered = arena_printf(arena, "%s%zu", name, ++number);
            while (numbered && has_name(header, header->count, numbered));
            if (!numbered) return false;
            header->columns[k].name = numbered;
        }
    }
    return true;
}

/* An accelerometer's g is not grams. */
static void set_unit(SampleHeader *header, size_t index, Text unit) {
    SampleColumn *column = &header->columns[index];
    Quantity quantity;
    if (!unit.text || cell_is_gap(unit.text) || strcmp(unit.text, "1") == 0) return;
    if (cell_is_unit(unit.text, &quantity) &&
        (strcmp(unit.text, "g") != 0 || strspn(column->name, "mMwW"))) {
        header->scales[index] = quantity.value;
        column->units = quantity.units;
    } else {
        column->foreign_unit = unit;
    }
}

static bool read_headings(HeaderSearch *search, const TableStart *start, Arena *arena,
                          SampleHeader *out) {
    CellReader names = start->header.start, units = {0};
    CellEnd name_end = start->header_line == NO_INDEX ? CELL_ROW_END : CELL_NEXT,
            unit_end = CELL_ROW_END;
    if (start->units_line != NO_INDEX)
        units = search->shapes[start->units_line].start, unit_end = CELL_NEXT;
    Buffer *cell = &search->cell;
    for (size_t i = 0; i < out->count; i++) {
        Location where = out->rows.where;
        buffer_clear(cell);
        if (name_end == CELL_NEXT) name_end = cell_read(&names, cell, &where);
        char *heading = arena_string(arena, buffer_text(cell), cell->length);
        if (!heading) return false;
        Text unit = {cut_unit(heading), where};
        make_name(heading, i, cell);
        out->columns[i] = (SampleColumn){
            {heading, where}, .name = arena_string(arena, buffer_text(cell), cell->length)};
        out->scales[i] = 1;
        if (unit_end == CELL_NEXT) {
            unit_end = cell_read(&units, cell, &where);
            char *text = arena_string(arena, buffer_text(cell), cell->length);
            if (!text) return false;
            if (!unit.text && *text) unit = (Text){without_brackets(text), where};
        }
        if (!out->columns[i].name) return false;
        set_unit(out, i, unit);
    }
    return number_repeats(out, arena);
}

static bool search_header(HeaderSearch *search, const Source *source, Arena *arena,
                          SampleHeader *out, Diag *diag) {
    CellReader reader = {.at = source->text, .where = {source, 1, 1}};
    for (; *reader.at && search->count < SEARCHED_LINES; cells_skip_line(&reader))
        search->lines[search->count++] = reader;
    find_delimiter(search);
    const TableStart start = find_start(search);
    if (search->cell.failed) return diag_no_memory(diag);
    if (start.first_row == NO_INDEX) {
        diag_error(diag, (Location){source, 0, 0},
                   "there is no row of numbers in the first %d lines", SEARCHED_LINES);
        return diag_hint(diag, "write headings, such as t,x,y, and under them a row for each time");
    }
    out->rows = search->shapes[start.first_row].start;
    out->count = start.header.width;
    if (out->count > COLUMN_LIMIT) {
        diag_error(diag, out->rows.where, "there are more columns than the limit of %d",
                   COLUMN_LIMIT);
        return diag_hint(diag, "keep only those that you need");
    }
    return (read_headings(search, &start, arena, out) && !search->cell.failed) ||
           diag_no_memory(diag);
}

bool header_read(const Source *source, Arena *arena, SampleHeader *out, Diag *diag) {
    HeaderSearch *search = NEW(HeaderSearch, 1);
    if (!search) return diag_no_memory(diag);
    const bool found = search_header(search, source, arena, out, diag);
    buffer_free(&search->cell);
    mem_free(search);
    return found;
}
