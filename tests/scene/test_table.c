#include "support/check.h"
#include "support/dump.h"
#include "support/scenes.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(however_it_was_saved),
        cmocka_unit_test(cells_are_text_unless_the_field_takes_brackets),
        cmocka_unit_test(other_numbers_decide_an_ambiguous_comma),
        cmocka_unit_test(a_row_comes_before_the_sweep),
        cmocka_unit_test(faults_are_located_in_the_table)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
