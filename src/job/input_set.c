#include "job/input_set.h"

#include "base/memory.h"
#include "output/image/sequence.h"

bool input_set_add(InputSet *set, const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        FileId id;
        if (!file_identify(paths[i], &id)) continue;
        if (!RESERVE(set->items, set->capacity, set->count + 1)) return false;
        set->items[set->count++] = (KnownInput){id, paths[i]};
    }
    return true;
}

void input_set_free(InputSet *set) {
    mem_free(set->items);
    *set = (InputSet){0};
}

static const char *input_at(const InputSet *set, const char *path) {
    FileId id;
    if (!file_identify(path, &id)) return NULL;
    for (size_t i = 0; i < set->count; i++)
        if (file_id_equal(id, set->items[i].id)) return set->items[i].path;
    return NULL;
}

static const char *input_among_frames(const InputSet *set, const char *pattern, size_t frames) {
    for (size_t i = 0; i < set->count; i++)
        if (sequence_holds(pattern, set->items[i].path)) return set->items[i].path;
    /* Any one of the frames may also be a link to an input. */
    const char *input = NULL;
    char name[PATH_MAX];
    for (size_t i = 0; set->count && !input && i < min_size(frames, SEQUENCE_LIMIT); i++)
        if (sequence_name(pattern, i, name)) input = input_at(set, name);
    return input;
}

void input_set_refuse_output(const InputSet *set, const char *output, size_t frames,
                             const char *fix, Diag *diag) {
    const char *input =
        is_sequence(output) ? input_among_frames(set, output, frames) : input_at(set, output);
    if (!input) return;
    diag_error(diag, NOWHERE, "the output \"%s\" would replace the input \"%s\"", output, input);
    diag_hint(diag, "%s", fix);
}
