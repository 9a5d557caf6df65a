#include "scene/yaml/collection.h"

#include "scene/yaml/yaml.h"
#include "schema/unknown.h"

#include <string.h>

bool refuse_yaml_limit(Diag *diag, Location where, const char *what, int limit) {
    diag_error(diag, where, "%s than the limit of %d", what, limit);
    return diag_hint(diag, "write the scene more plainly");
}

/* Reports a value that a comma inside brackets has cut, and marks its first piece. */
static bool refuse_cut(Builder *builder, YamlItem *first, const YamlItem *last) {
    const int length = (int)min_size((size_t)(last->end - first->start.at), 200);
    if (last->node->glued &&
        strspn(first->node->text, "+-0123456789") == strlen(first->node->text)) {
        diag_error(builder->diag, first->start.where, "a comma splits the number %.*s in two",
                   length, first->start.at);
        diag_hint(builder->diag, "write decimals with a point: %.60s.%.60s", first->node->text,
                  last->node->text);
    } else {
        diag_error(builder->diag, first->start.where, "a comma cuts this short at \"%.60s\"",
                   first->node->text);
        diag_hint(builder->diag, "if it is one value, put it in quotes: '%.*s'", length,
                  first->start.at);
    }
    Node *mark = node_scalar(builder, first->node->text, first->node->where);
    if (mark) mark->faulty = true;
    first->node = mark;
    return mark;
}

static int open_parentheses(const YamlItem *piece) {
    int open = 0;
    for (const char *at = piece->bare ? piece->node->text : ""; *at; at++)
        open += (*at == '(') - (*at == ')');
    return open;
}

/* How many of the pieces that follow the first close a parenthesis that it leaves open. */
static size_t cut_items(const YamlItem *pieces, size_t count) {
    int open = open_parentheses(&pieces[0]);
    for (size_t i = 1; open > 0 && i < min_size(count, 16) && pieces[i].bare; i++) {
        open += open_parentheses(&pieces[i]);
        if (open <= 0) return i;
    }
    return 0;
}

static bool fill_list(Builder *builder, Node *list, YamlItem *pieces) {
    const size_t count = list->count;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t cut = list->bracketed ? cut_items(&pieces[i], count - i) : 0;
        if (cut && !refuse_cut(builder, &pieces[i], &pieces[i + cut])) return false;
        list->items[list->count++] = pieces[i].node;
        i += cut;
    }
    return true;
}

/* A key with no colon after it and none inside it: the rest of the value before. */
static bool is_fragment(const YamlItem pair[2]) {
    return pair[0].bare && pair[1].bare && node_is_blank(pair[1].node) &&
           pair[0].end[strspn(pair[0].end, " ")] != ':' && !strchr(pair[0].node->text, ':');
}

static bool add_entry(Builder *builder, Node *mapping, const YamlItem pair[2]) {
    const Node *key = node_unquoted(builder, pair[0].node), *value = pair[1].node;
    if (key->kind != NODE_SCALAR) {
        diag_error(builder->diag, pair[0].start.where, "a key cannot be %s", node_kind_name(key));
        return diag_hint(builder->diag, "put text in single quotes if it holds { or [");
    }
    if (same_key(key->text, "type") || same_key(key->text, "shape"))
        value = node_unquoted(builder, value);
    /* Keys that differ only in letter case may be names of the user's, so binding judges those. */
    const Entry *old = node_entry_exact(mapping, key->text);
    if (old)
        refuse_repeat((Text){key->text, pair[0].start.where}, old->key->where, builder->diag);
    else
        mapping->entries[mapping->count++] = (Entry){key, value};
    return true;
}

static bool fill_mapping(Builder *builder, Node *mapping, YamlItem *pieces) {
    const size_t count = 2 * mapping->count;
    mapping->count = 0;
    for (size_t i = 0; i < count;) {
        size_t next = i + 2;
        if (mapping->bracketed && pieces[i + 1].bare && !node_is_blank(pieces[i + 1].node))
            while (next < count && is_fragment(&pieces[next])) next += 2;
        if (next > i + 2 && !refuse_cut(builder, &pieces[i + 1], &pieces[next - 2])) return false;
        if (!add_entry(builder, mapping, &pieces[i])) return false;
        i = next;
    }
    return true;
}

/* Letter case is ignored, except in a name so short that it is likely the user's: m and M. */
static bool has_key(const Node *mapping, const char *key) {
    const char *dot = strrchr(key, '.');
    return strlen(dot ? dot + 1 : key) <= 2 ? node_entry_exact(mapping, key)
                                            : node_entry(mapping, key);
}

/* The mapping's own keys win, and then the earlier of those merged. */
static const Node *apply_merge(Builder *builder, const Node *mapping) {
    const Node *merged = node_get(mapping, "<<");
    if (!merged) return mapping;
    const Node *own = node_without(builder, mapping, "<<");
    const Node *const *sources = merged->kind == NODE_LIST ? merged->items : &merged;
    const size_t count = merged->kind == NODE_LIST ? merged->count : 1;
    size_t room = mapping->count;
    for (size_t i = 0; i < count; i++) room = min_size(room + sources[i]->count, YAML_KEY_LIMIT);
    Node *all = node_collection(builder, NODE_MAPPING, room, mapping->where);
    if (!own || !all) return NULL;
    all->count = own->count;
    memcpy(all->entries, own->entries, own->count * sizeof(Entry));
    for (size_t i = 0; i < count; i++) {
        const Node *source = sources[i];
        if (source->kind != NODE_MAPPING) {
            diag_error(builder->diag, node_entry(mapping, "<<")->key->where,
                       "<< merges mappings, and this is %s", node_kind_name(source));
            diag_hint(builder->diag, "give it the alias of a mapping, as <<: *link");
            continue;
        }
        for (size_t k = 0; k < source->count; k++) {
            if (has_key(all, source->entries[k].key->text)) continue;
            if (all->count == YAML_KEY_LIMIT) {
                refuse_yaml_limit(builder->diag, mapping->where, "this mapping has more keys",
                                  YAML_KEY_LIMIT);
                return NULL;
            }
            all->entries[all->count++] = source->entries[k];
        }
    }
    return all;
}

const Node *collection_make(Builder *builder, NodeKind kind, bool bracketed, YamlItem *pieces,
                            size_t count, Location where) {
    const bool is_list = kind == NODE_LIST;
    Node *node = node_collection(builder, kind, is_list ? count : count / 2, where);
    if (!node) return NULL;
    node->bracketed = bracketed;
    if (!(is_list ? fill_list : fill_mapping)(builder, node, pieces)) return NULL;
    return is_list ? node : apply_merge(builder, node);
}
