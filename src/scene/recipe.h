/* A recipe is a scene as a render carries it: every override made, and every file inside it. */
#pragma once

#include "scene/scene.h"

/* The tree with each file of the set inside it, and no path. NULL on failure. */
const Node *recipe_embed(Builder *builder, const Node *tree, const FileSet *files);
const Node *recipe_of_scene(Builder *builder, const Scene *scene);

/* Adds the YAML of the tree that `make` gives for `subject`. Check `out->failed`. */
void recipe_write_yaml(const Node *(*make)(Builder *builder, const void *subject),
                       const void *subject, Buffer *out);
