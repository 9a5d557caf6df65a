#include "view/lettering.h"

#include "base/format.h"
#include "view/theme.h"

#include <string.h>

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static void name_colours(TextSetup *setup, const StyleSpec *style) {
    const Theme theme = theme_from_style(style);
    const TextColour named[] = {{"text", theme.text},       {"secondary", theme.secondary},
                                {"tension", theme.tension}, {"compression", theme.compression},
                                {"ink", theme.ink},         {"background", theme.background}};
    _Static_assert(COUNT_OF(named) + SERIES_LIMIT <= TEXT_COLOUR_LIMIT, "every colour has room");
    memcpy(setup->colours, named, sizeof named);
    setup->colour_count = COUNT_OF(named);
    for (size_t i = 0; i < SERIES_LIMIT; i++) {
        TextColour *colour = &setup->colours[setup->colour_count++];
        format_text(colour->name, sizeof colour->name, "series%zu", i + 1);
        colour->colour = theme_series(&theme, i);
    }
}

/* Returns the macros, for the caller to free, or NULL if memory is short. */
static TextMacro *fill_setup(TextSetup *setup, const SceneSpec *spec) {
    TextMacro *macros = NEW(TextMacro, spec->macros.count);
    *setup = (TextSetup){spec->style.font, spec->style.maths_font, spec->style.language,
                         .macros = macros};
    name_colours(setup, &spec->style);
    for (size_t i = 0; macros && i < spec->macros.count; i++) {
        TextMacro macro = {spec->macros.names[i], *LIST_ITEM(spec->macros, Text, i)};
        macro.name.text += *macro.name.text == '\\';
        if (macro.body.text) macros[setup->macro_count++] = macro;
    }
    return macros;
}

static void check_macro(const TextMacro *macro, Diag *diag) {
    const char *name = macro->name.text;
    if (!*name || (name[strspn(name, LETTERS)] && name[1])) {
        diag_error(diag, macro->name.where, "\"%s\" cannot be the name of a TeX command", name);
        diag_hint(diag,
                  "use letters alone, as in \\force; write its arguments as #1 and #2 in its text");
    }
    if (strlen(macro->body.text) > TEXT_LIMIT) {
        diag_error(diag, macro->body.where, "the macro is longer than the limit of %d bytes",
                   TEXT_LIMIT);
        diag_hint(diag, "shorten it");
    }
    if (*macro->body.text == '$') {
        diag_error(diag, macro->body.where, "a macro's text is already within maths");
        diag_hint(diag, "leave out the dollars");
    }
}

Typesetter *scene_typesetter(const SceneSpec *spec, Diag *diag) {
    TextSetup setup;
    TextMacro *macros = fill_setup(&setup, spec);
    const size_t errors = diag->errors;
    for (size_t i = 0; i < setup.macro_count; i++) check_macro(&macros[i], diag);
    if (!macros) diag_no_memory(diag);
    Typesetter *typesetter =
        macros && diag->errors == errors ? typesetter_create_with(&setup, diag) : NULL;
    mem_free(macros);
    return typesetter;
}

void scene_plain_text(const SceneSpec *spec, const char *text, Buffer *out) {
    TextSetup setup;
    TextMacro *macros = fill_setup(&setup, spec);
    out->failed |= !macros;
    text_to_plain_with(&setup, text, out);
    mem_free(macros);
}
