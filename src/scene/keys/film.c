#include "scene/keys/film.h"

#include "scene/keys/embedded.h"
#include "scene/keys/keys.h"

static const Field film_scene_fields[] = {
    {FIELD("file", FIELD_TEXT, FilmSceneSpec, file),
     .help = "A scene's file, relative to the film."},
    {FIELD("name", FIELD_TEXT, FilmSceneSpec, name), .fallback = "auto", .words = WORDS("auto"),
     .help = "Of the chapter that the scene starts. `auto` is its title, or else its file's name."},
    {FIELD("set", FIELD_NODE, FilmSceneSpec, set), .fallback = "{}",
     .help = "Paths in the scene, each with a new value."},
    {FIELD("scene", FIELD_NODE, FilmSceneSpec, scene),
     .help = "The scene's own keys, in place of a `file`."},
};

static void check_film_scene(const void *bound, Diag *diag) {
    const FilmSceneSpec *item = bound;
    if (origin_has(&item->origin, "file") != origin_has(&item->origin, "scene")) return;
    diag_error(diag, item->origin.where, "a film's scene needs either \"file\" or \"scene\"");
    diag_hint(diag, "name its file, as in {file: intro.yaml}");
}

static const Schema film_scene_schema = {"film scene", "One of the scenes of a film.",
                                         FIELDS(FilmSceneSpec, film_scene_fields),
                                         .shorthand = "file", .check = check_film_scene};
static const Field film_scene_item = {.type = FIELD_MAPPING, .schema = &film_scene_schema};

static const Field file_item = {.type = FIELD_TEXT};
static const Field film_fields[] = {
    {FIELD("marey", FIELD_INTEGER, FilmSpec, format), .fallback = "1",
     .bounds = BETWEEN(1, SCENE_FORMAT), .help = "The version of the scene format."},
    {FIELD("extends", FIELD_LIST, FilmSpec, extends), .item = &file_item,
     .bounds = BETWEEN(0, EXTENDS_LIMIT),
     .help = "Files whose keys this film inherits, relative to it. Later ones win."},
    {FIELD("scenes", FIELD_LIST, FilmSpec, scenes), .item = &film_scene_item, .required = true,
     .bounds = BETWEEN(1, FILM_SCENE_LIMIT), .help = "The scenes, in the order that they play."},
    {FIELD("transition", FIELD_REAL, FilmSpec, transition), .fallback = "0", .dimension = DIM_TIME,
     .bounds = BETWEEN(0, 60),
     .help = "A cross-fade of this length between the last frame of each scene and the first of "
             "the next."},
    {FIELD("audio", FIELD_FILE, FilmSpec, audio), .file = FILE_SOUND,
     .help = "A recording that plays from the start of the film."},
    {FIELD("style", FIELD_MAPPING, FilmSpec, style), .schema = &style_schema,
     .help = "Overrides every scene's."},
    {FIELD("video", FIELD_MAPPING, FilmSpec, video), .schema = &video_schema,
     .help = "Overrides every scene's."},
    {FIELD("still", FIELD_MAPPING, FilmSpec, still), .schema = &still_schema,
     .help = "How pictures of the film are made."},
    {FIELD("embedded", FIELD_NAMED, FilmSpec, embedded), .item = &embedded_item, .names = NAMES_ANY,
     .help = "As in a scene."},
};

const Schema film_schema = {"film", "Scenes joined into one clip.", FIELDS(FilmSpec, film_fields)};
const Field film_field = {
    .key = "film", .type = FIELD_MAPPING, .schema = &film_schema, .required = true};
