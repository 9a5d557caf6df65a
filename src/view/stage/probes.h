#pragma once
#include "expr/formula.h"
#include "sim/probe.h"
#define probe_info(probe) (&(FormulaInfo){.steady = false})
#define probe_compile_curve probe_compile
#define probe_value_at(sim, probe, run, u) (0 * (u) + probe_value(sim, probe, run))
