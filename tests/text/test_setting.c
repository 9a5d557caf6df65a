#include "support/text_fixture.h"
#include "text/cache.h"
#include "text/face.h"

#include <string.h>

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
    TextFixture *fixture = *state;
    Vec2 first, centre;
    draw(fixture, "O", usual);
    const double area = weigh(glyph(fixture, 0), &first);
    assert_between(area, 0.08 * SIZE * SIZE, 0.3 * SIZE * SIZE);
    for (int i = -10; i <= 10; i++) {
        const Vec2 at = {0.13 * i, -0.17 * i};
        draw_at(fixture, "O", usual, at, 1);
        assert_close(weigh(glyph(fixture, 0), &centre), area, 0.01 * area);
        assert_close(centre.x - first.x, at.x, 0.15);
        assert_close(centre.y - first.y, at.y, 0.15);
    }
    draw_at(fixture, "O", usual, (Vec2){0, 0}, 20);
    assert_close(weigh(glyph(fixture, 0), &centre), 400 * area, 8 * area);
}

static void a_clock_changes_only_its_changed_digits(void **state) {
    TextFixture *fixture = *state;
    Glyph before[8];
    uint64_t ids[8];
    const TextBlock first = draw(fixture, "$t$ = 11.17 s", usual);
    assert_int_equal(fixture->list.count, 8);
    for (size_t i = 0; i < 8; i++) before[i] = glyph(fixture, i), ids[i] = before[i].mask->id;
    const TextBlock second = draw(fixture, "$t$ = 10.47 s", usual);
    assert_memory_equal(&first, &second, sizeof first);
    for (size_t i = 0; i < 8; i++) {
        const bool changed = i == 3 || i == 5;
        assert_int_equal(glyph(fixture, i).mask->id != ids[i], changed);
        assert_true(changed || glyph(fixture, i).x == before[i].x);
    }
}

static void long_text_wraps_evenly(void **state) {
    TextFixture *fixture = *state;
    const char *text = "nn nn nn nn nn nn nn nn";
    const double whole = draw(fixture, text, usual).width;
    const TextBlock block =
        draw(fixture, text, (TextStyle){.size = SIZE, .max_width = 0.9 * whole, .max_lines = 3});
    assert_int_equal(block.lines, 2);
    assert_close(block.size, SIZE, 0);
    assert_close(block.width, draw(fixture, "nn nn nn nn", usual).width, 0.01);
}

static void newlines_are_honoured(void **state) {
    TextFixture *fixture = *state;
    assert_int_equal(draw(fixture, "a\n\nb\n", usual).lines, 3);
    assert_close(glyph(fixture, 1).y, 2.5 * SIZE, 0.01);
    assert_int_equal(draw(fixture, "", usual).lines, 0);
}

static void a_long_equation_breaks_between_terms(void **state) {
    TextFixture *fixture = *state;
    const char *text = "$a+b+c+d=(e+f+g+h)$";
    const double whole = draw(fixture, text, usual).width;
    const TextBlock block =
        draw(fixture, text, (TextStyle){.size = SIZE, .max_width = 0.6 * whole, .max_lines = 2});
    assert_close(block.size, SIZE, 0);
    assert_close(glyph(fixture, 7).y, 0, 0);
    assert_close(glyph(fixture, 8).y, block.last_baseline, 0.01);
    assert_int_equal(block.lines, 2);
}

static void text_always_fits_its_box(void **state) {
    TextFixture *fixture = *state;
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
        const TextBlock block = draw(fixture, buffer_text(&text), style);
        assert_between(block.width, 0, style.max_width + 1e-9);
        assert_between(block.ascent + block.descent, 0, style.max_height + 1e-9);
        const double left = -block.width * style.align / 2, slack = 2.5;
        const Box box = ink(fixture);
        assert_between(box.x0, left - slack, left + block.width);
        assert_between(box.x1, left, left + block.width + slack);
        assert_between(box.y0, -block.ascent - slack, 0);
        assert_between(box.y1, -block.ascent, block.descent + slack);
        buffer_free(&text);
    }
}

static void markup_and_formats_stay_text(void **state) {
    TextFixture *fixture = *state;
    draw(fixture, "<b>%s&$->", usual);
    assert_int_equal(fixture->list.count, 9);
    draw(fixture, "$\\nope$", usual);
    assert_int_equal(fixture->list.count, 7);
}

static bool can_set(TextFixture *fixture, const char *text) {
    Diag diag = {0};
    assert_true(text_check(fixture->typesetter, placed(text), &diag));
    const bool whole = !diag.count;
    diag_free(&diag);
    return whole;
}

