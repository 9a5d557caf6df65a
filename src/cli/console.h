/* What the user sees: messages and progress on stderr, and data on stdout. */
#pragma once

#include "cli/command.h"

typedef struct Console { /* zeroed is ready; for one thread at a time */
    Diag diag;
    bool quiet;     /* no progress, notes or closing line */
    size_t printed; /* messages of `diag` */
    struct {
        const char *label; /* of the work in hand */
        double started, drawn, share;
        bool rendered;
    } bar;
} Console;

/* Prints the messages that have not been printed yet. */
void console_flush(Console *console);
/* On a terminal, shows a bar with the time left. Cheap enough to call for every frame. The clock
 * starts again when `label` is another pointer, or the share falls. */
void console_progress(Console *console, const char *label, double share);
/* A line for stderr, unless quiet. */
void console_say(Console *console, const Buffer *line);
/* Writes to stdout; a failure is recorded. */
void console_write(Console *console, const Buffer *data);
/* Prints what is left, frees the console, and gives the status that its messages call for. */
Status console_finish(Console *console);
/* All that a command with one thing to say needs: writes it to stdout, and frees it. */
Status console_print(Buffer *data);

/* "0.42 s", "12 s", "3 min 05 s", "2 h 10 min". */
void add_time_span(Buffer *out, double seconds);
