#include "base/system.h"
#include "output/file/file.h"
#include "output/fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void nothing_shows_before_the_commit(void **diag) {
    write_whole("a", "old", 3);
    for (int commit = 0; commit < 2; commit++) {
        OutFile *file = outfile_open("a", *diag);
        assert_true(outfile_write(file, "new", 3) && outfile_finish(file, *diag));
        assert_true(holds_text("a", "old"));
        if (commit) assert_true(outfile_commit(file, *diag));
        outfile_destroy(file);
        assert_int_equal(temp_dir_count(), 1);
    }
    assert_true(holds_text("a", "new"));
}

static void a_parked_file_waits_under_a_hidden_name(void **diag) {
    OutFile *kept = outfile_park("a", "one", 3, *diag),
            *dropped = outfile_park("b", "two", 3, *diag);
    assert_int_equal(temp_dir_count(), 2);
    assert_int_not_equal(access("a", F_OK), 0);
    assert_true(outfile_commit(kept, *diag));
    outfile_destroy(kept);
    outfile_destroy(dropped);
    assert_true(holds_text("a", "one"));
    assert_int_equal(temp_dir_count(), 1);
}

static void a_kill_leaves_nothing(void **diag) {
    const int probe = system_open_unnamed(".");
    if (probe < 0) skip();
    close(probe);
    write_whole("a", "old", 3);
    const pid_t child = fork();
    if (!child) {
        OutFile *file = outfile_open("a", *diag);
        if (file && outfile_write(file, "new", 3)) raise(SIGKILL);
        _exit(1);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(temp_dir_count(), 1);
    assert_true(holds_text("a", "old"));
}

static void folders_are_made_but_not_by_a_check(void **diag) {
    assert_true(outfile_check("a/b//c/d", *diag));
    assert_int_equal(temp_dir_count(), 0);
    assert_true(outfile_save("a/b//c/d", "x", 1, *diag));
    assert_true(holds_text("a/b/c/d", "x"));
}

static void links_are_written_through_and_permissions_kept(void **diag) {
    assert_int_equal(mkdir("in", 0700) || symlink("../out/real", "in/link"), 0);
    assert_true(outfile_save("in/link", "one", 3, *diag));
    assert_int_equal(chmod("out/real", 0640), 0);
    assert_true(outfile_save("in/link", "two", 3, *diag));
    struct stat status;
    assert_true(!lstat("in/link", &status) && S_ISLNK(status.st_mode));
    assert_true(!stat("out/real", &status) && (status.st_mode & 0777) == 0640);
    assert_true(holds_text("out/real", "two"));
}

static void a_pipe_gets_the_bytes_and_stays_a_pipe(void **diag) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(outfile_save("pipe", "through", 7, *diag));
    char got[16] = "";
    assert_int_equal(read(reader, got, sizeof got - 1), 7);
    assert_string_equal(got, "through");
    close(reader);
    struct stat status;
    assert_true(!stat("pipe", &status) && S_ISFIFO(status.st_mode));
}

static void the_longest_name_can_be_replaced(void **diag) {
    char name[NAME_MAX + 8] = "new/";
    memset(name + 4, 'n', NAME_MAX + 1);
    assert_false(outfile_check(name, *diag));
    assert_reported(*diag, "use a shorter name");
    name[4 + NAME_MAX] = '\0';
    assert_true(outfile_save(name, "1", 1, *diag) && outfile_save(name, "2", 1, *diag));
    assert_true(holds_text(name, "2"));
}

static void impossible_paths_are_refused_by_the_check(void **diag) {
    write_whole("file", "", 0);
    assert_int_equal(mkdir("folder", 0700) || symlink("loop", "loop"), 0);
    static const char *const paths[] = {"folder", "new/", "", "file/a", "file/a/b", "loop"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_false(outfile_check(paths[i], *diag));
        assert_null(outfile_open(paths[i], *diag));
    }
    assert_reported(*diag, "name a file inside that folder");
    assert_reported(*diag, "a file stands where the path needs a folder");
    assert_int_equal(temp_dir_count(), 3);
}

static void permissions_are_respected(void **diag) {
    if (!geteuid()) skip(); /* nothing is closed to root */
    write_whole("file", "old", 3);
    assert_int_equal(chmod("file", 0400) || mkdir("folder", 0500), 0);
    assert_false(outfile_check("file", *diag));
    assert_false(outfile_check("folder/new/a", *diag));
    assert_reported(*diag, "check the permissions");
}

static void one_file_is_known_under_many_names(void **state) {
    (void)state;
    write_whole("a", "", 0);
    assert_int_equal(link("a", "hard") || symlink(".", "here") || symlink("b", "dangling"), 0);
    assert_true(same_file("a", "hard") && same_file("./a", "here/here/a"));
    assert_true(same_file("b", "dangling") && same_file("new/../x/b", "here/x/./b"));
    assert_true(same_file("new/../a", "a"));
    assert_false(same_file("a", "b") || same_file("x/b", "y/b"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(nothing_shows_before_the_commit),
        FOLDER_TEST(a_parked_file_waits_under_a_hidden_name),
        FOLDER_TEST(a_kill_leaves_nothing),
        FOLDER_TEST(folders_are_made_but_not_by_a_check),
        FOLDER_TEST(links_are_written_through_and_permissions_kept),
        FOLDER_TEST(a_pipe_gets_the_bytes_and_stays_a_pipe),
        FOLDER_TEST(the_longest_name_can_be_replaced),
        FOLDER_TEST(impossible_paths_are_refused_by_the_check),
        FOLDER_TEST(permissions_are_respected),
        FOLDER_TEST(one_file_is_known_under_many_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
