#include "support/check.h"

#include <math.h>
#include <string.h>

void check_close(double got, double want, double tolerance, const char *file, int line) {
    if (fabs(got - want) <= tolerance) return;
    print_error("%.17g is not within %g of %.17g\n", got, tolerance, want);
    _fail(file, line);
}

void check_between(double got, double low, double high, const char *file, int line) {
    if (got >= low && got <= high) return;
    print_error("%.17g is not between %g and %g\n", got, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}

static Buffer all_messages(const Diag *diag) {
    Buffer text = {0};
    for (size_t i = 0; i < diag->count; i++) message_format(&diag->messages[i], &text);
    return text;
}

void check_no_errors(const Diag *diag, const char *file, int line) {
    if (diag_ok(diag)) return;
    Buffer text = all_messages(diag);
    print_error("%s", buffer_text(&text));
    buffer_free(&text);
    _fail(file, line);
}

void check_reported(const Diag *diag, const char *part, const char *file, int line) {
    Buffer text = all_messages(diag);
    check_contains(buffer_text(&text), part, file, line);
    buffer_free(&text);
}

uint64_t random_bits(uint64_t *seed) { /* SplitMix64 */
    uint64_t z = *seed += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * (double)(random_bits(seed) >> 11) * 0x1p-53;
}
