#include "text/check.h"

#include "text/maths/maths.h"
#include "text/text.h"

#include <glib.h>
#include <string.h>

static bool is_command(const TextSetup *setup, const char *name, size_t length) {
    for (size_t i = 0; i < setup->macro_count; i++)
        if (!strncmp(setup->macros[i].name.text, name, length) &&
            !setup->macros[i].name.text[length])
            return true;
    return length > 1 && (maths_has_command(name, length) || !strncmp(name, "right", length));
}

/* Returns whether it warned. */
static bool warn_of_raw_tex(const TextSetup *setup, Text text, MarkupSpan span, Diag *diag) {
    const char *start = text.text + span.from;
    const bool escaped = span.from && start[-1] == '\\';
    if (*start == '$' && !escaped && !g_ascii_isdigit(start[1]) &&
        (g_ascii_isalpha(start[1]) || start[1] == '$' || strpbrk(start, "\\^_"))) {
        diag_warning(diag, text_location(text, span.from),
                     "this $ opens no maths, so the text is drawn as it was typed");
        diag_hint(diag, "close it with a $ that no digit follows, or write \\$ for a plain dollar");
        return true;
    }
    for (size_t at = span.from; at < span.to; at++) {
        const char *c = text.text + at;
        size_t length = 0;
        while (*c == '\\' && g_ascii_isalpha(c[1 + length])) length++;
        const bool opener = *c == '\\' && (c[1] == '(' || c[1] == '[');
        if (!opener && !(length && is_command(setup, c + 1, length))) continue;
        diag_warning(diag, text_location(text, at),
                     "%.*s is outside maths, so it is drawn as it was typed",
                     (int)max_size(length, 1) + 1, c);
        diag_hint(diag, "put maths between dollars, as in $\\theta_1$");
        return true;
    }
    return false;
}

static void warn_of_live_value(Text text, MarkupSpan span, Diag *diag) {
    const size_t at = next_live_value(text.text, span.from, span.to);
    if (at == span.to) return;
    diag_warning(diag, text_location(text, at),
                 "this text takes no live values, so these letters are drawn");
    diag_hint(diag, "put the value in a title, a caption, a label, a readout or the board");
}

bool check_markup(const TextSetup *setup, Text text, Diag *diag) {
    if (strlen(text.text) > TEXT_LIMIT) {
        diag_error(diag, text.where, "the text is longer than the limit of %d bytes", TEXT_LIMIT);
        return diag_hint(diag, "shorten it, or spread it over several captions");
    }
    bool ok = true, warned = false;
    for (size_t at = 0; text.text[at];) {
        const MarkupSpan span = span_at(text.text, at);
        at = span.next;
        if (span.kind == SPAN_WORDS) {
            warned = warned || warn_of_raw_tex(setup, text, span, diag);
            continue;
        }
        Arena arena = {0};
        ok &= maths_parse(&arena, text, span, setup, diag) != NULL;
        arena_free(&arena);
        warn_of_live_value(text, span, diag);
    }
    return ok;
}
