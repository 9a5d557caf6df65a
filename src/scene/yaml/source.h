/* Files that users wrote, from the disk to UTF-8 text. */
#pragma once

#include "scene/document.h"
#include "schema/node.h"

enum { SOURCE_MEGABYTES = 4, EMBEDDING_MEGABYTES = 16 /* for a scene with files inside it */ };

typedef struct FileIdentity {
    uint64_t device, inode;
} FileIdentity;

/* Reads a whole file into the builder. If a scene `named` it, rather than the user, it must be a
 * regular file: a pipe or a device could keep us waiting. Otherwise "-" is the standard input.
 * `identity` may be NULL. */
bool source_read(Builder *builder, const char *path, const Location *named, InputFile *out,
                 FileIdentity *identity);

/* False for the standard input and other descriptors, by the path that source_read gave. */
bool source_has_folder(const char *path);
/* Reports an errno. `named` is where a scene names the file, or NULL. Returns false. */
bool refuse_file(const char *path, const Location *named, int error, Diag *diag);

/* What to do with bytes that are neither UTF-8 nor UTF-16. */
typedef enum Legacy { LEGACY_REFUSE, LEGACY_WINDOWS_1252 } Legacy;

/* UTF-8 without a byte order mark, its lines ended by \n alone. NULL on failure. The bytes must be
 * terminated and outlive it. */
const Source *source_decode(Arena *arena, const char *name, const char *bytes, size_t length,
                            Legacy legacy, Diag *diag);
/* The same within the limit on size, for a scene's bytes, which it copies, or a table of runs. */
const Source *source_of_scene(Builder *builder, const char *name, const char *bytes, size_t length);
const Source *source_of_table(Builder *builder, const InputFile *file);
/* A command-line argument, which must be UTF-8 and stays as it is. */
const Source *source_argument(Builder *builder, const char *name, const char *text);

/* Where the byte at `offset` of a source stands. */
Location source_locate(const Source *source, size_t offset);

static inline bool starts_utf8(char byte) { return ((unsigned char)byte & 0xC0) != 0x80; }
