#include "scene/table/samples.h"

#include "scene/table/header.h"
#include "scene/table/number.h"
#include "scene/yaml/source.h"
#include "schema/schema.h"

#include <string.h>

typedef struct SampleReader {
    SampleHeader header;
    Arena *arena;
    Diag *diag;
    double *values; /* `capacity` for each column in turn */
    uint32_t *lines;
    size_t row_count, capacity;
    bool has_numbers[COLUMN_LIMIT];
    Text first_text[COLUMN_LIMIT]; /* of each column */
    unsigned marks;                /* the DecimalMarks that its numbers show */
    Text doubtful[2];              /* the first numbers such as 1.500 and 1,500 */
    Buffer cell;
} SampleReader;

static double *slot_of_row(const SampleReader *reader, size_t column) {
    return &reader->values[column * reader->capacity + reader->row_count];
}

/* 35 cm is 0.35 only if divided by 100, since 0.01 is not a double. */
static double in_si(double number, double scale) {
    if (scale >= 1) return number * scale;
    const double divisor = round(1 / scale);
    return 1 / divisor == scale ? number / divisor : number * scale;
}

/* Reads a row that holds only bare numbers and blanks, as nearly all do. Its numbers must have the
 * decimal mark that the table has shown already. Changes nothing that counts if it fails. */
static bool read_plain_row(SampleReader *reader) {
    CellReader *rows = &reader->header.rows;
    const char delimiter = rows->delimiter, other_mark = reader->marks == MARK_COMMA ? '.' : ',';
    const bool commas = reader->marks == MARK_COMMA && delimiter != ',';
    const char *at = rows->at;
    bool any = false;
    for (size_t i = 0; i < reader->header.count; i++) {
        double *slot = slot_of_row(reader, i);
        while (*at == ' ') at++;
        const char *end = number_scan(at, commas, slot);
        if (!end) {
            *slot = NAN;
        } else if (!reader->has_numbers[i] || !(fabs(*slot) <= NUMBER_LIMIT) ||
                   (reader->marks != MARK_POINT &&
                    memchr(at, reader->marks ? other_mark : '.', (size_t)(end - at)))) {
            return false;
        } else {
            *slot = in_si(*slot, reader->header.scales[i]);
            any = true;
            at = end;
        }
        const bool spaced = delimiter == ' ' && *at == ' ';
        while (*at == ' ') at++;
        if (*at == delimiter)
            at++;
        else if (*at != '\n' && !spaced)
            return false;
    }
    if (*at != '\n' || !any) return false;
    reader->lines[reader->row_count++] = rows->where.line++;
    rows->at = at + 1;
    return true;
}

static bool keep_cell(SampleReader *reader, Text *out, Location where) {
    if (out->text) return true;
    *out = (Text){arena_string(reader->arena, reader->cell.data, min_size(reader->cell.length, 60)),
                  where};
    return out->text || diag_no_memory(reader->diag);
}

static bool note_number(SampleReader *reader, double value, Location where) {
    const char *text = reader->cell.data, *mark = find_decimal_mark(text);
    if (!(fabs(value) <= NUMBER_LIMIT)) {
        diag_error(reader->diag, where, "%.40s is beyond the limit of 1e60", text);
        return diag_hint(reader->diag, "leave the cell blank if there is no value");
    }
    reader->marks |= decimal_mark(text);
    return !mark || decimal_mark(text) || keep_cell(reader, &reader->doubtful[*mark == ','], where);
}

/* The cell in SI. A unit in it must be of the same kind as any other in its column. */
static bool read_value(SampleReader *reader, size_t index, double *out) {
    const char *text = buffer_text(&reader->cell);
    if (index >= reader->header.count) return cell_is_number(text, out);
    SampleColumn *column = &reader->header.columns[index];
    Quantity unit = {.value = reader->header.scales[index]};
    if (same_word(column->name, "label")) return false;
    if (!cell_is_number(text, out)) {
        if (!cell_is_quantity(text, out, &unit) || column->foreign_unit.text ||
            (units_known(column->units) && !units_match(column->units, unit.units)))
            return false;
        column->units = unit.units;
    }
    *out = in_si(*out, unit.value);
    return true;
}

/* Counts in `numbers` and `texts` what the cells hold. Text is noted only if `keep`. */
static bool read_cells(SampleReader *reader, bool keep, size_t *numbers, size_t *texts) {
    CellEnd end = CELL_NEXT;
    *numbers = *texts = 0;
    for (size_t i = 0; end == CELL_NEXT || i < reader->header.count; i++) {
        Location where = NOWHERE;
        double value = NAN;
        buffer_clear(&reader->cell);
        if (end == CELL_NEXT) end = cell_read(&reader->header.rows, &reader->cell, &where);
        if (reader->cell.failed) return diag_no_memory(reader->diag);
        if (end == CELL_UNCLOSED) return refuse_unclosed(where, reader->diag);
        const char *text = buffer_text(&reader->cell);
        const bool number = read_value(reader, i, &value), gap = !number && cell_is_gap(text);
        *numbers += number;
        *texts += !number && !gap;
        if (i >= reader->header.count) {
            if (gap || (!number && !keep)) continue;
            diag_error(reader->diag, where, "this cell has no heading");
            return diag_hint(
                reader->diag,
                "give its column one; or if a \"%c\" split a value, put that in quotes",
                reader->header.rows.delimiter);
        }
        *slot_of_row(reader, i) = number ? value : NAN;
        reader->has_numbers[i] |= number;
        if (number ? !note_number(reader, value, where)
                   : !gap && keep && !keep_cell(reader, &reader->first_text[i], where))
            return false;
    }
    return true;
}

