#include "view/overlay/board.h"

#include "text/markup.h"

#include <string.h>

static const double LINE_GAP = 0.7, PADDING = 0.25, LEAST_DESCENT = 0.24; /* in sizes of the type */

enum { WRAPPED_LINES = 24, SHRINKINGS = 40 };

static bool is_one_equation(const char *text) {
    text += strspn(text, " \n");
    if (!*text) return false;
    const MarkupSpan span = span_at(text, 0);
    return span.kind == SPAN_DISPLAY && !text[span.next + strspn(text + span.next, " \n")];
}

bool board_init(Board *board, ViewContext *ctx, Diag *diag) {
    *board = (Board){.count = min_size(ctx->spec->board.count, BOARD_LIMIT)};
    bool ok = true;
    for (size_t i = 0; i < board->count; i++) {
        const Text text = LIST_ITEM(ctx->spec->board, BoardLineSpec, i)->text;
        ok &= live_text_init(&board->lines[i].text, ctx, text, diag);
        board->lines[i].centred = text.text && is_one_equation(text.text);
    }
    return ok;
}

/* Stacks the lines down from y = 0, and leaves each one's width in its `at.x`. */
static BoardRoom stack_lines(Board *board, ViewContext *ctx, double width, double size) {
    BoardRoom room = {.height = PADDING * size, .smallest = size};
    for (BoardLine *line = board->lines; line < board->lines + board->count; line++) {
        line->style = (TextStyle){.size = size, .max_width = width, .max_lines = WRAPPED_LINES};
        const TextBlock *block = text_set(
            ctx->typesetter, live_text_write(&line->text, NULL, NO_RUN, &ctx->words), line->style);
        const double below = fmax(block->descent, block->last_baseline + LEAST_DESCENT * size);
        if (line > board->lines) room.height += LINE_GAP * size;
        line->at = (Vec2){block->width, room.height + block->ascent};
        /* A value that outgrows its stand-in shrinks the line, and does not move the others. */
        line->style.max_height = block->ascent + below + 0.3 * size;
        line->style.max_lines = block->lines;
        room.height += block->ascent + below;
        room.width = fmax(room.width, block->width);
        if (block->lines) room.smallest = fmin(room.smallest, block->size);
    }
    room.height += PADDING * size;
    return room;
}

BoardRoom board_measure(Board *board, ViewContext *ctx, double width) {
    return stack_lines(board, ctx, width, ctx->theme.sizes.board);
}

void board_arrange(Board *board, ViewContext *ctx, Box area) {
    double size = ctx->theme.sizes.board;
    BoardRoom room = stack_lines(board, ctx, box_width(area), size);
    for (int i = 0; i < SHRINKINGS && room.height > box_height(area); i++) {
        size *= clamp(sqrt(box_height(area) / room.height), 0.5, 0.98);
        room = stack_lines(board, ctx, box_width(area), size);
    }
    board->smallest = room.smallest;
    const Vec2 middle = box_centre(area);
    for (BoardLine *line = board->lines; line < board->lines + board->count; line++) {
        line->at = (Vec2){middle.x - (line->centred ? line->at.x : room.width) / 2,
                          middle.y - room.height / 2 + line->at.y};
        line->style.max_width = fmin(area.x1 - line->at.x + 1e-6, box_width(area));
    }
}

void board_draw(const Board *board, ViewContext *ctx, DrawList *list) {
    for (size_t i = 0; i < board->count; i++) {
        const BoardLineSpec *spec = LIST_ITEM(ctx->spec->board, BoardLineSpec, i);
        const BoardLine *line = &board->lines[i];
        const double opacity = visibility_of(ctx->visibility, spec->name);
        if (opacity == 0) continue;
        write_text(
            ctx, list, live_text_write(&line->text, ctx->sim, NO_RUN, &ctx->words), line->style,
            line->at,
            colour_fade(colour_is_set(spec->colour) ? spec->colour : ctx->theme.text, opacity));
    }
}
