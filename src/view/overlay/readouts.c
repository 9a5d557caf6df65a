#include "view/overlay/readouts.h"

#include "text/markup.h"
#include "view/layout/room.h"

#include <string.h>

static const double GAP = 44, ROW = 1.45; /* pixels between readouts; rows apart, in type sizes */

static const double SPACE = 0.28; /* before a number, in type sizes */

void write_symbol(Buffer *out, const Probe *probe, const char *formula) {
    if (!probe) {
        text_escape(formula, out);
        return;
    }
    size_t number = 0;
    const SignalInfo *signal = probe_signal(probe, &number);
    if (!signal)
        buffer_printf(out, "\\(%s\\)", probe_info(probe)->tex);
    else if (number)
        buffer_printf(out, "$%s_{%zu}$", signal->symbol, number);
    else
        buffer_printf(out, "$%s$", signal->symbol);
}

/* Of all live values, a readout's label takes only {label}. */
static void add_own_label(Buffer *out, const char *text, const char *run_label) {
    static const char SLOT[] = "{label}";
    for (size_t at = 0; text[at];) {
        const MarkupSpan span = span_at(text, at);
        while (at < span.next) {
            const bool slot = span.kind == SPAN_WORDS && !strncmp(text + at, SLOT, strlen(SLOT));
            buffer_append(out, slot ? run_label : text + at, slot ? strlen(run_label) : 1);
            at += slot ? strlen(SLOT) : 1;
        }
    }
}

/* The user's label, or the signal's symbol, or the formula; then an equals sign. */
static const char *make_label(const ReadoutSpec *spec, const Probe *probe, ViewContext *ctx) {
    size_t number = 0;
    const SignalInfo *signal = probe_signal(probe, &number);
    Buffer *out = &ctx->words;
    buffer_clear(out);
    if (spec->label.text)
        add_own_label(out, spec->label.text,
                      label_of_run(ctx->scene, text_run(ctx->sim, probe, 0)));
    else
        write_symbol(out, probe, spec->value.text);
    const size_t run = probe_named_run(probe);
    if (!spec->label.text && signal && run != NO_INDEX && ctx->scene->runs[run].label)
        buffer_printf(out, " (%s)", ctx->scene->runs[run].label);
    if (out->length) buffer_add(out, " =");
    return arena_string(&ctx->arena, buffer_text(out), out->length);
}

/* Only a name has a unit: a formula such as 100*x1 may be a conversion of the user's own. */
static const char *unit_of(const Probe *probe, ViewContext *ctx) {
    size_t number;
    const SignalInfo *signal = probe_signal(probe, &number);
    if (signal && signal->dimension != DIM_ANY) return dimension_unit(signal->dimension);
    buffer_clear(&ctx->words);
    if (probe_info(probe)->lone_name) units_write(probe_info(probe)->units, false, &ctx->words);
    return arena_string(&ctx->arena, buffer_text(&ctx->words), ctx->words.length);
}

static bool init_readout(Readout *readout, const ReadoutSpec *spec, ViewContext *ctx, Diag *diag) {
    *readout =
        (Readout){.chosen = {.precision = -1}, .probe = probe_compile(ctx->sim, spec->value, diag)};
    bool ok = readout->probe != NULL;
    if (spec->format.text) ok &= number_format_parse(spec->format, &readout->chosen, diag);
    if (spec->label.text) ok &= text_check(ctx->typesetter, spec->label, diag);
    if (spec->unit.text) ok &= text_check(ctx->typesetter, spec->unit, diag);
    if (!ok) return false;
    size_t number;
    const SignalInfo *signal = probe_signal(readout->probe, &number);
    readout->run = text_run(ctx->sim, readout->probe, 0);
    readout->is_clock = signal && !strcmp(signal->name, "t");
    readout->tiny =
        signal && (!strcmp(signal->name, "drift") || !strcmp(signal->name, "separation"));
    readout->unit = spec->unit.text ? spec->unit.text : unit_of(readout->probe, ctx);
    readout->label = make_label(spec, readout->probe, ctx);
    return (readout->label && readout->unit) || diag_no_memory(diag);
}

