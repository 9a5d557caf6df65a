#include "schema/catalogue.h"

#include "base/format.h"

const CatalogueEntry *catalogue_find(const Catalogue *catalogue, const Schema *schema) {
    for (size_t i = 0; i < catalogue->count; i++)
        if (catalogue->listings[i].schema == schema) return &catalogue->listings[i];
    return NULL;
}

static bool add_field(Catalogue *catalogue, const Field *field, CatalogueEntry listing);

static bool add_schema(Catalogue *catalogue, CatalogueEntry listing) {
    if (catalogue_find(catalogue, listing.schema)) return true;
    if (catalogue->count == CATALOGUE_LIMIT) return false;
    catalogue->listings[catalogue->count++] = listing;
    for (size_t i = 0; i < listing.schema->count; i++) {
        const Field *field = &listing.schema->fields[i];
        CatalogueEntry child = {.kind = listing.kind};
        format_text(child.path, sizeof child.path, "%s%s%s", listing.path, *listing.path ? "." : "",
                    field->key);
        if (!add_field(catalogue, field, child)) return false;
    }
    return true;
}

static bool add_field(Catalogue *catalogue, const Field *field, CatalogueEntry listing) {
    if (field->item) {
        CatalogueEntry item = {.kind = listing.kind};
        format_text(item.path, sizeof item.path, "%s.%s", listing.path,
                    field->type == FIELD_LIST    ? "N"
                    : field->type == FIELD_NAMED ? "NAME"
                                                 : "PATH");
        return add_field(catalogue, field->item, item);
    }
    listing.field = field;
    listing.schema = field->schema;
    if (field->type == FIELD_MAPPING) return add_schema(catalogue, listing);
    for (size_t i = 0; field->type == FIELD_VARIANT && i < field->kinds->count; i++) {
        listing.schema = field->kinds->schemas[i];
        listing.kind = listing.schema->name;
        if (!add_schema(catalogue, listing)) return false;
    }
    return true;
}

bool catalogue_fill(Catalogue *catalogue, const Field *root, const Field *other) {
    catalogue->count = 0;
    return add_field(catalogue, root, (CatalogueEntry){0}) &&
           (!other || add_field(catalogue, other, (CatalogueEntry){.kind = other->key}));
}
