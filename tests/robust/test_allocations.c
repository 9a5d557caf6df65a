/* Refuses our allocations one at a time: the first from each place in the code, or with the
 * argument "all", every one. Under ASan that takes in each piece of an arena, and leaks show. */
#include "robust/fault_cases.h"

#include <execinfo.h>
#include <pthread.h>
#include <string.h>

/* A place is so many calls: through this file and base/, to the caller of the one who asked. */
enum { PLACE_DEPTH = 6, PLACE_SLOTS = 1 << 16 };

static bool exhaustive, armed, struck;
static size_t countdown;
static uintptr_t places[PLACE_SLOTS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_new_place(void) {
    void *calls[PLACE_DEPTH] = {0};
    backtrace(calls, PLACE_DEPTH);
    uintptr_t place = 0;
    for (size_t i = 0; i < PLACE_DEPTH; i++) place = place * 1000003 + (uintptr_t)calls[i];
    size_t slot = place % PLACE_SLOTS;
    while (places[slot] && places[slot] != place) slot = (slot + 1) % PLACE_SLOTS;
    if (places[slot]) return false;
    places[slot] = place;
    return true;
}

static bool refused(void) {
    pthread_mutex_lock(&lock);
    const bool refuse = armed && !struck && (exhaustive ? !--countdown : is_new_place());
    struck = struck || refuse;
    pthread_mutex_unlock(&lock);
    return refuse;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);

void *__wrap_calloc(size_t count, size_t size) {
    return refused() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return refused() ? NULL : __real_realloc(block, size);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return refused() ? NULL : __real_aligned_alloc(alignment, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void arm(size_t run) {
    countdown = run;
    struck = false;
    armed = true;
}

static bool disarm(void) {
    armed = false;
    return struck;
}

static void a_refusal_is_reported_or_harmless(void **state) {
    (void)state;
    const FaultInjector injector = {arm, disarm, .message = "out of memory"};
    size_t runs = 0;
    for (size_t i = 0; i < fault_case_count; i++) runs += inject_faults(&fault_cases[i], &injector);
    print_message("%zu allocations refused\n", runs);
    assert_true(runs > 200);
}

int main(int argc, char **argv) {
    exhaustive = argc > 1 && !strcmp(argv[1], "all");
    const struct CMUnitTest tests[] = {IN_TEMP_DIR(a_refusal_is_reported_or_harmless)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
