#include "scene/table/table.h"

#include "scene/keys/keys.h"
#include "scene/table/cells.h"
#include "scene/table/row.h"
#include "scene/yaml/source.h"
#include "schema/form.h"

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
    return same_key(key, "label") || schema_field(&scene_schema, key);
}

/* Finds the header among the titles and notes above it, and with it the delimiter: the row and the
 * delimiter that give the most headings. A lone column is tried with semicolons first, so that its
 * commas are decimal. */
static CellReader find_header(const Source *source, Buffer *text) {
    CellReader best = {source->text, {source, 1, 1}, ','};
    size_t most = 0;
    for (const char *delimiter = ";\t,|"; *delimiter; delimiter++) {
        CellReader reader = {source->text, {source, 1, 1}, *delimiter};
        for (size_t row = 0; row < HEADER_SEARCH && *reader.at; row++) {
            const CellReader start = reader;
            size_t score = 0;
            for (CellEnd end = CELL_NEXT; end == CELL_NEXT;) {
                Location where;
                end = cell_read(&reader, text, &where);
                if (is_heading(buffer_text(text))) score += strchr(buffer_text(text), '.') ? 2 : 1;
            }
            if (score > most) best = start, most = score;
        }
    }
    return best;
}

static bool read_heading(Table *table, Builder *builder, size_t index, char *text, Location where) {
    TableColumn *column = &table->columns[index];
    char *open = strpbrk(text, "[("), *last = text + strlen(text) - 1;
    column->role = *text == '#' ? ROLE_IGNORED : same_key(text, "label") ? ROLE_LABEL : ROLE_PATH;
    if (column->role == ROLE_IGNORED) return true;
    if (open && open > text && *last == (*open == '[' ? ']' : ')')) {
        column->unit = open + 1 + strspn(open + 1, " ");
        *last = '\0';
        for (*open = '\0'; open > text && open[-1] == ' ';) *--open = '\0';
    }
    if (!override_path(builder, (Text){text, where}, &column->path)) return false;
    if (!is_heading(text)) {
        diag_error(builder->diag, where, "the column \"%.60s\" is not a path of a scene", text);
        return diag_hint(builder->diag, "head it with a whole path, as system.links.1.angle [deg], "
                                        "or with label; or start it with # to have it ignored");
    }
    for (const TableColumn *other = table->columns; other < column; other++) {
        if (!other->path.count || !same_key(other->path.whole.text, text)) continue;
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
    if (words_find(WORDS("total", "totals", "sum", "grand total"), label.text) != NO_INDEX) {
        diag_warning(diag, label.where, "the row \"%s\" makes an output like any other",
                     label.text);
        diag_hint(diag, "if it only adds up those above, delete it");
    }
    return true;
}

static bool add_cell(Table *table, Builder *builder, size_t index, Text text) {
    const TableColumn *column = index < COLUMN_LIMIT ? &table->columns[index] : NULL;
    if (!column || column->role == ROLE_UNNAMED) {
        diag_error(builder->diag, text.where, "this cell has no heading");
        return diag_hint(builder->diag,
                         "give its column one; or if a \"%c\" split a value, put that in quotes",
                         table->delimiter);
    }
    if (column->role == ROLE_IGNORED) return true;
    if (column->role == ROLE_LABEL && !check_label(text, builder->diag)) return false;
    if (!RESERVE(table->cells, table->cell_capacity, table->cell_count + 1))
        return diag_no_memory(builder->diag);
    table->cells[table->cell_count++] = (TableCell){column, text};
    if (column->role == ROLE_PATH) table->marks |= decimal_mark(text.text);
    return true;
}

/* Counts the cells that hold something in `filled`. A first column with no heading is the row
 * numbers that R and pandas write. */
static bool read_row(Table *table, Builder *builder, CellReader *reader, bool header,
                     size_t *filled) {
    Buffer buffer = {0};
    bool clean = true;
    CellEnd end = CELL_NEXT;
    for (size_t index = 0; end == CELL_NEXT && !builder->exhausted; index++) {
        Location where;
        end = cell_read(reader, &buffer, &where);
        if (end == CELL_UNCLOSED) {
            diag_error(builder->diag, where, "the quote before this is never closed");
            clean = diag_hint(builder->diag, "close it, and write any quote inside a cell twice");
        } else if (header && !buffer.length && !index) {
            table->columns[0].role = ROLE_IGNORED;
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

static bool end_row(Table *table, size_t first, Location where, Diag *diag) {
    if (repeats_header(table, first)) {
        table->cell_count = first;
        return true;
    }
    if (table->row_count == ROW_LIMIT) {
        diag_error(diag, where, "the table has more rows than the limit of %d", ROW_LIMIT);
        return diag_hint(diag, "split it into several");
    }
    if (!RESERVE(table->row_ends, table->row_capacity, table->row_count + 1))
        return diag_no_memory(diag);
    table->row_ends[table->row_count++] = table->cell_count;
    return true;
}

/* A Markdown fence, or a note: the space after its # tells that from a label such as #3. */
static bool at_note(const Table *table, const CellReader *reader) {
    const char *end = reader->at + strcspn(reader->at, (char[]){table->delimiter, '\n', '\0'});
    return (strncmp(reader->at, "# ", 2) == 0 || strncmp(reader->at, "```", 3) == 0) &&
           strspn(end, (char[]){table->delimiter, '\0'}) == strcspn(end, "\n");
}

static bool read_table(Table *table, Builder *builder) {
    const InputFile *file = &table->file;
    const Source *source =
        source_decode(builder, file->path, file->bytes, file->length, LEGACY_WINDOWS_1252);
    if (!source) return false;
    Buffer scratch = {0};
    CellReader reader = find_header(source, &scratch);
    const bool searched = !scratch.failed;
    buffer_free(&scratch);
    table->delimiter = reader.delimiter;
    size_t filled = 0;
    if (!searched) return diag_no_memory(builder->diag);
    if (!read_row(table, builder, &reader, true, &filled)) return false;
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
