/* Text with maths: checked, set, drawn, and turned into plain text. */
#include "support.h"

#include <math.h>

static void set_and_draw(Typesetter *typesetter, const char *text, TextStyle style) {
    const TextBlock *block = text_set(typesetter, text, style);
    REQUIRE(isfinite(block->width + block->ascent + block->descent) && block->size > 0);
    DrawList list = {0};
    draw_begin(&list, 0.25, (Colour){0});
    text_draw(typesetter, &list, block, (Vec2){100, 100}, (Colour){1, 1, 1, 1});
    REQUIRE(!list.failed);
    draw_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput sample;
    if (!sample_open(&sample, data, size)) return 0;
    Typesetter *typesetter = shared_typesetter();
    settle(text_check(typesetter, sample.text, &sample.diag), &sample.diag);
    const TextStyle free = {.size = 30};
    const TextStyle boxed = {.size = 40, .max_width = 300, .max_height = 100, .max_lines = 2};
    set_and_draw(typesetter, sample.text.text, size % 2 ? free : boxed);

    Buffer plain = {0};
    text_to_plain(sample.text.text, &plain);
    REQUIRE(is_text(buffer_text(&plain), plain.length));
    buffer_free(&plain);
    sample_close(&sample);
    return 0;
}
