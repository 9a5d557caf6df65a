#include "job/video.h"

static bool show_frame(Clip *clip, Frame *frame, int64_t index, ProgressRange range, Diag *diag) {
    const Moment moment = timeline_moment(clip->timeline, index);
    return frame_show(frame, &moment, range, diag);
}

/* Shows a sink that fits a palette some frames from all along its range, the last among them. */
static bool give_previews(Clip *clip, Frame *frame, Target *target, const Progress *progress,
                          Diag *diag) {
    const int64_t frames = target->frames.end - target->frames.first;
    const int64_t count = (int64_t)min_size(target->format->previews, (size_t)frames);
    const ProgressRange range = progress_whole(progress, "palette");
    for (int64_t i = 0; i < count; i++) {
        const int64_t index = target->frames.first + (i + 1) * frames / count - 1;
        const ProgressRange part =
            progress_part(range, (double)i / (double)count, (double)(i + 1) / (double)count);
        if (!show_frame(clip, frame, index, part, diag) ||
            !sink_preview(target->sink, frame_canvas(frame), diag))
            return false;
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
static bool open_starters(Clip *clip, Frame *frame, Targets targets, int64_t index,
                          const Progress *progress, Diag *diag) {
    for (size_t i = 0; i < targets.count; i++) {
        Target *target = targets.items[i];
        if (index == target->frames.first && !(target_open(target, clip->pool, diag) &&
                                               give_previews(clip, frame, target, progress, diag)))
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

bool video_write(Clip *clip, Frame *frame, Targets targets, const Progress *progress,
                 int64_t *drawn, Diag *diag) {
    const int64_t first = next_wanted(targets, 0);
    int64_t end = first;
    for (size_t i = 0; i < targets.count; i++)
        if (targets.items[i]->frames.end > end) end = targets.items[i]->frames.end;
    const ProgressRange range = progress_whole(progress, "video");
    const double length = (double)(end - first);
    *drawn = 0;
    for (int64_t index = first; index < end; index = next_wanted(targets, index + 1)) {
        const double done = (double)(index - first);
        if (!open_starters(clip, frame, targets, index, progress, diag) ||
            !show_frame(clip, frame, index,
                        progress_part(range, done / length, (done + 1) / length), diag) ||
            !feed(targets, index, frame_canvas(frame), diag))
            return false;
        ++*drawn;
    }
    return true;
}
