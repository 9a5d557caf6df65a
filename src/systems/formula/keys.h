/* The keys of `system: formula`. */
#pragma once

#include "schema/schema.h"

enum { VARIABLE_LIMIT = 100, FORMULA_EVENT_LIMIT = 100, FORMULA_FIELD_COUNT = 7 };

typedef struct EventSpec {
    Origin origin;
    Text when;
    NamedList set; /* Text */
    bool stop;
} EventSpec;

typedef struct FormulaSystemSpec {
    Origin origin;
    NamedList start; /* Varying */
    Text kinetic, potential, lagrangian;
    NamedList forces; /* Text */
    List equations;   /* Text */
    List events;      /* EventSpec */
} FormulaSystemSpec;

extern const Field formula_fields[FORMULA_FIELD_COUNT];
void formula_check_keys(const void *bound, Diag *diag);

/* Whether they have the same formulas and the same names in `start`. */
bool same_formulas(const FormulaSystemSpec *a, const FormulaSystemSpec *b);
/* Whether they define the same names, and each signal by the same formula. */
bool same_definitions(const Symbols *a, const Symbols *b);
