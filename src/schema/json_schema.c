#include "schema/describe.h"

#include "base/format.h"
#include "schema/catalogue.h"
#include "schema/colour.h"
#include "schema/form.h"

#include <string.h>

typedef struct JsonWriter {
    Catalogue catalogue;
    Buffer *out;
    const char *inherits;
} JsonWriter;

static void add_string(Buffer *out, const char *text) {
    buffer_add(out, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') buffer_add(out, "\\");
        buffer_append(out, *text == '\n' ? " " : text, 1);
    }
    buffer_add(out, "\"");
}

/* Whether YAML would take the text for a number or a truth value. */
static bool is_literal(const char *text) {
    char *end;
    parse_double(text, &end);
    return strcmp(text, "true") == 0 || strcmp(text, "false") == 0 ||
           (strspn(text + (*text == '-'), "0123456789") && !*end);
}

static void add_word(Buffer *out, const char *word) {
    if (is_literal(word)) buffer_printf(out, "%s, ", word);
    add_string(out, word);
}

static void add_words(Buffer *out, const char *const *words) {
    buffer_add(out, "{\"enum\": [");
    for (size_t i = 0; words[i]; i++) {
        if (i) buffer_add(out, ", ");
        add_word(out, words[i]);
    }
    buffer_add(out, "]}");
}

static void add_name(const JsonWriter *writer, const Schema *schema) {
    const CatalogueEntry *listing = catalogue_find(&writer->catalogue, schema);
    buffer_add(writer->out, *listing->path ? listing->path : schema->name);
    if (*listing->path && listing->kind) buffer_printf(writer->out, "-%s", listing->kind);
}

static void add_reference(const JsonWriter *writer, const Schema *schema) {
    buffer_add(writer->out, "{\"$ref\": \"#/$defs/");
    add_name(writer, schema);
    buffer_add(writer->out, "\"}");
}

static void add_number(Buffer *out, const Field *field) {
    const Bounds bounds = field->bounds;
    char digits[EXACT_SIZE];
    if (field->dimension == DIM_ANGLE || field->dimension == DIM_ANGULAR_VELOCITY) {
        buffer_add(out, "{\"const\": 0");
    } else {
        buffer_printf(out, "{\"type\": \"%s\"",
                      field->type == FIELD_INTEGER ? "integer" : "number");
        if (bounds.limited && isfinite(bounds.low))
            buffer_printf(out, ", \"%s\": %s", bounds.above ? "exclusiveMinimum" : "minimum",
                          format_exact(digits, bounds.low));
        if (bounds.limited && isfinite(bounds.high))
            buffer_printf(out, ", \"maximum\": %s", format_exact(digits, bounds.high));
    }
    buffer_add(out, "}, {\"$ref\": \"#/$defs/quantity\"}");
}

static void add_value(const JsonWriter *writer, const Field *field, const char *help);

static void add_variant(const JsonWriter *writer, const Field *field) {
    Buffer *out = writer->out;
    const Kinds *kinds = field->kinds;
    Buffer names = {0};
    if (field->groups) buffer_add(out, "{\"type\": \"string\"}, ");
    for (size_t i = 0; i < kinds->count; i++)
        buffer_printf(&names, "%s\"%s\"", i ? ", " : "", kinds->schemas[i]->name);
    buffer_printf(out,
                  "{\"enum\": [%s]}, {\"type\": \"object\", \"properties\": {\"%s\": {\"enum\": "
                  "[%s]}}, \"allOf\": [",
                  buffer_text(&names), kinds->key, buffer_text(&names));
    for (size_t i = 0; i < kinds->count; i++) {
        buffer_printf(out,
                      "%s\n          {\"if\": {\"properties\": {\"%s\": {\"const\": \"%s\"}}, "
                      "\"required\": [\"%s\"]}, \"then\": ",
                      i ? "," : "", kinds->key, kinds->schemas[i]->name, kinds->key);
        add_reference(writer, kinds->schemas[i]);
        buffer_add(out, "}");
    }
    buffer_add(out, "]}");
    out->failed |= names.failed;
    buffer_free(&names);
}

static void add_list(const JsonWriter *writer, const Field *field) {
    Buffer *out = writer->out;
    const bool repeats = field->item->schema && field->item->schema->repeat;
    buffer_add(out, "{\"type\": \"array\", ");
    if (field->bounds.limited && field->bounds.low > 0)
        buffer_printf(out, "\"minItems\": %.0f, ", repeats ? 1 : field->bounds.low);
    if (field->bounds.limited && isfinite(field->bounds.high))
        buffer_printf(out, "\"maxItems\": %.0f, ", field->bounds.high);
    buffer_add(out, "\"items\": ");
    add_value(writer, field->item, NULL);
    buffer_add(out, "}");
    if (field->item->type == FIELD_POINT) return;
    buffer_add(out, ", ");
    add_value(writer, field->item, NULL);
}

