/* `field: true`: a grid of arrows that show which way the state moves from each place. */
#include "view/plot/plot.h"

#define PITCH 46    /* design pixels between arrows */
#define LENGTH 0.62 /* of the fastest arrows, in pitches */
#define HEAD 7.5    /* design pixels */

enum { GRID_LIMIT = 40 }; /* arrows each way */

bool field_check(Plots *plots, const Plot *plot, Diag *diag) {
    const Curve *curve = plot->curves;
    Vec2 rate;
    if (sim_flow(plots->sim, curve->run, plot->x.probe, curve->y->probe, (Vec2){0, 0}, &rate))
        return true;
    diag_error(diag, origin_of(&plot->spec->origin, "field"),
               "a field needs a system with two state variables, one on each axis");
    return diag_hint(diag, "for one link write {x: theta1, y: omega1}; for a coordinate q, "
                           "{x: q, y: q'}");
}

/* Design pixels a second, along an axis. */
static double axis_speed(const Axis *axis, double value, double rate) {
    return axis->scale * (axis->log ? rate / (value * M_LN10) : rate);
}

static Vec2 flow_at(Plots *plots, const Plot *plot, Vec2 at) {
    const Vec2 value = {axis_value(&plot->x_axis, at.x), axis_value(&plot->y_axis, at.y)};
    Vec2 rate = {NAN, NAN};
    sim_flow(plots->sim, plot->curves->run, plot->x.probe, plot->curves->y->probe, value, &rate);
    return (Vec2){axis_speed(&plot->x_axis, value.x, rate.x),
                  axis_speed(&plot->y_axis, value.y, rate.y)};
}

static void draw_small_arrow(DrawList *list, Vec2 middle, Vec2 way, double length, Colour colour) {
    const double head = fmin(HEAD, 0.6 * length);
    const Vec2 tip = vec_step(middle, way, length / 2), neck = vec_step(tip, way, -head);
    const Vec2 side = vec_scale(vec_left(way), 0.45 * head);
    draw_capsule(list, vec_step(middle, way, -length / 2), neck, 1.8, colour);
    draw_triangle(list, tip, vec_add(neck, side), vec_sub(neck, side), colour);
}

void field_draw(Plots *plots, const Plot *plot, DrawList *list) {
    const Box frame = plot->frame;
    const size_t columns = (size_t)clamp(round(box_width(frame) / PITCH), 1, GRID_LIMIT);
    const size_t rows = (size_t)clamp(round(box_height(frame) / PITCH), 1, GRID_LIMIT);
    const size_t count = columns * rows;
    if (!RESERVE(plots->points, plots->point_capacity, 2 * count)) {
        list->failed = true;
        return;
    }
    Vec2 *places = plots->points, *flows = plots->points + count;
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t column = i % columns, row = i / columns;
        places[i] = (Vec2){frame.x0 + ((double)column + 0.5) / (double)columns * box_width(frame),
                           frame.y0 + ((double)row + 0.5) / (double)rows * box_height(frame)};
        flows[i] = flow_at(plots, plot, places[i]);
        if (isfinite(vec_length(flows[i]))) mean += vec_length(flows[i]) / (double)count;
    }
    const Colour colour = colour_mix(plots->theme->grid, plots->theme->secondary, 0.6);
    for (size_t i = 0; i < count; i++) {
        /* Arrows shorten only where the flow is slow, which is near its fixed points. */
        const double speed = vec_length(flows[i]);
        if (speed > 0 && isfinite(speed))
            draw_small_arrow(list, places[i], vec_scale(flows[i], 1 / speed),
                             LENGTH * PITCH * fmin(sqrt(speed / mean), 1), colour);
    }
}
