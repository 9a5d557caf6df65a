/* The labels within a plot's frame, which keep clear of one another. */
#include "view/plot/plot.h"

/* The labels drawn so far. */
typedef struct EndLabels {
    Box boxes[END_LABEL_LIMIT + 2 * PLOT_LINE_LIMIT];
    size_t count;
} EndLabels;

typedef struct EndLabel {
    const Curve *curve;
    const TextBlock *block;
    Vec2 wanted; /* its left end, and its middle */
    double height, top;
} EndLabel;

/* On a patch of the background, so that no line runs through it. */
static void draw_backed(Plots *plots, DrawList *list, const TextBlock *block, Vec2 at,
                        Colour colour, double opacity) {
    draw_box(list, box_grow(block_box(block, at), LABEL_PATCH),
             colour_fade(list->background, 0.85 * opacity));
    text_draw(plots->typesetter, list, block, at, colour_fade(colour, opacity));
}

/* Moves labels, in order from the top, as little as will part them: each block of neighbours that
 * would overlap is centred on where its members want to be. */
static void spread_labels(EndLabel *labels, size_t count, double top, double bottom) {
    size_t starts[END_LABEL_LIMIT], blocks = 0;
    for (size_t end = 1; end <= count; end++) {
        starts[blocks++] = end - 1;
        for (;; blocks--) {
            const size_t start = starts[blocks - 1];
            double height = 0, sum = 0;
            for (size_t i = start; i < end; i++) {
                sum += labels[i].wanted.y - labels[i].height / 2 - height;
                height += labels[i].height;
            }
            double y = fmax(fmin(sum / (double)(end - start), bottom - height), top);
            for (size_t i = start; i < end; y += labels[i++].height) labels[i].top = y;
            if (blocks == 1 ||
                labels[start - 1].top + labels[start - 1].height <= labels[start].top)
                break;
        }
    }
}

static void draw_end_labels(Plots *plots, const Plot *plot, EndLabels *drawn, DrawList *list) {
    const Box frame = plot->frame;
    const double gap = 0.25 * plot->tick_size;
    EndLabel labels[END_LABEL_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < plot->curve_count; i++) {
        const Vec2 tip = plot->curves[i].tip;
        if (!(tip.x >= frame.x0 - 1)) continue;
        const TextBlock *block = plot_end_text(plots, plot, plot->curves[i].label);
        const EndLabel label = {
            &plot->curves[i], block,
            (Vec2){fmin(tip.x, frame.x1) + END_LABEL_GAP, clamp(tip.y, frame.y0, frame.y1)},
            block->ascent + block->descent + gap, 0};
        size_t place = count++;
        for (; place && labels[place - 1].wanted.y > label.wanted.y; place--)
            labels[place] = labels[place - 1];
        labels[place] = label;
    }
    spread_labels(labels, count, frame.y0 - gap, frame.y1 + gap);
    for (const EndLabel *label = labels; label < labels + count; label++) {
        const Vec2 at = {label->wanted.x, label->top + gap / 2 + label->block->ascent};
        draw_backed(plots, list, label->block, at, label->curve->stroke.colour, 1);
        drawn->boxes[drawn->count++] = block_box(label->block, at);
    }
}

static double box_distance(Box a, Box b) {
    return fmax(fmax(a.x0 - b.x1, b.x0 - a.x1), fmax(a.y0 - b.y1, b.y0 - a.y1));
}

/* A note stays within the frame, and fades while another label passes over its place. */
static void draw_note(Plots *plots, const Plot *plot, const Note *note, Vec2 at, Colour colour,
                      EndLabels *drawn, DrawList *list) {
    if (!note->text || note->keyed || isnan(at.x + at.y)) return;
    const TextBlock *block = plot_note_text(plots, plot, note);
    at.x = clamp(at.x, plot->frame.x0, plot->frame.x1 - block->width);
    const Box box = block_box(block, at);
    double opacity = 1;
    for (size_t i = 0; i < drawn->count; i++)
        opacity = fmin(opacity, box_distance(box, drawn->boxes[i]) / FADE_DISTANCE);
    if (opacity <= 0) return;
    draw_backed(plots, list, block, at, colour, opacity);
    drawn->boxes[drawn->count++] = box;
}

static void draw_notes(Plots *plots, const Plot *plot, EndLabels *drawn, DrawList *list) {
    const double shift = plot_shift(plot, sim_time(plots->sim));
    for (const ReferenceLine *line = plot->lines; line < plot->lines + plot->spec->lines.count;
         line++) {
        Vec2 at = line->note.at;
        if (!is_set(line->spec->y)) {
            const double x = line_position(plot, line, line->reached) - shift;
            at.x = x >= plot->frame.x0 - 1 && x <= plot->frame.x1 + 1 ? at.x + x : NAN;
        }
        draw_note(plots, plot, &line->note, at, line_stroke(plots, line).colour, drawn, list);
    }
    for (size_t i = 0; i < plot->theory_count; i++) {
        const Theory *theory = &plot->theories[i];
        draw_note(plots, plot, &theory->note, theory->note.at, theory_stroke(plots, theory).colour,
                  drawn, list);
    }
}

void plot_draw_labels(Plots *plots, const Plot *plot, DrawList *list) {
    EndLabels drawn;
    drawn.count = 0;
    if (plot->label_width > 0) draw_end_labels(plots, plot, &drawn, list);
    draw_notes(plots, plot, &drawn, list);
}
