#include "base/format.h"
#include "support/text_fixture.h"
#include "text/maths/maths.h"

#include <string.h>

static void scripts_are_small_and_clear_of_each_other(void **state) {
    TextFixture *fixture = *state;
    draw(fixture, "$x_1^2$", usual);
    assert_between(glyph(fixture, 1).size / glyph(fixture, 0).size, 0.6, 0.8);
    assert_between(glyph(fixture, 1).y, -0.6 * SIZE, -0.3 * SIZE);
    assert_between(glyph(fixture, 2).y, 0.1 * SIZE, 0.4 * SIZE);
    assert_true(item(fixture, 1)->bounds.y1 < item(fixture, 2)->bounds.y0);
}

static void a_fraction_is_centred_on_its_bar(void **state) {
    TextFixture *fixture = *state;
    draw(fixture, "$\\frac{8}{808}-$", usual);
    const Box over = item(fixture, 0)->bounds, bar = item(fixture, 4)->bounds;
    assert_true(over.y1 < bar.y0 && bar.y1 < item(fixture, 2)->bounds.y0);
    assert_close(box_centre(over).x, box_centre(bar).x, 1);
    assert_close(box_centre(bar).y, box_centre(item(fixture, 5)->bounds).y, 1);
}

static void brackets_roots_and_accents_cover_their_contents(void **state) {
    TextFixture *fixture = *state;
    draw(fixture, "$\\left(\\dfrac{1}{2}\\right.$", usual);
    assert_close(item(fixture, 3)->bounds.y0, ink(fixture).y0, 2);
    assert_close(item(fixture, 3)->bounds.y1, ink(fixture).y1, 2);
    assert_true(item(fixture, 3)->bounds.x1 < item(fixture, 2)->bounds.x0);
    draw(fixture, "$\\sqrt{b}$", usual);
    assert_true(item(fixture, 2)->bounds.y1 < item(fixture, 0)->bounds.y0);
    assert_true(item(fixture, 2)->bounds.x1 > item(fixture, 0)->bounds.x1);
    draw(fixture, "$\\ddot\\theta$", usual);
    assert_int_equal(fixture->list.count, 2);
    assert_true(box_centre(item(fixture, 1)->bounds).y < item(fixture, 0)->bounds.y0 - 3);
}

static void operators_get_space_and_signs_do_not(void **state) {
    TextFixture *fixture = *state;
    const double tight = draw(fixture, "$1{-}2$", usual).width;
    assert_between(draw(fixture, "$1-2$", usual).width - tight, 0.3 * SIZE, 0.6 * SIZE);
    assert_close(draw(fixture, "$-12$", usual).width, tight, 0.01);
    assert_close(draw(fixture, "$1 −  2$", usual).width, draw(fixture, "$1-2$", usual).width, 0);
}

static void append_glyphs(const TextFixture *fixture, Buffer *out) {
    for (size_t i = 0; i < fixture->list.count; i++) {
        const DrawItem *drawn = item(fixture, i);
        buffer_printf(out, "%u at %.0f %.0f; ", drawn->kind == DRAW_GLYPH ? drawn->glyph.index : 0,
                      drawn->bounds.x0, drawn->bounds.y0);
    }
}

static bool look_alike(TextFixture *fixture, const char *a, const char *b) {
    Buffer looks[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        Diag diag = {0};
        text_check(fixture->typesetter, placed(i ? b : a), &diag);
        assert_no_errors(&diag);
        diag_free(&diag);
        draw(fixture, i ? b : a, usual);
        append_glyphs(fixture, &looks[i]);
    }
    const bool alike = !strcmp(buffer_text(&looks[0]), buffer_text(&looks[1]));
    for (size_t i = 0; i < 2; i++) buffer_free(&looks[i]);
    return alike;
}

