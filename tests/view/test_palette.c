/* Colour maps, and the perceptual space that they are blended in. */
#include "support/check.h"
#include "support/scenes.h"
#include "view/theme.h"

static Scene *scene_with_map(const char *map) {
    Buffer yaml = {0};
    buffer_printf(&yaml, "system: pendulum\nexposure: {color_by: {signal: speed, map: %s}}", map);
    Scene *scene = scene_from_text(yaml.data, NULL);
    buffer_free(&yaml);
    return scene;
}

static Colour colour_at(const char *map, double share) {
    Scene *scene = scene_with_map(map);
    const Theme theme = theme_from_style(&scene->spec.style);
    const Colour colour = theme_map(&theme, scene->spec.exposure.colour_by.map, share);
    scene_release(scene);
    return colour;
}

static double distance(Colour a, Colour b) {
    const Oklab p = colour_to_oklab(a), q = colour_to_oklab(b);
    return hypot(p.lightness - q.lightness, hypot(p.a - q.a, p.b - q.b));
}

static void oklab_has_its_published_values(void **state) {
    (void)state;
    const Oklab red = colour_to_oklab((Colour){1, 0, 0, 1});
    assert_close(red.lightness, 0.62796, 1e-4);
    assert_close(red.a, 0.22486, 1e-4);
    assert_close(red.b, 0.12585, 1e-4);
    const Colour back = colour_from_oklab(colour_to_oklab((Colour){0.2F, 0.9F, 0.02F, 0.5F}));
    assert_close(back.r, 0.2, 1e-4);
    assert_close(back.g, 0.9, 1e-4);
    assert_close(back.b, 0.02, 1e-4);
    assert_close(back.a, 0.5, 0);
}

static void a_list_passes_through_its_colours_in_even_steps(void **state) {
    (void)state;
    const char *const map = "['#000000', '#ffffff', '#0000ff']";
    assert_close(distance(colour_at(map, 0), (Colour){0, 0, 0, 1}), 0, 0);
    assert_close(distance(colour_at(map, 0.5), (Colour){1, 1, 1, 1}), 0, 0);
    assert_close(distance(colour_at(map, 7), (Colour){0, 0, 1, 1}), 0, 0);
    assert_close(255 * colour_at(map, 0.25).g, 99, 0.5); /* half as light; sRGB's middle is 128 */
}

static void reversed_runs_the_other_way(void **state) {
    (void)state;
    for (int i = 0; i <= 4; i++)
        assert_close(
            distance(colour_at("viridis reversed", i / 4.0), colour_at("viridis", 1 - i / 4.0)), 0,
            1e-6);
    assert_true(distance(colour_at("viridis", 0), colour_at("viridis", 1)) > 0.4);
}

static void cyclic_maps_close_and_stand_out(void **state) {
    (void)state;
    for (const char *const *name = WORDS("rainbow", "twilight"); *name; name++) {
        Scene *scene = scene_with_map(*name);
        const PaletteSpec map = scene->spec.exposure.colour_by.map;
        for (ThemeName which = THEME_DARK; which <= THEME_LIGHT; which++) {
            scene->spec.style.theme = which;
            const Theme theme = theme_from_style(&scene->spec.style);
            assert_close(distance(theme_map(&theme, map, 0), theme_map(&theme, map, 1)), 0, 1e-6);
            assert_true(distance(theme_map_item(&theme, map, 0, 7),
                                 theme_map_item(&theme, map, 6, 7)) > 0.05);
            for (int i = 0; i < 50; i++)
                assert_true(distance(theme_map(&theme, map, i / 50.0), theme.background) > 0.25);
        }
        scene_release(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(oklab_has_its_published_values),
        cmocka_unit_test(a_list_passes_through_its_colours_in_even_steps),
        cmocka_unit_test(reversed_runs_the_other_way),
        cmocka_unit_test(cyclic_maps_close_and_stand_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
