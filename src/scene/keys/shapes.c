#include "scene/keys/shapes.h"

#include "scene/keys/story.h"

#define COMMON_FIELDS                                                                              \
    {FIELD("color", FIELD_COLOUR, ShapeSpec, colour), .fallback = "auto", .words = WORDS("auto"),  \
     .help = "`auto` is grey, or the run's colour."},                                              \
        {FIELD("dashed", FIELD_BOOL, ShapeSpec, dashed), .fallback = "false",                      \
         .help = "Whether its line or outline is dashed."},                                        \
        {FIELD("label", FIELD_TEXT, ShapeSpec, label),                                             \
         .help = "Text beside it. May hold maths and live values."},                               \
        NAME_FIELD(ShapeSpec)
#define CENTRE_FIELD(needed)                                                                       \
    {                                                                                              \
        FIELD("center", FIELD_PLACE, ShapeSpec, centre),                                           \
            .required = (needed), .dimension = DIM_LENGTH,                                         \
            .help = "A point's name, or two or three coordinates."                                 \
    }

static const Field end_item = {.type = FIELD_PLACE, .dimension = DIM_LENGTH};
static const Field side_item = {.type = FIELD_VARYING, .dimension = DIM_LENGTH, .bounds = POSITIVE};

static const Field segment_fields[] = {
    {FIELD("ends", FIELD_LIST, ShapeSpec, ends), .required = true, .item = &end_item,
     .bounds = BETWEEN(2, 2), .help = "Each is a point's name, or two or three coordinates."},
    {FIELD("tension", FIELD_VARYING, ShapeSpec, tension), .dimension = DIM_FORCE,
     .help = "A formula that colours it: red if positive, blue if negative."},
    COMMON_FIELDS,
};

static const Field circle_fields[] = {
    CENTRE_FIELD(true),
    {FIELD("radius", FIELD_VARYING, ShapeSpec, radius), .required = true, .dimension = DIM_LENGTH,
     .bounds = POSITIVE, .help = "A number or a formula."},
    {FIELD("angle", FIELD_VARYING, ShapeSpec, angle), .dimension = DIM_ANGLE,
     .help = "Makes it a spoked wheel, turned this far counter-clockwise."},
    COMMON_FIELDS,
};

static const Field block_fields[] = {
    CENTRE_FIELD(true),
    {FIELD("size", FIELD_LIST, ShapeSpec, size), .item = &side_item, .bounds = BETWEEN(0, 2),
     .help = "Width and height, or the side of a square. Left out, it is as high as a bob."},
    {FIELD("angle", FIELD_VARYING, ShapeSpec, angle), .dimension = DIM_ANGLE,
     .help = "How far it is turned, counter-clockwise."},
    COMMON_FIELDS,
};

static const Field curve_fields[] = {
    {FIELD("x", FIELD_FORMULA, ShapeSpec, coordinates[0]), .fallback = "u",
     .help = "A formula of `u` and any signals."},
    {FIELD("y", FIELD_FORMULA, ShapeSpec, coordinates[1]), .required = true, .help = "Likewise."},
    {FIELD("z", FIELD_FORMULA, ShapeSpec, coordinates[2]),
     .help = "Likewise. With it the curve lies in space, and z is up."},
    {FIELD("from", FIELD_VARYING, ShapeSpec, from), .fallback = "0", .dimension = DIM_ANY,
     .help = "The first value of `u`: a number or a formula."},
    {FIELD("to", FIELD_VARYING, ShapeSpec, to), .fallback = "1", .dimension = DIM_ANY,
     .help = "The last."},
    COMMON_FIELDS,
};

static const Field image_fields[] = {
    {FIELD("file", FIELD_FILE, ShapeSpec, file), .required = true, .file = FILE_IMAGE,
     .help = "A PNG."},
    CENTRE_FIELD(false),
    {FIELD("corner", FIELD_CHOICE, ShapeSpec, corner),
     .choices = WORDS("top-left", "top-right", "bottom-left", "bottom-right"),
     .help = "In place of `center`: makes it a logo in this corner of the frame."},
    {FIELD("size", FIELD_LIST, ShapeSpec, size), .item = &side_item, .bounds = BETWEEN(0, 2),
     .help = "Its width, or its width and height. On the stage, a length, by default 1 m. For a "
             "logo, a bare number of pixels, by default what makes it 80 high."},
    COMMON_FIELDS,
};

static void check_segment(const void *bound, Diag *diag) {
    const ShapeSpec *shape = bound;
    if (shape->tension.text.text && colour_is_set(shape->colour))
        diag_warning(diag, shape->tension.text.where, "\"tension\" has no effect beside \"color\"");
}

static void check_logo(const ShapeSpec *shape, Diag *diag) {
    if (shape->label.text)
        diag_warning(diag, shape->label.where, "\"label\" has no effect on a logo");
    for (size_t i = 0; i < shape->size.count; i++) {
        const Varying *side = LIST_ITEM(shape->size, Varying, i);
        if (side->value >= 4 && side->value <= 540) continue;
        diag_error(diag, side->text.where, "a logo's size is a constant from 4 to 540 pixels");
        diag_hint(diag, "write a bare number, such as 160; the frame's shorter side is 1080");
    }
}

static void check_image(const void *bound, Diag *diag) {
    const ShapeSpec *shape = bound;
    if (shape_is_logo(shape) == origin_has(&shape->origin, "center")) {
        diag_error(diag, origin_of(&shape->origin, "corner"),
                   "an image takes one of \"center\" and \"corner\"");
        diag_hint(diag, "\"center\" puts it on the stage, and \"corner\" makes it a logo");
    }
    if (shape_is_logo(shape)) check_logo(shape, diag);
    if (colour_is_set(shape->colour) || shape->dashed)
        diag_warning(diag, origin_of(&shape->origin, shape->dashed ? "dashed" : "color"),
                     "\"color\" and \"dashed\" have no effect on an image");
}

#define SEGMENT(name, help)                                                                        \
    &(const Schema) { name, help, FIELDS(ShapeSpec, segment_fields), .check = check_segment }

static const Schema *const shape_schemas[] = {
    [SHAPE_ROD] = SEGMENT("rod", "A rigid link."),
    [SHAPE_SPRING] = SEGMENT("spring", "A coil."),
    [SHAPE_LINE] = SEGMENT("line", "A thin line, or a taut string."),
    [SHAPE_ARROW] = SEGMENT("arrow", "An arrow from the first end to the second."),
    [SHAPE_WALL] = SEGMENT("wall", "A surface, hatched on the right as seen from its first end."),
    [SHAPE_CIRCLE] =
        &(const Schema){"circle", "A circle, or a wheel.", FIELDS(ShapeSpec, circle_fields)},
    [SHAPE_BLOCK] =
        &(const Schema){"block", "A rectangular mass.", FIELDS(ShapeSpec, block_fields)},
    [SHAPE_CURVE] = &(const Schema){"curve", "A curve in `u`, which may move.",
                                    FIELDS(ShapeSpec, curve_fields)},
    [SHAPE_IMAGE] = &(const Schema){"image", "A picture on the stage, or a logo.",
                                    FIELDS(ShapeSpec, image_fields), .check = check_image},
};
static const Kinds shape_kinds = {"type", shape_schemas, COUNT_OF(shape_schemas)};
const Field shape_item = {.type = FIELD_VARIANT, .kinds = &shape_kinds};

ShapeKind shape_kind(Variant shape) {
    ShapeKind kind = SHAPE_ROD;
    while (shape_schemas[kind] != shape.schema) kind++;
    return kind;
}
