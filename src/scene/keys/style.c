#include "scene/keys/style.h"

#include <string.h>

#define THEME_COLOUR(key, member, text)                                                            \
    {                                                                                              \
        FIELD(key, FIELD_COLOUR, ColoursSpec, member), .fallback = "auto", .words = WORDS("auto"), \
                                                       .help = (text)                              \
    }

static const Field series_item = {.type = FIELD_COLOUR};
static const Field colour_fields[] = {
    THEME_COLOUR("text", text, "Titles, captions and readouts."),
    THEME_COLOUR("secondary", secondary, "Subtitles, ticks, keys and guides."),
    THEME_COLOUR("grid", grid, "Grid lines of plots."),
    THEME_COLOUR("bob", bob, "Bobs."),
    THEME_COLOUR("tension", tension, "A link in full tension."),
    THEME_COLOUR("zero", zero, "A link that carries no force."),
    THEME_COLOUR("compression", compression, "A link in full compression."),
    THEME_COLOUR("ink", ink, "The exposure, in the light theme."),
    {FIELD("series", FIELD_LIST, ColoursSpec, series), .item = &series_item,
     .bounds = BETWEEN(0, 16),
     .help = "Curves and runs, in order. Those not listed keep the theme's."},
};
static const Schema colours_schema = {"colors", "Colours that replace the theme's.",
                                      FIELDS(ColoursSpec, colour_fields)};

#define SIZE(key, member, pixels, text)                                                            \
    {                                                                                              \
        FIELD(key, FIELD_REAL, Sizes, member), .fallback = (pixels), .dimension = DIM_PIXELS,      \
                                               .bounds = BETWEEN(1, 200), .help = (text)           \
    }

static const Field size_fields[] = {
    SIZE("title", title, "56", "Type of the title."),
    SIZE("subtitle", subtitle, "32", "Type of the subtitle."),
    SIZE("caption", caption, "42", "Type of captions."),
    SIZE("board", board, "40", "Type of the board."),
    SIZE("readout", readout, "36", "Type of readouts."),
    SIZE("label", label, "30", "Type of labels on the stage and in the legend."),
    SIZE("plot_title", plot_title, "30", "Type of a plot's title."),
    SIZE("tick", tick, "28", "Type of a plot's ticks."),
    SIZE("link", link, "9", "Width of a link. Short links are drawn thinner."),
    SIZE("bob", bob, "34", "Diameter of the heaviest bob. Crowded bobs are drawn smaller."),
    SIZE("curve", curve, "4", "Width of a plot's curves and of trails."),
};
static const Schema sizes_schema = {
    "sizes",
    "Sizes of type and strokes. Type shrinks to fit, but not below 24 px without a warning.",
    FIELDS(Sizes, size_fields)};

static const Field part_item = {.type = FIELD_CHOICE,
                                .choices = WORDS("linkage", "text", "plots", "label")};
static const Field style_fields[] = {
    {FIELD("theme", FIELD_CHOICE, StyleSpec, theme), .fallback = "dark",
     .choices = WORDS("dark", "light"), .help = "The dark theme glows; the light theme lays ink."},
    {FIELD("background", FIELD_COLOUR, StyleSpec, background), .fallback = "auto",
     .words = WORDS("auto"), .help = "`auto` is the theme's."},
    {FIELD("hide", FIELD_LIST, StyleSpec, hide), .item = &part_item,
     .help = "Parts to leave out. The rest take their room. `label` is that of a split run or a "
             "table's row."},
    {FIELD("stage", FIELD_REAL, StyleSpec, stage), .fallback = "auto", .words = WORDS("auto"),
     .bounds = BETWEEN(0.1, 0.9),
     .help = "The stage's share of the room between the header and the captions; plots and the "
             "board get the rest. `auto` suits the shape of the motion."},
    {FIELD("font", FIELD_TEXT, StyleSpec, font), .words = WORDS("auto"), .fallback = "auto",
     .help = "An installed font family. `auto` is Inter, or else the system's sans."},
    {FIELD("math_font", FIELD_TEXT, StyleSpec, maths_font), .words = WORDS("auto"),
     .fallback = "auto",
     .help = "An installed OpenType maths font. `auto` is Latin Modern Math, or else another."},
    {FIELD("language", FIELD_TEXT, StyleSpec, language), .words = WORDS("auto"), .fallback = "auto",
     .help =
         "A tag such as `ja`, `zh-TW` or `sr`, which picks the forms of letters. `auto` goes by "
         "each text's script."},
    {FIELD("colors", FIELD_MAPPING, StyleSpec, colours), .schema = &colours_schema,
     .help = "Colours that replace the theme's."},
    {FIELD("sizes", FIELD_MAPPING, StyleSpec, sizes), .schema = &sizes_schema,
     .help = "Sizes of type and strokes."},
};

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static void check_style(const void *bound, Diag *diag) {
    const Text language = ((const StyleSpec *)bound)->language;
    if (!language.text) return;
    const size_t length = strspn(language.text, LETTERS);
    const bool plain = !language.text[strspn(language.text, LETTERS "0123456789-_")];
    if (plain && (length == 2 || length == 3) && strchr("-_", language.text[length])) return;
    diag_error(diag, language.where, "\"%s\" is not a language's tag", language.text);
    diag_hint(diag, "write, say, en, ja, ko, zh-CN or zh-TW");
}

const Schema style_schema = {"style", "Theme, font and sizes.", FIELDS(StyleSpec, style_fields),
                             .check = check_style};

bool style_hides(const StyleSpec *style, HiddenPart part) {
    for (size_t i = 0; i < style->hide.count; i++)
        if (*LIST_ITEM(style->hide, HiddenPart, i) == part) return true;
    return false;
}
