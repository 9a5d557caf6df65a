/* Names of the user's own and the other composite field types, on a small table of their own. */
#include "scene/yaml/yaml.h"
#include "schema/bind.h"
#include "schema/describe.h"
#include "schema/merge.h"
#include "schema/path.h"
#include "support/check.h"

#include <string.h>

typedef struct SampleJoint {
    Origin origin;
    PlaceSpec at;
    Varying radius;
    VariantOrName slides_on;
} SampleJoint;

typedef struct SampleRod {
    Origin origin;
    List ends;
    double mass;
} SampleRod;

typedef struct SampleFrame {
    Origin origin;
    NamedList points, rods, start;
    PaletteSpec map;
} SampleFrame;

static const Schema line_schema = {"line", ".", .size = sizeof(Origin)};
static const Kinds wire_kinds = {"shape", (const Schema *const[]){&line_schema}, 1};
static const Field joint_fields[] = {
    {FIELD("at", FIELD_PLACE, SampleJoint, at), .required = true, .help = "."},
    {FIELD("radius", FIELD_VARYING, SampleJoint, radius), .dimension = DIM_LENGTH,
     .bounds = POSITIVE, .help = "."},
    {FIELD("slides_on", FIELD_VARIANT, SampleJoint, slides_on), .kinds = &wire_kinds,
     .groups = WORDS("rods"), .help = "."}};
static const Schema joint_schema = {"point", ".", FIELDS(SampleJoint, joint_fields),
                                    .shorthand = "at"};
static const Field joint_item = {.type = FIELD_MAPPING, .schema = &joint_schema};
static const Field end_item = {.type = FIELD_REFERENCE, .groups = WORDS("points", "rods.")};
static const Field rod_fields[] = {
    {FIELD("ends", FIELD_LIST, SampleRod, ends), .item = &end_item, .required = true,
     .bounds = BETWEEN(2, 2), .help = "."},
    {FIELD("mass", FIELD_REAL, SampleRod, mass), .fallback = "0", .help = "."}};
static const Schema rod_schema = {"rod", ".", FIELDS(SampleRod, rod_fields), .shorthand = "ends"};
static const Field rod_item = {.type = FIELD_MAPPING, .schema = &rod_schema};
static const Field formula_item = {.type = FIELD_FORMULA};
static const Field frame_fields[] = {
    {FIELD("points", FIELD_NAMED, SampleFrame, points), .item = &joint_item, .help = "."},
    {FIELD("rods", FIELD_NAMED, SampleFrame, rods), .item = &rod_item, .listed = true, .help = "."},
    {FIELD("start", FIELD_NAMED, SampleFrame, start), .item = &formula_item, .names = NAMES_PRIMED,
     .bounds = BETWEEN(0, 3), .help = "."},
    {FIELD("map", FIELD_PALETTE, SampleFrame, map), .choices = WORDS("plasma", "viridis"),
     .fallback = "plasma", .help = "."}};
static const Schema frame_schema = {"frame", ".", FIELDS(SampleFrame, frame_fields)};
static const Field frame_field = {
    .key = "frame", .type = FIELD_MAPPING, .schema = &frame_schema, .required = true};

static Arena arena;
static Diag diag;
static Builder builder = {.arena = &arena, .diag = &diag};

static int clean_up(void **state) {
    (void)state;
    diag_free(&diag);
    diag = (Diag){0};
    arena_free(&arena);
    return 0;
}

static const Node *tree_of(const char *yaml) { return yaml_read(&builder, (Text){yaml, NOWHERE}); }

static SampleFrame bound(const Node *tree) {
    SampleFrame frame;
    bind_field(&(Binder){.builder = &builder}, &frame_field, tree, NOWHERE, &frame);
    return frame;
}

static const Node *make_yaml(void *yaml, Builder *unused, const Field *field, const Node *old) {
    (void)unused, (void)field, (void)old;
    return tree_of(yaml);
}

static const Node *edited(const Node *tree, const char *text, const char *yaml) {
    Path path;
    assert_true(path_parse(&builder, &frame_field, (Text){text, NOWHERE}, &path));
    return path_edit(&builder, &frame_field, tree, &path, (Edit){make_yaml, (void *)yaml});
}

