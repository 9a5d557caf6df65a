/* Which lamps there are, and which films take their light. */
#include "view/light/lamps.h"

#include "base/spelling.h"

enum {
    LAMP_LIMIT = 100000,
    SHEET_LAMP_LIMIT = 1000000, /* over all the instants of a contact sheet */
    FILM_LIMIT = 16             /* kinds of exposure on one stage; each may be as large as it */
};

static bool same_colour(Colour a, Colour b) {
    const float slack = 0.25f / 255;
    return fabsf(a.r - b.r) < slack && fabsf(a.g - b.g) < slack && fabsf(a.b - b.b) < slack;
}

/* A light needs some of every channel to burn to white. */
static Colour lamplight(const Cast *cast, Colour colour) {
    const float least = cast->theme.light ? 0 : 0.18f;
    return (Colour){fmaxf(colour.r, least), fmaxf(colour.g, least), fmaxf(colour.b, least),
                    colour.a};
}

static Colour lamp_colour(const Cast *cast, size_t run, const LampSpec *spec, size_t number,
                          bool several) {
    static const Colour usual = COLOUR_HEX(0xFF8F39);
    const Colour chosen = cast->scene->runs[run].exposure->colour;
    if (colour_is_set(spec->colour)) return spec->colour;
    if (!same_colour(chosen, usual)) return chosen;
    if (cast->actor_count > 1 || colour_is_set(cast->scene->runs[run].colour))
        return lamplight(cast, cast->colours[run]);
    if (several) return lamplight(cast, theme_series(&cast->theme, number));
    return cast->theme.light ? cast->theme.ink : usual;
}

/* What all the lamps of one exposure have in common. */
static Lamp prepare_exposure(Cast *cast, const ExposureSpec *spec, Diag *diag) {
    Lamp lamp = {.spec = spec};
    Selector unused;
    for (size_t i = 0; i < spec->lamps.count; i++)
        cast_select(cast, LIST_ITEM(spec->lamps, LampSpec, i)->point, true, &unused, diag);
    const Text signal = spec->colour_by.signal;
    lamp.by_speed = signal.text && same_word(signal.text, "speed");
    if (signal.text && !lamp.by_speed) lamp.probe = probe_compile(cast->sim, signal, diag);
    return lamp;
}

static bool add_lamps(Lamps *lamps, const Cast *cast, const Actor *actor, Lamp lamp, Diag *diag) {
    const Figure *figure = actor_figure(cast, actor);
    const size_t first = lamps->lamp_count;
    lamp.run = actor->run;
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
            lamp.colour = lamp_colour(cast, actor->run, spec, lamps->lamp_count - first, several);
            if (selector.kind == SELECT_ALL && figure->point_count > cast->theme.series_count + 1 &&
                !colour_is_set(spec->colour) && cast->actor_count == 1)
                lamp.colour = theme_map(&cast->theme, lamp.spec->colour_by.map,
                                        (double)point / (double)(figure->point_count - 1));
            lamps->lamps[lamps->lamp_count++] = lamp;
        }
    }
    return true;
}

static bool same_number(double a, double b) { return a == b || (isnan(a) && isnan(b)); }

static bool share_film(const ExposureSpec *a, const ExposureSpec *b) {
    return a->reach == b->reach && same_number(a->fade, b->fade) &&
           same_number(a->luminosity, b->luminosity);
}

