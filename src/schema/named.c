#include "schema/named.h"

#include "base/format.h"
#include "base/spelling.h"
#include "schema/bind.h"
#include "schema/form.h"

#include <stdlib.h>
#include <string.h>

size_t named_find(NamedList list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.names[i].text, name) == 0) return i;
    return NO_INDEX;
}

/* [A, B], and {ends: [A, B]} if `ends` is the shorthand, are both AB. */
static const Node *name_item(Builder *builder, const Field *field, const Node *item) {
    const Schema *schema = field->item->schema;
    const Node *ends = item->kind == NODE_MAPPING && schema && schema->shorthand
                           ? node_get(item, schema->shorthand)
                           : item;
    Buffer name = {0};
    for (size_t i = 0; node_is(ends, NODE_LIST) && i < ends->count; i++) {
        const char *end = ends->items[i]->kind == NODE_SCALAR ? ends->items[i]->text : "";
        for (; *end; end++) buffer_append(&name, *end == '.' ? "_" : end, 1);
    }
    return node_scalar(builder, builder_take(builder, &name), item->where);
}

const Node *field_as_named(Builder *builder, const Field *field, const Node *node, Location where) {
    if (!node && field->fallback) node = field_default(builder, field, where);
    if (!node || field_word(field, node) != NO_INDEX)
        return node_collection(builder, NODE_MAPPING, 0, where);
    if (node->kind != NODE_LIST || !field->listed) return node;
    Node *mapping = node_collection(builder, NODE_MAPPING, node->count, node->where);
    for (size_t i = 0; mapping && i < node->count; i++)
        mapping->entries[i] = (Entry){name_item(builder, field, node->items[i]), node->items[i]};
    return builder->exhausted ? NULL : mapping;
}

static bool is_name_byte(char c, bool first) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           (unsigned char)c >= 0x80 || (!first && c >= '0' && c <= '9');
}

bool key_check(const Field *field, Text name, Diag *diag) {
    const char *text = name.text;
    if (!*text && field->listed) {
        diag_error(diag, name.where, "this item of \"%s\" is not a pair of names", field->key);
        return diag_hint(diag, "write a list of pairs, as [[A, B], [B, C]]");
    }
    if (strlen(text) > NAME_LENGTH_LIMIT) {
        diag_error(diag, name.where, "this name has more bytes than the limit of %d",
                   NAME_LENGTH_LIMIT);
        return diag_hint(diag, "shorten it");
    }
    size_t length = 0;
    while (is_name_byte(text[length], !length)) length++;
    if (length && field->names == NAMES_PRIMED) length += strspn(text + length, "'");
    if (*text && (!text[length] || field->names == NAMES_ANY)) return true;
    diag_error(diag, text_location(name, length), "\"%s\" cannot be a name", text);
    if (length && text[length + strspn(text + length, " ")] && strpbrk(text, ":="))
        return diag_hint(diag, "put a colon and a space after a name: %.*s: %s", (int)length, text,
                         strpbrk(text, ":=") + 1);
    return diag_hint(diag, "start with a letter, and go on with letters, digits and _");
}

/* The names on offer, for a fix. */
typedef struct NameOffer {
    Suggestion near;
    Buffer list;
    size_t count;
} NameOffer;

static void offer_name(NameOffer *offer, const char *name) {
    enum { LISTED = 12 };
    suggestion_offer(&offer->near, name);
    if (offer->count <= LISTED)
        buffer_printf(&offer->list, "%s%s", offer->count ? ", " : "",
                      offer->count < LISTED ? name : "...");
    offer->count++;
}

static bool refuse_offer(NameOffer *offer, const char *groups, Text name, Diag *diag) {
    diag_error(diag, name.where, "there is no \"%.60s\" in %s", name.text, groups);
    if (offer->near.best && same_word(offer->near.best, name.text))
        diag_hint(diag, "did you mean \"%s\"? Letter case counts in names", offer->near.best);
    else if (offer->near.best && strlen(name.text) > 2)
        diag_hint(diag, "did you mean \"%s\"?", offer->near.best);
    else if (offer->count)
        diag_hint(diag, "add it, or choose from %s", buffer_text(&offer->list));
    else
        diag_hint(diag, "add it there first");
    buffer_free(&offer->list);
    return false;
}

bool refuse_name(const char *group, const Node *mapping, Text name, Diag *diag) {
    NameOffer offer = {.near = {.word = name.text}};
    for (size_t i = 0; node_is(mapping, NODE_MAPPING) && i < mapping->count; i++)
        if (strcmp(mapping->entries[i].key->text, name.text) != 0)
            offer_name(&offer, mapping->entries[i].key->text);
    char quoted[NAME_LENGTH_LIMIT];
    format_text(quoted, sizeof quoted, "\"%.60s\"", group);
    return refuse_offer(&offer, quoted, name, diag);
}

