#include "scene/compare/compare.h"

#include "scene/compare/label.h"
#include "scene/yaml/yaml.h"
#include "schema/form.h"
#include "schema/unknown.h"

typedef struct RunPaths {
    Path *set, *add;
} RunPaths;

static bool may_vary(const Path *path, bool split, Diag *diag) {
    const Text key = path->steps[0];
    if (!schema_field(&scene_schema, key.text))
        return refuse_key(&scene_field, &scene_schema, key, diag);
    if (same_key(key.text, "compare") || same_key(key.text, "marey")) {
        diag_error(diag, key.where, "a run cannot change \"%s\"", key.text);
        return diag_hint(diag, "remove this path");
    }
    if (split ||
        words_find(WORDS("system", "integrator", "exposure", "parameters"), key.text) != NO_INDEX)
        return true;
    diag_error(diag, key.where, "runs that share a clip cannot differ in \"%s\"", key.text);
    return diag_hint(
        diag, "vary only parameters, system, integrator and exposure; or make a clip of each run "
              "with marey batch --split");
}

static bool read_sweep(Builder *builder, bool split, Comparison *out) {
    const Node *sweep = out->spec->sweep;
    if (sweep->kind != NODE_MAPPING) {
        diag_error(builder->diag, sweep->where, "\"sweep\" takes a mapping, not %s",
                   node_kind_name(sweep));
        return diag_hint(builder->diag,
                         "write paths and values, as {system.gravity: [1.62, 9.81]}");
    }
    out->axes = builder_alloc(builder, sweep->count, sizeof(SweepAxis));
    if (!out->axes) return false;
    bool clean = true;
    for (size_t i = 0; i < sweep->count; i++) {
        SweepAxis *axis = &out->axes[out->axis_count];
        if (axis_read(&out->context, sweep->entries[i], axis) &&
            may_vary(&axis->path, split, builder->diag)) {
            out->axis_count++;
            out->points = min_size(out->points * axis->count, RUN_LIMIT + 1);
        } else {
            *axis = (SweepAxis){0};
            clean = false;
        }
    }
    for (size_t i = 0; i < out->axis_count; i++) {
        for (size_t k = 0; k < i; k++) {
            const Path *later = &out->axes[i].path, *earlier = &out->axes[k].path;
            if (!path_covers(later, earlier)) continue;
            diag_error(builder->diag, later->whole.where, "this undoes the sweep of \"%.80s\"",
                       earlier->whole.text);
            clean = diag_hint(builder->diag, "put the wider path first");
        }
    }
    return clean;
}

static bool leaves_sweep(const Comparison *comparison, const Path *path, Diag *diag) {
    for (size_t i = 0; i < comparison->axis_count; i++) {
        const Path *swept = &comparison->axes[i].path;
        if (!path_covers(path, swept)) continue;
        diag_error(diag, path->whole.where, "\"%.80s\" is both swept and set by a run",
                   swept->whole.text);
        return diag_hint(diag, "keep one of them, or offset the swept value with \"add\"");
    }
    return true;
}

static Path *read_paths(Builder *builder, const Comparison *comparison, const Node *mapping,
                        bool added, bool split) {
    Path *paths = override_paths(builder, mapping, added ? "add" : "set");
    bool clean = true;
    for (size_t i = 0; paths && i < mapping->count; i++) {
        clean &= may_vary(&paths[i], split, builder->diag) &&
                 (added || leaves_sweep(comparison, &paths[i], builder->diag));
        for (size_t k = 0; !added && k < i; k++)
            clean &= override_check_order(&paths[k], &paths[i], builder->diag);
    }
    return clean ? paths : NULL;
}

