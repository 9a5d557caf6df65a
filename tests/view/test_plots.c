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

typedef struct PlotFixture {
    SimFixture trial;
    Theme theme;
    Colour colours[MOST_RUNS];
    Typesetter *typesetter;
    Plots *plots;
    const Plot *first;
    PlotRanges ranges;
    DrawList list;
    Diag diag;
    double tick;
} PlotFixture;

static int open_rig(void **state) {
    static PlotFixture fixture;
    for (size_t i = 0; i < MOST_RUNS; i++)
        fixture.colours[i] = (Colour){(float)i / MOST_RUNS, 1, 0, 1};
    fixture.typesetter = typesetter_create((Text){0}, &fixture.diag);
    *state = &fixture;
    return !fixture.typesetter;
}

static void unload(PlotFixture *fixture) {
    plots_destroy(fixture->plots);
    if (fixture->trial.scene) trial_end(&fixture->trial);
    fixture->plots = NULL;
    fixture->trial = (SimFixture){0};
    diag_free(&fixture->diag);
    fixture->diag = (Diag){0};
}

static int close_rig(void **state) {
    PlotFixture *fixture = *state;
    unload(fixture);
    typesetter_destroy(fixture->typesetter);
    draw_free(&fixture->list);
    return 0;
}

static void create(PlotFixture *fixture, const char *yaml) {
    unload(fixture);
    fixture->trial = trial_start(scene_from_text(yaml, NULL));
    fixture->theme = theme_from_style(&fixture->trial.scene->spec.style);
    fixture->plots = plots_create(fixture->trial.scene, fixture->trial.sim, &fixture->theme,
                                  fixture->colours, fixture->typesetter, &fixture->diag);
}

static void arrange(PlotFixture *fixture, Box area) {
    assert_true(plots_arrange(fixture->plots, &fixture->ranges, fixture->trial.duration, area,
                              &fixture->diag));
    sim_rewind(fixture->trial.sim);
    fixture->tick = 0;
}

static void load(PlotFixture *fixture, const char *yaml) {
    create(fixture, yaml);
    assert_no_errors(&fixture->diag);
    assert_non_null(fixture->plots);
    Sim *sim = fixture->trial.sim;
    bool ok[MOST_RUNS];
    memset(ok, true, sizeof ok);
    plots_survey(fixture->plots, ok, &fixture->ranges);
    while (sim_time(sim) < fixture->trial.duration) {
        sim_seek(sim, fmin(sim_next_step(sim), fixture->trial.duration));
        plots_survey(fixture->plots, ok, &fixture->ranges);
    }
    fixture->first = fixture->plots->items;
    arrange(fixture, tall);
}

static void show(PlotFixture *fixture, double t) {
    Sim *sim = fixture->trial.sim;
    while (fixture->tick <= t) {
        sim_seek(sim, fixture->tick);
        assert_true(plots_sample(fixture->plots));
        fixture->tick = sim_next_step(sim);
    }
    sim_seek(sim, t);
    assert_true(typesetter_next_frame(fixture->typesetter));
    draw_begin(&fixture->list, 1, fixture->theme.background);
    plots_draw(fixture->plots, &fixture->list);
    assert_false(fixture->list.failed);
}

static bool same_hue(Colour a, Colour b) { return a.r == b.r && a.g == b.g && a.b == b.b; }

/* The last path in that colour, or NULL. */
static const DrawPath *find_path(const PlotFixture *fixture, Colour colour) {
    for (size_t i = fixture->list.count; i--;) {
        const DrawItem *item = &fixture->list.items[i];
        if (item->kind == DRAW_POLYLINE && same_hue(item->colour, colour)) return &item->path;
    }
    return NULL;
}

typedef struct Drawn {
    const Vec2 *points;
    size_t count, lifts;
    double longest; /* segment */
} Drawn;

static Drawn drawn_in(const PlotFixture *fixture, Colour colour) {
    const DrawPath *path = find_path(fixture, colour);
    assert_non_null(path);
    Drawn drawn = {path_points(&fixture->list, path), path->count, 0, 0};
    for (size_t i = 1; i < drawn.count; i++) {
        drawn.lifts += isnan(drawn.points[i].x) != 0;
        drawn.longest =
            fmax(drawn.longest, vec_length(vec_sub(drawn.points[i], drawn.points[i - 1])));
    }
    return drawn;
}

static Drawn drawn(const PlotFixture *fixture) {
    return drawn_in(fixture, fixture->theme.series[0]);
}

static Vec2 value_at(const PlotFixture *fixture, Vec2 point) {
    return (Vec2){axis_value(&fixture->first->x_axis, point.x),
                  axis_value(&fixture->first->y_axis, point.y)};
}

