/* Colours as CSS writes them. */
#pragma once

#include "base/colour.h"
#include "base/diag.h"

/* A name, #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), rgba(), hsl(), hsla() or hwb(). Messages call
 * the value `name`. On failure `out` is as it was. */
bool colour_read(const char *name, Text text, Colour *out, Diag *diag);

/* The colours that have names; NULL past the last. */
const char *colour_name(size_t index);
