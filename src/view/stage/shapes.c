/* Compiles the scene's shapes. shape_parts.c turns them into parts. */
#include "view/stage/shapes.h"

#include "draw/png.h"
#include "view/context.h"

typedef struct ShapeCompiler {
    ViewContext *ctx;
    Diag *diag;
    bool steady; /* all that has been compiled of this shape */
    size_t image_pixels;
} ShapeCompiler;

static const Probe *compile_formula(ShapeCompiler *c, Text text, bool of_curve) {
    const Probe *probe =
        (of_curve ? probe_compile_curve : probe_compile)(c->ctx->sim, text, c->diag);
    c->steady = c->steady && probe && probe_info(probe)->steady;
    return probe;
}

static ShapeNumber compile_number(ShapeCompiler *c, Varying given) {
    if (!given.text.text) return (ShapeNumber){NULL, NAN};
    return (ShapeNumber){is_set(given.value) ? NULL : compile_formula(c, given.text, false),
                         given.value};
}

static ShapePlace compile_coordinates(ShapeCompiler *c, const Text *texts, size_t count,
                                      bool of_curve) {
    ShapePlace place = {0};
    const bool rest_steady = c->steady;
    c->steady = true;
    for (size_t i = 0; i < count; i++)
        place.coordinates[i] = compile_formula(c, texts[i], of_curve);
    place.steady = c->steady;
    c->steady = c->steady && rest_steady;
    c->ctx->shapes.spatial |= count == 3;
    return place;
}

static ShapePlace compile_place(ShapeCompiler *c, const PlaceSpec *spec) {
    if (!spec->name.text) return compile_coordinates(c, spec->coordinates, spec->count, false);
    Selector selector;
    select_point(c->ctx, spec->name, false, &selector, c->diag);
    const Figure *figure = sim_figure(c->ctx->sim, 0);
    const size_t point = selector_next(selector, figure, 0);
    c->steady = c->steady && point != NO_INDEX && figure->points[point].kind == POINT_PIVOT;
    return (ShapePlace){.name = spec->name.text};
}

const ShownRun *shape_run(const ViewContext *ctx, const StageShape *shape, const ShownRun *runs,
                          size_t count) {
    const ShownRun *found = runs;
    for (size_t i = 0; i < COUNT_OF(shape->places); i++) {
        const char *name = shape->places[i].name;
        const ShownRun *own = name ? run_with_point(ctx, runs, count, selector_parse(name)) : NULL;
        if (own && own > found) found = own;
    }
    return found;
}

static void compile_label(ShapeCompiler *c, StageShape *shape) {
    const Text label = shape->spec->label;
    shape->label = NO_INDEX;
    if (!label.text) return;
    if (++c->ctx->shapes.labelled <= LABELLED_SHAPE_LIMIT)
        shape->label = stage_text_add(
            c->ctx, label,
            shape_run(c->ctx, shape, c->ctx->runs.shown, c->ctx->runs.shown_count)->run, c->diag);
    else if (c->ctx->shapes.labelled == LABELLED_SHAPE_LIMIT + 1) {
        diag_error(c->diag, label.where, "more shapes have labels than the limit of %d",
                   LABELLED_SHAPE_LIMIT);
        diag_hint(c->diag, "label only one shape of each kind");
    }
}

static void compile_shape(ShapeCompiler *c, StageShape *shape, Variant given) {
    const ShapeSpec *spec = given.params;
    *shape = (StageShape){.spec = spec, .kind = shape_kind(given)};
    c->steady = true;
    for (size_t i = 0; i < spec->ends.count; i++)
        shape->places[i] = compile_place(c, LIST_ITEM(spec->ends, PlaceSpec, i));
    if (shape->kind == SHAPE_CURVE)
        shape->places[0] =
            compile_coordinates(c, spec->coordinates, spec->coordinates[2].text ? 3 : 2, true);
    else if (!spec->ends.count)
        shape->places[0] = compile_place(c, &spec->centre);
    shape->tension = compile_number(c, spec->tension);
    shape->angle = compile_number(c, spec->angle);
    shape->from = compile_number(c, spec->from);
    shape->to = compile_number(c, spec->to);
    shape->size[0] = compile_number(c, spec->radius);
    shape->size[1] = (ShapeNumber){NULL, NAN};
    for (size_t i = 0; i < spec->size.count; i++)
        shape->size[i] = compile_number(c, *LIST_ITEM(spec->size, Varying, i));
    shape->steady = c->steady;
    if (shape->kind == SHAPE_IMAGE)
        image_decode(&shape->image, spec->file.name, spec->file.bytes, spec->file.length,
                     &c->image_pixels, &c->ctx->arena, c->diag);
    compile_label(c, shape);
}

bool shapes_init(ViewContext *ctx, Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    const size_t faults = diag->errors + diag->failures;
    StageShapes *shapes = &ctx->shapes;
    ShapeCompiler compiler = {ctx, diag, .steady = true};
    shapes->projection = projection_from(spec->camera.azimuth, spec->camera.elevation);
    shapes->items = ARENA_NEW(&ctx->arena, StageShape, spec->shapes.count);
    if (!shapes->items) return diag_no_memory(diag);
    for (; shapes->count < spec->shapes.count; shapes->count++)
        compile_shape(&compiler, &shapes->items[shapes->count],
                      *LIST_ITEM(spec->shapes, Variant, shapes->count));
    for (size_t i = 0; i < spec->arrows.count; i++) {
        const List vector = LIST_ITEM(spec->arrows, ArrowSpec, i)->vector;
        if (!vector.count) continue;
        shapes->vectors[i] = compile_coordinates(&compiler, vector.items, vector.count, false);
        shapes->vector_count = i + 1;
    }
    return diag->errors + diag->failures == faults;
}
