#include "systems/formula/keys.h"

#include <string.h>

static const Field formula_item = {.type = FIELD_FORMULA};
static const Field start_item = {.type = FIELD_VARYING, .dimension = DIM_ANY};

static const Field event_fields[] = {
    {FIELD("when", FIELD_FORMULA, EventSpec, when), .required = true,
     .help = "A condition, such as `y < 0`. The event fires at the instant that it turns true."},
    {FIELD("set", FIELD_NAMED, EventSpec, set), .item = &formula_item, .names = NAMES_PRIMED,
     .bounds = BETWEEN(0, 2 * VARIABLE_LIMIT),
     .help = "New values for coordinates and rates, all worked out from the state just before."},
    {FIELD("stop", FIELD_BOOL, EventSpec, stop), .fallback = "false",
     .help = "Whether the motion ends there. The state then holds."},
};

static void check_event(const void *bound, Diag *diag) {
    const EventSpec *event = bound;
    if (event->set.count || event->stop) return;
    diag_warning(diag, event->origin.where, "this event does nothing");
    diag_hint(diag, "add \"set\" with the values that it changes, or \"stop: true\"");
}

static const Schema event_schema = {"event", "A sudden change, such as a bounce.",
                                    FIELDS(EventSpec, event_fields), .check = check_event};
static const Field event_item = {.type = FIELD_MAPPING, .schema = &event_schema};

const Field formula_fields[FORMULA_FIELD_COUNT] = {
    {FIELD("start", FIELD_NAMED, FormulaSystemSpec, start), .item = &start_item, .required = true,
     .names = NAMES_PRIMED, .bounds = BETWEEN(1, 2 * VARIABLE_LIMIT),
     .help =
         "The coordinates and their first values, and any first rates, as `theta'`. A rate left "
         "out is 0. A value that is an angle, such as `0deg`, makes its coordinate an angle."},
    {FIELD("kinetic", FIELD_FORMULA, FormulaSystemSpec, kinetic),
     .help = "The kinetic energy, from the coordinates, their rates, signals and `t`."},
    {FIELD("potential", FIELD_FORMULA, FormulaSystemSpec, potential),
     .help = "The potential energy, by default 0."},
    {FIELD("lagrangian", FIELD_FORMULA, FormulaSystemSpec, lagrangian),
     .help = "The Lagrangian, in place of `kinetic` and `potential`."},
    {FIELD("forces", FIELD_NAMED, FormulaSystemSpec, forces), .item = &formula_item,
     .bounds = BETWEEN(0, VARIABLE_LIMIT),
     .help = "For each coordinate, a generalised force that the Lagrangian leaves out, such as "
             "friction or a drive."},
    {FIELD("equations", FIELD_LIST, FormulaSystemSpec, equations), .item = &formula_item,
     .bounds = BETWEEN(0, VARIABLE_LIMIT),
     .help = "Differential equations of first or second order, in place of energies, such as "
             "`x'' = -x`."},
    {FIELD("events", FIELD_LIST, FormulaSystemSpec, events), .item = &event_item,
     .bounds = BETWEEN(0, FORMULA_EVENT_LIMIT), .help = "Sudden changes, such as bounces."},
};

static void refuse_both(const FormulaSystemSpec *spec, const char *key, const char *other,
                        const char *fix, Diag *diag) {
    diag_error(diag, origin_of(&spec->origin, key), "\"%s\" cannot be given with \"%s\"", key,
               other);
    diag_hint(diag, "%s", fix);
}

void formula_check_keys(const void *bound, Diag *diag) {
    const FormulaSystemSpec *spec = bound;
    const char *energy = spec->kinetic.text ? "kinetic" : spec->potential.text ? "potential" : NULL;
    if (spec->equations.count && (energy || spec->lagrangian.text)) {
        refuse_both(
            spec, energy ? energy : "lagrangian", "equations",
            "keep one of them; to plot an energy beside equations, put it under \"signals\"", diag);
    } else if (spec->equations.count && spec->forces.count) {
        refuse_both(spec, "forces", "equations", "write the forces into the equations", diag);
    } else if (spec->lagrangian.text && energy) {
        refuse_both(spec, energy, "lagrangian",
                    "give \"kinetic\" and \"potential\", or their difference as \"lagrangian\"",
                    diag);
    } else if (!spec->equations.count && !spec->lagrangian.text && !spec->kinetic.text) {
        diag_error(diag, spec->origin.where, "this system has no law of motion");
        diag_hint(diag, "give \"kinetic\" and \"potential\", or \"lagrangian\", or \"equations\"");
    }
}

static bool same_text(Text a, Text b) {
    return a.text == b.text || (a.text && b.text && !strcmp(a.text, b.text));
}

static bool same_texts(const Text *a, size_t a_count, const Text *b, size_t b_count) {
    for (size_t i = 0; a != b && a_count == b_count && i < a_count; i++)
        if (!same_text(a[i], b[i])) return false;
    return a_count == b_count;
}

static bool same_named(NamedList a, NamedList b) {
    return same_texts(a.names, a.count, b.names, b.count) &&
           same_texts(a.items, a.count, b.items, b.count);
}

bool same_formulas(const FormulaSystemSpec *a, const FormulaSystemSpec *b) {
    if (a->events.count != b->events.count) return false;
    for (size_t i = 0; i < a->events.count; i++) {
        const EventSpec *x = LIST_ITEM(a->events, EventSpec, i),
                        *y = LIST_ITEM(b->events, EventSpec, i);
        if (!same_text(x->when, y->when) || !same_named(x->set, y->set) || x->stop != y->stop)
            return false;
    }
    return same_texts(a->start.names, a->start.count, b->start.names, b->start.count) &&
           same_text(a->kinetic, b->kinetic) && same_text(a->potential, b->potential) &&
           same_text(a->lagrangian, b->lagrangian) && same_named(a->forces, b->forces) &&
           same_texts(a->equations.items, a->equations.count, b->equations.items,
                      b->equations.count);
}

bool same_definitions(const Symbols *a, const Symbols *b) {
    if (a == b || !a || !b) return a == b;
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        const Symbol *x = &a->items[i], *y = &b->items[i];
        if (x->kind != y->kind || !same_text(x->name, y->name) ||
            (x->kind == SYMBOL_SIGNAL && !same_text(x->text, y->text)))
            return false;
    }
    return a->count == b->count;
}
