#include "view/plot/plot.h"

#include "text/template.h"

#define TALLEST 1.6 /* a label shrinks rather than pass this many of its sizes in height */

const TextBlock *plot_small_text(Plots *plots, const Plot *plot, const char *text, TextAlign align,
                                 double width) {
    const double size = plot->tick_size;
    return text_set(
        plots->typesetter, text,
        (TextStyle){
            .size = size, .align = align, .max_width = width, .max_height = TALLEST * size});
}

const TextBlock *plot_tick_text(Plots *plots, const Plot *plot, const Axis *axis, double tick) {
    buffer_clear(&plots->text);
    axis_write_tick(axis, tick, &plots->text);
    return plot_small_text(plots, plot, buffer_text(&plots->text), ALIGN_LEFT,
                           0.45 * box_width(plot->cell));
}

const TextBlock *plot_title_text(Plots *plots, const Plot *plot) {
    const double size = plot->title_size;
    TextStyle style = {.size = size,
                       .max_width = plot->title_width,
                       .max_height = fmin(2.8 * size, 0.36 * box_height(plot->cell))};
    const TextBlock *line = text_set(plots->typesetter, plot->title, style);
    style.max_lines = 2;
    return line->size >= fmin(size, SMALLEST_TEXT)
               ? line
               : text_set(plots->typesetter, plot->title, style);
}

const TextBlock *plot_x_title_text(Plots *plots, const Plot *plot) {
    return plot_small_text(plots, plot, plot->x_title, ALIGN_CENTRE, box_width(plot->frame));
}

const TextBlock *plot_end_text(Plots *plots, const Plot *plot, const char *label) {
    return plot_small_text(plots, plot, label, ALIGN_LEFT, plot->label_width);
}

const TextBlock *plot_note_text(Plots *plots, const Plot *plot, const Note *note) {
    const double size = fmax(0.92 * plot->tick_size, fmin(plot->tick_size, SMALLEST_TEXT));
    return text_set(plots->typesetter, note->text,
                    (TextStyle){.size = size,
                                .max_width = 0.8 * box_width(plot->frame),
                                .max_height = 0.6 * box_height(plot->frame),
                                .max_lines = 2});
}

const TextBlock *plot_key_text(Plots *plots, const Plot *plot, const KeyEntry *entry,
                               double slope) {
    Buffer *text = &plots->text;
    buffer_clear(text);
    if (entry->fitted && fits_name_groups(plot)) buffer_printf(text, "%s: ", entry->fitted->label);
    buffer_add(text, entry->text);
    if (entry->fitted) {
        buffer_add(text, " = ");
        number_write(text, slope, (NumberFormat){'g', 3, false});
        buffer_add(text, plot->slope_unit);
    }
    const double size = plot->key_size;
    return text_set(plots->typesetter, buffer_text(text),
                    (TextStyle){.size = size,
                                .max_width = entry->width,
                                .max_height = (entry->fitted ? 1.25 : 4.2) * size,
                                .max_lines = entry->fitted ? 1 : 3});
}
