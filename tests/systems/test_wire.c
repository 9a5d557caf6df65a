/* Wires: their geometry, the energy of a bead on odd ones, and those that are refused. */
#include "base/format.h"
#include "support/check.h"
#include "support/sim_fixture.h"
#include "systems/bead/motion.h"

#define FORMULA(keys) "{shape: formula, " keys "}"
#define SPLINE(keys) "{shape: spline, points: " keys "}"

enum { SCENE_SIZE = 4096 };

static const char *scene_of(const char *wire, char out[SCENE_SIZE]) {
    format_text(out, SCENE_SIZE, "system: {type: bead, wire: %s}", wire);
    return out;
}

static SimFixture start(const char *wire, const char *const *sets) {
    char yaml[SCENE_SIZE];
    return trial_start(scene_from_text(scene_of(wire, yaml), sets));
}

static const Wire *wire_of(const SimFixture *trial) {
    return &((const Slider *)sim_model(trial->sim, 0))->wire;
}

static void lengths_and_closing_are_right(void **state) {
    (void)state;
    const struct {
        const char *wire;
        double length;
        bool closed;
    } cases[] = {
        {"{shape: circle, radius: 35 cm}", 0.7 * PI, true},
        {"{shape: ellipse, width: 4, height: 2}", 9.688448220547675, true}, /* 8 E(3/4) */
        {"{shape: line, from: [1, 1], to: [4, 5]}", 5, false},
        {"{shape: cycloid, radius: 1e-6}", 8e-6, false},
        {"{shape: cycloid, to: [-2e6*pi, 0]}", 8e6, false},
        {FORMULA("y: cosh(u), from: 2, to: -1"), sinh(2) + sinh(1), false},
        {FORMULA("x: cos(u), y: sin(u), to: 360deg"), 2 * PI, true},
        {FORMULA("x: cos(u), y: sin(u), to: 360deg, closed: false"), 2 * PI, false},
        {FORMULA("x: u^2, y: u^3"), (13 * sqrt(13) - 8) / 27, false},
        {FORMULA("x: u^3, y: -u^3, from: -1"), 2 * sqrt(2), false},
        {SPLINE("[[0, 0], [3, 4]]"), 5, false},
        {SPLINE("[[0, 0], [0.3, 0.4], [3, 4]]"), 5, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SimFixture trial = start(cases[i].wire, NULL);
        assert_close(wire_of(&trial)->length / cases[i].length, 1, 1e-11);
        assert_int_equal(wire_of(&trial)->closed, cases[i].closed);
        trial_end(&trial);
    }
    /* At these ends the last bit of u is worth 1e-8 m. */
    SimFixture trial = start(FORMULA("y: -sqrt(1 - u^2), from: -1"), NULL);
    assert_close(wire_of(&trial)->length, PI, 1e-6);
    trial_end(&trial);
}

static const char *const ODD_WIRES[] = {
    "circle",
    "{shape: ellipse, width: 1, height: 4}",
    "{shape: cycloid, to: [5, -1]}",
    FORMULA("y: u^2/4 + 0.2*sin(5*u), from: -3, to: 3"),
    FORMULA("x: u^3, y: u^6 - u^3/2, from: -1"),                     /* the parameter stalls */
    FORMULA("y: -sqrt(1 - u^2), from: -1"),                          /* and here it races */
    FORMULA("x: u^3 - 2*u, y: -u^2*exp(-u^2/9), from: -2, to: 2"),   /* loops the loop */
    FORMULA("x: 1000 + u, y: 'if(u < 0, u^2, 0)', from: -1, to: 9"), /* the curvature jumps */
    FORMULA("x: sin(u) + 2*sin(2*u), y: cos(u) - 2*cos(2*u), to: 2*pi"),
    SPLINE("[[0, 2], [1, 0], [2, 0.8], [3, 0.1], [4, 2]]"),
    SPLINE("[[0, 0], [2, 0.3], [2.5, 2], [1, 1.2], [-1, 2], [0, 0]]"),
};

static void energy_is_kept_on_odd_wires(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(ODD_WIRES); i++) {
        SimFixture trial = start(ODD_WIRES[i], SETS("system.at=0.02", "system.speed=8"));
        assert_between(trial_peak(&trial, 0, 3, "abs(drift)"), 0, 2e-6);
        assert_true(trial_peak(&trial, 0, 3, "abs(normal)") > 1);
        trial_end(&trial);
    }
}

static void points_tangents_and_curvatures_agree(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT_OF(ODD_WIRES); i++) {
        SimFixture trial = start(ODD_WIRES[i], NULL);
        const Wire *wire = wire_of(&trial);
        for (int k = 0; k < 100; k++) {
            const double s = wire->length * random_between(&seed, -0.2, 1.2), h = 1e-5;
            const WirePoint a = wire_at(wire, s - h), b = wire_at(wire, s),
                            c = wire_at(wire, s + h);
            assert_close(vec_dot(vec_sub(c.position, a.position), b.tangent) / (2 * h), 1, 1e-5);
            assert_close(vec_cross(a.tangent, c.tangent) / (2 * h), b.curvature, 1e-3);
        }
        trial_end(&trial);
    }
}

