#include "job/plan.h"

#include "job/input_set.h"
#include "job/names.h"
#include "output/image/sequence.h"

/* Each file stays open, and holds a recipe, until all are put in place. */
enum { SEGMENT_FILE_LIMIT = 500 };

static size_t count_faults(const Diag *diag) { return diag->errors + diag->failures; }

static bool is_timed(const OutputFormat *format) {
    return format->kind == OUTPUT_VIDEO || format->kind == OUTPUT_SUBTITLES;
}

static bool is_picture(const OutputFormat *format) {
    return format->kind == OUTPUT_STILL || format->kind == OUTPUT_VECTOR;
}

static bool is_table(const OutputFormat *format) { return format->kind == OUTPUT_TABLE; }

/* ---- Times ---- */

static double frame_seconds(const Plan *plan, int64_t frame) {
    const Rate fps = plan->scene->spec.video.fps;
    return (double)frame * fps.seconds / fps.frames;
}

static int64_t frame_at(const Plan *plan, double seconds) {
    const Rate fps = plan->scene->spec.video.fps;
    return llround(seconds * fps.frames / fps.seconds);
}

static void refuse_late(const Plan *plan, Seconds time, const char *name, Diag *diag) {
    if (!time.given || !(time.value > plan->duration)) return;
    diag_error(diag, time.where, "\"%s\" is %g s, but the simulation ends at %g s", name,
               time.value, plan->duration);
    diag_hint(diag, "give an earlier time with --%s, or a longer duration", name);
}

static void settle_instant(Plan *plan, Diag *diag) {
    const Excerpt *excerpt = &plan->request->excerpt;
    refuse_late(plan, excerpt->from, "from", diag);
    refuse_late(plan, excerpt->at, "at", diag);
    plan->at = excerpt->at.given   ? excerpt->at.value
               : excerpt->to.given ? fmin(excerpt->to.value, plan->duration)
                                   : plan->duration;
    if (excerpt->to.given && excerpt->to.value > plan->duration && !excerpt->remembered) {
        diag_warning(diag, excerpt->to.where, "\"to\" is %g s, but the simulation ends at %g s",
                     excerpt->to.value, plan->duration);
        diag_hint(diag, "give a longer duration to see more");
    }
}

static FrameRange overlap(FrameRange a, FrameRange b) {
    return (FrameRange){a.first > b.first ? a.first : b.first, a.end < b.end ? a.end : b.end};
}

static FrameRange chapter_frames(const Plan *plan, const Cue *chapter) {
    return (FrameRange){frame_at(plan, chapter->from), frame_at(plan, chapter->to)};
}

static FrameRange wanted_frames(const Plan *plan, Diag *diag) {
    if (!plan->timeline) return (FrameRange){0, 1};
    const Excerpt *excerpt = &plan->request->excerpt;
    FrameRange range = {0, timeline_frame_count(plan->timeline)};
    if (excerpt->from.given) range.first = timeline_find(plan->timeline, 0, excerpt->from.value);
    if (excerpt->to.given)
        range.end = timeline_find(plan->timeline, range.first, excerpt->to.value);
    size_t count = 0;
    const Cue *chapters = timeline_chapters(plan->timeline, &count);
    if (excerpt->chapter && excerpt->chapter <= count)
        range = overlap(range, chapter_frames(plan, &chapters[excerpt->chapter - 1]));
    if (range.first < range.end) return range;
    const bool reported =
        excerpt->from.given && (excerpt->from.value > plan->duration ||
                                (excerpt->to.given && excerpt->to.value < excerpt->from.value));
    if (!reported) {
        diag_error(diag, excerpt->from.given ? excerpt->from.where : excerpt->to.where,
                   "no frame of the clip lies between \"from\" and \"to\"");
        diag_hint(diag, "frames are %g s apart; widen the range, or write a PNG of one instant",
                  frame_seconds(plan, 1));
    }
    return (FrameRange){0, 1};
}

bool plan_give_cues(Plan *plan, Target *target, const Cue *cues, size_t count, Diag *diag) {
    Cue *kept = ARENA_NEW(&plan->arena, Cue, count);
    if (!kept) return diag_no_memory(diag);
    const double start = frame_seconds(plan, target->frames.first);
    const double end = frame_seconds(plan, target->frames.end);
    const double sliver = frame_seconds(plan, 1) * 1e-6; /* rounding, not a cue */
    target->options.cues = kept;
    target->options.cue_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Cue cue = {fmax(cues[i].from, start) - start, fmin(cues[i].to, end) - start,
                         cues[i].text};
        if (cue.to - cue.from > sliver) kept[target->options.cue_count++] = cue;
    }
    return true;
}

