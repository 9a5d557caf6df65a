#include "base/format.h"
#include "support/sim_fixture.h"
#include "support/temp_dir.h"

#include <math.h>

static Document *document;

static Scene *load(const char *table, const char *keys, Diag *diag) {
    char yaml[400];
    format_text(yaml, sizeof yaml,
                "parameters: {delay: 0.5}\nsystem: {type: data, file: track.csv, %s", keys);
    temp_dir_save("track.csv", table);
    temp_dir_save("scene.yaml", yaml);
    document = document_read("scene.yaml", diag);
    return scene_load(document, NULL, diag);
}

static SimFixture play(const char *table, const char *keys) {
    Diag diag = {0};
    Scene *scene = load(table, keys, &diag);
    assert_no_errors(&diag);
    return trial_start(scene);
}

static void finish(SimFixture *trial) {
    Scene *scene = trial->scene;
    trial_end(trial);
    scene_free(scene);
    document_free(document);
}

/* The largest error in sin(t), or in a rate of it, from unevenly spaced samples. */
static double largest_error(double step, const char *error) {
    uint64_t seed = 3;
    Buffer table = {0};
    buffer_add(&table, "t,x\n0,0\n");
    for (double t = 0; t < 6;) {
        t += step * random_between(&seed, 0.5, 1.5);
        buffer_printf(&table, "%.17g,%.17g\n", t, sin(t));
    }
    SimFixture trial = play(table.data, "}");
    const Probe *probe = trial_probe(&trial, error);
    double worst = 0;
    for (int i = 100; i < 550; i++) {
        trial_seek(&trial, i / 100.0);
        const double value = fabs(probe_value(trial.sim, probe, 0));
        assert_false(isnan(value));
        worst = fmax(worst, value);
    }
    finish(&trial);
    buffer_free(&table);
    return worst;
}

static void interpolation_is_of_fourth_order(void **state) {
    (void)state;
    const double coarse = largest_error(0.2, "x - sin(t)");
    assert_between(coarse, 0, 5e-5);
    assert_between(coarse / largest_error(0.05, "x - sin(t)"), 128, 512);
    assert_between(largest_error(0.05, "x' - cos(t)"), 0, 1e-5);
    assert_between(largest_error(0.05, "x'' + sin(t)"), 0, 2e-3);
}

