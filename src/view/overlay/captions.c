#include "view/overlay/captions.h"

#include "view/lettering.h"

#include <string.h>

static const double LANE_GAP = 14;

static double next_start(List timed, double after) {
    double next = INFINITY;
    for (size_t i = 0; i < timed.count; i++) {
        const double from = LIST_ITEM(timed, CaptionSpec, i)->from;
        if (from > after) next = fmin(next, from);
    }
    return next;
}

static bool meet(const Caption *a, const Caption *b) {
    if (a->segment != NO_INDEX && b->segment != NO_INDEX) return false;
    return a->from < b->to && b->from < a->to;
}

static bool add_caption(Captions *captions, ViewContext *ctx, Text text, Caption caption,
                        Diag *diag) {
    bool taken[LANE_LIMIT + 1] = {false};
    for (size_t i = 0; i < captions->count; i++)
        taken[captions->items[i].lane] |= meet(&caption, &captions->items[i]);
    while (caption.lane < LANE_LIMIT && taken[caption.lane]) caption.lane++;
    const bool compiled = live_text_init(&caption.text, ctx, text, diag);
    if (caption.lane == LANE_LIMIT) {
        diag_error(diag, text.where, "more than %d captions would show at once", LANE_LIMIT);
        return diag_hint(diag, "give them \"from\" and \"to\" times that do not overlap");
    }
    captions->items[captions->count++] = caption;
    return compiled;
}

bool captions_init(Captions *captions, ViewContext *ctx, Diag *diag) {
    const List timed = ctx->spec->captions, timeline = ctx->spec->timeline;
    *captions = (Captions){.items = ARENA_NEW(&ctx->arena, Caption, timed.count + timeline.count)};
    if (!captions->items) return diag_no_memory(diag);
    bool ok = true;
    for (size_t i = 0; i < timed.count; i++) {
        const CaptionSpec *spec = LIST_ITEM(timed, CaptionSpec, i);
        const double to = is_set(spec->to) ? spec->to : next_start(timed, spec->from);
        ok &= add_caption(captions, ctx, spec->text,
                          (Caption){.from = spec->from, .to = to, .segment = NO_INDEX}, diag);
    }
    double now = 0;
    for (size_t i = 0; i < timeline.count; i++) {
        const SegmentSpec *spec = LIST_ITEM(timeline, SegmentSpec, i);
        const bool still = segment_stands_still(spec);
        const double from = is_set(spec->from) ? spec->from : now;
        now = still ? from : is_set(spec->until) ? spec->until : fmin(ctx->spec->duration, 1e300);
        const Caption caption = {
            .from = from, .to = still ? nextafter(from, INFINITY) : now, .segment = i};
        if (spec->caption.text) ok &= add_caption(captions, ctx, spec->caption, caption, diag);
    }
    return ok;
}

static TextStyle caption_style(const ViewContext *ctx, double width, double height) {
    return (TextStyle){.size = ctx->theme.sizes.caption,
                       .align = ALIGN_CENTRE,
                       .max_width = width,
                       .max_height = height,
                       .max_lines = width < 1100 ? 3 : 2};
}

/* Room below the last baseline, which stays put whether or not a caption has descenders. */
static double usual_descent(const ViewContext *ctx) { return 0.38 * ctx->theme.sizes.caption; }

double captions_arrange(Captions *captions, ViewContext *ctx, Box area, bool still) {
    double heights[LANE_LIMIT] = {0};
    captions->smallest = 0;
    for (size_t i = 0; i < captions->count; i++) {
        const Caption *caption = &captions->items[i];
        if (still && caption->segment != NO_INDEX) continue;
        const TextBlock *block =
            text_set(ctx->typesetter, live_text_write(&caption->text, NULL, NO_RUN, &ctx->words),
                     caption_style(ctx, box_width(area), box_height(area) / 4));
        const double below = fmax(block->descent, block->last_baseline + usual_descent(ctx));
        heights[caption->lane] = fmax(heights[caption->lane], block->ascent + below);
        if (captions->smallest == 0 || block->size < captions->smallest)
            captions->smallest = block->size;
    }
    double top = area.y1;
    for (size_t lane = 0; lane < LANE_LIMIT && heights[lane] > 0; lane++) {
        if (lane) top -= LANE_GAP;
        captions->lanes[lane] = (Box){area.x0, top - heights[lane], area.x1, top};
        top -= heights[lane];
    }
    return top;
}

void captions_move(Captions *captions, double down) {
    for (size_t lane = 0; lane < LANE_LIMIT; lane++)
        captions->lanes[lane].y0 += down, captions->lanes[lane].y1 += down;
}

