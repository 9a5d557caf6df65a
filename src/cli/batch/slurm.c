/* Submitting a batch, and waiting for it. */
#include "cli/batch/slurm.h"

#include "base/format.h"
#include "cli/signals.h"
#include "output/file/file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    USUAL_ARRAY_LIMIT = 1000, /* Slurm's default */
    ARRAY_TEXT_LIMIT = 4000,  /* bytes of a list of tasks; beyond that, all are submitted */
    FAILURE_LIMIT = 20,       /* times in a row that squeue may fail */
    NAME_SIZE = 128
};
#define ARRAY_SCRIPT "slurm/array.sh"
#define INDEX_SCRIPT "slurm/index.sh"
#define FIRST_PAUSE 0.5 /* seconds between questions to the controller */
#define LONGEST_PAUSE 30.0
#define NAP 0.1

/* ---- The array ---- */

/* The number after "NAME =" in Slurm's configuration, or SIZE_MAX. */
static size_t find_setting(const char *text, const char *name) {
    const char *at = strstr(text, name);
    if (!at) return SIZE_MAX;
    at += strlen(name);
    at += strspn(at, " =");
    return *at >= '0' && *at <= '9' ? strtoul(at, NULL, 10) : SIZE_MAX;
}

static size_t array_limit(void) {
    Reply reply;
    size_t limit = USUAL_ARRAY_LIMIT;
    if (slurm_call((const char *[]){"scontrol", "show", "config", NULL}, "", &reply)) {
        const char *text = buffer_text(&reply.out);
        const size_t size = find_setting(text, "MaxArraySize");
        if (size != SIZE_MAX) limit = max_size(size, 2) - 1; /* an index must be below the size */
        limit = min_size(limit, max_size(find_setting(text, "max_array_tasks"), 1));
    }
    reply_free(&reply);
    return limit;
}

static size_t count_tasks(Session *session) {
    const Batch *batch = &session->batch;
    const size_t at_once = max_size(batch->spec.jobs, 1);
    size_t wanted = JOB_LIMIT;
    arguments_number(session->arguments, &option_max_tasks, JOB_LIMIT, &wanted,
                     &session->console.diag);
    return min_size(min_size(wanted, array_limit()), (batch->job_count + at_once - 1) / at_once);
}

static bool has_work(const Batch *batch, Shard shard) {
    for (size_t i = shard.index; i < batch->job_count; i += shard.count)
        if (batch->jobs[i].result.state != JOB_DONE) return true;
    return false;
}

/* As "1-3,7". */
static void list_tasks(const Batch *batch, size_t tasks, Buffer *out) {
    for (size_t first = 0; first < tasks; first++) {
        size_t end = first;
        while (end < tasks && has_work(batch, (Shard){end, tasks})) end++;
        if (end > first) buffer_printf(out, "%s%zu", out->length ? "," : "", first + 1);
        if (end > first + 1) buffer_printf(out, "-%zu", end);
        first = end;
    }
    if (out->length <= ARRAY_TEXT_LIMIT) return;
    buffer_clear(out);
    buffer_printf(out, "1-%zu", tasks);
}

void slurm_print_script(Session *session) {
    const size_t tasks = count_tasks(session);
    char array[NAME_SIZE];
    format_text(array, sizeof array, "1-%zu", tasks);
    Buffer script = {0};
    if (slurm_write_script(session, tasks, array, &script, &session->console.diag))
        console_write(&session->console, &script);
    buffer_free(&script);
}

/* ---- Submitting ---- */

static bool is_our_script(const Batch *batch, char *start) {
    (void)batch;
    return !strncmp(start, SCRIPT_START, strlen(SCRIPT_START));
}

bool slurm_check_folder(Session *session) {
    Diag *diag = &session->console.diag;
    return batch_may_replace(&session->batch, ARRAY_SCRIPT, is_our_script, diag) &&
           batch_may_replace(&session->batch, INDEX_SCRIPT, is_our_script, diag);
}

typedef struct Submission {
    Session *session;
    Diag *diag;
    size_t tasks;
    char logs[PATH_MAX];     /* the folder */
    char cluster[NAME_SIZE]; /* empty unless sbatch names one */
} Submission;

