#include "scene/compare/label.h"

#include "base/format.h"
#include "base/spelling.h"
#include "schema/form.h"
#include "schema/value.h"

#include <string.h>

enum { LONGEST_VALUE = 48 }; /* bytes */

static bool is_index(const char *step) {
    return same_word(step, "all") || !step[strspn(step, "0123456789")];
}

/* The step that holds the path's last key. */
static size_t last_key(const Path *path) {
    size_t last = path->count - 1;
    while (last && is_index(path->steps[last].text)) last--;
    return last;
}

/* Whether another path would read the same without the key that it lies under. */
static bool is_ambiguous(const Change *changes, size_t count, const Path *path) {
    const size_t last = last_key(path);
    for (size_t i = 0; i < count; i++) {
        const Path *other = changes[i].path;
        if (!same_key(other->steps[last_key(other)].text, path->steps[last].text)) continue;
        if (last_key(other) != last) return true;
        for (size_t k = 0; k < last; k++)
            if (!is_index(path->steps[k].text) &&
                !same_key(path->steps[k].text, other->steps[k].text))
                return true;
    }
    return false;
}

/* system.links.2.mass is "mass 2". */
static void add_name(const Path *path, bool in_full, Buffer *out) {
    const size_t last = last_key(path);
    size_t parent = last;
    while (parent && is_index(path->steps[--parent].text)) continue;
    if (in_full && parent < last) buffer_printf(out, "%s ", path->steps[parent].text);
    for (const char *at = path->steps[last].text; *at; at++)
        buffer_append(out, *at == '_' ? " " : at, 1);
    for (size_t i = 0; i < path->count; i++)
        if (is_index(path->steps[i].text) && !same_word(path->steps[i].text, "all"))
            buffer_printf(out, " %s", path->steps[i].text);
}

/* Arithmetic such as pi/2 is kept as it was written. */
static bool add_quantity(const Change *change, Buffer *out) {
    const char *text = change->value->text;
    Diag quiet = {0};
    Quantity quantity;
    const bool read =
        quantity_parse(node_text(change->value), change->dimension, &quantity, &quiet);
    out->failed |= quiet.out_of_memory;
    diag_free(&quiet);
    char *end;
    if (!read || parse_double(text, &end) != quantity.written || end == text) return false;
    if (change->added)
        buffer_add(out, quantity.written < 0 ? " − " : " + ");
    else
        buffer_add(out, quantity.written < 0 ? " = −" : " = ");
    number_describe(fabs(quantity.written), change->digits ? change->digits : 15, out);
    const bool angular =
        change->dimension == DIM_ANGLE || change->dimension == DIM_ANGULAR_VELOCITY;
    const char *unit =
        *quantity.unit || angular ? quantity.unit : dimension_unit(change->dimension);
    if (strncmp(unit, "deg", 3) == 0)
        buffer_printf(out, "°%s", unit + strcspn(unit, "/"));
    else if (*unit)
        buffer_printf(out, "%s%s", strncmp(unit, "°", strlen("°")) ? " " : "", unit);
    return true;
}

/* {shape: circle, radius: 2} is "circle, radius 2". */
static void flatten(const Node *node, Buffer *out) {
    if (node->kind == NODE_SCALAR) buffer_add(out, node->text);
    for (size_t i = 0; i < node->count && out->length <= LONGEST_VALUE; i++) {
        if (i) buffer_add(out, ", ");
        const char *key = node->kind == NODE_MAPPING ? node->entries[i].key->text : NULL;
        if (key && !same_key(key, "type") && !same_key(key, "shape") && !same_key(key, "method"))
            buffer_printf(out, "%s ", key);
        flatten(key ? node->entries[i].value : node->items[i], out);
    }
}

static void add_words(const Node *node, Buffer *out) {
    Buffer words = {0};
    flatten(node, &words);
    const char *text = buffer_text(&words);
    size_t length = words.length;
    if (length > LONGEST_VALUE && !strpbrk(text, "${")) {
        length = LONGEST_VALUE;
        while (((unsigned char)text[length] & 0xC0) == 0x80) length--;
    }
    buffer_append(out, text, length);
    if (length < words.length) buffer_add(out, "…");
    out->failed |= words.failed;
    buffer_free(&words);
}

/* "rk4" and "cycloid" need no key before them; "none" and "16" do. */
static bool speaks_for_itself(const Change *change) {
    const Node *value = change->value;
    if (value->kind == NODE_SCALAR &&
        (words_find(WORDS("true", "false", "none", "auto"), value->text) != NO_INDEX ||
         is_index(value->text)))
        return false;
    if (change->type == FIELD_MAPPING) return value->kind == NODE_MAPPING && value->count;
    return change->type == FIELD_CHOICE || change->type == FIELD_VARIANT;
}

void label_changes(const Change *changes, size_t count, Buffer *out) {
    for (size_t i = 0; i < count; i++) {
        const Change *change = &changes[i];
        if (change->common) continue;
        if (out->length) buffer_add(out, ", ");
        if (!speaks_for_itself(change)) {
            add_name(change->path, is_ambiguous(changes, count, change->path), out);
            const bool numeric = change->type == FIELD_REAL || change->type == FIELD_INTEGER;
            if (numeric && change->value->kind == NODE_SCALAR && add_quantity(change, out))
                continue;
            buffer_add(out, change->added ? " + " : " = ");
        }
        add_words(change->value, out);
    }
}