static void a_curve_follows_its_signal_up_to_the_clock(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, SWING "plots: theta1");
    show(fixture, 7.0011);
    const Drawn curve = drawn(fixture);
    assert_between((double)curve.count, 30, 400);
    for (size_t i = 0; i < curve.count; i++) {
        const Vec2 value = value_at(fixture, curve.points[i]);
        assert_close(value.y, 0.001 * cos(2 * value.x), 1e-8);
    }
    assert_close(value_at(fixture, curve.points[curve.count - 1]).x, 7.0011, 1e-9);
    const DrawItem *dot = &fixture->list.items[fixture->list.count - 1];
    assert_int_equal(dot->kind, DRAW_DISC);
    assert_close(dot->circle.centre.x, curve.points[curve.count - 1].x, 1e-9);
}

static void a_spike_of_one_step_is_drawn_and_within_the_axis(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, SWING "plots: 'if(abs(t - 5.008) < 0.001, 50, 1)'");
    show(fixture, 10);
    const Drawn curve = drawn(fixture);
    double peak = 0;
    for (size_t i = 0; i < curve.count; i++)
        peak = fmax(peak, value_at(fixture, curve.points[i]).y);
    assert_close(peak, 50, 0.05);
    assert_between(fixture->first->y_axis.high, 50, 60);
}

static void wrapped_angles_leave_at_one_edge_and_return_at_the_other(void **state) {
    PlotFixture *fixture = *state;
    static const char *const scenes[] = {WHIRL "plots: {y: theta1, wrap: true}",
                                         WHIRL "plots: fold(theta1)",
                                         WHIRL "plots: {x: theta1, y: t}"};
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        load(fixture, scenes[k]);
        show(fixture, 10);
        const Drawn curve = drawn(fixture);
        assert_int_equal(curve.lifts, 3);
        for (size_t i = 1; i < curve.count; i++) {
            if (!isnan(curve.points[i].x)) continue;
            const Vec2 out = value_at(fixture, curve.points[i - 1]),
                       in = value_at(fixture, curve.points[i + 1]);
            assert_close(k == 2 ? out.x : out.y, PI, 0.005);
            assert_close(k == 2 ? in.x : in.y, -PI, 0.005);
        }
    }
}

static void undefined_values_and_zeros_on_a_log_axis_are_gaps(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, SWING "plots: sqrt(theta1)");
    show(fixture, 10);
    assert_int_equal(drawn(fixture).lifts, 3);
    load(fixture, SWING "plots: {y: 'max(0, floor(t) - 1) * (t < 5 or t > 6)', scale: log}");
    show(fixture, 10);
    assert_int_equal(drawn(fixture).lifts, 1);
    assert_close(value_at(fixture, drawn(fixture).points[0]).x, 2, 0.003);
    assert_between(fixture->first->y_axis.low, 0.5, 1);
}

static void a_section_lands_between_steps(void **state) {
    PlotFixture *fixture = *state;
    load(fixture,
         "duration: 10\nintegrator: {dt: 50ms}\n"
         "system: {type: pendulum, gravity: 4, links: [{angle: 0.001rad}]}\n"
         "plots: [{y: omega1, section: theta1}, {y: omega1, section: theta1, crossing: both}]");
    show(fixture, 10);
    const Drawn dots = drawn(fixture);
    assert_int_equal(dots.count, 5);
    for (size_t i = 0; i < 3; i++)
        assert_close(value_at(fixture, dots.points[2 * i]).x, (0.75 + (double)i) * PI, 1e-4);
    assert_int_equal(drawn_in(fixture, fixture->theme.series[1]).lifts, 5);
}

static void a_section_of_an_angle_counts_whole_turns(void **state) {
    PlotFixture *fixture = *state;
    load(fixture,
         WHIRL "plots: [{y: t, section: theta1, crossing: both, x_min: 1}, {y: t, section: "
               "fold(theta1), crossing: both}]");
    show(fixture, 10);
    const Drawn dots = drawn(fixture);
    assert_int_equal(dots.lifts, 2);
    assert_close(value_at(fixture, dots.points[4]).x, 3 * PI, 1e-9);
    assert_int_equal(drawn_in(fixture, fixture->theme.series[1]).lifts, 3);
}

static void a_window_scrolls(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, SWING "plots: {y: theta1, window: 2}");
    show(fixture, 9);
    const Drawn curve = drawn(fixture);
    assert_close(curve.points[curve.count - 1].x, fixture->first->frame.x1, 1e-6);
    assert_between(curve.points[0].x, fixture->first->frame.x0 - 40, fixture->first->frame.x0);
    for (size_t i = 0; i < curve.count; i++) {
        const Vec2 value = value_at(fixture, curve.points[i]);
        assert_close(value.y, 0.001 * cos(2 * (value.x + 7)), 1e-8);
    }
}

