#include "schema/path.h"

#include "base/format.h"
#include "base/spelling.h"
#include "schema/form.h"
#include "schema/merge.h"
#include "schema/named.h"
#include "schema/unknown.h"

#include <string.h>

static bool refuse_path(Text text, Diag *diag) {
    diag_error(diag, text.where, "\"%.80s\" is not a path", text.text);
    return diag_hint(diag, "join keys and item numbers with dots, as system.links.2.angle");
}

/* A bit for each step of the path that is a name of the user's, under any kind of a variant. */
static uint32_t find_names(const Field *field, const char *path) {
    if (!field || !*path) return 0;
    const size_t length = strcspn(path, ".");
    const char *rest = path + length + (path[length] == '.');
    if (field->type == FIELD_LIST || field->type == FIELD_NAMED)
        return find_names(field->item, rest) << 1 | (field->type == FIELD_NAMED);
    char key[NAME_LENGTH_LIMIT];
    format_text(key, sizeof key, "%.*s", (int)min_size(length, sizeof key), path);
    uint32_t names = find_names(schema_field(field->schema, key), rest);
    for (size_t i = 0; field->kinds && i < field->kinds->count; i++)
        names |= find_names(schema_field(field->kinds->schemas[i], key), rest);
    return names << 1;
}

static bool same_path(const Field *root, const char *a, const char *b) {
    if (!same_key(a, b)) return false;
    for (uint32_t names = find_names(root, a); names; names >>= 1) {
        const size_t length = strcspn(a, "."), other = strcspn(b, ".");
        if (names & 1 && (length != other || memcmp(a, b, length) != 0)) return false;
        a += length + (a[length] == '.');
        b += other + (b[other] == '.');
    }
    return true;
}

const Entry *path_entry(const Field *root, const Node *mapping, const char *path) {
    for (size_t i = 0; node_is(mapping, NODE_MAPPING) && i < mapping->count; i++)
        if (same_path(root, mapping->entries[i].key->text, path)) return &mapping->entries[i];
    return NULL;
}

bool path_parse(Builder *builder, const Field *root, Text text, Path *out) {
    size_t count = 1;
    for (const char *at = text.text; *at; at++) count += *at == '.';
    if (strpbrk(text.text, "[]")) return refuse_path(text, builder->diag);
    if (count > PATH_DEPTH_LIMIT) {
        diag_error(builder->diag, text.where, "the path has more steps than the limit of %d",
                   PATH_DEPTH_LIMIT);
        return diag_hint(builder->diag, "name one key, as system.links.2.angle");
    }
    Text *steps = builder_alloc(builder, count, sizeof *steps);
    char *copy = builder_string(builder, text.text, strlen(text.text));
    if (!steps || !copy) return false;
    for (size_t i = 0, start = 0; i < count; i++) {
        const size_t length = strcspn(copy + start, ".");
        if (!length) return refuse_path(text, builder->diag);
        copy[start + length] = '\0';
        steps[i] = (Text){copy + start, text_location(text, start)};
        start += length + 1;
    }
    *out = (Path){text, steps, count, find_names(root, text.text)};
    return true;
}

size_t step_number(const char *step) {
    size_t number = 0;
    for (; *step >= '0' && *step <= '9'; step++)
        number = min_size(number * 10 + (size_t)(*step - '0'), INT32_MAX);
    return *step ? NO_INDEX : number;
}

bool path_covers(const Path *outer, const Path *inner) {
    if (outer->count > inner->count) return false;
    for (size_t i = 0; i < outer->count; i++) {
        const char *a = outer->steps[i].text, *b = inner->steps[i].text;
        const size_t number = step_number(b);
        const bool covers = path_step_is_name(inner, i) ? !strcmp(a, b) || !strcmp(a, "all")
                            : number == NO_INDEX        ? same_key(a, b)
                                                 : same_word(a, "all") || step_number(a) == number;
        if (!covers) return false;
    }
    return true;
}

typedef struct Walk {
    Builder *builder;
    const Field *root;
    const Path *path;
    Edit edit;
} Walk;

/* Each of these gives `node` with the edit made at the steps from `depth` on. */
static const Node *descend(const Walk *walk, const Field *field, const Node *node, size_t depth);

static const char *name_before(const Walk *walk, size_t depth) {
    return depth ? walk->path->steps[depth - 1].text : "scene";
}

static const Node *refuse_step(const Walk *walk, size_t depth, const char *fix) {
    const Text step = walk->path->steps[depth];
    diag_error(walk->builder->diag, step.where, "\"%.60s\" has no \"%.60s\" inside it",
               name_before(walk, depth), step.text);
    diag_hint(walk->builder->diag, "%s", fix);
    return NULL;
}

