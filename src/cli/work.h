/* One scene or film as the command line asks for it: read, overridden and checked, with no
 * simulating. */
#pragma once

#include "cli/options.h"
#include "job/movie.h"

typedef struct Work {
    Request request;
    Input *input;
    Pool *pool;
    Movie *movie;
    Arena arena;
} Work;

/* Reports every fault in the scene, the options and the outputs. With no -o, the output is the
 * scene's stem with `extension`; or none, if that is NULL. Free the work whatever this returns. */
bool work_load(Work *work, const Arguments *arguments, const char *path, const char *extension,
               Diag *diag);
void work_free(Work *work);
