#include "sim/signals/table.h"

#include "base/format.h"
#include "base/hash.h"

enum { FULL_NAME_SIZE = 512 };

static const SignalInfo common_signals[COMMON_COUNT] = {
    {SIGNAL("t", "Time", "t", DIM_TIME)},
    {SIGNAL("kinetic", "Kinetic energy", "K", DIM_ENERGY)},
    {SIGNAL("potential", "Potential energy", "U", DIM_ENERGY)},
    {SIGNAL("energy", "Energy", "E", DIM_ENERGY)},
    {SIGNAL("work", "Work", "W", DIM_ENERGY)},
    {SIGNAL("drift", "Energy drift", "\\Delta E/S", DIM_NONE)},
    {SIGNAL("separation", "Separation", "d", DIM_NONE)},
    {SIGNAL("lyapunov", "Lyapunov exponent", "\\lambda", DIM_RATE)},
};

static bool make_table(SignalTable *table, size_t most, Arena *arena) {
    *table = (SignalTable){ARENA_NEW(arena, TableSignal, most), 0,
                           ARENA_NEW(arena, size_t, 2 * most + 1), 2 * most + 1};
    return table->signals && table->buckets;
}

static size_t *bucket_of(const SignalTable *table, const char *name) {
    size_t at = (size_t)(hash_text(0, name) % table->bucket_count);
    while (table->buckets[at] && strcmp(table->signals[table->buckets[at] - 1].name, name) != 0)
        at = (at + 1) % table->bucket_count;
    return &table->buckets[at];
}

size_t signal_table_find(const SignalTable *table, const char *name) {
    const size_t bucket = *bucket_of(table, name);
    return bucket ? bucket - 1 : NO_INDEX;
}

/* The entry of that name, which is `signal` unless there was one already. */
static TableSignal *enter(SignalTable *table, TableSignal signal) {
    size_t *bucket = bucket_of(table, signal.name);
    if (!*bucket) table->signals[(*bucket = ++table->count) - 1] = signal;
    return &table->signals[*bucket - 1];
}

/* Here `number` is a family's largest count. A single `x` and the family x1, x2 are told apart by a
 * mark after the family's name. */
static bool list_families(SignalTable *families, const Model *const *models, size_t count,
                          Arena *arena) {
    size_t most = COMMON_COUNT;
    for (size_t i = 0; i < count; i++) most += models[i]->signal_count;
    if (!make_table(families, most, arena)) return false;
    for (size_t i = 0; i < COMMON_COUNT; i++)
        enter(families, (TableSignal){common_signals[i].name, &common_signals[i], 0});
    for (size_t m = 0; m < count; m++)
        for (size_t i = 0; i < models[m]->signal_count; i++) {
            const SignalInfo *info = &models[m]->signals[i];
            const char *name = info->count ? arena_printf(arena, "%s#", info->name) : info->name;
            if (!name) return false;
            TableSignal *family = enter(families, (TableSignal){name, info, 0});
            family->number = max_size(family->number, info->count);
        }
    return true;
}

static bool list_members(SignalTable *table, const SignalTable *families, Arena *arena) {
    size_t most = 0;
    for (size_t i = 0; i < families->count; i++) most += max_size(families->signals[i].number, 1);
    if (!make_table(table, most, arena)) return false;
    for (size_t i = 0; i < families->count; i++) {
        const TableSignal *family = &families->signals[i];
        if (!family->number) enter(table, *family);
        for (size_t number = 1; number <= family->number; number++) {
            const char *name = arena_printf(arena, "%s%zu", family->info->name, number);
            if (!name) return false;
            /* A family says more of theta1 than a table's column of that name does. */
            const TableSignal member = {name, family->info, number};
            *enter(table, member) = member;
        }
    }
    return true;
}

bool signal_table_build(SignalTable *table, const Model *const *models, size_t count,
                        Arena *arena) {
    Arena temporary = {0};
    SignalTable families;
    const bool ok = list_families(&families, models, count, &temporary) &&
                    list_members(table, &families, arena);
    arena_free(&temporary);
    return ok;
}

bool same_signals(const Model *a, const Model *b) {
    if (a->signal_count != b->signal_count || a->class != b->class) return false;
    for (size_t i = 0; a->signals != b->signals && i < a->signal_count; i++)
        if (a->signals[i].count != b->signals[i].count ||
            strcmp(a->signals[i].name, b->signals[i].name) != 0)
            return false;
    return true;
}

static size_t find_member(const SignalTable *table, const char *stem, size_t number,
                          const char *suffix) {
    char name[FULL_NAME_SIZE];
    if (!number && !*suffix) return signal_table_find(table, stem);
    const size_t length = number ? format_text(name, sizeof name, "%s%zu%s", stem, number, suffix)
                                 : format_text(name, sizeof name, "%s%s", stem, suffix);
    return length < sizeof name ? signal_table_find(table, name) : NO_INDEX;
}

/* The rate of x is x_dot, and that of x_dot is x_ddot. */
static size_t find_rate(const SignalTable *table, const SignalInfo *info, size_t number) {
    if (info->rate) return find_member(table, info->rate, number, "");
    const size_t length = strlen(info->name);
    if (length <= 4 || length >= FULL_NAME_SIZE || strcmp(info->name + length - 4, "_dot") != 0)
        return find_member(table, info->name, number, "_dot");
    char stem[FULL_NAME_SIZE];
    format_text(stem, sizeof stem, "%.*s", (int)(length - 4), info->name);
    return find_member(table, stem, 0, "_ddot");
}

const SignalLayout *signal_layout(const SignalTable *table, const Model *model, Arena *arena) {
    const size_t value_count = signal_value_count(model);
    SignalLayout *layout = ARENA_NEW(arena, SignalLayout, 1);
    uint32_t *places = ARENA_NEW(arena, uint32_t, table->count + value_count);
    if (!layout || !places) return NULL;
    *layout = (SignalLayout){places, places + table->count, value_count};
    for (size_t i = 0; i < table->count + value_count; i++) places[i] = NO_PLACE;
    for (int pass = 0; pass < 2; pass++) {
        uint32_t place = 0;
        for (const SignalInfo *info = model->signals; place < value_count; info++)
            for (size_t number = info->count != 0; number <= info->count; number++, place++) {
                const size_t found = pass ? find_rate(table, info, number)
                                          : find_member(table, info->name, number, "");
                if (found == NO_INDEX) continue;
                if (pass)
                    layout->rates[place] = places[found];
                else
                    places[found] = place;
            }
    }
    return layout;
}
