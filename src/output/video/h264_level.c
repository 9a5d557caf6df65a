#include "output/video/h264_level.h"

#include "base/memory.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    WINDOWS_LEVEL = 51,
    HIGH_PROFILE_BITS = 1250, /* a second, for each unit of a level's bit rate */
    RAW_BLOCK_BYTES = 384,
    FASTEST_FPS = 172,
    /* The decoder's configuration comes early in the index, which is at the front of the file. */
    HEADER_BYTES = 4096,
    /* From the start of its name, "avcC": its own copy of the level, and the parameter set's. */
    CONFIG_LEVEL_AT = 7,
    SEQUENCE_LEVEL_AT = 15
};

typedef struct H264Level {
    uint8_t number; /* ten times the level */
    double block_rate, bit_rate, least_compression;
} H264Level;

/* Table A-1 of ITU-T H.264. A level's buffer holds at least a second at its bit rate, so a stream
 * that keeps to that rate in every second cannot overflow it. */
static const H264Level levels[] = {
    {10, 1485, 64, 2},        {11, 3000, 192, 2},       {12, 6000, 384, 2},
    {13, 11880, 768, 2},      {20, 11880, 2000, 2},     {21, 19800, 4000, 2},
    {22, 20250, 4000, 2},     {30, 40500, 10000, 2},    {31, 108000, 14000, 4},
    {32, 216000, 20000, 4},   {40, 245760, 20000, 4},   {41, 245760, 50000, 2},
    {42, 522240, 50000, 2},   {50, 589824, 135000, 2},  {51, 983040, 240000, 2},
    {52, 2073600, 240000, 2}, {60, 4177920, 240000, 2}, {61, 8355840, 480000, 2},
    {62, 16711680, 800000, 2}};

bool bit_rate_open(BitRateMeter *meter, Rate fps) {
    *meter = (BitRateMeter){.window = (size_t)fmax(1, floor(rate_value(fps)))};
    meter->sizes = NEW(uint32_t, meter->window);
    return meter->sizes;
}

void bit_rate_close(BitRateMeter *meter) {
    mem_free(meter->sizes);
    *meter = (BitRateMeter){0};
}

void bit_rate_add(BitRateMeter *meter, uint32_t size) {
    uint32_t *oldest = &meter->sizes[meter->count % meter->window];
    meter->sum = meter->sum - *oldest + size;
    *oldest = size;
    if (!meter->count++) meter->first_size = size;
    if (size > meter->peak_size) meter->peak_size = size;
    if (meter->sum > meter->peak_sum) meter->peak_sum = meter->sum;
}

/* In bits a second, over the busiest second, or over the whole of a shorter clip. */
static double peak_bit_rate(const BitRateMeter *meter, Rate fps) {
    return 8 * (double)meter->peak_sum * rate_value(fps) /
           (double)min_size(meter->window, meter->count);
}

/* A.3.3 also limits the bytes of each frame. */
static bool meets(const H264Level *level, const BitRateMeter *meter, const OutputOptions *options) {
    const double blocks =
        (double)(tile_count(options->size.width) * tile_count(options->size.height));
    const double block_bytes = RAW_BLOCK_BYTES / level->least_compression;
    return peak_bit_rate(meter, options->fps) <= level->bit_rate * HIGH_PROFILE_BITS &&
           meter->peak_size <= block_bytes * level->block_rate / rate_value(options->fps) &&
           meter->first_size <= block_bytes * fmax(blocks, level->block_rate / FASTEST_FPS);
}

bool h264_correct_level(const Sink *sink, const BitRateMeter *meter, Diag *diag) {
    const int descriptor = outfile_descriptor(sink->file);
    uint8_t header[HEADER_BYTES];
    const ssize_t length = pread(descriptor, header, sizeof header, 0);
    ssize_t at = 0;
    while (at + SEQUENCE_LEVEL_AT < length && memcmp(header + at, "avcC\1", 5) != 0) at++;
    if (at + SEQUENCE_LEVEL_AT >= length) {
        outfile_fail(sink->file, length < 0 ? errno : EIO);
        return outfile_ok(sink->file, diag);
    }
    const uint8_t chosen = header[at + CONFIG_LEVEL_AT];
    const H264Level *level = levels, *highest = &levels[COUNT_OF(levels) - 1];
    while (level < highest && (level->number < chosen || !meets(level, meter, &sink->options)))
        level++;
    if (pwrite(descriptor, &level->number, 1, at + CONFIG_LEVEL_AT) != 1 ||
        pwrite(descriptor, &level->number, 1, at + SEQUENCE_LEVEL_AT) != 1)
        outfile_fail(sink->file, errno);
    if ((chosen <= WINDOWS_LEVEL && level->number > WINDOWS_LEVEL) ||
        !meets(level, meter, &sink->options)) {
        diag_warning(diag, NOWHERE,
                     "\"%s\" reaches %.0f Mbit/s, which is more than players are sure to decode",
                     sink->path, peak_bit_rate(meter, sink->options.fps) / 1e6);
        diag_hint(diag, "use a lower video.quality, size or fps");
    }
    return outfile_ok(sink->file, diag);
}
