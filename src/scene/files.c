#include "scene/files.h"

#include "base/format.h"
#include "scene/keys/embedded.h"
#include "scene/packing.h"
#include "scene/table/samples.h"
#include "scene/yaml/source.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *file_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const SourceFolder *find_source(const FileAccess *access, const Source *source) {
    const SourceFolder *folder = access->folders;
    while (folder && folder->source != source) folder = folder->next;
    return folder;
}

const char *access_folder(const FileAccess *access, const Source *source) {
    const SourceFolder *folder = find_source(access, source);
    return folder ? folder->path : access->own_folder;
}

/* `real` has no links and no dots. */
static bool lies_in(const char *real, const char *folder) {
    char root[PATH_MAX];
    if (!folder || !realpath(*folder ? folder : ".", root)) return false;
    const size_t length = strcmp(root, "/") ? strlen(root) : 0;
    return strncmp(real, root, length) == 0 && (real[length] == '/' || !real[length]);
}

static bool is_allowed(const FileAccess *access, const char *folder, const char *real) {
    for (const SourceFolder *allowed = access->allowed; allowed; allowed = allowed->next)
        if (lies_in(real, allowed->path)) return true;
    return lies_in(real, folder);
}

/* As realpath; but for a path that does not exist, the nearest folder above it that does. So a
 * refusal is the same whether or not a file is there. Gives 0 or the first errno. */
static int resolve(const char *path, char real[PATH_MAX]) {
    if (realpath(path, real)) return 0;
    const int error = errno;
    char above[PATH_MAX];
    format_text(above, sizeof above, "%s%s", *path == '/' ? "/" : "./", path);
    for (char *slash; (slash = strrchr(above, '/'));) {
        *slash = '\0';
        if (realpath(above, real)) return error;
    }
    format_text(real, PATH_MAX, "/");
    return error;
}

/* The path to open, or NULL. A name in an override is relative to the scene's folder, or if it is
 * not there, to the working folder. */
static const char *locate(const FileAccess *access, Builder *builder, Text name,
                          char real[PATH_MAX]) {
    const bool in_override = !find_source(access, name.where.source);
    const char *folder = access_folder(access, name.where.source);
    Buffer joined = {0};
    buffer_printf(&joined, "%s%s", folder && *name.text != '/' ? folder : "", name.text);
    const char *path = builder_take(builder, &joined);
    if (!path) return NULL;
    int error = resolve(path, real);
    char other[PATH_MAX];
    if (error && in_override && !resolve(name.text, other) && is_allowed(access, folder, other))
        error = resolve(path = name.text, real);
    if (is_allowed(access, folder, real))
        return !error || refuse_file(path, &name.where, error, builder->diag) ? path : NULL;
    if (folder) {
        diag_error(builder->diag, name.where, "\"%.200s\" lies outside the scene's folder",
                   name.text);
        diag_hint(builder->diag, "move it in or below that folder, or add --allow and its folder");
    } else {
        diag_error(builder->diag, name.where,
                   "a scene that is not a file of its own has no folder to read \"%.200s\" from",
                   name.text);
        diag_hint(builder->diag, "add --allow and the folder that holds it");
    }
    return NULL;
}

static char *make_room(FileSet *set, size_t length, Text name, Diag *diag) {
    if (length > ((size_t)NAMED_FILE_MEGABYTES << 20) - set->bytes) {
        diag_error(diag, name.where, "the scene's tables and images pass the limit of %d MB",
                   NAMED_FILE_MEGABYTES);
        diag_hint(diag, "keep only the rows and columns that you need");
        return NULL;
    }
    set->bytes += length;
    char *bytes = arena_alloc(&set->contents, length + 1, 1);
    if (!bytes) diag_no_memory(diag);
    return bytes;
}

/* Keeps the bytes unless it is a sound, whose reader opens it again. */
static bool read_content(FileSet *set, int descriptor, size_t length, NamedFile *file, Text name,
                         Diag *diag) {
    char block[16384];
    char *bytes = file->kind == FILE_SOUND ? NULL : make_room(set, length, name, diag);
    if (!bytes && file->kind != FILE_SOUND) return false;
    size_t done = 0;
    while (done < length) {
        char *to = bytes ? bytes + done : block;
        const ssize_t count = read(descriptor, to, min_size(length - done, sizeof block));
        if (count < 0) return refuse_file(file->path, &name.where, errno, diag);
        if (!count) break;
        file->hash = hash_bytes(file->hash, to, (size_t)count);
        done += (size_t)count;
    }
    file->spec.bytes = bytes;
    file->spec.length = done;
    return true;
}

static bool read_from_disk(FileSet *set, const char *real, NamedFile *file, Text name, Diag *diag) {
    struct stat status;
    if (stat(real, &status)) return refuse_file(file->path, &name.where, errno, diag);
    if (!S_ISREG(status.st_mode)) {
        diag_error(diag, name.where, "\"%s\" is not a regular file", file->path);
        return diag_hint(diag, "name a file, not a folder, a pipe or a device");
    }
    const int descriptor = open(real, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK | O_NOFOLLOW);
    if (descriptor < 0) return refuse_file(file->path, &name.where, errno, diag);
    const bool whole = read_content(set, descriptor, (size_t)status.st_size, file, name, diag);
    close(descriptor);
    if (!whole || file->kind != FILE_SOUND) return whole;
    if (set->access->read_sound)
        return set->access->read_sound(file->path, name.where, &file->spec.seconds, diag);
    diag_error(diag, name.where, "sound cannot be read here");
    return diag_hint(diag, "remove this key");
}

