/* The clock and the hooks, shown on a ball whose flight every cubic follows exactly. */
#include "sim/probe.h"
#include "support/check.h"

/* Dropped from 1 m under 2 m/s^2, it lands at t = 1 with a speed of 2. */
enum { HEIGHT, SPEED, IDLE, SIZE, BOUNCES = SIZE, LOST, PUSH, WHOLE };

typedef struct Ball {
    Origin origin;
    double restitution;
    double switch_time; /* from when a held push cancels the weight */
    int *evaluations;
} Ball;

typedef struct BallModel {
    Model model;
    const Ball *ball;
} BallModel;

static const Ball *ball_of(const Model *model) { return ((const BallModel *)model)->ball; }

static void derivative(const Model *model, double *scratch, double t, const double *y,
                       double *dydt) {
    (void)scratch, (void)t;
    ++*ball_of(model)->evaluations;
    dydt[HEIGHT] = y[SPEED];
    dydt[SPEED] = y[PUSH] - 2;
    dydt[IDLE] = NAN; /* beyond the active size, so never to be used */
}

static size_t active_size(const Model *model, const double *y) {
    (void)model, (void)y;
    return IDLE;
}

static Energy energy(const Model *model, double *scratch, double t, const double *y) {
    (void)model, (void)scratch, (void)t;
    return (Energy){y[SPEED] * y[SPEED] / 2, 2 * y[HEIGHT], -y[LOST]};
}

static void pose(const Model *model, double *scratch, double t, const double *y, PoseDetail detail,
                 Pose *out) {
    (void)model, (void)scratch, (void)detail;
    out->points[0] = (Vec2){t, y[HEIGHT]};
}

static void before_step(const Model *model, double *scratch, double t, double dt, double *y) {
    (void)scratch;
    y[PUSH] = t + dt / 2 > ball_of(model)->switch_time ? 2 : 0;
}

static void guards(const Model *model, double *scratch, double t, const double *y, double *out) {
    (void)model, (void)scratch, (void)t;
    out[0] = -y[HEIGHT];
}

static EventResult on_event(const Model *model, double *scratch, double t, size_t guard, double *y,
                            ModelFault *fault) {
    const double before = energy(model, scratch, t, y).kinetic;
    (void)guard;
    y[HEIGHT] = 1e-300;
    y[SPEED] *= -ball_of(model)->restitution;
    y[LOST] += before - energy(model, scratch, t, y).kinetic;
    y[BOUNCES]++;
    fault_set(fault, NOWHERE, "the ball has burst");
    return isnan(y[SPEED]) ? EVENT_FAIL : EVENT_CONTINUE;
}

static double next_step(const Model *model, double *scratch, double t, const double *y) {
    (void)model, (void)scratch, (void)t;
    return y[BOUNCES] < 3 ? 0.01 + 0.3 * y[HEIGHT] : 0;
}

static double end_time(const Model *model, double t, const double *y) {
    (void)model;
    return y[BOUNCES] == 2 ? t + 0.25 : NAN;
}

static void keep_slow(const Model *model, double *scratch, double t, double *y) {
    (void)model, (void)scratch, (void)t;
    y[SPEED] = fmax(y[SPEED], -0.5);
}

typedef struct BallFixture {
    ModelClass class;
    Ball ball;
    IntegratorSpec integrator;
    int evaluations;
    Sim *sim;
} BallFixture;

static const Model *create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    const void *params = setup->params;
    static const double start[WHOLE] = {[HEIGHT] = 1, [IDLE] = 7};
    (void)diag;
    BallModel *made = ARENA_NEW(arena, BallModel, 1);
    assert_non_null(made);
    made->ball = params;
    made->model =
        (Model){.class = (const void *)((const char *)params - offsetof(BallFixture, ball)),
                .size = SIZE,
                .held = WHOLE - SIZE,
                .phase = 2,
                .coordinates = 1,
                .guard_count = 1,
                .has_energy = true,
                .start = start,
                .energy_scale = 2,
                .figure.point_count = 1};
    return &made->model;
}

