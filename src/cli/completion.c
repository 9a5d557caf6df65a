/* marey completion: a script for each shell, written from the tables of commands and options. */
#include "cli/arguments.h"
#include "cli/console.h"
#include "scene/bundled.h"

#include <string.h>

#define SHELL_NAMES "bash|zsh|fish"

/* An operand, or an option's value. */
typedef struct Value {
    const char *name;
    ValueKind kind;
} Value;

typedef void OptionWriter(const Command *command, const Option *option, Buffer *out);

static Value operand_of(const Command *command) {
    return (Value){command->operand, command->operand_kind};
}

static Value value_of(const Option *option) { return (Value){option->value, option->kind}; }

static bool is_path(Value value) { return value.kind == VALUE_FILE || value.kind == VALUE_FOLDER; }

/* The bundled scenes, or else the literal words of a name such as "T|step". */
static void add_words(Value value, Buffer *out) {
    const size_t start = out->length;
    for (size_t i = 0; value.kind == VALUE_EXAMPLE && i < bundled_scene_count; i++)
        buffer_printf(out, "%s%s", i ? " " : "", bundled_scenes[i].name);
    for (const char *word = value.name; word && *word; word += *word == '|') {
        const size_t length = strcspn(word, "|");
        if (strspn(word, "abcdefghijklmnopqrstuvwxyz") == length)
            buffer_printf(out, "%s%.*s", out->length > start ? " " : "", (int)length, word);
        word += length;
    }
}

