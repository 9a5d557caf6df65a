#include "view/theme.h"

static const Theme dark = {
    .background = COLOUR_HEX(0x0B0E14),
    .grid = COLOUR_HEX(0x262D3A),
    .text = COLOUR_HEX(0xE8ECF2),
    .secondary = COLOUR_HEX(0x9AA4B2),
    .bob = COLOUR_HEX(0xE8ECF2),
    .tension = COLOUR_HEX(0xFF5A47),
    .zero = COLOUR_HEX(0xC8CDD6),
    .compression = COLOUR_HEX(0x4DA3FF),
    .ink = COLOUR_HEX(0xFF8F39),
    .series = {COLOUR_HEX(0x56B4E9), COLOUR_HEX(0xE69F00), COLOUR_HEX(0x2FC79B),
               COLOUR_HEX(0xE58FC0), COLOUR_HEX(0xE8E35A), COLOUR_HEX(0xA596FF)},
    .series_count = 6,
};

static const Theme light = {
    .light = true,
    .background = COLOUR_HEX(0xFFFFFF),
    .grid = COLOUR_HEX(0xDDE1E7),
    .text = COLOUR_HEX(0x16191F),
    .secondary = COLOUR_HEX(0x525B69),
    .bob = COLOUR_HEX(0x16191F),
    .tension = COLOUR_HEX(0xC8321E),
    .zero = COLOUR_HEX(0x8A919C),
    .compression = COLOUR_HEX(0x0B62C4),
    .ink = COLOUR_HEX(0x3B2A1A),
    .series = {COLOUR_HEX(0x0072B2), COLOUR_HEX(0xD55E00), COLOUR_HEX(0x00785A),
               COLOUR_HEX(0xA8508A), COLOUR_HEX(0x7D6B00), COLOUR_HEX(0x5B45C9)},
    .series_count = 6,
};

static void override(Colour *colour, Colour chosen) {
    if (colour_is_set(chosen)) *colour = chosen;
}

Theme theme_from_style(const StyleSpec *style) {
    Theme theme = style->theme == THEME_LIGHT ? light : dark;
    const ColoursSpec *chosen = &style->colours;
    override(&theme.background, style->background);
    override(&theme.grid, chosen->grid);
    override(&theme.text, chosen->text);
    override(&theme.secondary, chosen->secondary);
    override(&theme.bob, chosen->bob);
    override(&theme.tension, chosen->tension);
    override(&theme.zero, chosen->zero);
    override(&theme.compression, chosen->compression);
    override(&theme.ink, chosen->ink);
    const size_t count = min_size(chosen->series.count, SERIES_LIMIT);
    for (size_t i = 0; i < count; i++) theme.series[i] = *LIST_ITEM(chosen->series, Colour, i);
    theme.series_count = max_size(theme.series_count, count);
    theme.sizes = style->sizes;
    return theme;
}

Colour theme_series(const Theme *theme, size_t index) {
    return theme->series[index % theme->series_count];
}

enum { STOPS = 9 };

/* Evenly spaced samples of the maps. The first three are by van der Walt, Smith and Firing (CC0),
 * and twilight is by Bechtold. */
