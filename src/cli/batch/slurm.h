/* A batch as a Slurm job array of shards, and a job that writes the index after them. */
#pragma once

#include "cli/batch/batch.h"

#define SCRIPT_START "#!/bin/sh\n#SBATCH --job-name=marey"

/* Reports the faults in --sbatch and --max-tasks. */
void slurm_check_options(const Arguments *arguments, Diag *diag);
/* Refuses a folder where the scripts would replace a user's own. */
bool slurm_check_folder(Session *session);
void slurm_print_script(Session *session);
/* Submits the shards that have work to do, and waits for them if asked to. */
void slurm_run(Session *session);

/* The script of a job array of `tasks` shards, of which those in `array` are to run; or, if that is
 * NULL, of the job that writes the index. */
bool slurm_write_script(const Session *session, size_t tasks, const char *array, Buffer *out,
                        Diag *diag);

typedef struct Reply { /* zeroed is empty */
    int error;         /* an errno, if the program could not be run */
    Buffer out, complaint;
} Reply;

/* Runs one of Slurm's programs from the PATH, with no shell, and without the variables that
 * would change the form of its answer. `words` ends with NULL. True if it
 * ended with status 0. Free the reply whatever this returns. */
bool slurm_call(const char *const *words, const char *input, Reply *reply);
void reply_free(Reply *reply);
