#include "schema/form.h"
#include "support/check.h"
#include "support/dump.h"
#include "support/scenes.h"

#include <string.h>

#define BASE "system: {type: pendulum, links: [{angle: 90deg, count: 2}]}\n"
#define SWEEP(keys) BASE "compare: {sweep: {" keys "}}"
#define RUNS(items) BASE "compare: {runs: [" items "]}"

static const void *member(const Schema *schema, const void *bound, const char *key) {
    return (const char *)bound + schema_field(schema, key)->offset;
}

static const List *links_of(const RunSpec *run) {
    return member(run->system.schema, run->system.params, "links");
}

static double link_value(const RunSpec *run, size_t number, const char *key) {
    const Schema *link = schema_field(run->system.schema, "links")->item->schema;
    const char *items = links_of(run)->items;
    return *(const double *)member(link, items + (number - 1) * link->size, key);
}

static void runs_vary_slowest_and_the_last_key_fastest(void **state) {
    (void)state;
    Scene *scene = scene_from_text(
        BASE "compare:\n  runs:\n    - {}\n"
             "    - {label: Twin, add: {system.links.1.mass: 10}, set: {exposure: false},\n"
             "       show: false, color: red}\n"
             "  sweep:\n    system.links.1.mass: [1, 2]\n    integrator.dt: [1ms, 2ms, 3ms]\n",
        NULL);
    assert_true(scene->compared);
    assert_int_equal(scene->run_count, 12);
    for (size_t i = 0; i < 12; i++) {
        const RunSpec *run = &scene->runs[i];
        const size_t mass = 1 + i / 3 % 2 + (i < 6 ? 0 : 10);
        assert_close(link_value(run, 1, "mass"), (double)mass, 0);
        assert_close(link_value(run, 2, "mass"), 1, 0);
        assert_close(run->integrator->dt, (double)(i % 3 + 1) / 1000, 0);
        assert_int_equal(run->reference, i < 6 ? NO_INDEX : i - 6);
        assert_int_equal(run->show, i < 6);
        assert_int_equal(colour_is_set(run->colour), i >= 6);
        assert_ptr_equal(run->exposure, i < 6 ? &scene->spec.exposure : NULL);
    }
    assert_string_equal(scene->runs[10].label, "Twin, mass 1 = 2 kg, dt = 2 ms");
    const List settings = scene->runs[10].settings;
    assert_int_equal(settings.count, 4);
    assert_string_equal(LIST_ITEM(settings, Setting, 1)->value, "2ms");
    assert_string_equal(LIST_ITEM(settings, Setting, 3)->path, "system.links.1.mass");
    assert_string_equal(LIST_ITEM(settings, Setting, 3)->value, "12");
    scene_release(scene);
}

static void a_range_equals_the_list_that_one_would_type(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {SWEEP("system.links.1.angle: {from: 10deg, to: 70deg, count: 4}"),
         SWEEP("system.links.1.angle: [10deg, 30deg, 50deg, 70deg]")},
        {SWEEP("system.links.1.angle: {from: 0, to: -90°, count: 3}"),
         SWEEP("system.links.1.angle: [0deg, -45deg, -90deg]")},
        {SWEEP("system.gravity: {from: 0.1, to: 0.5, count: 5}"),
         SWEEP("system.gravity: [0.1, 0.2, 0.3, 0.4, 0.5]")},
        {SWEEP("system.links.1.velocity: {from: -0.1rad/s, to: 0.3rad/s, count: 5}"),
         SWEEP("system.links.1.velocity: [-0.1rad/s, 0rad/s, 0.1rad/s, 0.2rad/s, 0.3rad/s]")},
        {SWEEP("integrator.dt: {from: 1e-7, to: 0.1, count: 4, scale: log}"),
         SWEEP("integrator.dt: [1e-7, 1e-5, 0.001, 0.1]")},
        {SWEEP("integrator.dt: {from: 500ms, to: 1.5, count: 3}"),
         SWEEP("integrator.dt: [500ms, 1000ms, 1500ms]")},
        {SWEEP("system.count: {from: 10, to: 100, count: 3, scale: log}, system.type: chain"),
         SWEEP("system.type: [chain], system.count: [10, 32, 100]")}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_loads_alike(scene_from_text(pairs[i][0], NULL), scene_from_text(pairs[i][1], NULL));
}

