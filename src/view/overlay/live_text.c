#include "view/overlay/live_text.h"

bool live_text_compile(LiveText *live, Text text, Sim *sim, Typesetter *typesetter, Arena *arena,
                       Diag *diag) {
    *live = (LiveText){0};
    if (!text.text) return true;
    bool ok = text_check(typesetter, text, diag);
    if (!template_parse(arena, text, &live->template, diag)) return false;
    live->probes = ARENA_NEW(arena, const Probe *, live->template.count);
    if (!live->probes) return diag_no_memory(diag);
    for (size_t i = 0; i < live->template.count; i++) {
        const Text formula = live->template.parts[i].formula;
        if (!formula.text) continue;
        live->probes[i] = probe_compile(sim, formula, diag);
        ok &= live->probes[i] != NULL;
    }
    return ok;
}

size_t text_run(const Sim *sim, const Probe *probe, size_t run) {
    if (probe_named_run(probe) != NO_INDEX) return probe_named_run(probe);
    if (probe_applies(probe, run)) return run;
    for (size_t other = 0; other < sim_run_count(sim); other++)
        if (probe_applies(probe, other)) return other;
    return run;
}

const char *live_text_write(const LiveText *live, Sim *sim, size_t run, Buffer *out) {
    static const double STAND_IN = -88.8888888;
    buffer_clear(out);
    for (size_t i = 0; i < live->template.count; i++) {
        const TemplatePart *part = &live->template.parts[i];
        const Probe *probe = live->probes[i];
        buffer_add(out, part->literal);
        if (probe)
            number_write(out, sim ? probe_value(sim, probe, text_run(sim, probe, run)) : STAND_IN,
                         part->format);
    }
    return buffer_text(out);
}
