#include "scene/keys/keys.h"

#define AUTO .fallback = "auto", .words = WORDS("auto")
#define SWITCHED(member) .words = WORDS("false"), .word_offset = offsetof(SceneSpec, member)

enum { ANNOTATION_LIMIT = 64, STORY_LIMIT = 10000, MACRO_COUNT_LIMIT = 500 };

static const Field range_fields[] = {
    {FIELD("from", FIELD_FORMULA, RangeSpec, from), .required = true,
     .help = "The first value, with its unit."},
    {FIELD("to", FIELD_FORMULA, RangeSpec, to), .required = true, .help = "The last value."},
    {FIELD("count", FIELD_INTEGER, RangeSpec, count), .required = true,
     .bounds = BETWEEN(1, RUN_LIMIT), .help = "How many values, both ends included."},
    {FIELD("scale", FIELD_CHOICE, RangeSpec, scale), .fallback = "linear",
     .choices = WORDS("linear", "log"), .help = "Equal steps, or equal ratios."},
};
static const Schema range_schema = {"range", "Evenly spaced values for a key of a sweep.",
                                    FIELDS(RangeSpec, range_fields)};
const Field range_field = {
    .key = "range", .type = FIELD_MAPPING, .schema = &range_schema, .required = true};

static const Field run_fields[] = {
    {FIELD("label", FIELD_TEXT, RunItem, label), AUTO,
     .help = "May hold maths. `auto` is made from what the run changes."},
    {FIELD("set", FIELD_NODE, RunItem, set), .fallback = "{}",
     .help = "Paths, and the values that replace the scene's."},
    {FIELD("add", FIELD_NODE, RunItem, add), .fallback = "{}",
     .help = "Paths of numbers, and offsets to add to them."},
    {FIELD("show", FIELD_BOOL, RunItem, show), .fallback = "true",
     .help = "With `false` the run is plotted but not drawn."},
    {FIELD("color", FIELD_COLOUR, RunItem, colour), AUTO,
     .help = "Of its lamp, bobs and curves. `auto` is a series colour, or one from `map`."},
};
static const Schema run_schema = {"run", "One of the runs compared.", FIELDS(RunItem, run_fields),
                                  .shorthand = "label"};
static const Field run_item = {.type = FIELD_MAPPING, .schema = &run_schema};

static const Field sweep_value = {.type = FIELD_MAPPING, .schema = &range_schema};
static const Field compare_fields[] = {
    {FIELD("runs", FIELD_LIST, CompareSpec, runs), .item = &run_item,
     .bounds = BETWEEN(0, RUN_LIMIT), .help = "Runs that each differ from the scene in their way."},
    {FIELD("sweep", FIELD_NODE, CompareSpec, sweep), .fallback = "{}", .item = &sweep_value,
     .help = "Paths, each with a list of values or a range. Every combination is a run; `runs` "
             "vary slowest, and the last path fastest."},
    {FIELD("layout", FIELD_CHOICE, CompareSpec, layout), .fallback = "overlay",
     .choices = WORDS("overlay", "grid"), .help = "All on one stage, or a cell for each."},
    {FIELD("columns", FIELD_INTEGER, CompareSpec, columns), AUTO, .bounds = BETWEEN(1, 100),
     .help = "Of a grid. `auto` makes the cells as large as they can be."},
    {FIELD("scales", FIELD_CHOICE, CompareSpec, scales), .fallback = "shared",
     .choices = WORDS("shared", "separate"),
     .help = "Whether cells and split clips have one camera, force scale and luminosity."},
    {MAP_FIELD(CompareSpec, map, "plasma"),
     .help = "Colours runs that outnumber the series colours."},
    {FIELD("legend", FIELD_BOOL, CompareSpec, legend), .fallback = "true",
     .help = "Whether to show the key to the runs' colours."},
    {FIELD("fan", FIELD_MAPPING, CompareSpec, fan), .schema = &fan_schema,
     .help = "How runs that share a stage are drawn as lines."},
};

