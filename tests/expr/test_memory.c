/* Refuses each allocation in turn while formulas are read, derived and compiled. */
#include "base/hash.h"
#include "expr/formula.h"
#include "support/check.h"
#include "support/countdown.h"
#include "support/scenes.h"
#include "systems/formula/formula_system.h"

static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    (void)context, (void)diag;
    out->slot = use->order;
    return use->symbol || strlen(use->name) > 1 ? NAME_DEFAULT : NAME_BOUND;
}

/* A hash of all that comes out. */
static Hash work(const RunSpec *run, Arena *arena, Diag *diag) {
    const NameResolver names = {
        .symbols = run->symbols, .resolve = resolve, .differentiate_by = "a"};
    const Formula *formula = formula_parse(arena, (Text){"x''*k + 90deg", NOWHERE}, &names, diag);
    const ModelSetup setup = {.params = run->system.params, .symbols = run->symbols, .dt = 0.1};
    const Model *model = formula ? formula_class.create(&setup, arena, diag) : NULL;
    if (!model) return 0;
    double scratch[1000], slope[8] = {0};
    assert_in_range(model->scratch, 1, COUNT_OF(scratch));
    formula_class.derivative(model, scratch, 1, model->start, slope);
    Buffer facts = {0};
    formula_class.describe(model, &facts);
    if (facts.failed) diag_no_memory(diag);
    Hash hash = hash_text(hash_text(0, buffer_text(&facts)), formula_info(formula)->tex);
    hash = hash_real(hash, formula_derivatives(formula, (double[]){1, 2, 3}).second);
    buffer_free(&facts);
    return HASH_VALUE(hash, slope);
}

static void a_failure_is_reported_or_changes_nothing(void **state) {
    (void)state;
    static const char *const SYSTEMS[] = {
        "system={type: formula, start: {r: 1, a: 9deg, n: 0}, lagrangian: x'^2 + y'^2 - k*r^2 - y, "
        "forces: {a: -a'}, events: {when: r > 2 and n == 0, set: {r': -r', n: energy}}}",
        "system={type: formula, start: {r: 1, a: 9deg}, kinetic: (x' + t)^2 + y'^2, potential: y}",
        "system={type: formula, start: {r: 1, a: 9deg}, equations: [r'' + a' = -x, a' = k - r]}"};
    for (size_t i = 0; i < COUNT_OF(SYSTEMS); i++) {
        Scene *scene = scene_from_text(
            "parameters: {k: 2}\nsignals: {x: r*sin(a), y: -r*cos(a)}\nsystem: none",
            SETS(SYSTEMS[i]));
        Hash want = 0;
        size_t refused = 0;
        for (bool ran_out = true; ran_out; refused++) {
            Arena arena = {0};
            Diag diag = {0};
            countdown = refused;
            const Hash got = work(&scene->runs[0], &arena, &diag);
            ran_out = !countdown;
            countdown = 0;
            if (!refused) want = got;
            assert_true(diag.out_of_memory || (got && got == want));
            arena_free(&arena);
            diag_free(&diag);
        }
        assert_true(refused > 100);
        scene_release(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failure_is_reported_or_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
