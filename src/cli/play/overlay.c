#include "cli/play/overlay.h"

#include <string.h>

/* Lengths are in pixels of a window up to 720 high, and grow with a larger one. */
enum { MARGIN = 12, PADDING = 10, TEXT_SIZE = 14, LINE = 20, BAR_STRIP = 28, BAR_WIDTH = 4 };
enum { MESSAGE_LIMIT = 400 }; /* bytes of one line of an error */

static const Colour PANEL = {0.09F, 0.1F, 0.12F, 0.94F}, TRACK = {0.5F, 0.5F, 0.52F, 0.55F};
static const Colour WHITE = COLOUR_HEX(0xF2F2F2), GREY = COLOUR_HEX(0xAAB0BA);
static const Colour ACCENT = COLOUR_HEX(0xFF8F39), ALARM = COLOUR_HEX(0xFF7B72);

static const char *const HELP[][2] = {
    {"Space", "pause or play"},
    {"Left, Right", "a frame back or on; with Shift, a second"},
    {"0 to 9, End", "that many tenths through the clip; its end"},
    {"R, Home", "restart; go to the start"},
    {"L", "loop or not"},
    {"S", "save a still"},
    {"Drag a bob", "release it from there, and print the flags"},
    {"U", "undo the drag"},
    {"Wheel, + and -", "zoom, and print the camera's flags"},
    {"Right drag", "pan; so does a drag with Shift"},
    {"C", "go back to the scene's own camera"},
    {"H", "show or hide this"},
    {"Q", "quit"},
};

typedef struct OverlayPage {
    Painter *painter;
    DrawList *list;
    double width, height;
} OverlayPage;

static double zoom(Size size) { return fmax(1, fmin(size.width, size.height) / 720.0); }

bool overlay_on_bar(Size size, Vec2 pixel) {
    return pixel.y >= size.height - BAR_STRIP * zoom(size);
}

double overlay_bar_share(Size size, Vec2 pixel) {
    const double margin = MARGIN * zoom(size);
    return clamp((pixel.x - margin) / (size.width - 2 * margin), 0, 1);
}

/* A font that is missing is not worth a warning here: any other will do. */
static bool need(Typesetter **typesetter, const char *family) {
    Diag ignored = {0};
    if (!*typesetter) *typesetter = typesetter_create((Text){.text = family}, &ignored);
    diag_free(&ignored);
    return *typesetter != NULL;
}

static const TextBlock *set_plain(const OverlayPage *page, Typesetter *typesetter, const char *text,
                                  TextStyle style) {
    Buffer *words = &page->painter->words;
    buffer_clear(words);
    text_escape(text, words);
    return text_set(typesetter, buffer_text(words), style);
}

/* A line on a panel whose top left corner is given. */
static void draw_tag(const OverlayPage *page, const char *text, Vec2 corner) {
    Typesetter *prose = page->painter->prose;
    const TextStyle style = {.size = TEXT_SIZE, .max_width = page->width - 2 * (MARGIN + PADDING)};
    const TextBlock *block = set_plain(page, prose, text, style);
    const Box box = {corner.x, corner.y, corner.x + block->width + 2 * PADDING,
                     corner.y + BAR_STRIP};
    draw_box(page->list, box, PANEL);
    text_draw(prose, page->list, block, (Vec2){corner.x + PADDING, corner.y + 19}, WHITE);
}

static void draw_bar(const OverlayPage *page, const Overlay *overlay) {
    const double y = page->height - BAR_STRIP / 2.0;
    const Vec2 start = {MARGIN, y}, end = {page->width - MARGIN, y};
    const Vec2 now = vec_step(start, vec_sub(end, start), overlay->share);
    draw_capsule(page->list, start, end, BAR_WIDTH, TRACK);
    draw_capsule(page->list, start, now, BAR_WIDTH, ACCENT);
    draw_disc(page->list, now, 1.5 * BAR_WIDTH, ACCENT);
    draw_tag(page, overlay->clock, (Vec2){MARGIN, page->height - 2 * BAR_STRIP});
}

static void draw_help(const OverlayPage *page) {
    const size_t rows = COUNT_OF(HELP);
    const double keys = 125, width = 445, height = (double)(rows * LINE) + 2 * PADDING;
    const double fit = fmin(1, fmin(page->width / width, page->height / height));
    const Vec2 corner = {(page->width - fit * width) / 2, (page->height - fit * height) / 2};
    draw_box(page->list, (Box){corner.x, corner.y, page->width - corner.x, page->height - corner.y},
             PANEL);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < 2; column++) {
            const TextStyle style = {.size = fit * TEXT_SIZE, .strong = !column};
            const Vec2 at = {1.5 * PADDING + (column ? keys : 0),
                             PADDING + TEXT_SIZE + 1 + (double)(row * LINE)};
            Typesetter *prose = page->painter->prose;
            text_draw(prose, page->list, set_plain(page, prose, HELP[row][column], style),
                      vec_step(corner, at, fit), column ? GREY : WHITE);
        }
}

