/* Plots of real runs, read back from the display list. */
#include "draw/item.h"
#include "support/check.h"
#include "support/sim_fixture.h"
#include "view/plot/plot.h"

#include <string.h>

/* Small swings at exactly 2 rad/s: theta1 = 0.001 cos 2t. */
#define SWING                                                                                      \
    "duration: 10\nintegrator: {dt: 2ms}\nsystem: {type: pendulum, gravity: 4, links: [{angle: "   \
    "0.001rad}]}\n"
/* A steady whirl: theta1 = 2t. */
#define WHIRL                                                                                      \
    "duration: 10\nintegrator: {dt: 2ms}\nsystem: {type: pendulum, gravity: 0, links: "            \
    "[{velocity: 2rad/s}]}\n"
#define CHAOS                                                                                      \
    "duration: 6\nintegrator: {dt: 4ms}\nsystem: {type: pendulum, links: [{angle: 120deg}, "       \
    "{angle: 150deg}]}\n"
#define TWINS                                                                                      \
    CHAOS "compare: {runs: [{label: A}, {label: B, show: false, add: {system.links.2.angle: "      \
          "1e-6rad}}]}\n"

enum { MOST_RUNS = 200 };

static const Box tall = {1200, 150, 1860, 930};

typedef struct Rig {
    Trial trial;
    Theme theme;
    Colour colours[MOST_RUNS];
    Typesetter *typesetter;
    Plots *plots;
    const Plot *first;
    PlotRanges ranges;
    DrawList list;
    Diag diag;
    double tick;
} Rig;

static int open_rig(void **state) {
    static Rig rig;
    for (size_t i = 0; i < MOST_RUNS; i++) rig.colours[i] = (Colour){(float)i / MOST_RUNS, 1, 0, 1};
    rig.typesetter = typesetter_create((Text){0}, &rig.diag);
    *state = &rig;
    return !rig.typesetter;
}

static void unload(Rig *rig) {
    plots_destroy(rig->plots);
    if (rig->trial.scene) trial_end(&rig->trial);
    rig->plots = NULL;
    rig->trial = (Trial){0};
    diag_free(&rig->diag);
    rig->diag = (Diag){0};
}

static int close_rig(void **state) {
    Rig *rig = *state;
    unload(rig);
    typesetter_destroy(rig->typesetter);
    draw_free(&rig->list);
    return 0;
}

static void create(Rig *rig, const char *yaml) {
    unload(rig);
    rig->trial = trial_start(scene_from_text(yaml, NULL));
    rig->theme = theme_from_style(&rig->trial.scene->spec.style);
    rig->plots = plots_create(rig->trial.scene, rig->trial.sim, &rig->theme, rig->colours,
                              rig->typesetter, &rig->diag);
}

static void arrange(Rig *rig, Box area) {
    assert_true(plots_arrange(rig->plots, &rig->ranges, rig->trial.duration, area, &rig->diag));
    sim_rewind(rig->trial.sim);
    rig->tick = 0;
}

static void load(Rig *rig, const char *yaml) {
    create(rig, yaml);
    assert_no_errors(&rig->diag);
    assert_non_null(rig->plots);
    Sim *sim = rig->trial.sim;
    bool sound[MOST_RUNS];
    memset(sound, true, sizeof sound);
    plots_survey(rig->plots, sound, &rig->ranges);
    while (sim_time(sim) < rig->trial.duration) {
        sim_seek(sim, fmin(sim_next_step(sim), rig->trial.duration));
        plots_survey(rig->plots, sound, &rig->ranges);
    }
    rig->first = rig->plots->items;
    arrange(rig, tall);
}

static void show(Rig *rig, double t) {
    Sim *sim = rig->trial.sim;
    while (rig->tick <= t) {
        sim_seek(sim, rig->tick);
        assert_true(plots_sample(rig->plots));
        rig->tick = sim_next_step(sim);
    }
    sim_seek(sim, t);
    assert_true(typesetter_next_frame(rig->typesetter));
    draw_begin(&rig->list, 1, rig->theme.background);
    plots_draw(rig->plots, &rig->list);
    assert_false(rig->list.failed);
}

