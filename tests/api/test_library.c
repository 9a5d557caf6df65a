/* The public interface, used as a host program would. */
#include "marey/marey.h"
#include "support/temp_dir.h"

#include <math.h>
#include <png.h>
#include <pthread.h>
#include <string.h>

static const char SCENE[] = "title: Two $\\theta$\n"
                            "duration: 1\n"
                            "system: {type: pendulum, links: [{angle: 90deg}, {angle: 90deg}]}\n"
                            "integrator: {dt: 4ms}\n"
                            "video: {size: 120x90, fps: 5}\n";

enum { WIDTH = 120, HEIGHT = 90 };
typedef unsigned char Pixels[HEIGHT][WIDTH][4];

#define expect(scene, call, status) expect_status(scene, call, status, __LINE__)

static void expect_status(const MareyScene *scene, MareyStatus got, MareyStatus wanted, int line) {
    for (size_t i = 0; got != wanted && i < marey_message_count(scene); i++)
        print_error("%s", marey_message_text(scene, i));
    if (got != wanted) fail_msg("line %d: status %d, not %d", line, got, wanted);
}

static MareyScene *load(const char *yaml) {
    MareyScene *scene = marey_create();
    assert_non_null(scene);
    expect(scene, marey_load_string(scene, yaml, "mine.yaml"), MAREY_OK);
    return scene;
}

static MareyRender *render_of(const char *first, const char *second) {
    MareyRender *render = marey_render_create();
    marey_render_add_output(render, first);
    if (second) marey_render_add_output(render, second);
    return render;
}

static void draw(MareyScene *scene, double t, Pixels pixels) {
    expect(scene, marey_draw(scene, t, WIDTH, HEIGHT, &pixels[0][0][0], sizeof pixels[0]),
           MAREY_OK);
}

static void messages_tell_of_the_last_call(void **state) {
    (void)state;
    MareyScene *scene = load("system: {type: pendulum, gravity: heavy}\n");
    expect(scene, marey_check(scene), MAREY_BAD_INPUT);
    assert_int_equal(marey_message_count(scene), 1);
    assert_int_equal(marey_message_severity(scene, 0), MAREY_ERROR);
    assert_contains(marey_message_text(scene, 0), "mine.yaml:1:35: error: ");
    assert_null(marey_message_text(scene, 1));
    assert_int_equal(marey_run_count(scene), 0);

    expect(scene, marey_set(scene, "system.gravity", "9.81"), MAREY_OK);
    expect(scene, marey_check(scene), MAREY_OK);
    assert_int_equal(marey_message_count(scene), 0);
    assert_int_equal(marey_run_count(scene), 1);
    expect(scene, marey_set(scene, "system.gravty", "1"), MAREY_BAD_INPUT);
    assert_contains(marey_message_text(scene, 0), "\"gravity\"");
    expect(scene, marey_check(scene), MAREY_OK);
    assert_string_equal(marey_version(), MAREY_VERSION);
    marey_destroy(scene);
}

static void a_fault_found_in_loading_is_not_forgotten(void **state) {
    (void)state;
    MareyScene *scene = marey_create();
    const char *repeated = "system: pendulum\nduration: 1\nduration: 2\n";
    expect(scene, marey_load_string(scene, repeated, NULL), MAREY_BAD_INPUT);
    expect(scene, marey_check(scene), MAREY_BAD_INPUT);
    expect(scene, marey_load_string(scene, SCENE, NULL), MAREY_OK);
    expect(scene, marey_check(scene), MAREY_OK);
    marey_destroy(scene);
}

