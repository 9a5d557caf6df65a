/* What can be told of a text without a font. */
#pragma once

#include "text/setup.h"

/* Faulty maths is an error, and TeX that would be drawn as it was typed is a warning. */
bool check_markup(const TextSetup *setup, Text text, Diag *diag);
