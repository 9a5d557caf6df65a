#include "scene/scene.h"

#include "scene/compare/compare.h"
#include "scene/table/row.h"
#include "scene/yaml/yaml.h"
#include "schema/bind.h"
#include "schema/form.h"

#include <string.h>

enum { FAULTY_RUN_LIMIT = 20 }; /* after this many, the rest of a sweep would say nothing new */

typedef struct Loader {
    Builder builder;
    Binder binder;
    Scene *scene;
} Loader;

static bool start_loading(Loader *loader, const Document *document, const SceneChoice *choice,
                          Diag *diag) {
    Scene *scene = NEW(Scene, 1);
    *loader = (Loader){.scene = scene};
    if (!scene) return diag_no_memory(diag);
    loader->builder = (Builder){.arena = &scene->arena, .diag = diag};
    loader->binder.builder = &loader->builder;
    scene->tree = document_tree(document);
    if (choice && choice->table)
        scene->tree = table_apply(&loader->builder, choice->table, choice->row, scene->tree,
                                  &scene->label, &scene->settings);
    return scene->tree;
}

/* Binds one top-level key of `tree`. */
static BindResult bind_key(Loader *loader, const Node *tree, const char *key, SceneSpec *spec) {
    return bind_field(&loader->binder, schema_field(&scene_schema, key), node_get(tree, key),
                      tree->where, spec);
}

static bool read_for_splitting(Loader *loader, Comparison *comparison) {
    Scene *scene = loader->scene;
    return bind_key(loader, scene->tree, "compare", &scene->spec) == BOUND_CLEAN &&
           comparison_read(&loader->builder, &scene->spec.compare, true, comparison);
}

static RunSpec lone_run(const SceneSpec *spec) {
    static const Symbols none;
    return (RunSpec){.symbols = &none,
                     .system = spec->system,
                     .integrator = &spec->integrator,
                     .exposure = spec->exposure_switch == SWITCH_ON ? &spec->exposure : NULL,
                     .show = true,
                     .colour = {NAN, NAN, NAN, NAN},
                     .reference = NO_INDEX};
}

/* Adds a run's label and settings to the row's. */
static bool name_after(Loader *loader, const RunSpec *run) {
    Scene *scene = loader->scene;
    Buffer label = {0};
    if (scene->label) buffer_printf(&label, "%s, ", scene->label);
    buffer_add(&label, run->label);
    scene->label = builder_take(&loader->builder, &label);
    const List parts[] = {scene->settings, run->settings};
    Setting *all = builder_alloc(&loader->builder, parts[0].count + parts[1].count, sizeof *all);
    scene->settings = (List){all, 0};
    for (size_t k = 0; all && k < COUNT_OF(parts); k++)
        for (size_t i = 0; i < parts[k].count; i++)
            all[scene->settings.count++] = *LIST_ITEM(parts[k], Setting, i);
    return all;
}

static bool split_out(Loader *loader, size_t index) {
    Scene *scene = loader->scene;
    Comparison comparison;
    if (!read_for_splitting(loader, &comparison)) return false;
    if (index >= max_size(comparison.count, 1))
        return diag_error(loader->builder.diag, NOWHERE, "the scene has no run %zu", index + 1);
    if (!comparison.count) return true;
    RunSpec run = {0};
    const Node *tree = comparison_run(&loader->builder, &comparison, scene->tree, index, &run);
    scene->tree = tree ? node_without(&loader->builder, tree, "compare") : NULL;
    return scene->tree && name_after(loader, &run);
}

static const void *keep(Loader *loader, const void *value, size_t size) {
    void *copy = builder_alloc(&loader->builder, 1, size);
    return copy ? memcpy(copy, value, size) : NULL;
}

static bool differs(const Loader *loader, const Node *tree, const char *key) {
    return node_get(tree, key) != node_get(loader->scene->tree, key);
}

/* Binds what the run's tree does not share with the scene's. */
static bool bind_run(Loader *loader, const Node *tree, RunSpec *run) {
    SceneSpec own;
    bool clean = true;
    if (differs(loader, tree, "system")) {
        const BindResult outcome = bind_key(loader, tree, "system", &own);
        if (outcome != BOUND_BROKEN) run->system = own.system;
        clean &= outcome == BOUND_CLEAN;
    }
    if (differs(loader, tree, "integrator")) {
        clean &= bind_key(loader, tree, "integrator", &own) == BOUND_CLEAN;
        run->integrator = keep(loader, &own.integrator, sizeof own.integrator);
    }
    if (differs(loader, tree, "exposure")) {
        own.exposure_switch = SWITCH_ON;
        clean &= bind_key(loader, tree, "exposure", &own) == BOUND_CLEAN;
        run->exposure = own.exposure_switch == SWITCH_ON
                            ? keep(loader, &own.exposure, sizeof own.exposure)
                            : NULL;
    }
    return clean;
}