static void misuse_is_an_error(void **state) {
    (void)state;
    MareyScene *scene = marey_create();
    MareyRender *render = marey_render_create();
    Pixels pixels;
    unsigned char *first = &pixels[0][0][0];
    double time = 0, value = 0;
    expect(scene, marey_check(scene), MAREY_BAD_INPUT);
    expect(scene, marey_set(scene, "duration", "1"), MAREY_BAD_INPUT);
    expect(scene, marey_load_file(scene, "absent.yaml"), MAREY_BAD_INPUT);
    expect(scene, marey_load_string(scene, NULL, NULL), MAREY_BAD_INPUT);
    expect(scene, marey_load_string(scene, SCENE, NULL), MAREY_OK);
    expect(scene, marey_render(scene, render), MAREY_BAD_INPUT);
    marey_render_add_output(render, "a.mp4");
    marey_render_set_range(render, -1, NAN);
    expect(scene, marey_render(scene, render), MAREY_BAD_INPUT);
    expect(scene, marey_draw(scene, 0, WIDTH, HEIGHT, first, WIDTH), MAREY_BAD_INPUT);
    expect(scene, marey_draw(scene, 0, WIDTH, 0, first, sizeof pixels[0]), MAREY_BAD_INPUT);
    expect(scene, marey_draw(scene, 2, WIDTH, HEIGHT, first, sizeof pixels[0]), MAREY_BAD_INPUT);
    expect(scene, marey_draw(scene, NAN, WIDTH, HEIGHT, first, sizeof pixels[0]), MAREY_BAD_INPUT);
    expect(scene, marey_read(scene, "t", 1, &time, &value, 1), MAREY_BAD_INPUT);
    expect(scene, marey_read(scene, "thetta1", 0, &time, &value, 1), MAREY_BAD_INPUT);
    assert_contains(marey_message_text(scene, 0), "\"theta1\"");
    assert_int_equal(temp_dir_count(), 0);
    marey_render_destroy(render);
    marey_destroy(scene);
}

static void a_frame_is_the_still_whatever_came_before(void **state) {
    (void)state;
    MareyScene *scene = load(SCENE);
    Pixels first, other, again, saved;
    draw(scene, 0.7, first);
    draw(scene, 1, other);
    assert_memory_not_equal(first, other, sizeof first);

    MareyRender *render = render_of("a.png", NULL);
    marey_render_set_instant(render, 0.7);
    expect(scene, marey_render(scene, render), MAREY_OK);
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, "a.png"));
    png.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&png, NULL, saved, 0, NULL));
    assert_memory_equal(first, saved, sizeof first);

    double time = 0.9, value = 0;
    draw(scene, 0.2, other);
    expect(scene, marey_read(scene, "x2", 0, &time, &value, 1), MAREY_OK);
    draw(scene, 0.7, again);
    assert_memory_equal(first, again, sizeof first);
    expect(scene, marey_draw(scene, 0.5, 30, 80, &other[0][0][0], sizeof other[0]), MAREY_OK);
    draw(scene, 0.7, again);
    assert_memory_equal(first, again, sizeof first);

    expect(scene, marey_load_file(scene, "a.png"), MAREY_OK);
    draw(scene, 0.7, again);
    assert_memory_equal(first, again, sizeof first);
    marey_render_destroy(render);
    marey_destroy(scene);
}

static void drawing_keeps_within_its_rows(void **state) {
    (void)state;
    MareyScene *scene = load(SCENE);
    Pixels pixels;
    memset(pixels, 7, sizeof pixels);
    expect(scene, marey_draw(scene, 1, 37, 21, &pixels[0][0][0], sizeof pixels[0]), MAREY_OK);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(pixels[y][x][3], x < 37 && y < 21 ? 255 : 7);
    marey_destroy(scene);
}

