#include "base/format.h"
#include "support/check.h"
#include "support/scenes.h"

#include <string.h>

#define BASE "system: pendulum\n"

static Scene *with(const char *set) { return scene_from_text(BASE, SETS(set)); }

static void only_the_system_is_required(void **state) {
    (void)state;
    Scene *scene = scene_from_text(BASE, NULL);
    const SceneSpec *spec = &scene->spec;
    assert_close(spec->duration, 20, 0);
    assert_int_equal(spec->video.size.width, 1920);
    assert_int_equal(spec->still.size.height, 1080);
    assert_int_equal(spec->exposure_switch, SWITCH_ON);
    assert_int_equal(spec->inset_switch, SWITCH_OFF);
    assert_int_equal(spec->strobe_switch, SWITCH_OFF);
    assert_int_equal(spec->scale_bar, SCALE_BAR_OFF);
    assert_int_equal(spec->readouts.count, 1);
    assert_null(spec->title.text);
    assert_false(is_set(spec->camera.width));
    assert_false(scene->compared);
    assert_int_equal(scene->run_count, 1);
    assert_null(scene->runs[0].label);
    scene_release(scene);
}

static void duration_follows_the_timeline_and_the_system(void **state) {
    (void)state;
    const struct {
        const char *yaml;
        double duration;
    } cases[] = {{BASE "timeline: [{until: 7}, {from: 2, until: 3}]", 7},
                 {BASE "timeline: [{until: 7}]\nduration: 9", 9},
                 {BASE "timeline: [{hold: 2}, {speed: 2}]", 20},
                 {BASE "duration: 1.5 min", 90},
                 {"system: chain", NAN},
                 {"system: chain\ncompare: {sweep: {system.type: [chain, bead]}}", 20}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = scene_from_text(cases[i].yaml, NULL);
        assert_true(scene->spec.duration == cases[i].duration ||
                    (!is_set(scene->spec.duration) && !is_set(cases[i].duration)));
        scene_release(scene);
    }
}