static void add_adds_to_the_resolved_number(void **state) {
    (void)state;
    Scene *scene = scene_from_text(
        RUNS("{}, {add: {system.links.2.angle: 1e-9rad, system.links.all.length: -25 cm}}"), NULL);
    assert_close(link_value(&scene->runs[1], 2, "angle"), PI / 2 + 1e-9, 0);
    assert_close(link_value(&scene->runs[1], 1, "angle"), PI / 2, 0);
    assert_close(link_value(&scene->runs[1], 1, "length"), 0.75, 0);
    assert_close(link_value(&scene->runs[1], 2, "length"), 0.75, 0);
    scene_release(scene);
}

static void labels_come_from_what_varies(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {RUNS("{}, {add: {system.links.2.angle: 1e-9rad}}"), "Reference", "angle 2 + 1e-9 rad"},
        {RUNS("{set: {integrator: {method: gauss4, dt: 20ms}}}, {}"), "gauss4, dt 20ms", "Run 2"},
        {RUNS("{set: {system.links.1.angle: pi/2}}, {set: {exposure: false}}"), "angle 1 = pi/2",
         "exposure = false"},
        {SWEEP("integrator.method: [rk4, euler]"), "rk4", "euler"},
        {SWEEP("system.gravity: [1.62, 9.81], integrator.dt: 1ms"), "gravity = 1.62 m/s²",
         "gravity = 9.81 m/s²"},
        {SWEEP("system.links.all.angle: {from: -10deg, to: 0, count: 4}"), "angle = −10°",
         "angle = −6.67°"},
        {SWEEP("system.links.1.angle: {from: 90deg, to: 90.001deg, count: 11}"), "angle 1 = 90°",
         "angle 1 = 90.0001°"},
        {"system: bead\ncompare: {sweep: {system.wire: [line, {shape: circle, radius: 2}]}}",
         "line", "circle, radius 2"},
        {RUNS("a, {set: {exposure.from: 1, exposure.color_by.from: 2}}"), "a",
         "exposure from = 1 s, color_by from = 2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = scene_from_text(cases[i][0], NULL);
        assert_string_equal(scene->runs[0].label, cases[i][1]);
        assert_string_equal(scene->runs[1].label, cases[i][2]);
        scene_release(scene);
    }
}

static void separation_needs_the_same_kind_of_system(void **state) {
    (void)state;
    Scene *scene =
        scene_from_text(SWEEP("system.type: [pendulum, bead], system.gravity: [1, 2]"), NULL);
    const size_t references[] = {NO_INDEX, 0, NO_INDEX, NO_INDEX};
    for (size_t i = 0; i < 4; i++) assert_int_equal(scene->runs[i].reference, references[i]);
    scene_release(scene);
}

static void an_ensemble_shares_what_does_not_vary(void **state) {
    (void)state;
    Scene *scene = scene_from_text(SWEEP("system.gravity: {from: 1, to: 2, count: 10000}"), NULL);
    assert_int_equal(scene->run_count, 10000);
    assert_ptr_equal(scene->runs[9999].integrator, scene->runs[0].integrator);
    assert_ptr_equal(links_of(&scene->runs[9999])->items, links_of(&scene->runs[0])->items);
    assert_string_equal(scene->runs[9999].label, "gravity = 2 m/s²");
    scene_release(scene);
}

static void a_split_run_may_vary_any_key(void **state) {
    (void)state;
    const char *yaml = BASE "compare:\n  runs: [a, {label: b, add: {system.gravity: 1}}]\n"
                            "  sweep: {style.theme: [dark, light], system.gravity: [1, 2]}";
    Diag diag = {0};
    Document *document = document_parse("scene.yaml", yaml, strlen(yaml), &diag);
    assert_int_equal(scene_count_runs(document, NULL, &diag), 8);
    Scene *scene = scene_load(document, &(SceneChoice){.split = true, .run = 6}, &diag);
    assert_no_errors(&diag);
    assert_string_equal(scene->label, "b, light, gravity = 1 m/s²");
    assert_int_equal(scene->settings.count, 3);
    Buffer recipe = {0};
    scene_write_yaml(scene, &recipe);
    Scene *want = scene_from_text(BASE, SETS("style.theme=light", "system.gravity=2"));
    assert_same_scene(scene, want);
    assert_loads_alike(scene_from_text(recipe.data, NULL), want);
    assert_true(document_set(document, "--set", "compare.scales=separate", &diag));
    Scene *apart = scene_load(document, &(SceneChoice){.split = true}, &diag);
    assert_int_equal(apart->spec.compare.scales, SCALES_SEPARATE);
    assert_int_equal(diag.count, 0);
    scene_free(apart);
    assert_null(scene_load(document, &(SceneChoice){.split = true, .run = 8}, &diag));
    assert_reported(&diag, "no run 9");
    buffer_free(&recipe);
    scene_free(scene);
    document_free(document);
    diag_free(&diag);
}

