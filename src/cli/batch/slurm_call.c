/* Running Slurm's programs. Their streams are files, so no pipe can fill and block. */
#include "cli/batch/slurm.h"

#include "base/system.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

/* Settings that would filter or reshape an answer, or make sbatch wait or submit another array. */
static bool is_unwanted(const char *variable) {
    static const char *const starts[] = {"SQUEUE_", "SCONTROL_",
                                         "SBATCH_WAIT=", "SBATCH_ARRAY_INX="};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (!strncmp(variable, starts[i], strlen(starts[i]))) return true;
    return false;
}

/* NULL if memory is short. */
static char **plain_environment(void) {
    char *const *all = system_environment();
    size_t count = 0, kept = 0;
    while (all[count]) count++;
    char **variables = NEW(char *, count + 1);
    for (size_t i = 0; variables && i < count; i++)
        if (!is_unwanted(all[i])) variables[kept++] = all[i];
    return variables;
}

/* These return 0 or an errno. */

static int open_streams(int streams[STREAM_COUNT], const char *input) {
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = system_open_scratch();
        if (streams[i] < 0) return errno;
    }
    const size_t length = strlen(input);
    const ssize_t written = pwrite(streams[STDIN_FILENO], input, length, 0);
    return written < 0 ? errno : (size_t)written < length ? ENOSPC : 0;
}

static int run_program(const char *const *words, const int streams[STREAM_COUNT], int *status) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    for (int i = 0; !error && i < STREAM_COUNT; i++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    pid_t child = 0;
    signal(SIGCHLD, SIG_DFL); /* were it ignored, the child's status would be lost */
    char **variables = plain_environment();
    if (!variables) error = ENOMEM;
    if (!error)
        error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, variables);
    mem_free(variables);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, status, 0) < 0)
        if (errno != EINTR) error = errno;
    return error;
}

static void read_stream(int stream, Buffer *out) {
    char block[BUFSIZ];
    for (ssize_t length;
         !out->failed && (length = pread(stream, block, sizeof block, (off_t)out->length)) > 0;)
        buffer_append(out, block, (size_t)length);
    while (out->length && out->data[out->length - 1] == '\n') out->data[--out->length] = '\0';
}

bool slurm_call(const char *const *words, const char *input, Reply *reply) {
    int streams[STREAM_COUNT] = {-1, -1, -1}, status = 0;
    *reply = (Reply){.error = open_streams(streams, input)};
    if (!reply->error) reply->error = run_program(words, streams, &status);
    if (!reply->error) {
        read_stream(streams[STDOUT_FILENO], &reply->out);
        read_stream(streams[STDERR_FILENO], &reply->complaint);
        if (reply->out.failed || reply->complaint.failed) reply->error = ENOMEM;
    }
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i] >= 0) close(streams[i]);
    return !reply->error && WIFEXITED(status) && !WEXITSTATUS(status);
}

void reply_free(Reply *reply) {
    buffer_free(&reply->out);
    buffer_free(&reply->complaint);
}
