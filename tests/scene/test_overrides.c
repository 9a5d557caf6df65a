#include "support/check.h"
#include "support/scenes.h"

#include <string.h>

#define BASE "system: pendulum\n"
#define LINKS(list) "system: {type: pendulum, links: " list "}\n"

static void overrides_equal_the_scene_written_out(void **state) {
    (void)state;
    const struct {
        const char *yaml, *const *sets, *want;
    } cases[] = {
        {BASE, SETS("title=Run #3: go"), BASE "title: 'Run #3: go'"},
        /* A line break in maths is no slip, unless it was written \n. */
        {BASE, SETS("title=$\\nu =\nb$"), BASE "title: \"$\\\\nu =\\u000Ab$\""},
        {BASE, SETS("title=$a =\nb$"), BASE "title: |\n  $a =\n  b$\n"},
        {BASE, SETS("title=[a=b] {t}"), BASE "title: '[a=b] {t}'"},
        {BASE, SETS("duration=1", "Duration = 2 s"), BASE "duration: 2"},
        {BASE, SETS("style.background=#008800"), BASE "style: {background: '#008800'}"},
        {BASE, SETS("plots=atan2(y2, x2)"), BASE "plots: ['atan2(y2, x2)']"},
        {BASE, SETS("plots=[{y: t}]", "plots.1.y.1.dashed=true"),
         BASE "plots: {y: {value: t, dashed: true}}"},
        {BASE, SETS("system.links.2.angle=120deg"), LINKS("[{}, {angle: 120deg}]")},
        {LINKS("[{mass: 2, count: 3}]"), SETS("system.links.2.mass=5"),
         LINKS("[{mass: 2}, {mass: 5}, {mass: 2}]")},
        {LINKS("[{length: 2, count: 2}, {}]"), SETS("system.links.all.mass=5"),
         LINKS("[{length: 2, mass: 5}, {length: 2, mass: 5}, {mass: 5}]")},
        {LINKS("[&a {mass: 2}, *a]"), SETS("system.links.1.mass=5"),
         LINKS("[{mass: 5}, {mass: 2}]")},
        {BASE "exposure: {halo: 1}", SETS("exposure={sigma: 3}"), BASE "exposure: {sigma: 3}"},
        {BASE "exposure: false", SETS("exposure.halo=1"), BASE "exposure: {halo: 1}"},
        {BASE "camera: auto", SETS("camera.centre=[1, 2]", "camera.center.2=3"),
         BASE "camera: {center: [1, 3]}"},
        {BASE "inset: 5", SETS("inset.point=1"), BASE "inset: {zoom: 5, point: 1}"},
        {"system: bead", SETS("system.wire.radius=2"), "system: {type: bead, wire: {radius: 2}}"},
        {"system: {type: pendulum, gravity: 1, links: [{}]}", SETS("system.type=bead"),
         "system: {type: bead, gravity: 1}"},
        {"system: {type: acrobot, equations: full, links: [{mass: 2, inertia: 3}, {}]}",
         SETS("system.type=pendulum"), LINKS("[{mass: 2}, {}]")},
        {"system: {type: bead, wire: {radius: 2}}", SETS("system.wire.shape=line"),
         "system: {type: bead, wire: line}"},
        {BASE,
         SETS("compare.sweep.system.gravity={from: 1, to: 3, count: 2}",
              "compare.sweep.system.gravity.count=3"),
         BASE "compare: {sweep: {system.gravity: [1, 2, 3]}}"},
        {BASE "compare: {runs: [a, b]}", SETS("compare=false"), BASE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_loads_alike(scene_from_text(cases[i].yaml, cases[i].sets),
                           scene_from_text(cases[i].want, NULL));
}

static void faults_are_located_in_the_argument(void **state) {
    (void)state;
    static const Refusal refusals[] = {
        {BASE, "--set:1:9:", "needs =", "PATH=VALUE", "duration"},
        {BASE, "--set:1:10:", "no value", "give it", "duration="},
        {BASE, "--set:1:22:", "unit", "90deg", "system.links.1.angle=90"},
        {BASE, "--set:1:16:", "lenght", "\"length\"?", "system.links.1.lenght=1"},
        {BASE, "--set:1:14:", "no item 0", "1 to 2", "system.links.0.mass=1"},
        {BASE, "--set:1:14:", "no item 3", "1 to 2", "system.links.3.mass=1"},
        {BASE, "--set:1:14:", "a list", "links.all.mass", "system.links.mass=1"},
        {BASE, "--set:1:1:", "not a path", "dots", "system.links[1].mass=1"},
        {BASE, "--set:1:1:", "not a path", "dots", "system..gravity=1"},
        {BASE, "--set:1:7:", "no items", "whole list", "plots.1.y=t"},
        {BASE, "--set:1:10:", "inside it", "end the path", "duration.x=1"},
        {BASE, "--set:1:1:", "gravity", "under \"system\"", "gravity=1"},
        {BASE, "--set:1:13:", "whole", "", "still.sheet=1.5"},
        {BASE, "--set:1:13:", "cannot be 0", "", "video={fps: 0}"},
        {BASE, "--set:1:7:", "not closed", "}", "video={fps: 1"},
        {BASE, "--set:1:8:", "control character", "remove", "title=a\tb"},
        {BASE, "--set:1:10:", "not UTF-8", "locale", "title=caf\xE9"},
        {BASE, "--set:1:1:", "extends", "file", "extends=other.yaml"},
        {BASE, "--set:1:7:", "format 2", "newer", "marey=2"},
        {"system: {type: pendulum, gravty: 1}", "scene.yaml:1:26:", "gravty", "",
         "system.type=bead"}};
    assert_refusals(refusals, COUNT_OF(refusals));
}

static void a_flag_is_quoted_under_its_own_name(void **state) {
    (void)state;
    Diag diag = {0};
    Document *document = document_parse("scene.yaml", BASE, strlen(BASE), &diag);
    Scene *before = scene_load(document, NULL, &diag);
    assert_true(document_set_value(document, "--duration", "duration", "-3", &diag));
    scene_free(scene_load(document, NULL, &diag));
    assert_reported(&diag, "--duration:1:1: error: \"duration\" cannot be -3");
    assert_close(before->spec.duration, 20, 0);
    scene_free(before);
    document_free(document);
    diag_free(&diag);
}

static void changing_the_count_of_a_repeated_link_warns(void **state) {
    (void)state;
    Diag diag = {0};
    scene_release(scene_try(LINKS("[{count: 20}]"), SETS("system.links.1.count=5"), &diag));
    assert_no_errors(&diag);
    assert_reported(&diag, "written out as 20 items");
    diag_free(&diag);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overrides_equal_the_scene_written_out),
        cmocka_unit_test(faults_are_located_in_the_argument),
        cmocka_unit_test(a_flag_is_quoted_under_its_own_name),
        cmocka_unit_test(changing_the_count_of_a_repeated_link_warns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
