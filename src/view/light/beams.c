/* Samples each lamp's path. E is an integral over time, taken by the trapezoid rule on the steps,
 * each divided until its nodes are half a sigma apart. A node is given off once the clock has
 * passed it, so where frames fall changes neither the samples nor their order. */
#include "view/light/lamps.h"

#include <stdlib.h>

enum { NODE_LIMIT = 4096, BATCH = 8192 };

/* A wider Gaussian around the lamp: the halo, or one of the blooms that a lens gives film. */
typedef struct Glow {
    double variance; /* in the lamp's own */
    double share;    /* of the lamp's light that it adds */
    double patience; /* how long its light may be gathered, in GATHERED_SECONDS */
} Glow;

static const double HALO_VARIANCE = 37;
static const Glow blooms[] = {{7, 0.16, 1}, {50, 0.12, 2}, {400, 0.1, 8}};
_Static_assert(COUNT_OF(blooms) + 1 == GLOW_LIMIT, "a beam gathers each bloom and the halo");

/* The nodes of a glow, and of a trial, are gathered until they are this many of their own sigmas
 * apart. That blurs light only along its path, and Gaussians so spaced sum without ripple. */
static const double GATHERED_SPACING = 1;
/* Of the time that light lasts. What is still gathered when the meter reads must not matter. */
static const double GATHERED_SHARE = 1e-3;
/* Seconds: a slow lamp still brightens smoothly. Both stretch in very long runs. */
static const double NODE_SECONDS = 0.002, GATHERED_SECONDS = 0.016, STRETCH_AFTER = 1e4;

/* So that memory stays small and a render can be stopped: the points posed for the samples that are
 * pending at once, a sample itself counting as 16; and the pixels covered between reports. */
static const double SLICE_POINTS = 4e6, REPORT_PIXELS = 3e7, WIDEST_SPOT = 2048;

typedef struct PendingSample {
    LightSample sample;
    const Beam *beam;
    size_t order;
} PendingSample;

static Colour mapped_colour(const Lamp *lamp, const ViewContext *ctx) {
    const PaletteSpec map = lamp->spec->colour_by.map;
    const Span span = lamp_span(lamp, ctx);
    const double value = lamp_signal(lamp, ctx->sim);
    if (map_name(map) == MAP_FORCE) { /* zero is its middle, whatever its ends */
        const Colour colour =
            map.reversed ? theme_force(&ctx->theme, -value, fabs(span.low), fabs(span.high))
                         : theme_force(&ctx->theme, value, fabs(span.high), fabs(span.low));
        return lamp->film ? colour_to_linear(colour) : colour;
    }
    const double share = span.high == span.low ? 0.5 : (value - span.low) / (span.high - span.low);
    const double place = share > 0 ? fmin(share, 1) * LAMP_MAP_STEPS : 0;
    const size_t step = min_size((size_t)place, LAMP_MAP_STEPS - 1);
    return colour_mix(lamp->map[step], lamp->map[step + 1], place - (double)step);
}

double lamp_reach(const Lamp *lamp) {
    const double widest = lamp->film ? blooms[COUNT_OF(blooms) - 1].variance : HALO_VARIANCE;
    return lamp->spec->reach * lamp->spec->sigma * sqrt(widest);
}

void lamps_rewind(Lamps *lamps, const ViewContext *ctx) {
    lamps->shone = 0;
    lamps->pending_count = 0;
    for (size_t i = 0; i < lamps->layer_count; i++) lamps->layers[i].count = 0;
    for (size_t i = 0; i < lamps->beam_count; i++) {
        Beam *beam = &lamps->beams[i];
        const Lamp *lamp = beam->lamp;
        *beam = (Beam){.lamp = lamp,
                       .layer = beam->layer,
                       .closes = beam->closes,
                       .colour = lamp_is_mapped(lamp) ? mapped_colour(lamp, ctx) : lamp->colour,
                       .end = sim_pose(ctx->sim, lamp->run, POSE_POINTS)->points[lamp->point]};
    }
}

void lamps_copy_state(Lamps *lamps, StateCopy *copy) {
    COPY_VALUE(copy, lamps->shone);
    COPY_VALUE(copy, lamps->pending_count); /* 0, where a cancelled move may have left some */
    COPY_ITEMS(copy, lamps->beams, lamps->beam_count);
    for (size_t i = 0; i < lamps->layer_count; i++) {
        ExposureLayer *layer = &lamps->layers[i];
        COPY_GROWN(copy, layer->samples, layer->count, layer->capacity);
    }
}

