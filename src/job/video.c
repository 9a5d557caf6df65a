#include "job/video.h"

typedef struct VideoPass {
    MovieFrame *frame;
    Pool *pool;
    Targets targets;
    ProgressRange range;
    FrameRange frames;
    int64_t index;   /* of the frame being drawn */
    int64_t backlog; /* frames by which the encoders were last behind it */
    double reached;  /* the share of the pass that has been reported */
} VideoPass;

/* Drawing runs ahead of the encoders in bursts, so progress counts the frames that they have taken.
 */
static double share_done(VideoPass *pass) {
    const double done = (double)(pass->index - pass->backlog - pass->frames.first);
    pass->reached = fmax(pass->reached, done / (double)(pass->frames.end - pass->frames.first));
    return pass->reached;
}

static bool report_backlog(void *context, size_t frames) {
    VideoPass *pass = context;
    pass->backlog = (int64_t)frames;
    return progress_range_report(&pass->range, share_done(pass));
}

/* Shows a sink that fits a palette some frames from all along its range, the last among them. */
static bool give_previews(const VideoPass *pass, Target *target, Diag *diag) {
    const int64_t frames = target->frames.end - target->frames.first;
    const int64_t count = (int64_t)min_size(target->format->previews, (size_t)frames);
    const ProgressRange range = progress_whole(pass->range.progress, "palette");
    for (int64_t i = 0; i < count; i++) {
        const int64_t index = target->frames.first + (i + 1) * frames / count - 1;
        const ProgressRange part =
            progress_part(range, (double)i / (double)count, (double)(i + 1) / (double)count);
        const Canvas *canvas = movie_frame_show(pass->frame, index, part, diag);
        if (!canvas || !sink_preview(target->sink, canvas, diag)) return false;
    }
    return true;
}

static bool takes(const Target *target, int64_t index) {
    return index >= target->frames.first && index < target->frames.end;
}

/* The first frame from `index` on that any target takes; INT64_MAX if there is none. */
static int64_t next_wanted(Targets targets, int64_t index) {
    int64_t next = INT64_MAX;
    for (size_t i = 0; i < targets.count; i++) {
        const FrameRange range = targets.items[i]->frames;
        if (takes(targets.items[i], index)) return index;
        if (range.first > index && range.first < next) next = range.first;
    }
    return next;
}

/* A target is open only for its own frames, so that a hundred segments need one encoder at a time.
 */
static bool open_starters(VideoPass *pass, Diag *diag) {
    for (size_t i = 0; i < pass->targets.count; i++) {
        Target *target = pass->targets.items[i];
        if (pass->index != target->frames.first) continue;
        target->options.on_backlog = (BacklogCallback){report_backlog, pass};
        if (!target_open(target, pass->pool, diag) || !give_previews(pass, target, diag))
            return false;
    }
    return true;
}

static bool feed(Targets targets, int64_t index, const Canvas *canvas, Diag *diag) {
    for (size_t i = 0; i < targets.count; i++) {
        const Target *target = targets.items[i];
        if (!takes(target, index)) continue;
        if (!sink_frame(target->sink, canvas, diag)) return false;
        if (index + 1 == target->frames.end && !sink_finish(target->sink, diag)) return false;
    }
    return true;
}

bool video_write(MovieFrame *frame, Pool *pool, Targets targets, const Progress *progress,
                 int64_t *drawn, Diag *diag) {
    VideoPass pass = {.frame = frame,
                      .pool = pool,
                      .targets = targets,
                      .range = progress_whole(progress, "video")};
    pass.frames.first = next_wanted(targets, 0);
    for (size_t i = 0; i < targets.count; i++)
        if (targets.items[i]->frames.end > pass.frames.end)
            pass.frames.end = targets.items[i]->frames.end;
    *drawn = 0;
    for (pass.index = pass.frames.first; pass.index < pass.frames.end;
         pass.index = next_wanted(targets, pass.index + 1)) {
        if (!open_starters(&pass, diag)) return false;
        const double share = share_done(&pass);
        const Canvas *canvas =
            movie_frame_show(frame, pass.index, progress_part(pass.range, share, share), diag);
        if (!canvas || !feed(targets, pass.index, canvas, diag)) return false;
        ++*drawn;
    }
    return progress_range_report(&pass.range, 1);
}
