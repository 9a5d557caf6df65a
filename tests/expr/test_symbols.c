#include "base/format.h"
#include "base/geometry.h"
#include "expr/formula.h"
#include "expr/quantity.h"
#include "support/check.h"

#include <string.h>

typedef struct NamesFixture {
    Arena arena;
    Diag diag;
    Symbols symbols;
} NamesFixture;

static int set_up(void **state) { return (*state = NEW(NamesFixture, 1)) ? 0 : -1; }

static int tear_down(void **state) {
    NamesFixture *f = *state;
    arena_free(&f->arena);
    diag_free(&f->diag);
    mem_free(f);
    return 0;
}

static Text text(const char *words) { return (Text){words, NOWHERE}; }

static bool define(NamesFixture *f, SymbolKind kind, const char *name, const char *definition) {
    const Symbol symbol = {.kind = kind, .name = text(name), .text = text(definition)};
    return symbols_define(&f->symbols, &f->arena, symbol, &f->diag);
}

static bool find_path(const void *context, const char *path, Symbol *out) {
    (void)context;
    *out = (Symbol){.value = 0.01, .dimension = DIM_TIME};
    return !strcmp(path, "integrator.dt");
}

static void define_usual(NamesFixture *f) {
    static const char *const PARAMETERS[][2] = {
        {"w0", "sqrt(9.81/l)"}, {"l", "2 m"}, {"m", "3"},  {"θ₀", "30deg"},
        {"half", "l/2"},        {"a", "45"},  {"e", "0.5"}};
    for (size_t i = 0; i < COUNT_OF(PARAMETERS); i++)
        define(f, SYMBOL_PARAMETER, PARAMETERS[i][0], PARAMETERS[i][1]);
    define(f, SYMBOL_SIGNAL, "x", "l*sin(theta1)");
    define(f, SYMBOL_SIGNAL, "bend", "fold(theta1 - θ₀*t/1 s)");
    define(f, SYMBOL_MEASURE, "T", NULL);
    symbols_define_point(&f->symbols, &f->arena, text("bob"), (Text[]){text("x"), text("t^3")}, 2,
                         &f->diag);
    f->symbols.find_path = find_path;
    assert_true(symbols_evaluate(&f->symbols, &f->diag));
    assert_no_errors(&f->diag);
}

/* theta1 and its two rates, t, theta1 of run 2, and the parameter l. */
static const double VALUES[] = {0.3, 5, 7, 2, 1, 8};

static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    const bool *l_is_free = context;
    (void)diag;
    if (!strcmp(use->name, "theta1"))
        *out = (NameBinding){use->subscript ? 4 : use->order, units_of(DIM_ANGLE), "\\theta_{1}",
                             false};
    else if (!strcmp(use->name, "t"))
        *out = (NameBinding){3, units_of(DIM_TIME), NULL, false};
    else if (l_is_free && !strcmp(use->name, "l"))
        out->slot = 5;
    else
        return l_is_free ? NAME_EXPAND : NAME_DEFAULT;
    return NAME_BOUND;
}

static const Formula *parse(NamesFixture *f, const char *formula) {
    const NameResolver names = {.symbols = &f->symbols, .resolve = resolve};
    return formula_parse(&f->arena, text(formula), &names, &f->diag);
}

static double value(NamesFixture *f, const char *formula) {
    const Formula *parsed = parse(f, formula);
    assert_no_errors(&f->diag);
    return formula_value(parsed, VALUES);
}

static double quantity(NamesFixture *f, const char *words, Dimension dimension) {
    Quantity out;
    return quantity_evaluate(text(words), dimension, &f->symbols, &out, &f->diag) ? out.value : NAN;
}

static void reported(NamesFixture *f, const char *part) {
    assert_reported(&f->diag, part);
    diag_free(&f->diag);
}

