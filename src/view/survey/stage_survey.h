/* The stage's share of the survey: what the camera must take in, and the scales of force colours,
 * arrows and torques. */
#pragma once

#include "view/light/lamps.h"
#include "view/stage/marks.h"

typedef struct StageSurvey StageSurvey;

/* NULL if memory is short. */
StageSurvey *stage_survey_create(ViewContext *ctx, const Marks *marks, const Lamps *lamps);
void stage_survey_destroy(StageSurvey *survey);

/* Forgets all that it has seen. */
void stage_survey_clear(StageSurvey *survey);
/* Looks at the runs at the clock. `weight` is the time since the last look. */
void stage_survey_look(StageSurvey *survey, double weight);
/* Fills the stage's part of the context's scales. */
void stage_survey_conclude(StageSurvey *survey);
