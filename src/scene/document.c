#include "scene/document.h"

#include "scene/keys/film.h"
#include "scene/scene.h"
#include "scene/table/row.h"
#include "scene/yaml/source.h"
#include "scene/yaml/yaml.h"
#include "schema/bind.h"
#include "schema/form.h"
#include "schema/merge.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

struct Document {
    Arena arena;
    const Node *tree, *written;
    InputFile files[EXTENDS_LIMIT + 2];
    size_t file_count;
    FileAccess access;
    Table *table; /* whose rows are its runs */
};

/* The files that are being read, from the innermost out. */
typedef struct Lineage {
    const char *path;
    FileIdentity identity;
    const struct Lineage *child;
} Lineage;

static const Field *root_of(const Node *tree) {
    return node_get(tree, "scenes") ? &film_field : &scene_field;
}

/* Comes before all else, since a newer format's keys would only give misleading errors. */
static bool check_version(const Node *tree, Diag *diag) {
    const Node *version = node_get(tree, "marey");
    if (!node_is(version, NODE_SCALAR)) return true;
    Diag quiet = {0};
    Quantity number;
    const bool newer = quantity_parse(node_text(version), DIM_NONE, &number, &quiet) &&
                       number.value > SCENE_FORMAT;
    diag_free(&quiet);
    if (!newer) return true;
    diag_error(diag, version->where, "this scene is in format %.20s, and Marey %s reads format %d",
               version->text, MAREY_VERSION, SCENE_FORMAT);
    return diag_hint(diag, "install a newer Marey");
}

static const Node *read_mapping(Builder *builder, const char *name, const char *bytes,
                                size_t length) {
    const Source *source = source_of_scene(builder, name, bytes, length);
    const Node *tree = source ? yaml_read(builder, (Text){source->text, {source, 1, 1}}) : NULL;
    if (!tree) return NULL;
    if (node_is_blank(tree)) return node_collection(builder, NODE_MAPPING, 0, tree->where);
    if (tree->kind == NODE_MAPPING) return check_version(tree, builder->diag) ? tree : NULL;
    diag_error(builder->diag, tree->where, "a scene is a mapping, and this is %s",
               node_kind_name(tree));
    diag_hint(builder->diag, "write keys and values, such as \"system: {type: pendulum}\"");
    return NULL;
}

/* By the name of the file itself, not of a link to it. */
static bool is_named_as_yaml(const char *path) {
    char real[PATH_MAX];
    const char *dot = realpath(path, real) ? strrchr(real, '.') : NULL;
    return dot && (!strcasecmp(dot, ".yaml") || !strcasecmp(dot, ".yml"));
}

/* Messages quote their source, and a stranger's scene may name any file of the user's. So a file is
 * tried in silence first. One named as YAML has the benefit of the doubt, unless no key is ours. */
static bool check_is_scene(const InputFile *file, Location named, Diag *diag) {
    Arena arena = {0};
    Diag quiet = {0};
    const Node *tree = read_mapping(&(Builder){.arena = &arena, .diag = &quiet}, file->path,
                                    file->bytes, file->length);
    size_t known = 0;
    for (size_t i = 0; tree && i < tree->count; i++)
        known += schema_field(root_of(tree)->schema, tree->entries[i].key->text) != NULL;
    const bool clean = tree && known == tree->count && diag_ok(&quiet);
    const bool is_scene = clean || ((!tree || known) && is_named_as_yaml(file->path));
    const bool out_of_memory = quiet.out_of_memory;
    diag_free(&quiet);
    arena_free(&arena);
    if (out_of_memory) return diag_no_memory(diag);
    if (is_scene) return true;
    diag_error(diag, named, "\"%s\" is not a scene", file->path);
    return diag_hint(diag, "if it is meant to be one, \"marey check\" on that file shows why not");
}

static const Node *read_file(Document *document, Builder *builder, const char *path,
                             const Location *named, const Lineage *child);

static const char *beside(Builder *builder, const char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    Buffer joined = {0};
    if (slash) buffer_append(&joined, path, (size_t)(slash + 1 - path));
    buffer_add(&joined, name);
    return builder_take(builder, &joined);
}