static void quantities_take_parameters_and_keep_their_kinds(void **state) {
    NamesFixture *f = *state;
    define_usual(f);
    assert_close(symbols_value(&f->symbols, "w0"), sqrt(9.81 / 2), 0);
    assert_int_equal(symbols_find(&f->symbols, "half")->dimension, DIM_LENGTH);
    assert_int_equal(symbols_find(&f->symbols, "w0")->dimension, DIM_ANY);
    assert_close(quantity(f, "θ₀ + 1deg", DIM_ANGLE), 30.0 / 180 * PI + 1.0 / 180 * PI, 0);
    assert_close(quantity(f, "2 m", DIM_LENGTH), 2, 0);
    assert_close(quantity(f, "2*m", DIM_MASS), 6, 0);
    assert_close(quantity(f, "40 N/m", DIM_STIFFNESS), 40, 0);
    assert_close(quantity(f, "(a) deg", DIM_ANGLE), PI / 4, 0);
    assert_close(quantity(f, "(2*sin(θ₀)) rad", DIM_ANGLE), 1, 1e-15);
    assert_close(quantity(f, "w0", DIM_ANGULAR_VELOCITY), sqrt(9.81 / 2), 0);
    assert_close(quantity(f, "e", DIM_NONE), 0.5, 0);
    assert_no_errors(&f->diag);
    static const struct {
        const char *text, *message;
        Dimension dimension;
    } BAD[] = {{"a", "needs its unit", DIM_ANGLE},
               {"(θ₀) deg", "already has a unit", DIM_ANGLE},
               {"deg(θ₀)", "needs its unit", DIM_ANGLE},
               {"a/2", "needs its unit", DIM_ANGLE},
               {"θ₀ + 1", "each term", DIM_ANGLE},
               {"half", "is a length, but a mass", DIM_MASS},
               {"θ₀/2", "is an angle, but a length", DIM_LENGTH},
               {"l + θ₀", "different units", DIM_LENGTH},
               {"x", "not a constant", DIM_LENGTH},
               {"Half", "did you mean \"half\"", DIM_LENGTH},
               {"1 kg/m", "kg m^-1", DIM_ANY}};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_true(isnan(quantity(f, BAD[i].text, BAD[i].dimension)));
        reported(f, BAD[i].message);
    }
}

static void an_override_keeps_the_kind_and_marks_what_follows(void **state) {
    NamesFixture *f = *state;
    const Symbol swept = {
        .name = text("a"), .text = text("45"), .original = text("30deg"), .varies = true};
    define(f, SYMBOL_PARAMETER, "b", "2*a");
    define(f, SYMBOL_SIGNAL, "s", "b*t");
    symbols_define(&f->symbols, &f->arena, swept, &f->diag);
    assert_false(symbols_evaluate(&f->symbols, &f->diag));
    assert_int_equal(f->diag.count, 1);
    reported(f, "45deg");
    f->symbols.items[2].text = text("45deg");
    assert_true(symbols_evaluate(&f->symbols, &f->diag));
    assert_string_equal(symbols_varying(&f->symbols, "1 + s'")->name.text, "b");
    assert_null(symbols_varying(&f->symbols, "2 s + t"));
}

static void signals_expand_and_have_rates(void **state) {
    NamesFixture *f = *state;
    define_usual(f);
    assert_close(value(f, "bob.x"), 2 * sin(0.3), 1e-15);
    assert_close(value(f, "x[2] - x"), 2 * sin(1) - 2 * sin(0.3), 1e-15);
    assert_close(value(f, "bob.x'"), 2 * cos(0.3) * 5, 1e-14);
    assert_close(value(f, "x_ddot"), 2 * (cos(0.3) * 7 - sin(0.3) * 25), 1e-14);
    assert_close(value(f, "bob.y''' + l' + t'"), 7, 0);
    assert_close(value(f, "x″ - x’’"), 0, 0);
    assert_close(value(f, "t/integrator.dt"), 200, 0);

    bool l_is_free = true;
    const NameResolver names = {.symbols = &f->symbols, .resolve = resolve, .context = &l_is_free};
    const Formula *theory = formula_parse(&f->arena, text("w0 + m"), &names, &f->diag);
    assert_close(formula_value(theory, VALUES), sqrt(9.81 / 8) + 3, 0);
    assert_true(formula_info(theory)->steady);

    assert_null(parse(f, "1/2 m*x'^2"));
    reported(f, "could be a unit or a name");
    assert_null(parse(f, "bob"));
    reported(f, "bob.x");
    assert_null(parse(f, "T"));
    reported(f, "once the run has ended");
    assert_null(parse(f, "theta1 > 3 cm"));
    reported(f, "different units");
}

