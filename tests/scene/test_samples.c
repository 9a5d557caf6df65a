/* Tables of numbers, as programs and people write them. */
#include "base/format.h"
#include "scene/table/number.h"
#include "scene/table/samples.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

/* "t=0 0.5; x=1 nan", or the messages if it is refused. */
static void describe(const char *text, Buffer *out, Diag *diag) {
    Arena arena = {0};
    const Samples *table = samples_read(&arena, "table.csv", text, strlen(text), diag);
    for (size_t i = 0; table && i < table->column_count; i++) {
        buffer_printf(out, "%s%s=", i ? "; " : "", table->columns[i].name);
        for (size_t row = 0; row < table->row_count; row++)
            buffer_printf(out, "%s%.15g", row ? " " : "", table->columns[i].values[row]);
    }
    for (size_t i = 0; !table && i < diag->count; i++) message_format(&diag->messages[i], out);
    arena_free(&arena);
}

#define USUAL "t=0 0.5 1; x=1.25 -2 3"

static void however_it_was_written(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"t,x\n0,1.25\n0.5,-2\n1,3", USUAL},
        {"\xEF\xBB\xBFt;x\r\n0;1,25\r\n0,5;−2\r\n1;3\r\n;\r\n", USUAL},
        {"# t x\n0.000000000000000000e+00 1.250000000000000000e+00\n5e-01 -2e+00\n1 3\n", USUAL},
        {"# made by solve_ivp, at 2 tolerances\n# t,x\n0 1.25\n0.5 -2\n1 3\n# end\n", USUAL},
        {"# t x\n0,1.25\n0.5,-2\n1,3\n", USUAL},
        {"%  t [ms]   x (cm)\n   0   125 \n 500\t-200\n1000   300\n", USUAL},
        {"t, x\n0, 1.25\n0.5, -2\n1, 3\n", USUAL},
        {"mass A\nt\tx\n0,000000000E0\t1,250000000E0\n5,000000000E-1\t-2,0E0\n1E0\t3E0\n", USUAL},
        {"Run 3, 2026\nRate,100\nSize,640,480\n\nt/s,x/mm\n0,1250\n0.5,-2000\n1,3000\n", USUAL},
        {"t,x\nms,cm\n0,125\n500,-200\nt,x\n1000,300\n", USUAL},
        {"\"t\",\"x\"\n\"0\",\"1,25\"\n\"0,5\",\"-2\"\n\"1\",\"3\"\n", USUAL},
        {"| t | x |\n|---|--:|\n| 0 | 1.25 |\n| 0.5 | -2 |\n| 1 | 3 |\n", USUAL},
        {"label,t,x\n\"a, b\",0,1.25\n\"a, b\",0.5,-2\n\"a, b\",1,3\n", USUAL},
        {"\"Time (s)\",\"Acceleration x (m/s^2)\"\n1.5E-2,9.8E0\n",
         "Time=0.015; Acceleration_x=9.8"},
        {",mass A,,mass B,\nt,x,y,x,y,v_{x}\n0,1,2,3,4,\n1,,,5,6,7\n",
         "t=0 1; x1=1 nan; y1=2 nan; x2=3 5; y2=4 6; v_x=nan 7"},
        {"t,x,y\n0,,\n1,NaN,2\n2,#N/A,NA\n3,4\n", "t=0 1 2 3; x=nan nan nan 4; y=nan 2 nan nan"},
        {",t,x(t)\n0,0,5\n1,2,6\n", "column1=0 1; t=0 2; x=5 6"},
        {"0 1.25\n0.5 -2\n", "column1=0 0.5; column2=1.25 -2"},
        {"Versuch,eins\nZeit,Weg\ns,cm\n0,50\n1,25\n", "Zeit=0 1; Weg=0.5 0.25"},
        {"t;x\n0,033;1,500\n", "t=0.033; x=1.5"},
        {"t,x （cm）\n-,-\n0 s,125\n500ms,-2 m\n1,3000 mm\n", USUAL},
        {"t\n1\n2\n", "t=1 2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer got = {0};
        Diag diag = {0};
        describe(cases[i][0], &got, &diag);
        if (diag.count || strcmp(buffer_text(&got), cases[i][1]) != 0)
            fail_msg("%s\ngave %s %s", cases[i][0], buffer_text(&got),
                     diag.count ? diag.messages[0].cause : "");
        buffer_free(&got);
    }
}

