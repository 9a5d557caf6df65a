/* Each key that concerns the picture, in each kind of picture, either changes it or says why not.
 *
 * The keys come from the field tables, so a new one is tried without being listed here. If it needs
 * other keys before it can show, or a value that cannot be made up, give it a row in
 * drawing_keys.h. MAREY_KEY=plots.1.fit tries only the keys within that one. */
#include "base/format.h"
#include "job/batch/file_hash.h"
#include "job/job.h"
#include "robust/drawing_keys.h"
#include "support/scenes.h"
#include "support/temp_dir.h"
#include "text/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 96, SETTING_LIMIT = 24 };

static const char SCENE[] = "duration: 1.2\n"
                            "system: {type: pendulum, links: [{angle: 120deg}, {angle: 170deg}]}\n"
                            "integrator: {dt: 5ms}\n"
                            "video: {size: 288x162, fps: 2.5, recipe: false}\n"
                            "still: {recipe: false}\n";

typedef struct PictureKind {
    const char *name, *output;
    const char *const *settings;
} PictureKind;

static const PictureKind KINDS[] = {
    {"clip", "a.mov", SETS("marey=1")},
    {"still", "a.png", SETS("marey=1")},
    {"grid", "a.png",
     SETS("compare.layout=grid", "compare.sweep={system.links.1.mass: [1, 2, 3, 4]}")},
    {"fan", "a.png", SETS("compare.sweep={system.links.1.mass: {from: 1, to: 2, count: 14}}")},
    {"contact sheet", "a.png", SETS("still.sheet=4")},
};

static bool is_within(const char *path, const char *parent) {
    const size_t length = strlen(parent);
    return !strncmp(path, parent, length) && (!path[length] || path[length] == '.');
}

static const char *listed_value(const char *path) {
    for (size_t i = 0; i < COUNT_OF(VALUES); i++)
        if (fnmatch(VALUES[i].path, path, 0) == 0) return VALUES[i].text;
    return NULL;
}

static double make_up_number(const Field *field, uint64_t *seed) {
    const double usual = field->fallback ? parse_double(field->fallback, NULL) : 0;
    const double number = (usual ? usual : 1) * random_between(seed, 0.45, 0.6);
    return field->bounds.limited ? clamp(number, field->bounds.low, field->bounds.high) : number;
}

/* Any choice but the default. */
static const char *make_up_choice(const Field *field, uint64_t *seed) {
    size_t count = 1;
    while (field->choices[count]) count++;
    const size_t i = random_bits(seed) % count;
    const bool usual = field->fallback && !strcmp(field->choices[i], field->fallback);
    return field->choices[usual ? (i + 1) % count : i];
}

static void make_up_value(const Field *field, uint64_t *seed, Buffer *out) {
    switch (field->type) {
    case FIELD_REAL:
    case FIELD_VARYING:
        buffer_printf(out, "%g%s", make_up_number(field, seed),
                      field->dimension == DIM_ANGLE ? " rad" : "");
        break;
    case FIELD_INTEGER: buffer_add(out, "3"); break;
    case FIELD_BOOL: buffer_add(out, strcmp(field->fallback, "true") ? "true" : "false"); break;
    case FIELD_CHOICE:
    case FIELD_PALETTE: buffer_add(out, make_up_choice(field, seed)); break;
    case FIELD_TEXT: buffer_printf(out, "Word %d", (int)(random_bits(seed) % 100)); break;
    case FIELD_FORMULA: buffer_add(out, "y1"); break;
    case FIELD_COLOUR: buffer_printf(out, "#20%02x90", 128 + (int)(random_bits(seed) % 128)); break;
    case FIELD_POINT:
    case FIELD_PLACE: buffer_printf(out, "[%g, -0.4]", random_between(seed, 0.3, 0.6)); break;
    default: break; /* the empty value is refused, which fails the test */
    }
}

typedef struct Rendered {
    Hash pixels;
    bool warned, refused;
    bool noted_timeline;
} Rendered;

static Rendered render(const PictureKind *kind, const char *const *settings, Buffer *said) {
    Diag diag = {0};
    Outcome outcome = {0};
    Rendered rendered = {0};
    const Request request = {.outputs = &kind->output, .output_count = 1};
    Scene *scene = scene_try(SCENE, settings, &diag);
    Clip *clip = diag_ok(&diag) ? clip_create(scene, NULL, &diag) : NULL;
    Movie *movie = clip ? movie_of_scene(scene, clip, &diag) : NULL;
    rendered.refused = !movie || !job_check(movie, &request, &diag) ||
                       !job_render(movie, &request, NULL, &outcome, &diag);
    for (size_t i = 0; i < outcome.path_count; i++) {
        FileContents contents;
        assert_true(hash_file(outcome.paths[i], NULL, &contents));
        rendered.pixels = hash_number(rendered.pixels, contents.hash);
    }
    for (size_t i = 0; i < diag.count; i++) {
        rendered.noted_timeline |= strstr(diag.messages[i].cause, "timeline") != NULL;
        if (diag.messages[i].severity == SEVERITY_NOTE) continue;
        rendered.warned = true;
        if (!said->length) buffer_add(said, diag.messages[i].cause);
    }
    outcome_free(&outcome);
    movie_destroy(movie);
    clip_destroy(clip);
    scene_release(scene);
    diag_free(&diag);
    return rendered;
}

