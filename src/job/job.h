/* One render: the files that a request asks of a scene or a film.
 *
 *     movie_load
 *     movie_complete_request
 *     job_check    every fault, with no simulating
 *     clip_survey        only to merge view_scales with other clips'
 *     job_meter          only to merge luminosities with other clips'
 *     job_render   does whatever simulating is still to do */
#pragma once

#include "job/movie.h"

typedef struct Outcome { /* zeroed is empty */
    const char **paths;  /* of the files that were put in place */
    size_t path_count;
    int64_t frames;        /* of video */
    int64_t reused_frames; /* those of them that were copied from the files being replaced */
    Arena arena;
} Outcome;

void outcome_free(Outcome *outcome);

/* Whether the request suits the movie. With movie_load, it finds all that can be found without
 * simulating. */
bool job_check(const Movie *movie, const Request *request, Diag *diag);
/* Warns of what would stop a video, when no output has been named: the scene may be meant for
 * stills alone. */
void job_check_video(const VideoSpec *video, Diag *diag);
/* Lowers `shared` to suit this clip too, for the outputs that the request names. */
bool job_meter(Clip *clip, const Request *request, const Progress *progress, Luminosities *shared,
               Diag *diag);
/* Writes every output out of sight, then puts them all in place. Free `outcome` whatever this
 * returns. */
bool job_render(Movie *movie, const Request *request, const Progress *progress, Outcome *outcome,
                Diag *diag);