static bool make_runs(Loader *loader) {
    Scene *scene = loader->scene;
    Comparison comparison;
    if (!comparison_read(&loader->builder, &scene->spec.compare, false, &comparison))
        comparison.count = 0;
    RunSpec *runs = builder_alloc(&loader->builder, max_size(comparison.count, 1), sizeof *runs);
    if (!runs) return false;
    scene->runs = runs;
    scene->run_count = max_size(comparison.count, 1);
    scene->compared = comparison.count;
    runs[0] = lone_run(&scene->spec);
    for (size_t i = 0, faulty = 0; i < comparison.count && !loader->builder.exhausted; i++) {
        RunSpec *run = &runs[i];
        *run = lone_run(&scene->spec);
        run->label = "";
        run->reference = i ? 0 : NO_INDEX;
        if (faulty < FAULTY_RUN_LIMIT) {
            const Node *tree = comparison_run(&loader->builder, &comparison, scene->tree, i, run);
            faulty += !tree || !bind_run(loader, tree, run);
        }
        if (run->reference != NO_INDEX && runs[run->reference].system.schema != run->system.schema)
            run->reference = NO_INDEX;
    }
    return !loader->builder.exhausted;
}

static double default_duration(const Scene *scene) {
    const double latest = timeline_latest_time(scene->spec.timeline);
    if (is_set(latest)) return latest;
    for (size_t i = 0; i < scene->run_count; i++)
        if (!model_class(scene->runs[i].system)->end_time) return DEFAULT_DURATION;
    return NAN;
}

static void warn_of_idle_compare(const Scene *scene, size_t errors_before, Diag *diag) {
    const CompareSpec *compare = &scene->spec.compare;
    if (scene->compared || diag->errors != errors_before ||
        (compare->layout == LAYOUT_OVERLAY && compare->scales == SCALES_SHARED && compare->legend))
        return;
    diag_warning(diag, compare->origin.where, "\"compare\" has no effect without runs");
    diag_hint(diag, "add \"runs\" or a \"sweep\"");
}

static bool bind_scene(Loader *loader) {
    Scene *scene = loader->scene;
    SceneSpec *spec = &scene->spec;
    const ScaleSharing split_scales = spec->compare.scales;
    const size_t errors = loader->builder.diag->errors;
    if (bind_field(&loader->binder, &scene_field, scene->tree, NOWHERE, spec) == BOUND_BROKEN ||
        !make_runs(loader))
        return false;
    warn_of_idle_compare(scene, errors, loader->builder.diag);
    if (!node_get(scene->tree, "compare")) spec->compare.scales = split_scales;
    if (!is_set(spec->duration)) spec->duration = default_duration(scene);
    if (!spec->still.size.width) spec->still.size = spec->video.size;
    if (spec->title.text && !*spec->title.text) spec->title.text = NULL;
    if (spec->subtitle.text && !*spec->subtitle.text) spec->subtitle.text = NULL;
    return true;
}

Scene *scene_load(const Document *document, const SceneChoice *choice, Diag *diag) {
    Loader loader;
    if (start_loading(&loader, document, choice, diag) &&
        (!choice || !choice->split || split_out(&loader, choice->run)) && bind_scene(&loader))
        return loader.scene;
    scene_free(loader.scene);
    return NULL;
}

size_t scene_count_runs(const Document *document, const SceneChoice *choice, Diag *diag) {
    Loader loader;
    Comparison comparison = {0};
    const bool read =
        start_loading(&loader, document, choice, diag) && read_for_splitting(&loader, &comparison);
    scene_free(loader.scene);
    return read ? max_size(comparison.count, 1) : 0;
}

void scene_free(Scene *scene) {
    if (scene) arena_free(&scene->arena);
    mem_free(scene);
}

void scene_write_yaml(const Scene *scene, Buffer *out) { yaml_write(scene->tree, out); }
