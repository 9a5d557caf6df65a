/* The public interface: frames and signals. */
#include "api/library.h"
#include "base/encoding.h"

#include <string.h>

enum { READINGS_PER_REPORT = 256 };

static bool prepared(MareyScene *scene) {
    if (!scene_ready(scene)) return false;
    if (clip_prepare(scene->clip, &scene->progress, &scene->diag)) return true;
    scene_drop_clip(scene);
    return false;
}

static bool within_clip(MareyScene *scene, double t) {
    if (t >= 0 && t <= scene->clip->duration) return true;
    diag_error(&scene->diag, NOWHERE, "the time %g s lies outside the simulation", t);
    return diag_hint(&scene->diag, "give one from 0 to %g s, or set a longer duration",
                     scene->clip->duration);
}

MareyStatus marey_duration(MareyScene *scene, double *seconds) {
    call_begin(scene);
    *seconds = prepared(scene) ? scene->clip->duration : NAN;
    return call_end(scene);
}

static bool show(MareyScene *scene, double t, Size size) {
    const SceneSpec *spec = &scene->scene->spec;
    Framing framing = framing_of(size);
    framing.arrangement.still = true;
    framing.transparent = spec->still.transparent;
    if (!scene->frame || !framing_equal(&framing, frame_framing(scene->frame))) {
        frame_destroy(scene->frame);
        scene->frame = frame_create(scene->clip, &framing, &scene->diag);
    }
    const Moment moment = still_moment(spec, t);
    return scene->frame && frame_show(scene->frame, &moment,
                                      progress_whole(&scene->progress, "frame"), &scene->diag);
}

MareyStatus marey_draw(MareyScene *scene, double t, int width, int height, unsigned char *pixels,
                       size_t stride) {
    call_begin(scene);
    const Size size = {width, height};
    if (!check_pixels(size, pixels, stride, &scene->diag) || !prepared(scene) ||
        !within_clip(scene, t))
        return call_end(scene);
    if (show(scene, t, size)) {
        Picture picture = {PIXELS_RGBA8, .planes = {pixels}, .strides = {stride}, .dither = true};
        canvas_export(frame_canvas(scene->frame), &picture);
    } else {
        scene_drop_clip(scene);
    }
    return call_end(scene);
}

size_t marey_run_count(const MareyScene *scene) {
    return scene->clip ? scene->scene->run_count : 0;
}

size_t marey_signal_count(const MareyScene *scene) {
    return scene->clip ? sim_column_count(scene->clip->sim) : 0;
}

const char *marey_signal_name(const MareyScene *scene, size_t index) {
    return index < marey_signal_count(scene) ? sim_column_name(scene->clip->sim, index) : NULL;
}

/* A probe lasts as long as its sim, so each formula is compiled once, however often it is read. */
static const Probe *find_probe(MareyScene *scene, const char *formula) {
    for (const KnownProbe *known = scene->probes; known; known = known->next)
        if (!strcmp(known->source.text, formula)) return known->probe;
    Arena *arena = &scene->clip->arena;
    KnownProbe *known = ARENA_NEW(arena, KnownProbe, 1);
    const char *copy = arena_string(arena, formula, strlen(formula));
    if (!known || !copy) {
        diag_no_memory(&scene->diag);
        return NULL;
    }
    known->source = (Source){"formula", copy};
    known->probe =
        probe_compile(scene->clip->sim, (Text){copy, {&known->source, 1, 1}}, &scene->diag);
    if (!known->probe) return NULL;
    known->next = scene->probes;
    scene->probes = known;
    return known->probe;
}

static void read_values(MareyScene *scene, const Probe *probe, size_t run, const double *times,
                        double *values, size_t count) {
    Sim *sim = clip_take_sim(scene->clip);
    const ProgressRange whole = progress_whole(&scene->progress, "data");
    for (size_t i = 0; i < count; i++) {
        const double done = (double)i / (double)count;
        const ProgressRange range = progress_part(whole, done, done);
        if (!within_clip(scene, times[i]) ||
            (i % READINGS_PER_REPORT == 0 && !progress_range_report(&range, 0)) ||
            !seek_in_strides(sim, times[i], scene->clip->duration, &range))
            return;
        values[i] = probe_applies(probe, run) ? probe_value(sim, probe, run) : NAN;
    }
    sim_warn_of_saturation(sim, &scene->diag);
}

MareyStatus marey_read(MareyScene *scene, const char *formula, size_t run, const double *times,
                       double *values, size_t count) {
    call_begin(scene);
    Diag *diag = &scene->diag;
    if (!formula || (count && (!times || !values))) {
        diag_error(diag, NOWHERE, "the formula, the times or the values are NULL");
    } else if (prepared(scene) && run >= scene->scene->run_count) {
        diag_error(diag, NOWHERE, "there is no run %zu", run);
        diag_hint(diag, "they count from 0 to %zu", scene->scene->run_count - 1);
    } else if (scene->clip) {
        const Probe *probe = find_probe(scene, formula);
        if (probe) read_values(scene, probe, run, times, values, count);
    }
    return call_end(scene);
}
