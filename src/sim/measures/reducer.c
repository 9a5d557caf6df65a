#include "sim/measures/reducer.h"

#include "ode/crossing.h"

enum { HALVINGS = 30, GOLDEN_CUTS = 36 }; /* each narrows a step to about 1e-8 of itself, or less */
enum { SECANTS = 8 };

/* As shares of the range of the values: how near the best a peak is looked for, and how far past
 * its level a swing must go before the next crossing counts. */
#define NEAR_PEAK 0.05
#define HYSTERESIS 0.05
#define NOISE 1e-12 /* of the values themselves: a smaller range is rounding */

static void be_quiet(Reducer *reducer, double low, double high) {
    reducer->low = low, reducer->high = high;
}

static void settle(Reducer *reducer) {
    reducer->stage = REDUCER_SETTLED;
    reducer->until = INFINITY;
    be_quiet(reducer, -INFINITY, INFINITY);
}

Reducer reducer_create(MeasureKind kind, double from, double to) {
    Reducer reducer = {.kind = kind, .from = from, .to = to, .t = NAN, .until = from};
    be_quiet(&reducer, -INFINITY, INFINITY);
    if (!(from >= 0 && from <= to)) settle(&reducer);
    return reducer;
}

/* One step, as a reducer sees it. */
typedef struct FedStep {
    const Sampler *sampler;
    double start, t, value;
} FedStep;

static double value_at(const FedStep *step, double t) {
    return step->sampler->at(step->sampler, t);
}

/* Quiet steps may have gone by since the reducer last took a value. */
static double value_at_start(const Reducer *reducer, const FedStep *step) {
    return reducer->t == step->start ? reducer->value : value_at(step, step->start);
}

/* The largest of sign * value within a step that has one peak, by golden section. */
static double find_peak(const FedStep *step, double sign) {
    const double golden = 0.3819660112501051;
    double near = step->start, far = step->t, inner = near + golden * (far - near);
    double best = sign * value_at(step, inner);
    for (int cut = 0; cut < GOLDEN_CUTS; cut++) {
        const double trial = inner + golden * (far - inner), value = sign * value_at(step, trial);
        if (value > best)
            near = inner, inner = trial, best = value;
        else
            far = near, near = trial;
    }
    return best;
}

static void take_peak(Reducer *reducer, const FedStep *step) {
    const double sign = reducer->kind == MEASURE_MAX ? 1 : -1, value = sign * step->value;
    const double h = step->t - step->start;
    const double earlier = reducer->t == step->start ? reducer->peak.slope : NAN;
    const double before = h > 0 ? sign * value_at_start(reducer, step) : NAN;
    const double slope = reducer->peak.slope = (value - before) / h;
    reducer->peak.best = fmax(reducer->peak.best, value);
    reducer->peak.worst = fmin(reducer->peak.worst, value);
    /* It was rising, and bends enough to turn within a few steps: look just inside both ends. */
    if (h > 0 && !(earlier <= 0) && !(slope + 8 * (slope - earlier) >= 0) &&
        sign * value_at(step, step->t - 1e-5 * h) > value &&
        sign * value_at(step, step->start + 1e-5 * h) > before)
        reducer->peak.best = fmax(reducer->peak.best, find_peak(step, sign));

    const double worst = reducer->peak.worst;
    const double far = reducer->peak.best - NEAR_PEAK * (reducer->peak.best - worst);
    if (value < far)
        be_quiet(reducer, sign > 0 ? worst : -far, sign > 0 ? far : -worst);
    else
        be_quiet(reducer, INFINITY, -INFINITY);
}

/* By the trapezium rule, leaving out steps where the formula is undefined. */
static void take_integral(Reducer *reducer, const FedStep *step) {
    const double a = reducer->value, b = step->value, h = step->t - step->start;
    be_quiet(reducer, INFINITY, -INFINITY);
    if (!(h > 0) || !isfinite(a) || !isfinite(b)) return;
    reducer->integral.sum += h / 2 * (reducer->kind == MEASURE_RMS ? a * a + b * b : a + b);
    reducer->integral.span += h;
}

