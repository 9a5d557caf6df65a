/* A table of samples, played back. */
#pragma once

#include "model/model.h"

extern const ModelClass data_class;
