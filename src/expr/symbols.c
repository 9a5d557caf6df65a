#include "expr/constant.h"

#include "base/format.h"
#include "expr/token.h"

#include <math.h>

static const char *const KIND_NOUNS[] = {"parameter", "signal", "point", "measure", "path"};

const Symbol *symbols_find(const Symbols *symbols, const char *name) {
    for (size_t i = 0; symbols && i < symbols->count; i++) {
        const char *other = symbols->items[i].name.text;
        if (*other == *name && !strcmp(other, name)) return &symbols->items[i];
    }
    return NULL;
}

const Symbol *symbols_lookup(const Symbols *symbols, const char *name, Symbol *path) {
    const Symbol *symbol = symbols_find(symbols, name);
    if (symbol || !symbols || !symbols->find_path ||
        !(starts_with(name, "system.") || starts_with(name, "integrator.")))
        return symbol;
    *path = (Symbol){0};
    if (!symbols->find_path(symbols->path_context, name, path)) return NULL;
    path->kind = SYMBOL_PATH;
    path->name.text = name;
    if (!path->units.certainty) path->units = units_of(path->dimension);
    return path;
}

double symbols_value(const Symbols *symbols, const char *name) {
    Symbol path;
    const Symbol *symbol = symbols_lookup(symbols, name, &path);
    return symbol ? symbol->value : NAN;
}

Operand symbol_operand(const Symbol *symbol) {
    const bool bare = symbol->units.certainty == UNITS_NUMBER;
    /* 2*pi may be an angle, but it may as well be a period. */
    const bool radians = symbol->units.certainty == UNITS_LIKELY && symbol->units.angle == 1;
    return (Operand){.constant = symbol->value,
                     .units = bare ? (Units){0} : symbol->units,
                     .has_unit = !bare && !radians,
                     .radians = radians};
}

void symbols_offer(const Symbols *symbols, bool parameters_only, Suggestion *suggestion) {
    for (size_t i = 0; symbols && i < symbols->count; i++) {
        const Symbol *symbol = &symbols->items[i];
        if (symbol->kind == SYMBOL_PARAMETER || (!parameters_only && symbol->kind != SYMBOL_POINT))
            suggestion_offer_name(suggestion, symbol->name.text);
    }
}

/* What else the name means, or NULL. */
static const char *reserved_for(const char *name) {
    static const char *const KEYWORDS[] = {"and", "or",   "not",  "auto",  "adaptive",
                                           "all", "none", "true", "false", "null"};
    if (name_is_pi(name)) return "the number π";
    if (!strcmp(name, "t")) return "the time";
    if (!strcmp(name, "u")) return "the variable along a curve";
    if (!strcmp(name, "label")) return "a run's label in text";
    if (function_find(name)) return "a function";
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (same_word(name, KEYWORDS[i])) return "a keyword";
    return name_is_not_finite(name) ? "a keyword" : NULL;
}

bool name_check(Text name, const char *what, Diag *diag) {
    const size_t length = word_length(name.text);
    if (!length || name.text[length]) {
        diag_error(diag, text_location(name, length), "\"%s\" cannot be the name of a %s",
                   name.text, what);
        return diag_hint(diag, "a name is a letter, Latin or Greek, then letters, digits and _");
    }
    if (length > NAME_LIMIT - strlen(".x_ddot")) {
        diag_error(diag, name.where, "this name is longer than the limit of %zu bytes",
                   NAME_LIMIT - strlen(".x_ddot"));
        return diag_hint(diag, "shorten it");
    }
    char stem[NAME_LIMIT + 1];
    memcpy(stem, name.text, length + 1);
    if (name_strip_rate(stem)) {
        diag_error(diag, name.where, "\"%s\" means a rate of \"%s\", so it cannot name a %s",
                   name.text, stem, what);
        return diag_hint(diag, "choose a name that does not end in _dot or _ddot");
    }
    if (!reserved_for(name.text)) return true;
    diag_error(diag, name.where, "\"%s\" is %s, so it cannot name a %s", name.text,
               reserved_for(name.text), what);
    return diag_hint(diag, "choose another name, such as \"%s_0\"", name.text);
}

bool symbols_check_unused(const Symbols *symbols, const char *name, const char *what, Diag *diag) {
    const Symbol *symbol = symbols_find(symbols, name);
    if (!symbol) return true;
    if (strchr(name, '.')) {
        diag_error(diag, symbol->name.where, "this point would define \"%s\", which is already %s",
                   name, what);
        return diag_hint(diag, "give the point another name");
    }
    diag_error(diag, symbol->name.where, "\"%s\" is already %s, so it cannot name a %s", name, what,
               KIND_NOUNS[symbol->kind]);
    return diag_hint(diag, "choose another name, such as \"%s_0\"", name);
}

