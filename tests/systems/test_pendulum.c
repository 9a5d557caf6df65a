/* The pendulum's motion and forces. Its reference values come from the Lagrangian equations. */
#include "support/pendulums.h"
#include "systems/pendulum/pendulum.h"

static void assert_tensions(SimFixture *trial, double t, double first, double second) {
    assert_close(trial_value(trial, 0, t, "tension1"), first, 1e-7);
    assert_close(sim_pose(trial->sim, 0, POSE_FORCES)->tensions[1], second, 1e-7);
}

static void the_high_release_matches_its_table(void **state) {
    (void)state;
    SimFixture trial = trial_of(HIGH_RELEASE, SETS("integrator.dt=0.1ms"));
    assert_close(trial_value(&trial, 0, 0, "energy"), 14.709975, 1e-12);
    assert_close(sim_model(trial.sim, 0)->energy_scale, 29.41995, 1e-12);
    assert_tensions(&trial, 0, -9.80665, -4.903325);
    assert_state(&trial, 1, 1e-10, -0.2927467235, -0.9370788251, -5.1330332009, -2.4335045028);
    assert_tensions(&trial, 1, 56.0035454, 25.3484209);
    assert_state(&trial, 5, 1e-10, -2.0752627665, -1.5966510052, -1.9685691985, -0.5452008588);
    assert_tensions(&trial, 5, -1.2090770, -0.3879876);
    trial_end(&trial);
}

static void the_headline_matches_its_table(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("double-pendulum", NULL));
    assert_state(&trial, 1, 1e-10, -0.7376496429, -1.1177836401, -3.7978116211, -1.0961974257);
    assert_tensions(&trial, 1, 37.4604694, 16.9900271);
    assert_state(&trial, 5, 1e-10, -0.3239037415, -0.6052280271, 1.9639873449, 5.6975672423);
    assert_tensions(&trial, 5, 46.9990096, 35.2266911);
    assert_close(trial_peak(&trial, 0, 10, "tension1"), 122.30, 0.01);
    assert_close(trial_peak(&trial, 0, 10, "-tension1"), 2.295, 0.001);
    assert_close(trial_peak(&trial, 0, 10, "tension2"), 106.82, 0.01);
    assert_close(trial_peak(&trial, 0, 10, "-x2"), 1.8925, 1e-4);
    assert_close(trial_peak(&trial, 0, 10, "y2"), 0.3869, 1e-4);
    assert_between(trial_peak(&trial, 0, 60, "y2"), 0.38, 9.0 / 19);
    assert_between(sim_largest_drift(trial.sim), 1e-11, 3e-10);
    trial_reviewed(&trial, NULL);
    trial_end(&trial);
}

/* Every release must draw the same picture. Only a corrected result may change this number. */
static void the_headline_ends_in_the_same_bits_everywhere(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("double-pendulum", NULL));
    sim_seek(trial.sim, 60);
    assert_int_equal(state_hash(trial.sim, 0), 0xE2138E11AC09AC14);
    trial_end(&trial);
}

static void three_links_match_their_table(void **state) {
    (void)state;
    SimFixture trial = trial_of(THREE_LINKS, SETS("integrator.dt=0.05ms"));
    assert_close(trial_value(&trial, 0, 0, "energy"), -27.8217690047, 1e-10);
    assert_tensions(&trial, 0, 5.3923724891, 0.0283707649);
    assert_state(&trial, 1, 2e-9, -0.422228877, -0.669360119, 1.669648879);
    trial_end(&trial);

    const char *const methods[] = {"integrator.method=rk4", "integrator.method=gauss4"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        trial = trial_of(THREE_LINKS,
                         SETS("integrator.dt=0.1ms", "system.links.all.damping=0.1", methods[i]));
        assert_tensions(&trial, 0, 4.7570030582, -0.2914398868);
        assert_state(&trial, 1, 2e-9, -0.132682675, -1.032384938, 0.683446819);
        assert_true(trial_read(&trial, 0, "work") < -1);
        assert_close(trial_read(&trial, 0, "energy - work"), -27.8217690047, 1e-8);
        trial_end(&trial);
    }
}

enum { MOST = 9, SCRATCH = 256 };

/* A random pendulum in a random state, with what its model makes of it. */
typedef struct RandomPendulum {
    size_t n;
    PendulumLink links[MOST + 1];
    PendulumParams params;
    double below[MOST]; /* the mass that hangs from each link */
    Arena arena;
    const Model *model;
    double scratch[SCRATCH], dydt[2 * MOST + 1];
} RandomPendulum;

