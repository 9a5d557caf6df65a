#include "view/overlay/legend.h"

#include "view/layout/room.h"
#include "view/overlay/readouts.h"
#include "view/stage/strokes.h"

#include <string.h>

static const double INNER_GAP = 12, KEY_GAP = 40, RAMP = 130, BAR = 170, ARROW = 44;

enum { FEW_RUNS = 12, NAMED_RUNS = 24 }; /* that always get a key each, and that may */

static double key_size(const ViewContext *ctx, double share) {
    return fmax(share * ctx->theme.sizes.label, least_type(ctx->theme.sizes.label));
}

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

/* Keeps what the working buffer holds, and empties it. */
static const char *take_words(Legend *legend, ViewContext *ctx) {
    const char *text = arena_string(&legend->arena, buffer_text(&ctx->words), ctx->words.length);
    buffer_clear(&ctx->words);
    legend->failed |= !text;
    return text ? text : "";
}

static void add_key(Legend *legend, Key key) {
    if (!key.before) key.before = "";
    if (!key.after) key.after = "";
    if (RESERVE(legend->keys, legend->capacity, legend->count + 1))
        legend->keys[legend->count++] = key;
    else
        legend->failed = true;
}

/* A ramp suits runs that take their colours from the map, in the order of a swept number. */
static bool suits_ramp(const ViewContext *ctx) {
    const Scene *scene = ctx->scene;
    if (scene->run_count <= FEW_RUNS || ctx->runs.grid) return false;
    for (size_t run = 0; run < scene->run_count; run++)
        if (colour_is_set(scene->runs[run].colour)) return false;
    const RunAxis *axis = scene->axes.items;
    bool ordered = scene->axes.count == 1 && axis->path;
    for (size_t i = 2; ordered && i < axis->count; i++)
        ordered = (axis->values[i] - axis->values[i - 1]) * (axis->values[1] - axis->values[0]) > 0;
    return ctx->runs.mapped && (ordered || scene->run_count > NAMED_RUNS);
}

static void add_runs(Legend *legend, ViewContext *ctx, const Plots *plots, bool staged) {
    const Scene *scene = ctx->scene;
    if (!scene->compared || !ctx->spec->compare.legend) return;
    if (!staged && !(plots && plots_show_run(plots, 0)) && suits_ramp(ctx)) return;
    if (suits_ramp(ctx)) {
        add_key(legend,
                (Key){SWATCH_MAP, scene->runs[0].label, scene->runs[scene->run_count - 1].label,
                      .swatch = RAMP, .map = ctx->spec->compare.map});
        return;
    }
    const double size = key_size(ctx, 0.93);
    size_t count = 0;
    for (size_t run = 0; run < scene->run_count; run++) {
        const RunSpec *spec = &scene->runs[run];
        const bool needed =
            spec->show && staged ? !ctx->runs.grid : plots && plots_show_run(plots, run);
        if (spec->label && needed && ++count <= NAMED_RUNS)
            add_key(legend, (Key){SWATCH_DOT, "", spec->label, size, 0.7 * size,
                                  .colour = ctx->runs.colours[run]});
    }
    if (count <= NAMED_RUNS) return;
    buffer_printf(&ctx->words, "and %zu more", count - NAMED_RUNS);
    add_key(legend, (Key){SWATCH_NONE, .before = take_words(legend, ctx)});
}

static const char *force_end(Legend *legend, ViewContext *ctx, const char *word, double newtons) {
    if (newtons == 0) return "0";
    buffer_add(&ctx->words, word);
    if (!ctx->survey.own_scales) {
        buffer_add(&ctx->words, " ");
        write_quantity(&ctx->words, newtons, "N");
    }
    return take_words(legend, ctx);
}

static void add_forces(Legend *legend, ViewContext *ctx, const Cell *cell) {
    const StageScales *scales = &ctx->survey.scales.stage;
    if (!ctx->spec->forces.key || cell->shown_count > 1 ||
        scales->tension + scales->compression == 0)
        return;
    const char *name = shown_figure(ctx, cell->shown_runs)->force_name;
    const char *before = force_end(legend, ctx, name ? name : "compression",
                                   name ? -scales->compression : scales->compression);
    const char *after = force_end(legend, ctx, name ? "" : "tension", scales->tension);
    if (name && scales->compression == 0) {
        buffer_printf(&ctx->words, "%s 0", name);
        before = take_words(legend, ctx);
    }
    add_key(legend,
            (Key){SWATCH_FORCES, before, after + (*after == ' '), .swatch = RAMP,
                  .low = scales->compression > 0 ? -1 : 0, .high = scales->tension > 0 ? 1 : 0});
}

/* The scale of arrows is a bar of its own, lest its number be read as an arrow's value. */
static void add_arrow_scale(Legend *legend, ViewContext *ctx, const Cell *cell, double scale,
                            const char *unit, Text name) {
    const double value = round_down(1.15 * scale / cell->reach);
    write_quantity(&ctx->words, value, unit);
    add_key(legend, (Key){SWATCH_BAR, "", take_words(legend, ctx),
                          .swatch = 100 * cell->reach * value / scale,
                          .colour = ctx->theme.secondary, .name = name});
}

