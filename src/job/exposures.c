#include "job/exposures.h"

bool films_create(Films *films, const Clip *clip, double scale, Window window, Diag *diag) {
    films_free(films);
    const size_t count = view_film_count(clip->view);
    films->items = NEW(Film *, count);
    if (!films->items) return diag_no_memory(diag);
    for (; films->count < count; films->count++) {
        const FilmSpec *spec = view_film(clip->view, films->count);
        films->items[films->count] = film_create(spec, scale, window, clip->pool, clip->cpu);
        if (!films->items[films->count]) return diag_no_memory(diag);
    }
    return true;
}

void films_free(Films *films) {
    for (size_t i = 0; i < films->count; i++) film_destroy(films->items[i]);
    mem_free(films->items);
    *films = (Films){0};
}

static bool expose(void *context, size_t film, const LightSample *samples, size_t count) {
    const Films *films = context;
    return film_expose(films->items[film], samples, count);
}

static void clear(void *context) {
    const Films *films = context;
    for (size_t i = 0; i < films->count; i++) film_clear(films->items[i]);
}

LightSink films_sink(Films *films) { return (LightSink){expose, clear, .context = films}; }
