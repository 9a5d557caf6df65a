/* In random scenes and four shapes of frame, no two texts overlap, nothing leaves the frame, and no
 * type is too small, unless the scene is warned that it does not fit. */
#include "support/check.h"
#include "support/rendered_scene.h"
#include "text/text_log.h"
#include "view/layout/room.h"

#include <stdlib.h>
#include <string.h>

enum { SCENES = 24 }; /* MAREY_LAYOUTS asks for another number */

static size_t below(uint64_t *seed, size_t limit) { return (size_t)(random_bits(seed) % limit); }

#define PICK(seed, ...) pick(seed, WORDS(__VA_ARGS__))

static const char *pick(uint64_t *seed, const char *const *choices) {
    size_t count = 1;
    while (choices[count]) count++;
    return choices[below(seed, count)];
}

static void add_sentence(uint64_t *seed, size_t most, Buffer *out) {
    buffer_add(out, "'Then");
    for (size_t n = below(seed, most); n; n--)
        buffer_add(out, PICK(seed, " the", " pendulum", " swings", " unpredictably", " by",
                             " {energy:.2f} J", " $\\dot\\theta_1^2$", " $\\frac{g}{l}$",
                             " $E = {kinetic:.1f}$"));
    buffer_add(out, "'");
}

static void add_board(uint64_t *seed, Buffer *out) {
    buffer_add(out, "board:\n");
    for (size_t n = 1 + below(seed, 4); n; n--) {
        buffer_add(out, "  - ");
        if (below(seed, 2))
            add_sentence(seed, 10, out);
        else
            buffer_add(out, PICK(seed, "'$$\\ddot\\theta + \\frac{g}{l}\\sin\\theta = 0$$'",
                                 "'$$M = \\begin{pmatrix} 2 & \\cos\\Delta \\\\ \\cos\\Delta & 1 "
                                 "\\end{pmatrix}$$'",
                                 "'$$T = \\tfrac12 m_1 v_1^2 + \\tfrac12 m_2 (v_1^2 + v_2^2 + 2 "
                                 "v_1 v_2 \\cos\\Delta)$$'"));
        buffer_add(out, "\n");
    }
}

static void add_list(uint64_t *seed, const char *key, size_t count, const char *const *choices,
                     Buffer *out) {
    buffer_printf(out, "%s: [", key);
    while (count--) buffer_printf(out, "%s, ", pick(seed, choices));
    buffer_add(out, "]\n");
}

static void write_scene(uint64_t seed, Buffer *out) {
    buffer_printf(out,
                  "duration: 1\nexposure: false\nintegrator: {dt: 5ms, warn: false}\n"
                  "system: {type: pendulum, links: [{angle: %s}, {}]}\n",
                  PICK(&seed, "2deg", "40deg", "90deg", "170deg"));
    static const char *const texts[] = {"title", "subtitle", "label"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (below(&seed, 3) <= i / 2) continue;
        buffer_printf(out, "%s: ", texts[i]);
        if (i < 2) add_sentence(&seed, 9, out);
        buffer_add(out, i < 2 ? "\n" : "Row $m_2$ = 3 kg\n");
    }
    if (below(&seed, 2)) add_board(&seed, out);
    add_list(&seed, "plots", below(&seed, 5),
             WORDS("theta1", "{y: [kinetic, potential]}", "{x: theta1, y: omega1}",
                   "{y: tension1, title: Force in the upper link}"),
             out);
    add_list(&seed, "readouts", below(&seed, 5), WORDS("t", "energy", "drift", "omega2"), out);
    add_list(&seed, "arrows", below(&seed, 3), WORDS("velocity", "weight", "constraint"), out);
    buffer_add(out, "captions: [");
    for (size_t n = below(&seed, 3); n; n--) add_sentence(&seed, 16, out), buffer_add(out, ", ");
    buffer_add(out, "]\n");
    buffer_add(out, PICK(&seed, "", "", "", "inset: {zoom: 3}\nscale_bar: true\n",
                         "compare: {sweep: {system.links.2.mass: [1, 2, 3]}}\n",
                         "compare: {sweep: {system.links.2.mass: {from: 1, to: 2, count: 8}}}\n",
                         "compare: {sweep: {system.links.2.mass: {from: 1, to: 2, count: 20}}}\n",
                         "compare: {layout: grid, sweep: {system.links.2.mass: [1, 2, 3, 4]}}\n",
                         "compare: {layout: grid, sweep: {system.links.2.mass: [1, 2], "
                         "system.gravity: [5, 9, 12]}}\n"));
    buffer_add(out, PICK(&seed, "", "", "timeline: [{speed: 0.5}]\n"));
    buffer_add(out,
               PICK(&seed, "", "", "", "", "style: {stage: 0.4}\n", "style: {hide: linkage}\n"));
}

