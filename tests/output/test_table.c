/* The outputs that are text: CSV and subtitles. */
#include "output/fixture.h"
#include "output/table/csv.h"
#include "output/table/decimal.h"

#include <float.h>
#include <string.h>

static void assert_round_trip(double value) {
    char ours[EXACT_SIZE], plain[EXACT_SIZE];
    const size_t length = decimal_write(ours, value);
    assert_int_equal(length, strlen(ours));
    if (parse_double(ours, NULL) != value) fail_msg("%.17g became %s", value, ours);
    format_exact(plain, value);
    if (length > strlen(plain)) fail_msg("%s is longer than %s", ours, plain);
}

static void numbers_read_back_exactly_in_few_digits(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int i = 0; i < 100000; i++) {
        assert_round_trip(random_between(&seed, -1, 1) * pow(10, i % 40 - 20));
        assert_round_trip(i * 0.0005);
    }
    for (int power = -70; power < 70; power++) {
        const double edges[] = {ldexp(1, power), pow(10, power)};
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            assert_round_trip(edges[i]);
            assert_round_trip(nextafter(edges[i], 0));
            assert_round_trip(nextafter(edges[i], INFINITY));
        }
    }
    assert_round_trip(DBL_MAX);
    assert_round_trip(DBL_TRUE_MIN);
}

static void labels_stay_text(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"θ = 1", "θ = 1"},
                                           {"a, b", "\"a, b\""},
                                           {"say \"x\"", "\"say \"\"x\"\"\""},
                                           {"a\nb", "\"a\nb\""},
                                           {"=1+1", "'=1+1"},
                                           {"@sum", "'@sum"},
                                           {"+1e-9 rad", "'+1e-9 rad"},
                                           {"-1.5e3", "-1.5e3"},
                                           {"-1-1", "'-1-1"},
                                           {" =a", "\"' =a\""},
                                           {"a;=b", "\"a;=b\""},
                                           {"-inf", "'-inf"},
                                           {"", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer cell = {0};
        csv_add_text(&cell, cases[i][0]);
        assert_string_equal(buffer_text(&cell), cases[i][1]);
        buffer_free(&cell);
    }
}

static void assert_text(const char *path, const char *want) {
    Buffer got = read_whole(path);
    assert_string_equal(buffer_text(&got), want);
    buffer_free(&got);
}

static void write_table(const char *const *texts, Diag *diag) {
    static const char *const columns[] = {"t", "x1", "drift"};
    const OutputOptions options = {.columns = columns, .column_count = 3, .texts = texts};
    Sink *sink = sink_open(output_format("a.csv", diag), "a.csv", &options, diag);
    assert_true(sink_row(sink, (double[]){0, -0.1, 1.5e-12}, diag));
    assert_true(sink_row(sink, (double[]){1200, NAN, INFINITY}, diag));
    assert_true(sink_finish(sink, diag) && sink_commit(sink, diag));
    sink_destroy(sink);
}

static void a_table_has_a_header_and_empty_cells(void **diag) {
    write_table(NULL, *diag);
    assert_text("a.csv", "t,x1,drift\n0,-0.1,1.5e-12\n1200,,\n");
    write_table((const char *[]){NULL, "=A, a", NULL}, *diag);
    assert_text("a.csv", "t,x1,drift\n0,\"'=A, a\",1.5e-12\n1200,\"'=A, a\",\n");
}

static void captions_stay_text(void **diag) {
    static const Cue cues[] = {{0.9996, 2.5, "a < b & <i>c\r\n\n  \nd --> {\\an8}"},
                               {3, 4, " \n"},
                               {5, 5, "too brief"},
                               {3661.25, 360000, "θ₁"}};
    TestClip clip = test_clip(1);
    clip.options.cues = cues;
    clip.options.cue_count = COUNT_OF(cues);
    assert_true(write_clip("a.srt", &clip, *diag) && write_clip("a.vtt", &clip, *diag));
    assert_text("a.srt", "1\n00:00:01,000 --> 00:00:02,500\n"
                         "a < b & <\u2060i>c\nd -\u2060-> {\u2060\\an8}\n\n"
                         "2\n01:01:01,250 --> 100:00:00,000\nθ₁\n\n");
    assert_text("a.vtt", "WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.500\n"
                         "a &lt; b &amp; &lt;i&gt;c\nd --&gt; {\\an8}\n\n"
                         "2\n01:01:01.250 --> 100:00:00.000\nθ₁\n\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_back_exactly_in_few_digits),
        cmocka_unit_test(labels_stay_text),
        FOLDER_TEST(a_table_has_a_header_and_empty_cells),
        FOLDER_TEST(captions_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
