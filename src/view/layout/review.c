#include "view/layout/review.h"

#include "text/font_map.h"
#include "view/layout/room.h"
#include "view/state.h"

static void warn_if_written(const Origin *origin, const char *key, const char *reason, Diag *diag) {
    if (origin_has(origin, key))
        diag_warning(diag, origin_of(origin, key), "\"%s\" has no effect %s", key, reason);
}

static void warn_of_unused_keys(const View *view, const Panels *panels, Diag *diag) {
    const SceneSpec *spec = view->ctx.spec;
    if (view->sheet) {
        static const char REASON[] = "on a contact sheet";
        if (spec->readouts.count) warn_if_written(&spec->origin, "readouts", REASON, diag);
        if (spec->captions.count) warn_if_written(&spec->origin, "captions", REASON, diag);
        if (spec->board.count) warn_if_written(&spec->origin, "board", REASON, diag);
        warn_if_written(&spec->compare.origin, "columns", REASON, diag);
    } else if (view->ctx.runs.grid && view->ctx.runs.shown_count == view->ctx.scene->run_count) {
        warn_if_written(&spec->compare.origin, "legend", "in a grid, whose cells are labelled",
                        diag);
    }
    if (is_set(spec->style.stage) &&
        !(panels->present[PANEL_STAGE] &&
          (panels->present[PANEL_BOARD] || panels->present[PANEL_PLOTS])))
        warn_if_written(&spec->style.origin, "stage",
                        "unless a stage shares the frame with plots or a board", diag);

    if (view->shots.count && !view->cell_count)
        diag_warning(diag, view->shots.items->spec->origin.where,
                     "\"camera\" has no effect without a stage");
}

/* A part of the frame, and how it fared. */
typedef struct PartFit {
    const char *key, *name, *fix;
    double fit; /* its size over the least that is allowed */
} PartFit;

static double type_fit(double size, double asked) {
    return size > 0 ? size / least_type(asked) : 1;
}

/* Only the part that fares worst is reported, since mending it changes all the others. */
static void warn_of_crowding(const View *view, const Panels *panels, Diag *diag) {
    const SceneSpec *spec = view->ctx.spec;
    const Sizes *sizes = &spec->style.sizes;
    const bool board = panels->present[PANEL_BOARD], plots = panels->present[PANEL_PLOTS];
    const char *others = board && plots ? "drop a plot or some lines of the board"
                         : plots        ? "drop a plot"
                         : board        ? "drop some lines of the board"
                                        : "shorten the title and captions, or compare fewer runs";
    const bool compared = view->ctx.scene->compared && spec->compare.legend;
    const PartFit parts[] = {
        {"title", "the title", "shorten it, or drop a readout",
         type_fit(view->titles.title.size, sizes->title)},
        {"subtitle", "the subtitle", "shorten it, or drop a readout",
         type_fit(view->titles.subtitle.size, sizes->subtitle)},
        {"label", "the label", "shorten it, or drop it with \"style: {hide: label}\"",
         type_fit(view->titles.label.size, sizes->subtitle)},
        {"readouts", "a readout", "give it a shorter \"label\"",
         type_fit(readouts_smallest(&view->readouts), sizes->readout)},
        {"captions", "a caption", "shorten it, or split it in two",
         type_fit(view->captions.smallest, sizes->caption)},
        {compared ? "compare" : "forces", "the keys under the stage",
         compared ? "shorten the runs' labels, or drop their keys with \"compare: {legend: false}\""
                  : "drop one, as with \"forces: {key: false}\"",
         type_fit(legend_smallest(&view->legend), sizes->label)},
        {"compare", "the cells' labels",
         "shorten the labels or show fewer cells; or drop the text with \"style: {hide: text}\"",
         view->grid.label_count ? type_fit(view->grid.smallest, sizes->label) : 1},
        {"board", "the board",
         plots ? others : "drop some lines, or break a long equation into rows",
         board ? type_fit(view->board.smallest, sizes->board) : 1},
        {"plots", "the plots", board ? others : "drop one",
         plots ? fmin(panels->fit[PANEL_PLOTS], type_fit(plots_smallest_type(view->plots),
                                                         fmin(sizes->tick, sizes->plot_title)))
               : 1},
        {"system", "the stage", others, panels->fit[PANEL_STAGE]}};
    const PartFit *worst = parts;
    for (const PartFit *part = parts; part < parts + COUNT_OF(parts); part++)
        if (part->fit < worst->fit) worst = part;
    if (worst->fit > 0.99) return;
    diag_warning(diag, origin_of(&spec->origin, worst->key),
                 "the scene does not fit a frame of this shape: %s would be too small to read",
                 worst->name);
    diag_hint(diag, "%s%s", worst->fix,
              is_set(spec->style.stage) ? "; or leave \"style.stage\" out" : "");
}

void layout_review(const View *view, const Panels *panels, Diag *diag) {
    if (view->ctx.shows_text)
        report_font_configuration(diag); /* a scene may have no text to check */
    warn_of_unused_keys(view, panels, diag);
    warn_of_crowding(view, panels, diag);
}