static const Node *change_kind(const Walk *walk, const Field *field, const Node *mapping,
                               size_t depth) {
    const Field word = {.key = field->kinds->key, .type = FIELD_CHOICE};
    const Node *changed = node_with(walk->builder, mapping, walk->path->steps[depth],
                                    descend(walk, &word, node_get(mapping, word.key), depth + 1));
    if (!changed) return NULL;
    return node_change_kind(walk->builder, changed, field_kind(field, mapping),
                            field_kind(field, changed));
}

static const Node *into_mapping(const Walk *walk, const Field *field, const Node *node,
                                size_t depth) {
    Builder *builder = walk->builder;
    const Text step = walk->path->steps[depth];
    const Node *mapping = field_as_mapping(builder, field, node, step.where);
    if (!mapping) return NULL;
    if (mapping->kind != NODE_MAPPING)
        return refuse_step(walk, depth,
                           "the scene does not write it as a mapping; mend that first");
    if (field->kinds && same_key(field->kinds->key, step.text))
        return change_kind(walk, field, mapping, depth);
    const Schema *schema = field_schema(field, mapping);
    const Field *child = schema_field(schema, step.text);
    if (!child) {
        if (schema)
            refuse_key(field, schema, step, builder->diag);
        else
            refuse_kind(field, name_before(walk, depth), mapping, builder->diag);
        return NULL;
    }
    return node_with(builder, mapping, step,
                     descend(walk, child, node_get(mapping, step.text), depth + 1));
}

static bool find_items(const Walk *walk, const Node *list, size_t depth, size_t *first,
                       size_t *end) {
    Diag *diag = walk->builder->diag;
    const Text step = walk->path->steps[depth];
    const char *name = name_before(walk, depth);
    const bool all = same_word(step.text, "all");
    const size_t number = step_number(step.text);
    *first = all ? 0 : number - 1;
    *end = all ? list->count : number;
    if (!all && number == NO_INDEX) {
        diag_error(diag, step.where, "\"%.60s\" is a list, so a number must follow it", name);
        return diag_hint(diag, "write %.60s.1.%.60s for the first, or %.60s.all.%.60s for them all",
                         name, step.text, name, step.text);
    }
    if (*first < list->count) return true;
    if (!list->count) {
        diag_error(diag, step.where, "\"%.60s\" has no items", name);
        return diag_hint(diag, "set the whole list, as %.60s=[...]", name);
    }
    diag_error(diag, step.where, "\"%.60s\" has no item %.20s", name, step.text);
    return diag_hint(diag, "its items count from 1 to %zu", list->count);
}

static const Node *into_items(const Walk *walk, const Field *item, const Node *list, size_t depth) {
    size_t first, end;
    if (!list) return NULL;
    if (list->kind != NODE_LIST)
        return refuse_step(walk, depth, "the scene does not write it as a list; set all of it");
    if (!find_items(walk, list, depth, &first, &end)) return NULL;
    Node *copy = node_collection(walk->builder, NODE_LIST, list->count, list->where);
    for (size_t i = 0; copy && i < list->count; i++) {
        if (i < first || i >= end)
            copy->items[i] = list->items[i];
        else if (i > first && list->items[i] == list->items[i - 1])
            copy->items[i] = copy->items[i - 1];
        else
            copy->items[i] = descend(walk, item, list->items[i], depth + 1);
        if (!copy->items[i]) return NULL;
    }
    return copy;
}

/* From an item whose count is a parameter on, which item a number means would depend on it. */
static bool has_fixed_number(const Walk *walk, const Node *list, const char *repeat, size_t depth) {
    const Text step = walk->path->steps[depth];
    const size_t number = step_number(step.text);
    if (number == NO_INDEX ||
        (depth + 1 < walk->path->count && same_key(walk->path->steps[depth + 1].text, repeat)))
        return true;
    for (size_t i = 0; i < min_size(number, list->count); i++) {
        const Node *count = node_get(list->items[i], repeat);
        Quantity quantity;
        if (!node_is(count, NODE_SCALAR) ||
            quantity_try(node_text(count), DIM_ANY, NULL, &quantity, walk->builder))
            continue;
        diag_error(walk->builder->diag, step.where,
                   "item %zu of \"%.60s\" is repeated %.60s times, so it has no fixed number",
                   i + 1, name_before(walk, depth), count->text);
        return diag_hint(walk->builder->diag,
                         "write \"all\" here, or put the item to change first, on its own");
    }
    return true;
}

static const Node *into_list(const Walk *walk, const Field *field, const Node *node, size_t depth) {
    const Path *path = walk->path;
    const Node *list = field_as_list(walk->builder, field, node, path->steps[depth].where, NULL);
    const char *repeat = field->item->schema ? field->item->schema->repeat : NULL;
    const char *name = name_before(walk, depth);
    if (node && node_is(list, NODE_LIST) && repeat && depth + 2 == path->count &&
        same_key(path->steps[depth + 1].text, repeat) &&
        list->count > (node->kind == NODE_LIST ? node->count : 1)) {
        diag_warning(walk->builder->diag, path->whole.where,
                     "\"%.60s\" is written out as %zu items first, so this adds to them", name,
                     list->count);
        diag_hint(walk->builder->diag, "to change their number set the whole list, as [{%s: 50}]",
                  repeat);
    }
    if (repeat && node_is(list, NODE_LIST) && !has_fixed_number(walk, list, repeat, depth))
        return NULL;
    return into_items(walk, field->item, list, depth);
}

