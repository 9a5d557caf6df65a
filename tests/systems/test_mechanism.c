/* Linkages, against published benchmarks, closed forms and the built-in pendulum. */
#include "base/format.h"
#include "base/hash.h"
#include "support/mechanisms.h"

/* Hairer and Wanner, Solving Ordinary Differential Equations II, section VII.7. D, where the spring
 * pulls, is 18 mm along BE and 20 mm to its left. */
static void andrews_squeezer_reaches_the_published_angle(void **state) {
    (void)state;
    static const char *const SQUEEZER =
        "duration: 0.03\nintegrator: {dt: 1e-5}\n"
        "parameters: {beta: -0.0617138900142764, Ex: -0.021*cos(beta), Ey: -0.021*sin(beta),\n"
        "  ux: (Ex + 0.03635)/0.035, uy: (Ey - 0.03273)/0.035}\n" WEIGHTLESS(
            "points: {" PIVOT "A: {at: [-0.06934, -0.00227], fixed: true},"
            " B: {at: [-0.03635, 0.03273], fixed: true}, C: {at: [0.014, 0.072], fixed: true},"
            " F: [0.007*cos(beta), 0.007*sin(beta)], E: [Ex, Ey],"
            " D: [-0.03635 + 0.018*ux - 0.02*uy, 0.03273 + 0.018*uy + 0.02*ux],"
            " G: [-0.03399720389, 0.01646197168], H: [-0.03163313451, -0.01561886867]},\n"
            " bodies: {"
            " OF: {points: [O, F], length: 0.007, mass: 0.04325, inertia: 2.194e-6, center: "
            "[0.00092, 0]},"
            " FE: {points: [F, E], length: 0.028, mass: 0.00365, inertia: 4.41e-7, center: "
            "[0.0115, 0]},"
            " BE: {points: [B, E, D], length: 0.035, mass: 0.02373, inertia: 5.255e-6, center: "
            "[0.01874, 0.01043]},"
            " EG: {points: [E, G], length: 0.02, mass: 0.00706, inertia: 5.667e-7, center: "
            "[0.01421, 0]},"
            " EH: {points: [E, H], length: 0.02, mass: 0.00706, inertia: 5.667e-7, center: "
            "[0.01421, 0]},"
            " AG: {points: [A, G], length: 0.04, mass: 0.0705, inertia: 1.169e-5, center: "
            "[0.02308, 0.00916]},"
            " AH: {points: [A, H], length: 0.04, mass: 0.05498, inertia: 1.912e-5, center: "
            "[0.01228, -0.00449]}},\n"
            " springs: {s: {ends: [C, D], stiffness: 4530, length: 0.07785}},"
            " motors: {m: {turns: OF, torque: 0.033}}");
    SimFixture trial = start(SQUEEZER, NULL);
    assert_at(&trial, 0.03, "OF.angle - pi/2", 15.81077119629904, 1e-7);
    assert_at(&trial, 0.03, "OF.omega", 1139.920302151208, 1e-4);
    assert_at(&trial, 0.03, "G.x", -0.03471521905, 1e-9);
    assert_at(&trial, 0.03, "work", 0.033 * (15.81077119629904 + 0.0617138900142764), 1e-8);
    trial_end(&trial);
    trial = start(SQUEEZER, SETS("integrator.dt=0.0005")); /* where halving does the work */
    assert_at(&trial, 0.03, "OF.angle - pi/2", 15.81077119629904, 1e-4);
    trial_end(&trial);
}

#define DOUBLE_FOUR_BAR                                                                            \
    MECHANISM("points: {" PIVOT "P: {at: [1, 0], fixed: true}, Q: {at: [2, 0], fixed: true},"      \
              " A: {at: [0, 1], velocity: [1, 0]}, B: [1, 1], C: [2, 1]}, rods: [[O, A], [P, B],"  \
              " [Q, C], [A, B], [B, C]]")

static void the_double_four_bar_passes_its_singular_positions(void **state) {
    (void)state;
    SimFixture trial = start(DOUBLE_FOUR_BAR, SETS("system.rods.all.mass=1"));
    assert_at(&trial, 0, "C.vx", 1, 1e-14);
    assert_at(&trial, 10, "A.x", 0.3284581115, 1e-8);
    assert_at(&trial, 10, "A.y", 0.9445185382, 1e-8);
    assert_stays_small(&trial, 10, "hypot(C.x - A.x - 2, C.y - A.y)", 1e-6);
    assert_balanced(&trial, 10, 1e-6);
    trial_end(&trial);
}

