#include "support/check.h"
#include "support/dump.h"
#include "support/scenes.h"
#include "support/temp_dir.h"

#include <string.h>

#define BASE "system: {type: pendulum, gravity: 3}\n"
#define ANGLE "system.links.1.angle"

typedef struct Sheet {
    Diag diag;
    Document *document;
    Table *table;
} Sheet;

static Sheet sheet_open(const char *yaml, const char *csv) {
    Sheet sheet = {0};
    sheet.document = document_parse("scene.yaml", yaml, strlen(yaml), &sheet.diag);
    sheet.table = table_parse("runs.csv", csv, strlen(csv), &sheet.diag);
    return sheet;
}

static Scene *sheet_row(Sheet *sheet, size_t row) {
    return scene_load(sheet->document, &(SceneChoice){sheet->table, row, false, 0}, &sheet->diag);
}

static void sheet_close(Sheet *sheet) {
    table_free(sheet->table);
    document_free(sheet->document);
    diag_free(&sheet->diag);
}

static void assert_row(Sheet *sheet, size_t row, const char *label, const char *const *sets) {
    assert_no_errors(&sheet->diag);
    Scene *scene = sheet_row(sheet, row), *want = scene_from_text(BASE, sets);
    assert_no_errors(&sheet->diag);
    assert_same_scene(scene, want);
    assert_string_equal(scene->label, label);
    scene_free(scene);
    scene_release(want);
}

static void however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        "label," ANGLE " [deg],system.gravity\ncafé,-12.5,\n\"a, \"\"b\"\"\",90,1.62\n",
        "\xEF\xBB\xBFLabel;" ANGLE " (°);System.Gravity\r\ncafé;-12,5;\r\n\"a, \"\"b\"\"\";90;1,62",
        "label\t" ANGLE "[deg]\tsystem.gravity\rcaf\xE9\t-1,25E+01\ra, \"b\"\t90\t1,62\r",
        "sep=|\nlabel|" ANGLE "|system.gravity\ncafé|−12.5°|\na, \"b\"|90 deg|162 cm/s^2\n",
        "Title,,,\nDuration of the runs,,,\n,,,\n\"label\",\"" ANGLE
        " [deg]\",\"system.gravity\",\n"
        ",,,\n\"café\",\"-12,5\",\"\",\n\n\"a,\n\"\"b\"\"\",\"90\",\"1,62\",\n,,,\n# end\n",
        ",system.gravity , # who , " ANGLE " [deg], label\n0, , me , -12.5\xC2\xA0, café \n"
        ",system.gravity,# who," ANGLE " [deg],label\n1,=\"1.62\",you,90deg, \"a, \"\"b\"\"\" \n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Sheet sheet = sheet_open(BASE, files[i]);
        assert_row(&sheet, 0, "café", SETS(ANGLE "=-12.5deg"));
        assert_row(&sheet, 1, "a, \"b\"", SETS(ANGLE "=90deg", "system.gravity=1.62"));
        assert_int_equal(table_row_count(sheet.table), 2);
        assert_string_equal(table_file(sheet.table)->bytes, files[i]);
        sheet_close(&sheet);
    }
}

static void cells_are_text_unless_the_field_takes_brackets(void **state) {
    (void)state;
    Sheet sheet = sheet_open(BASE, "title;camera.center;integrator.dt [ms];angles;# note\n"
                                   "[1,5] #3: go;[1, 2];;;\n;;auto;TRUE;\n;;2;;\n;;;;as it is\n");
    assert_row(&sheet, 0, "title = [1,5] #3: go, center = 1, 2",
               SETS("title=[1,5] #3: go", "camera.center=[1, 2]"));
    assert_row(&sheet, 1, "dt = auto, angles = TRUE", SETS("integrator.dt=auto", "angles=true"));
    assert_row(&sheet, 2, "dt = 2 ms", SETS("integrator.dt=0.002"));
    assert_row(&sheet, 3, "Row 4", NULL);
    sheet_close(&sheet);
}