static void a_mark_appears_when_its_condition_first_holds(void **state) {
    PlotFixture *fixture = *state;
    const Colour red = {1, 0, 0, 1};
    load(fixture, SWING "plots: {y: theta1, lines: {when: theta1 < 0, color: '#ff0000'}}");
    show(fixture, 0.7);
    assert_null(find_path(fixture, red));
    show(fixture, 9);
    assert_close(drawn_in(fixture, red).points[0].x, axis_position(&fixture->first->x_axis, PI / 4),
                 0.7);
}

static void theory_and_level_lines_are_there_from_the_start(void **state) {
    PlotFixture *fixture = *state;
    const Colour red = {1, 0, 0, 1}, blue = {0, 0, 1, 1};
    load(fixture, SWING "plots: {y: theta1, lines: {y: 0.004, color: '#0000ff'}, theory: {value: "
                        "t^2/1e5, color: '#ff0000'}}");
    show(fixture, 0);
    assert_close(value_at(fixture, drawn_in(fixture, blue).points[0]).y, 0.004, 1e-5);
    const Drawn theory = drawn_in(fixture, red);
    assert_true(find_path(fixture, red)->gap > 0);
    assert_close(value_at(fixture, theory.points[theory.count - 1]).y, 0.001, 1e-8);
}

static void bars_stand_on_zero(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, CHAOS "plots: {y: [kinetic, potential], type: bars}");
    show(fixture, 0.9);
    size_t bars = 0;
    for (const DrawItem *item = fixture->list.items;
         item < fixture->list.items + fixture->list.count; item++) {
        if (item->kind != DRAW_BOX || !same_hue(item->colour, fixture->theme.series[bars]))
            continue;
        const double value = trial_read(&fixture->trial, 0, bars++ ? "potential" : "kinetic");
        assert_close(item->box.box.y0, axis_position(&fixture->first->y_axis, fmax(value, 0)), 2);
        assert_close(item->box.box.y1, axis_position(&fixture->first->y_axis, fmin(value, 0)), 2);
    }
    assert_int_equal(bars, 2);
}

static void a_fit_finds_a_rate_a_power_or_a_slope_within_its_stretch(void **state) {
    PlotFixture *fixture = *state;
    load(fixture,
         SWING "plots: [{y: '1e-9 * exp(1.7 * min(t, 6))', scale: log, fit: {from: 1, to: 6}},"
               " {y: 3 * t^2.5, scale: log, x_scale: log, fit: true}, {y: 4 - t/8, fit: true}]");
    show(fixture, 1.1);
    assert_true(isnan(curve_slope(fixture->plots, fixture->first, fixture->first->curves)));
    show(fixture, 10);
    static const double slopes[] = {1.7, 2.5, -0.125};
    for (size_t i = 0; i < COUNT_OF(slopes); i++)
        assert_close(curve_slope(fixture->plots, fixture->first + i, fixture->first[i].curves),
                     slopes[i], 1e-9);
}

static void a_bare_name_means_every_run_that_has_it(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, TWINS "plots: [[theta1, theta2], separation, 'energy[2]']");
    const Curve *curves = fixture->first->curves;
    assert_int_equal(fixture->first->curve_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_true(same_hue(curves[i].stroke.colour, fixture->colours[i % 2]));
        assert_int_equal(curves[i].stroke.gap > 0, i >= 2);
    }
    for (size_t i = 1; i < 3; i++) {
        assert_int_equal(fixture->first[i].curve_count, 1);
        assert_int_equal(fixture->first[i].curves->run, 1);
    }
}

static void every_run_of_an_ensemble_is_drawn(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, "duration: 0.1\nsystem: pendulum\nplots: theta1\n"
                  "compare: {sweep: {system.links.1.angle: {from: 1deg, to: 90deg, count: 200}}}");
    show(fixture, 0.1);
    const Plot *plot = fixture->first;
    const Density *density = &plot->density;
    assert_int_equal(plot->curve_count, 200);
    for (size_t run = 0; run < 200; run++) {
        const Vec2 tip = plot->curves[run].tip;
        const size_t cell = (size_t)(tip.y - density->box.y0) * (size_t)density->width +
                            (size_t)(tip.x - 1 - density->box.x0);
        assert_close(density->rgba[4 * cell], 255.0 * (double)run / MOST_RUNS, 2);
        assert_true(density->rgba[4 * cell + 3] > 20);
    }
}

static void assert_titled(PlotFixture *fixture, const char *plot, const char *want) {
    Buffer yaml = {0}, plain = {0};
    buffer_printf(&yaml, CHAOS "plots: [%s]", plot);
    create(fixture, yaml.data);
    assert_non_null(fixture->plots);
    text_to_plain(fixture->plots->items->title, &plain);
    assert_string_equal(buffer_text(&plain), want);
    buffer_free(&yaml);
    buffer_free(&plain);
}

