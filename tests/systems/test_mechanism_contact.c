/* Strings, walls, wheels, friction and collisions in mechanisms, against closed forms. */
#include "base/format.h"
#include "support/mechanisms.h"

/* Tufillaro's second integral, for a mass ratio of 3. Its sign flips with each turn round the
 * pulley. */
static void the_swinging_atwood_machine_keeps_its_invariant(void **state) {
    (void)state;
    SimFixture trial = start(
        "signals: {r: 'hypot(A.x, A.y)', a: 'atan2(A.x, -A.y)/2', w: (A.x*A.vy - A.y*A.vx)/r^2,\n"
        "  J: r^2*(w*((A.x*A.vx + A.y*A.vy)/r*cos(a) - r*w*sin(a)/2) + "
        "9.81*sin(a)*cos(a)^2)}\n" MECHANISM(
            "points: {" PIVOT
            "P: {at: [-2, 0], fixed: true}, M: {at: [-2, -2], mass: 3}, A: {at: [1, 0], mass: 1}},"
            " strings: {s: [A, O, P, M]}"),
        NULL);
    assert_stays_small(&trial, 5, "abs(J) - 3.46835876", 1e-6);
    assert_balanced(&trial, 5, 1e-6);
    trial_end(&trial);
}

static void a_movable_pulley_halves_the_load(void **state) {
    (void)state;
    SimFixture trial =
        start(MECHANISM("points: {" PIVOT "W: {at: [0, -3], mass: 3}, E: {at: [0, -1], mass: 1}},"
                        " strings: {s: [O, W, O, E]}"),
              NULL);
    assert_at(&trial, 0.5, "W.vy", -G / 7 * 0.5, 1e-11); /* 3 a = 3 g - 2 T, and 2 a = T - g */
    assert_at(&trial, 0.5, "s.tension", 9 * G / 7, 1e-10);
    trial_end(&trial);
}

static void a_string_goes_slack_and_snaps_taut(void **state) {
    (void)state;
    SimFixture trial = start(MECHANISM("points: {" PIVOT
                                       "A: {at: [0, -1], mass: 1, velocity: [sqrt(3.5*9.81), 0]}},"
                                       " strings: {s: [O, A]}"),
                             NULL);
    assert_close(trial_until(&trial, 0, "s.tension <= 0"), 0.481994283, 1e-8);
    assert_close(trial_until(&trial, 0, "work < -1"), 1.264056170, 1e-8);
    assert_close(trial_read(&trial, 0, "kinetic"), 3.5 * G / 2 / 28, 1e-7);
    assert_between(trial_peak(&trial, 0, 3, "s.length"), 1, 1 + 1e-10);
    assert_balanced(&trial, 3, 1e-9);
    trial_end(&trial);
}

static void bounces_come_to_an_end(void **state) {
    (void)state;
    SimFixture trial =
        start(MECHANISM("points: {" PIVOT "A: {at: [0, -0.5], mass: 1}},"
                        " strings: {s: {through: [O, A], length: 1, restitution: 0.5}}"),
              NULL);
    assert_close(trial_until(&trial, 0, "s.tension > 1"), 3 * sqrt(1 / G), 1e-3);
    assert_at(&trial, 2, "work", -G / 2, 1e-9);
    trial_end(&trial);
}

static void redundant_strings_only_pull(void **state) {
    (void)state;
    SimFixture trial = start(
        MECHANISM("points: {" PIVOT "L: {at: [-1, 0], fixed: true}, R: {at: [1, 0], fixed: true},"
                  " A: {at: [0, -1], mass: 1, force: [4*t, 0]}}, strings: {a: [L, A], b: [O, A], "
                  "c: [R, A]}"),
        NULL);
    assert_at(&trial, 0, "b.tension", G * (2 - sqrt(2)), 1e-9);
    assert_at(&trial, 2, "c.tension", 0, 0);
    assert_at(&trial, 2, "a.tension", 8 * sqrt(2), 1e-9);
    assert_close(trial_when(&trial, 0, 3, "A.speed > 0 and b.tension == 0"), G / 4, 1e-6);
    trial_end(&trial);
}

#define SLOPE "[[0, 0], [100*cos(30deg), -50]]"

