#include "job/meter.h"

#include "job/exposures.h"
#include "job/light_thread.h"

/* The brightest 3% of the lit pixels get a luminosity times E of 1.6 or more, and begin to burn. */
#define METER_SHARE 0.97
#define METER_LEVEL 1.6
#define TRIAL_SIDE_LIMIT 32768.0 /* a frame like a ribbon is metered on a coarser grid */

/* Light that fades may be gone by the end, so it is metered along the way, at its brightest. */
enum { FADING_READINGS = 8 };

typedef struct TrialExposure {
    Clip *clip;
    ExposureSet exposures;
    ExposureBuffer **members; /* room for one group's */
} TrialExposure;

static double read_group(const TrialExposure *trial, size_t group, double t) {
    size_t count = 0;
    for (size_t exposure = 0; exposure < trial->exposures.count; exposure++)
        if (view_exposure_group(trial->clip->view, exposure) == group)
            trial->members[count++] = trial->exposures.items[exposure];
    const double light = count ? exposure_percentile(trial->members, count, METER_SHARE, t) : 0;
    return light > 0 && isfinite((float)(METER_LEVEL / light)) ? METER_LEVEL / light : 0;
}

static bool take_readings(TrialExposure *trial, size_t readings, ProgressRange range,
                          double *luminosities, Diag *diag) {
    View *view = trial->clip->view;
    view_rewind(view);
    for (size_t i = 0; i < readings; i++) {
        const double share = (double)(i + 1) / (double)readings, t = share * trial->clip->duration;
        ProgressRange part = progress_part(range, (double)i / (double)readings, share);
        const ProgressCallback on_progress = progress_range_callback(&part);
        LightSink sink = exposures_sink(&trial->exposures);
        sink.trial = true;
        LightThread *thread = light_thread_start(trial->clip, &sink);
        const bool exposed =
            progress_range_report(&part, 0) && view_expose(view, t, &sink, &on_progress, diag);
        if (!light_thread_finish(thread, diag) || !exposed) return false;
        for (size_t group = 0; group < trial->exposures.count; group++)
            luminosities[group] =
                shared_luminosity(luminosities[group], read_group(trial, group, t));
    }
    return true;
}

/* 0 if no exposure is metered. */
static size_t count_readings(const View *view) {
    size_t readings = 0;
    for (size_t exposure = 0; exposure < view_exposure_count(view); exposure++)
        if (view_exposure_group(view, exposure) != NO_INDEX)
            readings =
                max_size(readings, view_exposure(view, exposure)->fade > 0 ? FADING_READINGS : 1);
    return readings;
}

/* Whoever sets the tone or the stops is tuning the exposure, and wants the figure. */
static void note_luminosity(const Clip *clip, const double *luminosities, Diag *diag) {
    const Origin *written = &clip->scene->spec.exposure.origin;
    double least = 0;
    for (size_t group = 0; group < view_exposure_count(clip->view); group++)
        least = shared_luminosity(least, luminosities[group]);
    if (least > 0 && (origin_has(written, "tone") || origin_has(written, "stops")))
        diag_note(diag, "luminosity: auto chose %.4g", least);
}

bool meter_light(Clip *clip, Size shape, ProgressRange range, double *luminosities, Diag *diag) {
    const size_t readings = count_readings(clip->view);
    if (!readings) return true;
    const double width = shape.width / view_pixel_scale(shape);
    const double height = shape.height / view_pixel_scale(shape);
    const double scale = fmin(1, TRIAL_SIDE_LIMIT / fmax(width, height));
    const Window window = {0, 0, (int32_t)lround(width * scale), (int32_t)lround(height * scale)};

    TrialExposure trial = {clip, .members = NEW(ExposureBuffer *, view_exposure_count(clip->view))};
    if (!trial.members) return diag_no_memory(diag);
    const bool ok = exposures_create(&trial.exposures, clip, scale, window, diag) &&
                    take_readings(&trial, readings, range, luminosities, diag);
    if (ok) note_luminosity(clip, luminosities, diag);
    exposures_free(&trial.exposures);
    mem_free(trial.members);
    return ok;
}
