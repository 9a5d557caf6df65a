/* These hold for Linux's own calls and for the POSIX ones alike. */
#include "base/system.h"
#include "support/check.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *started_as;

static void an_error_reads_as_the_end_of_a_sentence(void **state) {
    (void)state;
    char text[CAUSE_SIZE];
    assert_string_equal(system_error_text(ENOENT, text), "no such file or directory");
    assert_true(strlen(system_error_text(-12345, text)) > 0);
}

static void temporary_files_have_no_name_and_are_not_inherited(void **state) {
    (void)state;
    const int files[] = {system_open_temporary(), system_open_scratch()};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct stat status;
        char text[4] = "";
        assert_int_equal(fstat(files[i], &status), 0);
        assert_int_equal(status.st_nlink, 0);
        assert_int_equal(fcntl(files[i], F_GETFD), FD_CLOEXEC);
        assert_int_equal(write(files[i], "abc", 3), 3);
        assert_int_equal(system_sync(files[i]), 0);
        assert_int_equal(pread(files[i], text, 3, 0), 3);
        assert_string_equal(text, "abc");
        close(files[i]);
    }
}

static void the_program_finds_itself(void **state) {
    (void)state;
    char path[PATH_MAX];
    struct stat found, running;
    assert_true(system_program_path(started_as, path));
    assert_int_equal(path[0], '/');
    assert_int_equal(stat(path, &found), 0);
    assert_int_equal(stat(started_as, &running), 0);
    assert_int_equal(found.st_ino, running.st_ino);
}

int main(int argc, char **argv) {
    started_as = argc ? argv[0] : "";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_reads_as_the_end_of_a_sentence),
        cmocka_unit_test(temporary_files_have_no_name_and_are_not_inherited),
        cmocka_unit_test(the_program_finds_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
