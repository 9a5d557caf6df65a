/* Every kind of system. */
#include "model/acrobot/acrobot.h"
#include "model/bead/bead.h"
#include "model/chain/chain.h"
#include "model/pendulum/pendulum.h"

static const Schema *const schemas[] = {
    &pendulum_class.schema,
    &acrobot_class.schema,
    &bead_class.schema,
    &chain_class.schema,
};

const Kinds model_kinds = {"type", schemas, COUNT_OF(schemas)};
