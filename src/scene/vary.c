#include "scene/vary.h"

#include "base/format.h"
#include "scene/compare/compare.h"
#include "scene/runs.h"
#include "schema/form.h"
#include "schema/lookup.h"
#include "schema/named.h"

#include <string.h>

struct Variation {
    const Scene *scene;
    Parameters parameters; /* with those that it changes marked */
    Path paths[VARIATION_PATH_LIMIT];
    Dimension dimensions[VARIATION_PATH_LIMIT];
    size_t count;
    bool steady[RUN_KEY_COUNT];
    /* If every path leads straight to a number of the system, a run needs no tree. */
    bool direct;
    Variant system;
    BoundRoute routes[VARIATION_PATH_LIMIT];
};

static bool read_path(Builder *builder, const Parameters *parameters, Text text, Path *out) {
    if (!override_path(builder, text, out)) return false;
    if (words_find(WORDS("system", "integrator", "parameters"), out->steps[0].text) == NO_INDEX) {
        diag_error(builder->diag, text.where, "\"%.80s\" does not change the motion", text.text);
        return diag_hint(builder->diag, "name a number under parameters, system or integrator");
    }
    return !path_is_to_parameters(out) || out->count != 2 || parameter_at(parameters, out) ||
           refuse_name("parameters", parameters->node, out->steps[1], builder->diag);
}

/* With items of its own, which may be marked. */
static bool copy_parameters(Builder *builder, const Scene *scene, Parameters *out) {
    const size_t count = scene->symbols->count;
    Symbol *items = builder_alloc(builder, count, sizeof *items);
    for (size_t i = 0; items && i < count; i++) items[i] = scene->symbols->items[i];
    *out = (Parameters){.node = node_get(scene->tree, "parameters"),
                        .symbols = {.items = items, .count = count, .capacity = count}};
    return items;
}

bool scene_range_axis(const Scene *scene, Text path, const RangeSpec *range, Arena *arena,
                      RunAxis *out, Diag *diag) {
    Builder builder = {.arena = arena, .diag = diag};
    Parameters parameters;
    SweepAxis axis = {
        .count = (size_t)range->count, .range = *range, .symbols = &parameters.symbols};
    if (!copy_parameters(&builder, scene, &parameters) ||
        !read_path(&builder, &parameters, path, &axis.path))
        return false;
    *out = run_axis_create(&builder, &axis.path, axis.count, 1);
    bool clean = true;
    for (size_t i = 0; clean && i < axis.count && !builder.exhausted; i++) {
        Arena scratch = {0};
        Builder brief = {.arena = &scratch, .diag = diag};
        Change change;
        axis_change(&axis, i, &change);
        clean = override_all(&(OverrideContext){&brief, &scene_field, &parameters}, scene->tree,
                             &change, 1);
        if (clean) run_axis_note(&builder, out, i, &change);
        arena_free(&scratch);
    }
    return clean && !builder.exhausted;
}

/* Writes out the number that is there, and refuses a path that is not to one. */
static const Node *make_explicit(void *context, Builder *builder, const Field *field,
                                 const Node *old) {
    const Text path = ((const Path *)context)->whole;
    if (field_is_numeric(field))
        return old ? old
                   : node_scalar(builder, field->fallback ? field->fallback : "0", path.where);
    diag_error(builder->diag, path.where, "\"%.80s\" is not a number", path.text);
    diag_hint(builder->diag, "name one, as system.links.1.angle");
    return NULL;
}

/* Gives `tree` with the path's key written out, or NULL. */
static const Node *add_path(Variation *variation, Builder *builder, const Node *tree, Text text) {
    const size_t i = variation->count++;
    Path *path = &variation->paths[i];
    Change change = {.path = path, .source = {make_explicit, path}};
    if (!read_path(builder, &variation->parameters, text, path) ||
        (i && !override_check_order(&variation->paths[0], path, builder->diag)))
        return NULL;
    tree = override_all(&(OverrideContext){builder, &scene_field, &variation->parameters}, tree,
                        &change, 1);
    variation->dimensions[i] = change.dimension;
    parameters_mark(&variation->parameters, path);
    return tree;
}

static Binder binder_of(const Variation *variation, Builder *builder) {
    return (Binder){.builder = builder,
                    .numbers = {.symbols = &variation->parameters.symbols},
                    .open_file = files_reopen,
                    .file_context = (void *)&variation->scene->files};
}

