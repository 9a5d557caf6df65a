/* `system: formula`, with the text in each of the places that take one: derived, described, and
 * taken through each of its hooks. */
#include "support.h"

#include "systems/formula/formula_system.h"
#include "systems/formula/keys.h"

#define TEXT(words) ((Text){words, NOWHERE})

enum { MOST_NUMBERS = 16 };

static void exercise(const Model *model) {
    const ModelClass *class = model->class;
    double *scratch = NEW(double, model->scratch), a[MOST_NUMBERS] = {0}, b[MOST_NUMBERS] = {0};
    ModelFault fault;
    Buffer facts = {0};
    class->describe(model, &facts);
    class->derivative(model, scratch, 1, model->start, a);
    class->signals(model, scratch, 1, model->start, b);
    class->is_defined(model, scratch, 1, a, &fault);
    if (model->guard_count) class->on_event(model, scratch, 1, 0, a, &fault);
    if (model->freedom) {
        class->to_canonical(model, scratch, 1, model->start, a);
        class->canonical_derivative(model, scratch, 1, a, b);
    }
    buffer_free(&facts);
    mem_free(scratch);
}

static void try_system(FuzzInput *sample, FormulaSystemSpec spec) {
    const Text names[] = {TEXT("x"), TEXT("y"), TEXT("x'")};
    const Varying start[] = {{TEXT("1"), 1}, {TEXT("0.5rad"), 0.5}, {TEXT("2"), 2}};
    const Symbol defined[] = {
        {.kind = SYMBOL_PARAMETER, .name = TEXT("a"), .text = TEXT("3")},
        {.kind = SYMBOL_SIGNAL, .name = TEXT("b"), .text = TEXT("x*sin(y)")},
        {.kind = SYMBOL_SIGNAL, .name = TEXT("c"), .text = TEXT("x*cos(y + t)")}};
    Symbols symbols = {0};
    for (size_t i = 0; i < COUNT_OF(defined); i++)
        REQUIRE(symbols_define(&symbols, &sample->arena, defined[i], &sample->diag));
    REQUIRE(symbols_evaluate(&symbols, &sample->diag));
    spec.start = (NamedList){start, COUNT_OF(start), names};
    const ModelSetup setup = {.params = &spec, .symbols = &symbols, .dt = 0.01};
    const Model *model = formula_class.create(&setup, &sample->arena, &sample->diag);
    settle(model != NULL, &sample->diag);
    if (model) exercise(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput sample;
    if (!sample_open(&sample, data, size)) return 0;
    const Text text = sample.text, kinetic = TEXT("(b'^2 + c'^2 + x'^2 + y'^2)/2");
    const Text equations[] = {text, TEXT("y' = x")}, target = TEXT("y");
    const EventSpec event = {.when = text, .set = {&text, 1, &target}};
    try_system(&sample, (FormulaSystemSpec){.lagrangian = text});
    try_system(&sample, (FormulaSystemSpec){.kinetic = kinetic, .potential = text});
    try_system(&sample, (FormulaSystemSpec){.equations = {equations, COUNT_OF(equations)}});
    try_system(&sample,
               (FormulaSystemSpec){.kinetic = kinetic, .forces = event.set, .events = {&event, 1}});
    sample_close(&sample);
    return 0;
}
