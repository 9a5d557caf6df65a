/* Axes and traces, without a simulation. */
#include "support/check.h"
#include "text/text.h"
#include "view/plot/axis.h"
#include "view/plot/trace.h"

static const AxisSpec linear = {.min = NAN, .max = NAN};
static const AxisSpec logarithmic = {.scale = AXIS_LOG, .min = NAN, .max = NAN};
static const Box frame = {0, 0, 500, 250};

static void assert_ticks(AxisNeeds needs, const char *want) {
    needs.most_ticks = 5;
    const Axis axis = axis_choose(&needs);
    double ticks[TICK_LIMIT];
    Buffer text = {0}, plain = {0};
    for (size_t i = 0, count = axis_ticks(&axis, axis.low, axis.high, ticks); i < count; i++) {
        if (i) buffer_add(&text, " ");
        axis_write_tick(&axis, ticks[i], &text);
    }
    text_to_plain(buffer_text(&text), &plain);
    assert_string_equal(buffer_text(&plain), want);
    buffer_free(&text);
    buffer_free(&plain);
}

static void ticks_are_round(void **state) {
    (void)state;
    assert_ticks((AxisNeeds){&linear, .low = 0, 40, .snug = true}, "0 10 20 30 40");
    assert_ticks((AxisNeeds){&linear, .low = -20, 199}, "0 50 100 150 200");
    assert_ticks((AxisNeeds){&linear, .low = -0.31, 0.29}, "−0.2 0 0.2");
    assert_ticks((AxisNeeds){&linear, .low = 0, 2.2e-9}, "0 5×10⁻¹⁰ 1.0×10⁻⁹ 1.5×10⁻⁹ 2.0×10⁻⁹");
    assert_ticks((AxisNeeds){&linear, .low = -PI, PI, .snug = true, .units = UNITS_RADIANS},
                 "−π −π/2 0 π/2 π");
    assert_ticks((AxisNeeds){&linear, .low = -PI, PI, .snug = true, .units = UNITS_DEGREES},
                 "−180 −90 0 90 180");
    assert_ticks((AxisNeeds){&logarithmic, .low = 1e-9, 30}, "10⁻⁹ 10⁻⁶ 10⁻³ 10⁰");
    assert_ticks((AxisNeeds){&logarithmic, .low = 2, 50}, "2 5 10 20 50");
}

static void a_flat_or_absent_signal_gets_a_sensible_axis(void **state) {
    (void)state;
    assert_ticks((AxisNeeds){&linear, .low = 0, 0}, "−1.0 −0.5 0 0.5 1.0");
    assert_ticks((AxisNeeds){&linear, .low = INFINITY, -INFINITY}, "−1.0 −0.5 0 0.5 1.0");
    assert_ticks((AxisNeeds){&linear, .low = -1e-10, 2e-10, .magnitude = 30},
                 "−1.0 −0.5 0 0.5 1.0");
    assert_ticks((AxisNeeds){&linear, .low = 10, 10 + 1e-9}, "9.0 9.5 10.0 10.5 11.0");
    assert_ticks((AxisNeeds){&logarithmic, .low = INFINITY, -INFINITY}, "10⁻¹ 10⁰ 10¹");
}

static void any_data_lies_within_three_to_five_ticks(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 5000; round++) {
        const double unit = pow(10, random_between(&seed, -200, 200));
        const double low = unit * random_between(&seed, -1, 1),
                     high = low + unit * pow(10, random_between(&seed, -9, 1));
        const Axis axis = axis_choose(&(AxisNeeds){&linear, .low = low, high, .most_ticks = 5});
        double ticks[TICK_LIMIT];
        assert_true(axis.low <= low + 1e-6 * (high - low) && axis.high >= high);
        assert_between((double)axis_ticks(&axis, axis.low, axis.high, ticks), 3, 5);
    }
}

static void given_ends_win_whatever_the_data(void **state) {
    (void)state;
    static const AxisSpec specs[] = {{.min = 2, .max = 3},
                                     {.min = 1e9, .max = NAN},
                                     {.min = NAN, .max = -1e300},
                                     {.scale = AXIS_LOG, .min = 100, .max = NAN},
                                     {.scale = AXIS_LOG, .min = 1e-300, .max = 1e300}};
    for (const AxisSpec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        const Axis axis = axis_choose(&(AxisNeeds){spec, .low = 0.5, 7, .most_ticks = 5});
        assert_true(axis.low < axis.high && isfinite(axis.high - axis.low));
        if (is_set(spec->min)) assert_close(axis.low / spec->min, 1, 1e-12);
        if (is_set(spec->max)) assert_close(axis.high / spec->max, 1, 1e-12);
    }
}

