#include "scene/compare/sweep.h"

#include "base/maths.h"
#include "schema/bind.h"
#include "schema/form.h"

enum { SWEPT_DIGITS = 15, LABEL_DIGITS = 3 };

static bool check_values(const SweepAxis *axis, const Node *list, Diag *diag) {
    if (!list->count) {
        diag_error(diag, list->where, "\"%.80s\" is swept over no values", axis->path.whole.text);
        return diag_hint(diag, "list some, as [1, 2, 5]");
    }
    bool clean = true;
    for (size_t i = 1; i < list->count; i++) {
        const Node *before = list->items[i - 1], *item = list->items[i];
        if (!item->glued || before->kind != NODE_SCALAR) continue;
        diag_error(diag, before->where, "the comma in %.40s,%.40s could be a decimal comma",
                   before->text, item->text);
        clean = diag_hint(diag, "write decimals with a point, and a space after each comma");
    }
    return clean;
}

bool axis_read(const OverrideContext *context, Entry entry, SweepAxis *axis) {
    Builder *builder = context->builder;
    axis->symbols = &context->parameters->symbols;
    const Node *value = entry.value;
    if (!override_path(builder, node_text(entry.key), &axis->path) || value->faulty) return false;
    if (node_is_blank(value)) return refuse_blank(entry.key->text, value, builder->diag);
    if (value->kind != NODE_MAPPING) {
        axis->values = value;
        axis->count = value->kind == NODE_LIST ? value->count : 1;
        return value->kind != NODE_LIST || check_values(axis, value, builder->diag);
    }
    Binder binder = {.builder = builder, .numbers = {.symbols = axis->symbols}};
    if (bind_field(&binder, &range_field, value, value->where, &axis->range)) return false;
    axis->count = (size_t)axis->range.count;
    return true;
}

/* A range's ends, in one unit. */
typedef struct RangeEnds {
    double from, to;
    const char *unit;
} RangeEnds;

/* The unit is that of `from`, or of `to` if `from` is 0. */
static RangeEnds common_unit(Quantity from, Quantity to, Dimension dimension) {
    const Quantity ruler = from.value != 0 ? from : to;
    const double size = ruler.value != 0 ? ruler.value / ruler.written : 1;
    const char *unit = ruler.unit;
    if (!*unit && dimension == DIM_ANGLE) unit = "rad";
    if (!*unit && dimension == DIM_ANGULAR_VELOCITY) unit = "rad/s";
    return (RangeEnds){from.written, same_key(to.unit, ruler.unit) ? to.written : to.value / size,
                       unit};
}

static bool read_ends(const SweepAxis *axis, const Field *field, RangeEnds *ends, Diag *diag) {
    const RangeSpec *range = &axis->range;
    if (!field_is_numeric(field)) {
        diag_error(diag, range->origin.where, "\"%.80s\" is not a number, so it has no range",
                   axis->path.whole.text);
        return diag_hint(diag, "list its values in [ ]");
    }
    Quantity from, to;
    const bool first = quantity_evaluate(range->from, field->dimension, axis->symbols, &from, diag);
    if (!quantity_evaluate(range->to, field->dimension, axis->symbols, &to, diag) || !first)
        return false;
    *ends = common_unit(from, to, field->dimension);
    if (range->scale == RANGE_LOG &&
        !(fmin(from.value, to.value) > 0 || fmax(from.value, to.value) < 0)) {
        diag_error(diag, range->origin.where, "a log range cannot touch or cross 0");
        return diag_hint(diag, "give both ends one sign, or list the values");
    }
    if (range->count == 1 && from.value != to.value) {
        diag_error(diag, origin_of(&range->origin, "count"), "one value cannot be both ends");
        return diag_hint(diag, "make \"count\" at least 2");
    }
    return true;
}

static double value_at(const SweepAxis *axis, RangeEnds ends, size_t index) {
    if (index == 0 || index + 1 == axis->count) return index ? ends.to : ends.from;
    const double before = (double)index, steps = (double)(axis->count - 1), after = steps - before;
    if (axis->range.scale == RANGE_LOG) {
        const double power =
            (maths_log10(fabs(ends.from)) * after + maths_log10(fabs(ends.to)) * before) / steps;
        return copysign(maths_pow(10, power), ends.from);
    }
    const double value = (ends.from * after + ends.to * before) / steps;
    /* What is left where the ends cancel is rounding. */
    return fabs(value) < 1e-15 * fmin(fabs(ends.from), fabs(ends.to)) ? 0 : value;
}

static const Node *make_value(void *context, Builder *builder, const Field *field,
                              const Node *old) {
    (void)old;
    const SweepAxis *axis = context;
    RangeEnds ends = {.unit = ""};
    if (!read_ends(axis, field, &ends, builder->diag)) return NULL;
    double value = value_at(axis, ends, axis->index);
    if (axis->count > 1 && ends.from != ends.to && value != 0) {
        const double step = fabs(value - value_at(axis, ends, axis->index ? axis->index - 1 : 1));
        const double digits =
            floor(maths_log10(fabs(value))) - floor(maths_log10(step * 1.001)) + 2;
        if (digits > SWEPT_DIGITS + 1) {
            diag_error(builder->diag, axis->range.origin.where,
                       "the range's steps are lost when values are rounded to %d digits",
                       SWEPT_DIGITS);
            diag_hint(builder->diag, "widen it, or give runs tiny offsets with \"add\"");
            return NULL;
        }
        axis->change->digits = (int)clamp(digits, LABEL_DIGITS, SWEPT_DIGITS);
    }
    if (field->type == FIELD_INTEGER) value = round(value), axis->change->digits = 0;
    Buffer text = {0};
    buffer_printf(&text, "%.*g%s%s", SWEPT_DIGITS, value, *ends.unit ? " " : "", ends.unit);
    return node_scalar(builder, builder_take(builder, &text), axis->range.origin.where);
}

void axis_change(SweepAxis *axis, size_t index, Change *change) {
    axis->index = index;
    axis->change = change;
    *change = (Change){.path = &axis->path,
                       .value = node_is(axis->values, NODE_LIST) ? axis->values->items[index]
                                                                 : axis->values,
                       .source = {make_value, axis},
                       .swept = true};
}
