#include "view/overlay/titles.h"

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

double titles_baseline(const ViewContext *ctx, Box area) {
    return area.y0 + 0.893 * fmax(ctx->theme.sizes.title, ctx->theme.sizes.readout);
}

/* Fits text into the style's box, and narrows the box's height to what it took. */
static const TextBlock *reserve(const LiveText *text, TextStyle *style, ViewContext *ctx) {
    const TextBlock *block =
        text_set(ctx->typesetter, live_text_write(text, NULL, 0, &ctx->words), *style);
    style->max_height = block->ascent + block->descent + 0.3 * block->size;
    return block;
}

double titles_arrange(Titles *titles, ViewContext *ctx, Box area, ReadoutRoom readouts) {
    const Sizes *sizes = &ctx->theme.sizes;
    const double width = box_width(area), baseline = titles_baseline(ctx, area);
    const double first = readouts.first_width > 0 ? readouts.first_width + BESIDE_READOUTS : 0;
    const double rest = readouts.rest_width > 0 ? readouts.rest_width + BESIDE_READOUTS : 0;
    double bottom = area.y0;
    if (live_text_present(&titles->main.title)) {
        TextStyle style = {sizes->title, true, ALIGN_LEFT, width - first, box_height(area) / 4, 1};
        titles->title_style = style;
        const TextBlock *block = reserve(&titles->main.title, &titles->title_style, ctx);
        if (block->size < 0.8 * sizes->title) { /* rather two lines than small type */
            style.max_lines = width < 1100 ? 3 : 2;
            style.max_width = width - fmax(first, rest);
            style.size *= 0.9;
            titles->title_style = style;
            block = reserve(&titles->main.title, &titles->title_style, ctx);
        }
        titles->title_at = (Vec2){area.x0, fmax(baseline, area.y0 - 20 + block->ascent)};
        bottom =
            titles->title_at.y + fmax(block->descent, block->last_baseline + 0.25 * block->size);
    }
    if (live_text_present(&titles->main.subtitle)) {
        const bool on_top = bottom == area.y0;
        titles->subtitle_style = (TextStyle){
            sizes->subtitle,      false, ALIGN_LEFT, width - fmax(on_top ? first : 0, rest),
            box_height(area) / 4, 3};
        const TextBlock *block = reserve(&titles->main.subtitle, &titles->subtitle_style, ctx);
        const double top = bottom + 0.35 * block->size;
        titles->subtitle_at =
            (Vec2){area.x0, fmax(top + fmax(block->ascent, 0.85 * block->size), baseline)};
        bottom =
            titles->subtitle_at.y + fmax(block->descent, block->last_baseline + 0.25 * block->size);
    }
    return bottom;
}

static const TextBlock *set_live(const LiveText *text, TextStyle style, ViewContext *ctx) {
    return text_set(ctx->typesetter, live_text_write(text, ctx->sim, 0, &ctx->words), style);
}

void titles_draw(const Titles *titles, ViewContext *ctx, DrawList *list) {
    if (live_text_present(&titles->main.title))
        text_draw(ctx->typesetter, list, set_live(&titles->main.title, titles->title_style, ctx),
                  titles->title_at, ctx->theme.text);
    if (live_text_present(&titles->main.subtitle))
        text_draw(ctx->typesetter, list,
                  set_live(&titles->main.subtitle, titles->subtitle_style, ctx),
                  titles->subtitle_at, ctx->theme.secondary);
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