/* ---- Pictures ---- */

/* Encoders need even sides, so a half that is odd gains a pixel of background. */
static int32_t draft_side(int32_t side, bool even) {
    return even ? (side + 3) / 4 * 2 : (side + 1) / 2;
}

static Framing frame_target(const Plan *plan, const Target *target, Size size, bool transparent) {
    Framing framing = framing_of(size);
    framing.transparent = transparent && target->format->alpha;
    if (plan->request->draft) {
        const bool even = target->format->kind == OUTPUT_VIDEO;
        framing.size = (Size){draft_side(size.width, even), draft_side(size.height, even)};
        framing.scale /= 2;
    }
    return framing;
}

static void warn_if_opaque(const Target *target, const Origin *origin, bool transparent,
                           Diag *diag) {
    if (!transparent || target->format->alpha) return;
    diag_warning(diag, origin_of(origin, "transparent"),
                 "%s cannot be transparent, so it keeps its background", target->format->name);
    diag_hint(diag, "write a .mov, a .webm or numbered PNGs");
}

OutputOptions video_options(const VideoSpec *video) {
    return (OutputOptions){.size = video->size,
                           .size_where = origin_of(&video->origin, "size"),
                           .codec_where = origin_of(&video->origin, "codec"),
                           .threads = 1,
                           .fps = video->fps,
                           .quality = video->quality,
                           .codec = video->codec,
                           .target = video->target,
                           .transparent_where = origin_of(&video->origin, "transparent"),
                           .frames = 1};
}

static void describe_video(Plan *plan, Target *target, Diag *diag) {
    const VideoSpec *video = &plan->scene->spec.video;
    target->options = video_options(video);
    target->options.frames = target->frames.end - target->frames.first;
    if (target->format->kind != OUTPUT_VIDEO) return;

    target->framing = frame_target(plan, target, video->size, video->transparent);
    target->framing.arrangement.luminosity = plan->request->luminosities.video;
    warn_if_opaque(target, &video->origin, video->transparent, diag);
    if (plan->request->draft) target->options.quality = QUALITY_DRAFT;
    target->options.threads = plan->request->threads;
    size_t count = 0;
    const Cue *chapters = plan->timeline ? timeline_chapters(plan->timeline, &count) : NULL;
    plan_give_cues(plan, target, chapters, count, diag);
}

#define METRES_PER_INCH 0.0254
#define LEAST_PICTURE 0.1 /* the share of a page's shorter side that margins must leave */

static int32_t bleed_pixels(const StillSpec *still) {
    return (int32_t)lround(still->bleed * still->dpi / METRES_PER_INCH);
}

static void set_margins(const StillSpec *still, Arrangement *arrangement, Diag *diag) {
    const double scale = view_pixel_scale(arrangement->shape);
    arrangement->bleed = bleed_pixels(still) / scale;
    if (!is_set(still->margin)) return;
    const double pixel = METRES_PER_INCH / still->dpi;
    const double side = fmin(still->size.width, still->size.height) * pixel;
    const double most = side * (1 - LEAST_PICTURE) / 2;
    arrangement->has_margin = true;
    arrangement->margin = still->margin / pixel / scale;
    if (still->margin <= most) return;
    diag_error(diag, origin_of(&still->origin, "margin"),
               "a margin of %.4g mm leaves no room on a page whose shorter side is %.4g mm",
               1000 * still->margin, 1000 * side);
    diag_hint(diag, "keep it under %.0f mm, and give its unit, as in \"margin: 15 mm\"",
              floor(1000 * most));
}

static void describe_picture(const Plan *plan, Target *target, Diag *diag) {
    const SceneSpec *spec = &plan->scene->spec;
    const StillSpec *still = &spec->still;
    const int32_t bleed = bleed_pixels(still);
    const Size size = {still->size.width + 2 * bleed, still->size.height + 2 * bleed};
    target->framing = frame_target(plan, target, size, still->transparent);
    set_margins(still, &target->framing.arrangement, diag);
    /* Without a timeline a still is laid out as the clip is, and can share its light. */
    target->framing.arrangement.still = spec->timeline.count > 0;
    target->moment = still_moment(spec, plan->at);
    target->framing.arrangement.luminosity = plan->request->luminosities.still;
    target->framing.arrangement.sheet = (size_t)still->sheet;
    target->framing.arrangement.sheet_end = plan->at;
    warn_if_opaque(target, &still->origin, still->transparent, diag);
    target->options.size_where = origin_of(&still->origin, "size");
    target->options.quality = plan->request->draft ? QUALITY_DRAFT : QUALITY_STANDARD;
    target->options.deep = still->depth == DEPTH_16;
    target->options.dpi = still->dpi / (plan->request->draft ? 2 : 1); /* the same paper */
}