/* The first sentence, to go within single quotes. Each of `special` gets a backslash. */
static void add_phrase(const char *text, const char *special, Buffer *out) {
    for (; *text && !(*text == '.' && (!text[1] || text[1] == ' ')); text++) {
        if (*text == '\'')
            buffer_add(out, "'\\''");
        else
            buffer_printf(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void add_options(const Command *command, OptionWriter *write, Buffer *out) {
    for (const Option *const *option = command->options; option && *option; option++)
        write(command, *option, out);
    write(command, &option_help, out);
}

/* ---- bash ---- */

static const char bash_offer[] = "_marey_offer() {\n"
                                 "    [[ $1 == -W ]] || compopt -o filenames 2>/dev/null\n"
                                 "    mapfile -t COMPREPLY < <(compgen \"$@\" -- \"$word\")\n"
                                 "}\n\n"
                                 "_marey() {\n"
                                 "    local word=$2 before=$3\n"
                                 "    # Bash splits --name=value into three words.\n"
                                 "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                                 "    COMPREPLY=()\n";

static void bash_value(Value value, Buffer *out) {
    if (is_path(value)) {
        buffer_printf(out, "_marey_offer -%c ;;\n", value.kind == VALUE_FILE ? 'f' : 'd');
    } else {
        buffer_add(out, "_marey_offer -W '");
        add_words(value, out);
        buffer_add(out, "' ;;\n");
    }
}

static void bash_option_value(const Command *command, const Option *option, Buffer *out) {
    if (!option->value) return;
    buffer_printf(out, "    %s,%s,*", command->name, option->name);
    if (option->letter) buffer_printf(out, " | %s,-%c,*", command->name, option->letter);
    buffer_add(out, ") ");
    bash_value(value_of(option), out);
}

static void bash_option_name(const Command *command, const Option *option, Buffer *out) {
    (void)command;
    buffer_printf(out, " %s", option->name);
}

static void write_bash(Buffer *out) {
    buffer_add(out, bash_offer);
    buffer_add(out, "    if ((COMP_CWORD == 1)); then\n        _marey_offer -W '--help --version");
    for (const Command *const *command = commands; *command; command++)
        buffer_printf(out, " %s", (*command)->name);
    buffer_add(out, "'\n        return\n    fi\n    case ${COMP_WORDS[1]},$before,$word in\n");
    for (const Command *const *command = commands; *command; command++) {
        add_options(*command, bash_option_value, out);
        buffer_printf(out, "    %s,*,-*) _marey_offer -W '", (*command)->name);
        add_options(*command, bash_option_name, out);
        buffer_printf(out, "' ;;\n    %s,*) ", (*command)->name);
        bash_value(operand_of(*command), out);
    }
    buffer_add(out, "    esac\n}\n\ncomplete -F _marey marey\n");
}

/* ---- zsh ---- */

#define ZSH_SPECIAL "[]:\\"

static void zsh_value(Value value, Buffer *out) {
    buffer_add(out, ":");
    add_phrase(value.name, ZSH_SPECIAL, out);
    if (is_path(value)) {
        buffer_add(out, value.kind == VALUE_FILE ? ":_files" : ":_files -/");
    } else {
        buffer_add(out, ":(");
        add_words(value, out);
        buffer_add(out, ")");
    }
}

static void zsh_option(const Command *command, const Option *option, Buffer *out) {
    (void)command;
    const char *longer = option->value ? "=" : "", *shorter = option->value ? "+" : "";
    if (option->letter)
        buffer_printf(out, " \\\n        '*'{-%c%s,%s%s}'[", option->letter, shorter, option->name,
                      longer);
    else
        buffer_printf(out, " \\\n        '*%s%s[", option->name, longer);
    add_phrase(option->help, ZSH_SPECIAL, out);
    buffer_add(out, "]");
    if (option->value) zsh_value(value_of(option), out);
    buffer_add(out, "'");
}

static void write_zsh(Buffer *out) {
    buffer_add(out, "#compdef marey\n\nif ((CURRENT == 2)); then\n    local -a known=(\n");
    for (const Command *const *command = commands; *command; command++) {
        buffer_printf(out, "        '%s:", (*command)->name);
        add_phrase((*command)->summary, ZSH_SPECIAL, out);
        buffer_add(out, "'\n");
    }
    buffer_add(out, "    )\n    _describe command known || compadd -- --help --version\n"
                    "    return\nfi\n\nshift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const Command *const *command = commands; *command; command++) {
        buffer_printf(out, "%s)\n    _arguments -S", (*command)->name);
        add_options(*command, zsh_option, out);
        if ((*command)->operand) {
            buffer_printf(out, " \\\n        '%s", (*command)->most > 1 ? "*" : "");
            zsh_value(operand_of(*command), out);
            buffer_add(out, "'");
        }
        buffer_add(out, "\n    ;;\n");
    }
    buffer_add(out, "esac\n");
}

/* ---- fish ---- */

static void fish_value(Value value, Buffer *out) {
    if (is_path(value)) {
        buffer_add(out,
                   value.kind == VALUE_FILE ? " -F" : " -f -a '(__fish_complete_directories)'");
    } else {
        buffer_add(out, " -f -a '");
        add_words(value, out);
        buffer_add(out, "'");
    }
}

static void fish_within(const Command *command, Buffer *out) {
    buffer_printf(out, "complete -c marey -n '__marey_in %s'", command->name);
}

static void fish_describe(const char *text, Buffer *out) {
    buffer_add(out, " -d '");
    add_phrase(text, "\\", out);
    buffer_add(out, "'\n");
}

static void fish_option(const Command *command, const Option *option, Buffer *out) {
    fish_within(command, out);
    buffer_printf(out, " -l %s", option->name + 2);
    if (option->letter) buffer_printf(out, " -s %c", option->letter);
    if (option->value) {
        buffer_add(out, " -r");
        fish_value(value_of(option), out);
    }
    fish_describe(option->help, out);
}

static void write_fish(Buffer *out) {
    buffer_add(out, "function __marey_in -a name\n"
                    "    set -l words (commandline -opc)\n"
                    "    test \"$words[2]\" = \"$name\"\n"
                    "end\n\n"
                    "complete -c marey -n __marey_in -f -l help -l version\n"
                    "complete -c marey -n __marey_in -f\n");
    for (const Command *const *command = commands; *command; command++) {
        buffer_printf(out, "\ncomplete -c marey -n __marey_in -a %s", (*command)->name);
        fish_describe((*command)->summary, out);
        fish_within(*command, out);
        fish_value(operand_of(*command), out);
        buffer_add(out, "\n");
        add_options(*command, fish_option, out);
    }
}

static Status run_completion(const Arguments *arguments) {
    static const struct {
        const char *name;
        void (*write)(Buffer *out);
    } shells[] = {{"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        if (strcmp(arguments->operands[0], shells[i].name) != 0) continue;
        Buffer script = {0};
        shells[i].write(&script);
        return console_print(&script);
    }
    Console console = {0};
    diag_error(&console.diag, NOWHERE, "there is no completion for \"%s\"", arguments->operands[0]);
    diag_hint(&console.diag, "give one of " SHELL_NAMES);
    return console_finish(&console);
}

const Command completion_command = {
    .name = "completion",
    .summary = "print the script with which a shell completes marey's arguments",
    .description = "Prints a shell's completion script. An installation already has these, in the "
                   "folders where each shell looks.",
    .operand = SHELL_NAMES,
    .fewest = 1,
    .most = 1,
    .examples = EXAMPLES("marey completion bash > marey.bash", "marey completion zsh > _marey"),
    .run = run_completion,
};
