#include "scene/keys/story.h"

#include <string.h>

#define AUTO .fallback = "auto", .words = WORDS("auto")

enum { NAMES_LIMIT = 64 }; /* in one `show` or `hide` */

static const Field board_fields[] = {
    {FIELD("text", FIELD_TEXT, BoardLineSpec, text), .required = true,
     .help = "May hold maths and live values."},
    {FIELD("color", FIELD_COLOUR, BoardLineSpec, colour), AUTO,
     .help = "`auto` is the theme's colour for text."},
    NAME_FIELD(BoardLineSpec),
};
static const Schema board_schema = {"board line", "A sentence or an equation on the board.",
                                    FIELDS(BoardLineSpec, board_fields), .shorthand = "text"};
const Field board_item = {.type = FIELD_MAPPING, .schema = &board_schema};

static const Field readout_fields[] = {
    {FIELD("value", FIELD_FORMULA, ReadoutSpec, value), .fallback = "t",
     .help = "A signal or a formula of signals."},
    {FIELD("label", FIELD_TEXT, ReadoutSpec, label), AUTO,
     .help = "`auto` is the signal's symbol."},
    {FIELD("format", FIELD_TEXT, ReadoutSpec, format), AUTO,
     .help =
         "As in a live value, such as `.2f` or `.1e`. `auto` suits the values of the whole run."},
    {FIELD("unit", FIELD_TEXT, ReadoutSpec, unit), AUTO,
     .help = "Text after the number; it converts nothing. `auto` is the signal's SI unit."},
    NAME_FIELD(ReadoutSpec),
};
static const Schema readout_schema = {"readout", "A live number at the top right.",
                                      FIELDS(ReadoutSpec, readout_fields), .shorthand = "value"};
const Field readout_item = {.type = FIELD_MAPPING, .schema = &readout_schema};

static const Field caption_fields[] = {
    {FIELD("text", FIELD_TEXT, CaptionSpec, text), .required = true,
     .help = "May hold maths and live values."},
    {FIELD("from", FIELD_REAL, CaptionSpec, from), .fallback = "0", .dimension = DIM_TIME,
     .bounds = NON_NEGATIVE, .help = "It appears."},
    {FIELD("to", FIELD_REAL, CaptionSpec, to), AUTO, .dimension = DIM_TIME, .bounds = POSITIVE,
     .help = "It goes. `auto` is when the next caption appears, if one does."},
};

static void check_caption(const void *bound, Diag *diag) {
    const CaptionSpec *caption = bound;
    if (caption->to <= caption->from) {
        diag_error(diag, origin_of(&caption->origin, "to"), "the caption goes before it appears");
        diag_hint(diag, "make \"to\" later than %g s", caption->from);
    }
}

static const Schema caption_schema = {"caption", "A sentence at the foot of the frame.",
                                      FIELDS(CaptionSpec, caption_fields), .shorthand = "text",
                                      .check = check_caption};
const Field caption_item = {.type = FIELD_MAPPING, .schema = &caption_schema};

static const Field shot_fields[] = {
    {FIELD("center", FIELD_POINT, ShotSpec, centre), AUTO, .dimension = DIM_LENGTH,
     .help = "The middle of the stage. `auto` is that of the scene's camera."},
    {FIELD("width", FIELD_REAL, ShotSpec, width), AUTO, .dimension = DIM_LENGTH,
     .bounds = BETWEEN(1e-12, 1e12),
     .help =
         "The stage is at least this wide. Without this or `height`, the scale is the scene's."},
    {FIELD("height", FIELD_REAL, ShotSpec, height), AUTO, .dimension = DIM_LENGTH,
     .bounds = BETWEEN(1e-12, 1e12), .help = "The stage is at least this high."},
    {FIELD("follow", FIELD_TEXT, ShotSpec, follow), .fallback = "none", .words = WORDS("none"),
     .help = "A point to keep in the middle. The exposure is hidden meanwhile."},
};

static void check_shot(const void *bound, Diag *diag) {
    const ShotSpec *shot = bound;
    if (shot->follow.text && is_set(shot->centre.x))
        diag_warning(diag, origin_of(&shot->origin, "center"),
                     "\"center\" has no effect on a camera that follows a point");
}

static const Schema shot_schema = {"segment camera", "What the stage shows from a segment on.",
                                   FIELDS(ShotSpec, shot_fields), .check = check_shot};

