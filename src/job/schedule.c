#include "job/schedule.h"

#include "text/template.h"
#include "view/lettering.h"

#include <inttypes.h>
#include <string.h>

static const double MOVIE_FRAME_LIMIT = 1e8;
static const double SOUND_SLACK = 0.02; /* seconds by which a recording may overrun unremarked */

static const SegmentSpec *segment_spec(const MoviePart *part, size_t index) {
    return LIST_ITEM(part->scene->spec.timeline, SegmentSpec, index);
}

/* A fade that was asked for lasts at least a frame. */
static int64_t fade_frames(const Movie *movie, double seconds) {
    const int64_t frames = movie_frame_near(movie, seconds);
    return seconds > 0 && !frames ? 1 : frames;
}

static bool make_timelines(Movie *movie, Diag *diag) {
    bool ok = true;
    for (size_t i = 0; i < movie->part_count; i++) {
        MoviePart *part = &movie->parts[i];
        const SceneSpec *spec = &part->scene->spec;
        if (!is_set(part->duration)) {
            ok &= timeline_check(spec, part->duration, diag);
        } else if (!part->timeline) {
            part->timeline = timeline_create(spec, part->duration, &movie->arena, diag);
            ok &= part->timeline != NULL;
        }
    }
    return ok;
}

/* The count of frames; 0 if some part's is unknown. */
static int64_t place_parts(Movie *movie) {
    const int64_t fade = movie->film ? fade_frames(movie, movie->film->spec.transition) : 0;
    int64_t end = 0;
    for (size_t i = 0; i < movie->part_count; i++) {
        MoviePart *part = &movie->parts[i];
        if (!part->timeline) return 0;
        part->first = i ? end + fade : 0;
        part->end = end = part->first + timeline_frame_count(part->timeline);
    }
    return end;
}

static bool place_loop(Movie *movie, int64_t frames, Diag *diag) {
    const Film *film = movie->film;
    if (film && !node_get(node_get(film->tree, "video"), "loop")) {
        for (size_t i = 0; i < film->count; i++) {
            const VideoSpec *video = &film->scenes[i]->spec.video;
            if (video->loop == 0) continue;
            diag_warning(diag, origin_of(&video->origin, "loop"),
                         "a scene's own \"loop\" has no effect in a film");
            diag_hint(diag, "to loop the whole film, give it \"video: {loop: %g}\"", video->loop);
        }
        return true;
    }
    movie->schedule.loop_frames = fade_frames(movie, movie->video->loop);
    if (movie->schedule.loop_frames < frames) return true;
    diag_error(diag, origin_of(&movie->video->origin, "loop"),
               "the loop's fade would take %g s, and the whole clip is only %g s",
               movie->video->loop, movie_seconds(movie, frames));
    return diag_hint(diag, "make \"loop\" shorter than the clip");
}

/* ---- Chapters ---- */

/* As plain text. A title's live values have no one value, so each becomes an ellipsis. */
static void add_part_name(const MoviePart *part, Buffer *out) {
    const SceneSpec *spec = &part->scene->spec;
    Arena arena = {0};
    Diag reported = {0}; /* with the title */
    Template title = {0};
    Buffer name = {0};
    if (spec->title.text && !strcmp(part->name, spec->title.text) &&
        template_parse(&arena, spec->title, &title, &reported)) {
        for (size_t i = 0; i < title.count; i++)
            buffer_printf(&name, "%s%s", title.parts[i].literal,
                          title.parts[i].formula.text ? "…" : "");
    } else {
        buffer_add(&name, part->name);
    }
    scene_plain_text(spec, buffer_text(&name), out);
    out->failed |= name.failed || reported.out_of_memory;
    buffer_free(&name);
    diag_free(&reported);
    arena_free(&arena);
}

/* In a film each scene starts a chapter. A segment that is named at that very frame shares it. */
static bool add_chapters(Movie *movie, const MoviePart *part) {
    Schedule *schedule = &movie->schedule;
    size_t count = 0;
    const Cue *own = timeline_chapters(part->timeline, &count);
    if (part->name) {
        Buffer name = {0};
        add_part_name(part, &name);
        if (count && own->from == 0) {
            if (strcmp(own->text, buffer_text(&name)) != 0) buffer_printf(&name, ": %s", own->text);
            own++, count--;
        }
        const char *text =
            name.failed ? NULL : arena_string(&movie->arena, buffer_text(&name), name.length);
        buffer_free(&name);
        if (!text) return false;
        schedule->chapters[schedule->chapter_count++] =
            (Cue){.from = movie_seconds(movie, part->first), .text = text};
    }
    for (size_t i = 0; i < count; i++) {
        const int64_t first = part->first + movie_frame_near(movie, own[i].from);
        schedule->chapters[schedule->chapter_count++] =
            (Cue){.from = movie_seconds(movie, first), .text = own[i].text};
    }
    return true;
}

/* ---- Sound ---- */

static void warn_of_overrun(const FileSpec *file, double time, const char *of, const char *fix,
                            Diag *diag) {
    diag_warning(diag, file->name.where, "the recording lasts %.2f s, and %s only %.2f s",
                 file->seconds, of, time);
    diag_hint(diag, "%s", fix);
}

