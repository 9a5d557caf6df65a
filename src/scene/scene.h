/* A scene, loaded and overridden: everything that one clip needs. */
#pragma once

#include "scene/files.h"
#include "scene/keys/keys.h"
#include "scene/table/table.h"

/* One override that sets a run or a row apart, as text for a summary. */
typedef struct Setting {
    const char *path;
    const char *value; /* as written, with its unit; for `add`, the sum */
    const char *shown; /* for people: a sum or a range's value is rounded, in the unit written */
    double number;     /* in SI; NaN unless the value is a number */
} Setting;

/* One run of a clip. A scene without `compare` has one. */
typedef struct RunSpec {
    /* The user's, or made from what varies; may hold maths; NULL for a lone run. */
    const char *label;
    const Symbols *symbols;         /* never NULL; runs whose numbers are all alike share one */
    const Definitions *definitions; /* the scene's */
    Variant system;
    const IntegratorSpec *integrator;
    const ExposureSpec *exposure; /* NULL if switched off; runs that do not vary it share one */
    bool show;
    Colour colour;    /* unset unless the user chose one */
    size_t reference; /* the run that its separation is measured from, or NO_INDEX */
    List settings;    /* Setting: of the sweep, then `set`, then `add` */
} RunSpec;

/* One direction of a comparison: a swept path, or the listed runs or a table's rows. Run i has the
 * value at index i / stride % count. */
typedef struct RunAxis {
    const char *path; /* NULL for listed runs and rows */
    const char *name; /* as labels call the path, "mass 2" or "$\theta_{0}$"; NULL without one */
    size_t count, stride;
    const char *const *labels; /* of each value alone: "mass 2 = 0.1 kg" */
    const double *values;      /* in SI; NaN for one that is not a number */
    Dimension dimension;       /* DIM_ANY if it is not known */
} RunAxis;

typedef struct Scene {
    SceneSpec spec;
    const RunSpec *runs;
    size_t run_count;
    List axes;         /* RunAxis, the slowest first; none unless `compared` */
    bool compared;     /* it has `runs` or a `sweep`, and was not split */
    const char *label; /* of the table's row and of the run split out, or else the key's; or NULL */
    List settings;     /* Setting: of that row, then of that run */
    const Node *tree;  /* what it was bound from */
    const Symbols *symbols; /* before any run changes them */
    Definitions definitions;
    FileSet files; /* the tables, images and sounds that it names */
    Arena arena;
} Scene;

/* Which of a document's scenes. Zeroed, or NULL, is the whole of it as written. */
typedef struct SceneChoice {
    const Table *table; /* optional */
    size_t row;         /* from 0 */
    bool split;         /* one run of the comparison, keeping of `compare` only its `scales` */
    size_t run;         /* from 0 */
} SceneChoice;

/* NULL if there is no usable system. Where only values are faulty it gives a scene with defaults in
 * their place, so that later layers can add their errors; ask diag_ok before rendering it. The
 * document and the table must outlive it. */
Scene *scene_load(const Document *document, const SceneChoice *choice, Diag *diag);
void scene_free(Scene *scene);

/* What a scene is loaded from. */
typedef struct SceneText {
    const Node *tree;
    const Node *written; /* the tree before any override */
    const FileAccess *access;
} SceneText;

SceneText document_text(const Document *document);
/* As scene_load. */
Scene *scene_load_text(SceneText text, const SceneChoice *choice, Diag *diag);

/* How many runs there are to split out of the chosen row: 1 without `compare`, 0 on failure. */
size_t scene_count_runs(const Document *document, const SceneChoice *choice, Diag *diag);

/* Adds YAML that loads back to this scene with no other file. Check `out->failed`. */
void scene_write_yaml(const Scene *scene, Buffer *out);
/* Adds the JSON Schema of a scene file, or its reference in Markdown. Check `out->failed`. */
void scene_write_json_schema(Buffer *out);
void scene_write_reference(Buffer *out);
