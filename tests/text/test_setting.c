#include "draw/item.h"
#include "support/check.h"
#include "text/cache.h"
#include "text/maths/maths.h"
#include "text/text.h"

#include <stdio.h>
#include <string.h>

#define SIZE 40

typedef struct Desk {
    Typesetter *typesetter;
    DrawList list;
} Desk;

static const Source source = {"scene.yaml", ""};
static const TextStyle usual = {.size = SIZE};

static Text placed(const char *text) { return (Text){text, {&source, 1, 1}}; }

static int open_desk(void **state) {
    static Desk desk;
    Diag diag = {0};
    desk.typesetter = typesetter_create((Text){0}, &diag);
    *state = &desk;
    return !desk.typesetter;
}

static int close_desk(void **state) {
    Desk *desk = *state;
    typesetter_destroy(desk->typesetter);
    draw_free(&desk->list);
    return 0;
}

static TextBlock draw_at(Desk *desk, const char *text, TextStyle style, Vec2 at, double scale) {
    assert_true(typesetter_next_frame(desk->typesetter));
    draw_begin(&desk->list, scale, (Colour){0});
    const TextBlock *block = text_set(desk->typesetter, text, style);
    text_draw(desk->typesetter, &desk->list, block, at, (Colour){1, 1, 1, 1});
    return *block;
}

static TextBlock draw(Desk *desk, const char *text, TextStyle style) {
    return draw_at(desk, text, style, (Vec2){0, 0}, 1);
}

static const DrawItem *item(const Desk *desk, size_t index) {
    assert_true(index < desk->list.count);
    return &desk->list.items[index];
}

static Glyph glyph(const Desk *desk, size_t index) {
    assert_int_equal(item(desk, index)->kind, DRAW_GLYPH);
    return item(desk, index)->glyph;
}

static Box ink(const Desk *desk) {
    Box box = BOX_EMPTY;
    for (size_t i = 0; i < desk->list.count; i++) box = box_union(box, item(desk, i)->bounds);
    return box;
}

/* The coverage of a glyph's mask in square pixels, and its centre. */
static double weigh(Glyph g, Vec2 *centre) {
    double sum = 0;
    Vec2 moment = {0, 0};
    for (int32_t y = 0; y < g.mask->height; y++) {
        for (int32_t x = 0; x < g.mask->width; x++) {
            const double cover = g.mask->pixels[y * g.mask->stride + x] / 255.0;
            sum += cover;
            moment = vec_step(moment, (Vec2){g.mask_x + x, g.mask_y + y}, cover);
        }
    }
    *centre = vec_scale(moment, 1 / sum);
    return sum;
}

static void masks_follow_position_and_scale(void **state) {
    Desk *desk = *state;
    Vec2 first, centre;
    draw(desk, "O", usual);
    const double area = weigh(glyph(desk, 0), &first);
    assert_between(area, 0.08 * SIZE * SIZE, 0.3 * SIZE * SIZE);
    for (int i = -10; i <= 10; i++) {
        const Vec2 at = {0.13 * i, -0.17 * i};
        draw_at(desk, "O", usual, at, 1);
        assert_close(weigh(glyph(desk, 0), &centre), area, 0.01 * area);
        assert_close(centre.x - first.x, at.x, 0.15);
        assert_close(centre.y - first.y, at.y, 0.15);
    }
    draw_at(desk, "O", usual, (Vec2){0, 0}, 20);
    assert_close(weigh(glyph(desk, 0), &centre), 400 * area, 8 * area);
}

static void a_clock_changes_only_its_changed_digits(void **state) {
    Desk *desk = *state;
    Glyph before[8];
    uint64_t ids[8];
    const TextBlock first = draw(desk, "$t$ = 11.17 s", usual);
    assert_int_equal(desk->list.count, 8);
    for (size_t i = 0; i < 8; i++) before[i] = glyph(desk, i), ids[i] = before[i].mask->id;
    const TextBlock second = draw(desk, "$t$ = 10.47 s", usual);
    assert_memory_equal(&first, &second, sizeof first);
    for (size_t i = 0; i < 8; i++) {
        const bool changed = i == 3 || i == 5;
        assert_int_equal(glyph(desk, i).mask->id != ids[i], changed);
        assert_true(changed || glyph(desk, i).x == before[i].x);
    }
}

static void long_text_wraps_evenly(void **state) {
    Desk *desk = *state;
    const char *text = "nn nn nn nn nn nn nn nn";
    const double whole = draw(desk, text, usual).width;
    const TextBlock block =
        draw(desk, text, (TextStyle){.size = SIZE, .max_width = 0.9 * whole, .max_lines = 3});
    assert_int_equal(block.lines, 2);
    assert_close(block.size, SIZE, 0);
    assert_close(block.width, draw(desk, "nn nn nn nn", usual).width, 0.01);
}

