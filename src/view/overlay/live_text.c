#include "view/overlay/live_text.h"

#include "view/context.h"

#include <string.h>

const char *label_of_run(const Scene *scene, size_t run) {
    const bool own = !scene->compared || (run == NO_RUN && scene->label);
    const char *label = own ? scene->label : scene->runs[run == NO_RUN ? 0 : run].label;
    return label ? label : "";
}

static bool is_label(Text formula) {
    const char *word = formula.text + strspn(formula.text, " ");
    return !strncmp(word, "label", 5) && !word[5 + strspn(word + 5, " ")];
}

static bool bind_label(LiveText *live, ViewContext *ctx, const TemplatePart *part, Diag *diag) {
    if (part->format.style || part->format.precision >= 0 || part->format.plus) {
        diag_error(diag, part->formula.where, "the label is text, so it takes no format");
        return diag_hint(diag, "write {label}, outside maths");
    }
    live->longest_label = label_of_run(ctx->scene, NO_RUN);
    for (size_t run = 0; run < ctx->scene->run_count; run++)
        if (strlen(label_of_run(ctx->scene, run)) > strlen(live->longest_label))
            live->longest_label = label_of_run(ctx->scene, run);
    if (*live->longest_label) return true;
    diag_warning(diag, part->formula.where, "this scene has no label, so {label} is empty");
    diag_hint(diag, "a table's row or a split run gives one; so does the key \"label\"");
    return true;
}

static bool check_words(ViewContext *ctx, Text text, Diag *diag) {
    buffer_clear(&ctx->words);
    template_blank_values(text.text, &ctx->words);
    return text_check(ctx->typesetter, (Text){buffer_text(&ctx->words), text.where}, diag);
}

bool live_text_init(LiveText *live, ViewContext *ctx, Text text, Diag *diag) {
    *live = (LiveText){.scene = ctx->scene, .sim = ctx->sim};
    if (!text.text) return true;
    bool ok = check_words(ctx, text, diag);
    if (!template_parse(&ctx->arena, text, &live->template, diag)) return false;
    live->probes = ARENA_NEW(&ctx->arena, const Probe *, live->template.count);
    if (!live->probes) return diag_no_memory(diag);
    for (size_t i = 0; i < live->template.count; i++) {
        const TemplatePart *part = &live->template.parts[i];
        if (!part->formula.text) continue;
        if (is_label(part->formula))
            ok &= bind_label(live, ctx, part, diag);
        else
            ok &= (live->probes[i] = probe_compile(ctx->sim, part->formula, diag)) != NULL;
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
        Sim *source = probe && run == NO_RUN && probe_info(probe)->steady ? live->sim : sim;
        if (probe && source)
            template_write_value(
                out, part,
                probe_value(source, probe, text_run(source, probe, run == NO_RUN ? 0 : run)));
        else if (probe)
            template_write_value(out, part, STAND_IN);
        else if (part->formula.text)
            buffer_add(out, sim ? label_of_run(live->scene, run) : live->longest_label);
    }
    return buffer_text(out);
}
