#include "robust/fault_cases.h"

#include "base/format.h"
#include "base/memory.h"
#include "marey/marey.h"
#include "output/libav_load.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SMALL "duration: 0.1\nvideo: {size: 32x32, fps: 20}\n"
#define BARE                                                                                       \
    SMALL "system: pendulum\nexposure: {luminosity: 900}\nreadouts: []\nforces: {key: false}\n"
#define STORY                                                                                      \
    "system: pendulum\nexposure: false\nreadouts: []\nvideo: {size: 32x32, fps: 10}\n"             \
    "timeline: [{title: A, hold: 0.1}, {name: B, until: 0.1, caption: 'C {t}'}, {name: D, "        \
    "from: 0, until: 0.1}]\n"
#define RENDER "render scene.yaml --threads 1 "

const FaultCase fault_cases[] = {
    {RENDER "-o out/a.csv --every step --json",
     "duration: 0.01\nintegrator: {dt: auto, window: 0.01}\ncompare: {runs: [a, {add: "
     "{system.gravity: 1}}, {set: {system.links: [{}]}}]}\nsystem: {type: pendulum, modes: 1}"},
    {RENDER "-o out/a.mp4 -o out/a.png --set exposure.fade=1", BARE},
    {RENDER "-o out/a.gif -o out/f/%d.png", BARE},
    {RENDER "-o out/a.webm -o out/a.mov --set video.transparent=true --draft", BARE},
    {RENDER "-o out/a.pdf -o out/a.svg", BARE "title: $\\sqrt x$\ntrails: tip"},
    {RENDER "-o out/a.srt -o out/a.vtt -o out/a.mp4 --segments", STORY},
    {"render made.png -o out/a.png --threads 1 --set still.depth=16", BARE},
    {RENDER "-o out/a.png",
     "extends: small.yaml\nsystem: {type: acrobot, control: {type: formula, torque: omega2 + 1}}\n"
     "title: '$\\left(\\frac{\\hat a}{b}\\right)$ {t:.1f}'\narrows: weight\nangles: true\n"
     "labels: [x]\nscale_bar: true\ninset: 2\nstrobe: 0.04\ncaptions: [a]\nexposure: false"},
    {RENDER "-o out/%d.png",
     "duration: 0.1\nvideo: {size: 32x32, fps: 20, blur: 0.5}\nsystem: {type: chain, count: 2}\n"
     "exposure: false\nplots: [{y: [x1, y1], fit: true, theory: t, lines: {when: t > 0}}, "
     "{x: x1, y: y1, section: t - 0.02}, {y: work, type: bars}, {y: energy, window: 0.05}]"},
    {RENDER "-o out/a.png",
     SMALL "system: {type: bead, wire: {shape: spline, points: [[0, 1], [1, 0], [2, 0]]}}\n"
           "exposure: {halo: 1, color_by: speed}\nintegrator: {method: gauss4, dt: 0.02}\n"
           "compare: {layout: grid, scales: separate, sweep: {system.mass: [1, 2]}}"},
    {RENDER "-o out/a.png", SMALL "system: {type: acrobot, control: swing-up}\nstill: {sheet: 2}\n"
                                  "exposure: false\ncompare: {runs: [a, b]}"},
    {RENDER "-o out/a.png -o out/a.csv --every run", SMALL
     "parameters: {k: 4}\nsignals: {v: x'}\npoints: {p: [x, 0]}\nexposure: false\n"
     "system: {type: formula, start: {x: 1}, lagrangian: v^2 - k*x^2, events: {when: x < 0.99, "
     "stop: true}}\nshapes: {type: spring, ends: [[0, 0], p]}\nmeasures: {top: {max: x}}\n"
     "compare: {sweep: {parameters.k: [1, 2]}}\nplots: {x: k, y: top}\nreadouts: []"},
    {RENDER "-o out/a.png", SMALL
     "system: {type: mechanism, points: {O: {at: [0, 0], fixed: true}, A: {at: [1, 0], mass: 1}}, "
     "rods: [[O, A]]}\nexposure: {tone: film}\nboard: '$\\begin{cases} a \\end{cases}$'"},
    {RENDER "-o out/a.png",
     BARE "heatmap: {x: {path: system.gravity, from: 1, to: 2, count: 2}, y: {path: "
          "system.links.1.angle, from: 1deg, to: 2deg, count: 2}, value: kinetic}"},
    {RENDER "-o out/a.mp4",
     "scenes: [base.yaml, base.yaml]\ntransition: 0.1\nvideo: {size: 32x32, fps: 20}"},
    {RENDER "-o out/a.png", "extends: base.yaml\nexposure: false"},
    {"batch scene.yaml --table runs.csv --out-dir out/b --format csv,png --jobs 1 --threads 1",
     BARE},
    {"check scene.yaml", "system: {type: bead, wire: {shape: formula, y: u^2}}\nreadouts: []"},
    {"new double-pendulum", ""},
    {NULL, BARE},
};
const size_t fault_case_count = COUNT_OF(fault_cases);

