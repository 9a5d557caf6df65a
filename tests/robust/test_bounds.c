/* Every key that the reference bounds takes its ends, and refuses what lies just beyond them. */
#include "base/format.h"
#include "scene/keys/keys.h"
#include "schema/bind.h"
#include "support/check.h"

#include <string.h>

static size_t tried;

static const Node *make_number(Builder *builder, const Field *field, double value) {
    const char *unit = field->dimension == DIM_ANGLE              ? " rad"
                       : field->dimension == DIM_ANGULAR_VELOCITY ? " rad/s"
                                                                  : "";
    const char *text = field->type == FIELD_SIZE
                           ? arena_printf(builder->arena, "%.0fx%.0f", value, value)
                           : arena_printf(builder->arena, "%.17g%s", value, unit);
    return node_scalar(builder, text, NOWHERE);
}

/* Its items are already marked as faulty, so that only their number is judged. */
static const Node *make_list(Builder *builder, size_t count) {
    Node *list = node_collection(builder, NODE_LIST, count, NOWHERE);
    Node *item = node_scalar(builder, "", NOWHERE);
    item->faulty = true;
    for (size_t i = 0; i < count; i++) list->items[i] = item;
    return list;
}

static const Node *make_named(Builder *builder, size_t count) {
    Node *mapping = node_collection(builder, NODE_MAPPING, count, NOWHERE);
    const Node *item = make_list(builder, 1)->items[0];
    for (size_t i = 0; i < count; i++)
        mapping->entries[i] =
            (Entry){node_scalar(builder, arena_printf(builder->arena, "n%zu", i), NOWHERE), item};
    return mapping;
}

static bool is_collection(const Field *field) {
    return field->type == FIELD_LIST || field->type == FIELD_NAMED;
}

static void assert_judged(const Schema *schema, const Field *field, double value, bool taken) {
    Arena arena = {0};
    Diag diag = {0};
    Builder builder = {.arena = &arena, .diag = &diag};
    const Node *node = field->type == FIELD_LIST    ? make_list(&builder, (size_t)value)
                       : field->type == FIELD_NAMED ? make_named(&builder, (size_t)value)
                                                    : make_number(&builder, field, value);
    bind_field(&(Binder){.builder = &builder}, field, node, NOWHERE,
               arena_alloc(&arena, 1, schema->size));
    if (diag_ok(&diag) != taken || (!taken && !diag.messages[0].fix))
        fail_msg("%s.%s = %.17g: %s", schema->name, field->key, value,
                 diag.count ? diag.messages[0].cause : "taken");
    tried++;
    diag_free(&diag);
    arena_free(&arena);
}

static void try_ends(const Schema *schema, const Field *field) {
    const Bounds bounds = field->bounds;
    const bool whole =
        field->type != FIELD_REAL && field->type != FIELD_VARYING && field->type != FIELD_RATE;
    const double low_step = whole ? 1 : fmax(fabs(bounds.low) * 1e-3, 1e-300);
    const double high_step = whole ? 1 : fabs(bounds.high) * 1e-3;
    assert_judged(schema, field, bounds.low, !bounds.above);
    if (bounds.above) assert_judged(schema, field, bounds.low + low_step, true);
    if (!is_collection(field) || bounds.low > 0)
        assert_judged(schema, field, bounds.low - low_step, false);
    if (isinf(bounds.high)) return;
    assert_judged(schema, field, bounds.high, true);
    assert_judged(schema, field, bounds.high + high_step, false);
}

static void try_schema(const Schema *schema) {
    for (size_t i = 0; i < schema->count; i++) {
        const Field *field = &schema->fields[i], *inner = field->item ? field->item : field;
        if (field->bounds.limited && field->type != FIELD_POINT) try_ends(schema, field);
        if (inner->schema) try_schema(inner->schema);
        for (size_t kind = 0; inner->kinds && kind < inner->kinds->count; kind++)
            try_schema(inner->kinds->schemas[kind]);
    }
}

static void every_bound_holds_exactly(void **state) {
    (void)state;
    try_schema(&scene_schema);
    assert_true(tried > 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_bound_holds_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
