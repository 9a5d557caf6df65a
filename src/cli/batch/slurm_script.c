/* The scripts that Slurm runs: this same command, as one shard or for the index alone. */
#include "cli/batch/slurm.h"
#include "output/file/file.h"

#include "cli/shell.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* sbatch takes any start of an option's name that is its alone. */
static bool abbreviates(const char *word, const char *name) {
    const size_t length = strcspn(word, "=");
    return length > strlen("--a") && !strncmp(word, name, length);
}

/* Whether the word gives that short option, alone or after others that take no value: -HQ. */
static bool has_letter(const char *word, char letter) {
    return word[1] != '-' && memchr(word + 1, letter, strspn(word + 1, "hHOQsvVW") + 1);
}

static void check_sbatch_option(const char *word, Diag *diag) {
    if (word[0] != '-' || !word[strspn(word, "-")] || word[strcspn(word, "= \t")] == ' ' ||
        strpbrk(word, "\r\n")) {
        diag_error(diag, NOWHERE, "--sbatch takes one option of sbatch, not \"%s\"", word);
        diag_hint(diag, "join its value with =, and repeat --sbatch for more: "
                        "--sbatch=--time=30 --sbatch=--mem=2G");
    } else if (has_letter(word, 'a') || abbreviates(word, "--array")) {
        diag_error(diag, NOWHERE, "the job array cannot be set with \"%s\"", word);
        diag_hint(diag, "to have fewer tasks, give --max-tasks N");
    } else if (abbreviates(word, "--wrap") || has_letter(word, 'W') || !strcmp(word, "--wait")) {
        diag_error(diag, NOWHERE, "\"%s\" cannot be passed to sbatch", word);
        diag_hint(diag, "Marey writes the script, and has a --wait of its own");
    } else if (has_letter(word, 'Q') || abbreviates(word, "--quiet")) {
        diag_error(diag, NOWHERE, "with \"%s\", sbatch would not say which job it made", word);
        diag_hint(diag, "leave it out; Marey has a --quiet of its own");
    } else if (has_letter(word, 'h') || has_letter(word, 'V') || abbreviates(word, "--help") ||
               abbreviates(word, "--usage") || !strcmp(word, "--version") ||
               abbreviates(word, "--test-only")) {
        diag_error(diag, NOWHERE, "with \"%s\", sbatch would submit nothing", word);
        diag_hint(diag, "to see what would be submitted, give --print-script");
    }
}

void slurm_check_options(const Arguments *arguments, Diag *diag) {
    arguments_number(arguments, &option_max_tasks, JOB_LIMIT, &(size_t){0}, diag);
    for (size_t i = 0; i < arguments->given_count; i++)
        if (arguments->given[i].option == &option_sbatch)
            check_sbatch_option(arguments->given[i].value, diag);
}

/* To the shell this is a comment, and the word has no line end. sbatch reads it by its own rules.
 */
static void add_directive(Buffer *out, const char *word) {
    const char *quote = shell_is_plain(word) ? "" : "\"";
    buffer_printf(out, "#SBATCH %s", quote);
    for (; *word; word++) buffer_printf(out, strchr("\"\\", *word) ? "\\%c" : "%c", *word);
    buffer_printf(out, "%s\n", quote);
}

static void add_directives(const Session *session, const char *array, Buffer *out) {
    const BatchSpec *spec = &session->batch.spec;
    const Arguments *arguments = session->arguments;
    buffer_printf(out, SCRIPT_START "%s\n", array ? "" : "-index");
    if (array) buffer_printf(out, "#SBATCH --array=%s\n", array);
    buffer_printf(out, "#SBATCH --cpus-per-task=%zu\n",
                  array ? max_size(spec->jobs, 1) * spec->request.threads : 1);
    for (size_t i = 0; i < arguments->given_count; i++)
        if (arguments->given[i].option == &option_sbatch)
            add_directive(out, arguments->given[i].value);
}

static bool concerns_submitting(const Option *option) {
    return option == &option_slurm || option == &option_sbatch || option == &option_max_tasks ||
           option == &option_wait || option == &option_print_script || option == &option_json;
}

static void add_arguments(const Arguments *arguments, Buffer *out) {
    for (size_t i = 0; i < arguments->given_count; i++) {
        const Given *given = &arguments->given[i];
        if (concerns_submitting(given->option)) continue;
        buffer_printf(out, " \\\n    %s%s", given->option->name, given->value ? "=" : "");
        if (given->value) shell_add_word(out, given->value);
    }
    buffer_add(out, " \\\n    --");
    for (size_t i = 0; i < arguments->operand_count; i++) {
        buffer_add(out, " ");
        shell_add_word(out, arguments->operands[i]);
    }
    buffer_add(out, "\n");
}

bool slurm_write_script(const Session *session, size_t tasks, const char *array, Buffer *out,
                        Diag *diag) {
    char folder[PATH_MAX], program[PATH_MAX], cause[CAUSE_SIZE];
    if (!realpath(".", folder) || !system_program_path(program_name(), program))
        return diag_failure(diag, "cannot find the current folder or this program's own file: %s",
                            system_error_text(errno, cause));
    add_directives(session, array, out);
    buffer_add(out, "\ncd ");
    shell_add_word(out, folder);
    buffer_add(out, " || exit 1\nexec ");
    shell_add_word(out, program);
    if (array)
        buffer_printf(out, " batch --shard=\"$SLURM_ARRAY_TASK_ID/%zu\"", tasks);
    else
        buffer_add(out, " batch --index-only");
    add_arguments(session->arguments, out);
    return !out->failed || diag_no_memory(diag);
}
