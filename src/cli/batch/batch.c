/* marey batch */
#include "cli/batch/batch.h"

#include "base/cpu.h"
#include "cli/batch/slurm.h"
#include "cli/signals.h"

static bool show_progress(void *context, const char *stage, double share) {
    Console *console = &((Session *)context)->console;
    if (console->printed < console->diag.count) console_flush(console);
    console_progress(console, stage, share);
    return !signals_interrupted();
}

/* An interrupted batch still says what it has. */
static void run_here(Session *session) {
    Diag *diag = &session->console.diag;
    const BatchCallbacks callbacks = {session->progress, tell_job};
    session->queued = count_jobs(session, JOB_PENDING) + count_jobs(session, JOB_FAILED);
    if (!arguments_has(session->arguments, &option_index_only))
        batch_run(&session->batch, session->shard, &callbacks, diag);
    if (!signals_interrupted()) batch_join(&session->batch, &callbacks, diag);
    session->published = batch_publish(&session->batch, session->shard, diag);
    if (session->published && !session->shard.index) batch_warn_of_leftovers(&session->batch, diag);
    tell_ending(session);
}

static void run_session(Session *session) {
    const Arguments *arguments = session->arguments;
    Diag *diag = &session->console.diag;
    batch_load(session);
    if (!session->batch.job_count || !batch_check(&session->batch, &session->progress, diag))
        return;
    if (arguments_has(arguments, &option_print_script)) {
        slurm_print_script(session);
        return;
    }
    if (arguments_has(arguments, &option_slurm) && !slurm_check_folder(session)) return;
    if (!batch_review(&session->batch, session->shard, &session->progress, diag)) return;
    signals_catch();
    if (!arguments_has(arguments, &option_index_only))
        batch_reuse(&session->batch, session->shard, &session->progress, diag);
    if (arguments_has(arguments, &option_slurm) &&
        count_jobs(session, JOB_DONE) < session->batch.job_count)
        slurm_run(session);
    else
        run_here(session);
}

static Status run_batch(const Arguments *arguments) {
    Session session = {.arguments = arguments,
                       .console.quiet = arguments_has(arguments, &option_quiet),
                       .progress = {show_progress, &session},
                       .shard = WHOLE_BATCH,
                       .started = cpu_clock()};
    run_session(&session);
    if (arguments_has(arguments, &option_json)) tell_json(&session);
    batch_free(&session.batch);
    if (session.table) table_free(session.table);
    return console_finish(&session.console);
}

const Command batch_command = {
    .name = "batch",
    .summary = "render many scenes, runs or rows of a table, here or on a cluster",
    .description =
        "Checks every job, then renders those that the folder does not hold already, and writes "
        "summary.csv and an index.html that plays the clips in step. A SCENE may be a folder, "
        "which stands for its *.yaml and *.yml. A job that fails stops no other.",
    .operand = "SCENE",
    .operand_kind = VALUE_FILE,
    .fewest = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(&option_out_dir, &option_format, &option_split, &option_table, SCENE_OPTIONS,
                       REQUEST_OPTIONS, &option_jobs, &option_job_threads, &option_shard,
                       &option_index_only, &option_slurm, &option_sbatch, &option_max_tasks,
                       &option_wait, &option_print_script, &option_quiet, &option_json),
    .examples = EXAMPLES("marey batch scenes --out-dir out --format mp4,png",
                         "marey batch sweep.yaml --split --out-dir out",
                         "marey batch scene.yaml --table runs.csv --out-dir out",
                         "marey batch sweep.yaml --split --out-dir out --slurm --sbatch=--time=30"),
    .run = run_batch,
};
