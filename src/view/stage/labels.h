/* Places the scene's labels, and those of its shapes. */
#pragma once

#include "view/stage/marks.h"

static inline bool label_is_fixed(const Label *label) { return is_set(label->spec->at.x); }

/* Keeps the tags that follow off the run's bobs. */
void labels_avoid_points(const Marking *m);
/* The run has the label's point. A fixed label needs no pose. */
void label_add(const Marking *m, const Label *label, const Moment *moment);
void labels_add_shapes(const Marking *m);
