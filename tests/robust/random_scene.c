#include "robust/random_scene.h"

#include "base/format.h"
#include "support/check.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* In a rule, | parts the choices, <name> is another rule, <?name> is that rule or nothing, <+name>
 * is a list of it, and <1 2> is a number in that range. */
typedef struct Rule {
    const char *name, *choices;
} Rule;

static const Rule rules[] = {
    {"scene", "<simulated>|<simulated>|<simulated>|<simulated>|<special>\n<?style>\n<video>\n"},
    {"special", "# has gaps\n<played>|<mapped>|# has gaps\n<swept>"},
    {"constants", "parameters: {g: 9.81, k: <5 60>, l: <0.5 1.5>}"},
    {"simulated",
     "<constants>\n<motion>\n<time>\n<?titles>\n<?exposure>\n<?camera>\n<?marks>\n<?marks2>\n"
     "<?plots>\n<?shapes>\n<?board>\n<?readouts>\n<?captions>\n<?compare>\n<?style>\n<video>\n"},
    {"played", "<table>\nduration: <0.6 1.3>\n<?camera>\n<?marks2>\n<?dots>"},
    /* Seven rows of t, x and y, unevenly spaced, with a gap at 0.5 s. */
    {"table",
     "system: none\nsignals: {x: sin(<1 9>*t)}\npoints: {p: [x, 'sqrt(0.5 - t)']}|"
     "system: {type: data, file: t.csv}\nembedded: {t.csv: {content: [H4sIAAAAAAACAyvRqdCp5"
     "DLQAUIuAz0jHUMwbQykDYG0qY4OkDQDyhoBaUsdXZCwIVAapBwAN5060DsAAAA=]}}"},
    {"dots", "plots: [{y: {value: x, dots: true}}]\ntrails: tip|plots: [{x: x, y: x_dot}]"},
    {"mapped", "<constants>\n<?titles>\n<motion>\nduration: <0.1 0.3>\nmeasures: {m: <measure>}\n"
               "heatmap: {x: {path: parameters.g, from: 1, to: 9, count: <side>}, y: {path: "
               "parameters.k, from: 5, to: 50, count: <side>}, value: <cell>}"},
    {"side", "2|3|7"},
    {"cell", "m|m, scale: log|kinetic + m"},
    {"swept", "<constants>\n<?titles>\n<motion>\nduration: <0.3 0.6>\nmeasures: {m: <measure>}\n"
              "compare: {sweep: {parameters.g: {from: 1, to: 9, count: <runs count>}}}\n"
              "plots: [{x: g, y: m<?across>}]"},
    {"across", ", fit: true|, scale: log, x_scale: log|, theory: sqrt(g)"},
    {"measure", "{max: <signal>}|{rms: <signal>, from: 0.05}|{first: kinetic > <0 1>}|"
                "{count: sin(40*t) > 0}|{period: kinetic}|{final: <signal>}"},
    {"motion",
     "system: {type: pendulum, gravity: g, links: <+link><?modes>}\n<any method>|"
     "system: {type: pendulum, gravity: <0 20>, links: <+link>}\n<any method>|"
     "system: {type: acrobot, gravity: g, links: [<limb>, <limb>], control: <control>}\n<any "
     "method>|"
     "system: {type: acrobot, gravity: g, equations: short, goal: 1, links: [<limb>, "
     "{}]}\n<explicit>|"
     "system: {type: bead, gravity: g, wire: <wire>, <bead>}\n<any method>|"
     "system: {type: bead, gravity: g, wire: <wire>, <bead>, constraint: <constraint>}\n<explicit>|"
     "system: {type: chain, gravity: g, count: <count>, length: <0.02 1>, impact: <impact>}|"
     "system: {type: formula, start: {r: <0.6 2>, "
     "theta: <1 170>deg}, kinetic: (r'^2 + (r*theta')^2)/2, potential: k/2*(r - l)^2 - "
     "g*r*cos(theta)<?force>}\npoints: {bob: [r*sin(theta), -r*cos(theta)<?depth>]}\n"
     "<any method>|"
     "system: {type: mechanism, gravity: g, points: {O: {at: [0, 0], fixed: true}, A: {at: [<0.3 "
     "1>, "
     "<-1 1>], mass: 1}, B: {at: [<1.2 2>, <-1 1>], mass: <0.2 2>}}, rods: [[O, A]], "
     "<joint>}\nintegrator: {dt: <1 4>ms}|"
     "system: {type: mechanism, gravity: g, points: {P: {at: [0, <0.5 1>], mass: 1, radius: 0.1}, "
     "Q: {at: [<0.4 1>, 0.3], velocity: [<-4 0>, 0], mass: <0.2 2>, radius: 0.2}}, walls: {w: "
     "{ends: [[-9, <-2 0>], [9, 0]], restitution: <0 1>, dry_friction: <0 1>}}}\n"
     "integrator: {dt: <1 4>ms}|"
     "system: {type: formula, start: {y: <0.1 1>}, kinetic: y'^2/2, potential: g*y, events: "
     "{when: 0 > y, set: {y': -<0.7 1>*y'}}}\npoints: {ball: [t, y]}\n<any method>"},
    {"force", ", forces: {theta: -0.3*theta'}|, forces: {r: sin(9*t)}"},
    {"depth", ", sin(3*t)"},
    {"joint",
     "springs: {s: {ends: [A, B], stiffness: <5 90>}}|bodies: {b: {points: [A, B], mass: 1}}|"
     "strings: {s: {through: [A, B], restitution: <0 1>}}|"
     "strings: {s: {through: [A, B]}}, motors: {m: {turns: OA, speed: <-9 9> rad/s}}"},
    {"link", "{}|{angle: <angle>}|{angle: <angle>, length: <0.3 2>, mass: <0.5 3>, count: 2}|"
             "{angle: <angle>, velocity: <-2 2> rad/s, damping: <0 0.3>}"},
    {"modes", ", modes: 1|, modes: [{number: 1, amplitude: <angle>}]"},
    {"limb", "{}|{angle: <angle>, damping: <0 1>}|{angle: <angle>, center: middle, inertia: rod}"},
    {"control", "none|swing-up|{type: lqr, limit: 5}|{type: formula, torque: 'sign(omega2)'}|"
                "{type: schedule, steps: [{until: <0.01 1>, torque: <-3 3>}, {torque: 1}]}"},
    {"wire", "circle|{shape: ellipse, width: <1 4>}|{shape: line, to: [<0.1 2>, <-2 2>]}|cycloid|"
             "{shape: formula, y: 'cos(u)', to: <2 7>}|"
             "{shape: spline, points: [[0, <0 2>], [1, 0], [2, <0 1>], [3, 0]]}"},
    {"bead", "at: <0 1>|at: <0 1>, speed: <-3 3>, ends: release|at: 0.3, friction: <0 2>"},
    {"constraint", "none|spring|baumgarte|projection"},
    {"count", "1|2|7|30"},
    {"impact", "inelastic|{damping: <1 20>}"},
    {"angle", "<-180 180>deg|<-10 10>deg|180deg|0"},
    {"explicit", "integrator: {method: rk3, dt: <2 9>ms}|integrator: {method: rk2, dt: 3ms}|"
                 "integrator: {method: euler, dt: 1ms}|integrator: {dt: <2 12>ms}"},
    {"any method", "<explicit>|<explicit>|integrator: {method: midpoint, dt: 5ms}|"
                   "integrator: {method: gauss4, dt: <4 12>ms}"},

    {"time", "duration: <0.6 1.2>|duration: 0.6|timeline: [{until: 0.3}, <segment>, <segment>]|"
             "timeline: [<pause>, {until: 0.6, name: First}, <segment>, <pause>]"},
    {"segment", "<pause>|{from: <0 0.3>, until: <0.6 0.9>, speed: <0.7 4>, caption: <text>}"},
    {"pause", "{hold: <0.1 0.4>}|{hold: 0.3, caption: <text>}|{title: <text>, hold: 0.5}"},
    {"text", "Plain|'$\\frac{\\theta_1^2}{\\sqrt{g}}$ at {t:.2f} s'|'Drift {drift:+.1e}'|"
             "'A sentence that is long enough to need a second line, in all but the widest frame'"},
    {"titles", "title: <text>|title: <text>\nsubtitle: <text>"},
    {"captions", "captions: [{text: <text>, to: <0.1 0.5>}, {text: <text>, from: <0.5 0.6>}]"},
    {"readouts", "readouts: []|readouts: <+signal>"},
    {"signal", "t|energy|kinetic|drift|work|'log(kinetic)'|'1 / work'|'0 * t'"},
    {"colour", "auto|'#30c0ff'|'#ffffff'|'#000000'"},
    {"point", "tip|all"},

    {"exposure", "exposure: false|exposure: {<light>}|exposure: {<light>, sigma: <0.3 6>}"},
    {"light", "halo: <0 1>|fade: <0.02 2>|from: <0 0.3>, to: <0.3 0.9>|color_by: kinetic|"
              "color_by: {signal: <signal>, map: force}|lamps: [{point: <point>, color: <colour>}]|"
              "luminosity: <0 900>, reach: <1 8>|tone: film, stops: <-2 2>, grain: <0 1>"},
    {"camera", "camera: {follow: tip}|camera: {width: <0.5 9>}|"
               "camera: {center: [<-2 2>, <-2 2>], height: <1 9>}"},
    {"marks", "arrows: <+arrow>|trails: [{point: <point>, length: <0.01 2>}]|angles: true|"
              "labels: [{text: <text>, point: tip}, {text: <text>, at: [1, 0], to: 0.3}]"},
    {"marks2", "scale_bar: true|inset: <1 30>|inset: {zoom: 2, center: [0, -1]}|"
               "strobe: <0.05 0.5>|forces: {tension: <1 50>, key: false}"},
    {"arrow", "velocity|acceleration|weight|constraint|{type: velocity, point: tip, scale: <1 9>}"},

    {"shapes", "shapes: <+shape>"},
    {"shape",
     "{type: <segment shape>, ends: [[<-2 2>, 1], tip]}|"
     "{type: spring, ends: [tip, tip], tension: <signal>, label: <text>}|"
     "{type: circle, center: tip, radius: <0.01 2>, angle: t}|{type: block, center: [t, 0]}|"
     "{type: curve, y: 'sin(<1 30>*u - t)', dashed: true}|{type: curve, y: 1/(u - t)}"},
    {"segment shape", "rod|spring|line|arrow|wall"},
    {"board", "board: [<text>, '$$\\begin{pmatrix} a & b \\\\ c & d \\end{pmatrix}$$']|"
              "measures: {top: {max: kinetic}}\nboard: ['Peak {top:.2f}']"},

    {"plots", "plots: <+plot>"},
    {"plot", "{y: <+signal>}|{y: <signal>, <axes>}|{y: <+signal>, type: bars}|"
             "{x: <signal>, y: <signal>}|{x: potential, y: kinetic, section: 'sin(20 * t)'}"},
    {"axes", "scale: log|window: <0.05 1>|fit: true|min: <-9 0>, max: <1 9>|theory: 'exp(t)'|"
             "lines: [{y: 0, label: <text>}, {when: 't - 0.2 >= 0'}]|title: <text>"},
    {"compare", "compare: {<runs>}|compare: {<runs>, layout: grid}|"
                "compare: {<runs>, layout: grid, scales: separate}"},
    {"runs", "runs: [{label: A}, {add: {parameters.g: <0.001 1>}, color: <colour>}]|"
             "runs: [{show: false}, {set: {exposure: false}}, {}]|"
             "sweep: {parameters.g: {from: 1, to: 9, count: <runs count>}}"},
    {"runs count", "2|3|3|13|66"},
    {"style", "style: {theme: light}|style: {hide: <part>}|style: {background: <colour>}|"
              "style: {sizes: {title: <1 200>, link: <1 200>, bob: <1 200>, tick: <1 200>}}"},
    {"part", "linkage|text|plots"},
    {"video", "video: {size: <size>, fps: <fps><?effect>}"},
    {"size", "160x90|96x170|128x128|250x62|16x16"},
    {"fps", "5|<2 9>|30000/3003"},
    {"effect", ", blur: <0 1>|, transparent: true"},
};

