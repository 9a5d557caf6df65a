#include "scene/film.h"

#include "base/format.h"
#include "scene/recipe.h"
#include "scene/table/row.h"
#include "schema/bind.h"
#include "schema/merge.h"

#include <string.h>

typedef struct FilmLoader {
    Builder builder;
    const Document *document;
    Film *film;
    size_t bytes; /* that its scenes hold */
} FilmLoader;

static bool add_file(FilmLoader *loader, NamedFile file) {
    Film *film = loader->film;
    if (!file.path) return true;
    if (!RESERVE(film->files, film->file_capacity, film->file_count + 1))
        return diag_no_memory(loader->builder.diag);
    film->files[film->file_count++] = file;
    return true;
}

static bool add_files(FilmLoader *loader, const FileSet *set) {
    bool added = true;
    for (size_t i = 0; added && i < set->count; i++) added = add_file(loader, set->files[i]);
    return added;
}

static bool read_scene_text(FilmLoader *loader, size_t index, SceneText *out) {
    Diag *diag = loader->builder.diag;
    const FilmSceneSpec *item = LIST_ITEM(loader->film->spec.scenes, FilmSceneSpec, index);
    *out = (SceneText){item->scene, item->scene, document_text(loader->document).access};
    if (item->file.text) {
        Document *document = loader->film->documents[index] =
            document_read_part(loader->document, item->file, diag);
        if (!document) return false;
        *out = document_text(document);
        size_t count;
        const InputFile *files = document_files(document, &count);
        for (size_t i = 0; i < count; i++) {
            loader->bytes += files[i].length;
            if (!add_file(loader,
                          (NamedFile){.path = files[i].path,
                                      .hash = hash_bytes(0, files[i].bytes, files[i].length)}))
                return false;
        }
    }
    const char *fault = !node_is(out->tree, NODE_MAPPING) ? "is not a mapping"
                        : node_get(out->tree, "scenes")   ? "is a film itself"
                        : node_get(out->tree, "extends")
                            ? "is written in the film, so it cannot extend a file"
                            : NULL;
    if (!fault) return true;
    diag_error(diag, item->origin.where, "this scene %s", fault);
    return diag_hint(diag, "name the file of one scene");
}

static const Node *apply_set(Builder *builder, SceneText text, const Node *set) {
    Parameters parameters;
    const Path *paths = override_paths(builder, set, "set");
    Change *changes = builder_alloc(builder, set->count, sizeof *changes);
    if (!paths || !changes || !parameters_read(builder, text.tree, text.written, &parameters))
        return NULL;
    return override_all(&(OverrideContext){builder, &scene_field, &parameters}, text.tree, changes,
                        override_list(set, paths, false, changes));
}

/* The keys that every scene must agree on, as text. */
typedef struct CommonVideo {
    char values[3][32];
} CommonVideo;

static const char *const common_keys[] = {"size", "fps", "transparent"};

static CommonVideo common_video(const VideoSpec *video) {
    CommonVideo common;
    const size_t size = sizeof common.values[0];
    format_text(common.values[0], size, "%dx%d", video->size.width, video->size.height);
    format_text(common.values[1], size, "%d/%d", video->fps.frames, video->fps.seconds);
    format_text(common.values[2], size, "%s", video->transparent ? "true" : "false");
    return common;
}

/* The film's `video`, with what it leaves open taken from its first scene. */
static const Node *ruling_video(FilmLoader *loader, const Node *scene, size_t index) {
    Builder *builder = &loader->builder;
    const Film *film = loader->film;
    const Node *video = node_get(film->tree, "video");
    if (!video) video = node_collection(builder, NODE_MAPPING, 0, NOWHERE);
    if (!index || !film->scenes[0]) return video;
    VideoSpec own = film->scenes[0]->spec.video;
    const CommonVideo first = common_video(&own);
    for (size_t i = 0; i < COUNT_OF(common_keys); i++) {
        const char *key = common_keys[i];
        if (node_get(video, key)) continue;
        const Node *written = node_get(node_get(scene, "video"), key);
        if (written &&
            !bind_member(&(Binder){.builder = builder}, &video_schema, key,
                         node_get(scene, "video"), &own) &&
            strcmp(common_video(&own).values[i], first.values[i]) != 0) {
            diag_warning(builder->diag, written->where,
                         "\"%s\" has no effect, since a film takes its first scene's", key);
            diag_hint(builder->diag, "choose one for all, in the film's \"video\"");
        }
        video = node_with(
            builder, video, (Text){key, NOWHERE},
            node_scalar(builder, builder_string(builder, first.values[i], strlen(first.values[i])),
                        NOWHERE));
    }
    return video;
}

static const Node *apply_film_keys(FilmLoader *loader, const Node *scene, size_t index) {
    Builder *builder = &loader->builder;
    const Node *over = node_with(builder, node_collection(builder, NODE_MAPPING, 0, scene->where),
                                 (Text){"video", NOWHERE}, ruling_video(loader, scene, index));
    for (const char *const *key = WORDS("style", "still"); *key; key++) {
        const Entry *entry = node_entry(loader->film->tree, *key);
        if (entry) over = node_with(builder, over, node_text(entry->key), entry->value);
    }
    return node_merge(builder, &scene_field, scene, over);
}

