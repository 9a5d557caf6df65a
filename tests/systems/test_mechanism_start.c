/* Assembling a mechanism from a sketch, dragging it, and what a beginner is told. */
#include "base/format.h"
#include "support/mechanisms.h"

#include <string.h>

#define FOUR_BAR                                                                                   \
    MECHANISM(                                                                                     \
        "points: {" PIVOT "D: {at: [3, 0], fixed: true}, A: [0, 1], B: [2.3, 1.9]},"               \
        " rods: {crank: {ends: [O, A], mass: 1}, coupler: {ends: [A, B], length: 2.5, mass: 1},"   \
        " rocker: {ends: [D, B], length: 2, mass: 1}}, motors: {drive: {turns: crank, speed: "     \
        "30rpm}}")
#define BOB "A: {at: [1, 0], mass: 1}"
#define PENDULUM(more) MECHANISM("points: {" PIVOT BOB "}, rods: [[O, A]], " more)

static void assert_described(const char *yaml, const char *part) {
    SimFixture trial = start(yaml, NULL);
    Buffer facts = {0};
    sim_describe(trial.sim, &facts);
    assert_contains(buffer_text(&facts), part);
    buffer_free(&facts);
    trial_end(&trial);
}

static void check_counts_freedom_and_redundancy(void **state) {
    (void)state;
    assert_described(FOUR_BAR, "degrees of freedom: 1; motors drive 1\nredundant constraints: "
                               "0\nsketch: moved by up to 0.0297 m");
    assert_described(PENDULUM(""),
                     "degrees of freedom: 1\nredundant constraints: 0\nsketch: fits as drawn\n");
    assert_described(
        MECHANISM("points: {" PIVOT "B: {at: [0, -1], mass: 1}}, strings: {s: [O, B]}"),
        "degrees of freedom: 2; at the start, strings and contacts hold 1\n");
    assert_described(
        MECHANISM("points: {" PIVOT BOB
                  ", P: {at: [0, 1], fixed: true}, Q: {at: [0, -1], fixed: true}},"
                  " rods: [[O, A], [P, A], [Q, A], [P, Q]]"),
        "degrees of freedom: 0\nredundant constraints: 1; the others imply rod \"QA\"\n");
    trial_warned(FOUR_BAR, NULL, "the sketch was moved by up to 0.0297 m");
}

static void a_sketch_moves_as_little_as_it_can(void **state) {
    (void)state;
    SimFixture trial = start(FOUR_BAR, NULL);
    assert_at(&trial, 0,
              "abs(crank.length - 1) + abs(coupler.length - 2.5) + abs(rocker.length - 2)", 0,
              1e-13);
    /* The displacement has no part along the one motion that is left. */
    assert_at(&trial, 0, "A.x*A.vx + (A.y - 1)*A.vy + (B.x - 2.3)*B.vx + (B.y - 1.9)*B.vy", 0,
              1e-6);
    assert_at(&trial, 0, "crank.omega", PI, 1e-13);
    trial_end(&trial);
    trial = start(FOUR_BAR, SETS("system.points.B=[1.5, -1]"));
    assert_between(trial_value(&trial, 0, 0, "B.y"), -2, -0.5);
    trial_end(&trial);
    static const char *const THROWN =
        MECHANISM("points: {" PIVOT "A: {at: [1, 0], mass: 1, velocity: [1, 2]}}, rods: [[O, A]]");
    trial_warned(THROWN, NULL, "the starting velocity of \"A\" became [0, 2]");
}