static bool same_name(Text a, Text b) { return a.text && b.text && !strcmp(a.text, b.text); }

/* Arrows of one kind share a key, and those of one scale a bar. Each stays while any of its arrows
 * shows. A vector of the user's own has its label in place of a key. */
static void add_arrow(Legend *legend, ViewContext *ctx, const Marks *marks, size_t index,
                      const Cell *cell, bool reactions) {
    static const char *const names[] = {"velocity", "acceleration", "weight", "constraint"};
    const double *scales = ctx->survey.scales.arrows;
    const Arrow *arrow = &marks->arrows[index];
    const ArrowSpec *spec = arrow->spec;
    const bool like_reactions =
        reactions && arrow->dimension == DIM_FORCE && scales[index] == scales[REACTION_ARROW];
    bool needs_key = !spec->vector.count,
         needs_bar = arrow->dimension != DIM_ANY && !like_reactions;
    Text key_name = spec->name, bar_name = spec->name;
    for (size_t i = 0; i < marks->arrow_count; i++) {
        const ArrowSpec *other = marks->arrows[i].spec;
        if (scales[i] != scales[index] || marks->arrows[i].dimension != arrow->dimension) continue;
        const bool same_kind = !other->vector.count && other->kind == spec->kind;
        needs_key &= i >= index || !same_kind;
        needs_bar &= i <= index;
        if (!same_name(other->name, spec->name)) bar_name.text = NULL;
        if (!same_name(other->name, spec->name) && same_kind) key_name.text = NULL;
    }
    if (needs_key)
        add_key(legend, (Key){SWATCH_ARROW, "", names[spec->kind], .swatch = ARROW,
                              .colour = arrow->colour, .name = key_name});
    if (needs_bar)
        add_arrow_scale(legend, ctx, cell, scales[index], dimension_unit(arrow->dimension),
                        bar_name);
}