bool comparison_read(const OverrideContext *context, const CompareSpec *spec, bool split,
                     Comparison *out) {
    Builder *builder = context->builder;
    *out = (Comparison){.context = *context, .spec = spec, .points = 1, .listed = spec->runs.count};
    bool clean = read_sweep(builder, split, out);
    size_t most = 0;
    out->paths = builder_alloc(builder, spec->runs.count, sizeof *out->paths);
    for (size_t i = 0; out->paths && i < spec->runs.count; i++) {
        const RunItem *item = LIST_ITEM(spec->runs, RunItem, i);
        out->paths[i].set = read_paths(builder, out, item->set, false, split);
        out->paths[i].add = read_paths(builder, out, item->add, true, split);
        clean &= out->paths[i].set && out->paths[i].add;
        most = max_size(most, item->set->count + item->add->count);
    }
    out->changes = builder_alloc(builder, out->axis_count + most, sizeof *out->changes);
    if (!clean || builder->exhausted) return false;
    if (spec->runs.count || out->axis_count)
        out->count = max_size(spec->runs.count, 1) * out->points;
    if (out->count <= RUN_LIMIT) return true;
    diag_error(builder->diag, origin_of(&spec->origin, "sweep"),
               "the comparison has more runs than the limit of %d", RUN_LIMIT);
    return diag_hint(builder->diag, "every combination is a run, so sweep fewer keys or values");
}

static bool mark_paths(Parameters *parameters, const Path *paths, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        parameters_mark(parameters, &paths[i]);
        any |= path_is_to_parameters(&paths[i]);
    }
    return any;
}

bool comparison_mark_parameters(const Comparison *comparison) {
    Parameters *parameters = comparison->context.parameters;
    bool any = false;
    for (size_t i = 0; i < comparison->axis_count; i++)
        any |= mark_paths(parameters, &comparison->axes[i].path, 1);
    for (size_t i = 0; i < comparison->spec->runs.count; i++) {
        const RunItem *item = LIST_ITEM(comparison->spec->runs, RunItem, i);
        any |= mark_paths(parameters, comparison->paths[i].set, item->set->count);
        any |= mark_paths(parameters, comparison->paths[i].add, item->add->count);
    }
    return any;
}

List settings_of(Builder *builder, const Change *changes, size_t count) {
    Setting *settings = builder_alloc(builder, count, sizeof *settings);
    for (size_t i = 0; settings && i < count; i++) {
        const Change *change = &changes[i];
        const Node *value = change->result;
        Buffer text = {0};
        if (value->kind != NODE_SCALAR) yaml_write_inline(value, &text);
        const char *exact = value->kind == NODE_SCALAR ? value->text : builder_take(builder, &text);
        const bool computed = change->total.unit && (change->added || change->digits);
        Buffer shown = {0};
        if (computed) label_total(change, &shown);
        settings[i] =
            (Setting){change->path->whole.text, exact,
                      computed ? builder_take(builder, &shown) : exact, change->total.value};
    }
    return (List){settings, settings ? count : 0};
}

static const RunItem *listed_run(const Comparison *comparison, size_t index) {
    if (!comparison->listed) return NULL;
    return LIST_ITEM(comparison->spec->runs, RunItem,
                     index / comparison->points - comparison->first_listed);
}

/* Adds the label of the last run made, without its swept values. */
static void label_listed_run(const Comparison *comparison, size_t index, Buffer *out) {
    const RunItem *item = listed_run(comparison, index);
    const size_t number = index / comparison->points, swept = comparison->axis_count;
    if (item && item->label.text)
        buffer_add(out, item->label.text);
    else if (comparison->change_count > swept)
        label_changes(comparison->changes + swept, comparison->change_count - swept, out);
    else if (number)
        buffer_printf(out, "Run %zu", number + 1);
    else if (comparison->listed > 1 || !swept)
        buffer_add(out, "Reference");
}

