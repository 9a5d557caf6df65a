#include "cli/arguments.h"

#include "base/format.h"
#include "base/memory.h"
#include "base/spelling.h"

#include <string.h>

const Option option_help = {"--help", 'h', .help = "Print this help."};

/* Whether the word is this option. `attached` gets the value in `--name=value` or `-xvalue`. */
static bool names_option(const char *word, const Option *option, const char **attached) {
    const size_t length = strlen(option->name);
    if (!strncmp(word, option->name, length) && (!word[length] || word[length] == '=')) {
        *attached = word[length] ? word + length + 1 : NULL;
        return true;
    }
    if (!option->letter || word[0] != '-' || word[1] != option->letter) return false;
    *attached = word[2] ? word + 2 : NULL;
    return option->value || !*attached;
}

static const Option *find_option(const Command *command, const char *word, const char **attached) {
    for (const Option *const *option = command->options; option && *option; option++)
        if (names_option(word, *option, attached)) return *option;
    return names_option(word, &option_help, attached) ? &option_help : NULL;
}

/* The option that `name` begins, or else the one that it is nearest to. */
static const char *nearest_option(const Command *command, const char *name) {
    Suggestion suggestion = {.word = name + strspn(name, "-")};
    const size_t length = strlen(suggestion.word);
    suggestion_offer(&suggestion, option_help.name + 2);
    for (const Option *const *option = command->options; option && *option; option++) {
        const char *bare = (*option)->name + 2;
        if (length > 1 && !strncmp(bare, suggestion.word, length)) return bare;
        suggestion_offer(&suggestion, bare);
    }
    return suggestion.best;
}

static void refuse_option(const Command *command, const char *word, Diag *diag) {
    char name[64];
    format_text(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    diag_error(diag, NOWHERE, "\"marey %s\" has no option \"%s\"", command->name, name);
    const char *nearest = nearest_option(command, name);
    if (nearest)
        diag_hint(diag, "did you mean \"--%s\"?", nearest);
    else
        diag_hint(diag, "\"marey %s --help\" lists its options", command->name);
}

/* Reads the option at words[0], and returns how many words it took; 0 if it is unknown. */
static size_t read_option(const Command *command, char *const *words, size_t count, Arguments *out,
                          Diag *diag) {
    const char *value = NULL, *ignored = NULL;
    const Option *option = find_option(command, words[0], &value);
    if (!option) {
        refuse_option(command, words[0], diag);
        return 0;
    }
    const bool takes_next =
        option->value && !value && count > 1 && !find_option(command, words[1], &ignored);
    if (takes_next) value = words[1];
    if (option->value && (!value || !*value)) {
        diag_error(diag, NOWHERE, "%s needs a value", option->name);
        diag_hint(diag, "write %s %s", option->name, option->value);
    } else if (!option->value && value) {
        diag_error(diag, NOWHERE, "%s takes no value", option->name);
        diag_hint(diag, "write %s alone", option->name);
    } else {
        out->given[out->given_count++] = (Given){option, value};
    }
    return takes_next ? 2 : 1;
}

static void check_operands(const Command *command, const Arguments *arguments, Diag *diag) {
    if (arguments->operand_count < command->fewest) {
        diag_error(diag, NOWHERE, "\"marey %s\" needs a %s", command->name, command->operand);
        diag_hint(diag, "for example: %s", command->examples[0]);
    } else if (arguments->operand_count > command->most) {
        diag_error(diag, NOWHERE, "\"marey %s\" did not expect \"%s\"", command->name,
                   arguments->operands[command->most]);
        if (command->most)
            diag_hint(diag, "it takes one %s, as in: %s", command->operand, command->examples[0]);
        else
            diag_hint(diag, "it takes no arguments");
    }
}

bool arguments_parse(const Command *command, char *const *words, size_t count, Arguments *out,
                     Diag *diag) {
    *out = (Arguments){.given = NEW(Given, count), .operands = NEW(const char *, count)};
    if (!out->given || !out->operands) return diag_no_memory(diag);
    bool options_ended = false, understood = true;
    for (size_t i = 0; i < count;) {
        const char *word = words[i];
        size_t taken = 1;
        if (options_ended || word[0] != '-' || !word[1])
            out->operands[out->operand_count++] = word;
        else if (!strcmp(word, "--"))
            options_ended = true;
        else
            taken = read_option(command, words + i, count - i, out, diag);
        understood &= taken > 0;
        i += max_size(taken, 1);
    }
    /* An unknown option's value would be taken for a stray operand. */
    if (understood) check_operands(command, out, diag);
    return diag_ok(diag);
}

void arguments_free(Arguments *arguments) {
    mem_free(arguments->given);
    mem_free(arguments->operands);
    *arguments = (Arguments){0};
}

static const Given *last_given(const Arguments *arguments, const Option *option) {
    for (size_t i = arguments->given_count; i--;)
        if (arguments->given[i].option == option) return &arguments->given[i];
    return NULL;
}

bool arguments_has(const Arguments *arguments, const Option *option) {
    return last_given(arguments, option) != NULL;
}

const char *arguments_value(const Arguments *arguments, const Option *option) {
    const Given *given = last_given(arguments, option);
    return given ? given->value : NULL;
}

bool arguments_number(const Arguments *arguments, const Option *option, size_t most, size_t *out,
                      Diag *diag) {
    const char *value = arguments_value(arguments, option);
    if (!value) return true;
    const double number = value[strspn(value, "0123456789")] ? 0 : parse_double(value, NULL);
    if (number < 1 || number > (double)most) {
        diag_error(diag, NOWHERE, "%s cannot be \"%s\"", option->name, value);
        return diag_hint(diag, "give a whole number from 1 to the limit of %zu", most);
    }
    *out = (size_t)number;
    return true;
}