static void wheels_roll_down_a_slope(void **state) {
    (void)state;
    static const char *const DISC =
        MECHANISM("points: {C: [1, 0]}, walls: {ramp: " SLOPE "},"
                  " wheels: {w: {center: C, radius: 0.25, rolls_on: ramp}}");
    static const struct {
        const char *set;
        double share;
    } SOLIDS[] = {{"system.wheels.w.inertia=disc", 0.5},
                  {"system.wheels.w.inertia=hoop", 1},
                  {"system.wheels.w.inertia=sphere", 0.4},
                  {"system.wheels.w.inertia=0.125", 2}};
    for (size_t i = 0; i < COUNT_OF(SOLIDS); i++) {
        SimFixture trial = start(DISC, SETS(SOLIDS[i].set));
        const double a = G / 2 / (1 + SOLIDS[i].share);
        assert_at(&trial, 3, "C.speed", 3 * a, 1e-10);
        assert_at(&trial, 3, "w.angle", -4.5 * a / 0.25, 1e-9);
        assert_at(&trial, 3, "C.fx", a * cos(PI / 6), 1e-10);
        trial_end(&trial);
    }
}

static void a_bowled_ball_slips_until_it_rolls(void **state) {
    (void)state;
    SimFixture trial = start(MECHANISM("points: {C: {at: [0, 0.1], velocity: [7, 0]}}, walls: "
                                       "{lane: {ends: [[-1, 0], [30, 0]], dry_friction: 0.2}},"
                                       " wheels: {w: {center: C, radius: 0.1, inertia: sphere}}"),
                             NULL);
    assert_close(trial_until(&trial, 0, "C.fx > -1"), 2 / (0.2 * G), 1e-8);
    assert_at(&trial, 2, "C.vx", 5, 1e-9);
    assert_at(&trial, 2, "w.omega", -50, 1e-8);
    assert_balanced(&trial, 2, 1e-9);
    trial_end(&trial);
}

static void a_block_sticks_below_its_angle_of_friction(void **state) {
    (void)state;
    static const char *const SCENES[] = {
        "parameters: {mu: 1}\n" MECHANISM(
            "points: {B: {at: [0.866, -0.5], mass: 2}}, walls: {ramp: {ends: " SLOPE
            ", dry_friction: mu}}"),
        "parameters: {mu: 1}\n" MECHANISM(
            "points: {B: {at: [0.866, -0.5], mass: 2, dry_friction: mu,"
            " slides_on: {shape: line, to: [100*cos(30deg), -50]}}}")};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        SimFixture trial = start(SCENES[i], SETS("parameters.mu=0.5774"));
        assert_stays_small(&trial, 2, "B.speed", 1e-12);
        assert_at(&trial, 2, "B.fy", 2 * G, 1e-10);
        trial_end(&trial);
        trial = start(SCENES[i], SETS("parameters.mu=0.5773"));
        assert_at(&trial, 2, "B.speed", 2 * G * (0.5 - 0.5773 * cos(PI / 6)), 1e-10);
        trial_end(&trial);
        /* Thrown uphill, it turns round and comes back more gently. */
        trial = start(SCENES[i],
                      SETS("parameters.mu=0.3", "system.points.B.velocity=[-2*cos(30deg), 1]"));
        const double rub = 0.3 * G * cos(PI / 6), turn = 2 / (G / 2 + rub);
        assert_at(&trial, 2, "B.speed", (2 - turn) * (G / 2 - rub), 1e-8);
        assert_balanced(&trial, 2, 1e-9);
        trial_end(&trial);
    }
}

/* Each half swing loses 2 mu m g / k of amplitude, until the spring cannot start another. */
static void dry_friction_stops_an_oscillator(void **state) {
    (void)state;
    SimFixture trial =
        start(MECHANISM("points: {" PIVOT "B: {at: [2.75, 0], mass: 1}}, springs: {s: {ends: [O, "
                        "B], length: 2, stiffness: 98.1}},"
                        " walls: {floor: {ends: [[0, 0], [5, 0]], dry_friction: 1}}"),
              NULL);
    assert_at(&trial, PI / sqrt(98.1), "B.x", 2 - 0.55, 1e-9);
    assert_at(&trial, 3, "B.x", 2 - 0.05, 1e-9);
    assert_at(&trial, 3, "B.speed", 0, 1e-12);
    assert_balanced(&trial, 3, 1e-9);
    trial_end(&trial);
}

