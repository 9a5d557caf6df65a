#include "base/spelling.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/signals.h"

#include <string.h>

const Command *const commands[] = {
    &render_command, &batch_command,      &check_command,  &play_command, &new_command,
    &schema_command, &completion_command, &manual_command, NULL,
};

static const char *started_as = "marey";

const char *program_name(void) { return started_as; }

static const Command *find_command(const char *name, Diag *diag) {
    Suggestion suggestion = {.word = name};
    for (const Command *const *command = commands; *command; command++) {
        if (!strcmp(name, (*command)->name)) return *command;
        suggestion_offer(&suggestion, (*command)->name);
    }
    suggestion_offer(&suggestion, "--help");
    suggestion_offer(&suggestion, "--version");
    diag_error(diag, NOWHERE, "there is no command \"%s\"", name);
    if (suggestion.best)
        diag_hint(diag, "did you mean \"%s\"?", suggestion.best);
    else if (strchr(name, '.'))
        diag_hint(diag, "did you mean \"marey render %s\"?", name);
    else
        diag_hint(diag, "\"marey --help\" lists the commands");
    return NULL;
}

/* NULL for the overview. */
static Status print_help(const Command *command) {
    Buffer text = {0};
    if (command)
        help_command(command, &text);
    else
        help_overview(&text);
    return console_print(&text);
}

static Status print_version(void) {
    Buffer text = {0};
    buffer_add(&text, "marey " MAREY_VERSION "\n");
    return console_print(&text);
}

static Status refuse_silence(void) {
    Console console = {0};
    Buffer text = {0};
    help_overview(&text);
    console_say(&console, &text);
    buffer_free(&text);
    console_finish(&console);
    return STATUS_BAD_INPUT;
}

static Status run_command(const char *name, char *const *words, size_t count, bool help) {
    Console console = {0};
    const Command *command = find_command(name, &console.diag);
    if (!command) return console_finish(&console);
    Arguments arguments;
    arguments_parse(command, words, count, &arguments, &console.diag);
    Status status;
    if (help || arguments_has(&arguments, &option_help)) {
        diag_free(&console.diag);
        status = print_help(command);
    } else {
        status = console_finish(&console);
        if (status == STATUS_DONE) status = command->run(&arguments);
    }
    arguments_free(&arguments);
    return status;
}

static Status dispatch(char *const *words, size_t count) {
    if (!count) return refuse_silence();
    const char *first = words[0];
    if (!strcmp(first, "--version") || !strcmp(first, "-V")) return print_version();
    if (!strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help"))
        return count > 1 ? run_command(words[1], NULL, 0, true) : print_help(NULL);
    return run_command(first, words + 1, count - 1, false);
}

int main(int argc, char **argv) {
    if (argc > 0) started_as = argv[0];
    signals_start();
    const Status status = dispatch(argv + 1, argc > 1 ? (size_t)argc - 1 : 0);
    signals_finish();
    return (int)status;
}