#define OLD "the file from before"

enum { FILE_LIMIT = 16, WORD_LIMIT = 24, SIDE = 16 };

int program_main(int argc, char **argv);

typedef struct CaseResult {
    int status;
    char *printed, *messages;
    size_t printed_size, messages_size;
    size_t count;
    struct {
        char path[128];
        Buffer bytes;
    } files[FILE_LIMIT];
} CaseResult;

static void result_free(CaseResult *result) {
    free(result->printed);
    free(result->messages);
    for (size_t i = 0; i < result->count; i++) buffer_free(&result->files[i].bytes);
}

static int run_program(const char *command) {
    char line[256], *words[WORD_LIMIT] = {0};
    format_text(line, sizeof line, "marey %s", command);
    int count = 0;
    for (char *rest = line; rest;) words[count++] = strsep(&rest, " ");
    return program_main(count, words);
}

static MareyStatus use_scene(MareyScene *scene, MareyRender *render) {
    unsigned char pixels[SIDE * SIDE * 4] = {0};
    double value = 0;
    MareyStatus status = marey_load_file(scene, "scene.yaml");
    if (!status) status = marey_set(scene, "system.links.1.angle", "1 rad");
    if (!status) status = marey_draw(scene, 0.1, SIDE, SIDE, pixels, sizeof pixels / SIDE);
    if (!status) status = marey_read(scene, "x1 + y2", 0, &(double){0.05}, &value, 1);
    if (!status) status = marey_render(scene, render);
    fwrite(pixels, 1, sizeof pixels, stdout);
    printf("%a", value);
    for (size_t i = 0; i < marey_message_count(scene); i++)
        fputs(marey_message_text(scene, i), stderr);
    return status;
}

static int run_library(void) {
    MareyScene *scene = marey_create();
    MareyRender *render = marey_render_create();
    MareyStatus status = MAREY_FAILED;
    if (scene && render) {
        marey_set_threads(scene, 2);
        marey_render_add_output(render, "out/a.csv");
        status = use_scene(scene, render);
    } else {
        fputs("out of memory", stderr);
    }
    marey_render_destroy(render);
    marey_destroy(scene);
    return (int)status;
}

/* What a batch says of its jobs, which rightly differs when one fails. */
static bool is_report(const char *path) {
    return strstr(path, "/.marey/") || strstr(path, "/summary.csv") || strstr(path, "/index.html");
}

static CaseResult *gathering;

static int gather_file(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)walk;
    if (kind != FTW_F || is_report(path)) return remove(path);
    assert_true(gathering->count < FILE_LIMIT);
    format_text(gathering->files[gathering->count].path, sizeof gathering->files->path, "%s", path);
    Buffer *bytes = &gathering->files[gathering->count++].bytes;
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char block[4096];
    for (size_t length; (length = fread(block, 1, sizeof block, file));)
        buffer_append(bytes, block, length);
    fclose(file);
    return remove(path);
}

