#include "output/file/file.h"

#include "base/format.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { NAME_TRIES = 100, HIDDEN_NAME_SIZE = 48, COPY_BLOCK = 1 << 16 };

struct OutFile {
    char *path;   /* as the user wrote it */
    char *target; /* with links followed */
    char *hidden; /* room for a temporary name, and empty while there is none */
    int descriptor, error;
    bool device; /* the target cannot be replaced, only written to */
};

/* What stands at a path. */
typedef struct Destination {
    char path[PATH_MAX];
    bool exists, device;
    mode_t mode;
} Destination;

static bool report(const char *path, int error, Diag *diag) {
    char cause[CAUSE_SIZE];
    diag_failure(diag, "cannot write \"%s\": %s", path, system_error_text(error, cause));
    switch (error) {
    case ENOSPC:
    case EDQUOT: return diag_hint(diag, "free some space, or write to another disk");
    case EFBIG: return diag_hint(diag, "raise the limit on file size, or make a smaller output");
    case EACCES:
    case EPERM:
    case EROFS: return diag_hint(diag, "check the permissions of the file and of its folder");
    case EISDIR: return diag_hint(diag, "name a file inside that folder");
    case ENOTDIR: return diag_hint(diag, "a file stands where the path needs a folder");
    case ENAMETOOLONG: return diag_hint(diag, "use a shorter name");
    default: return false;
    }
}

/* These return 0 or an errno. */

static int inspect(const char *path, Destination *target) {
    struct stat status;
    target->exists = !stat(path, &status);
    if (!target->exists && errno != ENOENT) return errno;
    if (!*path_name(path) || (target->exists && S_ISDIR(status.st_mode))) return EISDIR;
    if (target->exists && access(path, W_OK)) return errno;
    target->device = target->exists && !S_ISREG(status.st_mode);
    target->mode = target->exists ? status.st_mode & 0777 : 0;
    if (!target->device) return path_follow(path, target->path);
    format_text(target->path, PATH_MAX, "%s", path);
    return 0;
}

/* The nearest folder that exists must take new entries, and the names below it must fit. */
static int check_folders(const char *path) {
    char folder[PATH_MAX];
    format_text(folder, sizeof folder, "%s", path);
    for (;;) {
        if (strlen(path_name(folder)) > NAME_MAX) return ENAMETOOLONG;
        const bool top = !strcmp(folder, ".") || !strcmp(folder, "/");
        path_folder(folder, folder);
        if (!access(folder, W_OK | X_OK)) return 0;
        if (errno != ENOENT || top) return errno;
    }
}

static int make_folders(const char *path) {
    char folder[PATH_MAX];
    format_text(folder, sizeof folder, "%s", path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(folder, F_OK) && mkdir(folder, 0777) && errno != EEXIST) return errno;
        *slash = '/';
    }
    return 0;
}

static int write_all(int descriptor, const char *bytes, size_t length) {
    while (length) {
        const ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return written ? errno : EIO;
        bytes += written;
        length -= (size_t)written;
    }
    return 0;
}

static int create_named(OutFile *file) {
    file->descriptor = open(file->hidden, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file->descriptor < 0 ? errno : 0;
}

/* Gives the file a hidden name beside its target, creating it if it is not yet open. The name is
 * short whatever the target's, and differs among the machines that may share the folder. */
static int hide(OutFile *file) {
    const size_t folder = (size_t)(path_name(file->target) - file->target);
    int error = EEXIST;
    for (int tries = 0; error == EEXIST && tries < NAME_TRIES; tries++) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        memcpy(file->hidden, file->target, folder);
        format_text(file->hidden + folder, HIDDEN_NAME_SIZE, ".marey-%x-%" PRIxPTR ".part",
                    (unsigned)getpid(), (uintptr_t)now.tv_nsec * NAME_TRIES + (uintptr_t)tries);
        error = file->descriptor < 0 ? create_named(file)
                                     : system_name_file(file->descriptor, file->hidden);
    }
    if (error) file->hidden[0] = '\0';
    return error;
}

static bool open_unnamed(OutFile *file) {
    char folder[PATH_MAX];
    path_folder(file->target, folder);
    file->descriptor = system_open_unnamed(folder);
    return file->descriptor >= 0;
}

static int open_spool(OutFile *file) {
    file->descriptor = system_open_temporary();
    return file->descriptor < 0 ? errno : 0;
}