static void newlines_are_honoured(void **state) {
    Desk *desk = *state;
    assert_int_equal(draw(desk, "a\n\nb\n", usual).lines, 3);
    assert_close(glyph(desk, 1).y, 2.5 * SIZE, 0.01);
    assert_int_equal(draw(desk, "", usual).lines, 0);
}

static void a_long_equation_breaks_between_terms(void **state) {
    Desk *desk = *state;
    const char *text = "$a+b+c+d=(e+f+g+h)$";
    const double whole = draw(desk, text, usual).width;
    const TextBlock block =
        draw(desk, text, (TextStyle){.size = SIZE, .max_width = 0.6 * whole, .max_lines = 2});
    assert_close(block.size, SIZE, 0);
    assert_close(glyph(desk, 7).y, 0, 0);
    assert_close(glyph(desk, 8).y, block.last_baseline, 0.01);
    assert_int_equal(block.lines, 2);
}

static void text_always_fits_its_box(void **state) {
    Desk *desk = *state;
    static const char *const words[] = {
        "a ", "pendulum ", "Wwwwwwwwwwwwwwwwww", "$\\frac{\\dot x^2}{g_1}$ ",
        "\n", "$a+b=c$, ", "1.5×10⁻⁹ ",          "\xFF\t"};
    uint64_t seed = 7;
    for (int round = 0; round < 200; round++) {
        Buffer text = {0};
        buffer_add(&text, "I ");
        for (uint64_t n = random_bits(&seed) % 14; n; n--)
            buffer_add(&text, words[random_bits(&seed) % COUNT_OF(words)]);
        const TextStyle style = {SIZE,
                                 round % 2,
                                 (TextAlign)(round % 3),
                                 random_between(&seed, 100, 900),
                                 random_between(&seed, 30, 200),
                                 (size_t)round % 4};
        const TextBlock block = draw(desk, buffer_text(&text), style);
        assert_between(block.width, 0, style.max_width + 1e-9);
        assert_between(block.ascent + block.descent, 0, style.max_height + 1e-9);
        const double left = -block.width * style.align / 2, slack = 2.5;
        const Box box = ink(desk);
        assert_between(box.x0, left - slack, left + block.width);
        assert_between(box.x1, left, left + block.width + slack);
        assert_between(box.y0, -block.ascent - slack, 0);
        assert_between(box.y1, -block.ascent, block.descent + slack);
        buffer_free(&text);
    }
}

static void markup_and_formats_stay_text(void **state) {
    Desk *desk = *state;
    draw(desk, "<b>%s&$->", usual);
    assert_int_equal(desk->list.count, 9);
    draw(desk, "$\\nope$", usual);
    assert_int_equal(desk->list.count, 7);
}

static bool can_set(Desk *desk, const char *text) {
    Diag diag = {0};
    assert_true(text_check(desk->typesetter, placed(text), &diag));
    const bool whole = !diag.count;
    diag_free(&diag);
    return whole;
}

static void hebrew_runs_leftward_and_maths_within_it_does_not(void **state) {
    Desk *desk = *state;
    if (!can_set(desk, "אב")) skip();
    static const char *const parts[] = {"ב", "−", "1", "$x$", "$=$", "$y$", "א"};
    uint32_t want[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        draw(desk, parts[i], usual);
        want[i] = glyph(desk, 0).index;
    }
    draw(desk, "א $x=y$ −1 ב", usual);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_int_equal(glyph(desk, i).index, want[i]);
        assert_true(!i || glyph(desk, i).x > glyph(desk, i - 1).x);
    }
}

static void japanese_wraps_without_spaces(void **state) {
    Desk *desk = *state;
    if (!can_set(desk, "二重振り子の運動")) skip();
    const TextBlock block = draw(desk, "二重振り子の運動",
                                 (TextStyle){.size = SIZE, .max_width = 6 * SIZE, .max_lines = 2});
    assert_int_equal(block.lines, 2);
    assert_close(block.width, 4 * SIZE, 4);
}

static void what_is_missing_is_named(void **state) {
    Desk *desk = *state;
    Diag diag = {0};
    assert_true(text_check(desk->typesetter, placed("ab \U0010FFF0"), &diag));
    assert_reported(&diag, "1:4: warning: no installed font has");
    assert_reported(&diag, "U+10FFF0");
    typesetter_destroy(typesetter_create(placed("Monospace"), &diag));
    assert_int_equal(diag.count, 1);
    Typesetter *other = typesetter_create(placed("No Such Family"), &diag);
    assert_reported(&diag, "the font \"No Such Family\" is not installed");
    assert_close(text_set(other, "Marey", usual)->width, draw(desk, "Marey", usual).width, 0);
    typesetter_destroy(other);
    diag_free(&diag);
}

