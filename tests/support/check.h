/* cmocka, and the assertions that it lacks. */
#pragma once

#include "base/diag.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* On doubles, and failing on NaN; cmocka's own rounds to float and lets NaN pass. */
#define assert_close(got, want, tolerance) check_close(got, want, tolerance, __FILE__, __LINE__)
#define assert_between(got, low, high) check_between(got, low, high, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
/* Prints the messages if there is an error among them. */
#define assert_no_errors(diag) check_no_errors(diag, __FILE__, __LINE__)
/* Some message, as the user would see it, holds `part`. */
#define assert_reported(diag, part) check_reported(diag, part, __FILE__, __LINE__)

void check_close(double got, double want, double tolerance, const char *file, int line);
void check_between(double got, double low, double high, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_no_errors(const Diag *diag, const char *file, int line);
void check_reported(const Diag *diag, const char *part, const char *file, int line);

/* Seeded, and the same everywhere. */
uint64_t random_bits(uint64_t *seed);
double random_between(uint64_t *seed, double low, double high);

#ifdef __clang_analyzer__ /* it cannot see that a failed assertion leaves the test */
#include <stdlib.h>
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) ((pointer) ? (void)0 : abort())
#endif
