#include "base/cpu.h"
#include "base/geometry.h"
#include "base/hash.h"
#include "expr/formula.h"
#include "support/check.h"

#include <string.h>

/* x, y, gap (undefined) and x[2]. */
static const double VALUES[] = {3, -0.5, NAN, 7};

static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    static const char *const KNOWN[] = {"x", "y", "gap"};
    (void)context, (void)diag;
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (strcmp(use->name, KNOWN[i]) != 0) continue;
        out->slot = use->subscript == 2 ? 3 : i;
        return NAME_BOUND;
    }
    return NAME_DEFAULT;
}

static const NameResolver NAMES = {.resolve = resolve, .differentiate_by = "x"};

static const Formula *compile(Arena *arena, const char *text) {
    Diag diag = {0};
    const Formula *formula = formula_parse(arena, (Text){text, NOWHERE}, &NAMES, &diag);
    assert_no_errors(&diag);
    assert_non_null(formula);
    return formula;
}

static double value_of(const char *text) {
    Arena arena = {0};
    const double value = formula_value(compile(&arena, text), VALUES);
    arena_free(&arena);
    return value;
}

static void operators_bind_as_in_mathematics(void **state) {
    (void)state;
    assert_close(value_of("1 + 2*x"), 7, 0);
    assert_close(value_of("10 - x - 2"), 5, 0);
    assert_close(value_of("36/x/2"), 6, 0);
    assert_close(value_of("-x^2"), -9, 0);
    assert_close(value_of("2^x^2"), 512, 0);
    assert_close(value_of("2**-x*8"), 1, 0);
    assert_close(value_of("x − −y × 2"), 2, 0);
    assert_close(value_of("x[2] - x"), 4, 0);
    assert_close(value_of("x + 1 > 3 and y < 0"), 1, 0);
    assert_close(value_of("x == 3 or y > 0 and x < 0"), 1, 0);
    assert_close(value_of("not x < 0 and y > 0"), 0, 0);
    assert_close(value_of("(x >= 3) + (x <= 3) + (x != 3) + !x"), 2, 0);
}

