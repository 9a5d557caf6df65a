#include "scene/override.h"

#include "base/format.h"
#include "scene/yaml/yaml.h"
#include "schema/form.h"
#include "schema/unknown.h"

#include <string.h>

bool override_path(Builder *builder, Text text, Path *out) {
    if (!path_parse(builder, &scene_field, text, out)) return false;
    if (!same_key(out->steps[0].text, "extends")) return true;
    diag_error(builder->diag, text.where, "\"extends\" cannot be overridden");
    return diag_hint(builder->diag, "write it in the scene's file");
}

static bool has_number(const Change *change, const Field *field, const Node *old, Diag *diag) {
    const Text path = change->path->whole;
    if (!field_is_numeric(field) || field->type == FIELD_RATE) {
        diag_error(diag, path.where, "\"%.80s\" is not a number, so nothing can be added",
                   path.text);
        return diag_hint(diag, "use \"set\"");
    }
    if (!node_is(old, NODE_SCALAR) || field_word(field, old) != NO_INDEX) {
        diag_error(diag, path.where, "\"%.80s\" has no number to add to", path.text);
        return diag_hint(diag, "give it one in the scene, or use \"set\"");
    }
    if (node_is_blank(change->value)) return refuse_blank(path.text, change->value, diag);
    if (node_is(change->value, NODE_SCALAR)) return !old->faulty && !change->value->faulty;
    diag_error(diag, change->value->where, "\"add\" takes a number, not %s",
               node_kind_name(change->value));
    return diag_hint(diag, "write one offset for each path");
}

static const Node *make_sum(Change *change, Builder *builder, const Field *field, const Node *old,
                            const Symbols *symbols) {
    const Location where = change->value->where;
    if (!old && field->fallback) old = field_default(builder, field, where);
    Quantity base, offset;
    if (builder->exhausted || !has_number(change, field, old, builder->diag) || !old ||
        !quantity_evaluate(node_text(old), field->dimension, symbols, &base, builder->diag) ||
        !quantity_evaluate(node_text(change->value), field->dimension, symbols, &offset,
                           builder->diag))
        return NULL;
    const double sum = base.value + offset.value;
    const bool angular = field->dimension == DIM_ANGLE || field->dimension == DIM_ANGULAR_VELOCITY;
    if (sum == base.value && offset.value != 0) {
        diag_error(builder->diag, where,
                   "adding %.60s to %.60s changes nothing: it is lost to rounding",
                   change->value->text, old->text);
        diag_hint(builder->diag, "the smallest step here is about %.1e %s",
                  nextafter(fabs(sum), INFINITY) - fabs(sum), dimension_unit(field->dimension));
        return NULL;
    }
    const Quantity ruler = *base.unit && base.value != 0 ? base : offset;
    change->total = (Quantity){.value = sum, .written = sum, .unit = ""};
    if (ruler.value != 0) {
        change->total.written = sum / (ruler.value / ruler.written);
        change->total.unit = ruler.unit;
    }
    char digits[EXACT_SIZE];
    Buffer text = {0};
    buffer_add(&text, format_exact(digits, sum));
    if (angular) buffer_add(&text, field->dimension == DIM_ANGLE ? " rad" : " rad/s");
    return node_scalar(builder, builder_take(builder, &text), where);
}

/* A change on its way into a tree. */
typedef struct PendingChange {
    Change *change;
    const Parameters *parameters;
    const Symbols *symbols; /* that its numbers may name */
} PendingChange;

/* Where a field has no dimension of its own, a number that replaces one takes that of the old
 * value. */
static Dimension dimension_of_formula(const PendingChange *pending, Builder *builder,
                                      const Node *old) {
    const Symbol *parameter = parameter_at(pending->parameters, pending->change->path);
    if (parameter) return parameter->dimension;
    Quantity quantity;
    if (!node_is(old, NODE_SCALAR) ||
        !quantity_try(node_text(old), DIM_ANY, pending->symbols, &quantity, builder))
        return DIM_ANY;
    const Dimension dimension = units_dimension(quantity.units);
    return dimension == DIM_NONE ? DIM_ANY : dimension;
}

/* A key that takes any unit, such as a coordinate's start, tells its kind by the unit written. So a
 * number that replaces it must be of that kind, and a bare one gains the unit. */
static const Node *keep_kind(const PendingChange *pending, Builder *builder, const Node *value) {
    const Dimension dimension = pending->change->dimension;
    Quantity quantity;
    if (!node_is(value, NODE_SCALAR) ||
        !quantity_try(node_text(value), DIM_ANY, pending->symbols, &quantity, builder))
        return value;
    if (!quantity_evaluate(node_text(value), dimension, pending->symbols, &(Quantity){0},
                           builder->diag))
        return NULL;
    if (quantity.named || units_known(quantity.units)) return value;
    Buffer text = {0};
    buffer_printf(&text, "%s %s", value->text, dimension_unit(dimension));
    Node *spelt = node_scalar(builder, builder_take(builder, &text), value->where);
    if (spelt) spelt->overridden = value->overridden;
    return spelt;
}

