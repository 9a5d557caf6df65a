#include "schema/node.h"

#include "schema/schema.h"

#include <string.h>

void *builder_alloc(Builder *builder, size_t count, size_t size) {
    if (builder->exhausted) return NULL;
    const size_t room = ((size_t)BUILDER_MEGABYTES << 20) - builder->spent;
    void *block = NULL;
    if (size && count > room / size) {
        diag_error(builder->diag, NOWHERE, "the scene expands beyond the limit of %d MB",
                   BUILDER_MEGABYTES);
        diag_hint(builder->diag, "use fewer runs or shorter lists");
    } else {
        builder->spent += count * size;
        block = arena_alloc(builder->arena, count, size);
        if (!block) diag_no_memory(builder->diag);
    }
    builder->exhausted = !block;
    return block;
}

char *builder_string(Builder *builder, const char *text, size_t length) {
    char *copy = builder_alloc(builder, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *builder_take(Builder *builder, Buffer *buffer) {
    if (buffer->failed) {
        diag_no_memory(builder->diag);
        builder->exhausted = true;
    }
    char *copy = builder_string(builder, buffer_text(buffer), buffer->length);
    buffer_free(buffer);
    return copy;
}

Node *node_scalar(Builder *builder, const char *text, Location where) {
    Node *node = text ? builder_alloc(builder, 1, sizeof *node) : NULL;
    if (node) *node = (Node){.kind = NODE_SCALAR, .where = where, .text = text};
    return node;
}

Node *node_collection(Builder *builder, NodeKind kind, size_t count, Location where) {
    Node *node = builder_alloc(builder, 1, sizeof *node);
    void *children =
        builder_alloc(builder, count, kind == NODE_LIST ? sizeof(const Node *) : sizeof(Entry));
    if (!node || !children) return NULL;
    *node = (Node){.kind = kind, .where = where, .count = count};
    if (kind == NODE_LIST)
        node->items = children;
    else
        node->entries = children;
    return node;
}

const Node *node_with(Builder *builder, const Node *mapping, Text key, const Node *value) {
    return node_replace(builder, mapping, node_entry(mapping, key.text), key, value);
}

const Node *node_replace(Builder *builder, const Node *mapping, const Entry *old, Text key,
                         const Node *value) {
    if (!mapping || !value) return NULL;
    const Node *name = old ? old->key : node_scalar(builder, key.text, key.where);
    Node *copy = node_collection(builder, NODE_MAPPING, mapping->count + !old, mapping->where);
    if (!name || !copy) return NULL;
    for (size_t i = 0; i < mapping->count; i++) copy->entries[i] = mapping->entries[i];
    copy->entries[old ? (size_t)(old - mapping->entries) : mapping->count] = (Entry){name, value};
    copy->bracketed = mapping->bracketed;
    return copy;
}

const Node *node_without(Builder *builder, const Node *mapping, const char *key) {
    const Entry *old = node_entry(mapping, key);
    if (!old) return mapping;
    Node *copy = node_collection(builder, NODE_MAPPING, mapping->count - 1, mapping->where);
    if (!copy) return NULL;
    for (size_t i = 0, kept = 0; i < mapping->count; i++)
        if (&mapping->entries[i] != old) copy->entries[kept++] = mapping->entries[i];
    copy->bracketed = mapping->bracketed;
    return copy;
}

const Node *node_unquoted(Builder *builder, const Node *node) {
    static const char *const pairs[][2] = {{"“", "”"}, {"‘", "’"}, {"„", "“"},
                                           {"”", "”"}, {"“", "“"}, {"’", "’"},
                                           {"‚", "‘"}, {"«", "»"}, {"»", "«"}};
    if (!node_is(node, NODE_SCALAR) || (unsigned char)*node->text < 0x80) return node;
    const size_t length = strlen(node->text);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const size_t open = strlen(pairs[i][0]), close = strlen(pairs[i][1]);
        if (length <= open + close || strncmp(node->text, pairs[i][0], open) != 0 ||
            strcmp(node->text + length - close, pairs[i][1]) != 0)
            continue;
        Node *bare =
            node_scalar(builder, builder_string(builder, node->text + open, length - open - close),
                        text_location(node_text(node), open));
        if (bare) bare->faulty = node->faulty;
        return bare ? bare : node;
    }
    return node;
}

const char *node_kind_name(const Node *node) {
    static const char *const names[] = {"a single value", "a list", "a mapping"};
    return names[node->kind];
}

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static bool skip_prefix(const char **text, const char *prefix) {
    size_t i = 0;
    while (prefix[i] && lower((*text)[i]) == prefix[i]) i++;
    if (!prefix[i]) *text += i;
    return !prefix[i];
}

/* The next letter, in lower case; each word with two spellings counts as one letter of its own. */
static int next_letter(const char **text) {
    enum { COLOUR = 1000, CENTRE };
    if (lower(**text) == 'c') {
        if (skip_prefix(text, "color") || skip_prefix(text, "colour")) return COLOUR;
        if (skip_prefix(text, "center") || skip_prefix(text, "centre")) return CENTRE;
    }
    return lower(*(*text)++);
}

bool same_key(const char *a, const char *b) {
    for (;;) {
        const int letter = next_letter(&a);
        if (letter != next_letter(&b)) return false;
        if (!letter) return true;
    }
}

const Entry *node_entry(const Node *mapping, const char *key) {
    if (!node_is(mapping, NODE_MAPPING)) return NULL;
    for (size_t i = 0; i < mapping->count; i++)
        if (same_key(mapping->entries[i].key->text, key)) return &mapping->entries[i];
    return NULL;
}

const Entry *node_entry_exact(const Node *mapping, const char *key) {
    if (!node_is(mapping, NODE_MAPPING)) return NULL;
    for (size_t i = 0; i < mapping->count; i++)
        if (*mapping->entries[i].key->text == *key &&
            strcmp(mapping->entries[i].key->text, key) == 0)
            return &mapping->entries[i];
    return NULL;
}

const Node *node_get(const Node *mapping, const char *key) {
    const Entry *entry = node_entry(mapping, key);
    return entry ? entry->value : NULL;
}

bool origin_has(const Origin *origin, const char *key) { return node_get(origin->node, key); }

Location origin_of(const Origin *origin, const char *key) {
    const Node *value = node_get(origin->node, key);
    return value ? value->where : origin->where;
}
