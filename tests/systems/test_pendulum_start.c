/* The ways to start a pendulum: in its modes, from positions, and by dragging. */
#include "base/format.h"
#include "support/pendulums.h"

static void assert_described(const char *yaml, const char *const *sets, const char *text) {
    SimFixture trial = trial_of(yaml, sets);
    Buffer facts = {0};
    sim_describe(trial.sim, &facts);
    if (*text)
        assert_contains(buffer_text(&facts), text);
    else
        assert_int_equal(facts.length, 0);
    buffer_free(&facts);
    trial_end(&trial);
}

static void the_periods_are_described(void **state) {
    (void)state;
    assert_described(HIGH_RELEASE, NULL, "modes: 2.6215 s, 1.085861 s\n");
    assert_described(
        HIGH_RELEASE,
        SETS("system.gravity=9.81", "system.links.2.mass=0.9", "system.links.2.length=0.9"),
        "2.541331 s, 1.089868 s\n");
    assert_described(HIGH_RELEASE, SETS("system.gravity=0"), "");
    assert_described(HIGH_RELEASE "compare: {sweep: {system.links.all.length: [1, 4]}}", NULL,
                     "\nrun 2: periods of the normal modes: 5.243 s");
    /* Near a continuous chain's 4 pi sqrt(L / g) over the first zero of J0, which is 1.66865 s. */
    assert_described("system: {type: pendulum, links: {length: 0.1mm, count: 10000}}", NULL,
                     "modes: 1.6686");
}

static void two_equal_links_have_the_textbook_modes(void **state) {
    (void)state;
    SimFixture trial = trial_of("system: {type: pendulum, modes: {amplitude: 0.1rad}}", NULL);
    assert_state(&trial, 0, 1e-15, 0.1 / sqrt(2), 0.1, 0, 0);
    trial_end(&trial);
    trial = trial_of("system: {type: pendulum, links: [{angle: 1rad}, {}], modes: [1, 2]}", NULL);
    assert_state(&trial, 0, 1e-15, 1 + sqrt(2) * PI / 18, 0, 0, 0);
    trial_end(&trial);
}

/* In a tiny mode each link's acceleration is -omega^2 times its angle. Returns omega^2. */
static double mode_stiffness(const char *yaml, size_t number) {
    char setting[64];
    format_text(setting, sizeof setting, "system.modes={number: %zu, amplitude: 1e-12rad}", number);
    SimFixture trial = trial_of(yaml, SETS(setting));
    const Model *model = sim_model(trial.sim, 0);
    const size_t n = model->coordinates;
    double *dydt = NEW(double, model->size + model->scratch);
    assert_non_null(dydt);
    model->class->derivative(model, dydt + model->size, 0, model->start, dydt);
    size_t widest = 0;
    for (size_t i = 0; i < n; i++)
        if (fabs(model->start[i]) > fabs(model->start[widest])) widest = i;
    assert_close(fabs(model->start[widest]), 1e-12, 0);
    assert_true(model->start[0] >= 0);
    const double stiffness = -dydt[n + widest] / model->start[widest];
    for (size_t i = 0; i < n; i++) assert_close(-dydt[n + i] / stiffness, model->start[i], 1e-20);
    mem_free(dydt);
    trial_end(&trial);
    return stiffness;
}

static void assert_modes_in_order(const char *yaml, size_t count) {
    double last = 0;
    for (size_t number = 1; number <= count; number++) {
        const double stiffness = mode_stiffness(yaml, number);
        assert_true(stiffness > last);
        last = stiffness;
    }
}

static void any_links_have_their_modes(void **state) {
    (void)state;
    assert_close(mode_stiffness("system: {type: pendulum, links: {length: 2}}", 1), 9.80665 / 2,
                 1e-12);
    assert_modes_in_order("system: {type: pendulum, links: {length: 1cm, count: 200}}", 200);
    uint64_t seed = 4;
    for (size_t n = 2; n < 14; n++) {
        Buffer yaml = {0};
        buffer_add(&yaml, "system:\n  type: pendulum\n  links:\n");
        for (size_t i = 0; i < n; i++) {
            const double mass = exp(random_between(&seed, -3, 3));
            buffer_printf(&yaml, "  - {mass: %g, length: %g}\n", mass,
                          random_between(&seed, 0.1, 3));
        }
        assert_modes_in_order(buffer_text(&yaml), n);
        buffer_free(&yaml);
    }
}

