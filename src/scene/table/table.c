#include "scene/table/table.h"

#include "scene/keys/film.h"
#include "scene/table/row.h"
#include "scene/yaml/source.h"
#include "schema/form.h"

#include <stdlib.h>
#include <string.h>

enum { ROW_LIMIT = 100000, HEADER_SEARCH = 50 /* rows */ };

/* Whether the text is `label`, or starts as a path of a scene does. */
static bool is_heading(const char *text) {
    char key[32] = "";
    const size_t length = strcspn(text, ". [(");
    if (length >= sizeof key || strpbrk(text, ",;|\t")) return false;
    memcpy(key, text, length);
    const char *rest = text + length + strspn(text + length, " ");
    if (rest > text + length && *rest != '[' && *rest != '(') return false;
    return schema_field(&scene_schema, key) || schema_field(&film_schema, key);
}

/* How much the row looks like a header; moves past it. Spaces part cells only in a row that is all
 * headings, and such a row is what a header after NumPy's "# " must be, too. */
static size_t score_row(CellReader *reader, bool commented, Buffer *text) {
    size_t score = 0, cells = 0, headings = 0;
    for (CellEnd end = CELL_NEXT; end == CELL_NEXT; cells++) {
        Location where;
        end = cell_read(reader, text, &where);
        if (!is_heading(buffer_text(text))) continue;
        score += strchr(buffer_text(text), '.') ? 2 : 1;
        headings++;
    }
    if (reader->delimiter == ' ' && cells < 2) return 0;
    return (commented || reader->delimiter == ' ') && headings < cells ? 0 : score;
}

/* Finds the header among the titles and notes above it, and with it the delimiter: the row and the
 * delimiter that give the most headings. A lone column is tried with semicolons first, so that its
 * commas are decimal. */
static CellReader find_header(const Source *source, Buffer *text) {
    CellReader best = {.at = source->text, .where = {source, 1, 1}, .delimiter = ','};
    size_t most = 0;
    for (const char *delimiter = ";\t,| "; *delimiter; delimiter++) {
        CellReader reader = {.at = source->text, .where = {source, 1, 1}, .delimiter = *delimiter};
        for (size_t row = 0; row < HEADER_SEARCH && *reader.at; row++) {
            CellReader start = reader, unmarked = reader;
            size_t score = 2 * score_row(&reader, false, text);
            if (*start.at && start.at[1] == ' ' && cells_skip_comment_mark(&unmarked)) {
                /* One less, so that a header wins against an old one left above it as a note. */
                const size_t rival =
                    2 * score_row(&(CellReader){unmarked.at, unmarked.where, *delimiter, false},
                                  true, text);
                if (rival > score) start = unmarked, score = rival - 1;
            }
            if (score > most) best = start, most = score;
        }
    }
    return best;
}

static bool read_heading(Table *table, Builder *builder, size_t index, char *text, Location where) {
    TableColumn *column = &table->columns[index];
    column->role = *text == '#' ? ROLE_IGNORED : same_key(text, "label") ? ROLE_LABEL : ROLE_PATH;
    const char *unmarked = text + strspn(text, "# ");
    if (column->role == ROLE_IGNORED && !index && is_heading(unmarked) && strchr(unmarked, '.')) {
        diag_warning(builder->diag, where,
                     "the column \"%.60s\" is ignored, since # starts its heading", unmarked);
        diag_hint(builder->diag, "if it is meant to be read, remove the #");
    }
    if (column->role == ROLE_IGNORED) return true;
    column->unit = heading_cut_unit(text);
    if (!override_path(builder, (Text){text, where}, &column->path)) return false;
    if (!is_heading(text)) {
        diag_error(builder->diag, where, "the column \"%.60s\" is not a path of a scene", text);
        return diag_hint(builder->diag, "head it with a whole path, as system.links.1.angle [deg], "
                                        "or with label; or start it with # to have it ignored");
    }
    for (const TableColumn *other = table->columns; other < column; other++) {
        if (!other->path.count || !path_covers(&column->path, &other->path)) continue;
        if (!path_covers(&other->path, &column->path)) {
            override_check_order(&other->path, &column->path, builder->diag);
            continue;
        }
        diag_error(builder->diag, where, "the column \"%.60s\" is repeated", text);
        return diag_hint(builder->diag, "keep one, or start the other with # to have it ignored");
    }
    return true;
}