bool readouts_init(Readouts *readouts, ViewContext *ctx, Diag *diag) {
    *readouts = (Readouts){.count = min_size(ctx->spec->readouts.count, READOUT_LIMIT)};
    bool ok = true;
    for (size_t i = 0; i < readouts->count; i++)
        ok &= init_readout(&readouts->items[i], LIST_ITEM(ctx->spec->readouts, ReadoutSpec, i), ctx,
                           diag);
    return ok;
}

static NumberFormat suitable_format(const Readout *readout, Span span) {
    if (readout->chosen.style || readout->chosen.precision >= 0) return readout->chosen;
    const double largest = fmax(fabs(span.low), fabs(span.high));
    const bool plus = readout->chosen.plus;
    if (readout->is_clock && largest >= 0.5) return (NumberFormat){'f', 2, plus};
    if (!isfinite(largest) || largest == 0) return (NumberFormat){'f', 2, plus};
    if (readout->tiny || largest < 0.01 || largest >= 1e6) return (NumberFormat){'e', 1, plus};
    if (!span.fractional) return (NumberFormat){'f', 0, plus};
    return (NumberFormat){'f', largest < 1 ? 3 : largest < 100 ? 2 : largest < 1000 ? 1 : 0, plus};
}

static void add_unit(Buffer *out, const char *unit) {
    if (*unit) buffer_printf(out, strcmp(unit, "°") ? " %s" : "%s", unit);
}

static const char *write_value(const Readout *readout, double value, Buffer *out) {
    buffer_clear(out);
    number_write(out, value, readout->format);
    if (isfinite(value)) add_unit(out, readout->unit); /* after a dash, it would read as negative */
    return buffer_text(out);
}

void write_quantity(Buffer *out, double value, const char *unit) {
    const double size = fabs(value);
    if (size != 0 && (size < 1e-3 || size >= 1e6)) {
        const double lead = size / pow(10, floor(log10(size) + 1e-9));
        number_write(out, value,
                     (NumberFormat){'e', fabs(lead - round(lead)) < 0.05 ? 0 : 1, false});
    } else {
        int decimals = 0;
        while (fabs(round(size * pow(10, decimals)) / pow(10, decimals) - size) > 2e-3 * size)
            decimals++;
        number_write(out, value, (NumberFormat){'f', decimals, false});
    }
    add_unit(out, unit);
}

static double text_width(ViewContext *ctx, const char *text, double size) {
    return text_set(ctx->typesetter, text, (TextStyle){.size = size})->width;
}

static void measure(Readout *readout, Span span, ViewContext *ctx, double limit) {
    readout->format = suitable_format(readout, span);
    readout->size = ctx->theme.sizes.readout;
    const bool powers = readout->format.style == 'e' || readout->format.style == 'g';
    const double extremes[] = {span.low, span.high, powers ? copysign(8.8888888e-18, span.low) : 0};
    double widest = 0;
    for (size_t i = 0; i < COUNT_OF(extremes); i++)
        widest = fmax(
            widest, text_width(ctx, write_value(readout, extremes[i], &ctx->words), readout->size));
    readout->width =
        text_width(ctx, readout->label, readout->size) + SPACE * readout->size + widest;
    if (readout->width <= limit) return;
    readout->size *= limit / readout->width;
    readout->width = limit;
}

static const char *write_badge(const Moment *moment, Buffer *out) {
    buffer_clear(out);
    if (moment->replay) buffer_add(out, moment->speed == 1 ? "replay" : "replay  ");
    if (moment->speed != 1 && moment->speed != 0) {
        write_quantity(out, moment->speed, "");
        buffer_add(out, "×");
    }
    return buffer_text(out);
}

static TextStyle badge_style(const ViewContext *ctx) {
    return (TextStyle){
        .size = fmax(0.78 * ctx->theme.sizes.readout, least_type(ctx->theme.sizes.readout)),
        .strong = true,
        .align = ALIGN_RIGHT};
}

static double badge_width(ViewContext *ctx) {
    const TextStyle style = badge_style(ctx);
    double widest = 0;
    bool replay = false;
    for (size_t i = 0; i < ctx->spec->timeline.count; i++) {
        const SegmentSpec *segment = LIST_ITEM(ctx->spec->timeline, SegmentSpec, i);
        replay |= i > 0 && is_set(segment->from);
        if (segment_stands_still(segment)) continue;
        const char *text =
            write_badge(&(Moment){.speed = segment->speed, .replay = replay}, &ctx->words);
        if (*text)
            widest = fmax(widest, text_width(ctx, text, 1.08 * style.size) + 1.4 * style.size);
    }
    return widest;
}

