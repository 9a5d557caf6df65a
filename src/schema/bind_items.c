/* Binds lists, and mappings whose keys the user chooses. */
#include "schema/bind_target.h"

#include "schema/form.h"
#include "schema/named.h"
#include "schema/unknown.h"

#include <string.h>

static size_t most_items(const Field *field) {
    const size_t limit = field->type == FIELD_NAMED ? NAMED_LIMIT : LIST_LIMIT;
    return field->bounds.limited ? (size_t)fmin(field->bounds.high, (double)limit) : limit;
}

static size_t fewest_items(const Field *field) {
    return field->bounds.limited ? (size_t)field->bounds.low + field->bounds.above : 0;
}

static BindResult check_length(BindTarget target, const Node *list, Diag *diag) {
    const size_t most = most_items(target.field), fewest = fewest_items(target.field);
    if (list->count > most) {
        const Node *extra = list->kind == NODE_LIST ? list->items[most] : list->entries[most].key;
        diag_error(diag, extra->where, "\"%s\" has more items than the limit of %zu", target.name,
                   most);
        diag_hint(diag, "shorten the list");
        return BOUND_MENDED;
    }
    if (list->count >= fewest) return BOUND_CLEAN;
    diag_error(diag, list->where, "\"%s\" has too few items", target.name);
    diag_hint(diag, "give it at least %zu", fewest);
    return BOUND_BROKEN;
}

/* A broken item gives way to a default one where there is such a thing, since the others may be
 * known by their numbers; otherwise it is dropped. */
static BindResult bind_items(Binder *binder, BindTarget target, const Node *list, List *out) {
    const Field *item = target.field->item;
    const size_t size = field_size(item), count = min_size(list->count, most_items(target.field));
    char *items = builder_alloc(binder->builder, count, size);
    if (!items) return BOUND_BROKEN;
    *out = (List){items, 0};
    BindResult outcome = BOUND_CLEAN;
    for (size_t i = 0; i < count && !binder->builder->exhausted; i++) {
        const BindTarget next = {item, target.name, list->where, items + out->count * size};
        BindResult result = BOUND_CLEAN;
        if (i && list->items[i] == list->items[i - 1] && outcome == BOUND_CLEAN)
            memcpy(next.parent, next.parent - size, size);
        else
            result = bind_value(binder, next, list->items[i]);
        if (result != BOUND_CLEAN) outcome = BOUND_MENDED;
        if (result == BOUND_BROKEN && target.field->default_count)
            result = bind_value(binder, next, NULL);
        out->count += result != BOUND_BROKEN;
    }
    return out->count < fewest_items(target.field) ? BOUND_BROKEN : outcome;
}

/* In [0,5, 1] the spaces say two numbers, and the commas three. */
static void warn_of_decimal_comma(const Field *item, const Node *list, Diag *diag) {
    const Node *glued = NULL;
    bool spaced = false;
    for (size_t i = 1; field_is_numeric(item) && i < list->count; i++) {
        if (list->items[i]->glued && !glued) glued = list->items[i - 1];
        spaced |= list->items[i]->spaced;
    }
    if (!glued || !spaced) return;
    diag_warning(diag, glued->where,
                 "the comma after this parts two items, but could be a decimal comma");
    diag_hint(diag, "write decimals with a point, and a space after each comma");
}

BindResult bind_list(Binder *binder, BindTarget target, const Node *node) {
    const Field *field = target.field;
    List *out = slot_of(target);
    for (size_t i = 0; node && i < BINDER_MEMORY; i++) {
        if (binder->lists[i].node != node || binder->lists[i].field != field) continue;
        *out = binder->lists[i].list;
        return BOUND_CLEAN;
    }
    const size_t names = binder->references + binder->numbers.named;
    const Node *list = field_as_list(binder->builder, field, node, target.where, &binder->numbers);
    if (!list) return BOUND_BROKEN;
    if (list->kind != NODE_LIST) {
        refuse_shape(target, list, "a list of points", binder->builder->diag);
        return outcome_of(diag_hint(binder->builder->diag, "write it as [[0, 0], [1, 0.5]]"));
    }
    warn_of_decimal_comma(field->item, list, binder->builder->diag);
    BindResult outcome = check_length(target, list, binder->builder->diag);
    outcome = worse(outcome, bind_items(binder, target, list, out));
    if (outcome == BOUND_CLEAN && node && binder->references + binder->numbers.named == names)
        binder->lists[binder->lists_bound++ % BINDER_MEMORY] =
            (struct BoundList){field, node, *out};
    return outcome;
}

/* An item that is broken is dropped. */
BindResult bind_named(Binder *binder, BindTarget target, const Node *node) {
    const Field *field = target.field;
    Diag *diag = binder->builder->diag;
    const Node *mapping = field_as_named(binder->builder, field, node, target.where);
    if (!mapping) return BOUND_BROKEN;
    if (mapping->kind != NODE_MAPPING) {
        refuse_shape(target, node, "a mapping from names", diag);
        if (node->kind == NODE_SCALAR && strchr(node->text, '='))
            return outcome_of(
                diag_hint(diag, "put a colon and a space after each name, in place of ="));
        return outcome_of(diag_hint(diag, "give each item a name, as {a: ..., b: ...}"));
    }
    BindResult outcome = check_length(target, mapping, diag);
    if (outcome == BOUND_BROKEN) return outcome;
    const size_t size = field_size(field->item),
                 count = min_size(mapping->count, most_items(field));
    char *items = builder_alloc(binder->builder, count, size);
    Text *names = builder_alloc(binder->builder, count, sizeof *names);
    if (!items || !names) return BOUND_BROKEN;
    NamedList *out = slot_of(target);
    *out = (NamedList){items, 0, names};
    for (size_t i = 0; i < count; i++) {
        const Text name = names[out->count] = node_text(mapping->entries[i].key);
        const size_t earlier = node->kind == NODE_LIST ? named_find(*out, name.text) : NO_INDEX;
        BindResult result = BOUND_BROKEN;
        if (earlier != NO_INDEX)
            refuse_repeat(name, names[earlier].where, diag);
        else if (key_check(field, name, diag))
            result = bind_value(
                binder, (BindTarget){field->item, name.text, name.where, items + out->count * size},
                mapping->entries[i].value);
        if (result != BOUND_CLEAN) outcome = BOUND_MENDED;
        out->count += result != BOUND_BROKEN;
    }
    return out->count < fewest_items(field) ? BOUND_BROKEN : outcome;
}
