/* PDF and SVG, drawn by Cairo. A PDF may have many pages. */
#include "output/vector/vector.h"

#include "base/memory.h"
#include "output/sink.h"
#include "output/vector/light.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <stdlib.h>
#include <string.h>

static const double POINTS_PER_INCH = 72, MILLIMETRES_PER_INCH = 25.4, SCREEN_DPI = 96;
static const double PDF_INCHES = 200; /* the largest page that Acrobat shows */

enum { GATHERED_BYTES = 1 << 20 };

typedef struct VectorSink {
    Sink sink;
    cairo_surface_t *surface; /* NULL until the first page */
    PageLight light;          /* of the page being gathered */
    Buffer bytes;             /* not yet written */
    Diag *diag;               /* of the call in progress; NULL discards what Cairo writes */
    bool write_failed;
} VectorSink;

static bool is_svg(const Sink *sink) { return sink->format->sink == &svg_sink; }

static Vec2 page_inches(const OutputOptions *options) {
    const double dpi = options->dpi > 0 ? options->dpi : SCREEN_DPI;
    return (Vec2){options->size.width / dpi, options->size.height / dpi};
}

static void check_pdf(const OutputFormat *format, const OutputOptions *options, Diag *diag) {
    (void)format;
    const Vec2 inches = page_inches(options);
    if (fmax(inches.x, inches.y) <= PDF_INCHES) return;
    diag_warning(diag, options->size_where,
                 "the page is %.0f by %.0f inches, and some readers show only %.0f", inches.x,
                 inches.y, PDF_INCHES);
    diag_hint(diag, "raise \"dpi\", and scale the page when printing");
}

/* Cairo writes a few bytes at a time, so they are gathered first; an SVG's, until the end. */
static cairo_status_t on_write(void *context, const unsigned char *bytes, unsigned length) {
    VectorSink *vector = context;
    if (!vector->diag || vector->write_failed) return CAIRO_STATUS_SUCCESS;
    buffer_append(&vector->bytes, (const char *)bytes, length);
    if (!is_svg(&vector->sink) && vector->bytes.length >= GATHERED_BYTES)
        vector->write_failed = !sink_write(&vector->sink, &vector->bytes, vector->diag);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *create_surface(VectorSink *vector, Vec2 points, bool millimetres) {
    if (is_svg(&vector->sink)) {
        cairo_surface_t *svg =
            cairo_svg_surface_create_for_stream(on_write, vector, points.x, points.y);
        cairo_svg_surface_set_document_unit(svg,
                                            millimetres ? CAIRO_SVG_UNIT_MM : CAIRO_SVG_UNIT_PT);
        return svg;
    }
    cairo_surface_t *pdf =
        cairo_pdf_surface_create_for_stream(on_write, vector, points.x, points.y);
    cairo_pdf_surface_restrict_to_version(pdf, CAIRO_PDF_VERSION_1_5); /* what pdfTeX includes */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, "Marey");
    /* With no date, the same scene gives the same bytes. */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return pdf;
}

static cairo_status_t draw(VectorSink *vector, const Page *page) {
    const bool millimetres = is_svg(&vector->sink) && page->list->for_plotter;
    const Vec2 points = vec_scale(page_inches(&vector->sink.options),
                                  millimetres ? MILLIMETRES_PER_INCH : POINTS_PER_INCH);
    if (!vector->surface) vector->surface = create_surface(vector, points, millimetres);
    cairo_t *cairo = cairo_create(vector->surface);
    cairo_scale(cairo, points.x / page->size.width, points.y / page->size.height);
    page_draw(cairo, page, &vector->light);
    if (is_svg(&vector->sink))
        cairo_surface_finish(vector->surface);
    else
        cairo_show_page(cairo);
    const cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return status;
}

/* Where the number stands if `text` starts with the name of one of Cairo's surfaces, or NULL. */
static const char *find_surface_number(const char *text) {
    static const char *const kinds[] = {"surface", "image", "source-"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const size_t length = strlen(kinds[i]);
        if (!strncmp(text, kinds[i], length) && strspn(text + length, "0123456789"))
            return text + length;
    }
    return NULL;
}

