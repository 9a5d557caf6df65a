/* A page is compared with the canvas by giving Cairo an image to draw on. */
#include "base/memory.h"
#include "output/fixture.h"
#include "output/vector/light.h"
#include "output/vector/vector.h"
#include "text/text.h"

#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 200 };

static const Colour NIGHT = COLOUR_HEX(0x0B0E15), PAPER = COLOUR_HEX(0xFAF8F4),
                    AMBER = COLOUR_HEX(0xFF8F39), SKY = COLOUR_HEX(0x3080F0);

static ExposureBuffer *lit_exposure(void) {
    const ExposureSetup spec = {{{160, 100}, 80}, {0, 0, WIDTH, HEIGHT}, .reach = 4};
    ExposureBuffer *exposure = exposure_create(&spec, 1, (Window){0, 0, WIDTH, HEIGHT}, NULL, 0);
    for (int i = 0; i < 400; i++) {
        const LightSample sample = {{cos(i * 0.01), sin(i * 0.02)}, .seconds = 0.1F, .sigma = 2};
        assert_true(exposure_expose(exposure, &sample, 1));
    }
    return exposure;
}

static void add_shapes(DrawList *list) {
    const Vec2 line[] = {{-1e12, 20}, {100, 20}, {140, 60}, {NAN, NAN}, {160, 20}};
    const Vec2 dashed[] = {{-503, 180}, {150, 180}, {300, 150}};
    draw_polyline(list, line, COUNT_OF(line), (Stroke){6, SKY, 0, 0});
    draw_polyline(list, dashed, COUNT_OF(dashed), (Stroke){4, SKY, 12, 14});
    draw_capsule(list, (Vec2){30, 50}, (Vec2){90, 140}, 9, AMBER);
    draw_disc(list, (Vec2){90, 140}, 17, colour_fade(SKY, 0.5));
    draw_ring(list, (Vec2){200, 60}, 25, 4, SKY);
    draw_ring(list, (Vec2){1e9 + 280, 100}, 1e9, 5, AMBER);
    draw_triangle(list, (Vec2){120, 100}, (Vec2){150, 110}, (Vec2){125, 135}, AMBER);
    draw_polygon(list, (const Vec2[]){{-1e12, 70}, {25, 70}, {10, 80}, {25, 90}, {-1e12, 90}}, 5,
                 SKY);
    draw_ramp(list, (Box){200, 100, 220, 116}, AMBER, SKY);
    draw_ramp(list, (Box){220, 100, 260, 116}, SKY, PAPER);
    draw_clip(list, (Box){290, 0, 310, 40});
    draw_box(list, (Box){-1e12, -1e12, 1e12, 1e12}, SKY);
    draw_unclip(list);
    Vec2 trail[60];
    float opacities[60];
    for (int i = 0; i < 60; i++) {
        trail[i] = (Vec2){330 - 2.5 * i + 20, 130 + 8 * sin(i * 0.2)};
        opacities[i] = 1 - (float)i / 59;
    }
    draw_trail(list, trail, opacities, 60, (Stroke){5, AMBER, 0, 0});
}

/* The greatest difference between the canvas and the page, over all channels. */
static int worst_difference(const DrawList *list, ExposureBuffer *exposure, int32_t band) {
    uint8_t *drawn = NEW(uint8_t, 4 * WIDTH * HEIGHT);
    assert_non_null(drawn);
    Canvas *canvas = canvas_create((Window){0, 0, WIDTH, HEIGHT}, NULL, 0);
    assert_true(canvas_paint(canvas, list, &exposure, exposure != NULL));
    canvas_export(canvas, &(Picture){PIXELS_RGBA8, {drawn}, {4 * WIDTH}, .dither = true});
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    const Page whole = {{WIDTH, HEIGHT}, list, &exposure, exposure != NULL, NULL};
    PageLight light = {.may_spill = true};
    for (int32_t y = 0; y < HEIGHT; y += band)
        assert_true(light_paint(&light, &whole, (Window){0, y, WIDTH, band}));
    assert_int_equal(light.file != NULL, band < HEIGHT);
    page_draw(cairo, &whole, &light);
    light_free(&light);
    assert_int_equal(cairo_status(cairo), CAIRO_STATUS_SUCCESS);
    cairo_surface_flush(surface);
    const uint32_t *page = (const uint32_t *)cairo_image_surface_get_data(surface);
    int worst = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        const int want = i % 4 == 3 ? drawn[i] : (drawn[i] * drawn[i | 3] + 127) / 255;
        const int apart = abs((int)(page[i / 4] >> (48 - 8 * (i % 4)) % 32 & 255) - want);
        if (apart > worst) worst = apart;
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    canvas_destroy(canvas);
    mem_free(drawn);
    return worst;
}

static void shapes_lie_where_the_canvas_puts_them(void **state) {
    (void)state;
    DrawList list = {0};
    draw_begin(&list, 1, NIGHT);
    add_shapes(&list);
    static const uint8_t cells[] = {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 9, 9, 9, 0};
    draw_image(&list, &(DrawImage){1, 2, 2, cells, false}, (Box){240, 10, 270, 50}, 0.8);
    assert_between(worst_difference(&list, NULL, HEIGHT), 0,
                   64); /* edges are smoothed differently */
    draw_free(&list);
}