typedef struct Walk {
    uint64_t seed;
    size_t keys, faults;
    /* The last scene without the key, for each kind. Neighbouring keys mostly share it. */
    Hash plain_settings[COUNT_OF(KINDS)];
    Rendered plain[COUNT_OF(KINDS)];
} Walk;

/* Whether the key changed the picture. */
static bool try_in_kind(Walk *walk, size_t k, const char *path, const char *setting, Buffer *said) {
    const char *settings[SETTING_LIMIT] = {0};
    size_t count = 0;
    for (const char *const *at = KINDS[k].settings; *at; at++) settings[count++] = *at;
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++)
        if (is_within(path, NEEDS[i].path)) settings[count++] = NEEDS[i].text;
    const Hash key = HASH_VALUE(0, settings);
    if (key != walk->plain_settings[k]) walk->plain[k] = render(&KINDS[k], settings, said);
    walk->plain_settings[k] = key;
    settings[count] = setting;
    const Rendered with = render(&KINDS[k], settings, said), without = walk->plain[k];
    if (with.refused || without.refused) return false;
    /* Every lecture has a timeline, and stills of it are common, so there a note is enough. */
    const bool told = with.warned || (with.noted_timeline && is_within(path, "timeline"));
    if (with.pixels == without.pixels && !told) {
        print_message("%s does nothing to a %s, without a word\n", setting, KINDS[k].name);
        walk->faults++;
    }
    return with.pixels != without.pixels;
}

static void try_key(Walk *walk, const char *path, const Field *field) {
    Buffer setting = {0}, said = {0};
    const char *kind = strchr(path, '(');
    if (kind)
        buffer_printf(&setting, "%.*s1%s=", (int)(kind - path), path, strchr(kind, ')') + 1);
    else
        buffer_printf(&setting, "%s=", path);
    uint64_t seed = hash_text(walk->seed, path);
    if (listed_value(path))
        buffer_add(&setting, listed_value(path));
    else
        make_up_value(field, &seed, &setting);
    bool changed = false;
    for (size_t k = 0; k < COUNT_OF(KINDS); k++)
        if (!is_within(path, k ? "video" : "still")) /* those name the output that they are for */
            changed |= try_in_kind(walk, k, path, buffer_text(&setting), &said);
    if (!changed) print_message("%s changes no picture: %s\n", setting.data, buffer_text(&said));
    walk->faults += !changed;
    walk->keys++;
    buffer_free(&setting);
    buffer_free(&said);
}

static bool has_font(const char *family) {
    Diag diag = {0};
    typesetter_destroy(typesetter_create((Text){family, NOWHERE}, &diag));
    const bool installed = !diag.count;
    diag_free(&diag);
    return installed;
}

static void walk_field(Walk *walk, const char *path, const Field *field);

static void walk_schema(Walk *walk, const char *parent, const Schema *schema) {
    for (size_t i = 0; i < schema->count; i++) {
        char path[PATH_SIZE];
        format_text(path, sizeof path, "%s%s%s", parent, *parent ? "." : "", schema->fields[i].key);
        walk_field(walk, path, &schema->fields[i]);
    }
}

/* A list's keys are tried on its first item, and a named mapping's on the item "p". Where items are
 * of several kinds, the path names the kind: shapes.(rod).ends. */
static void walk_field(Walk *walk, const char *path, const Field *field) {
    for (const char *const *skipped = NOT_DRAWN; *skipped; skipped++)
        if (is_within(path, *skipped)) return;
    if (field->key && !strcmp(field->key, "name")) return; /* it is for others to refer to */
    if (!strcmp(path, "style.math_font") && !has_font("Latin Modern Math"))
        return; /* the other font, which is tried, is then the default */
    const char *only = getenv("MAREY_KEY");
    if (only && !is_within(path, only) && !is_within(only, path)) return;
    const bool collection = field->type == FIELD_LIST || field->type == FIELD_NAMED;
    if (collection && field->item->type == FIELD_MAPPING) {
        char item[PATH_SIZE];
        format_text(item, sizeof item, "%s.%s", path, field->type == FIELD_LIST ? "1" : "p");
        walk_schema(walk, item, field->item->schema);
    } else if (collection && field->item->type == FIELD_VARIANT) {
        for (size_t i = 0; i < field->item->kinds->count; i++) {
            char kind[PATH_SIZE];
            format_text(kind, sizeof kind, "%s.(%s)", path, field->item->kinds->schemas[i]->name);
            walk_schema(walk, kind, field->item->kinds->schemas[i]);
        }
    } else if (field->type == FIELD_MAPPING) {
        walk_schema(walk, path, field->schema);
    } else {
        try_key(walk, path, field);
    }
}

static void each_key_changes_the_picture_or_warns(void **state) {
    (void)state;
    Walk walk = {.seed = 12};
    walk_schema(&walk, "", &scene_schema);
    print_message("%zu keys in %zu kinds of picture\n", walk.keys, COUNT_OF(KINDS));
    assert_true(walk.keys > (getenv("MAREY_KEY") ? 0 : 150));
    assert_int_equal(walk.faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_TEMP_DIR(each_key_changes_the_picture_or_warns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
