/* Quantities, and the parameters that they may name. */
#include "expr/constant.h"

#include <math.h>
#include <string.h>

typedef struct QuantityNames {
    const Symbols *symbols;
    const Symbol *varying;
    /* Only while the parameters are being evaluated: the same table, and how far that has come. */
    Symbols *unsettled;
    bool *done;
    SymbolChain *chain;
} QuantityNames;

static bool evaluate_parameter(const QuantityNames *outer, Symbol *symbol, Location where,
                               size_t depth, Diag *diag);

static bool is_constant(const Symbol *symbol) {
    return symbol->kind == SYMBOL_PARAMETER || symbol->kind == SYMBOL_PATH;
}

static bool is_name(void *context, const char *name) {
    const QuantityNames *names = context;
    const Symbol *symbol = symbols_find(names->symbols, name);
    return symbol && is_constant(symbol);
}

static bool refuse_name(const QuantityNames *names, const NameUse *use, Diag *diag) {
    const Symbol *symbol = symbols_find(names->symbols, use->name);
    if (symbol || !strcmp(use->name, "t")) {
        diag_error(diag, use->where, "\"%s\" is not a constant, and a constant is needed here",
                   use->name);
        return diag_hint(diag, "use numbers and the names under \"parameters\"");
    }
    Suggestion nearest = {.word = use->name};
    symbols_offer(names->symbols, true, &nearest);
    diag_error(diag, use->where, "'%s' is not a number%s", use->name,
               names->symbols ? " or a parameter" : "");
    if (nearest.best) return diag_hint(diag, "did you mean \"%s\"?", nearest.best);
    return diag_hint(diag, "write a number or arithmetic, such as 0.5, 1/240 or pi/2%s",
                     names->symbols ? ", or define it under \"parameters\"" : "");
}

static bool find(void *context, const NameUse *use, size_t depth, Operand *out, Diag *diag) {
    QuantityNames *names = context;
    const Symbol *symbol = symbols_find(names->symbols, use->name);
    if (!symbol || !is_constant(symbol)) return refuse_name(names, use, diag);
    if (use->order || use->subscript) {
        diag_error(diag, use->where, "a parameter takes no prime and no run's number here");
        return diag_hint(diag, "write \"%s\" alone", use->name);
    }
    if (names->unsettled) {
        Symbol *own = &names->unsettled->items[symbol - names->symbols->items];
        if (!evaluate_parameter(names, own, use->where, depth, diag)) return false;
    } else if (isnan(symbol->value)) {
        return diag_error(diag, use->where, "\"%s\" has no value, as it is itself at fault",
                          use->name);
    }
    if (symbol->varies && !names->varying) names->varying = symbol;
    *out = symbol_operand(symbol);
    return true;
}

static bool refuse_kind(Text text, const Parsed *parsed, Dimension dimension, Units wanted,
                        Diag *diag) {
    const Dimension found =
        parsed->unit.length ? parsed->unit.dimension : units_dimension(parsed->value.units);
    Buffer has = {0}, needs = {0};
    buffer_add(&has, found == DIM_ANY ? "a quantity in " : dimension_noun(found));
    if (found == DIM_ANY) units_write(parsed->value.units, false, &has);
    buffer_add(&needs, dimension == DIM_ANY ? "a quantity in " : dimension_noun(dimension));
    if (dimension == DIM_ANY) units_write(wanted, false, &needs);
    if (parsed->unit.length)
        diag_error(diag, text_location(text, parsed->unit_offset),
                   "'%.*s' is for %s, but this is %s", (int)parsed->unit.length,
                   text.text + parsed->unit_offset, buffer_text(&has), buffer_text(&needs));
    else
        diag_error(diag, text.where, "'%s' is %s, but %s is needed", text.text, buffer_text(&has),
                   buffer_text(&needs));
    if (has.failed || needs.failed) diag_no_memory(diag);
    buffer_free(&has);
    buffer_free(&needs);
    if (parsed->unit.length && dimension != DIM_ANY) return unit_hint("", dimension, diag);
    return diag_hint(diag, "check the names, and give each number that has a unit its unit");
}

static bool refuse_bare_angle(Text text, const Parsed *parsed, Units wanted, Diag *diag) {
    const char *rate = !wanted.time ? "" : wanted.time == -UNITS_POWER ? "/s" : "/s^2";
    const Dimension dimension = units_dimension(wanted);
    diag_error(diag, text.where, "%s needs its unit",
               dimension == DIM_ANY ? "a rate of an angle" : dimension_noun(dimension));
    if (parsed->value.named)
        return diag_hint(diag, "give the parameter its unit, or write (%s) deg%s or (%s) rad%s",
                         text.text, rate, text.text, rate);
    return diag_hint(diag, "write %sdeg%s or %srad%s", text.text, rate, text.text, rate);
}