static bool check_films(const Lamps *lamps, const Cast *cast, Diag *diag) {
    const ExposureSpec *kinds[FILM_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < lamps->lamp_count && !cast->grid; i++) {
        size_t kind = 0;
        while (kind < count && !share_film(kinds[kind], lamps->lamps[i].spec)) kind++;
        if (kind == FILM_LIMIT) {
            diag_error(diag, cast->spec->compare.origin.where,
                       "the runs on one stage have more settings of reach, fade and luminosity "
                       "than the limit of %d",
                       FILM_LIMIT);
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

bool lamps_init(Lamps *lamps, Cast *cast, Diag *diag) {
    *lamps = (Lamps){0};
    if (cast->follows) {
        if (cast->spec->exposure_switch == SWITCH_ON && origin_has(&cast->spec->origin, "exposure"))
            diag_warning(diag, cast->spec->exposure.origin.where,
                         "\"exposure\" has no effect with a camera that follows a point");
        return true;
    }
    Lamp common = {0};
    for (size_t i = 0; i < cast->actor_count; i++) {
        const ExposureSpec *spec = cast->scene->runs[cast->actors[i].run].exposure;
        if (!spec) continue;
        if (spec != common.spec) common = prepare_exposure(cast, spec, diag);
        if (!add_lamps(lamps, cast, &cast->actors[i], common, diag)) return false;
    }
    return check_films(lamps, cast, diag) && check_sheet(lamps, &cast->spec->still, diag);
}

static void drop_plates(Lamps *lamps) {
    for (size_t i = 0; i < lamps->plate_count; i++) mem_free(lamps->plates[i].samples);
    lamps->plate_count = lamps->beam_count = 0;
}

void lamps_free(Lamps *lamps) {
    drop_plates(lamps);
    mem_free(lamps->lamps);
    mem_free(lamps->plates);
    mem_free(lamps->beams);
    mem_free(lamps->pending);
}

double lamp_signal(const Lamp *lamp, Sim *sim) {
    if (lamp->probe) return probe_value(sim, lamp->probe, text_run(sim, lamp->probe, lamp->run));
    return vec_length(sim_pose(sim, lamp->run, POSE_MOTION)->velocities[lamp->point]);
}

Span lamp_span(const Lamp *lamp, const Cast *cast) {
    const ColourBySpec *spec = &lamp->spec->colour_by;
    Span span = cast->scales.colour_by;
    if (span.low > span.high) span = (Span){0, 1, true};
    if (is_set(spec->from)) span.low = spec->from;
    if (is_set(spec->to)) span.high = spec->to;
    return span;
}

/* Plates that are metered together: all the stages, unless their scales are separate. */
static size_t find_group(const Lamps *lamps, const Cast *cast, const Cell *cells, size_t cell) {
    const bool alone = cast->own_scales || cells[cell].kind == CELL_INSET;
    for (size_t i = 0; i < lamps->plate_count; i++) {
        const Plate *plate = &lamps->plates[i];
        if (plate->group != NO_INDEX && (!alone || plate->cell == cell)) return plate->group;
    }
    return lamps->plate_count;
}

static size_t find_plate(Lamps *lamps, const Cast *cast, const Cell *cells, size_t count,
                         size_t cell, const Lamp *lamp) {
    const ExposureSpec *spec = lamp->spec;
    const double fade = is_set(spec->fade) ? spec->fade : 0;
    const bool finished =
        cells[cell].kind != CELL_INSTANT || cells[cell].instant == cells[count - 1].instant;
    const bool metered = finished && (cast->sound[lamp->run] || cast->own_scales);
    for (size_t i = lamps->plate_count; i-- > 0 && lamps->plates[i].cell == cell;) {
        Plate *plate = &lamps->plates[i];
        if (!share_film(plate->exposure, spec) || plate->metered != metered) continue;
        plate->spec.coloured |= lamp_is_mapped(lamp) || !same_colour(plate->colour, lamp->colour);
        return i;
    }
    if (!RESERVE(lamps->plates, lamps->plate_capacity, lamps->plate_count + 1)) return NO_INDEX;
    lamps->plates[lamps->plate_count] = (Plate){
        .spec = {cells[cell].transform, cells[cell].area, spec->reach, fade, lamp_is_mapped(lamp)},
        .exposure = spec,
        .cell = cell,
        .colour = lamp->colour,
        .luminosity = spec->luminosity,
        .metered = metered,
        .group = is_set(spec->luminosity) ? NO_INDEX : find_group(lamps, cast, cells, cell)};
    return lamps->plate_count++;
}

bool lamps_arrange(Lamps *lamps, const Cast *cast, const Cell *cells, size_t cell_count) {
    drop_plates(lamps);
    for (size_t c = 0; c < cell_count; c++) {
        const Cell *cell = &cells[c];
        if (cell->kind == CELL_INSET && !is_set(cast->spec->inset.centre.x)) continue;
        for (size_t i = 0; i < lamps->lamp_count; i++) {
            const Lamp *lamp = &lamps->lamps[i];
            if (lamp->run < cell->actors[0].run ||
                lamp->run > cell->actors[cell->actor_count - 1].run)
                continue;
            const size_t plate = find_plate(lamps, cast, cells, cell_count, c, lamp);
            if (plate == NO_INDEX ||
                !RESERVE(lamps->beams, lamps->beam_capacity, lamps->beam_count + 1))
                return false;
            lamps->beams[lamps->beam_count++] =
                (Beam){.lamp = lamp, .plate = plate, .closes = fmin(lamp->spec->to, cell->instant)};
        }
    }
    return true;
}

void lamps_draw(const Lamps *lamps, const Cast *cast, size_t cell, double t, DrawList *list) {
    for (size_t i = 0; i < lamps->plate_count; i++) {
        const Plate *plate = &lamps->plates[i];
        if (plate->cell == cell && plate->luminosity > 0)
            draw_film(list, i, cast->theme.light ? TONE_INK : TONE_GLOW, plate->colour,
                      plate->luminosity, t);
    }
}
