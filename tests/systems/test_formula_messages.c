/* What `system: formula` says: its equations and modes, and each of its errors. */
#include "support/check.h"
#include "support/sim_fixture.h"

#include <string.h>

#define FORMULA(keys) "system: {type: formula, " keys "}\n"

static void assert_described(const char *yaml, const char *const *present, const char *absent) {
    SimFixture trial = trial_start(scene_from_text(yaml, NULL));
    Buffer facts = {0};
    sim_describe(trial.sim, &facts);
    for (; *present; present++) assert_contains(buffer_text(&facts), *present);
    assert_null(strstr(buffer_text(&facts), absent));
    buffer_free(&facts);
    trial_end(&trial);
}

static void check_prints_the_equations_and_the_modes(void **state) {
    (void)state;
    /* The periods are 2 pi sqrt(r/g) and 2 pi sqrt(m/k), at r = l + mg/k. */
    assert_described(
        "parameters: {m: 1, k: 40, l: 1, g: 9.81}\nsignals: {x: r*sin(a), y: -r*cos(a)}\n" FORMULA(
            "start: {r: 1.4, a: 20deg}, kinetic: m/2*(x'^2 + y'^2), potential: k/2*(r - l)^2 + "
            "m*g*y"),
        WORDS("m*r'' = m*r*a'^2 + g*m*cos(a) - k*(r - l)\n",
              "m*r^2*a'' = -2*m*r*r'*a' - g*m*r*sin(a)\n", "rest at r = 1.24525, a = 0:",
              "period 2.238585 s: r 0, a 1", "period 0.9934588 s: r 1, a 0"),
        "decay");
    /* A free cart has no period; its pendulum has omega^2 = g (1 + m/M)/l = 4. */
    assert_described("signals: {X: x + sin(a), Y: -cos(a)}\n" FORMULA(
                         "start: {x: 0, a: 10deg}, lagrangian: (x'^2 + X'^2 + Y'^2)/2 - 2*Y"),
                     WORDS("2*x'' + a''*cos(a) = a'^2*sin(a)", "period 3.141593 s: x -0.5, a 1\n"),
                     "s: x 1");
    assert_described(FORMULA("start: {x: 1}, equations: [\"x'' + 6*x' + 25*x = 0\"]"),
                     WORDS("period 1.570796 s, decay rate 3/s\n"), "shorter");
    /* A magnetic field splits the frequency 2 into sqrt(5) - 1 and sqrt(5) + 1. */
    assert_described(
        FORMULA("start: {x: 1, y: 0}, lagrangian: (x'^2 + y'^2)/2 + x*y' - y*x' - 2*(x^2 + y^2)"),
        WORDS("period 5.083204 s\n", "period 1.941611 s\n"), "decay");
    assert_described(FORMULA("start: {a: 170deg}, lagrangian: a'^2/2 + cos(a)"),
                     WORDS("a'' = -sin(a)"), "modes");
    assert_described(FORMULA("start: {y: 1}, lagrangian: y'^2/2 - y"), WORDS("y'' = -1"), "modes");
}

