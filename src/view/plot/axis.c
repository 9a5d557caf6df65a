#include "view/plot/axis.h"

#include "base/format.h"
#include "text/markup.h"
#include "text/template.h"

#include <stdlib.h>

#define PADDING 0.06    /* of the span, at each end */
#define FLATNESS 1e-6   /* a span under this share of the magnitude is noise */
#define DECADE_LIMIT 24 /* that a log axis shows unasked; a value near zero would take them all */
#define LARGEST 1e300
#define SLACK 1e-9 /* of a step, for a tick that rounding put just outside */

enum { FEWEST_TICKS = 3 };

static double count_multiples(double low, double high, double step) {
    return floor(high / step + SLACK) - ceil(low / step - SLACK) + 1;
}

/* The first of the multipliers, times powers of ten from `unit` up, that gives few enough ticks. */
static double round_step(double low, double high, size_t most, double unit,
                         const double *multipliers) {
    for (;; unit *= 10)
        for (const double *k = multipliers; *k > 0; k++)
            if (!(count_multiples(low, high, *k * unit) > (double)most)) return *k * unit;
}

static double decimal_step(double low, double high, size_t most) {
    const double unit = pow(10, floor(log10((high - low) / 10)));
    const double step = round_step(low, high, most, unit, (const double[]){1, 2, 5, 0});
    if (count_multiples(low, high, step) >= FEWEST_TICKS) return step;
    return round_step(low, high, most, unit, (const double[]){1, 2, 2.5, 3, 4, 5, 0});
}

static void choose_linear_ticks(Axis *axis, AxisUnits units, size_t most) {
    const bool in_pi = units == UNITS_RADIANS && axis->high - axis->low > 1.5 * PI;
    axis->style = in_pi ? TICKS_PI : TICKS_DECIMAL;
    axis->factor = in_pi ? 1 / PI : units == UNITS_DEGREES ? 180 / PI : 1;
    const double low = axis->low * axis->factor, high = axis->high * axis->factor;
    if (in_pi)
        axis->step = round_step(low, high, most, 1, (const double[]){0.5, 1, 2, 4, 0});
    else if (units == UNITS_DEGREES && high - low > 100 && high - low < 1500)
        axis->step = round_step(low, high, most, 1, (const double[]){30, 45, 90, 180, 360, 720, 0});
    else
        axis->step = decimal_step(low, high, most);
}

/* Stretches the free ends to the nearest ticks until there are enough. */
static void reach_for_ticks(Axis *axis, bool low_free, bool high_free, size_t most) {
    const double step = axis->step / axis->factor;
    for (int i = 0; i < FEWEST_TICKS && (low_free || high_free); i++) {
        if (count_multiples(axis->low, axis->high, step) >= (double)min_size(most, FEWEST_TICKS))
            return;
        const double below = (ceil(axis->low / step - SLACK) - 1) * step;
        const double above = (floor(axis->high / step + SLACK) + 1) * step;
        if (low_free && (!high_free || axis->low - below < above - axis->high))
            axis->low = below;
        else
            axis->high = above;
    }
}

/* Given ends win; a free end that they overtake keeps `span` away. */
static void obey_limits(double *low, double *high, double min, double max, double span) {
    if (is_set(min)) *low = min;
    if (is_set(max)) *high = max;
    if (*high - *low > fmax(1e-12 * fabs(*low), 1 / LARGEST)) return;
    span = fmax(span, 1e-9 * fabs(is_set(min) ? min : max));
    if (is_set(min) || !is_set(max))
        *high = *low + span;
    else
        *low = *high - span;
}

static Axis choose_linear(const AxisNeeds *needs) {
    const bool empty = !(needs->low <= needs->high);
    double low = empty ? 0 : clamp(needs->low, -LARGEST, LARGEST);
    double high = empty ? 0 : clamp(needs->high, -LARGEST, LARGEST);
    const double magnitude = fmax(needs->magnitude, fmax(fabs(low), fabs(high)));
    if (needs->from_zero) low = fmin(low, 0), high = fmax(high, 0);
    if (high - low <= fmax(FLATNESS * magnitude, 1 / LARGEST)) {
        const double level = (low + high) / 2;
        const bool zero = fabs(level) <= fmax(FLATNESS * magnitude, 1 / LARGEST);
        low = zero ? -1 : level - 0.1 * fabs(level);
        high = zero ? 1 : level + 0.1 * fabs(level);
    }
    const double span = high - low, pad = needs->snug ? 0 : PADDING * span;
    const double noise = FLATNESS * span;
    Axis axis = {.low = low >= -noise && low < (needs->snug ? noise : 0.2 * span) ? 0 : low - pad,
                 .high = high <= noise && high > -0.2 * span && needs->from_zero ? 0 : high + pad};
    const AxisSpec *spec = needs->spec;
    obey_limits(&axis.low, &axis.high, clamp(spec->min, -LARGEST, LARGEST),
                clamp(spec->max, -LARGEST, LARGEST), span);
    choose_linear_ticks(&axis, needs->units, needs->most_ticks);
    if (!needs->snug)
        reach_for_ticks(&axis, !is_set(spec->min) && axis.low != 0, !is_set(spec->max),
                        needs->most_ticks);
    return axis;
}

