#include "base/matrix.h"
#include "support/check.h"

static void solves_random_systems(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t n = 1; n <= 8; n++) {
        double a[64], x[8], b[8] = {0};
        for (size_t i = 0; i < n; i++) x[i] = random_between(&seed, -1, 1);
        for (size_t i = 0; i < n * n; i++) {
            a[i] = i == 0 && n > 1 ? 0 : random_between(&seed, -1, 1); /* needs a pivot */
            b[i / n] += a[i] * x[i % n];
        }
        assert_true(matrix_solve(n, a, b));
        for (size_t i = 0; i < n; i++) assert_close(b[i], x[i], 1e-11);
    }
}

static void refuses_a_singular_matrix(void **state) {
    (void)state;
    assert_false(matrix_solve(2, (double[]){1, 2, 2, 4}, (double[]){1, 1}));
}

static void multiplies_rows_by_columns(void **state) {
    (void)state;
    const double want[] = {19, 22, 43, 50};
    double product[4];
    matrix_multiply(2, (double[]){1, 2, 3, 4}, (double[]){5, 6, 7, 8}, product);
    assert_memory_equal(product, want, sizeof want);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_random_systems),
        cmocka_unit_test(refuses_a_singular_matrix),
        cmocka_unit_test(multiplies_rows_by_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
