/* Warnings about a layout: what it had no place for, and what it made too small. */
#pragma once

#include "view/layout/panels.h"

void layout_review(const View *view, const Panels *panels, Diag *diag);
