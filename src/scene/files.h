/* The tables, images and sounds that a scene names: where they may lie, and reading them. */
#pragma once

#include "base/hash.h"
#include "scene/document.h"
#include "schema/node.h"
#include "schema/schema.h"

enum {
    NAMED_FILE_LIMIT = 256,
    NAMED_FILE_MEGABYTES = 512 /* for all of a scene's tables and images together */
};

/* A YAML file, and the folder that the names in it are relative to. */
typedef struct SourceFolder {
    const Source *source;
    const char *path; /* ends in a slash; empty for the working folder */
    const struct SourceFolder *next;
} SourceFolder;

/* Which files a document may name. */
typedef struct FileAccess {
    const SourceFolder *folders;
    const char *own_folder;      /* for names in overrides; NULL if the scene is not a file */
    const SourceFolder *allowed; /* by --allow; these have no source */
    SoundReader read_sound;
} FileAccess;

/* The folder that a name written in `source` is relative to; NULL if there is none. */
const char *access_folder(const FileAccess *access, const Source *source);

typedef struct NamedFile {
    const char *path; /* as it was opened; NULL for a file inside a recipe */
    Hash hash;        /* of its bytes */
    FileKind kind;
    FileSpec spec; /* whose name is the one that it has in a recipe */
} NamedFile;

/* Where a scene names a file. */
typedef struct FileUse {
    const Node *node;
    size_t file;
} FileUse;

/* The files of one scene, each read once. Zeroed is empty. */
typedef struct FileSet {
    const FileAccess *access;
    NamedList embedded; /* EmbeddedSpec */
    NamedFile *files;
    size_t count, capacity;
    FileUse *uses;
    size_t use_count, use_capacity;
    size_t bytes;
    Arena contents;
} FileSet;

/* A Binder's `open_file`, whose context is a FileSet. */
bool files_open(void *context, Builder *builder, FileKind kind, const Node *node, FileSpec *out);
/* The same for a set that is complete, which it leaves alone. False for a file that it lacks. */
bool files_reopen(void *context, Builder *builder, FileKind kind, const Node *node, FileSpec *out);
void files_free(FileSet *set);

/* What follows the last slash. */
const char *file_base_name(const char *path);
