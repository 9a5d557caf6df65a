#include "job/arrange.h"

#include "job/meter.h"

#define UNLIT_LUMINOSITY 100.0 /* 1/s; any value shows the same darkness */

bool arrangement_equal(const Arrangement *a, const Arrangement *b) {
    return (int64_t)a->shape.width * b->shape.height == (int64_t)b->shape.width * a->shape.height &&
           a->still == b->still && a->sheet == b->sheet &&
           (!a->sheet || a->sheet_end == b->sheet_end) && a->bleed == b->bleed &&
           a->has_margin == b->has_margin && a->margin == b->margin &&
           a->luminosity == b->luminosity;
}

static bool serves(const Metering *metering, const Arrangement *arrangement) {
    return metering->luminosities && arrangement_equal(&metering->arrangement, arrangement);
}

/* Brings the arrangement's metering to the front, making it in place of the oldest if need be. */
static bool find_metering(Clip *clip, const Arrangement *arrangement, const Progress *progress,
                          Diag *diag) {
    Metering *meterings = clip->meterings;
    if (serves(&meterings[0], arrangement)) return true;
    const Metering older = meterings[1];
    meterings[1] = meterings[0];
    meterings[0] = older;
    if (serves(&older, arrangement)) return true;

    mem_free(older.luminosities);
    const size_t count = view_exposure_count(clip->view);
    double *luminosities = NEW(double, count);
    meterings[0] = (Metering){*arrangement, luminosities, count};
    if (!luminosities) return diag_no_memory(diag);
    return arrangement->luminosity > 0 ||
           meter_light(clip, arrangement->shape, progress_whole(progress, "metering"), luminosities,
                       diag);
}

bool clip_arrange(Clip *clip, const Arrangement *arrangement, const Progress *progress,
                  Diag *diag) {
    const PageSetup page = {.shape = arrangement->shape,
                            .still = arrangement->still,
                            .sheet = arrangement->sheet,
                            .sheet_end = arrangement->sheet_end,
                            .bleed = arrangement->bleed,
                            .margin = arrangement->has_margin ? arrangement->margin : NAN};
    if (!clip_survey(clip, progress, diag) || !view_lay_out(clip_take_view(clip), &page, diag) ||
        !find_metering(clip, arrangement, progress, diag))
        return false;
    const Metering *metering = &clip->meterings[0];
    const double unmetered =
        arrangement->luminosity > 0 ? arrangement->luminosity : UNLIT_LUMINOSITY;
    for (size_t exposure = 0; exposure < metering->count; exposure++) {
        const size_t group = view_exposure_group(clip->view, exposure);
        if (group == NO_INDEX) continue;
        const double metered = metering->luminosities[group];
        view_set_luminosity(clip->view, group, metered > 0 ? metered : unmetered);
    }
    view_rewind(clip->view);
    return true;
}
