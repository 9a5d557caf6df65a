/* Which name goes where: at a curve's end, or in the key above the plot. */
#include "view/plot/plot.h"

#define FIT_SHOWN 0.2          /* the share of its stretch that a fit waits for */
#define TYPICAL_SLOPE (-0.888) /* as wide as slopes usually get */
#define LABEL_SHARE 0.22       /* of a cell's width, that labels at the curves' ends may take */
#define SPARE_LABEL_SHARE 0.14 /* the same, where the clip's legend says it all already */
#define SAMPLE_ROOM 1.6        /* for a sample of line, in the size of the text */

Stroke line_stroke(const Plots *plots, const ReferenceLine *line) {
    const bool own = colour_is_set(line->spec->colour);
    return (Stroke){own ? 3 : 2, own ? line->spec->colour : plots->theme->secondary, 5, 8};
}

Stroke fit_stroke(const Plots *plots) {
    const double width = 0.75 * plots->theme->sizes.curve;
    return (Stroke){width, plots->theme->text, 3 * width, 3.3 * width};
}

Stroke theory_stroke(const Plots *plots, const Theory *theory) {
    Stroke stroke = fit_stroke(plots);
    if (colour_is_set(theory->formula->spec->colour)) stroke.colour = theory->formula->spec->colour;
    return stroke;
}

double curve_slope(const Plots *plots, const Plot *plot, const Curve *curve) {
    const FitSpec *spec = &plot->spec->fit;
    const Fit *fit = &curve->progress.fit;
    const double end = fmin(spec->to, plots->duration);
    const double start = fmax(spec->from, plot->spec->from);
    const bool early = !plot->across && curve->progress.last.t < start + FIT_SHOWN * (end - start);
    if (early || !(fit->spread > 0)) return NAN;
    const Axis *x = &plot->x_axis, *y = &plot->y_axis;
    return fit->covariance / fit->spread * x->scale / y->scale * (y->log ? M_LN10 : 1) /
           (x->log ? M_LN10 : 1);
}

static bool legend_names_curves(const Plots *plots, const Plot *plot) {
    const SceneSpec *scene = &plots->scene->spec;
    return !plot->across && plot->spec->series.count == 1 && scene->compare.legend &&
           !style_hides(&scene->style, HIDE_TEXT);
}

/* The width that the labels at the curves' ends need; 0 if they would crowd the plot. */
static double measure_end_labels(Plots *plots, const Plot *plot) {
    if (!plot->timed || plot->spec->type == PLOT_BARS || plot->section.probe) return 0;
    double width = 0, height = 0;
    for (const Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++) {
        if (!curve->label) return 0;
        const TextBlock *block = plot_small_text(plots, plot, curve->label, ALIGN_LEFT, 0);
        width = fmax(width, block->width);
        height += block->ascent + block->descent + 0.25 * plot->tick_size;
    }
    const double room = box_width(plot->cell) *
                        (legend_names_curves(plots, plot) ? SPARE_LABEL_SHARE : LABEL_SHARE);
    const double least = width * fmin(1, SMALLEST_TEXT / plot->tick_size);
    const bool fits = least <= room && height <= box_height(plot->cell) - 4.5 * plot->tick_size;
    return fits ? fmin(width, room) : 0;
}

/* The layout may thin a dense curve, but its sample stays whole. */
static Stroke sample_stroke(const Plots *plots, const Plot *plot, const Curve *curve) {
    Stroke stroke = curve->stroke;
    if (!plot->crowded) stroke.width = plots->theme->sizes.curve;
    return stroke;
}

static KeyEntry *add_entry(Plot *plot, const char *text, Stroke stroke) {
    stroke.colour.a = 1;
    plot->key[plot->key_count] =
        (KeyEntry){.text = text, .stroke = stroke, .colour = stroke.colour};
    return &plot->key[plot->key_count++];
}

/* A series that comes in several runs' colours is shown in none of them. */
static void list_series(const Plots *plots, Plot *plot) {
    const Curve *end = plot->curves + plot->curve_count;
    for (const Curve *curve = plot->curves; curve < end; curve++) {
        if (curve > plot->curves && curve[-1].series == curve->series) continue;
        const SeriesSpec *series = LIST_ITEM(plot->spec->series, SeriesSpec, curve->series);
        Stroke stroke = sample_stroke(plots, plot, curve);
        if (plot->group_count > 1 && curve + 1 < end && curve[1].series == curve->series &&
            !colour_is_set(series->colour))
            stroke.colour = plots->theme->secondary;
        add_entry(plot, plot->labels[curve->series], stroke)->dot = curve->dotted;
    }
}

static void list_runs(const Plots *plots, Plot *plot) {
    for (const Curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++)
        if (curve->label)
            add_entry(plot, curve->label, sample_stroke(plots, plot, curve))->dot = curve->dotted;
}