static void each_mistake_has_its_place_and_cause(void **state) {
    (void)state;
    /* The keys start in column 25. */
    static const char *const CASES[][2] = {
        {FORMULA("start: {x: 1}"), "no law of motion"},
        {FORMULA("start: {x: 1}, kinetic: x'^2, lagrangian: x'^2"), "cannot be given with"},
        {FORMULA("start: {x: 1}, equations: x' = 1, forces: {x: 1}"), "into the equations"},
        {FORMULA("start: {x: 1, y: 0}, kinetic: x'^2"), "1:39: error: the mass matrix is singular"},
        {FORMULA("start: {x: 1, y: 0}, kinetic: (x' + y'/3)^2"),
         "t = 0, the mass matrix is singular"},
        {FORMULA("start: {r: 0, a: 0}, kinetic: r'^2 + r^2*a'^2"),
         "a change of \"a\" moves no mass"},
        {FORMULA("start: {x: -1}, kinetic: x'^2, potential: sqrt(x)"),
         "1:67: error: at the start, t = 0, sqrt(-1)"},
        {FORMULA("start: {x: 1}, kinetic: x'^2 + x''"), "holds x''"},
        {FORMULA("start: {x: 1}, kinetic: m*x'^2"), "1:49: error: \"m\" is not a coordinate"},
        {FORMULA("start: {x: 1}, kinetic: x'^2, forces: {y: 1}"),
         "\"y\" is not named in \"start\""},
        {FORMULA("start: {x: 1}, kinetic: \"x[2]'^2\""), "another's"},
        {FORMULA("start: {x': 1}, kinetic: x'^2"), "\"x\" is not named in \"start\""},
        {FORMULA("start: {x: 1 m, x': 1 kg}, kinetic: x'^2"), "does not fit the rate"},
        {FORMULA("start: {x: t}, kinetic: x'^2"), "constant"},
        {FORMULA("start: {t: 1}, equations: t' = 1"), "the time"},
        {FORMULA("start: {work: 1}, kinetic: work'^2"), "already a signal"},
        {"parameters: {x: 1}\n" FORMULA("start: {x: 1}, kinetic: x'^2"),
         "1:14: error: \"x\" is already a coordinate"},
        {FORMULA("start: {x: 1, y: 0, y': 1}, equations: x' = y"), "no equation for y''"},
        {FORMULA("start: {x: 1, y: 0}, equations: x' = y'"), "an equation is missing"},
        {FORMULA("start: {x: 1}, equations: [x' = 1, x = 2]"),
         "1:60: error: this equation gives no rate"},
        {FORMULA("start: {x: 1}, equations: x' + x"), "exactly one '='"},
        {FORMULA("start: {x: 1}, equations: x'^2 = x"), "not linear in x'"},
        {FORMULA("start: {x: 1}, equations: x' = sign(x')"), "not linear in x'"},
        {FORMULA("start: {x: 1}, equations: x''' = 1"), "third rate"},
        {FORMULA("start: {x: 0}, equations: x*x' = 1"), "cannot be solved"},
        {FORMULA("start: {x: 1}, equations: x' = 1, events: {when: x == 2, stop: true}"),
         "only for an instant"},
        {FORMULA("start: {x: 1}, equations: x' = 1, events: {when: x - 2, stop: true}"),
         "needs a condition"},
        {FORMULA("start: {x: 1}, equations: x' = 1, events: {when: x > 2, set: {x': 0}}"),
         "cannot set it"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) trial_refused(CASES[i][0], NULL, CASES[i][1]);
    trial_refused(FORMULA("start: {x: 1}, equations: dx/dt = -x"), NULL, "write rates as x'");
    trial_warned(FORMULA("start: {x: 1}, kinetic: 1/2 m*x'^2"), NULL, "read as a unit");
    trial_warned(FORMULA("start: {x: 1}, equations: x' = 1, events: {when: x > 2}"), NULL,
                 "does nothing");
    trial_warned(FORMULA("start: {x: 1, y: 0}, equations: x' = y"), NULL, "\"y\" has no equation");
    trial_warned(FORMULA("start: {x: 1}, lagrangian: x^2 - x'^2"), NULL, "is negative");
}

static void a_run_that_fails_says_where_and_when(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {FORMULA("start: {x: 1, y: 0}, equations: [x' = -1, y' = sqrt(x - 0.2501)]"),
         "1:72:", "t = 0.7495"},
        {FORMULA("start: {x: 1, y: 0}, equations: [x' = -1, \"y' = if(x > 2, sqrt(-x), log(x - "
                 "0.5001))\"]"),
         "log(-", "t = 0.4995"},
        {FORMULA("start: {x: 0, x': 1}, kinetic: \"max(1 - t, 0)*x'^2\", forces: {x: -2*x'}"),
         "mass matrix is singular", "t = 0.9995"},
        {FORMULA("start: {y: 0.5}, equations: y'' = -1, events: {when: y < 0, set: {y': -y'/2}}"),
         "without end", "t = 3"},
        {FORMULA("start: {x: 0}, equations: x' = 1, events: {when: t > 1, set: {x: sqrt(-x)}}"),
         "gives x no finite value", "t = 1"},
        {FORMULA("start: {x: 0}, equations: x' = 1, events: [{when: x > 1, set: {x: -1}}, {when: x "
                 "< 0, set: {x: 2}}]"),
         "set each other off", "t = 1"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        SimFixture trial = trial_start(scene_from_text(CASES[i / 2][0], SETS("duration=4")));
        trial_reviewed(&trial, CASES[i / 2][1 + i % 2]);
        trial_end(&trial);
    }
}

static void a_jump_in_an_energy_is_blamed_only_if_it_costs_energy(void **state) {
    (void)state;
    static const char SCENE[] = "duration: 3\n" FORMULA("start: {x: 0, x': 1}, kinetic: x'^2/2");
    SimFixture trial = trial_start(scene_from_text(SCENE, SETS("system.potential=(x > 1)*10")));
    trial_reviewed(&trial, "a jump exerts no force");
    trial_end(&trial);
    trial = trial_start(scene_from_text(SCENE, SETS("system.potential=(x > 1)*10*(x - 1)^2")));
    trial_reviewed(&trial, NULL);
    trial_end(&trial);
}

static void write_coordinates(int count, const char *kinetic, Buffer *out) {
    buffer_add(out, "signals:\n  s0: 0\n");
    for (int i = 1; i <= count; i++)
        buffer_printf(out, "  s%d: s%d + q%d'^2\n", i, i % 10 == 1 ? 0 : i - 1, i);
    buffer_printf(out, "system:\n  type: formula\n  kinetic: %s\n  start:\n", kinetic);
    for (int i = 1; i <= count; i++) buffer_printf(out, "    q%d: 0\n    q%d': 1\n", i, i);
}

static void limits_are_named(void **state) {
    (void)state;
    static const char ALL[] = "s10 + s20 + s30 + s40 + s50 + s60 + s70 + s80 + s90 + s100";
    Buffer scene = {0};
    write_coordinates(100, ALL, &scene);
    SimFixture trial = trial_start(scene_from_text(buffer_text(&scene), NULL));
    assert_close(trial_value(&trial, 0, 0.01, "q100"), 0.01, 1e-15);
    trial_end(&trial);

    buffer_clear(&scene);
    buffer_add(&scene, "system:\n  type: formula\n  kinetic: 1\n  start:\n");
    for (int i = 0; i <= 100; i++) buffer_printf(&scene, "    q%d: 0\n", i);
    trial_refused(buffer_text(&scene), NULL, "limit of 100 coordinates");

    buffer_clear(&scene);
    write_coordinates(100, "exp(s10 + s20 + s30 + s40 + s50 + s60 + s70 + s80 + s90 + s100)",
                      &scene);
    buffer_add(&scene, "  potential: exp(s100*s50)\n");
    trial_refused(buffer_text(&scene), NULL, "limit of 500000 operations");
    buffer_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_prints_the_equations_and_the_modes),
        cmocka_unit_test(each_mistake_has_its_place_and_cause),
        cmocka_unit_test(a_run_that_fails_says_where_and_when),
        cmocka_unit_test(a_jump_in_an_energy_is_blamed_only_if_it_costs_energy),
        cmocka_unit_test(limits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
