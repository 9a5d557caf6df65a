#include "scene/keys/stage.h"

#include "scene/keys/story.h"

#define AUTO .fallback = "auto", .words = WORDS("auto")
#define UNTIL_END                                                                                  \
    .fallback = "end", .words = WORDS("end"), .dimension = DIM_TIME, .bounds = POSITIVE
#define FROM_START .fallback = "0", .dimension = DIM_TIME, .bounds = NON_NEGATIVE

static void check_span(const Origin *origin, double from, double to, Diag *diag) {
    if (to <= from) {
        diag_error(diag, origin_of(origin, "to"), "\"to\" is not later than \"from\"");
        diag_hint(diag, "make it later than %g s", from);
    }
}

static const Field camera_fields[] = {
    {FIELD("center", FIELD_POINT, CameraSpec, centre), AUTO, .dimension = DIM_LENGTH,
     .help = "The middle of the stage. `auto` is the middle of the whole motion."},
    {FIELD("width", FIELD_REAL, CameraSpec, width), AUTO, .dimension = DIM_LENGTH,
     .bounds = BETWEEN(1e-12, 1e12), .help = "The stage is at least this wide."},
    {FIELD("height", FIELD_REAL, CameraSpec, height), AUTO, .dimension = DIM_LENGTH,
     .bounds = BETWEEN(1e-12, 1e12), .help = "The stage is at least this high."},
    {FIELD("follow", FIELD_TEXT, CameraSpec, follow), .fallback = "none", .words = WORDS("none"),
     .help = "A point to keep in the middle. A moving camera takes no exposure."},
    {FIELD("azimuth", FIELD_REAL, CameraSpec, azimuth), .fallback = "0", .dimension = DIM_ANGLE,
     .help = "For points with three coordinates: how far the viewer has gone round the z axis, "
             "counter-clockwise from above. At 0, x runs right and y away."},
    {FIELD("elevation", FIELD_REAL, CameraSpec, elevation), .fallback = "0", .dimension = DIM_ANGLE,
     .help = "For points with three coordinates: how far above the horizontal the viewer is."},
};

static void check_camera(const void *bound, Diag *diag) {
    const CameraSpec *camera = bound;
    if (camera->follow.text && is_set(camera->centre.x))
        diag_warning(diag, origin_of(&camera->origin, "center"),
                     "\"center\" has no effect on a camera that follows a point");
}

const Schema camera_schema = {"camera", "A box in the system's plane that the stage contains.",
                              FIELDS(CameraSpec, camera_fields), .check = check_camera};

static const Field forces_fields[] = {
    {FIELD("tension", FIELD_REAL, ForcesSpec, tension), AUTO, .dimension = DIM_FORCE,
     .bounds = POSITIVE, .help = "The pull at which a link is fully red."},
    {FIELD("compression", FIELD_REAL, ForcesSpec, compression), AUTO, .dimension = DIM_FORCE,
     .bounds = POSITIVE, .help = "The push at which a link is fully blue."},
    {FIELD("key", FIELD_BOOL, ForcesSpec, key), .fallback = "true",
     .help = "Whether to show the key to the colours."},
    {FIELD("reactions", FIELD_BOOL, ForcesSpec, reactions), .fallback = "true",
     .help = "Whether to draw the forces of wires, supports and contacts as arrows."},
};
const Schema forces_schema = {"forces", "How force becomes colour.",
                              FIELDS(ForcesSpec, forces_fields)};

static const Field component_item = {.type = FIELD_FORMULA};

static const Field arrow_fields[] = {
    {FIELD("type", FIELD_CHOICE, ArrowSpec, kind),
     .choices = WORDS("velocity", "acceleration", "weight", "constraint"),
     .help = "`constraint` is all the force on a mass other than its weight."},
    {FIELD("vector", FIELD_LIST, ArrowSpec, vector), .item = &component_item,
     .bounds = BETWEEN(2, 3), .help = "In place of `type`: two or three formulas."},
    {FIELD("point", FIELD_TEXT, ArrowSpec, point), AUTO,
     .help = "The point that it starts from; `all` is every mass. `auto` is `all`, or for a "
             "`vector` the tip."},
    {FIELD("label", FIELD_TEXT, ArrowSpec, label), AUTO, .help = "Text at its tip."},
    {FIELD("scale", FIELD_REAL, ArrowSpec, scale), AUTO, .dimension = DIM_ANY, .bounds = POSITIVE,
     .help = "The value of an arrow 100 pixels long, or shorter on a crowded stage. With `auto`, "
             "all forces share one scale."},
    {FIELD("color", FIELD_COLOUR, ArrowSpec, colour), AUTO, .help = "`auto` is a series colour."},
    NAME_FIELD(ArrowSpec),
};

static void check_arrow(const void *bound, Diag *diag) {
    const ArrowSpec *arrow = bound;
    const bool given = origin_has(&arrow->origin, "vector");
    if (given == origin_has(&arrow->origin, "type")) {
        diag_error(diag, origin_of(&arrow->origin, "vector"),
                   "an arrow takes one of \"type\" and \"vector\"");
        diag_hint(diag,
                  "write type: velocity, acceleration, weight or constraint; or vector: [0, -m*g]");
    }
}

static const Schema arrow_schema = {"arrow", "A vector, drawn from a point.",
                                    FIELDS(ArrowSpec, arrow_fields), .shorthand = "type",
                                    .check = check_arrow};
