#include "job/plan.h"

#include "job/idle.h"
#include "job/input_set.h"
#include "job/names.h"
#include "job/soundtrack.h"
#include "output/image/sequence.h"

/* Of --segments, and of --handout. Each file stays open, and holds a recipe, until all are put in
 * place. */
enum { CHAPTER_LIMIT = 500 };

static size_t count_faults(const Diag *diag) { return diag->errors + diag->failures; }

static bool is_timed(const OutputFormat *format) {
    return format->kind == OUTPUT_VIDEO || format->kind == OUTPUT_SUBTITLES;
}

static bool is_picture(const OutputFormat *format) {
    return format->kind == OUTPUT_STILL || format->kind == OUTPUT_VECTOR;
}

bool plan_give_cues(Plan *plan, Target *target, const Cue *cues, size_t count, Diag *diag) {
    Cue *kept = ARENA_NEW(&plan->arena, Cue, count);
    if (!kept) return diag_no_memory(diag);
    const double start = movie_seconds(plan->movie, target->frames.first);
    const double end = movie_seconds(plan->movie, target->frames.end);
    const double sliver = movie_seconds(plan->movie, 1) * 1e-6; /* rounding, not a cue */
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
    const VideoSpec *video = plan->movie->video;
    target->options = video_options(video);
    target->options.frames = target->frames.end - target->frames.first;
    if (target->format->kind != OUTPUT_VIDEO) return;

    target->framing = frame_target(plan, target, video->size, video->transparent);
    target->framing.arrangement.luminosity = plan->request->luminosities.video;
    warn_if_opaque(target, &video->origin, video->transparent, diag);
    if (plan->request->draft) target->options.quality = QUALITY_DRAFT;
    target->options.threads = plan->request->threads;
    const Schedule *schedule = &plan->movie->schedule;
    plan_give_cues(plan, target, schedule->chapters, schedule->chapter_count, diag);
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
    const StillSpec *still = plan->movie->still;
    const int32_t bleed = bleed_pixels(still);
    const Size size = {still->size.width + 2 * bleed, still->size.height + 2 * bleed};
    target->framing = frame_target(plan, target, size, still->transparent);
    set_margins(still, &target->framing.arrangement, diag);
    target->framing.arrangement.luminosity = plan->request->luminosities.still;
    if (!plan->still_time.of_clip && !target->handout) {
        const SceneSpec *spec = &plan->scene->spec;
        target->moment = still_moment(spec, plan->still_time.t);
        /* Without a timeline a still is laid out as the clip is, and can share its light. */
        target->framing.arrangement.still = spec->timeline.count > 0;
        target->framing.arrangement.sheet = (size_t)still->sheet;
        target->framing.arrangement.sheet_end = plan->still_time.t;
    }
    warn_if_opaque(target, &still->origin, still->transparent, diag);
    target->options.size_where = origin_of(&still->origin, "size");
    target->options.quality = plan->request->draft ? QUALITY_DRAFT : QUALITY_STANDARD;
    target->options.deep = still->depth == DEPTH_16;
    target->options.dpi = still->dpi / (plan->request->draft ? 2 : 1); /* the same paper */
}

/* What the file's recipe must remember, to give the same part of the clip again. */
static Excerpt excerpt_of(const Plan *plan, const Target *target) {
    const Excerpt *asked = &plan->request->excerpt;
    const StillTime *time = &plan->still_time;
    if (is_timed(target->format))
        return (Excerpt){asked->from, asked->to, .chapter = target->chapter};
    if (!asked->at.given && !asked->to.given && !asked->clip_at.given) return (Excerpt){0};
    if (time->of_clip)
        return (Excerpt){
            .clip_at = {.given = true, .value = movie_seconds(plan->movie, time->frame)}};
    return (Excerpt){.at = {.given = true, .value = time->t}};
}

static void attach_recipe(Plan *plan, Target *target, const Buffer *sound_line, Diag *diag) {
    const Movie *movie = plan->movie;
    const bool wanted = is_timed(target->format) ? movie->video->recipe : movie->still->recipe;
    if (!wanted || !target->format->recipe || !plan->request->recipe) return;
    const Excerpt excerpt = excerpt_of(plan, target);
    Buffer text = {0};
    buffer_add(&text, plan->request->recipe);
    buffer_add(&text, buffer_text(sound_line));
    excerpt_write(&excerpt, &text);
    if (!text.failed && !sound_line->failed)
        target->options.recipe = arena_string(&plan->arena, text.data, text.length);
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
    Buffer sound_line = {0};
    if (target.format->sound)
        soundtrack_choose(plan->movie, plan->request->recipe_sound, target.frames, &plan->arena,
                          &target.options, &sound_line, diag);
    attach_recipe(plan, &target, &sound_line, diag);
    buffer_free(&sound_line);
    if (!plan->request->draft || check_full_size(&target, diag))
        output_check(target.format, target.path, &target.options, diag);
    plan->targets[plan->count++] = target;
}

