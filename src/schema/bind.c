#include "schema/bind_target.h"

#include "schema/form.h"
#include "schema/named.h"
#include "schema/size.h"
#include "schema/unknown.h"

#include <string.h>

size_t field_size(const Field *field) {
    static const size_t sizes[] = {
        [FIELD_REAL] = sizeof(double),         [FIELD_INTEGER] = sizeof(int32_t),
        [FIELD_BOOL] = sizeof(bool),           [FIELD_CHOICE] = sizeof(int),
        [FIELD_TEXT] = sizeof(Text),           [FIELD_FORMULA] = sizeof(Text),
        [FIELD_COLOUR] = sizeof(Colour),       [FIELD_POINT] = sizeof(Vec2),
        [FIELD_SIZE] = sizeof(Size),           [FIELD_RATE] = sizeof(Rate),
        [FIELD_VARIANT] = sizeof(Variant),     [FIELD_LIST] = sizeof(List),
        [FIELD_NODE] = sizeof(void *),         [FIELD_NAMED] = sizeof(NamedList),
        [FIELD_REFERENCE] = sizeof(Reference), [FIELD_PLACE] = sizeof(PlaceSpec),
        [FIELD_VARYING] = sizeof(Varying),     [FIELD_PALETTE] = sizeof(PaletteSpec),
        [FIELD_FILE] = sizeof(FileSpec)};
    if (field->type == FIELD_VARIANT && field->groups) return sizeof(VariantOrName);
    return field->type == FIELD_MAPPING ? field->schema->size : sizes[field->type];
}

/* A mended struct's faults were reported already, and its check would blame the defaults. */
static BindResult run_check(const Schema *schema, const void *bound, BindResult outcome,
                            Diag *diag) {
    Diag quiet = {0};
    Diag *heard = outcome == BOUND_CLEAN ? diag : &quiet;
    const size_t before = heard->errors;
    schema->check(bound, heard);
    if (heard->errors != before) outcome = BOUND_BROKEN;
    diag_free(&quiet);
    return outcome;
}

static BindResult check_keys(BindTarget target, const Schema *schema, const Node *mapping,
                             Diag *diag) {
    const Kinds *kinds = target.field->kinds;
    BindResult outcome = BOUND_CLEAN;
    for (size_t i = 0; mapping && i < mapping->count; i++) {
        const char *key = mapping->entries[i].key->text;
        const bool known = schema_field(schema, key) || (kinds && same_key(kinds->key, key));
        const Entry *first = known ? node_entry(mapping, key) : NULL;
        if (first == &mapping->entries[i]) continue;
        if (first)
            refuse_repeat(node_text(mapping->entries[i].key), first->key->where, diag);
        else
            refuse_entry(target.field, schema, mapping->entries[i], diag);
        outcome = BOUND_MENDED;
    }
    return outcome;
}

/* Turns a paper into pixels, once the key that gives the dots an inch has been bound. */
static BindResult bind_paper(const Schema *schema, const Field *field, const Node *node,
                             char *parent, Diag *diag) {
    Vec2 paper;
    if (!node_is(node, NODE_SCALAR) || !paper_parse(node->text, &paper)) return BOUND_CLEAN;
    const double dpi = *(const double *)(parent + schema_field(schema, field->paper)->offset);
    const double width = round(paper.x / 25.4 * dpi), height = round(paper.y / 25.4 * dpi);
    const Bounds bounds = field->bounds;
    if (fmin(width, height) >= bounds.low && fmax(width, height) <= bounds.high) {
        *(Size *)(parent + field->offset) = (Size){(int32_t)width, (int32_t)height};
        return BOUND_CLEAN;
    }
    diag_error(diag, node->where,
               "%s at %g dpi is %.0fx%.0f pixels, and the limits are %g and %g a side", node->text,
               dpi, width, height, bounds.low, bounds.high);
    if (fmax(width, height) > bounds.high)
        diag_hint(diag, "use a smaller paper, or at most %g dpi",
                  floor(bounds.high * 25.4 / fmax(paper.x, paper.y)));
    else
        diag_hint(diag, "use a larger paper, or more dpi");
    return BOUND_BROKEN;
}

