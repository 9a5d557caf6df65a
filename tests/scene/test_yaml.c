#include "scene/yaml/source.h"
#include "scene/yaml/yaml.h"
#include "support/check.h"
#include "support/dump.h"
#include "support/scenes.h"

#include <string.h>
#include <uchar.h>

#define BASE "system: pendulum\n"

static void traps_get_their_own_messages(void **state) {
    (void)state;
    static const Refusal refusals[] = {
        {"system: {type: pendulum, gravity: 9,81}", ":1:35:", "splits the number", "9.81", NULL},
        {BASE "title: a\nTitle: b", ":3:1:", "repeated", "line 2", NULL},
        {BASE "exposure: {color: red, colour: red}", ":2:24:", "repeated", "keep one", NULL},
        {BASE "exposure:\n  color: #ff0000\n", ":3:9:", "no value", "\"#ff0000\"", NULL},
        {BASE "exposure: {color: #ff0000}\n", ":2:19:", "a comment", "\"#ff0000\"", NULL},
        {BASE "labels: [{text: 'a #1', color: #fff}]\ntitle: a\nangles: no", ":2:32:", "a comment",
         "\"#fff\"", NULL},
        {BASE "video: {fps: 30\ntitle: a", ":2:8:", "not closed", "add the }", NULL},
        {"system:\n\ttype: pendulum", ":2:1:", "tab", "spaces", NULL},
        {"system:\n  type: pendulum\n\tgravity: 1", ":3:1:", "tab", "spaces", NULL},
        {BASE "plots: [{y: atan2(y2, x2)}]", ":2:13:", "comma cuts", "'atan2(y2, x2)'", NULL},
        {BASE "readouts: [if(t, 1, 2), t]", ":2:12:", "comma cuts", "'if(t, 1, 2)'", NULL},
        {BASE "captions: [{text: Now, look, to: 2}]", ":2:19:", "comma cuts", "'Now, look'", NULL},
        {BASE "title: {energy:.2f}", ":2:8:", "takes text, not a mapping", "quotes", NULL},
        {BASE "title: {t} seconds", ":2:12:", "goes on after", "quotes", NULL},
        {BASE "title: Run 3: go", ":2:13:", "key cannot stand here", "quotes", NULL},
        {BASE "title: 'It's'", ":2:12:", "goes on after", "apostrophe", NULL},
        {BASE "title: 'open\n", ":2:8:", "never closed", "close", NULL},
        {BASE "title: *star*", ":2:", "character", "quotes", NULL},
        {BASE "title: *star", ":2:8:", "no anchor", "quotes", NULL},
        {BASE "title: !include a", ":2:8:", "no tag", "remove", NULL},
        {BASE "captions:\n  - Note: it moves", ":3:5:", "Note", "colon", NULL},
        {BASE "captions: [{text: now {t}}]", ":2:23:", "expected", "quotes", NULL},
        {BASE "title: \"$\\theta$\"", ":2:10:", "control character", "\\t into", NULL},
        {BASE "title: \"$\\beta$\"", ":2:10:", "control character", "\\b into", NULL},
        {BASE "title: \"$\\nu$\"", ":2:10:", "control character", "\\n into", NULL},
        {BASE "title: \"$\\Lambda$\"", ":2:10:", "control character", "\\L into", NULL},
        {BASE "title: \"$\\omega$\"", ":2:10:", "backslash", "single quotes", NULL},
        {BASE "title: \"a\\0b\"", ":2:9:", "control character", "single quotes", NULL},
        {BASE "title: a\x01", ":2:9:", "control character", "remove", NULL},
        {BASE "video: {fps:30}", ":2:9:", "fps:30", "fps: 30", NULL},
        {BASE "video:\n    fps: 30\n  size: 720p", ":4:3:", "indented", "line up", NULL},
        {BASE "duration 3\ntitle: a", ":2:1:", "no key", "colon", NULL},
        {BASE "title:\xC2\xA0Title\nangles: no", ":2:1:", "no-break", "spaces", NULL},
        {"```yaml\n" BASE "```", ":1:1:", "Markdown", "remove", NULL},
        {BASE "video: {<<: 3}", ":2:9:", "merges mappings", "alias", NULL},
        {BASE "---\n" BASE, ":3:1:", "second document", "own file", NULL},
        {BASE "title: caf\xE9 au lait", ":2:11:", "UTF-8", "save", NULL}};
    assert_refusals(refusals, COUNT_OF(refusals));
}

static void assert_decodes(const void *bytes, size_t length, const Scene *want) {
    Diag diag = {0};
    Document *document = document_parse("scene.yaml", bytes, length, &diag);
    assert_no_errors(&diag);
    Scene *scene = scene_load(document, NULL, &diag);
    assert_no_errors(&diag);
    assert_same_scene(scene, want);
    assert_int_equal(scene->spec.title.where.line, 2);
    assert_int_equal(scene->spec.title.where.column, 8);
    scene_free(scene);
    document_free(document);
}