static void functions_give_their_values(void **state) {
    (void)state;
    const struct {
        const char *text;
        double value;
    } cases[] = {
        {"if(y, 1, 2) + if(x < 0, 10, 20)", 21},
        {"sign(y) + 2*sign(x) + 4*sign(x - 3)", 1},
        {"abs(y)", 0.5},
        {"min(x, 1, y, 2)", -0.5},
        {"MAX(y, x)", 3},
        {"clamp(x, -1, 1) + clamp(y, 0, 1)", 1},
        {"floor(y) + 10*ceil(-y) + 100*round(x - 0.4)", 309},
        {"mod(y, x)", 2.5},
        {"mod(x, -2)", -1},
        {"hypot(x, 4, 12)", 13},
        {"atan2(x, -x)", 3 * PI / 4},
        {"fold(x + 4*pi) + wrap(x + 1)", 7 - 2 * PI},
        {"deg(x*pi/6) + rad(180)", 90 + PI},
        {"sqrt(x) + pow(x, y)", sqrt(3) + 1 / sqrt(3)},
        {"exp(y) + 2*ln(x) + log(e) + log10(x)", exp(-0.5) + 2 * log(3) + 1 + log10(3)},
        {"sin(x) + 2*cos(x) + 4*tan(x)", sin(3) + 2 * cos(3) + 4 * tan(3)},
        {"asin(y) + 2*acos(y) + 4*atan(y)", asin(-0.5) + 2 * acos(-0.5) + 4 * atan(-0.5)},
        {"sinh(y) + 2*cosh(y) + 4*tanh(y)", sinh(-0.5) + 2 * cosh(-0.5) + 4 * tanh(-0.5)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_close(value_of(cases[i].text), cases[i].value, 1e-13);
}

static void the_undefined_stays_undefined_unless_it_cannot_matter(void **state) {
    (void)state;
    static const char *const UNDEFINED[] = {
        "sqrt(y)", "1/(x - 3)", "log(x - 3)",    "min(gap, 1)",      "max(1, gap)",
        "gap > 0", "not gap",   "if(gap, 1, 2)", "clamp(gap, 0, 1)", "sign(gap)",
        "gap^0",   "x and gap", "0 or gap",      "clamp(x, 2, 1)"};
    for (size_t i = 0; i < COUNT_OF(UNDEFINED); i++) assert_true(isnan(value_of(UNDEFINED[i])));
    assert_close(value_of("if(x > 0, 1, gap)"), 1, 0);
    assert_close(value_of("if(x > 0, 1, 1/0)"), 1, 0);
    assert_close(value_of("x < 0 and gap"), 0, 0);
    assert_close(value_of("gap or x"), 1, 0);
}

static void derivatives_match_differences(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "-x*x*y + x/(1 + x^2)",
        "x^x + 2^x + x^1.5 + x^-2",
        "sqrt(1 + x^2) + abs(1 - x^3 - 1)",
        "exp(x^2) + log(x^2 + 1) + log10(x)",
        "sin(x^2) + cos(2*x) + tan(x^2)",
        "asin(x^2) + 2*acos(x) + atan(x^2)",
        "sinh(x^2) + cosh(2*x) + tanh(x^2)",
        "hypot(x^2, 1 - x) + atan2(x^2, 1 - 3*x^3)",
        "mod(3.1 + x^2/9, 1 + x^2/30) + floor(x)",
        "min(x^2, 5) + max(-1, x^3) + clamp(x^4, 0, 1) + clamp(-1, x^2, 9) + clamp(9, 0, x^3)",
        "if(y < 0, x^3, x) + fold(7 + x^2) + deg(x^2)/50 + rad(x^2)"};
    uint64_t seed = 5;
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        const Formula *formula = compile(&arena, TEXTS[i]);
        for (int trial = 0; trial < 20; trial++) {
            const double x = random_between(&seed, 0.3, 0.8), h = 1e-4;
            const double low = formula_value(formula, (double[]){x - h, -1});
            const double middle = formula_value(formula, (double[]){x, -1});
            const double high = formula_value(formula, (double[]){x + h, -1});
            const Jet jet = formula_derivatives(formula, (double[]){x, -1});
            assert_close(jet.value, middle, 0);
            assert_close(jet.first, (high - low) / (2 * h), 1e-4);
            assert_close(jet.second, (high - 2 * middle + low) / (h * h), 1e-3);
        }
    }
    const Jet origin =
        formula_derivatives(compile(&arena, "x^2 + x^1 + x^0 + sqrt(y)"), (double[2]){0});
    assert_close(origin.first, 1, 0);
    assert_close(origin.second, 2, 0);
    arena_free(&arena);
}

/* The hashes are of the first release's values and derivatives, on which a bead's motion rests. */
static const struct {
    const char *text;
    uint32_t hash;
} PINNED[] = {
    {"-x*x*y + x/(1 + x^2)", 0xa8c54c67},
    {"x^x + 2^x + x^1.5 + x^-2 + x^7 + x^40", 0x0c5c61f3},
    {"sqrt(1 + x^2) + abs(1 - x^3 - 0.9)", 0x5047d6c2},
    {"exp(x^2) + log(x^2 + 1) + log10(x)", 0xf8abde5a},
    {"sin(x^2) + cos(2*x) + tan(x^2)", 0x055ffce7},
    {"asin(x^2) + 2*acos(x) + atan(x^2)", 0x38230837},
    {"sinh(x^2) + cosh(2*x) + tanh(x^2)", 0xc688de66},
    {"hypot(x^2, 1 - x) + atan2(x^2, 1 - 3*x^3)", 0x9c65c377},
    {"mod(3.1 + x^2/9, 1 + x^2/30) + floor(x)", 0x2e05d1f6},
    {"min(x^2, 0.3) + max(0.2, x^3) + clamp(x^4, 0.1, 0.2)", 0xdf5dd849},
    {"if(x < 0.5, x^3, x) + fold(7 + x^2) + deg(x^2)/50 + rad(x^2)", 0xe9327c0e},
    {"(1 + 0.3*cos(5*x))*sin(x)*exp(-x/pi)", 0x542f0077},
    {"0.1*x*3/7 - (x - sin(x))/(2 - cos(x))^3", 0xcf1e5f07},
};

