/* Why a run cannot go on. The model says what and where; `sim` adds the run and the time. */
#pragma once

#include "base/diag.h"

enum { FAULT_TEXT_SIZE = 320 };

typedef struct ModelFault {
    Location where;              /* in the scene, or NOWHERE */
    char cause[FAULT_TEXT_SIZE]; /* a clause, to follow "the run failed at t = 2 s: " */
    char fix[FAULT_TEXT_SIZE];   /* may be empty */
} ModelFault;

/* As diag_error and diag_hint, but they allocate nothing. Both return false. */
bool fault_set(ModelFault *fault, Location where, const char *format, ...) PRINTF_LIKE(3, 4);
bool fault_hint(ModelFault *fault, const char *format, ...) PRINTF_LIKE(2, 3);