/* A NULL mapping gives the defaults, and requires nothing. */
static BindResult bind_struct(Binder *binder, BindTarget target, const Schema *schema,
                              const Node *mapping, void *out) {
    Diag *diag = binder->builder->diag;
    const Origin origin = {mapping, mapping ? mapping->where : target.where};
    const size_t references = binder->references;
    *(Origin *)out = origin;
    BindResult outcome = check_keys(target, schema, mapping, diag);
    for (size_t i = 0; i < schema->count; i++) {
        const Field *field = &schema->fields[i];
        const Node *value = node_get(mapping, field->key);
        if (mapping && !value && field->required) {
            refuse_absence(schema, field, mapping, diag);
            outcome = BOUND_BROKEN;
        }
        outcome = worse(outcome, bind_field(binder, field, value, origin.where, out));
    }
    for (size_t i = 0; i < schema->count; i++) {
        const Field *field = &schema->fields[i];
        if (field->paper)
            outcome = worse(
                outcome, bind_paper(schema, field,
                                    node_unquoted(binder->builder, node_get(mapping, field->key)),
                                    out, diag));
    }
    if (binder->references != references && outcome != BOUND_BROKEN &&
        !references_resolve(schema, out, diag))
        return BOUND_BROKEN;
    if (!mapping || !schema->check || outcome == BOUND_BROKEN) return outcome;
    return run_check(schema, out, outcome, diag);
}

bool refuse_shape(BindTarget target, const Node *node, const char *wanted, Diag *diag) {
    return diag_error(diag, node->where, "\"%s\" takes %s, not %s", target.name, wanted,
                      node_kind_name(node));
}

static BindResult refuse_as_mapping(BindTarget target, const Node *node, Diag *diag) {
    const Field *field = target.field;
    const char *key = field->kinds           ? field->kinds->key
                      : field->schema->count ? field->schema->fields[0].key
                                             : "key";
    Buffer words = {0};
    words_list(field->words, &words);
    refuse_shape(target, node, "a mapping", diag);
    diag_hint(diag, "write keys and values, as {%s: ...}, with a space after each colon%s%s", key,
              words.length ? "; or write " : "", buffer_text(&words));
    buffer_free(&words);
    return BOUND_BROKEN;
}

static BindResult bind_mapping(Binder *binder, BindTarget target, const Node *node) {
    const Field *field = target.field;
    const Node *mapping = field_as_mapping(binder->builder, field, node, target.where);
    if (!mapping) return BOUND_BROKEN;
    if (mapping->kind != NODE_MAPPING)
        return refuse_as_mapping(target, node, binder->builder->diag);
    if (field->type == FIELD_MAPPING)
        return bind_struct(binder, target, field->schema, mapping, slot_of(target));
    const Schema *kind = field_kind(field, mapping);
    if (!kind) return outcome_of(refuse_kind(field, target.name, mapping, binder->builder->diag));
    void *params = builder_alloc(binder->builder, 1, kind->size);
    if (!params) return BOUND_BROKEN;
    *(Variant *)slot_of(target) = (Variant){kind, params};
    return bind_struct(binder, target, kind, mapping, params);
}

static BindResult bind_point(Binder *binder, BindTarget target, const Node *node) {
    Diag *diag = binder->builder->diag;
    if (node->kind != NODE_LIST || node->count != 2) {
        bool glued = false;
        for (size_t i = 0; node->kind == NODE_LIST && i < node->count; i++)
            glued |= node->items[i]->glued;
        diag_error(diag, node->where, "\"%s\" takes a point, which is two numbers", target.name);
        diag_hint(diag, glued ? "write decimals with a point, as [0.5, 1]" : "write it as [x, y]");
        return BOUND_BROKEN;
    }
    Field side = {.type = FIELD_REAL,
                  .offset = target.field->offset + offsetof(Vec2, x),
                  .dimension = target.field->dimension,
                  .bounds = target.field->bounds};
    target.field = &side;
    const BindResult outcome = bind_value(binder, target, node->items[0]);
    side.offset += offsetof(Vec2, y);
    return worse(outcome, bind_value(binder, target, node->items[1]));
}

