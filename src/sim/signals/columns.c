/* Which signals a sim has, and the columns of its tables. */
#include "base/hash.h"
#include "sim/signals/inputs.h"

static Hash hash_signals(const Model *model) {
    Hash hash = hash_number(0, model->signal_count);
    for (size_t i = 0; i < min_size(model->signal_count, 8); i++)
        hash = hash_number(hash, model->signals[i].count);
    return hash;
}

/* Gives each run the index of the first model with its signals, and lists those models. */
static size_t group_models(const Sim *sim, const Model **models, Hash *hashes, size_t *groups) {
    size_t count = 0;
    for (size_t i = 0; i < sim->run_count; i++) {
        const Model *model = sim->runs[i].model;
        const Hash hash = hash_signals(model);
        size_t group = 0;
        while (group < count && !(hashes[group] == hash && same_signals(models[group], model)))
            group++;
        if (group == count) models[count] = model, hashes[count++] = hash;
        groups[i] = group;
    }
    return count;
}

static bool lay_out(Sim *sim, Arena *temporary, Diag *diag) {
    const Model **models = ARENA_NEW(temporary, const Model *, sim->run_count);
    const SignalLayout **layouts = ARENA_NEW(temporary, const SignalLayout *, sim->run_count);
    Hash *hashes = ARENA_NEW(temporary, Hash, sim->run_count);
    size_t *groups = ARENA_NEW(temporary, size_t, sim->run_count);
    if (!models || !layouts || !hashes || !groups) return diag_no_memory(diag);
    const size_t count = group_models(sim, models, hashes, groups);
    if (!signal_table_build(&sim->table, models, count, &sim->arena)) return diag_no_memory(diag);
    for (size_t i = 0; i < count; i++)
        if (!(layouts[i] = signal_layout(&sim->table, models[i], &sim->arena)))
            return diag_no_memory(diag);
    for (size_t i = 0; i < sim->run_count; i++) sim->runs[i].layout = layouts[groups[i]];
    return true;
}

bool any_run_has(const Sim *sim, size_t signal) {
    for (size_t i = 0; i < sim->run_count; i++)
        if (run_has_signal(&sim->runs[i], signal)) return true;
    return false;
}

static bool check_clashes(const Sim *sim, Diag *diag) {
    const Symbols *symbols = sim->runs->spec.symbols;
    bool ok = true;
    for (size_t i = 0; symbols && i < symbols->count; i++) {
        const char *name = symbols->items[i].name.text;
        const size_t signal = signal_table_find(&sim->table, name);
        if (signal != NO_INDEX && any_run_has(sim, signal))
            ok &= symbols_check_unused(symbols, name, "a signal of the system", diag);
    }
    return ok;
}

bool sim_list_signals(Sim *sim, Diag *diag) {
    Arena temporary = {0};
    const bool ok = lay_out(sim, &temporary, diag);
    arena_free(&temporary);
    return ok && check_clashes(sim, diag);
}

bool probe_list_allocate(ProbeList *columns, size_t most, Arena *arena) {
    *columns =
        (ProbeList){ARENA_NEW(arena, const char *, most), ARENA_NEW(arena, const Probe *, most), 0};
    return columns->names && columns->probes;
}

bool probe_list_add(ProbeList *columns, const char *name, const Probe *probe) {
    columns->names[columns->count] = name;
    columns->probes[columns->count] = probe;
    columns->count += probe != NULL;
    return probe != NULL;
}

static bool add_model_columns(Sim *sim, size_t first, size_t end, Diag *diag) {
    for (size_t i = first; i < end; i++) {
        const TableSignal *signal = &sim->table.signals[i];
        if (signal->info->minor || (i < COMMON_COUNT && !any_run_has(sim, i))) continue;
        Probe *probe = ARENA_NEW(&sim->arena, Probe, 1);
        ProbeInput *input = ARENA_NEW(&sim->arena, ProbeInput, 1);
        if (!probe || !input) return diag_no_memory(diag);
        *input = (ProbeInput){.kind = INPUT_SIGNAL, .index = i, .run = NO_INDEX};
        *probe = (Probe){.sim = sim, .inputs = input, .count = 1, .bare = true};
        probe_list_add(&sim->columns, signal->name, probe);
    }
    return true;
}

/* A point's signals are those with a dot in their name. */
static bool add_scene_columns(Sim *sim, bool of_points, Diag *diag) {
    const Symbols *symbols = sim->runs->spec.symbols;
    bool ok = true;
    for (size_t i = 0; symbols && i < symbols->count && !diag->out_of_memory; i++) {
        const Symbol *symbol = &symbols->items[i];
        if (symbol->kind != SYMBOL_SIGNAL || of_points != (strchr(symbol->name.text, '.') != NULL))
            continue;
        ok &= probe_list_add(&sim->columns, symbol->name.text,
                             probe_compile(sim, symbol->name, diag));
    }
    return ok;
}

bool sim_list_columns(Sim *sim, Diag *diag) {
    const Symbols *symbols = sim->runs->spec.symbols;
    const size_t most = sim->table.count + (symbols ? symbols->count : 0);
    if (!probe_list_allocate(&sim->columns, most, &sim->arena)) return diag_no_memory(diag);
    if (!add_model_columns(sim, 0, SIGNAL_SEPARATION, diag) ||
        !add_model_columns(sim, COMMON_COUNT, sim->table.count, diag) ||
        !add_model_columns(sim, SIGNAL_SEPARATION, COMMON_COUNT, diag))
        return false;
    const bool points_ok = add_scene_columns(sim, true, diag);
    return add_scene_columns(sim, false, diag) && points_ok;
}

ProbeList sim_columns(const Sim *sim) { return sim->whole->columns; }
size_t sim_column_count(const Sim *sim) { return sim_columns(sim).count; }
const char *sim_column_name(const Sim *sim, size_t column) {
    return sim_columns(sim).names[column];
}
