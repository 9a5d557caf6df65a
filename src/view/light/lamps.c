/* Which lamps there are, and which exposures take their light. */
#include "view/light/lamps.h"

#include "base/spelling.h"

enum {
    LAMP_LIMIT = 100000,
    SHEET_LAMP_LIMIT = 1000000, /* over all the instants of a contact sheet */
    EXPOSURE_LIMIT = 16         /* kinds of exposure on one stage; each may be as large as it */
};

static const Colour usual = COLOUR_HEX(0xFF8F39);

static bool same_colour(Colour a, Colour b) {
    const float slack = 0.25f / 255;
    return fabsf(a.r - b.r) < slack && fabsf(a.g - b.g) < slack && fabsf(a.b - b.b) < slack;
}

/* Under the clamp, a light needs some of every channel to burn to white. */
static Colour lamplight(const ViewContext *ctx, const Lamp *lamp, Colour colour) {
    const float least = ctx->theme.light || lamp->film ? 0 : 0.18f;
    return (Colour){fmaxf(colour.r, least), fmaxf(colour.g, least), fmaxf(colour.b, least),
                    colour.a};
}

static Colour lamp_colour(const ViewContext *ctx, const Lamp *lamp, const LampSpec *spec,
                          size_t number, bool several) {
    const size_t run = lamp->run;
    const Colour chosen = ctx->scene->runs[run].exposure->colour;
    if (colour_is_set(spec->colour)) return spec->colour;
    if (!same_colour(chosen, usual)) return chosen;
    if (ctx->runs.shown_count > 1 || colour_is_set(ctx->scene->runs[run].colour))
        return lamplight(ctx, lamp, ctx->runs.colours[run]);
    if (several) return lamplight(ctx, lamp, theme_series(&ctx->theme, number));
    return ctx->theme.light ? ctx->theme.ink : usual;
}

static const Colour *make_map(ViewContext *ctx, const Lamp *lamp) {
    Colour *map = ARENA_NEW(&ctx->arena, Colour, LAMP_MAP_STEPS + 1);
    for (size_t i = 0; map && i <= LAMP_MAP_STEPS; i++) {
        map[i] = theme_map(&ctx->theme, lamp->spec->colour_by.map, (double)i / LAMP_MAP_STEPS);
        if (lamp->film) map[i] = colour_to_linear(map[i]);
    }
    return map;
}

static void warn_of_idle_keys(const ViewContext *ctx, const ExposureSpec *spec, Diag *diag) {
    if (spec->tone == TONE_CHOICE_FILM && ctx->theme.light) {
        diag_warning(diag, origin_of(&spec->origin, "tone"),
                     "\"tone: film\" has no effect in the light theme, which lays ink");
        diag_hint(diag, "use \"theme: dark\", or leave \"tone\" out");
    }
    if (spec->from >= ctx->spec->duration) {
        diag_warning(diag, origin_of(&spec->origin, "from"), "the shutter opens after the end");
        diag_hint(diag, "make \"from\" earlier than %g s", ctx->spec->duration);
    }
    if (!spec->colour_by.signal.text) return;
    for (size_t i = 0; i <= spec->lamps.count; i++) {
        const Origin *origin = i ? &LIST_ITEM(spec->lamps, LampSpec, i - 1)->origin : &spec->origin;
        const bool chosen = i ? colour_is_set(LIST_ITEM(spec->lamps, LampSpec, i - 1)->colour)
                              : !same_colour(spec->colour, usual);
        if (!chosen) continue;
        diag_warning(diag, origin_of(origin, "color"),
                     "\"color\" has no effect, since \"color_by\" colours the light");
        diag_hint(diag, "to choose the colours, list them in color_by's \"map\"");
    }
}

