#include "output/image/png_writer.h"

#include "base/memory.h"
#include "output/image/deflate.h"
#include "output/recipe.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

static const double METRES_PER_INCH = 0.0254;

typedef struct Band {
    Buffer bytes;
    uint32_t adler;
    size_t length; /* before compression */
} Band;

typedef struct BandWorker {
    Deflater *deflater;
    uint8_t *filtered; /* a band's rows */
} BandWorker;

struct PngWriter {
    const OutputOptions *options;
    OutFile *file;
    png_structp png;
    png_infop info;
    uint32_t adler;
    int32_t next_row;

    size_t row_size, pixel_size;
    uint8_t *rows; /* of the strip */
    size_t rows_capacity;
    Picture picture;
    Band *bands; /* of the strip */
    BandWorker *workers;

    /* For the tasks. */
    const Canvas *canvas;
    size_t strip_rows;
    uint64_t since;
};

PngWriter *png_writer_create(const OutputOptions *options, OutFile *file) {
    PngWriter *writer = NEW(PngWriter, 1);
    if (!writer) return NULL;
    static const PixelFormat formats[2][2] = {{PIXELS_RGB8, PIXELS_RGBA8},
                                              {PIXELS_RGB16, PIXELS_RGBA16}};
    writer->options = options;
    writer->file = file;
    writer->pixel_size = (options->transparent ? 4U : 3U) * (options->deep ? 2U : 1U);
    writer->row_size = writer->pixel_size * (size_t)options->size.width;
    writer->picture = (Picture){formats[options->deep][options->transparent],
                                .strides = {writer->row_size}, .dither = true};
    writer->bands = NEW(Band, tile_count(options->size.height));
    writer->workers = NEW(BandWorker, pool_size(options->pool));
    if (writer->bands && writer->workers) return writer;
    png_writer_destroy(writer);
    return NULL;
}

void png_writer_destroy(PngWriter *writer) {
    if (!writer) return;
    png_destroy_write_struct(&writer->png, &writer->info);
    for (size_t i = 0; writer->bands && i < tile_count(writer->options->size.height); i++)
        buffer_free(&writer->bands[i].bytes);
    for (size_t i = 0; writer->workers && i < pool_size(writer->options->pool); i++) {
        deflater_destroy(writer->workers[i].deflater);
        mem_free(writer->workers[i].filtered);
    }
    mem_free(writer->bands);
    mem_free(writer->workers);
    mem_free(writer->rows);
    mem_free(writer);
}

/* Each byte less its like in the pixel to the left: that packs our pictures as well as any filter,
 * and leaves the bands independent. */
static void filter_row(const PngWriter *writer, uint8_t *restrict out, const uint8_t *row) {
    const size_t size = writer->row_size, step = writer->pixel_size;
    *out++ = PNG_FILTER_VALUE_SUB;
    memcpy(out, row, step);
    for (size_t i = step; i < size; i++) out[i] = (uint8_t)(row[i] - row[i - step]);
    if (!writer->options->deep || __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) return;
    for (size_t i = 0; i < size; i += 2) {
        const uint8_t low = out[i];
        out[i] = out[i + 1];
        out[i + 1] = low;
    }
}

static bool band_changed(const PngWriter *writer, size_t band) {
    if (!writer->since) return true;
    const size_t columns = tile_count(writer->options->size.width);
    const uint64_t *versions = canvas_tile_versions(writer->canvas);
    for (size_t i = band * columns; i < (band + 1) * columns; i++)
        if (versions[i] > writer->since) return true;
    return false;
}

static void compress_band(void *context, size_t index, size_t worker_index) {
    const PngWriter *writer = context;
    Band *band = &writer->bands[index];
    BandWorker *worker = &writer->workers[worker_index];
    if (!band_changed(writer, index)) return;
    const size_t line = writer->row_size + 1, first = index * TILE;
    if (!worker->deflater) worker->deflater = deflater_create();
    if (!worker->filtered) worker->filtered = NEW(uint8_t, line * TILE);
    if (!worker->filtered || !worker->deflater) {
        band->bytes.failed = true;
        return;
    }
    const size_t rows = min_size(TILE, writer->strip_rows - first);
    for (size_t y = 0; y < rows; y++)
        filter_row(writer, worker->filtered + y * line,
                   writer->rows + (first + y) * writer->row_size);
    band->length = rows * line;
    band->adler = libdeflate_adler32(1, worker->filtered, band->length);
    buffer_clear(&band->bytes);
    deflater_add(worker->deflater, worker->filtered, band->length, &band->bytes);
}

