#include "output/video/check.h"

#include "base/format.h"

/* What Windows promises to decode, and so PowerPoint: H.264 up to level 5.1. */
enum {
    SLIDE_LEAST_SIDE = 48,
    SLIDE_WIDTH = 4096,
    SLIDE_HEIGHT = 2304,
    SLIDE_BLOCKS = 36864,
    SLIDE_BLOCK_RATE = 983040,
    SLIDE_FPS = 120
};

/* Before this version of libavcodec, the headers of ProRes frames with alpha had faults. */
enum { FIRST_GOOD_PRORES_ALPHA = 61 };

static const char *even_neighbours(int32_t side, char out[EXACT_SIZE]) {
    format_text(out, EXACT_SIZE, "%d or %d", side - 1, side + 1);
    return out;
}

static void check_even(const OutputFormat *format, const OutputOptions *options, Diag *diag) {
    const Size size = options->size;
    const bool odd_width = size.width % 2, odd_height = size.height % 2;
    if (!odd_width && !odd_height) return;
    diag_error(diag, options->size_where,
               "%s needs an even width and height, and the size is %dx%d", format->name, size.width,
               size.height);
    char widths[EXACT_SIZE], heights[EXACT_SIZE];
    even_neighbours(size.width, widths);
    even_neighbours(size.height, heights);
    if (odd_width && odd_height)
        diag_hint(diag, "make the width %s, and the height %s", widths, heights);
    else
        diag_hint(diag, "make the %s %s", odd_width ? "width" : "height",
                  odd_width ? widths : heights);
}

static void check_size(const Encoder *encoder, const OutputOptions *options, Diag *diag) {
    const Size size = options->size;
    const char *name = coding_name(encoder->coding);
    if (size.width < encoder->least_side || size.height < encoder->least_side) {
        diag_error(diag, options->size_where, "%s cannot be as small as %dx%d", name, size.width,
                   size.height);
        diag_hint(diag, "make both sides %d or more", encoder->least_side);
    } else if ((int64_t)size.width * size.height > encoder->most_pixels) {
        diag_error(diag, options->size_where,
                   "%s cannot be %dx%d: the limit is %.1f million pixels a frame", name, size.width,
                   size.height, (double)encoder->most_pixels / 1e6);
        diag_hint(diag, "use a smaller size, such as 7680x4320, or write numbered PNGs");
    }
}

void video_check(const OutputFormat *format, Coding coding, const OutputOptions *options,
                 Diag *diag) {
    if (coding != CODING_PRORES && coding != CODING_GIF) check_even(format, options, diag);
    const Encoder *encoder = encoder_find(coding, encoder_installed, options->codec_where, diag);
    if (encoder) check_size(encoder, options, diag);
    const unsigned version = AV_VERSION_MAJOR(libav.avcodec_version());
    if (coding == CODING_PRORES && options->transparent && version < FIRST_GOOD_PRORES_ALPHA) {
        diag_warning(diag, options->transparent_where,
                     "transparent ProRes from this FFmpeg (libavcodec %u) is reported to show as "
                     "opaque on Apple silicon",
                     version);
        diag_hint(diag,
                  "for those Macs, write numbered PNGs, or build Marey with FFmpeg 7 or later");
    }
    if (coding == CODING_AV1 && format->alpha && options->transparent) {
        diag_error(diag, options->codec_where, "AV1 cannot be transparent");
        diag_hint(diag, "leave \"codec\" out, and the WebM will be VP9");
    }
}

void video_check_slides(const OutputOptions *options, Diag *diag) {
    const Size size = options->size;
    const double fps = rate_value(options->fps);
    const double blocks = (double)(tile_count(size.width) * tile_count(size.height));
    if (size.width < SLIDE_LEAST_SIDE || size.height < SLIDE_LEAST_SIDE) {
        diag_warning(diag, options->size_where, "slide programs may not play video under %dx%d",
                     SLIDE_LEAST_SIDE, SLIDE_LEAST_SIDE);
        diag_hint(diag, "for slides, render it larger and shrink it there");
    } else if (size.width > SLIDE_WIDTH || size.height > SLIDE_HEIGHT || blocks > SLIDE_BLOCKS ||
               blocks * fps > SLIDE_BLOCK_RATE || fps > SLIDE_FPS) {
        diag_warning(diag, options->size_where,
                     "%dx%d at %.5g fps is more than slide programs are sure to play", size.width,
                     size.height, fps);
        diag_hint(diag, size.height > size.width
                            ? "for slides, use 1080x1920 at 60 fps, or at most 1296x2304"
                            : "for slides, use 1920x1080 at 60 fps, or at most 3840x2160 at 30");
    }
}
