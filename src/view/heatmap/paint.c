/* Lays out and draws a heatmap: its image, its two axes, and its colour bar. The titles of the
 * vertical axis and of the bar stand above them, as a plot's does. */
#include "view/heatmap/internal.h"

/* In sizes of the text. */
static const double TICK = 0.3, TICK_GAP = 0.55, BAR_GAP = 1.3, BAR_WIDTH = 0.9, HEADROOM = 1.9,
                    FOOTROOM = 3, KEY_ROW = 1.45;
static const double SMALLEST_TEXT = 24, LINE_WIDTH = 2;

enum { PASSES = 2 }; /* ticks depend on the frame, and the frame on the ticks */

bool heatmap_is_bare(const Heatmap *heatmap) { return !heatmap->ctx->shows_text; }

/* Width over height where both axes measure the same, so that a circle stays round; else NaN. */
static double natural_shape(const Heatmap *heatmap) {
    const HeatmapSide *x = &heatmap->x, *y = &heatmap->y;
    const double shape = fabs((x->to - x->from) / (y->to - y->from));
    const bool alike = x->dimension == y->dimension && x->spec->scale == AXIS_LINEAR &&
                       y->spec->scale == AXIS_LINEAR;
    const bool spatial = x->dimension == DIM_ANGLE || x->dimension == DIM_LENGTH;
    return alike && (spatial ? shape >= 0.5 && shape <= 2 : shape == 1) ? shape : NAN;
}

RoomWanted heatmap_room_wanted(const Heatmap *heatmap) {
    const double shape = natural_shape(heatmap);
    return (RoomWanted){{500, 340}, {300 + 800 * (is_set(shape) ? shape : 1.6), 940}};
}

static const TextBlock *set_text(const Heatmap *heatmap, const char *text, TextAlign align,
                                 double width) {
    const double size = heatmap->text_size;
    return text_set(
        heatmap->ctx->typesetter, text,
        (TextStyle){.size = size, .align = align, .max_width = width, .max_height = 1.5 * size});
}

static const TextBlock *set_tick(const Heatmap *heatmap, const Axis *axis, double tick,
                                 TextAlign align) {
    Buffer *words = &heatmap->ctx->words;
    buffer_clear(words);
    axis_write_tick(axis, tick, words);
    return set_text(heatmap, buffer_text(words), align, 0);
}

static double widest_tick(const Heatmap *heatmap, const Axis *axis) {
    double ticks[TICK_LIMIT], width = 0;
    for (size_t i = axis_ticks(axis, axis->low, axis->high, ticks); i--;)
        width = fmax(width, set_tick(heatmap, axis, ticks[i], ALIGN_LEFT)->width);
    return width;
}

/* An axis with exactly these ends, and ticks about `pitch` apart. */
static Axis choose_ticks(AxisScale scale, Vec2 ends, AxisUnits units, double length, double pitch) {
    const AxisSpec spec = {
        .scale = scale, .min = fmin(ends.x, ends.y), .max = fmax(ends.x, ends.y)};
    return axis_choose(&(AxisNeeds){&spec, spec.min, spec.max, .snug = true, .units = units,
                                    .most_ticks = (size_t)clamp(length / pitch + 1, 2, 7)});
}

/* A value stands at the middle of its cell. */
static void place_side(HeatmapSide *side, double start, double end, double pitch) {
    side->axis = choose_ticks(side->spec->scale, (Vec2){side->from, side->to}, side->units,
                              fabs(end - start), pitch);
    const double half = side->spec->count ? (end - start) / side->spec->count / 2 : 0;
    if (side->from < side->to)
        axis_place(&side->axis, start + half, end - half);
    else
        axis_place(&side->axis, end - half, start + half);
}

/* The colours that the bar lacks, and their names. Returns how many there are. */
static size_t list_keys(const Heatmap *heatmap, Shade shades[2], const char *names[2]) {
    size_t count = 0;
    if (heatmap->any_unmet || heatmap->is_first) {
        names[count] = heatmap->is_first ? "not yet" : "undefined";
        shades[count++] = SHADE_UNMET;
    }
    if (heatmap->any_failed) {
        names[count] = "failed";
        shades[count++] = SHADE_FAILED;
    }
    return count;
}

