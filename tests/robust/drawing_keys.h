/* What test_drawing_keys.c cannot tell from the field tables. */
#pragma once

#include "schema/schema.h"

/* Keys of the motion, of sound, or of how a file is stored. */
static const char *const *const NOT_DRAWN =
    WORDS("marey", "extends", "duration", "system", "integrator", "parameters", "signals",
          "measures", "audio", "embedded", "compare.sweep", "compare.runs.1.set",
          "compare.runs.1.add", "timeline.1.audio", "video.quality", "video.codec", "video.recipe",
          "still.recipe", "shapes.(image)" /* it needs a file */);

typedef struct KeyRow {
    const char *path, *text;
} KeyRow;

#define PLOT "plots=[{y: [theta2]}]"
#define RUNS "compare.runs=[{}, {add: {system.links.1.angle: 9deg}}]"
#define ENDS "ends: [[0.2, 0.3], [1, -1]]}]"

/* What the scene needs before a key, or any key within it, can show. */
static const KeyRow NEEDS[] = {
    {"label", "title={label}"},
    {"points", "points={p: {at: [x1 + 0.3, y1]}}"},
    {"camera.azimuth", "points={p: [x1, y1, x2]}"},
    {"camera.elevation", "points={p: [x1, y1, x2]}"},
    {"forces.reactions", "system={type: bead, wire: circle, angle: 60deg}"},
    {"shapes.(rod)", "shapes=[{type: rod, " ENDS},
    {"shapes.(spring)", "shapes=[{type: spring, " ENDS},
    {"shapes.(line)", "shapes=[{type: line, " ENDS},
    {"shapes.(arrow)", "shapes=[{type: arrow, " ENDS},
    {"shapes.(wall)", "shapes=[{type: wall, " ENDS},
    {"shapes.(circle)", "shapes=[{type: circle, center: [1, 0], radius: 0.3}]"},
    {"shapes.(block)", "shapes=[{type: block, center: [1, 0]}]"},
    {"shapes.(curve)", "shapes=[{type: curve, y: u^2}]"},
    {"exposure.color_by", "exposure.color_by.signal=y2"},
    {"arrows", "arrows=[{type: velocity}]"},
    {"arrows.1.vector", "arrows=[{point: tip, vector: [0, 1]}]"},
    {"trails", "trails=[{}]"},
    {"labels", "labels=[{text: B}]"},
    {"inset", "inset={zoom: 3}"},
    {"strobe", "strobe={}"},
    {"plots", PLOT},
    {"plots.1.scale", "plots.1.y=[kinetic]"},
    {"plots.1.x_scale", "plots.1.x=kinetic"},
    {"plots.1.wrap", "plots.1.y=[theta2 + 1 rad]"},
    {"plots.1.crossing", "plots.1.section=sin(9*t)"},
    {"plots.1.lines", "plots.1.lines=[{y: 2.5}]"},
    {"plots.1.lines.1.x", "plots.1.lines=[{x: 0.2}]"},
    {"plots.1.lines.1.when", "plots.1.lines=[{when: t > 0.2}]"},
    {"plots.1.theory", "plots.1.theory=[{value: 2 + t}]"},
    {"plots.1.fit", "plots.1.fit={}"},
    {"readouts", "readouts=[{value: x2}]"},
    {"board", "board=[{text: A line}]"},
    {"macros", "title=$\\half$"},
    {"macros", "macros={half: 0.5}"},
    {"captions", "captions=[{text: A caption}]"},
    {"timeline", "timeline=[{}]"},
    {"timeline.1.subtitle", "timeline=[{title: A card}]"},
    {"timeline.1.show", "board=[{text: A line, name: it}]"},
    {"timeline.1.show", "timeline=[{until: 0.5}, {show: it}]"},
    {"timeline.1.hide", "board=[{text: A line, name: it}]"},
    {"compare", RUNS},
    {"compare.layout", "compare.layout=overlay"},
    {"compare.columns", "compare.layout=grid"},
    {"compare.scales", "compare.layout=grid"},
    {"compare.map", "compare.sweep={system.links.2.mass: {from: 1, to: 2, count: 7}}"},
    {"compare.fan", "compare.sweep={system.links.2.mass: {from: 1, to: 2, count: 7}}"},
    {"style", "title=A $x$"},
    {"style", "subtitle=直角"},
    {"style", "captions=[{text: A caption}]"},
    {"style", "labels=[{text: B}]"},
    {"style", PLOT},
    {"style.colors.ink", "style.theme=light"},
    {"still.dpi", "still.size=3x2 cm"},
    {"still.margin", "still.size=3x2 cm"},
    {"still.bleed", "still.size=3x2 cm"},
};

/* Values that cannot be made up from a key's type and default. A * stands for any text. */
static const KeyRow VALUES[] = {
    {"exposure.luminosity", "3"},
    {"exposure.lamps.1.point", "1"},
    {"points.p.at", "[x1, y1 + 0.3]"},
    {"shapes.*.ends", "[[0, 0], tip]"},
    {"shapes.*.size", "[0.2, 0.5]"},
    {"arrows.1.vector", "[1, 0]"},
    {"trails.1.width", "12"},
    {"plots.1.theory.1.value", "3 - t"},
    {"plots.1.wrap", "true"},
    {"camera.width", "7"},
    {"camera.height", "7"},
    {"camera.follow", "tip"},
    {"arrows.1.type", "weight"},
    {"arrows.1.point", "1"},
    {"arrows.1.scale", "0.01"},
    {"trails.1.point", "1"},
    {"labels.1.point", "1"},
    {"labels.1.from", "5"},
    {"inset.point", "1"},
    {"plots.1.max", "5"},
    {"plots.1.section", "sin(9*t)"},
    {"plots.1.lines.1.y", "2"},
    {"plots.1.lines.1.when", "t > 0.6"},
    {"readouts.1.format", ".4f"},
    {"macros", "{half: 1/2}"},
    {"captions.1.from", "5"},
    {"timeline.1.show", "it"},
    {"timeline.1.hide", "it"},
    {"compare.columns", "1"},
    {"compare.layout", "grid"},
    {"style.hide", "linkage"},
    {"style.font", "DejaVu Serif"},
    {"style.math_font", "DejaVu Math TeX Gyre"},
    {"style.language", "ja"},
    {"style.colors.series", "[teal, olive]"},
    {"video.size", "200x200"},
    {"video.fps", "4"},
    {"still.size", "200x200"},
    {"still.margin", "2 mm"},
    {"still.bleed", "2 mm"},
};