static size_t random_below(uint64_t *seed, size_t count) { return random_bits(seed) % count; }

static void expand(uint64_t *seed, const char *name, size_t length, Buffer *out);

static void expand_mark(uint64_t *seed, const char *mark, size_t length, Buffer *out) {
    char *rest = NULL;
    const double low = strtod(mark, &rest);
    if (*mark == '?') {
        if (random_below(seed, 2)) expand(seed, mark + 1, length - 1, out);
    } else if (*mark == '+') {
        for (size_t i = 0, count = 1 + random_below(seed, 3); i < count; i++) {
            buffer_add(out, i ? ", " : "[");
            expand(seed, mark + 1, length - 1, out);
        }
        buffer_add(out, "]");
    } else if (rest > mark) {
        buffer_printf(out, "%.4g", random_between(seed, low, strtod(rest, NULL)));
    } else {
        expand(seed, mark, length, out);
    }
}

static void expand(uint64_t *seed, const char *name, size_t length, Buffer *out) {
    size_t rule = 0, count = 1;
    while (strncmp(rules[rule].name, name, length) != 0 || rules[rule].name[length]) {
        rule++;
        assert_true(rule < COUNT_OF(rules));
    }
    const char *text = rules[rule].choices;
    for (const char *c = text; *c; c++) count += *c == '|';
    for (size_t skip = random_below(seed, count); skip; skip--) text = strchr(text, '|') + 1;
    while (*text && *text != '|') {
        const size_t plain = strcspn(text, "<|");
        buffer_append(out, text, plain);
        text += plain;
        if (*text != '<') continue;
        const size_t mark = strcspn(text + 1, ">");
        expand_mark(seed, text + 1, mark, out);
        text += mark + 2;
    }
}

