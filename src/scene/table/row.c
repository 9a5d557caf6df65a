#include "scene/table/row.h"

#include "scene/compare/compare.h"
#include "scene/compare/label.h"
#include "schema/form.h"

#include <string.h>

static const char digits[] = "0123456789";

/* The comma or point after the digits that the text starts with, if more digits follow it. */
static const char *find_mark(const char *text) {
    text += strspn(text, "+-");
    text += strspn(text, digits);
    return (*text == ',' || *text == '.') && strspn(text + 1, digits) ? text : NULL;
}

/* Whether the mark could just as well part thousands. */
static bool could_group(const char *text, const char *mark) {
    text += strspn(text, "+-");
    return mark > text && mark - text <= 3 && *text != '0' && strspn(mark + 1, digits) == 3 &&
           mark[4] != 'e' && mark[4] != 'E';
}

unsigned decimal_mark(const char *text) {
    const char *mark = find_mark(text);
    if (!mark || could_group(text, mark)) return 0;
    return *mark == '.' ? MARK_POINT : MARK_COMMA;
}

typedef struct CellSource {
    const Table *table;
    const TableCell *cell;
} CellSource;

/* 1,500 is a decimal only where the table's other numbers say so. */
static bool mark_is_decimal(const Table *table, const char *text, const char *mark) {
    if (!could_group(text, mark)) return true;
    if (*mark == '.') return !(table->marks & MARK_COMMA);
    return table->marks == MARK_COMMA;
}

static bool lacks_unit(const char *text) {
    Diag quiet = {0};
    Quantity quantity;
    const bool bare =
        quantity_parse((Text){text, NOWHERE}, DIM_ANY, &quantity, &quiet) && !*quantity.unit;
    diag_free(&quiet);
    return bare;
}

static bool is_bracketed_number(const char *text) {
    return *text == '(' && strcmp(text + 1 + strspn(text + 1, "0123456789.,"), ")") == 0;
}

static const Field *number_field(const Field *field) {
    if (field->type == FIELD_MAPPING && field->schema->shorthand)
        field = schema_field(field->schema, field->schema->shorthand);
    return field_is_numeric(field) ? field : NULL;
}

static const Node *make_value(void *context, Builder *builder, const Field *field,
                              const Node *old) {
    (void)old;
    const CellSource *source = context;
    const TableColumn *column = source->cell->column;
    Text text = source->cell->text;
    if (!number_field(field)) {
        if (!column->unit) return override_value(builder, field, text);
        diag_error(builder->diag, column->path.whole.where,
                   "\"%.80s\" is not a number, so it has no unit", column->path.whole.text);
        diag_hint(builder->diag, "remove the unit from the heading");
        return NULL;
    }
    if (is_bracketed_number(text.text)) {
        diag_error(builder->diag, text.where,
                   "%.40s could be a spreadsheet's way to write a negative number", text.text);
        diag_hint(builder->diag, "write it without brackets, and with a minus sign if it has one");
        return NULL;
    }
    Buffer number = {0};
    const bool minus = strncmp(text.text, "−", strlen("−")) == 0;
    buffer_printf(&number, "%s%s", minus ? "-" : "", text.text + (minus ? strlen("−") : 0));
    const char *mark = find_mark(buffer_text(&number));
    if (mark && !mark_is_decimal(source->table, number.data, mark)) {
        diag_error(builder->diag, text.where,
                   "the \"%c\" in %.40s could mark decimals or thousands", *mark, text.text);
        diag_hint(builder->diag, "write thousands with no separator, or add a 0 to the decimals");
        buffer_free(&number);
        return NULL;
    }
    if (mark) number.data[mark - number.data] = '.';
    if (column->unit && lacks_unit(buffer_text(&number)))
        buffer_printf(&number, " %s", column->unit);
    text.text = builder_take(builder, &number);
    return text.text ? override_value(builder, field, text) : NULL;
}

/* A cell may hold line breaks and tabs, and a label is one line. */
static void add_label(const char *text, Buffer *out) {
    for (; *text; text++) buffer_append(out, *text == '\n' || *text == '\t' ? " " : text, 1);
}

const Node *table_apply(Builder *builder, const Table *table, size_t row, const Node *tree,
                        const char **label, List *settings) {
    if (row >= table->row_count) {
        diag_error(builder->diag, NOWHERE, "the table has no row %zu", row + 1);
        return NULL;
    }
    const size_t first = row ? table->row_ends[row - 1] : 0, cells = table->row_ends[row] - first;
    Change *changes = builder_alloc(builder, cells, sizeof *changes);
    CellSource *sources = builder_alloc(builder, cells, sizeof *sources);
    if (!changes || !sources) return NULL;
    const char *given = NULL;
    size_t count = 0;
    for (size_t i = 0; i < cells; i++) {
        const TableCell *cell = &table->cells[first + i];
        sources[i] = (CellSource){table, cell};
        if (cell->column->role == ROLE_LABEL)
            given = cell->text.text;
        else
            changes[count++] = (Change){&cell->column->path, .source = {make_value, &sources[i]}};
    }
    tree = override_all(builder, tree, changes, count);
    if (!tree) return NULL;
    Buffer text = {0};
    if (given)
        add_label(given, &text);
    else if (count)
        label_changes(changes, count, &text);
    else
        buffer_printf(&text, "Row %zu", row + 1);
    *label = builder_take(builder, &text);
    *settings = settings_of(builder, changes, count);
    return builder->exhausted ? NULL : tree;
}