static Axis choose_log(const AxisNeeds *needs) {
    const bool empty = !(needs->low <= needs->high);
    double high = empty ? 0 : log10(needs->high);
    double low = empty ? 0 : fmax(log10(needs->low), high - DECADE_LIMIT);
    const double pad = high - low < FLATNESS ? 1 : needs->snug ? 0 : PADDING * (high - low);
    low -= pad, high += pad;
    obey_limits(&low, &high, log10(needs->spec->min), log10(needs->spec->max), 2);
    low = clamp(low, -301, 300);
    high = clamp(high, low + 1e-9, 301);
    Axis axis = {.log = true, .low = pow(10, low), .high = pow(10, high), .style = TICKS_DECADES};
    axis.factor = needs->units == UNITS_DEGREES ? 180 / PI : 1;
    const double shift = log10(axis.factor);
    axis.step = round_step(low + shift, high + shift, needs->most_ticks, 1,
                           (const double[]){1, 2, 3, 4, 5, 0});
    const bool roomy =
        needs->most_ticks >= 7 && high - low <= 2.01; /* for 1, 2 and 5 in each decade */
    if (!roomy &&
        count_multiples(low + shift, high + shift, 1) >= (needs->most_ticks < FEWEST_TICKS ? 1 : 2))
        return axis;
    axis.style = high - low >= 1 && needs->most_ticks >= 5 ? TICKS_ONE_TWO_FIVE : TICKS_DECIMAL;
    axis.step = decimal_step(axis.low * axis.factor, axis.high * axis.factor,
                             max_size(needs->most_ticks - 1, 1));
    return axis;
}

Axis axis_choose(const AxisNeeds *needs) {
    return needs->spec->scale == AXIS_LOG ? choose_log(needs) : choose_linear(needs);
}

void axis_place(Axis *axis, double low, double high) {
    const double from = axis->log ? log10(axis->low) : axis->low;
    const double to = axis->log ? log10(axis->high) : axis->high;
    axis->scale = (high - low) / (to - from);
    axis->origin = low - axis->scale * from;
}

double axis_value(const Axis *axis, double position) {
    const double value = (position - axis->origin) / axis->scale;
    return axis->log ? pow(10, value) : value;
}

static size_t list_one_two_five(const Axis *axis, double *ticks) {
    static const double multipliers[] = {1, 2, 5};
    const double first = pow(10, floor(log10(axis->low * axis->factor))) / axis->factor;
    size_t count = 0;
    for (size_t i = 0; i < TICK_LIMIT; i++) {
        const size_t decade = i / COUNT_OF(multipliers);
        const double tick =
            first * pow(10, (double)decade) * multipliers[i % COUNT_OF(multipliers)];
        if (tick >= axis->low * (1 - SLACK) && tick <= axis->high * (1 + SLACK))
            ticks[count++] = tick;
    }
    return count;
}

size_t axis_ticks(const Axis *axis, double low, double high, double ticks[TICK_LIMIT]) {
    if (axis->style == TICKS_ONE_TWO_FIVE) return list_one_two_five(axis, ticks);
    const bool decades = axis->style == TICKS_DECADES;
    low = decades ? log10(low * axis->factor) : low * axis->factor;
    high = decades ? log10(high * axis->factor) : high * axis->factor;
    const double first = ceil(low / axis->step - SLACK);
    const size_t count = (size_t)fmin(fmax(count_multiples(low, high, axis->step), 0), TICK_LIMIT);
    for (size_t i = 0; i < count; i++) {
        const double shown = (first + (double)i) * axis->step;
        ticks[i] = (decades ? pow(10, shown) : shown) / axis->factor;
    }
    return count;
}

static void write_pi(double turns, Buffer *out) {
    const double halves = round(2 * turns);
    const bool whole = fmod(halves, 2) == 0;
    const double count = whole ? halves / 2 : halves;
    if (fabs(count) != 1) number_write(out, count, (NumberFormat){'d', -1, false});
    if (count == -1) buffer_add(out, "−");
    if (count != 0) buffer_add(out, whole ? "π" : "π/2");
}

static int exponent_of(double value) { return (int)floor(log10(fabs(value)) + SLACK); }

/* The exponent of its last digit that is not zero. */
static int last_place(double step) {
    const int exponent = exponent_of(step);
    const double mantissa = step / pow(10, exponent);
    return exponent - (fabs(mantissa - round(mantissa)) > 0.01);
}

static void write_decimal(const Axis *axis, double shown, double step, Buffer *out) {
    const int largest = exponent_of(fmax(fabs(axis->low), fabs(axis->high)) * axis->factor);
    const int last = last_place(step);
    if (fabs(shown) < step / 2)
        buffer_add(out, "0");
    else if (largest >= -3 && largest < 5)
        number_write(out, shown, (NumberFormat){'f', (int)clamp(-last, 0, 15), false});
    else
        number_write(out, shown,
                     (NumberFormat){'e', (int)clamp(exponent_of(shown) - last, 0, 15), false});
}

static void write_decade(int exponent, Buffer *out) {
    char digits[16];
    format_text(digits, sizeof digits, "%d", abs(exponent));
    buffer_add(out, exponent < 0 ? "10⁻" : "10");
    for (const char *digit = digits; *digit; digit++) buffer_add(out, raised_form(digit, 1));
}

void axis_write_tick(const Axis *axis, double tick, Buffer *out) {
    const double shown = tick * axis->factor;
    switch (axis->style) {
    case TICKS_PI: write_pi(shown, out); break;
    case TICKS_DECADES: write_decade((int)round(log10(shown)), out); break;
    case TICKS_ONE_TWO_FIVE: write_decimal(axis, shown, shown, out); break;
    case TICKS_DECIMAL: write_decimal(axis, shown, axis->step, out); break;
    }
}
