#include "systems/data/columns.h"

#include "base/format.h"
#include "expr/formula.h"

#include <string.h>

enum { INPUT_LIMIT = 64 }; /* columns in one formula */

typedef enum ColumnState { COLUMN_WAITING, COLUMN_STARTED, COLUMN_MADE } ColumnState;

typedef struct ColumnMaker {
    const DataSpec *spec;
    const Samples *table;
    const Symbols *symbols;
    Arena *arena;
    SampleColumn *made; /* for each of the scene's columns */
    ColumnState *states;
    size_t computed; /* cells */
    bool names_symbols;
} ColumnMaker;

/* The columns that one formula reads, each in its slot. */
typedef struct ColumnInputs {
    ColumnMaker *maker;
    const double *values[INPUT_LIMIT];
    size_t count;
} ColumnInputs;

static bool make_column(ColumnMaker *maker, size_t index, Diag *diag);

static const SampleColumn *find_column(const Samples *table, const char *name) {
    for (size_t i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, name) == 0) return &table->columns[i];
    return NULL;
}

/* By its name, or by its heading with or without a unit in brackets after it. */
static const SampleColumn *find_heading(const Samples *table, const char *text) {
    const SampleColumn *named = find_column(table, text);
    for (size_t i = 0; !named && i < table->column_count; i++) {
        const char *heading = table->columns[i].heading.text;
        const size_t length = strlen(heading);
        if (!length || strncmp(text, heading, length) != 0) continue;
        const char *rest = text + length + strspn(text + length, " ");
        const char *close = *rest == '('   ? strchr(rest, ')')
                            : *rest == '[' ? strchr(rest, ']')
                                           : NULL;
        if (!*rest || (close && !close[1] && rest > text + length)) named = &table->columns[i];
    }
    return named;
}

/* The scene keeps T for a period or a temperature. */
static bool names_clock(const char *name) {
    return strcmp(name, "t") == 0 || strcmp(name, "time") == 0;
}

static size_t scene_clock(NamedList columns) {
    for (size_t i = 0; i < columns.count; i++)
        if (names_clock(columns.names[i].text)) return i;
    return NO_INDEX;
}

static const SampleColumn *table_clock(const Samples *table) {
    const SampleColumn *clock = find_column(table, "t");
    if (!clock) clock = find_column(table, "time");
    for (size_t i = 0; !clock && i < table->column_count; i++)
        if (same_word(table->columns[i].name, "time")) clock = &table->columns[i];
    return clock ? clock : find_column(table, "T");
}

/* A name is the table's column if there is one, so that {x: x/100} is no cycle. */
static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    ColumnInputs *inputs = context;
    ColumnMaker *maker = inputs->maker;
    const SampleColumn *column = find_column(maker->table, use->name);
    size_t own = column ? NO_INDEX : named_find(maker->spec->columns, use->name);
    if (!column && strcmp(use->name, "t") == 0) {
        own = scene_clock(maker->spec->columns);
        if (own == NO_INDEX || maker->states[own] == COLUMN_STARTED)
            column = table_clock(maker->table);
    }
    if (!column && own != NO_INDEX) {
        if (!make_column(maker, own, diag)) return NAME_REFUSED;
        column = &maker->made[own];
    }
    maker->names_symbols |= !column && use->symbol;
    if (!column) return NAME_DEFAULT;
    size_t slot = 0;
    while (slot < inputs->count && inputs->values[slot] != column->values) slot++;
    if (use->order || use->subscript || slot == INPUT_LIMIT) {
        diag_error(diag, use->where,
                   "a column is computed from one row alone, and at most %d of its cells",
                   INPUT_LIMIT);
        diag_hint(diag, "define this under \"signals\" instead");
        return NAME_REFUSED;
    }
    inputs->values[slot] = column->values;
    inputs->count = max_size(inputs->count, slot + 1);
    *out = (NameBinding){.slot = slot, .units = column->units};
    return NAME_BOUND;
}

