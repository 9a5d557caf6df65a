/* From what the survey found to a plot's two axes. */
#include "view/plot/plot.h"

#include "base/spelling.h"

#define WHOLE_TURN (1.9 * PI) /* a folded angle that spans this much gets the whole turn */

static AxisUnits units_for(bool degrees, Dimension dimension) {
    return degrees ? UNITS_DEGREES : dimension == DIM_ANGLE ? UNITS_RADIANS : UNITS_PLAIN;
}

static void include(AxisNeeds *needs, double value) {
    needs->low = fmin(needs->low, value);
    needs->high = fmax(needs->high, value);
}

static void round_to_turn(AxisNeeds *needs) {
    const double span = needs->high - needs->low;
    if (needs->units == UNITS_PLAIN || span < WHOLE_TURN || span > 2 * PI + 1e-9) return;
    const double middle = PI * round((needs->low + needs->high) / 2 / PI);
    if (needs->low < middle - PI - 1e-9 || needs->high > middle + PI + 1e-9) return;
    needs->low = middle - PI;
    needs->high = middle + PI;
    needs->snug = true;
}

/* Energy that is conserved should look it, even where it happens to be zero. */
static double energy_magnitude(const Plots *plots, const Plot *plot) {
    double magnitude = 0;
    for (const Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++)
        if (curve->y->signal && same_word(curve->y->signal->name, "energy"))
            magnitude = fmax(magnitude, sim_model(plots->sim, curve->run)->energy_scale);
    return magnitude;
}

static size_t ticks_in(double length, double pitch) {
    return (size_t)clamp(length / pitch + 1, 2, 5);
}

static AxisNeeds vertical_needs(const Plots *plots, const Plot *plot, Box range, double height) {
    AxisNeeds needs = {.spec = &plot->spec->y_axis,
                       .low = range.y0,
                       .high = range.y1,
                       .magnitude = energy_magnitude(plots, plot),
                       .from_zero = plot->spec->type == PLOT_BARS,
                       .units = units_for(plot->series->degrees, plot->dimension),
                       .most_ticks = ticks_in(height, 1.7 * plot->tick_size)};
    for (size_t i = 0; i < plot->spec->lines.count; i++) include(&needs, plot->lines[i].spec->y);
    if (plot->dimension == DIM_ANGLE) round_to_turn(&needs);
    return needs;
}

static AxisNeeds horizontal_needs(const Plots *plots, const Plot *plot, Box range, double width) {
    AxisNeeds needs = {.spec = &plot->spec->x_axis,
                       .low = range.x0,
                       .high = range.x1,
                       .snug = plot->timed || (plot->across && plot->section.probe),
                       .units = units_for(plot->x.degrees, plot->x.dimension),
                       .most_ticks = ticks_in(width, 3 * plot->tick_size)};
    if (plot->timed) {
        if (plot->scrolls) needs.most_ticks++; /* those at its ends are fading */
        needs.high = plot->scrolls ? plot->spec->window : plots->duration;
        needs.low = needs.spec->scale == AXIS_LOG ? fmin(range.x0, needs.high / 10)
                    : plot->scrolls               ? 0
                                                  : fmin(plot->spec->from, needs.high);
        return needs;
    }
    for (size_t i = 0; i < plot->spec->lines.count; i++) include(&needs, plot->lines[i].spec->x);
    if (plot->x.dimension == DIM_ANGLE) round_to_turn(&needs);
    return needs;
}

/* Fewer ticks, where their text would run together. */
static Axis choose_horizontal(Plots *plots, const Plot *plot, AxisNeeds *needs, double width) {
    for (;; needs->most_ticks--) {
        Axis axis = axis_choose(needs);
        axis_place(&axis, 0, width);
        const double end = plot->scrolls ? fmax(plots->duration, axis.high) : axis.high;
        double ticks[TICK_LIMIT], edge = -INFINITY;
        const size_t count = axis_ticks(&axis, axis.low + (end - axis.high), end, ticks);
        bool clear = true;
        for (size_t i = 0; i < count; i++) {
            const double half = plot_tick_text(plots, plot, &axis, ticks[i])->width / 2;
            const double x = axis_position(&axis, ticks[i]);
            clear &= x - half >= edge + 0.6 * plot->tick_size;
            edge = x + half;
        }
        if (clear || needs->most_ticks <= 1) return axis;
    }
}

static Axis choose_vertical(const Plot *plot, AxisNeeds *needs, double height) {
    for (;; needs->most_ticks--) {
        Axis axis = axis_choose(needs);
        axis_place(&axis, 0, height);
        double ticks[TICK_LIMIT];
        bool clear = true;
        for (size_t i = axis_ticks(&axis, axis.low, axis.high, ticks); i > 1; i--)
            clear &= axis_position(&axis, ticks[i - 1]) - axis_position(&axis, ticks[i - 2]) >=
                     1.15 * plot->tick_size;
        if (clear || needs->most_ticks <= 1) return axis;
    }
}

static bool is_free(const AxisSpec *axis) {
    return axis->scale == AXIS_LINEAR && !is_set(axis->min) && !is_set(axis->max);
}

static void stretch(AxisNeeds *needs, const Axis *axis, double span) {
    const double middle = (axis->low + axis->high) / 2;
    needs->low = middle - span / 2;
    needs->high = middle + span / 2;
    needs->snug = true;
}

void plot_choose_axes(Plots *plots, Plot *plot, Box range, Vec2 size) {
    AxisNeeds across = horizontal_needs(plots, plot, range, size.x);
    AxisNeeds up = vertical_needs(plots, plot, range, size.y);
    plot->x_axis = choose_horizontal(plots, plot, &across, size.x);
    plot->y_axis = choose_vertical(plot, &up, size.y);
    const bool is_path =
        !plot->across && plot->x.dimension == DIM_LENGTH && plot->dimension == DIM_LENGTH;
    if (!is_path || !is_free(across.spec) || !is_free(up.spec)) return;
    /* A path through space keeps its shape. */
    const double metres = fmax((plot->x_axis.high - plot->x_axis.low) / size.x,
                               (plot->y_axis.high - plot->y_axis.low) / size.y);
    stretch(&across, &plot->x_axis, metres * size.x);
    stretch(&up, &plot->y_axis, metres * size.y);
    plot->x_axis = choose_horizontal(plots, plot, &across, size.x);
    plot->y_axis = choose_vertical(plot, &up, size.y);
}
