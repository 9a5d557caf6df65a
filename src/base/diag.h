/* Errors and warnings. The library records them and returns; only the program prints. */
#pragma once

#include "base/buffer.h"

/* Something a user wrote: a file, or one command-line argument. */
typedef struct Source {
    const char *name;
    const char *text; /* UTF-8, terminated */
} Source;

typedef struct Location {
    const Source *source;  /* NULL: nowhere in particular */
    uint32_t line, column; /* from 1; columns count characters; line 0 means the whole source */
} Location;

#define NOWHERE ((Location){0})

/* A user's text, and where its first character stands. */
typedef struct Text {
    const char *text; /* NULL when absent */
    Location where;
} Text;

/* Where the byte at `offset` of a text stands. */
Location text_location(Text text, size_t offset);

typedef enum Severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,  /* the scene or the arguments are at fault */
    SEVERITY_FAILURE /* anything else: the disk, memory, a run that blew up */
} Severity;

/* A message owns its strings, so it outlives its source. */
typedef struct Message {
    Severity severity;
    uint32_t line, column;
    char *file, *excerpt, *cause, *fix; /* all but the cause may be NULL */
} Message;

enum { DIAG_LIMIT = 200 }; /* messages beyond this are counted, not kept */

typedef struct Diag { /* zeroed is empty; for one thread at a time */
    Message *messages;
    size_t count, capacity;
    size_t errors,
        failures; /* repeats included: compare before and after to see if a step failed */
    size_t omitted;
    bool out_of_memory;
    bool accepts_hint;
} Diag;

/* A message equal to an earlier one is dropped. The bool ones return false, for `return diag_...`.
 */
bool diag_error(Diag *diag, Location where, const char *format, ...) PRINTF_LIKE(3, 4);
bool diag_failure(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);
bool diag_no_memory(Diag *diag);
void diag_warning(Diag *diag, Location where, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_note(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds the fix to the message just recorded. */
bool diag_hint(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool diag_ok(const Diag *diag) { return !diag->errors && !diag->failures; }

/* Adds all that `from` holds, as a thread's own Diag is handed back. */
void diag_merge(Diag *diag, const Diag *from);
/* Puts the messages from `first` on in the order of their lines, wherever neighbours share a file.
 */
void diag_sort(Diag *diag, size_t first);
void diag_free(Diag *diag);

/* "file:7:3: error: cause", the line with a caret, then the fix; ends with a newline. */
void message_format(const Message *message, Buffer *out);