static void check_compare(const void *bound, Diag *diag) {
    const CompareSpec *compare = bound;
    if (!compare->columns || compare->layout == LAYOUT_GRID) return;
    diag_warning(diag, origin_of(&compare->origin, "columns"),
                 "\"columns\" has no effect on an overlay");
    diag_hint(diag, "add \"layout: grid\"");
}

static const Schema compare_schema = {"compare", "Several runs of one scene.",
                                      FIELDS(CompareSpec, compare_fields), .check = check_compare};

static const Field text_item = {.type = FIELD_TEXT};
static const Field formula_item = {.type = FIELD_FORMULA};
static const Field scene_fields[] = {
    {FIELD("marey", FIELD_INTEGER, SceneSpec, format), .fallback = "1",
     .bounds = BETWEEN(1, SCENE_FORMAT), .help = "The version of the scene format."},
    {FIELD("extends", FIELD_LIST, SceneSpec, extends), .item = &text_item,
     .bounds = BETWEEN(0, EXTENDS_LIMIT),
     .help = "Files whose keys this scene inherits, relative to it. Later ones win."},
    {FIELD("title", FIELD_TEXT, SceneSpec, title), .help = "May hold maths and live values."},
    {FIELD("subtitle", FIELD_TEXT, SceneSpec, subtitle), .help = "A line under the title."},
    {FIELD("label", FIELD_TEXT, SceneSpec, label),
     .help = "The name of this run, which `{label}` gives in text. A table's row or a split run "
             "sets it."},
    {FIELD("parameters", FIELD_NAMED, SceneSpec, parameters), .item = &formula_item,
     .help = "Named constants, for any number or formula: `{l: 1 m, w: sqrt(9.81/l)}`."},
    {FIELD("signals", FIELD_NAMED, SceneSpec, signals), .item = &formula_item,
     .help = "Named formulas over time: `{bend: theta2 - theta1}`."},
    {FIELD("duration", FIELD_REAL, SceneSpec, duration), AUTO, .dimension = DIM_TIME,
     .bounds = ABOVE(0, 1e9),
     .help = "Simulated time. `auto` is the timeline's latest time; failing that, the system's own "
             "end, if it has one; and otherwise 20 s."},
    {FIELD("system", FIELD_VARIANT, SceneSpec, system), .kinds = &model_kinds, .required = true,
     .help = "What moves, such as `{type: pendulum}`."},
    {FIELD("integrator", FIELD_MAPPING, SceneSpec, integrator), .schema = &integrator_schema,
     .help = "How the motion is computed."},
    {FIELD("points", FIELD_NAMED, SceneSpec, points), .item = &point_item,
     .bounds = BETWEEN(0, SCENE_POINT_LIMIT),
     .help = "Places that follow the signals. Each is drawn as a bob, has the signals NAME.x and "
             "NAME.y, and serves wherever a point is named."},
    {FIELD("measures", FIELD_NAMED, SceneSpec, measures), .item = &measure_item,
     .bounds = BETWEEN(0, MEASURE_LIMIT), .help = "Numbers that sum up each run, by name."},
    {FIELD("exposure", FIELD_MAPPING, SceneSpec, exposure), .schema = &exposure_schema,
     SWITCHED(exposure_switch), .help = "The long exposure of a lamp."},
    {FIELD("camera", FIELD_MAPPING, SceneSpec, camera), .schema = &camera_schema, AUTO,
     .help = "What the stage shows. `auto` frames the whole motion."},
    {FIELD("forces", FIELD_MAPPING, SceneSpec, forces), .schema = &forces_schema,
     .help = "How force becomes colour."},
    {FIELD("shapes", FIELD_LIST, SceneSpec, shapes), .item = &shape_item,
     .bounds = BETWEEN(0, SHAPE_LIMIT),
     .help = "Rods, springs, walls, curves and images, placed by formulas."},
    {FIELD("arrows", FIELD_LIST, SceneSpec, arrows), .item = &arrow_item,
     .bounds = BETWEEN(0, ARROW_LIMIT), .help = "Vectors on the stage."},
    {FIELD("trails", FIELD_LIST, SceneSpec, trails), .item = &trail_item,
     .bounds = BETWEEN(0, ANNOTATION_LIMIT), .help = "Lines that fade behind points."},
    {FIELD("labels", FIELD_LIST, SceneSpec, labels), .item = &label_item,
     .bounds = BETWEEN(0, ANNOTATION_LIMIT), .help = "Text on the stage."},
    {FIELD("angles", FIELD_BOOL, SceneSpec, angles), .fallback = "false",
     .help = "Draws an arc for each of the system's angles."},
    {FIELD("scale_bar", FIELD_REAL, SceneSpec, scale_bar_length), .fallback = "false",
     .words = WORDS("false", "true", "auto"), .word_offset = offsetof(SceneSpec, scale_bar),
     .dimension = DIM_LENGTH, .bounds = BETWEEN(1e-12, 1e12),
     .help = "A bar of this length on the stage. `true` and `auto` choose a round length."},
    {FIELD("inset", FIELD_MAPPING, SceneSpec, inset), .schema = &inset_schema, .fallback = "false",
     SWITCHED(inset_switch), .help = "A magnified view."},
    {FIELD("strobe", FIELD_MAPPING, SceneSpec, strobe), .schema = &strobe_schema,
     .fallback = "false", SWITCHED(strobe_switch),
     .help = "Images of the linkage, left at fixed intervals."},
    {FIELD("plots", FIELD_LIST, SceneSpec, plots), .item = &plot_item,
     .bounds = BETWEEN(0, PLOT_LIMIT), .help = "Graphs beside the stage."},
    {FIELD("heatmap", FIELD_MAPPING, SceneSpec, heatmap), .schema = &heatmap_schema,
     .words = WORDS("false"), .help = "A run for each pixel, in the stage's place."},
    {FIELD("readouts", FIELD_LIST, SceneSpec, readouts), .item = &readout_item, .default_count = 1,
     .bounds = BETWEEN(0, READOUT_LIMIT),
     .help = "Live numbers; by default the clock, which `[]` hides."},
    {FIELD("board", FIELD_LIST, SceneSpec, board), .item = &board_item,
     .bounds = BETWEEN(0, BOARD_LIMIT), .help = "A panel of text and equations."},
    {FIELD("macros", FIELD_NAMED, SceneSpec, macros), .item = &text_item, .names = NAMES_ANY,
     .bounds = BETWEEN(0, MACRO_COUNT_LIMIT),
     .help =
         "TeX commands, each with the text that it stands for; `#1` to `#9` are its arguments."},
    {FIELD("captions", FIELD_LIST, SceneSpec, captions), .item = &caption_item,
     .bounds = BETWEEN(0, STORY_LIMIT), .help = "Timed sentences."},
    {FIELD("timeline", FIELD_LIST, SceneSpec, timeline), .item = &segment_item,
     .bounds = BETWEEN(0, STORY_LIMIT),
     .help = "Title cards, holds, changes of speed and replays. The clip ends where it ends."},
    {FIELD("audio", FIELD_FILE, SceneSpec, audio), .file = FILE_SOUND,
     .help = "A recording that plays from the start of the clip."},
    {FIELD("compare", FIELD_MAPPING, SceneSpec, compare), .schema = &compare_schema,
     .words = WORDS("false"), .help = "Several runs, in one clip or split into a clip each."},
    {FIELD("style", FIELD_MAPPING, SceneSpec, style), .schema = &style_schema,
     .help = "Theme, font and sizes."},
    {FIELD("video", FIELD_MAPPING, SceneSpec, video), .schema = &video_schema,
     .help = "How clips are made."},
    {FIELD("still", FIELD_MAPPING, SceneSpec, still), .schema = &still_schema,
     .help = "How pictures are made."},
    {FIELD("embedded", FIELD_NAMED, SceneSpec, embedded), .item = &embedded_item,
     .names = NAMES_ANY,
     .help = "Files by name. Marey writes this into a render, in place of the files that the scene "
             "names."},
};

const Schema scene_schema = {"scene", "A mechanical system, and how to show it.",
                             FIELDS(SceneSpec, scene_fields)};
const Field scene_field = {
    .key = "scene", .type = FIELD_MAPPING, .schema = &scene_schema, .required = true};
