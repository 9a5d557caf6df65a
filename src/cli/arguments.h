/* A command's arguments, parsed against its table. */
#pragma once

#include "cli/command.h"

typedef struct Given {
    const Option *option;
    const char *value; /* NULL if the option takes none */
} Given;

struct Arguments {
    Given *given; /* in the order written */
    size_t given_count;
    const char **operands;
    size_t operand_count;
};

/* `words` follow the command's name, and outlive the result. Reports every fault. Free the result
 * whatever this returns. */
bool arguments_parse(const Command *command, char *const *words, size_t count, Arguments *out,
                     Diag *diag);
void arguments_free(Arguments *arguments);

bool arguments_has(const Arguments *arguments, const Option *option);
/* The last value given, or NULL. */
const char *arguments_value(const Arguments *arguments, const Option *option);
/* Reads a whole number from 1 to `most`. Leaves `out` alone if the option is absent. */
bool arguments_number(const Arguments *arguments, const Option *option, size_t most, size_t *out,
                      Diag *diag);
