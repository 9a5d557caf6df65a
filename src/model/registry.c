/* Every kind of system. */
#include "model/pendulum/pendulum.h"

static const Schema *const schemas[] = {
    &pendulum_class.schema,
};

const Kinds model_kinds = {"type", schemas, COUNT_OF(schemas)};