void random_scene(uint64_t *seed, Buffer *yaml) { expand(seed, "scene", strlen("scene"), yaml); }

/* Keeps one of the numbers that it is shown, each with the same chance. */
typedef struct NumberChoice {
    uint64_t *seed;
    size_t seen;
    const Field *field;
    char path[256];
} NumberChoice;

static void offer_struct(NumberChoice *choice, const Schema *schema, const void *bound,
                         const char *path);

static void offer_field(NumberChoice *choice, const Field *field, const void *value,
                        const char *path) {
    const Variant *variant = value;
    const List *list = value;
    char first[sizeof choice->path];
    if (field->type == FIELD_REAL || field->type == FIELD_POINT) {
        if (random_below(choice->seed, ++choice->seen)) return;
        choice->field = field;
        format_text(choice->path, sizeof choice->path, "%s", path);
    } else if (field->type == FIELD_MAPPING && ((const Origin *)value)->node) {
        offer_struct(choice, field->schema, value, path);
    } else if (field->type == FIELD_VARIANT && variant->schema) {
        offer_struct(choice, variant->schema, variant->params, path);
    } else if (field->type == FIELD_LIST && list->count) {
        format_text(first, sizeof first, "%s.1", path);
        offer_field(choice, field->item, list->items, first);
    }
}