static void exposures_keep_their_pixels(void **state) {
    (void)state;
    const Colour backgrounds[] = {NIGHT, PAPER, {0, 0, 0, 0}};
    ExposureBuffer *exposure = lit_exposure();
    DrawList list = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(backgrounds); i++) {
        draw_begin(&list, 1, backgrounds[i / 2]);
        /* The light crosses the box, but for a transparent page. */
        if (i % 2) draw_box(&list, (Box){0, 0, i < 4 ? 170 : 30, 90}, SKY);
        draw_exposure(&list, 0, i / 2 == 1 ? TONE_INK : TONE_GLOW, AMBER, 3, 1);
        assert_between(worst_difference(&list, exposure, HEIGHT), 0, 1);
        assert_between(worst_difference(&list, exposure, 3 * TILE), 0, 1);
    }
    draw_free(&list);
    exposure_destroy(exposure);
}

static void write_page(const char *path, bool exposed, Diag *diag) {
    Typesetter *typesetter = typesetter_create((Text){0}, diag);
    ExposureBuffer *exposure = lit_exposure();
    DrawList list = {0};
    draw_begin(&list, 1, NIGHT);
    list.vector = true;
    if (exposed) draw_exposure(&list, 0, TONE_GLOW, AMBER, 3, 1);
    add_shapes(&list);
    text_draw(typesetter, &list, text_set(typesetter, "Pendulum", (TextStyle){.size = 20}),
              (Vec2){10, 100}, PAPER);
    const OutputOptions options = {{WIDTH, HEIGHT}, .dpi = 144};
    Sink *sink = sink_open(output_format(path, diag), path, &options, diag);
    assert_true(vector_page_band(sink, (Window){0, 0, WIDTH, HEIGHT}, &list, &exposure, 1, diag));
    assert_true(sink_finish(sink, diag) && sink_commit(sink, diag));
    sink_destroy(sink);
    draw_free(&list);
    exposure_destroy(exposure);
    typesetter_destroy(typesetter);
}

static bool has(const char *path, const char *part) { return find_in_file(path, part) != NO_INDEX; }

static void only_the_exposure_is_an_image(void **diag) {
    for (int exposed = 0; exposed < 2; exposed++) {
        write_page("a.pdf", exposed, *diag);
        assert_int_equal(find_in_file("a.pdf", "%PDF-1.5"), 0);
        assert_int_equal(has("a.pdf", "/Subtype /Image"), exposed);
        assert_true(has("a.pdf", "%%EOF"));
        write_page("a.svg", exposed, *diag);
        assert_true(has("a.svg", "width=\"160pt\" height=\"100pt\"") && has("a.svg", "#glyph"));
        assert_int_equal(has("a.svg", "<image"), exposed);
    }
}

static void a_pdf_takes_many_pages(void **diag) {
    DrawList list = {0};
    draw_begin(&list, 1, NIGHT);
    add_shapes(&list);
    const OutputOptions options = {{WIDTH, HEIGHT}, .dpi = 144};
    Sink *sink = sink_open(output_format("a.pdf", *diag), "a.pdf", &options, *diag);
    assert_true(vector_page_band(sink, (Window){0, 0, WIDTH, HEIGHT}, &list, NULL, 0, *diag));
    assert_true(vector_page_band(sink, (Window){0, 0, WIDTH, 96}, &list, NULL, 0, *diag));
    assert_true(vector_page_band(sink, (Window){0, 96, WIDTH, HEIGHT - 96}, &list, NULL, 0, *diag));
    assert_true(sink_finish(sink, *diag) && sink_commit(sink, *diag));
    sink_destroy(sink);
    draw_free(&list);
    assert_int_equal(system("pdfinfo a.pdf | grep -q '^Pages: *2$'"), 0);
}

static void a_plotter_gets_one_path_in_millimetres(void **diag) {
    DrawList list = {0};
    draw_begin(&list, 1, (Colour){0});
    list.for_plotter = true;
    draw_clip(&list, (Box){5, 5, 300, 190});
    draw_polyline(&list, (const Vec2[]){{10, 20}, {100, 20}, {100, 150}}, 3,
                  (Stroke){.width = 3, .colour = SKY});
    const OutputOptions options = {{WIDTH, HEIGHT}, .dpi = 254}; /* ten pixels a millimetre */
    Sink *sink = sink_open(output_format("a.svg", *diag), "a.svg", &options, *diag);
    assert_true(vector_page_band(sink, (Window){0, 0, WIDTH, HEIGHT}, &list, NULL, 0, *diag));
    assert_true(sink_finish(sink, *diag) && sink_commit(sink, *diag));
    sink_destroy(sink);
    draw_free(&list);
    assert_true(has("a.svg", "width=\"32mm\" height=\"20mm\" viewBox=\"0 0 32 20\""));
    assert_true(has("a.svg", "d=\"M 1 2 L 10 2 L 10 15 \""));
    assert_false(has("a.svg", "transform") || has("a.svg", "clip") || has("a.svg", "<rect"));
}

static void a_huge_page_keeps_its_shape(void **state) {
    (void)state;
    assert_int_equal(output_page_size((Size){3840, 2160}).width, 3840);
    const Size poster = output_page_size((Size){9933, 7016});
    assert_close((double)poster.width / poster.height, 9933.0 / 7016, 1e-3);
    assert_close((double)poster.width * poster.height, 4096 * 4096, 2e4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_lie_where_the_canvas_puts_them),
        cmocka_unit_test(exposures_keep_their_pixels),
        FOLDER_TEST(only_the_exposure_is_an_image),
        FOLDER_TEST(a_pdf_takes_many_pages),
        FOLDER_TEST(a_plotter_gets_one_path_in_millimetres),
        cmocka_unit_test(a_huge_page_keeps_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