/* It plays from second `start` of the movie, and is cut off at `stop`. False if it is. */
static bool add_sound(Movie *movie, const FileSpec *file, double start, double stop, Diag *diag) {
    if (!file->name.text || !(file->seconds > 0)) return true;
    Schedule *schedule = &movie->schedule;
    schedule->sounds[schedule->sound_count++] =
        (Sound){file->path, file->name.where, start, fmax(0, fmin(file->seconds, stop - start))};
    /* The clip's length was rounded to frames. */
    if (start + file->seconds <= stop + SOUND_SLACK + movie_seconds(movie, 1) / 2) return true;
    warn_of_overrun(
        file, stop - start, "is cut off after",
        "lengthen the clip; a segment with \"hold: audio\" lasts as long as its recording", diag);
    return false;
}

/* A scene's sound may run on into the cross-fade after it, but not into the next scene. */
static void add_sounds(Movie *movie, const MoviePart *part, int64_t next, Diag *diag) {
    const double start = movie_seconds(movie, part->first), stop = movie_seconds(movie, next);
    add_sound(movie, &part->scene->spec.audio, start, stop, diag);
    for (size_t i = 0; i < timeline_segment_count(part->timeline); i++) {
        const FileSpec *file = &segment_spec(part, i)->audio;
        const Cue span = timeline_segment(part->timeline, i);
        if (add_sound(movie, file, start + span.from, stop, diag) && file->name.text &&
            file->seconds > span.to - span.from + SOUND_SLACK)
            warn_of_overrun(
                file, span.to - span.from, "its segment",
                "it plays on over what follows; to wait for it, add a hold or use \"hold: audio\"",
                diag);
    }
}

static bool add_chapters_and_sounds(Movie *movie, int64_t frames, Diag *diag) {
    Schedule *schedule = &movie->schedule;
    size_t most = 1;
    for (size_t i = 0; i < movie->part_count; i++)
        most += 1 + movie->parts[i].scene->spec.timeline.count;
    schedule->chapters = ARENA_NEW(&movie->arena, Cue, most);
    schedule->sounds = ARENA_NEW(&movie->arena, Sound, most);
    if (!schedule->chapters || !schedule->sounds) return diag_no_memory(diag);
    const double end = movie_seconds(movie, frames);
    if (movie->film) add_sound(movie, &movie->film->spec.audio, 0, end, diag);
    for (size_t i = 0; i < movie->part_count; i++) {
        if (!add_chapters(movie, &movie->parts[i])) return diag_no_memory(diag);
        add_sounds(movie, &movie->parts[i],
                   i + 1 < movie->part_count ? movie->parts[i + 1].first : frames, diag);
    }
    for (size_t i = 0; i < schedule->chapter_count; i++)
        schedule->chapters[i].to =
            i + 1 < schedule->chapter_count ? schedule->chapters[i + 1].from : end;
    return true;
}

bool schedule_make(Movie *movie, Diag *diag) {
    movie->schedule = (Schedule){0};
    if (!make_timelines(movie, diag)) return false;
    const int64_t frames = place_parts(movie);
    if (!frames) return true;
    if (movie->film && (double)frames > MOVIE_FRAME_LIMIT) {
        diag_error(diag, origin_of(&movie->film->spec.origin, "scenes"),
                   "the film would have %.3g frames; the limit is %.0f", (double)frames,
                   MOVIE_FRAME_LIMIT);
        return diag_hint(diag, "make it into several films, or lower video.fps");
    }
    if (!place_loop(movie, frames, diag) || !add_chapters_and_sounds(movie, frames, diag))
        return false;
    movie->schedule.frames = frames;
    return true;
}

/* ---- For marey check ---- */

static void describe_segment(const Movie *movie, const MoviePart *part, size_t index, Buffer *out) {
    const SegmentSpec *spec = segment_spec(part, index);
    const Cue span = timeline_segment(part->timeline, index);
    const double start = movie_seconds(movie, part->first);
    buffer_printf(out, "%ssegment %zu: %.2f to %.2f s, %s", movie->film ? "  " : "", index + 1,
                  start + span.from, start + span.to,
                  spec->title.text             ? "title card"
                  : segment_stands_still(spec) ? "hold"
                                               : "plays");
    if (!segment_stands_still(spec)) {
        buffer_printf(out, " until t = %g s", is_set(spec->until) ? spec->until : part->duration);
        if (spec->speed != 1) buffer_printf(out, " at speed %g", spec->speed);
    }
    if (spec->audio.name.text) buffer_printf(out, ", with %.2f s of sound", spec->audio.seconds);
    if (spec->name.text) {
        buffer_add(out, ": ");
        scene_plain_text(&part->scene->spec, spec->name.text, out);
    }
    buffer_add(out, "\n");
}

void schedule_describe(const Movie *movie, Buffer *out) {
    const int64_t frames = movie->schedule.frames;
    buffer_printf(out, "clip: %.2f s, %" PRId64 " frames\n", movie_seconds(movie, frames), frames);
    for (size_t i = 0; i < movie->part_count; i++) {
        const MoviePart *part = &movie->parts[i];
        if (part->name) {
            buffer_printf(out, "scene %zu: %.2f to %.2f s: ", i + 1,
                          movie_seconds(movie, part->first), movie_seconds(movie, part->end));
            add_part_name(part, out);
            buffer_add(out, "\n");
        }
        for (size_t k = 0; k < timeline_segment_count(part->timeline); k++)
            describe_segment(movie, part, k, out);
    }
}
