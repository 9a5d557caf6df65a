#include "scene/scene.h"

#include "scene/compare/compare.h"
#include "scene/runs.h"
#include "scene/table/row.h"
#include "schema/form.h"

enum { FAULTY_RUN_LIMIT = 20 }; /* after this many, the rest of a sweep would say nothing new */

typedef struct Loader {
    Builder builder;
    Binder binder;
    Parameters parameters; /* of scene->tree as it stands */
    OverrideContext overrides;
    const Node *written;
    Scene *scene;
} Loader;

/* Takes `tree`, which may be NULL after a failure, as the scene's. */
static bool adopt_tree(Loader *loader, const Node *tree) {
    loader->scene->tree = tree;
    return tree && parameters_read(&loader->builder, tree, loader->written, &loader->parameters);
}

static bool start_loading(Loader *loader, SceneText text, const SceneChoice *choice, Diag *diag) {
    Scene *scene = NEW(Scene, 1);
    *loader = (Loader){.scene = scene, .written = text.written};
    if (!scene) return diag_no_memory(diag);
    scene->files.access = text.access;
    loader->builder = (Builder){.arena = &scene->arena, .diag = diag};
    loader->binder = (Binder){.builder = &loader->builder,
                              .numbers = {.symbols = &loader->parameters.symbols},
                              .open_file = files_open,
                              .file_context = &scene->files};
    loader->overrides = (OverrideContext){&loader->builder, &scene_field, &loader->parameters};
    if (!adopt_tree(loader, text.tree)) return false;
    return !choice || !choice->table ||
           adopt_tree(loader, table_apply(&loader->overrides, choice->table, choice->row,
                                          scene->tree, &scene->label, &scene->settings));
}

static BindResult bind_key(Loader *loader, const char *key) {
    return bind_member(&loader->binder, &scene_schema, key, loader->scene->tree,
                       &loader->scene->spec);
}

static bool read_for_splitting(Loader *loader, const Node *compare, Comparison *comparison) {
    Scene *scene = loader->scene;
    return bind_field(&loader->binder, schema_field(&scene_schema, "compare"), compare,
                      scene->tree->where, &scene->spec) == BOUND_CLEAN &&
           comparison_read(&loader->overrides, &scene->spec.compare, true, comparison);
}

/* Reads the sweep, and of the listed runs only the one that run `index` is made from, so that
 * splitting a long list does not cost its square. */