/* The Coriolis force presses the bead on the rod: r'' = w^2 r - 2 mu w r'. */
static void friction_acts_on_a_moving_guide(void **state) {
    (void)state;
    SimFixture trial = start(
        WEIGHTLESS("points: {" PIVOT
                   "A: [5, 0], P: {at: [0.1, 0], mass: 3, slides_on: OA, dry_friction: 0.75}},"
                   " rods: [[O, A]], motors: {m: {turns: OA, speed: 2rad/s}}"),
        NULL);
    assert_at(&trial, 2, "hypot(P.x, P.y)", 0.08 * exp(2) + 0.02 * exp(-8), 1e-10);
    assert_balanced(&trial, 2, 1e-9);
    trial_end(&trial);
}

static void a_block_slips_when_its_plank_is_tilted_enough(void **state) {
    (void)state;
    SimFixture trial =
        start(MECHANISM("points: {" PIVOT
                        "A: [2, 0], P: {at: [1, 0], mass: 1, slides_on: OA, dry_friction: 0.5}},"
                        " rods: [[O, A]], motors: {m: {turns: OA, speed: 0.2rad/s}}"),
              NULL);
    /* g sin a - w^2 r = mu g cos a */
    const double angle = atan(0.5) + asin(0.04 / G / sqrt(1.25));
    assert_at(&trial, angle / 0.2 - 1e-3, "hypot(P.x, P.y)", 1, 1e-11);
    assert_at(&trial, angle / 0.2 + 0.01, "1 - hypot(P.x, P.y)",
              0.2 * (G * cos(angle) + 0.5 * G * sin(angle)) * 1e-6 / 6, 1e-9);
    trial_end(&trial);
}

/* Here friction changes the normal force so strongly that plain iteration would diverge. */
static void a_motor_drags_a_slider_through_strong_friction(void **state) {
    (void)state;
    SimFixture trial = start(
        MECHANISM("points: {" PIVOT "A: [0.2, 0], S: {at: [1.2, 0], mass: 2, dry_friction: 3,"
                  " slides_on: {shape: line, from: [0, 0], to: [2, 0]}}}, rods: [[O, A], [A, S]],"
                  " motors: {m: {turns: OA, speed: 3rad/s}}"),
        NULL);
    assert_stays_small(&trial, 4, "(S.fx + 3*sign(S.vx)*abs(S.fy))*(abs(S.vx) > 1e-6)", 1e-8);
    assert_stays_small(&trial, 4, "S.fy - 2*9.81 + AS.tension*A.y", 1e-8);
    assert_balanced(&trial, 4, 1e-6);
    trial_end(&trial);
}

#define LADDER                                                                                     \
    "parameters: {mu: 0}\n" MECHANISM(                                                             \
        "points: {F: [cos(60deg), 0], T: [0, sin(60deg)]}, rods: {ladder: {ends: [F, T], mass: "   \
        "1}},"                                                                                     \
        " walls: {side: [[0, 2], [0, 0]], floor: {ends: [[0, 0], [9, 0]], dry_friction: mu}}")

static void a_ladder_stands_or_slips_and_leaves_the_wall(void **state) {
    (void)state;
    SimFixture trial = start(LADDER, NULL);
    trial_until(&trial, 0, "T.fx <= 0");
    assert_close(trial_read(&trial, 0, "T.y"), sin(PI / 3) * 2 / 3, 1e-7);
    assert_at(&trial, 2, "T.y", 0, 1e-9);
    trial_end(&trial);
    trial = start(LADDER, SETS("parameters.mu=0.289")); /* it needs 1 / (2 tan 60) = 0.2887 */
    assert_at(&trial, 1, "F.x", 0.5, 1e-12);
    trial_end(&trial);
    trial = start(LADDER, SETS("parameters.mu=0.288"));
    assert_at(&trial, 5, "T.y + F.speed", 0, 1e-9);
    assert_balanced(&trial, 5, 1e-8);
    trial_end(&trial);
}