/* Places the axes and the bar around the frame, and returns the width of the bar's widest text. */
static double place_parts(Heatmap *heatmap) {
    const Box frame = heatmap->frame;
    const double size = heatmap->text_size;
    place_side(&heatmap->x, frame.x0, frame.x1, 4 * size);
    const double pitch = widest_tick(heatmap, &heatmap->x.axis) + 1.5 * size;
    if (pitch > 4 * size) place_side(&heatmap->x, frame.x0, frame.x1, pitch);
    place_side(&heatmap->y, frame.y1, frame.y0, 2.5 * size);

    Shade shades[2];
    const char *names[2];
    const size_t keys = list_keys(heatmap, shades, names);
    const double left = round(frame.x1 + BAR_GAP * size);
    const double foot = frame.y1 - (keys ? ((double)keys * KEY_ROW + 0.4) * size : 0);
    heatmap->bar =
        (Box){left, frame.y0, left + round(BAR_WIDTH * size), fmax(round(foot), frame.y0 + 1)};
    heatmap->bar_axis =
        choose_ticks(heatmap->spec->bar.scale, (Vec2){heatmap->range.low, heatmap->range.high},
                     heatmap->value.dimension == DIM_ANGLE ? UNITS_RADIANS : UNITS_PLAIN,
                     box_height(heatmap->bar), 2.5 * size);
    axis_place(&heatmap->bar_axis, heatmap->bar.y1, heatmap->bar.y0);
    double width = widest_tick(heatmap, &heatmap->bar_axis);
    for (size_t i = 0; i < keys; i++)
        width = fmax(width, set_text(heatmap, names[i], ALIGN_LEFT, 0)->width);
    return width;
}

bool heatmap_arrange(Heatmap *heatmap, Box area, Diag *diag) {
    heatmap->area = heatmap->frame = area;
    if (heatmap_is_bare(heatmap)) return true;
    const double room = fmin(box_width(area) / 20, box_height(area) / 14);
    const double size =
        fmin(heatmap->ctx->theme.sizes.tick, fmax(room, fmin(SMALLEST_TEXT, 1.4 * room)));
    const double shape = natural_shape(heatmap);
    heatmap->text_size = size;
    for (int pass = 0; pass < PASSES; pass++) {
        const double right = (BAR_GAP + BAR_WIDTH + TICK_GAP) * size + place_parts(heatmap);
        const double left = fmax(TICK_GAP * size + widest_tick(heatmap, &heatmap->y.axis),
                                 widest_tick(heatmap, &heatmap->x.axis) / 2);
        const Box inner = {area.x0 + left, area.y0 + HEADROOM * size, area.x1 - right,
                           area.y1 - FOOTROOM * size};
        Vec2 half = {fmax(box_width(inner) / 2, 1), fmax(box_height(inner) / 2, 1)};
        if (is_set(shape))
            half = (Vec2){fmin(half.x, half.y * shape), fmin(half.y, half.x / shape)};
        const Vec2 middle = box_centre(inner);
        heatmap->frame = (Box){ceil(middle.x - half.x), ceil(middle.y - half.y),
                               floor(middle.x + half.x), floor(middle.y + half.y)};
    }
    place_parts(heatmap);
    return !heatmap->ctx->words.failed || diag_no_memory(diag);
}

static void put_text(const Heatmap *heatmap, const TextBlock *block, Vec2 at, Colour colour,
                     DrawList *list) {
    text_draw(heatmap->ctx->typesetter, list, block, at, colour);
}

/* `way` is -1 for ticks to the left of `x`, and 1 for ticks to its right. */
static void draw_upright_axis(const Heatmap *heatmap, const Axis *axis, double x, double way,
                              DrawList *list) {
    const double size = heatmap->text_size, end = x + way * TICK * size;
    const Colour colour = heatmap->ctx->theme.secondary;
    double ticks[TICK_LIMIT];
    for (size_t i = axis_ticks(axis, axis->low, axis->high, ticks); i--;) {
        const double y = round(axis_position(axis, ticks[i]));
        draw_box(list, (Box){fmin(x, end), y - LINE_WIDTH / 2, fmax(x, end), y + LINE_WIDTH / 2},
                 colour);
        put_text(heatmap, set_tick(heatmap, axis, ticks[i], way < 0 ? ALIGN_RIGHT : ALIGN_LEFT),
                 (Vec2){x + way * TICK_GAP * size, round(y + 0.36 * size)}, colour, list);
    }
}

static void draw_level_axis(const Heatmap *heatmap, DrawList *list) {
    const Axis *axis = &heatmap->x.axis;
    const Box frame = heatmap->frame;
    const double size = heatmap->text_size;
    const Theme *theme = &heatmap->ctx->theme;
    double ticks[TICK_LIMIT];
    for (size_t i = axis_ticks(axis, axis->low, axis->high, ticks); i--;) {
        const double x = round(axis_position(axis, ticks[i]));
        draw_box(list,
                 (Box){x - LINE_WIDTH / 2, frame.y1, x + LINE_WIDTH / 2, frame.y1 + TICK * size},
                 theme->secondary);
        put_text(heatmap, set_tick(heatmap, axis, ticks[i], ALIGN_CENTRE),
                 (Vec2){x, round(frame.y1 + 1.35 * size)}, theme->secondary, list);
    }
    put_text(heatmap, set_text(heatmap, heatmap->x.title, ALIGN_CENTRE, box_width(frame)),
             (Vec2){box_centre(frame).x, round(frame.y1 + (FOOTROOM - 0.35) * size)}, theme->text,
             list);
}

