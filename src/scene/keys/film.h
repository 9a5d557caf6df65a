/* The top-level keys of a film: a file that joins scenes into one clip. */
#pragma once

#include "scene/keys/output.h"
#include "scene/keys/style.h"

enum { FILM_SCENE_LIMIT = 1000 };

/* An item of `scenes`. It has a `file` or a `scene`. */
typedef struct FilmSceneSpec {
    Origin origin;
    Text file, name;
    const Node *set;   /* a mapping from paths to values */
    const Node *scene; /* the scene itself, as a recipe holds it */
} FilmSceneSpec;

typedef struct FilmSpec {
    Origin origin;
    int32_t format;
    List extends; /* Text; empty once loaded */
    FileSpec audio;
    List scenes;       /* FilmSceneSpec */
    double transition; /* seconds */
    StyleSpec style;
    VideoSpec video;
    StillSpec still;
    NamedList embedded;
} FilmSpec;

extern const Schema film_schema;
extern const Field film_field;
