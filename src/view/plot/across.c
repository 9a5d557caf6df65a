/* Plots across runs, whose x is one number for each run. One of the comparison's axes runs along
 * x. The runs that agree on all its other axes form a group, and each group has a curve. */
#include "view/plot/plot.h"

#include <stdlib.h>

#define MARK_RADIUS 1.5  /* in curve widths */
#define MARK_SPACING 2.8 /* in radii; marks closer than this on average are left to the line */

static const RunAxis *axis_at(const Plots *plots, size_t index) {
    return LIST_ITEM(plots->scene->axes, RunAxis, index);
}

/* A measure is not known yet, and may vary along any axis. */
static bool x_varies_along(const Plots *plots, const Plot *plot, const RunAxis *axis) {
    const double first = probe_value(plots->sim, plot->x.probe, 0);
    for (size_t i = 1; i < axis->count; i++)
        if (probe_value(plots->sim, plot->x.probe, i * axis->stride) != first) return true;
    return false;
}

void across_find_groups(const Plots *plots, Plot *plot, Diag *diag) {
    plot->along = NULL;
    for (size_t i = 0; i < plots->scene->axes.count; i++) {
        const RunAxis *axis = axis_at(plots, i);
        if ((!plot->along || axis->count >= plot->along->count) &&
            x_varies_along(plots, plot, axis))
            plot->along = axis;
    }
    plot->group_count = plots->scene->run_count / (plot->along ? plot->along->count : 1);
    if (plot->along || plots->scene->label || !diag_ok(diag)) return;
    diag_warning(diag, plot->spec->x.where, "\"%.80s\" has one value, so the plot has no width",
                 plot->spec->x.text);
    diag_hint(diag, "give it several with \"compare: {sweep: ...}\"");
}

size_t across_group_of(const Plot *plot, size_t run) {
    const RunAxis *along = plot->along;
    return along ? run / (along->stride * along->count) * along->stride + run % along->stride : run;
}

size_t across_run(const Plot *plot, size_t group, size_t place) {
    const RunAxis *along = plot->along;
    if (!along) return group;
    return (group / along->stride * along->count + place) * along->stride + group % along->stride;
}

const char *across_group_label(Plots *plots, const Plot *plot, size_t group) {
    const size_t run = across_run(plot, group, 0);
    const char *label = "";
    for (size_t i = 0; label && i < plots->scene->axes.count; i++) {
        const RunAxis *axis = axis_at(plots, i);
        if (axis == plot->along || axis->count < 2) continue;
        label = arena_printf(&plots->arena, "%s%s%s", label, *label ? ", " : "",
                             axis->labels[run / axis->stride % axis->count]);
    }
    return label;
}

Colour across_group_colour(const Plots *plots, const Plot *plot, size_t group) {
    const Colour chosen = plots->scene->runs[across_run(plot, group, 0)].colour;
    if (colour_is_set(chosen) && (!plot->along || plot->along->path)) return chosen;
    if (plot->group_count <= plots->theme->series_count) return theme_series(plots->theme, group);
    return theme_map_item(plots->theme, plots->scene->spec.compare.map, group, plot->group_count);
}

Vec2 across_read(const Plots *plots, const Plot *plot, const Curve *curve, size_t run) {
    if (!probe_applies(curve->y->probe, run)) return (Vec2){NAN, NAN};
    return (Vec2){probe_value(plots->sim, plot->x.probe, run),
                  probe_value(plots->sim, curve->y->probe, run)};
}

static int compare_x(const void *left, const void *right) {
    const Vec2 *a = left, *b = right;
    if (a->x != b->x) return a->x < b->x ? -1 : 1;
    return isnan(a->y) || isnan(b->y) ? !isnan(b->y) - !isnan(a->y) : (a->y > b->y) - (a->y < b->y);
}

/* Leaves the curve's values in plots->points, in order of x, and returns how many there are. */
static size_t read_in_order(Plots *plots, const Plot *plot, const Curve *curve, DrawList *list) {
    const size_t runs = across_run_count(plot);
    if (!RESERVE(plots->points, plots->point_capacity, runs)) {
        list->failed = true;
        return 0;
    }
    size_t count = 0;
    for (size_t i = 0; i < runs; i++) {
        plots->points[count] = across_read(plots, plot, curve, across_run(plot, curve->group, i));
        if (!isnan(plots->points[count].x)) count++;
    }
    qsort(plots->points, count, sizeof *plots->points, compare_x);
    return count;
}

static bool is_fitted(const FitSpec *fit, double x) {
    const double slack = 1e-9 * fabs(x);
    return !(x + slack < fit->from) && !(x - slack > fit->to);
}

void across_draw(Plots *plots, const Plot *plot, Curve *curve, DrawList *list) {
    const size_t count = read_in_order(plots, plot, curve, list);
    Vec2 *points = plots->points;
    curve->progress.fit = (Fit){0};
    for (size_t i = 0; i < count; i++) {
        const bool fitted = is_fitted(&plot->spec->fit, points[i].x);
        points[i] = plot_place(plot, curve, points[i]);
        if (fitted && !isnan(points[i].x)) fit_add(&curve->progress.fit, points[i], 1);
    }
    const double width = curve->stroke.width, pitch = box_width(plot->frame) / (double)count;
    const double radius = clamp(pitch / MARK_SPACING, 0.6 * width, MARK_RADIUS * width);
    if (!curve->dotted) draw_polyline(list, points, count, curve->stroke);
    if (curve->dotted || radius >= 1.2 * width)
        for (size_t i = 0; i < count; i++) draw_disc(list, points[i], radius, curve->stroke.colour);
}