static bool same_hue(Colour a, Colour b) { return a.r == b.r && a.g == b.g && a.b == b.b; }

/* The last path in that colour, or NULL. */
static const DrawPath *find_path(const Rig *rig, Colour colour) {
    for (size_t i = rig->list.count; i--;) {
        const DrawItem *item = &rig->list.items[i];
        if (item->kind == DRAW_POLYLINE && same_hue(item->colour, colour)) return &item->path;
    }
    return NULL;
}

typedef struct Drawn {
    const Vec2 *points;
    size_t count, lifts;
    double longest; /* segment */
} Drawn;

static Drawn drawn_in(const Rig *rig, Colour colour) {
    const DrawPath *path = find_path(rig, colour);
    assert_non_null(path);
    Drawn drawn = {path_points(&rig->list, path), path->count, 0, 0};
    for (size_t i = 1; i < drawn.count; i++) {
        drawn.lifts += isnan(drawn.points[i].x) != 0;
        drawn.longest =
            fmax(drawn.longest, vec_length(vec_sub(drawn.points[i], drawn.points[i - 1])));
    }
    return drawn;
}

static Drawn drawn(const Rig *rig) { return drawn_in(rig, rig->theme.series[0]); }

static Vec2 value_at(const Rig *rig, Vec2 point) {
    return (Vec2){axis_value(&rig->first->x_axis, point.x),
                  axis_value(&rig->first->y_axis, point.y)};
}

static void a_curve_follows_its_signal_up_to_the_clock(void **state) {
    Rig *rig = *state;
    load(rig, SWING "plots: theta1");
    show(rig, 7.0011);
    const Drawn curve = drawn(rig);
    assert_between((double)curve.count, 30, 400);
    for (size_t i = 0; i < curve.count; i++) {
        const Vec2 value = value_at(rig, curve.points[i]);
        assert_close(value.y, 0.001 * cos(2 * value.x), 1e-8);
    }
    assert_close(value_at(rig, curve.points[curve.count - 1]).x, 7.0011, 1e-9);
    const DrawItem *dot = &rig->list.items[rig->list.count - 1];
    assert_int_equal(dot->kind, DRAW_DISC);
    assert_close(dot->circle.centre.x, curve.points[curve.count - 1].x, 1e-9);
}

static void a_spike_of_one_step_is_drawn_and_within_the_axis(void **state) {
    Rig *rig = *state;
    load(rig, SWING "plots: 'if(abs(t - 5.008) < 0.001, 50, 1)'");
    show(rig, 10);
    const Drawn curve = drawn(rig);
    double peak = 0;
    for (size_t i = 0; i < curve.count; i++) peak = fmax(peak, value_at(rig, curve.points[i]).y);
    assert_close(peak, 50, 0.05);
    assert_between(rig->first->y_axis.high, 50, 60);
}

static void wrapped_angles_leave_at_one_edge_and_return_at_the_other(void **state) {
    Rig *rig = *state;
    static const char *const scenes[] = {WHIRL "plots: {y: theta1, wrap: true}",
                                         WHIRL "plots: fold(theta1)",
                                         WHIRL "plots: {x: theta1, y: t}"};
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        load(rig, scenes[k]);
        show(rig, 10);
        const Drawn curve = drawn(rig);
        assert_int_equal(curve.lifts, 3);
        for (size_t i = 1; i < curve.count; i++) {
            if (!isnan(curve.points[i].x)) continue;
            const Vec2 out = value_at(rig, curve.points[i - 1]),
                       in = value_at(rig, curve.points[i + 1]);
            assert_close(k == 2 ? out.x : out.y, PI, 0.005);
            assert_close(k == 2 ? in.x : in.y, -PI, 0.005);
        }
    }
}