static void the_outline_is_within_a_millionth(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(ODD_WIRES); i++) {
        SimFixture trial = start(ODD_WIRES[i], NULL);
        const Wire *wire = wire_of(&trial);
        const FigurePart *guide = sim_model(trial.sim, 0)->figure.parts;
        assert_between((double)guide->path_count, 2, 4000);
        double along = 0;
        for (size_t k = 1; k < guide->path_count; k++) {
            const Vec2 chord = vec_sub(guide->path[k], guide->path[k - 1]);
            const Vec2 middle = vec_step(guide->path[k], chord, -0.5);
            const Foot foot = wire_foot(wire, middle, along + vec_length(chord) / 2);
            assert_close(foot.offset, 0, 1.001e-6 * wire->size);
            along += vec_length(chord);
        }
        assert_close(along / wire->length, 1, 1e-5);
        trial_end(&trial);
    }
}

static void splines_pass_through_their_points_and_bend_smoothly(void **state) {
    (void)state;
    uint64_t seed = 11;
    for (size_t count = 3; count < 30; count++) {
        Vec2 points[30];
        for (size_t i = 0; i < count; i++)
            points[i] = (Vec2){random_between(&seed, -1, 1), random_between(&seed, -1, 1)};
        const bool closed = count % 2;
        Arena arena = {0};
        WireCurve curve;
        assert_true(spline_through(points, count, closed, &arena, &curve));
        for (size_t i = 0; i < count; i++) {
            const CurvePoint after = curve.at(curve.shape, curve.knots[i]);
            const double just_before = i ? curve.knots[i] - 1e-12 : closed ? curve.to : 0;
            const CurvePoint before = curve.at(curve.shape, just_before);
            assert_close(vec_length(vec_sub(before.position, points[i])), 0, 1e-9);
            assert_close(vec_length(vec_sub(before.first, after.first)), 0, 1e-9);
            assert_close(vec_length(vec_sub(before.second, after.second)), 0, 1e-8);
        }
        ArcTable arc;
        Flaw flaw;
        assert_true(arc_measure(curve, &arena, &arc, &flaw));
        arena_free(&arena);
    }
}

static void flaws_are_refused_with_their_place(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {FORMULA("y: abs(u), from: -1"), "corner at u = 0, at [0, 0]"},
        {FORMULA("y: 1 + abs(u - 0.3)/100"), "corner at u = 0.3, at [0.3, 1]"},
        {FORMULA("y: 'max(u, 0.7)', from: 1, to: 0"), "corner at u = 0.7"},
        {FORMULA("x: u - sin(u), y: cos(u), to: 10"), "cusp at u = 6.2832, at [6.283, 1]"},
        {FORMULA("x: u^2, y: u^3, from: -1"), "cusp at u = 0"},
        {FORMULA("x: sin(u), y: 0, to: 3"), "cusp at u = 1.5708"},
        {FORMULA("y: sqrt(abs(u)), from: -1, to: 2"), "at u = 0"},
        {FORMULA("y: floor(u), to: 1.5"), "gap at u = 1"},
        {FORMULA("y: sqrt(u), from: -1"), "undefined at u = -1"},
        {FORMULA("y: 1/u, from: -1, to: 1.1"), "infinity at u = "},
        {FORMULA("y: tan(u), to: 3"), "infinity at u = 1.570"},
        {FORMULA("x: 1, y: 2"), "stays at one point at u = 0, at [1, 2]"},
        {FORMULA("x: 'min(u, 0.5)', y: 0"), "stays at one point at u = 0.5"},
        {FORMULA("y: sin(u), to: 1e6"), "limit of 20000"},
        {FORMULA("y: x^2"), "write it in u"},
        {FORMULA("y: u, to: 0"), "starts and ends at 0"},
        {FORMULA("y: 1e12*u"), "the limits are"},
        {FORMULA("x: cos(u), y: sin(u), to: 6.28, closed: true"), "0.00319 m apart"},
        {FORMULA("x: sin(2*u), y: sin(u), to: pi, closed: true"), "corner where its ends meet"},
        {SPLINE("[[0, 0], [1, 1], [1, 1], [2, 0]]"), "point 3 of the wire repeats point 2"},
        {SPLINE("[[0, 0], [2, 0], [1, 0]]"), "cusp near point 2"},
        {SPLINE("[[0, 0], [1, 0], [2, 0]], closed: true"), "cusp near point"},
        {SPLINE("[[0, 0], [1, 1], [0, 0]]"), "three different points"},
        {"{shape: line, to: [0, 0]}", "starts and ends at [0, 0]"},
        {"{shape: cycloid, to: [0, 0]}", "starts and ends at [0, 0]"},
        {"{shape: cycloid, to: [1, 1]}", "above its cusp"},
        {"{shape: cycloid, to: [0, -1]}", "straight below"},
        {"{shape: cycloid, to: [1, -1], radius: 2}", "already fixes"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char yaml[SCENE_SIZE];
        Diag diag = {0};
        trial_check(scene_of(CASES[i][0], yaml), NULL, &diag);
        assert_reported(&diag, CASES[i][1]);
        assert_reported(&diag, "scene.yaml:1:");
        assert_int_equal(diag.errors, 1);
        assert_non_null(diag.messages[0].fix);
        diag_free(&diag);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_and_closing_are_right),
        cmocka_unit_test(energy_is_kept_on_odd_wires),
        cmocka_unit_test(points_tangents_and_curvatures_agree),
        cmocka_unit_test(the_outline_is_within_a_millionth),
        cmocka_unit_test(splines_pass_through_their_points_and_bend_smoothly),
        cmocka_unit_test(flaws_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