static void titles_and_units_come_from_the_signals(void **state) {
    PlotFixture *fixture = *state;
    assert_titled(fixture, "omega2", "Angular velocity ω₂ (rad/s)");
    assert_titled(fixture, "{y: [kinetic, potential]}", "Energy (J)");
    assert_titled(fixture, "{y: theta1, degrees: true}", "Angle θ₁ (°)");
    assert_titled(fixture, "abs(theta1 - theta2)", "|θ₁ − θ₂| (rad)");
    assert_titled(fixture, "sqrt(x1^2) * sin(t)", "√(x₁²) sin(t)");
    assert_titled(fixture, "x1 > 0 && y1 > 0", "x₁ > 0 and y₁ > 0");
    assert_titled(fixture, "9.81*y1", "9.81 y₁");
    assert_titled(fixture, "{y: sin(theta1), degrees: true}", "sin(θ₁)");
    assert_titled(fixture, "{y: energy, title: Total}", "Total (J)");
    assert_titled(fixture, "{y: energy, title: Total (joules)}", "Total (joules)");
    assert_titled(fixture, "{y: energy, unit: none}", "Energy");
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
    PlotFixture *fixture = *state;
    DrawList direct = {0};
    load(fixture, BUSY);
    show(fixture, 5.5011);
    assert_true(draw_copy(&direct, &fixture->list));
    sim_rewind(fixture->trial.sim);
    plots_rewind(fixture->plots);
    fixture->tick = 0;
    for (int frame = 0; frame < 160; frame++) show(fixture, frame / 29.97);
    show(fixture, 5.5011);
    assert_int_equal(fixture->list.count, direct.count);
    assert_int_equal(fixture->list.point_count, direct.point_count);
    assert_memory_equal(fixture->list.points, direct.points, direct.point_count * sizeof(Vec2));
    for (size_t i = 0; i < direct.count; i++)
        assert_memory_equal(&fixture->list.items[i].bounds, &direct.items[i].bounds, sizeof(Box));
    draw_free(&direct);
}

/* Neighbours in a word may share a little of their boxes; glyphs of different texts may not. */
static void assert_tidy(const PlotFixture *fixture, Box area) {
    const DrawItem *items = fixture->list.items;
    for (size_t i = 0; i < fixture->list.count; i++) {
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
    PlotFixture *fixture = *state;
    static const Box areas[] = {{1200, 150, 1860, 930},
                                {96, 1200, 986, 1800},
                                {96, 600, 986, 930},
                                {800, 150, 1350, 930},
                                {96, 150, 1824, 930}};
    load(fixture, BUSY);
    for (size_t count = 1; count <= PLOT_LIMIT; count++) {
        fixture->plots->count = count;
        for (size_t i = 0; i < COUNT_OF(areas); i++) {
            arrange(fixture, areas[i]);
            for (int k = 0; k <= 8; k++) {
                show(fixture, 0.75 * k);
                assert_tidy(fixture, areas[i]);
            }
        }
    }
}

static void a_plot_with_nothing_to_show_warns(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, SWING "plots: {y: potential, scale: log}");
    assert_reported(&fixture->diag, "the plot stays empty");
    assert_reported(&fixture->diag, "try abs(");
    show(fixture, 1);
    assert_null(find_path(fixture, fixture->theme.series[0]));
}

static void a_run_that_will_blow_up_sets_no_axis(void **state) {
    PlotFixture *fixture = *state;
    create(fixture, SWING
           "compare: {sweep: {system.links.1.angle: [1rad, 2rad]}}\nplots: [theta1, 'theta1[2]']");
    assert_non_null(fixture->plots);
    plots_survey(fixture->plots, (const bool[]){true, false}, &fixture->ranges);
    assert_close(fixture->ranges.boxes[0].y1, 1, 0);
    assert_close(fixture->ranges.boxes[1].y1, 2, 0);
}

static void a_path_keeps_its_shape(void **state) {
    PlotFixture *fixture = *state;
    load(fixture, WHIRL "plots: {x: x1, y: y1}");
    assert_close(fixture->first->x_axis.scale / fixture->first->y_axis.scale, -1, 0.01);
}

static void faults_in_formulas_and_texts_are_all_reported(void **state) {
    PlotFixture *fixture = *state;
    create(fixture, SWING
           "plots: [{y: enrgy, title: '$\\thet$'}, {y: t, theory: theta1, lines: {when: 't[2]'}}]");
    assert_null(fixture->plots);
    assert_reported(&fixture->diag, "did you mean \"energy\"?");
    assert_reported(&fixture->diag, "unknown maths command");
    assert_reported(&fixture->diag, "it can use only \"t\"");
    assert_reported(&fixture->diag, "there is no run 2");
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
        cmocka_unit_test(every_run_of_an_ensemble_is_drawn),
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