static void assert_written(const Node *tree, const char *expected) {
    Buffer text = {0};
    assert_no_errors(&diag);
    yaml_write_inline(tree, &text);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void names_keep_their_case_and_order_and_references_find_them(void **state) {
    (void)state;
    const SampleFrame frame =
        bound(tree_of("{points: {b: {at: A, radius: 5 cm, slides_on: BA}, B: "
                      "[0, 1, t], A: {at: [0, 0], radius: t, slides_on: line}},"
                      " rods: [[b, A], {ends: [B, A], mass: 2}, [bA.3, B]], "
                      "start: {θ: 1, θ': 2}, map: viridis reversed}"));
    assert_no_errors(&diag);
    assert_int_equal(named_find(frame.points, "B"), 1);
    assert_int_equal(named_find(frame.points, "a"), NO_INDEX);
    const SampleJoint *points = frame.points.items;
    assert_string_equal(points[0].at.name.text, "A");
    assert_true(points[0].radius.value == 0.05 && isnan(points[2].radius.value));
    assert_int_equal(points[0].slides_on.reference.index, 1);
    assert_ptr_equal(points[2].slides_on.variant.schema, &line_schema);
    assert_string_equal(points[1].at.coordinates[2].text, "t");
    assert_string_equal(frame.rods.names[2].text, "bA_3B");
    const Reference *ends = LIST_ITEM(frame.rods, SampleRod, 2)->ends.items;
    assert_true(ends[0].group == 1 && ends[0].index == 0 && ends[0].part == 3);
    assert_true(ends[1].group == 0 && ends[1].index == 1 && ends[1].part == NO_INDEX);
    assert_string_equal(frame.start.names[1].text, "θ'");
    assert_true(frame.map.choice == 1 && frame.map.reversed);
    assert_int_equal(bound(tree_of("{map: [red, blue, white]}")).map.colours.count, 3);
}

static void each_fault_gets_one_message(void **state) {
    static const char *const cases[][3] = {
        {"{points: {A: [0, 0]}, rods: [[A, a]]}", "no \"a\" in \"points\"", "case counts"},
        {"{points: {A: [0, 0], B: [0]}, rods: [[A, B]]}", "takes a point", "[x, y]"},
        {"{points: {A: [0, 0]}, rods: [[A, A], [A, A]]}", "\"AA\" is repeated", "keep one"},
        {"{points: {A: [0, 0]}, rods: [[A, cord.2]]}", "no \"cord\" in \"rods\"", "choose from"},
        {"{points: {2b: [0, 0]}}", "cannot be a name", "start with a letter"},
        {"{points: {a': [0, 0]}}", "cannot be a name", "start with a letter"},
        {"{points: {a: [0,5, 1]}}", "decimal comma", "with a point"},
        {"{points: {a: {at: [0, 0], radius: -1}}}", "must be positive", "greater than 0"},
        {"{points: [[0, 0]]}", "mapping from names", "give each item a name"},
        {"{rods: [A]}", "not a pair", "list of pairs"},
        {"{start: {a: 1, b: 1, c: 1, d: 1}}", "limit of 3", "shorten"},
        {"{map: plasma, Map: viridis}", "is repeated", "keep one"},
        {"{map: virdis}", "cannot be", "\"viridis\"?"},
        {"{map: [red]}", "too few", "at least 2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bound(tree_of(cases[i][0]));
        if (diag.count != 1 || !strstr(diag.messages[0].cause, cases[i][1]) ||
            !strstr(diag.messages[0].fix, cases[i][2]))
            fail_msg("%s: %s", cases[i][0], diag.count ? diag.messages[0].cause : "accepted");
        clean_up(state);
    }
}

static void paths_and_merges_tell_names_apart_by_case(void **state) {
    (void)state;
    const Node *tree = tree_of("{start: {m: 1, M: 2}, rods: [[A, B]]}");
    assert_written(edited(edited(tree, "START.M", "3"), "rods.AB.mass", "4"),
                   "{start: {m: 1, M: 3}, rods: {AB: {ends: [A, B], mass: 4}}}");
    assert_written(edited(tree, "start.all", "0"), "{start: {m: 0, M: 0}, rods: [[A, B]]}");
    assert_written(node_merge(&builder, &frame_field, tree,
                              tree_of("{Start: {M: 5, k: 6}, rods: {AB: {mass: 1}}}")),
                   "{Start: {m: 1, M: 5, k: 6}, rods: {AB: {ends: [A, B], mass: 1}}}");
    Path small, capital;
    assert_true(path_parse(&builder, &frame_field, (Text){"start.m", NOWHERE}, &small));
    assert_true(path_parse(&builder, &frame_field, (Text){"start.M", NOWHERE}, &capital));
    assert_false(path_covers(&small, &capital));
    assert_null(edited(tree, "rods.ab.mass", "4"));
    assert_non_null(strstr(diag.messages[0].fix, "\"AB\""));
}

static void the_reference_describes_them(void **state) {
    (void)state;
    Buffer text = {0};
    const FileGrammar grammar = {"Frame", &frame_field, .inherits = "extends"};
    describe_markdown(&grammar, &text);
    describe_json(&grammar, &text);
    assert_non_null(strstr(buffer_text(&text), "\n## rods.NAME\n"));
    assert_non_null(strstr(buffer_text(&text), "list of name in `points`"));
    assert_non_null(strstr(buffer_text(&text), "\"viridis reversed\""));
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(names_keep_their_case_and_order_and_references_find_them,
                                  clean_up),
        cmocka_unit_test_teardown(each_fault_gets_one_message, clean_up),
        cmocka_unit_test_teardown(paths_and_merges_tell_names_apart_by_case, clean_up),
        cmocka_unit_test(the_reference_describes_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
