#include "base/format.h"
#include "base/geometry.h"
#include "expr/quantity.h"
#include "support/check.h"

static Quantity read_quantity(const char *text, Dimension dimension) {
    Diag diag = {0};
    Quantity quantity = {0};
    const bool ok = quantity_parse((Text){text, NOWHERE}, dimension, &quantity, &diag);
    assert_no_errors(&diag);
    assert_true(ok);
    assert_int_equal(diag.count, 0);
    return quantity;
}

static void spellings_give_the_very_same_double(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Dimension dimension;
        double value;
    } CASES[] = {
        {"5e-4", DIM_TIME, 0.0005},
        {".0005", DIM_TIME, 0.0005},
        {"0.5 ms", DIM_TIME, 0.0005},
        {"500µs", DIM_TIME, 0.0005},
        {"1/2 ms", DIM_TIME, 0.0005},
        {" 5e2\u202Fus ", DIM_TIME, 0.0005},
        {"1/240 s", DIM_TIME, 1.0 / 240},
        {"1.5 min", DIM_TIME, 90},
        {"2h", DIM_TIME, 7200},
        {"35 cm", DIM_LENGTH, 0.35},
        {"−35cm", DIM_LENGTH, -0.35},
        {"30 + 5 cm", DIM_LENGTH, 0.35},
        {"10^-3", DIM_LENGTH, 0.001},
        {"010", DIM_NONE, 10},
        {"+7%", DIM_NONE, 0.07},
        {"900 g", DIM_MASS, 0.9},
        {"90deg", DIM_ANGLE, PI / 2},
        {"90°", DIM_ANGLE, PI / 2},
        {"90 DEG", DIM_ANGLE, PI / 2},
        {"90 degrees", DIM_ANGLE, PI / 2},
        {"pi/2", DIM_ANGLE, PI / 2},
        {"π/2 rad", DIM_ANGLE, PI / 2},
        {"1e-9rad", DIM_ANGLE, 1e-9},
        {"0", DIM_ANGLE, 0},
        {"180 °/s", DIM_ANGULAR_VELOCITY, PI},
        {"30 rpm", DIM_ANGULAR_VELOCITY, PI},
        {"36 km/h", DIM_SPEED, 10},
        {"9.81 m / s^2", DIM_ACCELERATION, 9.81},
        {"2 Nm", DIM_TORQUE, 2},
        {"2 N·m", DIM_TORQUE, 2},
        {"20/s", DIM_RATE, 20},
        {"-2*10 /s", DIM_RATE, -20},
        {"30000/1001", DIM_RATE, 30000.0 / 1001},
        {"1/sqrt(4)", DIM_RATE, 0.5},
        {"–20deg", DIM_ANGLE, -20.0 / 180 * PI},
        {"—1", DIM_NONE, -1},
        {"“90deg”", DIM_ANGLE, PI / 2},
        {"‘2’", DIM_NONE, 2},
        {"«2 m»", DIM_LENGTH, 2},
        {"1.5 metres", DIM_LENGTH, 1.5},
        {"35 Centimeters", DIM_LENGTH, 0.35},
        {"900 grams", DIM_MASS, 0.9},
        {"2 kilos", DIM_MASS, 2},
        {"5 milliseconds", DIM_TIME, 0.005},
        {"2 hrs", DIM_TIME, 7200},
        {"9.81 metres per second squared", DIM_ACCELERATION, 9.81},
        {"9.81 m s⁻²", DIM_ACCELERATION, 9.81},
        {"9.81 m/s**2", DIM_ACCELERATION, 9.81},
        {"9.81 m/s2", DIM_ACCELERATION, 9.81},
        {"6 km/min", DIM_SPEED, 100},
        {"30 rev/min", DIM_ANGULAR_VELOCITY, PI},
        {"2 newton metres", DIM_TORQUE, 2},
        {"30 fps", DIM_RATE, 30},
        {"2 s-1", DIM_RATE, 2},
        {"2 1/s", DIM_RATE, 2},
        {"6.67e-11 m^3/kg/s^2", DIM_ANY, 6.67e-11},
        {"1 g/cm³", DIM_ANY, 1000},
        {"1 m + 25 cm", DIM_LENGTH, 1.25},
        {"pi rad - 90deg", DIM_ANGLE, PI / 2},
        {"1s/2", DIM_TIME, 0.5},
        {"1.5·10^3", DIM_NONE, 1500},
        {"(10-20)", DIM_NONE, -10},
        {"1/2/4", DIM_NONE, 0.125},
        {"3 mJ", DIM_ANY, 0.003},
        {"3", DIM_ANY, 3},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_close(read_quantity(CASES[i].text, CASES[i].dimension).value, CASES[i].value, 0);
}

