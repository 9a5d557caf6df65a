/* Lays out the frame. The header and the captions take the height that their text needs; the panels
 * share the rest; and then each panel arranges what it holds. */
#include "view/layout/camera.h"
#include "view/layout/review.h"
#include "view/layout/room.h"
#include "view/stage/logos.h"
#include "view/stage/review.h"
#include "view/state.h"

static const double SIDE = 96, NARROW_SIDE = 64, NARROW_FRAME = 1300, TOP = 54, APART = 30;
static const double BODY_SHARE =
    0.62; /* of the page's height, below which type shrinks to save room */
static const double LEAST_BODY = 200;

static bool has_stage(const View *view) {
    return !view->heatmap && (stage_has_content(&view->ctx) || view->lamps.lamp_count);
}

bool view_has_inset(const View *view) {
    return view->ctx.spec->inset_switch == SWITCH_ON && !view->ctx.runs.grid && !view->sheet &&
           has_stage(view);
}

Box view_page_box(const View *view) {
    const Box trimmed = box_grow(view->frame, -view->page.bleed);
    if (is_set(view->page.margin)) return box_grow(trimmed, -view->page.margin);
    const double side = view->frame.x1 < NARROW_FRAME ? NARROW_SIDE : SIDE;
    return (Box){trimmed.x0 + side, trimmed.y0 + TOP, trimmed.x1 - side, trimmed.y1 - TOP};
}

/* Returns where the header ends. */
static double place_header(View *view, Box page) {
    ViewContext *ctx = &view->ctx;
    ReadoutRoom readouts = {0};
    if (!view->sheet) {
        const Vec2 right = {page.x1, titles_baseline(ctx, page)};
        const double width = box_width(page) * (titles_present(&view->titles) ? 0.48 : 1);
        readouts = readouts_arrange(&view->readouts, ctx, right, width, !view->page.still);
    }
    return fmax(titles_arrange(&view->titles, ctx, page, readouts), readouts.bottom);
}

/* Returns what is left between the header and the captions. Both keep clear of logos. */
static Box place_text(View *view, Box page) {
    ViewContext *ctx = &view->ctx;
    Vec2 logos[CORNER_BOTTOM_RIGHT + 1];
    for (FrameCorner corner = CORNER_TOP_LEFT; corner <= CORNER_BOTTOM_RIGHT; corner++) {
        logos[corner] = logo_room(ctx, corner);
        if (logos[corner].x > 0)
            logos[corner].x = fmin(logos[corner].x + APART, box_width(page) / 3);
    }
    const double beside = fmax(logos[CORNER_BOTTOM_LEFT].x, logos[CORNER_BOTTOM_RIGHT].x);
    const Box top = {page.x0 + logos[CORNER_TOP_LEFT].x, page.y0,
                     page.x1 - logos[CORNER_TOP_RIGHT].x, page.y1};
    const Box foot = {page.x0 + beside, page.y0, page.x1 - beside, page.y1};
    double header = page.y0 + fmax(logos[CORNER_TOP_LEFT].y, logos[CORNER_TOP_RIGHT].y);
    double footer = page.y1 - fmax(logos[CORNER_BOTTOM_LEFT].y, logos[CORNER_BOTTOM_RIGHT].y);
    if (ctx->shows_text) header = fmax(header, place_header(view, top));
    if (ctx->shows_text && !view->sheet)
        footer = fmin(footer, captions_arrange(&view->captions, ctx, foot, view->page.still));
    Box body = {page.x0, header > page.y0 ? header + APART : page.y0, page.x1,
                footer < page.y1 ? footer - APART : page.y1};
    body.y1 = fmax(body.y1, body.y0 + fmin(LEAST_BODY, box_height(page)));
    return body;
}

