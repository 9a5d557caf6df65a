/* Each panel rates a box: 1 is what it would like, and more room than that adds little. A way of
 * cutting is scored by the weighted sum of the logarithms of its ratings. */
#include "view/layout/camera.h"
#include "view/state.h"

static const double WEIGHTS[PANEL_COUNT] = {
    [PANEL_STAGE] = 1.3, [PANEL_BOARD] = 2, [PANEL_PLOTS] = 1};
static const double SHORTFALL_WEIGHT = 12; /* of having less than the least room needed */
static const double USUAL_BONUS =
    0.06; /* for the stage on the left, or at the top of a tall frame */
static const double IDEAL_MOTION = 1000; /* pixels, of its longer side */
static const double LEAST_STAGE = 260, LEAST_MOTION = 110, LEAST_CELL_MOTION = 40; /* pixels */

enum { STEPS = 40, BOARD_WIDTHS = 48 };

typedef struct PanelRater {
    View *view;
    Box body;
    Vec2 motion; /* the pixels that it covers with the whole body to itself */
    Vec2 border; /* of those, what bobs and arrows take, which does not shrink with the motion */
    size_t stages;
    BoardRoom
        boards[BOARD_WIDTHS + 1]; /* measured when first needed, for steps of the body's width */
} PanelRater;

typedef struct Rating {
    double value, fit;
} Rating;

static double diminishing(double share) { return share < 1 ? share : 1 + 0.2 * log(share); }

static Rating rate_room(RoomWanted wanted, Vec2 size) {
    const Vec2 useful = {fmin(size.x, 4 * size.y), fmin(size.y, 0.7 * size.x + 170)};
    return (Rating){
        pow(diminishing(useful.x / wanted.ideal.x) * diminishing(useful.y / wanted.ideal.y), 0.7),
        fmin(size.x / wanted.least.x, size.y / wanted.least.y)};
}

/* The size of the motion alone, on a stage of this size. */
static Vec2 motion_within(const PanelRater *rater, Vec2 size) {
    const Vec2 bare = vec_sub(rater->motion, rater->border), room = vec_sub(size, rater->border);
    const double plain = fmin(size.x / rater->motion.x, size.y / rater->motion.y);
    return vec_scale(bare, fmax(fmin(room.x / bare.x, room.y / bare.y), plain / 2));
}

static Rating rate_stage(const PanelRater *rater, Vec2 size) {
    const View *view = rater->view;
    if (view->heatmap) return rate_room(heatmap_room_wanted(view->heatmap), size);
    const double keys = fmin(size.x / legend_least_width(&view->legend, &view->ctx), 1);
    const double legend = legend_height(&view->legend, &view->ctx, size.x);
    const double tall = legend > 0 ? LEGEND_SHARE * size.y / legend : 1;
    size.y = fmax(size.y - legend, 1);
    if (view_has_inset(view)) {
        Box stage = {0, 0, size.x, size.y};
        take_inset(&stage);
        size = (Vec2){fmax(box_width(stage), 1), fmax(box_height(stage), 1)};
    }
    const Vec2 drawn = rater->stages > 1 ? grid_estimate(&view->ctx, rater->stages, view->sheet > 0,
                                                         size, rater->motion)
                                         : motion_within(rater, size);
    const double seen =
        fmax(drawn.x, drawn.y) / (rater->stages > 1 ? LEAST_CELL_MOTION : LEAST_MOTION);
    /* A thin motion still likes some air around it. */
    const double air = pow(fmin(fmin(size.x, size.y) / (1.8 * LEAST_STAGE), 1), 0.35);
    return (Rating){diminishing(fmax(drawn.x, drawn.y) / IDEAL_MOTION) * air,
                    fmin(fmin(size.x / LEAST_STAGE, seen), fmin(keys, tall))};
}

static Rating rate_board(PanelRater *rater, Vec2 size) {
    View *view = rater->view;
    const double whole = box_width(rater->body), usual = view->ctx.theme.sizes.board;
    const size_t step = (size_t)clamp(size.x / whole * BOARD_WIDTHS + 1e-6, 1, BOARD_WIDTHS);
    BoardRoom *room = &rater->boards[step];
    if (room->smallest == 0)
        *room = board_measure(&view->board, &view->ctx, whole * (double)step / BOARD_WIDTHS);
    const double type = fmin(room->smallest, usual * size.y / fmax(room->height, 1));
    /* Of two boxes that hold it, it prefers the one in which it wraps less. */
    return (Rating){type / usual * pow(fmax(room->height, 1), -0.12), type / least_type(usual)};
}

/* By its worst plot, in the number of columns that suits them best. */
static Rating rate_plots(const PanelRater *rater, Vec2 size) {
    const size_t count = rater->view->ctx.spec->plots.count;
    Rating best = {0, 0};
    for (size_t columns = 1; columns <= count; columns++) {
        const size_t rows = (count + columns - 1) / columns;
        const Vec2 cell = {fmax((size.x + PANEL_GAP) / (double)columns - PANEL_GAP, 1),
                           fmax((size.y + PANEL_GAP) / (double)rows - PANEL_GAP, 1)};
        Rating worst = {INFINITY, 1};
        for (size_t i = 0; i < count; i++) {
            const Rating rating = rate_room(plots_room_wanted(rater->view->plots, i), cell);
            worst = (Rating){fmin(worst.value, rating.value), fmin(worst.fit, rating.fit)};
        }
        if (worst.fit > best.fit || (worst.fit == best.fit && worst.value > best.value))
            best = worst;
    }
    return best;
}