static int open_temporary(OutFile *file, const Destination *target, bool unnamed) {
    if (target->device) return open_spool(file);
    int error = make_folders(file->target);
    if (!error && !(unnamed && open_unnamed(file))) error = hide(file);
    /* A file system without permissions refuses this, and loses nothing by it. */
    if (!error && target->exists) (void)fchmod(file->descriptor, target->mode);
    return error;
}

static int copy_to_device(const OutFile *file) {
    const int device = is_standard_stream(file->path)
                           ? dup(STDOUT_FILENO)
                           : open(file->target, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    if (device < 0) return errno;
    char block[COPY_BLOCK];
    int error = 0;
    for (off_t at = 0; !error;) {
        const ssize_t length = pread(file->descriptor, block, sizeof block, at);
        if (!length) break;
        error = length < 0 ? errno : write_all(device, block, (size_t)length);
        at += length;
    }
    if (close(device) && !error) error = errno;
    return error;
}

static int put_in_place(OutFile *file) {
    if (file->device) return copy_to_device(file);
    if (!file->hidden[0]) {
        int error = system_name_file(file->descriptor, file->target);
        if (error != EEXIST) return error;
        error = hide(file); /* only a rename can replace a file in one step */
        if (error) return error;
    }
    if (rename(file->hidden, file->target)) return errno;
    file->hidden[0] = '\0';
    return 0;
}

static bool find_target(const char *path, Destination *target, Diag *diag) {
    if (is_standard_stream(path)) {
        target->device = true;
        return true;
    }
    int error = inspect(path, target);
    if (!error && !target->device) error = check_folders(target->path);
    if (error) report(path, error, diag);
    return !error;
}

bool outfile_check(const char *path, Diag *diag) {
    Destination target = {0};
    return find_target(path, &target, diag);
}

static OutFile *open_file(const char *path, bool unnamed, Diag *diag) {
    Destination target = {0};
    if (!find_target(path, &target, diag)) return NULL;
    OutFile *file = NEW(OutFile, 1);
    if (!file) return diag_no_memory(diag), NULL;
    *file = (OutFile){mem_string(path), mem_string(target.path),
                      NEW(char, strlen(target.path) + HIDDEN_NAME_SIZE), .descriptor = -1,
                      .device = target.device};
    if (file->path && file->target && file->hidden) {
        file->error = open_temporary(file, &target, unnamed);
        if (outfile_ok(file, diag)) return file;
    } else {
        diag_no_memory(diag);
    }
    outfile_destroy(file);
    return NULL;
}

OutFile *outfile_open(const char *path, Diag *diag) { return open_file(path, true, diag); }

void outfile_destroy(OutFile *file) {
    if (!file) return;
    if (file->descriptor >= 0) close(file->descriptor);
    if (file->hidden && file->hidden[0]) unlink(file->hidden);
    mem_free(file->path);
    mem_free(file->target);
    mem_free(file->hidden);
    mem_free(file);
}

bool outfile_write(OutFile *file, const void *bytes, size_t length) {
    if (!file->error) file->error = write_all(file->descriptor, bytes, length);
    return !file->error;
}

bool outfile_ok(const OutFile *file, Diag *diag) {
    if (file->error) report(file->path, file->error, diag);
    return !file->error;
}

int outfile_descriptor(const OutFile *file) { return file->descriptor; }
const char *outfile_path(const OutFile *file) { return file->path; }

void outfile_fail(OutFile *file, int error) {
    if (!file->error) file->error = error;
}

bool outfile_finish(OutFile *file, Diag *diag) {
    /* A network disk may say only now that it is full. */
    if (!file->error && !file->device) file->error = system_sync(file->descriptor);
    return outfile_ok(file, diag);
}

bool outfile_commit(OutFile *file, Diag *diag) {
    if (!file->error) file->error = put_in_place(file);
    return outfile_ok(file, diag);
}

OutFile *outfile_park(const char *path, const void *bytes, size_t length, Diag *diag) {
    OutFile *file = open_file(path, false, diag);
    if (!file) return NULL;
    if (outfile_write(file, bytes, length) && !file->device) {
        if (close(file->descriptor)) file->error = errno;
        file->descriptor = -1;
    }
    if (outfile_ok(file, diag)) return file;
    outfile_destroy(file);
    return NULL;
}

bool outfile_save(const char *path, const void *bytes, size_t length, Diag *diag) {
    OutFile *file = outfile_open(path, diag);
    if (!file) return false;
    outfile_write(file, bytes, length);
    const bool saved = outfile_finish(file, diag) && outfile_commit(file, diag);
    outfile_destroy(file);
    return saved;
}