static void nothing_is_misread_or_dropped_in_silence(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "error: there is no row of numbers"},
        {"t,x\n0,1\n1,abc\n", ":3:3: error: \"abc\" is not a number"},
        {"t,x\n0,1\n1,1/2/2026\n", ":3:3: error: '1/2/2026' looks like a date"},
        {"t,x\n0,1\n1,10-20\n", "looks like a range"},
        {"t,x\n0,1\n1,#DIV/0!\n", "a spreadsheet's error"},
        {"t,x\n#REF!,1\n1,2\n", "a spreadsheet's error"},
        {"t,x [m]\n0,1\n1,2 kg\n", "\"2 kg\" is not a number"},
        {"label\n1\n", "error: the table has no row of numbers"},
        {"t,x\n12:00:01,1\n12:00:02,2\n", "time of day"},
        {"t,x\n0,1\nMean,1\n", ":3:1: error: \"Mean\" is not a number"},
        {"t,x\n0,1\n1,2,5\n", ":3:5: error: this cell has no heading"},
        {"t,x\n0,1\n1,\"2\n", "never closed"},
        {"t,x\n0,1\n1,1e61\n", "limit of 1e60"},
        {"t;x\n0;1\n1;1,500\n", "decimals or thousands"},
        {"t;x\n0,5;1\n1;1.500\n", "decimals or thousands"},
        {"t,x\n0,1\nSource: lab book,\n", ":3:1: warning: this row holds no number"},
        {"t,x,y\n0,1,two\n", "warning: the column \"y\" holds no number"},
        {"t,\xD3\xE3\xEE\xEB\n0,1\n", "Windows-1252"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer got = {0};
        Diag diag = {0};
        describe(cases[i][0], &got, &diag);
        assert_reported(&diag, cases[i][1]);
        buffer_free(&got);
        diag_free(&diag);
    }
}

static void the_limits_hold(void **state) {
    (void)state;
    Buffer wide = {0}, got = {0};
    Diag diag = {0};
    for (size_t i = 0; i < 256; i++) buffer_add(&wide, i ? ",1" : "1");
    describe(wide.data, &got, &diag);
    assert_no_errors(&diag);
    Buffer longest = {0};
    buffer_add(&longest, wide.data);
    for (size_t i = 0; i <= SAMPLE_LIMIT / 256; i++) buffer_add(&longest, "\n");
    describe(longest.data, &got, &diag);
    assert_reported(&diag, "more cells than the limit");
    buffer_add(&wide, ",1");
    describe(wide.data, &got, &diag);
    assert_reported(&diag, "more columns than the limit");
    buffer_free(&longest);
    buffer_free(&wide);
    buffer_free(&got);
    diag_free(&diag);
}

static void numbers_have_the_bits_that_strtod_gives(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int i = 0; i < 100000; i++) {
        char text[64];
        double value = ldexp(random_between(&seed, -1, 1), (int)(random_bits(&seed) % 200) - 100),
               got;
        if (i %
            10) /* or else an odd number just past 2^53, which lies halfway between two doubles */
            format_text(text, sizeof text, i % 2 ? "%.*e" : "%.*g", (int)(random_bits(&seed) % 21),
                        value);
        else
            format_text(text, sizeof text, "%llu.%d",
                        (unsigned long long)(random_bits(&seed) >> 11 | 1ULL << 53 | 1),
                        i % 20 / 10);
        value = parse_double(text, NULL);
        assert_true(cell_is_number(text, &got));
        if (got != value) fail_msg("%s gave %.17g", text, got);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(however_it_was_written),
                                       cmocka_unit_test(nothing_is_misread_or_dropped_in_silence),
                                       cmocka_unit_test(the_limits_hold),
                                       cmocka_unit_test(numbers_have_the_bits_that_strtod_gives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
