#include "cli/play/drag_preview.h"

#include "cli/shell.h"

#include <string.h>

#define ROD_WIDTH 5.0

static bool add_stroke(DragPreview *preview, Vec2 from, Vec2 to, double width) {
    if (!RESERVE(preview->strokes, preview->capacity, preview->count + 1)) return false;
    preview->strokes[preview->count++] = (PreviewStroke){from, to, width};
    return true;
}

/* A line from a part's first point, through any between, to its last. A plate's is closed. */
static bool trace_part(DragPreview *preview, View *view, const FigurePart *part,
                       const Vec2 *points) {
    const bool closed = part->kind == PART_PLATE;
    if (!closed && part->kind != PART_ROD && part->kind != PART_SPRING && part->kind != PART_STRING)
        return true;
    const Vec2 start = view_drag_handle(view, part->from, points[part->from]).pixel;
    Vec2 pen = start;
    for (size_t i = 0; i <= part->via_count; i++) {
        const size_t point = i < part->via_count ? part->via[i] : part->to;
        const Vec2 next = view_drag_handle(view, point, points[point]).pixel;
        if (!add_stroke(preview, pen, next, ROD_WIDTH)) return false;
        pen = next;
    }
    return !closed || add_stroke(preview, pen, start, ROD_WIDTH);
}

static bool trace(DragPreview *preview, const Clip *clip, Sim *sim) {
    View *view = clip->view;
    const Figure *figure = sim_figure(sim, 0);
    if (figure->point_count != sim_figure(clip->sim, view_dragged_run(view))->point_count)
        return false;
    const Vec2 *points = sim_pose(sim, 0, POSE_POINTS)->points;
    for (size_t i = 0; i < figure->part_count; i++)
        if (!trace_part(preview, view, &figure->parts[i], points)) return false;
    for (size_t i = 0; i < figure->point_count; i++) {
        if (figure->points[i].kind == POINT_HIDDEN) continue;
        const DragHandle spot = view_drag_handle(view, i, points[i]);
        if (!add_stroke(preview, spot.pixel, spot.pixel, 2 * spot.radius)) return false;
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