static size_t count_descriptors(void) {
    DIR *folder = opendir("/proc/self/fd");
    assert_non_null(folder);
    size_t count = 0;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

/* Removes all that the case wrote. True if the fault was reached. */
static bool run(const FaultCase *fault_case, const FaultInjector *injector, size_t number,
                CaseResult *result) {
    FILE *const out = stdout, *const err = stderr;
    const size_t descriptors = count_descriptors(), entries = temp_dir_count();
    stdout = open_memstream(&result->printed, &result->printed_size);
    stderr = open_memstream(&result->messages, &result->messages_size);
    if (injector) injector->arm(number);
    result->status = fault_case->command ? run_program(fault_case->command) : run_library();
    const bool struck = injector && injector->disarm();
    fclose(stdout);
    fclose(stderr);
    stdout = out, stderr = err;
    assert_int_equal(count_descriptors(), descriptors);
    assert_int_equal(temp_dir_count(), entries);
    gathering = result;
    assert_int_equal(nftw("out", gather_file, 4, FTW_DEPTH | FTW_PHYS), 0);
    assert_int_equal(mkdir("out", 0777), 0);
    return struck;
}

/* Files in further folders start absent, so that making those is tried too. */
static bool starts_old(const char *path) { return !strchr(path + strlen("out/"), '/'); }

static const Buffer *find_file(const CaseResult *result, const char *path) {
    for (size_t i = 0; i < result->count; i++)
        if (!strcmp(result->files[i].path, path)) return &result->files[i].bytes;
    return NULL;
}

static bool same_bytes(const Buffer *a, const Buffer *b) {
    return a && a->length == b->length && !memcmp(buffer_text(a), buffer_text(b), a->length);
}

/* NULL if all is well. */
static const char *find_fault(const CaseResult *got, const CaseResult *want,
                              const FaultInjector *injector, bool one_job) {
    size_t fresh = 0, kept = 0;
    for (size_t i = 0; i < got->count; i++)
        if (!find_file(want, got->files[i].path)) return "a stray file is left";
    for (size_t i = 0; i < want->count; i++) {
        const Buffer *file = find_file(got, want->files[i].path);
        fresh += same_bytes(file, &want->files[i].bytes);
        kept += starts_old(want->files[i].path) ? file && !strcmp(buffer_text(file), OLD) : !file;
    }
    if (fresh + kept != want->count) return "an output is neither the old one nor the right one";
    if (got->status == 0) return kept ? "it succeeded, but an output is missing" : NULL;
    if (got->status != 1) return "the status is not 1";
    if (!strstr(got->messages, injector->message)) return "the cause is not given";
    return fresh && kept && one_job && !injector->may_part_outputs ? "only some outputs are new"
                                                                   : NULL;
}

static bool has_word(const FaultCase *fault_case, const char *word) {
    return fault_case->command && strstr(fault_case->command, word);
}

static void write_inputs(const FaultCase *fault_case) {
    mkdir("out", 0777);
    temp_dir_save("base.yaml", SMALL "system: {type: data, file: track.csv}\n");
    temp_dir_save("track.csv", "t,x,y\n0,0,0\n0.1,1,0\n0.2,1,1\n");
    temp_dir_save("small.yaml", SMALL);
    temp_dir_save("runs.csv", "label,system.gravity\na,1\nb,2\n");
    temp_dir_save("scene.yaml", fault_case->scene);
    if (has_word(fault_case, "made.png"))
        assert_int_equal(run_program("render scene.yaml -o made.png --quiet"), 0);
}

size_t inject_faults(const FaultCase *fault_case, const FaultInjector *injector) {
    /* The C++ runtime that comes with FFmpeg keeps the stdout that it first finds. */
    assert_true(libav_load(&(Diag){0}));
    write_inputs(fault_case);
    CaseResult want = {0};
    run(fault_case, NULL, 0, &want);
    if (want.status) fail_msg("%s: %s", fault_case->command, want.messages);
    size_t number = 0, faults = 0;
    for (bool struck = true; struck;) {
        for (size_t i = 0; i < want.count; i++)
            if (starts_old(want.files[i].path)) temp_dir_save(want.files[i].path, OLD);
        CaseResult got = {0};
        struck = run(fault_case, injector, ++number, &got);
        const char *fault = find_fault(&got, &want, injector, !has_word(fault_case, "batch"));
        if (!fault && !got.status &&
            !has_word(fault_case, "--json") /* which holds times taken */ &&
            (got.printed_size != want.printed_size ||
             memcmp(got.printed, want.printed, want.printed_size) != 0))
            fault = "it succeeded, but printed something else";
        if (fault)
            print_error("%s, run %zu: %s\n%s", fault_case->command, number, fault, got.messages);
        faults += fault != NULL;
        result_free(&got);
    }
    result_free(&want);
    assert_int_equal(faults, 0);
    return number - 1;
}