static void set_up(BallFixture *fixture, double dt) {
    *fixture = (BallFixture){
        .class = {.schema.name = "ball",
                  .create = create,
                  .derivative = derivative,
                  .energy = energy,
                  .pose = pose,
                  .active_size = active_size,
                  .before_step = before_step,
                  .guards = guards,
                  .on_event = on_event},
        .ball = {.restitution = 0.5, .switch_time = INFINITY, .evaluations = &fixture->evaluations},
        .integrator = {.method = METHOD_RK4, .dt = dt}};
}

static Sim *start(BallFixture *fixture) {
    Diag diag = {0};
    const SimRun run = {.system = {&fixture->class.schema, &fixture->ball},
                        .integrator = &fixture->integrator,
                        .reference = NO_INDEX};
    fixture->sim = sim_create(&run, 1, NULL, 0, &diag);
    assert_non_null(fixture->sim);
    return fixture->sim;
}

static double read_at(Sim *sim, double t, size_t number) {
    sim_seek(sim, t);
    return sim_state(sim, 0)[number];
}

static double signal_now(Sim *sim, const char *name) {
    Diag diag = {0};
    return probe_value(sim, probe_compile(sim, (Text){name, NOWHERE}, &diag), 0);
}

static void an_event_cuts_a_step_and_the_grid_goes_on(void **state) {
    (void)state;
    BallFixture fixture;
    set_up(&fixture, 0.3);
    Sim *sim = start(&fixture);
    const double ends[] = {0.3, 0.6, 0.9, 1, 1.2, 1.5, 1.8, 2, 2.1, 2.4, 2.5};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const double t = sim_next_step(sim);
        assert_close(t, ends[i], 1e-13);
        assert_close(sim_step_span(sim, 0).to, sim_time(sim), 0); /* looking ahead moved nothing */
        sim_seek(sim, t);
        assert_close(sim_step_span(sim, 0).from, i ? ends[i - 1] : 0, 1e-13);
    }
    assert_close(sim_state(sim, 0)[BOUNCES], 3, 0);
    assert_close(sim_state(sim, 0)[IDLE], 7, 0);
    assert_close(sim_largest_drift(sim), 0, 1e-13);
    sim_destroy(sim);
}

static void nothing_is_interpolated_across_an_event(void **state) {
    (void)state;
    const double steps[] = {0.3, 0.25, 1.7}; /* at 0.25 the bounce falls on a step */
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        BallFixture fixture;
        set_up(&fixture, steps[i]);
        Sim *sim = start(&fixture);
        assert_close(read_at(sim, 0.999, SPEED), -1.998, 1e-13);
        assert_close(signal_now(sim, "energy"), 2, 1e-13);
        assert_close(sim_point_at(sim, 0, 0, 0.95).y, 1 - 0.95 * 0.95, 1e-13);
        assert_close(read_at(sim, 0.9999, BOUNCES), 0, 0);
        assert_close(read_at(sim, 1, SPEED), 1, 1e-12);
        assert_close(signal_now(sim, "work"), -1.5, 1e-12);
        assert_close(read_at(sim, 1.1, HEIGHT), 0.1 - 0.01, 1e-12);
        assert_close(read_at(sim, 1.1, IDLE), 7, 0);
        assert_close(signal_now(sim, "drift"), 0, 1e-12);
        sim_destroy(sim);
    }
}

static void what_is_held_changes_exactly_at_a_step(void **state) {
    (void)state;
    BallFixture fixture;
    set_up(&fixture, 0.1);
    fixture.ball.switch_time = 0.3;
    Sim *sim = start(&fixture);
    assert_close(read_at(sim, 0.29, PUSH), 0, 0);
    assert_close(read_at(sim, 0.29, SPEED), -0.58,
                 1e-14); /* with the slope from before the switch */
    assert_close(read_at(sim, 0.3 - 1e-9, PUSH), 0, 0);
    assert_close(read_at(sim, 0.3 - 1e-11, PUSH), 2, 0); /* within 1e-9 dt of step 3 */
    assert_close(read_at(sim, 0.3 + 1e-11, PUSH), 2, 0);
    assert_close(sim_step_span(sim, 0).to, 3 * 0.1, 0);
    assert_close(read_at(sim, 0.31, SPEED), -0.6, 1e-14);
    sim_destroy(sim);
}