/* `dimension` is DIM_ANY where only `wanted` tells what is needed, if anything is. */
static bool check_kind(Text text, const Parsed *parsed, Dimension dimension, Units wanted,
                       Diag *diag) {
    const Operand *value = &parsed->value;
    if (!units_known(wanted)) return true;
    if (!value->has_unit)
        return !units_angular(wanted) || value->constant == 0 || value->radians ||
               refuse_bare_angle(text, parsed, wanted, diag);
    const Units has = value->units;
    bool fits = units_match(has, wanted);
    if (!value->named) /* written units must also agree in their angles: Hz is not rad/s */
        fits &= (has.angle == 1) == (wanted.angle == 1) || !units_known(has);
    const bool pure = has.certainty == UNITS_LIKELY && units_match(has, units_of(DIM_NONE));
    return fits || !units_known(has) || (pure && !has.angle) ||
           refuse_kind(text, parsed, dimension, wanted, diag);
}

static bool read_quantity(Text text, Dimension dimension, Units wanted, QuantityNames *names,
                          size_t depth, Quantity *out, Diag *diag) {
    const ParseRules rules = {
        find, is_name, names, .quantity = true, .dimension = dimension, .depth = depth};
    Parsed parsed;
    if (!quantity_check_form(text, NAN, diag) || !parse_text(text, &rules, &parsed, diag) ||
        !check_kind(text, &parsed, dimension, wanted, diag))
        return false;
    const Operand *value = &parsed.value;
    if (value->constant != 0 && !isnormal(value->constant)) {
        diag_error(diag, text.where, "this comes to too small a number");
        return diag_hint(diag,
                         "numbers reach down to about 1e-307; check the exponent, or write 0");
    }
    const bool tabled = parsed.unit.length && *parsed.unit.spelling;
    *out = (Quantity){value->constant,
                      tabled ? parsed.number : value->constant,
                      tabled ? parsed.unit.spelling : "",
                      value->units,
                      value->named,
                      names->varying};
    if (!value->has_unit && !units_angular(value->units))
        out->units = (Units){.certainty = UNITS_NUMBER};
    return quantity_check_form(text, out->written, diag);
}

bool quantity_evaluate(Text text, Dimension dimension, const Symbols *symbols, Quantity *out,
                       Diag *diag) {
    QuantityNames names = {.symbols = symbols};
    return read_quantity(text, dimension, units_of(dimension), &names, 0, out, diag);
}

bool quantity_parse(Text text, Dimension dimension, Quantity *out, Diag *diag) {
    return quantity_evaluate(text, dimension, NULL, out, diag);
}

/* The units that an overridden parameter keeps. Warnings about a text that is no longer used are
 * dropped. */
static Units original_units(const QuantityNames *outer, const Symbol *symbol, size_t depth,
                            Diag *diag) {
    QuantityNames names = *outer;
    Quantity quantity = {0};
    Diag own = {0};
    if (symbol->original.text &&
        !read_quantity(symbol->original, DIM_ANY, (Units){0}, &names, depth, &quantity, &own))
        diag_merge(diag, &own);
    diag_free(&own);
    return quantity.units;
}

static bool evaluate_parameter(const QuantityNames *outer, Symbol *symbol, Location where,
                               size_t depth, Diag *diag) {
    bool *done = &outer->done[symbol - outer->symbols->items];
    if (*done) return !isnan(symbol->value);
    if (!chain_enter(outer->chain, symbol, where, depth, diag)) return false;
    const size_t faults = diag->errors + diag->failures;
    const Units kept = original_units(outer, symbol, depth, diag);
    QuantityNames names = *outer;
    names.varying = NULL;
    Quantity quantity = {0};
    const bool ok =
        read_quantity(symbol->text, units_dimension(kept), kept, &names, depth, &quantity, diag) &&
        faults == diag->errors + diag->failures;
    outer->chain->count--;
    *done = true;
    symbol->value = ok ? quantity.value : NAN;
    symbol->units = units_known(kept) || !ok ? kept : quantity.units;
    symbol->dimension = units_dimension(symbol->units);
    symbol->names_others = ok && quantity.named;
    symbol->varies |= names.varying != NULL;
    return ok;
}

bool symbols_evaluate(Symbols *symbols, Diag *diag) {
    bool done[SYMBOL_LIMIT] = {false}, ok = true;
    SymbolChain chain = {.count = 0};
    const QuantityNames names = {symbols, NULL, symbols, done, &chain};
    for (Symbol *symbol = symbols->items; symbol && symbol < symbols->items + symbols->count;
         symbol++)
        if (symbol->kind == SYMBOL_PARAMETER)
            ok &= evaluate_parameter(&names, symbol, symbol->name.where, 0, diag);
    return ok;
}
