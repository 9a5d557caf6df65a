/* Random scenes render, and frames built from changed tiles equal frames drawn from nothing.
 * To try other seeds: robust_random FIRST COUNT [any word, to print each scene] */
#include "job/frame.h"
#include "robust/random_scene.h"
#include "support/canvas_fixture.h"
#include "support/check.h"
#include "support/scenes.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum {
    MOST_FRAMES = 12,
    MOST_REPORTS = 150, /* an extreme scene may be very long, and is then cancelled */
    HANG_SECONDS = 120  /* of CPU, with no chance to cancel */
};

static uint64_t first_seed = 1, seed_count = 24;
static bool verbose;

/* The display list drops a shape that is not finite, so they are counted on the way in. */
static size_t undefined_shapes;

static void note(Vec2 a, Vec2 b, double size, Colour colour) {
    undefined_shapes += isnan(a.x) || isnan(a.y) || isnan(b.x) || isnan(b.y) || isnan(size) ||
                        isnan(colour.r + colour.g + colour.b + colour.a);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(draw_capsule) __real_draw_capsule;
__typeof__(draw_disc) __real_draw_disc;
__typeof__(draw_ring) __real_draw_ring;
__typeof__(draw_triangle) __real_draw_triangle;
__typeof__(text_draw) __real_text_draw;

void __wrap_draw_capsule(DrawList *list, Vec2 from, Vec2 to, double width, Colour colour) {
    note(from, to, width, colour);
    __real_draw_capsule(list, from, to, width, colour);
}

void __wrap_draw_disc(DrawList *list, Vec2 centre, double radius, Colour colour) {
    note(centre, centre, radius, colour);
    __real_draw_disc(list, centre, radius, colour);
}

void __wrap_draw_ring(DrawList *list, Vec2 centre, double radius, double width, Colour colour) {
    note(centre, centre, radius + width, colour);
    __real_draw_ring(list, centre, radius, width, colour);
}

void __wrap_draw_triangle(DrawList *list, Vec2 a, Vec2 b, Vec2 c, Colour colour) {
    note(a, b, c.x + c.y, colour);
    __real_draw_triangle(list, a, b, c, colour);
}

void __wrap_text_draw(Typesetter *typesetter, DrawList *list, const TextBlock *block, Vec2 at,
                      Colour colour) {
    note(at, at, block->size, colour);
    __real_text_draw(typesetter, list, block, at, colour);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct Attempt {
    uint64_t seed;
    size_t reports, most_reports;
    Progress progress;
    Buffer story; /* the scene and its overrides, to show on failure */
    Diag diag;
} Attempt;

static Attempt attempt;

/* SIGVTALRM ends the test unless this is called again. */
static void wind_watchdog(void) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {HANG_SECONDS, 0}}, NULL);
}

static bool count_report(void *context, const char *stage, double share) {
    (void)context, (void)stage;
    assert_between(share, 0, 1 + 1e-9);
    wind_watchdog();
    return ++attempt.reports <= attempt.most_reports;
}

static void begin(uint64_t seed, size_t most_reports) {
    attempt = (Attempt){random_bits(&(uint64_t){seed}), .most_reports = most_reports,
                        .progress = {count_report, NULL}};
    undefined_shapes = 0;
    wind_watchdog();
    buffer_printf(&attempt.story, "# seed %" PRIu64 "\n", seed);
    random_scene(&attempt.seed, &attempt.story);
}

static void forget(void) {
    buffer_free(&attempt.story);
    diag_free(&attempt.diag);
}

static int tell_of_failure(void **state) {
    (void)state;
    if (attempt.story.data) print_error("%s\n", attempt.story.data);
    forget();
    return 0;
}

static bool show(Frame *frame, const Clip *clip, int64_t index, Picture *picture) {
    const Moment moment = timeline_moment(clip->timeline, index);
    if (!frame_show(frame, &moment, progress_whole(&attempt.progress, "video"), &attempt.diag))
        return false;
    canvas_export(frame_canvas(frame), picture);
    return true;
}