static void reading_costs_no_evaluations(void **state) {
    (void)state;
    BallFixture fixture;
    set_up(&fixture, 0.01);
    Sim *sim = start(&fixture);
    for (int i = 0; i < 50; i++) read_at(sim, sim_next_step(sim), HEIGHT);
    assert_int_equal(fixture.evaluations, 4 * 50);
    for (int i = 1; i <= 100; i++) read_at(sim, 0.5 + 0.001 * i, HEIGHT);
    assert_int_equal(fixture.evaluations, 4 * 60 + 1); /* the last serves the next step */
    sim_destroy(sim);
}

static void a_correction_follows_each_step(void **state) {
    (void)state;
    BallFixture fixture;
    set_up(&fixture, 0.1);
    fixture.class.after_step = keep_slow;
    Sim *sim = start(&fixture);
    assert_close(read_at(sim, 0.2, SPEED), -0.4, 1e-15);
    assert_close(read_at(sim, 0.7, SPEED), -0.5, 0);
    sim_destroy(sim);
}

static void a_system_may_choose_its_steps_and_its_end(void **state) {
    (void)state;
    BallFixture fixture;
    set_up(&fixture, NAN);
    fixture.class.next_step = next_step;
    fixture.class.end_time = end_time;
    Sim *sim = start(&fixture);
    Diag diag = {0};
    double duration = NAN;
    assert_true(sim_prepare(sim, &duration, NULL, &diag));
    assert_close(duration, 2.25, 1e-12);
    assert_close(sim_next_step(sim), 0.31, 1e-15);
    assert_close(read_at(sim, 1.5, HEIGHT), 0.25, 1e-12);
    sim_seek(sim, 3);
    assert_close(sim_failure(sim, 0)->t, 2.5, 1e-12);
    assert_contains(sim_failure(sim, 0)->cause, "shrunk to nothing");
    sim_destroy(sim);
}

static void an_event_may_end_the_run(void **state) {
    (void)state;
    BallFixture fixture;
    set_up(&fixture, 0.3);
    fixture.ball.restitution = NAN;
    Sim *sim = start(&fixture);
    assert_close(read_at(sim, 5, SPEED), -2, 1e-13);
    assert_close(sim_failure(sim, 0)->t, 1, 1e-13);
    assert_string_equal(sim_failure(sim, 0)->cause, "the ball has burst");
    sim_destroy(sim);
}

static void endless_bouncing_does_not_stop_the_clock(void **state) {
    (void)state;
    BallFixture fixture;
    set_up(&fixture, 0.07);
    Sim *sim = start(&fixture);
    for (double t; (t = sim_next_step(sim)) < 4;) { /* the bounces pile up at t = 3 */
        assert_true(t > sim_time(sim));
        sim_seek(sim, t);
    }
    assert_true(sim_state(sim, 0)[BOUNCES] > 20);
    sim_destroy(sim);
}

static void step_doubling_passes_through_events(void **state) {
    (void)state;
    BallFixture fixture;
    set_up(&fixture, NAN);
    fixture.integrator = (IntegratorSpec){
        .method = METHOD_RK4, .rule = STEP_AUTO, .dt = NAN, .tolerance = 1e-11, .window = 2.6};
    Sim *sim = start(&fixture);
    Diag diag = {0};
    assert_true(sim_prepare(sim, &(double){1}, NULL, &diag));
    assert_close(sim_step(sim, 0), 0.1, 0); /* RK4 is exact here, so the longest step will do */
    diag_free(&diag);
    sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_cuts_a_step_and_the_grid_goes_on),
        cmocka_unit_test(nothing_is_interpolated_across_an_event),
        cmocka_unit_test(what_is_held_changes_exactly_at_a_step),
        cmocka_unit_test(reading_costs_no_evaluations),
        cmocka_unit_test(a_correction_follows_each_step),
        cmocka_unit_test(a_system_may_choose_its_steps_and_its_end),
        cmocka_unit_test(an_event_may_end_the_run),
        cmocka_unit_test(endless_bouncing_does_not_stop_the_clock),
        cmocka_unit_test(step_doubling_passes_through_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