static void encodings_and_line_ends_change_nothing(void **state) {
    (void)state;
    Scene *want = scene_from_text(BASE "title: é振𝜃\n", NULL);
    static const char *const texts[] = {"\xEF\xBB\xBF" BASE "title: é振𝜃",
                                        "system: pendulum\r\ntitle: é振𝜃\r\n",
                                        "system: pendulum\rtitle: é振𝜃\r"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_decodes(texts[i], strlen(texts[i]), want);
    static const char16_t wide[] = u"\uFEFFsystem: pendulum\r\ntitle: é振𝜃\r\n";
    unsigned char bytes[sizeof wide - 2];
    for (size_t big = 0; big < 2; big++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (unsigned char)(wide[i / 2] >> (i % 2 == big ? 0 : 8));
        assert_decodes(bytes, sizeof bytes, want);
        assert_decodes(bytes + 2, sizeof bytes - 2, want);
    }
    scene_release(want);
}

/* `piece` may hold a %zu for its number. */
static void assert_limit(const char *head, const char *piece, size_t count, const char *tail,
                         const char *message) {
    Buffer yaml = {0};
    buffer_add(&yaml, head);
    for (size_t i = 0; i < count; i++) buffer_printf(&yaml, piece, i);
    buffer_add(&yaml, tail);
    Diag diag = {0};
    Document *document = document_parse("scene.yaml", yaml.data, yaml.length, &diag);
    if (message) assert_reported(&diag, message);
    assert_int_equal(document == NULL, message != NULL);
    document_free(document);
    diag_free(&diag);
    buffer_free(&yaml);
}

static void limits_hold_just_above_and_not_just_below(void **state) {
    (void)state;
    for (size_t above = 0; above < 2; above++) {
        assert_limit("a:\n", "- ", YAML_DEPTH_LIMIT - 1 + above, "x", above ? "limit of 32" : NULL);
        assert_limit("", "k%zu: 1\n", YAML_KEY_LIMIT + above, "", above ? "limit of 2048" : NULL);
        assert_limit("a:\n", "- &a%zu x\n", YAML_ANCHOR_LIMIT + above, "",
                     above ? "limit of 1000" : NULL);
        assert_limit("a: ", "x", YAML_TEXT_LIMIT + above, "", above ? "limit of 65536" : NULL);
        assert_limit("", "#234567890123456789012345678901\n", (SOURCE_MEGABYTES << 20) / 32,
                     above ? " " : "", above ? "limit of 4 MB" : NULL);
    }
}

static void cycles_and_blow_ups_are_refused(void **state) {
    (void)state;
    assert_limit("a: ", "[", 40000, "", "limit of 32");
    assert_limit("a: &a [*a]", "", 0, "", "cycle");
    assert_limit("a: &a {<<: *a}", "", 0, "", "cycle");
    Buffer wide = {0}, deep = {0};
    buffer_add(&wide, "k0: &k0 x\n");
    buffer_add(&deep, "k0: &k0 x\n");
    for (int i = 0; i < 40; i++) {
        buffer_printf(&wide, "k%d: &k%d [*k%d, *k%d, *k%d]\n", i + 1, i + 1, i, i, i);
        buffer_printf(&deep, "k%d: &k%d [*k%d]\n", i + 1, i + 1, i);
    }
    assert_limit(wide.data, "", 0, "", "limit of 1000000");
    assert_limit(deep.data, "", 0, "", "limit of 32");
    buffer_free(&wide);
    buffer_free(&deep);
}

static void any_text_is_written_so_that_it_reads_back(void **state) {
    (void)state;
    static const char *const pieces[] = {
        "a",           "1",  " ",  ",", ":", "#",  "'",        "\"",
        "\\",          "\n", "\t", "-", "[", "{",  "}",        "&",
        "*",           "!",  "|",  ">", "%", "?",  "é",        "𝜃",
        ".",           "<<", "~",  "@", "`", "--", "\xC2\x85", "\xE2\x80\xA8",
        "\xEF\xBB\xBF"};
    uint64_t seed = 5;
    for (int round = 0; round < 3000; round++) {
        Arena arena = {0};
        Diag diag = {0};
        Builder builder = {.arena = &arena, .diag = &diag};
        Buffer text = {0}, yaml = {0};
        for (uint64_t left = random_bits(&seed) % 6; left; left--)
            buffer_add(&text, pieces[random_bits(&seed) % COUNT_OF(pieces)]);
        Node *list = node_collection(&builder, NODE_LIST, round % 2 ? 2 : 60, NOWHERE);
        for (size_t i = 0; i < list->count; i++)
            list->items[i] = node_scalar(&builder, buffer_text(&text), NOWHERE);
        const Node *empty = node_collection(&builder, NODE_MAPPING, 0, NOWHERE);
        yaml_write(node_with(&builder, empty, (Text){"key", NOWHERE}, list), &yaml);
        const Node *back = node_get(yaml_read(&builder, (Text){yaml.data, NOWHERE}), "key");
        assert_no_errors(&diag);
        assert_int_equal(back->count, list->count);
        assert_string_equal(back->items[1]->text, buffer_text(&text));
        buffer_free(&text);
        buffer_free(&yaml);
        arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(traps_get_their_own_messages),
                                       cmocka_unit_test(encodings_and_line_ends_change_nothing),
                                       cmocka_unit_test(limits_hold_just_above_and_not_just_below),
                                       cmocka_unit_test(cycles_and_blow_ups_are_refused),
                                       cmocka_unit_test(any_text_is_written_so_that_it_reads_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
