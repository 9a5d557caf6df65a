#include "schema/describe.h"

#include "schema/catalogue.h"
#include "schema/form.h"
#include "schema/value.h"

#include <string.h>

static void add_title(const CatalogueEntry *listing, Buffer *out) {
    if (!*listing->path)
        buffer_printf(out, "Top level%s%s", listing->kind ? " of a " : "",
                      listing->kind ? listing->kind : "");
    else if (listing->field->kinds)
        buffer_printf(out, "%s: %s", listing->path, listing->kind);
    else if (listing->kind)
        buffer_printf(out, "%s (%s)", listing->path, listing->kind);
    else
        buffer_add(out, listing->path);
}

/* A heading's anchor is its title in lower case, with hyphens for spaces and no punctuation. */
static void add_link(const Catalogue *catalogue, const Schema *schema, Buffer *out) {
    Buffer title = {0};
    add_title(catalogue_find(catalogue, schema), &title);
    buffer_printf(out, "[%s](#", schema->name);
    for (const char *at = buffer_text(&title); *at; at++)
        if (!strchr(".:()", *at))
            buffer_printf(out, "%c",
                          *at == ' '                 ? '-'
                          : *at >= 'A' && *at <= 'Z' ? *at + 'a' - 'A'
                                                     : *at);
    buffer_add(out, ")");
    out->failed |= title.failed;
    buffer_free(&title);
}

static void add_words(const char *const *words, Buffer *out) {
    for (size_t i = 0; words[i]; i++) buffer_printf(out, "%s`%s`", i ? ", " : "", words[i]);
}

static void add_measure(const char *noun, const Field *field, Buffer *out) {
    const char *unit = dimension_unit(field->dimension);
    const bool angular = field->dimension == DIM_ANGLE || field->dimension == DIM_ANGULAR_VELOCITY;
    if (angular)
        buffer_add(out, field->dimension == DIM_ANGLE ? "angle" : "angular velocity");
    else if (*unit)
        buffer_printf(out, "%s (%s)", noun, unit);
    else
        buffer_add(out, noun);
    if (field->bounds.limited) buffer_add(out, ", ");
    bounds_describe(field->bounds, angular ? unit : "", out);
}

static void add_groups(const Field *field, Buffer *out) {
    buffer_add(out, "name in ");
    for (size_t i = 0; field->groups[i]; i++)
        if (!strchr(field->groups[i], '.'))
            buffer_printf(out, "%s`%s`", i ? " or " : "", field->groups[i]);
}

static void add_type(const Catalogue *catalogue, const Field *field, Buffer *out) {
    switch (field->type) {
    case FIELD_REAL: add_measure("number", field, out); break;
    case FIELD_INTEGER: add_measure("whole number", field, out); break;
    case FIELD_POINT: add_measure("point", field, out); break;
    case FIELD_RATE: add_measure("rate", field, out); break;
    case FIELD_SIZE: add_measure(field->paper ? "size or paper" : "size", field, out); break;
    case FIELD_BOOL: add_words(WORDS("true", "false"), out); break;
    case FIELD_CHOICE: add_words(field->choices, out); break;
    case FIELD_TEXT: buffer_add(out, "text"); break;
    case FIELD_FORMULA: buffer_add(out, "formula"); break;
    case FIELD_COLOUR: buffer_add(out, "colour"); break;
    case FIELD_MAPPING: add_link(catalogue, field->schema, out); break;
    case FIELD_VARIANT:
        if (field->groups) {
            add_groups(field, out);
            buffer_add(out, "; or ");
        }
        for (size_t i = 0; i < field->kinds->count; i++) {
            if (i) buffer_add(out, ", ");
            add_link(catalogue, field->kinds->schemas[i], out);
        }
        break;
    case FIELD_LIST:
        buffer_add(out, "list of ");
        add_type(catalogue, field->item, out);
        if (field->bounds.limited && isfinite(field->bounds.high)) {
            Bounds length = field->bounds;
            if (length.low == 0) length.low = -INFINITY;
            buffer_add(out, ", ");
            bounds_describe(length, "items", out);
        }
        break;
    case FIELD_NAMED:
        buffer_add(out, field->listed ? "list of pairs, or mapping from name to "
                                      : "mapping from name to ");
        add_type(catalogue, field->item, out);
        break;
    case FIELD_REFERENCE: add_groups(field, out); break;
    case FIELD_PLACE: buffer_add(out, "point's name, or two or three formulas"); break;
    case FIELD_VARYING:
        buffer_add(out, "formula or ");
        add_measure("number", field, out);
        break;
    case FIELD_PALETTE:
        add_words(field->choices, out);
        buffer_add(out, ", each perhaps followed by `reversed`; or list of colours");
        break;
    case FIELD_FILE: buffer_add(out, "file"); break;
    case FIELD_NODE:
        buffer_add(out,
                   field->item ? "mapping from path to list or " : "mapping from path to value");
        if (field->item) add_type(catalogue, field->item, out);
        break;
    }
    if (!field->words) return;
    buffer_add(out, "; or ");
    if (field->type == FIELD_MAPPING && words_find(field->words, "false") != NO_INDEX)
        buffer_add(out, "`true`, ");
    add_words(field->words, out);
}

static void add_default(const Field *field, Buffer *out) {
    if (field->required)
        buffer_add(out, "required");
    else if (field->fallback)
        buffer_printf(out, strchr(field->fallback, '#') ? "`\"%s\"`" : "`%s`", field->fallback);
    if (!field_defaults_to_empty(field)) return;
    if (field->type != FIELD_LIST) {
        buffer_add(out, "`{}`");
        return;
    }
    buffer_add(out, "`[");
    for (size_t i = 0; i < field->default_count; i++) buffer_add(out, i ? ", {}" : "{}");
    buffer_add(out, "]`");
}

static void add_section(const Catalogue *catalogue, const CatalogueEntry *listing, Buffer *out) {
    const Schema *schema = listing->schema;
    const char *dot = strchr(listing->path, '.');
    buffer_add(out,
               dot && strcmp(dot, ".N") != 0 && strcmp(dot, ".NAME") != 0 ? "\n### " : "\n## ");
    add_title(listing, out);
    buffer_printf(out, "\n\n%s", schema->help);
    if (listing->field->kinds)
        buffer_printf(out, " Chosen by `%s: %s`.", listing->field->kinds->key, schema->name);
    if (schema->shorthand)
        buffer_printf(out, " A value in place of the mapping is its `%s`.", schema->shorthand);
    buffer_add(out, schema->count ? "\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n"
                                  : "\n");
    for (size_t i = 0; i < schema->count; i++) {
        const Field *field = &schema->fields[i];
        buffer_printf(out, "| `%s` | ", field->key);
        add_type(catalogue, field, out);
        buffer_add(out, " | ");
        add_default(field, out);
        buffer_add(out, " | ");
        for (const char *at = field->help; *at; at++)
            buffer_printf(out, "%s%c", *at == '|' ? "\\" : "", *at);
        buffer_add(out, " |\n");
    }
}

void describe_markdown(const FileGrammar *grammar, Buffer *out) {
    Catalogue catalogue;
    out->failed |= !catalogue_fill(&catalogue, grammar->root, grammar->other);
    for (size_t i = 0; i < catalogue.count && !out->failed; i++)
        add_section(&catalogue, &catalogue.listings[i], out);
}