/* Copies a line, cut short between characters if need be, and gives the one after it. */
static const char *take_line(const char *text, char line[MESSAGE_LIMIT]) {
    const size_t whole = strcspn(text, "\n");
    size_t length = min_size(whole, MESSAGE_LIMIT - 1);
    while (length && ((unsigned char)text[length] & 0xC0) == 0x80) length--;
    memcpy(line, text, length);
    line[length] = '\0';
    return text + whole + (text[whole] == '\n');
}

/* Gives the foot of the lines that fit. An excerpt and its caret stay on one line each, and run off
 * the edge together; causes and fixes wrap. */
static double write_error(const OverlayPage *page, const char *text, bool draw) {
    Typesetter *code = page->painter->code;
    double y = PADDING;
    while (*text && y + 2 * LINE < page->height - 2 * BAR_STRIP) {
        char line[MESSAGE_LIMIT];
        const bool cause = *text != ' ';
        text = take_line(text, line);
        const bool fix = !strncmp(line, "  fix: ", 7);
        const TextStyle style = {.size = TEXT_SIZE,
                                 .max_width = cause || fix ? page->width - 2 * MARGIN : 0,
                                 .max_lines = 8};
        const TextBlock *block = set_plain(page, code, line, style);
        const Colour colour = cause ? ALARM : fix ? WHITE : GREY;
        if (draw) text_draw(code, page->list, block, (Vec2){MARGIN, y + TEXT_SIZE}, colour);
        y += block->last_baseline + LINE;
    }
    return y + PADDING;
}

static double draw_error(const OverlayPage *page, const char *text) {
    const double foot = write_error(page, text, false);
    draw_box(page->list, (Box){0, 0, page->width, foot}, colour_fade(PANEL, 1 / PANEL.a));
    draw_box(page->list, (Box){0, foot, page->width, foot + 2}, ALARM);
    write_error(page, text, true);
    return foot + 2;
}

static void draw_preview(const OverlayPage *page, const Overlay *overlay) {
    const Window frame = overlay->frame;
    const double shrink = 1 / page->list->scale;
    const double scale = shrink * view_pixel_scale((Size){frame.width, frame.height});
    const Vec2 corner = {frame.x * shrink, frame.y * shrink};
    const Box box = {corner.x, corner.y, corner.x + frame.width * shrink,
                     corner.y + frame.height * shrink};
    draw_box(page->list, box, colour_fade(overlay->backdrop, 0.6));
    for (size_t i = 0; i < overlay->preview->count; i++) {
        const PreviewStroke *stroke = &overlay->preview->strokes[i];
        draw_capsule(page->list,
                     vec_step(corner, stretch_point(overlay->stretch, stroke->from), scale),
                     vec_step(corner, stretch_point(overlay->stretch, stroke->to), scale),
                     stroke->width * scale, ACCENT);
    }
}

static bool forget_unused(Typesetter *typesetter) {
    return !typesetter || typesetter_next_frame(typesetter);
}

bool overlay_draw(const Overlay *overlay, Painter *painter) {
    const bool speaks = overlay->clock || overlay->help || *overlay->notice;
    if (!forget_unused(painter->prose) || !forget_unused(painter->code) ||
        (speaks && !need(&painter->prose, NULL)) ||
        (*overlay->error && !need(&painter->code, "DejaVu Sans Mono")))
        return false;
    const double scale = zoom(overlay->size);
    const OverlayPage page = {painter, &painter->list, overlay->size.width / scale,
                              overlay->size.height / scale};
    draw_begin(page.list, scale, (Colour){0});
    if (overlay->preview) draw_preview(&page, overlay);
    const double top = *overlay->error ? draw_error(&page, overlay->error) : 0;
    if (*overlay->notice) draw_tag(&page, overlay->notice, (Vec2){MARGIN, top + MARGIN});
    if (overlay->clock) draw_bar(&page, overlay);
    if (overlay->help) draw_help(&page);
    return !painter->words.failed;
}

void painter_free(Painter *painter) {
    if (painter->prose) typesetter_destroy(painter->prose);
    if (painter->code) typesetter_destroy(painter->code);
    draw_free(&painter->list);
    buffer_free(&painter->words);
}