static void attach_recipe(Plan *plan, Target *target, Diag *diag) {
    const SceneSpec *spec = &plan->scene->spec;
    const bool timed = is_timed(target->format);
    const bool wanted = timed ? spec->video.recipe : spec->still.recipe;
    if (!wanted || !target->format->recipe || !plan->request->recipe) return;
    const Excerpt *asked = &plan->request->excerpt;
    Excerpt excerpt = {0};
    if (timed)
        excerpt = (Excerpt){asked->from, asked->to, .chapter = target->chapter};
    else if (asked->at.given || asked->to.given)
        excerpt.at = (Seconds){.given = true, .value = plan->at};
    Buffer text = {0};
    buffer_add(&text, plan->request->recipe);
    excerpt_write(&excerpt, &text);
    if (!text.failed) target->options.recipe = arena_string(&plan->arena, text.data, text.length);
    if (!target->options.recipe) diag_no_memory(diag);
    buffer_free(&text);
}

/* A draft stands for the real thing, so it is refused when that would be. */
static bool check_full_size(const Target *target, Diag *diag) {
    OutputOptions options = target->options;
    options.size = target->framing.arrangement.shape;
    Diag found = {0};
    const bool ok = output_check(target->format, NULL, &options, &found);
    if (!ok) diag_merge(diag, &found);
    diag_free(&found);
    return ok;
}

static void add_target(Plan *plan, Target target, Diag *diag) {
    if (!target.path || !RESERVE(plan->targets, plan->capacity, plan->count + 1)) {
        diag_no_memory(diag);
        return;
    }
    if (is_timed(target.format)) describe_video(plan, &target, diag);
    if (is_picture(target.format)) describe_picture(plan, &target, diag);
    target.options.size = target.framing.size;
    target.options.transparent = target.framing.transparent;
    attach_recipe(plan, &target, diag);
    if (!plan->request->draft || check_full_size(&target, diag))
        output_check(target.format, target.path, &target.options, diag);
    plan->targets[plan->count++] = target;
}

/* ---- The files ---- */

static bool names_a_segment(const SceneSpec *spec) {
    for (size_t i = 0; i < spec->timeline.count; i++)
        if (LIST_ITEM(spec->timeline, SegmentSpec, i)->name.text) return true;
    return false;
}

static void add_segments(Plan *plan, Target whole, Diag *diag) {
    size_t count = 0;
    const Cue *chapters = timeline_chapters(plan->timeline, &count);
    const size_t before = plan->count;
    for (size_t i = 0; i < count; i++) {
        Target target = whole;
        target.frames = overlap(whole.frames, chapter_frames(plan, &chapters[i]));
        if (target.frames.first >= target.frames.end) continue;
        if (plan->count - before == SEGMENT_FILE_LIMIT) {
            diag_error(diag, origin_of(&plan->scene->spec.origin, "timeline"),
                       "--segments would write more files than the limit of %d",
                       SEGMENT_FILE_LIMIT);
            diag_hint(diag, "name fewer segments, or write a part at a time with --from and --to");
            return;
        }
        target.path = name_segment(&plan->arena, whole.path, i + 1, count, chapters[i].text);
        target.chapter = i + 1;
        add_target(plan, target, diag);
    }
    if (plan->count > before) return;
    diag_error(diag, origin_of(&plan->scene->spec.origin, "timeline"),
               "no named segment has a frame in this part of the clip");
    diag_hint(diag, "widen --from and --to, or leave out --segments");
}

static void add_output(Plan *plan, const char *path, const OutputFormat *format, Diag *diag) {
    Target target = {.path = path, .format = format};
    if (is_timed(format)) target.frames = wanted_frames(plan, diag);
    const bool split = is_timed(format) && plan->request->segments;
    if (split && !names_a_segment(&plan->scene->spec)) {
        diag_error(diag, origin_of(&plan->scene->spec.origin, "timeline"),
                   "--segments needs a timeline with named segments, and this scene has none");
        diag_hint(diag, "name each one that should be a clip, as in {until: 5, name: Release}");
    } else if (split && plan->timeline) {
        add_segments(plan, target, diag);
    } else {
        target.chapter = plan->request->excerpt.chapter;
        add_target(plan, target, diag);
    }
}