static void the_slider_crank_benchmark_agrees(void **state) {
    (void)state;
    SimFixture trial = start(
        MECHANISM("points: {" PIVOT
                  "A: [sqrt(0.5), sqrt(0.5)], S: {at: [sqrt(2), 0], velocity: [-4, 0],"
                  " slides_on: {shape: line, from: [-3, 0], to: [3, 0]}}}, rods: [[O, A], [A, S]]"),
        SETS("system.rods.all.mass=1"));
    assert_at(&trial, 10, "S.x", -1.0617986194, 1e-6);
    assert_balanced(&trial, 10, 1e-6);
    trial_end(&trial);
}

#define CROSSED                                                                                    \
    MECHANISM("points: {" PIVOT                                                                    \
              "D: {at: [2, 0], fixed: true}, A: {at: [0, 1], velocity: [-6, 0]},"                  \
              " B: [1.2, -0.6]}, rods: [[O, A], [A, B], [D, B]]")

/* Crossed, its diagonals stay parallel; as a parallelogram they would not be. */
static void a_crossed_four_bar_stays_crossed(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        char speed[64];
        format_text(speed, sizeof speed, "system.points.A.velocity=[%g, 0]", -6 - 0.37 * i);
        SimFixture trial = start(CROSSED, SETS("system.rods.all.mass=1", speed));
        assert_stays_small(&trial, 4, "B.x*(0 - A.y) - B.y*(2 - A.x)", 1e-6);
        assert_between(trial_value(&trial, 0, 4, "OA.angle"), 6 * PI, 1e3);
        assert_between(trial_peak(&trial, 0, 4, "abs(drift)"), 0, 1e-7);
        trial_end(&trial);
    }
}

/* With 1 + 3 = 2.5 + 1.5 it lies flat once a turn. Going smoothly through, it changes sides, and
 * its coupler's speed does not jump. */
static void a_change_point_four_bar_keeps_its_branch(void **state) {
    (void)state;
    static const char *const LINKAGE =
        MECHANISM("points: {" PIVOT "D: {at: [3, 0], fixed: true}, A: [1, 0], B: [3, 1.5]},"
                  " rods: [[O, A], [A, B], [D, B]], motors: {m: {turns: OA, speed: 30rpm}}");
    static const char *const MASSES[] = {"system.rods.all.mass=1", "system.rods.all.mass=0"};
    for (size_t i = 0; i < COUNT_OF(MASSES); i++) {
        SimFixture trial = start(LINKAGE, SETS(MASSES[i])); /* a step ends exactly flat, at 1 s */
        const double before = trial_value(&trial, 0, 0.99, "B.vy");
        assert_at(&trial, 1.01, "B.vy", before, 1e-5);
        assert_at(&trial, 2, "B.y", -1.5, 1e-9);
        assert_at(&trial, 4, "B.y", 1.5, 1e-9);
        assert_balanced(&trial, 4, 1e-5);
        trial_end(&trial);
    }
}

static void a_parallelogram_with_a_spare_crank_turns_freely(void **state) {
    (void)state;
    SimFixture trial = start(
        MECHANISM("points: {" PIVOT "P: {at: [1, 0.3], fixed: true}, Q: {at: [2, 0], fixed: true},"
                  " A: {at: [0, 1], velocity: [2, 0]}, B: [1, 1.3], C: [2, 1]}, rods: [[O, A], [P, "
                  "B], [Q, C]],"
                  " bodies: {plate: {points: [A, C, B], mass: 2}}"),
        NULL);
    assert_stays_small(&trial, 5, "plate.angle - pi/2", 1e-9);
    assert_stays_small(&trial, 5, "A.speed^2 - 4 - 2*9.81*(1 - A.y)", 1e-6);
    assert_stays_small(&trial, 5, "O.fy + P.fy + Q.fy - 2*9.81*A.y^2 + 2*A.speed^2*A.y", 1e-5);
    trial_end(&trial);
}

