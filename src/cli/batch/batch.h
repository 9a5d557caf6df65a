/* What the files of `marey batch` share. */
#pragma once

#include "cli/console.h"
#include "cli/options.h"
#include "job/batch/batch.h"

extern const Option option_out_dir, option_format, option_split, option_table, option_jobs,
    option_job_threads, option_shard, option_index_only, option_slurm, option_sbatch,
    option_max_tasks, option_wait, option_print_script;

enum { SLURM_ID_SIZE = 24 };

typedef struct Session {
    const Arguments *arguments;
    Console console;
    Progress progress; /* draws the bar, and cancels on a signal */
    Batch batch;
    Table *table;
    Shard shard;
    double started;
    size_t queued, finished; /* jobs that this process renders */
    bool published;
    char array_id[SLURM_ID_SIZE], index_id[SLURM_ID_SIZE]; /* empty unless submitted */
} Session;

/* Reads the options, the table and the scenes, and reports every fault in them. */
void batch_load(Session *session);

/* How many jobs of the session's shard are in that state. */
size_t count_jobs(const Session *session, JobState state);
/* For BatchCallbacks. */
void tell_job(void *context, const BatchJob *job, const Diag *diag);
/* The closing line, and a failure unless every job of the shard is done. */
void tell_ending(Session *session);
void tell_json(Session *session);