static bool is_true(double value) { return fabs(value) > 0; }

/* Where the two sides of an inequality meet, by the secant method. NaN if that goes astray. */
static double guess_turn(const FedStep *step, double tolerance) {
    const Sampler *sampler = step->sampler;
    double last = step->start, last_gap = sampler->gap(sampler, last), t = step->t;
    for (int i = 0; i < SECANTS; i++) {
        const double gap = sampler->gap(sampler, t), move = (last - t) * (gap / (gap - last_gap));
        last = t, last_gap = gap, t += move;
        if (!(t >= step->start && t <= step->t)) break;
        if (fabs(move) <= tolerance) return t;
    }
    return NAN;
}

/* By bisection, which first tries a guess and then its neighbour. A good guess leaves no more to
 * do, and a bad one does no harm. */
static double find_turn(const FedStep *step) {
    double before = step->start, after = step->t;
    const double tolerance = ldexp(after - before, -HALVINGS);
    double trial = before < after ? guess_turn(step, tolerance) : NAN;
    for (int i = 0; i < HALVINGS + 2 && after - before > tolerance; i++) {
        if (i > 1 || !(trial > before && trial < after)) trial = (before + after) / 2;
        if (is_true(value_at(step, trial)))
            after = trial, trial -= tolerance / 2;
        else
            before = trial, trial += tolerance / 2;
    }
    return after;
}

static void take_first(Reducer *reducer, const FedStep *step) {
    be_quiet(reducer, 0, 0);
    if (!is_true(step->value)) return;
    reducer->found = find_turn(step);
    settle(reducer);
}

static void take_count(Reducer *reducer, const FedStep *step) {
    reducer->found += is_set(reducer->t) && is_true(step->value) && !is_true(reducer->value);
    be_quiet(reducer, step->value, step->value);
}

typedef struct LevelSearch {
    const FedStep *step;
    double level, direction;
} LevelSearch;

static double past_level(void *context, double into_step) {
    const LevelSearch *search = context;
    return search->direction *
           (value_at(search->step, search->step->start + into_step) - search->level);
}

static void note_crossing(Reducer *reducer, const FedStep *step) {
    Swings *swings = &reducer->swings;
    LevelSearch search = {step, swings->level, swings->awaited};
    const double h = step->t - step->start;
    const double below = search.direction * (value_at_start(reducer, step) - search.level);
    const double above = search.direction * (step->value - search.level);
    const double t = h > 0 && below < 0
                         ? step->start + find_crossing(past_level, &search, h, below, above)
                         : step->t;
    if (swings->count < 2) swings->first[swings->count] = t;
    swings->last[0] = swings->last[1], swings->last[1] = swings->last[2], swings->last[2] = t;
    swings->count++;
    swings->latest = swings->awaited;
    swings->awaited = 0;
}

/* The level is the middle of the range until it is first crossed, or zero if that is near. It is
 * chosen afresh, and the count begins again, if the range then doubles. */
static void choose_level(Swings *swings) {
    const double range = swings->most - swings->least, middle = swings->least + range / 2;
    if (swings->count && range <= 2 * swings->range) return;
    swings->count = 0;
    swings->awaited = swings->latest = 0;
    swings->range = range;
    swings->level = fabs(middle) < range / 4 ? 0 : middle;
}

static void take_swing(Reducer *reducer, const FedStep *step) {
    Swings *swings = &reducer->swings;
    const double value = step->value;
    if (!isfinite(value)) return;
    if (swings->awaited && swings->awaited * (value - swings->level) >= 0)
        note_crossing(reducer, step);
    if (!(value >= swings->least && value <= swings->most)) {
        swings->least = fmin(swings->least, value), swings->most = fmax(swings->most, value);
        choose_level(swings);
    }
    const double level = swings->level, band = HYSTERESIS * swings->range;
    if (!swings->awaited && value < level - band && swings->latest != 1) swings->awaited = 1;
    if (!swings->awaited && value > level + band && swings->latest != -1) swings->awaited = -1;
    if (swings->awaited > 0)
        be_quiet(reducer, swings->least, nextafter(level, -INFINITY));
    else if (swings->awaited < 0)
        be_quiet(reducer, nextafter(level, INFINITY), swings->most);
    else
        be_quiet(reducer, level - band, level + band);
}

