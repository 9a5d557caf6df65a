#include "base/format.h"

#include "base/system.h"

#include <stdio.h>
#include <stdlib.h>

size_t format_list(char *out, size_t size, const char *format, va_list arguments) {
    const locale_t previous = system_enter_c_locale();
    const int length = vsnprintf(out, size, format, arguments);
    system_leave_c_locale(previous);
    return length > 0 ? (size_t)length : 0;
}

size_t format_text(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = format_list(out, size, format, arguments);
    va_end(arguments);
    return length;
}

char *format_exact(char out[EXACT_SIZE], double value) {
    for (int digits = 15; digits <= 17; digits++) {
        format_text(out, EXACT_SIZE, "%.*g", digits, value);
        if (parse_double(out, NULL) == value) break;
    }
    return out;
}

double parse_double(const char *text, char **end) {
    const locale_t previous = system_enter_c_locale();
    const double value = strtod(text, end);
    system_leave_c_locale(previous);
    return value;
}