static Box arrange_text(View *view, Box page) {
    Sizes *sizes = &view->ctx.theme.sizes;
    *sizes = view->ctx.spec->style.sizes;
    Box body = place_text(view, page);
    for (int round = 0; round < 4 && box_height(body) < BODY_SHARE * box_height(page); round++) {
        double *const type[] = {&sizes->title, &sizes->subtitle, &sizes->caption, &sizes->readout};
        for (size_t i = 0; i < COUNT_OF(type); i++)
            *type[i] = fmax(0.88 * *type[i], least_type(*type[i]));
        body = place_text(view, page);
    }
    return body;
}

Box take_inset(Box *stage) {
    const double width = box_width(*stage), height = box_height(*stage);
    if (width >= height) {
        const double side = fmin(fmin(0.36 * width, 0.7 * height), 480),
                     top = box_centre(*stage).y - side / 2;
        stage->x1 -= side + APART;
        return (Box){stage->x1 + APART, top, stage->x1 + APART + side, top + side};
    }
    /* Its zoom is written above it, and its scale below. */
    const double side = fmin(fmin(0.32 * height, width), 420),
                 left = box_centre(*stage).x - side / 2;
    const double foot = stage->y1 - 1.2 * APART;
    stage->y1 = foot - side - 1.4 * APART;
    return (Box){left, foot - side, left + side, foot};
}

static void place_inset(View *view, Box area) {
    const InsetSpec *spec = &view->ctx.spec->inset;
    Cell *inset = &view->cells[view->cell_count - 1];
    *inset = view->cells[0];
    inset->kind = CELL_INSET;
    inset->area = area;
    inset->transform.scale *= spec->zoom;
    if (is_set(spec->centre.x)) cell_centre_on(inset, spec->centre);
}

static void place_cells(View *view, Box stage) {
    ViewContext *ctx = &view->ctx;
    const bool inset = view_has_inset(view);
    const Box inset_area = inset ? take_inset(&stage) : BOX_EMPTY;
    if (view->sheet || ctx->runs.grid) {
        grid_arrange(&view->grid, ctx, view->cells, view->cell_count, stage);
    } else {
        view->cells[0].area = stage;
        camera_fit(ctx, view->cells, &ctx->spec->camera);
    }
    if (inset) place_inset(view, inset_area);
}

static bool make_cells(View *view) {
    const ViewContext *ctx = &view->ctx;
    const size_t count = !has_stage(view)       ? 0
                         : view->sheet          ? view->sheet
                         : ctx->runs.grid       ? ctx->runs.shown_count
                         : view_has_inset(view) ? 2
                                                : 1;
    grid_free(&view->grid);
    mem_free(view->cells);
    view->cells = NEW(Cell, count * (1 + view->shots.count));
    view->cell_count = view->cells ? count : 0;
    for (size_t i = 0; i < view->cell_count; i++) {
        Cell *cell = &view->cells[i];
        *cell =
            (Cell){CELL_STAGE, .shown_runs = ctx->runs.shown, .shown_count = ctx->runs.shown_count,
                   .scales = &ctx->survey.scales.stage, .instant = INFINITY};
        if (view->sheet) {
            cell->kind = CELL_INSTANT;
            cell->instant = pose_history_time(&view->history.sheet, i);
        } else if (ctx->runs.grid) {
            cell->shown_runs += i;
            cell->shown_count = 1;
            if (ctx->survey.own_scales) cell->scales = &ctx->survey.own_scales[i];
        }
    }
    return view->cells != NULL;
}

static void choose_keys(View *view) {
    if (view->heatmap) return;
    legend_choose(&view->legend, &view->ctx, view_observers(view),
                  view->cell_count ? view->cells : NULL);
}

/* Returns the area without the legend at its foot. */
static Box place_legend(View *view, Box area) {
    area.y1 = legend_arrange(&view->legend, &view->ctx, area);
    return area;
}

/* The keys' scales depend a little on the camera, and the camera on the room that the keys leave,
 * so their room grows until it is enough. */