const Field arrow_item = {.type = FIELD_MAPPING, .schema = &arrow_schema};

static const Field trail_fields[] = {
    {FIELD("point", FIELD_TEXT, TrailSpec, point), .fallback = "tip",
     .help = "The point that leaves it, or `all`."},
    {FIELD("length", FIELD_REAL, TrailSpec, length), .fallback = "1.5", .dimension = DIM_TIME,
     .words = WORDS("all"), .bounds = BETWEEN(1e-6, INFINITY),
     .help = "How long it lasts. `all` keeps the whole path, unfaded and exact enough for a pen "
             "plotter."},
    {FIELD("width", FIELD_REAL, TrailSpec, width), AUTO, .dimension = DIM_PIXELS,
     .bounds = BETWEEN(0.01, 200), .help = "`auto` follows `style.sizes.curve`."},
    {FIELD("color", FIELD_COLOUR, TrailSpec, colour), AUTO,
     .help = "`auto` is a series colour, or the run's."},
    NAME_FIELD(TrailSpec),
};
static const Schema trail_schema = {"trail", "A line that fades behind a point.",
                                    FIELDS(TrailSpec, trail_fields), .shorthand = "point"};
const Field trail_item = {.type = FIELD_MAPPING, .schema = &trail_schema};

static const Field label_fields[] = {
    {FIELD("text", FIELD_TEXT, LabelSpec, text), .required = true,
     .help = "May hold maths and live values."},
    {FIELD("point", FIELD_TEXT, LabelSpec, point), .fallback = "tip",
     .help = "The point that it follows."},
    {FIELD("at", FIELD_POINT, LabelSpec, at), .dimension = DIM_LENGTH,
     .help = "A fixed place, instead of a point."},
    {FIELD("from", FIELD_REAL, LabelSpec, from), FROM_START, .help = "It appears."},
    {FIELD("to", FIELD_REAL, LabelSpec, to), UNTIL_END, .help = "It goes."},
    {FIELD("color", FIELD_COLOUR, LabelSpec, colour), AUTO, .help = "`auto` is the text colour."},
    NAME_FIELD(LabelSpec),
};

static void check_label(const void *bound, Diag *diag) {
    const LabelSpec *label = bound;
    check_span(&label->origin, label->from, label->to, diag);
    if (is_set(label->at.x) && origin_has(&label->origin, "point"))
        diag_warning(diag, origin_of(&label->origin, "point"),
                     "\"point\" has no effect beside \"at\"");
}

static const Schema label_schema = {"label", "Text attached to a point.",
                                    FIELDS(LabelSpec, label_fields), .shorthand = "text",
                                    .check = check_label};
const Field label_item = {.type = FIELD_MAPPING, .schema = &label_schema};

static const Field inset_fields[] = {
    {FIELD("zoom", FIELD_REAL, InsetSpec, zoom), .fallback = "20", .bounds = BETWEEN(1, 1e6),
     .help = "Magnification, against the stage."},
    {FIELD("point", FIELD_TEXT, InsetSpec, point), .fallback = "tip",
     .help = "The point that it follows."},
    {FIELD("center", FIELD_POINT, InsetSpec, centre), .dimension = DIM_LENGTH,
     .help = "A fixed place, instead of a point. Only a fixed inset shows the exposure."},
};
const Schema inset_schema = {"inset", "A magnified view beside the stage.",
                             FIELDS(InsetSpec, inset_fields), .shorthand = "zoom"};

static const Field strobe_fields[] = {
    {FIELD("every", FIELD_REAL, StrobeSpec, every), .fallback = "0.1", .dimension = DIM_TIME,
     .bounds = POSITIVE, .help = "Time between flashes."},
    {FIELD("from", FIELD_REAL, StrobeSpec, from), FROM_START, .help = "The first flash."},
    {FIELD("to", FIELD_REAL, StrobeSpec, to), UNTIL_END, .help = "No flash is later than this."},
    {FIELD("opacity", FIELD_REAL, StrobeSpec, opacity), .fallback = "0.25", .bounds = ABOVE(0, 1),
     .help = "Of each image."},
};

static void check_strobe(const void *bound, Diag *diag) {
    const StrobeSpec *strobe = bound;
    check_span(&strobe->origin, strobe->from, strobe->to, diag);
}

const Schema strobe_schema = {"strobe", "Leaves an image of the linkage at fixed intervals.",
                              FIELDS(StrobeSpec, strobe_fields), .shorthand = "every",
                              .check = check_strobe};

static const Field fan_fields[] = {
    {FIELD("width", FIELD_REAL, FanSpec, width), AUTO, .dimension = DIM_PIXELS,
     .bounds = BETWEEN(0.01, 200),
     .help = "Of each run's lines. `auto` is thinner the more runs there are."},
    {FIELD("opacity", FIELD_REAL, FanSpec, opacity), AUTO, .bounds = ABOVE(0, 1),
     .help = "Of each run. `auto` is fainter the more runs there are."},
    {FIELD("blend", FIELD_CHOICE, FanSpec, blend), .fallback = "over",
     .choices = WORDS("over", "add"),
     .help = "`add` sums the colours of runs that overlap: as lights toward white, or in the light "
             "theme as inks toward black."},
};
const Schema fan_schema = {
    "fan", "Draws runs that share a stage as plain lines, as more than 12 always are.",
    FIELDS(FanSpec, fan_fields)};
