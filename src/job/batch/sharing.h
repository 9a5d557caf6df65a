/* The scales that the clips split out of one scene have in common. */
#pragma once

#include "job/batch/batch.h"
#include "view/survey/scales.h"

typedef struct Sharing {
    Scales scales;
    Luminosities luminosities;
} Sharing;

/* Surveys and then meters every job of the scene that shares its scales, whichever shard it belongs
 * to; those that blow up are left out. Each finding goes into the result cache, and each shard
 * starts at another place, so shards that run together divide this work too. */
bool sharing_find(const Batch *batch, const BatchScene *scene, Shard shard,
                  const Progress *progress, Sharing *out, Diag *diag);