static void a_ball_leaves_a_loop_where_the_normal_force_vanishes(void **state) {
    (void)state;
    static const char *const LOOP = "parameters: {h: 2}\n" MECHANISM(
        "points: {B: {at: [0, -1], mass: 1, radius: 0.1, velocity: [sqrt(2*9.81*h), 0]}},"
        " walls: {loop: {wire: {shape: circle, radius: 1.1}}}");
    SimFixture trial = start(LOOP, NULL);
    trial_until(&trial, 0, "B.fy == 0 and B.y > 0.1");
    assert_close(trial_read(&trial, 0, "B.y"), 2.0 / 3, 1e-7);
    assert_between(trial_peak(&trial, 0, 3, "hypot(B.x, B.y)"), 1, 1 + 1e-10);
    assert_balanced(&trial, 3, 1e-8);
    trial_end(&trial);
    trial = start(LOOP, SETS("parameters.h=2.501"));
    assert_stays_small(&trial, 3, "hypot(B.x, B.y) - 1", 1e-10);
    trial_end(&trial);
}

static void things_go_off_the_end_of_a_wall(void **state) {
    (void)state;
    static const char *const TABLE =
        MECHANISM("points: {B: {at: [0.5, 1], mass: 1, velocity: [1, 0]}},"
                  " walls: {table: [[0, 1], [1, 1]], floor: [[-9, 0], [9, 0]], back: {ends: [[2, "
                  "0], [2, 2]], restitution: 1}}");
    SimFixture trial = start(TABLE, NULL);
    assert_at(&trial, 0.8, "B.y", 1 - G / 2 * 0.09, 1e-8);
    assert_at(&trial, 4, "B.x + B.y", -0.5, 1e-8); /* back again, under the table */
    trial_end(&trial);
    /* A ball goes round the corner until v^2 / r = g cos a. */
    trial = start(
        TABLE, SETS("system.points.B={at: [0.9, 1.3], mass: 1, radius: 0.3, velocity: [0.5, 0]}"));
    trial_until(&trial, 0, "B.fy == 0");
    assert_close(trial_read(&trial, 0, "(B.y - 1)/0.3"), (2 + 0.25 / (0.3 * G)) / 3, 1e-7);
    trial_end(&trial);
    /* Slowly over a brow, and then into a corner. */
    trial =
        start(MECHANISM("points: {B: {at: [0.9999, 1], mass: 1, velocity: [1e-4, 0]}},"
                        " walls: {a: [[0, 1], [1, 1]], b: [[1, 1], [2, 0]], c: [[2, 0], [19, 0]]}"),
              NULL);
    assert_at(&trial, 3, "B.vx + B.y", sqrt(G), 1e-3);
    trial_end(&trial);
}

static void a_rough_floor_slows_a_bouncing_point(void **state) {
    (void)state;
    SimFixture trial = start(
        MECHANISM(
            "points: {B: {at: [0, 9.81/2], mass: 1, velocity: [4, 0]}},"
            " walls: {floor: {ends: [[-1, 0], [30, 0]], restitution: 0.5, dry_friction: 0.2}}"),
        NULL);
    assert_at(&trial, 1.5, "B.vy", 0, 1e-9);
    assert_at(&trial, 1.5, "B.vx", 4 - 0.2 * 1.5 * G, 1e-9);
    assert_at(&trial, 2.2, "B.vx", 0, 1e-9);
    trial_end(&trial);
}

static void balls_collide_with_their_restitution(void **state) {
    (void)state;
    SimFixture trial = start(
        WEIGHTLESS(
            "restitution: 0.5, points: {A: {at: [0, 0], mass: 1, radius: 0.1, velocity: [2, 0]},"
            " B: {at: [1, 0], mass: 3, radius: 0.2}}"),
        NULL);
    assert_close(trial_until(&trial, 0, "B.vx > 0"), 0.35, 1e-11);
    assert_at(&trial, 1, "A.vx", -0.25, 1e-12);
    assert_at(&trial, 1, "B.vx", 0.75, 1e-12);
    assert_at(&trial, 1, "work", -0.75 * 4 / 2 * 0.75, 1e-12);
    trial_end(&trial);
}

static void newtons_cradle_sends_out_as_many_as_come_in(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("mechanisms/cradle", NULL));
    const double height = trial_value(&trial, 0, 0, "A.y");
    assert_close(trial_peak(&trial, 0, 1.2, "E.y"), height, 1e-6);
    assert_stays_small(&trial, 6, "B.speed + C.speed + D.speed", 1e-7);
    assert_stays_small(&trial, 6, "work", 1e-9);
    trial_end(&trial);
    trial = start(WEIGHTLESS("points: {A: {at: [-1, 0], velocity: [1, 0]}, B: {at: [0, 0], "
                             "velocity: [1, 0]}, C: [2, 0], D: [3, 0], E: [4, 0]}"),
                  SETS("system.points.all.mass=1", "system.points.all.radius=0.5"));
    assert_at(&trial, 2, "A.speed + B.speed + C.speed + abs(D.vx - 1) + abs(E.vx - 1)", 0, 1e-9);
    trial_end(&trial);
}

