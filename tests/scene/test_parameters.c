#include "base/format.h"
#include "scene/vary.h"
#include "support/check.h"
#include "support/dump.h"
#include "support/scenes.h"

#include <string.h>

#define NAMES "parameters: {w: sqrt(9.81/l), l: 1 m, m: 0.2, M: 2, theta0: 30deg, n: 2}\n"
#define LINKS "[{length: l, mass: M, angle: theta0}, {length: l/2, mass: m, count: n}]"
#define BASE NAMES "system: {type: pendulum, links: " LINKS "}\n"

/* The run has the system, bit for bit, of the scene with these links. */
static void assert_links(const RunSpec *run, const char *links) {
    char yaml[300];
    format_text(yaml, sizeof yaml, "system: {type: pendulum, links: %s}", links);
    Scene *typed = scene_from_text(yaml, NULL);
    Buffer got = {0}, want = {0};
    const Field system = {.type = FIELD_VARIANT};
    dump_field(&system, &run->system, &got);
    dump_field(&system, &typed->spec.system, &want);
    assert_string_equal(got.data, want.data);
    buffer_free(&got);
    buffer_free(&want);
    scene_release(typed);
}

static void any_number_may_name_a_parameter(void **state) {
    (void)state;
    Scene *scene = scene_from_text(BASE "duration: 2*n\nintegrator: {dt: 1/(1000*n)}",
                                   SETS("parameters.M=3", "parameters.l=50 cm"));
    assert_links(scene->runs,
                 "[{length: 0.5, mass: 3, angle: 30deg}, {length: 0.25, mass: 0.2, count: 2}]");
    assert_close(scene->spec.duration, 4, 0);
    const Symbols *symbols = scene->runs[0].symbols;
    assert_close(symbols_value(symbols, "w"), sqrt(9.81 / 0.5), 0);
    assert_close(symbols_value(symbols, "integrator.dt"), 0.0005, 0);
    assert_close(symbols_value(symbols, "system.links.3.length"), 0.25, 0);
    assert_true(isnan(symbols_value(symbols, "system.links.4.length")));
    scene_release(scene);
}

static void a_sweep_equals_its_values_typed_in(void **state) {
    (void)state;
    Scene *scene = scene_from_text(
        BASE "compare: {sweep: {parameters.n: [1, 3], parameters.l: {from: 0.1, to: 0.5, count: 5},"
             " parameters.theta0: {from: 10deg, to: 170deg, count: 3}}}",
        NULL);
    assert_int_equal(scene->run_count, 30);
    for (size_t i = 0; i < scene->run_count; i++) {
        char links[200];
        const size_t tenths = 1 + i / 3 % 5;
        format_text(
            links, sizeof links,
            "[{length: 0.%zu, mass: 2, angle: %zudeg}, {length: 0.%zu/2, mass: 0.2, count: %zu}]",
            tenths, 10 + 80 * (i % 3), tenths, 1 + i / 15 * 2);
        assert_links(&scene->runs[i], links);
        assert_close(symbols_value(scene->runs[i].symbols, "w"), sqrt(9.81 / ((double)tenths / 10)),
                     0);
        assert_ptr_equal(scene->runs[i].exposure, scene->runs[0].exposure);
    }
    assert_string_equal(scene->runs[22].label, "$n$ = 3, $l$ = 0.3 m, $\\theta_{0}$ = 90°");
    const RunAxis *axes = scene->axes.items;
    assert_int_equal(scene->axes.count, 3);
    assert_true(axes[1].count == 5 && axes[1].stride == 3 && axes[1].dimension == DIM_LENGTH);
    assert_close(axes[2].values[1], PI / 2, 0);
    assert_string_equal(axes[2].labels[2], "$\\theta_{0}$ = 170°");
    scene_release(scene);
}

static void runs_set_and_add_after_the_parameters_change(void **state) {
    (void)state;
    Scene *scene =
        scene_from_text(BASE "compare: {runs: [a, {set: {parameters.m: 1, parameters.M: 5}},"
                             " {label: c, add: {system.links.1.length: l, parameters.l: 1, "
                             "parameters.theta0: 0.1deg}}]}",
                        NULL);
    assert_links(&scene->runs[1], "[{mass: 5, angle: 30deg}, {length: 0.5, mass: 1, count: 2}]");
    assert_close(symbols_value(scene->runs[2].symbols, "system.links.1.length"), 4, 0);
    const Setting *sum = LIST_ITEM(scene->runs[2].settings, Setting, 2);
    assert_string_equal(sum->shown, "30.1 deg");
    assert_close(sum->number, 30.1 * PI / 180, 1e-15);
    assert_string_equal(LIST_ITEM(scene->axes, RunAxis, 0)->labels[2], "c");
    scene_release(scene);
}

static void faults_get_a_place_and_a_fix(void **state) {
    (void)state;
    static const Refusal refusals[] = {
        {BASE, "--set:1:19:", "needs its unit", "45deg", "parameters.theta0=45"},
        {BASE, "--set:1:16:", "for a mass", "km", "parameters.l=2 kg"},
        {BASE, "--set:1:12:", "no \"theta\" in \"parameters\"", "theta0", "parameters.theta=5deg"},
        {BASE, "--set:1:14:", "no fixed number", "all", "system.links.3.angle=5deg"},
        {BASE "duration: thetta0", ":3:11:", "thetta0", "theta0", NULL},
        {"parameters: {a: b, b: 2*a}\nsystem: pendulum", ":1:", "a -> b -> a", "without", NULL},
        {BASE "signals: {l: t}", ":3:11:", "already a parameter", "rename", NULL},
        {BASE "duration: 1/w\ncompare: {sweep: {parameters.l: [1, 2]}}",
         ":3:11:", "share \"duration\"", "--split", NULL},
        {BASE "compare: {sweep: {parameters.L: [1, 2]}}", ":3:30:", "no \"L\"", "case counts",
         NULL},
        {BASE "compare: {sweep: {parameters.theta0: [10]}}", ":3:39:", "needs its unit", "10deg",
         NULL},
        {BASE "compare: {runs: [{set: {parameters: {l: 2}}}]}", ":3:37:", "keep every",
         "one by one", NULL},
        {BASE "compare: {runs: [{set: {parameters.l: 2, Parameters.l: 3}}]}", ":3:42:", "repeated",
         "keep one", NULL}};
    assert_refusals(refusals, COUNT_OF(refusals));
}

