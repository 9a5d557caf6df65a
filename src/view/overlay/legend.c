#include "view/overlay/legend.h"

#include "view/overlay/readouts.h"
#include "view/stage/strokes.h"

#include <string.h>

static const double KEY_SIZE = 24, INNER_GAP = 12, KEY_GAP = 44, RAMP = 130, BAR = 170;

void legend_check(const Cast *cast, Diag *diag) {
    const Scene *scene = cast->scene;
    const size_t count = cast->grid ? scene->run_count : min_size(scene->run_count, CROWD);
    for (size_t run = 0; run < count; run++)
        if (scene->runs[run].label)
            text_check(cast->typesetter,
                       (Text){scene->runs[run].label, cast->spec->compare.origin.where}, diag);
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
static const char *take_words(Legend *legend, Cast *cast) {
    const char *text = arena_string(&legend->arena, buffer_text(&cast->words), cast->words.length);
    buffer_clear(&cast->words);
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

static void add_runs(Legend *legend, const Cast *cast, const Plots *plots) {
    const Scene *scene = cast->scene;
    if (!scene->compared || !cast->spec->compare.legend) return;
    const double size = 0.93 * cast->theme.sizes.label;
    if (scene->run_count > CROWD && !cast->grid) {
        add_key(legend,
                (Key){SWATCH_MAP, scene->runs[0].label, scene->runs[scene->run_count - 1].label,
                      .swatch = RAMP, .map = cast->spec->compare.map});
        return;
    }

    for (size_t run = 0; run < min_size(scene->run_count, CROWD); run++) {
        const RunSpec *spec = &scene->runs[run];
        const bool plotted = plots && plots_show_run(plots, run);
        if (spec->label && (spec->show ? !cast->grid : plotted))
            add_key(legend, (Key){SWATCH_DOT, "", spec->label, size, 0.7 * size,
                                  .colour = cast->colours[run]});
    }
}

static const char *force_end(Legend *legend, Cast *cast, const char *word, double newtons) {
    if (newtons == 0) return "0";
    buffer_add(&cast->words, word);
    if (!cast->own_scales) {
        buffer_add(&cast->words, " ");
        write_quantity(&cast->words, newtons, "N");
    }
    return take_words(legend, cast);
}

static void add_forces(Legend *legend, Cast *cast, const Cell *cell) {
    const StageScales *scales = &cast->scales.stage;
    if (!cast->spec->forces.key || cell->actor_count > 1 ||
        scales->tension + scales->compression == 0)
        return;
    const bool linked = actor_figure(cast, cell->actors)->link_count > 0;
    const char *before = force_end(legend, cast, linked ? "compression" : "normal force",
                                   linked ? scales->compression : -scales->compression);
    const char *after = force_end(legend, cast, linked ? "tension" : "", scales->tension);
    if (!linked && scales->compression == 0) before = "normal force 0";
    add_key(legend,
            (Key){SWATCH_FORCES, before, after + (*after == ' '), .swatch = RAMP,
                  .low = scales->compression > 0 ? -1 : 0, .high = scales->tension > 0 ? 1 : 0});
}

static void add_arrows(Legend *legend, Cast *cast, const Marks *marks, const Cell *cell) {
    static const char *const names[] = {"velocity", "acceleration", "weight", "constraint"};
    static const char *const units[] = {"m/s", "m/s²", "N", "N"};
    for (size_t i = 0; i < marks->arrow_count; i++) {
        const Arrow *arrow = &marks->arrows[i];
        const double scale = cast->scales.arrows[i];
        bool repeated = false;
        for (size_t k = 0; k < i; k++)
            repeated |=
                marks->arrows[k].spec->kind == arrow->spec->kind && cast->scales.arrows[k] == scale;
        if (repeated || !(scale > 0)) continue;
        const double value = round_down(1.15 * scale / cell->reach);
        buffer_printf(&cast->words, "%s ", names[arrow->spec->kind]);
        write_quantity(&cast->words, value, units[arrow->spec->kind]);
        add_key(legend,
                (Key){SWATCH_ARROW, "", take_words(legend, cast),
                      .swatch = 100 * cell->reach * value / scale, .colour = arrow->colour});
    }
    if (cast->scales.torque > 0) {
        buffer_add(&cast->words, "torque ");
        write_quantity(&cast->words, round_number(cast->scales.torque), dimension_unit(DIM_TORQUE));
        add_key(legend, (Key){SWATCH_TORQUE, "", take_words(legend, cast), .swatch = 32,
                              .colour = cell->actor_count > 1 ? cast->theme.secondary
                                                              : torque_colour(cast)});
    }
}

static double two_digits(double value, double span) {
    const double step = span > 0 ? pow(10, floor(log10(span)) - 1) : 1;
    return round(value / step) * step;
}

static void add_lamp_map(Legend *legend, Cast *cast, const Lamp *lamp) {
    size_t number;
    const SignalInfo *signal = lamp->probe ? probe_signal(lamp->probe, &number) : NULL;
    const char *unit = signal ? dimension_unit(signal->dimension) : lamp->by_speed ? "m/s" : "";
    const Span span = lamp_span(lamp, cast);
    write_symbol(&cast->words, lamp->probe, lamp->spec->colour_by.signal.text);
    buffer_add(&cast->words, "  ");
    write_quantity(&cast->words, two_digits(span.low, span.high - span.low), "");
    const char *before = take_words(legend, cast);
    write_quantity(&cast->words, two_digits(span.high, span.high - span.low), unit);
    add_key(legend, (Key){SWATCH_MAP, before, take_words(legend, cast), .swatch = RAMP,
                          .map = lamp->spec->colour_by.map});
}

static void add_scale_bar(Legend *legend, Cast *cast, const Cell *cell) {
    const SceneSpec *spec = cast->spec;
    if (spec->scale_bar == SCALE_BAR_OFF || cast->own_scales) return;
    const double scale = cell->transform.scale;
    const double metres =
        spec->scale_bar == SCALE_BAR_GIVEN ? spec->scale_bar_length : round_down(BAR / scale);
    write_length(&cast->words, metres);
    add_key(legend, (Key){SWATCH_BAR, "", take_words(legend, cast), .swatch = metres * scale,
                          .colour = cast->theme.secondary});
}

static double side_width(const Cast *cast, const char *text, double size) {
    return *text ? text_set(cast->typesetter, text, (TextStyle){.size = size})->width : 0;
}

static void measure_key(Key *key, const Cast *cast, double limit) {
    const double before = side_width(cast, key->before, key->size),
                 after = side_width(cast, key->after, key->size);
    const double fixed = key->swatch + INNER_GAP * ((before > 0) + (after > 0));
    const double shrink = clamp((limit - fixed) / fmax(before + after, 1), 0.1, 1);
    key->size *= shrink;
    key->before_width = before > 0 ? before * shrink + INNER_GAP : 0;
    key->width = fixed + (before + after) * shrink;
}

double legend_arrange(Legend *legend, Cast *cast, Watchers parts, const Cell *cell, Box area) {
    legend_free(legend);
    if (!cast->shows_text) return area.y1;
    buffer_clear(&cast->words);
    add_runs(legend, cast, parts.plots);
    if (cell && cast->shows_linkage && cell->actor_count <= CROWD) {
        add_forces(legend, cast, cell);
        add_arrows(legend, cast, parts.marks, cell);
    }
    const Lamp *lamp = parts.lamps->lamps;
    if (parts.lamps->lamp_count && lamp_is_mapped(lamp)) add_lamp_map(legend, cast, lamp);
    if (cell) add_scale_bar(legend, cast, cell);

    const double step = 1.45 * fmax(cast->theme.sizes.label, KEY_SIZE);
    Vec2 pen = {area.x0, 0};
    for (size_t i = 0; i < legend->count; i++) {
        Key *key = &legend->keys[i];
        measure_key(key, cast, box_width(area));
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

void legend_draw(const Legend *legend, const Cast *cast, DrawList *list) {
    for (size_t i = 0; i < legend->count; i++) {
        const Key *key = &legend->keys[i];
        const TextStyle style = {.size = key->size};
        const Colour colour = key->kind == SWATCH_DOT ? cast->theme.text : cast->theme.secondary;
        const double left = key->at.x + key->before_width;
        cast_write(cast, list, key->before, style, key->at, colour);
        draw_swatch(key, &cast->theme, (Vec2){left, key->at.y - 0.34 * key->size}, list);
        cast_write(cast, list, key->after, style, (Vec2){left + key->swatch + INNER_GAP, key->at.y},
                   colour);
    }
}

void legend_free(Legend *legend) {
    arena_free(&legend->arena);
    mem_free(legend->keys);
    *legend = (Legend){0};
}
