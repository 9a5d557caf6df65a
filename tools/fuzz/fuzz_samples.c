/* A table of numbers, played back. */
#include "scene/table/samples.h"
#include "support.h"
#include "systems/data/columns.h"
#include "systems/data/data.h"

static void play(const Samples *samples, Arena *arena, Diag *diag) {
    const DataSpec spec = {.file = {.samples = samples}};
    const Model *model = data_class.create(&(ModelSetup){.params = &spec}, arena, diag);
    REQUIRE(model || !diag_ok(diag));
    double *values = model ? ARENA_NEW(arena, double, model->signal_count) : NULL;
    for (double t = 0; values && isfinite(t);) {
        const double next = data_class.next_sample(model, t);
        REQUIRE(next > t);
        data_class.signals(model, NULL, t, NULL, values);
        if (isfinite(next)) data_class.signal_rates(model, NULL, (t + next) / 2, NULL, 2, values);
        t = next;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Diag diag = {0};
    const char *bytes = arena_string(&arena, (const char *)data, size);
    const Samples *samples = bytes ? samples_read(&arena, "table.csv", bytes, size, &diag) : NULL;
    if (samples) {
        REQUIRE(samples->row_count && samples->column_count);
        play(samples, &arena, &diag);
    }
    settle(samples != NULL, &diag);
    arena_free(&arena);
    return 0;
}