/* The struct whose groups references are looked up in. */
typedef struct GroupOwner {
    const Schema *schema;
    const char *bound;
    Diag *diag;
} GroupOwner;

static const Field *group_field(const Schema *schema, const char *group) {
    char key[NAME_LENGTH_LIMIT];
    format_text(key, sizeof key, "%.*s", (int)strcspn(group, "."), group);
    const Field *field = schema_field(schema, key);
    return field && field->type == FIELD_NAMED ? field : NULL;
}

static NamedList group_items(const GroupOwner *owner, const Field *group) {
    return *(const NamedList *)(owner->bound + group->offset);
}

static bool refuse_reference(const GroupOwner *owner, const Field *field, Text name, bool dotted) {
    const Node *mapping = ((const Origin *)owner->bound)->node;
    NameOffer offer = {.near = {.word = name.text}};
    Buffer groups = {0};
    bool dropped = false; /* for a fault of its own, which has been reported */
    for (size_t g = 0; field->groups[g]; g++) {
        if (dotted != (strchr(field->groups[g], '.') != NULL)) continue;
        const Field *group = group_field(owner->schema, field->groups[g]);
        const NamedList items = group_items(owner, group);
        for (size_t i = 0; i < items.count; i++) offer_name(&offer, items.names[i].text);
        buffer_printf(&groups, "%s\"%s\"", groups.length ? " or " : "", group->key);
        dropped |= node_entry_exact(node_get(mapping, group->key), name.text) != NULL;
    }
    if (dropped)
        buffer_free(&offer.list);
    else
        refuse_offer(&offer, buffer_text(&groups), name, owner->diag);
    buffer_free(&groups);
    return false;
}

static bool resolve_reference(const GroupOwner *owner, const Field *field, Reference *reference) {
    const char *text = reference->name.text, *dot = text ? strchr(text, '.') : NULL;
    if (!text || reference->index != NO_INDEX || !group_field(owner->schema, field->groups[0]))
        return true;
    bool dotted = false;
    for (size_t g = 0; field->groups[g]; g++) dotted |= strchr(field->groups[g], '.') != NULL;
    dotted &= dot && dot[1] && strlen(dot) < 10 && !dot[1 + strspn(dot + 1, "0123456789")];
    char name[NAME_LENGTH_LIMIT + 2];
    format_text(name, sizeof name, "%.*s", (int)(dotted ? (size_t)(dot - text) : strlen(text)),
                text);
    for (size_t g = 0; field->groups[g]; g++) {
        if (dotted != (strchr(field->groups[g], '.') != NULL)) continue;
        const size_t index =
            named_find(group_items(owner, group_field(owner->schema, field->groups[g])), name);
        if (index == NO_INDEX) continue;
        *reference =
            (Reference){reference->name, g, index, dotted ? strtoul(dot + 1, NULL, 10) : NO_INDEX};
        return true;
    }
    return refuse_reference(owner, field, (Text){name, reference->name.where}, dotted);
}

static bool resolve_struct(const GroupOwner *owner, const Schema *schema, const char *bound);

/* Bound values are constant to their users, but still the binder's own to fill in. */
static bool resolve_field(const GroupOwner *owner, const Field *field, const char *slot) {
    switch (field->type) {
    case FIELD_REFERENCE: return resolve_reference(owner, field, (Reference *)slot);
    case FIELD_MAPPING: return resolve_struct(owner, field->schema, slot);
    case FIELD_VARIANT: {
        const Variant *variant = (const Variant *)slot;
        if (field->groups && !variant->schema)
            return resolve_reference(owner, field, &((VariantOrName *)slot)->reference);
        return !variant->schema || resolve_struct(owner, variant->schema, variant->params);
    }
    case FIELD_LIST:
    case FIELD_NAMED: {
        const NamedList *named = (const NamedList *)slot;
        const List list =
            field->type == FIELD_LIST ? *(const List *)slot : (List){named->items, named->count};
        bool clean = true;
        for (size_t i = 0; i < list.count; i++)
            clean &= resolve_field(owner, field->item,
                                   (const char *)list.items + i * field_size(field->item));
        return clean;
    }
    default: return true;
    }
}

static bool resolve_struct(const GroupOwner *owner, const Schema *schema, const char *bound) {
    bool clean = true;
    for (size_t i = 0; i < schema->count; i++)
        clean &= resolve_field(owner, &schema->fields[i], bound + schema->fields[i].offset);
    return clean;
}

bool references_resolve(const Schema *schema, void *bound, Diag *diag) {
    bool has_groups = false;
    for (size_t i = 0; i < schema->count; i++) has_groups |= schema->fields[i].type == FIELD_NAMED;
    return !has_groups || resolve_struct(&(GroupOwner){schema, bound, diag}, schema, bound);
}