static void add_mapping(const JsonWriter *writer, const Field *field) {
    const Schema *schema = field->schema;
    add_reference(writer, schema);
    if (words_find(field->words, "false") != NO_INDEX)
        buffer_add(writer->out, ", {\"const\": true}");
    if (!schema->shorthand) return;
    buffer_add(writer->out, ", {\"not\": {\"type\": \"object\"}, \"$ref\": \"#/$defs/");
    add_name(writer, schema);
    buffer_printf(writer->out, "/properties/%s\"}", schema->shorthand);
}

static void add_free_mapping(const JsonWriter *writer, const Field *field) {
    buffer_add(writer->out, "{\"type\": \"object\"");
    if (field->item) {
        buffer_add(writer->out,
                   ", \"additionalProperties\": {\"if\": {\"type\": \"object\"}, \"then\": ");
        add_reference(writer, field->item->schema);
        buffer_add(writer->out, "}");
    }
    buffer_add(writer->out, "}");
}

static void add_named(const JsonWriter *writer, const Field *field) {
    buffer_add(writer->out, "{\"type\": \"object\", \"additionalProperties\": ");
    add_value(writer, field->item, NULL);
    buffer_add(writer->out, "}");
    if (!field->listed) return;
    buffer_add(writer->out, ", {\"type\": \"array\", \"items\": ");
    add_value(writer, field->item, NULL);
    buffer_add(writer->out, "}");
}

static void add_palette(Buffer *out, const Field *field) {
    buffer_add(out, "{\"enum\": [");
    for (size_t i = 0; field->choices[i]; i++)
        buffer_printf(out, "%s\"%s\", \"%s reversed\"", i ? ", " : "", field->choices[i],
                      field->choices[i]);
    buffer_add(
        out,
        "]}, {\"type\": \"array\", \"minItems\": 2, \"items\": {\"$ref\": \"#/$defs/color\"}}");
}

/* The alternatives of an anyOf. */
static void add_forms(const JsonWriter *writer, const Field *field) {
    Buffer *out = writer->out;
    switch (field->type) {
    case FIELD_REAL:
    case FIELD_INTEGER:
    case FIELD_RATE: add_number(out, field); break;
    case FIELD_BOOL: add_words(out, WORDS("true", "false", "yes", "no", "on", "off")); break;
    case FIELD_CHOICE: add_words(out, field->choices); break;
    case FIELD_TEXT:
    case FIELD_REFERENCE:
    case FIELD_VARYING:
    case FIELD_FILE:
    case FIELD_FORMULA: buffer_add(out, "{\"$ref\": \"#/$defs/text\"}"); break;
    case FIELD_COLOUR: buffer_add(out, "{\"$ref\": \"#/$defs/color\"}"); break;
    case FIELD_POINT: buffer_add(out, "{\"$ref\": \"#/$defs/point\"}"); break;
    case FIELD_SIZE: buffer_add(out, "{\"type\": \"string\"}"); break;
    case FIELD_MAPPING: add_mapping(writer, field); break;
    case FIELD_VARIANT: add_variant(writer, field); break;
    case FIELD_LIST: add_list(writer, field); break;
    case FIELD_NAMED: add_named(writer, field); break;
    case FIELD_PLACE: buffer_add(out, "{\"$ref\": \"#/$defs/place\"}"); break;
    case FIELD_PALETTE: add_palette(out, field); break;
    case FIELD_NODE: add_free_mapping(writer, field); break;
    }
}

static void add_value(const JsonWriter *writer, const Field *field, const char *help) {
    Buffer *out = writer->out;
    buffer_add(out, "{");
    if (help) {
        buffer_add(out, "\"description\": ");
        add_string(out, help);
        buffer_add(out, ", ");
    }
    if (field->fallback && !strspn(field->fallback, "[{")) {
        buffer_add(out, "\"default\": ");
        (is_literal(field->fallback) ? buffer_add : add_string)(out, field->fallback);
        buffer_add(out, ", ");
    }
    buffer_add(out, "\"anyOf\": [");
    add_forms(writer, field);
    if (field->words) {
        buffer_add(out, ", ");
        add_words(out, field->words);
    }
    buffer_add(out, "]}");
}

