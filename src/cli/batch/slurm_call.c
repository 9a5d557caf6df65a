/* Running Slurm's programs. Their streams are files in memory, so no pipe can fill and block. */
#include "cli/batch/slurm.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

/* These return 0 or an errno. */

static int open_streams(int streams[STREAM_COUNT], const char *input) {
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = memfd_create("marey", MFD_CLOEXEC);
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
    if (!error)
        error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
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
