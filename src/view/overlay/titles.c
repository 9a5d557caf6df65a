#include "view/overlay/titles.h"

#include "view/layout/room.h"

static const double BESIDE_READOUTS = 56;

static bool init_heading(Heading *heading, Text title, Text subtitle, ViewContext *ctx,
                         Diag *diag) {
    const bool ok = live_text_init(&heading->title, ctx, title, diag);
    return live_text_init(&heading->subtitle, ctx, subtitle, diag) && ok;
}

bool titles_init(Titles *titles, ViewContext *ctx, Diag *diag) {
    const SceneSpec *spec = ctx->spec;
    *titles = (Titles){.cards = ARENA_NEW(&ctx->arena, Heading, spec->timeline.count)};
    if (!titles->cards) return diag_no_memory(diag);
    bool ok = init_heading(&titles->main, spec->title, spec->subtitle, ctx, diag);
    for (size_t i = 0; i < spec->timeline.count; i++) {
        const SegmentSpec *segment = LIST_ITEM(spec->timeline, SegmentSpec, i);
        ok &= init_heading(&titles->cards[i], segment->title, segment->subtitle, ctx, diag);
        if (segment->name.text) ok &= text_check(ctx->typesetter, segment->name, diag);
    }
    return ok;
}

bool titles_present(const Titles *titles) {
    return live_text_present(&titles->main.title) || live_text_present(&titles->main.subtitle) ||
           titles->label_text;
}

double titles_baseline(const ViewContext *ctx, Box area) {
    return area.y0 + 0.893 * fmax(ctx->theme.sizes.title, ctx->theme.sizes.readout);
}

/* Fits text into the style's box, and narrows the box's height to what it took. */
static const TextBlock *reserve(HeaderLine *line, const LiveText *text, TextStyle style,
                                ViewContext *ctx) {
    const TextBlock *block =
        text_set(ctx->typesetter, live_text_write(text, NULL, NO_RUN, &ctx->words), style);
    line->style = style;
    line->style.max_height = block->ascent + block->descent + 0.3 * block->size;
    line->size = block->size;
    return block;
}

static double foot_of(const HeaderLine *line, const TextBlock *block) {
    return line->at.y + fmax(block->descent, block->last_baseline + 0.25 * block->size);
}

double titles_arrange(Titles *titles, ViewContext *ctx, Box area, ReadoutRoom readouts) {
    const Sizes *sizes = &ctx->theme.sizes;
    const double width = box_width(area), baseline = titles_baseline(ctx, area);
    const double first = readouts.first_width > 0 ? readouts.first_width + BESIDE_READOUTS : 0;
    const double rest = readouts.rest_width > 0 ? readouts.rest_width + BESIDE_READOUTS : 0;
    double bottom = area.y0;
    if (live_text_present(&titles->main.title)) {
        TextStyle style = {sizes->title, true, ALIGN_LEFT, width - first, box_height(area) / 4, 1};
        const TextBlock *block = reserve(&titles->title, &titles->main.title, style, ctx);
        if ((block->descent > 0.3 * block->size || block->ascent > block->size) &&
            rest > first) { /* it reaches the next row of readouts */
            style.max_width = width - rest;
            block = reserve(&titles->title, &titles->main.title, style, ctx);
        }
        if (block->size < 0.8 * sizes->title) { /* rather two lines than small type */
            style.max_lines = width < 1100 ? 3 : 2;
            style.max_width = width - fmax(first, rest);
            style.size = fmax(0.9 * style.size, least_type(style.size));
            block = reserve(&titles->title, &titles->main.title, style, ctx);
        }
        titles->title.at = (Vec2){area.x0, fmax(baseline, area.y0 - 20 + block->ascent)};
        bottom = foot_of(&titles->title, block);
    }
    TextStyle style = {sizes->subtitle, false, ALIGN_LEFT, 0, box_height(area) / 4, 3};
    if (live_text_present(&titles->main.subtitle)) {
        style.max_width = width - fmax(bottom == area.y0 ? first : 0, rest);
        const TextBlock *block = reserve(&titles->subtitle, &titles->main.subtitle, style, ctx);
        const double top = bottom + 0.35 * block->size;
        titles->subtitle.at =
            (Vec2){area.x0, fmax(top + fmax(block->ascent, 0.85 * block->size), baseline)};
        bottom = foot_of(&titles->subtitle, block);
    }
    if (!titles->label_text) return bottom;
    /* A label of one line always takes the same room, so that the clips of a batch share a layout.
     */
    style.max_width = width - fmax(bottom == area.y0 ? first : 0, rest);
    style.max_lines = 1;
    const TextBlock *block = text_set(ctx->typesetter, titles->label_text, style);
    if (block->size < least_type(style.size)) {
        style.size = least_type(style.size);
        style.max_lines = 3;
        block = text_set(ctx->typesetter, titles->label_text, style);
    }
    const double rise = fmax(1.3 * sizes->subtitle, block->ascent + 0.1 * sizes->subtitle);
    titles->label = (HeaderLine){style, {area.x0, fmax(bottom + rise, baseline)}, block->size};
    return titles->label.at.y + fmax(block->descent, block->last_baseline + 0.45 * sizes->subtitle);
}