static void signals_follow_the_closed_form(void **state) {
    (void)state;
    MareyScene *scene = load("system: {type: pendulum, links: [{angle: 1e-5rad}]}\n"
                             "compare: {sweep: {system.gravity: [4, 9]}}\n");
    double duration = 0, values[4];
    expect(scene, marey_duration(scene, &duration), MAREY_OK);
    assert_close(duration, 20, 0);
    assert_int_equal(marey_run_count(scene), 2);
    assert_string_equal(marey_signal_name(scene, 0), "t");
    assert_null(marey_signal_name(scene, marey_signal_count(scene)));
    const double times[] = {0, 2.34567, 0.5, 3};
    for (size_t run = 0; run < 2; run++) {
        expect(scene, marey_read(scene, "theta1 * 1e5", run, times, values, 4), MAREY_OK);
        for (size_t i = 0; i < 4; i++) assert_close(values[i], cos((run + 2.0) * times[i]), 1e-8);
    }
    marey_destroy(scene);
}

typedef struct ProgressLog {
    const char *cancel_in; /* a stage; NULL to let it finish */
    const char *stage;
    double share;
    Buffer stages;
} ProgressLog;

static int log_progress(void *context, const char *stage, double share) {
    ProgressLog *log = context;
    const bool same = log->stage && !strcmp(stage, log->stage);
    assert_between(share, same ? log->share - 1e-9 : 0, 1);
    if (!same) buffer_printf(&log->stages, "%s ", stage);
    log->stage = stage;
    log->share = share;
    return log->cancel_in && !strcmp(stage, log->cancel_in);
}

static void any_stage_can_be_cancelled(void **state) {
    (void)state;
    MareyScene *scene = load(SCENE);
    MareyRender *render = render_of("a.gif", "a.png");
    marey_render_add_output(render, "a.csv");
    const char *const stages[] = {"simulating", "metering", "palette",  "video",
                                  "still",      "data",     "finishing"};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        ProgressLog log = {.cancel_in = stages[i]};
        marey_set_progress(scene, log_progress, &log);
        expect(scene, marey_render(scene, render), MAREY_CANCELLED);
        assert_string_equal(log.stage, stages[i]);
        assert_int_equal(marey_message_count(scene), 0);
        assert_int_equal(temp_dir_count(), 0);
        buffer_free(&log.stages);
    }
    ProgressLog log = {0};
    marey_set_progress(scene, log_progress, &log);
    expect(scene, marey_render(scene, render), MAREY_OK);
    assert_contains(buffer_text(&log.stages), "simulating metering palette video still data ");
    assert_int_equal(temp_dir_count(), 3);
    buffer_free(&log.stages);
    marey_render_destroy(render);
    marey_destroy(scene);
}

typedef struct RenderCall {
    const char *video, *still, *theme;
    MareyStatus status;
} RenderCall;

/* cmocka's assertions belong to the main thread. */
static void *run_render_call(void *context) {
    RenderCall *call = context;
    MareyScene *scene = marey_create();
    MareyRender *render = render_of(call->video, call->still);
    marey_set_threads(scene, 2);
    call->status = marey_load_string(scene, SCENE, NULL);
    if (!call->status) call->status = marey_set(scene, "style.theme", call->theme);
    if (!call->status) call->status = marey_render(scene, render);
    marey_render_destroy(render);
    marey_destroy(scene);
    return NULL;
}

static void two_renders_in_two_threads(void **state) {
    (void)state;
    RenderCall together[] = {{"a.mp4", "a.png", "dark", MAREY_OK},
                             {"b.mp4", "b.png", "light", MAREY_OK}};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_render_call, &together[i]), 0);
    for (size_t i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    for (size_t i = 0; i < 2; i++) {
        RenderCall alone = {"alone.mp4", "alone.png", together[i].theme, MAREY_OK};
        run_render_call(&alone);
        assert_int_equal(together[i].status, MAREY_OK);
        assert_true(temp_dir_same(together[i].video, alone.video));
        assert_true(temp_dir_same(together[i].still, alone.still));
    }
    assert_false(temp_dir_same("a.png", "b.png"));
}

static void draw_clip(MareyScene *scene, double seconds, Pixels pixels) {
    expect(scene,
           marey_draw_clip(scene, seconds, WIDTH, HEIGHT, &pixels[0][0][0], sizeof pixels[0]),
           MAREY_OK);
}

