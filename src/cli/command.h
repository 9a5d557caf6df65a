/* Commands and their options, as tables. Parsing, help and completion all walk these rows. */
#pragma once

#include "base/diag.h"

typedef enum Status {
    STATUS_DONE,
    STATUS_FAILED,   /* the disk, memory, a run that blew up */
    STATUS_BAD_INPUT /* the scene or the arguments */
} Status;

/* What a shell should offer for a value. */
typedef enum ValueKind { VALUE_TEXT, VALUE_FILE, VALUE_FOLDER, VALUE_EXAMPLE } ValueKind;

typedef struct Option {
    const char *name;  /* "--output" */
    char letter;       /* 'o'; 0 if it has no short form */
    const char *value; /* what help calls its value; NULL if it takes none */
    ValueKind kind;
    const char *help; /* whole sentences */
} Option;

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;
    const char *summary;     /* a phrase, for the list of commands */
    const char *description; /* whole sentences */
    const char *operand;     /* what help calls its operands; NULL if it takes none */
    ValueKind operand_kind;
    size_t fewest, most;          /* operands */
    const Option *const *options; /* ends with NULL; every command also takes --help */
    const char *const *examples;  /* command lines; ends with NULL */
    Status (*run)(const Arguments *arguments);
} Command;

#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})
#define EXAMPLES(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const Command render_command, batch_command, check_command, play_command, new_command,
    schema_command;
extern const Command completion_command, manual_command;
extern const Command *const commands[]; /* ends with NULL */

extern const Option option_help;

/* What the program was started as: argv[0]. */
const char *program_name(void);