static void list_fits(const Plots *plots, Plot *plot) {
    for (size_t i = 0; i < min_size(plot->curve_count, FIT_LIMIT); i++) {
        KeyEntry *entry = add_entry(plot, plot->slope_label, fit_stroke(plots));
        entry->fitted = &plot->curves[i];
        if (fits_name_groups(plot)) entry->stroke = sample_stroke(plots, plot, entry->fitted);
        if (plot->curve_count > 1) entry->colour = plot->curves[i].stroke.colour;
        if (plot->across) entry->stroke.colour = plot->curves[i].stroke.colour;
        entry->colour.a = 1;
    }
}

void plot_list_key(Plots *plots, Plot *plot) {
    const PlotSpec *spec = plot->spec;
    plot->label_width = measure_end_labels(plots, plot);
    plot->key_count = 0;
    if (plot->label_width == 0 && spec->series.count > 1 && spec->type != PLOT_BARS)
        list_series(plots, plot);
    if (plot->across ? !fits_name_groups(plot)
                     : plot->label_width == 0 && spec->series.count == 1 &&
                           !legend_names_curves(plots, plot))
        list_runs(plots, plot);
    for (const ReferenceLine *line = plot->lines; line < plot->lines + spec->lines.count; line++)
        if (line->note.keyed) add_entry(plot, line->note.text, line_stroke(plots, line));
    for (const Theory *theory = plot->theories; theory < plot->theories + plot->theory_count;
         theory++)
        if (theory->note.keyed) add_entry(plot, theory->note.text, theory_stroke(plots, theory));
    if (spec->fit_switch == SWITCH_ON) list_fits(plots, plot);
}

/* Returns the last baseline. An entry too long for one line wraps, and has a row to itself. */
static double flow_key(Plots *plots, Plot *plot, const TextBlock *title) {
    const double size = plot->key_size, sample = SAMPLE_ROOM * size, gap = 0.8 * size;
    const double left = plot->frame.x0, right = plot->cell.x1;
    double total = 0, above = title->descent - title->last_baseline, below = 0, height = 0;
    for (KeyEntry *entry = plot->key; entry < plot->key + plot->key_count; entry++) {
        entry->width = fmax(right - left - sample, 1);
        const TextBlock *block = plot_key_text(plots, plot, entry, TYPICAL_SLOPE);
        if (block->lines == 1) entry->width = fmax(block->width, 1);
        total += gap + sample + entry->width;
        height = fmax(height, block->ascent);
        below = fmax(below, block->descent - block->last_baseline);
    }
    Vec2 at = {right - total + gap, plot->title_baseline + title->last_baseline};
    const double pitch = fmax(1.35 * size, height + fmax(above, below) + 0.15 * size);
    if (title->lines > 1 || left + title->width + total > right) at.x = INFINITY;
    for (KeyEntry *entry = plot->key; entry < plot->key + plot->key_count; entry++) {
        if (at.x + sample + entry->width > right + 0.5) at = (Vec2){left, round(at.y + pitch)};
        entry->at = at;
        at.x += sample + entry->width + gap;
        at.y += plot_key_text(plots, plot, entry, TYPICAL_SLOPE)->last_baseline;
    }
    return at.y;
}

/* Smaller type is used to save a row, and much smaller to leave the plot half of its room. */
double plot_place_key(Plots *plots, Plot *plot, const TextBlock *title) {
    const double lowest = plot->cell.y0 + 0.4 * box_height(plot->cell);
    plot->key_size = plot->tick_size;
    double baseline = flow_key(plots, plot, title);
    if (baseline <= plot->title_baseline) return baseline;
    plot->key_size = fmin(plot->tick_size, SMALLEST_TEXT);
    while ((baseline = flow_key(plots, plot, title)) > lowest && plot->key_size > 4)
        plot->key_size *= 0.9;
    return baseline;
}

void plot_draw_key(Plots *plots, const Plot *plot, DrawList *list) {
    const double size = plot->key_size;
    for (const KeyEntry *entry = plot->key; entry < plot->key + plot->key_count; entry++) {
        const double slope = entry->fitted ? curve_slope(plots, plot, entry->fitted) : 0;
        if (isnan(slope) && !fits_name_groups(plot)) continue;
        const double y = entry->at.y - 0.33 * size;
        const Vec2 sample[] = {{entry->at.x + 2, y},
                               {entry->at.x + (SAMPLE_ROOM - 0.35) * size, y}};
        if (entry->dot)
            draw_disc(list, sample[1], 0.18 * size, entry->stroke.colour);
        else
            draw_polyline(list, sample, COUNT_OF(sample), entry->stroke);
        text_draw(plots->typesetter, list, plot_key_text(plots, plot, entry, slope),
                  (Vec2){entry->at.x + SAMPLE_ROOM * size, entry->at.y}, entry->colour);
    }
}