static bool repeats_headings(SampleReader *reader, CellReader row) {
    Location where;
    cell_read(&row, &reader->cell, &where);
    const char *heading = reader->header.columns[0].heading.text;
    return *heading && strncmp(buffer_text(&reader->cell), heading, strlen(heading)) == 0;
}

static bool read_row(SampleReader *reader) {
    CellReader *rows = &reader->header.rows;
    if (*rows->at == '`' || cells_skip_comment_mark(rows)) {
        cells_skip_line(rows);
        return true;
    }
    const CellReader start = *rows;
    size_t numbers, texts;
    if (!read_cells(reader, false, &numbers, &texts)) return false;
    if (numbers && texts) {
        *rows = start;
        if (!read_cells(reader, true, &numbers, &texts)) return false;
    }
    if (numbers) {
        reader->lines[reader->row_count++] = start.where.line;
    } else if (texts && !repeats_headings(reader, start)) {
        diag_warning(reader->diag, start.where, "this row holds no number, so it is skipped");
        diag_hint(reader->diag, "if it is a note, start it with #");
    }
    return true;
}

static bool check_column(const SampleReader *reader, size_t index) {
    const Text text = reader->first_text[index];
    const SampleColumn *column = &reader->header.columns[index];
    if (!text.text) return true;
    if (reader->has_numbers[index] || is_clock_name(column->name)) {
        if (!check_number_cell(text, reader->diag)) return false;
        diag_error(reader->diag, text.where, "\"%s\" is not a number", text.text);
        return diag_hint(reader->diag,
                         "write a number, with no separator between thousands; leave a "
                         "gap blank, and start a note with #");
    }
    if (same_word(column->name, "label")) {
        if (!cell_is_number(text.text, &(double){0})) return true;
        diag_warning(reader->diag, column->heading.where, "a column headed \"label\" is left out");
        diag_hint(reader->diag, "to play its numbers, give it another heading");
        return true;
    }
    diag_warning(reader->diag, text.where, "the column \"%s\" holds no number, so it is left out",
                 column->name);
    diag_hint(reader->diag,
              "write numbers with no separator between thousands; or delete the column");
    return true;
}

static const Samples *finish(SampleReader *reader, const Source *source) {
    const SampleHeader *header = &reader->header;
    bool clean = true;
    for (size_t i = 0; i < COUNT_OF(reader->doubtful); i++)
        clean &= !reader->doubtful[i].text ||
                 check_decimal_mark(reader->doubtful[i], reader->marks, reader->diag);
    for (size_t i = 0; i < header->count; i++) clean &= check_column(reader, i);
    if (!clean) return NULL;
    Samples *samples = ARENA_NEW(reader->arena, Samples, 1);
    SampleColumn *columns = ARENA_NEW(reader->arena, SampleColumn, header->count);
    if (!samples || !columns || reader->cell.failed) {
        diag_no_memory(reader->diag);
        return NULL;
    }
    *samples = (Samples){source, columns, 0, reader->row_count, reader->lines};
    for (size_t i = 0; i < header->count; i++) {
        if (!reader->has_numbers[i]) continue;
        columns[samples->column_count] = header->columns[i];
        columns[samples->column_count++].values = reader->values + i * reader->capacity;
    }
    return samples;
}

static bool read_rows(SampleReader *reader) {
    const CellReader *rows = &reader->header.rows;
    reader->capacity = 1;
    for (const char *at = rows->at; (at = strchr(at, '\n')); at++) reader->capacity++;
    if (reader->capacity - 1 > SAMPLE_LIMIT / reader->header.count) {
        diag_error(reader->diag, (Location){rows->where.source, 0, 0},
                   "the table has more cells than the limit of %d", SAMPLE_LIMIT);
        return diag_hint(reader->diag, "keep only the rows and columns that you need");
    }
    reader->values = ARENA_NEW(reader->arena, double, reader->capacity * reader->header.count);
    reader->lines = ARENA_NEW(reader->arena, uint32_t, reader->capacity);
    if (!reader->values || !reader->lines) return diag_no_memory(reader->diag);
    while (*rows->at)
        if (!read_plain_row(reader) && !read_row(reader)) return false;
    if (reader->row_count) return true;
    diag_error(reader->diag, (Location){rows->where.source, 0, 0},
               "the table has no row of numbers");
    return diag_hint(reader->diag,
                     "write headings, such as t,x,y, and under them a row for each time");
}

const Samples *samples_read(Arena *arena, const char *name, const char *bytes, size_t length,
                            Diag *diag) {
    const Source *source = source_decode(arena, name, bytes, length, LEGACY_WINDOWS_1252, diag);
    if (!source) return NULL;
    SampleReader *reader = NEW(SampleReader, 1);
    if (!reader) {
        diag_no_memory(diag);
        return NULL;
    }
    reader->arena = arena;
    reader->diag = diag;
    const Samples *samples = header_read(source, arena, &reader->header, diag) && read_rows(reader)
                                 ? finish(reader, source)
                                 : NULL;
    buffer_free(&reader->cell);
    mem_free(reader);
    return samples;
}