static void draw_sample(RandomPendulum *s, uint64_t *seed) {
    *s = (RandomPendulum){.n = 1 + random_bits(seed) % MOST};
    const double damping = (double)(random_bits(seed) % 2);
    for (size_t i = s->n; i-- > 0;) {
        PendulumLink *link = &s->links[i];
        link->length = random_between(seed, 0.2, 2);
        link->mass = random_between(seed, 0.1, 3);
        link->angle = random_between(seed, -20, 20);
        link->velocity = random_between(seed, -5, 5);
        link->damping = random_between(seed, 0, damping);
        link->position = (Vec2){NAN, NAN};
        s->below[i] = link->mass + (i + 1 < s->n ? s->below[i + 1] : 0);
    }
    s->params = (PendulumParams){.gravity = random_between(seed, 0, 20), .links = {s->links, s->n}};
    Diag diag = {0};
    s->model =
        pendulum_class.create(&(ModelSetup){.params = &s->params, .dt = NAN}, &s->arena, &diag);
    assert_non_null(s->model);
    assert_true(s->model->scratch <= SCRATCH);
    pendulum_class.derivative(s->model, s->scratch, 0, s->model->start, s->dydt);
}

static double joint_torque(const RandomPendulum *s, size_t i) {
    return -s->links[i].damping * (s->links[i].velocity - (i ? s->links[i - 1].velocity : 0));
}

static double coupling(const RandomPendulum *s, size_t i, size_t j) {
    return s->below[max_size(i, j)] * s->links[i].length * s->links[j].length;
}

static void the_lagrangian_residuals_vanish(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < 500; round++) {
        RandomPendulum s;
        draw_sample(&s, &seed);
        double z[2 * MOST + 1], dzdt[2 * MOST + 1], back[2 * MOST + 1];
        pendulum_class.to_canonical(s.model, s.scratch, 0, s.model->start, z);
        pendulum_class.from_canonical(s.model, s.scratch, 0, z, back);
        pendulum_class.canonical_derivative(s.model, s.scratch, 0, z, dzdt);
        for (size_t i = 0; i < s.n; i++) {
            const PendulumLink *a = &s.links[i];
            const double applied = joint_torque(&s, i) - joint_torque(&s, i + 1) -
                                   s.params.gravity * s.below[i] * a->length * sin(a->angle);
            double inertial = 0, momentum = 0, force = applied;
            for (size_t j = 0; j < s.n; j++) {
                const double bend = a->angle - s.links[j].angle, rate = s.links[j].velocity;
                const double k = coupling(&s, i, j);
                inertial += k * (cos(bend) * s.dydt[s.n + j] + sin(bend) * rate * rate);
                momentum += k * cos(bend) * rate;
                force -= k * sin(bend) * rate * a->velocity;
            }
            assert_close(inertial, applied, 1e-9);
            assert_close(z[s.n + i], momentum, 1e-11);
            assert_close(back[s.n + i], a->velocity, 1e-10);
            assert_close(dzdt[i], a->velocity, 1e-10);
            assert_close(dzdt[s.n + i], force, 1e-9);
        }
        assert_close(dzdt[2 * s.n], s.dydt[2 * s.n], 1e-9);
        arena_free(&s.arena);
    }
}

/* A rod's tension must be the pull that gives all the bobs below it their accelerations. */
static void the_pose_obeys_newton(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        RandomPendulum s;
        draw_sample(&s, &seed);
        Vec2 points[MOST + 1], velocities[MOST + 1], accelerations[MOST + 1], force = {0, 0};
        double tensions[MOST], kinetic = 0, potential = 0;
        Angle angles[MOST];
        Vec2 constraints[COUNT_OF(points)];
        Pose pose = {.points = points,
                     .tensions = tensions,
                     .velocities = velocities,
                     .accelerations = accelerations,
                     .constraints = constraints,
                     .angles = angles};
        pendulum_class.pose(s.model, s.scratch, 0, s.model->start, POSE_MOTION, &pose);
        for (size_t i = s.n; i-- > 0;) {
            const PendulumLink *link = &s.links[i];
            const Vec2 along = vec_scale(vec_sub(points[i + 1], points[i]), 1 / link->length);
            assert_close(along.x, sin(link->angle), 1e-13);
            assert_close(along.y, -cos(angles[i].sweep), 1e-13);
            force = vec_step(force, vec_add(accelerations[i + 1], (Vec2){0, s.params.gravity}),
                             link->mass);
            assert_close(tensions[i], -vec_dot(force, along), 1e-9);
            kinetic += link->mass * vec_dot(velocities[i + 1], velocities[i + 1]) / 2;
            potential += link->mass * s.params.gravity * points[i + 1].y;
        }
        const Energy energy = pendulum_class.energy(s.model, s.scratch, 0, s.model->start);
        assert_close(energy.kinetic, kinetic, 1e-10);
        assert_close(energy.potential, potential, 1e-10);
        arena_free(&s.arena);
    }
}