static const Node *read_parent(Document *document, Builder *builder, Text name,
                               const Lineage *child) {
    if (document->file_count > EXTENDS_LIMIT) {
        diag_error(builder->diag, name.where, "the scene extends more files than the limit of %d",
                   EXTENDS_LIMIT);
        diag_hint(builder->diag, "merge some of them");
        return NULL;
    }
    const char *path = beside(builder, child->path, name.text);
    return path ? read_file(document, builder, path, &name.where, child) : NULL;
}

static const Node *inherit(Document *document, Builder *builder, const Node *tree,
                           const Lineage *lineage) {
    const Node *extends = node_get(tree, "extends");
    if (!extends) return tree;
    if (!lineage) {
        diag_error(builder->diag, extends->where,
                   "a scene that is not a file of its own cannot extend one");
        diag_hint(builder->diag, "copy that file's keys into it");
        return NULL;
    }
    Binder binder = {.builder = builder};
    SceneSpec spec;
    if (bind_member(&binder, &scene_schema, "extends", tree, &spec)) return NULL;
    const Node *base = NULL;
    for (size_t i = 0; i < spec.extends.count; i++) {
        const Text name = *LIST_ITEM(spec.extends, Text, i);
        base =
            node_merge(builder, &scene_field, base, read_parent(document, builder, name, lineage));
        if (!base) return NULL;
    }
    return node_merge(builder, root_of(tree), base, node_without(builder, tree, "extends"));
}

static bool add_folder(Builder *builder, const SourceFolder **list, const Source *source,
                       const char *path) {
    SourceFolder *folder = path ? builder_alloc(builder, 1, sizeof *folder) : NULL;
    if (!folder) return false;
    *folder = (SourceFolder){source, path, *list};
    *list = folder;
    return true;
}

/* The standard input and its like have no folder: /dev is not where their scene lies. */
static bool note_folder(Document *document, Builder *builder, const InputFile *file,
                        const Node *tree) {
    if (!source_has_folder(file->path)) return true;
    const char *folder = beside(builder, file->path, "");
    if (file == document->files) document->access.own_folder = folder;
    return add_folder(builder, &document->access.folders, tree->where.source, folder);
}

static const Node *read_file(Document *document, Builder *builder, const char *path,
                             const Location *named, const Lineage *child) {
    InputFile *file = &document->files[document->file_count++];
    Lineage lineage = {.path = path, .child = child};
    if (!source_read(builder, path, named, file, &lineage.identity)) return NULL;
    for (; child && named; child = child->child) {
        if (memcmp(&child->identity, &lineage.identity, sizeof lineage.identity) != 0) continue;
        diag_error(builder->diag, *named, "\"%s\" extends itself, in a cycle", path);
        diag_hint(builder->diag, "move what the files share into one that extends neither");
        return NULL;
    }
    if (named && !check_is_scene(file, *named, builder->diag)) return NULL;
    const Node *tree = read_mapping(builder, file->path, file->bytes, file->length);
    return tree && note_folder(document, builder, file, tree)
               ? inherit(document, builder, tree, &lineage)
               : NULL;
}

static Document *create(Builder *builder, Diag *diag) {
    Document *document = NEW(Document, 1);
    if (document)
        *builder = (Builder){.arena = &document->arena, .diag = diag};
    else
        diag_no_memory(diag);
    return document;
}

static Document *finish(Document *document, const Node *tree) {
    document->tree = document->written = tree;
    if (tree) return document;
    document_free(document);
    return NULL;
}

Document *document_read(const char *path, Diag *diag) {
    Builder builder;
    Document *document = create(&builder, diag);
    return document ? finish(document, read_file(document, &builder, path, NULL, NULL)) : NULL;
}

Document *document_parse(const char *name, const char *bytes, size_t length, Diag *diag) {
    Builder builder;
    Document *document = create(&builder, diag);
    if (!document) return NULL;
    const Node *tree = read_mapping(&builder, name, bytes, length);
    return finish(document, tree ? inherit(document, &builder, tree, NULL) : NULL);
}

Document *document_read_part(const Document *film, Text name, Diag *diag) {
    if (!film->file_count) {
        diag_error(diag, name.where, "a film that is not a file of its own cannot name one");
        diag_hint(diag, "copy that scene's keys into it, as {scene: {...}}");
        return NULL;
    }
    Builder builder;
    Document *document = create(&builder, diag);
    if (!document) return NULL;
    document->access = film->access;
    const char *folder = access_folder(&film->access, name.where.source);
    const char *path = beside(&builder, folder ? folder : "", name.text);
    return finish(document, path ? read_file(document, &builder, path, &name.where, NULL) : NULL);
}

