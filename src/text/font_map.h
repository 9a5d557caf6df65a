/* The installed fonts, as Pango finds them through fontconfig. */
#pragma once

#include "base/diag.h"

#include <pango/pangocairo.h>

/* A context on a font map of its own, with unhinted metrics. The caller unrefs it. */
PangoContext *font_context_new(void);
/* Adds as a warning whatever fontconfig had to say of its configuration. */
void report_font_configuration(Diag *diag);
/* Warns if the family is not installed. */
bool font_is_installed(PangoContext *context, Text family, Diag *diag);
