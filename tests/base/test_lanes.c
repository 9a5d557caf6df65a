#include "base/lanes.h"
#include "base/maths.h"
#include "support/check.h"

static void sincos_agrees_with_libm(void **state) {
    (void)state;
    uint64_t seed = 1;
    const double ranges[] = {1e-9, 1, 10, 1e4, 4e8};
    for (size_t r = 0; r < COUNT_OF(ranges); r++)
        for (int round = 0; round < 20000; round++) {
            double x[3], s[3], c[3];
            for (size_t i = 0; i < 3; i++) x[i] = random_between(&seed, -ranges[r], ranges[r]);
            lane_sincos(3, x, s, c);
            for (size_t i = 0; i < 3; i++) {
                assert_close(s[i], sin(x[i]), 3e-16 * fmin(1, fabs(x[i])));
                assert_close(c[i], cos(x[i]), 3e-16);
            }
        }
}

static void sincos_is_sharp_at_quarter_turns(void **state) {
    (void)state;
    for (int quarter = -8; quarter <= 8; quarter++) {
        const double x = quarter * PI / 2;
        double s, c;
        lane_sincos(1, &x, &s, &c);
        assert_close(s, sin(x), 1e-14 * fabs(sin(x)));
        assert_close(c, cos(x), 1e-14 * fabs(cos(x)));
    }
}

static void sincos_of_what_is_not_finite_is_nan(void **state) {
    (void)state;
    double s[2], c[2];
    lane_sincos(2, (const double[]){INFINITY, NAN}, s, c);
    assert_true(isnan(s[0]) && isnan(s[1]) && isnan(c[0]) && isnan(c[1]));
}

static void angles_fold_into_one_turn(void **state) {
    (void)state;
    assert_close(fold_angle(-3), -3, 0);
    assert_close(fold_angle(4), 4 - 2 * PI, 1e-15);
    assert_close(fold_angle(1 - 200 * PI), 1, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sincos_agrees_with_libm),
        cmocka_unit_test(sincos_is_sharp_at_quarter_turns),
        cmocka_unit_test(sincos_of_what_is_not_finite_is_nan),
        cmocka_unit_test(angles_fold_into_one_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
