/* A number with a unit, as every dimension; and the sizes of pictures and papers. */
#include "support.h"

#include "expr/quantity.h"
#include "schema/size.h"

#include <math.h>

/* Sweeps write their values back in this form. */
static void check_rewritten(FuzzInput *sample, Quantity quantity, Dimension dimension) {
    const Text text = {
        .text = arena_printf(&sample->arena, "%.17g %s", quantity.written, quantity.unit)};
    Quantity again;
    if (!quantity_parse(text, dimension, &again, &sample->diag))
        broken("a quantity can be written back", &sample->diag);
    REQUIRE(again.written == quantity.written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput sample;
    if (!sample_open(&sample, data, size)) return 0;
    for (Dimension dimension = DIM_NONE; dimension <= DIM_ANY; dimension++) {
        Quantity quantity;
        const bool parsed = quantity_parse(sample.text, dimension, &quantity, &sample.diag);
        REQUIRE(!parsed || isfinite(quantity.value));
        if (parsed && *quantity.unit) check_rewritten(&sample, quantity, dimension);
        settle(parsed, &sample.diag);
    }
    Vec2 sides;
    REQUIRE(!pixels_parse(sample.text.text, &sides) || (sides.x >= 0 && sides.y >= 0));
    REQUIRE(!paper_parse(sample.text.text, &sides) || (sides.x >= 0 && sides.y >= 0));
    sample_close(&sample);
    return 0;
}