const Node *comparison_run(Comparison *comparison, const Node *tree, size_t index, RunSpec *run) {
    const OverrideContext *context = &comparison->context;
    const size_t point = index % comparison->points;
    Change *changes = comparison->changes;
    size_t count = comparison->axis_count;
    for (size_t i = count, rest = point; i--; rest /= comparison->axes[i].count) {
        axis_change(&comparison->axes[i], rest % comparison->axes[i].count, &changes[i]);
        changes[i].common = comparison->axes[i].count == 1 && comparison->points > 1;
    }
    tree = override_all(context, tree, changes, count);
    const RunItem *item = listed_run(comparison, index);
    if (item) {
        const RunPaths *paths =
            &comparison->paths[index / comparison->points - comparison->first_listed];
        const size_t sets = override_list(item->set, paths->set, false, changes + count);
        const size_t adds = override_list(item->add, paths->add, true, changes + count + sets);
        tree = override_all(context, tree, changes + count, sets);
        tree = override_all(context, tree, changes + count + sets, adds);
        count += sets + adds;
        run->show = item->show;
        run->colour = item->colour;
    }
    if (!tree) return NULL;
    comparison->change_count = count;
    const size_t reference = comparison->listed > 1 ? point : 0;
    run->reference = reference == index ? NO_INDEX : reference;
    Buffer label = {0};
    label_listed_run(comparison, index, &label);
    label_changes(changes, comparison->axis_count, &label);
    run->label = builder_take(context->builder, &label);
    run->settings = settings_of(context->builder, changes, count);
    return context->builder->exhausted ? NULL : tree;
}

RunAxis run_axis_create(Builder *builder, const Path *path, size_t count, size_t stride) {
    const char **labels = builder_alloc(builder, count, sizeof *labels);
    double *values = builder_alloc(builder, count, sizeof *values);
    for (size_t i = 0; labels && values && i < count; i++) labels[i] = "", values[i] = NAN;
    RunAxis axis = {
        .count = count, .stride = stride, .labels = labels, .values = values, .dimension = DIM_ANY};
    if (!path) return axis;
    Buffer name = {0};
    label_path(path, &name);
    axis.path = path->whole.text;
    axis.name = builder_take(builder, &name);
    return axis;
}

/* The arrays are constant to their users, but were made here. */
static void note_value(Builder *builder, RunAxis *axis, size_t index, Buffer *label, double value) {
    ((const char **)axis->labels)[index] = builder_take(builder, label);
    ((double *)axis->values)[index] = value;
}

void run_axis_note(Builder *builder, RunAxis *axis, size_t index, const Change *change) {
    Change alone = *change;
    alone.common = false;
    Buffer label = {0};
    label_changes(&alone, 1, &label);
    note_value(builder, axis, index, &label, change->total.value);
    if (change->total.unit && axis->dimension == DIM_ANY)
        axis->dimension =
            change->dimension == DIM_ANY ? units_dimension(change->total.units) : change->dimension;
}

List comparison_axes(const Comparison *comparison) {
    Builder *builder = comparison->context.builder;
    RunAxis *axes = builder_alloc(builder, comparison->axis_count + 1, sizeof *axes);
    size_t count = 0, stride = comparison->points;
    if (axes && comparison->listed)
        axes[count++] = run_axis_create(builder, NULL, comparison->listed, stride);
    for (size_t i = 0; axes && i < comparison->axis_count; i++) {
        const SweepAxis *axis = &comparison->axes[i];
        stride /= axis->count;
        axes[count++] = run_axis_create(builder, &axis->path, axis->count, stride);
    }
    return (List){axes, builder->exhausted ? 0 : count};
}

void comparison_note_run(const Comparison *comparison, List axes, size_t index) {
    Builder *builder = comparison->context.builder;
    const Change *change = comparison->changes;
    for (RunAxis *axis = (RunAxis *)axes.items; axis < (RunAxis *)axes.items + axes.count; axis++) {
        const size_t place = index / axis->stride;
        const bool first = index % axis->stride == 0 && place < axis->count;
        if (first && axis->path) run_axis_note(builder, axis, place, change);
        if (first && !axis->path) {
            Buffer label = {0};
            label_listed_run(comparison, index, &label);
            note_value(builder, axis, place, &label, NAN);
        }
        change += axis->path != NULL;
    }
}
