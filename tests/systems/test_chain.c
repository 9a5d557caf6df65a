/* Reference values are for unit links, masses and gravity. */
#include "base/format.h"
#include "support/check.h"
#include "support/sim_fixture.h"
#include "systems/chain/impact.h"
#include "systems/chain/links.h"

#include <string.h>

#define UNIT_CHAIN "system: {type: chain, gravity: 1}\n"

/* With `setting` too, unless that is NULL. */
static SimFixture chain_of(int count, const char *setting) {
    char links[32];
    format_text(links, sizeof links, "system.count=%d", count);
    return trial_start(scene_from_text(UNIT_CHAIN "duration: 100", SETS(links, setting)));
}

/* Moves the clock to the end of the step that brings particle k, counted from 0, to the edge. */
static double reach_departure(SimFixture *trial, int k) {
    char arrived[32];
    format_text(arrived, sizeof arrived, "fallen > %d", k);
    return trial_until(trial, 0, arrived);
}

/* Too short to show in the values compared, and enough to tell the sides of an impact apart. */
static const double INSTANT = 1e-9;

static void assert_point(SimFixture *trial, size_t point, Vec2 want, double tolerance) {
    const Vec2 got = sim_pose(trial->sim, 0, POSE_POINTS)->points[point];
    assert_close(got.x, want.x, tolerance);
    assert_close(got.y, want.y, tolerance);
}

static double speed_at(SimFixture *trial, double t, size_t point) {
    trial_seek(trial, t);
    return vec_length(sim_pose(trial->sim, 0, POSE_MOTION)->velocities[point]);
}

static void the_first_departure_has_its_closed_form(void **state) {
    (void)state;
    for (int count = 1; count <= 64; count *= 4) {
        SimFixture trial = chain_of(count, NULL);
        assert_close(trial_read(&trial, 0, "fallen"), 1, 0);
        const double t = reach_departure(&trial, 1);
        assert_close(t, sqrt(2.0 * (count + 1)), 1e-11);
        assert_close(speed_at(&trial, t - INSTANT, 1), sqrt(2.0 / (count + 1)), 1e-8);
        assert_close(trial_value(&trial, 0, t + INSTANT, "fallen"), 2, 0);
        if (count == 1) assert_close(trial_read(&trial, 0, "work"), -0.25, 1e-12);
        trial_end(&trial);
    }
}