static const Node *into_point(const Walk *walk, const Field *field, const Node *node,
                              size_t depth) {
    const Field side = {.type = field->type == FIELD_PLACE ? FIELD_VARYING : FIELD_REAL,
                        .dimension = field->type == FIELD_PLACE ? DIM_LENGTH : field->dimension};
    if (!node && field->fallback)
        node = field_default(walk->builder, field, walk->path->steps[depth].where);
    if (!node_is(node, NODE_LIST) || step_number(walk->path->steps[depth].text) == NO_INDEX)
        return refuse_step(walk, depth, "set the whole point as [x, y], or its item 1 or 2");
    return into_items(walk, &side, node, depth);
}

static const Node *into_entry(const Walk *walk, const Field *field, const Node *mapping,
                              const Entry *entry, size_t depth) {
    return node_replace(walk->builder, mapping, entry, walk->path->steps[depth],
                        descend(walk, field->item, entry ? entry->value : NULL, depth + 1));
}

/* A path that ends at a new name adds it, but one cannot go on through a name that is not there. */
static const Node *into_named(const Walk *walk, const Field *field, const Node *node,
                              size_t depth) {
    const Text step = walk->path->steps[depth];
    const Node *mapping = field_as_named(walk->builder, field, node, step.where);
    if (!mapping) return NULL;
    if (mapping->kind != NODE_MAPPING)
        return refuse_step(walk, depth,
                           "the scene does not write it as a mapping; mend that first");
    const Entry *entry = node_entry_exact(mapping, step.text);
    if (!entry && strcmp(step.text, "all") == 0 && mapping->count) {
        Node *copy = node_collection(walk->builder, NODE_MAPPING, mapping->count, mapping->where);
        for (size_t i = 0; copy && i < mapping->count; i++) {
            const Entry old = mapping->entries[i];
            copy->entries[i] = (Entry){old.key, descend(walk, field->item, old.value, depth + 1)};
            if (!copy->entries[i].value) return NULL;
        }
        return copy;
    }
    if (entry || depth + 1 == walk->path->count)
        return into_entry(walk, field, mapping, entry, depth);
    refuse_name(name_before(walk, depth), mapping, step, walk->builder->diag);
    return NULL;
}

/* The keys of a free mapping are paths themselves, so the rest of this path is one key; unless it
 * goes on into a mapping that is there, as into the count of a sweep's range. */
static const Node *into_free(const Walk *walk, const Field *field, const Node *node, size_t depth) {
    const Path *path = walk->path;
    Text key = path->steps[depth];
    if (!node_is(node, NODE_MAPPING))
        node = node_collection(walk->builder, NODE_MAPPING, 0, key.where);
    const char *rest = path->whole.text + (key.text - path->steps[0].text);
    for (size_t end = depth + 1; node; end++) {
        const bool last = end == path->count;
        key.text =
            last ? rest
                 : builder_string(walk->builder, rest,
                                  (size_t)(path->steps[end].text - path->steps[depth].text) - 1);
        if (!key.text) break;
        const Entry *entry = path_entry(walk->root, node, key.text);
        const Node *old = entry ? entry->value : NULL;
        if (last || node_is(old, NODE_MAPPING))
            return node_replace(walk->builder, node, entry, key, descend(walk, field, old, end));
    }
    return NULL;
}

static const Node *descend(const Walk *walk, const Field *field, const Node *node, size_t depth) {
    if (depth == walk->path->count)
        return walk->edit.make(walk->edit.context, walk->builder, field, node);
    switch (field->type) {
    case FIELD_MAPPING:
    case FIELD_VARIANT: return into_mapping(walk, field, node, depth);
    case FIELD_LIST: return into_list(walk, field, node, depth);
    case FIELD_NAMED: return into_named(walk, field, node, depth);
    case FIELD_PALETTE:
        return node_is(node, NODE_LIST) ? into_list(walk, &palette_list_field, node, depth)
                                        : refuse_step(walk, depth, "set the whole list of colours");
    case FIELD_PLACE:
    case FIELD_POINT: return into_point(walk, field, node, depth);
    case FIELD_NODE: return into_free(walk, field, node, depth);
    default: return refuse_step(walk, depth, "it is a single value, so end the path there");
    }
}

const Node *path_edit(Builder *builder, const Field *field, const Node *tree, const Path *path,
                      Edit edit) {
    const Walk walk = {builder, field, path, edit};
    const Node *edited = descend(&walk, field, tree, 0);
    return builder->exhausted ? NULL : edited;
}
