/* Frames built from changed tiles equal frames drawn from nothing, and few tiles change. */
#include "base/cpu.h"
#include "base/memory.h"
#include "support/canvas_fixture.h"
#include "support/check.h"

#include <string.h>

enum {
    FORMATS = PIXELS_YUVA444_10 + 1,
    MOST_PROPS = 24,
    MOST_POINTS = 90,
    EXPOSURES = 3,
    MASKS = 4
};
static const Colour white = {1, 1, 1, 1}, black = {0, 0, 0, 1};

/* Something to draw. Each seed fixes one side of it, so that they can change one at a time. */
typedef struct Prop {
    uint64_t kind, place, style, clip;
    uint64_t tail; /* of a polyline: its last few points */
    size_t points;
} Prop;

typedef struct Show {
    uint64_t seed;
    Window window;
    double scale, t;
    Colour background;
    Prop props[MOST_PROPS];
    size_t count;
    ExposureBuffer *exposures[EXPOSURES];
    Mask masks[MASKS];
    uint8_t pixels[1024];
    DrawList list;
} Show;

static size_t below(uint64_t *seed, size_t limit) { return (random_bits(seed) >> 16) % limit; }

static Vec2 random_point(const Show *show, uint64_t *seed) {
    const Window w = show->window;
    Vec2 p = {w.x + random_between(seed, -20, w.width + 20), 0};
    p.y = w.y + random_between(seed, -20, w.height + 20);
    if (!below(seed, 6)) p = (Vec2){TILE * round(p.x / TILE), TILE * round(p.y / TILE)};
    if (!below(seed, 30)) p.x *= 1e6;
    return vec_scale(p, 1 / show->scale);
}

static Box random_box(const Show *show, uint64_t *seed) {
    const Box box = box_include(BOX_EMPTY, random_point(show, seed));
    return box_include(box, random_point(show, seed));
}

static Colour random_colour(uint64_t *seed) {
    const uint64_t bits = random_bits(seed);
    return colour_fade((Colour)COLOUR_HEX(bits >> 40), bits >> 8 & 1 ? 1 : 0.4);
}

static void draw_walk(Show *show, Prop prop, Stroke stroke) {
    Vec2 points[MOST_POINTS], at = random_point(show, &prop.place);
    float opacities[MOST_POINTS];
    const bool tail_moves = below(&prop.style, 2);
    for (size_t i = 0; i < prop.points; i++) {
        uint64_t *tail = i + 3 < prop.points ? &prop.place : &prop.tail;
        uint64_t *seed = tail_moves ? tail : &prop.place;
        at.x += random_between(seed, -9, 9);
        at.y += random_between(seed, -9, 9);
        points[i] = below(seed, 8) ? at : (Vec2){NAN, NAN};
        opacities[i] = (float)random_between(tail, 0, 1);
    }
    const size_t style = below(&prop.style, 3);
    if (style == 1) stroke.dash = stroke.gap = 7;
    if (style == 2)
        draw_trail(&show->list, points, opacities, prop.points, stroke);
    else
        draw_polyline(&show->list, points, prop.points, stroke);
}

static void draw_prop(Show *show, Prop prop) {
    DrawList *list = &show->list;
    if (below(&prop.clip, 3))
        draw_unclip(list);
    else
        draw_clip(list, random_box(show, &prop.clip));
    const Colour colour = random_colour(&prop.style);
    const double width = exp(random_between(&prop.style, -2, 3));
    const Vec2 a = random_point(show, &prop.place), b = random_point(show, &prop.place);
    const size_t choice = below(&prop.tail, 2 * MASKS * EXPOSURES);
    const Glyph glyph = {&show->masks[choice % MASKS],
                         .mask_x = (int32_t)fmod(a.x * show->scale, 1e5),
                         .mask_y = (int32_t)(a.y * show->scale)};
    switch (prop.kind % 15) {
    case 0: draw_capsule(list, a, b, width, colour); break;
    case 1: draw_disc(list, a, width, colour); break;
    case 2: draw_ring(list, a, vec_length(vec_sub(a, b)), width, colour); break;
    case 3: draw_box(list, random_box(show, &prop.place), colour); break;
    case 4:
        draw_ramp(list, random_box(show, &prop.place), colour, random_colour(&prop.tail));
        break;
    case 5: draw_triangle(list, a, b, random_point(show, &prop.place), colour); break;
    case 6: draw_glyph(list, &glyph, colour); break;
    case 7:
    case 8:
        draw_exposure(list, choice % EXPOSURES, choice & 1 ? TONE_INK : TONE_GLOW, colour, width,
                      show->t);
        break;
    case 9:
    case 10: draw_phase(list); break;
    case 11: draw_phases_end(list); break;
    default: draw_walk(show, prop, (Stroke){.width = width, .colour = colour});
    }
}

static Prop random_prop(uint64_t *seed) {
    return (Prop){random_bits(seed), random_bits(seed), random_bits(seed),
                  random_bits(seed), random_bits(seed), below(seed, MOST_POINTS)};
}