void document_free(Document *document) {
    if (!document) return;
    table_free(document->table);
    arena_free(&document->arena);
    mem_free(document);
}

static const Node *make_value(void *context, Builder *builder, const Field *field,
                              const Node *old) {
    (void)old;
    return override_value(builder, field, *(const Text *)context);
}

static bool set_text(Document *document, Builder *builder, Text name, Text value) {
    const size_t errors = builder->diag->errors;
    Path path;
    if (!name.text || !override_path(builder, name, &path)) return false;
    /* A later override may mend a faulty parameter, so that is left for scene_load to report. */
    Diag quiet = {0};
    Parameters parameters;
    const bool read = parameters_read(&(Builder){.arena = builder->arena, .diag = &quiet},
                                      document->tree, document->written, &parameters);
    diag_free(&quiet);
    if (!read) return diag_no_memory(builder->diag);
    const Node *tree =
        override_all(&(OverrideContext){builder, root_of(document->tree), &parameters},
                     document->tree, &(Change){.path = &path, .source = {make_value, &value}}, 1);
    if (!tree || builder->diag->errors != errors || !check_version(tree, builder->diag))
        return false;
    document->tree = tree;
    return true;
}

bool document_set(Document *document, const char *flag, const char *assignment, Diag *diag) {
    Builder builder = {.arena = &document->arena, .diag = diag};
    const Source *source = source_argument(&builder, flag, assignment);
    if (!source) return false;
    const Text whole = {source->text, {source, 1, 1}};
    const size_t equals = strcspn(whole.text, "=");
    if (!whole.text[equals]) {
        diag_error(diag, text_location(whole, equals), "an override needs = and a value");
        return diag_hint(diag, "write PATH=VALUE, as system.links.2.angle=120deg");
    }
    size_t length = equals;
    while (length && whole.text[length - 1] == ' ') length--;
    return set_text(document, &builder,
                    (Text){builder_string(&builder, whole.text, length), whole.where},
                    (Text){whole.text + equals + 1, text_location(whole, equals + 1)});
}

bool document_set_value(Document *document, const char *flag, const char *path, const char *value,
                        Diag *diag) {
    Builder builder = {.arena = &document->arena, .diag = diag};
    const Source *source = source_argument(&builder, flag, value);
    return source && set_text(document, &builder,
                              (Text){builder_string(&builder, path, strlen(path)), {source, 0, 0}},
                              (Text){source->text, {source, 1, 1}});
}

bool document_compare_table(Document *document, const char *path, Diag *diag) {
    if (document->table || document_is_film(document)) {
        diag_error(diag, NOWHERE,
                   document->table ? "a clip takes one table"
                                   : "a film has no runs to take from a table");
        return diag_hint(diag, "use marey batch --table, for an output of each row");
    }
    document->table = table_read(path, diag);
    if (!document->table) return false;
    Builder builder = {.arena = &document->arena, .diag = diag};
    const Node *tree = table_as_runs(&builder, document->table, document->tree, document->written);
    if (!tree) return false;
    document->files[document->file_count++] = *table_file(document->table);
    document->tree = tree;
    return true;
}

bool document_allow(Document *document, const char *folder, Diag *diag) {
    struct stat status;
    if (stat(folder, &status) || !S_ISDIR(status.st_mode)) {
        diag_error(diag, NOWHERE, "--allow takes a folder, and \"%s\" is not one", folder);
        return diag_hint(diag, "name the folder that holds the scene's tables, images or sounds");
    }
    Builder builder = {.arena = &document->arena, .diag = diag};
    return add_folder(&builder, &document->access.allowed, NULL,
                      builder_string(&builder, folder, strlen(folder)));
}

void document_set_sound_reader(Document *document, SoundReader read_sound) {
    document->access.read_sound = read_sound;
}

bool document_is_film(const Document *document) { return root_of(document->tree) == &film_field; }
bool document_has_system(const Document *document) { return node_get(document->tree, "system"); }

const InputFile *document_files(const Document *document, size_t *count) {
    *count = document->file_count;
    return document->files;
}

SceneText document_text(const Document *document) {
    return (SceneText){document->tree, document->written, &document->access};
}
