#include "job/columns.h"

#include <string.h>

typedef struct ColumnChoice {
    Sim *sim;
    const char *const *swept;
    size_t swept_count;
    Arena *arena;
    CsvColumns *columns;
} ColumnChoice;

static void add(CsvColumns *columns, const char *heading, ColumnKind kind, size_t index) {
    columns->headings[columns->count] = heading;
    columns->items[columns->count++] = (CsvColumn){kind, index};
}

static void add_formula(CsvColumns *columns, const char *heading, const Probe *probe) {
    add(columns, heading, COLUMN_FORMULA, columns->probe_count);
    columns->probes[columns->probe_count++] = probe;
}

/* A heading spells x' as x_dot, and x'' as x_ddot. */
static const char *heading_of(const char *text, const Probe *probe, Arena *arena) {
    const size_t stem = strcspn(text, "'"), primes = strspn(text + stem, "'");
    if (!primes || primes > 2 || !probe_info(probe)->lone_name) return text;
    return arena_printf(arena, "%.*s%s%s", (int)stem, text, primes == 1 ? "_dot" : "_ddot",
                        text + stem + primes);
}

bool columns_add_formula(CsvColumns *columns, Sim *sim, Text formula, Arena *arena, Diag *diag) {
    /* A parameter may be named by its path, which heads its column when it is swept. */
    static const char path[] = "parameters.";
    const size_t skip = strncmp(formula.text, path, strlen(path)) ? 0 : strlen(path);
    const Text named = {formula.text + skip, text_location(formula, skip)};
    const Probe *probe = probe_compile(sim, named, diag);
    if (!probe) return false;
    const char *heading = heading_of(formula.text, probe, arena);
    if (!heading) return diag_no_memory(diag);
    add_formula(columns, heading, probe);
    return true;
}

static bool add_named(const ColumnChoice *choice, Text name, Diag *diag) {
    CsvColumns *columns = choice->columns;
    if (!*name.text) {
        diag_error(diag, name.where, "a column's name is missing here");
        return diag_hint(diag, "put one comma between names, as in t,theta1");
    }
    if (!strcmp(name.text, "run")) return add(columns, name.text, COLUMN_RUN, 0), true;
    if (!strcmp(name.text, "label")) return add(columns, name.text, COLUMN_LABEL, 0), true;
    for (size_t i = 0; i < choice->swept_count; i++)
        if (choice->swept[i] && !strcmp(name.text, choice->swept[i]))
            return add(columns, name.text, COLUMN_SWEPT, i), true;
    return columns_add_formula(columns, choice->sim, name, choice->arena, diag);
}

/* Up to the first comma outside brackets. */
static size_t item_length(const char *text) {
    size_t length = 0;
    for (int depth = 0; text[length] && (depth || text[length] != ','); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

static bool add_list(const ColumnChoice *choice, Text list, Diag *diag) {
    bool ok = true;
    for (size_t start = 0, end, count = 1;; start = end + 1, count++) {
        start += strspn(list.text + start, " ");
        size_t length = item_length(list.text + start);
        end = start + length;
        while (length && list.text[start + length - 1] == ' ') length--;
        const Text name = {arena_string(choice->arena, list.text + start, length),
                           text_location(list, start)};
        if (!name.text) return diag_no_memory(diag);
        if (count > COLUMN_LIST_LIMIT) {
            diag_error(diag, name.where, "this column is beyond the limit of %d",
                       COLUMN_LIST_LIMIT);
            return diag_hint(diag, "name fewer, or leave out --columns to get them all");
        }
        ok &= add_named(choice, name, diag);
        if (!list.text[end]) return ok;
    }
}

bool columns_choose(Clip *clip, const Request *request, const char *const *swept,
                    size_t swept_count, Arena *arena, CsvColumns *out, Diag *diag) {
    const ProbeList usual =
        request->every_run ? sim_measure_columns(clip->sim) : sim_columns(clip->sim);
    const size_t most = request->columns.text ? COLUMN_LIST_LIMIT : 3 + swept_count + usual.count;
    *out = (CsvColumns){.headings = ARENA_NEW(arena, const char *, most),
                        .items = ARENA_NEW(arena, CsvColumn, most),
                        .probes = ARENA_NEW(arena, const Probe *, most)};
    if (!out->headings || !out->items || !out->probes) return diag_no_memory(diag);
    if (request->columns.text)
        return add_list(&(ColumnChoice){clip->sim, swept, swept_count, arena, out},
                        request->columns, diag);
    if (request->every_run || clip->scene->compared) {
        add(out, "run", COLUMN_RUN, 0);
        add(out, "label", COLUMN_LABEL, 0);
    }
    for (size_t i = 0; request->every_run && i < swept_count; i++)
        if (swept[i]) add(out, swept[i], COLUMN_SWEPT, i);
    for (size_t i = 0; i < usual.count; i++) add_formula(out, usual.names[i], usual.probes[i]);
    return true;
}