static bool report_reply(const char *program, const Reply *reply, Diag *diag) {
    char cause[CAUSE_SIZE];
    if (!reply->error)
        return diag_failure(diag, "%s failed: %s", program,
                            buffer_text(reply->complaint.length ? &reply->complaint : &reply->out));
    diag_failure(diag, "cannot run %s: %s", program, system_error_text(reply->error, cause));
    return diag_hint(diag, "submit from a machine that has Slurm, or add --print-script");
}

/* The script is kept beside the logs, which also makes their folder: Slurm will not. */
static bool keep_script(Submission *submission, const char *name, const Buffer *script) {
    Batch *batch = &submission->session->batch;
    const char *path = batch_path(batch, &batch->arena, name);
    if (!path) return diag_no_memory(submission->diag);
    if (!outfile_save(path, script->data, script->length, submission->diag)) return false;
    char folder[PATH_MAX], cause[CAUSE_SIZE];
    path_folder(path, folder);
    return realpath(folder, submission->logs) ||
           diag_failure(submission->diag, "cannot find \"%s\": %s", folder,
                        system_error_text(errno, cause));
}

/* Slurm has no way to write a backslash in a pattern, so such a folder gets no logs. */
static void add_log_option(const char *folder, const char *pattern, Buffer *out) {
    buffer_add(out, "--output=");
    if (strchr(folder, '\\')) folder = ".";
    for (; *folder; folder++) buffer_printf(out, *folder == '%' ? "%%%c" : "%c", *folder);
    buffer_printf(out, "/%s", pattern);
}

/* The answer's last line is "ID" or "ID;CLUSTER". */
static bool read_id(Submission *submission, const Reply *reply, char id[SLURM_ID_SIZE]) {
    const char *text = buffer_text(&reply->out), *line = strrchr(text, '\n');
    line = line ? line + 1 : text;
    const size_t length = strspn(line, "0123456789");
    if (!length || length >= SLURM_ID_SIZE)
        return diag_failure(submission->diag, "sbatch named no job: %s%s", text,
                            buffer_text(&reply->complaint));
    format_text(id, SLURM_ID_SIZE, "%.*s", (int)length, line);
    if (line[length] == ';')
        format_text(submission->cluster, NAME_SIZE, "--clusters=%s", line + length + 1);
    return true;
}

/* The user's options are in the script too, but there SBATCH_* variables would override them. */
static bool call_sbatch(Submission *submission, const Buffer *script, const char *log,
                        const char *own_option, char id[SLURM_ID_SIZE]) {
    const Arguments *arguments = submission->session->arguments;
    const char **words = NEW(const char *, arguments->given_count + 6);
    if (!words) return diag_no_memory(submission->diag);
    size_t count = 0;
    words[count++] = "sbatch";
    words[count++] = "--parsable";
    words[count++] = log;
    for (size_t i = 0; i < arguments->given_count; i++)
        if (arguments->given[i].option == &option_sbatch)
            words[count++] = arguments->given[i].value;
    words[count++] = own_option;
    if (*submission->cluster) words[count] = submission->cluster; /* the one that has the array */
    Reply reply;
    const bool ok = slurm_call(words, buffer_text(script), &reply)
                        ? read_id(submission, &reply, id)
                        : report_reply("sbatch", &reply, submission->diag);
    reply_free(&reply);
    mem_free(words);
    return ok;
}

/* The job array, or if `array` is NULL the job that follows it, however it ends. */
static bool submit(Submission *submission, const char *array) {
    Session *session = submission->session;
    Buffer script = {0}, log = {0}, option = {0};
    bool ok = slurm_write_script(session, submission->tasks, array, &script, submission->diag) &&
              keep_script(submission, array ? ARRAY_SCRIPT : INDEX_SCRIPT, &script);
    add_log_option(submission->logs, array ? "%A_%a.log" : "%j_index.log", &log);
    if (array)
        buffer_printf(&option, "--array=%s", array);
    else
        buffer_printf(&option, "--dependency=afterany:%s", session->array_id);
    if (log.failed || option.failed) ok = diag_no_memory(submission->diag);
    ok = ok && call_sbatch(submission, &script, log.data, option.data,
                           array ? session->array_id : session->index_id);
    buffer_free(&script);
    buffer_free(&log);
    buffer_free(&option);
    return ok;
}

/* ---- Waiting ---- */

typedef enum QueueState { QUEUE_HAS_JOBS, QUEUE_EMPTY, QUEUE_UNKNOWN } QueueState;

