#include "cli/play/drag_preview.h"

#include "cli/shell.h"

#include <string.h>

#define ROD_WIDTH 5.0

static bool trace(DragPreview *preview, const Clip *clip, Sim *sim) {
    View *view = clip->view;
    const Figure *figure = &sim_model(sim, 0)->figure;
    if (figure->point_count != sim_model(clip->sim, view_dragged_run(view))->figure.point_count ||
        !RESERVE(preview->strokes, preview->capacity, figure->link_count + figure->point_count))
        return false;
    const Vec2 *points = sim_pose(sim, 0, POSE_POINTS)->points;
    for (size_t i = 0; i < figure->link_count; i++) {
        const size_t from = figure->links[i].from, to = figure->links[i].to;
        preview->strokes[preview->count++] =
            (PreviewStroke){view_drag_handle(view, from, points[from]).pixel,
                            view_drag_handle(view, to, points[to]).pixel, ROD_WIDTH};
    }
    for (size_t i = 0; i < figure->point_count; i++) {
        const DragHandle spot = view_drag_handle(view, i, points[i]);
        preview->strokes[preview->count++] =
            (PreviewStroke){spot.pixel, spot.pixel, 2 * spot.radius};
    }
    return true;
}

/* The pose comes from loading the settings, so it cannot differ from what they will give. */
static bool trace_start(DragPreview *preview, const Clip *clip, Input *input, Diag *diag) {
    const char *rest = buffer_text(&preview->settings);
    for (const char *setting; (setting = settings_next(&rest, &input->arena));)
        document_set(input->document, option_set.name, setting, diag);
    const SceneChoice choice = {.split = clip->scene->compared,
                                .run = view_dragged_run(clip->view)};
    Scene *scene = *rest ? NULL : scene_load(input->document, &choice, diag);
    if (!scene) return false;
    SimRun run = sim_run_of(scene->runs);
    run.reference = NO_INDEX;
    Sim *sim = diag_ok(diag) ? sim_create(&run, 1, NULL, clip->cpu, diag) : NULL;
    const bool ok = sim && trace(preview, clip, sim);
    sim_destroy(sim);
    scene_free(scene);
    return ok;
}

bool drag_preview_pose(DragPreview *preview, const Work *work, size_t point, Vec2 pixel) {
    if (!view_drag(work->movie->clip->view, point, pixel, &preview->settings) ||
        preview->settings.failed)
        return false;
    Diag diag = {0}; /* if the scene refuses these settings, it says why once they are released */
    Input *input = input_parse(work->input->source.name, work->request.recipe, &diag);
    if (input) trace_start(preview, work->movie->clip, input, &diag);
    input_free(input);
    diag_free(&diag);
    return true;
}

void drag_preview_free(DragPreview *preview) {
    buffer_free(&preview->settings);
    mem_free(preview->strokes);
    *preview = (DragPreview){0};
}

const char *settings_next(const char **rest, Arena *arena) {
    const size_t length = strcspn(*rest, "\n");
    const char *line = length ? arena_string(arena, *rest, length) : NULL;
    if (line) *rest += length + ((*rest)[length] == '\n');
    return line;
}

void settings_add_flags(const char *settings, Buffer *out) {
    Arena arena = {0};
    for (const char *setting; (setting = settings_next(&settings, &arena));) {
        buffer_printf(out, "%s ", option_set.name);
        shell_add_word(out, setting);
        buffer_add(out, *settings ? " " : "\n");
    }
    out->failed |= *settings != '\0';
    arena_free(&arena);
}