static bool read_embedded(FileSet *set, const EmbeddedSpec *embedded, NamedFile *file, Text name,
                          Diag *diag) {
    file->spec.seconds = embedded->seconds;
    if (file->kind == FILE_SOUND && is_set(embedded->seconds)) return true;
    Buffer packed = {0};
    size_t length = 0;
    UnpackResult result = file->kind == FILE_SOUND
                              ? UNPACK_DAMAGED
                              : unpack_begin(embedded->content, &packed, &length);
    char *bytes = result == UNPACK_DONE ? make_room(set, length, name, diag) : NULL;
    if (bytes) result = unpack_finish(&packed, bytes, length);
    buffer_free(&packed);
    if (result == UNPACK_NO_MEMORY) return diag_no_memory(diag);
    if (result == UNPACK_DAMAGED) {
        diag_error(diag, name.where, "the copy of \"%.200s\" in \"embedded\" is damaged",
                   name.text);
        return diag_hint(diag, "remove it from there, and put the file itself beside the scene");
    }
    file->spec.bytes = bytes;
    file->spec.length = length;
    return bytes;
}

static size_t find_named(const FileSet *set, const char *name) {
    for (size_t i = 0; i < set->count; i++)
        if (strcmp(set->files[i].spec.name.text, name) == 0) return i;
    return NO_INDEX;
}

/* Its base name, or the end of a long one, with a number before it if another file has that. */
static const char *name_for_recipe(const FileSet *set, Builder *builder, const char *path) {
    enum { LONGEST = 56 };
    const char *base = file_base_name(path);
    while (strlen(base) > LONGEST || !starts_utf8(*base)) base++;
    char name[LONGEST + 8];
    format_text(name, sizeof name, "%s", base);
    for (size_t number = 2; find_named(set, name) != NO_INDEX; number++)
        format_text(name, sizeof name, "%zu-%s", number, base);
    return builder_string(builder, name, strlen(name));
}

static size_t find_or_read(FileSet *set, Builder *builder, FileKind kind, Text name) {
    Diag *diag = builder->diag;
    const size_t embedded = named_find(set->embedded, name.text);
    char real[PATH_MAX];
    const char *path = embedded == NO_INDEX ? locate(set->access, builder, name, real) : NULL;
    if (embedded == NO_INDEX && !path) return NO_INDEX;
    for (size_t i = 0; i < set->use_count; i++) {
        const NamedFile *old = &set->files[set->uses[i].file];
        if (old->kind == kind && (path ? old->path && !strcmp(old->path, path)
                                       : !old->path && !strcmp(set->uses[i].node->text, name.text)))
            return set->uses[i].file;
    }
    if (set->count == NAMED_FILE_LIMIT) {
        diag_error(diag, name.where, "the scene names more files than the limit of %d",
                   NAMED_FILE_LIMIT);
        diag_hint(diag, "make it into several scenes");
        return NO_INDEX;
    }
    NamedFile file = {.path = path, .kind = kind, .spec = {.path = path, .seconds = NAN}};
    file.spec.name.text = name_for_recipe(set, builder, name.text);
    if (!file.spec.name.text ||
        !(path ? read_from_disk(set, real, &file, name, diag)
               : read_embedded(set, LIST_ITEM(set->embedded, EmbeddedSpec, embedded), &file, name,
                               diag)))
        return NO_INDEX;
    if (kind == FILE_TABLE) {
        file.spec.samples = samples_read(&set->contents, path ? path : name.text, file.spec.bytes,
                                         file.spec.length, diag);
        if (!file.spec.samples) return NO_INDEX;
    }
    if (!RESERVE(set->files, set->capacity, set->count + 1)) {
        diag_no_memory(diag);
        return NO_INDEX;
    }
    set->files[set->count] = file;
    return set->count++;
}

bool files_reopen(void *context, Builder *builder, FileKind kind, const Node *node, FileSpec *out) {
    (void)builder;
    const FileSet *set = context;
    for (size_t i = 0; i < set->use_count; i++) {
        const NamedFile *file = &set->files[set->uses[i].file];
        if (set->uses[i].node != node || file->kind != kind) continue;
        *out = file->spec;
        out->name = node_text(node);
        return true;
    }
    return false;
}

bool files_open(void *context, Builder *builder, FileKind kind, const Node *node, FileSpec *out) {
    FileSet *set = context;
    if (files_reopen(set, builder, kind, node, out)) return true;
    if (!RESERVE(set->uses, set->use_capacity, set->use_count + 1))
        return diag_no_memory(builder->diag);
    const size_t index = find_or_read(set, builder, kind, node_text(node));
    if (index == NO_INDEX) return false;
    set->uses[set->use_count++] = (FileUse){node, index};
    return files_reopen(set, builder, kind, node, out);
}

void files_free(FileSet *set) {
    mem_free(set->files);
    mem_free(set->uses);
    arena_free(&set->contents);
}
