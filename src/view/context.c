#include "view/context.h"

#include <string.h>

static void colour_runs(Cast *cast) {
    const Scene *scene = cast->scene;
    cast->mapped = scene->run_count > cast->theme.series_count;
    for (size_t run = 0; run < scene->run_count; run++) {
        Colour colour = scene->runs[run].colour;
        if (!colour_is_set(colour))
            colour = cast->mapped ? theme_map(&cast->theme, cast->spec->compare.map,
                                              (double)run / (double)(scene->run_count - 1))
                                  : theme_series(&cast->theme, run);
        cast->colours[run] = colour;
    }
}

static bool check_grid(const Cast *cast, Diag *diag) {
    if (!cast->grid || cast->actor_count <= CELL_LIMIT) return true;
    diag_error(diag, origin_of(&cast->spec->compare.origin, "layout"),
               "a grid of %zu runs is beyond the limit of %d", cast->actor_count, CELL_LIMIT);
    return diag_hint(diag,
                     "use the overlay layout, or make a clip of each run with marey batch --split");
}

bool cast_init(Cast *cast, const Scene *scene, Sim *sim, Typesetter *typesetter, Diag *diag) {
    const SceneSpec *spec = &scene->spec;
    *cast = (Cast){.scene = scene,
                   .spec = spec,
                   .sim = sim,
                   .typesetter = typesetter,
                   .theme = theme_from_style(&spec->style),
                   .shows_linkage = !style_hides(&spec->style, PART_LINKAGE),
                   .shows_text = !style_hides(&spec->style, PART_TEXT),
                   .follows = spec->camera.follow.text != NULL};
    cast->actors = ARENA_NEW(&cast->arena, Actor, scene->run_count);
    cast->colours = ARENA_NEW(&cast->arena, Colour, scene->run_count);
    cast->sound = ARENA_NEW(&cast->arena, bool, scene->run_count);
    if (!cast->actors || !cast->colours || !cast->sound) return diag_no_memory(diag);
    for (size_t run = 0; run < scene->run_count; run++)
        if (scene->runs[run].show) cast->actors[cast->actor_count++].run = run;
    colour_runs(cast);
    scales_clear(&cast->scales);

    cast->grid = cast->actor_count > 1 && spec->compare.layout == LAYOUT_GRID;
    if (!check_grid(cast, diag)) return false;
    if (cast->grid && spec->compare.scales == SCALES_SEPARATE) {
        cast->own_scales = ARENA_NEW(&cast->arena, StageScales, cast->actor_count);
        if (!cast->own_scales) return diag_no_memory(diag);
    }
    if (cast->follows) cast_select(cast, spec->camera.follow, false, &cast->followed, diag);
    return true;
}

void cast_free(Cast *cast) {
    arena_free(&cast->arena);
    buffer_free(&cast->words);
}

static bool same_guides(const Figure *a, const Figure *b) {
    if (a->guide_count != b->guide_count) return false;
    for (size_t i = 0; i < a->guide_count; i++) {
        const Guide *p = &a->guides[i], *q = &b->guides[i];
        if (p->kind == GUIDE_FURNITURE && q->kind == GUIDE_FURNITURE) continue;
        if (p->count != q->count) return false;
        if (p->points == q->points) continue;
        for (size_t k = 0; k < p->count; k++)
            if (p->points[k].x != q->points[k].x || p->points[k].y != q->points[k].y) return false;
    }
    return true;
}

void cast_measure(Cast *cast) {
    cast->same_guides = true;
    for (size_t i = 0; i < cast->actor_count; i++) {
        Actor *actor = &cast->actors[i];
        const Figure *figure = actor_figure(cast, actor);
        const Vec2 *points = sim_pose(cast->sim, actor->run, POSE_POINTS)->points;
        double length = 0;
        for (size_t k = 0; k < figure->link_count; k++)
            length +=
                vec_length(vec_sub(points[figure->links[k].to], points[figure->links[k].from]));
        actor->link_length = figure->link_count ? length / (double)figure->link_count : INFINITY;
        for (size_t k = 0; k < figure->point_count; k++)
            actor->heaviest = fmax(actor->heaviest, figure->points[k].mass);
        cast->same_guides =
            cast->same_guides && same_guides(figure, actor_figure(cast, cast->actors));
    }
}

bool cast_select(const Cast *cast, Text name, bool allow_all, Selector *out, Diag *diag) {
    *out = selector_parse(name.text);
    if (out->kind == SELECT_ALL && !allow_all) {
        diag_error(diag, name.where, "this takes one point, not all of them");
        return diag_hint(diag, "write tip, or a point's name or number");
    }
    for (size_t i = 0; i < cast->actor_count; i++)
        if (selector_next(*out, actor_figure(cast, &cast->actors[i]), 0) != NO_INDEX) return true;
    return !cast->actor_count || selector_reject(name, actor_figure(cast, cast->actors), diag);
}

const TextBlock *cast_write(const Cast *cast, DrawList *list, const char *text, TextStyle style,
                            Vec2 at, Colour colour) {
    const TextBlock *block = text_set(cast->typesetter, text, style);
    text_draw(cast->typesetter, list, block, at, colour);
    return block;
}

double cast_next_tick(const Cast *cast, bool every_step, double stride, double last) {
    if (every_step) return sim_next_step(cast->sim);
    stride = clamp(stride, cast->duration * 1e-6, cast->duration * 1e-2);
    return (round(last / stride) + 1) * stride;
}

size_t cast_ticks_per_report(const Cast *cast) {
    const size_t work = cast->scene->run_count * sim_model(cast->sim, 0)->figure.point_count;
    return max_size(8192 / max_size(work, 1), 1);
}
