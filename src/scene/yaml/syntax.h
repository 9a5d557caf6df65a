/* libyaml's syntax errors, put in terms of what the user most likely did. */
#pragma once

#include "base/diag.h"

/* A place in the text, which `at` points into. */
typedef struct YamlPosition {
    const char *at;
    Location where;
} YamlPosition;

typedef struct SyntaxError {
    const char *text;           /* all of it */
    const char *problem;        /* libyaml's words */
    const char *context;        /* likewise; may be empty */
    YamlPosition found, opened; /* where it noticed, and where what it was reading began */
} SyntaxError;

void syntax_error_report(const SyntaxError *error, Diag *diag);
