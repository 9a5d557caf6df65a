/* Plots across runs, dense plots and fields, on systems whose answers are known. */
#include "support/check.h"
#include "support/rendered_scene.h"
#include "view/plot/plot.h"
#include "view/state.h"

#include <string.h>

#define BARE "exposure: false\nstyle: {hide: linkage}\n"

static RenderedScene *open_at_end(const char *yaml) {
    RenderedScene *rendered = rendered_scene_open(scene_from_text(yaml, NULL), (Size){640, 360});
    show_still(rendered, rendered->scene->spec.duration);
    return rendered;
}

static Plots *plots_of(const RenderedScene *rendered) { return rendered->clip->view->plots; }

static void assert_plain(const char *text, const char *want) {
    Buffer plain = {0};
    text_to_plain(text, &plain);
    assert_contains(buffer_text(&plain), want);
    buffer_free(&plain);
}

static void convergence_fits_read_each_method_s_order(void **state) {
    (void)state;
    RenderedScene *rendered = open_at_end(
        BARE "duration: 2\nintegrator: {warn: false}\n"
             "system: {type: formula, start: {x: 1}, equations: [\"x'' = -x\"]}\n"
             "measures: {error: {final: 'hypot(x - cos(t), x_dot + sin(t))'}}\n"
             "compare: {sweep: {integrator.method: [euler, rk2, rk3, rk4],\n"
             "                  integrator.dt: [0.04, 0.005, 0.02, 0.01, 0.0025]}}\n"
             "plots: {x: integrator.dt, y: error, scale: log, x_scale: log, fit: true}");
    const Plot *plot = plots_of(rendered)->items;
    assert_int_equal(plot->curve_count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_close(curve_slope(plots_of(rendered), plot, &plot->curves[i]), (double)i + 1, 0.02);
    assert_contains(plot->curves[3].label, "rk4");
    assert_null(strstr(plot->curves[3].label, "0.0"));
    rendered_scene_close(rendered);
}

/* The swept path that x names need not be the last, and the theory follows derived parameters. */
static void each_group_has_its_curve_and_its_theory(void **state) {
    (void)state;
    RenderedScene *rendered = open_at_end(
        BARE "duration: 12\nintegrator: {dt: 10ms}\nparameters: {l: 1 m, g: 9.81, w: sqrt(g/l)}\n"
             "system: {type: pendulum, gravity: g, links: [{length: l, angle: 0.001rad}]}\n"
             "measures: {T: {period: theta1}}\n"
             "compare: {sweep: {parameters.l: [2 m, 0.5 m, 1 m], parameters.g: [4, 9]}}\n"
             "plots: {x: l, y: T, theory: [2*pi/w, '3']}");
    const Plot *plot = plots_of(rendered)->items;
    assert_int_equal(plot->curve_count, 2);
    assert_int_equal(plot->theory_count, 3);
    assert_plain(plot->title, "T (s)");
    assert_plain(plot->x_title, "l (m)");
    for (size_t i = 0; i < 2; i++) {
        const double g = i ? 9 : 4;
        assert_close(theory_value(plot->theories[i].formula, 1.3), 2 * PI * sqrt(1.3 / g), 1e-12);
        const DrawItem *item = rendered->list.items;
        while (item->kind != DRAW_POLYLINE || item->colour.r != plot->curves[i].stroke.colour.r)
            item++;
        assert_int_equal(item->path.count, 3);
        for (size_t k = 0; k < 3; k++) {
            const Vec2 at = vec_scale(path_points(&rendered->list, &item->path)[k], 3);
            const double l = 0.5 * (1 << k);
            assert_close(axis_value(&plot->x_axis, at.x), l, 1e-6);
            assert_close(axis_value(&plot->y_axis, at.y), 2 * PI * sqrt(l / g), 1e-5);
        }
    }
    rendered_scene_close(rendered);
}

/* Taylor's Classical Mechanics, chapter 12, has the period double at 1.0663, 1.0793 and 1.0821. */
static void the_driven_pendulum_doubles_where_it_should(void **state) {
    (void)state;
    RenderedScene *rendered = open_at_end(
        BARE
        "duration: 316\nintegrator: {dt: 10ms}\nparameters: {gamma: 1, w: 2*pi, w0: 1.5*w}\n"
        "system: {type: formula, start: {phi: -90deg},\n"
        "  equations: [\"phi'' = w0^2*(gamma*cos(w*t) - sin(phi)) - w0/2*phi'\"]}\n"
        "compare: {sweep: {parameters.gamma: [1.0655, 1.067, 1.079, 1.0796, 1.0819, 1.0825]}}\n"
        "plots: {x: gamma, y: phi, section: sin(w*t), from: 299.5}");
    const Plot *plot = plots_of(rendered)->items;
    const size_t periods[] = {1, 2, 2, 4, 4, 8};
    assert_int_equal(plot->curve_count, COUNT_OF(periods));
    for (size_t i = 0; i < COUNT_OF(periods); i++) {
        const Trace *trace = plot->curves[i].trace;
        size_t spots = 0;
        for (size_t k = 0; k < trace->count; k++) spots += !isnan(trace->points[k].at.x);
        assert_int_equal(spots, periods[i]);
        assert_true(plot->curves[i].dot_count >= 16);
    }
    rendered_scene_close(rendered);
}

static double total_weight(const Density *density) {
    double total = 0;
    for (int32_t i = 0; i < density->width * density->height; i++)
        total += density->cells[i].weight;
    return total;
}

/* 300 whirls, at 100 to 130 turns in 10 s. */
static void no_dot_of_a_dense_section_is_left_out(void **state) {
    (void)state;
    RenderedScene *rendered =
        open_at_end(BARE "duration: 10\nintegrator: {dt: 5ms}\n"
                         "system: {type: pendulum, gravity: 0, links: [{angle: 0.001rad}]}\n"
                         "compare: {sweep: {system.links.1.velocity: {from: 20*pi rad/s, to: 26*pi "
                         "rad/s, count: 300}}}\n"
                         "plots: {y: omega1, section: theta1, x_min: -1, x_max: 11}");
    const Plot *plot = plots_of(rendered)->items;
    double turns = 0;
    for (int i = 0; i < 300; i++) turns += floor(100 + 30.0 * i / 299 + 1e-4);
    Density one = {0}; /* the weight of a dot, on average over where it falls in a cell */
    assert_true(density_start(&one, (Box){0, 0, 20, 20}, 1));
    for (int i = 0; i < 400; i++)
        density_add_dot(&one, (Vec2){10 + i / 400.0, 10 + i % 20 / 20.0}, plot->dot_radius,
                        (Colour){1, 1, 1, 1});
    assert_close(total_weight(&plot->density) / (total_weight(&one) / 400), turns, 0.002 * turns);
    assert_int_equal(shown_count(rendered, DRAW_IMAGE), 1);
    density_free(&one);
    rendered_scene_close(rendered);
}

static void every_run_of_a_blob_has_its_dot(void **state) {
    (void)state;
    RenderedScene *rendered = open_at_end(
        BARE "duration: 0.2\nintegrator: {dt: 10ms}\nsystem: {type: pendulum, links: [{}]}\n"
             "compare: {legend: false, sweep: {system.links.1.angle: {from: 1rad, to: 2rad, count: "
             "40},\n"
             "  system.links.1.velocity: {from: 0, to: 1rad/s, count: 50}}}\n"
             "plots: {x: theta1, y: omega1}");
    assert_int_equal(shown_count(rendered, DRAW_DISC), 2000);
    assert_true(total_weight(&plots_of(rendered)->items->density) > 2000);
    rendered_scene_close(rendered);
}

static void a_field_points_along_the_flow(void **state) {
    (void)state;
    RenderedScene *rendered = open_at_end(
        BARE "duration: 3\nsystem: {type: pendulum, gravity: 4, links: [{angle: 2rad}]}\n"
             "integrator: {dt: 10ms}\nplots: {x: theta1, y: omega1, field: true}");
    const Plot *plot = plots_of(rendered)->items;
    assert_true(shown_count(rendered, DRAW_POLYGON) > 200);
    for (size_t i = 1; i < rendered->list.count; i++) {
        const DrawItem *head = &rendered->list.items[i];
        if (head->kind != DRAW_POLYGON) continue;
        const Vec2 tail = vec_scale(head[-1].capsule.from, 3),
                   tip = vec_scale(path_points(&rendered->list, &head->path)[0], 3);
        const double theta = axis_value(&plot->x_axis, (tail.x + tip.x) / 2);
        const double omega = axis_value(&plot->y_axis, (tail.y + tip.y) / 2);
        const Vec2 flow = {omega * plot->x_axis.scale, -4 * sin(theta) * plot->y_axis.scale};
        const Vec2 arrow = vec_sub(tip, tail);
        assert_close(atan2(vec_cross(flow, arrow), vec_dot(flow, arrow)), 0, 1e-6);
    }
    rendered_scene_close(rendered);
}

static void dots_are_a_run_s_own_steps(void **state) {
    (void)state;
    RenderedScene *rendered =
        open_at_end(BARE "duration: 1\nsystem: {type: pendulum, links: [{angle: 1rad}]}\n"
                         "compare: {sweep: {integrator.dt: [0.001, 0.05]}}\n"
                         "plots: {y: ['theta1[1]', {value: 'theta1[2]', dots: true}]}");
    const Trace *trace = plots_of(rendered)->items->curves[1].trace;
    assert_int_equal(trace->count, 2 * 21 - 1); /* a lift of the pen between each two */
    for (size_t i = 0; i < 21; i++) assert_close(trace->points[2 * i].t, 0.05 * (double)i, 1e-9);
    assert_string_equal(plots_of(rendered)->items->labels[1], rendered->scene->runs[1].label);
    rendered_scene_close(rendered);
}

#define CHAOS                                                                                      \
    BARE "duration: 5\nintegrator: {dt: 4ms}\nsignals: {bend: theta2 - theta1}\n"                  \
         "system: {type: pendulum, links: [{angle: 120deg, velocity: -10rad/s}, {angle: 150deg, "  \
         "velocity: 20rad/s}]}\n"

static void degrees_and_wrap_take_any_formula(void **state) {
    (void)state;
    RenderedScene *rendered =
        open_at_end(CHAOS "plots: [{y: (theta1 + theta2)/2, degrees: true}, {x: theta2 - theta1, "
                          "y: omega2, wrap: true},\n"
                          "  {y: bend_dot, degrees: true}, {y: 'acos(x2/2)', degrees: true}]");
    const Plot *plots = plots_of(rendered)->items;
    assert_plain(plots[0].title, "(°)");
    assert_plain(plots[2].title, "(°/s)");
    for (size_t i = 0; i < 4; i++)
        assert_close(plots[i].y_axis.factor, i == 1 ? 1 : 180 / PI, 1e-12);
    assert_close(plots[1].x_axis.low, -PI, 1e-9);
    assert_close(plots[1].x_axis.high, PI, 1e-9);
    assert_int_equal(rendered->diag.count, 0);
    rendered_scene_close(rendered);
}

static void keys_that_can_do_nothing_warn(void **state) {
    (void)state;
    RenderedScene *rendered = open_at_end(
        CHAOS
        "plots: [{y: energy, degrees: true, wrap: true}, {y: [theta1, energy], degrees: true},\n"
        "  {y: x1, max: 2, lines: [3, {when: x1 > 5}], fit: {from: 9}}]");
    for (const char *const *part =
             WORDS("neither axis is an angle or its rate", "\"wrap\" has no effect",
                   "also shows what is not an angle", "beyond the end of its axis",
                   "its condition never holds", "starts after the end");
         *part; part++)
        assert_reported(&rendered->diag, *part);
    rendered_scene_close(rendered);
}

static void a_long_label_wraps_at_a_legible_size(void **state) {
    (void)state;
    RenderedScene *rendered = open_at_end(
        "duration: 0.1\nsystem: {type: pendulum, links: [{angle: 90deg}]}\nplots: {y: [theta1, "
        "{value: omega1, "
        "label: The angular velocity of the one link as it swings down from rest at the level}]}");
    const Plot *plot = plots_of(rendered)->items;
    assert_true(plot_key_text(plots_of(rendered), plot, &plot->key[1], 0)->size >= SMALLEST_TEXT);
    rendered_scene_close(rendered);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convergence_fits_read_each_method_s_order),
        cmocka_unit_test(each_group_has_its_curve_and_its_theory),
        cmocka_unit_test(the_driven_pendulum_doubles_where_it_should),
        cmocka_unit_test(no_dot_of_a_dense_section_is_left_out),
        cmocka_unit_test(every_run_of_a_blob_has_its_dot),
        cmocka_unit_test(a_field_points_along_the_flow),
        cmocka_unit_test(dots_are_a_run_s_own_steps),
        cmocka_unit_test(degrees_and_wrap_take_any_formula),
        cmocka_unit_test(keys_that_can_do_nothing_warn),
        cmocka_unit_test(a_long_label_wraps_at_a_legible_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
