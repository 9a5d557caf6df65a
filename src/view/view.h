/* Turns a scene and its sim into display lists and light.
 *
 * Create it, survey, arrange it for a shape of frame, meter the light, then for each frame advance
 * and draw. It moves the sim's clock itself. What it shows at a moment does not depend on the
 * moments shown before. */
#pragma once

#include "base/cue.h"
#include "base/state_copy.h"
#include "scene/scene.h"
#include "sim/sim.h"
#include "text/text.h"
#include "view/survey/scales.h"
#include "view/timeline.h"

typedef struct View View;

/* Reports every fault in texts, formulas and points, without simulating. The arguments outlive it.
 * NULL on failure. */
View *view_create(const Scene *scene, Sim *sim, Typesetter *typesetter, Diag *diag);
void view_destroy(View *view);

/* Runs through the whole duration to fix all that is `auto`, and leaves the clock at the end.
 * False if a lone run fails, or with nothing in diag if cancelled. */
bool view_survey(View *view, double duration, const ProgressCallback *on_progress, Diag *diag);
/* What the survey found. To share scales between clips, merge theirs into this before arranging. */
Scales *view_scales(View *view);

/* What a view is laid out for. */
typedef struct PageSetup {
    Size shape;       /* of the output, bleed included; only the ratio matters */
    bool still;       /* the timeline is ignored, so its captions and cameras get no room */
    size_t sheet;     /* instants on a contact sheet, or 0 */
    double sheet_end; /* the last of them */
    double bleed;     /* design pixels on every side that will be trimmed off */
    double margin;    /* design pixels kept clear inside the trim; NaN for the usual margins */
} PageSetup;

/* Fixes the layout and the camera. Warns if the scene cannot fit. May be called again. */
bool view_lay_out(View *view, const PageSetup *page, Diag *diag);
/* Output pixels in a design pixel. */
static inline double view_pixel_scale(Size frame) {
    return (frame.width < frame.height ? frame.width : frame.height) / 1080.0;
}
Colour view_background(const View *view);

/* NULL unless the scene has one. */
struct Heatmap *view_heatmap(View *view);

/* The exposures of the arranged frame. */
size_t view_exposure_count(const View *view);
const ExposureSetup *view_exposure(const View *view, size_t exposure);
/* Exposures whose luminosity is `auto` are metered in groups, numbered below the count of
 * exposures; the others give NO_INDEX. */
size_t view_exposure_group(const View *view, size_t exposure);
void view_set_luminosity(View *view, size_t group, double luminosity);

/* Takes the light that the lamps give off as the clock moves. */
typedef struct LightSink {
    bool (*expose)(void *context, size_t exposure, const LightSample *samples, size_t count);
    void (*clear)(void *context); /* the view has gone back to the start: empty every exposure */
    void *context;
    bool trial; /* only measures the light, so neighbouring samples may be merged */
    /* Optional; without it the view keeps no checkpoints. */
    void (*copy_state)(void *context, StateCopy *copy);
} LightSink;

/* Keeps checkpoints all along, for a caller that may go back to any time. */
void view_allow_seeking(View *view);
/* Makes the next advance start from t = 0. Call it after moving the sim, or for new exposures. */
void view_rewind(View *view);
/* Moves to the moment, replaying from the start if that is earlier than the last. False if memory
 * is short, or with nothing in diag if cancelled. */
bool view_advance(View *view, const Moment *moment, const LightSink *light,
                  const ProgressCallback *on_progress, Diag *diag);
/* As view_advance, but sees to the light alone, for a trial exposure or a poster's later bands. */
bool view_expose(View *view, double t, const LightSink *light, const ProgressCallback *on_progress,
                 Diag *diag);
/* Adds the frame last advanced to. Begin the list first. */
void view_draw(View *view, DrawList *list);

/* The captions as plain text, with live values as they are when each appears. They live in the
 * arena. Moves the clock. False with nothing in diag if cancelled. */
bool view_cues(View *view, const Timeline *timeline, Arena *arena, const Cue **cues, size_t *count,
               const ProgressCallback *on_progress, Diag *diag);

/* The draggable point of the first shown run that lies under a design pixel, or NO_INDEX. */
size_t view_pick(View *view, Vec2 pixel);
/* Adds lines of PATH=VALUE that start the system from rest with that point at the pixel. */
bool view_drag(View *view, size_t point, Vec2 pixel, Buffer *settings);
/* The run that those two act on, and where it would show a point that stood at `place`. */
size_t view_dragged_run(const View *view);
typedef struct DragHandle {
    Vec2 pixel;
    double radius;
} DragHandle;
DragHandle view_drag_handle(View *view, size_t point, Vec2 place);
