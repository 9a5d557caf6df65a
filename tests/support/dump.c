#include "support/dump.h"

#include "schema/bind.h"
#include "schema/form.h"
#include "support/check.h"

static void dump_struct(const Schema *schema, const void *bound, Buffer *out) {
    buffer_printf(out, "%s {", schema && bound ? schema->name : "nothing");
    for (size_t i = 0; schema && bound && i < schema->count; i++) {
        buffer_printf(out, " %s=", schema->fields[i].key);
        dump_field(&schema->fields[i], bound, out);
    }
    buffer_add(out, " }\n");
}

static void dump_text(const Text *text, Buffer *out) {
    if (text->text) buffer_printf(out, "'%s'", text->text);
}

void dump_field(const Field *field, const void *parent, Buffer *out) {
    const void *slot = (const char *)parent + field->offset;
    if (field->word_offset)
        buffer_printf(out, "word %d ", *(const int *)((const char *)parent + field->word_offset));
    if (field->type == FIELD_TEXT || field->type == FIELD_FORMULA ||
        field->type == FIELD_REFERENCE) {
        dump_text(slot, out);
    } else if (field->type == FIELD_VARYING) {
        const Varying *varying = slot;
        if (is_set(varying->value))
            buffer_printf(out, "%a", varying->value);
        else
            dump_text(&varying->text, out);
    } else if (field->type == FIELD_PLACE) {
        const PlaceSpec *place = slot;
        dump_text(&place->name, out);
        for (size_t i = 0; i < place->count; i++) dump_text(&place->coordinates[i], out);
    } else if (field->type == FIELD_PALETTE) {
        const PaletteSpec *palette = slot;
        buffer_printf(out, "%d %d ", palette->choice, palette->reversed);
        dump_field(&palette_list_field, palette, out);
    } else if (field->type == FIELD_FILE) {
        const FileSpec *file = slot;
        buffer_printf(out, "%zu bytes",
                      file->bytes && field->file != FILE_SOUND ? file->length : 0);
    } else if (field->type == FIELD_NAMED) {
        const NamedList *named = slot;
        for (size_t i = 0; i < named->count; i++) {
            dump_text(&named->names[i], out);
            dump_field(field->item, (const char *)named->items + i * field_size(field->item), out);
        }
    } else if (field->type == FIELD_MAPPING) {
        dump_struct(field->schema, slot, out);
    } else if (field->type == FIELD_VARIANT) {
        const Variant *variant = slot;
        dump_struct(variant->schema, variant->params, out);
        if (field->groups) dump_text(&((const VariantOrName *)slot)->reference.name, out);
    } else if (field->type == FIELD_LIST) {
        const List *list = slot;
        for (size_t i = 0; i < list->count; i++)
            dump_field(field->item, (const char *)list->items + i * field_size(field->item), out);
    } else if (field->type != FIELD_NODE) {
        for (size_t i = 0; i < field_size(field); i++)
            buffer_printf(out, "%02x", ((const unsigned char *)slot)[i]);
    }
}

void dump_scene(const Scene *scene, Buffer *out) {
    SceneSpec spec = scene->spec; /* less what only says where it came from */
    spec.label = (Text){0};
    spec.embedded = (NamedList){0};
    dump_field(&scene_field, &spec, out);
    for (const RunSpec *run = scene->runs; run < scene->runs + scene->run_count; run++) {
        buffer_printf(out, "run '%s' %d %zu ", run->label ? run->label : "", run->show,
                      run->reference);
        dump_struct(run->system.schema, run->system.params, out);
        dump_struct(&integrator_schema, run->integrator, out);
        dump_struct(&exposure_schema, run->exposure, out);
    }
}

void check_same_scene(const Scene *a, const Scene *b, const char *file, int line) {
    Buffer first = {0}, second = {0};
    dump_scene(a, &first);
    dump_scene(b, &second);
    _assert_string_equal(buffer_text(&first), buffer_text(&second), file, line);
    buffer_free(&first);
    buffer_free(&second);
}