/* What all the lamps of one exposure have in common. */
static Lamp prepare_exposure(ViewContext *ctx, const ExposureSpec *spec, Diag *diag) {
    Lamp lamp = {.spec = spec, .film = spec->tone == TONE_CHOICE_FILM && !ctx->theme.light};
    warn_of_idle_keys(ctx, spec, diag);
    Selector unused;
    for (size_t i = 0; i < spec->lamps.count; i++)
        select_point(ctx, LIST_ITEM(spec->lamps, LampSpec, i)->point, true, &unused, diag);
    const Text signal = spec->colour_by.signal;
    lamp.by_speed = signal.text && same_word(signal.text, "speed");
    if (signal.text && !lamp.by_speed) lamp.probe = probe_compile(ctx->sim, signal, diag);
    if (signal.text && !(lamp.map = make_map(ctx, &lamp))) diag_no_memory(diag);
    return lamp;
}

static bool add_lamps(Lamps *lamps, const ViewContext *ctx, const ShownRun *shown, Lamp lamp,
                      Diag *diag) {
    const Figure *figure = shown_figure(ctx, shown);
    const size_t first = lamps->lamp_count;
    lamp.run = shown->run;
    for (size_t i = 0; i < lamp.spec->lamps.count; i++) {
        const LampSpec *spec = LIST_ITEM(lamp.spec->lamps, LampSpec, i);
        const Selector selector = selector_parse(spec->point.text);
        const bool several = lamp.spec->lamps.count > 1 || selector.kind == SELECT_ALL;
        FOR_EACH_POINT(point, selector, figure) {
            if (lamps->lamp_count == LAMP_LIMIT) {
                diag_error(diag, spec->point.where, "the clip has more lamps than the limit of %d",
                           LAMP_LIMIT);
                return diag_hint(diag, "light fewer points, or write \"exposure: false\"");
            }
            if (!RESERVE(lamps->lamps, lamps->lamp_capacity, lamps->lamp_count + 1))
                return diag_no_memory(diag);
            lamp.point = point;
            lamp.colour = lamp_colour(ctx, &lamp, spec, lamps->lamp_count - first, several);
            if (selector.kind == SELECT_ALL && figure->point_count > ctx->theme.series_count + 1 &&
                !colour_is_set(spec->colour) && ctx->runs.shown_count == 1)
                lamp.colour = theme_map_item(&ctx->theme, lamp.spec->colour_by.map, point,
                                             figure->point_count);
            if (lamp.film) lamp.colour = colour_to_linear(lamp.colour);
            lamps->lamps[lamps->lamp_count++] = lamp;
        }
    }
    return true;
}

static bool same_number(double a, double b) { return a == b || (isnan(a) && isnan(b)); }

static bool share_exposure(const ExposureSpec *a, const ExposureSpec *b) {
    return a->reach == b->reach && same_number(a->fade, b->fade) &&
           same_number(a->luminosity, b->luminosity) && a->stops == b->stops &&
           a->tone == b->tone && a->grain == b->grain;
}

static bool check_exposures(const Lamps *lamps, const ViewContext *ctx, Diag *diag) {
    const ExposureSpec *kinds[EXPOSURE_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < lamps->lamp_count && !ctx->runs.grid; i++) {
        size_t kind = 0;
        while (kind < count && !share_exposure(kinds[kind], lamps->lamps[i].spec)) kind++;
        if (kind == EXPOSURE_LIMIT) {
            diag_error(diag, ctx->spec->compare.origin.where,
                       "the runs on one stage have more settings of reach, fade, luminosity, "
                       "stops, tone and grain than the limit of %d",
                       EXPOSURE_LIMIT);
            return diag_hint(diag, "use \"layout: grid\", or vary them less");
        }
        if (kind == count) kinds[count++] = lamps->lamps[i].spec;
    }
    return true;
}

static bool check_sheet(const Lamps *lamps, const StillSpec *still, Diag *diag) {
    if (lamps->lamp_count * (size_t)still->sheet <= SHEET_LAMP_LIMIT) return true;
    diag_error(diag, origin_of(&still->origin, "sheet"),
               "the contact sheet would have more lamps than the limit of %d", SHEET_LAMP_LIMIT);
    return diag_hint(diag, "show fewer instants, or light fewer points");
}

