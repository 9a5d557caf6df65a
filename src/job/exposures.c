#include "job/exposures.h"

bool exposures_create(ExposureSet *exposures, const Clip *clip, double scale, Window window,
                      Diag *diag) {
    exposures_free(exposures);
    const size_t count = view_exposure_count(clip->view);
    exposures->items = NEW(ExposureBuffer *, count);
    if (!exposures->items) return diag_no_memory(diag);
    for (; exposures->count < count; exposures->count++) {
        const ExposureSetup *spec = view_exposure(clip->view, exposures->count);
        exposures->items[exposures->count] =
            exposure_create(spec, scale, window, clip->pool, clip->cpu);
        if (!exposures->items[exposures->count]) return diag_no_memory(diag);
    }
    return true;
}

void exposures_free(ExposureSet *exposures) {
    for (size_t i = 0; i < exposures->count; i++) exposure_destroy(exposures->items[i]);
    mem_free(exposures->items);
    *exposures = (ExposureSet){0};
}

static bool expose(void *context, size_t exposure, const LightSample *samples, size_t count) {
    const ExposureSet *exposures = context;
    return exposure_expose(exposures->items[exposure], samples, count);
}

static void clear(void *context) {
    const ExposureSet *exposures = context;
    for (size_t i = 0; i < exposures->count; i++) exposure_clear(exposures->items[i]);
}

static void copy_state(void *context, StateCopy *copy) {
    const ExposureSet *exposures = context;
    for (size_t i = 0; i < exposures->count; i++) exposure_copy_state(exposures->items[i], copy);
}

LightSink exposures_sink(ExposureSet *exposures) {
    return (LightSink){expose, clear, .context = exposures, .copy_state = copy_state};
}