static void faulty_comparisons_are_refused(void **state) {
    (void)state;
    static const Refusal refusals[] = {
        {SWEEP("system.gravity: [0, 0,0001]"), ":2:39:", "decimal comma", "point", NULL},
        {SWEEP("system.gravity: []"), ":2:35:", "no values", "list some", NULL},
        {SWEEP("system.gravity: [1, -1]"), ":2:39:", "cannot be -1", "from 0", NULL},
        {SWEEP("system.gravty: [1, 2]"), ":2:26:", "gravty", "gravity", NULL},
        {SWEEP("gravity: [1, 2]"), ":2:19:", "gravity", "under \"system\"", NULL},
        {SWEEP("style.theme: [dark, light]"), ":2:19:", "share a clip", "--split", NULL},
        {SWEEP("compare.legend: [true]"), ":2:19:", "cannot change", "remove", NULL},
        {SWEEP("system.gravity: {from: 1, to: 2}"), ":2:35:", "lacks \"count\"", "add", NULL},
        {SWEEP("system.gravity: {from: 1, to: 2, count: 1}"), ":2:59:", "both ends", "2", NULL},
        {SWEEP("system.gravity: {from: 0, to: 2, count: 3, scale: log}"), ":2:35:", "log", "sign",
         NULL},
        {SWEEP("system.gravity: {from: 1, to: 1.00000000000001, count: 1000}"), ":2:35:", "rounded",
         "add", NULL},
        {SWEEP("integrator.method: {from: 1, to: 2, count: 2}"), ":2:38:", "no range", "list",
         NULL},
        {SWEEP("system.gravity: {from: 1, to: 2, count: 1000}, "
               "integrator.dt: {from: 1, to: 2, count: 101}"),
         ":2:18:", "limit of 100000", "fewer", NULL},
        {SWEEP("system.links.1.mass: [1, 2], system.links.all.mass: [3]"), ":2:48:", "undoes",
         "first", NULL},
        {BASE "compare: {sweep: {system.gravity: [1]}, runs: [{set: {System.Gravity: 2}}]}",
         ":2:55:", "both swept and set", "add", NULL},
        {BASE "compare: {sweep: [1, 2]}", ":2:18:", "a mapping", "paths", NULL},
        {RUNS("{add: {system.links.1.angle: 1e-17rad}}"), ":2:47:", "lost to rounding", "2.2e-16",
         NULL},
        {RUNS("{add: {system.links.1.angle: 1e-9}}"), ":2:47:", "unit", "rad", NULL},
        {RUNS("{add: {exposure.luminosity: 1}}"), ":2:25:", "no number", "set", NULL},
        {RUNS("{add: {integrator.method: 1}}"), ":2:25:", "not a number", "set", NULL},
        {RUNS("{add: {system.gravity: }}"), ":2:", "no value", "", NULL},
        {RUNS("{set: {system.gravity: }}"), ":2:", "no value", "", NULL}};
    assert_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_vary_slowest_and_the_last_key_fastest),
        cmocka_unit_test(a_range_equals_the_list_that_one_would_type),
        cmocka_unit_test(add_adds_to_the_resolved_number),
        cmocka_unit_test(labels_come_from_what_varies),
        cmocka_unit_test(separation_needs_the_same_kind_of_system),
        cmocka_unit_test(an_ensemble_shares_what_does_not_vary),
        cmocka_unit_test(a_split_run_may_vary_any_key),
        cmocka_unit_test(faulty_comparisons_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
