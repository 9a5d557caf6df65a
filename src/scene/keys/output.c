#include "scene/keys/output.h"

#include "schema/size.h"

#define RECIPE(Type, files)                                                                        \
    {                                                                                              \
        FIELD("recipe", FIELD_BOOL, Type, recipe),                                                 \
            .fallback = "true",                                                                    \
            .help = "Embeds the scene in " files ", so that the file can be rendered again."       \
    }

static const Field video_fields[] = {
    {FIELD("size", FIELD_SIZE, VideoSpec, size), .fallback = "1920x1080",
     .bounds = BETWEEN(16, STILL_SIDE_LIMIT),
     .help = "Width and height in pixels. MP4 and WebM need even sides."},
    {FIELD("fps", FIELD_RATE, VideoSpec, fps), .fallback = "60", .bounds = BETWEEN(0.01, 1000),
     .help = "Frames a second. `29.97`, `59.94` and `23.976` mean the exact /1001 rates."},
    {FIELD("quality", FIELD_CHOICE, VideoSpec, quality), .fallback = "standard",
     .choices = WORDS("draft", "standard", "small", "master"),
     .help = "`draft` is the quickest, `small` spends time to save bytes, and `master` is for "
             "editing or uploading."},
    {FIELD("codec", FIELD_CHOICE, VideoSpec, codec), .fallback = "h264",
     .choices = WORDS("h264", "hevc", "av1"),
     .help = "Of an MP4. Only `h264` plays everywhere. A WebM is VP9 unless this is `av1`."},
    {FIELD("target", FIELD_CHOICE, VideoSpec, target), .fallback = "player",
     .choices = WORDS("player", "youtube"),
     .help = "`player` tags the colours as sRGB, to match a PNG in players and slides. `youtube` "
             "tags them as BT.709 throughout and writes no edit list, as that site asks."},
    {FIELD("blur", FIELD_REAL, VideoSpec, blur), .fallback = "0", .bounds = BETWEEN(0, 1),
     .help = "Motion blur: the share of a frame for which the shutter is open. Film uses 0.5."},
    {FIELD("loop", FIELD_REAL, VideoSpec, loop), .fallback = "0", .dimension = DIM_TIME,
     .bounds = BETWEEN(0, 86400),
     .help = "The playing time over which the end of the clip fades into its first frame, so that "
             "it loops without a jump."},
    {FIELD("transparent", FIELD_BOOL, VideoSpec, transparent), .fallback = "false",
     .help = "Leaves out the background, in MOV, WebM and numbered PNGs."},
    RECIPE(VideoSpec, "an MP4"),
};
const Schema video_schema = {"video", "How clips are made.", FIELDS(VideoSpec, video_fields)};

static const Field still_fields[] = {
    {FIELD("size", FIELD_SIZE, StillSpec, size), .fallback = "auto", .words = WORDS("auto"),
     .paper = "dpi", .bounds = BETWEEN(16, STILL_SIDE_LIMIT),
     .help = "Width and height in pixels, or a paper such as `A1`, `A4 portrait` or `60x40 cm`, "
             "which `dpi` turns into pixels. `auto` is the video's size."},
    {FIELD("depth", FIELD_CHOICE, StillSpec, depth), .fallback = "8", .choices = WORDS("8", "16"),
     .help = "Bits in each channel of a PNG."},
    {FIELD("dpi", FIELD_REAL, StillSpec, dpi), .fallback = "300", .bounds = BETWEEN(10, 10000),
     .help = "Pixels to the inch, which sets the printed size."},
    {FIELD("margin", FIELD_REAL, StillSpec, margin), .fallback = "auto", .words = WORDS("auto"),
     .dimension = DIM_LENGTH, .bounds = NON_NEGATIVE,
     .help = "The clear border on paper, such as `20 mm`. `auto` is a clip's, in proportion."},
    {FIELD("bleed", FIELD_REAL, StillSpec, bleed), .fallback = "0", .dimension = DIM_LENGTH,
     .bounds = BETWEEN(0, 0.1),
     .help = "Extra picture on every side of `size`, for a printer to trim off, such as `3 mm`."},
    {FIELD("transparent", FIELD_BOOL, StillSpec, transparent), .fallback = "false",
     .help = "Leaves out the background."},
    {FIELD("sheet", FIELD_INTEGER, StillSpec, sheet), .fallback = "0", .bounds = BETWEEN(0, 100),
     .help = "Makes a contact sheet of this many instants; 0 is one picture."},
    RECIPE(StillSpec, "a PNG"),
};
const Schema still_schema = {"still", "How PNG, PDF and SVG pictures are made.",
                             FIELDS(StillSpec, still_fields)};

bool is_paper(const char *text) { return paper_parse(text, &(Vec2){0}); }