static void values_and_derivatives_keep_their_bits(void **state) {
    (void)state;
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(PINNED); i++) {
        const Formula *formula = compile(&arena, PINNED[i].text);
        Hash hash = 0;
        for (int k = 1; k < 100; k++) {
            const double values[] = {k / 100.0, -0.7};
            const Jet jet = formula_derivatives(formula, values);
            hash = hash_real(hash, formula_value(formula, values));
            hash = hash_real(hash_real(hash, jet.first + 0.0), jet.second + 0.0);
        }
        assert_int_equal((uint32_t)hash, PINNED[i].hash);
    }
    arena_free(&arena);
}

static void a_block_has_the_bits_of_each_run_on_every_cpu(void **state) {
    (void)state;
    const unsigned cpus[] = {0, cpu_detect() & CPU_AVX2, cpu_detect()};
    _Alignas(64) double values[2][FORMULA_BLOCK], out[FORMULA_BLOCK];
    uint64_t seed = 3;
    for (size_t i = 0; i < FORMULA_BLOCK; i++)
        for (size_t k = 0; k < 2; k++) values[k][i] = i == 7 ? NAN : random_between(&seed, -1, 1);
    Arena arena = {0};
    for (size_t n = 0; n < COUNT_OF(PINNED) * COUNT_OF(cpus); n++) {
        const Formula *formula = compile(&arena, PINNED[n / COUNT_OF(cpus)].text);
        double *scratch = mem_aligned(formula_scratch(formula), sizeof out);
        formula_block(formula, cpus[n % COUNT_OF(cpus)], (const double *)values, scratch, out);
        for (size_t i = 0; i < FORMULA_BLOCK; i++) {
            const double alone = formula_value(formula, (double[]){values[0][i], values[1][i]});
            assert_memory_equal(&out[i], &alone, sizeof alone);
        }
        mem_free(scratch);
    }
    arena_free(&arena);
}

static void a_lone_name_is_recognised(void **state) {
    (void)state;
    Arena arena = {0};
    const FormulaInfo *lone = formula_info(compile(&arena, " x[2] "));
    assert_true(lone->lone_name);
    assert_int_equal(lone->sole_slot, 3);
    assert_false(formula_info(compile(&arena, "-y"))->lone_name);
    assert_int_equal(formula_info(compile(&arena, "y*abs(y)"))->sole_slot, 1);
    assert_int_equal(formula_info(compile(&arena, "x*y"))->sole_slot, NO_INDEX);
    assert_false(formula_info(compile(&arena, "pi"))->lone_name);
    arena_free(&arena);
}

static void formulas_take_units_and_typeset_signs(void **state) {
    (void)state;
    assert_close(value_of("x + 90deg"), 3 + PI / 2, 0);
    assert_close(value_of("x > 290 + 20 cm"), 0, 0);
    assert_close(value_of("x + 1/4 min"), 18, 0);
    assert_close(value_of("x/50 cm"), 6, 0);
    assert_close(value_of("x*(1 + 50%)"), 4.5, 0);
    assert_close(value_of("x*1 rad/s^2 + 0"), 3, 0);
    assert_close(value_of("(60*x) deg"), PI, 1e-15);
    assert_close(value_of("x² – 2·y ÷ 10⁻¹"), 19, 0);
    assert_close(value_of("“x + 1”"), 4, 0);
}

/* Returns the column. */
static uint32_t refuse(const char *text, const char *cause, const char *fix) {
    const Source source = {"formula", text};
    Arena arena = {0};
    Diag diag = {0};
    assert_null(formula_parse(&arena, (Text){text, {&source, 1, 1}}, &NAMES, &diag));
    assert_int_equal(diag.count, 1);
    assert_contains(diag.messages[0].cause, cause);
    assert_contains(diag.messages[0].fix, fix);
    const uint32_t column = diag.messages[0].column;
    diag_free(&diag);
    arena_free(&arena);
    return column;
}

