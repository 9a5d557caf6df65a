#include "job/clip.h"

#include "base/cpu.h"
#include "view/lettering.h"

static Sim *create_sim(Clip *clip, Diag *diag) {
    const Scene *scene = clip->scene;
    SimRun *runs = ARENA_NEW(&clip->arena, SimRun, scene->run_count);
    if (!runs) {
        diag_no_memory(diag);
        return NULL;
    }
    for (size_t i = 0; i < scene->run_count; i++) runs[i] = sim_run_of(&scene->runs[i]);
    return sim_create(runs, scene->run_count, clip->pool, clip->cpu, diag);
}

/* Goes as far as it can past a fault, so that one run reports them all. */
static bool build(Clip *clip, Diag *diag) {
    const SceneSpec *spec = &clip->scene->spec;
    clip->sim = create_sim(clip, diag);
    const Location where = origin_of(&spec->origin, "duration");
    const bool bounded = clip->sim && sim_check_duration(clip->sim, spec->duration, where, diag);
    clip->typesetter = scene_typesetter(spec, diag);
    if (clip->sim && clip->typesetter)
        clip->view = view_create(clip->scene, clip->sim, clip->typesetter, diag);
    return timeline_check(spec, spec->duration, diag) && bounded && clip->view;
}

Clip *clip_create(const Scene *scene, Pool *pool, Diag *diag) {
    Clip *clip = NEW(Clip, 1);
    if (!clip) {
        diag_no_memory(diag);
        return NULL;
    }
    *clip =
        (Clip){.scene = scene, .pool = pool, .cpu = cpu_detect(), .duration = scene->spec.duration};
    if (build(clip, diag)) return clip;
    clip_destroy(clip);
    return NULL;
}

void clip_destroy(Clip *clip) {
    if (!clip) return;
    for (size_t i = 0; i < COUNT_OF(clip->meterings); i++)
        mem_free(clip->meterings[i].luminosities);
    if (clip->view) view_destroy(clip->view);
    if (clip->typesetter) typesetter_destroy(clip->typesetter);
    if (clip->sim) sim_destroy(clip->sim);
    arena_free(&clip->arena);
    mem_free(clip);
}

bool clip_prepare(Clip *clip, const Progress *progress, Diag *diag) {
    if (clip->timeline) return true;
    ProgressRange range = progress_whole(progress, "preparing");
    const ProgressCallback on_progress = progress_range_callback(&range);
    if (!sim_prepare(clip->sim, &clip->duration, &on_progress, diag)) return false;
    /* The step or the duration may have been unknown when these were first checked. */
    const SceneSpec *spec = &clip->scene->spec;
    if (!sim_check_duration(clip->sim, clip->duration, origin_of(&spec->origin, "duration"),
                            diag) ||
        !timeline_check(spec, clip->duration, diag))
        return false;
    clip->timeline = timeline_create(spec, clip->duration, &clip->arena, diag);
    return clip->timeline != NULL;
}

static bool any_run_survives(const Sim *sim) {
    for (size_t run = 0; run < sim_run_count(sim); run++)
        if (!sim_failure(sim, run)) return true;
    return false;
}

bool clip_review(Clip *clip, const Progress *progress, Diag *diag) {
    if (clip->reviewed) return true;
    if (!clip_prepare(clip, progress, diag)) return false;
    Sim *sim = clip_take_sim(clip);
    const ProgressRange range = progress_whole(progress, "simulating");
    if (!seek_in_strides(sim, clip->duration, clip->duration, &range)) return false;
    if (!any_run_survives(sim)) return sim_report_failure(sim, 0, diag);
    sim_review(sim, diag);
    /* A heatmap shows its cells, and not this run. */
    clip->drift = heatmap_is_given(&clip->scene->spec.heatmap) ? NAN : sim_largest_drift(sim);
    clip->reviewed = true;
    return true;
}

bool clip_survey(Clip *clip, const Progress *progress, Diag *diag) {
    if (clip->surveyed) return true;
    if (!clip_prepare(clip, progress, diag)) return false;
    ProgressRange range = progress_whole(progress, "simulating");
    const ProgressCallback on_progress = progress_range_callback(&range);
    if (!progress_range_report(&range, 0) ||
        !view_survey(clip->view, clip->duration, &on_progress, diag))
        return false;
    clip->surveyed = true;
    return clip_review(clip, progress, diag);
}

double clip_luminosity(const Clip *clip) {
    const Metering *metering = &clip->meterings[0];
    double least = 0;
    for (size_t group = 0; group < metering->count; group++)
        least = shared_luminosity(least, metering->luminosities[group]);
    return least;
}

Sim *clip_take_sim(Clip *clip) {
    clip->turn++;
    return clip->sim;
}

View *clip_take_view(Clip *clip) {
    clip->turn++;
    return clip->view;
}

bool seek_in_strides(Sim *sim, double t, double duration, const ProgressRange *range) {
    if (t < sim_time(sim)) sim_rewind(sim);
    ProgressRange part = *range;
    const ProgressCallback on_progress = progress_range_callback(&part);
    return sim_travel(sim, t, duration, &on_progress);
}
