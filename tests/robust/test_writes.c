/* Fails each call that makes, writes or names a file, one at a time. Cases that write only what
 * others do are left out, unless the argument is "all". */
#include "robust/fault_cases.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static bool exhaustive;
static bool unnamed_files; /* whether the file system has O_TMPFILE */
static atomic_long countdown = -1;

static bool refused(void) {
    if (countdown <= 0 || --countdown) return false;
    errno = ENOSPC;
    return true;
}

static bool is_output(int descriptor) {
    return (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
#define WRAP(Type, name, parameters, arguments, applies)                                           \
    Type __real_##name parameters;                                                                 \
    Type __wrap_##name parameters { return (applies) && refused() ? -1 : __real_##name arguments; }

WRAP(ssize_t, pread, (int file, void *bytes, size_t size, off_t at), (file, bytes, size, at),
     is_output(file))
WRAP(off_t, lseek, (int file, off_t at, int whence), (file, at, whence), true)
WRAP(int, ftruncate, (int file, off_t size), (file, size), true)
WRAP(int, fdatasync, (int file), (file), true)
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), true)
WRAP(int, rename, (const char *from, const char *to), (from, to), true)
WRAP(int, linkat, (int a, const char *from, int b, const char *to, int flags),
     (a, from, b, to, flags), true)

int __real_open(const char *path, int flags, mode_t mode);
int __real_close(int file);
ssize_t __real_write(int file, const void *bytes, size_t size);

int __wrap_open(const char *path, int flags, mode_t mode) {
    if ((flags & O_TMPFILE) == O_TMPFILE && !unnamed_files) return errno = EOPNOTSUPP, -1;
    return (flags & O_ACCMODE) != O_RDONLY && refused() ? -1 : __real_open(path, flags, mode);
}

int __wrap_close(int file) {
    const bool output = is_output(file);
    const int result = __real_close(file);
    return output && refused() ? -1 : result;
}

/* A disk takes what it can before it refuses, so long writes go in two parts. */
ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    return refused() ? -1 : __real_write(file, bytes, size > 512 ? size - 256 : size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void arm(size_t run) { countdown = (long)run; }
static bool disarm(void) { return atomic_exchange(&countdown, -1) == 0; }

static void fail_each_call(bool unnamed, size_t count) {
    const FaultInjector injector = {arm, disarm, "no space left", .may_part_outputs = true};
    unnamed_files = unnamed;
    size_t runs = 0;
    for (size_t i = 0; i < (exhaustive ? fault_case_count : count); i++)
        runs += inject_faults(&fault_cases[i], &injector);
    print_message("%zu calls failed\n", runs);
    assert_true(runs > 5 * count);
}

static void a_failure_is_reported_or_harmless(void **state) {
    (void)state;
    fail_each_call(true, FORMAT_CASES);
}

static void likewise_where_every_file_needs_a_name(void **state) {
    (void)state;
    fail_each_call(false, 3);
}

int main(int argc, char **argv) {
    exhaustive = argc > 1 && !strcmp(argv[1], "all");
    const struct CMUnitTest tests[] = {IN_TEMP_DIR(a_failure_is_reported_or_harmless),
                                       IN_TEMP_DIR(likewise_where_every_file_needs_a_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