/* Binds `node` as text of the given type, to the member at `offset` within the target's slot. */
static BindResult bind_text(Binder *binder, BindTarget target, FieldType type, size_t offset,
                            const Node *node) {
    const Field text = {.type = type, .offset = target.field->offset + offset};
    target.field = &text;
    return bind_value(binder, target, node);
}

static BindResult bind_reference(Binder *binder, BindTarget target, const Node *node) {
    Diag *diag = binder->builder->diag;
    if (node->kind != NODE_SCALAR) {
        refuse_shape(target, node, "a name", diag);
        return outcome_of(
            diag_hint(diag, "give it a name where it is defined, and write that name here"));
    }
    binder->references++;
    *(Reference *)slot_of(target) = (Reference){node_text(node), 0, NO_INDEX, NO_INDEX};
    return BOUND_CLEAN;
}

static BindResult bind_place(Binder *binder, BindTarget target, const Node *node) {
    Diag *diag = binder->builder->diag;
    if (node->kind == NODE_SCALAR)
        return bind_text(binder, target, FIELD_FORMULA, offsetof(PlaceSpec, name), node);
    if (node->kind != NODE_LIST || node->count < 2 || node->count > 3) {
        diag_error(diag, node->where, "\"%s\" takes a point", target.name);
        return outcome_of(diag_hint(diag, "write a point's name, [x, y] or [x, y, z]"));
    }
    if (node->count == 3 && ((node->items[1]->glued && node->items[2]->spaced) ||
                             (node->items[1]->spaced && node->items[2]->glued))) {
        diag_error(diag, node->where, "a comma in this point could be a decimal comma");
        return outcome_of(
            diag_hint(diag, "write decimals with a point, and a space after each comma"));
    }
    ((PlaceSpec *)slot_of(target))->count = node->count;
    BindResult outcome = BOUND_CLEAN;
    for (size_t i = 0; i < node->count; i++)
        outcome = worse(outcome, bind_text(binder, target, FIELD_FORMULA,
                                           offsetof(PlaceSpec, coordinates) + i * sizeof(Text),
                                           node->items[i]));
    return outcome;
}

static BindResult bind_palette(Binder *binder, BindTarget target, const Node *node) {
    Diag *diag = binder->builder->diag;
    if (node->kind == NODE_SCALAR)
        return outcome_of(
            value_read(target.field, target.name, node, &binder->numbers, slot_of(target), diag));
    if (node->kind == NODE_MAPPING) {
        refuse_shape(target, node, "a name or a list of colours", diag);
        return outcome_of(
            diag_hint(diag, "write %s, or [navy, white, red]", target.field->choices[0]));
    }
    target.parent = slot_of(target);
    target.field = &palette_list_field;
    return bind_value(binder, target, node);
}

static BindResult bind_file(Binder *binder, BindTarget target, const Node *node) {
    if (bind_text(binder, target, FIELD_TEXT, offsetof(FileSpec, name), node)) return BOUND_BROKEN;
    return outcome_of(!binder->open_file ||
                      binder->open_file(binder->file_context, binder->builder, target.field->file,
                                        node, slot_of(target)));
}

static BindResult bind_scalar(Binder *binder, BindTarget target, const Node *node) {
    Diag *diag = binder->builder->diag;
    const Field *field = target.field;
    const bool text = field->type == FIELD_TEXT || field->type == FIELD_FORMULA;
    if (node->kind != NODE_SCALAR) {
        refuse_shape(target, node, text ? "text" : "a single value", diag);
        if (text)
            diag_hint(diag, "put text in single quotes if it starts with { or [, or holds \": \"");
        else if (field->type == FIELD_SIZE)
            diag_hint(diag, "write width x height, as 1920x1080");
        else
            diag_hint(diag, "write one value; to try several, use compare.sweep");
        return BOUND_BROKEN;
    }
    Vec2 paper;
    if (field->paper && paper_parse(node->text, &paper)) return BOUND_CLEAN; /* see bind_paper */
    return outcome_of(
        value_read(field, target.name, node, &binder->numbers, slot_of(target), diag));
}

