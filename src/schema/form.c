#include "schema/form.h"

#include "base/spelling.h"
#include "schema/value.h"

#include <string.h>

static const Field palette_colour = {.type = FIELD_COLOUR};
const Field palette_list_field = {FIELD("map", FIELD_LIST, PaletteSpec, colours),
                                  .item = &palette_colour, .bounds = BETWEEN(2, 256)};

const Field *schema_field(const Schema *schema, const char *key) {
    for (size_t i = 0; schema && i < schema->count; i++)
        if (same_key(schema->fields[i].key, key)) return &schema->fields[i];
    return NULL;
}

size_t words_find(const char *const *words, const char *text) {
    for (size_t i = 0; words && words[i]; i++)
        if (same_word(words[i], text)) return i;
    if (same_word(text, "yes") || same_word(text, "on")) text = "true";
    if (same_word(text, "no") || same_word(text, "off")) text = "false";
    for (size_t i = 0; words && words[i]; i++)
        if (same_key(words[i], text)) return i;
    return NO_INDEX;
}

void words_list(const char *const *words, Buffer *out) {
    for (size_t i = 0; words && words[i]; i++)
        buffer_printf(out, "%s%s", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
}

size_t field_word(const Field *field, const Node *node) {
    return field->words && node_is(node, NODE_SCALAR) ? words_find(field->words, node->text)
                                                      : NO_INDEX;
}

const Schema *field_kind(const Field *field, const Node *mapping) {
    const Node *word = node_get(mapping, field->kinds->key);
    const char *name = !word ? field->fallback : node_is(word, NODE_SCALAR) ? word->text : NULL;
    for (size_t i = 0; name && i < field->kinds->count; i++)
        if (same_word(field->kinds->schemas[i]->name, name)) return field->kinds->schemas[i];
    return NULL;
}

bool field_takes_name(const Field *field, const Node *node) {
    if (field->type != FIELD_VARIANT || !field->groups || !node_is(node, NODE_SCALAR)) return false;
    for (size_t i = 0; i < field->kinds->count; i++)
        if (same_word(field->kinds->schemas[i]->name, node->text)) return false;
    return true;
}

const Schema *field_schema(const Field *field, const Node *mapping) {
    return field->type == FIELD_VARIANT ? field_kind(field, mapping) : field->schema;
}

bool field_is_compound(const Field *field) {
    return field->type == FIELD_POINT || field->type == FIELD_MAPPING ||
           field->type == FIELD_VARIANT || field->type == FIELD_LIST || field->type == FIELD_NODE ||
           field->type == FIELD_NAMED || field->type == FIELD_PLACE || field->type == FIELD_PALETTE;
}

bool field_is_numeric(const Field *field) {
    return field->type == FIELD_REAL || field->type == FIELD_INTEGER || field->type == FIELD_RATE ||
           field->type == FIELD_VARYING || field->type == FIELD_FORMULA;
}

bool field_defaults_to_empty(const Field *field) {
    if (field->required || field->fallback) return false;
    if (field->type == FIELD_LIST || field->type == FIELD_NAMED)
        return field->bounds.low <= (double)field->default_count;
    for (size_t i = 0; field->type == FIELD_MAPPING && i < field->schema->count; i++)
        if (field->schema->fields[i].required) return false;
    return field->type == FIELD_MAPPING;
}

/* The length of the text before the first of `stops` that is outside any brackets. */
static size_t span_outside(const char *text, size_t length, const char *stops) {
    int depth = 0;
    for (size_t i = 0; i < length; i++) {
        if (!depth && strchr(stops, text[i])) return i;
        depth += (strchr("[{(", text[i]) != NULL) - (strchr("]})", text[i]) != NULL);
    }
    return length;
}

/* Reads the bracketed YAML of a field table, which is trusted to be well formed. */
static const Node *read_default(Builder *builder, const char *text, size_t length, Location where) {
    for (; length && *text == ' '; length--) text++;
    if (*text != '[' && *text != '{')
        return node_scalar(builder, builder_string(builder, text, length), where);
    const char *const end = text + length - 1;
    size_t count = 0;
    for (const char *at = text + 1; at < end; count++)
        at += span_outside(at, (size_t)(end - at), ",") + 1;
    Node *node = node_collection(builder, *text++ == '[' ? NODE_LIST : NODE_MAPPING, count, where);
    for (size_t i = 0; node && i < count; i++) {
        const size_t size = span_outside(text, (size_t)(end - text), ",");
        if (node->kind == NODE_LIST) {
            node->items[i] = read_default(builder, text, size, where);
        } else {
            const size_t key = span_outside(text, size, ":");
            node->entries[i] =
                (Entry){read_default(builder, text, key, where),
                        read_default(builder, text + key + 1, size - key - 1, where)};
        }
        text += size + 1;
    }
    return builder->exhausted ? NULL : node;
}

const Node *field_default(Builder *builder, const Field *field, Location where) {
    if (!field_is_compound(field)) return node_scalar(builder, field->fallback, where);
    return read_default(builder, field->fallback, strlen(field->fallback), where);
}

static bool switches_on(const Field *field, const Node *node) {
    return node_is(node, NODE_SCALAR) && words_find(field->words, "false") != NO_INDEX &&
           words_find(WORDS("true"), node->text) != NO_INDEX;
}

const Node *field_as_mapping(Builder *builder, const Field *field, const Node *node,
                             Location where) {
    if (!node && field->fallback) node = field_default(builder, field, where);
    if (node && (node->kind == NODE_MAPPING || node->faulty || node_is_blank(node))) return node;
    const Node *empty = node_collection(builder, NODE_MAPPING, 0, node ? node->where : where);
    if (!node || field_word(field, node) != NO_INDEX || switches_on(field, node) ||
        field_takes_name(field, node))
        return empty;
    const char *key = field->type == FIELD_MAPPING ? field->schema->shorthand
                      : node->kind == NODE_SCALAR  ? field->kinds->key
                                                   : NULL;
    return key ? node_with(builder, empty, (Text){key, node->where}, node) : node;
}

/* How many items this one stands for; 0 if its count is faulty, which binding reports. */
static size_t repeats_of(Builder *builder, const Schema *schema, const Node *item,
                         NumberScope *scope) {
    const Node *count = node_get(item, schema->repeat);
    if (!count) return 1;
    Diag quiet = {0};
    int32_t value = 0;
    const bool read =
        node_is(count, NODE_SCALAR) && !node_is_blank(count) &&
        value_read(schema_field(schema, schema->repeat), "", count, scope, &value, &quiet);
    if (quiet.out_of_memory) builder->exhausted = !diag_no_memory(builder->diag);
    diag_free(&quiet);
    return read && value > 0 ? (size_t)value : 0;
}

static const Node *write_out_repeats(Builder *builder, const Schema *schema, const Node *list,
                                     NumberScope *scope) {
    size_t total = 0;
    bool repeated = false;
    for (size_t i = 0; i < list->count; i++) {
        total += max_size(repeats_of(builder, schema, list->items[i], scope), 1);
        repeated |= node_get(list->items[i], schema->repeat) != NULL;
    }
    if (!repeated) return list;
    /* One item past the limit is enough for binding to refuse. */
    Node *full = node_collection(builder, NODE_LIST, min_size(total, LIST_LIMIT + 1), list->where);
    for (size_t i = 0, filled = 0; full && i < list->count; i++) {
        const size_t count = repeats_of(builder, schema, list->items[i], scope);
        const Node *item =
            count ? node_without(builder, list->items[i], schema->repeat) : list->items[i];
        if (!item) return NULL;
        for (size_t k = 0; k < max_size(count, 1) && filled < full->count; k++)
            full->items[filled++] = item;
    }
    return full;
}

static const Node *list_of(Builder *builder, const Node *item, size_t count) {
    Node *list = item ? node_collection(builder, NODE_LIST, count, item->where) : NULL;
    for (size_t i = 0; list && i < count; i++) list->items[i] = item;
    return list;
}

const Node *field_as_list(Builder *builder, const Field *field, const Node *node, Location where,
                          NumberScope *scope) {
    if (!node && field->fallback) node = field_default(builder, field, where);
    if (!node || field_word(field, node) != NO_INDEX)
        return list_of(builder, node_collection(builder, NODE_MAPPING, 0, where),
                       field->default_count);
    if (node->faulty || node_is_blank(node)) return node;
    if (node->kind != NODE_LIST && field->item->type != FIELD_POINT)
        node = list_of(builder, node, 1);
    const Schema *schema = field->item->type == FIELD_MAPPING ? field->item->schema : NULL;
    return node_is(node, NODE_LIST) && schema && schema->repeat
               ? write_out_repeats(builder, schema, node, scope ? scope : &(NumberScope){0})
               : node;
}
