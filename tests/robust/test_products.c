/* Scenes that keep each limit, but whose limits multiply into hours or many gigabytes. Each must
 * offer to stop again and again, in little memory. */
#include "marey/marey.h"
#include "support/temp_dir.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>

enum { REPORTS = 6, HANG_SECONDS = 100 /* of CPU */, MOST_MEGABYTES = 1500 };

typedef struct Patience {
    const char *stage;
    int left;
} Patience;

static int cancel_soon(void *context, const char *stage, double share) {
    (void)share;
    Patience *patience = context;
    return !strcmp(stage, patience->stage) && !--patience->left;
}

static void assert_stops(const char *yaml, const char *output, const char *stage) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {HANG_SECONDS, 0}}, NULL);
    MareyScene *scene = marey_create();
    MareyRender *render = marey_render_create();
    Patience patience = {stage, REPORTS};
    marey_set_threads(scene, 1);
    marey_set_progress(scene, cancel_soon, &patience);
    marey_load_string(scene, yaml, NULL);
    marey_render_add_output(render, output);
    if (marey_render(scene, render) != MAREY_CANCELLED)
        fail_msg("it was not cancelled: %s", marey_message_text(scene, 0));
    marey_render_destroy(render);
    marey_destroy(scene);
    assert_int_equal(temp_dir_count(), 0);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    assert_true(usage.ru_maxrss < MOST_MEGABYTES * 1024L);
}

#define SWEEP(path, count) "compare: {sweep: {" path ": {from: 0.1, to: 0.9, count: " #count "}}}\n"
#define SMALL "video: {size: 64x64}\n"

static void an_ensemble_of_tiny_steps(void **state) {
    (void)state;
    const char *yaml = "system: {type: pendulum, links: [{count: 10}]}\nduration: 1\n"
                       "integrator: {dt: 1e-9}\n" SWEEP("system.gravity", 400);
    assert_stops(yaml, "a.png", "simulating");
    assert_stops(yaml, "a.csv", "data");
}

static void adaptive_steps_far_shorter_than_usual(void **state) {
    (void)state;
    assert_stops(
        "system: {type: chain, count: 2000, length: 1e-9, gravity: 1e9, step_factor: 0.001}\n"
        "duration: 1\nexposure: false\n" SWEEP("system.mass", 65),
        "a.png", "simulating");
}

static void many_beads_on_one_intricate_wire(void **state) {
    (void)state;
    assert_stops("system: {type: bead, wire: {shape: formula, y: sin(u), to: 300}}\n" SWEEP(
                     "system.at", 10000),
                 "a.png", "simulating");
}

static void many_lamps_through_long_steps(void **state) {
    (void)state;
    assert_stops(
        "system: {type: pendulum, gravity: 0, links: [{count: 50}]}\nduration: 100\n"
        "integrator: {dt: 10}\nexposure: {lamps: all}\n" SWEEP("system.links.1.mass", 1000),
        "a.png", "metering");
}

static void a_lamp_and_a_trail_on_each_link_of_a_rope(void **state) {
    (void)state;
    assert_stops("system: {type: pendulum, links: [{count: 10000}]}\nduration: 0.01\ntrails: all\n"
                 "exposure: {lamps: [all, all, all], luminosity: 1}\n" SMALL,
                 "a.png", "still");
}

static void lamps_as_wide_as_the_frame(void **state) {
    (void)state;
    assert_stops("system: {type: pendulum, links: [{count: 50}]}\nduration: 0.5\n"
                 "exposure: {lamps: all, sigma: 100, reach: 8, halo: 1}\n",
                 "a.png", "metering");
}

static void subtitles_of_a_very_long_clip(void **state) {
    (void)state;
    assert_stops("system: pendulum\nvideo: {fps: 1000}\n"
                 "timeline: [{until: 0.01}, {hold: 86400, caption: Wait}]\n",
                 "a.srt", "subtitles");
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_TEMP_DIR(an_ensemble_of_tiny_steps),
                                       IN_TEMP_DIR(adaptive_steps_far_shorter_than_usual),
                                       IN_TEMP_DIR(many_beads_on_one_intricate_wire),
                                       IN_TEMP_DIR(many_lamps_through_long_steps),
                                       IN_TEMP_DIR(a_lamp_and_a_trail_on_each_link_of_a_rope),
                                       IN_TEMP_DIR(lamps_as_wide_as_the_frame),
                                       IN_TEMP_DIR(subtitles_of_a_very_long_clip)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