/* A pointed end says that some values lie beyond it. `way` is -1 at the top. */
static void draw_point(const Heatmap *heatmap, double y, double way, Shade shade, DrawList *list) {
    const Box bar = heatmap->bar;
    const Vec2 corners[] = {{bar.x0, y - way},
                            {bar.x1, y - way},
                            {box_centre(bar).x, y + way * 0.5 * heatmap->text_size}};
    draw_polygon(list, corners, COUNT_OF(corners), heatmap->palette[shade]);
}

static void draw_bar(const Heatmap *heatmap, DrawList *list) {
    enum { SLICES = 128 };
    const Box bar = heatmap->bar;
    const double size = heatmap->text_size;
    double edge = bar.y1;
    for (size_t i = 0; i < SLICES; i++) { /* they meet between pixels, so that no seam shows */
        const double top = bar.y1 - box_height(bar) * (double)(i + 1) / SLICES;
        const double next = round(top * list->scale) / list->scale;
        draw_box(list, (Box){bar.x0, next, bar.x1, edge},
                 heatmap->palette[i * (SHADE_STEPS - 1) / (SLICES - 1)]);
        edge = next;
    }
    if (!(axis_position(&heatmap->range, heatmap->seen.low) > -1.0 / SHADE_STEPS))
        draw_point(heatmap, bar.y1, 1, 0, list);
    if (axis_position(&heatmap->range, heatmap->seen.high) > 1 + 1.0 / SHADE_STEPS)
        draw_point(heatmap, bar.y0, -1, SHADE_STEPS - 1, list);
    draw_upright_axis(heatmap, &heatmap->bar_axis, bar.x1, 1, list);
    Shade shades[2];
    const char *names[2];
    const size_t keys = list_keys(heatmap, shades, names);
    for (size_t i = 0; i < keys; i++) {
        const double foot = round(heatmap->frame.y1 - (double)(keys - 1 - i) * KEY_ROW * size);
        draw_box(list, (Box){bar.x0, foot - box_width(bar), bar.x1, foot},
                 heatmap->palette[shades[i]]);
        put_text(heatmap, set_text(heatmap, names[i], ALIGN_LEFT, 0),
                 (Vec2){bar.x1 + TICK_GAP * size, foot - round(0.1 * size)},
                 heatmap->ctx->theme.secondary, list);
    }
}

/* The bar's title starts over the bar, or further left if it is long. */
static void draw_titles(const Heatmap *heatmap, DrawList *list) {
    const Box frame = heatmap->frame;
    const double size = heatmap->text_size, baseline = round(frame.y0 - 0.85 * size);
    const double width = heatmap->area.x1 - frame.x0;
    const Colour colour = heatmap->ctx->theme.text;
    const TextBlock *value = set_text(heatmap, heatmap->title, ALIGN_LEFT, 0.6 * width);
    const double left = fmin(heatmap->bar.x0, heatmap->area.x1 - value->width);
    put_text(heatmap, value, (Vec2){left, baseline}, colour, list);
    put_text(heatmap,
             set_text(heatmap, heatmap->y.title, ALIGN_LEFT, fmax(left - frame.x0 - size, 1)),
             (Vec2){frame.x0, baseline}, colour, list);
}

static void draw_cells(const Heatmap *heatmap, DrawList *list) {
    const HeatmapRows *rows = &heatmap->shown;
    if (!rows->count) return;
    const Box pixels = heatmap_pixels(heatmap, list->scale);
    const double pitch = box_height(pixels) / (double)heatmap->grid.y.count, scale = list->scale;
    const DrawImage image = {heatmap->image_id, (int32_t)heatmap->grid.x.count,
                             (int32_t)rows->count, heatmap->rgba, false};
    const Box box = {pixels.x0 / scale,
                     (pixels.y1 - (double)(rows->first + rows->count) * pitch) / scale,
                     pixels.x1 / scale, (pixels.y1 - (double)rows->first * pitch) / scale};
    draw_image(list, &image, box, 1);
}

void heatmap_draw(Heatmap *heatmap, DrawList *list) {
    draw_cells(heatmap, list);
    if (heatmap_is_bare(heatmap)) return;
    draw_level_axis(heatmap, list);
    draw_upright_axis(heatmap, &heatmap->y.axis, heatmap->frame.x0, -1, list);
    draw_bar(heatmap, list);
    draw_titles(heatmap, list);
}
