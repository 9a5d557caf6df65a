#include "support.h"

#include "base/cpu.h"
#include "job/job.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void broken(const char *promise, const Diag *diag) {
    Buffer text = {0};
    for (size_t i = 0; diag && i < diag->count; i++) message_format(&diag->messages[i], &text);
    fprintf(stderr, "broken promise: %s\n%s", promise, buffer_text(&text));
    abort();
}

bool is_text(const char *bytes, size_t size) { return g_utf8_validate_len(bytes, size, NULL); }

bool sample_open(FuzzInput *sample, const uint8_t *data, size_t size) {
    if (!is_text((const char *)data, size)) return false;
    *sample = (FuzzInput){0};
    sample->source = (Source){"sample", arena_string(&sample->arena, (const char *)data, size)};
    sample->text = (Text){sample->source.text, {&sample->source, 1, 1}};
    return true;
}

void sample_close(FuzzInput *sample) {
    diag_free(&sample->diag);
    arena_free(&sample->arena);
}

void settle(bool succeeded, Diag *diag) {
    if (!succeeded && diag_ok(diag)) broken("a failure has a message", diag);
    if (diag->failures) broken("bad input is an error, not a failure", diag);
    Buffer text = {0};
    for (size_t i = 0; i < diag->count; i++) message_format(&diag->messages[i], &text);
    if (strpbrk(buffer_text(&text), "\a\b\r\x1B")) broken("messages cannot steer a terminal", diag);
    buffer_free(&text);
    diag_free(diag);
    *diag = (Diag){0};
}

Typesetter *shared_typesetter(void) {
    static Typesetter *typesetter;
    Diag diag = {0};
    if (!typesetter) typesetter = typesetter_create((Text){0}, &diag);
    diag_free(&diag);
    REQUIRE(typesetter && typesetter_next_frame(typesetter));
    return typesetter;
}

static void check_clip(const Scene *scene, Diag *diag) {
    SimRun *runs = NEW(SimRun, scene->run_count);
    REQUIRE(runs);
    for (size_t i = 0; i < scene->run_count; i++) runs[i] = sim_run_of(&scene->runs[i]);
    Sim *sim = sim_create(runs, scene->run_count, NULL, cpu_detect(), diag);
    View *view = sim ? view_create(scene, sim, shared_typesetter(), diag) : NULL;
    REQUIRE(view || !diag_ok(diag));
    if (sim) sim_check_duration(sim, scene->spec.duration, NOWHERE, diag);
    if (view) view_destroy(view);
    if (sim) sim_destroy(sim);
    mem_free(runs);

    static const char *const outputs[] = {"a.png", "a.csv", "a.pdf"};
    Movie *movie = movie_of_scene(scene, NULL, diag);
    REQUIRE(movie);
    job_check(movie, &(Request){.outputs = outputs, .output_count = COUNT_OF(outputs)}, diag);
    movie_destroy(movie);
}

static void check_recipe(const Scene *scene) {
    Buffer first = {0}, second = {0};
    Diag diag = {0};
    scene_write_yaml(scene, &first);
    Document *document = document_parse("recipe", buffer_text(&first), first.length, &diag);
    Scene *again = document ? scene_load(document, NULL, &diag) : NULL;
    if (!again || !diag_ok(&diag)) broken("a sound scene's recipe loads", &diag);
    scene_write_yaml(again, &second);
    REQUIRE(again->run_count == scene->run_count);
    REQUIRE(!strcmp(buffer_text(&first), buffer_text(&second)));
    scene_free(again);
    document_free(document);
    diag_free(&diag);
    buffer_free(&first);
    buffer_free(&second);
}

void check_document(const Document *document, const SceneChoice *choice, Diag *diag) {
    enum { MOST_RUNS = 64 }; /* more only slow the search down */
    Scene *scene = scene_load(document, choice, diag);
    REQUIRE(scene || !diag_ok(diag));
    if (!scene) return;
    if (scene->run_count <= MOST_RUNS) {
        if (diag_ok(diag)) check_recipe(scene);
        check_clip(scene, diag);
    }
    scene_free(scene);
}

Document *base_document(size_t which) {
    static const char *const scenes[] = {
        "system: {type: pendulum, links: [{angle: 1rad, count: 2}, {mass: 2}]}\n"
        "plots: [{y: energy}]\ntimeline: [{hold: 1}, {until: 2}]\n",
        "system: {type: acrobot, control: {type: schedule, steps: [{torque: 1}]}}\n"
        "compare: {runs: [{label: a}, {add: {system.gravity: 1}}]}\n",
        "system: {type: bead, wire: {shape: ellipse}}\nexposure: false\n",
        "system: {type: chain, count: 3}\ncompare: {sweep: {system.mass: [1, 2]}}\n",
        "parameters: {k: 2}\nsystem: {type: formula, start: {x: 1}, equations: [x' = -k*x]}\n"
        "measures: {m: {max: x}}\nshapes: [{type: circle, center: [x, 0], radius: 1}]\n",
        "system: {type: mechanism, points: {O: {at: [0, 0], fixed: true}, A: {at: [1, 0], mass: "
        "1}},"
        " rods: [[O, A]]}\n"};
    const char *text = scenes[which % COUNT_OF(scenes)];
    Diag diag = {0};
    Document *document = document_parse("base.yaml", text, strlen(text), &diag);
    if (!document || diag.count) broken("the base scenes are sound", &diag);
    return document;
}
