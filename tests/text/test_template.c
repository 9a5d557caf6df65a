#include "support/check.h"
#include "text/template.h"
#include "text/text.h"

#include <string.h>

static const Source source = {"scene.yaml", ""};

static Text placed(const char *text) { return (Text){text, {&source, 1, 1}}; }

static void assert_written(double value, const char *spec, const char *want) {
    Diag diag = {0};
    Buffer out = {0};
    NumberFormat format = {.precision = -1};
    assert_true(!spec || number_format_parse(placed(spec), &format, &diag));
    number_write(&out, value, format);
    assert_string_equal(buffer_text(&out), want);
    buffer_free(&out);
}

static void numbers_are_written_for_readers(void **state) {
    (void)state;
    assert_written(23.1, ".2f", "23.10");
    assert_written(-1.5, ".1f", "−1.5");
    assert_written(-0.001, ".2f", "0.00");
    assert_written(-0.0, "+.1f", "+0.0");
    assert_written(-1.23e-9, ".1e", "−1.2×10⁻⁹");
    assert_written(9.99e11, ".0e", "1×10¹²");
    assert_written(0, ".1e", "0.0");
    assert_written(2, ".3g", "2.00");
    assert_written(999.6, ".3g", "1.00×10³");
    assert_written(99.96, ".3g", "100");
    assert_written(9.9996e-5, ".3g", "0.000100");
    assert_written(-9.6, ".0g", "−1×10¹");
    assert_written(123, NULL, "123");
    assert_written(12345, NULL, "1.23×10⁴");
    assert_written(9.6, "d", "10");
    assert_written(0.256, ".1%", "25.6%");
    assert_written(1e300, ".1f", "1.0×10³⁰⁰");
    assert_written(NAN, ".2f", "–");
    assert_written(-INFINITY, ".2f", "−∞");
}

static void unknown_formats_are_refused(void **state) {
    (void)state;
    static const char *const formats[] = {"",    "2f", ".f",   ".2s",
                                          ".2d", "%n", ".18f", ".99999999999999999999f"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Diag diag = {0};
        NumberFormat format;
        assert_false(number_format_parse(placed(formats[i]), &format, &diag));
        assert_int_equal(diag.errors, 1);
        diag_free(&diag);
    }
}

/* With every value 5, or in powers of ten -5e-9, as a reader sees it. */
static void assert_reads(const char *text, const char *want) {
    Arena arena = {0};
    Diag diag = {0};
    Template template;
    Buffer filled = {0}, plain = {0};
    assert_true(template_parse(&arena, placed(text), &template, &diag));
    for (size_t i = 0; i < template.count; i++) {
        buffer_add(&filled, template.parts[i].literal);
        if (template.parts[i].formula.text)
            template_write_value(&filled, &template.parts[i],
                                 template.parts[i].format.style == 'e' ? -5e-9 : 5);
    }
    text_to_plain(buffer_text(&filled), &plain);
    assert_string_equal(buffer_text(&plain), want);
    buffer_free(&filled);
    buffer_free(&plain);
    arena_free(&arena);
}

static void values_stand_outside_maths(void **state) {
    (void)state;
    assert_reads("$d_0 e^{2t}$ is {separation:.1f} m", "d₀e²ᵗ is 5.0 m");
    assert_reads("{{t}} is {t:d}}}", "{t} is 5}");
    assert_reads("$x_1=${x1:d}", "x₁ =5");
    assert_reads("costs ${t:d}, or \\${t:d}", "costs $5, or $5");
    assert_reads("100%s <b> }", "100%s <b> }");
    assert_reads("", "");
}

static void values_stand_in_maths_if_they_have_a_precision(void **state) {
    (void)state;
    assert_reads("$E = {energy:.2f}$ J", "E = 5.00 J");
    assert_reads("$\\frac{a_b_c:.0f}{x} + {y:+.1e}$", "5/x + −5.0 × 10⁻⁹");
    assert_reads("$ {x:.0f} $ and $\\theta = $ {x:.1f}", "5 and θ = 5.0");
    assert_reads("$\\SI{v:.1f}{m/s}$", "5.0 m/s");
    assert_reads("${a:b}\\{x:.2f\\}$", "a : b{x : .2f}");
}

