#include "text/font_map.h"

#include "base/spelling.h"

#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Fontconfig reads its configuration once for a whole process, and has no way to report a fault in
 * it but to print. So the standard error is caught while it reads, and its first complaint kept. */
static pthread_once_t configured = PTHREAD_ONCE_INIT;
static char complaint[256];

/* Lines that another thread wrote meanwhile are passed on. */
static void sort_caught_lines(FILE *caught) {
    char line[sizeof complaint];
    for (bool starts = true, ours = false; fgets(line, sizeof line, caught);) {
        const size_t length = strcspn(line, "\n");
        if (starts) ours = g_str_has_prefix(line, "Fontconfig") || (ours && *line == '\t');
        starts = line[length] == '\n';
        if (!ours)
            fputs(line, stderr);
        else if (!*complaint)
            memcpy(complaint, line, length);
    }
}

static void configure(void) {
    int ends[2];
    const int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (saved < 0) return;
    if (pipe(ends) == 0) {
        for (size_t i = 0; i < 2; i++) fcntl(ends[i], F_SETFL, O_NONBLOCK);
        dup2(ends[1], STDERR_FILENO);
        close(ends[1]);
        FcInit();
        FcStrSetDestroy(FcGetDefaultLangs()); /* which complains of an odd locale */
        dup2(saved, STDERR_FILENO);
        FILE *caught = fdopen(ends[0], "r");
        if (caught) sort_caught_lines(caught);
        if (caught)
            fclose(caught);
        else
            close(ends[0]);
    }
    close(saved);
}

PangoContext *font_context_new(void) {
    pthread_once(&configured, configure);
    PangoFontMap *map = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(map);
    g_object_unref(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    return context;
}

void report_font_configuration(Diag *diag) {
    pthread_once(&configured, configure);
    if (!*complaint || !g_utf8_validate(complaint, -1, NULL)) return;
    diag_warning(diag, NOWHERE, "while finding the fonts: %s", complaint);
    diag_hint(diag, "`fc-list` shows all that fontconfig has to say");
}

bool font_is_installed(PangoContext *context, Text family, Diag *diag) {
    PangoFontFamily **installed;
    int count;
    pango_context_list_families(context, &installed, &count);
    Suggestion suggestion = {.word = family.text};
    bool found = same_word(family.text, "sans-serif");
    for (int i = 0; i < count; i++) {
        const char *name = pango_font_family_get_name(installed[i]);
        found = found || same_word(name, family.text);
        suggestion_offer(&suggestion, name);
    }
    if (!found) {
        diag_warning(diag, family.where, "the font \"%s\" is not installed, so the default is used",
                     family.text);
        if (suggestion.best)
            diag_hint(diag, "did you mean \"%s\"?", suggestion.best);
        else
            diag_hint(diag, "`fc-list : family` lists the installed fonts");
    }
    g_free(installed);
    return found;
}