static void each_mistake_has_its_place_cause_and_fix(void **state) {
    (void)state;
    assert_int_equal(refuse("x − z", "not defined", "parameters"), 5);
    assert_int_equal(refuse("sqtr(x)", "no function", "did you mean"), 1);
    assert_int_equal(refuse("x(1 + y)", "no function", "x*("), 1);
    assert_int_equal(refuse("sin x", "needs brackets", "sin("), 1);
    assert_int_equal(refuse("atan2(x", "never closed", "quote"), 6);
    assert_int_equal(refuse("x)", "closes nothing", "remove"), 2);
    assert_int_equal(refuse("atan2(x)", "takes 2 values, not 1", "atan2(a, b)"), 1);
    assert_int_equal(refuse("max(x)", "2 or more", "max(a, b)"), 1);
    assert_int_equal(refuse("sqrt(9,81)", "takes 1 value, not 2", "point"), 1);
    assert_int_equal(refuse("2x", "operator is missing", "*"), 2);
    assert_int_equal(refuse("mean(x)", "no function", "measures"), 1);
    assert_int_equal(refuse("log2(x)", "no function", "log(x)/log(2)"), 1);
    assert_int_equal(refuse("erf(x)", "no function", "the functions are"), 1);
    assert_int_equal(refuse("x + 1 + 5deg", "each term", "1deg"), 5);
    assert_int_equal(refuse("x^2 m", "power cannot", "x^2*m"), 5);
    assert_int_equal(refuse("x + 9·81", "raised dot", "9.81"), 6);
    assert_int_equal(refuse("(x + y)'", "only a name", "signals"), 8);
    assert_int_equal(refuse("x = 1", "no meaning", "=="), 3);
    assert_int_equal(refuse("x % 2", "no meaning", "mod("), 3);
    assert_int_equal(refuse("0 < x < 1", "chained", "and"), 7);
    assert_int_equal(refuse("x[0]", "counting from 1", "x[2]"), 3);
    assert_int_equal(refuse("x[2", "counting from 1", "x[2]"), 4);
    assert_int_equal(refuse("x *", "missing", "name"), 4);
    assert_int_equal(refuse("x * / 2", "missing before", "name"), 5);
}

static const char *repeated(Buffer *buffer, const char *before, int count, const char *after) {
    buffer_clear(buffer);
    for (int i = 0; i < count; i++) buffer_add(buffer, before);
    buffer_add(buffer, "x");
    for (int i = 0; i < count; i++) buffer_add(buffer, after);
    return buffer_text(buffer);
}

static void limits_are_named(void **state) {
    (void)state;
    Buffer text = {0};
    assert_close(value_of(repeated(&text, "(", 63, ")")), 3, 0);
    assert_close(value_of(repeated(&text, "if(0,0,", 63, ")")), 3, 0);
    assert_close(value_of(repeated(&text, "x+", 999, "")), 3000, 0);
    refuse(repeated(&text, "(", 64, ")"), "limit of 64", "fewer");
    refuse(repeated(&text, "-", 1500, ""), "limit of 64", "fewer");
    refuse(repeated(&text, "x+", 1000, ""), "limit of 2000", "shorten");
    refuse(repeated(&text, "x", 70, ""), "limit of 63", "operator");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_in_mathematics),
        cmocka_unit_test(functions_give_their_values),
        cmocka_unit_test(the_undefined_stays_undefined_unless_it_cannot_matter),
        cmocka_unit_test(derivatives_match_differences),
        cmocka_unit_test(values_and_derivatives_keep_their_bits),
        cmocka_unit_test(a_block_has_the_bits_of_each_run_on_every_cpu),
        cmocka_unit_test(formulas_take_units_and_typeset_signs),
        cmocka_unit_test(a_lone_name_is_recognised),
        cmocka_unit_test(each_mistake_has_its_place_cause_and_fix),
        cmocka_unit_test(limits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
