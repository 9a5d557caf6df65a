/* Refuses each allocation in turn, arena ones included. Leaks show under AddressSanitizer. */
#include "support/check.h"
#include "support/countdown.h"
#include "support/dump.h"
#include "support/temp_dir.h"

#include <string.h>

/* Gives whether the countdown ran out. */
static bool load(size_t fail_at, bool split, Buffer *out, Diag *diag) {
    countdown = fail_at;
    Document *document = document_read("scene.yaml", diag);
    if (document) document_set(document, "--set", "plots=[{y: [t, energy]}]", diag);
    Table *table = table_read("runs.csv", diag);
    Scene *scene =
        document && table ? scene_load(document, &(SceneChoice){table, 0, split, 3}, diag) : NULL;
    const bool ran_out = fail_at && !countdown;
    countdown = 0;
    if (scene && diag_ok(diag)) {
        dump_scene(scene, out);
        buffer_add(out, scene->label);
    }
    scene_free(scene);
    table_free(table);
    document_free(document);
    return ran_out;
}

static void a_failure_is_reported_or_changes_nothing(void **state) {
    (void)state;
    temp_dir_save("base.yaml",
                  "system: {type: acrobot, links: [&a {mass: 2}, {<<: *a, inertia: 2}]}");
    temp_dir_save("scene.yaml",
                  "extends: base.yaml\nsystem: pendulum\ninset: 5\ncompare:\n"
                  "  runs: [{set: {system.links.2.mass: 3}}, {add: {system.gravity: 1}}]\n"
                  "  sweep: {system.links.all.angle: {from: 0, to: 9deg, count: 2}}");
    temp_dir_save("runs.csv", "notes\nduration [ms];style.theme\n2,5;light\n");
    for (int split = 0; split < 2; split++) {
        Buffer want = {0};
        Diag diag = {0};
        load(0, split, &want, &diag);
        assert_no_errors(&diag);
        size_t fail_at = 0;
        for (bool ran_out = true; ran_out;) {
            Buffer got = {0};
            ran_out = load(++fail_at, split, &got, &diag);
            if (!diag.out_of_memory) assert_string_equal(buffer_text(&got), want.data);
            buffer_free(&got);
            diag_free(&diag);
        }
        assert_true(fail_at > 200);
        buffer_free(&want);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_TEMP_DIR(a_failure_is_reported_or_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