static void scaling_all_masses_changes_no_angle(void **state) {
    (void)state;
    SimFixture trial =
        trial_of(HIGH_RELEASE "compare: {sweep: {system.links.all.mass: [1, 1024, 3e-9]}}", NULL);
    assert_close(trial_value(&trial, 2, 5, "separation"), 0, 1e-10);
    assert_close(trial_read(&trial, 0, "tension2[3] / tension2"), 3e-9, 1e-17);
    assert_close(trial_value(&trial, 1, 60, "separation"), 0, 0); /* a power of two is exact */
    trial_end(&trial);
}

static void other_releases_behave_as_the_manual_says(void **state) {
    (void)state;
    SimFixture trial = trial_of("system: {type: pendulum, links: [{angle: 10deg}, {}]}\n"
                                "compare: {runs: [{}, {add: {system.links.2.angle: 1e-9rad}}]}",
                                NULL);
    assert_close(trial_peak(&trial, 1, 60, "separation"), 3.337e-8, 0.001e-8);
    trial_end(&trial);
    trial = trial_of(HIGH_RELEASE, SETS("system.links.all.angle=90deg"));
    assert_close(trial_until(&trial, 0, "abs(theta2) > pi"), 10.63, 0.01);
    trial_end(&trial);
    trial = trial_of("system: {type: pendulum, links: {length: 1cm, angle: 30deg, count: 200}}",
                     SETS("duration=2"));
    trial_reviewed(&trial, NULL);
    trial_end(&trial);
}

static void one_link_keeps_the_elliptic_period(void **state) {
    (void)state;
    double a = 1, b = cos(85 * PI / 180); /* K is pi / 2 over their arithmetic-geometric mean */
    for (int i = 0; i < 10; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b), a = mean;
    }
    SimFixture trial =
        trial_of("system: {type: pendulum, links: {length: 2, angle: 170deg}}", NULL);
    assert_close(trial_when(&trial, 0, 5, "theta1 < 0"), PI / 2 / a * sqrt(2 / 9.80665), 1e-8);
    trial_end(&trial);
}

static void an_extreme_ratio_of_masses_loses_no_digits(void **state) {
    (void)state;
    SimFixture trial =
        trial_of("system: {type: pendulum, links: [{mass: 1e-20}, {mass: 1}]}", NULL);
    assert_close(trial_value(&trial, 0, 0.01, "tension2"), 9.80665, 1e-12);
    trial_end(&trial);
}

static void rest_and_weightlessness_are_quiet(void **state) {
    (void)state;
    const char *const cases[][2] = {{"system.gravity=9.8", "integrator.method=rk4"},
                                    {"system.gravity=0", "integrator.method=rk4"},
                                    {"system.gravity=0", "integrator.method=gauss4"},
                                    {"system.gravity=9.8", "integrator.dt=auto"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SimFixture trial =
            trial_of("system: pendulum", SETS(cases[i][0], cases[i][1], "duration=1"));
        assert_close(trial_peak(&trial, 0, 1, "abs(drift) + abs(x2) + kinetic"), 0, 0);
        trial_reviewed(&trial, NULL);
        trial_end(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_high_release_matches_its_table),
        cmocka_unit_test(the_headline_matches_its_table),
        cmocka_unit_test(the_headline_ends_in_the_same_bits_everywhere),
        cmocka_unit_test(three_links_match_their_table),
        cmocka_unit_test(the_lagrangian_residuals_vanish),
        cmocka_unit_test(the_pose_obeys_newton),
        cmocka_unit_test(scaling_all_masses_changes_no_angle),
        cmocka_unit_test(other_releases_behave_as_the_manual_says),
        cmocka_unit_test(one_link_keeps_the_elliptic_period),
        cmocka_unit_test(an_extreme_ratio_of_masses_loses_no_digits),
        cmocka_unit_test(rest_and_weightlessness_are_quiet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
