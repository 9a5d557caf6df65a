#include "job/request.h"

#include "base/format.h"
#include "output/output.h"

#include <string.h>

#define EXCERPT_MARK "# excerpt:"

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
    check_time(request->every, "every", diag);
    if (excerpt->from.given && excerpt->to.given && excerpt->to.value < excerpt->from.value) {
        diag_error(diag, excerpt->to.where, "\"to\" (%g s) comes before \"from\" (%g s)",
                   excerpt->to.value, excerpt->from.value);
        diag_hint(diag, "both count from the start of the simulation; swap them");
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
    if (!excerpt->from.given && !excerpt->to.given && !excerpt->at.given && !excerpt->chapter)
        return;
    if (recipe->length && recipe->data[recipe->length - 1] != '\n') buffer_add(recipe, "\n");
    buffer_add(recipe, EXCERPT_MARK);
    write_time("from", excerpt->from, recipe);
    write_time("to", excerpt->to, recipe);
    write_time("at", excerpt->at, recipe);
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
                     .chapter = chapter >= 1 && chapter <= INT32_MAX ? (size_t)chapter : 0,
                     .remembered = true};
}
