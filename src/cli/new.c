/* marey new */
#include "base/spelling.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "scene/bundled.h"

#include <string.h>

/* The first line that is a comment, without its mark. */
static void add_summary(const char *text, Buffer *out) {
    while (*text && *text != '#') {
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    text += strspn(text, "# ");
    buffer_append(out, text, strcspn(text, "\r\n"));
}

static void list_scenes(Buffer *out) {
    size_t column = 0;
    for (size_t i = 0; i < bundled_scene_count; i++)
        column = max_size(column, strlen(bundled_scenes[i].name) + 2);
    for (size_t i = 0; i < bundled_scene_count; i++) {
        buffer_printf(out, "%-*s", (int)column, bundled_scenes[i].name);
        add_summary(bundled_scenes[i].text, out);
        buffer_add(out, "\n");
    }
}

static bool is_called(const char *wanted, const char *name) {
    const size_t length = strlen(name);
    return same_word(wanted, name) ||
           (!strncmp(wanted, name, length) && !strcmp(wanted + length, ".yaml"));
}

/* The folder may be left out. The first scene of that name is then meant. */
static const BundledScene *find_scene(const char *name, Diag *diag) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < bundled_scene_count; i++) {
        const BundledScene *scene = &bundled_scenes[i];
        const char *slash = strchr(scene->name, '/'), *stem = slash ? slash + 1 : scene->name;
        if (is_called(name, scene->name) || is_called(name, stem)) return scene;
        suggestion_offer(&suggestion, strchr(name, '/') ? scene->name : stem);
    }
    diag_error(diag, NOWHERE, "there is no bundled scene \"%s\"", name);
    if (suggestion.best)
        diag_hint(diag, "did you mean \"%s\"?", suggestion.best);
    else
        diag_hint(diag, "\"marey new\" lists them");
    return NULL;
}

static Status run_new(const Arguments *arguments) {
    Console console = {0};
    Buffer text = {0};
    if (arguments->operand_count) {
        const BundledScene *scene = find_scene(arguments->operands[0], &console.diag);
        if (scene) buffer_add(&text, scene->text);
    } else {
        list_scenes(&text);
    }
    console_write(&console, &text);
    buffer_free(&text);
    return console_finish(&console);
}

const Command new_command = {
    .name = "new",
    .summary = "print a bundled scene to start from, or list them",
    .description = "Prints a bundled scene. With no name, lists them, one to a line.",
    .operand = "EXAMPLE",
    .operand_kind = VALUE_EXAMPLE,
    .most = 1,
    .examples = EXAMPLES("marey new double-pendulum > first.yaml", "marey new"),
    .run = run_new,
};
