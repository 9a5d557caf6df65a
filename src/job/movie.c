#include "job/movie.h"

#include "job/schedule.h"

static Movie *create(size_t part_count, Pool *pool, Diag *diag) {
    Movie *movie = NEW(Movie, 1);
    if (movie) {
        *movie = (Movie){.part_count = part_count, .pool = pool, .past_drift = NAN};
        movie->parts = ARENA_NEW(&movie->arena, MoviePart, part_count);
        if (movie->parts) return movie;
    }
    mem_free(movie);
    diag_no_memory(diag);
    return NULL;
}

static void set_part(Movie *movie, size_t index, const Scene *scene, const char *name) {
    movie->parts[index] =
        (MoviePart){.scene = scene, .name = name, .duration = scene->spec.duration};
    if (index) return;
    movie->video = &scene->spec.video;
    movie->still = &scene->spec.still;
}

Movie *movie_of_scene(const Scene *scene, Clip *clip, Diag *diag) {
    Movie *movie = create(1, clip ? clip->pool : NULL, diag);
    if (!movie) return NULL;
    set_part(movie, 0, scene, NULL);
    movie->clip = clip;
    schedule_make(movie, diag);
    return movie;
}

static Movie *load_scene(const Input *input, const SceneChoice *choice, Pool *pool, Diag *diag) {
    Scene *scene = scene_load(input->document, choice, diag);
    if (!scene) return NULL;
    Clip *clip = clip_create(scene, pool, diag);
    Movie *movie = movie_of_scene(scene, clip, diag);
    if (movie) {
        movie->own_scene = scene;
        movie->owns_clip = true;
    } else {
        clip_destroy(clip);
        scene_free(scene);
    }
    return movie;
}

static Movie *load_film(const Input *input, const SceneChoice *choice, Pool *pool, Diag *diag) {
    Film *film = film_load(input->document, choice, diag);
    Movie *movie = film ? create(film->count, pool, diag) : NULL;
    if (!movie) {
        film_free(film);
        return NULL;
    }
    movie->film = movie->own_film = film;
    movie->owns_clip = true;
    for (size_t i = 0; i < film->count; i++) {
        set_part(movie, i, film->scenes[i], film->names[i]);
        movie_clip(movie, i, diag); /* for its faults */
    }
    schedule_make(movie, diag);
    return movie;
}

Movie *movie_load(const Input *input, const SceneChoice *choice, Pool *pool, Diag *diag) {
    return document_is_film(input->document) ? load_film(input, choice, pool, diag)
                                             : load_scene(input, choice, pool, diag);
}

void movie_destroy(Movie *movie) {
    if (!movie) return;
    if (movie->owns_clip) clip_destroy(movie->clip);
    scene_free(movie->own_scene);
    film_free(movie->own_film);
    buffer_free(&movie->recipe);
    arena_free(&movie->arena);
    mem_free(movie);
}

static bool list_inputs(Movie *movie, const Input *input, Request *request) {
    const Film *film = movie->film;
    const FileSet *own = &movie->parts[0].scene->files;
    const NamedFile *named = film ? film->files : own->files;
    const size_t named_count = film ? film->file_count : own->count;
    size_t read_count = 0, count = 0;
    const InputFile *read = document_files(input->document, &read_count);
    const char **paths = ARENA_NEW(&movie->arena, const char *, 1 + read_count + named_count);
    if (!paths) return false;
    if (input->is_recipe) paths[count++] = input->source.name;
    for (size_t i = 0; i < read_count; i++) paths[count++] = read[i].path;
    for (size_t i = 0; i < named_count; i++)
        if (named[i].path) paths[count++] = named[i].path;
    request->inputs = paths;
    request->input_count = count;
    return true;
}

/* A recipe holds the scene's tables, and packing a large one costs as much as reading it. The
 * window names no output, and works from the recipe. */
static bool needs_recipe(const Request *request) {
    for (size_t i = 0; i < request->output_count; i++) {
        const OutputFormat *format = output_format(request->outputs[i], NULL);
        if (format && format->recipe) return true;
    }
    return !request->output_count;
}

bool movie_complete_request(Movie *movie, const Input *input, Request *request, Diag *diag) {
    if (!list_inputs(movie, input, request)) return diag_no_memory(diag);
    input_recall(input, request);
    if (!diag_ok(diag)) return false; /* a faulty scene has no recipe */
    if (!needs_recipe(request)) return true;
    buffer_clear(&movie->recipe);
    if (movie->film)
        film_write_yaml(movie->film, &movie->recipe);
    else
        scene_write_yaml(movie->parts[0].scene, &movie->recipe);
    request->recipe = buffer_text(&movie->recipe);
    return !movie->recipe.failed || diag_no_memory(diag);
}

bool movie_prepare(Movie *movie, const Progress *progress, Diag *diag) {
    for (size_t i = 0; i < movie->part_count; i++) {
        MoviePart *part = &movie->parts[i];
        if (movie->film && is_set(part->duration)) continue;
        Clip *clip = movie_clip(movie, i, diag);
        if (!clip || !clip_prepare(clip, progress, diag)) return false;
        part->duration = clip->duration;
    }
    return movie->schedule.frames || schedule_make(movie, diag);
}

double movie_drift(const Movie *movie) {
    const Clip *clip = movie->clip;
    return fmax(movie->past_drift, clip && clip->reviewed ? clip->drift : NAN);
}

Clip *movie_clip(Movie *movie, size_t part, Diag *diag) {
    if (!movie->film || (movie->clip && movie->clip_part == part)) return movie->clip;
    movie->past_drift = movie_drift(movie);
    clip_destroy(movie->clip);
    movie->clip = clip_create(movie->parts[part].scene, movie->pool, diag);
    movie->clip_part = part;
    movie->clips_made++;
    return movie->clip;
}

size_t movie_part_at(const Movie *movie, int64_t frame) {
    size_t part = 0;
    while (part + 1 < movie->part_count && movie->parts[part + 1].first <= frame) part++;
    return part;
}

bool movie_fades_at(const Movie *movie, int64_t frame) {
    return frame >= movie->parts[movie_part_at(movie, frame)].end ||
           frame >= movie->schedule.frames - movie->schedule.loop_frames;
}