static void warn_of_idle_ink(const Lamps *lamps, const ViewContext *ctx, Diag *diag) {
    const Origin *colours = &ctx->spec->style.colours.origin;
    if (!colour_is_set(ctx->spec->style.colours.ink) || !ctx->theme.light || !lamps->lamp_count)
        return;
    for (size_t i = 0; i < lamps->lamp_count; i++)
        if (!lamp_is_mapped(&lamps->lamps[i]) &&
            same_colour(lamps->lamps[i].colour, ctx->theme.ink))
            return;
    diag_warning(diag, origin_of(colours, "ink"),
                 "\"ink\" has no effect, since each lamp has a colour of its own or its run's");
    diag_hint(diag, "to give them all one colour, set exposure.color");
}

bool lamps_init(Lamps *lamps, ViewContext *ctx, Diag *diag) {
    *lamps = (Lamps){0};
    if (ctx->follows) {
        if (ctx->spec->exposure_switch == SWITCH_ON && origin_has(&ctx->spec->origin, "exposure"))
            diag_warning(diag, ctx->spec->exposure.origin.where,
                         "\"exposure\" has no effect with a camera that follows a point");
        return true;
    }
    if (heatmap_is_given(&ctx->spec->heatmap)) return true;
    const bool asked = origin_has(&ctx->spec->origin, "exposure");
    Lamp common = {0};
    for (size_t i = 0; i < ctx->runs.shown_count; i++) {
        const ExposureSpec *spec = ctx->scene->runs[ctx->runs.shown[i].run].exposure;
        if (!spec || (!asked && !shown_figure(ctx, &ctx->runs.shown[i])->point_count)) continue;
        if (spec != common.spec) common = prepare_exposure(ctx, spec, diag);
        if (!add_lamps(lamps, ctx, &ctx->runs.shown[i], common, diag)) return false;
    }
    warn_of_idle_ink(lamps, ctx, diag);
    return check_exposures(lamps, ctx, diag) && check_sheet(lamps, &ctx->spec->still, diag);
}

static void drop_layers(Lamps *lamps) {
    for (size_t i = 0; i < lamps->layer_count; i++) mem_free(lamps->layers[i].samples);
    lamps->layer_count = lamps->beam_count = 0;
}

void lamps_free(Lamps *lamps) {
    drop_layers(lamps);
    mem_free(lamps->lamps);
    mem_free(lamps->layers);
    mem_free(lamps->beams);
    mem_free(lamps->pending);
}

double lamp_signal(const Lamp *lamp, Sim *sim) {
    if (lamp->probe) return probe_value(sim, lamp->probe, text_run(sim, lamp->probe, lamp->run));
    return vec_length(sim_pose(sim, lamp->run, POSE_MOTION)->velocities[lamp->point]);
}

Span lamp_span(const Lamp *lamp, const ViewContext *ctx) {
    const ColourBySpec *spec = &lamp->spec->colour_by;
    Span span = ctx->survey.scales.colour_by;
    if (span.low > span.high) span = (Span){0, 1, true};
    if (is_set(spec->from)) span.low = spec->from;
    if (is_set(spec->to)) span.high = spec->to;
    return span;
}

static bool is_magnified(const Cell *cell) {
    return cell->kind != CELL_STAGE && cell->kind != CELL_INSTANT;
}

/* Exposures that are metered together: all the stages, unless their scales are separate. */
static size_t find_group(const Lamps *lamps, const ViewContext *ctx, const Cell *cells,
                         size_t cell) {
    const bool alone = ctx->survey.own_scales || is_magnified(&cells[cell]);
    for (size_t i = 0; i < lamps->layer_count; i++) {
        const ExposureLayer *layer = &lamps->layers[i];
        if (layer->group != NO_INDEX && (!alone || layer->cell == cell)) return layer->group;
    }
    return lamps->layer_count;
}

