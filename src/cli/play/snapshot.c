#include "cli/play/snapshot.h"

#include "cli/play/thread.h"
#include "cli/signals.h"
#include "job/job.h"
#include "job/names.h"
#include "output/file/file.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct Snapshot {
    pthread_t thread;
    atomic_bool done;
    Work work;
    Buffer stem, hidden, name;
    bool saved;
    Diag diag;
};

static bool keep_going(void *context, const char *stage, double share) {
    (void)context, (void)stage, (void)share;
    return !signals_interrupted();
}

static bool render(Work *work, const char *path, Diag *diag) {
    work->pool = pool_create(work->request.threads);
    work->movie = movie_load(work->input, NULL, work->pool, diag);
    Request request = work->request;
    request.outputs = &path;
    request.output_count = 1;
    Outcome outcome = {0};
    const bool ok =
        work->movie && movie_complete_request(work->movie, work->input, &request, diag) &&
        job_render(work->movie, &request, &(Progress){keep_going, NULL}, &outcome, diag);
    outcome_free(&outcome);
    return ok;
}

/* A link cannot replace a file, even one that has only just appeared. Returns 0 or an errno. */
static int claim(const char *hidden, const char *name) {
    if (!link(hidden, name)) return 0;
    struct stat status;
    if (!lstat(name, &status)) return EEXIST;
    return rename(hidden, name) ? errno : 0; /* a file system without links */
}

static bool put_in_place(Snapshot *snapshot) {
    int error = EEXIST;
    for (size_t number = 1; error == EEXIST; number++) {
        buffer_clear(&snapshot->name);
        buffer_printf(&snapshot->name, "%s-%04zu.png", buffer_text(&snapshot->stem), number);
        if (snapshot->name.failed) return diag_no_memory(&snapshot->diag);
        error = claim(buffer_text(&snapshot->hidden), buffer_text(&snapshot->name));
    }
    char cause[CAUSE_SIZE];
    return !error || diag_failure(&snapshot->diag, "cannot write \"%s\": %s",
                                  buffer_text(&snapshot->name), system_error_text(error, cause));
}

static void *run(void *context) {
    Snapshot *snapshot = context;
    const char *hidden = buffer_text(&snapshot->hidden);
    if (render(&snapshot->work, hidden, &snapshot->diag)) {
        snapshot->saved = put_in_place(snapshot);
        unlink(hidden);
    }
    atomic_store(&snapshot->done, true);
    return NULL;
}

static void release(Snapshot *snapshot) {
    work_free(&snapshot->work);
    buffer_free(&snapshot->stem);
    buffer_free(&snapshot->hidden);
    buffer_free(&snapshot->name);
    diag_free(&snapshot->diag);
    mem_free(snapshot);
}

/* From the recipe, since the files may have changed, or be at fault, by now. */
static bool prepare(Snapshot *snapshot, const Work *from, const Excerpt *excerpt, Diag *diag) {
    Work *work = &snapshot->work;
    const char *path = from->input->source.name;
    work->request = (Request){.threads = from->request.threads, .excerpt = *excerpt};
    name_add_stem(path, &snapshot->stem);
    buffer_printf(&snapshot->hidden, ".marey-still-%ld.png", (long)getpid());
    if (snapshot->stem.failed || snapshot->hidden.failed) return diag_no_memory(diag);
    work->input = input_parse(path, from->request.recipe, diag);
    return work->input != NULL;
}

Snapshot *snapshot_start(const Work *work, const Excerpt *excerpt, Diag *diag) {
    Snapshot *snapshot = NEW(Snapshot, 1);
    if (!snapshot) {
        diag_no_memory(diag);
        return NULL;
    }
    if (prepare(snapshot, work, excerpt, diag) &&
        thread_start(&snapshot->thread, run, snapshot, diag))
        return snapshot;
    release(snapshot);
    return NULL;
}

bool snapshot_is_done(const Snapshot *snapshot) { return atomic_load(&snapshot->done); }

bool snapshot_finish(Snapshot *snapshot, Buffer *name, Diag *diag) {
    pthread_join(snapshot->thread, NULL);
    const bool saved = snapshot->saved;
    if (saved)
        buffer_add(name, buffer_text(&snapshot->name));
    else /* the scene's warnings were given when it was loaded */
        diag_merge(diag, &snapshot->diag);
    release(snapshot);
    return saved;
}
