/* Everything that depends on the operating system. Each function uses Linux's own call where there
 * is one, and otherwise plain POSIX; -DMAREY_POSIX=ON selects the POSIX way on Linux too. */
#pragma once

#include "base/common.h"

#include <limits.h>
#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

enum { CAUSE_SIZE = 128 };
/* An errno in words, for the end of a message. Returns `out`. */
const char *system_error_text(int error, char out[CAUSE_SIZE]);

/* These three return a descriptor for reading and writing, or -1 with errno set. */

/* A file in `folder` that has no name until system_name_file gives it one. Fails wherever the
 * system or the file system has no such files. */
int system_open_unnamed(const char *folder);
/* A file in $TMPDIR that is gone once it is closed. */
int system_open_temporary(void);
/* The same, but in memory where the system can. */
int system_open_scratch(void);

/* These two return 0 or an errno. */

/* For a file from system_open_unnamed. The name must be free. */
int system_name_file(int descriptor, const char *path);
/* Waits until the file's bytes are on the disk, if its file system can tell. */
int system_sync(int descriptor);

/* The absolute path of the running program, which was started as `argv0`. False with errno set. */
bool system_program_path(const char *argv0, char out[PATH_MAX]);
/* The environment, for a child process. */
char *const *system_environment(void);
/* The cores that this process may use, which a scheduler or taskset may have limited. */
size_t system_core_count(void);

/* Has the C library give large blocks back to the system as they are freed. glibc otherwise keeps
 * those of each finished encoder, which costs a sixth of a video's memory. It affects the whole
 * process, so only the program calls it. */
void system_return_large_blocks(void);

/* Puts this thread in the C locale. Pass the result to system_leave_c_locale. */
locale_t system_enter_c_locale(void);
void system_leave_c_locale(locale_t previous);