static void the_double_pendulum_agrees_with_the_built_in_one(void **state) {
    (void)state;
    SimFixture ours =
        start(MECHANISM("points: {" PIVOT "A: {at: [1, 0], mass: 1}, B: {at: [1.9, 0], mass: 0.9}},"
                        " rods: [[O, A], [A, B]]"),
              NULL);
    SimFixture theirs = start(
        "integrator: {dt: 5e-5}\nsystem: {type: pendulum, gravity: 9.81, links: [{angle: 90deg},"
        " {length: 0.9, mass: 0.9, angle: 90deg}]}",
        NULL);
    static const char *const PAIRS[][2] = {
        {"OA.angle", "theta1"}, {"AB.angle", "theta2"},     {"B.x", "x2"},
        {"AB.omega", "omega2"}, {"OA.tension", "tension1"}, {"AB.tension", "tension2"},
        {"energy", "energy"}};
    for (int step = 0; step <= 100; step++) {
        for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
            const double want = trial_value(&theirs, 0, step * 0.05, PAIRS[i][1]);
            assert_at(&ours, step * 0.05, PAIRS[i][0], want, 1e-8 * fmax(1, fabs(want)));
        }
    }
    trial_end(&ours);
    trial_end(&theirs);
}

static void jansens_foot_follows_its_path(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("mechanisms/jansen", NULL));
    assert_close(trial_peak(&trial, 0, 3, "foot.x"), -0.0361313, 2e-7);
    assert_close(trial_peak(&trial, 0, 3, "-foot.x"), 0.7152155, 2e-7);
    assert_close(trial_peak(&trial, 0, 3, "foot.y"), -0.6937671, 2e-7);
    assert_close(trial_peak(&trial, 0, 3, "-foot.y"), 0.9183389, 2e-7);
    assert_balanced(&trial, 3, 1e-8);
    trial_end(&trial);
}

static void peaucelliers_point_moves_in_a_straight_line(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("mechanisms/peaucellier", NULL));
    assert_stays_small(&trial, 6, "P.x - (3^2 - 1.5^2)/2", 1e-11);
    assert_between(trial_peak(&trial, 0, 6, "P.y"), 2, 3);
    trial_end(&trial);
}

/* The lever's angle follows from the crank pin's place, and the ram's from the lever's. */
static void the_whitworth_ram_returns_quickly(void **state) {
    (void)state;
    SimFixture trial = trial_start(scene_named("mechanisms/whitworth", NULL));
    assert_stays_small(&trial, 4, "fold(lever.angle - atan2(pin.x, -pin.y))", 1e-10);
    assert_stays_small(
        &trial, 4, "ram.x + 0.5*sin(lever.angle) - sqrt(1.8^2 - (0.5*cos(lever.angle))^2)", 1e-10);
    const double out = trial_when(&trial, 0, 4, "pin.y < 0"),
                 back = trial_when(&trial, 0, 4, "pin.y > 0 and t > 2");
    assert_close(back - out, 4.0 / 3,
                 1e-8); /* a third of a turn, since the offset is half the crank */
    assert_balanced(&trial, 4, 1e-7);
    trial_end(&trial);
}

/* r'' = w^2 r, and the motor supplies the Coriolis force. */
static void a_bead_flies_out_along_a_turning_rod(void **state) {
    (void)state;
    SimFixture trial =
        start(WEIGHTLESS("points: {" PIVOT "A: [2, 0], P: {at: [0.1, 0], mass: 3, slides_on: OA}},"
                         " rods: [[O, A]], motors: {m: {turns: OA, speed: 2rad/s}}"),
              NULL);
    assert_at(&trial, 1, "hypot(P.x, P.y)", 0.1 * cosh(2), 1e-11);
    assert_at(&trial, 1, "m.torque", 2 * 3 * 2 * 0.1 * cosh(2) * 0.2 * sinh(2), 1e-10);
    assert_at(&trial, 1, "m.power - 2*m.torque", 0, 1e-10);
    assert_at(&trial, 3, "hypot(P.x - A.x, P.y - A.y)", 0, 1e-10); /* at the end, it stops */
    assert_at(&trial, 3, "OA.tension", 3 * 4 * 2, 1e-9);
    assert_balanced(&trial, 3, 1e-8);
    trial_end(&trial);
}

static void a_warren_truss_matches_the_method_of_joints(void **state) {
    (void)state;
    SimFixture trial =
        start("parameters: {h: sqrt(3)/2}\n" WEIGHTLESS(
                  "points: {" PIVOT
                  "A: {at: [1, 0], force: [0, -sqrt(3)]}, B: {at: [2, 0], force: [0, -sqrt(3)]},"
                  " C: {at: [3, 0], slides_on: {shape: line, from: [2.5, 0], to: [3.5, 0]}}, D: "
                  "[0.5, h], E: [1.5, h], F: [2.5, h]},"
                  " rods: [[O, A], [A, B], [B, C], [D, E], [E, F], [O, D], [D, A], [A, E], [E, B], "
                  "[B, F], [F, C]]"),
              NULL);
    static const struct {
        const char *signal;
        double force;
    } BARS[] = {{"OA.tension", 1},   {"AB.tension", 2},  {"BC.tension", 1},  {"DE.tension", -2},
                {"EF.tension", -2},  {"OD.tension", -2}, {"DA.tension", 2},  {"AE.tension", 0},
                {"EB.tension", 0},   {"BF.tension", 2},  {"FC.tension", -2}, {"O.fx", 0},
                {"O.fy/sqrt(3)", 1}, {"C.fy/sqrt(3)", 1}};
    for (size_t i = 0; i < COUNT_OF(BARS); i++)
        assert_at(&trial, 0.5, BARS[i].signal, BARS[i].force, 1e-12);
    trial_end(&trial);
}

