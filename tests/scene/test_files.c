/* Files that scenes name, and films. */
#include "base/format.h"
#include "scene/film.h"
#include "schema/samples.h"
#include "support/dump.h"
#include "support/scenes.h"
#include "support/temp_dir.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A sound lasts a second for each of its bytes. */
static bool read_sound(const char *path, Location where, double *seconds, Diag *diag) {
    (void)where, (void)diag;
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    *seconds = (double)status.st_size;
    return true;
}

static void make_folders(void) {
    assert_int_equal(mkdir("lab", 0700) | mkdir("lab/runs", 0700) | mkdir("lab2", 0700), 0);
    temp_dir_save("lab/a.csv", "t,x\n0,1\n1,2\n");
    temp_dir_save("lab/runs/a.csv", "t,x\n0,3\n1,4\n");
    temp_dir_save("lab2/a.csv", "t,x\n0,5\n1,6\n");
    temp_dir_save("lab/voice.wav", "1234");
}

static Document *open_document(const char *path, const char *yaml, Diag *diag) {
    temp_dir_save(path, yaml);
    Document *document = document_read(path, diag);
    assert_non_null(document);
    document_set_sound_reader(document, read_sound);
    return document;
}

/* The first x of the table that lab/scene.yaml names, or NaN. */
static double first_value(const char *name, const char *allowed, const char *set, Diag *diag) {
    char yaml[200];
    format_text(yaml, sizeof yaml, "system: {type: data, file: '%s'}", name);
    Document *document = open_document("lab/scene.yaml", yaml, diag);
    if (allowed) document_allow(document, allowed, diag);
    if (set) document_set(document, "--set", set, diag);
    Scene *scene = scene_load(document, NULL, diag);
    const double value = scene ? scene->files.files[0].spec.samples->columns[1].values[0] : NAN;
    scene_free(scene);
    document_free(document);
    return value;
}

