#include "view/plot/quantity.h"

#include "expr/formula.h"

#include <string.h>

/* What cannot be set as maths stands as it was typed. */
static const char *make_symbol(Typesetter *typesetter, Arena *arena, const char *tex,
                               const char *typed) {
    const char *maths = arena_printf(arena, "${%s}$", tex);
    if (!maths) return NULL;
    Diag quiet = {0};
    const bool valid = text_check(typesetter, (Text){.text = maths}, &quiet);
    Buffer plain = {.failed = quiet.out_of_memory};
    diag_free(&quiet);
    if (valid) return maths;
    text_escape(typed, &plain);
    const char *kept = plain.failed ? NULL : arena_string(arena, buffer_text(&plain), plain.length);
    buffer_free(&plain);
    return kept;
}

/* The symbol of energy[2] is that of energy; its run's label or colour says the rest. NULL if
 * memory is short. */
static const Probe *without_run(Sim *sim, Arena *arena, Text name, const Probe *probe) {
    const char *bracket = strchr(name.text, '[');
    if (!bracket || name.text[strlen(name.text) - 1] != ']') return probe;
    Diag quiet = {0};
    name.text = arena_string(arena, name.text, (size_t)(bracket - name.text));
    const Probe *bare = name.text ? probe_compile(sim, name, &quiet) : NULL;
    diag_free(&quiet);
    return bare;
}

bool quantity_compile(Sim *sim, Typesetter *typesetter, Arena *arena, Text formula,
                      PlotQuantity *out, Diag *diag) {
    *out = (PlotQuantity){.probe = probe_compile(sim, formula, diag)};
    if (!out->probe) return false;
    const FormulaInfo *info = probe_info(out->probe);
    const SignalInfo *sole = probe_sole_signal(out->probe);
    out->signal = probe_signal(out->probe, NULL);
    const Probe *named =
        info->lone_name ? without_run(sim, arena, formula, out->probe) : out->probe;
    if (named) out->symbol = make_symbol(typesetter, arena, probe_info(named)->tex, formula.text);
    out->units = info->units;
    out->dimension = out->signal ? out->signal->dimension : units_dimension(info->units);
    if (sole && !info->lone_name && info->name_count == 1 && sole->dimension == out->dimension)
        out->subject = sole->title;
    out->lone_name = info->lone_name;
    out->steady = info->steady;
    out->jumps = info->jumps;
    return out->symbol || diag_no_memory(diag);
}

void quantity_add_unit(Units units, bool degrees, Buffer *out) {
    if (units.certainty != UNITS_CERTAIN && !degrees) return;
    Buffer unit = {0};
    units_write(units, degrees, &unit);
    if (unit.length) buffer_printf(out, " (%s)", buffer_text(&unit));
    out->failed |= unit.failed;
    buffer_free(&unit);
}