/* A camera that frames the whole motion leaves too little room around it for film's bloom. */
static Box lit_area(const ViewContext *ctx, const Cell *cell, const Lamp *lamp) {
    const CameraSpec *camera = &ctx->spec->camera;
    const bool crops = is_magnified(cell) || is_set(camera->width) || is_set(camera->height);
    return lamp->film && !crops ? box_grow(cell->area, lamp_reach(lamp)) : cell->area;
}

static size_t find_layer(Lamps *lamps, const ViewContext *ctx, const Cell *cells, size_t count,
                         size_t cell, const Lamp *lamp) {
    const ExposureSpec *spec = lamp->spec;
    const double fade = is_set(spec->fade) ? spec->fade : 0;
    const bool finished =
        cells[cell].kind != CELL_INSTANT || cells[cell].instant == cells[count - 1].instant;
    const bool metered = finished && (ctx->runs.ok[lamp->run] || ctx->survey.own_scales);
    for (size_t i = lamps->layer_count; i-- > 0 && lamps->layers[i].cell == cell;) {
        ExposureLayer *layer = &lamps->layers[i];
        if (!share_exposure(layer->exposure, spec) || layer->metered != metered) continue;
        layer->spec.coloured |= lamp_is_mapped(lamp) || !same_colour(layer->colour, lamp->colour);
        return i;
    }
    if (!RESERVE(lamps->layers, lamps->layer_capacity, lamps->layer_count + 1)) return NO_INDEX;
    lamps->layers[lamps->layer_count] = (ExposureLayer){
        .spec = {cells[cell].transform, lit_area(ctx, &cells[cell], lamp), spec->reach, fade,
                 lamp_is_mapped(lamp), spec->grain},
        .exposure = spec,
        .cell = cell,
        .tone = ctx->theme.light ? TONE_INK
                : lamp->film     ? TONE_FILM
                                 : TONE_GLOW,
        .colour = lamp->colour,
        .luminosity = spec->luminosity,
        .metered = metered,
        .group = is_set(spec->luminosity) ? NO_INDEX : find_group(lamps, ctx, cells, cell)};
    return lamps->layer_count++;
}

bool lamps_arrange(Lamps *lamps, const ViewContext *ctx, const Cell *cells, size_t cell_count) {
    drop_layers(lamps);
    for (size_t c = 0; c < cell_count; c++) {
        const Cell *cell = &cells[c];
        if (cell->kind == CELL_INSET && !is_set(ctx->spec->inset.centre.x)) continue;
        for (size_t i = 0; i < lamps->lamp_count; i++) {
            const Lamp *lamp = &lamps->lamps[i];
            if (lamp->run < cell->shown_runs[0].run ||
                lamp->run > cell->shown_runs[cell->shown_count - 1].run)
                continue;
            const size_t layer = find_layer(lamps, ctx, cells, cell_count, c, lamp);
            if (layer == NO_INDEX ||
                !RESERVE(lamps->beams, lamps->beam_capacity, lamps->beam_count + 1))
                return false;
            lamps->beams[lamps->beam_count++] =
                (Beam){.lamp = lamp, .layer = layer, .closes = fmin(lamp->spec->to, cell->instant)};
        }
    }
    return true;
}

void lamps_draw(const Lamps *lamps, size_t cell, double t, DrawList *list) {
    const Box clip = list->clip;
    for (size_t i = 0; i < lamps->layer_count; i++) {
        const ExposureLayer *layer = &lamps->layers[i];
        if (layer->cell != cell || !(layer->luminosity > 0)) continue;
        if (layer->tone == TONE_FILM) draw_clip(list, layer->spec.area);
        draw_exposure(list, i, layer->tone, layer->colour,
                      layer->luminosity * exp2(layer->exposure->stops), t);
        list->clip = clip;
    }
}