static void scripts_are_small_and_clear_of_each_other(void **state) {
    Desk *desk = *state;
    draw(desk, "$x_1^2$", usual);
    assert_between(glyph(desk, 1).size, 0.6 * SIZE, 0.8 * SIZE);
    assert_between(glyph(desk, 1).y, -0.6 * SIZE, -0.3 * SIZE);
    assert_between(glyph(desk, 2).y, 0.1 * SIZE, 0.4 * SIZE);
    assert_true(item(desk, 1)->bounds.y1 < item(desk, 2)->bounds.y0);
}

static void a_fraction_is_centred_on_its_bar(void **state) {
    Desk *desk = *state;
    draw(desk, "$\\frac{8}{808}-$", usual);
    const Box over = item(desk, 0)->bounds, bar = item(desk, 4)->bounds;
    assert_true(over.y1 < bar.y0 && bar.y1 < item(desk, 2)->bounds.y0);
    assert_close(box_centre(over).x, box_centre(bar).x, 1);
    assert_close(box_centre(bar).y, box_centre(item(desk, 5)->bounds).y, 1);
}

static void brackets_roots_and_accents_cover_their_contents(void **state) {
    Desk *desk = *state;
    draw(desk, "$\\left(\\dfrac{1}{2}\\right.$", usual);
    assert_close(item(desk, 3)->bounds.y0, ink(desk).y0, 2);
    assert_close(item(desk, 3)->bounds.y1, ink(desk).y1, 2);
    assert_true(item(desk, 3)->bounds.x1 < item(desk, 2)->bounds.x0);
    draw(desk, "$\\sqrt{b}$", usual);
    assert_true(item(desk, 1)->bounds.y0 < item(desk, 0)->bounds.y0 - 3);
    assert_true(item(desk, 1)->bounds.x1 > item(desk, 0)->bounds.x1);
    draw(desk, "$\\ddot\\theta$", usual);
    assert_int_equal(desk->list.count, 3);
    assert_true(box_centre(item(desk, 1)->bounds).y < item(desk, 0)->bounds.y0 - 3);
}

static void operators_get_space_and_signs_do_not(void **state) {
    Desk *desk = *state;
    const double tight = draw(desk, "$1{-}2$", usual).width;
    assert_between(draw(desk, "$1-2$", usual).width - tight, 0.3 * SIZE, 0.5 * SIZE);
    assert_close(draw(desk, "$-12$", usual).width, tight, 0.01);
    assert_close(draw(desk, "$1 −  2$", usual).width, draw(desk, "$1-2$", usual).width, 0);
}

static void every_command_sets_and_is_in_the_manual(void **state) {
    Desk *desk = *state;
    static char manual[1 << 15];
    FILE *file = fopen(SOURCE_DIR "/docs/text.md", "r");
    assert_non_null(file);
    assert_true(fread(manual, 1, sizeof manual - 1, file) > 0);
    fclose(file);
    for (const TexCommand *c = maths_commands; c < maths_commands + maths_command_count; c++) {
        Buffer text = {0};
        Diag diag = {0};
        buffer_printf(&text, "$\\%s%s$", c->name,
                      c->kind == TERM_FENCED ? "(x\\right)"
                      : c->kind == TERM_BIG  ? "["
                                             : "{a}{b}");
        text_check(desk->typesetter, placed(text.data), &diag);
        assert_no_errors(&diag);
        draw(desk, text.data, usual);
        assert_between((double)desk->list.count, 1, 8);
        buffer_clear(&text);
        buffer_printf(&text, "\\%s", c->name);
        if (c->kind != TERM_BIG || c->role == ROLE_ORDINARY) assert_contains(manual, text.data);
        buffer_free(&text);
        diag_free(&diag);
    }
}