static bool append(Symbols *symbols, Arena *arena, Symbol symbol, Diag *diag) {
    if (symbols->count == SYMBOL_LIMIT) {
        diag_error(diag, symbol.name.where, "this passes the limit of %d names in a scene",
                   SYMBOL_LIMIT);
        return diag_hint(diag, "define fewer; a point counts once, and once for each coordinate");
    }
    if (symbols->count == symbols->capacity) {
        const size_t capacity = max_size(4, 2 * symbols->capacity);
        Symbol *items = ARENA_NEW(arena, Symbol, capacity);
        if (!items) return diag_no_memory(diag);
        if (symbols->count) memcpy(items, symbols->items, symbols->count * sizeof *items);
        symbols->items = items;
        symbols->capacity = capacity;
    }
    symbol.value = NAN;
    if (!symbol.units.certainty) symbol.dimension = DIM_ANY;
    symbols->items[symbols->count++] = symbol;
    return true;
}

bool symbols_define(Symbols *symbols, Arena *arena, Symbol symbol, Diag *diag) {
    if (!name_check(symbol.name, KIND_NOUNS[symbol.kind], diag)) return false;
    const Symbol *earlier = symbols_find(symbols, symbol.name.text);
    if (!earlier) return append(symbols, arena, symbol, diag);
    diag_error(diag, symbol.name.where, "\"%s\" is already a %s, so it cannot name a %s",
               symbol.name.text, KIND_NOUNS[earlier->kind], KIND_NOUNS[symbol.kind]);
    return diag_hint(diag, "rename one of them");
}

bool symbols_define_point(Symbols *symbols, Arena *arena, Text name, const Text *coordinates,
                          size_t count, Diag *diag) {
    if (!symbols_define(symbols, arena, (Symbol){.kind = SYMBOL_POINT, .name = name}, diag))
        return false;
    for (size_t i = 0; i < min_size(count, 3); i++) {
        const Text part = {arena_printf(arena, "%s.%c", name.text, "xyz"[i]), name.where};
        if (!part.text) return diag_no_memory(diag);
        const Symbol signal = {.kind = SYMBOL_SIGNAL, .name = part, .text = coordinates[i]};
        if (!append(symbols, arena, signal, diag)) return false;
    }
    return true;
}

/* The next name of the scene in a text, which is moved past it; NULL at the end. A word straight
 * after a number is a unit. */
static const Symbol *next_symbol(const Symbols *symbols, const char **text) {
    for (const char *c = *text; *c;) {
        char *end, name[NAME_LIMIT + 1];
        size_t length = name_length(c);
        if (is_digit(*c)) {
            parse_double(c, &end);
            c = end + space_length(end);
            c += word_length(c);
            continue;
        }
        if (length) format_text(name, sizeof name, "%.*s", (int)length, c);
        c += max_size(length, 1);
        if (!length) continue;
        name_strip_rate(name);
        const Symbol *symbol = symbols_find(symbols, name);
        if (symbol) return *text = c, symbol;
    }
    return NULL;
}

const Symbol *symbols_varying(const Symbols *symbols, const char *text) {
    bool seen[SYMBOL_LIMIT] = {false};
    const char *waiting[SYMBOL_LIMIT + 1] = {text};
    for (size_t count = text != NULL; count;) {
        const char *rest = waiting[--count];
        for (const Symbol *symbol; (symbol = next_symbol(symbols, &rest));) {
            if (symbol->varies) return symbol;
            if (symbol->kind != SYMBOL_SIGNAL || seen[symbol - symbols->items]) continue;
            seen[symbol - symbols->items] = true;
            if (symbol->text.text) waiting[count++] = symbol->text.text;
        }
    }
    return NULL;
}

bool chain_enter(SymbolChain *chain, const Symbol *symbol, Location where, size_t depth,
                 Diag *diag) {
    size_t first = 0;
    while (first < chain->count && chain->links[first] != symbol) first++;
    if (first < chain->count) {
        Buffer cycle = {0};
        for (size_t i = first; i < chain->count; i++)
            buffer_printf(&cycle, "%s -> ", chain->links[i]->name.text);
        diag_error(diag, where, "\"%s\" is defined in a cycle: %s%s", symbol->name.text,
                   buffer_text(&cycle), symbol->name.text);
        if (cycle.failed) diag_no_memory(diag);
        buffer_free(&cycle);
        return diag_hint(diag, "write one of these without the next");
    }
    if (chain->count == CHAIN_LIMIT || depth > CHAIN_DEPTH_LIMIT) {
        diag_error(diag, where,
                   "definitions that name each other pass the limit of %d in a chain, or of %d "
                   "levels of nesting in all",
                   CHAIN_LIMIT, CHAIN_DEPTH_LIMIT);
        return diag_hint(diag, "write some of them out in place");
    }
    chain->links[chain->count++] = symbol;
    return true;
}
