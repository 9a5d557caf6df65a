#include "base/format.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/spelling.h"
#include "support/check.h"

#include <string.h>

static void message_points_at_the_character(void **state) {
    (void)state;
    const Source source = {"a.yaml", "one\r\né: x\x1b\n"};
    Diag diag = {0};
    for (int repeat = 0; repeat < 2; repeat++) {
        diag_error(&diag, (Location){&source, 2, 4}, "bad %s", "x");
        diag_hint(&diag, "write y");
    }
    assert_int_equal(diag.count, 1);
    Buffer text = {0};
    message_format(&diag.messages[0], &text);
    assert_string_equal(text.data,
                        "a.yaml:2:4: error: bad x\n    é: x?\n       ^\n  fix: write y\n");
    buffer_free(&text);
    diag_free(&diag);
}

static void messages_sort_by_line_within_a_file(void **state) {
    (void)state;
    const Source a = {"a.yaml", NULL}, b = {"b.yaml", NULL};
    const Location places[] = {{&b, 9, 1}, {&b, 2, 1}, {&a, 5, 1}, {&a, 1, 1}};
    const uint32_t lines[] = {2, 9, 1, 5};
    Diag diag = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++) diag_error(&diag, places[i], "bad");
    diag_sort(&diag, 0);
    for (size_t i = 0; i < COUNT_OF(lines); i++) assert_int_equal(diag.messages[i].line, lines[i]);
    diag_free(&diag);
}

static void exact_digits_read_back(void **state) {
    (void)state;
    char text[EXACT_SIZE];
    assert_string_equal(format_exact(text, 0.1), "0.1");
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const double value = random_between(&seed, -1e3, 1e3);
        assert_true(parse_double(format_exact(text, value), NULL) == value);
    }
}

static void overflowing_sizes_are_refused(void **state) {
    (void)state;
    Arena arena = {0};
    assert_null(mem_alloc(SIZE_MAX / 2, 4));
    assert_null(arena_alloc(&arena, SIZE_MAX / 2, 4));
    assert_string_equal(arena_printf(&arena, "%0900d", 7) + 899, "7");
    arena_free(&arena);
}

static void only_near_names_are_suggested(void **state) {
    (void)state;
    Suggestion near = {.word = "lenght"}, far = {.word = "banana"};
    const char *const names[] = {"mass", "height", "length"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggestion_offer(&near, names[i]);
        suggestion_offer(&far, names[i]);
    }
    assert_string_equal(near.best, "length");
    assert_null(far.best);
}

static void count_call(void *context, size_t index, size_t worker) {
    (void)worker;
    ((int *)context)[index]++;
}

static void pool_runs_each_task_once(void **state) {
    (void)state;
    Pool *pool = pool_create(4);
    int calls[100] = {0};
    for (int round = 0; round < 50; round++) pool_run(pool, COUNT_OF(calls), count_call, calls);
    for (size_t i = 0; i < COUNT_OF(calls); i++) assert_int_equal(calls[i], 50);
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(message_points_at_the_character),
        cmocka_unit_test(messages_sort_by_line_within_a_file),
        cmocka_unit_test(exact_digits_read_back),
        cmocka_unit_test(overflowing_sizes_are_refused),
        cmocka_unit_test(only_near_names_are_suggested),
        cmocka_unit_test(pool_runs_each_task_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