static const char *scene_name(Builder *builder, const FilmSceneSpec *item, const Scene *scene,
                              size_t index) {
    if (item->name.text) return item->name.text;
    if (scene->spec.title.text) return scene->spec.title.text;
    Buffer name = {0};
    if (item->file.text) {
        const char *base = file_base_name(item->file.text), *dot = strrchr(base, '.');
        buffer_append(&name, base, dot && dot > base ? (size_t)(dot - base) : strlen(base));
    } else {
        buffer_printf(&name, "Scene %zu", index + 1);
    }
    return builder_take(builder, &name);
}

static bool load_scene(FilmLoader *loader, size_t index) {
    Builder *builder = &loader->builder;
    Film *film = loader->film;
    const FilmSceneSpec *item = LIST_ITEM(film->spec.scenes, FilmSceneSpec, index);
    SceneText text;
    if (!read_scene_text(loader, index, &text)) return false;
    text.tree = apply_set(builder, text, item->set);
    if (text.tree) text.tree = apply_film_keys(loader, text.tree, index);
    const Scene *scene = film->scenes[index] =
        text.tree ? scene_load_text(text, NULL, builder->diag) : NULL;
    if (!scene) return false;
    film->names[index] = scene_name(builder, item, scene, index);
    loader->bytes += arena_size(&scene->arena) + arena_size(&scene->files.contents);
    if (loader->bytes <= (size_t)FILM_MEGABYTES << 20) return add_files(loader, &scene->files);
    builder->exhausted = true;
    diag_error(builder->diag, item->origin.where, "the film's scenes pass the limit of %d MB",
               FILM_MEGABYTES);
    return diag_hint(builder->diag, "make it into several films");
}

static bool bind_film(FilmLoader *loader, const SceneChoice *choice) {
    Builder *builder = &loader->builder;
    Film *film = loader->film;
    const SceneText text = document_text(loader->document);
    film->tree = text.tree;
    if (choice && choice->table)
        film->tree =
            table_apply(&(OverrideContext){builder, &film_field, &(Parameters){0}}, choice->table,
                        choice->row, film->tree, &film->label, &film->settings);
    film->own_files.access = text.access;
    Binder binder = {.builder = builder, .open_file = files_open, .file_context = &film->own_files};
    if (!film->tree || bind_member(&binder, &film_schema, "embedded", film->tree, &film->spec))
        return false;
    film->own_files.embedded = film->spec.embedded;
    return !bind_field(&binder, &film_field, film->tree, NOWHERE, &film->spec) &&
           add_files(loader, &film->own_files);
}

static bool load_scenes(FilmLoader *loader) {
    Builder *builder = &loader->builder;
    Film *film = loader->film;
    const size_t count = film->spec.scenes.count;
    film->scenes = builder_alloc(builder, count, sizeof(Scene *));
    film->documents = builder_alloc(builder, count, sizeof(Document *));
    film->names = builder_alloc(builder, count, sizeof *film->names);
    if (builder->exhausted) return false;
    film->count = count;
    bool clean = true;
    for (size_t i = 0; i < count && !builder->exhausted; i++) clean &= load_scene(loader, i);
    if (!clean || builder->exhausted) return false;
    const SceneSpec *first = &film->scenes[0]->spec;
    film->spec.style = first->style;
    film->spec.video = first->video;
    film->spec.still = first->still;
    return true;
}

Film *film_load(const Document *document, const SceneChoice *choice, Diag *diag) {
    Film *film = NEW(Film, 1);
    if (!film) {
        diag_no_memory(diag);
        return NULL;
    }
    const size_t errors = diag->errors;
    FilmLoader loader = {
        .builder = {.arena = &film->arena, .diag = diag}, .document = document, .film = film};
    if (bind_film(&loader, choice) && load_scenes(&loader) && diag->errors == errors) return film;
    film_free(film);
    return NULL;
}

void film_free(Film *film) {
    if (!film) return;
    for (size_t i = 0; i < film->count; i++) {
        scene_free(film->scenes[i]);
        document_free(film->documents[i]);
    }
    files_free(&film->own_files);
    mem_free(film->files);
    arena_free(&film->arena);
    mem_free(film);
}

static const Node *make_recipe(Builder *builder, const void *subject) {
    const Film *film = subject;
    const Node *empty = node_collection(builder, NODE_MAPPING, 0, NOWHERE);
    Node *scenes = node_collection(builder, NODE_LIST, film->count, NOWHERE);
    for (size_t i = 0; scenes && i < film->count; i++) {
        const Node *item = node_with(builder, empty, (Text){"name", NOWHERE},
                                     node_scalar(builder, film->names[i], NOWHERE));
        scenes->items[i] = node_with(builder, item, (Text){"scene", NOWHERE},
                                     recipe_of_scene(builder, film->scenes[i]));
    }
    const Node *tree = node_with(builder, recipe_embed(builder, film->tree, &film->own_files),
                                 (Text){"scenes", NOWHERE}, scenes);
    return builder->exhausted ? NULL : tree;
}

void film_write_yaml(const Film *film, Buffer *out) { recipe_write_yaml(make_recipe, film, out); }
