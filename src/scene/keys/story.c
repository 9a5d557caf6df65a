#include "scene/keys/story.h"

#define AUTO .fallback = "auto", .words = WORDS("auto")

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

static const Field segment_fields[] = {
    {FIELD("from", FIELD_REAL, SegmentSpec, from), AUTO, .dimension = DIM_TIME,
     .bounds = NON_NEGATIVE,
     .help = "Jumps here first, as for a replay. `auto` is where the last segment ended."},
    {FIELD("until", FIELD_REAL, SegmentSpec, until), .fallback = "end", .words = WORDS("end"),
     .dimension = DIM_TIME, .bounds = POSITIVE, .help = "Plays up to this time."},
    {FIELD("speed", FIELD_REAL, SegmentSpec, speed), .fallback = "1", .bounds = BETWEEN(1e-6, 1e6),
     .help = "Simulated seconds in a second of the clip."},
    {FIELD("hold", FIELD_REAL, SegmentSpec, hold), .dimension = DIM_TIME, .bounds = ABOVE(0, 86400),
     .help = "Stands still for this long instead of playing. A title card lasts 3 s without it."},
    {FIELD("title", FIELD_TEXT, SegmentSpec, title), .help = "Makes the segment a title card."},
    {FIELD("subtitle", FIELD_TEXT, SegmentSpec, subtitle), .help = "A title card's second line."},
    {FIELD("caption", FIELD_TEXT, SegmentSpec, caption),
     .help = "Shown throughout the segment. May hold maths and live values."},
    {FIELD("name", FIELD_TEXT, SegmentSpec, name),
     .help = "Starts a chapter, which lasts until the next named segment."},
};

static void check_segment(const void *bound, Diag *diag) {
    const SegmentSpec *segment = bound;
    if (segment_stands_still(segment) && (is_set(segment->until) || segment->speed != 1)) {
        diag_error(diag, origin_of(&segment->origin, is_set(segment->until) ? "until" : "speed"),
                   "a segment cannot both stand still and play");
        diag_hint(diag, "write two segments, such as {hold: 2} and then {until: 10}");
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
