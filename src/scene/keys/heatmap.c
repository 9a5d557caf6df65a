#include "scene/keys/heatmap.h"

#include "base/spelling.h"

#define AUTO .fallback = "auto", .words = WORDS("auto")

static const Field axis_fields[] = {
    {FIELD("path", FIELD_TEXT, HeatmapAxisSpec, path), .required = true,
     .help = "The number that varies, such as `system.links.1.angle` or `parameters.k`."},
    {FIELD("from", FIELD_FORMULA, HeatmapAxisSpec, from), .required = true,
     .help = "Its value at the left or the bottom, with its unit."},
    {FIELD("to", FIELD_FORMULA, HeatmapAxisSpec, to), .required = true,
     .help = "Its value at the right or the top."},
    {FIELD("count", FIELD_INTEGER, HeatmapAxisSpec, count), AUTO,
     .bounds = BETWEEN(2, HEATMAP_COUNT_LIMIT),
     .help = "How many values, both ends included. `auto` is one for each pixel."},
    {FIELD("scale", FIELD_CHOICE, HeatmapAxisSpec, scale), .fallback = "linear",
     .choices = WORDS("linear", "log"), .help = "Equal steps, or equal ratios."},
    {FIELD("title", FIELD_TEXT, HeatmapAxisSpec, title), AUTO,
     .help = "`auto` is the number's symbol and unit."},
};
static const Schema axis_schema = {"axis", "A number that varies along one side of a heatmap.",
                                   FIELDS(HeatmapAxisSpec, axis_fields)};

static const Field heatmap_fields[] = {
    {FIELD("x", FIELD_MAPPING, HeatmapSpec, x), .schema = &axis_schema, .required = true,
     .help = "What varies from left to right."},
    {FIELD("y", FIELD_MAPPING, HeatmapSpec, y), .schema = &axis_schema, .required = true,
     .help = "What varies from bottom to top."},
    {FIELD("value", FIELD_FORMULA, HeatmapSpec, value), .required = true,
     .help = "What colours each run: a formula of measures or signals."},
    {FIELD("scale", FIELD_CHOICE, HeatmapSpec, bar.scale), .fallback = "linear",
     .choices = WORDS("linear", "log"),
     .help = "Of the colours. With `log`, values of zero or less take the lowest."},
    {FIELD("min", FIELD_REAL, HeatmapSpec, bar.min), AUTO, .dimension = DIM_ANY,
     .help = "The value at the low end of the colours. `auto` comes from a coarse trial map."},
    {FIELD("max", FIELD_REAL, HeatmapSpec, bar.max), AUTO, .dimension = DIM_ANY,
     .help = "The value at their high end."},
    {MAP_FIELD(HeatmapSpec, map, "inferno"), .help = "The colours, from `min` to `max`."},
    {FIELD("title", FIELD_TEXT, HeatmapSpec, bar.title), AUTO,
     .help = "Of the colour bar. `auto` is the value's symbol and unit."},
    {FIELD("unmet_color", FIELD_COLOUR, HeatmapSpec, unmet_colour), AUTO,
     .help = "Of runs whose value is undefined, as when a `first` has not happened. `auto` is "
             "that of a plot's grid."},
    {FIELD("failed_color", FIELD_COLOUR, HeatmapSpec, failed_colour), AUTO,
     .help = "Of runs that blow up. `auto` is the secondary text's."},
};

static void check_heatmap(const void *bound, Diag *diag) {
    const HeatmapSpec *heatmap = bound;
    check_axis_ends(&heatmap->origin, &heatmap->bar, "min", "max", diag);
    if (!same_word(heatmap->x.path.text, heatmap->y.path.text)) return;
    diag_error(diag, heatmap->y.path.where, "both axes vary the same number");
    diag_hint(diag, "give \"y\" another path; for one number alone, use a sweep and a plot");
}

const Schema heatmap_schema = {"heatmap", "A run for each pixel, coloured by what it comes to.",
                               FIELDS(HeatmapSpec, heatmap_fields), .check = check_heatmap};
