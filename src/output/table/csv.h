/* Cells of a CSV file. The caller adds the commas and line ends. */
#pragma once

#include "base/buffer.h"

/* Quoted where it must be. Text that a spreadsheet would run as a formula gets an apostrophe. */
void csv_add_text(Buffer *out, const char *text);
/* Digits that read back as exactly `value`; nothing if it is not finite. */
void csv_add_number(Buffer *out, double value);
