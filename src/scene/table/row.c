#include "scene/table/row.h"

#include "scene/compare/compare.h"
#include "scene/compare/label.h"
#include "schema/form.h"

#include <string.h>

typedef struct CellSource {
    const Table *table;
    const TableCell *cell;
} CellSource;

static bool lacks_unit(const char *text, Builder *builder) {
    Quantity quantity;
    return quantity_try((Text){text, NOWHERE}, DIM_ANY, NULL, &quantity, builder) &&
           !*quantity.unit;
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
    if (!check_number_cell(text, builder->diag) ||
        !check_decimal_mark(text, source->table->marks, builder->diag))
        return NULL;
    Buffer number = {0};
    const bool minus = strncmp(text.text, "−", strlen("−")) == 0;
    buffer_printf(&number, "%s%s", minus ? "-" : "", text.text + (minus ? strlen("−") : 0));
    const char *mark = find_decimal_mark(buffer_text(&number));
    if (mark) number.data[mark - number.data] = '.';
    if (column->unit && lacks_unit(buffer_text(&number), builder))
        buffer_printf(&number, " %s", column->unit);
    text.text = builder_take(builder, &number);
    return text.text ? override_value(builder, field, text) : NULL;
}

/* A cell may hold line breaks and tabs, and a label is one line. */
static void add_label(const char *text, Buffer *out) {
    for (; *text; text++) buffer_append(out, *text == '\n' || *text == '\t' ? " " : text, 1);
}

/* A row, once it has been applied to a tree. */
typedef struct AppliedRow {
    const Node *tree; /* NULL on failure */
    Change *changes;
    size_t count;
    const char *label;
} AppliedRow;

static AppliedRow apply_row(const OverrideContext *context, const Table *table, size_t row,
                            const Node *tree) {
    Builder *builder = context->builder;
    const size_t first = row ? table->row_ends[row - 1] : 0, cells = table->row_ends[row] - first;
    AppliedRow out = {.changes = builder_alloc(builder, cells, sizeof(Change))};
    CellSource *sources = builder_alloc(builder, cells, sizeof *sources);
    if (!out.changes || !sources) return out;
    const char *given = NULL;
    for (size_t i = 0; i < cells; i++) {
        const TableCell *cell = &table->cells[first + i];
        sources[i] = (CellSource){table, cell};
        if (cell->column->role == ROLE_LABEL)
            given = cell->text.text;
        else
            out.changes[out.count++] =
                (Change){&cell->column->path, .source = {make_value, &sources[i]}};
    }
    tree = override_all(context, tree, out.changes, out.count);
    if (!tree) return out;
    Buffer text = {0};
    if (given)
        add_label(given, &text);
    else if (out.count)
        label_changes(out.changes, out.count, &text);
    else
        buffer_printf(&text, "Row %zu", row + 1);
    out.label = builder_take(builder, &text);
    out.tree = out.label ? tree : NULL;
    return out;
}

const Node *table_apply(const OverrideContext *context, const Table *table, size_t row,
                        const Node *tree, const char **label, List *settings) {
    if (row >= table->row_count) {
        diag_error(context->builder->diag, NOWHERE, "the table has no row %zu", row + 1);
        return NULL;
    }
    const AppliedRow applied = apply_row(context, table, row, tree);
    if (!applied.tree) return NULL;
    *label = applied.label;
    *settings = settings_of(context->builder, applied.changes, applied.count);
    return context->builder->exhausted ? NULL : applied.tree;
}

/* An item of `runs`: the row's changes, and then those of `listed`, which may be NULL. */
static const Node *run_of_row(Builder *builder, const AppliedRow *row, const Node *listed,
                              size_t number, Location where) {
    const Field *item = schema_field(schema_field(&scene_schema, "compare")->schema, "runs")->item;
    const Node *run = field_as_mapping(builder, item, listed, where);
    if (!node_is(run, NODE_MAPPING)) return run;
    const Node *own = node_get(run, "set"), *name = node_get(run, "label");
    if (own && own->kind != NODE_MAPPING) return run;
    Node *set = node_collection(builder, NODE_MAPPING, row->count + (own ? own->count : 0), where);
    if (!set) return NULL;
    set->count = 0;
    for (const Change *change = row->changes; change < row->changes + row->count; change++) {
        const Text path = change->path->whole;
        if (!path_entry(&scene_field, own, path.text))
            set->entries[set->count++] =
                (Entry){node_scalar(builder, path.text, path.where), change->value};
    }
    for (size_t i = 0; own && i < own->count; i++) set->entries[set->count++] = own->entries[i];
    Buffer label = {0};
    buffer_add(&label, row->label);
    if (node_is(name, NODE_SCALAR))
        buffer_printf(&label, ", %s", name->text);
    else if (listed)
        buffer_printf(&label, ", Run %zu", number + 1);
    run = node_with(builder, run, (Text){"label", where},
                    node_scalar(builder, builder_take(builder, &label), where));
    return node_with(builder, run, (Text){"set", where}, set);
}

const Node *table_as_runs(Builder *builder, const Table *table, const Node *tree,
                          const Node *written) {
    const Field *field = schema_field(&scene_schema, "compare");
    const Node *compare = field_as_mapping(builder, field, node_get(tree, "compare"), tree->where);
    const Node *listed = field_as_list(builder, schema_field(field->schema, "runs"),
                                       node_get(compare, "runs"), tree->where, NULL);
    Parameters parameters;
    if (!parameters_read(builder, tree, written, &parameters) || !listed) return NULL;
    if (!node_is(compare, NODE_MAPPING) || listed->kind != NODE_LIST)
        return tree; /* loading says why */
    const size_t each = max_size(listed->count, 1);
    if (table->row_count * each > RUN_LIMIT) {
        diag_error(builder->diag, listed->where,
                   "the comparison has more runs than the limit of %d", RUN_LIMIT);
        diag_hint(builder->diag, "each row takes each of these runs, so use fewer of either");
        return NULL;
    }
    Node *runs = node_collection(builder, NODE_LIST, table->row_count * each, tree->where);
    bool clean = runs;
    for (size_t i = 0; i < table->row_count && !builder->exhausted; i++) {
        const AppliedRow row =
            apply_row(&(OverrideContext){builder, &scene_field, &parameters}, table, i, tree);
        const size_t first = i ? table->row_ends[i - 1] : 0;
        const Location where =
            first < table->row_ends[i] ? table->cells[first].text.where : tree->where;
        clean &= row.tree != NULL;
        for (size_t k = 0; clean && k < each; k++)
            runs->items[i * each + k] =
                run_of_row(builder, &row, listed->count ? listed->items[k] : NULL, k, where);
    }
    if (!clean || builder->exhausted) return NULL;
    return node_with(builder, tree, (Text){"compare", tree->where},
                     node_with(builder, compare, (Text){"runs", tree->where}, runs));
}
