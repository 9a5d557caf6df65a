/* What a render is asked to write. A zeroed member takes its default. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"

enum { THREAD_LIMIT = 1024 };

typedef struct Seconds {
    bool given;
    double value;
    Location where;
} Seconds;

/* The stretch of a clip that is wanted. */
typedef struct Excerpt {
    Seconds from, to;
    Seconds at;      /* the instant that stills show */
    Seconds clip_at; /* in its place: the playing time of the frame that stills show */
    size_t chapter;  /* if not 0, videos show that named segment alone, counting from 1 */
    bool remembered; /* it came with a recipe, so it may concern outputs that are not asked for */
} Excerpt;

/* What stands for `luminosity: auto` in clips that share their scales; 0 for a clip's own. */
typedef struct Luminosities {
    double video, still;
} Luminosities;

/* The sound that an MP4 holds, as its recipe tells it. Times are seconds of the whole clip. */
typedef struct RecipeSound {
    const char *path;
    double origin;        /* of the file's first frame */
    double from, to;      /* between which its sound is complete */
    const double *starts; /* of each recording of the clip */
    size_t count;
} RecipeSound;

typedef struct Request {
    const char *const *outputs; /* paths */
    size_t output_count;
    const char *const *inputs; /* paths that no output may replace */
    size_t input_count;
    const char *recipe; /* the resolved scene as YAML, to embed; or NULL */

    const RecipeSound *recipe_sound; /* NULL unless the input is an MP4 with sound */

    Excerpt excerpt;
    Seconds every;  /* between rows of CSV; 0 for every step */
    bool every_run; /* a CSV has a row for each run, of its measures; `every` is then not given */
    Text columns;   /* of a CSV, parted by commas; no text for all */
    bool draft;
    bool segments; /* each video or subtitle file becomes one for each named segment */
    bool handout;  /* a PDF gets a page for the last frame of each chapter */
    bool size_given, paper_given, fps_given; /* by an option, which should then have some effect */
    size_t threads; /* for encoding video; 0 for as many as the clip's pool has */
    Luminosities luminosities;
    size_t exposure_budget; /* bytes of exposure that a still holds at once */
} Request;

/* Reports the faults that can be told without a scene. */
bool request_check(const Request *request, Diag *diag);

/* Adds a line that a recipe ends with, so that it gives the same instant or stretch again. It is a
 * YAML comment. */
void excerpt_write(const Excerpt *excerpt, Buffer *recipe);
/* Reads that line, if the recipe has it. `where` is what messages should name. */
Excerpt excerpt_read(const char *recipe, Location where);

/* A line that comes before that one, in the recipe of an MP4 with sound. */
void recipe_sound_write(const RecipeSound *sound, Buffer *line);
/* Gives NULL if the recipe has no such line. False if memory is short. */
bool recipe_sound_read(const char *recipe, const char *path, Arena *arena,
                       const RecipeSound **sound);
