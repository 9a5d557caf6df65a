/* One render: the files that a request asks of a clip.
 *
 *     job_check      every fault, with no simulating
 *     clip_create
 *     clip_survey    only to merge view_scales with other clips'
 *     job_meter      only to merge luminosities with other clips'
 *     job_render     does whatever of the above is still to do */
#pragma once

#include "job/clip.h"
#include "job/request.h"

typedef struct Outcome { /* zeroed is empty */
    const char **paths;  /* of the files that were put in place */
    size_t path_count;
    int64_t frames; /* of video */
    Arena arena;
} Outcome;

void outcome_free(Outcome *outcome);

/* Whether the request suits the scene. With clip_create, it finds all that can be found without
 * simulating. */
bool job_check(const Scene *scene, const Request *request, Diag *diag);
/* Warns of what would stop the scene's video, when no output has been named: it may be meant for
 * stills alone. */
void job_check_video(const Scene *scene, Diag *diag);
/* Lowers `shared` to suit this clip too, for the outputs that the request names. */
bool job_meter(Clip *clip, const Request *request, const Progress *progress, Luminosities *shared,
               Diag *diag);
/* Writes every output out of sight, then puts them all in place. Free `outcome` whatever this
 * returns. */
bool job_render(Clip *clip, const Request *request, const Progress *progress, Outcome *outcome,
                Diag *diag);