static void a_film_is_drawn_by_playing_time(void **state) {
    (void)state;
    static Pixels alone, in_film;
    MareyScene *scene = load("duration: 1\nsystem: pendulum\nvideo: {fps: 5}\n");
    MareyScene *film = load("transition: 0.4\nvideo: {size: 120x90, fps: 5}\nscenes:\n"
                            "- scene: {duration: 2, system: pendulum, style: {theme: light}}\n"
                            "- scene: {duration: 1, system: pendulum}\n");
    double seconds = 0;
    expect(film, marey_clip_duration(film, &seconds), MAREY_OK);
    assert_close(seconds, 3.4, 1e-12);
    draw(scene, 0.6, alone);
    draw_clip(film, 3, in_film);
    assert_memory_equal(alone, in_film, sizeof alone);

    MareyRender *render = render_of("a.pdf", "a.mp4");
    marey_render_set_handout(render, 1);
    marey_render_set_segments(render, 1);
    expect(film, marey_render(film, render), MAREY_OK);
    assert_int_equal(temp_dir_count(), 3);
    draw_clip(film, 2.2, in_film);
    assert_between(in_film[0][0][0], 60, 120); /* two thirds of the way from light to dark */
    draw_clip(film, 3, in_film);
    assert_memory_equal(alone, in_film, sizeof alone);

    expect(film, marey_draw_clip(film, 3.5, WIDTH, HEIGHT, &alone[0][0][0], sizeof alone[0]),
           MAREY_BAD_INPUT);
    expect(film, marey_draw_clip(film, NAN, WIDTH, HEIGHT, &alone[0][0][0], sizeof alone[0]),
           MAREY_BAD_INPUT);
    expect(film, marey_duration(film, &seconds), MAREY_BAD_INPUT);
    assert_contains(marey_message_text(film, 0), "a film has no signals");
    marey_render_destroy(render);
    marey_destroy(film);
    marey_destroy(scene);
}

static void measures_are_read_by_name_and_run(void **state) {
    (void)state;
    MareyScene *scene = load("duration: 5\nsystem: {type: pendulum, links: [{angle: 0.1deg}]}\n"
                             "measures: {swing: {period: theta1}}\n"
                             "compare: {runs: [{label: Earth, set: {system.gravity: 9.81}},\n"
                             "                 {label: Heavy, set: {system.gravity: 25}}]}\n");
    expect(scene, marey_check(scene), MAREY_OK);
    assert_int_equal(marey_measure_count(scene), 1);
    assert_string_equal(marey_measure_name(scene, 0), "swing");
    assert_string_equal(marey_run_label(scene, 1), "Heavy");
    assert_null(marey_measure_name(scene, 1));
    assert_null(marey_run_label(scene, 2));
    double value = 0;
    expect(scene, marey_read_measure(scene, "swing", 1, &value), MAREY_OK);
    assert_close(value, 2 * M_PI / 5, 1e-5);
    expect(scene, marey_read_measure(scene, "swing", 2, &value), MAREY_BAD_INPUT);
    expect(scene, marey_read_measure(scene, "swign", 0, &value), MAREY_BAD_INPUT);
    assert_contains(marey_message_text(scene, 0), "did you mean \"swing\"");
    assert_true(isnan(value));
    marey_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_tell_of_the_last_call),
        cmocka_unit_test(a_fault_found_in_loading_is_not_forgotten),
        IN_TEMP_DIR(misuse_is_an_error),
        IN_TEMP_DIR(a_frame_is_the_still_whatever_came_before),
        cmocka_unit_test(drawing_keeps_within_its_rows),
        cmocka_unit_test(signals_follow_the_closed_form),
        IN_TEMP_DIR(a_film_is_drawn_by_playing_time),
        cmocka_unit_test(measures_are_read_by_name_and_run),
        IN_TEMP_DIR(any_stage_can_be_cancelled),
        IN_TEMP_DIR(two_renders_in_two_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