static const TextBlock *set_live(const LiveText *text, TextStyle style, ViewContext *ctx) {
    return text_set(ctx->typesetter, live_text_write(text, ctx->sim, NO_RUN, &ctx->words), style);
}

void titles_draw(const Titles *titles, ViewContext *ctx, DrawList *list) {
    if (live_text_present(&titles->main.title))
        text_draw(ctx->typesetter, list, set_live(&titles->main.title, titles->title.style, ctx),
                  titles->title.at, ctx->theme.text);
    if (live_text_present(&titles->main.subtitle))
        text_draw(ctx->typesetter, list,
                  set_live(&titles->main.subtitle, titles->subtitle.style, ctx),
                  titles->subtitle.at, ctx->theme.secondary);
    if (titles->label_text)
        write_text(ctx, list, titles->label_text, titles->label.style, titles->label.at,
                   ctx->theme.text);
}

/* The picture fades out before the card's text fades in, so that no text lies over other text. */
double titles_card_cover(const Titles *titles, const Moment *moment) {
    if (moment->segment == NO_INDEX || !live_text_present(&titles->cards[moment->segment].title))
        return 0;
    const size_t index = moment->segment;
    const bool beside_card = moment->closing
                                 ? live_text_present(&titles->cards[index + 1].title)
                                 : index && live_text_present(&titles->cards[index - 1].title);
    return beside_card ? 1 : fmin(2 * moment->opacity, 1);
}

void titles_draw_card(const Titles *titles, ViewContext *ctx, const Moment *moment, Box frame,
                      DrawList *list) {
    const double cover = titles_card_cover(titles, moment);
    if (cover == 0) return;
    draw_box(list, frame, colour_fade(ctx->theme.background, cover));
    const Heading *card = &titles->cards[moment->segment];
    const Sizes *sizes = &ctx->theme.sizes;
    const double width = 0.8 * box_width(frame), height = box_height(frame),
                 opacity = fmax(2 * moment->opacity - 1, 0);
    const TextBlock *title =
        set_live(&card->title,
                 (TextStyle){1.6 * sizes->title, true, ALIGN_CENTRE, width, 0.32 * height, 3}, ctx);
    const TextBlock *subtitle = set_live(
        &card->subtitle,
        (TextStyle){1.4 * sizes->subtitle, false, ALIGN_CENTRE, width, 0.3 * height, 4}, ctx);
    const double apart = title->descent + 1.1 * subtitle->size + subtitle->ascent;
    const double below =
        live_text_present(&card->subtitle) ? apart + subtitle->descent : title->descent;
    Vec2 at = {box_centre(frame).x, frame.y0 + 0.47 * height + (title->ascent - below) / 2};
    text_draw(ctx->typesetter, list, title, at, colour_fade(ctx->theme.text, opacity));
    at.y += apart;
    text_draw(ctx->typesetter, list, subtitle, at, colour_fade(ctx->theme.secondary, opacity));
}