/* The string meets the wire within the angle of friction, so the snap wedges the bead: it stops
 * there, and the rebound cannot move it. */
static void a_string_wedges_a_bead_on_a_rough_wire(void **state) {
    (void)state;
    SimFixture trial =
        start(WEIGHTLESS("points: {" PIVOT
                         "B: {at: [0, -1], mass: 1, velocity: [1, 0], dry_friction: 0.3,"
                         " slides_on: {shape: line, from: [-1, -1], to: [1, -1]}}}, strings: {s: "
                         "{through: [O, B], length: sqrt(1.01), restitution: 0.5}}"),
              NULL);
    assert_at(&trial, 1, "B.x", 0.1, 1e-9);
    assert_at(&trial, 1, "work", -0.5, 1e-9);
    trial_end(&trial);
}

/* Whatever lands on whatever, nothing sinks in, no energy appears, and the run goes on. */
static void random_heaps_settle_without_gaining_energy(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int round = 0; round < 12; round++) {
        Buffer yaml = {0};
        buffer_printf(&yaml, "duration: 2\nsystem: {type: mechanism, restitution: %g, points: {",
                      round % 3 * 0.45);
        for (int i = 0; i < 6; i++)
            buffer_printf(&yaml, "P%d: {at: [%g, %g], mass: %g, radius: 0.15, velocity: [%g, 0]}, ",
                          i, random_between(&seed, -0.3, 0.3), 0.3 + 0.35 * i,
                          random_between(&seed, 0.5, 3), random_between(&seed, -1, 1));
        buffer_printf(
            &yaml,
            "}, rods: [[P0, P1]], strings: {s: [P2, P3]}, walls: {a: [[-0.53, 9], [-0.53, 0]],"
            " b: [[0.6, 0], [0.6, 9]], c: {ends: [[-1, 0], [1, 0]], restitution: %g, dry_friction: "
            "%g}}}",
            round % 2 * 0.5, floor(round / 4.0) * 0.3);
        SimFixture trial = start(buffer_text(&yaml), NULL);
        assert_between(trial_peak(&trial, 0, 2,
                                  "max(work, 0.15 - min(P0.y, P2.y, P5.y), 0.3 - hypot(P4.x - "
                                  "P5.x, P4.y - P5.y), abs(drift))"),
                       0, 1e-6);
        trial_reviewed(&trial, NULL);
        trial_end(&trial);
        buffer_free(&yaml);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_swinging_atwood_machine_keeps_its_invariant),
        cmocka_unit_test(a_movable_pulley_halves_the_load),
        cmocka_unit_test(a_string_goes_slack_and_snaps_taut),
        cmocka_unit_test(bounces_come_to_an_end),
        cmocka_unit_test(redundant_strings_only_pull),
        cmocka_unit_test(wheels_roll_down_a_slope),
        cmocka_unit_test(a_bowled_ball_slips_until_it_rolls),
        cmocka_unit_test(a_block_sticks_below_its_angle_of_friction),
        cmocka_unit_test(dry_friction_stops_an_oscillator),
        cmocka_unit_test(friction_acts_on_a_moving_guide),
        cmocka_unit_test(a_block_slips_when_its_plank_is_tilted_enough),
        cmocka_unit_test(a_motor_drags_a_slider_through_strong_friction),
        cmocka_unit_test(a_ladder_stands_or_slips_and_leaves_the_wall),
        cmocka_unit_test(a_ball_leaves_a_loop_where_the_normal_force_vanishes),
        cmocka_unit_test(things_go_off_the_end_of_a_wall),
        cmocka_unit_test(a_rough_floor_slows_a_bouncing_point),
        cmocka_unit_test(balls_collide_with_their_restitution),
        cmocka_unit_test(newtons_cradle_sends_out_as_many_as_come_in),
        cmocka_unit_test(a_string_wedges_a_bead_on_a_rough_wire),
        cmocka_unit_test(random_heaps_settle_without_gaining_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
