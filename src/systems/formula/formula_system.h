/* `system: formula`: a system given by its energies, or by its equations of motion. */
#pragma once

#include "model/model.h"

extern const ModelClass formula_class;