static void offer_struct(NumberChoice *choice, const Schema *schema, const void *bound,
                         const char *path) {
    for (size_t i = 0; i < schema->count; i++) {
        const Field *field = &schema->fields[i];
        char inner[sizeof choice->path];
        format_text(inner, sizeof inner, "%s%s%s", path, *path ? "." : "", field->key);
        offer_field(choice, field, (const char *)bound + field->offset, inner);
    }
}

static double extreme_value(uint64_t *seed, Bounds bounds) {
    static const double sizes[] = {NUMBER_LIMIT, 1e40, 1e12, 1e-12, 1e-40, 1e-160, DBL_TRUE_MIN, 0};
    double value = sizes[random_below(seed, COUNT_OF(sizes))];
    if ((!bounds.limited || bounds.low < 0) && random_below(seed, 2)) value = -value;
    if (!bounds.limited) return value;
    return clamp(value, bounds.above ? nextafter(bounds.low, INFINITY) : bounds.low, bounds.high);
}

void random_extreme(uint64_t *seed, const Scene *scene, Buffer *assignment) {
    NumberChoice choice = {.seed = seed};
    offer_struct(&choice, &scene_schema, &scene->spec, "");
    const Field *field = choice.field;
    assert_non_null(field);
    const double value = extreme_value(seed, field->bounds);
    const char *unit = field->dimension == DIM_ANGLE              ? " rad"
                       : field->dimension == DIM_ANGULAR_VELOCITY ? " rad/s"
                                                                  : "";
    if (field->type == FIELD_POINT)
        buffer_printf(assignment, "%s=[%.17g, %.17g]", choice.path, value,
                      extreme_value(seed, field->bounds));
    else
        buffer_printf(assignment, "%s=%.17g%s", choice.path, value, unit);
}