#define PLACED "system: {type: pendulum, links: [{position: [3, -4]}, {position: [3, -2]}, {}]}"

static void positions_give_lengths_and_angles(void **state) {
    (void)state;
    SimFixture trial = trial_of(PLACED, NULL);
    assert_state(&trial, 0, 1e-15, atan2(3, 4), PI, 0);
    assert_close(trial_read(&trial, 0, "hypot(x3 - 3, y3 + 3)"), 0, 1e-14);
    assert_close(trial_value(&trial, 0, 1, "hypot(x1, y1)"), 5, 1e-14);
    trial_end(&trial);
}

static void faulty_starts_are_explained(void **state) {
    (void)state;
    trial_refused(HIGH_RELEASE, SETS("system.modes=3"), "a pendulum of 2 links has no mode 3");
    trial_refused(PLACED, SETS("system.links.2.position=[3, -4]"), "makes link 2 too short");
    trial_refused(PLACED, SETS("system.links.1.position=[0, 0]"), "makes link 1 too short");
    trial_refused(PLACED, SETS("system.links.1.position=[1e50, 0]"), "longer than");
    trial_refused(HIGH_RELEASE, SETS("system.links.1.mass=0"), "mass");
    trial_refused("system: {type: pendulum, links: [{count: 10000}, {}]}", NULL, "10000");
    trial_warned(PLACED, SETS("system.links.1.length=2"), "\"length\" has no effect");
    trial_warned(PLACED, SETS("system.links.1.angle=2deg"), "\"angle\" has no effect");
}

/* Drags a bob at t = 0.3, starts again with the settings, and gives where that bob is. */
static Vec2 drag_and_restart(const char *yaml, size_t bob, Vec2 target) {
    SimFixture trial = trial_of(yaml, NULL);
    Buffer settings = {0};
    sim_seek(trial.sim, 0.3);
    assert_false(sim_drag(trial.sim, 0, 0, target, &settings));
    assert_true(sim_drag(trial.sim, 0, bob, target, &settings));
    trial_end(&trial);

    const char *sets[32] = {0};
    char *rest = settings.data;
    for (size_t i = 0; i + 1 < COUNT_OF(sets) && *rest; i++) sets[i] = strsep(&rest, "\n");
    trial = trial_of(yaml, sets);
    assert_close(trial_read(&trial, 0, "kinetic"), 0, 0);
    const Vec2 point = sim_pose(trial.sim, 0, POSE_POINTS)->points[bob];
    trial_end(&trial);
    buffer_free(&settings);
    return point;
}

static void assert_dragged(const char *yaml, size_t bob, Vec2 target, Vec2 want) {
    assert_close(vec_length(vec_sub(drag_and_restart(yaml, bob, target), want)), 0, 1e-4);
}

static void a_dragged_bob_starts_at_rest_where_it_was_put(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 30; round++) {
        const double x = random_between(&seed, -1.4, 1.4);
        const Vec2 target = {x, random_between(&seed, -1.4, 1.4)};
        assert_dragged(THREE_LINKS, 3, target, target);
        assert_dragged("system: {type: pendulum, modes: [1, 2]}", 2, target, target);
    }
    assert_dragged("system: pendulum", 2, (Vec2){0, -1}, (Vec2){0, -1}); /* from a straight line */
    assert_dragged("system: pendulum", 2, (Vec2){0, 0}, (Vec2){0, 0});
    assert_dragged(PLACED, 2, (Vec2){-4, 1}, (Vec2){-4, 1});
}

static void a_bob_dragged_out_of_reach_comes_as_near_as_it_can(void **state) {
    (void)state;
    assert_dragged(THREE_LINKS, 3, (Vec2){30, 0}, (Vec2){2.1, 0});
    assert_dragged(THREE_LINKS, 1, (Vec2){0, 0.2}, (Vec2){0, 1});
    assert_dragged(PLACED, 2, (Vec2){-1, 0}, (Vec2){-3, 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_periods_are_described),
        cmocka_unit_test(two_equal_links_have_the_textbook_modes),
        cmocka_unit_test(any_links_have_their_modes),
        cmocka_unit_test(positions_give_lengths_and_angles),
        cmocka_unit_test(faulty_starts_are_explained),
        cmocka_unit_test(a_dragged_bob_starts_at_rest_where_it_was_put),
        cmocka_unit_test(a_bob_dragged_out_of_reach_comes_as_near_as_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
