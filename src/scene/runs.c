#include "scene/runs.h"

#include <string.h>

const char *const run_keys[] = {"system", "integrator", "exposure", NULL};

RunSpec run_of_scene(const Scene *scene) {
    const SceneSpec *spec = &scene->spec;
    return (RunSpec){.symbols = scene->symbols,
                     .definitions = &scene->definitions,
                     .system = spec->system,
                     .integrator = &spec->integrator,
                     .exposure = spec->exposure_switch == SWITCH_ON ? &spec->exposure : NULL,
                     .show = true,
                     .colour = {NAN, NAN, NAN, NAN},
                     .reference = NO_INDEX};
}

static const void *keep(Builder *builder, const void *value, size_t size) {
    void *copy = builder_alloc(builder, 1, size);
    return copy ? memcpy(copy, value, size) : NULL;
}

static bool bind_run_key(RunBinder *binder, const Node *tree, RunKey key, bool revalued,
                         RunSpec *run) {
    Builder *builder = binder->binder.builder;
    const bool rewritten =
        node_get(tree, run_keys[key]) != node_get(binder->scene->tree, run_keys[key]);
    if (!rewritten && (!revalued || binder->steady[key])) return true;
    const size_t varied = binder->binder.numbers.varied;
    SceneSpec own;
    own.exposure_switch = SWITCH_ON;
    const BindResult outcome =
        bind_member(&binder->binder, &scene_schema, run_keys[key], tree, &own);
    if (outcome == BOUND_BROKEN) return false;
    if (!rewritten && outcome == BOUND_CLEAN && binder->binder.numbers.varied == varied) {
        binder->steady[key] = true;
        return true;
    }
    if (key == RUN_SYSTEM)
        run->system = own.system;
    else if (key == RUN_INTEGRATOR)
        run->integrator = keep(builder, &own.integrator, sizeof own.integrator);
    else
        run->exposure = own.exposure_switch == SWITCH_ON
                            ? keep(builder, &own.exposure, sizeof own.exposure)
                            : NULL;
    return outcome == BOUND_CLEAN;
}

bool run_bind(RunBinder *binder, const Node *tree, RunSpec *run) {
    Builder *builder = binder->binder.builder;
    const SceneSpec *spec = &binder->scene->spec;
    const Symbols *symbols = parameters_of_run(builder, binder->parameters, tree);
    if (!symbols) return false;
    const bool revalued = symbols != &binder->parameters->symbols;
    binder->binder.numbers.symbols = symbols;
    bool clean = true;
    for (RunKey key = 0; key < RUN_KEY_COUNT; key++)
        clean &= bind_run_key(binder, tree, key, revalued, run);
    if (revalued || run->system.params != spec->system.params ||
        run->integrator != &spec->integrator)
        run->symbols = symbols_with_paths(builder, symbols, run->system, run->integrator);
    return clean && !builder->exhausted;
}