static bool compress_strip(PngWriter *writer, const Canvas *canvas) {
    const Window window = canvas_window(canvas);
    const int32_t height = writer->options->size.height;
    if (!RESERVE(writer->rows, writer->rows_capacity, (size_t)window.height * writer->row_size))
        return false;
    if (window.y || window.height < height) writer->picture.version = 0;
    writer->canvas = canvas;
    writer->since = writer->picture.version;
    writer->strip_rows = min_size((size_t)window.height, (size_t)(height - window.y));
    writer->picture.planes[0] = writer->rows;
    canvas_export(canvas, &writer->picture);

    const size_t bands = tile_count((int32_t)writer->strip_rows);
    pool_run(writer->options->pool, bands, compress_band, writer);
    for (size_t i = 0; i < bands; i++)
        if (writer->bands[i].bytes.failed) return false;
    return true;
}

static void on_error(png_structp png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) { (void)png, (void)message; }
static void on_flush(png_structp png) { (void)png; }

static void on_write(png_structp png, uint8_t *bytes, size_t length) {
    outfile_write(png_get_io_ptr(png), bytes, length);
}

static void *on_alloc(png_structp png, size_t size) {
    (void)png;
    return mem_alloc(1, size);
}

static void on_free(png_structp png, void *block) {
    (void)png;
    mem_free(block);
}

static void write_chunk(PngWriter *writer, const char *type, const void *bytes, size_t length) {
    png_write_chunk(writer->png, (const uint8_t *)type, bytes, length);
}

/* An iTXt chunk, which is UTF-8: the keyword, then no compression, language or translation. */
static void write_recipe(png_structp png, const char *recipe) {
    static const uint8_t head[] = RECIPE_KEYWORD "\0\0\0\0";
    png_write_chunk_start(png, (const uint8_t *)"iTXt", (uint32_t)(sizeof head + strlen(recipe)));
    png_write_chunk_data(png, head, sizeof head);
    png_write_chunk_data(png, (const uint8_t *)recipe, strlen(recipe));
    png_write_chunk_end(png);
}

static void write_head(PngWriter *writer) {
    const OutputOptions *options = writer->options;
    png_set_write_fn(writer->png, writer->file, on_write, on_flush);
    png_set_IHDR(writer->png, writer->info, (uint32_t)options->size.width,
                 (uint32_t)options->size.height, options->deep ? 16 : 8,
                 options->transparent ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB_gAMA_and_cHRM(writer->png, writer->info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (options->dpi > 0) {
        const uint32_t per_metre = (uint32_t)lround(options->dpi / METRES_PER_INCH);
        png_set_pHYs(writer->png, writer->info, per_metre, per_metre, PNG_RESOLUTION_METER);
    }
    png_write_info(writer->png, writer->info);
    if (options->recipe) write_recipe(writer->png, options->recipe);
    static const uint8_t zlib_header[] = {0x78, 0x01};
    write_chunk(writer, "IDAT", zlib_header, sizeof zlib_header);
    writer->adler = 1;
}

static void write_foot(PngWriter *writer) {
    uint8_t last[6] = {0x03, 0x00}; /* an empty final block, then the checksum */
    png_save_uint_32(last + 2, writer->adler);
    write_chunk(writer, "IDAT", last, sizeof last);
    write_chunk(writer, "IEND", NULL, 0);
}

static void write_bands(PngWriter *writer) {
    for (size_t i = 0; i < tile_count((int32_t)writer->strip_rows); i++) {
        const Band *band = &writer->bands[i];
        write_chunk(writer, "IDAT", band->bytes.data, band->bytes.length);
        writer->adler = (uint32_t)adler32_combine(writer->adler, band->adler, (long)band->length);
    }
    writer->next_row += (int32_t)writer->strip_rows;
}

/* With valid arguments, and writes that keep their own faults, libpng fails only for memory. */
static bool write_strip(PngWriter *writer) {
    if (setjmp(png_jmpbuf(writer->png))) return false;
    if (!writer->next_row) write_head(writer);
    write_bands(writer);
    if (png_writer_done(writer)) write_foot(writer);
    return true;
}

static bool start_picture(PngWriter *writer) {
    png_destroy_write_struct(&writer->png, &writer->info);
    writer->png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning, NULL,
                                            on_alloc, on_free);
    writer->info = png_create_info_struct(writer->png);
    writer->next_row = 0;
    return writer->info;
}

bool png_writer_add(PngWriter *writer, const Canvas *canvas, Diag *diag) {
    const Window window = canvas_window(canvas);
    if (!window.y && !start_picture(writer)) return diag_no_memory(diag);
    if (window.width != writer->options->size.width || window.y != writer->next_row)
        return diag_failure(diag, "the strips of \"%s\" do not join", outfile_path(writer->file));
    if (!compress_strip(writer, canvas) || !write_strip(writer)) return diag_no_memory(diag);
    return outfile_ok(writer->file, diag);
}

bool png_writer_done(const PngWriter *writer) {
    return writer->next_row == writer->options->size.height;
}
