#if defined(MAREY_POSIX) && defined(__linux__)
#undef _GNU_SOURCE        /* so that nothing below can lean on Linux unnoticed */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#elif defined(__linux__)
#define LINUX_CALLS
#endif

#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#if defined(LINUX_CALLS) && defined(__GLIBC__)
#define GLIBC_CALLS
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#elif !defined(LINUX_CALLS)
extern char **environ;
#endif

const char *system_error_text(int error, char out[CAUSE_SIZE]) {
    char scratch[CAUSE_SIZE] = "unknown error";
#ifdef GLIBC_CALLS /* its strerror_r may leave the buffer unused */
    const char *text = strerror_r(error, scratch, sizeof scratch);
#else
    const char *text = strerror_r(error, scratch, sizeof scratch) ? "unknown error" : scratch;
#endif
    (void)snprintf(out, CAUSE_SIZE, "%s", text);
    if (out[0] >= 'A' && out[0] <= 'Z') out[0] += 'a' - 'A';
    return out;
}

#ifdef LINUX_CALLS

enum { DESCRIPTOR_PATH_SIZE = 32 };

static const char *descriptor_path(int descriptor, char out[DESCRIPTOR_PATH_SIZE]) {
    (void)snprintf(out, DESCRIPTOR_PATH_SIZE, "/proc/self/fd/%d", descriptor);
    return out;
}

int system_open_unnamed(const char *folder) {
    const int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    char path[DESCRIPTOR_PATH_SIZE];
    if (descriptor < 0 || !access(descriptor_path(descriptor, path), F_OK)) return descriptor;
    close(descriptor); /* without /proc it could never be given a name */
    errno = ENOTSUP;
    return -1;
}

int system_name_file(int descriptor, const char *path) {
    char source[DESCRIPTOR_PATH_SIZE];
    descriptor_path(descriptor, source);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) ? errno : 0;
}

int system_open_scratch(void) { return memfd_create("marey", MFD_CLOEXEC); }

#else

int system_open_unnamed(const char *folder) {
    (void)folder;
    errno = ENOTSUP;
    return -1;
}

int system_name_file(int descriptor, const char *path) {
    (void)descriptor, (void)path;
    return ENOTSUP;
}

int system_open_scratch(void) { return system_open_temporary(); }

#endif

int system_open_temporary(void) {
    const char *folder = getenv("TMPDIR");
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%s/.marey-XXXXXX", folder && *folder ? folder : "/tmp");
    const int descriptor = mkstemp(name);
    if (descriptor < 0) return -1;
    unlink(name);
    (void)fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return descriptor;
}

int system_sync(int descriptor) {
#ifdef LINUX_CALLS
    const int status = fdatasync(descriptor);
#else
    const int status = fsync(descriptor);
#endif
    return status && errno != EINVAL && errno != ENOSYS && errno != ENOTSUP ? errno : 0;
}

/* As a shell would have found it. */
static bool search_for_program(const char *name, char out[PATH_MAX]) {
    if (strchr(name, '/')) return realpath(name, out);
    for (const char *folders = getenv("PATH"); folders;) {
        const int length = (int)strcspn(folders, ":");
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%.*s%s%s", length, folders, length ? "/" : "", name);
        if (!access(path, X_OK)) return realpath(path, out);
        folders = folders[length] ? folders + length + 1 : NULL;
    }
    errno = ENOENT;
    return false;
}

bool system_program_path(const char *argv0, char out[PATH_MAX]) {
#if defined(LINUX_CALLS)
    if (realpath("/proc/self/exe", out)) return true;
#elif defined(__APPLE__)
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    if (!_NSGetExecutablePath(path, &size) && realpath(path, out)) return true;
#endif
    return search_for_program(argv0, out);
}

char *const *system_environment(void) {
#ifdef __APPLE__
    return *_NSGetEnviron(); /* a shared library cannot name `environ` there */
#else
    return environ;
#endif
}

size_t system_core_count(void) {
#ifdef LINUX_CALLS
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) return (size_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

void system_return_large_blocks(void) {
#ifdef GLIBC_CALLS
    (void)mallopt(M_MMAP_THRESHOLD, 2 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

/* glibc and musl hand out the C locale without allocating. */
locale_t system_enter_c_locale(void) { return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0)); }

void system_leave_c_locale(locale_t previous) {
    const locale_t plain = uselocale(previous);
    if (plain != previous) freelocale(plain);
}
