/* A frame reached by way of a checkpoint is the frame reached from the start, and comes sooner. */
#include "job/frame.h"
#include "support/canvas_fixture.h"
#include "support/check.h"
#include "support/scenes.h"
#include "view/checkpoints.h"

static const char SCENE[] = "duration: 20\nintegrator: {dt: 4ms}\nvideo: {size: 256x144, fps: 10}\n"
                            "system: {type: pendulum, links: [{angle: 120deg}, {angle: 120deg}]}\n";

static const Window WINDOW = {0, 0, 256, 144};

/* Between them they have every kind of state that moves with the clock. */
static const char *const *const VARIANTS[] = {
    SETS("exposure={halo: 0.3, color_by: speed}", "trails=tip", "strobe=0.7", "video.blur=1"),
    SETS("exposure.fade=2", "inset=4", "trails=[{length: all}]",
         "plots=[{y: [kinetic, potential], fit: true, lines: {when: theta2 > 7}},"
         "{y: omega1, window: 3}, {x: theta1, y: omega1}, {x: x2, y: y2, section: omega1}]"),
    SETS("compare.sweep={system.links.2.mass: {from: 1, to: 2, count: 70}}", "plots=[{y: x2}]"),
    SETS("compare.sweep={integrator.dt: [4ms, 5ms, 7ms]}", "exposure.sigma=0.5"),
    SETS("system={type: acrobot, control: swing-up}", "integrator.method=gauss4", "plots=[work]"),
    SETS("system={type: bead, wire: {shape: line, to: [2, -1]}}", "plots=[{y: speed}]"),
    SETS("system={type: mechanism, points: {O: {at: [0, 0], fixed: true}, A: {at: [0.6, 0.3], "
         "mass: 1}},"
         "strings: {s: {through: [O, A], length: 1, restitution: 0.8}}}",
         "plots=[{y: A.y}]"),
};

typedef struct Player {
    Scene *scene;
    Clip *clip;
    Frame *frame;
    Picture picture;
    Diag diag;
} Player;

static void open_player(Player *player, const char *const *sets) {
    *player = (Player){.scene = scene_from_text(SCENE, sets)};
    player->clip = clip_create(player->scene, NULL, &player->diag);
    assert_no_errors(&player->diag);
    assert_true(clip_prepare(player->clip, NULL, &player->diag));
    const Framing framing = framing_of(player->scene->spec.video.size);
    player->frame = frame_create(player->clip, &framing, &player->diag);
    player->picture = picture_make(PIXELS_RGBA16, WINDOW);
}

static void close_player(Player *player) {
    picture_free(&player->picture);
    frame_destroy(player->frame);
    clip_destroy(player->clip);
    scene_release(player->scene);
    diag_free(&player->diag);
}

static void show(Player *player, int64_t index) {
    const Moment moment = timeline_moment(player->clip->timeline, index);
    assert_true(frame_show(player->frame, &moment, progress_whole(NULL, "video"), &player->diag));
    canvas_export(frame_canvas(player->frame), &player->picture);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
static double simulated; /* seconds that any sim's clock has been moved through */
__typeof__(sim_travel) __real_sim_travel;

bool __wrap_sim_travel(Sim *sim, double t, double whole, const ProgressCallback *on_progress) {
    simulated += fmax(t - sim_time(sim), 0);
    return __real_sim_travel(sim, t, whole, on_progress);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void seeking_gives_the_same_frames_for_less(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
        Player seeking, plain;
        open_player(&seeking, VARIANTS[i]);
        open_player(&plain, VARIANTS[i]);
        view_allow_seeking(seeking.clip->view);
        for (int64_t index = 0; index < 200; index += 7) show(&seeking, index);
        for (int jump = 0; jump < 4; jump++) {
            const int64_t index = 40 + (int64_t)(random_bits(&seed) % 150);
            simulated = 0;
            show(&seeking, index);
            assert_between(simulated, 0, 1.1);
            show(&plain, index);
            assert_same_picture(&seeking.picture, &plain.picture, WINDOW);
        }
        close_player(&seeking);
        close_player(&plain);
    }
}

static void a_replay_costs_what_it_replays(void **state) {
    (void)state;
    Player player, fresh;
    const char *const *sets =
        SETS("video.blur=0.5", "timeline=[{until: 20, speed: 10}, {from: 19.5}, {from: 19.5},"
                               "{from: 12, until: 12.5}, {from: 19, until: 19.5}]");
    open_player(&player, sets);
    open_player(&fresh, sets);
    int64_t index = 0;
    for (; index < 20; index++) show(&player, index);
    simulated = 0;
    for (; index < timeline_frame_count(player.clip->timeline); index++) show(&player, index);
    assert_between(simulated, 1.5, 4);
    show(&fresh, index - 1);
    assert_same_picture(&player.picture, &fresh.picture, WINDOW);
    close_player(&player);
    close_player(&fresh);
}

static void they_keep_within_their_budget_and_thin_out_with_distance(void **state) {
    (void)state;
    enum { FITTING = 16 };
    Checkpoints checkpoints = {0};
    for (int t = 1; t <= 1000; t++) /* only their lengths are read */
        assert_true(checkpoints_add(
            &checkpoints, t, (Buffer){.length = ((size_t)CHECKPOINT_MEGABYTES << 20) / FITTING}));
    assert_int_equal(checkpoints.count, FITTING);
    for (int distance = 1; distance < 400; distance++) {
        const Checkpoint *found = checkpoints_find(&checkpoints, 1000 - distance);
        assert_between(1000 - (found ? found->t : 0), distance, 3 * distance);
    }
    checkpoints_free(&checkpoints);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_gives_the_same_frames_for_less),
        cmocka_unit_test(a_replay_costs_what_it_replays),
        cmocka_unit_test(they_keep_within_their_budget_and_thin_out_with_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
