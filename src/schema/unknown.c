#include "schema/unknown.h"

#include "base/spelling.h"
#include "schema/form.h"
#include "schema/value.h"

#include <string.h>

enum { KIND_LIMIT = 31 };

static const Schema *kind_with(const Kinds *kinds, const char *key) {
    for (size_t i = 0; i < kinds->count; i++)
        if (schema_field(kinds->schemas[i], key)) return kinds->schemas[i];
    return NULL;
}

static bool holds_key(const Field *field, const char *key) {
    if (field->type == FIELD_VARIANT)
        return same_key(field->kinds->key, key) || kind_with(field->kinds, key);
    return field->type == FIELD_MAPPING && schema_field(field->schema, key);
}

/* The field one level down that has the key; a list only if no mapping has it. */
static const Field *home_of(const Schema *schema, const char *key) {
    for (size_t i = 0; i < schema->count; i++)
        if (holds_key(&schema->fields[i], key)) return &schema->fields[i];
    for (size_t i = 0; i < schema->count; i++)
        if (schema->fields[i].item && holds_key(schema->fields[i].item, key))
            return &schema->fields[i];
    return NULL;
}

static bool hint_keys(const Schema *schema, Diag *diag) {
    if (!schema->count) return diag_hint(diag, "\"%s\" takes no other keys", schema->name);
    Buffer keys = {0};
    for (size_t i = 0; i < schema->count; i++)
        buffer_printf(&keys, "%s%s", i ? ", " : "", schema->fields[i].key);
    diag_hint(diag, "the keys of %s are %s", schema->name, buffer_text(&keys));
    buffer_free(&keys);
    return false;
}

bool refuse_key(const Field *field, const Schema *schema, Text key, Diag *diag) {
    diag_error(diag, key.where, "unknown key \"%.60s\"", key.text);
    const Schema *other = field->kinds ? kind_with(field->kinds, key.text) : NULL;
    const Field *home = home_of(schema, key.text);
    if (home)
        return diag_hint(diag, "it belongs %s \"%s\"", home->item ? "in an item of" : "under",
                         home->key);
    if (other)
        return diag_hint(diag, "it belongs to %s %s, and this is %s", field->kinds->key,
                         other->name, schema->name);
    Suggestion near = {.word = key.text};
    for (size_t i = 0; i < schema->count; i++) suggestion_offer(&near, schema->fields[i].key);
    if (field->kinds) suggestion_offer(&near, field->kinds->key);
    return near.best ? diag_hint(diag, "did you mean \"%s\"?", near.best) : hint_keys(schema, diag);
}

static bool takes_text(const Schema *schema) {
    const Field *field = schema->shorthand ? schema_field(schema, schema->shorthand) : NULL;
    return field && field->type == FIELD_TEXT;
}

bool refuse_entry(const Field *field, const Schema *schema, Entry entry, Diag *diag) {
    const Text key = node_text(entry.key);
    const size_t colon = strcspn(key.text, ":=");
    if (key.text[colon] && node_is_blank(entry.value)) {
        diag_error(diag, key.where, "unknown key \"%.60s\"", key.text);
        return diag_hint(diag, "put a colon and a space after a key: %.*s: %.60s", (int)colon,
                         key.text, key.text + colon + 1);
    }
    if (takes_text(schema) && (strchr(key.text, ' ') || (*key.text >= 'A' && *key.text <= 'Z'))) {
        diag_error(diag, key.where, "unknown key \"%.60s\"", key.text);
        return diag_hint(diag,
                         "if this is text with a colon in it, put all of it in single quotes");
    }
    if (strchr(key.text, '.')) {
        diag_error(diag, key.where, "unknown key \"%.60s\"", key.text);
        return diag_hint(diag,
                         "paths with dots are for overrides; here, nest each key in the last");
    }
    return refuse_key(field, schema, key, diag);
}

bool refuse_kind(const Field *field, const char *name, const Node *mapping, Diag *diag) {
    const Kinds *kinds = field->kinds;
    const char *names[KIND_LIMIT + 1] = {0};
    for (size_t i = 0; i < kinds->count && i < KIND_LIMIT; i++) names[i] = kinds->schemas[i]->name;
    const Node *word = node_get(mapping, kinds->key);
    if (word && word->faulty) return false;
    if (node_is(word, NODE_SCALAR) && word->text[0])
        return refuse_word(kinds->key, word, names, diag);
    Buffer list = {0};
    words_list(names, &list);
    diag_error(diag, word ? word->where : mapping->where, "\"%s\" needs a \"%s\"", name,
               kinds->key);
    diag_hint(diag, "give it \"%s\": %s", kinds->key, buffer_text(&list));
    buffer_free(&list);
    return false;
}

bool refuse_absence(const Schema *schema, const Field *field, const Node *mapping, Diag *diag) {
    for (size_t i = 0; i < mapping->count; i++) {
        Suggestion near = {.word = mapping->entries[i].key->text};
        suggestion_offer(&near, field->key);
        if (!schema_field(schema, near.word) &&
            (near.best || (mapping->count == 1 && takes_text(schema))))
            return false;
    }
    diag_error(diag, mapping->where, "the %s lacks \"%s\"", schema->name, field->key);
    return diag_hint(diag, "add \"%s\". %s", field->key, field->help);
}

bool refuse_repeat(Text key, Location first, Diag *diag) {
    diag_error(diag, key.where, "the key \"%.60s\" is repeated", key.text);
    return diag_hint(diag, "it is on line %u already; keep one", first.line);
}
