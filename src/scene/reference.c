#include "scene/scene.h"

#include "scene/keys/film.h"
#include "schema/describe.h"

static const FileGrammar grammar = {"Marey scene", &scene_field, &film_field, "scenes", "extends"};

void scene_write_json_schema(Buffer *out) { describe_json(&grammar, out); }

void scene_write_reference(Buffer *out) {
    buffer_add(out, "# Scene reference\n\n"
                    "Every key of a scene, and of a [film](films.md).\n[Scenes](scenes.md) "
                    "explains values, units and "
                    "overrides. Each heading is a path,\nin which `N` is an item's number, from 1, "
                    "and `NAME` is a name that you choose.\n"
                    "A key with no default may be left out unless it is marked\nas required.\n\n"
                    "`tools/update-reference` writes this page and "
                    "[scene.schema.json](scene.schema.json) from the field\ntables in `src/`; "
                    "change those, not this.\n");
    describe_markdown(&grammar, out);
}
