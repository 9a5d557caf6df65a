/* What a batch says of its jobs. */
#include "base/cpu.h"
#include "cli/batch/batch.h"
#include "cli/json.h"
#include "cli/signals.h"

#include <math.h>
#include <string.h>

/* A shard need not wait for others' bands, so joining them is not work that it has left. */
static bool is_left_to_others(const Session *session, const BatchJob *job) {
    return job_joins_bands(job) && job->result.state == JOB_PENDING && session->shard.count > 1;
}

size_t count_jobs(const Session *session, JobState state) {
    size_t count = 0;
    for (size_t i = session->shard.index; i < session->batch.job_count; i += session->shard.count)
        count += session->batch.jobs[i].result.state == state &&
                 !is_left_to_others(session, &session->batch.jobs[i]);
    return count;
}

static bool was_told(const Diag *diag, const Message *message) {
    for (size_t i = 0; i < diag->count; i++)
        if (diag->messages[i].line == message->line &&
            !strcmp(diag->messages[i].cause, message->cause))
            return true;
    return false;
}

/* Whatever stopped the job, the batch's own input was sound: so it is a failure, not an error. */
static void retell(const BatchJob *job, const Message *message, Diag *diag) {
    if (message->severity >= SEVERITY_ERROR) {
        diag_failure(diag, "%s: %s", job->name, message->cause);
    } else if (message->severity == SEVERITY_NOTE || was_told(diag, message)) {
        return;
    } else if (diag->count >= DIAG_LIMIT / 2) { /* the rest of the room is for failures */
        diag->omitted++;
        return;
    } else {
        diag_warning(diag, NOWHERE, "%s: %s", job->name, message->cause);
    }
    if (message->fix) diag_hint(diag, "%s", message->fix);
}

void tell_job(void *context, const BatchJob *job, const Diag *diag) {
    Session *session = context;
    Buffer line = {0};
    session->queued = max_size(session->queued, ++session->finished); /* a join may be extra */
    buffer_printf(&line, "[%zu/%zu] %s%s\n", session->finished, session->queued, job->name,
                  job->result.state == JOB_FAILED ? " failed" : "");
    console_say(&session->console, &line);
    buffer_free(&line);
    for (size_t i = 0; i < diag->count; i++)
        retell(job, &diag->messages[i], &session->console.diag);
    if (diag->out_of_memory) diag_no_memory(&session->console.diag);
    console_flush(&session->console);
}

static void say_closing_line(Session *session, size_t rendered) {
    Buffer line = {0};
    if (session->queued) buffer_printf(&line, "%zu rendered, ", rendered);
    const size_t current = count_jobs(session, JOB_DONE) - rendered;
    buffer_printf(&line, "%zu up to date, %zu failed, in ", current,
                  count_jobs(session, JOB_FAILED));
    add_time_span(&line, cpu_clock() - session->started);
    const char *index = batch_path(&session->batch, &session->batch.arena, INDEX_NAME);
    if (session->published && index) buffer_printf(&line, "; see %s", index);
    buffer_add(&line, "\n");
    console_say(&session->console, &line);
    buffer_free(&line);
}

void tell_ending(Session *session) {
    Diag *diag = &session->console.diag;
    size_t rendered = 0, all = 0;
    for (size_t i = session->shard.index; i < session->batch.job_count; i += session->shard.count) {
        const BatchJob *job = &session->batch.jobs[i];
        all++;
        rendered += job->attempted && job->result.state == JOB_DONE;
        if (!job->attempted && job->result.state == JOB_FAILED && job->result.cause)
            diag_failure(diag, "%s: %s", job->name, job->result.cause);
    }
    say_closing_line(session, rendered);
    const size_t failed = count_jobs(session, JOB_FAILED);
    const size_t pending = count_jobs(session, JOB_PENDING);
    if (failed) diag_failure(diag, "%zu of %zu job%s failed", failed, all, all == 1 ? "" : "s");
    if (!pending) return;
    diag_failure(diag, "%s%zu of %zu job%s not done", signals_interrupted() ? "interrupted: " : "",
                 pending, all, all == 1 ? "" : "s");
    diag_hint(diag, "run the batch again to do only what is left");
}

static void add_paths(const JobResult *result, bool *first, Buffer *json) {
    for (size_t i = 0; i < result->file_count; i++, *first = false) {
        if (!*first) buffer_add(json, ", ");
        json_add_string(json, result->files[i].path);
    }
}

/* null for no text. */
static void add_member(Buffer *json, const char *name, const char *text) {
    buffer_printf(json, "\"%s\": ", name);
    if (text)
        json_add_string(json, text);
    else
        buffer_add(json, "null");
    buffer_add(json, ", ");
}

static void add_job(const BatchJob *job, Buffer *json) {
    const JobResult *result = &job->result;
    const bool done = result->state == JOB_DONE;
    buffer_add(json, "{");
    add_member(json, "name", job->name);
    add_member(json, "label", job->label);
    add_member(json, "status", job_state_name(result->state));
    add_member(json, "error", result->cause);
    buffer_printf(json, "\"skipped\": %s, \"drift\": ", done && !job->attempted ? "true" : "false");
    json_add_number(json, done ? result->drift : NAN);
    buffer_add(json, ", \"outputs\": [");
    add_paths(result, &(bool){true}, json);
    buffer_add(json, "]}");
}

static void add_report(Session *session, const char *member, const char *name, Buffer *json) {
    Batch *batch = &session->batch;
    const char *path = session->published ? batch_path(batch, &batch->arena, name) : NULL;
    json->failed |= session->published && !path;
    add_member(json, member, path);
}

void tell_json(Session *session) {
    const Diag *diag = &session->console.diag;
    const BatchJob *jobs = session->batch.jobs;
    Buffer json = {0};
    buffer_printf(&json, "{\"ok\": %s, \"outputs\": [", diag_ok(diag) ? "true" : "false");
    bool first = true;
    long long frames = 0;
    for (size_t i = session->shard.index; i < session->batch.job_count; i += session->shard.count) {
        if (!jobs[i].band) add_paths(&jobs[i].result, &first, &json);
        frames += jobs[i].result.frames;
    }
    buffer_printf(&json, "], \"frames\": %lld, \"jobs\": [", frames);
    first = true;
    for (size_t i = session->shard.index; i < session->batch.job_count; i += session->shard.count) {
        if (jobs[i].band) continue;
        if (!first) buffer_add(&json, ", ");
        first = false;
        add_job(&jobs[i], &json);
    }
    buffer_add(&json, "], ");
    add_report(session, "summary", SUMMARY_NAME, &json);
    add_report(session, "index", INDEX_NAME, &json);
    add_member(&json, "array_job", *session->array_id ? session->array_id : NULL);
    add_member(&json, "index_job", *session->index_id ? session->index_id : NULL);
    buffer_printf(&json, "\"seconds\": %.3f, ", cpu_clock() - session->started);
    json_add_messages(&json, diag);
    buffer_add(&json, "}\n");
    console_write(&session->console, &json);
    buffer_free(&json);
}
