/* What the survey settles before the first frame. */
#pragma once

#include "view/survey/scales.h"

typedef struct SurveyResults {
    double duration;
    Scales scales;
    StageScales *own_scales; /* for each shown run, in a grid with separate scales; or NULL */
} SurveyResults;
