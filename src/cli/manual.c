/* marey manual: the man page, written from the tables of commands and options. */
#include "cli/console.h"

static const char opening[] = ".TH MAREY 1 \"\" \"marey " MAREY_VERSION "\"\n"
                              ".nh\n.ad l\n"
                              ".SH NAME\n"
                              "marey \\- render mechanics to video, pictures and data\n"
                              ".SH SYNOPSIS\n";

static const char description[] =
    ".B marey \\-\\-help\n|\n.B \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "Marey simulates the mechanical system that a YAML scene describes, and draws it.\n"
    "Messages and progress go to standard error; standard output carries only data.\n"
    "Every command takes\n.BR \\-h \" or \" \\-\\-help .\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone.\n"
    ".TP\n.B 1\nA failure, such as a full disk or a run that blew up.\n"
    ".TP\n.B 2\nThe scene or the arguments are at fault.\n"
    ".PP\nOn SIGINT or SIGTERM, Marey removes its unfinished files and dies by that signal.\n"
    ".SH FILES\n"
    "These are under the prefix of the installation, such as\n.IR /usr .\n"
    ".TP\n.I share/doc/marey/docs/\n"
    "The manual.\nStart with\n.IR tutorial.md ;\n.I reference.md\nlists every key of a scene.\n"
    ".TP\n.I share/marey/scenes/\nThe bundled scenes.\n"
    ".TP\n.I share/marey/scene.schema.json\nThe JSON Schema of a scene.\n";

/* Text that roff sets as written, and that can be pasted into a shell. */
static void add_literal(const char *text, Buffer *out) {
    if (*text == '.') buffer_add(out, "\\&");
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '\'' ? "\\(aq"
                             : *text == '`'  ? "\\(ga"
                                             : NULL;
        if (escape)
            buffer_add(out, escape);
        else
            buffer_append(out, text, 1);
    }
}

static void add_in_font(char font, const char *text, Buffer *out) {
    buffer_printf(out, "\\f%c", font);
    add_literal(text, out);
    buffer_add(out, "\\fR");
}

static void add_line(const char *text, Buffer *out) {
    add_literal(text, out);
    buffer_add(out, "\n");
}

static void add_synopsis(const Command *command, Buffer *out) {
    buffer_printf(out, "\\fBmarey %s\\fR", command->name);
    if (command->operand) {
        buffer_add(out, command->fewest ? " " : " [");
        add_in_font('I', command->operand, out);
        buffer_printf(out, "%s%s", command->fewest ? "" : "]", command->most > 1 ? "..." : "");
    }
    buffer_add(out, command->options ? " [\\fIOPTION\\fR]...\n.br\n" : "\n.br\n");
}

static void add_option(const Option *option, Buffer *out) {
    buffer_add(out, ".TP\n");
    if (option->letter) buffer_printf(out, "\\fB\\-%c\\fR, ", option->letter);
    add_in_font('B', option->name, out);
    if (option->value) {
        buffer_add(out, " ");
        add_in_font('I', option->value, out);
    }
    buffer_add(out, "\n");
    add_line(option->help, out);
}

static void add_command(const Command *command, Buffer *out) {
    buffer_printf(out, ".SS marey %s\n", command->name);
    add_line(command->description, out);
    for (const Option *const *option = command->options; option && *option; option++)
        add_option(*option, out);
    buffer_add(out, ".PP\nFor example:\n.PP\n.RS 4\n.nf\n");
    for (const char *const *example = command->examples; *example; example++)
        add_line(*example, out);
    buffer_add(out, ".fi\n.RE\n");
}

static Status run_manual(const Arguments *arguments) {
    (void)arguments;
    Buffer page = {0};
    buffer_add(&page, opening);
    for (const Command *const *command = commands; *command; command++)
        add_synopsis(*command, &page);
    buffer_add(&page, description);
    for (const Command *const *command = commands; *command; command++)
        add_command(*command, &page);
    buffer_add(&page, closing);
    return console_print(&page);
}

const Command manual_command = {
    .name = "manual",
    .summary = "print the man page",
    .description = "Prints the man page, as roff.",
    .examples = EXAMPLES("marey manual | man -l -"),
    .run = run_manual,
};
