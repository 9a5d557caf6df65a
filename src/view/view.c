/* A view's life, and the frame as a whole. */
#include "view/state.h"
#include "view/survey/survey.h"

static void check_inset(View *view, Diag *diag) {
    const Cast *cast = &view->cast;
    const SceneSpec *spec = cast->spec;
    if (spec->inset_switch == SWITCH_OFF) return;
    cast_select(cast, spec->inset.point, false, &view->magnified, diag);
    if (cast->grid)
        diag_warning(diag, spec->inset.origin.where, "\"inset\" has no effect in a grid");
}

/* Goes on after a fault, so that one run reports them all. */
static void init_parts(View *view, Diag *diag) {
    Cast *cast = &view->cast;
    titles_init(&view->titles, cast, diag);
    readouts_init(&view->readouts, cast, diag);
    captions_init(&view->captions, cast, diag);
    marks_init(&view->marks, cast, diag);
    lamps_init(&view->lamps, cast, diag);
    history_check(cast, diag);
    legend_check(cast, diag);
    check_inset(view, diag);
    if (cast->spec->plots.count)
        view->plots = plots_create(cast->scene, cast->sim, &cast->theme, cast->colours,
                                   cast->typesetter, diag);
    if (style_hides(&cast->spec->style, PART_PLOTS)) {
        plots_destroy(view->plots);
        view->plots = NULL;
    }
    if (cast->words.failed) diag_no_memory(diag);
}

View *view_create(const Scene *scene, Sim *sim, Typesetter *typesetter, Diag *diag) {
    const size_t faults = diag->errors + diag->failures;
    View *view = NEW(View, 1);
    if (!view)
        diag_no_memory(diag);
    else if (cast_init(&view->cast, scene, sim, typesetter, diag))
        init_parts(view, diag);
    if (diag->errors + diag->failures == faults) return view;
    view_destroy(view);
    return NULL;
}

void view_destroy(View *view) {
    if (!view) return;
    plots_destroy(view->plots);
    lamps_free(&view->lamps);
    legend_free(&view->legend);
    history_free(&view->history);
    cast_free(&view->cast);
    mem_free(view->cells);
    mem_free(view->pen.points);
    mem_free(view);
}

bool view_survey(View *view, double duration, const Watch *watch, Diag *diag) {
    view->cast.duration = duration;
    view->clock = CLOCK_LOST;
    return survey_run(&view->cast, view_watchers(view), watch, diag);
}

Scales *view_scales(View *view) { return &view->cast.scales; }

Colour view_background(const View *view) { return view->cast.theme.background; }

size_t view_film_count(const View *view) { return view->lamps.plate_count; }

const FilmSpec *view_film(const View *view, size_t film) { return &view->lamps.plates[film].spec; }

size_t view_film_group(const View *view, size_t film) {
    const Plate *plate = &view->lamps.plates[film];
    return plate->metered ? plate->group : NO_INDEX;
}

void view_set_luminosity(View *view, size_t group, double luminosity) {
    for (size_t i = 0; i < view->lamps.plate_count; i++)
        if (view->lamps.plates[i].group == group) view->lamps.plates[i].luminosity = luminosity;
}

static void draw_picture(View *view, DrawList *list) {
    Cast *cast = &view->cast;
    for (size_t i = 0; i < view->cell_count; i++) stage_draw(view, i, list);
    legend_draw(&view->legend, cast, list);
    if (cast->shows_text) titles_draw(&view->titles, cast, list);
    if (view->sheet) return;
    if (view->plots) plots_draw(view->plots, list);
    if (cast->shows_text) readouts_draw(&view->readouts, cast, &view->moment, list);
}

void view_draw(View *view, DrawList *list) {
    Cast *cast = &view->cast;
    if (titles_card_cover(&view->titles, &view->moment) < 1) draw_picture(view, list);
    titles_draw_card(&view->titles, cast, &view->moment, view->frame, list);
    if (cast->shows_text && !view->sheet) captions_draw(&view->captions, cast, &view->moment, list);
    list->failed |= cast->words.failed;
}

bool view_cues(View *view, const Timeline *timeline, Arena *arena, const Cue **cues, size_t *count,
               const Watch *watch, Diag *diag) {
    view->clock = CLOCK_LOST;
    return captions_to_cues(&view->captions, &view->cast, timeline, arena, cues, count, watch,
                            diag);
}