static void give_off(Lamps *lamps, const Beam *beam, Vec2 at, double t, double seconds,
                     double sigma) {
    if (lamps->pending_count == lamps->pending_capacity &&
        !RESERVE(lamps->pending, lamps->pending_capacity, lamps->pending_count + 1)) {
        lamps->failed = true;
        return;
    }
    const size_t order = lamps->pending_count++;
    lamps->pending[order] =
        (PendingSample){{at, t, (float)seconds, (float)sigma, beam->colour}, beam, order};
}

static double stretch(const ViewContext *ctx) {
    return ctx->survey.duration > STRETCH_AFTER ? ctx->survey.duration / STRETCH_AFTER : 1;
}

typedef struct LightNode {
    Vec2 at;
    double t, seconds;
    bool last; /* before the shutter closes */
} LightNode;

/* Takes a node in. True once the lamp has gone `spacing` metres or `longest` seconds, and the node
 * then stands for all that was gathered. */
static inline bool gather(MergedLight *gathering, LightNode *node, double spacing, double longest) {
    if (gathering->seconds == 0) gathering->first = node->at;
    gathering->moment = vec_step(gathering->moment, node->at, node->seconds);
    gathering->seconds += node->seconds;
    const Vec2 moved = vec_sub(node->at, gathering->first);
    if (!node->last && vec_dot(moved, moved) < spacing * spacing && gathering->seconds < longest)
        return false;
    node->at = vec_scale(gathering->moment, 1 / gathering->seconds);
    node->seconds = gathering->seconds;
    *gathering = (MergedLight){0};
    return true;
}

static double trial_seconds(const ExposureSetup *exposure, const ViewContext *ctx, double longest) {
    const double lasts = exposure->fade > 0 && exposure->fade < ctx->survey.duration
                             ? exposure->fade
                             : ctx->survey.duration;
    return lasts * GATHERED_SHARE < longest ? lasts * GATHERED_SHARE : longest;
}

static void shine_node(Lamps *lamps, const ViewContext *ctx, Beam *beam, LightNode node,
                       bool trial) {
    const ExposureSpec *spec = beam->lamp->spec;
    const ExposureSetup *exposure = &lamps->layers[beam->layer].spec;
    const double spacing = GATHERED_SPACING * spec->sigma / exposure->transform.scale;
    const double longest = GATHERED_SECONDS * stretch(ctx);
    LightNode core = node;
    if (!trial || gather(&beam->core, &core, spacing, trial_seconds(exposure, ctx, longest)))
        give_off(lamps, beam, core.at, core.t, core.seconds, spec->sigma);
    /* Blooms light so many faint pixels that they would mislead the meter. */
    const size_t glows = beam->lamp->film && !trial ? GLOW_LIMIT : 1;
    for (size_t i = spec->halo > 0 ? 0 : 1; i < glows; i++) {
        const Glow glow = i ? blooms[i - 1] : (Glow){HALO_VARIANCE, spec->halo, 1};
        const double widening = sqrt(glow.variance);
        LightNode wide = node;
        if (gather(&beam->glows[i], &wide, spacing * widening, longest * glow.patience))
            give_off(lamps, beam, wide.at, wide.t, wide.seconds * glow.share / glow.variance,
                     spec->sigma * widening);
    }
}

static size_t count_nodes(const Beam *beam, const ExposureSetup *exposure, const ViewContext *ctx) {
    const double sigma = beam->lamp->spec->sigma;
    const double pixels = vec_length(vec_sub(beam->end, beam->start)) * exposure->transform.scale;
    const double by_path = pixels / (sigma / 2);
    const double by_time = (beam->step.to - beam->step.from) / (NODE_SECONDS * stretch(ctx)) - 1e-6;
    if (by_path <= 1 && by_time <= 1) return 1;
    const bool near = box_contains(box_grow(exposure->area, 2 * pixels + lamp_reach(beam->lamp)),
                                   transform_point(exposure->transform, beam->start));
    return (size_t)clamp(ceil(near ? fmax(by_path, by_time) : by_time), 1, NODE_LIMIT);
}

/* Takes up the run's step if it is new; a run that has failed goes dark. Returns the work of the
 * nodes up to the clock, in points. */
static double follow_step(const Lamps *lamps, const ViewContext *ctx, Beam *beam, double now) {
    const Lamp *lamp = beam->lamp;
    const StepSpan step = sim_step_span(ctx->sim, lamp->run);
    if (step.to > beam->step.to && step.from < now && !sim_failure(ctx->sim, lamp->run)) {
        beam->step = step;
        beam->start = beam->end;
        beam->end = sim_point_at(ctx->sim, lamp->run, lamp->point, step.to);
        beam->nodes = count_nodes(beam, &lamps->layers[beam->layer].spec, ctx);
        beam->next = 0;
    }
    if (beam->nodes - beam->next <= 1) return 0;
    const double share = fmin((now - lamps->shone) / (beam->step.to - beam->step.from), 1);
    return share * (double)(beam->nodes * (sim_figure(ctx->sim, lamp->run)->point_count + 16));
}

