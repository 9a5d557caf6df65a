/* A scene as written: its file, the files that it extends, and the overrides given so far.
 * scene_load turns it into a Scene. */
#pragma once

#include "base/diag.h"

typedef struct Document Document; /* any number of threads may read one at once */

/* A file that was read, byte for byte. */
typedef struct InputFile {
    const char *path; /* as it was opened */
    const char *bytes;
    size_t length;
} InputFile;

/* Both give NULL if there is no tree to go on with: no file, a syntax error, a limit passed. Lesser
 * faults leave errors in `diag` and still give a document, so that one run reports them all; ask
 * diag_ok before rendering it. */
Document *document_read(const char *path, Diag *diag); /* "-" is the standard input */
/* Refuses `extends`, and has no folder to read files from. Messages call it `name`. Copies both. */
Document *document_parse(const char *name, const char *bytes, size_t length, Diag *diag);
void document_free(Document *document);

/* Applies PATH=VALUE; messages quote it under the name `flag` ("--set"). The value itself is judged
 * by scene_load. On failure nothing changes. Scenes loaded earlier stay as they were. */
bool document_set(Document *document, const char *flag, const char *assignment, Diag *diag);
/* The same for a flag that stands for a path: messages quote only the value, under "--fps". */
bool document_set_value(Document *document, const char *flag, const char *path, const char *value,
                        Diag *diag);

/* Makes the rows of a table the runs of one clip. It comes after any other override. */
bool document_compare_table(Document *document, const char *path, Diag *diag);

/* Lets the scene name tables, images and sounds in or below a folder other than its own. */
bool document_allow(Document *document, const char *folder, Diag *diag);
/* Finds the length of a sound, or reports at `where` why it cannot. Threads may share it. */
typedef bool (*SoundReader)(const char *path, Location where, double *seconds, Diag *diag);
void document_set_sound_reader(Document *document, SoundReader read_sound);

/* Whether it joins `scenes`, and so is for film_load. */
bool document_is_film(const Document *document);
/* The file of one of a film's scenes, which the film must outlive. As document_read. */
Document *document_read_part(const Document *film, Text name, Diag *diag);

/* False for a file that only holds settings for others to extend. */
bool document_has_system(const Document *document);
/* The scene's own file, those that it extends, and any table of runs. */
const InputFile *document_files(const Document *document, size_t *count);
