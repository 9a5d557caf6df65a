/* Many renders into one folder.
 *
 *     batch_add       each scene, which makes a job of each of its rows and runs
 *     batch_check     every fault of every job, with no simulating
 *     batch_review    which jobs the folder holds already
 *     batch_reuse     copies those that it holds under another name
 *     batch_run       the others
 *     batch_join      the heatmaps whose bands are all there
 *     batch_publish   summary.csv and index.html
 *
 * What a job writes depends only on its inputs: never on the shard, the cores or an earlier run.
 * Any number of processes may work on one folder at once, and none of them takes a lock. */
#pragma once

#include "job/batch/file_hash.h"
#include "job/input.h"
#include "job/input_set.h"
#include "job/progress.h"

enum { JOB_LIMIT = 1000000 };

#define SUMMARY_NAME "summary.csv"
#define INDEX_NAME "index.html"

/* Every count-th job, starting with the one at `index`, from 0. */
typedef struct Shard {
    size_t index, count;
} Shard;

#define WHOLE_BATCH ((Shard){0, 1})

static inline bool shard_holds(Shard shard, size_t job) { return job % shard.count == shard.index; }

/* What it points to outlives the batch. */
typedef struct BatchSpec {
    const char *folder;
    const char *const *formats; /* extensions, without the dot */
    size_t format_count;
    const Table *table; /* optional */
    bool split;
    Request request; /* for every job, bar the outputs; `threads` shapes a video's bytes */
    size_t cores;    /* to fill */
    size_t jobs;     /* at once; 0 for as many as fill the cores */
} BatchSpec;

typedef enum JobState { JOB_PENDING, JOB_DONE, JOB_FAILED } JobState;

typedef struct JobFile {
    char *path;
    FileContents contents;
} JobFile;

typedef struct JobMeasure {
    char *name, *unit;
    double value; /* SI; NaN if it is undefined */
} JobMeasure;

/* What a job came to. Zeroed is pending. */
typedef struct JobResult {
    JobState state;
    JobFile *files;
    JobMeasure *measures;
    char **warnings;
    size_t file_count, measure_count, warning_count;
    int64_t frames;
    double drift; /* of a job that is done */
    char *cause;  /* of a failure; may be NULL */
} JobResult;

typedef struct BatchJob {
    size_t scene; /* in Batch.scenes */
    SceneChoice choice;
    const char *name;  /* of its files, without folder or extension */
    const char *label; /* as plain text: the row's and the run's, else the title; may be empty */
    const Setting *settings;
    size_t setting_count;
    Rate fps;
    bool numbered; /* its name holds its place among the jobs of its scene */
    bool shares_scales;
    /* A heatmap's still is computed in bands of rows, which are jobs of their own. They come just
     * before the job that joins them, and appear in no report. */
    size_t band_count; /* of both; 0 for any other job */
    size_t band;       /* from 1; 0 for the job that joins them */
    Hash key;          /* of all that decides its bytes, bar the scales of other jobs */

    JobResult result;
    bool attempted; /* by this process */
} BatchJob;

static inline bool job_joins_bands(const BatchJob *job) { return job->band_count && !job->band; }

typedef struct BatchScene {
    Input *input;
    size_t first, end; /* its jobs */
    size_t number;     /* of the last of them; bands have none */
    Hash last_files;   /* of the paths that its last job named */
    Hash shared_key;   /* of those that share their scales */
} BatchScene;

typedef struct Batch { /* set `spec`, and zero the rest */
    BatchSpec spec;
    BatchScene *scenes;
    size_t scene_count, scene_capacity;
    BatchJob *jobs;
    size_t job_count, job_capacity;
    InputSet inputs;       /* every file that any job reads */
    const char **measures; /* the names that any job has, in the order that they first appear */
    size_t measure_count, measure_capacity;
    Arena arena;
} Batch;

void batch_free(Batch *batch);

/* Takes the input, whatever it returns. */
bool batch_add(Batch *batch, Input *input, Diag *diag);
/* Also completes each job's key, with the fonts that its text is set in.
 * A file that cannot be written is not a fault here: it fails its own job, and no other. */
bool batch_check(Batch *batch, const Progress *progress, Diag *diag);
/* Sets the result of each job of the shard, reading its files to be sure of them. */
bool batch_review(Batch *batch, Shard shard, const Progress *progress, Diag *diag);

/* A row put in at the top of a table renumbers the others. This gives each such job of the shard a
 * copy of the files that it made under its old number. */
bool batch_reuse(Batch *batch, Shard shard, const Progress *progress, Diag *diag);
/* Warns of numbered files in the folder that no job of the batch makes any more. */
bool batch_warn_of_leftovers(const Batch *batch, Diag *diag);

/* The calls come from any thread, but one at a time. */
typedef struct BatchCallbacks {
    Progress progress;
    /* `diag` has all that the job said, what batch_check said of it included. May be NULL. */
    void (*finished)(void *context, const BatchJob *job, const Diag *diag);
} BatchCallbacks;

/* Does the jobs of the shard that are not done. A job that fails does not make this false. */
bool batch_run(Batch *batch, Shard shard, const BatchCallbacks *callbacks, Diag *diag);

/* Does each job, of any shard, whose bands are all done. So whichever shard ends last joins them.
 */
bool batch_join(Batch *batch, const BatchCallbacks *callbacks, Diag *diag);

/* Catches up with what other processes have done, judging their files by size alone. `changed` may
 * be NULL. */
bool batch_refresh(Batch *batch, Shard own, bool *changed, Diag *diag);
/* Writes the summary and the index of the whole batch, as it stands. */
bool batch_publish(Batch *batch, Shard own, Diag *diag);

/* Refuses the batch if its folder has a file of that name, unless `is_ours` knows the file's start,
 * which it may change. */
bool batch_may_replace(Batch *batch, const char *name, bool (*is_ours)(const Batch *, char *start),
                       Diag *diag);
/* A name in the batch's folder. NULL if memory is short. */
const char *batch_path(const Batch *batch, Arena *arena, const char *name);
/* The same for a file of a job. A band's lies in the hidden folder. */
const char *job_path(const Batch *batch, const BatchJob *job, Arena *arena, const char *name);
/* "ok", "failed" or "pending". */
const char *job_state_name(JobState state);