static bool read_one_run(Loader *loader, size_t index, Comparison *comparison) {
    Builder *builder = &loader->builder;
    const Node *compare = node_get(loader->scene->tree, "compare"),
               *runs = node_get(compare, "runs");
    if (!node_is(runs, NODE_LIST) || runs->count < 2)
        return read_for_splitting(loader, compare, comparison);
    const Node *sweep_alone = node_without(builder, compare, "runs");
    if (!sweep_alone || !read_for_splitting(loader, sweep_alone, comparison)) return false;
    const size_t number = min_size(index / comparison->points, runs->count - 1);
    Node *one = node_collection(builder, NODE_LIST, 1, runs->where);
    if (one) one->items[0] = runs->items[number];
    compare = node_with(builder, compare, (Text){"runs", runs->where}, one);
    if (!compare || !read_for_splitting(loader, compare, comparison)) return false;
    comparison->listed = runs->count;
    comparison->first_listed = number;
    comparison->count = runs->count * comparison->points;
    return true;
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

static void warn_of_unsplit_keys(const CompareSpec *compare, const RunSpec *run, Diag *diag) {
    if (run->show && !colour_is_set(run->colour)) return;
    const Origin *origin = &LIST_ITEM(compare->runs, RunItem, 0)->origin;
    const char *key = run->show ? "color" : "show";
    diag_warning(diag, origin_of(origin, key), "\"%s\" has no effect on a run that is split out",
                 key);
    diag_hint(diag, run->show ? "give the run set: {exposure.color: ...}"
                              : "remove the run, or its \"show\"");
}

static bool split_out(Loader *loader, size_t index) {
    Scene *scene = loader->scene;
    Comparison comparison;
    if (!read_one_run(loader, index, &comparison)) return false;
    if (index >= max_size(comparison.count, 1))
        return diag_error(loader->builder.diag, NOWHERE, "the scene has no run %zu", index + 1);
    if (!comparison.count) return true;
    RunSpec run = run_of_scene(scene);
    const Node *tree = comparison_run(&comparison, scene->tree, index, &run);
    if (tree) warn_of_unsplit_keys(&scene->spec.compare, &run, loader->builder.diag);
    return tree && adopt_tree(loader, node_without(&loader->builder, tree, "compare")) &&
           name_after(loader, &run);
}

/* Binds again the keys that runs share, now that it is known which parameters vary. */
static void bind_shared_keys(Loader *loader) {
    const Node *tree = loader->scene->tree;
    parameters_pass_marks(&loader->parameters, loader->builder.diag);
    loader->binder.numbers.shared = true;
    for (size_t i = 0; i < tree->count; i++) {
        const char *key = tree->entries[i].key->text;
        if (schema_field(&scene_schema, key) && words_find(run_keys, key) == NO_INDEX &&
            !same_key(key, "compare"))
            bind_key(loader, key);
    }
    loader->binder.numbers.shared = false;
}

static bool make_runs(Loader *loader, Comparison *comparison) {
    Scene *scene = loader->scene;
    RunSpec *runs = builder_alloc(&loader->builder, max_size(comparison->count, 1), sizeof *runs);
    if (!runs) return false;
    scene->runs = runs;
    scene->run_count = max_size(comparison->count, 1);
    scene->compared = comparison->count;
    if (scene->compared) scene->axes = comparison_axes(comparison);
    runs[0] = run_of_scene(scene);
    RunBinder binder = {
        .binder = loader->binder, .parameters = &loader->parameters, .scene = scene};
    for (size_t i = 0, faulty = 0; i < comparison->count && !loader->builder.exhausted; i++) {
        RunSpec *run = &runs[i];
        *run = run_of_scene(scene);
        run->label = "";
        run->reference = i ? 0 : NO_INDEX;
        if (faulty < FAULTY_RUN_LIMIT) {
            const Node *tree = comparison_run(comparison, scene->tree, i, run);
            if (tree) comparison_note_run(comparison, scene->axes, i);
            faulty += !tree || !run_bind(&binder, tree, run);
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
        (compare->layout == LAYOUT_OVERLAY && compare->scales == SCALES_SHARED && compare->legend &&
         !fan_is_chosen(&compare->fan)))
        return;
    diag_warning(diag, compare->origin.where, "\"compare\" has no effect without runs");
    diag_hint(diag, "add \"runs\" or a \"sweep\"");
}

static void warn_of_idle_integrator(const Scene *scene, Diag *diag) {
    for (size_t i = 0; i < scene->run_count; i++)
        if (model_class(scene->runs[i].system)->derivative) return;
    const Origin *origin = &scene->spec.integrator.origin;
    if (!origin_has(origin, "method") || scene->spec.integrator.method == METHOD_RK4) return;
    diag_warning(diag, origin_of(origin, "method"),
                 "\"method\" has no effect, since nothing is integrated");
    diag_hint(diag, "remove it");
}

/* The label of a row or a split run goes into the tree, so that its recipe has it too. */
static bool write_label(Loader *loader) {
    Scene *scene = loader->scene;
    if (scene->label)
        scene->tree = node_with(&loader->builder, scene->tree, (Text){"label", NOWHERE},
                                node_scalar(&loader->builder, scene->label, NOWHERE));
    return scene->tree;
}

/* Binds the scene's own keys, and defines all its names. */
static bool bind_keys(Loader *loader) {
    Scene *scene = loader->scene;
    SceneSpec *spec = &scene->spec;
    if (!write_label(loader) || bind_key(loader, "embedded") == BOUND_BROKEN) return false;
    scene->files.embedded = spec->embedded;
    if (bind_field(&loader->binder, &scene_field, scene->tree, NOWHERE, spec) == BOUND_BROKEN ||
        !parameters_add_names(&loader->builder, &loader->parameters, spec))
        return false;
    scene->symbols = symbols_with_paths(&loader->builder, &loader->parameters.symbols, spec->system,
                                        &spec->integrator);
    return scene->symbols;
}

static bool bind_scene(Loader *loader) {
    Scene *scene = loader->scene;
    SceneSpec *spec = &scene->spec;
    Diag *diag = loader->builder.diag;
    const ScaleSharing split_scales = spec->compare.scales;
    const size_t errors = diag->errors;
    if (!bind_keys(loader)) return false;
    Comparison comparison;
    if (!comparison_read(&loader->overrides, &spec->compare, false, &comparison))
        comparison.count = 0;
    else if (comparison_mark_parameters(&comparison))
        bind_shared_keys(loader);
    parameters_check_used(&loader->parameters, scene->tree, loader->written, diag);
    if (!make_runs(loader, &comparison)) return false;
    warn_of_idle_compare(scene, errors, diag);
    warn_of_idle_integrator(scene, diag);
    if (!node_get(scene->tree, "compare")) spec->compare.scales = split_scales;
    if (!is_set(spec->duration)) spec->duration = default_duration(scene);
    if (!spec->still.size.width) spec->still.size = spec->video.size;
    if (spec->title.text && !*spec->title.text) spec->title.text = NULL;
    if (spec->subtitle.text && !*spec->subtitle.text) spec->subtitle.text = NULL;
    scene->definitions =
        (Definitions){spec->points, spec->measures,
                      projection_from(spec->camera.azimuth, spec->camera.elevation)};
    if (!scene->label) scene->label = spec->label.text;
    return true;
}

Scene *scene_load_text(SceneText text, const SceneChoice *choice, Diag *diag) {
    Loader loader;
    if (start_loading(&loader, text, choice, diag) &&
        (!choice || !choice->split || split_out(&loader, choice->run)) && bind_scene(&loader))
        return loader.scene;
    scene_free(loader.scene);
    return NULL;
}

Scene *scene_load(const Document *document, const SceneChoice *choice, Diag *diag) {
    const SceneText text = document_text(document);
    if (!document_is_film(document)) return scene_load_text(text, choice, diag);
    diag_error(diag, node_entry(text.tree, "scenes")->key->where,
               "this is a film, and one scene is needed here");
    diag_hint(diag, "give the file of one of its scenes");
    return NULL;
}

size_t scene_count_runs(const Document *document, const SceneChoice *choice, Diag *diag) {
    if (document_is_film(document)) return 1;
    Loader loader;
    Comparison comparison = {0};
    const bool read =
        start_loading(&loader, document_text(document), choice, diag) &&
        read_for_splitting(&loader, node_get(loader.scene->tree, "compare"), &comparison);
    scene_free(loader.scene);
    return read ? max_size(comparison.count, 1) : 0;
}

void scene_free(Scene *scene) {
    if (!scene) return;
    files_free(&scene->files);
    arena_free(&scene->arena);
    mem_free(scene);
}