static void a_formula_keeps_its_place(void **state) {
    (void)state;
    Arena arena = {0};
    Diag diag = {0};
    Template template;
    assert_true(template_parse(&arena, placed("θ is {max(a, b[2]):+.3e}"), &template, &diag));
    assert_int_equal(template.count, 1);
    assert_string_equal(template.parts[0].formula.text, "max(a, b[2])");
    assert_int_equal(template.parts[0].formula.where.column, 7);
    assert_int_equal(template.parts[0].format.precision, 3);
    arena_free(&arena);
}

static void faulty_values_are_placed(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"ab {t", "1:4: error: this { is never closed"},
                                           {"ab { }", "1:4: error: these braces hold no value"},
                                           {"{t:.2q}", "1:4: error: unknown number format"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Diag diag = {0};
        Template template;
        assert_false(template_parse(&arena, placed(cases[i][0]), &template, &diag));
        assert_reported(&diag, cases[i][1]);
        diag_free(&diag);
        arena_free(&arena);
    }
}

static void maths_reads_as_plain_text(void **state) {
    (void)state;
    assert_reads("$\\theta_1=-90^\\circ$", "θ₁ = −90°");
    assert_reads("$T=2\\pi\\sqrt{l/g}$", "T = 2π√(l/g)");
    assert_reads("$\\frac{a+b}{2}-\\sin\\alpha$", "(a + b)/2 − sin α");
    assert_reads("$\\frac12 mv^2$", "(1/2)mv²");
    assert_reads("$\\sin\\frac{\\theta}{2}$", "sin(θ/2)");
    assert_reads("$2\\dfrac12 + a/\\frac bc + \\frac ab^2$", "2(1/2) + a/(b/c) + (a/b)²");
    assert_reads("$\\frac{\\frac ab}{10} - \\frac{\\sqrt a}{b}$", "(a/b)/10 − (√a)/b");
    assert_reads("$\\sqrt2x = a\\sqrt[3]x$", "√(2)x = a(³√x)");
    assert_reads("$e^\\lambda t + v_c r$", "e^(λ)t + v_(c)r");
    assert_reads("$\\begin{pmatrix}a&b\\\\c&d\\end{pmatrix}\\mathbb R$", "(a, b; c, d)ℝ");
    assert_reads("$e^{\\lambda t}$", "e^(λt)");
    assert_reads("$$\\left(x\\right)'$$", "(x)′");
}

static void a_dollar_opens_maths_only_where_it_can_close(void **state) {
    (void)state;
    assert_reads("$5 and $10", "$5 and $10");
    assert_reads("$5 or $x_1$", "$5 or x₁");
    assert_reads("$ x_1$ $x_1 $ $ y $", "x₁ x₁ y");
    assert_reads("$ 2x + mg $, $ f(x) $", "2x + mg, f(x)");
    assert_reads("$ 5 or $ 10", "$ 5 or $ 10");
    assert_reads("in $ rather than $", "in $ rather than $");
    assert_reads("5 $ or 10 $, $5 = $x$", "5 $ or 10 $, $5 = x");
    assert_reads("$x_1$2", "$x_1$2");
    assert_reads("\\$x_1\\$ $$ $", "$x_1$ $$ $");
}

static void escaped_text_comes_back_unchanged(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char text[10] = {0};
        for (size_t i = 0; i + 1 < sizeof text; i++) text[i] = "$\\x_1 {"[random_bits(&seed) % 7];
        Buffer escaped = {0}, plain = {0};
        text_escape(text, &escaped);
        buffer_add(&escaped, "$y$");
        text_to_plain(buffer_text(&escaped), &plain);
        assert_int_equal(plain.length, strlen(text) + 1);
        assert_memory_equal(plain.data, text, strlen(text));
        buffer_free(&escaped);
        buffer_free(&plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_written_for_readers),
        cmocka_unit_test(unknown_formats_are_refused),
        cmocka_unit_test(values_stand_outside_maths),
        cmocka_unit_test(values_stand_in_maths_if_they_have_a_precision),
        cmocka_unit_test(a_formula_keeps_its_place),
        cmocka_unit_test(faulty_values_are_placed),
        cmocka_unit_test(maths_reads_as_plain_text),
        cmocka_unit_test(a_dollar_opens_maths_only_where_it_can_close),
        cmocka_unit_test(escaped_text_comes_back_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
