#include "view/overlay/legend.h"

#include "view/overlay/readouts.h"
#include "view/stage/strokes.h"

#include <string.h>

static const double KEY_SIZE = 24, INNER_GAP = 12, KEY_GAP = 44, RAMP = 130, BAR = 170;

void legend_check(const ViewContext *ctx, Diag *diag) {
    const Scene *scene = ctx->scene;
    for (size_t run = 0; run < scene->run_count; run++) {
        const Text label = {scene->runs[run].label, ctx->spec->compare.origin.where};
        if (run < CELL_LIMIT || run + 1 == scene->run_count)
            text_check(ctx->typesetter, label, diag);
        else /* it is never drawn, so its glyphs do not matter */
            text_check_markup(ctx->typesetter, label, diag);
    }
}

void write_length(Buffer *out, double metres) {
    static const struct {
        double size;
        const char *name;
    } units[] = {{1e3, "km"}, {1, "m"}, {1e-2, "cm"}, {1e-3, "mm"}, {1e-6, "µm"}, {1e-9, "nm"}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(units) && metres < 0.999 * units[i].size) i++;
    write_quantity(out, metres / units[i].size, units[i].name);
}

/* Keeps what the cast's buffer holds, and empties it. */
static const char *take_words(Legend *legend, ViewContext *ctx) {
    const char *text = arena_string(&legend->arena, buffer_text(&ctx->words), ctx->words.length);
    buffer_clear(&ctx->words);
    legend->failed |= !text;
    return text ? text : "";
}

static void add_key(Legend *legend, Key key) {
    if (!key.before) key.before = "";
    if (!key.after) key.after = "";
    if (key.size == 0) key.size = KEY_SIZE;
    if (RESERVE(legend->keys, legend->capacity, legend->count + 1))
        legend->keys[legend->count++] = key;
    else
        legend->failed = true;
}

static void add_runs(Legend *legend, const ViewContext *ctx, const Plots *plots) {
    const Scene *scene = ctx->scene;
    if (!scene->compared || !ctx->spec->compare.legend) return;
    const double size = 0.93 * ctx->theme.sizes.label;
    if (scene->run_count > FAN_RUNS && !ctx->grid) {
        add_key(legend,
                (Key){SWATCH_MAP, scene->runs[0].label, scene->runs[scene->run_count - 1].label,
                      .swatch = RAMP, .map = ctx->spec->compare.map});
        return;
    }

    for (size_t run = 0; run < min_size(scene->run_count, FAN_RUNS); run++) {
        const RunSpec *spec = &scene->runs[run];
        const bool plotted = plots && plots_show_run(plots, run);
        if (spec->label && (spec->show ? !ctx->grid : plotted))
            add_key(legend, (Key){SWATCH_DOT, "", spec->label, size, 0.7 * size,
                                  .colour = ctx->colours[run]});
    }
}

static const char *force_end(Legend *legend, ViewContext *ctx, const char *word, double newtons) {
    if (newtons == 0) return "0";
    buffer_add(&ctx->words, word);
    if (!ctx->own_scales) {
        buffer_add(&ctx->words, " ");
        write_quantity(&ctx->words, newtons, "N");
    }
    return take_words(legend, ctx);
}

static void add_forces(Legend *legend, ViewContext *ctx, const Cell *cell) {
    const StageScales *scales = &ctx->scales.stage;
    if (!ctx->spec->forces.key || cell->shown_count > 1 ||
        scales->tension + scales->compression == 0)
        return;
    const bool linked = shown_figure(ctx, cell->shown_runs)->link_count > 0;
    const char *before = force_end(legend, ctx, linked ? "compression" : "normal force",
                                   linked ? scales->compression : -scales->compression);
    const char *after = force_end(legend, ctx, linked ? "tension" : "", scales->tension);
    if (!linked && scales->compression == 0) before = "normal force 0";
    add_key(legend,
            (Key){SWATCH_FORCES, before, after + (*after == ' '), .swatch = RAMP,
                  .low = scales->compression > 0 ? -1 : 0, .high = scales->tension > 0 ? 1 : 0});
}

