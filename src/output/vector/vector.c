/* PDF and SVG: one page, drawn by Cairo. */
#include "base/memory.h"
#include "output/sink.h"
#include "output/vector/page.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <stdlib.h>
#include <string.h>

static const double POINTS_PER_INCH = 72, SCREEN_DPI = 96;
static const double PDF_INCHES = 200; /* the largest page that Acrobat shows */

typedef struct VectorSink {
    Sink sink;
    bool drawn;
} VectorSink;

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

/* Cairo writes a few bytes at a time, so they are gathered first. */
static cairo_status_t on_write(void *buffer, const unsigned char *bytes, unsigned length) {
    buffer_append(buffer, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *create_surface(const Sink *sink, Vec2 points, Buffer *bytes) {
    if (sink->format->sink == &svg_sink) {
        cairo_surface_t *svg =
            cairo_svg_surface_create_for_stream(on_write, bytes, points.x, points.y);
        cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PT);
        return svg;
    }
    cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(on_write, bytes, points.x, points.y);
    cairo_pdf_surface_restrict_to_version(pdf, CAIRO_PDF_VERSION_1_5); /* what pdfTeX includes */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, "Marey");
    /* With no date, the same scene gives the same bytes. */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return pdf;
}

static cairo_status_t draw(const Sink *sink, const Page *page, Buffer *bytes) {
    const Vec2 points = vec_scale(page_inches(&sink->options), POINTS_PER_INCH);
    cairo_surface_t *surface = create_surface(sink, points, bytes);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, points.x / page->size.width, points.y / page->size.height);
    cairo_status_t status = page_draw(cairo, page) ? cairo_status(cairo) : CAIRO_STATUS_NO_MEMORY;
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    if (!status) status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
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

static bool vector_page(Sink *sink, const DrawList *list, ExposureBuffer *const *exposures,
                        size_t count, Diag *diag) {
    const Page page = {output_page_size(sink->options.size), list, exposures, count,
                       sink->options.pool};
    Buffer bytes = {0};
    const cairo_status_t status = list->failed ? CAIRO_STATUS_NO_MEMORY : draw(sink, &page, &bytes);
    if (status == CAIRO_STATUS_NO_MEMORY)
        diag_no_memory(diag);
    else if (status)
        diag_failure(diag, "cannot draw \"%s\": %s", sink->path, cairo_status_to_string(status));
    if (sink->format->sink == &svg_sink) renumber_surfaces(&bytes);
    const bool drawn = !status && sink_write(sink, &bytes, diag);
    buffer_free(&bytes);
    return ((VectorSink *)sink)->drawn = drawn;
}

static bool vector_finish(Sink *sink, Diag *diag) {
    return ((VectorSink *)sink)->drawn || diag_failure(diag, "\"%s\" has no page", sink->path);
}

const SinkClass pdf_sink = {sizeof(VectorSink), check_pdf, .page = vector_page,
                            .finish = vector_finish};
const SinkClass svg_sink = {sizeof(VectorSink), .page = vector_page, .finish = vector_finish};