/* Two patterns that spell any number alike also spell every higher one alike. */
static bool replaces_last_file(const Target *a, const Target *b) {
    char last[PATH_MAX];
    const bool numbered =
        b->format->numbered && sequence_name(b->path, (size_t)b->options.frames - 1, last);
    return output_replaces(a->path, numbered ? last : b->path);
}

static bool collide(const Target *a, const Target *b) {
    if (a->chapter && b->chapter && a->chapter != b->chapter) return false; /* spares the disk */
    return replaces_last_file(a, b) || replaces_last_file(b, a);
}

static void check_clashes(const Plan *plan, const InputSet *inputs, const Target *target,
                          Diag *diag) {
    input_set_refuse_output(inputs, target->path, (size_t)target->options.frames,
                            "give the output another name with -o", diag);
    for (const Target *other = plan->targets; other < target; other++) {
        if (!collide(target, other)) continue;
        diag_error(diag, NOWHERE, "the outputs \"%s\" and \"%s\" would be the same file",
                   other->path, target->path);
        diag_hint(diag, "give each output a name of its own");
    }
}

static bool asks_for(const Request *request, bool (*is_kind)(const OutputFormat *)) {
    for (size_t i = 0; i < request->output_count; i++) {
        const OutputFormat *format = output_format(request->outputs[i], NULL);
        if (!format || is_kind(format)) return true; /* an unknown format has its own error */
    }
    return false;
}

static void warn_of_idle_options(const Request *request, Diag *diag) {
    const Excerpt *excerpt = &request->excerpt;
    if (!request->output_count) return;
    if (excerpt->at.given && !excerpt->remembered && !asks_for(request, is_picture)) {
        diag_warning(diag, excerpt->at.where, "\"at\" has no effect, since no output is a still");
        diag_hint(diag, "add an output such as -o picture.png");
    }
    if (excerpt->from.given && !excerpt->remembered && !asks_for(request, is_timed) &&
        !asks_for(request, is_table)) {
        diag_warning(diag, excerpt->from.where, "\"from\" has no effect on a still");
        diag_hint(diag, "to leave out the light before then, set exposure.from");
    }
    if (request->every.given && !asks_for(request, is_table)) {
        diag_warning(diag, request->every.where,
                     "\"every\" has no effect, since no output is a CSV");
        diag_hint(diag, "add an output such as -o signals.csv");
    }
    if (request->every_run && !asks_for(request, is_table)) {
        diag_warning(diag, request->every.where,
                     "\"every\" has no effect, since no output is a CSV");
        diag_hint(diag, "add an output such as -o runs.csv");
    }
    if (request->segments && !asks_for(request, is_timed))
        diag_warning(diag, NOWHERE, "--segments has no effect, since no output is a video");
}

bool plan_make(Plan *plan, Diag *diag) {
    const Request *request = plan->request;
    const size_t faults = count_faults(diag);
    request_check(request, diag);
    settle_instant(plan, diag);
    for (size_t i = 0; i < request->output_count; i++) {
        const OutputFormat *format = output_format(request->outputs[i], NULL);
        if (format) add_output(plan, request->outputs[i], format, diag);
    }
    InputSet inputs = {0};
    if (!input_set_add(&inputs, request->inputs, request->input_count)) diag_no_memory(diag);
    for (size_t i = 0; i < plan->count; i++) check_clashes(plan, &inputs, &plan->targets[i], diag);
    input_set_free(&inputs);
    warn_of_idle_options(request, diag);
    return count_faults(diag) == faults;
}

void plan_free(Plan *plan) {
    for (size_t i = 0; i < plan->count; i++)
        if (plan->targets[i].sink) sink_destroy(plan->targets[i].sink);
    mem_free(plan->targets);
    arena_free(&plan->arena);
    *plan = (Plan){0};
}

bool target_open(Target *target, Pool *pool, Diag *diag) {
    target->options.pool = pool;
    if (!target->options.threads) target->options.threads = pool_size(pool);
    target->sink = sink_open(target->format, target->path, &target->options, diag);
    return target->sink != NULL;
}

bool targets_open(Targets targets, Pool *pool, Diag *diag) {
    for (size_t i = 0; i < targets.count; i++)
        if (!target_open(targets.items[i], pool, diag)) return false;
    return true;
}

bool targets_finish(Targets targets, Diag *diag) {
    for (size_t i = 0; i < targets.count; i++)
        if (!sink_finish(targets.items[i]->sink, diag)) return false;
    return true;
}