static void change_props(Show *show) {
    uint64_t *seed = &show->seed;
    Prop *prop = &show->props[below(seed, show->count)];
    const Prop other = show->props[below(seed, show->count)];
    const size_t after = show->count - (size_t)(prop - show->props) - 1;
    const size_t change = below(seed, 10);
    if (change < 2 && show->count < MOST_PROPS) {
        memmove(prop + 1, prop, (after + 1) * sizeof *prop);
        *prop = change ? other : random_prop(seed);
        show->count++;
    } else if (change < 4 && show->count > 1) {
        memmove(prop, prop + 1, after * sizeof *prop);
        show->count--;
    } else if (change < 8) {
        uint64_t *sides[] = {&prop->place, &prop->style, &prop->clip, &prop->tail};
        *sides[change % 4] = random_bits(seed);
    } else {
        prop->points = (prop->points + MOST_POINTS - 2 + below(seed, 6)) % MOST_POINTS;
    }
}

static void load_exposure(Show *show, size_t i, Pool *pool, unsigned cpu) {
    ExposureSetup spec = {
        {{0, 0}, 1}, {-1e6, -1e6, 1e6, 1e6}, 3, i == 1 ? 0.05 : 0, .coloured = i == 2};
    if (!below(&show->seed, 3)) spec.area = random_box(show, &show->seed);
    exposure_destroy(show->exposures[i]);
    show->exposures[i] = exposure_create(&spec, show->scale, show->window, pool, cpu);
    assert_non_null(show->exposures[i]);
}

static void next_frame(Show *show, Pool *pool, unsigned cpu) {
    uint64_t *seed = &show->seed;
    for (size_t changes = below(seed, 4); changes > 0; changes--) change_props(show);
    if (!below(seed, 25)) show->background = random_colour(seed);
    if (below(seed, 4)) show->t += 0.1;
    for (size_t i = 0; i < EXPOSURES; i++) {
        if (!show->exposures[i] || !below(seed, 30)) load_exposure(show, i, pool, cpu);
        if (!below(seed, 30)) exposure_clear(show->exposures[i]);
        const Vec2 at = random_point(show, seed);
        const LightSample sample = {{at.x, -at.y}, show->t, 1, 5, random_colour(seed)};
        assert_true(exposure_expose(show->exposures[i], &sample, below(seed, 2)));
    }
    draw_begin(&show->list, show->scale, show->background);
    for (size_t i = 0; i < show->count; i++) draw_prop(show, show->props[i]);
}

static Show *show_create(uint64_t seed, Window window) {
    Show *show = NEW(Show, 1);
    assert_non_null(show);
    *show = (Show){seed, window, seed % 2 ? 1 : 0.7, .count = MOST_PROPS / 2};
    show->background = seed % 3 ? black : (Colour){0};
    for (size_t i = 0; i < show->count; i++) show->props[i] = random_prop(&show->seed);
    for (size_t i = 0; i < sizeof show->pixels; i++) show->pixels[i] = (uint8_t)below(&seed, 256);
    for (int32_t i = 0; i < MASKS; i++)
        show->masks[i] = (Mask){(uint64_t)i + 1, 9 + 7 * i, 30 - 5 * i, 31, show->pixels + i};
    return show;
}

static void show_destroy(Show *show) {
    for (size_t i = 0; i < EXPOSURES; i++) exposure_destroy(show->exposures[i]);
    draw_free(&show->list);
    mem_free(show);
}

/* Pictures are brought up to date at odd times, as those of an encoder's ring are. */
static void play(uint64_t seed, Window window, size_t threads, unsigned cpu, int frames) {
    Show *show = show_create(seed, window);
    Pool *pool = pool_create(threads);
    Canvas *canvas = canvas_create(window, pool, cpu);
    Picture *kept = NEW(Picture, 2 * FORMATS);
    assert_non_null(kept);
    Picture *fresh = kept + FORMATS;
    for (size_t f = 0; f < FORMATS; f++) {
        kept[f] = picture_make((PixelFormat)f, window);
        fresh[f] = picture_make((PixelFormat)f, window);
        kept[f].dither = fresh[f].dither = true;
    }
    while (frames-- > 0) {
        next_frame(show, pool, cpu);
        assert_true(canvas_paint(canvas, &show->list, show->exposures, EXPOSURES));
        const size_t formats[] = {PIXELS_RGBA16, below(&show->seed, FORMATS)};
        for (const size_t *f = formats; f < formats + COUNT_OF(formats); f++) {
            canvas_export(canvas, &kept[*f]);
            paint_afresh(&fresh[*f], window, &show->list, show->exposures, EXPOSURES, cpu_detect());
            assert_same_picture(&kept[*f], &fresh[*f], window);
        }
    }
    for (size_t f = 0; f < FORMATS; f++) {
        picture_free(&kept[f]);
        picture_free(&fresh[f]);
    }
    mem_free(kept);
    canvas_destroy(canvas);
    show_destroy(show);
    pool_destroy(pool);
}

