/* A film, loaded: its own keys, and each of its scenes with the film's keys laid over it. */
#pragma once

#include "scene/keys/film.h"
#include "scene/scene.h"

enum { FILM_MEGABYTES = 1024 }; /* for all of its scenes, with their tables and images */

typedef struct Film {
    FilmSpec spec;  /* its style, video and still are those of its first scene */
    Scene **scenes; /* all of one size, frame rate and transparency */
    const char **names;
    size_t count;
    const char *label; /* of the table's row; NULL if it is not one */
    List settings;     /* Setting: of that row */
    /* Every file that was read for it, other than those of its document. */
    NamedFile *files;
    size_t file_count, file_capacity;

    const Node *tree;
    Document **documents; /* of each scene; NULL for one that is written in the film */
    FileSet own_files;
    Arena arena;
} Film;

/* NULL on any error. `choice` may give a table's row, and may be NULL. The document and the table
 * must outlive it. */
Film *film_load(const Document *document, const SceneChoice *choice, Diag *diag);
void film_free(Film *film);

/* Adds YAML that loads back to this film with no other file. Check `out->failed`. */
void film_write_yaml(const Film *film, Buffer *out);