static void other_numbers_decide_an_ambiguous_comma(void **state) {
    (void)state;
    Sheet sheet = sheet_open(BASE, "```\nsystem.gravity\n9,807\n1,62\n```\n");
    assert_int_equal(table_row_count(sheet.table), 2);
    assert_row(&sheet, 0, "gravity = 9.807 m/s²", SETS("system.gravity=9.807"));
    sheet_close(&sheet);
}

static void a_row_comes_before_the_sweep(void **state) {
    (void)state;
    Sheet sheet = sheet_open(BASE "compare: {runs: [a, {label: b, add: {system.gravity: 1}}]}",
                             "system.friction,system.type,system.gravity,label\n2,bead,5,r\n");
    Scene *whole = sheet_row(&sheet, 0);
    assert_no_errors(&sheet.diag);
    assert_int_equal(whole->run_count, 2);
    Scene *run = scene_load(sheet.document, &(SceneChoice){sheet.table, 0, true, 1}, &sheet.diag);
    Scene *want = scene_from_text("system: {type: bead, friction: 2, gravity: 6}", NULL);
    assert_same_scene(run, want);
    assert_string_equal(run->label, "r, b");
    assert_int_equal(run->settings.count, 4);
    scene_free(whole);
    scene_free(run);
    scene_release(want);
    sheet_close(&sheet);
}

static void faults_are_located_in_the_table(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "no rows"},
        {"label,duration\n", "no rows"},
        {"label,gravity\na,1", "runs.csv:1:7: error: the column \"gravity\" is not a path"},
        {"1,2\n3,4", "runs.csv:1:1: error: the column \"1\" is not a path"},
        {"duration,Duration [s]\n1,2", "runs.csv:1:10: error: the column \"Duration\" is repeated"},
        {"label,system.gravty\na,1", "runs.csv:1:14: error: unknown key \"gravty\""},
        {"label," ANGLE "\na,90", "runs.csv:2:3: error: an angle needs its unit"},
        {"label,duration [kg]\na,1", "runs.csv:2:"},
        {"title [m]\na", "runs.csv:1:1: error: \"title\" is not a number"},
        {"label,duration\na,(12)", "runs.csv:2:3: error: (12) could be"},
        {"label\n\x1B[32ma", "runs.csv:2:1: error: this label holds a control character"},
        {"label,duration\na,1,5", "runs.csv:2:5: error: this cell has no heading"},
        {"label,duration\na,\"1,500\"", "runs.csv:2:4: error: the \",\" in 1,500 could mark"},
        {"label;duration\na;1.500\nb;2,5", "runs.csv:2:3: error: the \".\" in 1.500 could mark"},
        {"label,duration\n\"A,20\nB,30\n\"C,40", "runs.csv:2:2: error: the quote"},
        {"label,duration\na,1/2/2026", "runs.csv:2:3: error: '1/2/2026' looks like a date"},
        {"label,duration\na,2-Jan", "looks like a date"},
        {"label," ANGLE " [deg]\na,10-20", "looks like a range"},
        {"label;duration\na;1,5–2,5", "looks like a range"},
        {"label,duration\na,1:30", "time of day"},
        {"label,duration\na,#REF!", "a spreadsheet's error"},
        {"label,duration\n\"a,1\nb,2", "runs.csv:2:2: error: the quote"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sheet sheet = sheet_open(BASE, cases[i][0]);
        if (sheet.table) scene_free(sheet_row(&sheet, 0));
        assert_reported(&sheet.diag, cases[i][1]);
        assert_true(sheet.diag.errors);
        sheet_close(&sheet);
    }
    Diag diag = {0};
    assert_null(table_parse("runs.xlsx", "PK\3\4\24\0\0", 7, &diag));
    assert_reported(&diag, "save a spreadsheet as CSV");
    diag_free(&diag);
}