static void other_spellings_set_the_same(void **state) {
    static const char *const pairs[][2] = {
        {"${a+1 \\over b}$", "$\\frac{a+1}{b}$"},
        {"${\\rm d}x$", "$\\mathrm{d}x$"},
        {"$\\binom nk$", "${n \\choose k}$"},
        {"$ x^2 $", "\\(x^2\\)"},
        {"\\[\\sum_i\\]", "$$ \\sum_i $$"},
        {"$θ\u0307 ẋ² ≤ π₁$", "$\\dot\\theta \\dot x^2 \\le \\pi_1$"},
        {"$\\begin{array}[t]{*{20}{c}}a&b\\end{array}$", "$\\begin{matrix}a&b\\end{matrix}$"},
        {"$\\set{x|x<1}$", "$\\{\\,x\\mid x<1\\,\\}$"},
        {"$f'$", "$f^\\prime$"},
        {"$a \\not= b$", "$a \\ne b$"},
        {"$a \\textcolor{red}{+} b$", "$a + b$"},
        {"$1, \\dots + \\dots + n$", "$1, \\cdots + \\cdots + n$"},
        {"$\\SI{9.8e-3}{\\kilo\\metre\\per\\second\\squared}$",
         "$9.8\\times10^{-3}\\,\\mathrm{km\\,s^{-2}}$"},
        {"$\\si{kg.m/s^2}$", "$\\mathrm{kg\\,m/s^2}$"},
        {"$\\dv[2]{x}{t}$", "$\\frac{\\mathrm{d}^2x}{\\mathrm{d}t^2}$"},
        {"$\\pdv{q}$", "$\\frac{\\partial}{\\partial q}$"},
        {"$\\def\\p#1#2{(#1,#2)}\\p a{bc}$", "$(a,bc)$"},
        {"$\\newcommand{\\e}[2][x]{#1^#2}\\e2\\e[y]3$", "$x^2y^3$"},
        {"$\\let\\old\\vec\\renewcommand{\\vec}[1]{\\old{\\bf#1}}\\vec a$", "$\\vec{\\mathbf a}$"},
        {"$\\DeclareMathOperator{\\sn}{sn}\\sn u$", "$\\operatorname{sn}u$"},
        {"$$a &= b \\\\ &= c$$", "\\begin{align*} a &= b \\\\ &= c \\\\ \\end{align*}"},
        {"$x % why\n+ 5%$", "$x + 5\\%$"},
        {"$\\text{if $x$}$", "$\\text{if }x$"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (!look_alike(*state, pairs[i][0], pairs[i][1])) fail_msg("%s", pairs[i][0]);
}

static void every_alphabet_has_its_own_letters(void **state) {
    static const char *const letters[] = {
        "$L$",          "$\\mathrm L$",   "$\\mathbf L$", "$\\bm L$",    "$\\mathcal L$",
        "$\\mathbb L$", "$\\mathfrak L$", "$\\mathsf L$", "$\\mathtt L$"};
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        for (size_t k = 0; k < i; k++) assert_false(look_alike(*state, letters[i], letters[k]));
    assert_int_equal(styled_character('h', (Letters){0}), 0x210E);
    assert_int_equal(styled_character(0x3C9, (Letters){ALPHABET_MATHS, true}), 0x1D74E);
    assert_int_equal(styled_character('R', (Letters){ALPHABET_BLACKBOARD, false}), 0x211D);
}

static void rows_and_columns_line_up(void **state) {
    TextFixture *fixture = *state;
    draw(fixture, "$\\begin{array}{lcr}1&1&1\\\\111&111&111\\end{array}$", usual);
    assert_close(glyph(fixture, 0).x, glyph(fixture, 3).x, 0.01);
    assert_close(glyph(fixture, 1).x, glyph(fixture, 7).x, 0.01);
    assert_close(glyph(fixture, 2).x, glyph(fixture, 11).x, 0.01);
    assert_between(glyph(fixture, 3).y - glyph(fixture, 0).y, 1.1 * SIZE, 1.6 * SIZE);
    draw(fixture, "$\\begin{aligned}a&=1\\\\bb&=22\\end{aligned}$", usual);
    assert_close(glyph(fixture, 1).x, glyph(fixture, 5).x, 0.01);
    const double spaced = glyph(fixture, 1).x - glyph(fixture, 0).x;
    draw(fixture, "$a=1$", usual);
    assert_close(glyph(fixture, 1).x - glyph(fixture, 0).x, spaced, 0.01);
}

static void brackets_and_braces_reach_any_length(void **state) {
    TextFixture *fixture = *state;
    for (int ems = 1; ems < 30; ems += 3) {
        char text[96];
        format_text(text, sizeof text, "$\\left\\{\\vcenter{\\rule{0em}{%dem}}\\right.$", ems);
        const TextBlock block = draw(fixture, text, usual);
        assert_between(box_height(ink(fixture)) / (block.ascent + block.descent), 0.88, 1.1);
        format_text(text, sizeof text, "$\\underbrace{\\hspace{%dem}}$", ems);
        const double width = draw(fixture, text, usual).width;
        assert_close(box_width(ink(fixture)), width, 3);
        assert_between(width / SIZE, 0.8 * ems, 1.25 * ems + 1);
    }
}

static void a_phantom_takes_room_and_draws_nothing(void **state) {
    TextFixture *fixture = *state;
    const TextBlock seen = draw(fixture, "$\\frac{ab}{c}$", usual);
    const TextBlock unseen = draw(fixture, "$\\phantom{\\frac{ab}{c}}$", usual);
    assert_int_equal(fixture->list.count, 0);
    assert_memory_equal(&seen, &unseen, sizeof seen);
    assert_between(draw(fixture, "$a\\hphantom{\\quad}\\smash{}$", usual).ascent, 0, SIZE);
}

static void display_lines_keep_apart(void **state) {
    TextFixture *fixture = *state;
    draw(fixture, "$$\\frac{g}{l}$$\n$$\\frac{g}{l}$$", usual);
    assert_true(item(fixture, 3)->bounds.y0 - item(fixture, 1)->bounds.y1 > 0.3 * SIZE);
}

static void a_scene_has_its_own_macros_and_colours(void **state) {
    (void)state;
    const TextMacro macros[] = {{placed("T"), placed("\\textcolor{series2}{#1}")},
                                {placed("loop"), placed("x\\loop")}};
    const TextSetup setup = {.macros = macros,
                             .macro_count = 2,
                             .colours = {{"series2", {0, 1, 0, 1}}},
                             .colour_count = 1};
    Diag diag = {0};
    TextFixture own = {.typesetter = typesetter_create_with(&setup, &diag)};
    draw(&own, "$a\\T b^2\\color[RGB]{0,0,255}c$", usual);
    const Colour want[] = {{1, 1, 1, 1}, {0, 1, 0, 1}, {1, 1, 1, 1}, {0, 0, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(want); i++)
        assert_memory_equal(&item(&own, i)->colour, &want[i], sizeof *want);
    assert_false(text_check(own.typesetter, placed("ab $\\loop$"), &diag));
    assert_reported(&diag, "1:5: error: macros expand to more than the limit of 100000 tokens");
    typesetter_destroy(own.typesetter);
    draw_free(&own.list);
    diag_free(&diag);
}

static void a_font_without_maths_is_not_used_for_it(void **state) {
    TextFixture *fixture = *state;
    Diag diag = {0};
    Typesetter *other =
        typesetter_create_with(&(TextSetup){.maths_font = placed("Monospace")}, &diag);
    assert_reported(&diag, "\"Monospace\" is not a maths font");
    assert_close(text_set(other, "$x$", usual)->width, draw(fixture, "$x$", usual).width, 0);
    typesetter_destroy(other);
    diag_free(&diag);
}

/* Each takes one of a few forms of argument. */
static void try_command(void *context, const char *name, size_t length) {
    static const char *const forms[] = {"{a}{b}{c}{d}",
                                        "(",
                                        "{red}{red}{a}",
                                        "{1em}{1em}",
                                        "{\\x}{a}",
                                        "(x\\right)",
                                        "{cases}a\\end{cases}",
                                        "(){}{}ab",
                                        "65",
                                        "|a|",
                                        "}",
                                        " a",
                                        "{c}x\\end{c}"};
    TextFixture *fixture = context;
    if (length > 4 && (!strncmp(name, "egroup", length) || !strncmp(name, "endgroup", length)))
        return;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char text[96];
        Diag diag = {0};
        format_text(text, sizeof text, "$x\\%.*s%s$", (int)length, name, forms[i]);
        const bool accepted = text_check(fixture->typesetter, placed(text), &diag);
        diag_free(&diag);
        if (!accepted) continue;
        assert_between(draw(fixture, text, usual).width, 0.3 * SIZE, 20 * SIZE);
        return;
    }
    fail_msg("\\%.*s", (int)length, name);
}

static void every_command_sets(void **state) { maths_visit_commands(try_command, *state); }

static void tex_is_never_drawn_raw_in_silence(void **state) {
    TextFixture *fixture = *state;
    static const char *const cases[][2] = {
        {"at \\theta = 0", "1:4: warning: \\theta is outside maths"},
        {"so $x^2", "1:4: warning: this $ opens no maths"},
        {"$x_1$2", "this $ opens no maths"},
        {"\\(x", "\\( is outside maths"},
        {"\\begin{cases} x", "\\begin is outside maths"},
        {"$E = {energy:.2f}$", "1:6: warning: this text takes no live values"},
        {"$5 or $10, in C:\\Users", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diag diag = {0};
        assert_true(text_check(fixture->typesetter, placed(cases[i][0]), &diag));
        assert_int_equal(diag.count, cases[i][1] != NULL);
        if (cases[i][1]) assert_reported(&diag, cases[i][1]);
        diag_free(&diag);
    }
}

static void faulty_maths_is_placed(void **state) {
    TextFixture *fixture = *state;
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
        {"$\\begin{pmatrx}a\\end{pmatrx}$", "did you mean pmatrix?"},
        {"$\\begin{cases}a\\end{array}$", "1:2: error: \\begin{cases} has no \\end{cases}"},
        {"$\\begin{array}{q}a\\end{array}$", "q does not describe a column"},
        {"$\\color{nope}x$", "1:9: error: unknown colour \"nope\""},
        {"$\\hspace{101em}$", "longer than the limit of 100 em"},
        {"$\\kern x$", "\\kern lacks a length"},
        {"$a \\over b \\over c$", "a second fraction"},
        {"$\\ce{H2O}$", "\\ce is not supported"},
        {"$\\bbox{x}$", "define it under \"macros\""},
        {"$\\\\theta$", "write each backslash once"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diag diag = {0};
        assert_false(text_check(fixture->typesetter, placed(cases[i][0]), &diag));
        assert_reported(&diag, cases[i][1]);
        diag_free(&diag);
    }
}

static bool accepts_repeated(TextFixture *fixture, const char *opener, const char *closer,
                             size_t count) {
    Buffer text = {0};
    Diag diag = {0};
    buffer_add(&text, "$");
    for (size_t i = 0; i < count; i++) buffer_add(&text, opener);
    buffer_add(&text, "x");
    for (size_t i = 0; i < count; i++) buffer_add(&text, closer);
    buffer_add(&text, "$");
    const bool accepted = text_check(fixture->typesetter, placed(text.data), &diag);
    buffer_free(&text);
    diag_free(&diag);
    return accepted;
}

static void limits_hold_at_their_edges(void **state) {
    TextFixture *fixture = *state;
    assert_true(accepts_repeated(fixture, "{", "}", MATHS_DEPTH_LIMIT - 1));
    assert_false(accepts_repeated(fixture, "{", "}", MATHS_DEPTH_LIMIT));
    assert_false(accepts_repeated(fixture, "\\dot ", "", 1000));
    assert_false(accepts_repeated(
        fixture, "\\left(\\rule{0em}{99em}\\middle|\\middle|\\middle|\\middle|\\middle|\\right)",
        "", 140));
    assert_true(accepts_repeated(fixture, "x", "", TEXT_LIMIT - 3));
    assert_false(accepts_repeated(fixture, "x", "", TEXT_LIMIT - 2));
}

static void jumbled_maths_is_set_or_refused(void **state) {
    TextFixture *fixture = *state;
    static const char *const parts[] = {"{",
                                        "}",
                                        "^",
                                        "_",
                                        "'",
                                        "x",
                                        "1",
                                        "$",
                                        "\\",
                                        "\\frac",
                                        "\\sqrt",
                                        "[",
                                        "]",
                                        "\\left",
                                        "\\right",
                                        "\\big",
                                        "&",
                                        "\\\\",
                                        "\\over",
                                        "\\begin{cases}",
                                        "\\end{cases}",
                                        "\\def",
                                        "#",
                                        "\\SI",
                                        "\\middle",
                                        "\\not",
                                        "\\mathbf",
                                        ".",
                                        "\\text",
                                        "\\sum",
                                        "\\limits",
                                        "\\,",
                                        "\\vec",
                                        "=",
                                        "\xE2\x88"};
    uint64_t seed = 3;
    size_t accepted = 0;
    for (int round = 0; round < 4000; round++) {
        Buffer text = {0}, plain = {0};
        Diag diag = {0};
        buffer_add(&text, "$");
        for (uint64_t n = 1 + random_bits(&seed) % 6; n; n--)
            buffer_add(&text, parts[random_bits(&seed) % COUNT_OF(parts)]);
        buffer_add(&text, "$");
        const bool ok = text_check(fixture->typesetter, placed(text.data), &diag);
        assert_int_equal(ok, diag_ok(&diag));
        accepted += ok;
        assert_between(draw(fixture, text.data, usual).width, 0, 50 * SIZE);
        text_to_plain(text.data, &plain);
        buffer_free(&text);
        buffer_free(&plain);
        diag_free(&diag);
    }
    assert_between((double)accepted, 400, 3600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_are_small_and_clear_of_each_other),
        cmocka_unit_test(a_fraction_is_centred_on_its_bar),
        cmocka_unit_test(brackets_roots_and_accents_cover_their_contents),
        cmocka_unit_test(operators_get_space_and_signs_do_not),
        cmocka_unit_test(other_spellings_set_the_same),
        cmocka_unit_test(every_alphabet_has_its_own_letters),
        cmocka_unit_test(rows_and_columns_line_up),
        cmocka_unit_test(brackets_and_braces_reach_any_length),
        cmocka_unit_test(a_phantom_takes_room_and_draws_nothing),
        cmocka_unit_test(display_lines_keep_apart),
        cmocka_unit_test(a_scene_has_its_own_macros_and_colours),
        cmocka_unit_test(a_font_without_maths_is_not_used_for_it),
        cmocka_unit_test(every_command_sets),
        cmocka_unit_test(tex_is_never_drawn_raw_in_silence),
        cmocka_unit_test(faulty_maths_is_placed),
        cmocka_unit_test(limits_hold_at_their_edges),
        cmocka_unit_test(jumbled_maths_is_set_or_refused),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