static void a_prefix_only_moves_the_point(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const unsigned long long digits = random_bits(&seed) >> (i % 60);
        char prefixed[64], plain[64];
        format_text(prefixed, sizeof prefixed, "%llu mm", digits);
        format_text(plain, sizeof plain, "%llue-3", digits);
        assert_close(read_quantity(prefixed, DIM_LENGTH).value, parse_double(plain, NULL), 0);
    }
}

static void units_handed_out_read_back(void **state) {
    (void)state;
    for (Dimension dimension = DIM_NONE; dimension <= DIM_ANY; dimension++) {
        char text[64];
        format_text(text, sizeof text, "2.5 %s", dimension_unit(dimension));
        const Quantity first = read_quantity(text, dimension);
        format_text(text, sizeof text, "%.15g %s", first.written, first.unit);
        assert_close(read_quantity(text, dimension).value, 2.5, 0);
    }
    const Quantity angle = read_quantity("2*5°", DIM_ANGLE);
    assert_close(angle.written, 10, 0);
    assert_string_equal(angle.unit, "deg");
}

static void each_mistake_has_its_place_cause_and_fix(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Dimension dimension;
        uint32_t column;
        const char *cause, *fix;
    } CASES[] = {
        {"9,81", DIM_ACCELERATION, 2, "comma", "decimal point"},
        {"90", DIM_ANGLE, 1, "needs its unit", "90deg or 90rad"},
        {"2", DIM_ANGULAR_VELOCITY, 1, "needs its unit", "2deg/s"},
        {"3 kg", DIM_LENGTH, 3, "for a mass, but this is a length", "cm"},
        {"3 m", DIM_NONE, 3, "plain number", "alone"},
        {"3 Ms", DIM_TIME, 3, "not a known unit", "'ms'"},
        {"3 m s", DIM_TIME, 3, "but this is a time", "ms"},
        {"3 furlongs per fortnight or thereabouts", DIM_SPEED, 3, "not a known unit", "m/s"},
        {"20 cm + 1", DIM_LENGTH, 9, "each term", "1 m + 20 cm"},
        {"1 m + 2 s", DIM_LENGTH, 5, "different units", "one kind"},
        {"1 min 30 s", DIM_TIME, 7, "operator is missing", "*"},
        {"2 Hz", DIM_ANGULAR_VELOCITY, 3, "for a rate", "rad/s"},
        {"9·81", DIM_ACCELERATION, 2, "raised dot", "9.81"},
        {"1'000", DIM_NONE, 2, "apostrophe", "thousands"},
        {"1/2/2026", DIM_NONE, 1, "a date", "spreadsheet"},
        {"2026-02-01", DIM_NONE, 1, "a date", "spreadsheet"},
        {"2026-02-01 00:00:00", DIM_NONE, 1, "a date", "spreadsheet"},
        {"1.2.2026", DIM_NONE, 1, "a date", "spreadsheet"},
        {"02-Jan", DIM_NONE, 1, "a date", "spreadsheet"},
        {"Feb 1, 2026", DIM_NONE, 1, "a date", "spreadsheet"},
        {"10–20", DIM_NONE, 3, "a range", "one value"},
        {"10 to 20 deg", DIM_ANGLE, 1, "a range", "sweep"},
        {"10..20", DIM_NONE, 1, "a range", "sweep"},
        {"nan", DIM_NONE, 1, "not a finite number", "ordinary"},
        {"-.inf", DIM_NONE, 2, "not a finite number", "ordinary"},
        {"0x10", DIM_NONE, 1, "hexadecimal", "decimal"},
        {"1e999", DIM_NONE, 1, "too large", "exponent"},
        {"1e-999", DIM_NONE, 1, "too small", "exponent"},
        {"1/3/1e308min", DIM_TIME, 1, "too small", "exponent"},
        {"1e-305 nm", DIM_LENGTH, 1, "too small", "exponent"},
        {"1e308 km", DIM_LENGTH, 1, "too large", "exponent"},
        {"1e200*1e200", DIM_NONE, 6, "too large", "finite"},
        {"1/0", DIM_NONE, 2, "divides by zero", "finite"},
        {"sqrt(-1)", DIM_NONE, 1, "no real value", "finite"},
        {"2pi", DIM_ANGLE, 2, "operator is missing", "2*pi"},
        {"1 200.5", DIM_NONE, 3, "cannot hold a space", "thousands"},
        {"1 2", DIM_NONE, 3, "operator is missing", "*"},
        {"1_000", DIM_NONE, 2, "underscore", "10000"},
        {"1:30", DIM_TIME, 2, "colon", "90 s"},
        {"heavy", DIM_MASS, 1, "not a number", "0.5"},
        {"", DIM_MASS, 1, "missing", "number"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Source source = {"value", CASES[i].text};
        Diag diag = {0};
        Quantity quantity;
        assert_false(quantity_parse((Text){source.text, {&source, 1, 1}}, CASES[i].dimension,
                                    &quantity, &diag));
        assert_int_equal(diag.count, 1);
        assert_contains(diag.messages[0].cause, CASES[i].cause);
        assert_contains(diag.messages[0].fix, CASES[i].fix);
        assert_int_equal(diag.messages[0].column, CASES[i].column);
        diag_free(&diag);
    }
}