/* Binds the system with the varied keys written out, since it may ask which keys the user wrote. */
static bool find_routes(Variation *variation, Builder *builder, const Node *tree) {
    Diag quiet = {0};
    Builder trial = {.arena = builder->arena, .diag = &quiet};
    Binder binder = binder_of(variation, &trial);
    SceneSpec own;
    bool found = !bind_member(&binder, &scene_schema, "system", tree, &own);
    diag_free(&quiet);
    variation->system = own.system;
    const BoundValue system = {schema_field(&scene_schema, "system"), &variation->system};
    for (size_t i = 0; found && i < variation->count; i++)
        found = same_key(variation->paths[i].steps[0].text, "system") &&
                route_find(system, &variation->paths[i], 1, &variation->routes[i]);
    return found;
}

/* Finds the keys that name no parameter that varies, which no run then binds again. */
static void find_steady_keys(Variation *variation, Builder *builder) {
    const Node *tree = variation->scene->tree;
    parameters_pass_marks(&variation->parameters, builder->diag);
    for (RunKey key = 0; key < RUN_KEY_COUNT; key++) {
        Binder binder = binder_of(variation, builder);
        SceneSpec own;
        bind_member(&binder, &scene_schema, run_keys[key], tree, &own);
        variation->steady[key] = key == RUN_EXPOSURE || !binder.numbers.varied;
    }
}

/* Of the keys that runs share, only these bear on a run that is not drawn. */
static bool check_shared_keys(const Variation *variation, Builder *builder) {
    Binder binder = {.builder = builder,
                     .numbers = {.symbols = &variation->parameters.symbols, .shared = true}};
    SceneSpec own;
    return !bind_member(&binder, &scene_schema, "duration", variation->scene->tree, &own) &&
           !bind_member(&binder, &scene_schema, "measures", variation->scene->tree, &own);
}

const Variation *variation_create(const Scene *scene, const Text *paths, size_t count, Arena *arena,
                                  Diag *diag) {
    Builder builder = {.arena = arena, .diag = diag};
    Variation *variation = builder_alloc(&builder, 1, sizeof *variation);
    if (!variation) return NULL;
    *variation = (Variation){.scene = scene};
    if (!copy_parameters(&builder, scene, &variation->parameters)) return NULL;
    const Node *tree = scene->tree;
    for (size_t i = 0; tree && i < min_size(count, VARIATION_PATH_LIMIT); i++)
        tree = add_path(variation, &builder, tree, paths[i]);
    if (!tree) return NULL;
    variation->direct = find_routes(variation, &builder, tree);
    find_steady_keys(variation, &builder);
    parameters_check_used(&variation->parameters, scene->tree, scene->tree, diag);
    return check_shared_keys(variation, &builder) && !builder.exhausted ? variation : NULL;
}

static bool run_directly(const Variation *variation, const double *values, Builder *builder,
                         RunSpec *run) {
    run->system = variation->system;
    for (size_t i = 0; i < variation->count; i++)
        if (!route_set(&variation->routes[i], &run->system, values[i], builder->arena))
            return false;
    run->symbols = symbols_with_paths(builder, run->symbols, run->system, run->integrator);
    return run->symbols;
}

static const Node *make_given(void *context, Builder *builder, const Field *field,
                              const Node *old) {
    (void)builder, (void)field, (void)old;
    return context;
}

static Node *number_node(Builder *builder, double value, Dimension dimension, Location where) {
    enum { SIZE = EXACT_SIZE + 8 };
    char *text = builder_alloc(builder, SIZE, 1);
    const char *unit = dimension == DIM_ANGLE              ? " rad"
                       : dimension == DIM_ANGULAR_VELOCITY ? " rad/s"
                                                           : "";
    if (text) format_text(text, SIZE, "%.17g%s", value, unit);
    return node_scalar(builder, text, where);
}

bool variation_run(const Variation *variation, const double *values, Arena *arena, RunSpec *out,
                   Diag *diag) {
    const Scene *scene = variation->scene;
    Builder builder = {.arena = arena, .diag = diag};
    *out = run_of_scene(scene);
    if (variation->direct && run_directly(variation, values, &builder, out)) return true;
    *out = run_of_scene(scene);
    const Node *tree = scene->tree;
    for (size_t i = 0; tree && i < variation->count; i++) {
        const Path *path = &variation->paths[i];
        Node *value = number_node(&builder, values[i], variation->dimensions[i], path->whole.where);
        tree = path_edit(&builder, &scene_field, tree, path, (Edit){make_given, value});
    }
    Parameters parameters = variation->parameters;
    RunBinder binder = {binder_of(variation, &builder), &parameters, .scene = scene};
    memcpy(binder.steady, variation->steady, sizeof binder.steady);
    return tree && run_bind(&binder, tree, out);
}