static const Field name_item = {.type = FIELD_TEXT};
static const Field segment_fields[] = {
    {FIELD("from", FIELD_REAL, SegmentSpec, from), AUTO, .dimension = DIM_TIME,
     .bounds = NON_NEGATIVE,
     .help = "Jumps here first, as for a replay. `auto` is where the last segment ended."},
    {FIELD("until", FIELD_REAL, SegmentSpec, until), .fallback = "end", .words = WORDS("end"),
     .dimension = DIM_TIME, .bounds = POSITIVE, .help = "Plays up to this time."},
    {FIELD("speed", FIELD_REAL, SegmentSpec, speed), .fallback = "1", .bounds = BETWEEN(1e-6, 1e6),
     .help = "Simulated seconds in a second of the clip."},
    {FIELD("hold", FIELD_REAL, SegmentSpec, hold), .dimension = DIM_TIME, .bounds = ABOVE(0, 86400),
     .words = WORDS("audio"), .word_offset = offsetof(SegmentSpec, hold_kind),
     .help = "Stands still for this long instead of playing; `audio` is as long as its recording. "
             "A title card lasts 3 s without it."},
    {FIELD("audio", FIELD_FILE, SegmentSpec, audio), .file = FILE_SOUND,
     .help = "A recording that starts with the segment."},
    {FIELD("title", FIELD_TEXT, SegmentSpec, title), .help = "Makes the segment a title card."},
    {FIELD("subtitle", FIELD_TEXT, SegmentSpec, subtitle), .help = "A title card's second line."},
    {FIELD("caption", FIELD_TEXT, SegmentSpec, caption),
     .help = "Shown throughout the segment. May hold maths and live values."},
    {FIELD("name", FIELD_TEXT, SegmentSpec, name),
     .help = "Starts a chapter, which lasts until the next named segment."},
    {FIELD("show", FIELD_LIST, SegmentSpec, show), .item = &name_item,
     .bounds = BETWEEN(0, NAMES_LIMIT),
     .help = "Names of things that fade in. One that is shown before it is hidden starts hidden."},
    {FIELD("hide", FIELD_LIST, SegmentSpec, hide), .item = &name_item,
     .bounds = BETWEEN(0, NAMES_LIMIT),
     .help = "Names of things that fade out. They keep their room."},
    {FIELD("camera", FIELD_MAPPING, SegmentSpec, camera), .schema = &shot_schema,
     .fallback = "same", .words = WORDS("same", "auto"),
     .word_offset = offsetof(SegmentSpec, camera_change),
     .help = "A camera to ease to, which stays until a later segment's. `auto` returns to the "
             "scene's."},
};

static void check_not_shown(const SegmentSpec *segment, Text hidden, Diag *diag) {
    for (size_t i = 0; hidden.text && i < segment->show.count; i++) {
        const char *shown = LIST_ITEM(segment->show, Text, i)->text;
        if (!shown || strcmp(shown, hidden.text) != 0) continue;
        diag_error(diag, hidden.where, "this segment both shows and hides \"%s\"", shown);
        diag_hint(diag, "both act as the segment begins, so move \"hide\" to the next one");
    }
}

static void check_segment(const void *bound, Diag *diag) {
    const SegmentSpec *segment = bound;
    for (size_t i = 0; i < segment->hide.count; i++)
        check_not_shown(segment, *LIST_ITEM(segment->hide, Text, i), diag);
    if (segment_stands_still(segment) && (is_set(segment->until) || segment->speed != 1)) {
        diag_error(diag, origin_of(&segment->origin, is_set(segment->until) ? "until" : "speed"),
                   "a segment cannot both stand still and play");
        diag_hint(diag, "write two segments, such as {hold: 2} and then {until: 10}");
    }
    if (segment->hold_kind == HOLD_AUDIO && !segment->audio.name.text) {
        diag_error(diag, origin_of(&segment->origin, "hold"),
                   "this segment has no recording to last as long as");
        diag_hint(diag, "add, say, \"audio: voice.wav\", or give \"hold\" in seconds");
    }
    if (segment->subtitle.text && !segment->title.text) {
        diag_error(diag, segment->subtitle.where, "only a title card has a subtitle");
        diag_hint(diag, "add a \"title\", or write \"caption\" instead");
    }
}

static const Schema segment_schema = {"segment",
                                      "A stretch of the clip: playing, a hold or a title card.",
                                      FIELDS(SegmentSpec, segment_fields), .check = check_segment};
const Field segment_item = {.type = FIELD_MAPPING, .schema = &segment_schema};

double timeline_latest_time(List timeline) {
    double latest = 0;
    for (size_t i = 0; i < timeline.count; i++) {
        const SegmentSpec *segment = LIST_ITEM(timeline, SegmentSpec, i);
        if (!segment_stands_still(segment) && !is_set(segment->until)) return NAN;
        latest = fmax(latest, fmax(segment->from, segment->until));
    }
    return latest > 0 ? latest : NAN;
}
