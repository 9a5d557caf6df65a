#include "base/memory.h"
#include "output/decode.h"
#include "output/fixture.h"
#include "output/recipe.h"

#include <png.h>
#include <string.h>

static const char *const paths[] = {"a.png", "a.mp4"};
static const char recipe[] = "title: 振り子 é\nsystem: pendulum\n";

static void write_with(const char *path, const char *text, Diag *diag) {
    TestClip clip = test_clip(1);
    clip.options.recipe = text;
    assert_true(write_clip(path, &clip, diag));
}

/* True if the file gives that very text; false if it is refused with a reason. */
static bool gives(const char *path, const char *want, Diag *diag) {
    Buffer text = {0};
    const size_t errors = diag->errors;
    const bool found = recipe_read(path, &text, diag);
    assert_int_equal(diag->errors > errors, !found);
    assert_true(!strcmp(buffer_text(&text), found ? want : ""));
    buffer_free(&text);
    return found;
}

static void a_recipe_comes_back_and_spoils_no_picture(void **diag) {
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_with(paths[i], recipe, *diag);
        assert_true(gives(paths[i], recipe, *diag));
        Decoded decoded = decode(paths[i], NULL);
        assert_int_equal(decoded.count, 1);
        decoded_free(&decoded);
        write_with(paths[i], NULL, *diag);
        assert_false(gives(paths[i], "", *diag));
    }
    assert_reported(*diag, "\"a.png\" carries no scene");
    assert_reported(*diag, "\"a.mp4\" carries no scene");
}

static void damage_never_gives_another_recipe(void **state) {
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_with(paths[i], recipe, *state);
        const size_t start = find_in_file(paths[i], recipe), end = start + strlen(recipe);
        Buffer whole = read_whole(paths[i]);
        assert_non_null(whole.data);
        for (size_t at = 0; at < end; at += at < 60 || at + 60 > start ? 1 : 37) {
            Diag diag = {0};
            write_whole("cut", whole.data, at);
            assert_false(gives("cut", recipe, &diag));
            whole.data[at] ^= (char)0xFF;
            write_whole("bent", whole.data, whole.length);
            whole.data[at] ^= (char)0xFF;
            assert_false(gives("bent", recipe, &diag) && at >= start);
            diag_free(&diag);
        }
        buffer_free(&whole);
    }
}

static void write_with_libpng(const char *path, int compression, char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 1, 1, 8, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
    png_write_info(png, info);
    png_write_row(png, (const uint8_t[]){0});
    png_set_text(png, info, &(png_text){compression, RECIPE_KEYWORD, text, .lang = "en"}, 1);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void a_recompressed_png_keeps_its_recipe(void **diag) {
    for (int form = PNG_TEXT_COMPRESSION_NONE; form <= PNG_ITXT_COMPRESSION_zTXt; form++) {
        write_with_libpng("a.png", form, "system: chain");
        assert_true(gives("a.png", "system: chain", *diag));
    }
}

static void the_limit_holds_both_ways(void **diag) {
    char *text = NEW(char, RECIPE_LIMIT + 2);
    assert_non_null(text);
    memset(text, 'x', RECIPE_LIMIT);
    write_with("a.png", text, *diag);
    assert_true(gives("a.png", text, *diag));
    text[RECIPE_LIMIT] = 'x';
    write_with("a.png", text, *diag);
    assert_reported(*diag, "the scene is left out of the PNG");
    write_with_libpng("a.png", PNG_TEXT_COMPRESSION_zTXt, text);
    assert_false(gives("a.png", "", *diag));
    assert_reported(*diag, "over the limit of 16 MiB");
    mem_free(text);
}

static void other_files_are_refused(void **diag) {
    write_whole("a.png", recipe, strlen(recipe));
    assert_false(gives("a.png", "", *diag) || gives(".", "", *diag) ||
                 gives("none.png", "", *diag));
    assert_reported(*diag, "\"a.png\" is not a PNG or an MP4");
    assert_reported(*diag, "cannot read \"none.png\": no such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_recipe_comes_back_and_spoils_no_picture),
        FOLDER_TEST(damage_never_gives_another_recipe),
        FOLDER_TEST(a_recompressed_png_keeps_its_recipe),
        FOLDER_TEST(the_limit_holds_both_ways),
        FOLDER_TEST(other_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