static void assert_defined(Clip *clip) {
    if (!strstr(attempt.story.data, "# has gaps")) assert_int_equal(undefined_shapes, 0);
    for (size_t exposure = 0; exposure < view_exposure_count(clip->view); exposure++)
        assert_true(view_exposure(clip->view, exposure)->transform.scale > 0);
    assert_true(isfinite(clip_luminosity(clip)));
}

/* Shows frames in order, up to a random one, and then that one alone on a new canvas. */
static bool compare_frames(Clip *clip, const Framing *framing) {
    const int64_t count = timeline_frame_count(clip->timeline);
    const int64_t stride = count / MOST_FRAMES + 1;
    const int64_t last = count - 1 - (int64_t)(random_bits(&attempt.seed) % (count / 2 + 1));
    const PixelFormat format = attempt.seed % 3 ? PIXELS_RGBA16 : PIXELS_YUV420;
    const Window window = {0, 0, framing->size.width, framing->size.height};
    Picture built = picture_make(format, window), whole = picture_make(format, window);
    Frame *going = frame_create(clip, framing, &attempt.diag);
    Frame *fresh = frame_create(clip, framing, &attempt.diag);
    bool shown = going && fresh;
    for (int64_t index = last % stride; shown && index <= last; index += stride)
        shown = show(going, clip, index, &built);
    shown = shown && show(fresh, clip, last, &whole);
    if (shown) assert_same_picture(&built, &whole, window);
    if (shown) assert_defined(clip);
    frame_destroy(going);
    frame_destroy(fresh);
    picture_free(&built);
    picture_free(&whole);
    return shown;
}

static bool render(const Scene *scene) {
    if (verbose) print_error("%s\n", attempt.story.data);
    Clip *clip = scene ? clip_create(scene, NULL, &attempt.diag) : NULL;
    bool done =
        clip && diag_ok(&attempt.diag) && clip_prepare(clip, &attempt.progress, &attempt.diag);
    if (done) {
        Framing framing = framing_of(scene->spec.video.size);
        framing.transparent = scene->spec.video.transparent;
        done = compare_frames(clip, &framing);
    }
    clip_destroy(clip);
    return done;
}

static void a_valid_scene_renders(void **state) {
    (void)state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        begin(seed, SIZE_MAX);
        Scene *scene = scene_from_text(attempt.story.data, NULL);
        const bool rendered = render(scene);
        assert_no_errors(&attempt.diag);
        assert_true(rendered);
        scene_release(scene);
        forget();
    }
}

static bool render_extreme(uint64_t seed) {
    begin(seed, MOST_REPORTS);
    Scene *tame = scene_from_text(attempt.story.data, NULL);
    Buffer sets[2] = {0};
    const size_t count = 1 + seed % COUNT_OF(sets);
    for (size_t i = 0; i < count; i++) random_extreme(&attempt.seed, tame, &sets[i]);
    Scene *scene = scene_try(attempt.story.data, SETS(sets[0].data, sets[1].data), &attempt.diag);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&attempt.story, "# --set '%s'\n", sets[i].data);
        buffer_free(&sets[i]);
    }
    const bool rendered = render(scene);
    assert_false(attempt.diag.out_of_memory);
    assert_true(rendered || !diag_ok(&attempt.diag) || attempt.reports > MOST_REPORTS);
    scene_release(scene);
    scene_release(tame);
    forget();
    return rendered;
}

/* Each value is within its own bounds, but may clash with another or blow the motion up. */
static void an_extreme_scene_renders_or_says_why_not(void **state) {
    (void)state;
    size_t rendered = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        rendered += render_extreme(seed);
    assert_true(rendered >= seed_count / 3);
}

int main(int argc, char **argv) {
    if (argc > 2)
        first_seed = strtoull(argv[1], NULL, 10), seed_count = strtoull(argv[2], NULL, 10);
    verbose = argc > 3;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_valid_scene_renders, tell_of_failure),
        cmocka_unit_test_teardown(an_extreme_scene_renders_or_says_why_not, tell_of_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
