/* marey new */
#include "base/format.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "scene/bundled.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The first line that is a comment, without its mark. */
static void add_summary(const char *text, Buffer *out) {
    while (*text && *text != '#') {
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    text += strspn(text, "# ");
    buffer_append(out, text, strcspn(text, "\r\n"));
}

enum { SUBJECT_SIZE = 48 };

typedef struct ListedScene {
    char subject[SUBJECT_SIZE];
    const BundledScene *scene;
} ListedScene;

/* From its comment "# Subject: Chaos", or else from its folder. */
static ListedScene with_subject(const BundledScene *scene) {
    static const char mark[] = "\n# Subject: ";
    const char *line = strstr(scene->text, mark),
               *subject = line ? line + strlen(mark) : scene->name;
    ListedScene listed = {.scene = scene};
    format_text(listed.subject, SUBJECT_SIZE, "%c%.*s", toupper((unsigned char)*subject),
                (int)strcspn(subject + 1, "/\r\n"), subject + 1);
    return listed;
}

static int compare_listed(const void *first, const void *second) {
    const ListedScene *a = first, *b = second;
    const int order = strcmp(a->subject, b->subject);
    return order ? order : strcmp(a->scene->name, b->scene->name);
}

/* A terminal gets a heading for each subject. A script gets one scene on every line, name first. */
static void list_scenes(Buffer *out) {
    ListedScene *list = NEW(ListedScene, bundled_scene_count);
    out->failed |= !list;
    if (!list) return;
    size_t column = 0;
    for (size_t i = 0; i < bundled_scene_count; i++) {
        list[i] = with_subject(&bundled_scenes[i]);
        column = max_size(column, strlen(bundled_scenes[i].name) + 2);
    }
    qsort(list, bundled_scene_count, sizeof *list, compare_listed);
    const bool headings = isatty(STDOUT_FILENO);
    for (size_t i = 0; i < bundled_scene_count; i++) {
        if (headings && (!i || strcmp(list[i].subject, list[i - 1].subject) != 0))
            buffer_printf(out, "%s%s\n", i ? "\n" : "", list[i].subject);
        buffer_printf(out, "%s%-*s", headings ? "  " : "", (int)column, list[i].scene->name);
        if (!headings) buffer_printf(out, "%s: ", list[i].subject);
        add_summary(list[i].scene->text, out);
        buffer_add(out, "\n");
    }
    mem_free(list);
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
    .description = "Prints a bundled scene. With no name, lists them by subject, one to a line.",
    .operand = "EXAMPLE",
    .operand_kind = VALUE_EXAMPLE,
    .most = 1,
    .examples = EXAMPLES("marey new double-pendulum > first.yaml", "marey new"),
    .run = run_new,
};
