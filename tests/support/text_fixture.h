/* A typesetter and a display list, for tests that look at where glyphs land. */
#pragma once

#include "draw/item.h"
#include "support/check.h"
#include "text/text.h"

#define SIZE 40

typedef struct TextFixture {
    Typesetter *typesetter;
    DrawList list;
} TextFixture;

static const Source source = {"scene.yaml", ""};
static const TextStyle usual = {.size = SIZE};

static inline Text placed(const char *text) { return (Text){text, {&source, 1, 1}}; }

static inline int open_fixture(void **state) {
    static TextFixture fixture;
    Diag diag = {0};
    fixture.typesetter = typesetter_create((Text){0}, &diag);
    *state = &fixture;
    return !fixture.typesetter;
}

static inline int close_fixture(void **state) {
    TextFixture *fixture = *state;
    typesetter_destroy(fixture->typesetter);
    draw_free(&fixture->list);
    return 0;
}

static inline TextBlock draw_at(TextFixture *fixture, const char *text, TextStyle style, Vec2 at,
                                double scale) {
    assert_true(typesetter_next_frame(fixture->typesetter));
    draw_begin(&fixture->list, scale, (Colour){0});
    const TextBlock *block = text_set(fixture->typesetter, text, style);
    text_draw(fixture->typesetter, &fixture->list, block, at, (Colour){1, 1, 1, 1});
    return *block;
}

static inline TextBlock draw(TextFixture *fixture, const char *text, TextStyle style) {
    return draw_at(fixture, text, style, (Vec2){0, 0}, 1);
}

static inline const DrawItem *item(const TextFixture *fixture, size_t index) {
    assert_true(index < fixture->list.count);
    return &fixture->list.items[index];
}

static inline Glyph glyph(const TextFixture *fixture, size_t index) {
    assert_int_equal(item(fixture, index)->kind, DRAW_GLYPH);
    return item(fixture, index)->glyph;
}

static inline Box ink(const TextFixture *fixture) {
    Box box = BOX_EMPTY;
    for (size_t i = 0; i < fixture->list.count; i++) box = box_union(box, item(fixture, i)->bounds);
    return box;
}
