/* Values for --json. The caller adds the keys, commas and braces. */
#pragma once

#include "base/diag.h"

/* Bytes that are not UTF-8, which a file's name may hold, become U+FFFD. */
void json_add_string(Buffer *out, const char *text);
/* null if it is not finite. */
void json_add_number(Buffer *out, double value);
void json_add_strings(Buffer *out, const char *const *texts, size_t count);
/* The members "notes", "warnings" and "errors": arrays of messages as they are printed. */
void json_add_messages(Buffer *out, const Diag *diag);
