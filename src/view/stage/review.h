/* Warns of what the scene asks of the stage, but the picture will not show. */
#pragma once

#include "view/stage/marks.h"

typedef struct View View;

/* What the scene alone tells. */
void review_keys(const ViewContext *ctx, Diag *diag);
/* What the survey has found. */
void review_survey(const ViewContext *ctx, const Marks *marks, Diag *diag);
/* Call this once the cells are placed. It also suits the whole trails to their scale. */
bool stage_review(View *view, Diag *diag);