static void undefined_values_and_zeros_on_a_log_axis_are_gaps(void **state) {
    Rig *rig = *state;
    load(rig, SWING "plots: sqrt(theta1)");
    show(rig, 10);
    assert_int_equal(drawn(rig).lifts, 3);
    load(rig, SWING "plots: {y: 'max(0, floor(t) - 1) * (t < 5 or t > 6)', scale: log}");
    show(rig, 10);
    assert_int_equal(drawn(rig).lifts, 1);
    assert_close(value_at(rig, drawn(rig).points[0]).x, 2, 0.003);
    assert_between(rig->first->y_axis.low, 0.5, 1);
}

static void a_section_lands_between_steps(void **state) {
    Rig *rig = *state;
    load(rig,
         "duration: 10\nintegrator: {dt: 50ms}\n"
         "system: {type: pendulum, gravity: 4, links: [{angle: 0.001rad}]}\n"
         "plots: [{y: omega1, section: theta1}, {y: omega1, section: theta1, crossing: both}]");
    show(rig, 10);
    const Drawn dots = drawn(rig);
    assert_int_equal(dots.count, 5);
    for (size_t i = 0; i < 3; i++)
        assert_close(value_at(rig, dots.points[2 * i]).x, (0.75 + (double)i) * PI, 1e-4);
    assert_int_equal(drawn_in(rig, rig->theme.series[1]).lifts, 5);
}

static void a_section_of_an_angle_counts_whole_turns(void **state) {
    Rig *rig = *state;
    load(rig, WHIRL "plots: [{y: t, section: theta1, crossing: both, x_min: 1}, {y: t, section: "
                    "fold(theta1), crossing: both}]");
    show(rig, 10);
    const Drawn dots = drawn(rig);
    assert_int_equal(dots.lifts, 2);
    assert_close(value_at(rig, dots.points[4]).x, 3 * PI, 1e-9);
    assert_int_equal(drawn_in(rig, rig->theme.series[1]).lifts, 3);
}

static void a_window_scrolls(void **state) {
    Rig *rig = *state;
    load(rig, SWING "plots: {y: theta1, window: 2}");
    show(rig, 9);
    const Drawn curve = drawn(rig);
    assert_close(curve.points[curve.count - 1].x, rig->first->frame.x1, 1e-6);
    assert_between(curve.points[0].x, rig->first->frame.x0 - 40, rig->first->frame.x0);
    for (size_t i = 0; i < curve.count; i++) {
        const Vec2 value = value_at(rig, curve.points[i]);
        assert_close(value.y, 0.001 * cos(2 * (value.x + 7)), 1e-8);
    }
}

static void a_mark_appears_when_its_condition_first_holds(void **state) {
    Rig *rig = *state;
    const Colour red = {1, 0, 0, 1};
    load(rig, SWING "plots: {y: theta1, lines: {when: theta1 < 0, color: '#ff0000'}}");
    show(rig, 0.7);
    assert_null(find_path(rig, red));
    show(rig, 9);
    assert_close(drawn_in(rig, red).points[0].x, axis_position(&rig->first->x_axis, PI / 4), 0.7);
}

static void theory_and_level_lines_are_there_from_the_start(void **state) {
    Rig *rig = *state;
    const Colour red = {1, 0, 0, 1}, blue = {0, 0, 1, 1};
    load(rig, SWING "plots: {y: theta1, lines: {y: 0.004, color: '#0000ff'}, theory: {value: "
                    "t^2/1e5, color: '#ff0000'}}");
    show(rig, 0);
    assert_close(value_at(rig, drawn_in(rig, blue).points[0]).y, 0.004, 1e-5);
    const Drawn theory = drawn_in(rig, red);
    assert_true(find_path(rig, red)->gap > 0);
    assert_close(value_at(rig, theory.points[theory.count - 1]).y, 0.001, 1e-8);
}