static void hebrew_runs_leftward_and_maths_within_it_does_not(void **state) {
    TextFixture *fixture = *state;
    if (!can_set(fixture, "אב")) skip();
    static const char *const parts[] = {"ב", "−", "1", "$x$", "$=$", "$y$", "א"};
    uint32_t want[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        draw(fixture, parts[i], usual);
        want[i] = glyph(fixture, 0).index;
    }
    draw(fixture, "א $x=y$ −1 ב", usual);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_int_equal(glyph(fixture, i).index, want[i]);
        assert_true(!i || glyph(fixture, i).x > glyph(fixture, i - 1).x);
    }
}

static void japanese_wraps_without_spaces(void **state) {
    TextFixture *fixture = *state;
    if (!can_set(fixture, "二重振り子の運動")) skip();
    const TextBlock block = draw(fixture, "二重振り子の運動",
                                 (TextStyle){.size = SIZE, .max_width = 6 * SIZE, .max_lines = 2});
    assert_int_equal(block.lines, 2);
    assert_close(block.width, 4 * SIZE, 4);
}

static void what_is_missing_is_named(void **state) {
    TextFixture *fixture = *state;
    Diag diag = {0};
    assert_true(text_check(fixture->typesetter, placed("ab \U0010FFF0"), &diag));
    assert_reported(&diag, "1:4: warning: no installed font has");
    assert_reported(&diag, "U+10FFF0");
    typesetter_destroy(typesetter_create(placed("Monospace"), &diag));
    assert_int_equal(diag.count, 1);
    Typesetter *other = typesetter_create(placed("No Such Family"), &diag);
    assert_reported(&diag, "the font \"No Such Family\" is not installed");
    assert_close(text_set(other, "Marey", usual)->width, draw(fixture, "Marey", usual).width, 0);
    typesetter_destroy(other);
    diag_free(&diag);
}

static void an_accent_typed_after_a_greek_letter_clears_it(void **state) {
    TextFixture *fixture = *state;
    for (int strong = 0; strong < 2; strong++) {
        draw(fixture, "θ\u0307", (TextStyle){.size = SIZE, .strong = strong});
        const Box letter = item(fixture, 0)->bounds, dot = item(fixture, 1)->bounds;
        assert_true(dot.y1 <= letter.y0 + 1);
        assert_close(box_centre(dot).x, box_centre(letter).x, 2);
    }
}

static uint64_t face_for(const char *language, const char *text) {
    Diag diag = {0};
    TextFixture own = {
        .typesetter = typesetter_create_with(&(TextSetup){.language = {.text = language}}, &diag)};
    draw(&own, text, usual);
    const uint64_t id = glyph(&own, 0).mask->id;
    typesetter_destroy(own.typesetter);
    draw_free(&own.list);
    return id;
}

static void chinese_and_japanese_get_their_own_forms(void **state) {
    if (!can_set(*state, "直の")) skip();
    if (face_for("ja", "直") == face_for("zh-CN", "直")) skip(); /* one font serves both */
    assert_true(face_for(NULL, "直角") == face_for("zh-Hans", "直"));
    assert_true(face_for(NULL, "直の") == face_for("ja", "直"));
    assert_true(face_for("de", "直角") == face_for("zh-CN", "直"));
}

static void an_emoji_is_drawn_whole(void **state) {
    TextFixture *fixture = *state;
    if (!can_set(fixture, "💡")) skip();
    draw(fixture, "💡", usual);
    assert_int_equal(fixture->list.count, 1);
    if (item(fixture, 0)->kind == DRAW_GLYPH) skip(); /* the font has outlines */
    assert_between(box_height(ink(fixture)), 0.8 * SIZE, 1.4 * SIZE);
    assert_between(ink(fixture).y0, -1.2 * SIZE, -0.6 * SIZE);
}

static void glyphs_know_their_characters_and_fonts_their_files(void **state) {
    TextFixture *fixture = *state;
    draw(fixture, "7 $\\theta$", usual);
    assert_string_equal(face_glyph_text(glyph(fixture, 0).face, glyph(fixture, 0).index), "7");
    assert_string_equal(face_glyph_text(glyph(fixture, 1).face, glyph(fixture, 1).index), "θ");
    static const char *const families[] = {NULL, NULL, "Monospace"};
    uint64_t prints[3];
    for (size_t i = 0; i < 3; i++) {
        Diag diag = {0};
        Typesetter *typesetter = typesetter_create(placed(families[i]), &diag);
        prints[i] = typesetter_fingerprint(typesetter);
        typesetter_destroy(typesetter);
    }
    assert_true(prints[0] == prints[1] && prints[0] != prints[2]);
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
        cmocka_unit_test(an_accent_typed_after_a_greek_letter_clears_it),
        cmocka_unit_test(chinese_and_japanese_get_their_own_forms),
        cmocka_unit_test(an_emoji_is_drawn_whole),
        cmocka_unit_test(glyphs_know_their_characters_and_fonts_their_files),
        cmocka_unit_test(a_cache_stays_within_its_budget_and_keeps_what_is_used),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
