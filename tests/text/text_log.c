#include "text/text_log.h"

#include "support/check.h"
#include "text/face.h"
#include "view/view.h"

#include <glib.h>

DrawnText drawn_texts[DRAWN_TEXT_LIMIT];
size_t drawn_text_count;

const DrawnText *drawn_text(const char *start) {
    for (size_t i = 0; i < drawn_text_count; i++)
        if (g_str_has_prefix(drawn_texts[i].words, start)) return &drawn_texts[i];
    return NULL;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(text_draw) __real_text_draw;
__typeof__(view_draw) __real_view_draw;

void __wrap_view_draw(View *view, DrawList *list) {
    drawn_text_count = 0;
    __real_view_draw(view, list);
}

void __wrap_text_draw(Typesetter *typesetter, DrawList *list, const TextBlock *block, Vec2 at,
                      Colour colour) {
    const size_t first = list->count;
    __real_text_draw(typesetter, list, block, at, colour);
    if (list->count == first) return;
    DrawnText text = {
        .ink = BOX_EMPTY, .size = block->size, .opacity = list->items[first].colour.a};
    for (const DrawItem *item = list->items + first; item < list->items + list->count; item++) {
        const Box b = item->bounds;
        const double k = list->scale;
        text.ink = box_union(text.ink, (Box){b.x0 / k, b.y0 / k, b.x1 / k, b.y1 / k});
        if (item->kind == DRAW_GLYPH)
            g_strlcat(text.words, face_glyph_text(item->glyph.face, item->glyph.index),
                      sizeof text.words);
    }
    assert_true(drawn_text_count < DRAWN_TEXT_LIMIT);
    drawn_texts[drawn_text_count++] = text;
}
/* NOLINTEND(bugprone-reserved-identifier) */
