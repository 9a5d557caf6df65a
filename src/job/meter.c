#include "job/meter.h"

#include "job/exposures.h"

/* The brightest 3% of the lit pixels get a luminosity times E of 1.6 or more, and begin to burn. */
#define METER_SHARE 0.97
#define METER_LEVEL 1.6
#define TRIAL_SIDE_LIMIT 32768.0 /* a frame like a ribbon is metered on a coarser grid */

/* Light that fades may be gone by the end, so it is metered along the way, at its brightest. */
enum { FADING_READINGS = 8 };

typedef struct Trial {
    Clip *clip;
    Films films;
    Film **members; /* room for one group's */
} Trial;

static double read_group(const Trial *trial, size_t group, double t) {
    size_t count = 0;
    for (size_t film = 0; film < trial->films.count; film++)
        if (view_film_group(trial->clip->view, film) == group)
            trial->members[count++] = trial->films.items[film];
    const double light = count ? film_percentile(trial->members, count, METER_SHARE, t) : 0;
    return light > 0 && isfinite((float)(METER_LEVEL / light)) ? METER_LEVEL / light : 0;
}

static bool take_readings(Trial *trial, size_t readings, Leg leg, double *luminosities,
                          Diag *diag) {
    View *view = trial->clip->view;
    LightSink sink = films_sink(&trial->films);
    sink.trial = true;
    view_rewind(view);
    for (size_t i = 0; i < readings; i++) {
        const double share = (double)(i + 1) / (double)readings, t = share * trial->clip->duration;
        Leg part = leg_part(leg, (double)i / (double)readings, share);
        const Watch watch = leg_watch(&part);
        if (!leg_report(&part, 0) || !view_expose(view, t, &sink, &watch, diag)) return false;
        for (size_t group = 0; group < trial->films.count; group++)
            luminosities[group] =
                shared_luminosity(luminosities[group], read_group(trial, group, t));
    }
    return true;
}

/* 0 if no film is metered. */
static size_t count_readings(const View *view) {
    size_t readings = 0;
    for (size_t film = 0; film < view_film_count(view); film++)
        if (view_film_group(view, film) != NO_INDEX)
            readings = max_size(readings, view_film(view, film)->fade > 0 ? FADING_READINGS : 1);
    return readings;
}

bool meter_light(Clip *clip, Size shape, Leg leg, double *luminosities, Diag *diag) {
    const size_t readings = count_readings(clip->view);
    if (!readings) return true;
    const double width = shape.width / view_pixel_scale(shape);
    const double height = shape.height / view_pixel_scale(shape);
    const double scale = fmin(1, TRIAL_SIDE_LIMIT / fmax(width, height));
    const Window window = {0, 0, (int32_t)lround(width * scale), (int32_t)lround(height * scale)};

    Trial trial = {clip, .members = NEW(Film *, view_film_count(clip->view))};
    if (!trial.members) return diag_no_memory(diag);
    const bool ok = films_create(&trial.films, clip, scale, window, diag) &&
                    take_readings(&trial, readings, leg, luminosities, diag);
    films_free(&trial.films);
    mem_free(trial.members);
    return ok;
}