/* Cairo counts surfaces through the whole process, so an SVG's bytes would depend on what was drawn
 * before it. They are numbered anew, in the order that they appear. */
static void renumber_surfaces(Buffer *svg) {
    Buffer out = {.failed = svg->failed};
    unsigned long *seen = NULL;
    size_t count = 0, capacity = 0;
    const char *copied = buffer_text(svg);
    for (const char *at = copied; (at = strpbrk(at, "\"#"));) {
        const char *digits = find_surface_number(++at);
        if (!digits) continue;
        if (!RESERVE(seen, capacity, count + 1)) {
            out.failed = true;
            break;
        }
        char *end = NULL;
        seen[count] = strtoul(digits, &end, 10);
        size_t index = 0;
        while (seen[index] != seen[count]) index++;
        count += index == count;
        buffer_append(&out, copied, (size_t)(digits - copied));
        buffer_printf(&out, "%zu", index + 1);
        copied = end;
    }
    buffer_add(&out, copied);
    mem_free(seen);
    buffer_free(svg);
    *svg = out;
}

static bool check_status(VectorSink *vector, cairo_status_t status, Diag *diag) {
    const char *path = vector->sink.path;
    vector->diag = NULL;
    if (vector->write_failed) return false;
    if (vector->light.file_failed) {
        diag_failure(diag, "cannot keep the light of \"%s\" in a temporary file", path);
        return diag_hint(diag, "make room in /tmp, or lower \"dpi\"");
    }
    if (!status && vector->surface) status = cairo_surface_status(vector->surface);
    if (status == CAIRO_STATUS_NO_MEMORY) return diag_no_memory(diag);
    return !status ||
           diag_failure(diag, "cannot draw \"%s\": %s", path, cairo_status_to_string(status));
}

static void warn_of_coarse_light(const Sink *sink, const Page *page, Diag *diag) {
    if (page->size.width == sink->options.size.width) return;
    diag_warning(diag, sink->options.size_where, "\"%s\" holds its exposure at only %.0f ppi",
                 sink->path, page->size.width / page_inches(&sink->options).x);
    diag_hint(diag, "for the full resolution, write a PDF or PNG of one picture");
}

static bool add_band(Sink *sink, const Page *page, Window band, Diag *diag) {
    VectorSink *vector = (VectorSink *)sink;
    vector->diag = diag;
    vector->light.may_spill = !is_svg(sink);
    if (page->list->failed || !light_paint(&vector->light, page, band))
        return check_status(vector, CAIRO_STATUS_NO_MEMORY, diag);
    if (band.y + band.height < page->size.height)
        return check_status(vector, CAIRO_STATUS_SUCCESS, diag);
    if (vector->light.count) warn_of_coarse_light(sink, page, diag);
    const bool ok = check_status(vector, draw(vector, page), diag);
    if (ok) light_free(&vector->light);
    return ok;
}

Size vector_page_size(const Sink *sink) {
    return is_svg(sink) ? output_page_size(sink->options.size) : sink->options.size;
}

bool vector_page_band(Sink *sink, Window band, const DrawList *list,
                      ExposureBuffer *const *exposures, size_t count, Diag *diag) {
    const Page page = {vector_page_size(sink), list, exposures, count, sink->options.pool};
    return add_band(sink, &page, band, diag);
}

static bool vector_finish(Sink *sink, Diag *diag) {
    VectorSink *vector = (VectorSink *)sink;
    if (!vector->surface) return diag_failure(diag, "\"%s\" has no page", sink->path);
    vector->diag = diag;
    cairo_surface_finish(vector->surface);
    if (!check_status(vector, CAIRO_STATUS_SUCCESS, diag)) return false;
    if (is_svg(sink)) renumber_surfaces(&vector->bytes);
    return sink_write(sink, &vector->bytes, diag);
}

static void vector_close(Sink *sink) {
    VectorSink *vector = (VectorSink *)sink;
    cairo_surface_destroy(vector->surface);
    light_free(&vector->light);
    buffer_free(&vector->bytes);
}

const SinkClass pdf_sink = {sizeof(VectorSink), check_pdf, .finish = vector_finish,
                            .close = vector_close};
const SinkClass svg_sink = {sizeof(VectorSink), .finish = vector_finish, .close = vector_close};
