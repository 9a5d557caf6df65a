#include "job/request.h"

#include "base/format.h"
#include "output/output.h"

#include <string.h>

#define EXCERPT_MARK "# excerpt:"
#define SOUND_MARK "# sound:"

static void check_time(Seconds time, const char *name, Diag *diag) {
    if (!time.given || (time.value >= 0 && isfinite(time.value))) return;
    diag_error(diag, time.where, "\"%s\" cannot be %g s", name, time.value);
    diag_hint(diag, "give a time of 0 or more");
}

static void check_excerpt(const Request *request, Diag *diag) {
    const Excerpt *excerpt = &request->excerpt;
    check_time(excerpt->from, "from", diag);
    check_time(excerpt->to, "to", diag);
    check_time(excerpt->at, "at", diag);
    check_time(excerpt->clip_at, "clip-at", diag);
    if (excerpt->at.given && excerpt->clip_at.given) {
        diag_error(diag, excerpt->clip_at.where,
                   "\"at\" and \"clip-at\" both say what a still shows");
        diag_hint(diag, "give --at for a simulated time, or --clip-at for a playing time");
    }
    check_time(request->every, "every", diag);
    if (excerpt->from.given && excerpt->to.given && excerpt->to.value < excerpt->from.value) {
        diag_error(diag, excerpt->to.where, "\"to\" (%g s) comes before \"from\" (%g s)",
                   excerpt->to.value, excerpt->from.value);
        diag_hint(diag, "both count from the start; swap them");
    }
}

bool request_check(const Request *request, Diag *diag) {
    const size_t faults = diag->errors + diag->failures;
    check_excerpt(request, diag);
    for (size_t i = 0; i < request->output_count; i++) output_format(request->outputs[i], diag);
    return diag->errors + diag->failures == faults;
}

static void write_time(const char *name, Seconds time, Buffer *out) {
    char digits[EXACT_SIZE];
    if (time.given) buffer_printf(out, " %s=%s", name, format_exact(digits, time.value));
}

void excerpt_write(const Excerpt *excerpt, Buffer *recipe) {
    if (!excerpt->from.given && !excerpt->to.given && !excerpt->at.given &&
        !excerpt->clip_at.given && !excerpt->chapter)
        return;
    if (recipe->length && recipe->data[recipe->length - 1] != '\n') buffer_add(recipe, "\n");
    buffer_add(recipe, EXCERPT_MARK);
    write_time("from", excerpt->from, recipe);
    write_time("to", excerpt->to, recipe);
    write_time("at", excerpt->at, recipe);
    write_time("clip-at", excerpt->clip_at, recipe);
    if (excerpt->chapter) buffer_printf(recipe, " chapter=%zu", excerpt->chapter);
    buffer_add(recipe, "\n");
}

static Seconds read_number(const char *line, const char *key, Location where) {
    const char *found = strstr(line, key);
    if (!found) return (Seconds){0};
    return (Seconds){true, parse_double(found + strlen(key), NULL), where};
}

Excerpt excerpt_read(const char *recipe, Location where) {
    const char *line = recipe + strlen(recipe);
    if (line > recipe) line--;
    while (line > recipe && line[-1] != '\n') line--;
    if (strncmp(line, EXCERPT_MARK, strlen(EXCERPT_MARK)) != 0) return (Excerpt){0};
    const double chapter = read_number(line, " chapter=", where).value;
    return (Excerpt){.from = read_number(line, " from=", where),
                     .to = read_number(line, " to=", where),
                     .at = read_number(line, " at=", where),
                     .clip_at = read_number(line, " clip-at=", where),
                     .chapter = chapter >= 1 && chapter <= INT32_MAX ? (size_t)chapter : 0,
                     .remembered = true};
}

void recipe_sound_write(const RecipeSound *sound, Buffer *line) {
    buffer_printf(line, SOUND_MARK " %.6f %.6f %.6f", sound->origin, sound->from, sound->to);
    for (size_t i = 0; i < sound->count; i++) buffer_printf(line, " %.3f", sound->starts[i]);
    buffer_add(line, "\n");
}

bool recipe_sound_read(const char *recipe, const char *path, Arena *arena,
                       const RecipeSound **sound) {
    enum { TIMES = 3 };         /* before the starts */
    const double latest = 1e10; /* seconds; no clip is longer */
    *sound = NULL;
    const char *at = strstr(recipe, "\n" SOUND_MARK);
    if (!at) return true;
    at += strlen("\n" SOUND_MARK);
    size_t count = 0;
    for (const char *next = at; *next && *next != '\n'; next++) count += *next == ' ';
    if (count <= TIMES) return true;
    double *numbers = ARENA_NEW(arena, double, count);
    RecipeSound *read = ARENA_NEW(arena, RecipeSound, 1);
    if (!numbers || !read) return false;
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = parse_double(at, &end);
        if (end == at || !(numbers[i] >= 0 && numbers[i] <= latest)) return true;
        at = end;
    }
    *read = (RecipeSound){path, numbers[0], numbers[1], numbers[2], numbers + TIMES, count - TIMES};
    *sound = read;
    return true;
}