/* ---- The files ---- */

static Location chapters_where(const Movie *movie) {
    return movie->film ? origin_of(&movie->film->spec.origin, "scenes")
                       : origin_of(&movie->parts[0].scene->spec.origin, "timeline");
}

/* For --segments and --handout. Reports an error unless from 1 to CHAPTER_LIMIT chapters lie in the
 * frames; false also while that cannot be told. */
static bool check_chapters(const Plan *plan, FrameRange frames, bool pages, Diag *diag) {
    const Movie *movie = plan->movie;
    const char *option = pages ? "--handout" : "--segments";
    const List timeline = movie->parts[0].scene->spec.timeline;
    bool named = movie->film;
    for (size_t i = 0; i < timeline.count; i++)
        named |= LIST_ITEM(timeline, SegmentSpec, i)->name.text != NULL;
    if (!named) {
        diag_error(diag, chapters_where(movie),
                   "%s needs a timeline with named segments, and this scene has none", option);
        return diag_hint(diag, "name each one that should be a %s, as in {until: 5, name: Release}",
                         pages ? "page" : "clip");
    }
    if (!movie->schedule.frames) return false;
    size_t count = 0;
    for (size_t i = 0; i < movie->schedule.chapter_count; i++) {
        const FrameRange part = frames_overlap(frames, span_of_chapter(movie, i));
        count += part.first < part.end;
    }
    if (count > CHAPTER_LIMIT) {
        diag_error(diag, chapters_where(movie), "%s would write more %s than the limit of %d",
                   option, pages ? "pages" : "files", CHAPTER_LIMIT);
        return diag_hint(diag,
                         "name fewer segments, or write a part at a time with --from and --to");
    }
    if (count) return true;
    diag_error(diag, chapters_where(movie),
               "no named segment has a frame in this part of the clip");
    return diag_hint(diag, "widen --from and --to, or leave out %s", option);
}

static void add_segments(Plan *plan, Target whole, Diag *diag) {
    const Schedule *schedule = &plan->movie->schedule;
    for (size_t i = 0; i < schedule->chapter_count; i++) {
        Target target = whole;
        target.frames = frames_overlap(whole.frames, span_of_chapter(plan->movie, i));
        if (target.frames.first >= target.frames.end) continue;
        target.path = name_segment(&plan->arena, whole.path, i + 1, schedule->chapter_count,
                                   schedule->chapters[i].text);
        target.chapter = i + 1;
        add_target(plan, target, diag);
    }
}

static void add_output(Plan *plan, const char *path, const OutputFormat *format, Diag *diag) {
    const Request *request = plan->request;
    Target target = {.path = path,
                     .format = format,
                     .handout = request->handout && format->kind == OUTPUT_VECTOR};
    if (format->kind == OUTPUT_TABLE && !plan->scene) {
        diag_error(diag, NOWHERE, "a film has no signals of its own to write to \"%s\"", path);
        diag_hint(diag, "write the CSV from one of its scenes");
        return;
    }
    if (target.handout && !format->paged) {
        diag_error(diag, NOWHERE, "\"%s\" cannot be a handout, since %s has only one page", path,
                   format->name);
        diag_hint(diag, "write a .pdf");
        return;
    }
    if (is_timed(format) || target.handout)
        target.frames = span_of_video(plan->movie, &request->excerpt, diag);
    if (target.handout) check_chapters(plan, target.frames, true, diag);
    if (is_timed(format) && request->segments && check_chapters(plan, target.frames, false, diag)) {
        add_segments(plan, target, diag);
    } else {
        target.chapter = request->excerpt.chapter;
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

bool plan_make(Plan *plan, Diag *diag) {
    const Request *request = plan->request;
    const size_t faults = count_faults(diag);
    request_check(request, diag);
    plan->scene = plan->movie->film ? NULL : plan->movie->parts[0].scene;
    plan->duration = plan->movie->parts[0].duration;
    plan->still_time = span_of_still(plan->movie, &request->excerpt, diag);
    for (size_t i = 0; i < request->output_count; i++) {
        const OutputFormat *format = output_format(request->outputs[i], NULL);
        if (format) add_output(plan, request->outputs[i], format, diag);
    }
    InputSet inputs = {0};
    if (!input_set_add(&inputs, request->inputs, request->input_count)) diag_no_memory(diag);
    for (size_t i = 0; i < plan->count; i++) check_clashes(plan, &inputs, &plan->targets[i], diag);
    input_set_free(&inputs);
    report_idle_settings(plan, diag);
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
