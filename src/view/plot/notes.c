/* Finds each label of a reference line or a theory curve the place where it hides least. */
#include "view/plot/plot.h"

#define CLEARANCE 8 /* design pixels between a label and its line */

/* What it costs a label to cover each thing, against 1 for the least liked of the free places. */
enum { COST_CURVE = 4, COST_LINE = 30, COST_LABEL = 1000 };
enum { COST_TOLERATED = 14, POSITIONS = 12 };

typedef struct LabelSearch {
    const Plot *plot;
    const TextBlock *block;
    Box taken[2 * PLOT_LINE_LIMIT];
    size_t taken_count;
    Box best;
    double cost;
} LabelSearch;

double line_position(const Plot *plot, const ReferenceLine *line, double when) {
    return axis_position(&plot->x_axis, line->condition ? when : line->spec->x);
}

static bool overlaps(Box a, Box b) { return !box_is_empty(box_intersect(a, b)); }

static size_t count_curve_bins(const Plot *plot, const Envelope *envelope, Box box) {
    size_t count = 0;
    for (size_t i = 0; i < ENVELOPE_BINS && envelope->width > 0; i++) {
        if (envelope->low[i] > envelope->high[i]) continue;
        const double from = fmax((double)i * envelope->width, plot->x_axis.low);
        const Box bin = {axis_position(&plot->x_axis, from),
                         axis_position(&plot->y_axis, envelope->high[i]),
                         axis_position(&plot->x_axis, (double)(i + 1) * envelope->width),
                         axis_position(&plot->y_axis, envelope->low[i])};
        count += overlaps(bin, box);
    }
    return count;
}

static bool trace_crosses(const Trace *trace, Box box) {
    for (size_t i = 0; i < trace->count; i++) {
        const Vec2 next = i + 1 < trace->count ? trace->points[i + 1].at : trace->sleeve.last.at;
        if (clip_segment(trace->points[i].at, next, box, &(double){0}, &(double){1})) return true;
    }
    const Sleeve *end = &trace->sleeve;
    return end->down && clip_segment(end->anchor.at, end->last.at, box, &(double){0}, &(double){1});
}

static double cost_of(const LabelSearch *search, Box box) {
    const Plot *plot = search->plot;
    const Box near = box_grow(box, CLEARANCE / 2.0);
    double cost = 0;
    for (size_t i = 0; i < search->taken_count; i++)
        cost += COST_LABEL * overlaps(box_grow(search->taken[i], FADE_DISTANCE + 1), box);
    for (const ReferenceLine *line = plot->lines; line < plot->lines + plot->spec->lines.count;
         line++) {
        const double x = line_position(plot, line, line->surveyed);
        const double y = axis_position(&plot->y_axis, line->spec->y);
        cost += COST_LINE * ((x > near.x0 && x < near.x1) || (y > near.y0 && y < near.y1));
    }
    for (size_t i = 0; i < plot->theory_count; i++)
        cost += COST_LINE * trace_crosses(&plot->theories[i].trace, near);
    for (size_t i = 0; i < plot->envelope_count; i++)
        cost += COST_CURVE * (double)count_curve_bins(plot, &plot->envelopes[i], near) /
                (plot->crowded ? CROWDED_CURVES : 1);
    return cost;
}

