#include "scene/override.h"

#include "base/format.h"
#include "scene/keys/keys.h"
#include "scene/yaml/yaml.h"
#include "schema/form.h"
#include "schema/value.h"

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

static const Node *make_sum(const Change *change, Builder *builder, const Field *field,
                            const Node *old) {
    const Location where = change->value->where;
    if (!old && field->fallback) old = field_default(builder, field, where);
    Quantity base, offset;
    if (builder->exhausted || !has_number(change, field, old, builder->diag) || !old ||
        !quantity_parse(node_text(old), field->dimension, &base, builder->diag) ||
        !quantity_parse(node_text(change->value), field->dimension, &offset, builder->diag))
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
    char digits[EXACT_SIZE];
    Buffer text = {0};
    buffer_add(&text, format_exact(digits, sum));
    if (angular) buffer_add(&text, field->dimension == DIM_ANGLE ? " rad" : " rad/s");
    return node_scalar(builder, builder_take(builder, &text), where);
}

static const Node *make_change(void *context, Builder *builder, const Field *field,
                               const Node *old) {
    Change *change = context;
    change->type = field->type;
    change->dimension = field->dimension;
    if (!change->value)
        change->value = change->source.make(change->source.context, builder, field, old);
    return change->result = change->added ? make_sum(change, builder, field, old) : change->value;
}

/* The outermost kind has the lowest. */
static size_t rank_of(const Path *path) {
    const char *last = path->steps[path->count - 1].text;
    const bool kind = !path_step_is_name(path, path->count - 1) &&
                      (same_key(last, "type") || same_key(last, "shape"));
    return kind ? path->count : PATH_DEPTH_LIMIT + 1;
}

const Node *override_all(Builder *builder, const Node *tree, Change *changes, size_t count) {
    bool clean = true;
    for (size_t rank = 0, next = 0; tree && rank != NO_INDEX; rank = next) {
        next = NO_INDEX;
        for (size_t i = 0; i < count; i++) {
            const size_t own = rank_of(changes[i].path);
            if (own > rank) next = min_size(next, own);
            if (own != rank) continue;
            const Node *edited = path_edit(builder, &scene_field, tree, changes[i].path,
                                           (Edit){make_change, &changes[i]});
            if (edited) tree = edited;
            clean &= edited != NULL;
        }
    }
    return clean ? tree : NULL;
}

const Node *override_value(Builder *builder, const Field *field, Text text) {
    if (field->type == FIELD_TEXT) return node_scalar(builder, text.text, text.where);
    const size_t start = strspn(text.text, " ");
    size_t end = strlen(text.text);
    while (end > start && text.text[end - 1] == ' ') end--;
    const Text trimmed = {builder_string(builder, text.text + start, end - start),
                          text_location(text, start)};
    if (trimmed.text && field_is_compound(field) && strspn(trimmed.text, "[{"))
        return yaml_read(builder, trimmed);
    return node_scalar(builder, trimmed.text, trimmed.where);
}
