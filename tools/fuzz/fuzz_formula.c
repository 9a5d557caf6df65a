/* A formula among a scene's names: parsed, evaluated, differentiated and typeset. */
#include "support.h"

#include "expr/formula.h"

#include <math.h>
#include <string.h>

static const double values[] = {0, 1, -2.5, 1e300, 1e-310, NAN, 0.5, -0.0};

/* Knows the names that start with x, y or t, so that other words are left to be units. */
static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    (void)context, (void)diag;
    if (use->symbol) return NAME_EXPAND;
    if (!strchr("xyt", *use->name)) return NAME_DEFAULT;
    out->slot =
        (strlen(use->name) + (size_t)*use->name + use->subscript + use->order) % COUNT_OF(values);
    out->units = units_of(*use->name == 'x' ? DIM_LENGTH : *use->name == 'y' ? DIM_ANY : DIM_ANGLE);
    return NAME_BOUND;
}

/* The signal `self` is the text itself. */
static void define_names(FuzzInput *sample, Symbols *symbols) {
    const Symbol all[] = {
        {.kind = SYMBOL_PARAMETER, .name.text = "l", .text.text = "2 m"},
        {.kind = SYMBOL_PARAMETER, .name.text = "g", .text.text = "l*a/1 s"},
        {.kind = SYMBOL_PARAMETER, .name.text = "a", .text.text = "30deg"},
        {.kind = SYMBOL_SIGNAL, .name.text = "b", .text.text = "l*sin(theta)/x"},
        {.kind = SYMBOL_SIGNAL, .name.text = "self", .text = sample->text},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        REQUIRE(symbols_define(symbols, &sample->arena, all[i], &sample->diag));
    REQUIRE(symbols_evaluate(symbols, &sample->diag));
}

static void check_values(const Formula *formula) {
    const double value = formula_value(formula, values);
    REQUIRE(!isinf(value));
    REQUIRE(isnan(value) || formula_derivatives(formula, values).value == value);
    _Alignas(64) double rows[COUNT_OF(values)][FORMULA_BLOCK], out[FORMULA_BLOCK];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        for (size_t k = 0; k < FORMULA_BLOCK; k++) rows[i][k] = values[i];
    double *scratch = mem_aligned(formula_scratch(formula), sizeof out);
    formula_block(formula, 0, (const double *)rows, scratch, out);
    REQUIRE(isnan(value) ? isnan(out[5]) : out[5] == value);
    mem_free(scratch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput sample;
    Symbols symbols = {0};
    if (!sample_open(&sample, data, size)) return 0;
    define_names(&sample, &symbols);
    const NameResolver names = {.symbols = &symbols, .resolve = resolve, .differentiate_by = "x"};
    const Formula *formula = formula_parse(&sample.arena, sample.text, &names, &sample.diag);
    settle(formula != NULL, &sample.diag);
    if (formula) {
        check_values(formula);
        REQUIRE(*formula_info(formula)->tex);
    }
    symbols_varying(&symbols, sample.text.text);
    sample_close(&sample);
    return 0;
}