static void numpy_writes_its_header_as_a_comment(void **state) {
    (void)state;
    static const char *const files[] = {
        "# " ANGLE " [deg],system.gravity\n2.000000000000000000e+01,1.5e+00\n",
        "# " ANGLE " [deg] system.gravity\n2.0e+01 1.5e+00\n",
        "# Made in May, with care\n# " ANGLE
        " [deg], system.gravity\n# and checked\n20 1.5\n# the end, 2\n",
        "% " ANGLE " [deg] system.gravity\n20,1.5\n",
        "# system.gravity,duration\n" ANGLE " [deg],system.gravity\n20,1.5\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Sheet sheet = sheet_open(BASE, files[i]);
        assert_row(&sheet, 0, "angle 1 = 20°, gravity = 1.5 m/s²",
                   SETS(ANGLE "=20deg", "system.gravity=1.5"));
        assert_int_equal(table_row_count(sheet.table), 1);
        assert_int_equal(sheet.diag.count, 0);
        sheet_close(&sheet);
    }
}

static void a_doubtful_reading_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"label,duration\na,1\nSource: lab book,\n",
         "runs.csv:3:1: warning: this row sets no value"},
        {",duration\nLow,1\nHigh,2\n", "runs.csv:2:1: warning: the first column is ignored"},
        {",duration\n20,1\n30,2\n", "the first column is ignored"},
        {"#" ANGLE ",duration\n0,1\n", "is ignored, since #"},
        {"label,duration\n\"A,20\nB\",30\n", "one cell of lines 2 to 3"},
        {"label,duration\n\xCE\xEF\xFB\xF2,1\n", "runs.csv:2:1: warning: the file is not UTF-8"},
        {ANGLE " [deg]\npi/2\n", "1.57"},
        {ANGLE ",system.links.all.angle\n1deg,2deg\n", "this undoes"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sheet sheet = sheet_open(BASE, cases[i][0]);
        assert_non_null(sheet.table);
        scene_free(sheet_row(&sheet, 0));
        assert_no_errors(&sheet.diag);
        assert_reported(&sheet.diag, cases[i][1]);
        sheet_close(&sheet);
    }
}

static void rows_become_the_runs_of_one_clip(void **state) {
    (void)state;
    static const char yaml[] =
        "parameters: {m: 1, M: 1 kg}\nsystem: {type: pendulum, links: [{mass: m}, {mass: M}]}\n"
        "compare: {runs: [a, {label: b, add: {parameters.m: 1}}]}";
    temp_dir_save("runs.csv", "label;parameters.m;parameters.M [g]\nLight;0,5;250\n;2;\n");
    Diag diag = {0};
    Document *document = document_parse("scene.yaml", yaml, strlen(yaml), &diag);
    assert_true(document_compare_table(document, "runs.csv", &diag));
    Scene *scene = scene_load(document, NULL, &diag);
    assert_no_errors(&diag);
    assert_int_equal(scene->run_count, 4);
    assert_string_equal(scene->runs[1].label, "Light, b");
    assert_string_equal(scene->runs[2].label, "$m$ = 2, a");
    assert_close(symbols_value(scene->runs[1].symbols, "system.links.1.mass"), 1.5, 0);
    assert_close(symbols_value(scene->runs[1].symbols, "system.links.2.mass"), 0.25, 0);
    Buffer recipe = {0};
    scene_write_yaml(scene, &recipe);
    Scene *again = scene_from_text(recipe.data, NULL);
    assert_same_scene(again, scene);
    scene_release(again);
    buffer_free(&recipe);
    scene_free(scene);
    document_free(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(however_it_was_saved),
        cmocka_unit_test(cells_are_text_unless_the_field_takes_brackets),
        cmocka_unit_test(other_numbers_decide_an_ambiguous_comma),
        cmocka_unit_test(a_row_comes_before_the_sweep),
        cmocka_unit_test(faults_are_located_in_the_table),
        cmocka_unit_test(numpy_writes_its_header_as_a_comment),
        cmocka_unit_test(a_doubtful_reading_gets_a_warning),
        IN_TEMP_DIR(rows_become_the_runs_of_one_clip)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