static void last_departures_match_the_reference(void **state) {
    (void)state;
    const struct {
        int count;
        double t, speed, loss;
        Vec2 tip, later;
        double tolerance;
    } cases[] = {
        {3,
         4.6204572,
         1.7167178,
         0.3191995,
         {0.1692986, -2.6082392},
         {0.6812301, -5.8173266},
         1e-6},
        {5,
         6.7474856,
         2.4084974,
         0.6053816,
         {0.2077266, -4.2229508},
         {0.3073131, -7.8672149},
         1e-6},
        {20,
         18.6721294,
         5.7319905,
         5.6704023,
         {-0.1486781, -16.8328647},
         {0.2912815, -22.9829202},
         1e-5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double tolerance = cases[i].tolerance;
        SimFixture trial = chain_of(cases[i].count, NULL);
        const double t = reach_departure(&trial, cases[i].count);
        assert_close(t, cases[i].t, tolerance);
        assert_point(&trial, 0, cases[i].tip, tolerance);
        assert_close(speed_at(&trial, t - INSTANT, (size_t)cases[i].count), cases[i].speed,
                     tolerance);
        assert_close(trial_value(&trial, 0, t + 2, "-work"), cases[i].loss, tolerance);
        assert_point(&trial, 0, cases[i].later, 5 * tolerance);
        trial_end(&trial);
    }
}

static void each_departure_of_five_links_matches_the_reference(void **state) {
    (void)state;
    const double times[] = {3.4641016, 4.8160472, 5.6656067, 6.2866144, 6.7474856};
    const double speeds[] = {0.5773503, 0.9443657, 1.3394844, 1.7975762, 2.4084974};
    const double losses[] = {0.0853591, 0.2111189, 0.1949391, 0.0958851, 0.0180794};
    const Vec2 places[] = {{0.2077266, -4.2229508}, {0.0851365, -3.2304935},
                           {0.0677765, -2.2306442}, {0.6702748, -1.4325240},
                           {0.8895394, -0.4568585}, {0, 0}};
    SimFixture trial = chain_of(5, NULL);
    for (int k = 0; k < 5; k++) {
        const double t = reach_departure(&trial, k + 1);
        assert_close(t, times[k], 1e-6);
        assert_close(speed_at(&trial, t - INSTANT, 5), speeds[k], 1e-6);
        const double before = trial_read(&trial, 0, "work");
        assert_close(before - trial_value(&trial, 0, t + INSTANT, "work"), losses[k], 1e-6);
    }
    for (size_t i = 0; i < COUNT_OF(places); i++) assert_point(&trial, i, places[i], 1e-6);
    trial_end(&trial);
}

static void longer_chains_match_the_reference(void **state) {
    (void)state;
    const struct {
        int count;
        double t, t_tolerance, loss, loss_tolerance, tip;
    } cases[] = {{50, 35.57303, 3e-5, 28.6856, 1e-4, -0.852},
                 {100, 57.00696, 1e-4, 101.8705, 1e-3, -0.858}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SimFixture trial = chain_of(cases[i].count, NULL);
        const double t = reach_departure(&trial, cases[i].count);
        assert_close(t, cases[i].t, cases[i].t_tolerance);
        assert_close(trial_value(&trial, 0, t + INSTANT, "-work"), cases[i].loss,
                     cases[i].loss_tolerance);
        assert_close(trial_read(&trial, 0, "y1") / cases[i].count, cases[i].tip, 1e-3);
        assert_between(sim_largest_drift(trial.sim), 0, 1e-6);
        trial_end(&trial);
    }
}

/* Where link j leaves particle i for: its other end, or the edge. */
static Vec2 toward(const Pose *pose, size_t j, size_t i) {
    return vec_sub(j == pose->bent_link ? pose->bend : pose->points[2 * j + 1 - i],
                   pose->points[i]);
}

/* The links keep their lengths, and their tensions give the accelerations that the positions
 * show. Those two facts fix the motion between impacts. */
static void every_particle_obeys_newton(void **state) {
    (void)state;
    enum { LINKS = 8 };
    const double h = 1e-4, mass = 0.3, length = 0.4, gravity = 2;
    const char *const scene =
        "system: {type: chain, count: 8, mass: 0.3, length: 0.4, gravity: 2}\n"
        "integrator: {dt: 1e-4}\nduration: 6";
    SimFixture trial = trial_start(scene_from_text(scene, NULL)),
               ahead = trial_start(scene_from_text(scene, NULL));
    for (int sample = 1; sample <= 13; sample++) {
        const double t = 0.4 * sample;
        Vec2 before[LINKS + 1];
        trial_seek(&trial, t - h);
        memcpy(before, sim_pose(trial.sim, 0, POSE_POINTS)->points, sizeof before);
        trial_seek(&trial, t);
        trial_seek(&ahead, t + h);
        const Vec2 *after = sim_pose(ahead.sim, 0, POSE_POINTS)->points;
        const Pose *pose = sim_pose(trial.sim, 0, POSE_MOTION);
        for (size_t i = 0; i <= LINKS; i++) {
            const bool on_table = pose->bent_link != NO_INDEX && i > pose->bent_link;
            Vec2 force = {0, on_table ? 0 : -mass * gravity};
            for (size_t j = i ? i - 1 : 0; j <= i && j < LINKS; j++)
                force = vec_step(force, toward(pose, j, i),
                                 pose->tensions[j] / vec_length(toward(pose, j, i)));
            const Vec2 seen =
                vec_scale(vec_step(vec_add(before[i], after[i]), pose->points[i], -2), 1 / (h * h));
            assert_close(vec_length(vec_step(seen, force, -1 / mass)), 0, 2e-3);
            assert_close(vec_length(vec_sub(seen, pose->accelerations[i])), 0, 2e-3);
            if (i == LINKS) continue;
            const double rest = i == pose->bent_link ? vec_length(toward(pose, i, i + 1)) : 0;
            assert_close(vec_length(toward(pose, i, i)) + rest, length, 1e-7);
        }
    }
    assert_close(trial_read(&trial, 0, "fallen"), LINKS + 1, 0);
    trial_end(&trial);
    trial_end(&ahead);
}

/* Carnot's theorem: an inelastic impact loses the kinetic energy of the changes in velocity. */
static void an_inelastic_impact_obeys_carnot(void **state) {
    (void)state;
    enum { LINKS = 6 };
    SimFixture trial = chain_of(LINKS, NULL);
    for (int k = 1; k <= LINKS; k++) {
        const double t = reach_departure(&trial, k),
                     work = trial_value(&trial, 0, t - INSTANT, "work");
        Vec2 before[LINKS + 1];
        memcpy(before, sim_pose(trial.sim, 0, POSE_MOTION)->velocities, sizeof before);
        const double loss = work - trial_value(&trial, 0, t + INSTANT, "work");
        double changes = 0;
        for (size_t i = 0; i <= LINKS; i++) {
            const Vec2 change =
                vec_sub(sim_pose(trial.sim, 0, POSE_MOTION)->velocities[i], before[i]);
            changes += vec_dot(change, change) / 2;
        }
        assert_close(loss, changes, 1e-6);
    }
    trial_end(&trial);
}

static void damped_impacts_match_the_reference(void **state) {
    (void)state;
    const struct {
        const char *setting;
        double t, loss;
    } cases[] = {{"system.impact.damping=0.3", 18.601, 5.504},
                 {"system.impact.damping=1", 18.627, 5.500},
                 {"system.impact.damping=15", 18.639, 5.529},
                 {"system.impact.damping=1000", 18.639, 5.529},
                 {"system.impact.damping=1e6", 18.639, 5.529}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SimFixture trial = chain_of(20, cases[i].setting);
        const double t = reach_departure(&trial, 20);
        assert_close(t, cases[i].t, 1e-3);
        assert_close(trial_value(&trial, 0, t + INSTANT, "-work"), cases[i].loss, 1e-3);
        assert_between(sim_largest_drift(trial.sim), 0, 1e-6);
        trial_end(&trial);
    }
}

static void every_impact_stops_the_stretch(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 40; round++) {
        const double angle = random_between(&seed, -0.5, 1.5),
                     speed = random_between(&seed, 0.1, 40);
        const double damping = pow(10, random_between(&seed, -1.5, 6));
        const Departure departure = {speed,
                                     {sin(angle), -cos(angle)},
                                     speed,
                                     random_between(&seed, 0.05, 1),
                                     round % 4 * 30};
        const Impact impacts[] = {impact_inelastic(&departure), impact_damped(&departure, damping)};
        for (size_t i = 0; i < COUNT_OF(impacts); i++)
            assert_close(vec_dot(departure.direction, impacts[i].velocity),
                         speed - departure.yield * impacts[i].impulse, 1e-7 * speed);
        if (departure.sliding == 0) /* nothing then turns, so the damping cannot matter */
            assert_close(impacts[1].impulse, impacts[0].impulse, 1e-7 * speed);
    }
}

