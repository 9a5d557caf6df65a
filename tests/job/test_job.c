#include "job/arrange.h"
#include "job/job.h"
#include "job/names.h"
#include "support/scenes.h"
#include "support/temp_dir.h"

#include <string.h>

static const char SCENE[] = "title: A title\n"
                            "duration: 1.5\n"
                            "system: {type: pendulum, links: [{angle: 90deg}, {angle: 90deg}]}\n"
                            "integrator: {dt: 4ms}\n"
                            "video: {size: 200x150, fps: 4}\n";

typedef struct Loaded {
    Scene *scene;
    Clip *clip;
    Diag diag;
} Loaded;

static Loaded load(const char *const *sets, Pool *pool) {
    Loaded loaded = {.scene = scene_from_text(SCENE, sets)};
    loaded.clip = clip_create(loaded.scene, pool, &loaded.diag);
    assert_no_errors(&loaded.diag);
    assert_non_null(loaded.clip);
    return loaded;
}

static void unload(Loaded *loaded) {
    assert_no_errors(&loaded->diag);
    clip_destroy(loaded->clip);
    scene_release(loaded->scene);
    diag_free(&loaded->diag);
}

static void render(Loaded *loaded, const char *path, Request request) {
    request.outputs = &path;
    request.output_count = 1;
    Outcome outcome;
    Movie *movie = movie_of_scene(loaded->clip->scene, loaded->clip, &loaded->diag);
    const bool done = movie && job_render(movie, &request, NULL, &outcome, &loaded->diag);
    movie_destroy(movie);
    assert_no_errors(&loaded->diag);
    assert_true(done);
    assert_string_equal(outcome.paths[0], path);
    outcome_free(&outcome);
}

static void bands_equal_one_piece(void **state) {
    (void)state;
    const char *const *variations[] = {
        SETS("exposure.halo=0.3", "plots=[energy]", "trails=[{length: 1}]"),
        SETS("style.theme=light", "still={size: 151x203, depth: 16, transparent: true}"),
        SETS("exposure.fade=0.5", "exposure.color_by=t", "strobe={every: 0.5}"),
        SETS("compare={layout: grid, sweep: {system.gravity: [5, 9, 12]}}"),
        SETS("still.sheet=4"),
    };
    Pool *pool = pool_create(3);
    for (size_t i = 0; i < COUNT_OF(variations); i++) {
        const Excerpt excerpt = {.at = {.given = true, .value = 1.2345}};
        Loaded whole = load(variations[i], NULL), banded = load(variations[i], pool);
        render(&whole, "whole.png", (Request){.excerpt = excerpt});
        render(&banded, "banded.png", (Request){.excerpt = excerpt, .exposure_budget = 1});
        if (!temp_dir_same("whole.png", "banded.png")) fail_msg("variation %zu differs", i);
        unload(&whole);
        unload(&banded);
    }
    pool_destroy(pool);
}

static double metered(const char *const *sets, Size shape) {
    Loaded loaded = load(sets, NULL);
    assert_true(clip_arrange(loaded.clip, &(Arrangement){.shape = shape}, NULL, &loaded.diag));
    const double luminosity = clip_luminosity(loaded.clip);
    unload(&loaded);
    return luminosity;
}

/* A lamp at rest gives E = T exp(-r^2 / 2 sigma^2) over a square of side
 * 8 sigma. Its brightest 3% fill a disc with pi r^2 = 0.03 * 64 sigma^2. */
static void luminosity_meets_its_closed_form(void **state) {
    (void)state;
    const char *const *resting = SETS("system.links.all.angle=0", "exposure.sigma=10");
    const double wanted = 1.6 / (1.5 * exp(-0.03 * 64 / (2 * PI)));
    const double luminosity = metered(resting, (Size){1920, 1080});
    assert_close(luminosity, wanted, 0.02 * wanted);
    assert_close(metered(resting, (Size){32, 18}), luminosity, 0);
}

static void light_that_is_absent_or_given_is_not_metered(void **state) {
    (void)state;
    const Size shape = {16, 9};
    assert_close(metered(SETS("exposure=false"), shape), 0, 0);
    assert_close(metered(SETS("exposure.luminosity=50"), shape), 0, 0);
    assert_close(metered(SETS("exposure.from=100"), shape), 0, 0);
}