static void a_rough_sketch_of_jansens_leg_finds_its_branch(void **state) {
    (void)state;
    static const struct {
        const char *name;
        Vec2 at;
    } JOINTS[] = {{"top", {-0.24, 0.313}},
                  {"low", {-0.27, -0.455}},
                  {"back", {-0.748, 0.081}},
                  {"knee", {-0.592, -0.281}},
                  {"foot", {-0.432, -0.918}}};
    uint64_t seed = 3;
    for (int round = 0; round < 20; round++) {
        char sets[COUNT_OF(JOINTS)][80];
        for (size_t i = 0; i < COUNT_OF(JOINTS); i++) {
            const double x = JOINTS[i].at.x + random_between(&seed, -0.1, 0.1);
            format_text(sets[i], sizeof sets[i], "system.points.%s.at=[%g, %g]", JOINTS[i].name, x,
                        JOINTS[i].at.y + random_between(&seed, -0.1, 0.1));
        }
        SimFixture trial = trial_start(
            scene_named("mechanisms/jansen", SETS(sets[0], sets[1], sets[2], sets[3], sets[4])));
        assert_at(&trial, 0, "foot.y", -0.91, 0.015);
        trial_end(&trial);
    }
}

static void faulty_mechanisms_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *yaml, *set, *message;
    } CASES[] = {
        {FOUR_BAR, "system.points.D.at=[6, 0]",
         "the loop of rod \"crank\", rod \"coupler\", rod \"rocker\" cannot close: it misses by "
         "0.5 m"},
        {FOUR_BAR, "system.rods.coupler.length=6.25", "cannot close: it misses by 0.25 m"},
        {FOUR_BAR, "integrator.method=gauss4", "tied by constraints"},
        {FOUR_BAR, "system.rods.crank.pieces=3", "rod \"crank\" is in pieces, so it is not rigid"},
        {FOUR_BAR, "system.motors.drive.against=crank", "cannot turn a part against itself"},
        {FOUR_BAR, "system.motors.drive.torque=1",
         "needs one of \"speed\", \"angle\" and \"torque\""},
        {FOUR_BAR, "system.rods.brace=[O, B]", "motor \"drive\" cannot start"},
        {FOUR_BAR, "system.rods.ground={ends: [O, D], length: 2}",
         "rod \"ground\" is 2 m long, but its fixed points are 3 m apart"},
        {FOUR_BAR, "system.points.A.slides_on=crank",
         "\"A\" cannot slide on \"crank\", which holds it"},
        {FOUR_BAR, "system.points.A.dry_friction=0.2", "acts only on what it \"slides_on\""},
        {FOUR_BAR, "system.points.O.velocity=[1, 0]", "cannot move a point that has \"fixed\""},
        {FOUR_BAR, "system.points.A.at=[0, 0]", "rod \"crank\" has no length"},
        {FOUR_BAR, "system.points.A.force=[B.xx, 0]", "the mechanism has no signal \"B.xx\""},
        {FOUR_BAR, "system.points.A.force=[\"crank.tension'\", 0]", "cannot read this rate"},
        {FOUR_BAR, "system.points.A.force=[1/t, 0]", "the force of \"A\" has no finite value"},
        {FOUR_BAR, "system.points.center={at: [5, 5], fixed: true}",
         "two signals would be named \"center.x\""},
        {FOUR_BAR, "system.points.E=[5, 5]", "point \"E\" can move without moving any mass"},
        {FOUR_BAR, "system.points.E={mass: 1}", "this point has no place"},
        {FOUR_BAR, "system.points.E={path: [A.x, 0]}", "this formula is in t and parameters"},
        {FOUR_BAR, "system.rods.E=[A, A]", "rod \"E\" names \"A\" twice"},
        {FOUR_BAR, "system.rods.E=[A, crank.1]", "there is no point \"crank.1\""},
        {FOUR_BAR, "system.rods.E={ends: [O, D], pieces: 4}",
         "joints between these pieces have no mass"},
        {FOUR_BAR, "system.rods.E={ends: [O, D], pieces: 4, mass: 1}", "starts at a dead centre"},
        {FOUR_BAR, "system.rods.E={ends: [O, E.2], pieces: 4, mass: 1}",
         "whose own place depends on it"},
        {FOUR_BAR, "system.rods.E={ends: [O, D], pieces: 4, mass: 1, length: 2}",
         "the loop of rod \"E\" cannot close: it misses by 1 m"},
        {PENDULUM(""), "system.motors.m={turns: OA, angle: cos(t)}", "at t = 0 it must be 0"},
        {PENDULUM(""), "system.points.A.fixed=true", "nothing to simulate"},
        {PENDULUM(""), "system.wheels.w={center: A, radius: 1, inertia: 0}",
         "wheel \"w\" can turn, but has no inertia"},
        {PENDULUM("walls: {bowl: {wire: circle}}"),
         "system.wheels.w={center: A, radius: 0.1, rolls_on: bowl}", "takes a straight wall"},
        {PENDULUM("walls: {bowl: {wire: circle}}"), "system.points.A.radius=0.9",
         "bends too tightly"},
        {MECHANISM("points: {" PIVOT
                   "E: [1, 0], B: {at: [1, -1], mass: 1}}, rods: [[O, E], [E, B], [B, O]]"),
         "system.points.B.mass=0", "can move without moving any mass"},
        {MECHANISM(
             "points: {" PIVOT
             "E: [1, 0], F: [2, 0], B: {at: [2, -1], mass: 1}}, rods: [[O, E], [E, F], [F, B]]"),
         NULL, "can move without moving any mass"},
        {MECHANISM("points: {" PIVOT BOB ", P: {at: [2, 0], fixed: true}}, rods: [[O, A], [A, P]]"),
         NULL, "rod \"AP\" starts at a dead centre"},
        {MECHANISM("points: {" PIVOT BOB ", P: {at: [2, 0], fixed: true}}, rods: [[O, A], [A, P]]"),
         "system.rods.all.length=1.5", "the sketch does not show which way \"A\" should go"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        trial_refused(CASES[i].yaml, SETS(CASES[i].set), CASES[i].message);
}

static void doubtful_sketches_draw_warnings(void **state) {
    (void)state;
    trial_warned(PENDULUM("walls: {floor: [[2, -0.5], [-2, -0.5]]}"), NULL,
                 "every point starts on the solid side of wall \"floor\"");
    trial_warned(PENDULUM(""), SETS("system.points.O={at: [0, 1], path: [0, sin(t)]}"),
                 "\"at\" has no effect");
    trial_warned(PENDULUM(""),
                 SETS("system.rods.OA={ends: [O, A], mass: 1, pieces: 9, curve: [2*u, 0]}"),
                 "was shifted to meet the ends");
    trial_warned(PENDULUM("bodies: {b: {points: [O, A], center: [1, 1]}}"), NULL,
                 "has no effect on a body without mass");
}

static void sizes_are_limited(void **state) {
    (void)state;
    trial_refused(PENDULUM(""), SETS("system.rods.OA.pieces=5001"), "5000");
    static const char *const ROPES =
        MECHANISM("points: {" PIVOT BOB "}, rods: {a: {ends: [O, A], mass: 1, pieces: 5000},"
                  " b: {ends: [O, A], mass: 1, pieces: 5000}}");
    trial_refused(ROPES, SETS("system.points.B=[1, 1]"), "the limit of 10000 points");
    trial_refused(
        ROPES, SETS("system.walls={p: [[0, 0], [1, 0]], q: [[0, 0], [1, 0]], r: [[0, 0], [1, 0]]}"),
        "the limit is 20000");
    Buffer yaml = {0};
    buffer_add(&yaml, "system: {type: mechanism, points: {A: [0, 0], B: [9, 0]}, rods: {r: {ends: "
                      "[A, B], mass: 1, pieces: 5000}}, strings: {");
    uint64_t seed = 1;
    for (int i = 0; i < 20; i++) {
        buffer_printf(&yaml, "s%d: [A", i);
        for (int k = 0; k < 98; k++)
            buffer_printf(&yaml, ", r.%d", 1 + k % 2 * 2500 + (int)(random_bits(&seed) % 2499));
        buffer_add(&yaml, "], ");
    }
    buffer_add(&yaml, "}}");
    trial_refused(buffer_text(&yaml), NULL, "the limit is 2000000");

    buffer_clear(&yaml);
    buffer_add(&yaml, "system: {type: mechanism, rods: {r: {ends: [A, B], mass: 1, pieces: 200}}, "
                      "points: {A: [0, 0], B: {at: [1, 0], force: [0, 0");
    for (int i = 1; i <= 129; i++) buffer_printf(&yaml, "+r.%d.x+r.%d.y", i, i);
    buffer_add(&yaml, "]}}}");
    trial_refused(buffer_text(&yaml), NULL, "at most 256 signals");

    buffer_clear(&yaml);
    buffer_add(&yaml, "system: {type: mechanism, points: {A: [0, 0], B: [1, 0]}, rods: {r: {ends: "
                      "[A, B], mass: 1, pieces: 99}}, bodies: {b: &plate [A, B");
    for (int i = 1; i <= 98; i++) buffer_printf(&yaml, ", r.%d", i);
    buffer_add(&yaml, "]");
    for (int i = 0; i < 500; i++) buffer_printf(&yaml, ", b%d: *plate", i);
    buffer_add(&yaml, "}}");
    trial_refused(buffer_text(&yaml), NULL, "the limit of 100000 constraints");
    buffer_free(&yaml);
}

static void assert_fails(const char *yaml, const char *set, double t, double tolerance,
                         const char *message) {
    SimFixture trial = start(yaml, SETS(set));
    trial_seek(&trial, t + 0.1);
    const RunFailure *failure = sim_failure(trial.sim, 0);
    assert_non_null(failure);
    assert_close(failure->t, t, tolerance);
    Diag diag = {0};
    sim_report_failure(trial.sim, 0, &diag);
    assert_reported(&diag, message);
    diag_free(&diag);
    trial_end(&trial);
}

/* The coupler and the rocker reach 3 m, so the crank stops where its pin is that far from D. */
static void a_motor_that_drives_into_a_lock_is_named(void **state) {
    (void)state;
    static const char *const SHORT =
        MECHANISM("points: {" PIVOT "D: {at: [3, 0], fixed: true}, A: [1, 0], B: [2, sqrt(1.25)]},"
                  " rods: [[O, A], [A, B], [D, B]], motors: {drive: {turns: OA, speed: 1rad/s}}");
    const char *const message =
        "motor \"drive\" drives into a lock: \"B\" can follow it no farther";
    assert_fails(SHORT, "system.rods.all.mass=1", acos(1.0 / 6), 1e-5, message);
    assert_fails(SHORT, "system.rods.all.mass=0", acos(1.0 / 6), 1e-5, message);
    assert_fails(PENDULUM("walls: {roof: [[2, 0.5], [-2, 0.5]]}"),
                 "system.motors.m={turns: OA, speed: 1rad/s}", PI / 6, 1e-9,
                 "motor \"m\" drives into a lock, against the contact of \"A\" with wall \"roof\"");
    assert_fails(
        MECHANISM("points: {" PIVOT
                  "A: {at: [1, -1], mass: 1}, H: {path: [2 + t, 0]}}, rods: [[O, A], [A, H]]"),
        NULL, sqrt(8) - 2, 1e-5, "the path of \"H\" drives into a lock");
}

static void other_dead_ends_are_explained(void **state) {
    (void)state;
    assert_fails(PENDULUM(""), "system.motors.m={turns: OA, angle: 'min(t, 0.3001)'}", 0.3001, 1e-6,
                 "the angle of \"m\" or its rate jumps");
    assert_fails(PENDULUM(""), "system.points.A.force=[sqrt(0.3001 - t), 0]", 0.3001, 1e-6,
                 "the force of \"A\" has no finite value");
    assert_fails(
        MECHANISM("points: {" PIVOT
                  "A: {at: [0, -1], mass: 1}, B: {at: [0, -2], mass: 3}}, strings: {s: [A, O, B]}"),
        NULL, sqrt(4 / G), 1e-5, "string \"s\" has pulled \"A\" and \"O\" together");
    /* Only the slider has mass, and at the end of its stroke the crank would turn infinitely fast.
     */
    assert_fails(WEIGHTLESS("points: {" PIVOT
                            "A: [0, 1], S: {at: [sqrt(3), 0], mass: 1, velocity: [1, 0],"
                            " slides_on: {shape: line, to: [5, 0]}}}, rods: [[O, A], [A, S]]"),
                 NULL, 3 - sqrt(3), 1e-5, "point \"A\" can move without moving any mass");
}

static void lower_orders_show_their_drift(void **state) {
    (void)state;
    SimFixture trial = start(PENDULUM(""), SETS("integrator.method=euler", "duration=3"));
    assert_stays_small(&trial, 3, "OA.length - 1", 1e-13);
    trial_reviewed(&trial, "the step is too large");
    trial_end(&trial);
}

static void halving_does_not_hide_the_error_from_dt_auto(void **state) {
    (void)state;
    SimFixture fine = start(PENDULUM(""), NULL);
    SimFixture chosen = start(PENDULUM(""), SETS("integrator={dt: auto, window: 2}"));
    assert_at(&chosen, 1, "A.y", trial_value(&fine, 0, 1, "A.y"), 1e-8);
    trial_end(&fine);
    trial_end(&chosen);
}

/* The scene as the window would restart it. */
static SimFixture dragged(const char *yaml, size_t point, Vec2 target) {
    SimFixture trial = start(yaml, NULL);
    trial_seek(&trial, 0.2);
    Buffer lines = {0};
    assert_false(sim_drag(trial.sim, 0, 0, target, &lines)); /* a fixed point */
    assert_true(sim_drag(trial.sim, 0, point, target, &lines));
    trial_end(&trial);
    const char *sets[16] = {0};
    char *rest = NULL;
    for (size_t i = 0;
         i + 1 < COUNT_OF(sets) && (sets[i] = strtok_r(i ? NULL : lines.data, "\n", &rest)); i++)
        continue;
    trial = start(yaml, sets);
    buffer_free(&lines);
    return trial;
}

static void dragging_moves_the_whole_linkage(void **state) {
    (void)state;
    SimFixture trial = dragged(FOUR_BAR, 2, (Vec2){-3, -4});
    assert_at(&trial, 0, "hypot(A.x + 0.6, A.y + 0.8)", 0, 1e-6);
    assert_at(&trial, 0,
              "abs(crank.length - 1) + abs(coupler.length - 2.5) + abs(rocker.length - 2)", 0,
              1e-12);
    assert_between(trial_value(&trial, 0, 0, "B.y"), 0, 2); /* it has not flipped over */
    trial_end(&trial);
    static const char *const HANGING = MECHANISM(
        "points: {" PIVOT "A: {at: [1, 0], mass: 1, velocity: [0, 1]}, B: {at: [2, 0], mass: 1}},"
        " strings: {s: [O, A]}, springs: {k: {ends: [A, B], stiffness: 10}}");
    trial = dragged(HANGING, 1, (Vec2){0.1, -0.5});
    assert_at(&trial, 0, "hypot(A.x - 0.1, A.y + 0.5) + kinetic", 0, 1e-7);
    assert_at(&trial, 0, "k.tension - 10*(k.length - 1)", 0, 1e-12);
    trial_end(&trial);
    trial = dragged(HANGING, 1, (Vec2){3, -4});
    assert_at(&trial, 0, "hypot(A.x - 0.6, A.y + 0.8)", 0, 1e-3);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_counts_freedom_and_redundancy),
        cmocka_unit_test(a_sketch_moves_as_little_as_it_can),
        cmocka_unit_test(a_rough_sketch_of_jansens_leg_finds_its_branch),
        cmocka_unit_test(faulty_mechanisms_are_refused),
        cmocka_unit_test(doubtful_sketches_draw_warnings),
        cmocka_unit_test(sizes_are_limited),
        cmocka_unit_test(a_motor_that_drives_into_a_lock_is_named),
        cmocka_unit_test(other_dead_ends_are_explained),
        cmocka_unit_test(lower_orders_show_their_drift),
        cmocka_unit_test(halving_does_not_hide_the_error_from_dt_auto),
        cmocka_unit_test(dragging_moves_the_whole_linkage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
