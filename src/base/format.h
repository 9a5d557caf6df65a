/* Numbers to and from text, the same in whatever locale the host program has set. */
#pragma once

#include "base/common.h"

#include <stdarg.h>

/* As snprintf: returns the length that the whole text needs. */
size_t format_text(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
size_t format_list(char *out, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

enum { EXACT_SIZE = 32 };
/* Few digits that read back as exactly `value`. Returns `out`. */
char *format_exact(char out[EXACT_SIZE], double value);

/* As strtod. */
double parse_double(const char *text, char **end);