static QueueState look_at_queue(const Submission *submission, bool last_try) {
    const Session *session = submission->session;
    char jobs[NAME_SIZE];
    format_text(jobs, sizeof jobs, "--jobs=%s,%s", session->array_id, session->index_id);
    const char *cluster = *submission->cluster ? submission->cluster : NULL;
    const char *words[] = {"squeue", "--noheader", "--all", "--format=job:%i", jobs, cluster, NULL};
    Reply reply;
    QueueState state = QUEUE_UNKNOWN;
    if (slurm_call(words, "", &reply))
        state = strstr(buffer_text(&reply.out), "job:") ? QUEUE_HAS_JOBS : QUEUE_EMPTY;
    else if (strstr(buffer_text(&reply.complaint), "Invalid job id")) /* ended, and forgotten */
        state = QUEUE_EMPTY;
    else if (last_try)
        report_reply("squeue", &reply, submission->diag);
    reply_free(&reply);
    return state;
}

/* Draws the bar from the jobs that have finished. False on a signal. */
static bool pause_for(Session *session, double seconds) {
    Batch *batch = &session->batch;
    const Shard none = {batch->job_count, batch->job_count + 1};
    if (!batch_refresh(batch, none, NULL, &session->console.diag)) return false;
    const size_t left = count_jobs(session, JOB_PENDING);
    const ProgressRange range = progress_whole(&session->progress, "waiting for Slurm");
    for (long naps = lround(seconds / NAP); naps; naps--) {
        if (!progress_range_report(&range, 1 - (double)left / (double)session->queued))
            return false;
        nanosleep(&(struct timespec){.tv_nsec = (long)(NAP * 1e9)}, NULL);
    }
    return true;
}

static bool await_queue(const Submission *submission) {
    double pause = FIRST_PAUSE;
    for (int failures = 0; failures < FAILURE_LIMIT && pause_for(submission->session, pause);) {
        const QueueState state = look_at_queue(submission, failures == FAILURE_LIMIT - 1);
        if (state == QUEUE_EMPTY) return true;
        failures = state == QUEUE_UNKNOWN ? failures + 1 : 0;
        pause = fmin(pause * 1.1, LONGEST_PAUSE);
    }
    return false;
}

static void hint_cancelling(const Submission *submission) {
    const Session *session = submission->session;
    diag_hint(submission->diag, "to end them too: scancel %s%s%s%s%s", submission->cluster,
              *submission->cluster ? " " : "", session->array_id, *session->index_id ? " " : "",
              session->index_id);
}

static void await_jobs(const Submission *submission) {
    Session *session = submission->session;
    Batch *batch = &session->batch;
    for (size_t i = 0; i < batch->job_count; i++)
        batch->jobs[i].attempted = batch->jobs[i].result.state != JOB_DONE;
    if (!await_queue(submission) ||
        !batch_review(batch, WHOLE_BATCH, &session->progress, submission->diag)) {
        diag_failure(submission->diag, "stopped waiting; the jobs go on");
        hint_cancelling(submission);
        return;
    }
    /* Failures that happened elsewhere have yet to be told. */
    for (size_t i = 0; i < batch->job_count; i++)
        batch->jobs[i].attempted &= batch->jobs[i].result.state == JOB_DONE;
    session->published = batch_publish(batch, WHOLE_BATCH, submission->diag);
    if (session->published) batch_warn_of_leftovers(batch, submission->diag);
    tell_ending(session);
}

void slurm_run(Session *session) {
    Submission submission = {session, &session->console.diag, .tasks = count_tasks(session)};
    session->queued = session->batch.job_count - count_jobs(session, JOB_DONE);
    Buffer array = {0}, line = {0};
    list_tasks(&session->batch, submission.tasks, &array);
    if (array.failed) diag_no_memory(submission.diag);
    if (!array.failed && !signals_interrupted() && submit(&submission, buffer_text(&array))) {
        const bool whole = submit(&submission, NULL);
        if (!whole) {
            diag_failure(submission.diag, "no job will write the index; the array's jobs go on");
            hint_cancelling(&submission);
        }
        buffer_printf(&line, "submitted %zu job%s as the array %s", session->queued,
                      session->queued == 1 ? "" : "s", session->array_id);
        if (whole) buffer_printf(&line, ", and the index as job %s", session->index_id);
        buffer_printf(&line, "; logs go to %s\n", submission.logs);
        console_say(&session->console, &line);
        if (whole && arguments_has(session->arguments, &option_wait)) await_jobs(&submission);
    }
    buffer_free(&array);
    buffer_free(&line);
}