static void a_change_that_cannot_matter_warns(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"parameters: {k: 1}\nsystem: pendulum", "parameters.k=2", "nothing names it"},
        {"parameters: {k: 1}\nsystem: pendulum", "compare.sweep.parameters.k=[2, 3]",
         "nothing names it"},
        {BASE "compare: {sweep: {parameters.l: [1, 2]}}", "parameters.l=3", "is swept"},
        {BASE, "compare.runs={set: {system.gravity: 1, system: pendulum}}", "this undoes"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diag diag = {0};
        scene_release(scene_try(cases[i][0], SETS(cases[i][1]), &diag));
        assert_no_errors(&diag);
        assert_reported(&diag, cases[i][2]);
        diag_free(&diag);
    }
}

static void a_split_run_has_its_own_shared_keys_and_its_recipe_has_units(void **state) {
    (void)state;
    static const char yaml[] =
        BASE "duration: 10*l/(1 m)\ncompare: {sweep: {parameters.l: [1, 2]}, runs: [a, b, c]}";
    Diag diag = {0};
    Document *document = document_parse("scene.yaml", yaml, strlen(yaml), &diag);
    Scene *split = scene_load(document, &(SceneChoice){.split = true, .run = 3}, &diag);
    assert_no_errors(&diag);
    assert_close(split->spec.duration, 20, 0);
    Buffer recipe = {0};
    scene_write_yaml(split, &recipe);
    Scene *again = scene_from_text(recipe.data, NULL);
    assert_string_equal(again->label, "b, $l$ = 2 m");
    assert_int_equal(symbols_find(again->symbols, "l")->dimension, DIM_LENGTH);
    assert_null(scene_load(document, &(SceneChoice){.split = true, .run = 6}, &diag));
    assert_reported(&diag, "no run 7");
    scene_release(again);
    scene_free(split);
    document_free(document);
    buffer_free(&recipe);
    diag_free(&diag);
}

static void a_varied_run_equals_the_override(void **state) {
    (void)state;
    static const char *const pairs[][2] = {{"system.links.1.angle", "system.links.1.length"},
                                           {"parameters.theta0", "system.links.1.length"}};
    Scene *scene = scene_from_text(BASE, NULL);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Arena arena = {0};
        Diag diag = {0};
        const Text paths[] = {{pairs[i][0], NOWHERE}, {pairs[i][1], NOWHERE}};
        const RangeSpec range = {.from = {"-90deg", NOWHERE}, .to = {"90deg", NOWHERE}, .count = 7};
        RunAxis axis;
        assert_true(scene_range_axis(scene, paths[0], &range, &arena, &axis, &diag));
        assert_int_equal(axis.dimension, DIM_ANGLE);
        const Variation *variation = variation_create(scene, paths, 2, &arena, &diag);
        RunSpec run;
        assert_true(variation_run(variation, (double[]){axis.values[1], 0.7}, &arena, &run, &diag));
        assert_no_errors(&diag);
        assert_links(&run,
                     "[{length: 0.7, mass: 2, angle: -60deg}, {length: 0.5, mass: 0.2, count: 2}]");
        assert_close(symbols_value(run.symbols, pairs[i][1]), 0.7, 0);
        assert_false(variation_run(variation, (double[]){0, -1}, &arena, &run, &diag));
        assert_reported(&diag, "\"length\" cannot be -1");
        diag_free(&diag);
        arena_free(&arena);
    }
    assert_links(scene->runs, "[{mass: 2, angle: 30deg}, {length: 0.5, mass: 0.2, count: 2}]");
    scene_release(scene);
}

static void a_start_keeps_its_kind_when_overridden(void **state) {
    (void)state;
    static const char yaml[] = "system: {type: formula, start: {a: 20deg}, equations: a' = 1}";
    assert_refusals(&(Refusal){yaml, "--set:1:16:", "needs its unit", "45deg", "system.start.a=45"},
                    1);
    Scene *scene =
        scene_from_text(yaml, SETS("system.start.a=0", "compare.sweep.system.start.a=[0, 5deg]"));
    assert_string_equal(scene->runs[1].label, "$a$ = 5°");
    assert_string_equal(LIST_ITEM(scene->runs[0].settings, Setting, 0)->value, "0 rad");
    scene_release(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_may_name_a_parameter),
        cmocka_unit_test(a_sweep_equals_its_values_typed_in),
        cmocka_unit_test(runs_set_and_add_after_the_parameters_change),
        cmocka_unit_test(faults_get_a_place_and_a_fix),
        cmocka_unit_test(a_change_that_cannot_matter_warns),
        cmocka_unit_test(a_split_run_has_its_own_shared_keys_and_its_recipe_has_units),
        cmocka_unit_test(a_start_keeps_its_kind_when_overridden),
        cmocka_unit_test(a_varied_run_equals_the_override)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
