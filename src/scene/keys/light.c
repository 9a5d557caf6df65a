#include "scene/keys/light.h"

const char *const colour_map_names[] = {"plasma",  "viridis",  "inferno", "force",
                                        "rainbow", "twilight", NULL};

static const Field lamp_fields[] = {
    {FIELD("point", FIELD_TEXT, LampSpec, point), .fallback = "tip",
     .help = "The point that carries it: `tip`, a system's own name for it, the number i of the "
             "signals xi and yi, or `all`."},
    {FIELD("color", FIELD_COLOUR, LampSpec, colour), .fallback = "auto", .words = WORDS("auto"),
     .help =
         "`auto` is the exposure's colour for a lone lamp, and the series colours for several."},
};
static const Schema lamp_schema = {"lamp", "A lamp fixed to a point of the system.",
                                   FIELDS(LampSpec, lamp_fields), .shorthand = "point"};
static const Field lamp_item = {.type = FIELD_MAPPING, .schema = &lamp_schema};

static const Field colour_by_fields[] = {
    {FIELD("signal", FIELD_FORMULA, ColourBySpec, signal),
     .help = "A signal or a formula of signals. `speed` is the lamp's own speed, in any system."},
    {MAP_FIELD(ColourBySpec, map, "plasma"),
     .help = "The colours. `force` runs from compression through zero to tension."},
    {FIELD("from", FIELD_REAL, ColourBySpec, from), .dimension = DIM_ANY, .fallback = "auto",
     .words = WORDS("auto"), .help = "The value at the map's low end."},
    {FIELD("to", FIELD_REAL, ColourBySpec, to), .dimension = DIM_ANY, .fallback = "auto",
     .words = WORDS("auto"), .help = "The value at the map's high end."},
    {FIELD("key", FIELD_BOOL, ColourBySpec, key), .fallback = "true",
     .help = "Whether to show the key to the colours."},
};

static void check_colour_by(const void *bound, Diag *diag) {
    const ColourBySpec *spec = bound;
    const char *key = is_set(spec->from) ? "from"
                      : is_set(spec->to) ? "to"
                      : !spec->key       ? "key"
                                         : NULL;
    if (spec->signal.text || !key) return;
    diag_warning(diag, origin_of(&spec->origin, key), "\"%s\" has no effect without \"signal\"",
                 key);
    diag_hint(diag, "add \"signal: speed\", or another signal");
}

static const Schema colour_by_schema = {"color_by", "Colours the light by a signal.",
                                        FIELDS(ColourBySpec, colour_by_fields),
                                        .shorthand = "signal", .check = check_colour_by};

static const Field exposure_fields[] = {
    {FIELD("sigma", FIELD_REAL, ExposureSpec, sigma), .fallback = "2", .dimension = DIM_PIXELS,
     .bounds = BETWEEN(0.01, 100), .help = "Width of the lamp's Gaussian."},
    {FIELD("reach", FIELD_REAL, ExposureSpec, reach), .fallback = "4", .bounds = BETWEEN(1, 8),
     .help = "The light is cut off this many sigmas from the lamp, each way."},
    {FIELD("luminosity", FIELD_REAL, ExposureSpec, luminosity), .fallback = "auto",
     .words = WORDS("auto"), .dimension = DIM_RATE, .bounds = BETWEEN(0, 1e12),
     .help = "How fast a pixel under the lamp gains its colour. `auto` is 1.6 over the 97th "
             "percentile of the finished exposure's lit pixels."},
    {FIELD("stops", FIELD_REAL, ExposureSpec, stops), .fallback = "0", .bounds = BETWEEN(-20, 20),
     .help = "Each stop doubles the luminosity, and each below zero halves it."},
    {FIELD("tone", FIELD_CHOICE, ExposureSpec, tone), .fallback = "clamp",
     .choices = WORDS("clamp", "film"),
     .help = "`clamp` cuts each channel off at its brightest. `film` keeps the hue, burns to "
             "white and blooms, as a photograph does."},
    {FIELD("grain", FIELD_REAL, ExposureSpec, grain), .fallback = "0", .bounds = BETWEEN(0, 1),
     .help = "Film grain, the same in every render. 0.3 is plain to see."},
    {FIELD("color", FIELD_COLOUR, ExposureSpec, colour), .fallback = "#ff8f39",
     .help = "Colour of the light. Left at its default, it gives way to ink in the light theme and "
             "to each run's colour in a comparison."},
    {FIELD("halo", FIELD_REAL, ExposureSpec, halo), .fallback = "0", .bounds = BETWEEN(0, 10),
     .help = "Adds this share of the light again, spread six times as wide."},
    {FIELD("fade", FIELD_REAL, ExposureSpec, fade), .fallback = "none", .words = WORDS("none"),
     .dimension = DIM_TIME, .bounds = BETWEEN(1e-6, INFINITY),
     .help = "Light dims by a factor of e in this time."},
    {FIELD("from", FIELD_REAL, ExposureSpec, from), .fallback = "0", .dimension = DIM_TIME,
     .bounds = NON_NEGATIVE, .help = "The shutter opens."},
    {FIELD("to", FIELD_REAL, ExposureSpec, to), .fallback = "end", .words = WORDS("end"),
     .dimension = DIM_TIME, .bounds = POSITIVE, .help = "The shutter closes."},
    {FIELD("lamps", FIELD_LIST, ExposureSpec, lamps), .item = &lamp_item, .default_count = 1,
     .bounds = BETWEEN(1, 64), .help = "The lamps; by default one, at the tip."},
    {FIELD("color_by", FIELD_MAPPING, ExposureSpec, colour_by), .schema = &colour_by_schema,
     .help = "Takes the light's colour from a signal, through a colour map."},
};

static void check_exposure(const void *bound, Diag *diag) {
    const ExposureSpec *exposure = bound;
    if (exposure->to <= exposure->from) {
        diag_error(diag, origin_of(&exposure->origin, "to"), "the shutter closes before it opens");
        diag_hint(diag, "make \"to\" later than %g s", exposure->from);
    }
}

const Schema exposure_schema = {"exposure", "The long exposure of a lamp.",
                                FIELDS(ExposureSpec, exposure_fields), .check = check_exposure};
