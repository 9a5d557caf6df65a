/* The systems that a scene can name. */
#pragma once

#include "model/model.h"

/* The kinds of `system`. Each one's schema is the first member of its ModelClass. */
extern const Kinds model_kinds;