static bool check_label(Text label, Diag *diag) {
    for (const char *at = label.text; *at; at++) {
        if (((unsigned char)*at >= ' ' && *at != 0x7F) || strchr("\n\t", *at)) continue;
        diag_error(diag, label.where, "this label holds a control character");
        return diag_hint(diag, "type it again");
    }
    if (words_find(WORDS("total", "totals", "sum", "grand total", "average", "mean"), label.text) !=
        NO_INDEX) {
        diag_warning(diag, label.where, "the row \"%s\" makes an output like any other",
                     label.text);
        diag_hint(diag, "if it only adds up those above, delete it");
    }
    return true;
}

/* R and pandas write row numbers under a blank first heading, and those start at 0 or 1. */
static void check_row_number(Table *table, Text cell, Diag *diag) {
    char *end;
    const unsigned long number = strtoul(cell.text, &end, 10);
    if (!*end && (table->row_count || number <= 1)) return;
    diag_warning(diag, cell.where, "the first column is ignored, since its heading is blank");
    diag_hint(diag, "head it with label or a path; or with #, to ignore it in silence");
    table->columns[0].role = ROLE_IGNORED;
}

static bool add_cell(Table *table, Builder *builder, size_t index, Text text) {
    const TableColumn *column = index < COLUMN_LIMIT ? &table->columns[index] : NULL;
    if (!column || column->role == ROLE_UNNAMED) {
        diag_error(builder->diag, text.where, "this cell has no heading");
        return diag_hint(builder->diag,
                         "give its column one; or if a \"%c\" split a value, put that in quotes",
                         table->delimiter);
    }
    if (column->role == ROLE_ROW_NUMBERS) check_row_number(table, text, builder->diag);
    if (column->role == ROLE_IGNORED || column->role == ROLE_ROW_NUMBERS) return true;
    if (column->role == ROLE_LABEL && !check_label(text, builder->diag)) return false;
    if (!RESERVE(table->cells, table->cell_capacity, table->cell_count + 1))
        return diag_no_memory(builder->diag);
    table->cells[table->cell_count++] = (TableCell){column, text};
    if (column->role == ROLE_PATH) table->marks |= decimal_mark(text.text);
    return true;
}

/* Counts the cells that hold something in `filled`. */
static bool read_row(Table *table, Builder *builder, CellReader *reader, bool header,
                     size_t *filled) {
    Buffer buffer = {0};
    bool clean = true;
    CellEnd end = CELL_NEXT;
    for (size_t index = 0; end == CELL_NEXT && !builder->exhausted; index++) {
        Location where;
        end = cell_read(reader, &buffer, &where);
        if (end != CELL_UNCLOSED && reader->spans_rows) {
            diag_warning(builder->diag, where,
                         "the quotes around this make one cell of lines %u to %u", where.line,
                         reader->where.line - (end == CELL_ROW_END && *reader->at));
            diag_hint(builder->diag, "if they are meant as rows, close the quote on this line");
        }
        if (end == CELL_UNCLOSED) {
            clean = refuse_unclosed(where, builder->diag);
        } else if (header && !buffer.length && !index) {
            table->columns[0].role = ROLE_ROW_NUMBERS;
        } else if (header && buffer.length && index >= COLUMN_LIMIT) {
            diag_error(builder->diag, where, "there are more columns than the limit of %d",
                       COLUMN_LIMIT);
            clean = diag_hint(builder->diag, "keep only those that vary");
            break;
        } else if (buffer.length || buffer.failed) {
            char *text = builder_take(builder, &buffer);
            clean &= text && (header ? read_heading(table, builder, index, text, where)
                                     : add_cell(table, builder, index, (Text){text, where}));
            ++*filled;
        }
    }
    if (buffer.failed) clean = diag_no_memory(builder->diag);
    buffer_free(&buffer);
    return clean;
}

/* As where sheets were joined end to end. */
static bool repeats_header(const Table *table, size_t first) {
    const TableCell *cell = first < table->cell_count ? &table->cells[first] : NULL;
    if (!cell || !is_heading(cell->text.text)) return false;
    for (; cell < table->cells + table->cell_count; cell++) {
        const char *heading = cell->column->path.whole.text;
        if (strncmp(cell->text.text, heading, strlen(heading)) != 0) return false;
    }
    return true;
}

/* A first row that sets nothing is the scene itself, to compare with. A later one is more likely a
 * footer or a subheading. */
static void check_row_sets_something(const Table *table, size_t first, Location where, Diag *diag) {
    bool has_paths = false;
    for (size_t i = 0; i < COLUMN_LIMIT && !has_paths; i++)
        has_paths = table->columns[i].role == ROLE_PATH;
    for (size_t i = first; i < table->cell_count; i++)
        if (table->cells[i].column->role == ROLE_PATH) return;
    if (!has_paths || !table->row_count) return;
    diag_warning(diag, where, "this row sets no value, but makes an output like any other");
    diag_hint(diag, "if it is a footer or a note, delete it, or start it with \"# \"");
}