/* From the middles of pairs of crossings, which stay put if the level is a little off centre. */
static double period_of(const Swings *swings) {
    const double *first = swings->first, *last = swings->last + 1 - swings->count % 2;
    const uint32_t cycles = swings->count / 2 - 1;
    if (swings->count < 3 || swings->range <= NOISE * fabs(swings->level)) return NAN;
    if (swings->count == 3) return swings->last[2] - first[0];
    return ((last[0] - first[0]) + (last[1] - first[1])) / (2.0 * cycles);
}

static void take(Reducer *reducer, const FedStep *step) {
    switch (reducer->kind) {
    case MEASURE_MAX:
    case MEASURE_MIN: take_peak(reducer, step); break;
    case MEASURE_MEAN:
    case MEASURE_RMS: take_integral(reducer, step); break;
    case MEASURE_FIRST: take_first(reducer, step); break;
    case MEASURE_COUNT: take_count(reducer, step); break;
    case MEASURE_PERIOD: take_swing(reducer, step); break;
    case MEASURE_FINAL:
    case MEASURE_LYAPUNOV: break;
    }
    reducer->t = step->t, reducer->value = step->value;
}

static void begin(Reducer *reducer, const FedStep *start) {
    const MeasureKind kind = reducer->kind;
    if (kind == MEASURE_MAX || kind == MEASURE_MIN) reducer->peak.best = reducer->peak.worst = NAN;
    if (kind == MEASURE_FIRST) reducer->found = NAN;
    if (kind == MEASURE_LYAPUNOV) reducer->found = start->value;
    if (kind == MEASURE_PERIOD) {
        reducer->swings = (Swings){.least = NAN, .most = NAN};
        be_quiet(reducer, INFINITY, -INFINITY);
    }
    reducer->stage = REDUCER_ACTIVE;
    reducer->until = reducer->to;
    take(reducer, start);
}

void reducer_feed(Reducer *reducer, const Sampler *sampler, double start, double t, double value) {
    if (reducer->stage == REDUCER_SETTLED || t < reducer->from) return;
    FedStep step = {sampler, start, t, value};
    if (reducer->stage == REDUCER_WAITING) {
        const double from = step.start = reducer->from;
        begin(reducer, &(FedStep){sampler, from, from, from == t ? value : value_at(&step, from)});
    }
    if (t > reducer->to) step.t = reducer->to, step.value = value_at(&step, reducer->to);
    if (reducer->stage == REDUCER_ACTIVE) take(reducer, &step);
    if (t >= reducer->to) settle(reducer);
}

static double average(const Reducer *reducer) {
    const bool rms = reducer->kind == MEASURE_RMS;
    if (reducer->t == reducer->from) return rms ? fabs(reducer->value) : reducer->value;
    const double mean = reducer->integral.sum / reducer->integral.span;
    return rms ? sqrt(mean) : mean;
}

double reducer_result(const Reducer *reducer) {
    if (!is_set(reducer->t)) return NAN;
    switch (reducer->kind) {
    case MEASURE_MAX: return reducer->peak.best;
    case MEASURE_MIN: return -reducer->peak.best;
    case MEASURE_MEAN:
    case MEASURE_RMS: return average(reducer);
    case MEASURE_FINAL: return reducer->value;
    case MEASURE_PERIOD: return period_of(&reducer->swings);
    case MEASURE_LYAPUNOV: return (reducer->value - reducer->found) / (reducer->t - reducer->from);
    default: return reducer->found;
    }
}