static void bars_stand_on_zero(void **state) {
    Rig *rig = *state;
    load(rig, CHAOS "plots: {y: [kinetic, potential], type: bars}");
    show(rig, 0.9);
    size_t bars = 0;
    for (const DrawItem *item = rig->list.items; item < rig->list.items + rig->list.count; item++) {
        if (item->kind != DRAW_BOX || !same_hue(item->colour, rig->theme.series[bars])) continue;
        const double value = trial_read(&rig->trial, 0, bars++ ? "potential" : "kinetic");
        assert_close(item->box.box.y0, axis_position(&rig->first->y_axis, fmax(value, 0)), 2);
        assert_close(item->box.box.y1, axis_position(&rig->first->y_axis, fmin(value, 0)), 2);
    }
    assert_int_equal(bars, 2);
}

static void a_fit_finds_a_rate_a_power_or_a_slope_within_its_stretch(void **state) {
    Rig *rig = *state;
    load(rig,
         SWING "plots: [{y: '1e-9 * exp(1.7 * min(t, 6))', scale: log, fit: {from: 1, to: 6}},"
               " {y: 3 * t^2.5, scale: log, x_scale: log, fit: true}, {y: 4 - t/8, fit: true}]");
    show(rig, 1.1);
    assert_true(isnan(curve_slope(rig->plots, rig->first, rig->first->curves)));
    show(rig, 10);
    static const double slopes[] = {1.7, 2.5, -0.125};
    for (size_t i = 0; i < COUNT_OF(slopes); i++)
        assert_close(curve_slope(rig->plots, rig->first + i, rig->first[i].curves), slopes[i],
                     1e-9);
}

static void a_bare_name_means_every_run_that_has_it(void **state) {
    Rig *rig = *state;
    load(rig, TWINS "plots: [[theta1, theta2], separation, 'energy[2]']");
    const Curve *curves = rig->first->curves;
    assert_int_equal(rig->first->curve_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_true(same_hue(curves[i].stroke.colour, rig->colours[i % 2]));
        assert_int_equal(curves[i].stroke.gap > 0, i >= 2);
    }
    for (size_t i = 1; i < 3; i++) {
        assert_int_equal(rig->first[i].curve_count, 1);
        assert_int_equal(rig->first[i].curves->run, 1);
    }
}

static void an_ensemble_is_sampled_evenly(void **state) {
    Rig *rig = *state;
    load(rig, "duration: 0.1\nsystem: pendulum\nplots: theta1\n"
              "compare: {sweep: {system.links.1.angle: {from: 1deg, to: 90deg, count: 200}}}");
    const Curve *curves = rig->first->curves;
    assert_int_equal(rig->first->curve_count, CURVE_LIMIT);
    assert_int_equal(curves[0].run, 0);
    assert_int_equal(curves[CURVE_LIMIT - 1].run, 199);
    for (size_t i = 1; i < CURVE_LIMIT; i++)
        assert_between((double)(curves[i].run - curves[i - 1].run), 4, 5);
    assert_true(curves->stroke.width <= 2 && curves->stroke.colour.a < 1);
}

static void assert_titled(Rig *rig, const char *plot, const char *want) {
    Buffer yaml = {0}, plain = {0};
    buffer_printf(&yaml, CHAOS "plots: [%s]", plot);
    create(rig, yaml.data);
    assert_non_null(rig->plots);
    text_to_plain(rig->plots->items->title, &plain);
    assert_string_equal(buffer_text(&plain), want);
    buffer_free(&yaml);
    buffer_free(&plain);
}

static void titles_and_units_come_from_the_signals(void **state) {
    Rig *rig = *state;
    assert_titled(rig, "omega2", "Angular velocity ω₂ (rad/s)");
    assert_titled(rig, "{y: [kinetic, potential]}", "Energy (J)");
    assert_titled(rig, "{y: theta1, degrees: true}", "Angle θ₁ (°)");
    assert_titled(rig, "abs(theta1 - theta2)", "|θ₁ − θ₂| (rad)");
    assert_titled(rig, "sqrt(x1^2) * sin(t)", "√(x₁²) sin(t)");
    assert_titled(rig, "x1 > 0 && y1 > 0", "x1 > 0 && y1 > 0");
    assert_titled(rig, "{y: energy, title: Total}", "Total (J)");
    assert_titled(rig, "{y: energy, title: Total (joules)}", "Total (joules)");
    assert_titled(rig, "{y: energy, unit: none}", "Energy");
}