static double distance_to(const Trace *trace, Vec2 p) {
    double nearest = INFINITY;
    for (size_t i = 0; i + 1 < trace->count; i++) {
        const Vec2 a = trace->points[i].at, d = vec_sub(trace->points[i + 1].at, a);
        const double share = clamp(vec_dot(vec_sub(p, a), d) / vec_dot(d, d), 0, 1);
        nearest = fmin(nearest, vec_length(vec_sub(p, vec_step(a, d, share))));
    }
    return nearest;
}

static Vec2 figure(double t) { return (Vec2){250 + 240 * sin(t), 125 + 120 * sin(sqrt(2) * t)}; }

static void thinning_keeps_the_shape(void **state) {
    (void)state;
    Trace trace = {0};
    trace_start(&trace, (TraceSpec){TRACE_FREE, frame, NAN, false});
    for (int i = 0; i <= 20000; i++) trace_add(&trace, (TracePoint){figure(i * 1e-3), i * 1e-3});
    trace_finish(&trace);
    assert_between((double)trace.count, 50, 600);
    for (int i = 0; i <= 20000; i += 7)
        assert_between(distance_to(&trace, figure(i * 1e-3)), 0, 0.2);
    trace_free(&trace);
}

static void a_line_that_turns_back_keeps_its_turning_point(void **state) {
    (void)state;
    Trace trace = {0};
    trace_start(&trace, (TraceSpec){TRACE_FREE, frame, NAN, false});
    for (int i = 0; i <= 3000; i++) trace_add(&trace, (TracePoint){{200 * sin(i * 1e-3), 10}, i});
    trace_finish(&trace);
    assert_between(distance_to(&trace, (Vec2){200, 10}), 0, 0.2);
    trace_free(&trace);
}

static void one_sample_in_a_million_is_kept_as_a_spike(void **state) {
    (void)state;
    Trace trace = {0};
    uint64_t seed = 2;
    trace_start(&trace, (TraceSpec){TRACE_TIMED, frame, NAN, false});
    for (int i = 0; i < 1000000; i++) {
        if (i > 700000 && i % 3 == 0) trace_lift(&trace);
        trace_add(&trace,
                  (TracePoint){{i * 5e-4, i == 600001 ? 3 : random_between(&seed, 200, 240)}, i});
    }
    trace_finish(&trace);
    assert_between(distance_to(&trace, (Vec2){300, 3}), 0, 0.2);
    assert_between((double)trace.count, 500, 8 * 500);
    trace_free(&trace);
}

static void a_portrait_stops_growing_once_it_has_filled_its_frame(void **state) {
    (void)state;
    for (TraceKind kind = TRACE_FREE; kind <= TRACE_DOTS; kind++) {
        Trace trace = {0};
        size_t half = 0;
        trace_start(&trace, (TraceSpec){kind, frame, NAN, false});
        for (int i = 0; i < 600000; i++) {
            trace_add(&trace, (TracePoint){figure(i * 0.05), i});
            if (i == 300000) half = trace.count;
        }
        assert_between((double)trace.count, 4000, 1.02 * (double)half);
        assert_true(trace.count < box_width(frame) * box_height(frame) / 2);
        trace_free(&trace);
    }
}

static void a_window_holds_only_what_it_shows(void **state) {
    (void)state;
    Trace trace = {0};
    trace_start(&trace, (TraceSpec){TRACE_TIMED, frame, 5, false});
    for (int i = 0; i <= 200000; i++) {
        const double t = i * 0.01;
        trace_add(&trace, (TracePoint){{100 * t, figure(t).y}, t});
        trace_forget(&trace, t);
    }
    assert_between(trace.points[trace.first].t, 1994, 1995);
    assert_true(trace.capacity < 1000);
    trace_free(&trace);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round),
        cmocka_unit_test(a_flat_or_absent_signal_gets_a_sensible_axis),
        cmocka_unit_test(any_data_lies_within_three_to_five_ticks),
        cmocka_unit_test(given_ends_win_whatever_the_data),
        cmocka_unit_test(thinning_keeps_the_shape),
        cmocka_unit_test(a_line_that_turns_back_keeps_its_turning_point),
        cmocka_unit_test(one_sample_in_a_million_is_kept_as_a_spike),
        cmocka_unit_test(a_portrait_stops_growing_once_it_has_filled_its_frame),
        cmocka_unit_test(a_window_holds_only_what_it_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