static void a_file_lies_in_the_scenes_folder_or_an_allowed_one(void **state) {
    (void)state;
    make_folders();
    assert_int_equal(symlink("../lab2/a.csv", "lab/link.csv") | mkfifo("lab/pipe.csv", 0600), 0);
    Diag diag = {0};
    assert_close(first_value("a.csv", NULL, NULL, &diag), 1, 0);
    assert_close(first_value("runs/../runs/a.csv", NULL, NULL, &diag), 3, 0);
    assert_close(first_value("../lab2/a.csv", "lab2", NULL, &diag), 5, 0);
    assert_close(first_value("link.csv", ".", NULL, &diag), 5, 0);
    assert_close(first_value("a.csv", NULL, "system.file=runs/a.csv", &diag), 3, 0);
    assert_close(first_value("a.csv", NULL, "system.file=lab/runs/a.csv", &diag), 3, 0);
    assert_int_equal(diag.count, 0);
    static const char *const refused[][2] = {
        {"../lab2/a.csv", "outside"},   {"../lab2/missing.csv", "outside"},
        {"link.csv", "outside"},        {"missing.csv", "cannot read \"lab/missing.csv\""},
        {"runs", "not a regular file"}, {"pipe.csv", "not a regular file"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_true(isnan(first_value(refused[i][0], NULL, NULL, &diag)));
        assert_int_equal(diag.count, 1);
        assert_reported(&diag, refused[i][1]);
        diag_free(&diag);
    }
    assert_null(scene_try("system: {type: data, file: lab/a.csv}", NULL, &diag));
    assert_reported(&diag, "no folder");
    diag_free(&diag);
}

static void a_recipe_holds_the_files_and_no_path(void **state) {
    (void)state;
    make_folders();
    Diag diag = {0};
    temp_dir_save("lab/runs/base.yaml", "system: {type: data, file: a.csv}");
    Document *document = open_document("lab/scene.yaml",
                                       "extends: runs/base.yaml\naudio: ./voice.wav\ncompare: "
                                       "{sweep: {system.file: [a.csv, runs/a.csv]}}",
                                       &diag);
    Scene *scene = scene_load(document, NULL, &diag);
    assert_no_errors(&diag);
    assert_int_equal(scene->files.count, 3);
    assert_string_equal(scene->files.files[0].path, "lab/runs/a.csv");
    Buffer recipe = {0}, second = {0};
    scene_write_yaml(scene, &recipe);
    assert_null(strstr(recipe.data, "runs/"));
    assert_null(strstr(recipe.data, "./"));
    Scene *again = scene_from_text(recipe.data, NULL);
    assert_close(again->spec.audio.seconds, 4, 0);
    assert_null(again->spec.audio.path);
    for (size_t i = 0; i < 3; i += 2)
        assert_string_equal(again->files.files[i].spec.bytes, scene->files.files[i].spec.bytes);
    scene_write_yaml(again, &second);
    assert_string_equal(second.data, recipe.data);
    strstr(recipe.data, "H4sI")[16] ^= 1;
    scene_release(scene_try(recipe.data, NULL, &diag));
    assert_reported(&diag, "is damaged");
    scene_release(again);
    scene_free(scene);
    document_free(document);
    buffer_free(&recipe);
    buffer_free(&second);
    diag_free(&diag);
}

static void too_many_or_too_large_files_are_refused(void **state) {
    (void)state;
    make_folders();
    Diag diag = {0};
    assert_int_equal(truncate("lab/a.csv", ((off_t)NAMED_FILE_MEGABYTES << 20) + 1), 0);
    assert_true(isnan(first_value("a.csv", NULL, NULL, &diag)));
    assert_reported(&diag, "limit of 512 MB");
    Buffer yaml = {0};
    buffer_add(&yaml, "system: none\ntimeline:\n");
    for (int i = 0; i <= NAMED_FILE_LIMIT; i++) {
        char name[16];
        format_text(name, sizeof name, "%d.wav", i);
        temp_dir_save(name, "1");
        buffer_printf(&yaml, "- {hold: 1, audio: %s}\n", name);
    }
    Document *document = open_document("scene.yaml", yaml.data, &diag);
    scene_free(scene_load(document, NULL, &diag));
    assert_reported(&diag, ":259:20: error: the scene names more files");
    document_free(document);
    buffer_free(&yaml);
    diag_free(&diag);
}

static void a_film_rules_its_scenes_and_its_recipe_holds_them(void **state) {
    (void)state;
    make_folders();
    temp_dir_save("lab/intro.yaml", "system: {type: data, file: a.csv}\nvideo: {fps: 25, size: "
                                    "4K}\nstyle: {font: Serif, theme: dark}");
    temp_dir_save("swing.yaml", "title: Swing\nparameters: {l: 1 m}\nsystem: {type: pendulum, "
                                "links: {length: l}}\nvideo: {fps: 50}");
    Diag diag = {0};
    Document *document =
        open_document("film.yaml",
                      "scenes: [lab/intro.yaml, swing.yaml, {file: swing.yaml, name: Long, set: "
                      "{duration: 30, parameters.l: 2}}]\n"
                      "style: {theme: light}\naudio: lab/voice.wav\ntransition: 0.5",
                      &diag);
    assert_true(document_is_film(document) &&
                document_set(document, "--set", "video.size=720p", &diag));
    Film *film = film_load(document, NULL, &diag);
    assert_no_errors(&diag);
    assert_reported(&diag, "swing.yaml:4:14: warning: \"fps\" has no effect");
    assert_int_equal(film->file_count, 5);
    Buffer recipe = {0};
    film_write_yaml(film, &recipe);
    assert_null(strstr(recipe.data, "lab/"));
    Document *held = document_parse("film.mp4", recipe.data, recipe.length, &diag);
    Film *again = film_load(held, NULL, &diag);
    assert_no_errors(&diag);
    assert_close(again->spec.audio.seconds, 4, 0);
    for (size_t i = 0; i < 3; i++) {
        const SceneSpec *spec = &again->scenes[i]->spec;
        assert_string_equal(again->names[i], WORDS("intro", "Swing", "Long")[i]);
        assert_true(spec->video.size.height == 720 && spec->video.fps.frames == 25);
        assert_int_equal(spec->style.theme, film->spec.style.theme);
    }
    assert_string_equal(again->scenes[0]->spec.style.font.text, "Serif");
    assert_same_scene(again->scenes[1], film->scenes[1]);
    assert_close(symbols_value(again->scenes[2]->symbols, "system.links.1.length"), 2, 0);
    assert_null(scene_load(document, NULL, &diag));
    assert_reported(&diag, "this is a film");
    film_free(again);
    film_free(film);
    document_free(held);
    document_free(document);
    buffer_free(&recipe);
    diag_free(&diag);
}

static void a_films_faults_are_located(void **state) {
    (void)state;
    temp_dir_save("a.yaml", "system: pendulum");
    temp_dir_save("notes.txt", "private: words");
    static const char *const cases[][2] = {
        {"scenes: [a.yaml, b.yaml]", "film.yaml:1:18: error: cannot read"},
        {"scenes: [film.yaml]", "is a film itself"},
        {"scenes: [notes.txt]", "is not a scene"},
        {"scenes: [{scene: 3}]", "is not a mapping"},
        {"scenes: [{file: a.yaml, set: {duraton: 1}}]", "film.yaml:1:31: error: unknown key"},
        {"scenes: [{file: a.yaml, set: 1}]", "takes a mapping"},
        {"scenes: a.yaml\nsystem: pendulum", "unknown key \"system\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diag diag = {0};
        Document *document = open_document("film.yaml", cases[i][0], &diag);
        assert_null(film_load(document, NULL, &diag));
        assert_reported(&diag, cases[i][1]);
        document_free(document);
        diag_free(&diag);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TEMP_DIR(a_file_lies_in_the_scenes_folder_or_an_allowed_one),
        IN_TEMP_DIR(a_recipe_holds_the_files_and_no_path),
        IN_TEMP_DIR(too_many_or_too_large_files_are_refused),
        IN_TEMP_DIR(a_film_rules_its_scenes_and_its_recipe_holds_them),
        IN_TEMP_DIR(a_films_faults_are_located)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