/* Tries the label just off a point, to the side that `way` gives on each axis: -1, 0 or 1. */
static void try_beside(LabelSearch *search, Vec2 point, Vec2 way, double dislike) {
    const TextBlock *block = search->block;
    const Vec2 half = {block->width / 2, (block->ascent + block->descent) / 2};
    const Box frame = box_grow(search->plot->frame, -2);
    const Vec2 wanted = {point.x + way.x * (half.x + CLEARANCE),
                         point.y + way.y * (half.y + CLEARANCE)};
    const Vec2 centre = {
        clamp(wanted.x, frame.x0 + half.x + CLEARANCE / 2.0, frame.x1 - half.x - 1.5 * CLEARANCE),
        clamp(wanted.y, frame.y0 + half.y, frame.y1 - half.y)};
    const Box box = {centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
    const double cost = dislike + cost_of(search, box);
    if (cost < search->cost) search->cost = cost, search->best = box;
}

static bool begin_search(Plots *plots, LabelSearch *search, const Note *note) {
    if (!note->text || note->keyed) return false;
    search->block = plot_note_text(plots, search->plot, note);
    search->cost = INFINITY;
    return true;
}

/* With nowhere to go, the note's place is NaN. */
static void end_search(LabelSearch *search, Note *note) {
    note->at = (Vec2){NAN, NAN};
    if (search->cost == INFINITY || note->keyed) return;
    note->at = (Vec2){round(search->best.x0), round(search->best.y0 + search->block->ascent)};
    search->taken[search->taken_count++] = search->best;
}

static void search_along_line(LabelSearch *search, const ReferenceLine *line, double x) {
    const Plot *plot = search->plot;
    const Box frame = plot->frame;
    const double y = axis_position(&plot->y_axis, line->spec->y);
    for (int i = 0; i <= POSITIONS; i++) {
        const double share = (double)i / POSITIONS;
        for (int side = 0; side < 2; side++) {
            const double dislike = 0.5 * share + 0.5 * side, way = side ? -1 : 1;
            if (y >= frame.y0 - 1 && y <= frame.y1 + 1)
                try_beside(search, (Vec2){frame.x1 - share * box_width(frame), y}, (Vec2){0, -way},
                           dislike);
            else if (x >= frame.x0 - 1 && x <= frame.x1 + 1)
                try_beside(search, (Vec2){x, frame.y0 + share * box_height(frame)}, (Vec2){way, 0},
                           dislike);
        }
    }
}

static void search_along_theory(LabelSearch *search, const Theory *theory) {
    static const Vec2 ways[] = {{0, -1}, {0, 1}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const Plot *plot = search->plot;
    for (int i = 0; i <= 4 * POSITIONS; i++) {
        const double share = (double)i / (4 * POSITIONS);
        const double position = plot->frame.x1 - share * box_width(plot->frame);
        const double x = axis_value(&plot->x_axis, position);
        const Vec2 at = {position, axis_position(&plot->y_axis, theory_value(theory->formula, x))};
        for (size_t k = 0; k < COUNT_OF(ways) && box_contains(plot->frame, at); k++)
            try_beside(search, at, ways[k], 0.7 * fabs(share - 0.2) + 0.05 * (double)k);
    }
}

/* An upright line's label stays with it whatever it hides: the key could not tell it from a level
 * one, and would give away a mark that is still to come. */
static bool place_line_note(Plots *plots, LabelSearch *search, ReferenceLine *line) {
    const Plot *plot = search->plot;
    if (!begin_search(plots, search, &line->note)) return true;
    const bool level = is_set(line->spec->y);
    const double x =
        plot->scrolls && !level ? plot->frame.x0 : line_position(plot, line, line->surveyed);
    search_along_line(search, line, x);
    line->note.keyed = level && search->cost >= COST_LABEL && search->cost < INFINITY;
    end_search(search, &line->note);
    if (!level) line->note.at.x -= x;
    return !line->note.keyed;
}

/* Only against a fixed axis of time is it known where the curves will run. */
static bool place_theory_note(Plots *plots, LabelSearch *search, Theory *theory) {
    if (!begin_search(plots, search, &theory->note)) return true;
    if (search->plot->timed && !search->plot->scrolls) search_along_theory(search, theory);
    theory->note.keyed = search->cost > COST_TOLERATED;
    end_search(search, &theory->note);
    return !theory->note.keyed;
}

bool plot_place_notes(Plots *plots, Plot *plot) {
    LabelSearch search = {.plot = plot};
    bool settled = true;
    for (size_t i = 0; i < plot->spec->lines.count; i++)
        settled &= place_line_note(plots, &search, &plot->lines[i]);
    for (size_t i = 0; i < plot->theory_count; i++)
        settled &= place_theory_note(plots, &search, &plot->theories[i]);
    return settled;
}