static void redundant_bars_share_a_load_as_elastic_ones_would(void **state) {
    (void)state;
    SimFixture trial = start(
        MECHANISM("points: {" PIVOT "L: {at: [-1, 0], fixed: true}, R: {at: [1, 0], fixed: true},"
                  " A: {at: [0, -1], mass: 1}}, rods: [[L, A], [O, A], [R, A]]"),
        NULL);
    assert_at(&trial, 1, "OA.tension", G * (2 - sqrt(2)), 1e-11);
    assert_at(&trial, 1, "LA.tension", G * (1 - sqrt(0.5)), 1e-11);
    assert_at(&trial, 1, "RA.tension", G * (1 - sqrt(0.5)), 1e-11);
    trial_end(&trial);
}

static void plates_and_heavy_springs_have_their_inertia(void **state) {
    (void)state;
    /* A uniform 2 by 1 plate about a corner: I = m (a^2 + b^2) / 3. */
    SimFixture trial =
        start(MECHANISM("points: {" PIVOT "A: [2, 0], B: [0, 1], C: [2, 1], D: [1, 0.2]},"
                        " bodies: {plate: {points: [O, C, D, A, B], mass: 3}}"),
              NULL);
    assert_at(&trial, 0, "center.x + 10*center.y", 6, 1e-13);
    assert_stays_small(&trial, 1, "angular_momentum - 5*plate.omega", 1e-10);
    assert_stays_small(&trial, 1, "momentum.x + 3*center.y*plate.omega", 1e-10);
    trial_end(&trial);
    trial = start(WEIGHTLESS("points: {" PIVOT
                             "A: {at: [1.1, 0], mass: 1}}, springs: {s: {ends: [O, A], length: 1,"
                             " stiffness: 50, mass: 3, damping: 2}}"),
                  NULL);
    const double omega = sqrt(25 - 0.25); /* a third of the spring's mass moves with its end */
    assert_at(&trial, 1, "s.length", 1 + 0.1 * exp(-0.5) * (cos(omega) + 0.5 / omega * sin(omega)),
              1e-11);
    assert_balanced(&trial, 2, 1e-11);
    trial_end(&trial);
}

static void a_shaken_pivot_holds_a_pendulum_upright(void **state) {
    (void)state;
    static const char *const KAPITZA =
        "parameters: {a: 0.1}\n" MECHANISM("points: {O: {path: [0, a*cos(50*t)]}, A: {at: [0.01, 1 "
                                           "+ a], mass: 1}}, rods: {OA: {ends: [O, A], mass: 0}}");
    SimFixture trial = start(KAPITZA, NULL);
    assert_stays_small(&trial, 8, "A.x", 0.02);
    assert_balanced(&trial, 8, 1e-5);
    trial_end(&trial);
    trial = start(KAPITZA, SETS("parameters.a=0.08", "system.rods.OA.mass=0.1"));
    assert_between(trial_peak(&trial, 0, 8, "abs(A.x)"), 0.9, 1.01);
    assert_between(trial_peak(&trial, 0, 3, "abs(drift)"), 0, 1e-7);
    trial_end(&trial);
}