static bool hint_columns(const Samples *table, const char *start, Diag *diag) {
    enum { LISTED = 24 };
    Buffer names = {0};
    for (size_t i = 0; i < min_size(table->column_count, LISTED + 1); i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", i < LISTED ? table->columns[i].name : "...");
    diag_hint(diag, "%sits columns are %s", start, buffer_text(&names));
    buffer_free(&names);
    return false;
}

static void report_unknown(void *context, const NameUse *use, Suggestion *nearest, Diag *diag) {
    (void)nearest;
    diag_error(diag, use->where, "the table has no column \"%s\"", use->name);
    hint_columns(((const ColumnInputs *)context)->maker->table, "", diag);
}

static bool compute_column(ColumnMaker *maker, Text text, SampleColumn *out, Diag *diag) {
    ColumnInputs inputs = {.maker = maker};
    const NameResolver names = {.symbols = maker->symbols,
                                .resolve = resolve,
                                .report_unknown = report_unknown,
                                .context = &inputs};
    const Formula *formula = formula_parse(maker->arena, text, &names, diag);
    if (!formula) return false;
    const size_t rows = maker->table->row_count;
    maker->computed += rows;
    if (maker->computed > SAMPLE_LIMIT) {
        diag_error(diag, text.where, "the computed columns have more cells than the limit of %d",
                   SAMPLE_LIMIT);
        return diag_hint(diag, "define some under \"signals\" instead");
    }
    double *values = ARENA_NEW(maker->arena, double, rows);
    if (!values) return diag_no_memory(diag);
    for (size_t row = 0; row < rows; row++) {
        double cells[INPUT_LIMIT];
        bool whole = true;
        for (size_t i = 0; i < inputs.count; i++) whole &= is_set(cells[i] = inputs.values[i][row]);
        values[row] = whole ? formula_value(formula, cells) : NAN;
        if (!(fabs(values[row]) <= NUMBER_LIMIT)) values[row] = NAN;
    }
    *out = (SampleColumn){.units = formula_info(formula)->units, .values = values};
    return true;
}

/* Besides the names that a signal may have, it may be the clock or a coordinate such as bob.x. */
static bool check_column_name(Text name, Diag *diag) {
    if (names_clock(name.text)) return true;
    char stem[NAME_LIMIT + 2];
    const size_t length = format_text(stem, sizeof stem, "%.*s", NAME_LIMIT + 1, name.text);
    if (length > 2 && stem[length - 2] == '.' && strchr("xyz", stem[length - 1]))
        stem[length - 2] = '\0';
    return name_check((Text){stem, name.where}, "column", diag);
}

static bool make_column(ColumnMaker *maker, size_t index, Diag *diag) {
    const Text name = maker->spec->columns.names[index],
               text = *LIST_ITEM(maker->spec->columns, Text, index);
    if (maker->states[index] == COLUMN_STARTED) {
        diag_error(diag, text.where, "the column \"%s\" is computed from itself", name.text);
        return hint_columns(maker->table, "compute it from the table; ", diag);
    }
    if (maker->states[index] == COLUMN_MADE) return true;
    maker->states[index] = COLUMN_STARTED;
    SampleColumn *column = &maker->made[index];
    const SampleColumn *renamed = find_heading(maker->table, text.text);
    if (renamed) *column = *renamed;
    const bool made =
        check_column_name(name, diag) && (renamed || compute_column(maker, text, column, diag));
    column->name = name.text;
    column->heading = name;
    maker->states[index] = made ? COLUMN_MADE : COLUMN_WAITING;
    return made;
}

/* Whether the scene has renamed the column, or given its name to another. */
static bool is_replaced(const ColumnMaker *maker, const SampleColumn *column) {
    for (size_t i = 0; i < maker->spec->columns.count; i++)
        if (maker->made[i].values == column->values ||
            strcmp(maker->made[i].name, column->name) == 0)
            return true;
    return false;
}

static bool gather_columns(const ColumnMaker *maker, DataColumns *out, Diag *diag) {
    const Samples *table = maker->table;
    const size_t own = scene_clock(maker->spec->columns);
    const SampleColumn *written = table_clock(table),
                       *clock = own == NO_INDEX ? written : &maker->made[own];
    if (!clock) {
        diag_error(diag, maker->spec->file.name.where, "the table has no column \"t\" or \"time\"");
        return hint_columns(table, "name its clock, as in columns: {t: frame/30}; ", diag);
    }
    if (strcmp(clock->name, "T") == 0) {
        diag_warning(diag, clock->heading.where, "the column \"T\" is taken for the clock");
        diag_hint(diag, "to confirm that, write columns: {t: T}; or name the right column there");
    }
    out->clock = *clock;
    for (const SampleColumn *column = table->columns; column < table->columns + table->column_count;
         column++)
        if ((column != written || (own != NO_INDEX && strcmp(column->name, "T") == 0)) &&
            !is_replaced(maker, column))
            out->signals[out->count++] = *column;
    for (size_t i = 0; i < maker->spec->columns.count; i++)
        if (i != own) out->signals[out->count++] = maker->made[i];
    out->names_symbols = maker->names_symbols;
    return true;
}

bool columns_make(const DataSpec *spec, const Symbols *symbols, Arena *arena, DataColumns *out,
                  Diag *diag) {
    const size_t count = spec->columns.count;
    ColumnMaker maker = {spec,
                         spec->file.samples,
                         symbols,
                         arena,
                         .made = ARENA_NEW(arena, SampleColumn, count),
                         .states = ARENA_NEW(arena, ColumnState, count)};
    *out =
        (DataColumns){.signals = ARENA_NEW(arena, SampleColumn, maker.table->column_count + count)};
    if (!maker.made || !maker.states || !out->signals) return diag_no_memory(diag);
    for (size_t i = 0; i < count; i++)
        if (!make_column(&maker, i, diag)) return false;
    return gather_columns(&maker, out, diag);
}
