#include "cli/help.h"

#include <string.h>

enum { PAGE_WIDTH = 80, COMMAND_COLUMN = 14, OPTION_COLUMN = 26 };

/* Adds words and a newline to a line that has reached `column`, and indents to it as they wrap. */
static void add_wrapped(const char *text, size_t column, Buffer *out) {
    size_t reached = column;
    while (*text) {
        const size_t length = strcspn(text, " ");
        if (reached > column && reached + 1 + length >= PAGE_WIDTH) {
            buffer_printf(out, "\n%*s", (int)column, "");
            reached = column;
        } else if (reached > column) {
            buffer_add(out, " ");
            reached++;
        }
        buffer_append(out, text, length);
        reached += length;
        text += length + strspn(text + length, " ");
    }
    buffer_add(out, "\n");
}

void help_overview(Buffer *out) {
    buffer_add(out, "Marey renders mechanics: a YAML scene in; video, pictures and data out.\n\n"
                    "usage: marey COMMAND [ARGUMENT]...\n"
                    "       marey --help | --version\n\n"
                    "commands:\n");
    for (const Command *const *command = commands; *command; command++) {
        buffer_printf(out, "  %-*s", COMMAND_COLUMN - 2, (*command)->name);
        add_wrapped((*command)->summary, COMMAND_COLUMN, out);
    }
    buffer_add(out, "\nto begin:\n"
                    "  marey new double-pendulum > first.yaml\n"
                    "  marey render first.yaml\n\n"
                    "\"marey COMMAND --help\" describes a command.\n");
}

static void add_usage(const Command *command, Buffer *out) {
    buffer_printf(out, "usage: marey %s", command->name);
    if (command->operand) buffer_printf(out, command->fewest ? " %s" : " [%s]", command->operand);
    if (command->most > 1) buffer_add(out, "...");
    buffer_add(out, command->options ? " [OPTION]...\n" : "\n");
}

static void add_option(const Option *option, Buffer *out) {
    const size_t start = out->length;
    if (option->letter)
        buffer_printf(out, "  -%c, %s", option->letter, option->name);
    else
        buffer_printf(out, "      %s", option->name);
    if (option->value) buffer_printf(out, " %s", option->value);
    const size_t width = out->length - start;
    if (width + 2 > OPTION_COLUMN)
        buffer_printf(out, "\n%*s", OPTION_COLUMN, "");
    else
        buffer_printf(out, "%*s", (int)(OPTION_COLUMN - width), "");
    add_wrapped(option->help, OPTION_COLUMN, out);
}

void help_command(const Command *command, Buffer *out) {
    add_usage(command, out);
    buffer_add(out, "\n");
    add_wrapped(command->description, 0, out);
    buffer_add(out, "\noptions:\n");
    for (const Option *const *option = command->options; option && *option; option++)
        add_option(*option, out);
    add_option(&option_help, out);
    buffer_add(out, "\nexamples:\n");
    for (const char *const *example = command->examples; *example; example++)
        buffer_printf(out, "  %s\n", *example);
}