static void leave_unset(BindTarget target) {
    const Field *field = target.field;
    void *slot = memset(slot_of(target), 0, field_size(field));
    if (field->type == FIELD_REAL) *(double *)slot = NAN;
    if (field->type == FIELD_VARYING) ((Varying *)slot)->value = NAN;
    if (field->type == FIELD_POINT) *(Vec2 *)slot = (Vec2){NAN, NAN};
    if (field->type == FIELD_COLOUR) *(Colour *)slot = (Colour){NAN, NAN, NAN, NAN};
}

/* Curly quotes around text are part of it. A list or a shorthand leaves them to its item. */
static bool field_ignores_quotes(const Field *field) {
    return field->type != FIELD_TEXT && field->type != FIELD_FILE && field->type != FIELD_LIST &&
           !(field->type == FIELD_MAPPING && field->schema->shorthand);
}

static void warn_of_hidden_parameter(const Binder *binder, const Field *field, const Node *word) {
    if (!field_is_numeric(field) || !symbols_find(binder->numbers.symbols, word->text)) return;
    diag_warning(binder->builder->diag, word->where,
                 "here \"%s\" is the keyword, not the name that the scene defines", word->text);
    diag_hint(binder->builder->diag, "for the name, write (%s)", word->text);
}

BindResult bind_value(Binder *binder, BindTarget target, const Node *node) {
    const Field *field = target.field;
    Diag *diag = binder->builder->diag;
    const Node plain = {.kind = NODE_SCALAR, .where = target.where, .text = field->fallback};
    if (!node && field->fallback)
        node =
            field_is_compound(field) ? field_default(binder->builder, field, target.where) : &plain;
    const Node *unquoted = node_unquoted(binder->builder, node);
    if (unquoted != node &&
        (field_ignores_quotes(field) || field_word(field, unquoted) != NO_INDEX))
        node = unquoted;
    leave_unset(target);
    if (binder->builder->exhausted || (node && node->faulty)) return BOUND_BROKEN;
    if (node && node != &plain && node_is_blank(node))
        return outcome_of(refuse_blank(target.name, node, diag));

    const size_t word = field_word(field, node);
    if (node && node != &plain && word != NO_INDEX) warn_of_hidden_parameter(binder, field, node);
    if (field->word_offset)
        *(int *)(target.parent + field->word_offset) = word == NO_INDEX ? 0 : (int)word + 1;
    if (!node || word != NO_INDEX) {
        if (node) target.where = node->where;
        if (field->type == FIELD_MAPPING)
            return bind_struct(binder, target, field->schema, NULL, slot_of(target));
        return !node && field->default_count ? bind_list(binder, target, NULL) : BOUND_CLEAN;
    }
    if (field_takes_name(field, node)) {
        target.parent += offsetof(VariantOrName, reference);
        return bind_reference(binder, target, node);
    }
    switch (field->type) {
    case FIELD_MAPPING:
    case FIELD_VARIANT: return bind_mapping(binder, target, node);
    case FIELD_LIST: return bind_list(binder, target, node);
    case FIELD_POINT: return bind_point(binder, target, node);
    case FIELD_NAMED: return bind_named(binder, target, node);
    case FIELD_REFERENCE: return bind_reference(binder, target, node);
    case FIELD_PLACE: return bind_place(binder, target, node);
    case FIELD_PALETTE: return bind_palette(binder, target, node);
    case FIELD_FILE: return bind_file(binder, target, node);
    case FIELD_NODE: *(const Node **)slot_of(target) = node; return BOUND_CLEAN;
    default: return bind_scalar(binder, target, node);
    }
}

BindResult bind_field(Binder *binder, const Field *field, const Node *node, Location where,
                      void *parent) {
    const BindTarget target = {field, field->key, where, parent};
    BindResult outcome = bind_value(binder, target, node);
    if (outcome == BOUND_BROKEN && node && !field->required)
        outcome = worse(BOUND_MENDED, bind_value(binder, target, NULL));
    return binder->builder->exhausted ? BOUND_BROKEN : outcome;
}

BindResult bind_member(Binder *binder, const Schema *schema, const char *key, const Node *mapping,
                       void *parent) {
    return bind_field(binder, schema_field(schema, key), node_get(mapping, key), mapping->where,
                      parent);
}
