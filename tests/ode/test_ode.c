/* The methods by themselves, on problems with closed forms. */
#include "ode/crossing.h"
#include "ode/explicit.h"
#include "ode/hermite.h"
#include "ode/implicit.h"
#include "support/check.h"

#include <string.h>

/* q'' = -q + cos 2t. From rest at 0, q = (cos t - cos 2t) / 3. */
static void driven(void *context, double t, const double *z, double *dzdt) {
    (void)context;
    dzdt[0] = z[1];
    dzdt[1] = cos(2 * t) - z[0];
}

static void swinging(void *context, double t, const double *z, double *dzdt) {
    (void)context, (void)t;
    dzdt[0] = z[1];
    dzdt[1] = -sin(z[0]);
}

static bool step(Method method, LaneDerivative *f, double t, double h, double z[2]) {
    double scratch[2 * IMPLICIT_SCRATCH], slope[2], out[2];
    f(NULL, t, z, slope);
    if (!method_is_implicit(method))
        explicit_step(method, f, NULL, 2, t, h, z, slope, scratch, out);
    else if (!implicit_step(method, &(ImplicitSystem){f, NULL, 1, 2}, t, h, z, scratch, out))
        return false;
    memcpy(z, out, sizeof out);
    return true;
}

static double driven_error(Method method, int steps) {
    double z[2] = {0, 0};
    for (int i = 0; i < steps; i++)
        assert_true(step(method, driven, 2.0 * i / steps, 2.0 / steps, z));
    return hypot(z[0] - (cos(2) - cos(4)) / 3, z[1] - (2 * sin(4) - sin(2)) / 3);
}

static void each_method_has_its_order_when_time_matters(void **state) {
    (void)state;
    const int orders[] = {1, 2, 3, 4, 2, 4};
    for (Method method = METHOD_EULER; method <= METHOD_GAUSS4; method++) {
        assert_int_equal(method_order(method), orders[method]);
        assert_close(log2(driven_error(method, 100) / driven_error(method, 200)), orders[method],
                     0.05);
    }
}

/* The factor by which one long step scales area in the phase plane. */
static double area_change(Method method) {
    const double d = 1e-5;
    double z[4][2] = {{2 + d, 1}, {2 - d, 1}, {2, 1 + d}, {2, 1 - d}};
    for (size_t i = 0; i < 4; i++) assert_true(step(method, swinging, 0, 0.8, z[i]));
    return ((z[0][0] - z[1][0]) * (z[2][1] - z[3][1]) - (z[0][1] - z[1][1]) * (z[2][0] - z[3][0])) /
           (4 * d * d);
}

static void only_the_implicit_methods_keep_area(void **state) {
    (void)state;
    assert_close(area_change(METHOD_MIDPOINT), 1, 1e-9);
    assert_close(area_change(METHOD_GAUSS4), 1, 1e-9);
    assert_true(fabs(area_change(METHOD_RK4) - 1) > 1e-5);
}

static void a_solve_says_when_it_does_not_converge(void **state) {
    (void)state;
    assert_false(step(METHOD_MIDPOINT, driven, 0, 2.1, (double[]){1, 0}));
    assert_false(step(METHOD_GAUSS4, driven, 0, 50, (double[]){1, 0}));
    assert_false(step(METHOD_GAUSS4, driven, 0, 0.1, (double[]){NAN, 0}));
    assert_true(step(METHOD_GAUSS4, swinging, 0, 0.1, (double[]){0, 0}));
}

static void hermite_is_exact_for_a_cubic(void **state) {
    (void)state;
    for (int i = 0; i <= 10; i++) { /* x^3 - x from 1 to 3 */
        const double x = 1 + 0.2 * i;
        assert_close(hermite_value(hermite_at(0.1 * i, 2), 0, 2, 24, 26), x * x * x - x, 1e-13);
        assert_close(hermite_value(hermite_at(0.1 * i, 2), 0.7, 0, 0.7, 0), 0.7, 0);
    }
}

static double steep(void *calls, double x) {
    ++*(int *)calls;
    return exp(10 * x) - 2;
}

static double jump(void *context, double x) {
    (void)context;
    return x < 0.3 ? -1 : 1;
}

static void a_crossing_is_found_on_its_far_side(void **state) {
    (void)state;
    int calls = 0;
    const double x = find_crossing(steep, &calls, 1, -1, exp(10) - 2);
    assert_in_range(calls, 1, 40);
    assert_close(x, log(2) / 10, 1e-14);
    assert_true(steep(&calls, x) >= 0);
    assert_between(find_crossing(jump, NULL, 1, -1, 1), 0.3, 0.3 + 1e-13);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_method_has_its_order_when_time_matters),
        cmocka_unit_test(only_the_implicit_methods_keep_area),
        cmocka_unit_test(a_solve_says_when_it_does_not_converge),
        cmocka_unit_test(hermite_is_exact_for_a_cubic),
        cmocka_unit_test(a_crossing_is_found_on_its_far_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
