#include "systems/registry.h"

/* Every kind of system. */
#include "systems/acrobot/acrobot.h"
#include "systems/bead/bead.h"
#include "systems/chain/chain.h"
#include "systems/data/data.h"
#include "systems/formula/formula_system.h"
#include "systems/mechanism/mechanism.h"
#include "systems/none/none.h"
#include "systems/pendulum/pendulum.h"

static const Schema *const schemas[] = {
    &pendulum_class.schema, &acrobot_class.schema,   &bead_class.schema, &chain_class.schema,
    &formula_class.schema,  &mechanism_class.schema, &data_class.schema, &none_class.schema,
};

const Kinds model_kinds = {"type", schemas, COUNT_OF(schemas)};
