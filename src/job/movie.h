/* What a render plays: one scene, or the scenes of a film in turn, on one clock of frames.
 *
 * A film's clips are made one at a time, as they are needed, so its memory does not grow with their
 * number. After a failure or a cancellation, only destroy it. */
#pragma once

#include "job/clip.h"
#include "job/input.h"
#include "output/output.h"
#include "scene/film.h"

typedef struct MoviePart {
    const Scene *scene;
    const char *name;         /* as written; NULL for a lone scene */
    double duration;          /* simulated; may be unset until movie_prepare */
    const Timeline *timeline; /* NULL while that is */
    int64_t first, end;       /* its frames of the movie; a cross-fade may follow them */
} MoviePart;

/* When everything happens. */
typedef struct Schedule {
    int64_t frames;      /* 0 while the duration of some part is unknown */
    int64_t loop_frames; /* the last ones, which fade into the first */
    Cue *chapters;
    size_t chapter_count;
    Sound *sounds; /* one that came with a recipe has no path */
    size_t sound_count;
} Schedule;

typedef struct Movie {
    const Film *film; /* NULL for a lone scene */
    const VideoSpec *video;
    const StillSpec *still;
    MoviePart *parts;
    size_t part_count;
    Schedule schedule;
    Pool *pool;

    /* A lone scene's clip, or NULL if that is faulty. In a film, that of the part last asked for.
     */
    Clip *clip;
    size_t clip_part;
    uint64_t clips_made;

    Film *own_film;
    Scene *own_scene;
    bool owns_clip;
    double past_drift; /* the largest of the clips that have been dropped; NaN for none */
    Buffer recipe;
    Arena arena;
} Movie;

/* Loads the input's scene or film, and reports every fault that shows without simulating. Like
 * scene_load it may give a movie despite faults, so that job_check can add its own: ask diag_ok
 * before going further. `choice` may be NULL. The input and the pool outlive it. */
Movie *movie_load(const Input *input, const SceneChoice *choice, Pool *pool, Diag *diag);
/* For a scene that is loaded already. It and its clip, which may be NULL, stay the caller's. */
Movie *movie_of_scene(const Scene *scene, Clip *clip, Diag *diag);
void movie_destroy(Movie *movie);

/* Gives the request the files that were read, the recipe if it is needed, and whatever the input
 * remembers. They last as long as the movie. */
bool movie_complete_request(Movie *movie, const Input *input, Request *request, Diag *diag);

/* Completes the schedule, simulating any part whose system decides its duration. */
bool movie_prepare(Movie *movie, const Progress *progress, Diag *diag);
/* In a film this destroys the clip of any other part. NULL on failure. */
Clip *movie_clip(Movie *movie, size_t part, Diag *diag);
/* The largest |drift| of the clips that have been reviewed; NaN if there is none. */
double movie_drift(const Movie *movie);

/* ---- Frames of a prepared movie ---- */

static inline double movie_seconds(const Movie *movie, int64_t frame) {
    return (double)frame * movie->video->fps.seconds / movie->video->fps.frames;
}
/* The nearest frame. */
static inline int64_t movie_frame_near(const Movie *movie, double seconds) {
    return llround(seconds * movie->video->fps.frames / movie->video->fps.seconds);
}
/* The part that a frame shows, or that a cross-fade is leaving. */
size_t movie_part_at(const Movie *movie, int64_t frame);
/* Whether the frame is a cross-fade, to the next scene or to the start of a loop. */
bool movie_fades_at(const Movie *movie, int64_t frame);