static void shine_beam(Lamps *lamps, const ViewContext *ctx, Beam *beam, double now, bool trial) {
    const Lamp *lamp = beam->lamp;
    if (beam->next == beam->nodes) return;
    const double gap = (beam->step.to - beam->step.from) / (double)beam->nodes;
    for (; beam->next < beam->nodes; beam->next++) {
        const double t = beam->step.from + gap * (double)beam->next;
        if (t >= now) return;
        const double opens =
            t - beam->carried > lamp->spec->from ? t - beam->carried : lamp->spec->from;
        const bool last = t + gap / 2 >= beam->closes;
        const double seconds = (last ? beam->closes : t + gap / 2) - opens;
        beam->carried = gap / 2;
        if (seconds <= 0) continue;
        const Vec2 at =
            beam->next ? sim_point_at(ctx->sim, lamp->run, lamp->point, t) : beam->start;
        shine_node(lamps, ctx, beam, (LightNode){at, t, seconds, last}, trial);
    }
}

void lamps_finish_steps(Lamps *lamps, const ViewContext *ctx, double t, bool trial) {
    for (size_t i = 0; i < lamps->beam_count; i++)
        if (lamps->beams[i].step.to < t) shine_beam(lamps, ctx, &lamps->beams[i], t, trial);
}

static int compare_pending(const void *left, const void *right) {
    const PendingSample *a = left, *b = right;
    if (a->sample.t != b->sample.t) return a->sample.t < b->sample.t ? -1 : 1;
    if (a->beam != b->beam) return a->beam < b->beam ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool flush_layer(Lamps *lamps, size_t index, const LightSink *sink) {
    ExposureLayer *layer = &lamps->layers[index];
    const size_t count = layer->count;
    layer->count = 0;
    return !count || sink->expose(sink->context, index, layer->samples, count);
}

static bool deal_sample(Lamps *lamps, const PendingSample *pending, const LightSink *sink) {
    ExposureLayer *layer = &lamps->layers[pending->beam->layer];
    if (layer->count == layer->capacity &&
        !RESERVE(layer->samples, layer->capacity, layer->count + 1))
        return false;
    layer->samples[layer->count++] = pending->sample;
    const double spot = clamp(2 * layer->spec.reach * pending->sample.sigma, 8, WIDEST_SPOT);
    lamps->pixels += spot * spot;
    if (lamps->pixels > REPORT_PIXELS) return lamps_flush(lamps, sink);
    return layer->count < BATCH || flush_layer(lamps, pending->beam->layer, sink);
}

static bool deal_out(Lamps *lamps, const Emission *emission) {
    const size_t count = lamps->pending_count;
    lamps->pending_count = 0;
    for (size_t i = 1; i < count; i++) {
        if (compare_pending(&lamps->pending[i - 1], &lamps->pending[i]) < 0) continue;
        qsort(lamps->pending, count, sizeof *lamps->pending, compare_pending);
        break;
    }
    for (size_t i = 0; i < count && !lamps->failed; i++) {
        lamps->failed = !deal_sample(lamps, &lamps->pending[i], emission->sink);
        if (lamps->pixels <= REPORT_PIXELS) continue;
        lamps->pixels = 0;
        if (!report_progress(emission->on_progress, emission->share)) return false;
    }
    return !lamps->failed;
}

bool lamps_emit(Lamps *lamps, const ViewContext *ctx, const Emission *emission) {
    const double from = lamps->shone, now = sim_time(ctx->sim);
    double work = 0;
    for (size_t i = 0; i < lamps->beam_count; i++)
        work += follow_step(lamps, ctx, &lamps->beams[i], now);
    const size_t slices = (size_t)(work / SLICE_POINTS) + 1;
    for (size_t slice = 1; slice <= slices; slice++) {
        const bool last = slice == slices;
        lamps->shone = last ? now : from + (now - from) * (double)slice / (double)slices;
        for (size_t i = 0; i < lamps->beam_count; i++)
            shine_beam(lamps, ctx, &lamps->beams[i], lamps->shone, emission->sink->trial);
        if (!deal_out(lamps, emission)) return false;
        if (!last && !report_progress(emission->on_progress, emission->share)) return false;
    }
    for (size_t i = 0; emission->at_step && i < lamps->beam_count; i++) {
        Beam *beam = &lamps->beams[i];
        if (lamp_is_mapped(beam->lamp)) beam->colour = mapped_colour(beam->lamp, ctx);
    }
    return true;
}

bool lamps_flush(Lamps *lamps, const LightSink *sink) {
    for (size_t i = 0; i < lamps->layer_count; i++)
        if (!flush_layer(lamps, i, sink)) return false;
    return true;
}