static void a_doubtful_reading_is_kept_with_a_warning(void **state) {
    (void)state;
    static const struct {
        const char *text, *warning;
        double value;
    } CASES[] = {
        {"pi - 1deg", "2.142 deg", (PI - 1) / 180 * PI},
        {"pi/2 °", "1.571 °", PI / 2 / 180 * PI},
        {"acos(0) turn", "1.571 turn", PI * PI},
        {"10-20", "a range, but is read as arithmetic: -10", -10},
        {"1/2/26", "a date", 1.0 / 52},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Diag diag = {0};
        Quantity quantity;
        assert_true(quantity_parse((Text){CASES[i].text, NOWHERE}, DIM_ANY, &quantity, &diag));
        assert_close(quantity.value, CASES[i].value, 1e-15);
        assert_reported(&diag, CASES[i].warning);
        diag_free(&diag);
    }
    assert_close(read_quantity("180/pi deg", DIM_ANGLE).value, 1, 1e-15);
}

static void a_cell_is_refused_on_any_doubt(void **state) {
    (void)state;
    static const char *const BAD[] = {"10-20",       "20-10",  "10 - 20",
                                      "10deg-20deg", "1/2/26", "01/02"};
    static const char *const GOOD[] = {"-20", "1e-3", "1/240", "pi-1", "1 - 0.1", "2 s-1", "5 min"};
    Diag diag = {0};
    for (size_t i = 0; i < COUNT_OF(GOOD); i++)
        assert_true(quantity_check_cell((Text){GOOD[i], NOWHERE}, &diag));
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        assert_false(quantity_check_cell((Text){BAD[i], NOWHERE}, &diag));
    diag_free(&diag);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_give_the_very_same_double),
        cmocka_unit_test(a_prefix_only_moves_the_point),
        cmocka_unit_test(units_handed_out_read_back),
        cmocka_unit_test(a_doubtful_reading_is_kept_with_a_warning),
        cmocka_unit_test(a_cell_is_refused_on_any_doubt),
        cmocka_unit_test(each_mistake_has_its_place_cause_and_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