static const Colour maps[][STOPS] = {
    [MAP_PLASMA] = {COLOUR_HEX(0x0D0887), COLOUR_HEX(0x4C02A1), COLOUR_HEX(0x7E03A8),
                    COLOUR_HEX(0xAA2395), COLOUR_HEX(0xCC4778), COLOUR_HEX(0xE66C5C),
                    COLOUR_HEX(0xF89540), COLOUR_HEX(0xFDC527), COLOUR_HEX(0xF0F921)},
    [MAP_VIRIDIS] = {COLOUR_HEX(0x440154), COLOUR_HEX(0x472D7B), COLOUR_HEX(0x3B528B),
                     COLOUR_HEX(0x2C728E), COLOUR_HEX(0x21918C), COLOUR_HEX(0x28AE80),
                     COLOUR_HEX(0x5EC962), COLOUR_HEX(0xADDC30), COLOUR_HEX(0xFDE725)},
    [MAP_INFERNO] = {COLOUR_HEX(0x000004), COLOUR_HEX(0x210C4A), COLOUR_HEX(0x57106E),
                     COLOUR_HEX(0x8A226A), COLOUR_HEX(0xBC3754), COLOUR_HEX(0xE45A31),
                     COLOUR_HEX(0xF98E09), COLOUR_HEX(0xF9CB35), COLOUR_HEX(0xFCFFA4)},
    [MAP_RAINBOW] = {COLOUR_HEX(0xFF4545), COLOUR_HEX(0xFF9A2E), COLOUR_HEX(0xE8E03A),
                     COLOUR_HEX(0x45DB5A), COLOUR_HEX(0x22DCDC), COLOUR_HEX(0x338CFF),
                     COLOUR_HEX(0x965CFF), COLOUR_HEX(0xF04FD2), COLOUR_HEX(0xFF4545)},
    [MAP_TWILIGHT] = {COLOUR_HEX(0xE2D9E2), COLOUR_HEX(0x95B5C7), COLOUR_HEX(0x6276BA),
                      COLOUR_HEX(0x592A8F), COLOUR_HEX(0x2F1436), COLOUR_HEX(0x741E4F),
                      COLOUR_HEX(0xB25652), COLOUR_HEX(0xCCA389), COLOUR_HEX(0xE2D9E2)},
};

static Colour blend_stops(const Colour *stops, size_t count, double share) {
    const double place = share * (double)(count - 1);
    const size_t stop = min_size((size_t)place, count - 2);
    return colour_blend(stops[stop], stops[stop + 1], place - (double)stop);
}

/* From 0 to 1, counted from the first colour of the map as it is listed. */
static double place_in(PaletteSpec map, double share) {
    share = share > 0 ? fmin(share, 1) : 0;
    return map.reversed ? 1 - share : share;
}

static bool is_cyclic(PaletteSpec map) {
    return map_name(map) == MAP_RAINBOW || map_name(map) == MAP_TWILIGHT;
}

Colour theme_whole_map(const Theme *theme, PaletteSpec map, double share) {
    const MapName name = map_name(map);
    const double place = place_in(map, share);
    if (name == MAP_LISTED) return blend_stops(map.colours.items, map.colours.count, place);
    if (name == MAP_FORCE) return theme_force(theme, 2 * place - 1, 1, 1);
    return blend_stops(maps[name], STOPS, place);
}

/* A cyclic map cannot lose an end, so its lightness is squeezed into what shows. */
static Colour stand_out(const Theme *theme, Colour colour) {
    Oklab lab = colour_to_oklab(colour);
    const double lifted = 0.5 + 0.45 * lab.lightness, lowered = 0.25 + 0.5 * lab.lightness;
    lab.lightness = theme->light ? fmin(lab.lightness, lowered) : fmax(lab.lightness, lifted - 0.1);
    return colour_from_oklab(lab);
}

Colour theme_map(const Theme *theme, PaletteSpec map, double share) {
    const MapName name = map_name(map);
    if (name == MAP_LISTED || name == MAP_FORCE) return theme_whole_map(theme, map, share);
    if (is_cyclic(map)) return stand_out(theme, theme_whole_map(theme, map, share));
    const double low = theme->light ? 0 : name == MAP_INFERNO ? 0.36 : 0.3;
    const double high = theme->light ? 0.78 : 1;
    return blend_stops(maps[name], STOPS, low + place_in(map, share) * (high - low));
}

Colour theme_map_item(const Theme *theme, PaletteSpec map, size_t index, size_t count) {
    return theme_map(theme, map, (double)index / (double)max_size(count - !is_cyclic(map), 1));
}

Colour theme_force(const Theme *theme, double force, double tension_scale,
                   double compression_scale) {
    const bool pulls = force >= 0;
    const double share = fabs(force) / (pulls ? tension_scale : compression_scale);
    return colour_mix(theme->zero, pulls ? theme->tension : theme->compression,
                      share > 0 ? sqrt(fmin(share, 1)) : 0);
}
