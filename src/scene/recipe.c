#include "scene/recipe.h"

#include "base/format.h"
#include "scene/packing.h"
#include "scene/yaml/yaml.h"
#include "schema/value.h"

/* The node, or a copy of it in which files have the names that the recipe gives them. */
static const Node *rename_files(Builder *builder, const Node *node, const FileSet *set) {
    if (node->kind == NODE_SCALAR) {
        for (size_t i = 0; i < set->use_count; i++)
            if (set->uses[i].node == node)
                return node_scalar(builder, set->files[set->uses[i].file].spec.name.text, NOWHERE);
        return node;
    }
    Node *copy = node_collection(builder, node->kind, node->count, node->where);
    for (size_t i = 0; copy && i < node->count; i++) {
        if (node->kind == NODE_LIST)
            copy->items[i] = rename_files(builder, node->items[i], set);
        else
            copy->entries[i] =
                (Entry){node->entries[i].key, rename_files(builder, node->entries[i].value, set)};
    }
    return builder->exhausted ? NULL : copy;
}

static const Node *embed_file(Builder *builder, const NamedFile *file) {
    const Node *empty = node_collection(builder, NODE_MAPPING, 0, NOWHERE);
    if (file->kind != FILE_SOUND)
        return node_with(builder, empty, (Text){"content", NOWHERE},
                         pack_bytes(builder, file->spec.bytes, file->spec.length));
    char *digits = builder_alloc(builder, EXACT_SIZE, 1);
    return node_with(
        builder, empty, (Text){"seconds", NOWHERE},
        node_scalar(builder, digits ? format_exact(digits, file->spec.seconds) : NULL, NOWHERE));
}

const Node *recipe_embed(Builder *builder, const Node *tree, const FileSet *files) {
    tree = node_without(builder, tree, "embedded");
    if (!tree || !files->count) return tree;
    Node *embedded = node_collection(builder, NODE_MAPPING, files->count, NOWHERE);
    for (size_t i = 0; embedded && i < files->count; i++)
        embedded->entries[i] =
            (Entry){node_scalar(builder, files->files[i].spec.name.text, NOWHERE),
                    embed_file(builder, &files->files[i])};
    tree = node_with(builder, rename_files(builder, tree, files), (Text){"embedded", NOWHERE},
                     embedded);
    return builder->exhausted ? NULL : tree;
}

/* A parameter that was overridden by a bare number kept its kind, so here it needs its unit. */
static const Node *spell_out_unit(Builder *builder, const Node *tree, const Symbol *parameter) {
    Quantity bare, spelt;
    const char *unit = dimension_unit(parameter->dimension);
    if (!parameter->original.text || !*unit ||
        !quantity_try(parameter->text, DIM_ANY, NULL, &bare, builder) || *bare.unit)
        return tree;
    Buffer text = {0};
    buffer_printf(&text, "%s %s", parameter->text.text, unit);
    const Node *value = node_scalar(builder, builder_take(builder, &text), NOWHERE);
    if (!value || !quantity_try(node_text(value), parameter->dimension, NULL, &spelt, builder))
        return tree;
    const Node *all = node_get(tree, "parameters");
    return node_with(builder, tree, (Text){"parameters", NOWHERE},
                     node_replace(builder, all, node_entry_exact(all, parameter->name.text),
                                  parameter->name, value));
}

const Node *recipe_of_scene(Builder *builder, const Scene *scene) {
    const Node *tree = recipe_embed(builder, scene->tree, &scene->files);
    for (size_t i = 0; tree && i < scene->symbols->count; i++)
        tree = spell_out_unit(builder, tree, &scene->symbols->items[i]);
    return builder->exhausted ? NULL : tree;
}

void recipe_write_yaml(const Node *(*make)(Builder *builder, const void *subject),
                       const void *subject, Buffer *out) {
    Arena arena = {0};
    Diag quiet = {0};
    const Node *tree = make(&(Builder){.arena = &arena, .diag = &quiet}, subject);
    if (tree)
        yaml_write(tree, out);
    else
        out->failed = true;
    diag_free(&quiet);
    arena_free(&arena);
}

static const Node *make_recipe(Builder *builder, const void *scene) {
    return recipe_of_scene(builder, scene);
}

void scene_write_yaml(const Scene *scene, Buffer *out) {
    recipe_write_yaml(make_recipe, scene, out);
}
