#include "schema/merge.h"

#include "schema/form.h"
#include "schema/named.h"
#include "schema/path.h"

static const Node *carry_over(Builder *builder, const Node *node, const Field *from,
                              const Field *to) {
    if (from->type != to->type) return node;
    if (from->type == FIELD_MAPPING && node->kind == NODE_MAPPING)
        return node_change_kind(builder, node, from->schema, to->schema);
    if (from->type != FIELD_LIST) return node;
    const Node *list = field_as_list(builder, from, node, node->where, NULL);
    if (!node_is(list, NODE_LIST)) return list;
    Node *copy = node_collection(builder, NODE_LIST, list->count, list->where);
    for (size_t i = 0; copy && i < list->count; i++)
        copy->items[i] = carry_over(builder, list->items[i], from->item, to->item);
    return builder->exhausted ? NULL : copy;
}

const Node *node_change_kind(Builder *builder, const Node *mapping, const Schema *from,
                             const Schema *to) {
    if (!from || !to || from == to) return mapping;
    const Node *result = mapping;
    for (size_t i = 0; result && i < mapping->count; i++) {
        const Entry entry = mapping->entries[i];
        const Field *old = schema_field(from, entry.key->text);
        const Field *new = schema_field(to, entry.key->text);
        if (old && new)
            result = node_with(builder, result, node_text(entry.key),
                               carry_over(builder, entry.value, old, new));
        else if (old)
            result = node_without(builder, result, entry.key->text);
    }
    return result;
}

static const Entry *find_entry(const Field *root, const Field *field, const Node *mapping,
                               const char *key) {
    if (field->type == FIELD_NAMED) return node_entry_exact(mapping, key);
    return field->type == FIELD_NODE ? path_entry(root, mapping, key) : node_entry(mapping, key);
}

static const Node *merge(Builder *builder, const Field *root, const Field *field, const Node *base,
                         const Node *over) {
    if (!base || !over || !field || field_word(field, over) != NO_INDEX ||
        field_takes_name(field, over))
        return over;
    const Schema *schema = NULL;
    if (field->type == FIELD_MAPPING || field->type == FIELD_VARIANT) {
        base = field_as_mapping(builder, field, base, base->where);
        over = field_as_mapping(builder, field, over, over->where);
        schema = field_schema(field, base);
        if (field->kinds && node_is(base, NODE_MAPPING) && node_get(over, field->kinds->key)) {
            base = node_change_kind(builder, base, schema, field_kind(field, over));
            schema = field_kind(field, over);
        }
    } else if (field->type == FIELD_NAMED) {
        base = field_as_named(builder, field, base, base->where);
    } else if (field->type != FIELD_NODE) {
        return over;
    }
    if (builder->exhausted) return NULL;
    if (!node_is(base, NODE_MAPPING) || !node_is(over, NODE_MAPPING)) return over;

    Node *merged = node_collection(builder, NODE_MAPPING, base->count + over->count, over->where);
    if (!merged) return NULL;
    merged->count = base->count;
    for (size_t i = 0; i < base->count; i++) merged->entries[i] = base->entries[i];
    for (size_t i = 0; i < over->count; i++) {
        const Entry entry = over->entries[i];
        const char *key = entry.key->text;
        /* A key that `over` repeats stays repeated, for binding to report. */
        const bool repeated = find_entry(root, field, over, key) != &over->entries[i];
        const Entry *old = repeated ? NULL : find_entry(root, field, base, key);
        const Field *child = field->type == FIELD_NAMED ? field->item : schema_field(schema, key);
        merged->entries[old ? (size_t)(old - base->entries) : merged->count++] =
            (Entry){entry.key, merge(builder, root, child, old ? old->value : NULL, entry.value)};
    }
    return builder->exhausted ? NULL : merged;
}

const Node *node_merge(Builder *builder, const Field *root, const Node *base, const Node *over) {
    return merge(builder, root, root, base, over);
}
