/* The names that a scene defines, and their values in each run. */
#pragma once

#include "scene/keys/keys.h"
#include "schema/path.h"

typedef struct Parameters {
    const Node *node; /* the scene's `parameters`; may be NULL */
    Symbols symbols;
    /* The last run asked for, since several steps need it in turn. */
    const Node *run_node;
    const Symbols *run_symbols;
} Parameters;

/* Defines and evaluates a tree's parameters and signals. `written` is the tree before any override.
 * A faulty parameter is reported and left NaN, so this is false only if memory ran out. */
bool parameters_read(Builder *builder, const Node *tree, const Node *written, Parameters *out);
/* Adds the names that could be bound only once the parameters were known: points and measures. */
bool parameters_add_names(Builder *builder, Parameters *parameters, const SceneSpec *spec);

/* The parameter that the path names, or NULL. */
const Symbol *parameter_at(const Parameters *parameters, const Path *path);
bool path_is_to_parameters(const Path *path);
/* Marks the parameters that the path changes as varying between runs. */
void parameters_mark(Parameters *parameters, const Path *path);
/* Passes those marks on to the parameters that depend on them. */
void parameters_pass_marks(Parameters *parameters, Diag *diag);
/* Reports each parameter that was overridden or varies, but that nothing in the tree names. */
void parameters_check_used(const Parameters *parameters, const Node *tree, const Node *written,
                           Diag *diag);

/* The symbols with the values that a run's tree gives its parameters. NULL if those are faulty. */
const Symbols *parameters_of_run(Builder *builder, Parameters *parameters, const Node *tree);
/* A copy of `symbols` in which paths such as integrator.dt are the numbers of this run. */
const Symbols *symbols_with_paths(Builder *builder, const Symbols *symbols, Variant system,
                                  const IntegratorSpec *integrator);
