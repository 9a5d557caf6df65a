#include "scene/output_keys.h"

#include "base/spelling.h"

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
    {FIELD("fps", FIELD_RATE, VideoSpec, fps), .fallback = "60",
     .help = "Frames a second. `29.97`, `59.94` and `23.976` mean the exact /1001 rates."},
    {FIELD("quality", FIELD_CHOICE, VideoSpec, quality), .fallback = "standard",
     .choices = WORDS("draft", "standard", "small", "master"),
     .help = "`draft` is the quickest, `small` spends time to save bytes, and `master` is for "
             "editing or uploading."},
    {FIELD("codec", FIELD_CHOICE, VideoSpec, codec), .fallback = "h264",
     .choices = WORDS("h264", "hevc", "av1"),
     .help = "Of an MP4. Only `h264` plays everywhere. A WebM is VP9 unless this is `av1`."},
    {FIELD("blur", FIELD_REAL, VideoSpec, blur), .fallback = "0", .bounds = BETWEEN(0, 1),
     .help = "Motion blur: the share of a frame for which the shutter is open. Film uses 0.5."},
    {FIELD("transparent", FIELD_BOOL, VideoSpec, transparent), .fallback = "false",
     .help = "Leaves out the background, in MOV, WebM and numbered PNGs."},
    RECIPE(VideoSpec, "an MP4"),
};
const Schema video_schema = {"video", "How clips are made.", FIELDS(VideoSpec, video_fields)};

/* The words for a size, and beside them each paper's long and short side in millimetres. */
static const char *const size_words[] = {"auto", "A0",     "A1",    "A2",      "A3", "A4",
                                         "A5",   "letter", "legal", "tabloid", NULL};
static const Vec2 papers[] = {{1189, 841},    {841, 594},     {594, 420},
                              {420, 297},     {297, 210},     {210, 148},
                              {279.4, 215.9}, {355.6, 215.9}, {431.8, 279.4}};
_Static_assert(COUNT_OF(size_words) == COUNT_OF(papers) + 2, "a word for each paper");

static const double MM_PER_INCH = 25.4, PAPER_DPI = 300, SCREEN_DPI = 96;

static const Field still_fields[] = {
    {FIELD("size", FIELD_SIZE, StillSpec, size), .fallback = "auto", .words = size_words,
     .word_offset = offsetof(StillSpec, size_word), .bounds = BETWEEN(16, STILL_SIDE_LIMIT),
     .help = "Width and height in pixels, or a paper, which `dpi` turns into pixels. `auto` is "
             "the video's size."},
    {FIELD("orientation", FIELD_CHOICE, StillSpec, orientation), .fallback = "landscape",
     .choices = WORDS("landscape", "portrait"), .help = "Which way up a paper lies."},
    {FIELD("depth", FIELD_CHOICE, StillSpec, depth), .fallback = "8", .choices = WORDS("8", "16"),
     .help = "Bits in each channel of a PNG."},
    {FIELD("dpi", FIELD_REAL, StillSpec, dpi), .fallback = "auto", .words = WORDS("auto"),
     .bounds = BETWEEN(10, 10000),
     .help = "Pixels to the inch, which sets the printed size. `auto` is 300 for a paper, and "
             "otherwise 96."},
    {FIELD("transparent", FIELD_BOOL, StillSpec, transparent), .fallback = "false",
     .help = "Leaves out the background."},
    {FIELD("sheet", FIELD_INTEGER, StillSpec, sheet), .fallback = "0", .bounds = BETWEEN(0, 100),
     .help = "Makes a contact sheet of this many instants; 0 is one picture."},
    RECIPE(StillSpec, "a PNG"),
};

static bool on_paper(const StillSpec *still) { return still->size_word > SIZE_AUTO; }
static Vec2 paper_of(const StillSpec *still) { return papers[still->size_word - SIZE_AUTO - 1]; }

double still_dpi(const StillSpec *still) {
    if (still->dpi > 0) return still->dpi;
    return on_paper(still) ? PAPER_DPI : SCREEN_DPI;
}

static Size paper_size(const StillSpec *still) {
    const Vec2 sides = vec_scale(paper_of(still), still_dpi(still) / MM_PER_INCH);
    const int32_t longer = (int32_t)lround(sides.x), shorter = (int32_t)lround(sides.y);
    return still->orientation == ORIENTATION_PORTRAIT ? (Size){shorter, longer}
                                                      : (Size){longer, shorter};
}

Size still_size(const StillSpec *still, const VideoSpec *video) {
    if (on_paper(still)) return paper_size(still);
    return still->size.width ? still->size : video->size;
}

bool is_paper(const char *text) {
    for (size_t i = 0; i < COUNT_OF(papers); i++)
        if (same_word(text, size_words[i + 1])) return true;
    return false;
}

static void check_still(const void *bound, Diag *diag) {
    const StillSpec *still = bound;
    if (!on_paper(still)) {
        if (still->orientation != ORIENTATION_LANDSCAPE)
            diag_warning(diag, origin_of(&still->origin, "orientation"),
                         "\"orientation\" has no effect unless the size is a paper, such as A4");
        return;
    }
    const Size size = paper_size(still);
    if (size.width > STILL_SIDE_LIMIT || size.height > STILL_SIDE_LIMIT) {
        diag_error(diag, origin_of(&still->origin, "dpi"),
                   "%s at %g dpi is %dx%d pixels, and the limit is %d a side",
                   size_words[still->size_word - 1], still->dpi, size.width, size.height,
                   STILL_SIDE_LIMIT);
        diag_hint(diag, "use %g dpi or less",
                  floor(STILL_SIDE_LIMIT * MM_PER_INCH / paper_of(still).x));
    }
}

const Schema still_schema = {"still", "How PNG, PDF and SVG pictures are made.",
                             FIELDS(StillSpec, still_fields), .check = check_still};