static void faulty_maths_is_placed(void **state) {
    Desk *desk = *state;
    static const char *const cases[][2] = {
        {"é $a \\thet$", "1:6: error: unknown maths command \\thet"},
        {"$\\lamda$", "did you mean \\lambda?"},
        {"$\\sinx$", "did you mean \\sin x?"},
        {"$x^{2$", "1:4: error: this { is never closed"},
        {"$x}$", "1:3: error: this } closes nothing"},
        {"$x^$", "1:3: error: ^ lacks"},
        {"$\\frac{a}$", "1:2: error: \\frac lacks"},
        {"$x_1_2$", "1:5: error: a second subscript"},
        {"$\\left(x$", "\\left has no \\right"},
        {"$x\\right)$", "\\right has no \\left"},
        {"$\\left x\\right)$", "a bracket must follow"},
        {"$\\text{\\pi}$", "a command cannot stand among words"},
        {"$\\\\theta$", "write each backslash once"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diag diag = {0};
        assert_false(text_check(desk->typesetter, placed(cases[i][0]), &diag));
        assert_reported(&diag, cases[i][1]);
        diag_free(&diag);
    }
}

static bool accepts_repeated(Desk *desk, const char *opener, const char *closer, size_t count) {
    Buffer text = {0};
    Diag diag = {0};
    buffer_add(&text, "$");
    for (size_t i = 0; i < count; i++) buffer_add(&text, opener);
    buffer_add(&text, "x");
    for (size_t i = 0; i < count; i++) buffer_add(&text, closer);
    buffer_add(&text, "$");
    const bool accepted = text_check(desk->typesetter, placed(text.data), &diag);
    buffer_free(&text);
    diag_free(&diag);
    return accepted;
}

static void limits_hold_at_their_edges(void **state) {
    Desk *desk = *state;
    assert_true(accepts_repeated(desk, "{", "}", MATHS_DEPTH_LIMIT - 1));
    assert_false(accepts_repeated(desk, "{", "}", MATHS_DEPTH_LIMIT));
    assert_false(accepts_repeated(desk, "\\dot ", "", 1000));
    assert_true(accepts_repeated(desk, "x", "", TEXT_LIMIT - 3));
    assert_false(accepts_repeated(desk, "x", "", TEXT_LIMIT - 2));
}

static void jumbled_maths_is_set_or_refused(void **state) {
    Desk *desk = *state;
    static const char *const parts[] = {
        "{",  "}",      "^",      "_",        "'",   "x",      "1",       "$",
        "\\", "\\frac", "\\sqrt", "[",        "]",   "\\left", "\\right", "\\big",
        ".",  "\\text", "\\sum",  "\\limits", "\\,", "\\vec",  "=",       "\xE2\x88"};
    uint64_t seed = 3;
    size_t accepted = 0;
    for (int round = 0; round < 4000; round++) {
        Buffer text = {0}, plain = {0};
        Diag diag = {0};
        buffer_add(&text, "$");
        for (uint64_t n = 1 + random_bits(&seed) % 6; n; n--)
            buffer_add(&text, parts[random_bits(&seed) % COUNT_OF(parts)]);
        buffer_add(&text, "$");
        const bool sound = text_check(desk->typesetter, placed(text.data), &diag);
        assert_int_equal(sound, diag_ok(&diag));
        accepted += sound;
        assert_between(draw(desk, text.data, usual).width, 0, 50 * SIZE);
        text_to_plain(text.data, &plain);
        buffer_free(&text);
        buffer_free(&plain);
        diag_free(&diag);
    }
    assert_between((double)accepted, 400, 3600);
}

static void a_cache_stays_within_its_budget_and_keeps_what_is_used(void **state) {
    (void)state;
    static Cache cache;
    const void *kept = cache_add(&cache, "kept", 4, 100);
    for (int frame = 0; frame < 10000; frame++) {
        assert_ptr_equal(cache_find(&cache, "kept", 4), kept);
        assert_null(cache_find(&cache, &frame, sizeof frame));
        assert_non_null(cache_add(&cache, &frame, sizeof frame, 100));
        cache_next_frame(&cache, 20000);
        assert_true(cache.bytes <= 20000);
    }
    cache_free(&cache);
    assert_int_equal(cache.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_follow_position_and_scale),
        cmocka_unit_test(a_clock_changes_only_its_changed_digits),
        cmocka_unit_test(long_text_wraps_evenly),
        cmocka_unit_test(newlines_are_honoured),
        cmocka_unit_test(a_long_equation_breaks_between_terms),
        cmocka_unit_test(text_always_fits_its_box),
        cmocka_unit_test(markup_and_formats_stay_text),
        cmocka_unit_test(hebrew_runs_leftward_and_maths_within_it_does_not),
        cmocka_unit_test(japanese_wraps_without_spaces),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(scripts_are_small_and_clear_of_each_other),
        cmocka_unit_test(a_fraction_is_centred_on_its_bar),
        cmocka_unit_test(brackets_roots_and_accents_cover_their_contents),
        cmocka_unit_test(operators_get_space_and_signs_do_not),
        cmocka_unit_test(every_command_sets_and_is_in_the_manual),
        cmocka_unit_test(faulty_maths_is_placed),
        cmocka_unit_test(limits_hold_at_their_edges),
        cmocka_unit_test(jumbled_maths_is_set_or_refused),
        cmocka_unit_test(a_cache_stays_within_its_budget_and_keeps_what_is_used),
    };
    return cmocka_run_group_tests(tests, open_desk, close_desk);
}
