/* Text with live values, and the formats of numbers. */
#include "support.h"

#include "text/template.h"

#include <float.h>
#include <math.h>

static void write_numbers(const TemplatePart *part, Buffer *out) {
    static const double numbers[] = {0, -0.0, 9.9999, -1e-9, DBL_MAX, DBL_TRUE_MIN, NAN, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) template_write_value(out, part, numbers[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput sample;
    if (!sample_open(&sample, data, size)) return 0;
    Buffer filled = {0}, plain = {0};
    Template template;
    bool parsed = template_parse(&sample.arena, sample.text, &template, &sample.diag);
    settle(parsed, &sample.diag);
    for (size_t i = 0; parsed && i < template.count; i++) {
        buffer_add(&filled, template.parts[i].literal);
        if (template.parts[i].formula.text) write_numbers(&template.parts[i], &filled);
    }
    template_blank_values(sample.text.text, &filled);
    text_to_plain(buffer_text(&filled), &plain);

    NumberFormat format;
    parsed = number_format_parse(sample.text, &format, &sample.diag);
    settle(parsed, &sample.diag);
    if (parsed) write_numbers(&(TemplatePart){.format = format}, &filled);
    REQUIRE(!filled.failed && !plain.failed);
    buffer_free(&filled);
    buffer_free(&plain);
    sample_close(&sample);
    return 0;
}
