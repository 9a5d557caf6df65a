#include "schema/lookup.h"

#include "base/format.h"
#include "schema/bind.h"
#include "schema/form.h"
#include "schema/named.h"

#include <string.h>

/* The members of a mapping or a variant, or the items of a list. */
typedef struct BoundBlock {
    const Schema *schema; /* NULL for items */
    const char *bytes;
    size_t size;
} BoundBlock;

static BoundBlock block_of(BoundValue value) {
    const Field *field = value.field;
    const Variant *variant = value.slot;
    const List *list = value.slot;
    const NamedList *named = value.slot;
    switch (field->type) {
    case FIELD_MAPPING: return (BoundBlock){field->schema, value.slot, field->schema->size};
    case FIELD_VARIANT:
        return (BoundBlock){variant->schema, variant->params,
                            variant->schema ? variant->schema->size : 0};
    case FIELD_LIST: return (BoundBlock){NULL, list->items, list->count * field_size(field->item)};
    case FIELD_NAMED:
        return (BoundBlock){NULL, named->items, named->count * field_size(field->item)};
    default: return (BoundBlock){0};
    }
}

/* Its field is NULL if the step leads nowhere. */
static BoundValue step_into(BoundValue value, const char *step) {
    const BoundBlock block = block_of(value);
    if (!block.size) return (BoundValue){0};
    if (block.schema) {
        const Field *member = schema_field(block.schema, step);
        return (BoundValue){member, member ? block.bytes + member->offset : NULL};
    }
    const size_t size = field_size(value.field->item);
    const size_t index = value.field->type == FIELD_NAMED
                             ? named_find(*(const NamedList *)value.slot, step)
                             : step_number(step) - 1;
    if (index >= block.size / size) return (BoundValue){0};
    return (BoundValue){value.field->item, block.bytes + index * size};
}

static bool constant_formula(Text text, const Symbols *symbols, double *number,
                             Dimension *dimension) {
    Diag quiet = {0};
    Quantity quantity;
    const bool read = text.text && quantity_evaluate(text, DIM_ANY, symbols, &quantity, &quiet);
    diag_free(&quiet);
    if (!read) return false;
    *number = quantity.value;
    *dimension = units_dimension(quantity.units);
    return true;
}

bool bound_number(BoundValue value, const char *path, const Symbols *symbols, double *number,
                  Dimension *dimension) {
    const Field *field = value.field;
    if (!field) return false;
    *dimension = field->dimension;
    if (*path) {
        const size_t length = strcspn(path, ".");
        char step[NAME_LENGTH_LIMIT + 2];
        format_text(step, sizeof step, "%.*s", (int)min_size(length, sizeof step), path);
        if (field->type != FIELD_POINT)
            return bound_number(step_into(value, step), path + length + (path[length] == '.'),
                                symbols, number, dimension);
        const Vec2 *point = value.slot;
        *number = step_number(path) == 1 ? point->x : point->y;
        return step_number(path) == 1 || step_number(path) == 2;
    }
    switch (field->type) {
    case FIELD_REAL: *number = *(const double *)value.slot; return true;
    case FIELD_INTEGER: *number = *(const int32_t *)value.slot; return true;
    case FIELD_VARYING: *number = ((const Varying *)value.slot)->value; return is_set(*number);
    case FIELD_FORMULA:
        return constant_formula(*(const Text *)value.slot, symbols, number, dimension);
    default: return false;
    }
}

bool route_find(BoundValue value, const Path *path, size_t first, BoundRoute *out) {
    out->count = 0;
    for (size_t i = first; i < path->count; i++) {
        const BoundValue next = step_into(value, path->steps[i].text);
        if (!next.field) return false;
        out->steps[out->count++] = (struct BoundStep){
            value.field, (size_t)((const char *)next.slot - block_of(value).bytes)};
        value = next;
    }
    out->end = value.field;
    if (value.field->type == FIELD_VARYING) return is_set(((const Varying *)value.slot)->value);
    return value.field->type == FIELD_REAL && is_set(*(const double *)value.slot);
}

static bool set_from(const BoundRoute *route, size_t depth, void *slot, double number,
                     Arena *arena) {
    if (depth == route->count) {
        *(route->end->type == FIELD_VARYING ? &((Varying *)slot)->value : (double *)slot) = number;
        return bounds_hold(route->end->bounds, number) && fabs(number) <= NUMBER_LIMIT;
    }
    const Field *field = route->steps[depth].field;
    const BoundBlock block = block_of((BoundValue){field, slot});
    char *own = field->type == FIELD_MAPPING ? slot : arena_alloc(arena, block.size, 1);
    if (!own || !block.bytes) return false;
    if (own != slot) memcpy(own, block.bytes, block.size);
    if (field->type == FIELD_VARIANT) ((Variant *)slot)->params = own;
    if (field->type == FIELD_LIST) ((List *)slot)->items = own;
    if (field->type == FIELD_NAMED) ((NamedList *)slot)->items = own;
    if (!set_from(route, depth + 1, own + route->steps[depth].offset, number, arena)) return false;
    if (!block.schema || !block.schema->check) return true;
    Diag quiet = {0};
    block.schema->check(own, &quiet);
    const bool clean = diag_ok(&quiet);
    diag_free(&quiet);
    return clean;
}

bool route_set(const BoundRoute *route, void *slot, double number, Arena *arena) {
    return set_from(route, 0, slot, number, arena);
}
