/* Laying a clip out for a shape of picture, and choosing how bright its exposures are. */
#pragma once

#include "job/clip.h"

bool arrangement_equal(const Arrangement *a, const Arrangement *b);

/* Lays the view out and sets its luminosity, metering the light unless that was done lately. The
 * view is left rewound. */
bool clip_arrange(Clip *clip, const Arrangement *arrangement, const Progress *progress, Diag *diag);