static void fading_light_is_metered_at_its_brightest(void **state) {
    (void)state;
    const Size shape = {16, 9};
    const double lasting = metered(SETS("exposure.to=0.5"), shape);
    assert_between(metered(SETS("exposure.to=0.5", "exposure.fade=0.1"), shape), lasting,
                   30 * lasting);
}

/* As a batch does it: survey all, merge, meter all, and only then render. */
static void clips_can_share_their_scales(void **state) {
    (void)state;
    Loaded clips[] = {load(NULL, NULL), load(SETS("system.links.all.angle=5deg"), NULL)};
    const char *path = "shared.png";
    Request request = {.outputs = &path, .output_count = 1};
    for (size_t i = 0; i < 2; i++) assert_true(clip_survey(clips[i].clip, NULL, &clips[i].diag));
    for (size_t i = 0; i < 2; i++)
        scales_merge(view_scales(clips[i].clip->view), view_scales(clips[1 - i].clip->view));
    Luminosities shared = {0};
    for (size_t i = 0; i < 2; i++)
        assert_true(job_meter(clips[i].clip, &request, NULL, &shared, &clips[i].diag));
    assert_int_equal(temp_dir_count(), 0);
    assert_close(shared.video, 0, 0);
    assert_close(shared.still, clip_luminosity(clips[1].clip), 0); /* the slower lamp's */
    assert_true(shared.still < clip_luminosity(clips[0].clip));
    assert_memory_equal(&view_exposure(clips[0].clip->view, 0)->transform,
                        &view_exposure(clips[1].clip->view, 0)->transform, sizeof(Transform));

    for (size_t i = 0; i < 2; i++) {
        render(&clips[i], "own.png", (Request){0});
        render(&clips[i], path, (Request){.luminosities = shared});
        assert_int_equal(temp_dir_same("own.png", path), i == 1);
        unload(&clips[i]);
    }
}

static void expect_segment_name(const char *path, size_t count, const char *name,
                                const char *wanted) {
    Arena arena = {0};
    assert_string_equal(name_segment(&arena, path, 7, count, name), wanted);
    arena_free(&arena);
}

static void names_are_readable_and_safe(void **state) {
    (void)state;
    expect_segment_name("a.b/talk.mp4", 9, "The Fall", "a.b/talk-07-the-fall.mp4");
    expect_segment_name("talk.mp4", 100, "../../%d: \"x\"\n", "talk-007-d-x.mp4");
    expect_segment_name("f-%03d.png", 9, "Fall", "f-07-fall-%03d.png");
    expect_segment_name("f/%d.png", 9, "Fall", "f/07-fall-%d.png");
    expect_segment_name("talk.mp4", 9, "?!", "talk-07.mp4");
    expect_segment_name("talk.mp4", 9, "été — 振り子", "talk-07-été-振り子.mp4");
    expect_segment_name("talk.mp4", 9, "Маятник ✅ 79 µm\uFEFFलोलक",
                        "talk-07-маятник-79-µm-लोलक.mp4");

    Buffer text = {0}, slug = {0};
    for (int i = 0; i < 100; i++) buffer_add(&text, "振");
    name_add_slug(buffer_text(&text), &slug);
    assert_int_equal(slug.length, 20 * strlen("振"));
    buffer_free(&text);
    buffer_free(&slug);
}

static void an_excerpt_comes_back_exactly(void **state) {
    (void)state;
    const Excerpt excerpt = {.from = {.given = true, .value = 1.0 / 3}, .chapter = 12};
    Buffer recipe = {0};
    buffer_add(&recipe, "title: \"# excerpt: at=1\"");
    assert_false(excerpt_read(buffer_text(&recipe), NOWHERE).at.given);
    excerpt_write(&excerpt, &recipe);
    const Excerpt read = excerpt_read(buffer_text(&recipe), NOWHERE);
    assert_close(read.from.value, 1.0 / 3, 0);
    assert_true(read.from.given && !read.to.given && !read.at.given && read.chapter == 12);
    assert_false(excerpt_read("", NOWHERE).remembered);
    buffer_free(&recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TEMP_DIR(bands_equal_one_piece),
        cmocka_unit_test(luminosity_meets_its_closed_form),
        cmocka_unit_test(light_that_is_absent_or_given_is_not_metered),
        cmocka_unit_test(fading_light_is_metered_at_its_brightest),
        IN_TEMP_DIR(clips_can_share_their_scales),
        cmocka_unit_test(names_are_readable_and_safe),
        cmocka_unit_test(an_excerpt_comes_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