#define BUSY                                                                                       \
    TWINS "plots:\n"                                                                               \
          "- {y: ['kinetic[1]', 'energy[1]', 'work[1]', 'energy[2]'], lines: [{y: 20, label: "     \
          "Limit}, {y: 21, label: More}, {when: t > 2, label: Late}]}\n"                           \
          "- {y: separation, scale: log, fit: true, theory: {value: 1e-6 * exp(t), label: "        \
          "Theory}}\n"                                                                             \
          "- {x: theta2, y: omega2, title: A title that is far too long for one line of a plot}\n" \
          "- {y: [theta1, theta2], window: 2, theory: {value: sin(t), label: Sine}}\n"

static void a_frame_does_not_depend_on_those_before(void **state) {
    Rig *rig = *state;
    DrawList direct = {0};
    load(rig, BUSY);
    show(rig, 5.5011);
    assert_true(draw_copy(&direct, &rig->list));
    sim_rewind(rig->trial.sim);
    plots_rewind(rig->plots);
    rig->tick = 0;
    for (int frame = 0; frame < 160; frame++) show(rig, frame / 29.97);
    show(rig, 5.5011);
    assert_int_equal(rig->list.count, direct.count);
    assert_int_equal(rig->list.point_count, direct.point_count);
    assert_memory_equal(rig->list.points, direct.points, direct.point_count * sizeof(Vec2));
    for (size_t i = 0; i < direct.count; i++)
        assert_memory_equal(&rig->list.items[i].bounds, &direct.items[i].bounds, sizeof(Box));
    draw_free(&direct);
}

/* Neighbours in a word may share a little of their boxes; glyphs of different texts may not. */
static void assert_tidy(const Rig *rig, Box area) {
    const DrawItem *items = rig->list.items;
    for (size_t i = 0; i < rig->list.count; i++) {
        const Box box = items[i].bounds, room = box_grow(area, 2);
        if (box.x0 < room.x0 || box.x1 > room.x1 || box.y0 < room.y0 || box.y1 > room.y1)
            fail_msg("%g, %g to %g, %g is outside %g x %g", box.x0, box.y0, box.x1, box.y1,
                     box_width(area), box_height(area));
        for (size_t j = 0; items[i].kind == DRAW_GLYPH && j + 1 < i; j++)
            if (items[j].kind == DRAW_GLYPH &&
                !box_is_empty(box_intersect(box_grow(box, -1.5), box_grow(items[j].bounds, -1.5))))
                fail_msg("text collides at %g, %g in %g x %g", box.x0, box.y0, box_width(area),
                         box_height(area));
    }
}

static void text_stays_in_the_area_and_apart(void **state) {
    Rig *rig = *state;
    static const Box areas[] = {{1200, 150, 1860, 930},
                                {96, 1200, 986, 1800},
                                {96, 600, 986, 930},
                                {800, 150, 1350, 930},
                                {96, 150, 1824, 930}};
    load(rig, BUSY);
    for (size_t count = 1; count <= PLOT_LIMIT; count++) {
        rig->plots->count = count;
        for (size_t i = 0; i < COUNT_OF(areas); i++) {
            arrange(rig, areas[i]);
            for (int k = 0; k <= 8; k++) {
                show(rig, 0.75 * k);
                assert_tidy(rig, areas[i]);
            }
        }
    }
}

static void a_plot_with_nothing_to_show_warns(void **state) {
    Rig *rig = *state;
    load(rig, SWING "plots: {y: potential, scale: log}");
    assert_reported(&rig->diag, "the plot stays empty");
    assert_reported(&rig->diag, "try abs(");
    show(rig, 1);
    assert_null(find_path(rig, rig->theme.series[0]));
}

