/* The tables of commands that read arguments or change the scope. */
#pragma once

#include "text/maths/parser.h"

typedef struct TexCommand TexCommand;
/* NULL if it adds no term. */
typedef Term *CommandReader(MathsParser *parser, TexToken token, const TexCommand *command);

struct TexCommand {
    const char *name;
    CommandReader *read;
    unsigned variant;
    double amount;
};

/* clang-format off */
#define PLAIN(name, read) {name, read, 0, 0}
#define WITH(name, read, variant) {name, read, variant, 0}
/* clang-format on */

/* Each ends with a row that has no name. */
extern const TexCommand structure_commands[], letter_commands[];
