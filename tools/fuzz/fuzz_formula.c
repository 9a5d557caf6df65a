/* A formula: compiled, evaluated and differentiated. */
#include "support.h"

#include "expr/formula.h"

#include <math.h>
#include <string.h>

static const double values[] = {0, 1, -2.5, 1e300, 1e-310, NAN, 0.5, -0.0};

static size_t find(void *context, const char *name, size_t subscript, Location where, Diag *diag) {
    (void)context;
    if (*name != 'q') return (strlen(name) + (size_t)*name + subscript) % COUNT_OF(values);
    diag_error(diag, where, "there is no \"%s\"", name);
    return NO_INDEX;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput sample;
    if (!sample_open(&sample, data, size)) return 0;
    const Formula *formula =
        formula_compile(&sample.arena, sample.text, &(FormulaNames){find, NULL}, &sample.diag);
    settle(formula != NULL, &sample.diag);
    if (formula) {
        const double value = formula_value(formula, values);
        REQUIRE(!isinf(value));
        for (size_t variable = 0; variable < COUNT_OF(values); variable++) {
            const Jet jet = formula_jet(formula, values, variable);
            REQUIRE(isnan(value) || jet.value == value);
        }
        const size_t bare = formula_bare_variable(formula);
        REQUIRE(bare == NO_INDEX || bare < COUNT_OF(values));
    }
    sample_close(&sample);
    return 0;
}
