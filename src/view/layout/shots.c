#include "view/state.h"

#include <string.h>

static const double LIGHT_SHARE =
    0.18; /* of a move's time, at each end, in which the light fades */

static bool same_number(double a, double b) { return a == b || (!is_set(a) && !is_set(b)); }

static bool same_shot(const ShotSpec *a, const ShotSpec *b) {
    const char *p = a->follow.text, *q = b->follow.text;
    return same_number(a->centre.x, b->centre.x) && same_number(a->centre.y, b->centre.y) &&
           same_number(a->width, b->width) && same_number(a->height, b->height) &&
           (p && q ? !strcmp(p, q) : p == q);
}

static size_t find_shot(Shots *shots, const ViewContext *ctx, const ShotSpec *spec, Diag *diag) {
    for (size_t i = 0; i < shots->count; i++)
        if (same_shot(shots->items[i].spec, spec)) return i;
    if (shots->count == SHOT_LIMIT) {
        diag_error(diag, spec->origin.where, "the timeline has more cameras than the limit of %d",
                   SHOT_LIMIT);
        diag_hint(diag, "use the same ones again, or split the scene and join the parts in a film");
        return NO_INDEX;
    }
    Shot *shot = &shots->items[shots->count];
    *shot = (Shot){.spec = spec, .first_cell = NO_INDEX};
    if (spec->follow.text) select_point(ctx, spec->follow, false, &shot->followed, diag);
    return shots->count++;
}

bool shots_init(Shots *shots, ViewContext *ctx, Diag *diag) {
    const List timeline = ctx->spec->timeline;
    const size_t errors = diag->errors;
    *shots = (Shots){.in_force = ARENA_NEW(&ctx->arena, size_t, timeline.count)};
    if (!shots->in_force) return diag_no_memory(diag);
    for (size_t i = 0, shot = NO_INDEX; i < timeline.count; i++) {
        const SegmentSpec *segment = LIST_ITEM(timeline, SegmentSpec, i);
        if (segment->camera_change == CAMERA_SCENE) shot = NO_INDEX;
        if (segment->camera_change == CAMERA_GIVEN)
            shot = find_shot(shots, ctx, &segment->camera, diag);
        shots->in_force[i] = shot;
    }
    return diag->errors == errors;
}

/* A camera, as the point in the middle of the cell and the pixels in a metre. */
typedef struct Aim {
    Vec2 centre;
    double scale;
} Aim;

/* What a shot leaves out is the scene's own camera's, which `cell` has. */
static Aim aim_of(View *view, size_t index, const Cell *cell) {
    const Vec2 middle = vec_sub(box_centre(cell->area), cell->transform.origin);
    const double own = cell->transform.scale;
    Aim aim = {{middle.x / own, -middle.y / own}, own};
    if (index == NO_INDEX) return aim;
    const Shot *shot = &view->shots.items[index];
    const ShotSpec *spec = shot->spec;
    const double scale =
        fmin(box_width(cell->area) / spec->width, box_height(cell->area) / spec->height);
    if (is_set(scale)) aim.scale = scale;
    if (is_set(spec->centre.x)) aim.centre = spec->centre;
    if (!spec->follow.text) return aim;
    size_t point;
    const ShownRun *run =
        follow_point(&view->ctx, cell->shown_runs, cell->shown_count, shot->followed, &point);
    if (run) aim.centre = shown_pose(&view->ctx, run, POSE_POINTS)->points[point];
    return aim;
}

static void take_aim(Cell *cell, Aim aim) {
    cell->transform.scale = aim.scale;
    cell_centre_on(cell, aim.centre);
}

size_t shots_add_cells(View *view) {
    size_t total = view->cell_count;
    const size_t stages = view->ctx.runs.grid ? view->cell_count : min_size(view->cell_count, 1);
    for (size_t i = 0; i < view->shots.count; i++) {
        Shot *shot = &view->shots.items[i];
        const bool lit = !view->page.still && !view->sheet && !shot->spec->follow.text;
        shot->first_cell = lit ? total : NO_INDEX;
        for (size_t k = 0; lit && k < stages; k++) {
            Cell *cell = &view->cells[total++];
            *cell = view->cells[k];
            cell->kind = CELL_CLOSE_UP;
            take_aim(cell, aim_of(view, i, cell));
        }
    }
    return total;
}

/* The shots that the camera is between, and how far it is through the move's time. */
typedef struct CameraMove {
    size_t from, to;
    double share;
} CameraMove;

static CameraMove camera_move(const View *view, size_t index) {
    const size_t segment = view->moment.segment;
    if (segment == NO_INDEX || !view->shots.count || view->cells[index].kind != CELL_STAGE)
        return (CameraMove){NO_INDEX, NO_INDEX, 1};
    const size_t from = segment ? view->shots.in_force[segment - 1] : NO_INDEX;
    const size_t to = view->shots.in_force[segment];
    return (CameraMove){from, to, from == to ? 1 : moment_share(&view->moment, CAMERA_SECONDS)};
}

bool shots_active(const View *view, size_t index) {
    const CameraMove move = camera_move(view, index);
    return move.from != NO_INDEX || move.to != NO_INDEX;
}

void shots_aim(View *view, size_t index, Cell *cell) {
    if (!shots_active(view, index)) return;
    const CameraMove move = camera_move(view, index);
    const double pause = view->lamps.lamp_count ? LIGHT_SHARE : 0;
    const double x = smooth_step((move.share - pause) / (1 - 2 * pause));
    const Aim from = aim_of(view, move.from, cell), to = aim_of(view, move.to, cell);
    /* The scale changes by equal ratios, and the centre keeps pace with the width that is seen, so
     * that a zoom closes in on one fixed point. */
    const double ratio = from.scale / to.scale, seen = pow(ratio, x);
    const double along = fabs(ratio - 1) > 1e-6 ? (seen - 1) / (ratio - 1) : x;
    take_aim(cell, x == 1 ? to
                          : (Aim){vec_step(from.centre, vec_sub(to.centre, from.centre), along),
                                  from.scale / seen});
}

size_t shots_exposure(const View *view, size_t index, double *opacity) {
    const CameraMove move = camera_move(view, index);
    const bool leaving = move.share < 0.5;
    const size_t shot = leaving ? move.from : move.to;
    *opacity = smooth_step(1 - (leaving ? move.share : 1 - move.share) / LIGHT_SHARE);
    if (shot == NO_INDEX) return index;
    const size_t first = view->shots.items[shot].first_cell;
    return first == NO_INDEX ? NO_INDEX : first + index;
}