static void a_run_that_will_blow_up_sets_no_axis(void **state) {
    Rig *rig = *state;
    create(rig, SWING
           "compare: {sweep: {system.links.1.angle: [1rad, 2rad]}}\nplots: [theta1, 'theta1[2]']");
    assert_non_null(rig->plots);
    plots_survey(rig->plots, (const bool[]){true, false}, &rig->ranges);
    assert_close(rig->ranges.boxes[0].y1, 1, 0);
    assert_close(rig->ranges.boxes[1].y1, 2, 0);
}

static void a_path_keeps_its_shape(void **state) {
    Rig *rig = *state;
    load(rig, WHIRL "plots: {x: x1, y: y1}");
    assert_close(rig->first->x_axis.scale / rig->first->y_axis.scale, -1, 0.01);
}

static void faults_in_formulas_and_texts_are_all_reported(void **state) {
    Rig *rig = *state;
    create(rig, SWING
           "plots: [{y: enrgy, title: '$\\thet$'}, {y: t, theory: theta1, lines: {when: 't[2]'}}]");
    assert_null(rig->plots);
    assert_reported(&rig->diag, "did you mean \"energy\"?");
    assert_reported(&rig->diag, "unknown maths command");
    assert_reported(&rig->diag, "it can use only \"t\"");
    assert_reported(&rig->diag, "there is no run 2");
}

static void keys_that_clash_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"plots={y: t, min: 2, max: 1}", "the axis ends before it starts"},
        {"plots={y: t, scale: log, min: 0}", "a log axis cannot reach 0"},
        {"plots={y: t, scale: log, lines: 0}", "no place for this line"},
        {"plots={y: t, type: bars, window: 2}", "\"window\" does not go with bars"},
        {"plots={y: t, window: 2, x_max: 3}", "does not go with a scrolling window"},
        {"plots={y: t, lines: {x: 1, y: 1}}", "exactly one of"},
        {"plots={y: t, x: x1, lines: {when: t > 1}}", "this axis is not time"},
        {"plots={y: t, fit: {from: 3, to: 2}}", "the fit ends before it starts"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        trial_refused(SWING, SETS(cases[i][0]), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_follows_its_signal_up_to_the_clock),
        cmocka_unit_test(a_spike_of_one_step_is_drawn_and_within_the_axis),
        cmocka_unit_test(wrapped_angles_leave_at_one_edge_and_return_at_the_other),
        cmocka_unit_test(undefined_values_and_zeros_on_a_log_axis_are_gaps),
        cmocka_unit_test(a_section_lands_between_steps),
        cmocka_unit_test(a_section_of_an_angle_counts_whole_turns),
        cmocka_unit_test(a_window_scrolls),
        cmocka_unit_test(a_mark_appears_when_its_condition_first_holds),
        cmocka_unit_test(theory_and_level_lines_are_there_from_the_start),
        cmocka_unit_test(bars_stand_on_zero),
        cmocka_unit_test(a_fit_finds_a_rate_a_power_or_a_slope_within_its_stretch),
        cmocka_unit_test(a_bare_name_means_every_run_that_has_it),
        cmocka_unit_test(an_ensemble_is_sampled_evenly),
        cmocka_unit_test(titles_and_units_come_from_the_signals),
        cmocka_unit_test(a_frame_does_not_depend_on_those_before),
        cmocka_unit_test(text_stays_in_the_area_and_apart),
        cmocka_unit_test(a_plot_with_nothing_to_show_warns),
        cmocka_unit_test(a_run_that_will_blow_up_sets_no_axis),
        cmocka_unit_test(a_path_keeps_its_shape),
        cmocka_unit_test(faults_in_formulas_and_texts_are_all_reported),
        cmocka_unit_test(keys_that_clash_are_refused),
    };
    return cmocka_run_group_tests(tests, open_rig, close_rig);
}