static void add_arrows(Legend *legend, ViewContext *ctx, const Marks *marks, const Cell *cell) {
    const double reaction = ctx->survey.scales.arrows[REACTION_ARROW];
    const bool reactions =
        ctx->survey.scales.support_reactions && cell->shown_count == 1 && reaction > 0;
    for (size_t i = 0; i < marks->arrow_count; i++)
        if (ctx->survey.scales.arrows[i] > 0) add_arrow(legend, ctx, marks, i, cell, reactions);
    if (reactions) {
        add_key(legend, (Key){SWATCH_ARROW, "", "reaction", .swatch = ARROW,
                              .colour = reaction_colour(ctx)});
        add_arrow_scale(legend, ctx, cell, reaction, "N", (Text){0});
    }
    if (ctx->survey.scales.torque > 0) {
        buffer_add(&ctx->words, "torque ");
        write_quantity(&ctx->words, round_number(ctx->survey.scales.torque),
                       dimension_unit(DIM_TORQUE));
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
    if (spec->scale_bar == SCALE_BAR_OFF || ctx->survey.own_scales) return;
    const double scale = cell->transform.scale;
    const double metres =
        spec->scale_bar == SCALE_BAR_GIVEN ? spec->scale_bar_length : round_down(BAR / scale);
    write_length(&ctx->words, metres);
    add_key(legend, (Key){SWATCH_BAR, "", take_words(legend, ctx), .swatch = metres * scale,
                          .metres = metres, .colour = ctx->theme.secondary});
}

static double side_width(const ViewContext *ctx, const char *text, double size) {
    return *text ? text_set(ctx->typesetter, text, (TextStyle){.size = size})->width : 0;
}

void legend_choose(Legend *legend, ViewContext *ctx, Observers parts, const Cell *cell) {
    const bool failed = legend->failed;
    legend_free(legend);
    legend->failed = failed;
    if (!ctx->shows_text) return;
    buffer_clear(&ctx->words);
    add_runs(legend, ctx, parts.plots, cell != NULL);
    if (cell && ctx->shows_linkage && !cell_is_fan(ctx, cell)) {
        add_forces(legend, ctx, cell);
        add_arrows(legend, ctx, parts.marks, cell);
    }
    const Lamp *lamp = parts.lamps->lamps;
    if (parts.lamps->lamp_count && lamp_is_mapped(lamp) && lamp->spec->colour_by.key)
        add_lamp_map(legend, ctx, lamp);
    if (cell) add_scale_bar(legend, ctx, cell);
    for (size_t i = 0; i < legend->count; i++) {
        Key *key = &legend->keys[i];
        if (key->size == 0) key->size = key_size(ctx, 0.8);
        key->text_widths[0] = side_width(ctx, key->before, key->size);
        key->text_widths[1] = side_width(ctx, key->after, key->size);
    }
}

/* With its text shrunk by a factor. */
static double key_width(const Key *key, double shrink) {
    const double before = key->text_widths[0], after = key->text_widths[1];
    return key->swatch + INNER_GAP * ((before > 0) + (after > 0)) + shrink * (before + after);
}

static double shrink_to(const Key *key, double width) {
    const double fixed = key_width(key, 0);
    return clamp((width - fixed) / fmax(key_width(key, 1) - fixed, 1), 0.1, 1);
}

static double row_pitch(const ViewContext *ctx) { return 1.4 * ctx->theme.sizes.label; }

/* Counts the rows, with all text shrunk by a factor. Given `placed`, puts there each key's place,
 * from the first baseline. */
static size_t flow_keys(const Legend *legend, double width, double shrink, Key *placed) {
    size_t rows = legend->count > 0;
    double x = 0;
    for (size_t i = 0; i < legend->count; i++) {
        const double own = fmin(shrink, shrink_to(&legend->keys[i], width)),
                     length = key_width(&legend->keys[i], own);
        if (x > 0 && x + length > width) x = 0, rows++;
        if (placed) placed[i].shrink = own, placed[i].at = (Vec2){x, (double)rows - 1};
        x += length + shrink * KEY_GAP;
    }
    return rows;
}

double legend_height(const Legend *legend, const ViewContext *ctx, double width) {
    return (double)flow_keys(legend, width, 1, NULL) * row_pitch(ctx);
}

double legend_least_width(const Legend *legend, const ViewContext *ctx) {
    double least = 1;
    for (size_t i = 0; i < legend->count; i++)
        least = fmax(least, key_width(&legend->keys[i],
                                      least_type(ctx->theme.sizes.label) / legend->keys[i].size));
    return least;
}

double legend_arrange(Legend *legend, const ViewContext *ctx, Box area) {
    double shrink = 1, height;
    while ((height = (double)flow_keys(legend, box_width(area), shrink, legend->keys) * shrink *
                     row_pitch(ctx)) > LEGEND_SHARE * box_height(area) &&
           shrink > 0.1)
        shrink *= 0.93;
    for (size_t i = 0; i < legend->count; i++) {
        Vec2 *at = &legend->keys[i].at;
        *at = (Vec2){area.x0 + at->x, area.y1 - height + (at->y + 0.82) * shrink * row_pitch(ctx)};
    }
    return area.y1 - height;
}

void legend_move(Legend *legend, double down) {
    for (size_t i = 0; i < legend->count; i++) legend->keys[i].at.y += down;
}

double legend_smallest(const Legend *legend) {
    double smallest = legend->count ? INFINITY : 0;
    for (size_t i = 0; i < legend->count; i++)
        smallest = fmin(smallest, legend->keys[i].size * legend->keys[i].shrink);
    return smallest;
}

static Colour ramp_colour(const Key *key, const Theme *theme, double share) {
    if (key->kind == SWATCH_MAP) return theme_map(theme, key->map, share);
    return theme_force(theme, key->low + share * (key->high - key->low), 1, 1);
}

static void draw_key_ramp(const Key *key, const Theme *theme, Vec2 left, DrawList *list) {
    enum { PIECES = 32 };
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
    case SWATCH_NONE: break;
    case SWATCH_DOT: draw_disc(list, middle, key->swatch / 2, key->colour); break;
    case SWATCH_FORCES:
    case SWATCH_MAP: draw_key_ramp(key, theme, left, list); break;
    case SWATCH_ARROW:
        draw_straight_arrow(list, left, right, (ArrowStyle){.size = 0.85, .colour = key->colour});
        break;
    case SWATCH_TORQUE:
        draw_turning_arrow(list, (Arc){middle, 13, PI - TORQUE_SWEEP / 2, TORQUE_SWEEP}, 0.6,
                           key->colour);
        break;
    case SWATCH_BAR: draw_scale_bar(list, left, key->swatch, key->colour); break;
    }
}

/* Under another camera, the scale bar is the longest of a round length that fits its room. */
static Key zoomed(Key key, ViewContext *ctx, double zoom) {
    if (key.metres == 0 || zoom == 1) return key;
    const double metres = round_down(key.metres / zoom);
    key.swatch *= zoom * metres / key.metres;
    buffer_clear(&ctx->words);
    write_length(&ctx->words, metres);
    key.after = buffer_text(&ctx->words);
    return key;
}

void legend_draw(const Legend *legend, ViewContext *ctx, double zoom, DrawList *list) {
    for (size_t i = 0; i < legend->count; i++) {
        const Key shown = zoomed(legend->keys[i], ctx, zoom), *key = &shown;
        const TextStyle style = {.size = key->size * key->shrink};
        const Colour colour = key->kind == SWATCH_DOT ? ctx->theme.text : ctx->theme.secondary;
        const double before = key->text_widths[0];
        const double left = key->at.x + (before > 0 ? before * key->shrink + INNER_GAP : 0);
        const double outer = draw_set_opacity(list, visibility_of(ctx->visibility, key->name));
        write_text(ctx, list, key->before, style, key->at, colour);
        draw_swatch(key, &ctx->theme, (Vec2){left, key->at.y - 0.34 * style.size}, list);
        write_text(ctx, list, key->after, style, (Vec2){left + key->swatch + INNER_GAP, key->at.y},
                   colour);
        draw_set_opacity(list, outer);
    }
}

void legend_free(Legend *legend) {
    arena_free(&legend->arena);
    mem_free(legend->keys);
    *legend = (Legend){0};
}
