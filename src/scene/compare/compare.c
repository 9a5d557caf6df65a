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
    if (split || words_find(WORDS("system", "integrator", "exposure"), key.text) != NO_INDEX)
        return true;
    diag_error(diag, key.where, "runs that share a clip cannot differ in \"%s\"", key.text);
    return diag_hint(diag, "vary only system, integrator and exposure; or make a clip of each run "
                           "with marey batch --split");
}

static bool holds_paths(const Node *node, const char *name, const char *example, Diag *diag) {
    if (node->kind == NODE_MAPPING) return true;
    diag_error(diag, node->where, "\"%s\" takes a mapping, not %s", name, node_kind_name(node));
    return diag_hint(diag, "write paths and values, as {%s}", example);
}

static bool read_sweep(Builder *builder, bool split, Comparison *out) {
    const Node *sweep = out->spec->sweep;
    if (!holds_paths(sweep, "sweep", "system.gravity: [1.62, 9.81]", builder->diag)) return false;
    out->axes = builder_alloc(builder, sweep->count, sizeof(SweepAxis));
    if (!out->axes) return false;
    bool clean = true;
    for (size_t i = 0; i < sweep->count; i++) {
        SweepAxis *axis = &out->axes[out->axis_count];
        if (axis_read(builder, sweep->entries[i], axis) &&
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
    if (!holds_paths(mapping, added ? "add" : "set", "system.gravity: 1.62", builder->diag))
        return NULL;
    Path *paths = builder_alloc(builder, mapping->count, sizeof *paths);
    bool clean = true;
    for (size_t i = 0; paths && i < mapping->count; i++)
        clean &= override_path(builder, node_text(mapping->entries[i].key), &paths[i]) &&
                 may_vary(&paths[i], split, builder->diag) &&
                 (added || leaves_sweep(comparison, &paths[i], builder->diag));
    return clean ? paths : NULL;
}

bool comparison_read(Builder *builder, const CompareSpec *spec, bool split, Comparison *out) {
    *out = (Comparison){.spec = spec, .points = 1};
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

List settings_of(Builder *builder, const Change *changes, size_t count) {
    Setting *settings = builder_alloc(builder, count, sizeof *settings);
    for (size_t i = 0; settings && i < count; i++) {
        const Node *value = changes[i].result;
        Buffer text = {0};
        if (value->kind != NODE_SCALAR) yaml_write_inline(value, &text);
        settings[i] =
            (Setting){changes[i].path->whole.text,
                      value->kind == NODE_SCALAR ? value->text : builder_take(builder, &text)};
    }
    return (List){settings, settings ? count : 0};
}

static size_t list_changes(const Node *mapping, const Path *paths, bool added, Change *out) {
    for (size_t i = 0; i < mapping->count; i++)
        out[i] = (Change){.path = &paths[i], .value = mapping->entries[i].value, .added = added};
    return mapping->count;
}

static const char *make_label(Builder *builder, const Comparison *comparison, size_t index,
                              size_t change_count) {
    const List items = comparison->spec->runs;
    const size_t number = index / comparison->points, swept = comparison->axis_count;
    const char *given = items.count ? LIST_ITEM(items, RunItem, number)->label.text : NULL;
    Buffer label = {0};
    if (given)
        buffer_add(&label, given);
    else if (change_count > swept)
        label_changes(comparison->changes + swept, change_count - swept, &label);
    else if (number)
        buffer_printf(&label, "Run %zu", number + 1);
    else if (items.count > 1 || !swept)
        buffer_add(&label, "Reference");
    label_changes(comparison->changes, swept, &label);
    return builder_take(builder, &label);
}

const Node *comparison_run(Builder *builder, const Comparison *comparison, const Node *tree,
                           size_t index, RunSpec *run) {
    const List items = comparison->spec->runs;
    const size_t number = index / comparison->points, point = index % comparison->points;
    Change *changes = comparison->changes;
    size_t count = comparison->axis_count;
    for (size_t i = count, rest = point; i--; rest /= comparison->axes[i].count) {
        axis_change(&comparison->axes[i], rest % comparison->axes[i].count, &changes[i]);
        changes[i].common = comparison->axes[i].count == 1 && comparison->points > 1;
    }
    tree = override_all(builder, tree, changes, count);
    if (items.count) {
        const RunItem *item = LIST_ITEM(items, RunItem, number);
        const RunPaths *paths = &comparison->paths[number];
        const size_t sets = list_changes(item->set, paths->set, false, changes + count);
        const size_t adds = list_changes(item->add, paths->add, true, changes + count + sets);
        tree = override_all(builder, tree, changes + count, sets);
        tree = override_all(builder, tree, changes + count + sets, adds);
        count += sets + adds;
        run->show = item->show;
        run->colour = item->colour;
    }
    if (!tree) return NULL;
    const size_t reference = items.count > 1 ? point : 0;
    run->reference = reference == index ? NO_INDEX : reference;
    run->label = make_label(builder, comparison, index, count);
    run->settings = settings_of(builder, changes, count);
    return builder->exhausted ? NULL : tree;
}
