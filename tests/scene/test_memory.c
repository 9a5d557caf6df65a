/* Refuses each allocation in turn, arena ones included. Leaks show under AddressSanitizer. */
#include "scene/film.h"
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

/* Gives the recipe, after loading that too. */
static void load_film(Buffer *out, Diag *diag) {
    Document *document = document_read("film.yaml", diag);
    Film *film = document ? film_load(document, NULL, diag) : NULL;
    if (film) film_write_yaml(film, out);
    if (out->failed) diag_no_memory(diag);
    Document *held =
        film && !out->failed ? document_parse("film.mp4", out->data, out->length, diag) : NULL;
    if (held) film_free(film_load(held, NULL, diag));
    document_free(held);
    film_free(film);
    document_free(document);
}

static void so_with_films_parameters_and_files(void **state) {
    (void)state;
    temp_dir_save("a.csv", "t,x,x,note\nms,cm,cm\n0,1.500,2,a\n1,,3,b\n");
    temp_dir_save("a.yaml",
                  "parameters: {d: 1 s}\ntitle: \"\\ud83d\\ude00\"\nsystem: {type: data, file: "
                  "a.csv, columns: {t: t - d}}\n"
                  "compare: {sweep: {parameters.d: [1, 2]}, runs: {add: {parameters.d: 1}}}");
    temp_dir_save("film.yaml",
                  "scenes: [{file: a.yaml, set: {parameters.d: 2}}, {scene: {system: none}}]");
    Buffer want = {0};
    Diag diag = {0};
    load_film(&want, &diag);
    assert_no_errors(&diag);
    diag_free(&diag);
    for (size_t fail_at = 1, left = 0; !left; fail_at++) {
        Buffer got = {0};
        countdown = fail_at;
        load_film(&got, &diag);
        left = countdown;
        countdown = 0;
        if (!diag.out_of_memory) assert_string_equal(buffer_text(&got), want.data);
        buffer_free(&got);
        diag_free(&diag);
    }
    buffer_free(&want);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_TEMP_DIR(a_failure_is_reported_or_changes_nothing),
                                       IN_TEMP_DIR(so_with_films_parameters_and_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