static bool end_row(Table *table, size_t first, Location where, Diag *diag) {
    if (repeats_header(table, first)) {
        table->cell_count = first;
        return true;
    }
    check_row_sets_something(table, first, where, diag);
    if (table->row_count == ROW_LIMIT) {
        diag_error(diag, where, "the table has more rows than the limit of %d", ROW_LIMIT);
        return diag_hint(diag, "split it into several");
    }
    if (!RESERVE(table->row_ends, table->row_capacity, table->row_count + 1))
        return diag_no_memory(diag);
    table->row_ends[table->row_count++] = table->cell_count;
    return true;
}

/* A Markdown fence, or a note: the space after its # tells that from a label such as #3. In a
 * column of labels, "# 3" with values beside it is a label too. */
static bool at_note(const Table *table, const CellReader *reader) {
    if (strncmp(reader->at, "# ", 2) != 0 && strncmp(reader->at, "```", 3) != 0) return false;
    const char *end = reader->at + strcspn(reader->at, (char[]){table->delimiter, '\n', '\0'});
    return table->columns[0].role != ROLE_LABEL || table->delimiter == ' ' ||
           strspn(reader->at + 2, "0123456789") == 0 ||
           strspn(end, (char[]){table->delimiter, '\0'}) == strcspn(end, "\n");
}

/* NumPy writes a header as it is given, whatever it parts the numbers with. */
static char delimiter_under_comment(const Table *table, const CellReader *reader) {
    const size_t line = strcspn(reader->at, "\n");
    if (table->columns[1].role == ROLE_UNNAMED) return reader->delimiter;
    for (const char *delimiter = (char[]){reader->delimiter == ' ' ? ',' : reader->delimiter, ';',
                                          '\t', ',', ' ', '\0'};
         *delimiter; delimiter++)
        if (memchr(reader->at, *delimiter, line)) return *delimiter;
    return reader->delimiter;
}

static bool read_table(Table *table, Builder *builder) {
    const Source *source = source_of_table(builder, &table->file);
    if (!source) return false;
    Buffer scratch = {0};
    CellReader reader = find_header(source, &scratch);
    const bool searched = !scratch.failed;
    buffer_free(&scratch);
    table->delimiter = reader.delimiter;
    size_t filled = 0;
    if (!searched) return diag_no_memory(builder->diag);
    const bool commented = reader.where.column > 1;
    if (!read_row(table, builder, &reader, true, &filled)) return false;
    while (commented && *reader.at == '#') cells_skip_line(&reader);
    if (commented) table->delimiter = reader.delimiter = delimiter_under_comment(table, &reader);
    bool clean = true;
    while (*reader.at && !builder->exhausted) {
        if (at_note(table, &reader)) reader.at += strcspn(reader.at, "\n");
        const size_t first = table->cell_count;
        const Location where = reader.where;
        filled = 0;
        clean &= read_row(table, builder, &reader, false, &filled);
        if (filled && !end_row(table, first, where, builder->diag)) return false;
    }
    if (!clean || table->row_count) return clean;
    diag_error(builder->diag, (Location){source, 0, 0}, "the table has no rows");
    return diag_hint(builder->diag, "write a header of paths, and under it a row for each output");
}

/* From the disk if `bytes` is NULL. */
static Table *make_table(const char *name, const char *bytes, size_t length, Diag *diag) {
    Table *table = NEW(Table, 1);
    if (!table) {
        diag_no_memory(diag);
        return NULL;
    }
    Builder builder = {.arena = &table->arena, .diag = diag};
    if (bytes)
        table->file = (InputFile){builder_string(&builder, name, strlen(name)),
                                  builder_string(&builder, bytes, length), length};
    if ((bytes ? !builder.exhausted : source_read(&builder, name, NULL, &table->file, NULL)) &&
        read_table(table, &builder) && !builder.exhausted)
        return table;
    table_free(table);
    return NULL;
}

Table *table_read(const char *path, Diag *diag) { return make_table(path, NULL, 0, diag); }

Table *table_parse(const char *name, const char *bytes, size_t length, Diag *diag) {
    return make_table(name, bytes ? bytes : "", length, diag);
}

void table_free(Table *table) {
    if (!table) return;
    arena_free(&table->arena);
    mem_free(table->cells);
    mem_free(table->row_ends);
    mem_free(table);
}

size_t table_row_count(const Table *table) { return table->row_count; }
const InputFile *table_file(const Table *table) { return &table->file; }
