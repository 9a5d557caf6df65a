#include "job/soundtrack.h"

#include "output/sound/reader.h"

/* Seconds by which a recording may have moved, as when scenes are rounded to other frames. */
static const double SAME_TIME = 0.04;

/* Whether the recordings that have no file are just those that the MP4 mixed, in the same places.
 */
static bool is_unmoved(const Schedule *schedule, const RecipeSound *recorded) {
    size_t count = 0;
    for (size_t i = 0; i < schedule->sound_count; i++) {
        const Sound *sound = &schedule->sounds[i];
        if (sound->path) continue;
        if (count == recorded->count ||
            !(fabs(sound->start - recorded->starts[count++]) <= SAME_TIME))
            return false;
    }
    return count == recorded->count;
}

/* The stretch of the clip in which recordings without a file are to be heard. */
typedef struct MissingSound {
    double from, to;
    Location where;
} MissingSound;

static bool can_recover(const Schedule *schedule, const RecipeSound *recorded,
                        const MissingSound *missing, Diag *diag) {
    if (!recorded || !is_unmoved(schedule, recorded)) {
        diag_warning(diag, missing->where, "the sound from %.2f to %.2f s is missing, since %s",
                     missing->from, missing->to,
                     recorded ? "the recordings no longer lie as they do in the MP4"
                              : "the recipe holds only its length");
        diag_hint(diag, "render from the scene's own file, with its recordings");
        return false;
    }
    if (missing->from < recorded->from - SAME_TIME || missing->to > recorded->to + SAME_TIME) {
        diag_warning(diag, missing->where,
                     "\"%s\" holds the sound only from %.2f to %.2f s, so the rest is missing",
                     recorded->path, recorded->from, recorded->to);
        diag_hint(diag, "render from the scene's own file, with its recordings");
    }
    return sound_measure(recorded->path, missing->where, &(double){0}, diag);
}

void soundtrack_choose(const Movie *movie, const RecipeSound *recorded, FrameRange frames,
                       Arena *arena, OutputOptions *options, Buffer *recipe_line, Diag *diag) {
    const Schedule *schedule = &movie->schedule;
    if (!schedule->sound_count) return;
    Sound *sounds = ARENA_NEW(arena, Sound, schedule->sound_count);
    double *starts = ARENA_NEW(arena, double, schedule->sound_count);
    if (!sounds || !starts) {
        diag_no_memory(diag);
        return;
    }
    const double from = movie_seconds(movie, frames.first), to = movie_seconds(movie, frames.end);
    RecipeSound held = {.from = from, .to = to, .starts = starts, .count = schedule->sound_count};
    MissingSound missing = {.from = INFINITY};
    options->sounds = sounds;
    for (size_t i = 0; i < schedule->sound_count; i++) {
        Sound sound = schedule->sounds[i];
        starts[i] = sound.start;
        if (sound.start >= to || sound.start + sound.seconds <= from) continue;
        if (sound.path) {
            sound.start -= from;
            sounds[options->sound_count++] = sound;
        } else {
            missing = (MissingSound){fmin(missing.from, fmax(sound.start, from)),
                                     fmax(missing.to, fmin(sound.start + sound.seconds, to)),
                                     sound.where};
        }
    }
    if (missing.from < missing.to) {
        if (!can_recover(schedule, recorded, &missing, diag)) return;
        sounds[options->sound_count++] =
            (Sound){recorded->path, missing.where, recorded->origin - from,
                    recorded->to - recorded->origin};
        held.from = fmax(from, recorded->from);
        held.to = fmin(to, recorded->to);
    }
    held.origin = from;
    if (options->sound_count) recipe_sound_write(&held, recipe_line);
}
