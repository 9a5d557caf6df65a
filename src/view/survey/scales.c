#include "view/survey/scales.h"

void stage_scales_clear(StageScales *scales) {
    *scales = (StageScales){0};
    for (size_t i = 0; i < BOUNDS_LEVELS; i++) scales->bounds[i] = BOX_EMPTY;
}

void scales_clear(Scales *scales) {
    *scales = (Scales){.colour_by = SPAN_EMPTY};
    stage_scales_clear(&scales->stage);
    for (size_t i = 0; i < READOUT_LIMIT; i++) scales->readouts[i] = SPAN_EMPTY;
    plot_ranges_clear(&scales->plots);
}

static Span span_union(Span a, Span b) {
    return (Span){fmin(a.low, b.low), fmax(a.high, b.high), a.fractional || b.fractional};
}

void scales_merge(Scales *scales, const Scales *other) {
    StageScales *stage = &scales->stage;
    for (size_t i = 0; i < BOUNDS_LEVELS; i++)
        stage->bounds[i] = box_union(stage->bounds[i], other->stage.bounds[i]);
    stage->tension = fmax(stage->tension, other->stage.tension);
    stage->compression = fmax(stage->compression, other->stage.compression);
    for (size_t i = 0; i < COUNT_OF(scales->arrows); i++)
        scales->arrows[i] = fmax(scales->arrows[i], other->arrows[i]);
    scales->torque = fmax(scales->torque, other->torque);
    scales->support_reactions |= other->support_reactions;
    scales->colour_by = span_union(scales->colour_by, other->colour_by);
    for (size_t i = 0; i < READOUT_LIMIT; i++)
        scales->readouts[i] = span_union(scales->readouts[i], other->readouts[i]);
    plot_ranges_merge(&scales->plots, &other->plots);
}

double round_number(double value) {
    static const double steps[] = {1, 1.5, 2, 3, 4, 5, 6, 8, 10};
    if (!(value > 0)) return 0;
    const double power = pow(10, floor(log10(value))), lead = value / power;
    size_t i = 0;
    while (i + 1 < COUNT_OF(steps) && lead * lead > steps[i] * steps[i + 1]) i++;
    return steps[i] * power;
}

double round_down(double value) {
    const double power = pow(10, floor(log10(value))), lead = value / power;
    return power * (lead >= 5 ? 5 : lead >= 2 ? 2 : 1);
}
