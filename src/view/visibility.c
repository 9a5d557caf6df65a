#include "view/visibility.h"

#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

static const char *name_in(const Schema *schema, const void *item) {
    for (size_t i = 0; schema && i < schema->count; i++)
        if (!strcmp(schema->fields[i].key, "name"))
            return ((const Text *)((const char *)item + schema->fields[i].offset))->text;
    return NULL;
}

static const char *item_name(const Field *item, List list, size_t index) {
    if (item->type == FIELD_MAPPING)
        return name_in(item->schema, (const char *)list.items + index * item->schema->size);
    if (item->type != FIELD_VARIANT) return NULL;
    const Variant *variant = LIST_ITEM(list, Variant, index);
    return name_in(variant->schema, variant->params);
}

/* Any item of a top-level list can be shown and hidden if it takes a `name`, except a segment. */
static bool check_name(const SceneSpec *spec, Text name, Diag *diag) {
    Suggestion suggestion = {.word = name.text};
    for (size_t i = 0; i < scene_schema.count; i++) {
        const Field *field = &scene_schema.fields[i];
        if (field->type != FIELD_LIST || field->item == &segment_item) continue;
        const List list = *(const List *)((const char *)spec + field->offset);
        for (size_t k = 0; k < list.count; k++) {
            const char *known = item_name(field->item, list, k);
            if (known && !strcmp(known, name.text)) return true;
            if (known) suggestion_offer(&suggestion, known);
        }
    }
    diag_error(diag, name.where, "nothing is named \"%s\"", name.text);
    if (suggestion.best) return diag_hint(diag, "did you mean \"%s\"?", suggestion.best);
    return diag_hint(diag, "give that \"name\" to a line of the board, a plot, an arrow, a label, "
                           "a trail, a shape or a readout");
}

static int compare_changes(const void *left, const void *right) {
    const VisibilityChange *a = left, *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->segment > b->segment) - (a->segment < b->segment);
}

bool visibility_init(Visibility *visibility, const SceneSpec *spec, const Moment *moment,
                     Arena *arena, Diag *diag) {
    const SegmentSpec *segments = spec->timeline.items;
    size_t count = 0;
    for (size_t i = 0; i < spec->timeline.count; i++)
        count += segments[i].show.count + segments[i].hide.count;
    *visibility = (Visibility){ARENA_NEW(arena, VisibilityChange, count), 0, moment};
    if (!visibility->changes) return diag_no_memory(diag);
    bool ok = true;
    for (size_t i = 0; i < spec->timeline.count; i++) {
        const List show = segments[i].show, hide = segments[i].hide;
        for (size_t k = 0; k < show.count + hide.count; k++) {
            const bool shows = k < show.count;
            const Text name = *LIST_ITEM(shows ? show : hide, Text, shows ? k : k - show.count);
            if (!name.text) continue;
            ok &= check_name(spec, name, diag);
            visibility->changes[visibility->count++] = (VisibilityChange){name.text, i, shows};
        }
    }
    qsort(visibility->changes, visibility->count, sizeof *visibility->changes, compare_changes);
    return ok;
}

/* The index of the first change that is not before this name and segment. */
static size_t find_change(const Visibility *visibility, const char *name, size_t segment) {
    const VisibilityChange key = {name, segment, false};
    size_t low = 0, high = visibility->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_changes(&visibility->changes[middle], &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool shown_before(const Visibility *visibility, const char *name, size_t segment) {
    const VisibilityChange *changes = visibility->changes;
    const size_t next = find_change(visibility, name, segment);
    if (next && !strcmp(changes[next - 1].name, name)) return changes[next - 1].shows;
    return next == visibility->count || strcmp(changes[next].name, name) != 0 ||
           !changes[next].shows;
}

double visibility_of(const Visibility *visibility, Text name) {
    if (!name.text || !visibility || !visibility->count) return 1;
    const Moment *moment = visibility->moment;
    if (moment->segment == NO_INDEX) return 1;
    const double before = shown_before(visibility, name.text, moment->segment);
    const double after = shown_before(visibility, name.text, moment->segment + 1);
    return before + (after - before) * smooth_step(moment_share(moment, REVEAL_SECONDS));
}
