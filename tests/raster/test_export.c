#include "base/cpu.h"
#include "support/canvas_fixture.h"
#include "support/check.h"

static const Window frame = {0, 0, 70, 38};
static const Colour red = {1, 0, 0, 1}, black = {0, 0, 0, 1};

/* Frees the list. */
static Picture painted(DrawList *list, PixelFormat format, Window window, bool dither) {
    Picture picture = picture_make(format, window);
    picture.dither = dither;
    paint_afresh(&picture, window, list, NULL, 0, cpu_detect());
    draw_free(list);
    return picture;
}

static void assert_flat(Colour colour, PixelFormat format, const unsigned *codes, size_t count) {
    DrawList list = {0};
    draw_begin(&list, 1, colour);
    Picture picture = painted(&list, format, frame, true);
    for (size_t c = 0; c < count; c++) {
        const int32_t step = format == PIXELS_YUV420 && c ? 2 : 1;
        for (int32_t y = 0; y < frame.height / step; y++)
            for (int32_t x = 0; x < frame.width / step; x++)
                assert_int_equal(picture_code(&picture, c, x, y), codes[c]);
    }
    picture_free(&picture);
}

static void colour_bars_have_their_bt709_codes(void **state) {
    (void)state;
    static const struct {
        Colour colour;
        unsigned eight[3], ten[4];
    } bars[] = {{{1, 1, 1, 1}, {235, 128, 128}, {940, 512, 512, 1023}},
                {{1, 1, 0, 1}, {219, 16, 138}, {877, 64, 553, 1023}},
                {{0, 1, 1, 1}, {188, 154, 16}, {754, 615, 64, 1023}},
                {{0, 1, 0, 1}, {173, 42, 26}, {691, 167, 105, 1023}},
                {{1, 0, 0, 1}, {63, 102, 240}, {250, 409, 960, 1023}},
                {{0, 0, 1, 1}, {32, 240, 118}, {127, 960, 471, 1023}},
                {{0, 0, 0, 1}, {16, 128, 128}, {64, 512, 512, 1023}}};
    for (size_t i = 0; i < COUNT_OF(bars); i++) {
        assert_flat(bars[i].colour, PIXELS_YUV420, bars[i].eight, 3);
        assert_flat(bars[i].colour, PIXELS_YUVA444_10, bars[i].ten, 4);
    }
}

static void flat_colours_are_exact_despite_dither(void **state) {
    (void)state;
    for (unsigned code = 0; code < 256; code += 5) {
        const Colour colour = {(float)code / 255, (float)(255 - code) / 255, 100.4F / 255, 1};
        assert_flat(colour, PIXELS_RGBA8, (unsigned[]){code, 255 - code, 100, 255}, 4);
        assert_flat(colour, PIXELS_RGB16, (unsigned[]){257 * code, 257 * (255 - code), 25803}, 3);
    }
}

static void alpha_is_straight_or_else_over_black(void **state) {
    (void)state;
    const Colour veil = {1, 0.6F, 0, 0.2F};
    assert_flat(veil, PIXELS_RGBA8, (unsigned[]){255, 153, 0, 51}, 4);
    assert_flat(veil, PIXELS_RGBA16, (unsigned[]){65535, 39321, 0, 13107}, 4);
    assert_flat(veil, PIXELS_RGB8, (unsigned[]){51, 31, 0}, 3);
    assert_flat(colour_fade(red, 0.2), PIXELS_YUVA444_10, (unsigned[]){250, 409, 960, 205}, 4);
    assert_flat(colour_fade(red, 0), PIXELS_RGBA8, (unsigned[]){0, 0, 0, 0}, 4);
}

static void chroma_is_sited_left_across_tiles(void **state) {
    (void)state;
    for (int32_t lit = 0; lit < frame.width; lit++) {
        DrawList list = {0};
        draw_begin(&list, 1, black);
        draw_box(&list, (Box){lit, 16, lit + 1, 19}, red);
        Picture picture = painted(&list, PIXELS_YUV420, frame, false);
        for (int32_t x = 0; x < frame.width / 2; x++) {
            const int32_t before = x ? 2 * x - 1 : 0;
            const unsigned quarters = (lit == before) + 2 * (lit == 2 * x) + (lit == 2 * x + 1);
            assert_int_equal(picture_code(&picture, 2, x, 7), 128);
            assert_int_equal(picture_code(&picture, 2, x, 8), 128 + 28 * quarters);
            assert_int_equal(picture_code(&picture, 2, x, 9), 128 + 14 * quarters);
        }
        picture_free(&picture);
    }
}

/* The furthest that a tile's mean strays from a ramp that rises by only four codes. */
static double banding(bool dither) {
    const Window strip = {0, 0, 4096, TILE};
    DrawList list = {0};
    draw_begin(&list, 1, black);
    draw_ramp(&list, (Box){0, 0, strip.width, TILE}, (Colour)COLOUR_HEX(0x0B0000),
              (Colour)COLOUR_HEX(0x0F0000));
    Picture picture = painted(&list, PIXELS_RGB8, strip, dither);
    double worst = 0;
    for (int32_t left = 0; left < strip.width; left += TILE) {
        const double want = 11 + 4 * (left + TILE / 2.0) / strip.width;
        double sum = 0;
        for (int32_t i = 0; i < TILE_PIXELS; i++) {
            const unsigned code = picture_code(&picture, RED, left + i % TILE, i / TILE);
            assert_close(code, want, 1.01);
            sum += code;
        }
        worst = fmax(worst, fabs(sum / TILE_PIXELS - want));
    }
    picture_free(&picture);
    return worst;
}

static void dither_removes_bands(void **state) {
    (void)state;
    assert_between(banding(false), 0.45, 0.5);
    assert_between(banding(true), 0, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_bars_have_their_bt709_codes),
        cmocka_unit_test(flat_colours_are_exact_despite_dither),
        cmocka_unit_test(alpha_is_straight_or_else_over_black),
        cmocka_unit_test(chroma_is_sited_left_across_tiles),
        cmocka_unit_test(dither_removes_bands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