static void spellings_of_one_scene_agree(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {BASE "integrator: {dt: 5e-4}", BASE "integrator: {dt: .0005}"},
        {BASE "integrator: {dt: 5e-4}", BASE "integrator: {dt: 0.5 ms}"},
        {BASE "integrator: {dt: 5e-4}", BASE "integrator: {dt: '1/2000 s'}"},
        {BASE "camera: {center: [0,0.35]}", "SYSTEM: Pendulum\nCamera: {Centre: [0, 35 cm]}"},
        {BASE "exposure: {color: '#ff0000'}", BASE "exposure: {Colour: RED}"},
        {BASE "exposure: {color: '#11aaff'}", BASE "exposure: {color: \"#1AF\"}"},
        {BASE "exposure: {color_by: {signal: t}}", BASE "exposure: {colour_by: t}"},
        {BASE "exposure: false\nangles: true", BASE "exposure: off\nangles: Yes"},
        {BASE "inset: true\nstrobe: 0.1", BASE "inset: {zoom: 20}\nstrobe: {}"},
        {BASE "still: {dpi: 72}", BASE "still:\n\u00A0\u00A0dpi: 72"},
        {BASE "plots: energy", BASE "plots: [{y: [{value: energy}]}]"},
        {BASE "video: {size: 720p}", BASE "video: {size: 1280 × 720}"},
        {BASE "title: a b", "--- # one document\n" BASE "title: >\n  a\n  b\n...\n---\n"},
        {BASE "title: '5'", "{\"system\": {\"type\": \"pendulum\"}, \"title\": !!str 5}"},
        {"system: {type: pendulum, links: [{mass: 2, count: 2}, {mass: 2, length: 3}]}",
         "system:\n  type: pendulum\n  links: [&a {mass: 2}, *a, {<<: [*a, {mass: 5, length: 9}], "
         "length: 3}]"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_loads_alike(scene_from_text(pairs[i][0], NULL), scene_from_text(pairs[i][1], NULL));
}

static void text_stays_text(void **state) {
    (void)state;
    static const char *const titles[] = {"no",   "a < b & c", "null", "~",     "1e3",
                                         "16:9", "0x10",      "9,81", "a#b é", "auto"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        char yaml[64];
        format_text(yaml, sizeof yaml, BASE "title: %s # a remark\n", titles[i]);
        Scene *scene = scene_from_text(yaml, NULL);
        assert_string_equal(scene->spec.title.text, titles[i]);
        scene_release(scene);
    }
}

static void text_is_located_at_its_first_character(void **state) {
    (void)state;
    Scene *scene = scene_from_text(
        BASE "title: &t \"é\"\nsubtitle: |\n  two\n  lines\ncaptions: [é振, 'b']", NULL);
    const Text texts[] = {scene->spec.title, scene->spec.subtitle,
                          LIST_ITEM(scene->spec.captions, CaptionSpec, 1)->text};
    const uint32_t places[][2] = {{2, 12}, {4, 3}, {6, 17}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(texts[i].where.line, places[i][0]);
        assert_int_equal(texts[i].where.column, places[i][1]);
    }
    assert_string_equal(scene->spec.subtitle.text, "two\nlines");
    scene_release(scene);
}

static void rates_are_exact(void **state) {
    (void)state;
    const struct {
        const char *set;
        Rate rate;
    } cases[] = {{"video.fps=30000/1001", {30000, 1001}},
                 {"video.fps=29.97", {30000, 1001}},
                 {"video.fps=59.94", {60000, 1001}},
                 {"video.fps=23.976", {24000, 1001}},
                 {"video.fps=2997/100", {2997, 100}},
                 {"video.fps=12.5", {25, 2}},
                 {"video.fps=1/3", {1, 3}},
                 {"video.fps=0.1", {1, 10}},
                 {"video.fps=50 Hz", {50, 1}},
                 {"video.fps=24.001", {24001, 1000}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = with(cases[i].set);
        assert_int_equal(scene->spec.video.fps.frames, cases[i].rate.frames);
        assert_int_equal(scene->spec.video.fps.seconds, cases[i].rate.seconds);
        scene_release(scene);
    }
}

static void stills_take_pixels_or_paper(void **state) {
    (void)state;
    const struct {
        const char *set;
        Size size;
    } cases[] = {{"still.size=A1", {9933, 7016}},
                 {"still.size=a4 portrait", {2480, 3508}},
                 {"still.size=letter", {3300, 2550}},
                 {"still.size=60x40 cm", {7087, 4724}},
                 {"still={size: 4x6in, dpi: 100}", {400, 600}},
                 {"still.size=4k", {3840, 2160}},
                 {"video.size=853x480", {853, 480}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = with(cases[i].set);
        assert_int_equal(scene->spec.still.size.width, cases[i].size.width);
        assert_int_equal(scene->spec.still.size.height, cases[i].size.height);
        scene_release(scene);
    }
}

static void faulty_values_get_place_cause_and_fix(void **state) {
    (void)state;
    static const Refusal refusals[] = {
        {"system:\n  type: pendulum\n  gravity: 9,81", ":3:", "comma", "9.81", NULL},
        {"system: {type: pendulum, links: [{angle: 90}]}", ":1:42:", "unit", "90deg", NULL},
        {"system: {type: pendulum, links: [{lenght: 1}]}", ":1:35:", "lenght", "\"length\"?", NULL},
        {"system: {type: pendulum, links: [{mass: 0}]}", ":1:41:", "cannot be 0", "kg", NULL},
        {"system: {type: pendulum, links: [{count: 1.5}]}", ":1:42:", "whole", "1 or 2", NULL},
        {"system: {type: pendulum, links: [{count: 1e12}]}", ":1:42:", "limit", "from 1", NULL},
        {"system: {type: pendulum, links: []}", ":1:33:", "too few", "at least 1", NULL},
        {"system: {type: pendulum, gravity: nan}", ":1:35:", "nan", "", NULL},
        {"system: {type: pendulum, gravity: 3 kg}", ":1:37:", "mass", "m/s", NULL},
        {"system: {type: pendulum, friction: 1}", ":1:26:", "friction", "type bead", NULL},
        {"system: {type: pendulum, angle: 0}", ":1:26:", "angle", "item of \"links\"", NULL},
        {"system: pendulm", ":1:9:", "pendulm", "\"pendulum\"?", NULL},
        {"system: {gravity: 1}", ":1:9:", "needs a \"type\"", "bead", NULL},
        {"sytem: bead", ":1:1:", "sytem", "\"system\"?", NULL},
        {"title: x", ":1:1:", "lacks \"system\"", "add", NULL},
        {"", ":1:1:", "lacks \"system\"", "add", NULL},
        {"- system", ":1:1:", "a list", "system:", NULL},
        {BASE "gravity: 1", ":2:1:", "gravity", "under \"system\"", NULL},
        {BASE "video.fps: 30", ":2:1:", "video.fps", "nest", NULL},
        {BASE "zzz: 1", ":2:1:", "zzz", "title, subtitle", NULL},
        {BASE "duration:", ":2:10:", "no value", "leave it out", NULL},
        {BASE "duration: ''", ":2:12:", "no value", "leave it out", NULL},
        {BASE "duration: [1, 2]", ":2:11:", "single value", "sweep", NULL},
        {BASE "duration: atuo", ":2:11:", "atuo", "\"auto\"?", NULL},
        {BASE "duration: 1e15", ":2:11:", "limit", "at most", NULL},
        {BASE "video: 60", ":2:8:", "a mapping", "size", NULL},
        {BASE "video: {fps: 0}", ":2:14:", "cannot be 0", "from", NULL},
        {BASE "video: {size: 0x480}", ":2:15:", "0x480", "a side", NULL},
        {BASE "video: {size: 99999999999x9}", ":2:15:", "limit", "32768", NULL},
        {BASE "video: {size: A1}", ":2:15:", "A1", "only a still", NULL},
        {BASE "video: {size: 16:9}", ":2:15:", "16:9", "1920x1080", NULL},
        {BASE "still: {size: A0, dpi: 1200}", ":2:15:", "32768", "700 dpi", NULL},
        {BASE "style: {background: ff0000}", ":2:21:", "ff0000", "\"#ff0000\"", NULL},
        {BASE "style: {theme: ligth}", ":2:16:", "ligth", "\"light\"?", NULL},
        {BASE "angles: 1", ":2:9:", "cannot be", "true or false", NULL},
        {BASE "camera: {center: [0,5, 1]}", ":2:18:", "two numbers", "with a point", NULL},
        {BASE "plots: [t, t, t, t, t]", ":2:21:", "limit of 4", "shorten", NULL},
        {BASE "plots: [{x: t}]", ":2:9:", "lacks \"y\"", "add", NULL},
        {BASE "marey: 2\nnovelty: 1", ":2:8:", "format 2", "newer", NULL}};
    assert_refusals(refusals, COUNT_OF(refusals));
}

static void all_faults_come_at_once_with_defaults_in_their_place(void **state) {
    (void)state;
    Diag diag = {0};
    Scene *scene = scene_try("system: {type: pendulum, gravity: 9,81, links: [{mass: -1}, 5, {}]}\n"
                             "duration: never\nduration: 3\nvideo: {fsp: 30, size: big}\n"
                             "captions: [{from: 1}, {text: a, from: 3, to: 2}, kept]\n"
                             "exposure: {from: 2, to: 1}\n",
                             NULL, &diag);
    assert_int_equal(diag.count, 10);
    assert_non_null(scene);
    assert_close(scene->spec.duration, 20, 0);
    assert_int_equal(scene->spec.video.size.width, 1920);
    assert_close(scene->spec.exposure.from, 0, 0);
    assert_int_equal(scene->spec.captions.count, 1);
    assert_string_equal(LIST_ITEM(scene->spec.captions, CaptionSpec, 0)->text.text, "kept");
    scene_release(scene);
    diag_free(&diag);
}

static void keys_without_effect_warn(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {BASE "title: Chaos #3", "ends at \"Chaos\""},
        {BASE "points: {a: [0,5, 1]}", "could be a decimal comma"},
        {BASE "parameters: {end: 2}\nstrobe: {to: end}", "is the keyword"},
        {BASE "title: null", "read as the text"},
        {BASE "signals: {a: 'x1'' + x2'}", "read as one: x1' + x2"},
        {BASE "compare: {layout: grid}", "no effect without runs"},
        {BASE "compare: {columns: 2, runs: [a, b]}", "no effect on an overlay"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diag diag = {0};
        scene_release(scene_try(cases[i][0], NULL, &diag));
        assert_no_errors(&diag);
        assert_reported(&diag, cases[i][1]);
        diag_free(&diag);
    }
}

static void colours_take_the_forms_of_css(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t rgba;
    } cases[] = {{"steelblue", 0x4682B4FF},
                 {"Rebecca Purple", 0x663399FF},
                 {"#418cf0ff", 0x418CF0FF},
                 {"#f838", 0xFF883388},
                 {"“#f83”", 0xFF8833FF},
                 {"transparent", 0},
                 {"rgb(65, 140, 240)", 0x418CF0FF},
                 {"RGBA(65,140,240,0.2)", 0x418CF033},
                 {"rgb(100% 0% 20% / 40%)", 0xFF003366},
                 {"hsl(270, 50%, 40%)", 0x663399FF},
                 {"hsla(-0.25turn 50% 40% / 0.2)", 0x66339933},
                 {"hsl(120deg 100% 25.1%)", 0x008000FF},
                 {"hwb(270 20% 40%)", 0x663399FF}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char set[80];
        format_text(set, sizeof set, "compare.runs={color: '%s'}", cases[i].text);
        Scene *scene = with(set);
        const Colour c = scene->runs[0].colour;
        assert_int_equal(lroundf(c.r * 255) << 24 | lroundf(c.g * 255) << 16 |
                             lroundf(c.b * 255) << 8 | lroundf(c.a * 255),
                         cases[i].rgba);
        scene_release(scene);
    }
    static const Refusal refusals[] = {
        {BASE, "--set", "cannot be", "255", "exposure.color=rgb(300, 0, 0)"},
        {BASE, "--set", "cannot be", "#rrggbb", "exposure.color=#12345"},
        {BASE, "--set", "cannot be", "steelblue", "exposure.color=stelblue"}};
    assert_refusals(refusals, COUNT_OF(refusals));
}

static void pasted_and_generated_text_is_read(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"{“system”: {“type”: “pendulum”, links: {angle: „–20deg“}}, style: {theme: ‘light’}, "
         "inset: “false”, plots: “energy”}",
         "{system: {type: pendulum, links: {angle: -20deg}}, style: {theme: light}, plots: "
         "energy}"},
        {"system: “bead”\nvideo: {fps: 29.97 fps, size: 640 × 480 pixels}\ntitle: “Chaos”",
         "system: bead\nvideo: {fps: 30000/1001, size: 640x480}\ntitle: '“Chaos”'"},
        {"{\"title\":\"\\ud83d\\ude00\\uD835\\uDF03!\",\"system\":\"bead\",\"subtitle\": "
         "'\\ud83d\\uDE00'}",
         "{title: 😀𝜃!, system: bead, subtitle: \"\\\\ud83d\\\\uDE00\"}"},
        {"system: bead\nparameters: {<<: {m: 1}, M: 2}", "system: bead\nparameters: {M: 2, m: 1}"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_loads_alike(scene_from_text(pairs[i][0], NULL), scene_from_text(pairs[i][1], NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_system_is_required),
        cmocka_unit_test(duration_follows_the_timeline_and_the_system),
        cmocka_unit_test(spellings_of_one_scene_agree),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(text_is_located_at_its_first_character),
        cmocka_unit_test(rates_are_exact),
        cmocka_unit_test(stills_take_pixels_or_paper),
        cmocka_unit_test(faulty_values_get_place_cause_and_fix),
        cmocka_unit_test(all_faults_come_at_once_with_defaults_in_their_place),
        cmocka_unit_test(keys_without_effect_warn),
        cmocka_unit_test(colours_take_the_forms_of_css),
        cmocka_unit_test(pasted_and_generated_text_is_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