static void changed_tiles_make_the_whole_frame(void **state) {
    (void)state;
    const unsigned masks[] = {0, CPU_AVX2, ~0U};
    for (uint64_t seed = 1; seed <= 30; seed++) {
        const int32_t k = (int32_t)seed;
        const Window window = {k % 4 * 5008, k % 3 * TILE, 70 + 2 * k, 110 - 2 * k};
        play(seed, window, 1 + seed % 2, cpu_detect() & masks[seed / 2 % 3], 40);
    }
}

static void threads_make_the_same_frame(void **state) {
    (void)state;
    play(31, (Window){0, 0, 810, 602}, 3, cpu_detect(), 4);
}

static void bands_join_without_a_seam(void **state) {
    (void)state;
    const Window whole = {32768 - 96, 32768 - 112, 91, 107};
    for (uint64_t seed = 40; seed < 60; seed++) {
        Show *show = show_create(seed, whole);
        for (int i = 0; i < 10; i++) next_frame(show, NULL, cpu_detect());
        Picture want = picture_make(PIXELS_RGBA8, whole), got = picture_make(PIXELS_RGBA8, whole);
        want.dither = got.dither = true;
        paint_afresh(&want, whole, &show->list, show->exposures, EXPOSURES, cpu_detect());
        Window band = {whole.x, whole.y, whole.width, 2 * TILE};
        Canvas *canvas = canvas_create(band, NULL, cpu_detect());
        for (Picture rows = got; band.y < whole.y + whole.height; band.y += band.height) {
            band.height = (int32_t)fmin(band.height, whole.y + whole.height - band.y);
            rows.planes[0] = got.planes[0] + (size_t)(band.y - whole.y) * got.strides[0];
            canvas_move(canvas, band);
            assert_true(canvas_paint(canvas, &show->list, show->exposures, EXPOSURES));
            canvas_export(canvas, &rows);
        }
        assert_same_picture(&got, &want, whole);
        canvas_destroy(canvas);
        picture_free(&want);
        picture_free(&got);
        show_destroy(show);
    }
}

/* A busy frame, in which each of these can be changed. */
typedef struct Lecture {
    size_t points;
    double last_y, t;
    bool badge, clipped_badge;
} Lecture;

static const Window hall = {0, 0, 320, 160};

static size_t tiles_changed_by(Canvas *canvas, ExposureBuffer *exposure, Lecture lecture) {
    DrawList list = {0};
    Vec2 points[300];
    for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = (Vec2){(double)i, 40};
    points[lecture.points - 1].y += lecture.last_y;
    draw_begin(&list, 1, black);
    if (lecture.badge) draw_box(&list, (Box){32, 64, 64, 80}, white);
    draw_exposure(&list, 0, TONE_GLOW, white, 1, lecture.t);
    for (int x = 0; x < 320; x += 10) draw_capsule(&list, (Vec2){x, 0}, (Vec2){x, 160}, 1, white);
    draw_polyline(&list, points, lecture.points, (Stroke){.width = 3, .colour = white});
    draw_clip(&list, (Box){160, 96, 176, 112});
    if (lecture.clipped_badge) draw_disc(&list, (Vec2){160, 80}, 500, white);
    const uint64_t before = canvas_version(canvas);
    assert_true(canvas_paint(canvas, &list, &exposure, 1));
    draw_free(&list);
    size_t changed = 0;
    for (size_t i = 0; i < grid_size(grid_of_window(hall)); i++)
        changed += canvas_tile_versions(canvas)[i] > before;
    assert_int_equal(canvas_version(canvas), before + (changed > 0));
    return changed;
}

static void work_follows_change(void **state) {
    (void)state;
    for (int fades = 0; fades < 2; fades++) {
        const ExposureSetup spec = {{{0, 0}, 1}, {0, 0, 320, 160}, .reach = 3, .fade = fades};
        ExposureBuffer *exposure = exposure_create(&spec, 1, hall, NULL, 0);
        Canvas *canvas = canvas_create(hall, NULL, 0);
        Lecture lecture = {.points = 200};
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 200);
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 0);
        lecture.points = 203;
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 1);
        lecture.last_y = 10;
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 2);
        lecture.badge = true;
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 2);
        lecture.badge = false;
        lecture.clipped_badge = true;
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 3);
        assert_true(exposure_expose(exposure, &(LightSample){{32, -32}, 0, 1, 2, white}, 1));
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 4);
        assert_true(exposure_expose(exposure, &(LightSample){{104, -104}, 0, 1, 2, white}, 1));
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 1);
        lecture.t = 1;
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), fades ? 5 : 0);
        lecture.t = 30;
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), fades ? 5 : 0);
        lecture.t = 31; /* it has faded from sight */
        assert_int_equal(tiles_changed_by(canvas, exposure, lecture), 0);
        canvas_destroy(canvas);
        exposure_destroy(exposure);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changed_tiles_make_the_whole_frame),
        cmocka_unit_test(threads_make_the_same_frame),
        cmocka_unit_test(bands_join_without_a_seam),
        cmocka_unit_test(work_follows_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
