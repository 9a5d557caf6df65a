#include "scene/compare/label.h"

#include "base/format.h"
#include "base/spelling.h"
#include "scene/files.h"
#include "schema/form.h"
#include "schema/named.h"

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
        const char *key = other->steps[last_key(other)].text;
        if (path_step_is_name(path, last) ? strcmp(key, path->steps[last].text) != 0
                                          : !same_key(key, path->steps[last].text))
            continue;
        if (last_key(other) != last) return true;
        for (size_t k = 0; k < last; k++)
            if (!is_index(path->steps[k].text) &&
                !same_key(path->steps[k].text, other->steps[k].text))
                return true;
    }
    return false;
}

static void add_maths_name(const char *step, Buffer *out) {
    char name[NAME_LENGTH_LIMIT + 1];
    const size_t length = strcspn(step, "'");
    format_text(name, sizeof name, "%.*s", (int)min_size(length, sizeof name), step);
    buffer_add(out, "$");
    name_write_tex(name, (unsigned)min_size(strspn(step + length, "'"), 2), out);
    buffer_add(out, "$");
}

/* system.links.2.mass is "mass 2". */
static void add_name(const Path *path, bool in_full, Buffer *out) {
    const size_t last = last_key(path);
    size_t parent = last;
    while (parent && is_index(path->steps[--parent].text)) continue;
    if ((in_full || path_step_is_name(path, parent)) && parent < last)
        buffer_printf(out, "%s ", path->steps[parent].text);
    if (path_step_is_name(path, last))
        add_maths_name(path->steps[last].text, out);
    else
        for (const char *at = path->steps[last].text; *at; at++)
            buffer_append(out, *at == '_' ? " " : at, 1);
    for (size_t i = 0; i < path->count; i++)
        if (is_index(path->steps[i].text) && !same_word(path->steps[i].text, "all"))
            buffer_printf(out, " %s", path->steps[i].text);
}

void label_path(const Path *path, Buffer *out) { add_name(path, false, out); }

void label_total(const Change *change, Buffer *out) {
    enum { SUM_DIGITS = 12 }; /* beyond these, a change of unit leaves only rounding */
    number_describe(change->total.written, change->digits ? change->digits : SUM_DIGITS, out);
    if (*change->total.unit) buffer_printf(out, " %s", change->total.unit);
}

/* Arithmetic such as pi/2 is kept as it was written. */
static bool add_quantity(const Change *change, Buffer *out) {
    const char *text = change->value->text;
    const Quantity quantity = change->given;
    char *end;
    if (parse_double(text, &end) != quantity.written || end == text) return false;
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

/* A label may hold maths and live values, and a file's name is neither. */
static void add_plain(const char *text, Buffer *out) {
    for (; *text; text++) {
        if (strchr("${}", *text)) buffer_append(out, *text == '$' ? "\\" : text, 1);
        buffer_append(out, text, 1);
    }
}

/* {shape: circle, radius: 2} is "circle, radius 2". */
static void flatten(const Node *node, Buffer *out) {
    if (node->kind == NODE_SCALAR) buffer_add(out, node->text);
    for (size_t i = 0; i < node->count && out->length <= LONGEST_VALUE; i++) {
        if (i) buffer_add(out, ", ");
        const char *key = node->kind == NODE_MAPPING ? node->entries[i].key->text : NULL;
        if (key && !same_key(key, "type") && !same_key(key, "shape") && !same_key(key, "method"))
            buffer_printf(out, "%s ", key);
        const Node *child = key ? node->entries[i].value : node->items[i];
        if (key && same_key(key, "file") && child->kind == NODE_SCALAR)
            add_plain(file_base_name(child->text), out);
        else
            flatten(child, out);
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
    return change->type == FIELD_CHOICE || change->type == FIELD_PALETTE ||
           change->type == FIELD_VARIANT;
}

void label_changes(const Change *changes, size_t count, Buffer *out) {
    for (size_t i = 0; i < count; i++) {
        const Change *change = &changes[i];
        if (change->common) continue;
        if (out->length) buffer_add(out, ", ");
        if (change->type == FIELD_FILE && change->value->kind == NODE_SCALAR) {
            add_plain(file_base_name(change->value->text), out);
            continue;
        }
        if (!speaks_for_itself(change)) {
            add_name(change->path, is_ambiguous(changes, count, change->path), out);
            if (change->given.unit && change->type != FIELD_RATE && add_quantity(change, out))
                continue;
            buffer_add(out, change->added ? " + " : " = ");
        }
        add_words(change->value, out);
    }
}