static double score_panel(PanelRater *rater, Panels *panels, PanelKind panel) {
    const Box area = panels->areas[panel];
    const Vec2 size = {fmax(box_width(area), 1), fmax(box_height(area), 1)};
    const Rating rating = panel == PANEL_STAGE   ? rate_stage(rater, size)
                          : panel == PANEL_BOARD ? rate_board(rater, size)
                                                 : rate_plots(rater, size);
    panels->fit[panel] = clamp(rating.fit, 1e-6, 1);
    return WEIGHTS[panel] * log(fmax(rating.value, 1e-6)) +
           SHORTFALL_WEIGHT * log(panels->fit[panel]);
}

/* One cut across a box, which gives a panel a share of it. */
typedef struct PanelCut {
    PanelKind panel;
    bool beside; /* otherwise above or below */
    bool first;  /* at the left or the top */
    double share;
} PanelCut;

/* Returns the rest. */
static Box cut(Panels *panels, Box box, PanelCut how) {
    Box *part = &panels->areas[how.panel], rest = *part = box;
    const double length = how.beside ? box_width(box) : box_height(box);
    const double gap = fmin(PANEL_GAP, length / 20), own = how.share * (length - gap);
    if (how.beside && how.first) part->x1 = box.x0 + own, rest.x0 = part->x1 + gap;
    if (how.beside && !how.first) part->x0 = box.x1 - own, rest.x1 = part->x0 - gap;
    if (!how.beside && how.first) part->y1 = box.y0 + own, rest.y0 = part->y1 + gap;
    if (!how.beside && !how.first) part->y0 = box.y1 - own, rest.y1 = part->y0 - gap;
    return rest;
}

/* The stage stands left of the board and below it, and the plots come last. */
static bool comes_first(PanelKind panel, const PanelKind *others, size_t count, bool beside) {
    if (panel == PANEL_STAGE) return beside || count == 2 || others[0] == PANEL_PLOTS;
    return panel == PANEL_BOARD && (!beside || others[0] == PANEL_PLOTS);
}

/* Fills in the areas of the listed panels, which are in their order, and returns their score. */
static double divide(PanelRater *rater, Panels *panels, Box box, const PanelKind *list,
                     size_t count) {
    if (count == 1) {
        panels->areas[*list] = box;
        return score_panel(rater, panels, *list);
    }
    const double chosen = *list == PANEL_STAGE ? rater->view->ctx.spec->style.stage : NAN;
    const bool wide = box_width(rater->body) > box_height(rater->body);
    const Panels given = *panels;
    double best = -INFINITY;
    for (size_t lone = 0; lone < (count == 2 || is_set(chosen) ? 1 : count); lone++) {
        PanelKind others[PANEL_COUNT] = {0};
        for (size_t i = 0, n = 0; i < count; i++)
            if (i != lone) others[n++] = list[i];
        for (int way = 0; way < 2 * STEPS; way++) {
            const int step = way / 2;
            const bool beside = way % 2;
            if (is_set(chosen) ? step > 0 : step < 2 || step > STEPS - 2) continue;
            const PanelCut how = {list[lone], beside,
                                  comes_first(list[lone], others, count - 1, beside),
                                  is_set(chosen) ? chosen : (double)step / STEPS};
            Panels trial = given;
            const Box rest = cut(&trial, box, how);
            const bool usual = how.panel == PANEL_STAGE && beside == wide;
            const double own = score_panel(rater, &trial, how.panel) + (usual ? USUAL_BONUS : 0);
            const double score = own + divide(rater, &trial, rest, others, count - 1);
            if (score > best || best == -INFINITY) best = score, *panels = trial;
        }
    }
    return best;
}

static void measure_motion(PanelRater *rater) {
    const ViewContext *ctx = &rater->view->ctx;
    const CameraSpec *camera = &ctx->spec->camera;
    Cell cell = rater->view->cells[0];
    cell.area = rater->body;
    cell.scales = &ctx->survey.scales.stage;
    camera_fit(ctx, &cell, camera);
    const double scale = cell.transform.scale;
    Vec2 whole = camera_extent(ctx, &cell);
    if (is_set(camera->width)) whole.x = camera->width * scale;
    if (is_set(camera->height)) whole.y = camera->height * scale;
    whole = (Vec2){fmin(fmax(whole.x, 60), box_width(cell.area)),
                   fmin(fmax(whole.y, 60), box_height(cell.area))};
    rater->motion = whole;
    const Box bounds = cell.scales->bounds[0];
    if (is_set(camera->width) || is_set(camera->height) || box_is_empty(bounds)) return;
    rater->border = (Vec2){clamp(whole.x - scale * box_width(bounds), 0, whole.x / 2),
                           clamp(whole.y - scale * box_height(bounds), 0, whole.y / 2)};
}

void panels_divide(Panels *panels, View *view, Box body) {
    PanelRater rater = {view, body, .stages = view->cell_count - view_has_inset(view)};
    if (view->cell_count) measure_motion(&rater);
    PanelKind list[PANEL_COUNT];
    size_t count = 0;
    for (PanelKind panel = PANEL_STAGE; panel < PANEL_COUNT; panel++) {
        panels->fit[panel] = 1;
        if (panels->present[panel]) list[count++] = panel;
    }
    if (count) divide(&rater, panels, body, list, count);
}