static void forces_and_torques_read_signals(void **state) {
    (void)state;
    SimFixture trial = start("parameters: {k: 4}\nsignals: {pull: -k*A.x}\n" WEIGHTLESS(
                                 "points: {A: {at: [1, 0], mass: 1, force: [pull, \"t - A.y'\"]}, "
                                 "B: {at: [0, 5], mass: 2, drag: 1, velocity: [1, 0]}}"),
                             NULL);
    assert_at(&trial, 2, "A.x", cos(4), 1e-11);
    assert_at(&trial, 2, "A.vy", 1 + exp(-2), 1e-11);
    assert_at(&trial, 2, "B.x", 2 - 2 * exp(-1), 1e-11);
    assert_balanced(&trial, 2, 1e-11);
    trial_end(&trial);
    /* A motor between two parts adds no angular momentum. */
    trial = start(WEIGHTLESS("points: {" PIVOT "A: [1, 0]}, rods: {arm: {ends: [O, A], mass: 3}},"
                             " wheels: {fly: {center: A, radius: 0.5, mass: 2}},"
                             " motors: {m: {turns: fly, against: arm, torque: 1 - fly.omega}}"),
                  NULL);
    assert_stays_small(&trial, 2, "angular_momentum", 1e-11);
    assert_at(&trial, 2, "fly.omega", 1 - exp(-8), 1e-11);
    assert_balanced(&trial, 2, 1e-11);
    trial_end(&trial);
}

static void a_rope_hangs_still_and_a_cord_rings(void **state) {
    (void)state;
    SimFixture trial =
        start(MECHANISM("points: {" PIVOT "A: {at: [-2, 0.5], fixed: true}},"
                        " rods: {rope: {ends: [O, A], length: 3, mass: 2, pieces: 40}}"),
              NULL);
    assert_stays_small(&trial, 0.2, "rope.20.speed", 1e-9);
    assert_at(&trial, 0.2, "O.fy + A.fy", 2 * G, 1e-8);
    assert_at(&trial, 0.2, "rope.length", 3, 1e-12);
    trial_end(&trial);
    /* A tension of 4 N on 1 kg/m carries waves at 2 m/s, so the fundamental takes 1 s. */
    trial =
        start(WEIGHTLESS(
                  "points: {" PIVOT "A: {at: [1, 0], fixed: true}}, springs: {cord: {ends: [O, A],"
                  " length: 0.5, stiffness: 8, mass: 1, pieces: 50, curve: [u, 0.001*sin(pi*u)]}}"),
              NULL);
    assert_close(trial_when(&trial, 0, 1, "cord.25.y < 0"), 0.25, 1e-4);
    trial_end(&trial);
}

/* Chaos magnifies any change in the arithmetic, so this holds only if it is the same on every CPU.
 */
static void the_motion_is_pinned(void **state) {
    (void)state;
    SimFixture trial = start(
        MECHANISM(
            "points: {" PIVOT
            "A: [0.3, 0], B: {at: [1.3, 0], mass: 1}, C: {at: [2, 0.5], mass: 1, radius: 0.1},"
            " D: {at: [0.5, -1], mass: 2, radius: 0.2}}, rods: [[O, A], [A, B]], strings: {s: [B, "
            "C]},"
            " walls: {bowl: {wire: {shape: ellipse, width: 5, height: 3.6}, restitution: 0.6, "
            "dry_friction: 0.2}},"
            " motors: {m: {turns: OA, angle: 3*sin(2*t)}}"),
        NULL);
    const Hash hash = hash_real(hash_real(0, trial_value(&trial, 0, 6, "C.x")),
                                trial_value(&trial, 0, 6, "D.vy"));
    assert_balanced(&trial, 6, 1e-5);
    assert_int_equal(hash, UINT64_C(0xa134ff4e6df8fefb));
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(andrews_squeezer_reaches_the_published_angle),
        cmocka_unit_test(the_double_four_bar_passes_its_singular_positions),
        cmocka_unit_test(the_slider_crank_benchmark_agrees),
        cmocka_unit_test(a_crossed_four_bar_stays_crossed),
        cmocka_unit_test(a_change_point_four_bar_keeps_its_branch),
        cmocka_unit_test(a_parallelogram_with_a_spare_crank_turns_freely),
        cmocka_unit_test(the_double_pendulum_agrees_with_the_built_in_one),
        cmocka_unit_test(jansens_foot_follows_its_path),
        cmocka_unit_test(peaucelliers_point_moves_in_a_straight_line),
        cmocka_unit_test(the_whitworth_ram_returns_quickly),
        cmocka_unit_test(a_bead_flies_out_along_a_turning_rod),
        cmocka_unit_test(a_warren_truss_matches_the_method_of_joints),
        cmocka_unit_test(redundant_bars_share_a_load_as_elastic_ones_would),
        cmocka_unit_test(plates_and_heavy_springs_have_their_inertia),
        cmocka_unit_test(a_shaken_pivot_holds_a_pendulum_upright),
        cmocka_unit_test(forces_and_torques_read_signals),
        cmocka_unit_test(a_rope_hangs_still_and_a_cord_rings),
        cmocka_unit_test(the_motion_is_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