static bool warned_of_fit(const Diag *diag) {
    for (size_t i = 0; i < diag->count; i++)
        if (strstr(diag->messages[i].cause, "does not fit")) return true;
    return false;
}

/* Counts the faults, and prints them. */
static size_t find_faults(const DrawList *list, Box frame, bool fits) {
    size_t faults = 0;
    for (const DrawnText *a = drawn_texts; a < drawn_texts + drawn_text_count; a++) {
        const Box ink = box_grow(a->ink, -1.5); /* a glyph's mask has a rim */
        const char *fault = NULL;
        if (ink.x0 < frame.x0 || ink.y0 < frame.y0 || ink.x1 > frame.x1 || ink.y1 > frame.y1)
            fault = "the edge";
        if (fits && a->size < SMALLEST_TYPE - 0.3) fault = "the least size";
        for (const DrawnText *b = drawn_texts; fits && b < a; b++)
            if (!box_is_empty(box_intersect(ink, box_grow(b->ink, -1.5)))) fault = b->words;
        if (fault)
            print_error("\"%s\" of %.1f px, at (%.0f, %.0f), meets %s\n", a->words, a->size, ink.x0,
                        ink.y0, fault);
        faults += fault != NULL;
    }
    for (const DrawItem *item = list->items; item < list->items + list->count; item++) {
        const Box b = item->bounds;
        faults += b.x0 < frame.x0 || b.y0 < frame.y0 || b.x1 > frame.x1 || b.y1 > frame.y1;
    }
    return faults;
}

static bool expose_nothing(void *context, size_t exposure, const LightSample *samples,
                           size_t count) {
    (void)context, (void)exposure, (void)samples, (void)count;
    return true;
}

static void clear_nothing(void *context) { (void)context; }

static size_t try_shape(Clip *clip, Size shape, size_t *fitting) {
    Diag diag = {0};
    DrawList list = {0};
    const Framing framing = framing_of(shape);
    assert_true(clip_arrange(clip, &framing.arrangement, NULL, &diag));
    const bool fits = !warned_of_fit(&diag);
    const int64_t last = timeline_frame_count(clip->timeline) - 1;
    size_t faults = 0;
    for (int64_t frame = last / 3; frame <= last; frame += last - last / 3) {
        const Moment moment = timeline_moment(clip->timeline, frame);
        assert_true(view_advance(clip->view, &moment,
                                 &(LightSink){.expose = expose_nothing, .clear = clear_nothing},
                                 NULL, &diag));
        assert_true(framing_draw(&framing, clip, false, &list, &diag));
        faults += find_faults(&list, (Box){0, 0, shape.width, shape.height}, fits);
    }
    if (faults) print_error("at %dx%d\n", shape.width, shape.height);
    *fitting += fits;
    draw_free(&list);
    diag_free(&diag);
    return faults;
}

static void random_scenes_are_tidy(void **state) {
    (void)state;
    static const Size shapes[] = {{1920, 1080}, {1440, 1080}, {1080, 1080}, {1080, 1920}};
    const char *asked = getenv("MAREY_LAYOUTS"); /* NOLINT(concurrency-mt-unsafe): one thread */
    const size_t count = asked ? strtoul(asked, NULL, 10) : SCENES;
    size_t untidy = 0, fitting = 0;
    static const uint64_t hard_seeds[] = {41, 103,
                                          111}; /* tall maths in a title, wrapped headings */
    for (size_t n = 0; n < count; n++) {
        const uint64_t seed = n < COUNT_OF(hard_seeds) ? hard_seeds[n] : n;
        Buffer yaml = {0};
        Diag diag = {0};
        write_scene(random_bits(&(uint64_t){seed}), &yaml);
        Scene *scene = scene_from_text(yaml.data, NULL);
        Clip *clip = clip_create(scene, NULL, &diag);
        assert_no_errors(&diag);
        size_t faults = 0;
        for (size_t i = 0; i < COUNT_OF(shapes); i++)
            faults += try_shape(clip, shapes[i], &fitting);
        if (faults) print_error("# scene %d\n%s\n", (int)seed, yaml.data);
        untidy += faults > 0;
        clip_destroy(clip);
        scene_release(scene);
        buffer_free(&yaml);
        diag_free(&diag);
    }
    print_message("%zu of %zu layouts fit\n", fitting, count * COUNT_OF(shapes));
    assert_int_equal(untidy, 0);
    assert_true(fitting >= 3 * count); /* a warning is no way round the test */
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_scenes_are_tidy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