static void add_arrows(Legend *legend, ViewContext *ctx, const Marks *marks, const Cell *cell) {
    static const char *const names[] = {"velocity", "acceleration", "weight", "constraint"};
    static const char *const units[] = {"m/s", "m/s²", "N", "N"};
    for (size_t i = 0; i < marks->arrow_count; i++) {
        const Arrow *arrow = &marks->arrows[i];
        const double scale = ctx->scales.arrows[i];
        bool repeated = false;
        for (size_t k = 0; k < i; k++)
            repeated |=
                marks->arrows[k].spec->kind == arrow->spec->kind && ctx->scales.arrows[k] == scale;
        if (repeated || !(scale > 0)) continue;
        const double value = round_down(1.15 * scale / cell->reach);
        buffer_printf(&ctx->words, "%s ", names[arrow->spec->kind]);
        write_quantity(&ctx->words, value, units[arrow->spec->kind]);
        add_key(legend,
                (Key){SWATCH_ARROW, "", take_words(legend, ctx),
                      .swatch = 100 * cell->reach * value / scale, .colour = arrow->colour});
    }
    if (ctx->scales.torque > 0) {
        buffer_add(&ctx->words, "torque ");
        write_quantity(&ctx->words, round_number(ctx->scales.torque), dimension_unit(DIM_TORQUE));
        add_key(legend,
                (Key){SWATCH_TORQUE, "", take_words(legend, ctx), .swatch = 32,
                      .colour = cell->shown_count > 1 ? ctx->theme.secondary : torque_colour(ctx)});
    }
}

static double two_digits(double value, double span) {
    const double step = span > 0 ? pow(10, floor(log10(span)) - 1) : 1;
    return round(value / step) * step;
}

static void add_lamp_map(Legend *legend, ViewContext *ctx, const Lamp *lamp) {
    size_t number;
    const SignalInfo *signal = lamp->probe ? probe_signal(lamp->probe, &number) : NULL;
    const char *unit = signal ? dimension_unit(signal->dimension) : lamp->by_speed ? "m/s" : "";
    const Span span = lamp_span(lamp, ctx);
    write_symbol(&ctx->words, lamp->probe, lamp->spec->colour_by.signal.text);
    buffer_add(&ctx->words, "  ");
    write_quantity(&ctx->words, two_digits(span.low, span.high - span.low), "");
    const char *before = take_words(legend, ctx);
    write_quantity(&ctx->words, two_digits(span.high, span.high - span.low), unit);
    add_key(legend, (Key){SWATCH_MAP, before, take_words(legend, ctx), .swatch = RAMP,
                          .map = lamp->spec->colour_by.map});
}

static void add_scale_bar(Legend *legend, ViewContext *ctx, const Cell *cell) {
    const SceneSpec *spec = ctx->spec;
    if (spec->scale_bar == SCALE_BAR_OFF || ctx->own_scales) return;
    const double scale = cell->transform.scale;
    const double metres =
        spec->scale_bar == SCALE_BAR_GIVEN ? spec->scale_bar_length : round_down(BAR / scale);
    write_length(&ctx->words, metres);
    add_key(legend, (Key){SWATCH_BAR, "", take_words(legend, ctx), .swatch = metres * scale,
                          .colour = ctx->theme.secondary});
}

static double side_width(const ViewContext *ctx, const char *text, double size) {
    return *text ? text_set(ctx->typesetter, text, (TextStyle){.size = size})->width : 0;
}

static void measure_key(Key *key, const ViewContext *ctx, double limit) {
    const double before = side_width(ctx, key->before, key->size),
                 after = side_width(ctx, key->after, key->size);
    const double fixed = key->swatch + INNER_GAP * ((before > 0) + (after > 0));
    const double shrink = clamp((limit - fixed) / fmax(before + after, 1), 0.1, 1);
    key->size *= shrink;
    key->before_width = before > 0 ? before * shrink + INNER_GAP : 0;
    key->width = fixed + (before + after) * shrink;
}