static void warn_of_lost_override(const Change *change, const Node *old, Diag *diag) {
    if (!change->swept || !old || !old->overridden) return;
    diag_warning(diag, old->where, "this has no effect, since \"%.80s\" is swept",
                 change->path->whole.text);
    diag_hint(diag, "change the sweep, or remove it with --set compare=false");
}

static const Node *make_change(void *context, Builder *builder, const Field *field,
                               const Node *old) {
    const PendingChange *pending = context;
    Change *change = pending->change;
    Field own = *field;
    const bool open = field->type == FIELD_VARYING && field->dimension == DIM_ANY;
    if (open || field->type == FIELD_FORMULA)
        own.dimension = dimension_of_formula(pending, builder, old);
    change->type = own.type;
    change->dimension = own.dimension;
    warn_of_lost_override(change, old, builder->diag);
    if (!change->value)
        change->value = change->source.make(change->source.context, builder, &own, old);
    if (!field_is_numeric(&own) || !node_is(change->value, NODE_SCALAR) ||
        !quantity_try(node_text(change->value), own.dimension, pending->symbols, &change->given,
                      builder))
        change->given = (Quantity){.value = NAN};
    change->total = change->given;
    change->result =
        change->added ? make_sum(change, builder, &own, old, pending->symbols) : change->value;
    if (open && own.dimension != DIM_ANY)
        change->result = keep_kind(pending, builder, change->result);
    return change->result;
}

/* Parameters have the lowest, and then the outermost kind. */
static size_t rank_of(const Path *path) {
    if (path_is_to_parameters(path)) return 0;
    const char *last = path->steps[path->count - 1].text;
    const bool kind = !path_step_is_name(path, path->count - 1) &&
                      (same_key(last, "type") || same_key(last, "shape"));
    return kind ? path->count : PATH_DEPTH_LIMIT + 1;
}

static const Node *override_one(const OverrideContext *context, const Node *tree, Change *change) {
    PendingChange pending = {change, context->parameters, &context->parameters->symbols};
    if (change->added)
        pending.symbols = parameters_of_run(context->builder, context->parameters, tree);
    if (!pending.symbols) return NULL;
    return path_edit(context->builder, context->root, tree, change->path,
                     (Edit){make_change, &pending});
}

const Node *override_all(const OverrideContext *context, const Node *tree, Change *changes,
                         size_t count) {
    bool clean = true;
    for (size_t rank = 0, next = 0; tree && rank != NO_INDEX; rank = next) {
        next = NO_INDEX;
        for (size_t i = 0; i < count; i++) {
            const size_t own = rank_of(changes[i].path);
            if (own > rank) next = min_size(next, own);
            if (own != rank) continue;
            const Node *edited = override_one(context, tree, &changes[i]);
            if (edited) tree = edited;
            clean &= edited != NULL;
        }
    }
    return clean ? tree : NULL;
}

bool override_check_order(const Path *earlier, const Path *later, Diag *diag) {
    if (!path_covers(later, earlier)) return true;
    if (path_covers(earlier, later)) return refuse_repeat(later->whole, earlier->whole.where, diag);
    if (rank_of(later) < rank_of(earlier)) return true;
    diag_warning(diag, later->whole.where, "this undoes \"%.80s\"", earlier->whole.text);
    diag_hint(diag, "put the wider path first");
    return true;
}

Path *override_paths(Builder *builder, const Node *mapping, const char *name) {
    if (mapping->kind != NODE_MAPPING) {
        diag_error(builder->diag, mapping->where, "\"%s\" takes a mapping, not %s", name,
                   node_kind_name(mapping));
        diag_hint(builder->diag, "write paths and values, as {system.gravity: 1.62}");
        return NULL;
    }
    Path *paths = builder_alloc(builder, mapping->count, sizeof *paths);
    bool clean = true;
    for (size_t i = 0; paths && i < mapping->count; i++)
        clean &= override_path(builder, node_text(mapping->entries[i].key), &paths[i]);
    return clean ? paths : NULL;
}

size_t override_list(const Node *mapping, const Path *paths, bool added, Change *out) {
    for (size_t i = 0; i < mapping->count; i++)
        out[i] = (Change){.path = &paths[i], .value = mapping->entries[i].value, .added = added};
    return mapping->count;
}

const Node *override_value(Builder *builder, const Field *field, Text text) {
    if (field->type != FIELD_TEXT) {
        const size_t start = strspn(text.text, " ");
        size_t end = strlen(text.text);
        while (end > start && text.text[end - 1] == ' ') end--;
        text = (Text){builder_string(builder, text.text + start, end - start),
                      text_location(text, start)};
        if (text.text && field_is_compound(field) && strspn(text.text, "[{"))
            return yaml_read(builder, text);
    }
    Node *node = node_scalar(builder, text.text, text.where);
    if (node) node->overridden = true;
    return node;
}