static void a_formula_knows_its_units_and_its_tex(void **state) {
    NamesFixture *f = *state;
    define_usual(f);
    static const char *const CASES[][3] = {
        {"(theta1 + bend)/2", "rad", "({\\theta_{1}} + {\\text{bend}})/\\text{2}"},
        {"theta1''", "rad/s²", "\\ddot{\\theta}_{1}"},
        {"l*theta1'", "m/s", "{l}\\,{\\dot{\\theta}_{1}}"},
        {"bob.x", "m", "x_{\\text{bob}}"},
        {"abs(x[2])^2/t", "m²/s", "{\\lvert {x[2]}\\rvert }^{\\text{2}}/{t}"},
        {"9.81*x", "", "\\text{9.81}\\,{x}"},
        {"θ₀ - 90deg", "rad", "{θ_{0}} - \\text{90}\\text{°}"},
        {"-(x - l)*pi", "m", "-({x} - {l})\\,\\pi "},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const FormulaInfo *info = formula_info(parse(f, CASES[i][0]));
        Buffer unit = {0};
        units_write(info->units, false, &unit);
        assert_string_equal(buffer_text(&unit), CASES[i][1]);
        assert_string_equal(info->tex, CASES[i][2]);
        assert_int_equal(info->jumps, i == 0);
        buffer_free(&unit);
    }
}

static void bad_names_and_cycles_are_reported(void **state) {
    NamesFixture *f = *state;
    static const char *const BAD[][2] = {
        {"pi", "π"},         {"t", "the time"},  {"sin", "function"}, {"auto", "keyword"},
        {"x_dot", "a rate"}, {"2x", "a letter"}, {"a.b", "a letter"}, {"a", "already a parameter"}};
    define(f, SYMBOL_PARAMETER, "a", "b + 1");
    define(f, SYMBOL_PARAMETER, "b", "2*c");
    define(f, SYMBOL_PARAMETER, "c", "b");
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(define(f, SYMBOL_SIGNAL, BAD[i][0], "1"));
        reported(f, BAD[i][1]);
    }
    assert_false(symbols_evaluate(&f->symbols, &f->diag));
    assert_int_equal(f->diag.count, 1);
    reported(f, "b -> c -> b");
    define(f, SYMBOL_SIGNAL, "p", "q'");
    define(f, SYMBOL_SIGNAL, "q", "p + t");
    assert_null(parse(f, "p"));
    reported(f, "p -> q -> p");
    assert_false(symbols_check_unused(&f->symbols, "q", "a signal of the bead", &f->diag));
    reported(f, "already a signal of the bead");
    symbols_define_point(&f->symbols, &f->arena, text("B"), (Text[]){text("0")}, 1, &f->diag);
    assert_false(symbols_check_unused(&f->symbols, "B.x", "a signal", &f->diag));
    reported(f, "give the point another name");
}

static void chains_and_tables_have_limits(void **state) {
    NamesFixture *f = *state;
    for (int i = 0; i < SYMBOL_LIMIT; i++)
        assert_true(define(f, SYMBOL_SIGNAL, arena_printf(&f->arena, "s%d", i),
                           i ? arena_printf(&f->arena, "s%d + s%d", i - 1, i - 1) : "t"));
    assert_false(define(f, SYMBOL_SIGNAL, "more", "1"));
    reported(f, "limit of 1000");
    assert_close(value(f, "s63'"), 0x1p63, 0);
    assert_null(parse(f, "s64"));
    reported(f, "limit of 64");
}

static void a_suggested_name_is_never_another_quantity(void **state) {
    (void)state;
    static const char *const KNOWN[] = {"t",      "x2",      "theta1", "omega1", "kinetic",
                                        "energy", "theta_0", "bob.x",  "speed2"};
    static const char *const CASES[][2] = {
        {"vx2", NULL},         {"dt", NULL},           {"y2", NULL},         {"theta3", NULL},
        {"dtheta1", NULL},     {"bob.z", NULL},        {"bob.vx", NULL},     {"thetadot1", NULL},
        {"thta1", "theta1"},   {"kinteic", "kinetic"}, {"Energy", "energy"}, {"theta0", "theta_0"},
        {"omega_1", "omega1"}, {"bobb.x", "bob.x"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Suggestion suggestion = {.word = CASES[i][0]};
        for (size_t k = 0; k < COUNT_OF(KNOWN); k++) suggestion_offer_name(&suggestion, KNOWN[k]);
        assert_string_equal(suggestion.best ? suggestion.best : "", CASES[i][1] ? CASES[i][1] : "");
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(quantities_take_parameters_and_keep_their_kinds),
        TEST(an_override_keeps_the_kind_and_marks_what_follows),
        TEST(signals_expand_and_have_rates),
        TEST(a_formula_knows_its_units_and_its_tex),
        TEST(bad_names_and_cycles_are_reported),
        TEST(chains_and_tables_have_limits),
        TEST(a_suggested_name_is_never_another_quantity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