static void add_british_spelling(const JsonWriter *writer, const Schema *schema, const char *key) {
    static const char *const pairs[][2] = {{"color", "colour"}, {"center", "centre"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *word = strstr(key, pairs[i][0]);
        if (!word) continue;
        buffer_printf(writer->out, ",\n        \"%.*s%s%s\": {\"$ref\": \"#/$defs/",
                      (int)(word - key), key, pairs[i][1], word + strlen(pairs[i][0]));
        add_name(writer, schema);
        buffer_printf(writer->out, "/properties/%s\"}", key);
    }
}

/* Lists are never inherited in part, so their items must be whole; of other mappings only the
 * root can tell whether a key may come from elsewhere. */
static void add_required(const JsonWriter *writer, const CatalogueEntry *listing) {
    const bool root = !*listing->path;
    const char *item = strstr(listing->path, ".N");
    if (!root && (!item || item[2] == 'A')) return; /* .NAME is inherited in part */
    size_t count = 0;
    for (size_t i = 0; i < listing->schema->count; i++) {
        const Field *field = &listing->schema->fields[i];
        if (!field->required) continue;
        if (!count && root)
            buffer_printf(writer->out, "      \"if\": {\"required\": [\"%s\"]}, \"else\": {",
                          writer->inherits);
        buffer_printf(writer->out, "%s\"%s\"",
                      count++ ? ", "
                      : root  ? "\"required\": ["
                              : "      \"required\": [",
                      field->key);
    }
    if (count) buffer_add(writer->out, root ? "]},\n" : "],\n");
}

static void add_definition(const JsonWriter *writer, const CatalogueEntry *listing) {
    Buffer *out = writer->out;
    const Schema *schema = listing->schema;
    const Kinds *kinds = listing->field->kinds;
    buffer_add(out, "    \"");
    add_name(writer, schema);
    buffer_add(out, "\": {\n      \"description\": ");
    add_string(out, schema->help);
    buffer_add(out, ",\n      \"type\": \"object\",\n      \"additionalProperties\": false,\n");
    add_required(writer, listing);
    buffer_add(out, "      \"properties\": {");
    if (kinds)
        buffer_printf(out, "\n        \"%s\": {\"const\": \"%s\"}", kinds->key, schema->name);
    for (size_t i = 0; i < schema->count; i++) {
        const Field *field = &schema->fields[i];
        buffer_printf(out, "%s\n        \"%s\": ", i || kinds ? "," : "", field->key);
        add_value(writer, field, field->help);
        add_british_spelling(writer, schema, field->key);
    }
    buffer_add(out, "\n      }\n    },\n");
}

static void add_shared_definitions(Buffer *out) {
    buffer_add(
        out,
        "    \"quantity\": {\"type\": \"string\", \"pattern\": \"\\\\S\"},\n"
        "    \"text\": {\"type\": [\"string\", \"number\", \"boolean\"]},\n"
        "    \"point\": {\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": "
        "{\"anyOf\": [{\"type\": \"number\"}, {\"$ref\": \"#/$defs/quantity\"}]}},\n"
        "    \"place\": {\"type\": [\"string\", \"array\"], \"minItems\": 2, \"maxItems\": 3, "
        "\"items\": {\"$ref\": \"#/$defs/text\"}},\n"
        "    \"color\": {\"anyOf\": [{\"type\": \"string\", \"pattern\": "
        "\"^(#([0-9a-fA-F]{3,4}){1,2}|(rgba?|hsla?|hwb)\\\\(.*|transparent)$\"}, {\"enum\": [");
    for (size_t i = 0; colour_name(i); i++)
        buffer_printf(out, "%s\"%s\"", i ? ", " : "", colour_name(i));
    buffer_add(out, "]}]}\n");
}

void describe_json(const FileGrammar *grammar, Buffer *out) {
    JsonWriter writer = {.out = out, .inherits = grammar->inherits};
    if (!catalogue_fill(&writer.catalogue, grammar->root, grammar->other)) {
        out->failed = true;
        return;
    }
    buffer_printf(out,
                  "{\n  \"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n  "
                  "\"title\": \"%s\",\n",
                  grammar->title);
    if (grammar->other)
        buffer_printf(out,
                      "  \"if\": {\"required\": [\"%s\"]},\n  \"then\": {\"$ref\": "
                      "\"#/$defs/%s\"},\n  \"else\": {\"$ref\": \"#/$defs/%s\"},\n",
                      grammar->other_key, grammar->other->schema->name,
                      grammar->root->schema->name);
    else
        buffer_printf(out, "  \"$ref\": \"#/$defs/%s\",\n", grammar->root->schema->name);
    buffer_add(out, "  \"$defs\": {\n");
    for (size_t i = 0; i < writer.catalogue.count; i++)
        add_definition(&writer, &writer.catalogue.listings[i]);
    add_shared_definitions(out);
    buffer_add(out, "  }\n}\n");
}
