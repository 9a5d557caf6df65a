#include "base/format.h"
#include "support/check.h"
#include "support/dump.h"
#include "support/scenes.h"
#include "support/temp_dir.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The scene, and the YAML that it writes, are both the scene `want`. */
static void assert_resolves(const char *path, const char *want) {
    Diag diag = {0};
    Document *document = document_read(path, &diag);
    assert_no_errors(&diag);
    Scene *scene = scene_load(document, NULL, &diag), *wanted = scene_from_text(want, NULL);
    assert_no_errors(&diag);
    assert_same_scene(scene, wanted);
    Buffer yaml = {0};
    scene_write_yaml(scene, &yaml);
    assert_null(strstr(yaml.data, ".yaml"));
    assert_loads_alike(scene_from_text(yaml.data, NULL), wanted);
    buffer_free(&yaml);
    scene_free(scene);
    document_free(document);
}

static void assert_refused(const char *yaml, const char *message) {
    temp_dir_save("scene.yaml", yaml);
    Diag diag = {0};
    assert_null(document_read("scene.yaml", &diag));
    assert_reported(&diag, message);
    assert_int_equal(diag.failures, 0);
    diag_free(&diag);
}

static void mappings_merge_and_lists_are_replaced(void **state) {
    (void)state;
    assert_int_equal(mkdir("course", 0700), 0);
    temp_dir_save("course/look.yaml",
                  "style: {theme: light, colours: {bob: red}}\ninset: {point: 1}\n"
                  "readouts: [t, energy]\nexposure: {halo: 1}");
    temp_dir_save("course/base.yaml",
                  "extends: look.yaml\ntitle: Base\n"
                  "system: {type: pendulum, gravity: 1, links: [{mass: 3}, {}]}");
    temp_dir_save("late.yaml", "title: Late");
    temp_dir_save("scene.yaml",
                  "extends: [course/base.yaml, late.yaml]\nsystem: {links: [{length: 2}]}\n"
                  "style: {colors: {grid: blue}}\nreadouts: [x1]\ninset: 5\nexposure: false");
    assert_resolves("scene.yaml", "title: Late\nreadouts: [x1]\ninset: {zoom: 5, point: 1}\n"
                                  "system: {type: pendulum, gravity: 1, links: [{length: 2}]}\n"
                                  "style: {theme: light, colors: {bob: red, grid: blue}}\n"
                                  "exposure: false");
    Diag diag = {0};
    Document *document = document_read("scene.yaml", &diag);
    size_t count;
    const InputFile *files = document_files(document, &count);
    assert_int_equal(count, 4);
    assert_string_equal(files[2].path, "course/look.yaml");
    assert_string_equal(files[3].bytes, "title: Late");
    assert_true(document_has_system(document));
    document_free(document);
    document = document_read("late.yaml", &diag);
    assert_false(document_has_system(document));
    document_free(document);
}

static void a_new_kind_drops_only_inherited_keys(void **state) {
    (void)state;
    temp_dir_save("base.yaml", "system: {type: bead, gravity: 1, wire: {radius: 2}, friction: 3}");
    temp_dir_save("scene.yaml", "extends: base.yaml\nsystem: chain");
    assert_resolves("scene.yaml", "system: {type: chain, gravity: 1}");
    temp_dir_save("scene.yaml", "extends: base.yaml\nsystem: {wire: {shape: ellipse}}");
    assert_resolves("scene.yaml", "system: {type: bead, gravity: 1, wire: ellipse, friction: 3}");

    temp_dir_save("base.yaml", "system: bead\nduration: -1");
    temp_dir_save("scene.yaml", "extends: base.yaml\nsystem: {type: chain, friction: 3}");
    Diag diag = {0};
    Document *document = document_read("scene.yaml", &diag);
    scene_free(scene_load(document, NULL, &diag));
    assert_reported(&diag, "scene.yaml:2:23: error: unknown key \"friction\"");
    assert_reported(&diag, "base.yaml:2:11: error:");
    document_free(document);
    diag_free(&diag);
}

static void only_regular_files_are_extended(void **state) {
    (void)state;
    assert_int_equal(mkdir("course", 0700), 0);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_refused("extends: pipe", "scene.yaml:1:10: error: \"pipe\" is not a regular file");
    assert_refused("extends: course", "not a regular file");
    assert_refused("extends: /dev/null", "not a regular file");
    assert_refused("extends: absent.yaml", "cannot read \"absent.yaml\"");
    assert_refused("extends: {a: b}", "takes text");
    temp_dir_save("huge.yaml", "");
    assert_int_equal(truncate("huge.yaml", 1 << 30), 0);
    assert_refused("extends: huge.yaml", "limit of 4 MB");
    temp_dir_save("future.yaml", "marey: 7");
    assert_refused("extends: future.yaml\nmarey: 1", "format 7");
}

static void cycles_and_long_chains_are_refused(void **state) {
    (void)state;
    assert_refused("extends: ./scene.yaml", "cycle");
    assert_int_equal(mkdir("course", 0700), 0);
    assert_int_equal(symlink("../scene.yaml", "course/link.yaml"), 0);
    assert_refused("extends: course/link.yaml", "cycle");
    temp_dir_save("0.yaml", "system: bead");
    for (int i = 1; i <= EXTENDS_LIMIT; i++) {
        char name[32], text[32];
        format_text(name, sizeof name, "%d.yaml", i);
        format_text(text, sizeof text, "extends: %d.yaml", i - 1);
        temp_dir_save(name, text);
    }
    assert_resolves("16.yaml", "system: bead");
    assert_refused("extends: 16.yaml", "limit of 16");
    assert_refused("extends: [9.yaml, 9.yaml]", "limit of 16");
}

static void a_scene_from_a_string_reads_no_files(void **state) {
    (void)state;
    temp_dir_save("base.yaml", "system: bead");
    Diag diag = {0};
    assert_null(scene_try("extends: base.yaml", NULL, &diag));
    assert_reported(&diag, "cannot extend");
    diag_free(&diag);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_TEMP_DIR(mappings_merge_and_lists_are_replaced),
                                       IN_TEMP_DIR(a_new_kind_drops_only_inherited_keys),
                                       IN_TEMP_DIR(only_regular_files_are_extended),
                                       IN_TEMP_DIR(cycles_and_long_chains_are_refused),
                                       IN_TEMP_DIR(a_scene_from_a_string_reads_no_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