double legend_arrange(Legend *legend, ViewContext *ctx, Observers parts, const Cell *cell,
                      Box area) {
    legend_free(legend);
    if (!ctx->shows_text) return area.y1;
    buffer_clear(&ctx->words);
    add_runs(legend, ctx, parts.plots);
    if (cell && ctx->shows_linkage && cell->shown_count <= FAN_RUNS) {
        add_forces(legend, ctx, cell);
        add_arrows(legend, ctx, parts.marks, cell);
    }
    const Lamp *lamp = parts.lamps->lamps;
    if (parts.lamps->lamp_count && lamp_is_mapped(lamp)) add_lamp_map(legend, ctx, lamp);
    if (cell) add_scale_bar(legend, ctx, cell);

    const double step = 1.45 * fmax(ctx->theme.sizes.label, KEY_SIZE);
    Vec2 pen = {area.x0, 0};
    for (size_t i = 0; i < legend->count; i++) {
        Key *key = &legend->keys[i];
        measure_key(key, ctx, box_width(area));
        if (pen.x > area.x0 && pen.x + key->width > area.x1) pen = (Vec2){area.x0, pen.y + step};
        key->at = pen;
        pen.x += key->width + KEY_GAP;
    }
    const double first_baseline = area.y1 - 6 - pen.y;
    for (size_t i = 0; i < legend->count; i++) legend->keys[i].at.y += first_baseline;
    return legend->count ? first_baseline - 0.55 * step : area.y1;
}

static Colour ramp_colour(const Key *key, const Theme *theme, double share) {
    if (key->kind == SWATCH_MAP) return theme_map(theme, key->map, share);
    return theme_force(theme, key->low + share * (key->high - key->low), 1, 1);
}

static void draw_key_ramp(const Key *key, const Theme *theme, Vec2 left, DrawList *list) {
    enum { PIECES = 16 };
    const double half = 4.5, length = key->swatch - 2 * half;
    left.x += half;
    draw_disc(list, left, half, ramp_colour(key, theme, 0));
    draw_disc(list, (Vec2){left.x + length, left.y}, half, ramp_colour(key, theme, 1));
    double edge = left.x;
    for (int i = 1; i <= PIECES; i++) { /* they meet between pixels, so that no seam shows */
        const double next = round((left.x + length * i / PIECES) * list->scale) / list->scale;
        draw_ramp(list, (Box){edge, left.y - half, next, left.y + half},
                  ramp_colour(key, theme, (i - 1.0) / PIECES),
                  ramp_colour(key, theme, (double)i / PIECES));
        edge = next;
    }
}

void draw_scale_bar(DrawList *list, Vec2 left, double length, Colour colour) {
    const double x1 = left.x + length, y = left.y;
    const Vec2 path[] = {{left.x, y - 7}, {left.x, y + 7}, {left.x, y},
                         {x1, y},         {x1, y - 7},     {x1, y + 7}};
    draw_polyline(list, path, COUNT_OF(path), (Stroke){.width = 2.5, .colour = colour});
}

static void draw_swatch(const Key *key, const Theme *theme, Vec2 left, DrawList *list) {
    const Vec2 middle = {left.x + key->swatch / 2, left.y}, right = {left.x + key->swatch, left.y};
    switch (key->kind) {
    case SWATCH_DOT: draw_disc(list, middle, key->swatch / 2, key->colour); break;
    case SWATCH_FORCES:
    case SWATCH_MAP: draw_key_ramp(key, theme, left, list); break;
    case SWATCH_ARROW: draw_arrow(list, left, right, 0.85, key->colour, (Colour){0}); break;
    case SWATCH_TORQUE:
        draw_turning_arrow(list, (Arc){middle, 13, PI - TORQUE_SWEEP / 2, TORQUE_SWEEP}, 0.6,
                           key->colour);
        break;
    case SWATCH_BAR: draw_scale_bar(list, left, key->swatch, key->colour); break;
    }
}

void legend_draw(const Legend *legend, const ViewContext *ctx, DrawList *list) {
    for (size_t i = 0; i < legend->count; i++) {
        const Key *key = &legend->keys[i];
        const TextStyle style = {.size = key->size};
        const Colour colour = key->kind == SWATCH_DOT ? ctx->theme.text : ctx->theme.secondary;
        const double left = key->at.x + key->before_width;
        write_text(ctx, list, key->before, style, key->at, colour);
        draw_swatch(key, &ctx->theme, (Vec2){left, key->at.y - 0.34 * key->size}, list);
        write_text(ctx, list, key->after, style, (Vec2){left + key->swatch + INNER_GAP, key->at.y},
                   colour);
    }
}

void legend_free(Legend *legend) {
    arena_free(&legend->arena);
    mem_free(legend->keys);
    *legend = (Legend){0};
}