static void nothing_reaches_across_a_gap(void **state) {
    (void)state;
    SimFixture trial =
        play("t,x,y\n0,0,7\n1,1,7\n2,2,7\n3,,7\n4,100,7\n5,,7\n6,9,7\n7,8,7\n7,0,7\n8,2,7\n", "}");
    assert_close(trial.duration, 8, 0);
    static const double wanted[][2] = {{1.75, 1.75}, {2, 2},   {4, 100}, {6.5, 8.5},
                                       {7, 0},       {7.5, 1}, {8, 2}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_close(trial_value(&trial, 0, wanted[i][0], "x"), wanted[i][1], 1e-14);
    assert_close(trial_value(&trial, 0, 2, "x'"), 1, 1e-14);
    for (int i = 0; i < 4; i++) {
        assert_true(isnan(trial_value(&trial, 0, 2.5 + i, "x")));
        assert_close(trial_read(&trial, 0, "y"), 7, 0);
    }
    finish(&trial);
    trial = play("t,x\n0,0\n1,0\n2,0\n3,0\n4,0\n5,0\n20,1\n21,1\n22,1\n23,1\n24,1\n", "}");
    assert_true(isnan(trial_value(&trial, 0, 10, "x")));
    assert_close(trial_value(&trial, 0, 20.5, "x"), 1, 0);
    finish(&trial);
}

static void columns_are_renamed_and_computed_for_each_run(void **state) {
    (void)state;
    SimFixture trial =
        play("time (ms),Angle (deg),Arm length (cm),x\n0,0,50,1\n1000,90,50,2\n2000,180,50,3\n",
             "columns: {bob.x: r*sin(theta), bob.y: -r*cos(theta), theta: Angle, r: Arm length "
             "(cm), x: x/100, t: time - delay}}\n"
             "compare: {sweep: {parameters.delay: [0.5, 0]}}");
    assert_close(trial.duration, 2, 0);
    assert_close(trial_value(&trial, 0, 0.5, "theta"), PI / 2, 1e-15);
    assert_close(trial_read(&trial, 1, "theta"), PI / 4, 1e-15);
    assert_close(trial_read(&trial, 0, "bob.x + x"), 0.52, 1e-15);
    finish(&trial);
}

static void pairs_of_columns_are_points(void **state) {
    (void)state;
    Diag diag = {0};
    Arena arena = {0};
    Scene *scene = load("t,x1,x2,y1,y2,O.x,O.y,x3\n0,0,0,0,0,5,6,0\n1,1,2,3,4,5,6,0\n", "}", &diag);
    const ModelClass *class = model_class(scene->spec.system);
    const Model *model =
        class->create(&(ModelSetup){.params = scene->spec.system.params}, &arena, &diag);
    assert_no_errors(&diag);
    assert_true(model->figure.point_count == 3 && model->figure.tip == 1 &&
                model->figure.points[1].number == 2);
    assert_string_equal(model->figure.points[2].name, "O");
    Pose pose;
    assert_true(pose_allocate(&pose, &model->figure, POSE_MOTION, &arena));
    class->pose(model, NULL, 0.5, NULL, POSE_MOTION, &pose);
    assert_true(pose.points[1].x == 1 && pose.points[1].y == 2 && pose.velocities[0].y == 3);
    arena_free(&arena);
    scene_free(scene);
    document_free(document);
}

static void faults_name_their_row_or_column(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"title\nt,x\n0,1\n2,1\n1,1\n", "}", "track.csv:5:1: error: time goes backwards in row 3"},
        {"run,t\n1,0\n1,1\n2,0\n", "}", "holds one run"},
        {"t,x\n0,1\n,1\n2,1\n", "}", "row 2 has no time"},
        {"t,x\n0,1\n", "}", "two rows or more"},
        {"t,x\n1700000000,1\n1700000001,1\n", "}", "{t: t - 1700000000}"},
        {"frame,x\n0,1\n1,1\n", "}", "its columns are frame, x"},
        {"t (frames),x\n0,1\n1,1\n", "}", "not one of time"},
        {"t,x\n0,1\n1,1\n", "columns: {a: X}}", "no column \"X\""},
        {"t,x\n0,1\n1,1\n", "columns: {a: b, b: a}}", "computed from itself"},
        {"t,x\n0,1\n1,1\n", "columns: {v: x'}}", "under \"signals\""},
        {"t,x\n0,1\n1,1\n", "columns: {pi: x}}", "cannot name a column"},
        {"T,x\n0,1\n1,1\n", "}", "taken for the clock"},
        {"t,x\n0,1\n1,1\n", "}\nintegrator: {method: gauss4}", "nothing is integrated"},
        {"t,x\n-1,1\n1,1\n", "}", "{t: t + 1}"},
        {"t,label\n0,1\n1,1\n", "}", "\"label\" is left out"},
        {"t,x\n50,1\n51,1\n", "}", "warning: the table starts at 50 s"},
        {"t,a (g)\n0,1\n1,1\n", "}", "warning: the unit \"g\" is not known"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diag diag = {0};
        Arena arena = {0};
        Scene *scene = load(cases[i][0], cases[i][1], &diag);
        assert_non_null(scene);
        model_class(scene->spec.system)
            ->create(&(ModelSetup){.params = scene->spec.system.params}, &arena, &diag);
        assert_reported(&diag, cases[i][2]);
        arena_free(&arena);
        scene_free(scene);
        document_free(document);
        diag_free(&diag);
    }
}

static void none_has_the_clock(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_from_text("system: none", NULL));
    assert_close(trial.duration, 20, 0);
    assert_close(trial_value(&trial, 0, 1.5, "2*t"), 3, 0);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_TEMP_DIR(interpolation_is_of_fourth_order),
                                       IN_TEMP_DIR(nothing_reaches_across_a_gap),
                                       IN_TEMP_DIR(columns_are_renamed_and_computed_for_each_run),
                                       IN_TEMP_DIR(pairs_of_columns_are_points),
                                       IN_TEMP_DIR(faults_name_their_row_or_column),
                                       cmocka_unit_test(none_has_the_clock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