static double caption_opacity(const Caption *caption, const ViewContext *ctx,
                              const Moment *moment) {
    if (caption->segment != NO_INDEX)
        return caption->segment == moment->segment ? moment->opacity : 0;
    const bool card = moment->segment != NO_INDEX &&
                      LIST_ITEM(ctx->spec->timeline, SegmentSpec, moment->segment)->title.text;
    return card ? 0 : moment_opacity(moment, caption->from, caption->to);
}

void captions_draw(const Captions *captions, ViewContext *ctx, const Moment *moment,
                   DrawList *list) {
    for (size_t i = 0; i < captions->count; i++) {
        const Caption *caption = &captions->items[i];
        const double opacity = caption_opacity(caption, ctx, moment);
        if (opacity == 0) continue;
        const Box lane = captions->lanes[caption->lane];
        const TextBlock *block = text_set(
            ctx->typesetter, live_text_write(&caption->text, ctx->sim, NO_RUN, &ctx->words),
            caption_style(ctx, box_width(lane), box_height(lane)));
        const double below = fmax(block->descent, block->last_baseline + usual_descent(ctx));
        const Vec2 at = {box_centre(lane).x, fmax(lane.y1 - below, lane.y0 + block->ascent)};
        text_draw(ctx->typesetter, list, block, at, colour_fade(ctx->theme.text, opacity));
    }
}

enum { FRAMES_PER_REPORT = 256 };

typedef struct CueList {
    ViewContext *ctx;
    const Timeline *timeline;
    Arena *arena;
    const ProgressCallback *on_progress;
    Diag *diag;
    double share; /* of the frames, that have been read */
    Cue *cues;
    size_t count, capacity;
} CueList;

/* The clock may go back and forth, so its own share would mislead. */
static bool report_frames(void *context, double share) {
    (void)share;
    const CueList *found = context;
    return report_progress(found->on_progress, found->share);
}

static bool open_cue(CueList *found, const Caption *caption, int64_t frame, double t) {
    ViewContext *ctx = found->ctx;
    if (t < sim_time(ctx->sim)) sim_rewind(ctx->sim);
    if (!sim_travel(ctx->sim, t, t, &(ProgressCallback){report_frames, found})) return false;
    Buffer plain = {0};
    scene_plain_text(ctx->spec, live_text_write(&caption->text, ctx->sim, NO_RUN, &ctx->words),
                     &plain);
    const char *text = plain.failed || ctx->words.failed
                           ? NULL
                           : arena_string(found->arena, buffer_text(&plain), plain.length);
    buffer_free(&plain);
    if (!text || !RESERVE(found->cues, found->capacity, found->count + 1))
        return diag_no_memory(found->diag);
    found->cues[found->count++] = (Cue){timeline_clip_time(found->timeline, frame), 0, text};
    return true;
}

/* `open` holds 1 + the cue of each caption now showing. */
static bool fill_list(CueList *found, const Captions *captions, size_t *open) {
    const int64_t frames = captions->count ? timeline_frame_count(found->timeline) : 0;
    for (int64_t frame = 0; frame < frames; frame++) {
        found->share = (double)frame / (double)frames;
        if (frame % FRAMES_PER_REPORT == 0 && !report_frames(found, 0)) return false;
        const Moment moment = timeline_moment(found->timeline, frame);
        for (size_t i = 0; i < captions->count; i++) {
            if (caption_opacity(&captions->items[i], found->ctx, &moment) == 0) {
                open[i] = 0;
                continue;
            }
            if (!open[i] && !open_cue(found, &captions->items[i], frame, moment.t)) return false;
            if (!open[i]) open[i] = found->count;
            if (found->cues)
                found->cues[open[i] - 1].to = timeline_clip_time(found->timeline, frame + 1);
        }
    }
    return true;
}

bool captions_to_cues(const Captions *captions, ViewContext *ctx, const Timeline *timeline,
                      Arena *arena, const Cue **cues, size_t *count,
                      const ProgressCallback *on_progress, Diag *diag) {
    CueList found = {ctx, timeline, arena, on_progress, diag, .share = 0};
    size_t *open = NEW(size_t, captions->count);
    const bool filled = open ? fill_list(&found, captions, open) : diag_no_memory(diag);
    Cue *kept = filled ? ARENA_NEW(arena, Cue, found.count) : NULL;
    if (kept && found.count) memcpy(kept, found.cues, found.count * sizeof *kept);
    mem_free(found.cues);
    mem_free(open);
    *cues = kept;
    *count = kept ? found.count : 0;
    return filled && (kept || diag_no_memory(diag));
}