typedef struct ReadoutRows {
    Vec2 right;
    double width, step;
    size_t row;
    double used;
    ReadoutRoom room;
} ReadoutRows;

/* Slots fill each row from the right. The first row takes one. */
static Vec2 take_slot(ReadoutRows *rows, double width) {
    if (rows->used > 0 && (!rows->row || rows->used + width > rows->width)) {
        rows->row++;
        rows->used = 0;
    }
    const Vec2 slot = {rows->right.x - rows->used, rows->right.y + rows->step * (double)rows->row};
    double *widest = rows->row ? &rows->room.rest_width : &rows->room.first_width;
    *widest = fmax(*widest, rows->used + width);
    rows->used += width + GAP;
    rows->room.bottom = slot.y + 0.25 * rows->step;
    return slot;
}

static void put_in_reading_order(Readouts *readouts) {
    Readout *items = readouts->items;
    for (size_t first = 0, end = 0; first < readouts->count; first = end) {
        while (end < readouts->count && items[end].right.y == items[first].right.y) end++;
        double x = items[first].right.x;
        for (size_t i = end; i-- > first;) {
            items[i].right.x = x;
            x -= items[i].width + GAP;
        }
    }
}

ReadoutRoom readouts_arrange(Readouts *readouts, ViewContext *ctx, Vec2 right, double width,
                             bool badged) {
    ReadoutRows rows = {.right = right, .width = width, .step = ROW * ctx->theme.sizes.readout};
    for (size_t i = 0; i < readouts->count; i++) {
        Readout *readout = &readouts->items[i];
        measure(readout,
                readout->is_clock ? (Span){0, ctx->survey.duration, true}
                                  : ctx->survey.scales.readouts[i],
                ctx, width);
        readout->right = take_slot(&rows, readout->width);
    }
    put_in_reading_order(readouts);
    const double badge = badged ? badge_width(ctx) : 0;
    if (badge > 0) readouts->badge = take_slot(&rows, badge);
    return rows.room;
}

double readouts_smallest(const Readouts *readouts) {
    double smallest = readouts->count ? INFINITY : 0;
    for (size_t i = 0; i < readouts->count; i++) smallest = fmin(smallest, readouts->items[i].size);
    return smallest;
}

static void draw_badge(Vec2 right, ViewContext *ctx, const Moment *moment, DrawList *list) {
    const char *text = write_badge(moment, &ctx->words);
    if (!*text) return;
    const TextStyle style = badge_style(ctx);
    const TextBlock *block = text_set(ctx->typesetter, text, style);
    const double radius = 0.75 * style.size, y = right.y - 0.4 * style.size,
                 end = right.x - 0.7 * style.size;
    draw_capsule(list, (Vec2){end - block->width, y}, (Vec2){right.x - radius, y}, 2 * radius,
                 colour_fade(ctx->theme.grid, moment->opacity));
    text_draw(ctx->typesetter, list, block, (Vec2){end, y + 0.36 * style.size},
              colour_fade(ctx->theme.text, moment->opacity));
}

void readouts_draw(const Readouts *readouts, ViewContext *ctx, const Moment *moment,
                   DrawList *list) {
    for (size_t i = 0; i < readouts->count; i++) {
        const Readout *readout = &readouts->items[i];
        const Text name = LIST_ITEM(ctx->spec->readouts, ReadoutSpec, i)->name;
        const Colour colour = colour_fade(ctx->theme.text, visibility_of(ctx->visibility, name));
        const double value = readout->is_clock ? moment->t : readout_value(readout, ctx->sim);
        const TextBlock *number = write_text(
            ctx, list, write_value(readout, value, &ctx->words),
            (TextStyle){.size = readout->size, .align = ALIGN_RIGHT}, readout->right, colour);
        /* The clock's label can keep close, since its number seldom changes length. */
        const Vec2 at = {readout->right.x - (readout->is_clock
                                                 ? number->width + SPACE * readout->size
                                                 : readout->width),
                         readout->right.y};
        write_text(ctx, list, readout->label,
                   (TextStyle){.size = readout->size,
                               .align = readout->is_clock ? ALIGN_RIGHT : ALIGN_LEFT},
                   at, colour);
    }
    draw_badge(readouts->badge, ctx, moment, list);
}
