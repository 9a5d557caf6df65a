/* What must hold for every field table, whoever adds to it. */
#include "scene/bundled.h"
#include "scene/keys/film.h"
#include "scene/yaml/source.h"
#include "scene/yaml/yaml.h"
#include "schema/bind.h"
#include "schema/catalogue.h"
#include "schema/form.h"
#include "support/check.h"
#include "support/dump.h"
#include "support/scenes.h"

#include <string.h>

static Catalogue catalogue;

static int fill_catalogue(void **state) {
    (void)state;
    return !catalogue_fill(&catalogue, &scene_field, &film_field);
}

static void rows_are_well_formed(void **state) {
    (void)state;
    assert_true(catalogue.count > 30);
    for (size_t i = 0; i < catalogue.count; i++) {
        const Schema *schema = catalogue.listings[i].schema;
        assert_non_null(schema->help);
        if (schema->shorthand) assert_non_null(schema_field(schema, schema->shorthand));
        if (schema->repeat)
            assert_int_equal(schema_field(schema, schema->repeat)->type, FIELD_INTEGER);
        for (size_t k = 0; k < schema->count; k++) {
            const Field *field = &schema->fields[k];
            assert_ptr_equal(schema_field(schema, field->key), field);
            assert_non_null(field->help);
            assert_true(field->offset >= sizeof(Origin));
            assert_true(field->offset + field_size(field) <= schema->size);
            assert_false(field->required && field->fallback);
            if (field->paper)
                assert_int_equal(schema_field(schema, field->paper)->type, FIELD_REAL);
        }
    }
}

static void add_sample(const Field *field, Buffer *out);

static void add_mapping(const CatalogueEntry *listing, bool with_defaults, Buffer *out) {
    const Schema *schema = listing->schema;
    buffer_add(out, "{");
    if (listing->field->kinds)
        buffer_printf(out, "%s: %s, ", listing->field->kinds->key, schema->name);
    for (size_t i = 0; i < schema->count; i++) {
        const Field *field = &schema->fields[i];
        const bool empty = field_defaults_to_empty(field);
        if (!field->required && !(with_defaults && (field->fallback || empty))) continue;
        buffer_printf(out, "%s: ", field->key);
        if (field->required)
            add_sample(field, out);
        else if (field->fallback)
            buffer_printf(out, field_is_compound(field) ? "%s" : "'%s'", field->fallback);
        else
            buffer_add(out, field->type == FIELD_LIST ? "[" : "{}");
        if (!field->required && !field->fallback && field->type == FIELD_LIST) {
            for (size_t k = 0; k < field->default_count; k++) buffer_add(out, "{}, ");
            buffer_add(out, "]");
        }
        buffer_add(out, ", ");
    }
    buffer_add(out, "}");
}

static void add_sample(const Field *field, Buffer *out) {
    switch (field->type) {
    case FIELD_CHOICE: buffer_add(out, field->choices[0]); break;
    case FIELD_PLACE:
    case FIELD_POINT: buffer_add(out, "[0, 1]"); break;
    case FIELD_NAMED:
        buffer_add(out, "{a: ");
        add_sample(field->item, out);
        buffer_add(out, "}");
        break;
    case FIELD_REFERENCE: buffer_add(out, "a"); break;
    case FIELD_VARIANT: buffer_add(out, field->kinds->schemas[0]->name); break;
    case FIELD_MAPPING: add_mapping(catalogue_find(&catalogue, field->schema), false, out); break;
    case FIELD_LIST:
        for (size_t i = 0; i < max_size((size_t)field->bounds.low, 1); i++) {
            buffer_add(out, i ? ", " : "[");
            add_sample(field->item, out);
        }
        buffer_add(out, "]");
        break;
    default: buffer_add(out, "1"); break;
    }
}

/* What the mapping binds to, and what is said of it. */
static Buffer bind_sample(const CatalogueEntry *listing, bool with_defaults) {
    Arena arena = {0};
    Diag diag = {0};
    Builder builder = {.arena = &arena, .diag = &diag};
    Binder binder = {.builder = &builder};
    const Field field = {.key = listing->path,
                         .type = listing->field->type,
                         .required = true,
                         .schema = listing->field->schema,
                         .kinds = listing->field->kinds};
    Buffer yaml = {0}, result = {0};
    add_mapping(listing, with_defaults, &yaml);
    void *bound = builder_alloc(&builder, 1, field_size(&field));
    const Node *node = yaml_read(&builder, (Text){yaml.data, NOWHERE});
    assert_no_errors(&diag);
    bind_field(&binder, &field, node, NOWHERE, bound);
    dump_field(&field, bound, &result);
    for (size_t i = 0; i < diag.count; i++) buffer_add(&result, diag.messages[i].cause);
    buffer_free(&yaml);
    diag_free(&diag);
    arena_free(&arena);
    return result;
}

static void every_default_can_be_written_out_and_changes_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < catalogue.count; i++) {
        Buffer bare = bind_sample(&catalogue.listings[i], false);
        Buffer full = bind_sample(&catalogue.listings[i], true);
        size_t same = 0;
        while (bare.data[same] && bare.data[same] == full.data[same]) same++;
        const size_t from = same - min_size(same, 60);
        if (bare.data[same] != full.data[same])
            fail_msg("%s: %.200s\nbut with defaults: %.200s", catalogue.listings[i].path,
                     bare.data + from, full.data + from);
        buffer_free(&bare);
        buffer_free(&full);
    }
}

static void every_bundled_scene_survives_being_written_out(void **state) {
    (void)state;
    assert_true(bundled_scene_count > 0);
    for (size_t i = 0; i < bundled_scene_count; i++) {
        Scene *scene =
            scene_named(bundled_scenes[i].name, SETS("subtitle=It's #1: $\\theta$, {t}"));
        Buffer yaml = {0};
        scene_write_yaml(scene, &yaml);
        assert_loads_alike(scene_from_text(yaml.data, NULL), scene);
        buffer_free(&yaml);
    }
}

static void assert_current(const char *path, void (*write)(Buffer *out)) {
    Arena arena = {0};
    Diag diag = {0};
    InputFile file;
    source_read(&(Builder){.arena = &arena, .diag = &diag}, path, NULL, &file, NULL);
    assert_no_errors(&diag);
    Buffer fresh = {0};
    write(&fresh);
    const bool current = !fresh.failed && strcmp(buffer_text(&fresh), file.bytes) == 0;
    buffer_free(&fresh);
    arena_free(&arena);
    if (!current) fail_msg("%s is stale: run tools/update-reference", path);
}

static void the_committed_reference_is_current(void **state) {
    (void)state;
    assert_current(SOURCE_DIR "/docs/reference.md", scene_write_reference);
    assert_current(SOURCE_DIR "/docs/scene.schema.json", scene_write_json_schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_well_formed),
        cmocka_unit_test(every_default_can_be_written_out_and_changes_nothing),
        cmocka_unit_test(every_bundled_scene_survives_being_written_out),
        cmocka_unit_test(the_committed_reference_is_current)};
    return cmocka_run_group_tests(tests, fill_catalogue, NULL);
}