/* The expected values are from the spring's equations by plain RK4, in a million steps. */
static void a_ringing_link_settles(void **state) {
    (void)state;
    const struct {
        double damping, yield, sliding, impulse;
        Vec2 velocity;
    } cases[] = {{0.01, 0.5, 18, 0.351356, {0.652134, -0.762933}},
                 {0.01, 0.1, 10, 0.125819, {0.039598, -0.988413}},
                 {0.1, 0.01, 100, 0.659230, {-0.052856, -1.003725}},
                 {1, 0.01, 100, 0.469891, {0.202650, -0.979948}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Departure departure = {1, {0.1, -sqrt(0.99)}, 1, cases[i].yield, cases[i].sliding};
        const Impact impact = impact_damped(&departure, cases[i].damping);
        assert_close(impact.impulse, cases[i].impulse, 3e-5);
        assert_close(vec_length(vec_sub(impact.velocity, cases[i].velocity)), 0, 3e-6);
    }
}

/* Right angles make the solver's minors double at every link, far beyond a double's range. */
static void a_long_zigzag_has_finite_tensions(void **state) {
    (void)state;
    enum { COUNT = 3000 };
    Particle *particles = NEW(Particle, COUNT);
    double *scratch = NEW(double, LINKS_SCRATCH *COUNT);
    assert_true(particles && scratch);
    for (int i = 0; i < COUNT; i++) particles[i] = (Particle){{i % 2, -i}, {i % 2, 0}};
    const double *tensions = links_tensions((ChainPhase){COUNT, 0, 1}, particles, scratch);
    for (int j = 0; j + 1 < COUNT; j++) assert_close(tensions[j], 0.25 / sqrt(2), 1e-14);
    mem_free(particles);
    mem_free(scratch);
}

static void fixed_steps_converge_too(void **state) {
    (void)state;
    const struct {
        const char *setting;
        double tolerance;
    } cases[] = {{"integrator.dt=0.01", 2e-3},
                 {"integrator.dt=0.001", 2e-5},
                 {"integrator={method: rk2, dt: 0.001}", 1e-3},
                 {"integrator={method: euler, dt: 0.0002}", 1e-2},
                 {"system.step_factor=0.1", 1e-3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SimFixture trial = chain_of(5, cases[i].setting);
        trial_seek(&trial, 6.7474856 + 2);
        assert_point(&trial, 0, (Vec2){0.3073131, -7.8672149}, cases[i].tolerance);
        trial_end(&trial);
    }
}

static void free_flight_is_ballistic_and_may_compress_a_link(void **state) {
    (void)state;
    SimFixture trial = chain_of(3, NULL);
    const char *const height = "(y1 + y2 + y3 + y4) / 4";
    const double first = trial_value(&trial, 0, 5, height),
                 second = trial_value(&trial, 0, 7, height);
    assert_close(first - 2 * second + trial_value(&trial, 0, 9, height), -4, 1e-9);
    assert_close(trial_until(&trial, 0, "min(min(tension1, tension2), tension3) < 0") - 4.62, 5.2,
                 0.1);
    trial_end(&trial);
}

static void it_ends_soon_after_the_last_departure(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_from_text(UNIT_CHAIN, NULL));
    assert_between(trial.duration, 18.6721294 + 0.5, 18.6721294 + 1);
    trial_reviewed(&trial, NULL);
    assert_int_equal(sim_pose(trial.sim, 0, POSE_POINTS)->bent_link, NO_INDEX);
    trial_end(&trial);
}

static void it_never_touches_the_legs_or_rises_above_the_table(void **state) {
    (void)state;
    for (int count = 1; count <= 32; count *= 2) {
        char links[32];
        format_text(links, sizeof links, "system.count=%d", count);
        SimFixture trial = trial_start(scene_from_text(UNIT_CHAIN, SETS(links)));
        const FigurePart *leg = &sim_model(trial.sim, 0)->figure.parts[count + 1];
        assert_true(leg->kind == PART_LINE && leg->fades);
        for (int sample = 0; sample <= 200; sample++) {
            const size_t fallen =
                (size_t)trial_value(&trial, 0, trial.duration * sample / 200, "fallen");
            const Vec2 *points = sim_pose(trial.sim, 0, POSE_POINTS)->points;
            for (size_t i = 0; i < fallen; i++)
                assert_true(points[i].y <= 0 && points[i].x > leg->path[0].x);
        }
        trial_end(&trial);
    }
}

static void faulty_chains_are_refused(void **state) {
    (void)state;
    trial_refused(UNIT_CHAIN, SETS("integrator={method: midpoint, dt: 0.01}"), "midpoint");
    trial_refused(UNIT_CHAIN, SETS("system.count=0"), "count");
    trial_refused(UNIT_CHAIN, SETS("system.gravity=0"), "gravity");
    trial_refused(UNIT_CHAIN, SETS("system.impact.damping=0"), "damping");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_departure_has_its_closed_form),
        cmocka_unit_test(last_departures_match_the_reference),
        cmocka_unit_test(each_departure_of_five_links_matches_the_reference),
        cmocka_unit_test(longer_chains_match_the_reference),
        cmocka_unit_test(every_particle_obeys_newton),
        cmocka_unit_test(an_inelastic_impact_obeys_carnot),
        cmocka_unit_test(damped_impacts_match_the_reference),
        cmocka_unit_test(every_impact_stops_the_stretch),
        cmocka_unit_test(a_ringing_link_settles),
        cmocka_unit_test(a_long_zigzag_has_finite_tensions),
        cmocka_unit_test(fixed_steps_converge_too),
        cmocka_unit_test(free_flight_is_ballistic_and_may_compress_a_link),
        cmocka_unit_test(it_ends_soon_after_the_last_departure),
        cmocka_unit_test(it_never_touches_the_legs_or_rises_above_the_table),
        cmocka_unit_test(faulty_chains_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