static void arrange_stage(View *view, Box area) {
    Box stage = place_legend(view, area);
    for (int attempt = 0; attempt < 4; attempt++) {
        place_cells(view, stage);
        choose_keys(view);
        const Box left = place_legend(view, area);
        if (left.y1 >= stage.y1) break;
        stage = left;
    }
}

/* On a still whose picture leaves room below it, the legend and captions move up to the picture. */
static void raise_captions(View *view) {
    const ViewContext *ctx = &view->ctx;
    const CameraSpec *camera = &ctx->spec->camera;
    if (!view->page.still || view->cell_count != 1 || view->captions.smallest == 0 ||
        ctx->follows || is_set(camera->width) || is_set(camera->height) || is_set(camera->centre.x))
        return;
    const double spare =
        fmax(box_height(view->cells->area) - camera_extent(ctx, view->cells).y - APART, 0) / 2;
    view->cells->area.y1 -= spare;
    captions_move(&view->captions, -spare);
    legend_move(&view->legend, -spare);
}

/* With nothing else on the page, a heatmap or a camera of a given size needs no usual margins. */
static bool fills_frame(const View *view, const Panels *panels, Box body) {
    const CameraSpec *camera = &view->ctx.spec->camera;
    const Box page = view_page_box(view);
    return body.y0 == page.y0 && body.y1 == page.y1 && !is_set(view->page.margin) &&
           !view->legend.count && !panels->present[PANEL_BOARD] && !panels->present[PANEL_PLOTS] &&
           (view->heatmap ? heatmap_is_bare(view->heatmap)
                          : is_set(camera->width) || is_set(camera->height));
}

static bool arrange_panels(View *view, Panels *panels, Box body, Diag *diag) {
    ViewContext *ctx = &view->ctx;
    if (view->cell_count) place_cells(view, body); /* for the keys' scales */
    choose_keys(view);
    if (!view->cell_count && view->legend.count) body.y1 = place_legend(view, body).y1 - APART / 2;
    panels_divide(panels, view, body);
    const Box stage = fills_frame(view, panels, body) ? view->frame : panels->areas[PANEL_STAGE];
    if (view->cell_count) arrange_stage(view, stage);
    if (panels->present[PANEL_BOARD]) board_arrange(&view->board, ctx, panels->areas[PANEL_BOARD]);
    if (!panels->present[PANEL_BOARD] && !panels->present[PANEL_PLOTS]) raise_captions(view);
    return (!view->heatmap || heatmap_arrange(view->heatmap, stage, diag)) &&
           (!panels->present[PANEL_PLOTS] ||
            plots_arrange(view->plots, &ctx->survey.scales.plots, ctx->survey.duration,
                          panels->areas[PANEL_PLOTS], diag));
}

bool view_lay_out(View *view, const PageSetup *page, Diag *diag) {
    ViewContext *ctx = &view->ctx;
    const double scale = view_pixel_scale(page->shape);
    view->page = *page;
    view->frame = (Box){0, 0, page->shape.width / scale, page->shape.height / scale};
    view->sheet = page->sheet;
    view->clock = CLOCK_LOST;
    if (!history_arrange(&view->history, ctx, page->sheet, page->sheet_end, diag)) return false;
    if (!make_cells(view)) return diag_no_memory(diag);

    Panels panels = {
        .present = {[PANEL_STAGE] = view->cell_count || view->heatmap,
                    [PANEL_BOARD] = view->board.count && ctx->shows_text && !view->sheet,
                    [PANEL_PLOTS] = view->plots && !view->sheet}};
    if (!arrange_panels(view, &panels, arrange_text(view, view_page_box(view)), diag)) return false;
    const bool lit = lamps_arrange(&view->lamps, ctx, view->cells, shots_add_cells(view));
    if (!lit || view->legend.failed || view->grid.failed || ctx->words.failed)
        return diag_no_memory(diag);
    layout_review(view, &panels, diag);
    return stage_review(view, diag);
}
