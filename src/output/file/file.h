/* Files that appear whole or not at all.
 *
 * The bytes go to a file with no name in the target's folder, so that even a kill leaves nothing;
 * where the file system cannot do that, to a hidden one. A symbolic link is written through, and a
 * file that is replaced keeps its permissions. A device, a pipe or stdout ("-") gets its bytes at
 * the commit. */
#pragma once

#include "base/diag.h"
#include "base/system.h"
#include "output/file/path.h"

typedef struct OutFile OutFile;

/* Whether outfile_open can be expected to work. It creates nothing. */
bool outfile_check(const char *path, Diag *diag);
/* Makes the missing folders. NULL on failure. */
OutFile *outfile_open(const char *path, Diag *diag);
/* Discards the file, unless it was committed. */
void outfile_destroy(OutFile *file);

/* Not buffered. The first fault is kept, and fails all that follows. */
bool outfile_write(OutFile *file, const void *bytes, size_t length);
/* True if there has been no fault; otherwise reports it. */
bool outfile_ok(const OutFile *file, Diag *diag);
/* For a writer that must seek or read back: the descriptor, and a place for its errno. */
int outfile_descriptor(const OutFile *file);
void outfile_fail(OutFile *file, int error);
const char *outfile_path(const OutFile *file);

/* Sees the bytes onto the disk. */
bool outfile_finish(OutFile *file, Diag *diag);
bool outfile_commit(OutFile *file, Diag *diag);

/* For thousands of files that await one commit: a whole file that waits under a hidden name, and
 * holds no descriptor. Commit it or destroy it. */
OutFile *outfile_park(const char *path, const void *bytes, size_t length, Diag *diag);

/* Opens, writes, finishes and commits. */
bool outfile_save(const char *path, const void *bytes, size_t length, Diag *diag);
